/* The markup that a page's script puts on show, stored so that what recurs is written once.
 *
 * A piece is a string, or a list of other pieces that stands for their markup joined. Equal pieces have the
 * same number. So a picture that differs from an earlier one in a single bar costs only that bar and a few
 * lists. */
#pragma once

#include <glib.h>

typedef struct FrayWebPieces FrayWebPieces;

FrayWebPieces *fray_web_pieces_new (void);
void fray_web_pieces_free (FrayWebPieces *pieces);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayWebPieces, fray_web_pieces_free)

/* Both return the piece's number. */
guint fray_web_pieces_add (FrayWebPieces *pieces, const char *markup);
/* @numbers is an array of guint. */
guint fray_web_pieces_join (FrayWebPieces *pieces, const GArray *numbers);

/* Adds @markup, and appends its number to @numbers. */
void fray_web_pieces_append (FrayWebPieces *pieces, GArray *numbers, const char *markup);

/* Appends them all as a JSON array, in which each stands at its number. It is safe inside a script element.
 */
void fray_web_pieces_write (const FrayWebPieces *pieces, GString *json);

/* Appends @text, which may be anyone's and may be NULL, so that it is only ever text in an element or in a
 * quoted attribute. */
void fray_web_append_text (GString *markup, const char *text);
