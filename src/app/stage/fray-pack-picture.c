/* Shows a poster in the desktop's style. */
#include "app/stage/fray-pack-picture.h"

#include "app/widgets/fray-theme.h"
#include "draw/stage/fray-poster.h"

#define HEIGHT 96
#define CORNER 8

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer pack)
{
  FrayBox box = { 0, 0, width, height };

  fray_paint_round (cr, box, CORNER);
  cairo_clip (cr);
  fray_poster_draw (cr, fray_theme_palette (), pack, box);
}

GtkWidget *
fray_pack_picture_new (FrayValue *pack)
{
  GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", 3 * HEIGHT / 2, "content-height",
                                  HEIGHT, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw, fray_value_ref (pack),
                                  (GDestroyNotify) fray_value_unref);
  fray_theme_follow (area);
  return area;
}
