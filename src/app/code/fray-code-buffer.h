/* The text of a row's steps or parameters, as a buffer.
 *
 * Each edit goes into the pack at once, so there is never anything to commit. The buffer has no undo history
 * of its own: a run of typing, or of erasing, is one step of the pack's.
 *
 * It emits "replacing" before it takes a change from the pack. Once the text and the pack agree again, it
 * emits "rewritten" (first, last, typed): the characters from `first` up to `last` are new, and `typed` says
 * whether a person typed or erased them key by key. */
#pragma once

#include "app/editing/fray-editor.h"
#include "model/fray-row-private.h"

#include <gtksourceview/gtksource.h>

#define FRAY_TYPE_CODE_BUFFER (fray_code_buffer_get_type ())
G_DECLARE_FINAL_TYPE (FrayCodeBuffer, fray_code_buffer, FRAY, CODE_BUFFER, GtkSourceBuffer)

FrayCodeBuffer *fray_code_buffer_new (FrayEditor *editor, const FrayField *field);
/* Makes the text that of @row, and changes no more of it than differs. Call it again when the row changes. */
void fray_code_buffer_show_row (FrayCodeBuffer *self, FrayRow *row);

/* All borrowed. */
FrayRow *fray_code_buffer_get_row (FrayCodeBuffer *self);
const char *fray_code_buffer_get_text (FrayCodeBuffer *self);
/* Of the text in the pack; NULL while its row is not in the pack that is being edited. */
char *fray_code_buffer_dup_route (FrayCodeBuffer *self);

/* Between the buffer's places and the bytes of its text. */
GtkTextIter fray_code_buffer_iter_at (FrayCodeBuffer *self, guint byte);
guint fray_code_buffer_byte_at (FrayCodeBuffer *self, const GtkTextIter *iter);
GtkTextIter fray_code_buffer_get_cursor (FrayCodeBuffer *self);
