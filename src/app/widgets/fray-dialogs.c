/* File choosers, message dialogs and toasts. */
#include "app/widgets/fray-dialogs.h"

#include "app/widgets/fray-widgets.h"
#include "fray-config.h"

#include <glib/gi18n.h>

typedef struct {
  GtkWidget *parent;
  FrayFileChosen chosen;
  FrayAnswered answered;
  gpointer data;
} Pending;

static Pending *
pending_new (GtkWidget *parent, FrayFileChosen chosen, FrayAnswered answered, gpointer data)
{
  Pending *pending = g_new (Pending, 1);
  *pending = (Pending){ g_object_ref (parent), chosen, answered, data };
  return pending;
}

static void
pending_free (Pending *pending)
{
  g_object_unref (pending->parent);
  g_free (pending);
}

/* Another window stands in for one that has closed; NULL if there is none. */
static GtkWindow *
window_of (GtkWidget *widget)
{
  if (fray_widget_is_open (widget))
    return GTK_WINDOW (gtk_widget_get_root (widget));
  return gtk_application_get_active_window (GTK_APPLICATION (g_application_get_default ()));
}

gboolean
fray_dialogs_folder_is_hidden (GFile *file)
{
  if (!file || !g_file_peek_path (file))
    return FALSE;

  g_autofree char *folder = g_path_get_dirname (g_file_peek_path (file));
  g_autofree char *above = g_path_get_dirname (folder);
  g_autofree char *portal = g_build_filename (g_get_user_runtime_dir (), "doc", NULL);
  return g_str_equal (above, portal) || g_str_equal (above, "/run/flatpak/doc");
}

/* Adds @ending to a name that was typed without one, and otherwise gives NULL. A chooser selects all but the
 * ".json" of ".fray.json", so a bare ".json" counts as no ending. The name is left alone if either file
 * exists, since the user was not asked about replacing the other. */
static GFile *
with_ending (GFile *file, const char *ending)
{
  g_autofree char *name = file ? g_file_get_basename (file) : NULL;
  if (!name || !ending || !g_file_peek_path (file) || fray_dialogs_folder_is_hidden (file))
    return NULL;
  const char *own = name + strcspn (name, ".");
  const char *last_part = strrchr (ending, '.');
  gboolean has_only_last_part = last_part != ending && g_str_equal (own, last_part);
  if (*own && !has_only_last_part)
    return NULL;

  g_autofree char *path = g_strdup_printf ("%.*s%s", (int) (strlen (g_file_peek_path (file)) - strlen (own)),
                                           g_file_peek_path (file), ending);
  if (g_file_query_exists (file, NULL) || g_file_test (path, G_FILE_TEST_EXISTS))
    return NULL;
  return g_file_new_for_path (path);
}

static void
on_chosen (GtkNativeDialog *dialog, int response, Pending *pending)
{
  g_autoptr (GFile) file =
    response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog)) : NULL;
  g_autoptr (GFile) ended = with_ending (file, g_object_get_data (G_OBJECT (dialog), "ending"));
  gboolean *checked = g_object_get_data (G_OBJECT (dialog), "checked");

  if (checked)
    *checked = g_strcmp0 (gtk_file_chooser_get_choice (GTK_FILE_CHOOSER (dialog), "option"), "true") == 0;
  gtk_native_dialog_destroy (dialog);
  pending->chosen (pending->parent, ended ? ended : file, pending->data);
  pending_free (pending);
  g_object_unref (dialog);
}

/* The caller shows it. */
static GtkNativeDialog *
new_chooser (GtkWidget *parent, GtkFileChooserAction action, const char *title, const char *name,
             const FrayFileFilter *filters, FrayFileChosen chosen, gpointer data)
{
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new (title, window_of (parent), action, NULL, NULL);

  for (; filters && filters->name; filters++) {
    g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
    g_auto (GStrv) patterns = g_strsplit (filters->patterns, " ", -1);
    gtk_file_filter_set_name (filter, filters->name);
    for (guint i = 0; patterns[i]; i++)
      gtk_file_filter_add_pattern (filter, patterns[i]);
    gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (dialog), filter);
  }
  if (name) {
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (dialog), name);
    g_object_set_data_full (G_OBJECT (dialog), "ending", g_strdup (strchr (name, '.')), g_free);
  }
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  g_signal_connect (dialog, "response", G_CALLBACK (on_chosen), pending_new (parent, chosen, NULL, data));
  return GTK_NATIVE_DIALOG (dialog);
}

void
fray_dialogs_open (GtkWidget *parent, const char *title, const FrayFileFilter *filters, FrayFileChosen chosen,
                   gpointer data)
{
  gtk_native_dialog_show (
    new_chooser (parent, GTK_FILE_CHOOSER_ACTION_OPEN, title, NULL, filters, chosen, data));
}

void
fray_dialogs_open_folder (GtkWidget *parent, const char *title, FrayFileChosen chosen, gpointer data)
{
  gtk_native_dialog_show (
    new_chooser (parent, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, title, NULL, NULL, chosen, data));
}

void
fray_dialogs_save (GtkWidget *parent, const char *title, const char *suggested_name,
                   const FrayFileFilter *filters, FrayFileChosen chosen, gpointer data)
{
  fray_dialogs_save_with_option (parent, title, suggested_name, filters, NULL, NULL, chosen, data);
}

void
fray_dialogs_save_with_option (GtkWidget *parent, const char *title, const char *suggested_name,
                               const FrayFileFilter *filters, const char *option, gboolean *checked,
                               FrayFileChosen chosen, gpointer data)
{
  GtkNativeDialog *dialog = new_chooser (parent, GTK_FILE_CHOOSER_ACTION_SAVE, title,
                                         suggested_name ? suggested_name : "", filters, chosen, data);

  if (option) {
    gtk_file_chooser_add_choice (GTK_FILE_CHOOSER (dialog), "option", option, NULL, NULL);
    gtk_file_chooser_set_choice (GTK_FILE_CHOOSER (dialog), "option", *checked ? "true" : "false");
    g_object_set_data (G_OBJECT (dialog), "checked", checked);
  }
  gtk_native_dialog_show (dialog);
}

static void
on_answered (AdwMessageDialog *dialog, const char *response, Pending *pending)
{
  g_signal_handlers_disconnect_by_data (dialog, pending);

  if (pending->answered)
    pending->answered (pending->parent, response, pending->data);
  pending_free (pending);
}

GtkWidget *
fray_dialogs_ask (GtkWidget *parent, const char *heading, const char *body, GtkWidget *extra,
                  const FrayResponse *responses, FrayAnswered answered, gpointer data)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (window_of (parent), heading, body));

  adw_message_dialog_set_close_response (dialog, responses->id);
  adw_message_dialog_set_default_response (dialog, responses->id);
  for (; responses->id; responses++) {
    adw_message_dialog_add_response (dialog, responses->id, responses->label);
    adw_message_dialog_set_response_appearance (dialog, responses->id, responses->appearance);
    if (responses->appearance == ADW_RESPONSE_SUGGESTED)
      adw_message_dialog_set_default_response (dialog, responses->id);
  }
  adw_message_dialog_set_extra_child (dialog, extra);
  gtk_accessible_update_property (GTK_ACCESSIBLE (dialog), GTK_ACCESSIBLE_PROPERTY_LABEL, heading, -1);
  g_signal_connect (dialog, "response", G_CALLBACK (on_answered), pending_new (parent, NULL, answered, data));
  /* With no window left, this keeps the program from ending. */
  if (!gtk_window_get_transient_for (GTK_WINDOW (dialog)))
    gtk_window_set_application (GTK_WINDOW (dialog), GTK_APPLICATION (g_application_get_default ()));
  gtk_window_present (GTK_WINDOW (dialog));
  return GTK_WIDGET (dialog);
}

void
fray_dialogs_enable_response (GtkWidget *dialog, const char *response, gboolean enabled)
{
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (dialog), response, enabled);
}

void
fray_dialogs_error (GtkWidget *parent, const char *heading, const char *message)
{
  const FrayResponse responses[] = { { "close", _ ("_Close") }, { NULL } };
  g_autofree char *valid = g_utf8_make_valid (message, -1);
  fray_dialogs_ask (parent, heading, valid, NULL, responses, NULL, NULL);
}

void
fray_dialogs_about (GtkWidget *parent)
{
  adw_show_about_window (parent ? window_of (parent) : NULL, "application-name", _ ("Fray"),
                         "application-icon", FRAY_APP_ID, "version", FRAY_VERSION, "comments",
                         _ ("Design turn-based battles, step through them and share their replays"),
                         "license-type", GTK_LICENSE_MIT_X11, NULL);
}

static void
on_toast_dismissed (AdwToast *toast, GObject *overlay)
{
  if (g_object_get_data (overlay, "fray-toast") == toast)
    g_object_set_data (overlay, "fray-toast", NULL);
}

/* Takes @toast. */
static void
show_toast (GtkWidget *parent, AdwToast *toast)
{
  GtkWindow *window = window_of (parent);
  GtkWidget *overlay = ADW_IS_APPLICATION_WINDOW (window)
                         ? adw_application_window_get_content (ADW_APPLICATION_WINDOW (window))
                         : NULL;
  if (!ADW_IS_TOAST_OVERLAY (overlay)) {
    g_object_unref (toast);
    return;
  }

  AdwToast *showing = g_object_get_data (G_OBJECT (overlay), "fray-toast");
  if (showing)
    adw_toast_dismiss (showing);

  g_object_set_data (G_OBJECT (overlay), "fray-toast", toast);
  g_signal_connect_object (toast, "dismissed", G_CALLBACK (on_toast_dismissed), overlay, 0);
  adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (overlay), toast);
}

static AdwToast *
toast_new (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *markup = g_markup_escape_text (valid, -1);

  return adw_toast_new (markup);
}

void
fray_dialogs_toast (GtkWidget *parent, const char *text)
{
  show_toast (parent, toast_new (text));
}

void
fray_dialogs_toast_with_button (GtkWidget *parent, const char *text, const char *button, GClosure *clicked)
{
  AdwToast *toast = toast_new (text);

  /* Long enough to read it and decide. */
  adw_toast_set_timeout (toast, 20);
  adw_toast_set_button_label (toast, button);
  g_signal_connect_closure (toast, "button-clicked", clicked, FALSE);
  show_toast (parent, toast);
}
