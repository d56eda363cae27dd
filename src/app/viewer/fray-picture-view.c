/* Keeps a picture of src/draw/debugger in step with the cursor, and its running line in sight. */
#include "app/viewer/fray-picture-view.h"

#include "app/widgets/fray-widgets.h"
#include "draw/debugger/fray-debugger-draw.h"
#include "draw/diagram/fray-classes.h"

#include <glib/gi18n.h>

#define MARGIN 6
#define GAP 14
#define WIDTH_FOR_CODE_BESIDE 760
#define LOOKUP_WIDTH 380

struct _FrayPictureView {
  FrayScrollingCanvas parent_instance;
  FrayPane pane;
  FrayCallStack *stack; /* NULL while the tab is hidden, and with no timeline. */
  GArray *regions;
  GArray *classes; /* Of the timeline's pack, once they have been needed. */
  FrayBox classes_box;
};

G_DEFINE_FINAL_TYPE (FrayPictureView, fray_picture_view, FRAY_TYPE_SCROLLING_CANVAS)

static double
get_scale (FrayPictureView *self)
{
  return fray_cursor_get_text_scale (fray_canvas_get_cursor (FRAY_CANVAS (self)));
}

/* The part of the picture that is seen, in its own units. */
static FrayBox
get_seen (FrayPictureView *self)
{
  FrayBox box = fray_canvas_get_box (FRAY_CANVAS (self));
  double scale = get_scale (self);

  return (FrayBox){ fray_scrolling_canvas_get_offset (self, GTK_ORIENTATION_HORIZONTAL) / scale - MARGIN,
                    fray_scrolling_canvas_get_offset (self, GTK_ORIENTATION_VERTICAL) / scale - MARGIN,
                    box.width / scale, box.height / scale };
}

/* Draws the running rule from (@x, @y), and returns its bottom. */
static double
draw_code_at (FrayPictureView *self, const FrayDrawing *drawing, double x, double y, double width)
{
  guint first = self->regions->len;

  if (drawing->cr)
    cairo_translate (drawing->cr, x, y);
  double height = fray_code_draw (drawing, self->stack, width);
  if (drawing->cr)
    cairo_translate (drawing->cr, -x, -y);
  for (guint i = first; i < self->regions->len; i++) {
    g_array_index (self->regions, FrayRegion, i).box.x += x;
    g_array_index (self->regions, FrayRegion, i).box.y += y;
  }
  return y + height;
}

/* The look-up and the rule that it found, and below them the whole class diagram. */
static FrayBox
draw_classes (FrayPictureView *self, const FrayDrawing *drawing, double width)
{
  FrayLookup lookup;
  gboolean has_lookup = fray_call_stack_find_lookup (self->stack, &lookup);
  gboolean is_wide = width >= WIDTH_FOR_CODE_BESIDE;
  double top = fray_lookup_draw (drawing, self->stack, is_wide ? LOOKUP_WIDTH : width);

  if (has_lookup) {
    double code_x = is_wide ? LOOKUP_WIDTH : 0;
    double bottom = draw_code_at (self, drawing, code_x, is_wide ? 0 : top + GAP, width - code_x);
    top = MAX (top, bottom) + GAP;
  }
  self->classes_box.y = top;
  if (drawing->cr && has_lookup && self->classes->len > 0)
    fray_paint_fill (drawing->cr, (FrayBox){ 0, top - 1, MAX (width, self->classes_box.width), 1 }, 0,
                     fray_color_fade (drawing->palette->ink, 0.2));
  if (drawing->cr) {
    cairo_translate (drawing->cr, 0, top);
    fray_classes_draw (self->classes, has_lookup ? &lookup : NULL, drawing->cr, drawing->layout,
                       drawing->palette);
  }
  return (FrayBox){ 0, 0, MAX (width, self->classes_box.width), top + self->classes_box.height };
}

/* Returns the box that holds all. */
static FrayBox
draw_picture (FrayPictureView *self, const FrayDrawing *drawing)
{
  FrayBox room = fray_box_inset (get_seen (self), MARGIN);

  if (self->pane == FRAY_PANE_CLASSES)
    return draw_classes (self, drawing, room.width);
  return (FrayBox){ 0, 0, room.width,
                    fray_code_and_objects_draw (drawing, self->stack, room.width, room.height) };
}

/* Among the classes, a rule that belongs to no row is shown by the nearest caller that does. */
static FrayCallStack *
make_stack (FrayPictureView *self, const FrayTimeline *timeline)
{
  FrayCursor *cursor = fray_canvas_get_cursor (FRAY_CANVAS (self));
  g_autoptr (FrayCallStack) stack =
    fray_call_stack_new (timeline, fray_cursor_get_exact (cursor), fray_cursor_get_frame (cursor));

  for (guint i = stack->chosen; self->pane == FRAY_PANE_CLASSES && i < stack->frames->len; i++) {
    guint call = fray_call_stack_frame (stack, i)->call;
    if (fray_timeline_moment (timeline, call)->owner)
      return fray_call_stack_new (timeline, stack->position, call);
  }
  return g_steal_pointer (&stack);
}

static void
set_extent (FrayPictureView *self, GtkOrientation orientation, double extent, double seen)
{
  GtkAdjustment *adjustment = fray_scrolling_canvas_get_adjustment (self, orientation);
  double scale = get_scale (self);

  gtk_adjustment_configure (adjustment, 0, 0, MAX ((int) ((extent + 2 * MARGIN) * scale), seen),
                            FRAY_DRAWING_ROW * scale, seen * 0.9, seen);
}

static void
reveal_running_line (FrayPictureView *self)
{
  double scale = get_scale (self);

  for (guint i = 0; i < self->regions->len; i++) {
    const FrayRegion *region = &g_array_index (self->regions, FrayRegion, i);
    if (region->is_current && region->call == FRAY_NO_INDEX)
      gtk_adjustment_clamp_page (fray_scrolling_canvas_get_adjustment (self, GTK_ORIENTATION_VERTICAL),
                                 region->box.y * scale,
                                 (region->box.y + region->box.height + 3 * MARGIN) * scale);
  }
}

static void
lay_out (FrayCanvas *canvas)
{
  FrayPictureView *self = FRAY_PICTURE_VIEW (canvas);
  const FrayTimeline *timeline = fray_canvas_get_timeline (canvas);
  FrayBox box = fray_canvas_get_box (canvas);

  g_clear_pointer (&self->stack, fray_call_stack_free);
  g_array_set_size (self->regions, 0);
  if (!timeline || timeline->detail != FRAY_DETAIL_CALLS || !gtk_widget_get_mapped (GTK_WIDGET (self)) ||
      box.width == 0)
    return;
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  self->stack = make_stack (self, timeline);
  if (self->pane == FRAY_PANE_CLASSES && !self->classes) {
    self->classes = fray_classes_list (fray_rules_get_pack (timeline->run->rules));
    self->classes_box = fray_classes_lay_out (self->classes, layout);
  }
  FrayBox all = draw_picture (self, &(FrayDrawing){ NULL, layout, fray_theme_palette (), self->regions });
  set_extent (self, GTK_ORIENTATION_HORIZONTAL, all.width, box.width);
  set_extent (self, GTK_ORIENTATION_VERTICAL, all.height, box.height);
  if (self->pane == FRAY_PANE_OBJECTS)
    reveal_running_line (self);
  fray_canvas_refresh (canvas);
}

static void
fray_picture_view_replaced (FrayCanvas *canvas)
{
  FrayPictureView *self = FRAY_PICTURE_VIEW (canvas);

  g_clear_pointer (&self->stack, fray_call_stack_free);
  g_clear_pointer (&self->classes, g_array_unref);
}

/* What to say in place of a picture, or NULL. */
static const char *
find_placeholder (FrayPictureView *self)
{
  if (self->regions->len > 0)
    return NULL;
  if (self->pane == FRAY_PANE_OBJECTS)
    return _ ("No rule is running here");
  return self->classes->len == 0 ? _ ("No row of this pack extends another") : NULL;
}

static void
fray_picture_view_draw (FrayCanvas *canvas, cairo_t *cr, PangoLayout *layout)
{
  FrayPictureView *self = FRAY_PICTURE_VIEW (canvas);
  const FrayPalette *palette = fray_theme_palette ();
  FrayBox seen = get_seen (self);

  fray_paint_fill (cr, fray_canvas_get_box (canvas), 0, palette->paper);
  if (!self->stack)
    return;
  cairo_save (cr);
  cairo_scale (cr, get_scale (self), get_scale (self));
  cairo_translate (cr, -seen.x, -seen.y);
  if (find_placeholder (self))
    fray_paint_text (cr, layout, find_placeholder (self), seen,
                     (FrayTextStyle){ 13, palette->ink, FALSE, 0.5, TRUE });
  else
    draw_picture (self, &(FrayDrawing){ cr, layout, palette });
  cairo_restore (cr);
}

/* Adds the part of @box that is seen, if any is. Takes @name. @id and @details may be NULL. */
static void
add_spot (FrayPictureView *self, FrayBox box, const char *id, char *name, const char *details)
{
  FrayBox seen = get_seen (self);
  double scale = get_scale (self);
  double left = MAX (box.x - seen.x, 0), right = MIN (box.x + box.width - seen.x, seen.width);
  double top = MAX (box.y - seen.y, 0), bottom = MIN (box.y + box.height - seen.y, seen.height);

  if (left < right && top < bottom)
    fray_canvas_add_spot (
      FRAY_CANVAS (self),
      (FrayBox){ left * scale, top * scale, (right - left) * scale, (bottom - top) * scale }, id, name,
      g_strdup (details));
  else
    g_free (name);
}

static void
fray_picture_view_describe (FrayCanvas *canvas)
{
  FrayPictureView *self = FRAY_PICTURE_VIEW (canvas);

  for (guint i = 0; self->stack && i < self->regions->len; i++) {
    const FrayRegion *region = &g_array_index (self->regions, FrayRegion, i);
    g_autofree char *call = region->call == FRAY_NO_INDEX ? NULL : g_strdup_printf ("%u", region->call);

    add_spot (self, region->box, call, g_strdup (region->text),
              region->is_current && !call ? _ ("Current line") : NULL);
  }
  for (guint i = 0; self->stack && self->classes && i < self->classes->len; i++) {
    const FrayClassBox *class = &g_array_index (self->classes, FrayClassBox, i);
    FrayBox box = class->box;

    box.y += self->classes_box.y;
    add_spot (self, box, NULL, g_strdup (class->lines->pdata[0]), NULL);
  }
}

static void
fray_picture_view_clicked (FrayCanvas *canvas, const char *id, double x, double y)
{
  if (id)
    fray_cursor_set_frame (fray_canvas_get_cursor (canvas), (guint) g_ascii_strtoull (id, NULL, 10));
}

GtkWidget *
fray_picture_view_new (FrayCursor *cursor, FrayPane pane, const char *name)
{
  FrayPictureView *self = g_object_new (FRAY_TYPE_PICTURE_VIEW, NULL);

  self->pane = pane;
  fray_widget_set_name (self, name);
  fray_canvas_set_cursor (FRAY_CANVAS (self), cursor);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self, NULL);
}

static void
fray_picture_view_finalize (GObject *object)
{
  fray_picture_view_replaced (FRAY_CANVAS (object));
  g_array_unref (FRAY_PICTURE_VIEW (object)->regions);
  G_OBJECT_CLASS (fray_picture_view_parent_class)->finalize (object);
}

static void
fray_picture_view_class_init (FrayPictureViewClass *klass)
{
  FrayCanvasClass *canvas_class = FRAY_CANVAS_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fray_picture_view_finalize;
  canvas_class->draw = fray_picture_view_draw;
  canvas_class->describe = fray_picture_view_describe;
  canvas_class->replaced = fray_picture_view_replaced;
  canvas_class->moved = lay_out;
  canvas_class->resized = lay_out;
  canvas_class->clicked = fray_picture_view_clicked;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
fray_picture_view_init (FrayPictureView *self)
{
  self->regions = fray_regions_new ();
  fray_canvas_allow_browsing (FRAY_CANVAS (self));
  g_signal_connect_after (self, "map", G_CALLBACK (lay_out), NULL);
}
