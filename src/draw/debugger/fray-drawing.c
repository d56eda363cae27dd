/* Regions and plain text for the debugger's pictures. */
#include "draw/debugger/fray-drawing-private.h"

#define MAX_PARAGRAPH_HEIGHT 1000

static void
clear_region (gpointer data)
{
  g_free (((FrayRegion *) data)->text);
}

GArray *
fray_regions_new (void)
{
  GArray *regions = g_array_new (FALSE, FALSE, sizeof (FrayRegion));

  g_array_set_clear_func (regions, clear_region);
  return regions;
}

void
fray_drawing_add_region (const FrayDrawing *drawing, FrayRegion region)
{
  if (drawing->regions)
    g_array_append_val (drawing->regions, region);
  else
    clear_region (&region);
}

FrayTextStyle
fray_drawing_get_style (const FrayDrawing *drawing, gboolean bold)
{
  return (FrayTextStyle){ FRAY_DRAWING_TEXT_SIZE, drawing->palette->ink, bold };
}

FrayColor
fray_drawing_get_faint (const FrayDrawing *drawing)
{
  const FrayPalette *palette = drawing->palette;

  return fray_color_mix (palette->paper, palette->ink, fray_palette_strength (palette, 0.68));
}

double
fray_drawing_add_paragraph (const FrayDrawing *drawing, const char *text, FrayBox box, FrayTextStyle style)
{
  int height = 0;

  style.wrap = TRUE;
  fray_paint_measure (drawing->layout, text, style, box.width, MAX_PARAGRAPH_HEIGHT);
  pango_layout_get_pixel_size (drawing->layout, NULL, &height);
  box.height = MAX (height + 2, FRAY_DRAWING_ROW);
  if (drawing->cr)
    fray_paint_text (drawing->cr, drawing->layout, text, box, style);
  fray_drawing_add_region (drawing, (FrayRegion){ box, g_strdup (text), FRAY_NO_INDEX });
  return box.height;
}
