/* The main window's pages and actions. Opening, saving and drops have files of their own. */
#include "app/fray-window-private.h"

#include "app/balance/fray-balance-page.h"
#include "app/balance/fray-party-dialog.h"
#include "app/design/fray-design-page.h"
#include "app/kit/fray-new-game.h"
#include "app/play/fray-battle-page.h"
#include "app/play/fray-replay-page.h"
#include "app/storage/fray-window-state.h"
#include "app/welcome/fray-welcome.h"
#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-widgets.h"
#include "formats/rpgmaker/fray-rpg-import.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (FrayWindow, fray_window, ADW_TYPE_APPLICATION_WINDOW)

static void
battle_set_pack (GtkWidget *page, FrayPack *pack)
{
  fray_battle_page_set_pack (FRAY_BATTLE_PAGE (page), pack);
}

typedef struct {
  const char *name, *title, *icon;
  GtkWidget *(*create) (void);
  void (*set_pack) (GtkWidget *page, FrayPack *pack);
  gboolean needs_pack;
  void (*reload) (GtkWidget *page, FrayPack *pack); /* Where it differs from set_pack. */
} PageKind;

/* In the order of the view switcher, and of Alt+1 onwards. The Design page follows the editor instead. */
/* clang-format off */
static const PageKind page_kinds[] = {
  { "design", N_("Design"), "document-edit-symbolic", fray_design_page_new, NULL, TRUE },
  { "battle", N_("Battle"), "media-playback-start-symbolic", fray_battle_page_new, battle_set_pack, TRUE,
    fray_battle_page_reload },
  { "replay", N_("Replay"), "document-open-recent-symbolic", fray_replay_page_new, fray_replay_page_set_pack },
  { "balance", N_("Balance"), "view-list-symbolic", fray_balance_page_new, fray_balance_page_set_pack, TRUE },
};
/* clang-format on */

static gpointer
page_named (FrayWindow *self, const char *name)
{
  return adw_view_stack_get_child_by_name (self->pages, name);
}

FrayExperiment *
fray_window_get_experiment (FrayWindow *self, const char *page)
{
  return FRAY_EXPERIMENT (adw_bin_get_child (page_named (self, page)));
}

static void
enable (FrayWindow *self, const char *action, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), action)),
                               enabled);
}

static void
update_titles (FrayWindow *self)
{
  gboolean on_replay = g_strcmp0 (adw_view_stack_get_visible_child_name (self->pages), "replay") == 0;
  gboolean names_pack = self->pack && !(on_replay && self->replay_name);
  const char *name = names_pack ? fray_pack_get_title (self->pack) : self->replay_name;
  const char *modified_mark = names_pack && fray_pack_get_modified (self->pack) ? "• " : "";
  g_autofree char *shown = name ? g_strconcat (modified_mark, name, NULL) : NULL;
  g_autofree char *title = shown ? g_strdup_printf (_ ("%s – Fray"), shown) : g_strdup (_ ("Fray"));
  g_autofree char *place = names_pack ? g_filename_display_name (self->origin) : NULL;

  gtk_window_set_title (GTK_WINDOW (self), title);
  gtk_label_set_text (GTK_LABEL (self->document_title), shown ? shown : "");
  gtk_widget_set_tooltip_text (self->document_title, place);
}

/* The one place that decides what is shown and enabled. */
static void
update (FrayWindow *self)
{
  static const char *const pack_actions[] = { "save",    "save-as",       "show-place", "search",
                                              "run",     "run-encounter", "debug-test", "party",
                                              "caveats", "hand-off" };
  if (self->closed)
    return;

  gboolean has_pack = self->pack != NULL, has_any = has_pack || self->replay_name;
  const char *undo = has_pack ? fray_pack_get_undo_label (self->pack) : NULL;
  const char *redo = has_pack ? fray_pack_get_redo_label (self->pack) : NULL;
  g_autofree char *undo_tip = undo ? g_strdup_printf (_ ("Undo: %s"), undo) : NULL;
  g_autofree char *redo_tip = redo ? g_strdup_printf (_ ("Redo: %s"), redo) : NULL;

  for (guint i = 0; i < G_N_ELEMENTS (pack_actions); i++)
    enable (self, pack_actions[i], has_pack);
  gboolean is_imported = has_pack && fray_rpg_is_imported (fray_pack_get_root (self->pack));
  enable (self, "import-again", is_imported);
  enable (self, "write-back", is_imported);
  enable (self, "undo", undo != NULL);
  enable (self, "redo", redo != NULL);
  enable (self, "close-files", has_any);
  enable (self, "nth-page", has_any);
  gtk_widget_set_tooltip_text (self->undo_button, undo_tip);
  gtk_widget_set_tooltip_text (self->redo_button, redo_tip);
  gtk_widget_set_visible (self->pack_buttons, has_pack);
  gtk_widget_set_visible (self->switcher, has_any);
  gtk_widget_set_visible (self->app_title, !has_any);
  for (guint i = 0; i < G_N_ELEMENTS (page_kinds); i++)
    adw_view_stack_page_set_visible (
      adw_view_stack_get_page (self->pages, page_named (self, page_kinds[i].name)),
      has_pack || !page_kinds[i].needs_pack);
  gtk_stack_set_visible_child (self->screens, has_any ? GTK_WIDGET (self->pages) : self->welcome);
  update_titles (self);
}

/* The lab opens on the encounter that is being designed. */
static void
suggest_encounter (FrayWindow *self)
{
  GtkWidget *balance = page_named (self, "balance");
  if (self->pack && adw_view_stack_get_visible_child (self->pages) == balance)
    fray_balance_page_suggest (balance, fray_design_page_get_encounter (page_named (self, "design")));
}

void
fray_window_show_page (FrayWindow *self, const char *name)
{
  GtkWidget *page = page_named (self, name);
  if (!page || !adw_view_stack_page_get_visible (adw_view_stack_get_page (self->pages, page)))
    return;
  fray_editor_flush (self->editor);
  adw_view_stack_set_visible_child (self->pages, page);

  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  if ((!focus || !gtk_widget_is_ancestor (focus, page)) && !gtk_widget_grab_focus (page))
    gtk_widget_child_focus (page, GTK_DIR_TAB_FORWARD);
}

void
fray_window_set_pack (FrayWindow *self, const FrayFile *file, gboolean same_document)
{
  g_autoptr (FrayPack) old = g_steal_pointer (&self->pack);

  if (old)
    g_signal_handlers_disconnect_by_data (old, self);
  g_clear_pointer (&self->origin, g_free);
  if (!same_document)
    g_clear_pointer (&self->project, g_free);
  if (file) {
    self->pack = fray_pack_new (file);
    self->origin = fray_draft_dup_origin_of (file);
    g_signal_connect_object (self->pack, "notify", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
    g_signal_connect_object (self->pack, "notify::file", G_CALLBACK (fray_window_copy_pictures), self,
                             G_CONNECT_SWAPPED);
    g_signal_connect_object (self->pack, "notify::root", G_CALLBACK (fray_window_keep_draft), self,
                             G_CONNECT_SWAPPED);
  }
  fray_window_set_draft (self, file ? fray_draft_new (FRAY_FILE_PACK) : NULL);
  if (file)
    fray_experiment_set_origin (fray_window_get_experiment (self, "battle"), self->origin);
  fray_window_watch (self, file ? file->etag : NULL);
  fray_editor_set_pack (self->editor, self->pack, same_document);
  for (guint i = 0; i < G_N_ELEMENTS (page_kinds); i++)
    if (same_document && page_kinds[i].reload)
      page_kinds[i].reload (page_named (self, page_kinds[i].name), self->pack);
    else if (page_kinds[i].set_pack)
      page_kinds[i].set_pack (page_named (self, page_kinds[i].name), self->pack);
  update (self);
}

static void
name_replay (FrayWindow *self, const char *name)
{
  g_free (self->replay_name);
  self->replay_name = g_strdup (name);
  update (self);
}

void
fray_window_set_replay (FrayWindow *self, const FrayOpened *opened)
{
  gpointer page = page_named (self, "replay");

  g_signal_handlers_disconnect_by_func (page, name_replay, self);
  g_signal_connect_object (page, "opened", G_CALLBACK (name_replay), self, G_CONNECT_SWAPPED);
  if (!opened) {
    fray_replay_page_set_file (page, NULL, NULL);
    name_replay (self, NULL);
  } else if (opened->test_run) {
    fray_replay_page_set_test (page, opened->file, opened->test_run, opened->verdict);
  } else {
    fray_replay_page_set_file (page, opened->file, opened->draft);
  }
}

static void
close_files (FrayWindow *self)
{
  fray_window_set_pack (self, NULL, FALSE);
  fray_window_set_replay (self, NULL);
}

static void
undo_or_redo (FrayWindow *self, gboolean undo)
{
  fray_editor_flush (self->editor);

  const char *label = undo ? fray_pack_get_undo_label (self->pack) : fray_pack_get_redo_label (self->pack);
  if (!label)
    return;
  /* The change may be out of sight, so it is named. */
  g_autofree char *text = g_strdup_printf (undo ? _ ("Undone: %s") : _ ("Redone: %s"), label);
  if (undo)
    fray_pack_undo (self->pack);
  else
    fray_pack_redo (self->pack);
  fray_dialogs_toast (GTK_WIDGET (self), text);
}

static void
run_encounter (FrayWindow *self, const char *id)
{
  if (!id) {
    fray_dialogs_toast (GTK_WIDGET (self), _ ("The pack has no encounter to run"));
    return;
  }
  fray_window_show_page (self, "battle");
  fray_battle_page_start (page_named (self, "battle"), id);
}

#define ACTION(name) static void name (GSimpleAction *action, GVariant *parameter, gpointer self)
#define TEXT g_variant_get_string (parameter, NULL)

/* clang-format off */
ACTION (on_open) { fray_window_choose_and_open (self); }
ACTION (on_open_project) { fray_window_choose_and_open_project (self); }
ACTION (on_import_again) { fray_window_use_project (self, FALSE); }
ACTION (on_write_back) { fray_window_use_project (self, TRUE); }
ACTION (on_caveats) { fray_window_show_caveats (self); }
ACTION (on_open_path) { fray_window_open (self, FRAY_OPEN_FILE, TEXT); }
ACTION (on_open_sample) { fray_window_open (self, FRAY_OPEN_SAMPLE, TEXT); }
ACTION (on_open_kit) { fray_window_open (self, FRAY_OPEN_KIT, TEXT); }
ACTION (on_new_game) { fray_new_game_show (GTK_WINDOW (self)); }
ACTION (on_stop_opening) { fray_window_stop_opening (self); }
ACTION (on_restore_draft) { fray_window_open (self, FRAY_OPEN_DRAFT, TEXT); }
ACTION (on_save) { fray_window_save (self, FALSE); }
ACTION (on_save_as) { fray_window_save (self, TRUE); }
ACTION (on_close_files) { fray_window_guard_files (self, FRAY_FILE_PACK | FRAY_FILE_REPLAY, close_files); }
ACTION (on_undo) { undo_or_redo (self, TRUE); }
ACTION (on_redo) { undo_or_redo (self, FALSE); }
ACTION (on_show_page) { fray_window_show_page (self, TEXT); }
ACTION (on_run_encounter) { run_encounter (self, TEXT); }
/* clang-format on */

static void
on_run (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FrayWindow *self = data;
  fray_editor_flush (self->editor);
  g_autofree char *id = g_strdup (fray_design_page_get_encounter (page_named (self, "design")));
  run_encounter (self, id);
}

static void
on_hand_off (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  fray_window_hand_off (data, g_variant_get_string (parameter, NULL));
}

static void
on_party (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FrayWindow *self = data;
  fray_editor_flush (self->editor);
  fray_party_dialog_show (GTK_WINDOW (self), self->editor,
                          fray_design_page_get_encounter (page_named (self, "design")));
}

static void
on_watch_battle (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *encounter, *seed;
  g_variant_get (parameter, "(&s&s)", &encounter, &seed);
  fray_battle_page_watch (page_named (self, "battle"), encounter, seed);
  fray_window_show_page (self, "battle");
}

static void
on_watch_changed_battle (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FrayWindow *self = data;
  const char *encounter, *seed;
  g_autofree const char **changes = NULL;

  g_variant_get (parameter, "(&s&s^a&s)", &encounter, &seed, &changes);
  if (self->pack)
    fray_window_open_changed_battle (self, encounter, g_ascii_strtoull (seed, NULL, 10), changes);
}

static void
on_debug_test (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *id, *student;
  g_variant_get (parameter, "(&s&s)", &id, &student);
  fray_window_debug_test (self, id, student);
}

static void
on_nth_page (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  guint index = g_variant_get_int32 (parameter) - 1;
  if (index < G_N_ELEMENTS (page_kinds))
    fray_window_show_page (self, page_kinds[index].name);
}

static void
on_show_place (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FrayWindow *self = data;
  /* Leaving a field may rebuild the very button that holds the path. */
  g_autofree char *path = g_variant_dup_string (parameter, NULL);
  fray_window_show_page (self, "design");
  fray_editor_show (self->editor, path);
}

static void
on_show_battle_place (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FrayWindow *self = data;
  gboolean on_replay = adw_view_stack_get_visible_child (self->pages) == page_named (self, "replay");
  FrayRun *run = fray_experiment_get_run (fray_window_get_experiment (self, on_replay ? "replay" : "battle"));

  if (run)
    fray_window_show_place_in (self, fray_value_get (run->replay, "pack"),
                               g_variant_get_string (parameter, NULL));
}

static void
on_ask_for_folder (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fray_window_ask_for_folder (window);
}

static void
on_search (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fray_window_show_page (self, "design");
  fray_design_page_search (page_named (self, "design"));
}

static void
close_now (FrayWindow *self)
{
  fray_window_state_save (GTK_WINDOW (self));
  fray_window_set_draft (self, NULL);
  fray_experiment_discard_drafts (fray_window_get_experiment (self, "battle"));
  fray_experiment_discard_drafts (fray_window_get_experiment (self, "replay"));
  self->closed = TRUE;
  g_cancellable_cancel (self->opening);
  gtk_window_destroy (GTK_WINDOW (self));
}

static gboolean
close_request (GtkWindow *window)
{
  fray_window_guard_files (FRAY_WINDOW (window), FRAY_FILE_PACK | FRAY_FILE_REPLAY, close_now);
  return GDK_EVENT_STOP;
}

static void
dispose (GObject *object)
{
  FrayWindow *self = FRAY_WINDOW (object);

  self->closed = TRUE;
  if (self->editor)
    fray_editor_set_pack (self->editor, NULL, FALSE);
  g_clear_object (&self->editor);
  g_clear_object (&self->pack);
  fray_window_watch (self, NULL);
  g_clear_object (&self->draft);
  g_clear_object (&self->opening);
  g_clear_pointer (&self->opened, fray_opened_free);
  g_clear_pointer (&self->origin, g_free);
  g_clear_pointer (&self->project, g_free);
  g_clear_pointer (&self->replay_name, g_free);
  G_OBJECT_CLASS (fray_window_parent_class)->dispose (object);
}

static void
fray_window_class_init (FrayWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = dispose;
  GTK_WINDOW_CLASS (klass)->close_request = close_request;
  g_type_ensure (FRAY_TYPE_WELCOME);
  gtk_widget_class_set_template_from_resource (widget_class, "/fray/ui/fray-window.ui");
  gtk_widget_class_bind_template_child (widget_class, FrayWindow, screens);
  gtk_widget_class_bind_template_child (widget_class, FrayWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, FrayWindow, welcome);
  gtk_widget_class_bind_template_child (widget_class, FrayWindow, switcher);
  gtk_widget_class_bind_template_child (widget_class, FrayWindow, app_title);
  gtk_widget_class_bind_template_child (widget_class, FrayWindow, document_title);
  gtk_widget_class_bind_template_child (widget_class, FrayWindow, stop_button);
  gtk_widget_class_bind_template_child (widget_class, FrayWindow, pack_buttons);
  gtk_widget_class_bind_template_child (widget_class, FrayWindow, undo_button);
  gtk_widget_class_bind_template_child (widget_class, FrayWindow, redo_button);
}

static void
fray_window_init (FrayWindow *self)
{
  static const GActionEntry actions[] = {
    { "open", on_open },
    { "open-project", on_open_project },
    { "import-again", on_import_again },
    { "write-back", on_write_back },
    { "caveats", on_caveats },
    { "party", on_party },
    { "hand-off", on_hand_off, "s" },
    { "open-path", on_open_path, "s" },
    { "open-sample", on_open_sample, "s" },
    { "open-kit", on_open_kit, "s" },
    { "new-game", on_new_game },
    { "stop-opening", on_stop_opening },
    { "restore-draft", on_restore_draft, "s" },
    { "save", on_save },
    { "save-as", on_save_as },
    { "close-files", on_close_files },
    { "undo", on_undo },
    { "redo", on_redo },
    { "show-page", on_show_page, "s" },
    { "nth-page", on_nth_page, "i" },
    { "show-place", on_show_place, "s" },
    { "show-battle-place", on_show_battle_place, "s" },
    { "search", on_search },
    { "ask-for-folder", on_ask_for_folder },
    { "run", on_run },
    { "run-encounter", on_run_encounter, "s" },
    { "debug-test", on_debug_test, "(ss)" },
    { "watch-battle", on_watch_battle, "(ss)" },
    { "watch-changed-battle", on_watch_changed_battle, "(ssas)" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < G_N_ELEMENTS (page_kinds); i++)
    adw_view_stack_add_titled_with_icon (self->pages,
                                         fray_widget_hide_when_unmapped (page_kinds[i].create ()),
                                         page_kinds[i].name, _ (page_kinds[i].title), page_kinds[i].icon);
  self->editor = g_object_ref (fray_design_page_get_editor (page_named (self, "design")));
  fray_line_breakpoints_set_cursor (fray_editor_get_breakpoints (self->editor),
                                    fray_battle_page_get_cursor (page_named (self, "battle")));
  g_signal_connect_object (self->pages, "notify::visible-child", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->pages, "notify::visible-child", G_CALLBACK (suggest_encounter), self,
                           G_CONNECT_SWAPPED);

  fray_window_accept_drops (self);
  g_signal_connect (self, "notify::is-active", G_CALLBACK (fray_window_look_at_file), NULL);
  update (self);
}

GtkWidget *
fray_window_new (GtkApplication *app)
{
  GtkWidget *window = g_object_new (FRAY_TYPE_WINDOW, "application", app, NULL);
  /* Not sooner, since construction resets "maximized". */
  fray_window_state_restore (GTK_WINDOW (window));
  return window;
}
