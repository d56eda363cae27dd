/* The widget behind the scrubber. fray-overview.c does the drawing. */
#include "app/viewer/fray-curves.h"

#include "draw/charts/fray-overview.h"

struct _FrayCurves {
  FrayCanvas parent_instance;
  FrayOverview *overview; /* Made when the timeline is first drawn. */
};

G_DEFINE_FINAL_TYPE (FrayCurves, fray_curves, FRAY_TYPE_CANVAS)

static void
fray_curves_draw (FrayCanvas *canvas, cairo_t *cr, PangoLayout *layout)
{
  FrayCurves *self = FRAY_CURVES (canvas);

  if (!self->overview)
    self->overview = fray_overview_new (fray_canvas_get_timeline (canvas));
  fray_overview_draw (self->overview, fray_canvas_get_cursor (canvas), cr, layout, fray_theme_palette (),
                      fray_canvas_get_box (canvas));
}

static void
fray_curves_replaced (FrayCanvas *canvas)
{
  g_clear_pointer (&FRAY_CURVES (canvas)->overview, fray_overview_free);
}

static void
fray_curves_finalize (GObject *object)
{
  g_clear_pointer (&FRAY_CURVES (object)->overview, fray_overview_free);
  G_OBJECT_CLASS (fray_curves_parent_class)->finalize (object);
}

static void
fray_curves_class_init (FrayCurvesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fray_curves_finalize;
  FRAY_CANVAS_CLASS (klass)->draw = fray_curves_draw;
  FRAY_CANVAS_CLASS (klass)->replaced = fray_curves_replaced;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
fray_curves_init (FrayCurves *self)
{
  gtk_widget_set_can_target (GTK_WIDGET (self), FALSE);
}
