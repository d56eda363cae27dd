/* Draws the classes that a call looked through for its rule, and says beside each what it found there. */
#include "draw/debugger/fray-drawing-private.h"
#include "draw/diagram/fray-classes.h"

#include <glib/gi18n.h>

#define REMARK_WIDTH 84

double
fray_lookup_draw (const FrayDrawing *drawing, const FrayCallStack *stack, double width)
{
  FrayLookup lookup;

  if (!fray_call_stack_find_lookup (stack, &lookup))
    return 0;
  g_autoptr (GArray) classes = fray_classes_list_lineage (&lookup.lineage);
  FrayBox all = fray_classes_lay_out_column (classes, drawing->layout, width - REMARK_WIDTH);

  if (drawing->cr)
    fray_classes_draw (classes, &lookup, drawing->cr, drawing->layout, drawing->palette);
  for (guint i = classes->len; i > 0; i--) {
    const FrayClassBox *class = &g_array_index (classes, FrayClassBox, i - 1);
    gboolean is_found = class->row == lookup.lineage.rows[lookup.found];
    const char *remark = is_found ? _ ("found here") : _ ("not here");

    if (fray_class_box_find_turn (class, &lookup) == 0)
      continue;
    if (drawing->cr)
      fray_paint_text (drawing->cr, drawing->layout, remark,
                       (FrayBox){ all.width + 6, class->box.y + 3, REMARK_WIDTH - 6, FRAY_DRAWING_ROW },
                       (FrayTextStyle){ FRAY_DRAWING_TEXT_SIZE, drawing->palette->accent, is_found });
    fray_drawing_add_region (
      drawing, (FrayRegion){ class->box, g_strdup_printf ("%s: %s", (char *) class->lines->pdata[0], remark),
                             FRAY_NO_INDEX });
  }
  return all.height;
}
