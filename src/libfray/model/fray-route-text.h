/* Routes that lead into steps or parameters, which a pack holds as text.
 *
 * After the text's own key, such a route either follows the tree, as in "rules.#2.steps.0.then.1.by", or ends
 * in a byte of the text, as in "rules.#2.steps.@57". Paths may do the same. */
#pragma once

#include "schema/fray-place.h"
#include "syntax/fray-scanner.h"

typedef struct {
  char *route; /* Of the whole text. */
  const FrayField *field;
  char *text;
  FraySpan span; /* Of what the route names; empty for a byte, and at 0 if the text has no such thing. */
} FrayTextPlace;

void fray_text_place_clear (FrayTextPlace *place);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FrayTextPlace, fray_text_place_clear)

/* Whether @route leads into a text of @root, and not just to it. If so, it fills in @place. */
gboolean fray_text_place_find (FrayValue *root, const char *route, FrayTextPlace *place);
/* The number of the line that it begins in, from 1. */
guint fray_text_place_get_line (const FrayTextPlace *place);
/* That line, without its indent. */
char *fray_text_place_dup_line (const FrayTextPlace *place);

/* The route of the text that @route leads into, or NULL. It parses nothing. */
char *fray_route_find_text (FrayValue *root, const char *route);
char *fray_route_at_byte (const char *text_route, guint byte);

/* The text of @value, which may be NULL, for a @field that holds steps or parameters. */
char *fray_written_to_text (const FrayField *field, FrayValue *value);
/* The value for @text; NULL where the key is to be left out. */
FrayValue *fray_written_from_text (const FrayField *field, const char *text);
