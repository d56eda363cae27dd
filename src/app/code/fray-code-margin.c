/* The margin of line numbers. As in the debugger's Rule tab, a click on one sets or clears a breakpoint. */
#include "app/code/fray-code-private.h"

#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-theme.h"

#include <glib/gi18n.h>

#define PADDING 6
#define LEAST_DIGITS 2

#define FRAY_TYPE_CODE_MARGIN (fray_code_margin_get_type ())
G_DECLARE_FINAL_TYPE (FrayCodeMargin, fray_code_margin, FRAY, CODE_MARGIN, GtkSourceGutterRenderer)

struct _FrayCodeMargin {
  GtkSourceGutterRenderer parent_instance;
  FrayCodeEditor *editor;
  gsize digits;
};

G_DEFINE_FINAL_TYPE (FrayCodeMargin, fray_code_margin, GTK_SOURCE_TYPE_GUTTER_RENDERER)

void
fray_code_toggle_breakpoint (FrayCodeEditor *self, int line)
{
  if (!fray_line_breakpoints_toggle (fray_editor_get_breakpoints (self->editor),
                                     fray_code_buffer_get_row (self->buffer), line))
    fray_dialogs_toast (GTK_WIDGET (self), _ ("A breakpoint needs a line on which a step begins"));
}

static FrayColor
number_color (FrayCodeEditor *editor, GtkSourceGutterLines *lines, guint line)
{
  const FrayPalette *palette = fray_theme_palette ();
  const FrayCodeProblem *problem = fray_code_find_problem (editor, (int) line);

  if (problem)
    return problem->is_error ? palette->bad : palette->gold;
  if (gtk_source_gutter_lines_is_cursor (lines, line) && gtk_widget_is_focus (GTK_WIDGET (editor->view)))
    return palette->ink;
  return fray_color_fade (palette->ink, fray_palette_strength (palette, 0.55));
}

static void
snapshot_line (GtkSourceGutterRenderer *renderer, GtkSnapshot *snapshot, GtkSourceGutterLines *lines,
               guint line)
{
  FrayCodeEditor *editor = FRAY_CODE_MARGIN (renderer)->editor;
  const FrayPalette *palette = fray_theme_palette ();
  FrayLineState state = fray_line_breakpoints_get (fray_editor_get_breakpoints (editor->editor),
                                                   fray_code_buffer_get_row (editor->buffer), line);
  g_autofree char *number = g_strdup_printf ("%u", line + 1);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (renderer), number);
  int room = gtk_widget_get_width (GTK_WIDGET (renderer));
  int top = 0, line_height = 0, width = 0, height = 0;

  gtk_source_gutter_lines_get_line_yrange (lines, line, GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_CELL, &top,
                                           &line_height);
  pango_layout_get_pixel_size (layout, &width, &height);
  if (state != FRAY_LINE_PLAIN) {
    FrayBox box = { 3.5, top + 0.5, room - 4, height - 1 };
    cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, top, room, height));

    if (state == FRAY_LINE_STOPS)
      fray_paint_fill (cr, box, 4, palette->bad);
    fray_paint_outline (cr, box, 4, palette->bad, 1);
    cairo_destroy (cr);
  }

  GdkRGBA color =
    fray_theme_rgba (state == FRAY_LINE_STOPS ? palette->paper : number_color (editor, lines, line));
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (room - width - PADDING / 2.0, top));
  gtk_snapshot_append_layout (snapshot, layout, &color);
  gtk_snapshot_restore (snapshot);
}

static gboolean
query_activatable (GtkSourceGutterRenderer *renderer, GtkTextIter *iter, GdkRectangle *area)
{
  return TRUE;
}

static void
activate (GtkSourceGutterRenderer *renderer, GtkTextIter *iter, GdkRectangle *area, guint button,
          GdkModifierType state, int presses)
{
  if (button == GDK_BUTTON_PRIMARY)
    fray_code_toggle_breakpoint (FRAY_CODE_MARGIN (renderer)->editor, gtk_text_iter_get_line (iter));
}

static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *least, int *natural,
         int *least_baseline, int *natural_baseline)
{
  g_autofree char *widest = g_strnfill (FRAY_CODE_MARGIN (widget)->digits, '0');
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, widest);
  int width = 0;

  pango_layout_get_pixel_size (layout, &width, NULL);
  *least = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? width + 2 * PADDING : 0;
}

static void
count_digits (FrayCodeMargin *self)
{
  g_autofree char *last =
    g_strdup_printf ("%d", gtk_text_buffer_get_line_count (GTK_TEXT_BUFFER (self->editor->buffer)));
  gsize digits = MAX (strlen (last), LEAST_DIGITS);

  if (digits != self->digits)
    gtk_widget_queue_resize (GTK_WIDGET (self));
  self->digits = digits;
}

static void
fray_code_margin_class_init (FrayCodeMarginClass *klass)
{
  GTK_WIDGET_CLASS (klass)->measure = measure;
  GTK_SOURCE_GUTTER_RENDERER_CLASS (klass)->snapshot_line = snapshot_line;
  GTK_SOURCE_GUTTER_RENDERER_CLASS (klass)->query_activatable = query_activatable;
  GTK_SOURCE_GUTTER_RENDERER_CLASS (klass)->activate = activate;
}

static void
fray_code_margin_init (FrayCodeMargin *self)
{
  self->digits = LEAST_DIGITS;
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), _ ("Set or Clear a Breakpoint (F9)"));
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "pointer");
}

static void
redraw_on (FrayCodeMargin *self, gpointer object, const char *signal)
{
  g_signal_connect_object (object, signal, G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}

void
fray_code_add_margin (FrayCodeEditor *editor)
{
  FrayCodeMargin *self = g_object_new (FRAY_TYPE_CODE_MARGIN, NULL);

  self->editor = editor;
  editor->margin = GTK_WIDGET (self);
  gtk_source_gutter_insert (gtk_source_view_get_gutter (GTK_SOURCE_VIEW (editor->view), GTK_TEXT_WINDOW_LEFT),
                            GTK_SOURCE_GUTTER_RENDERER (self), 0);
  g_signal_connect_object (editor->buffer, "rewritten", G_CALLBACK (count_digits), self, G_CONNECT_SWAPPED);
  redraw_on (self, fray_editor_get_breakpoints (editor->editor), "changed");
  redraw_on (self, editor->buffer, "cursor-moved");
  redraw_on (self, editor->view, "notify::has-focus");
  fray_theme_follow (GTK_WIDGET (self));
}
