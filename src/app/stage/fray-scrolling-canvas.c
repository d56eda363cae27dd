/* The adjustments of a canvas that scrolls. */
#include "app/stage/fray-scrolling-canvas.h"

#include <math.h>

typedef struct {
  GtkAdjustment *adjustments[2]; /* By orientation. */
} FrayScrollingCanvasPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_CODE (FrayScrollingCanvas, fray_scrolling_canvas, FRAY_TYPE_CANVAS,
                                  G_ADD_PRIVATE (FrayScrollingCanvas)
                                    G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum { PROP_HADJUSTMENT = 1, PROP_VADJUSTMENT, PROP_HSCROLL_POLICY, PROP_VSCROLL_POLICY };

GtkAdjustment *
fray_scrolling_canvas_get_adjustment (gpointer self, GtkOrientation orientation)
{
  const FrayScrollingCanvasPrivate *priv = fray_scrolling_canvas_get_instance_private (self);

  return priv->adjustments[orientation];
}

double
fray_scrolling_canvas_get_offset (gpointer self, GtkOrientation orientation)
{
  GtkAdjustment *adjustment = fray_scrolling_canvas_get_adjustment (self, orientation);

  return adjustment ? round (gtk_adjustment_get_value (adjustment)) : 0;
}

static void
on_scrolled (FrayScrollingCanvas *self, GtkAdjustment *adjustment)
{
  FrayScrollingCanvasClass *klass = FRAY_SCROLLING_CANVAS_GET_CLASS (self);

  if (klass->scrolled && adjustment == fray_scrolling_canvas_get_adjustment (self, GTK_ORIENTATION_VERTICAL))
    klass->scrolled (self);
  fray_canvas_refresh (FRAY_CANVAS (self));
}

static void
set_adjustment (gpointer self, GtkOrientation orientation, GtkAdjustment *adjustment)
{
  FrayScrollingCanvasPrivate *priv = fray_scrolling_canvas_get_instance_private (self);

  if (priv->adjustments[orientation])
    g_signal_handlers_disconnect_by_data (priv->adjustments[orientation], self);
  g_clear_object (&priv->adjustments[orientation]);
  if (!adjustment)
    return;
  priv->adjustments[orientation] = g_object_ref_sink (adjustment);
  g_signal_connect_swapped (adjustment, "value-changed", G_CALLBACK (on_scrolled), self);
}

static void
fray_scrolling_canvas_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  if (id <= PROP_VADJUSTMENT)
    set_adjustment (object, id - PROP_HADJUSTMENT, g_value_get_object (value));
}

static void
fray_scrolling_canvas_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id <= PROP_VADJUSTMENT)
    g_value_set_object (value, fray_scrolling_canvas_get_adjustment (object, id - PROP_HADJUSTMENT));
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
fray_scrolling_canvas_dispose (GObject *object)
{
  set_adjustment (object, GTK_ORIENTATION_HORIZONTAL, NULL);
  set_adjustment (object, GTK_ORIENTATION_VERTICAL, NULL);
  G_OBJECT_CLASS (fray_scrolling_canvas_parent_class)->dispose (object);
}

static void
fray_scrolling_canvas_class_init (FrayScrollingCanvasClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = fray_scrolling_canvas_set_property;
  object_class->get_property = fray_scrolling_canvas_get_property;
  object_class->dispose = fray_scrolling_canvas_dispose;
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
}

static void
fray_scrolling_canvas_init (FrayScrollingCanvas *self)
{
}
