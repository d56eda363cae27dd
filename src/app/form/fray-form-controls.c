/* The control for each kind of single value. */
#include "app/form/fray-form-private.h"

#include "app/editing/fray-portrait.h"
#include "app/editing/fray-refactor.h"
#include "app/editing/fray-value-picker.h"
#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-keys.h"

#include <glib/gi18n.h>

/* Yes or no */

static void
refresh_flag (FrayBinding *binding)
{
  gboolean on = fray_value_bool (fray_binding_value_or_fallback (binding));

  gtk_switch_set_active (GTK_SWITCH (binding->widget), on);
}

static void
on_flag_toggled (FrayBinding *binding)
{
  gboolean on = gtk_switch_get_active (GTK_SWITCH (binding->widget));

  if (on == fray_value_bool (fray_binding_value_or_fallback (binding)))
    return;
  /* A key that would only repeat its fallback is left out, but a stat is always written. */
  if (on == fray_value_bool (fray_binding_fallback (binding)) && !binding->kind.stat)
    fray_binding_set (binding, NULL);
  else
    fray_binding_set (binding, fray_value_new_bool (on));
}

static GtkWidget *
flag_new (FrayEditor *editor, const char *route, const char *title, const FrayInputKind *kind)
{
  GtkWidget *widget =
    g_object_new (GTK_TYPE_SWITCH, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_CENTER, NULL);
  FrayBinding *binding = fray_binding_new (widget, editor, route, title, kind);

  fray_widget_set_name (binding->widget, title);
  g_signal_connect_swapped (binding->widget, "notify::active", G_CALLBACK (on_flag_toggled), binding);
  return fray_binding_start (binding, refresh_flag);
}

/* One of several, from a picker */

static void
refresh_choice (FrayBinding *binding)
{
  FrayValue *value = fray_binding_value_or_fallback (binding);
  g_autoptr (GString) text = g_string_new (NULL);

  fray_input_kind_describe (&binding->kind, fray_binding_root (binding), value, text);
  if (fray_binding_is_stale (binding, text->str))
    gtk_label_set_text (GTK_LABEL (binding->body), text->str);
  fray_widget_set_class (binding->body, "dim-label", !fray_binding_value (binding));
}

static void
on_choice_picked (GtkWidget *button, const char *id, gpointer data)
{
  FrayBinding *binding = data;

  fray_binding_set (binding,
                    fray_value_picker_apply (&binding->kind, fray_binding_value_or_fallback (binding), id));
}

static void
on_choice_clicked (FrayBinding *binding, GtkWidget *button)
{
  fray_value_picker_show (binding->editor, button, NULL, binding->title, fray_binding_route (binding),
                          &binding->kind, fray_binding_value_or_fallback (binding), on_choice_picked,
                          binding);
}

/* Goes to the row that it names, or else to that row's table. */
static void
on_jump (FrayBinding *binding)
{
  const char *id = fray_value_string (fray_binding_value_or_fallback (binding));
  FrayValue *root = fray_binding_root (binding);
  const FrayField *field = fray_place_find (root, fray_binding_route (binding)).field;
  gboolean is_in_second = field && field->takes && fray_value_find (fray_value_get (root, field->takes), id);
  g_autofree char *path = g_strjoin (".", is_in_second ? field->takes : binding->kind.detail, id, NULL);

  fray_editor_show (binding->editor, path);
}

static void
on_label_renamed (GtkWidget *button, const char *name, gpointer data)
{
  FrayBinding *binding = data;
  g_autoptr (FrayValue) later = fray_value_new_map ();
  g_autoptr (GError) error = NULL;
  g_autofree char *label = g_strdup_printf (_ ("Rename %s"), binding->signature);
  FrayValue *renamed =
    fray_refactor_rename (fray_binding_root (binding), fray_binding_route (binding), name, later, &error);

  if (error)
    fray_dialogs_toast (button, error->message);
  fray_refactor_commit (binding->editor, button, renamed, later, label);
}

static void
on_rename_label (FrayBinding *binding, GtkWidget *button)
{
  if (fray_binding_value (binding))
    fray_picker_show (button, NULL, _ ("New name"), fray_options_new (), FRAY_NEW_NAMES_FIRST,
                      on_label_renamed, binding);
}

/* A tag or a set of cards has no row of its own to be renamed at. */
static gboolean
is_label (const char *route)
{
  return g_regex_match_simple ("\\.(tags|sets)\\.#\\d+$|\\.copies\\.#\\d+\\.set$", route, 0, 0);
}

/* Typing opens the picker, and goes on in it. */
static gboolean
on_choice_key (GtkEventControllerKey *keys, guint key, guint code, GdkModifierType state, GtkWidget *button)
{
  if (key == GDK_KEY_space || !gtk_widget_is_focus (button) || !fray_key_starts_text (key, state))
    return FALSE;
  g_signal_emit_by_name (button, "clicked");

  GtkRoot *window = gtk_widget_get_root (button);
  GtkWidget *search = window ? gtk_root_get_focus (window) : NULL;
  if (GTK_IS_TEXT (search))
    gtk_event_controller_key_forward (keys, search);
  return TRUE;
}

GtkWidget *
fray_form_choice_new (FrayEditor *editor, const char *route, const char *title, const FrayInputKind *kind)
{
  FrayBinding *binding = fray_binding_new (fray_column_box_new (2), editor, route, title, kind);
  GtkWidget *line = fray_box_add (binding->widget, fray_row_box_new (0));

  binding->body = fray_label_new (NULL, NULL);
  GtkWidget *button = fray_box_add (line, fray_choice_button_new (binding->body, title));
  GtkEventController *keys = gtk_event_controller_key_new ();
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_choice_clicked), binding);
  g_signal_connect (keys, "key-pressed", G_CALLBACK (on_choice_key), button);
  gtk_widget_add_controller (button, keys);
  if (kind->kind == FRAY_FIELD_REF)
    fray_form_add_button (binding, line, "go-next-symbolic", _ ("Go There"), G_CALLBACK (on_jump));
  else if (is_label (route))
    fray_form_add_button (binding, line, "document-edit-symbolic", _ ("Rename Everywhere"),
                          G_CALLBACK (on_rename_label));
  fray_box_add (binding->widget, fray_form_problem_new (editor, route, TRUE));
  /* It shows the name of what is chosen. */
  if (kind->kind == FRAY_FIELD_REF)
    binding->shown_table = kind->detail;
  else if (kind->stat)
    binding->shown_table = "choices";
  return fray_binding_start (binding, refresh_choice);
}

/* Shown text, in the editor's language */

static void
refresh_text (FrayBinding *binding)
{
  g_autofree char *language = fray_editor_dup_language (binding->editor);

  if (!fray_binding_is_stale (binding, language))
    return;
  fray_container_clear (binding->widget);
  fray_box_add (binding->widget, fray_form_entry_new (binding->editor, fray_binding_route (binding),
                                                      binding->title, &binding->kind, language, FALSE));
}

static GtkWidget *
text_new (FrayEditor *editor, const char *route, const char *title, const FrayInputKind *kind)
{
  FrayBinding *binding = fray_binding_new (fray_column_box_new (4), editor, route, title, kind);

  /* The pack's name says which languages there are. */
  binding->shown_table = "name";
  fray_binding_follow_editor (binding, "language", fray_binding_invalidate);
  return fray_binding_start (binding, refresh_text);
}

/* An entry, with a button beside it that fills it in */

static void
refresh_color (FrayBinding *binding)
{
  const char *text = fray_value_string (fray_binding_value (binding));
  GdkRGBA color;

  if (!fray_binding_is_stale (binding, text ? text : ""))
    return;
  if (!text || !gdk_rgba_parse (&color, text))
    color = (GdkRGBA){ 0.6F, 0.6F, 0.6F, 1 };
  gtk_color_chooser_set_rgba (GTK_COLOR_CHOOSER (binding->body), &color);
}

static void
on_color_set (FrayBinding *binding)
{
  GdkRGBA color;
  gtk_color_chooser_get_rgba (GTK_COLOR_CHOOSER (binding->body), &color);
  g_autofree char *text =
    g_strdup_printf ("#%02x%02x%02x", (guint) (color.red * 255 + 0.5), (guint) (color.green * 255 + 0.5),
                     (guint) (color.blue * 255 + 0.5));
  fray_binding_set (binding, fray_value_new_string (text));
}

static void
on_choose_portrait (FrayBinding *binding)
{
  fray_portrait_choose (binding->editor, binding->widget, fray_binding_route (binding));
}

static void
on_card_picked (GtkWidget *button, const char *id, gpointer data)
{
  FrayBinding *binding = data;
  FrayValue *old = fray_binding_value (binding);
  FrayValue *cards =
    fray_value_kind (old) == FRAY_VALUE_LIST ? fray_value_copy (old) : fray_value_new_list ();

  fray_value_append (cards, fray_value_new_string (id));
  fray_binding_set (binding, cards);
}

static void
on_add_card (FrayBinding *binding, GtkWidget *button)
{
  fray_editor_flush (binding->editor);
  fray_picker_show_rows (button, NULL, binding->title, NULL,
                         fray_pack_get_table (fray_editor_get_pack (binding->editor), "cards"), NULL,
                         on_card_picked, binding);
}

static gboolean
is_cards_of_zone (const char *route)
{
  return g_regex_match_simple ("\\.zones\\.[^.]+$", route, 0, 0);
}

/* The stat that a test sets in mid-battle, and whose it is. */
static gboolean
is_part_of_edit (const char *route)
{
  return g_regex_match_simple ("\\.edits\\.#\\d+\\.(stat|target)$", route, 0, 0);
}

static GtkWidget *
assisted_new (FrayEditor *editor, const char *route, const char *title, const FrayInputKind *kind)
{
  FrayBinding *binding = fray_binding_new (fray_row_box_new (4), editor, route, title, kind);

  gtk_widget_set_hexpand (
    fray_box_add (binding->widget, fray_form_entry_new (editor, route, title, kind, NULL, FALSE)), TRUE);
  if (g_str_has_suffix (route, ".statistic")) {
    fray_form_add_button (binding, binding->widget, "pan-down-symbolic", _ ("Choose a Statistic"),
                          G_CALLBACK (on_choice_clicked));
    return binding->widget;
  }
  if (is_cards_of_zone (route)) {
    fray_form_add_button (binding, binding->widget, "list-add-symbolic", _ ("Add a Card"),
                          G_CALLBACK (on_add_card));
    return binding->widget;
  }
  if (is_part_of_edit (route)) {
    g_autofree char *name = g_strdup_printf (_ ("Choose for %s"), title);
    fray_form_add_button (binding, binding->widget, "pan-down-symbolic", name,
                          G_CALLBACK (on_choice_clicked));
    return binding->widget;
  }
  if (g_str_has_suffix (route, ".portrait")) {
    fray_form_add_button (binding, binding->widget, "document-open-symbolic", _ ("Choose a Portrait"),
                          G_CALLBACK (on_choose_portrait));
    return binding->widget;
  }
  binding->body = fray_box_add (
    binding->widget, g_object_new (GTK_TYPE_COLOR_BUTTON, "valign", GTK_ALIGN_START, "modal", TRUE, NULL));
  fray_widget_set_name (gtk_widget_get_first_child (binding->body), _ ("Choose a Colour"));
  g_signal_connect_swapped (binding->body, "color-set", G_CALLBACK (on_color_set), binding);
  return fray_binding_start (binding, refresh_color);
}

static gboolean
is_assisted (const char *route)
{
  return g_str_has_suffix (route, ".color") || g_str_has_suffix (route, ".portrait") ||
         g_str_has_suffix (route, ".statistic") || is_part_of_edit (route);
}

GtkWidget *
fray_form_control_new (FrayEditor *editor, const char *route, const char *title, const FrayInputKind *kind)
{
  if (kind->kind == FRAY_FIELD_BOOL)
    return flag_new (editor, route, title, kind);
  if (fray_input_kind_is_picked (kind, fray_editor_get_root (editor)))
    return fray_form_choice_new (editor, route, title, kind);
  if (fray_input_kind_is_text (kind))
    return text_new (editor, route, title, kind);
  if ((kind->kind == FRAY_FIELD_STRING && is_assisted (route)) ||
      (kind->kind == FRAY_FIELD_STRINGS && is_cards_of_zone (route)))
    return assisted_new (editor, route, title, kind);
  return fray_form_entry_new (editor, route, title, kind, NULL, FALSE);
}
