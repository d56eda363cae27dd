/* The picker for a value that is one of a known set, or a list of such. Cells and forms both use it. */
#pragma once

#include "app/editing/fray-editor.h"
#include "app/editing/fray-input-kind.h"

/* Whether a value of this @kind is picked, and not typed. */
gboolean fray_input_kind_is_picked (const FrayInputKind *kind, FrayValue *root);
/* Whether it is just one of a closed set, so that nothing could be typed which the picker lacks. */
gboolean fray_input_kind_is_one_choice (const FrayInputKind *kind, FrayValue *root);

/* Offers what may stand at @route, where @shown is now. The rest is as for fray_picker_show(). */
void fray_value_picker_show (FrayEditor *editor, GtkWidget *parent, const GdkRectangle *area,
                             const char *title, const char *route, const FrayInputKind *kind,
                             FrayValue *shown, FrayPicked picked, gpointer data);
/* The value that picking @id makes of @shown: a list gains or loses that member. NULL leaves the value out.
 */
FrayValue *fray_value_picker_apply (const FrayInputKind *kind, FrayValue *shown, const char *id);
