/* What the parts of the Design page share: the pack, its problems, and what is being typed.
 *
 * Signals:
 *   "reset"    another pack, or none, is being edited
 *   "reloaded" the same file has been read again, as a new FrayPack; the old one lasts through the signal
 *   "changed"  the root has changed, this instant
 *   "refresh"  the same, just before the next event, when it is safe to rebuild widgets
 *   "language" another language of the pack's texts is to show
 *   "problems" the problems are new, this instant
 *   "checked"  the same; but while someone types steps, it waits for a pause, so it may start slow work
 *   "flush"    whatever is half typed must be committed now
 *   "flush-forms"     the same for the forms alone; follows each "flush"
 *   "show" (route)    the page is to go there
 *   "reveal" (route)  the inspector is to open and focus it; follows any pending "refresh"
 *
 * The editor checks the pack on another thread, and keeps the pack's own list of problems filled, errors
 * first. Their paths are routes, and that of one in a text ends in its byte.
 *
 * Routes are positions, so anything that moves rows calls fray_editor_flush() first. */
#pragma once

#include "app/editing/fray-line-breakpoints.h"
#include "check/fray-rules.h"
#include "model/fray-pack-private.h"
#include "model/fray-route.h"

#define FRAY_TYPE_EDITOR (fray_editor_get_type ())
G_DECLARE_FINAL_TYPE (FrayEditor, fray_editor, FRAY, EDITOR, GObject)

FrayEditor *fray_editor_new (void);
/* @same_document keeps the place, for a reload. */
void fray_editor_set_pack (FrayEditor *editor, FrayPack *pack, gboolean same_document);
/* All borrowed, and NULL with no pack. */
FrayPack *fray_editor_get_pack (FrayEditor *editor);
FrayValue *fray_editor_get_root (FrayEditor *editor);
FrayValue *fray_editor_get (FrayEditor *editor, const char *route);
FrayLineBreakpoints *fray_editor_get_breakpoints (FrayEditor *editor);
/* The root as it was when the pack was opened, or last read again. */
FrayValue *fray_editor_get_opened_root (FrayEditor *editor);

/* The one language in which texts are shown and typed. Until one is set, it is the one that the user reads.
 */
char *fray_editor_dup_language (FrayEditor *editor);
void fray_editor_set_language (FrayEditor *editor, const char *language);

void fray_editor_flush (FrayEditor *editor);
/* Leaves alone a cell of the table that is being typed in. */
void fray_editor_flush_forms (FrayEditor *editor);
/* One undoable command. Takes @root. */
void fray_editor_edit (FrayEditor *editor, FrayValue *root, const char *label);
/* One undoable command, named after its place. Takes @value; NULL removes. */
void fray_editor_set (FrayEditor *editor, const char *route, FrayValue *value);
/* Has the pack checked as if @value (taken) were at @route, until the next edit or a NULL @route. */
void fray_editor_try (FrayEditor *editor, const char *route, FrayValue *value);
/* Says that the last edit was a keystroke, whose problems are wanted at once. */
void fray_editor_note_typing (FrayEditor *editor);
/* Until the next pause in typing, when "checked" comes. Slow work should wait for that. */
gboolean fray_editor_is_typing (FrayEditor *editor);

/* From the latest check, which may lag behind the root; NULL before the first. */
FrayRules *fray_editor_get_rules (FrayEditor *editor);
gboolean fray_editor_has_errors (FrayEditor *editor);
/* The worst problem at @route or below it, or NULL. */
const FrayProblem *fray_editor_find_problem (FrayEditor *editor, const char *route);

void fray_editor_show (FrayEditor *editor, const char *path);
void fray_editor_reveal (FrayEditor *editor, const char *route);

/* Connects @callback (widget) to one of the signals for as long as @widget lives. */
void fray_editor_follow (FrayEditor *editor, const char *signal, gpointer widget, GCallback callback);
