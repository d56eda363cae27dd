/* The keys that mean more here than in any text: Enter, Tab, Escape and those of the completions.
 *
 * Tab indents, or goes to the next blank. But someone who is only tabbing through the form must not be caught
 * here, so Tab moves on until another key or a click has come, and again after Escape. */
#include "app/code/fray-code-private.h"

#include "app/widgets/fray-command-key.h"

char *
fray_code_dup_next_indent (const GtkTextIter *iter)
{
  GtkTextIter start = *iter;

  gtk_text_iter_set_offset (&start, 0);

  g_autofree char *text = gtk_text_iter_get_text (&start, iter);
  FrayStepLines step = fray_text_find_step_lines (text, strlen (text));
  const char *line = text + step.span.start;
  return g_strdup_printf ("%.*s%*s", (int) strspn (line, " \t"), line,
                          step.opens_block ? FRAY_CODE_INDENT : 0, "");
}

static void
break_line (FrayCodeEditor *self)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);

  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete_selection (buffer, TRUE, TRUE);

  GtkTextIter cursor = fray_code_buffer_get_cursor (self->buffer);
  g_autofree char *indent = fray_code_dup_next_indent (&cursor);
  g_autofree char *text = g_strconcat ("\n", indent, NULL);
  gtk_text_buffer_insert_at_cursor (buffer, text, -1);
  gtk_text_buffer_end_user_action (buffer);
}

static void
take_tab (FrayCodeEditor *self)
{
  gtk_text_view_set_accepts_tab (self->view, self->syntax == FRAY_SYNTAX_STEPS);
}

static void
release_tab (FrayCodeEditor *self)
{
  gtk_text_view_set_accepts_tab (self->view, FALSE);
}

static gboolean
is_tab (guint key)
{
  return key == GDK_KEY_Tab || key == GDK_KEY_KP_Tab || key == GDK_KEY_ISO_Left_Tab;
}

static gboolean
is_enter (guint key)
{
  return key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
}

/* Whether we or GtkSourceView may take @key before the input method has had its turn. */
static gboolean
is_taken_early (guint key)
{
  return is_tab (key) || is_enter (key) || key == GDK_KEY_Escape || key == GDK_KEY_BackSpace ||
         key == GDK_KEY_Up || key == GDK_KEY_Down;
}

static gboolean
on_enter (FrayCodeEditor *self, GdkModifierType state)
{
  if (self->syntax != FRAY_SYNTAX_STEPS)
    return TRUE;
  if (fray_control_is_held (state))
    fray_code_editor_insert_step (self);
  else
    break_line (self);
  return TRUE;
}

static gboolean
on_key (FrayCodeEditor *self, guint key, guint code, GdkModifierType state, GtkEventController *controller)
{
  GdkEvent *event = gtk_event_controller_get_current_event (controller);
  gboolean is_plain = !fray_control_is_held (state) && !(state & GDK_ALT_MASK);

  /* A key for the view's menu passes this way too. */
  if (!event || gdk_key_event_is_modifier (event) || !gtk_widget_is_focus (GTK_WIDGET (self->view)))
    return FALSE;
  if (is_taken_early (key) && gtk_text_view_im_context_filter_keypress (self->view, event))
    return TRUE;
  if (is_plain && fray_completer_handle_key (self->completer, key))
    return TRUE;
  if (is_plain && (is_tab (key) || is_enter (key)) &&
      fray_code_step_blank (self, state & GDK_SHIFT_MASK ? -1 : 1))
    return TRUE;
  if (key == GDK_KEY_Escape) {
    fray_code_drop_blanks (self);
    release_tab (self);
  } else if (!is_tab (key)) {
    take_tab (self);
  }
  return is_enter (key) && on_enter (self, state);
}

static void
on_pressed (FrayCodeEditor *self)
{
  fray_completer_stop (self->completer);
  take_tab (self);
}

static void
on_focus_changed (FrayCodeEditor *self)
{
  fray_completer_stop (self->completer);
  /* Going to another program leaves all else as it is. */
  if (!gtk_widget_is_focus (GTK_WIDGET (self->view)))
    release_tab (self);
}

static void
on_cursor_keyed (FrayCodeEditor *self)
{
  fray_completer_stop (self->completer);
  fray_code_reveal_cursor (self);
}

static void
on_completion_asked (FrayCodeEditor *self)
{
  g_signal_stop_emission_by_name (self->view, "show-completion");
  fray_code_complete (self, FRAY_COMPLETE_ASKED);
}

static void
connect_to (FrayCodeEditor *self, gpointer object, const char *signal, GCallback callback)
{
  g_signal_connect_object (object, signal, callback, self, G_CONNECT_SWAPPED);
}

void
fray_code_init_keys (FrayCodeEditor *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());

  /* GtkSourceView captures its own keys. The controller that is added last goes first. */
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_phase (click, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self->view), keys);
  gtk_widget_add_controller (GTK_WIDGET (self->view), click);
  connect_to (self, keys, "key-pressed", G_CALLBACK (on_key));
  connect_to (self, click, "pressed", G_CALLBACK (on_pressed));
  connect_to (self, self->view, "notify::has-focus", G_CALLBACK (on_focus_changed));
  connect_to (self, self->view, "move-cursor", G_CALLBACK (on_cursor_keyed));
  connect_to (self, self->view, "show-completion", G_CALLBACK (on_completion_asked));
  release_tab (self);
}
