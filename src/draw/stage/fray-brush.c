/* How small a scene's text may be made, so that all of it shows. */
#include "draw/stage/fray-piece-draw.h"

#define SMALLEST_TEXT 8

double
fray_brush_limit_size (const FrayBrush *brush, double size)
{
  return brush->scene->is_plain ? MAX (size, FRAY_SCENE_PLAIN_TEXT) : size;
}

gboolean
fray_brush_fits (const FrayBrush *brush, const char *text, FrayBox box, FrayTextStyle style)
{
  fray_paint_measure (brush->layout, text, style, box.width, box.height);
  return !pango_layout_is_ellipsized (brush->layout);
}

FrayTextStyle
fray_brush_shrink (const FrayBrush *brush, const char *text, FrayBox box, FrayTextStyle style)
{
  double least = fray_brush_limit_size (brush, SMALLEST_TEXT);

  style.size = fray_brush_limit_size (brush, style.size);
  while (style.size > least && !fray_brush_fits (brush, text, box, style))
    style.size = MAX (style.size - 1, least);
  return style;
}
