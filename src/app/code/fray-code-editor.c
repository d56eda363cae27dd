/* Puts the editor together: a GtkSourceView on a FrayCodeBuffer, with its actions and its completion. */
#include "app/code/fray-code-private.h"

#include "app/widgets/fray-widgets.h"
#include "model/fray-route-text.h"

#include <glib/gi18n.h>

/* A text with more lines than this scrolls by itself, so that only some of them are drawn. */
#define MOST_LINES_AT_ONCE 120
#define SCROLLING_HEIGHT 480
#define LEAST_STEPS_HEIGHT 64
#define LEAST_LINE_HEIGHT 28

G_DEFINE_FINAL_TYPE (FrayCodeEditor, fray_code_editor, GTK_TYPE_BOX)

char *
fray_code_get_typed (FrayCodeEditor *self, FrayTypedText *typed)
{
  FrayValue *root = fray_editor_get_root (self->editor);
  g_autofree char *route = fray_code_buffer_dup_route (self->buffer);
  char *path = route ? fray_route_to_path (root, route) : NULL;

  *typed = (FrayTypedText){ root, path, self->syntax, fray_code_buffer_get_text (self->buffer) };
  return path;
}

guint
fray_code_get_cursor_byte (FrayCodeEditor *self)
{
  GtkTextIter cursor = fray_code_buffer_get_cursor (self->buffer);

  return fray_code_buffer_byte_at (self->buffer, &cursor);
}

GdkRectangle
fray_code_locate (FrayCodeEditor *self, const GtkTextIter *iter)
{
  GdkRectangle place;
  graphene_rect_t view = { 0 };

  gtk_text_view_get_iter_location (self->view, iter, &place);
  gtk_text_view_buffer_to_window_coords (self->view, GTK_TEXT_WINDOW_WIDGET, place.x, place.y, &place.x,
                                         &place.y);
  if (gtk_widget_compute_bounds (GTK_WIDGET (self->view), GTK_WIDGET (self), &view)) {
    place.x += (int) view.origin.x;
    place.y += (int) view.origin.y;
  }
  place.width = 1;
  return place;
}

static gboolean
scrolls_itself (FrayCodeEditor *self)
{
  return gtk_text_buffer_get_line_count (GTK_TEXT_BUFFER (self->buffer)) > MOST_LINES_AT_ONCE;
}

/* The view would scroll to a new line in the moment before it grows, and stay there. */
static void
on_scrolled (FrayCodeEditor *self, GtkAdjustment *down)
{
  if (!scrolls_itself (self))
    gtk_adjustment_set_value (down, 0);
}

/* A view that has just been made cannot scroll until it has its size. It also measures its lines a few at a
 * time, so one scroll may fall short. */
static gboolean
scroll_to_cursor (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  GtkTextView *view = GTK_TEXT_VIEW (widget);
  GdkRectangle cursor, shown;

  if (gtk_widget_get_height (widget) == 0)
    return G_SOURCE_CONTINUE;
  gtk_text_view_scroll_mark_onscreen (view, gtk_text_buffer_get_insert (gtk_text_view_get_buffer (view)));
  gtk_text_view_get_cursor_locations (view, NULL, &cursor, NULL);
  gtk_text_view_get_visible_rect (view, &shown);
  gboolean is_shown = cursor.height > 0 && cursor.y >= shown.y && cursor.y < shown.y + shown.height;
  return is_shown ? G_SOURCE_REMOVE : G_SOURCE_CONTINUE;
}

void
fray_code_reveal_cursor (FrayCodeEditor *self)
{
  if (scrolls_itself (self))
    gtk_widget_add_tick_callback (GTK_WIDGET (self->view), scroll_to_cursor, NULL, NULL);
  gtk_widget_activate_action (GTK_WIDGET (self), "inspector.follow-focus", NULL);
}

/* Completion */

/* On the last line the place reaches down past the message, so that the list does not cover that. */
static GdkRectangle
locate_word (gpointer data, guint byte)
{
  FrayCodeEditor *self = data;
  GtkTextIter iter = fray_code_buffer_iter_at (self->buffer, byte);
  GdkRectangle place = fray_code_locate (self, &iter);
  const char *text = fray_code_buffer_get_text (self->buffer);
  const char *below = strchr (text + MIN (byte, strlen (text)), '\n');
  int message_height = 0;

  if ((below && below[strspn (below, " \t\n")]) || !gtk_widget_get_visible (self->message))
    return place;
  gtk_widget_measure (self->message, GTK_ORIENTATION_VERTICAL, gtk_widget_get_width (GTK_WIDGET (self)), NULL,
                      &message_height, NULL, NULL);
  place.height = MAX (place.height, gtk_widget_get_allocated_height (self->scroller) +
                                      gtk_box_get_spacing (GTK_BOX (self)) + message_height - place.y);
  return place;
}

/* A selection, such as a blank, is replaced whole. */
static void
replace_word (gpointer data, FraySpan word, const char *text)
{
  FrayCodeEditor *self = data;
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);
  GtkTextIter start, end;

  if (!gtk_text_buffer_get_selection_bounds (buffer, &start, &end)) {
    start = fray_code_buffer_iter_at (self->buffer, word.start);
    end = fray_code_buffer_iter_at (self->buffer, word.end);
  }
  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_insert_at_cursor (buffer, text, -1);
  gtk_text_buffer_end_user_action (buffer);
}

void
fray_code_complete (FrayCodeEditor *self, FrayCompleteReason reason)
{
  FrayTypedText typed;
  g_autofree char *path = fray_code_get_typed (self, &typed);
  GtkTextIter start, end;

  gtk_text_buffer_get_selection_bounds (GTK_TEXT_BUFFER (self->buffer), &start, &end);
  if (path)
    fray_completer_start (self->completer, &typed, fray_code_buffer_byte_at (self->buffer, &start), reason);
}

/* Following the text */

static void
fit_height (FrayCodeEditor *self)
{
  gboolean scrolls = scrolls_itself (self);
  int least = self->syntax == FRAY_SYNTAX_STEPS ? LEAST_STEPS_HEIGHT : LEAST_LINE_HEIGHT;

  gtk_scrolled_window_set_policy (GTK_SCROLLED_WINDOW (self->scroller), GTK_POLICY_NEVER,
                                  scrolls ? GTK_POLICY_AUTOMATIC : GTK_POLICY_NEVER);
  gtk_widget_set_size_request (self->scroller, -1, scrolls ? SCROLLING_HEIGHT : least);
}

static void
on_rewritten (FrayCodeEditor *self, int first, int last, gboolean typed)
{
  gboolean has_focus = gtk_widget_is_focus (GTK_WIDGET (self->view));

  self->hovered = -1;
  fray_code_paint (self, first, last);
  fit_height (self);
  if (typed && has_focus)
    fray_code_complete (self, FRAY_COMPLETE_TYPED);
  else
    fray_completer_stop (self->completer);
  if (has_focus)
    fray_code_reveal_cursor (self);
}

void
fray_code_editor_show_row (FrayCodeEditor *self, FrayRow *row)
{
  fray_code_buffer_show_row (self->buffer, row);
  fray_code_update_problems (self);
}

GtkWidget *
fray_code_editor_go_to (FrayCodeEditor *self, const char *route)
{
  g_auto (FrayTextPlace) place = { 0 };

  if (fray_text_place_find (fray_editor_get_root (self->editor), route, &place)) {
    GtkTextIter iter = fray_code_buffer_iter_at (self->buffer, place.span.start);
    gtk_text_buffer_place_cursor (GTK_TEXT_BUFFER (self->buffer), &iter);
    fray_code_reveal_cursor (self);
  }
  return GTK_WIDGET (self->view);
}

/* Actions */

static void
toggle_breakpoint (FrayCodeEditor *self)
{
  GtkTextIter cursor = fray_code_buffer_get_cursor (self->buffer);

  fray_code_toggle_breakpoint (self, gtk_text_iter_get_line (&cursor));
}

static const struct {
  const char *name, *title;
  void (*run) (FrayCodeEditor *self);
  guint key;
  GdkModifierType modifiers;
  gboolean needs_steps;
} actions[] = {
  { "code.insert", N_ ("Insert a Step…"), fray_code_editor_insert_step, GDK_KEY_Return, GDK_CONTROL_MASK,
    TRUE },
  { "code.explain", N_ ("What Is This?"), fray_code_explain, GDK_KEY_F1, GDK_SHIFT_MASK },
  { "code.definition", N_ ("Go to Definition"), fray_code_go_to_definition, GDK_KEY_F12 },
  { "code.rename", N_ ("Rename Everywhere…"), fray_code_rename, GDK_KEY_F2 },
  { "code.breakpoint", N_ ("Set or Clear a Breakpoint"), toggle_breakpoint, GDK_KEY_F9, 0, TRUE },
};

static void
run_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayCodeEditor *self = FRAY_CODE_EDITOR (widget);

  fray_completer_stop (self->completer);
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    if (g_str_equal (name, actions[i].name))
      actions[i].run (self);
}

/* In place of GtkSourceView's own items, which change the case of letters. */
static void
offer_actions (FrayCodeEditor *self)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) section = g_menu_new ();

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++) {
    if (actions[i].needs_steps && self->syntax != FRAY_SYNTAX_STEPS) {
      gtk_widget_action_set_enabled (GTK_WIDGET (self), actions[i].name, FALSE);
      continue;
    }
    g_autoptr (GMenuItem) item = g_menu_item_new (_ (actions[i].title), actions[i].name);
    g_autofree char *keys = gtk_accelerator_name (actions[i].key, actions[i].modifiers);
    g_menu_item_set_attribute (item, "accel", "s", keys);
    g_menu_append_item (section, item);
  }
  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
  gtk_text_view_set_extra_menu (self->view, G_MENU_MODEL (menu));
}

/* The widget */

static gboolean
grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (FRAY_CODE_EDITOR (widget)->view));
}

static void
finalize (GObject *object)
{
  FrayCodeEditor *self = FRAY_CODE_EDITOR (object);

  g_array_unref (self->blanks);
  g_object_unref (self->buffer);
  g_object_unref (self->editor);
  g_array_unref (self->problems);
  g_free (self->hover_markup);
  g_clear_pointer (&self->renamed, fray_meaning_free);
  g_clear_pointer (&self->intents, g_ptr_array_unref);
  G_OBJECT_CLASS (fray_code_editor_parent_class)->finalize (object);
}

static void
fray_code_editor_class_init (FrayCodeEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_source_init ();
  G_OBJECT_CLASS (klass)->finalize = finalize;
  widget_class->grab_focus = grab_focus;
  widget_class->focus = fray_widget_focus_children;
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++) {
    gtk_widget_class_install_action (widget_class, actions[i].name, NULL, run_action);
    gtk_widget_class_add_binding_action (widget_class, actions[i].key, actions[i].modifiers, actions[i].name,
                                         NULL);
  }
}

static void
fray_code_editor_init (FrayCodeEditor *self)
{
  self->hovered = -1;
}

GtkWidget *
fray_code_editor_new (FrayEditor *editor, const FrayField *field)
{
  static const FrayCompleterClient client = { locate_word, replace_word };
  FrayCodeEditor *self =
    g_object_new (FRAY_TYPE_CODE_EDITOR, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, NULL);

  self->editor = g_object_ref (editor);
  self->syntax = field->kind == FRAY_FIELD_STEPS ? FRAY_SYNTAX_STEPS : FRAY_SYNTAX_PARAMS;
  self->buffer = fray_code_buffer_new (editor, field);
  self->view = fray_code_view_new (editor, self->buffer);
  self->scroller =
    fray_box_add (self, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "focusable", FALSE,
                                      "overflow", GTK_OVERFLOW_HIDDEN, NULL));
  self->message = fray_box_add (self, fray_wrapped_label_new (NULL, NULL));
  self->completer = fray_completer_new (GTK_WIDGET (self), &client, self);
  gtk_widget_add_css_class (self->scroller, "code-frame");
  gtk_widget_add_css_class (GTK_WIDGET (self->view), "code");
  /* The words of steps are English, whatever the window's language. */
  gtk_widget_set_direction (GTK_WIDGET (self->view), GTK_TEXT_DIR_LTR);
  fray_widget_set_name (self->view, fray_field_title (field));

  fray_code_init_paint (self);
  fray_code_init_blanks (self);
  fray_code_init_problems (self);
  fray_code_init_keys (self);
  fray_code_init_names (self);
  if (self->syntax == FRAY_SYNTAX_STEPS)
    fray_code_add_margin (self);
  offer_actions (self);
  fit_height (self);
  g_signal_connect_object (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller)),
                           "value-changed", G_CALLBACK (on_scrolled), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->buffer, "rewritten", G_CALLBACK (on_rewritten), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
