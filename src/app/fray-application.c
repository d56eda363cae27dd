/* The application: its actions and shortcuts, and a window for each file on the command line. */
#include "app/fray-application.h"

#include "app/fray-shortcuts.h"
#include "app/fray-window.h"
#include "app/help/fray-help-window.h"
#include "app/storage/fray-settings.h"
#include "app/widgets/fray-command-key.h"
#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-guards.h"
#include "app/widgets/fray-theme.h"
#include "base/fray-system.h"

#include "fray-config.h"

#include <glib/gi18n.h>

struct _FrayApplication {
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (FrayApplication, fray_application, ADW_TYPE_APPLICATION)

static void
about (GSimpleAction *action, GVariant *parameter, gpointer app)
{
  fray_dialogs_about (GTK_WIDGET (gtk_application_get_active_window (app)));
}

static void
show_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer app)
{
  fray_shortcuts_show (gtk_application_get_active_window (app));
}

static void
show_help (GSimpleAction *action, GVariant *parameter, gpointer app)
{
  fray_help_window_present (app);
}

static void
new_window (GSimpleAction *action, GVariant *parameter, gpointer app)
{
  g_application_activate (app);
}

/* Each window closes itself, so that each can ask about unsaved work. */
static void
quit (GSimpleAction *action, GVariant *parameter, gpointer app)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (app));
  for (GList *window = windows; window; window = window->next)
    gtk_window_close (window->data);
}

static void
add_style_action (GApplication *app)
{
  AdwStyleManager *styles = adw_style_manager_get_default ();
  g_autoptr (GPropertyAction) action = g_property_action_new ("style", styles, "color-scheme");

  fray_settings_bind ("color-scheme", styles, "color-scheme");
  g_action_map_add_action (G_ACTION_MAP (app), G_ACTION (action));
}

static void
startup (GApplication *app)
{
  static const GActionEntry actions[] = { { "about", about },
                                          { "help", show_help },
                                          { "quit", quit },
                                          { "new-window", new_window },
                                          { "shortcuts", show_shortcuts } };
  static const struct {
    const char *action, *keys[3];
  } shortcuts[] = {
    { "app.quit", { "<Control>q" } },
    { "window.close", { "<Control>w" } },
    { "app.new-window", { "<Control><Shift>n" } },
    { "app.help", { "F1" } },
    { "app.shortcuts", { "<Control>question" } },
    { "win.open", { "<Control>o" } },
    { "win.save", { "<Control>s" } },
    { "win.save-as", { "<Control><Shift>s" } },
    { "win.undo", { "<Control>z" } },
    { "win.redo", { "<Control><Shift>z", "<Control>y" } },
    { "win.search", { "<Control><Shift>f", "<Control>k" } },
    { "win.run", { "F5" } },
    { "win.nth-page(1)", { "<Alt>1" } },
    { "win.nth-page(2)", { "<Alt>2" } },
    { "win.nth-page(3)", { "<Alt>3" } },
    { "win.nth-page(4)", { "<Alt>4" } },
  };

  G_APPLICATION_CLASS (fray_application_parent_class)->startup (app);
  g_action_map_add_action_entries (G_ACTION_MAP (app), actions, G_N_ELEMENTS (actions), app);
  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (app), shortcuts[i].action, shortcuts[i].keys);
  gtk_icon_theme_add_resource_path (gtk_icon_theme_get_for_display (gdk_display_get_default ()),
                                    "/fray/ui/icons");
  gtk_window_set_default_icon_name (FRAY_APP_ID);
  add_style_action (app);
  fray_theme_load_styles ();
  fray_guards_install ();
  if (fray_system_has_command_key ())
    fray_command_key_install ();
}

static void
open_window (GApplication *app, const char *name)
{
  GtkWidget *window = fray_window_new (GTK_APPLICATION (app));
  gtk_window_present (GTK_WINDOW (window));
  if (name)
    g_action_group_activate_action (G_ACTION_GROUP (window), "open-path", g_variant_new_string (name));
}

static void
activate (GApplication *app)
{
  open_window (app, NULL);
}

/* An argument stays as it was typed, since it may name a sample and not a file. */
static int
command_line (GApplication *app, GApplicationCommandLine *line)
{
  int count = 0;
  g_auto (GStrv) arguments = g_application_command_line_get_arguments (line, &count);
  int first = count > 1 && g_str_equal (arguments[1], "--") ? 2 : 1;

  if (count == first)
    activate (app);
  for (int i = first; i < count; i++) {
    g_autoptr (GFile) file = g_application_command_line_create_file_for_arg (line, arguments[i]);
    g_autofree char *uri = g_file_get_uri (file);
    gboolean plain = g_utf8_validate (arguments[i], -1, NULL);
    open_window (app, plain ? arguments[i] : uri);
  }
  return 0;
}

static int
handle_local_options (GApplication *app, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1;
  g_print ("fray %s\n", FRAY_VERSION);
  return 0;
}

static void
fray_application_class_init (FrayApplicationClass *klass)
{
  GApplicationClass *app_class = G_APPLICATION_CLASS (klass);
  app_class->startup = startup;
  app_class->activate = activate;
  app_class->command_line = command_line;
  app_class->handle_local_options = handle_local_options;
}

static void
fray_application_init (FrayApplication *self)
{
  g_application_set_option_context_parameter_string (G_APPLICATION (self), _ ("[PACK | REPLAY]"));
  g_application_add_main_option (G_APPLICATION (self), "version", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Print the version"), NULL);
}

FrayApplication *
fray_application_new (void)
{
  /* One process a launch: a crash takes one document with it, and relative paths mean what was typed. */
  return g_object_new (FRAY_TYPE_APPLICATION, "application-id", FRAY_APP_ID, "flags",
                       G_APPLICATION_HANDLES_COMMAND_LINE | G_APPLICATION_NON_UNIQUE, NULL);
}
