/* Visits every page, table, pane, popover and dialog of Fray's own, and audits each for names, reach by Tab
 * and fit. Holds the shortcuts list to the keys that it met. `-m thorough` does all of it for every sample.
 */
#include "app/balance/fray-study-form.h"
#include "app/design/fray-design-page.h"
#include "app/design/fray-marking-window.h"
#include "app/fray-window.h"
#include "app/play/fray-fork-private.h"
#include "app/stage/fray-canvas.h"
#include "app/table/fray-import-window.h"
#include "app/viewer/fray-panes.h"
#include "app/widgets/fray-grid.h"
#include "audit.h"
#include "base/fray-json.h"
#include "base/fray-language.h"
#include "draw/paint/fray-paint.h"
#include "driver.h"
#include "files/fray-file.h"

#include <math.h>

#include <glib/gi18n.h>

static GHashTable *bound_keys, *opened;
static gboolean in_english;

static void
fail_with (const char *view, const char *faults)
{
  if (!*faults)
    return;
  g_printerr ("In %s:\n%s", view, faults);
  g_test_fail ();
}

/* Work on other threads may rebuild part of a view during a walk. A true fault shows every time. */
static void
go_round (gpointer top, const char *key, GString *faults)
{
  gsize before = faults->len;

  for (guint tries = 0; tries == 0 || (faults->len > before && tries < 3); tries++) {
    g_string_truncate (faults, before);
    driver_lay_out (top);
    audit_reach (top, key, faults);
  }
}

static void
audit (gpointer top, const char *view)
{
  static const char *const both_ways[] = { "the help window", "steps", "Rule", "a fork", "Simulate", NULL };
  g_autoptr (GString) faults = g_string_new (NULL);

  g_test_message ("%s", view);
  driver_lay_out (top);
  audit_names (top, faults);
  audit_fit (top, faults);
  audit_collect_bound_keys (top, bound_keys);
  /* The order of the controls is the same in any language. The short form goes round a view only the first
   * time, and backwards only round one view of each page. */
  if (in_english && (g_hash_table_add (opened, g_strconcat ("round ", view, NULL)) || g_test_thorough ())) {
    go_round (top, "Tab", faults);
    if (g_test_thorough () || g_strv_contains (both_ways, view))
      go_round (top, "shift+Tab", faults);
  }
  fail_with (view, faults->str);
}

/* The popover that has the focus must close by Escape, and give the focus back. */
static void
audit_popover (gpointer window, const char *view)
{
  WAIT_FOR (gtk_window_get_focus (window) &&
            GTK_IS_POPOVER (gtk_widget_get_native (gtk_window_get_focus (window))));
  g_autoptr (GtkWidget) popover =
    g_object_ref (GTK_WIDGET (gtk_widget_get_native (gtk_window_get_focus (window))));

  WAIT_FOR (gtk_widget_get_width (popover) > 0);
  audit (popover, view);
  /* Were these to scroll what it points at out of the window, GDK would fail an assertion. */
  driver_press ("--repeat 8 Page_Down ctrl+End");
  driver_press ("Escape");
  WAIT_FOR (!gtk_widget_get_mapped (popover));
  WAIT_FOR (gtk_window_get_focus (window) && gtk_widget_get_native (gtk_window_get_focus (window)) == window);
}

/* Each button that opens one is tried once, by its name. */
static void
audit_with_popovers (gpointer window, const char *view)
{
  audit (window, view);
  g_autoptr (GPtrArray) shown = audit_list_shown (window);

  for (guint i = 0; i < shown->len; i++) {
    GtkWidget *button = shown->pdata[i];
    gboolean picks = gtk_widget_has_css_class (button, "choice");
    if (!(GTK_IS_MENU_BUTTON (button) || picks) || !gtk_widget_is_sensitive (button))
      continue;
    g_autofree char *name = audit_dup_name (button);
    g_autofree char *popover =
      g_strdup_printf ("the popover of “%s”", picks   ? "a choice"
                                              : *name ? name
                                                      : gtk_menu_button_get_label (GTK_MENU_BUTTON (button)));
    if (!g_hash_table_add (opened, g_strdup (popover)))
      continue;
    g_assert_true (gtk_widget_grab_focus (button));
    if (picks)
      g_signal_emit_by_name (button, "clicked");
    else
      gtk_menu_button_popup (GTK_MENU_BUTTON (button));
    audit_popover (window, popover);
  }
}

/* Takes @dialog. */
static void
dismiss (gpointer window, GtkWidget *dialog, const char *keys)
{
  driver_press (keys);
  WAIT_FOR (!gtk_widget_get_visible (dialog) && gtk_window_is_active (window));
  g_object_unref (dialog);
}

/* Opens it by @keys, unless they are NULL. */
static void
audit_dialog (gpointer window, const char *keys, const char *view)
{
  if (keys)
    driver_press (keys);
  GtkWidget *dialog = driver_await_dialog (window);

  audit_with_popovers (dialog, view);
  dismiss (window, dialog, "Escape");
}

static gpointer
open_small (const char *name)
{
  GtkWindow *window = driver_open (name);

  driver_xdotool (g_strdup_printf ("getactivewindow windowsize %d %d", AUDIT_WIDTH, AUDIT_HEIGHT));
  WAIT_FOR (gtk_widget_get_width (GTK_WIDGET (window)) <= AUDIT_WIDTH &&
            gtk_widget_get_height (GTK_WIDGET (window)) <= AUDIT_HEIGHT);
  return window;
}

static void
act (gpointer widget, const char *action)
{
  g_assert_true (gtk_widget_activate_action (widget, action, NULL));
}

static void
show_place (gpointer window, const char *path)
{
  g_action_group_activate_action (window, "show-place", g_variant_new_string (path));
  /* The inspector follows after a pause, unless it is given the focus. */
  gtk_widget_grab_focus (audit_find (window, "FrayInspector"));
  gtk_widget_grab_focus (audit_find (window, "FrayDesignPage"));
}

static void
test_party_and_caveats_pass_the_audit (void)
{
  gpointer window = open_small ("classic");

  act (window, "win.party");
  audit_dialog (window, NULL, "the party and its levels");
  act (window, "win.caveats");
  audit_dialog (window, NULL, "the caveats");
  gtk_window_destroy (window);
}

static void
test_welcome_and_help_pass_the_audit (void)
{
  gpointer window = open_small ("duel");

  act (window, "win.close-files");
  audit_await (window, "FrayWelcome");
  audit_with_popovers (window, "the welcome page");
  act (window, "win.new-game");
  GtkWidget *new_game = driver_await_dialog (window);
  audit_await (new_game, "sample");
  audit (new_game, "a new game");
  dismiss (window, new_game, "Escape");
  driver_press ("F1");
  GtkWidget *help = driver_await_dialog (window);
  audit (help, "the help window");

  GtkWidget *page = audit_find (help, "FrayHelpPage");
  g_autoptr (GPtrArray) blocks = audit_list_shown (page);
  for (guint i = 0; i < blocks->len && !GTK_IS_LABEL (gtk_window_get_focus (GTK_WINDOW (help))); i++)
    if (GTK_IS_LABEL (blocks->pdata[i]))
      gtk_widget_child_focus (blocks->pdata[i], GTK_DIR_TAB_FORWARD);
  GtkWidget *link = gtk_window_get_focus (GTK_WINDOW (help));
  driver_lay_out (help);
  driver_press ("Menu");
  audit_popover (help, "the menu of a link");
  if (!gtk_widget_is_focus (link))
    gtk_widget_child_focus (link, GTK_DIR_TAB_FORWARD);
  GtkAdjustment *down = gtk_scrolled_window_get_vadjustment (audit_find (page, "GtkScrolledWindow"));
  gtk_adjustment_set_value (down, gtk_adjustment_get_upper (down));
  driver_lay_out (help);
  driver_press ("Menu");
  audit_popover (help, "the menu of a link that is out of sight");
  driver_press ("ctrl+f d u e l");
  audit_await (help, "result");
  audit (help, "a search of the manual");
  dismiss (window, help, "ctrl+w");
  audit_dialog (window, "ctrl+question", "the shortcuts list");
  gtk_window_destroy (window);
}

static void
test_tables (gconstpointer sample)
{
  g_autoptr (FrayValue) pack = fray_samples_load (sample);
  gpointer window = open_small (sample);

  show_place (window, "name");
  audit_with_popovers (window, "the game");
  for (const FrayField *field = fray_schema_pack ()->fields; field->key; field++) {
    g_autofree char *first = g_strconcat (field->key, ".#0", NULL);
    g_autofree char *table = g_strconcat ("the table of ", field->key, NULL);
    gboolean has_rows = fray_value_length (fray_value_get (pack, field->key)) > 0;

    if (!field->shape ||
        (!g_hash_table_add (opened, g_strdup (has_rows ? table : "an empty table")) && !g_test_thorough ()))
      continue;
    show_place (window, has_rows ? first : field->key);
    audit_with_popovers (window, table);
  }
  gtk_window_destroy (window);
}

static void
test_homework_passes_the_audit (void)
{
  gpointer window = open_small ("homework");
  FrayEditor *editor = fray_design_page_get_editor (audit_find (window, "FrayDesignPage"));
  g_autofree char *path = g_build_filename (g_get_user_cache_dir (), "class", "ann.json", NULL);
  g_autoptr (GFile) folder = g_file_new_build_filename (g_get_user_cache_dir (), "class", NULL);

  g_file_make_directory_with_parents (folder, NULL, NULL);
  g_assert_true (g_file_set_contents (path, "{", -1, NULL));
  fray_marking_window_show (editor, window, folder);

  GtkWidget *marks = driver_await_dialog (window);
  WAIT_FOR (fray_grid_get_cursor (audit_find (marks, "FrayGrid"), NULL, NULL));
  audit (marks, "the marks");
  dismiss (window, marks, "Escape");
  gtk_window_destroy (window);
}

static GtkWidget *
focus_steps (gpointer window)
{
  g_action_group_activate_action (window, "show-place", g_variant_new_string ("rules.#0.steps.0"));
  WAIT_FOR (GTK_IS_TEXT_VIEW (gtk_window_get_focus (window)));
  driver_lay_out (window);
  return gtk_window_get_focus (window);
}

static void
test_editing_views_pass_the_audit (void)
{
  gpointer window = open_small ("duel");
  FrayEditor *editor = fray_design_page_get_editor (audit_find (window, "FrayDesignPage"));
  g_autoptr (GFile) sheet = g_file_new_build_filename (g_get_user_cache_dir (), "sheet.csv", NULL);

  show_place (window, "fighters.#0");
  driver_press ("Menu");
  audit_popover (window, "the menu of a cell");
  audit_dialog (window, "ctrl+l", "a new column");
  g_assert_true (
    gtk_widget_grab_focus (audit_await (audit_find (window, "FrayInspector"), "FrayRecipeButton")));
  driver_press ("Return");
  audit_popover (window, "the list of recipes");
  driver_press ("Return");
  WAIT_FOR (GTK_IS_POPOVER (gtk_widget_get_native (gtk_window_get_focus (window))));
  audit_dialog (window, "Return", "the form of a recipe");
  show_place (window, "fighters.#0");
  act (audit_find (window, "FrayTableView"), "table.add-derived");
  audit_dialog (window, NULL, "a derived column");
  act (audit_find (window, "FrayTableView"), "table.delete");
  audit_dialog (window, NULL, "deleting what is in use");
  g_assert_true (
    g_file_set_contents (g_file_peek_path (sheet), "id,hp,luck\nimpike,9,1\nnew,x,2\n", -1, NULL));
  fray_import_window_show (editor, window, "fighters", sheet);
  GtkWidget *import = driver_await_dialog (window);
  audit_await (import, "choice");
  audit_with_popovers (import, "an import");
  dismiss (window, import, "Escape");

  focus_steps (window);
  audit (window, "steps");
  focus_steps (window);
  driver_press ("Menu");
  audit_popover (window, "the menu of steps");
  focus_steps (window);
  driver_press ("ctrl+Return");
  audit_await (gtk_widget_get_native (gtk_window_get_focus (window)), "GtkListBoxRow");
  audit_popover (window, "the list of steps");

  fray_editor_set (editor, "fighters.#0.skills.#0", fray_value_new_string ("none"));
  WAIT_FOR (g_list_model_get_n_items (fray_pack_get_problems (fray_editor_get_pack (editor))) > 0);
  show_place (window, "fighters.#0");
  audit (window, "a pack with an error");
  gtk_toggle_button_set_active (audit_find (audit_find (window, "status-bar"), "GtkToggleButton"), TRUE);
  audit (window, "the problems");
  driver_press ("ctrl+k h p");
  WAIT_FOR (!audit_find (window, "FrayGrid"));
  audit (window, "a search of the pack");
  audit_dialog (window, "ctrl+w", "unsaved work");
  driver_press ("F5");
  audit_await (window, "AdwStatusPage");
  audit (window, "a battle that cannot start");
  act (window, "win.undo");
  gtk_window_close (window);
}

static void
test_ai_and_growth_pass_the_audit (void)
{
  static const char *const adding_keys[] = { "Insert", "plus" };
  gpointer window = open_small ("party");
  FrayEditor *editor = fray_design_page_get_editor (audit_find (window, "FrayDesignPage"));

  /* The lich has an AI table, and gains a typed condition and a curve of points. */
  fray_editor_set (editor, "strategies.lich_ai.priorities.0.if",
                   fray_value_new_string ("round > 1 or round < 1"));
  fray_editor_set (editor, "fighters.lich.growth.hp.50", fray_value_new_number (2000));
  show_place (window, "fighters.lich");
  audit_await (window, "FrayCurveChart");
  audit_with_popovers (window, "a fighter's AI and growth");
  for (guint i = 0; i < G_N_ELEMENTS (adding_keys); i++) {
    g_assert_true (audit_offer_key (audit_await (window, "FrayCurveChart"), adding_keys[i]));
    g_hash_table_add (bound_keys, g_strdup (adding_keys[i]));
    act (window, "win.undo");
  }
  act (window, "win.undo");
  act (window, "win.undo");
  gtk_window_destroy (window);
}

static void
test_the_map_editor_passes_the_audit (void)
{
  static const char *const keys[] = {
    "Right",       "Down",        "Left",      "Up",     "2",      "space", "Return", "<Shift>Right",
    "<Shift>Down", "<Shift>Left", "<Shift>Up", "Escape", "r",      "f",     "b",      "bracketright",
    "bracketleft", "i",           "s",         "m",      "Delete", "plus",  "minus",  "0"
  };
  gpointer window = open_small ("duel");
  FrayEditor *editor = fray_design_page_get_editor (audit_find (window, "FrayDesignPage"));
  FrayPack *pack = fray_editor_get_pack (editor);

  fray_editor_set (editor, "terrain",
                   fray_json_parse_text ("[{\"id\": \"plain\"}, {\"id\": \"mud\"}]", NULL));
  fray_editor_set (
    editor, "encounters.#0.board",
    fray_json_parse_text ("{\"rows\": [\"...\", \"...\"], \"legend\": {\".\": \"plain\"}}", NULL));
  show_place (window, "encounters.#0");
  audit_await (window, "FrayMapEditor");
  audit_with_popovers (window, "an encounter's map");
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++) {
    g_assert_true (audit_offer_key (audit_await (window, "FrayMapEditor"), keys[i]));
    g_hash_table_add (bound_keys, g_strdup (keys[i]));
  }
  g_assert_cmpstr (fray_value_string (fray_editor_get (editor, "encounters.#0.board.rows.0")), ==, "M..");
  while (fray_pack_get_undo_label (pack))
    act (window, "win.undo");
  gtk_window_destroy (window);
}

static void
audit_tabs (gpointer window)
{
  GtkStack *stack = gtk_stack_switcher_get_stack (audit_find (window, "GtkStackSwitcher"));
  g_autoptr (GtkSelectionModel) pages = gtk_stack_get_pages (stack);

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (pages)); i++) {
    g_autoptr (GObject) item = g_list_model_get_item (G_LIST_MODEL (pages), i);
    GtkStackPage *page = GTK_STACK_PAGE (item);
    if (!gtk_stack_page_get_visible (page))
      continue;
    gtk_stack_set_visible_child (stack, gtk_stack_page_get_child (page));
    /* A pane fills itself a moment after it shows. */
    driver_run (40);
    audit_with_popovers (window, gtk_stack_page_get_title (page));
  }
}

/* Waits for a timeline of more than @beats and skips to its end, since controls come and go while it plays.
 * Gives its beats. */
static guint
skip_to_end (gpointer window, guint beats)
{
  FrayCursor *cursor = fray_canvas_get_cursor (audit_await (window, "FrayStage"));

  WAIT_FOR (fray_cursor_get_timeline (cursor) && fray_cursor_get_timeline (cursor)->beats->len > beats);
  driver_press ("End");
  WAIT_FOR (!fray_cursor_is_playing (cursor));
  driver_run (40);
  return fray_cursor_get_timeline (cursor)->beats->len;
}

static gpointer
start_battle (const char *sample)
{
  gpointer window = open_small (sample);

  act (window, "win.run");
  skip_to_end (window, 0);
  return window;
}

static void
test_a_campaign_passes_the_audit (void)
{
  gpointer window = open_small ("deck");

  show_place (window, "campaigns.descent");
  audit_with_popovers (window, "a campaign's stages");
  act (window, "win.run");
  skip_to_end (window, 0);
  g_assert_true (gtk_widget_get_mapped (audit_await (window, "FrayCampaignBar")));
  audit (window, "a fight of a campaign");
  gtk_window_destroy (window);
}

static void
test_battle (gconstpointer sample)
{
  gpointer window = start_battle (sample);

  audit_with_popovers (window, "the start of a battle");
  if (g_test_thorough ()) {
    driver_press ("bracketleft");
    audit_tabs (window);
  }
  gtk_window_destroy (window);
}

static gboolean
is_asked (GtkWidget *stage, const char *id)
{
  const FrayRunQuestion *question = fray_cursor_get_question (fray_canvas_get_cursor (FRAY_CANVAS (stage)));

  return question && !question->answer && g_str_equal (question->id, id);
}

static gboolean
says (GtkWidget *stage, const char *part)
{
  g_autofree char *said =
    gtk_test_accessible_check_property (GTK_ACCESSIBLE (stage), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, "");

  return said && strstr (said, part);
}

/* How far it is from one cell to the next, or 0 if the top left ones are out of sight. */
static double
measure_cell (GtkWidget *stage)
{
  double first = 0, second = 0, y = 0;

  if (!fray_stage_locate_cell (FRAY_STAGE (stage), 0, 0, &first, &y) ||
      !fray_stage_locate_cell (FRAY_STAGE (stage), 1, 0, &second, &y))
    return 0;
  return second - first;
}

static void
test_a_map_is_played_by_keys (void)
{
  static const char *const keys[] = { "g", "<Shift>g", "plus", "equal", "minus", "<Shift>Left", "z" };
  gpointer window = open_small ("tactics");

  act (window, "win.run");
  GtkWidget *stage = audit_await (window, "FrayStage");
  WAIT_FOR (is_asked (stage, "next_unit"));
  audit_await (window, "option");
  driver_press ("1");
  WAIT_FOR (is_asked (stage, "where_to") && gtk_widget_is_focus (stage));
  g_assert_null (audit_find (window, "option"));
  audit (window, "a question of where to walk");
  audit_dialog (window, "f", "a fork of a walk");
  if (!in_english) {
    gtk_window_destroy (window);
    return;
  }

  gtk_widget_grab_focus (stage);
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++) {
    g_assert_true (audit_offer_key (stage, keys[i]));
    g_hash_table_add (bound_keys, g_strdup (keys[i]));
  }
  double whole = measure_cell (stage);
  driver_press ("--repeat 10 Left");
  driver_press ("--repeat 10 Up");
  WAIT_FOR (says (stage, "A1: "));
  driver_press ("plus");
  g_assert_cmpfloat (measure_cell (stage), >, whole);
  driver_press ("z");
  g_assert_cmpfloat (measure_cell (stage), ==, whole);

  /* The move is taken back. */
  driver_press ("Escape");
  WAIT_FOR (is_asked (stage, "next_unit"));
  g_assert_cmpuint (fray_canvas_get_timeline (FRAY_CANVAS (stage))->run->questions->len, ==, 1);
  audit_await (window, "option");
  driver_press ("1");
  WAIT_FOR (is_asked (stage, "where_to") && gtk_widget_is_focus (stage));
  driver_press ("Right");
  WAIT_FOR (says (stage, "1 step"));
  driver_press ("Return");
  WAIT_FOR (fray_canvas_get_timeline (FRAY_CANVAS (stage))->run->questions->len == 3);

  /* A fork of that move begins with the cell that was played, and its map takes the arrows too. */
  GtkWidget *form = g_object_ref_sink (
    fray_choice_form_new (fray_state_at (fray_canvas_get_timeline (FRAY_CANVAS (stage))->replay, 0),
                          fray_canvas_get_timeline (FRAY_CANVAS (stage))->run->questions->pdata[1]));
  g_autofree char *played = fray_choice_form_read (form);
  g_assert_true (audit_offer_key (gtk_widget_get_last_child (form), "Left"));
  g_autofree char *forked = fray_choice_form_read (form);
  g_assert_true (forked[0] + 1 == played[0]);
  g_assert_cmpstr (forked + 1, ==, played + 1);
  g_object_unref (form);
  gtk_window_destroy (window);
}

static void
test_debugger_views_pass_the_audit (void)
{
  gpointer window = start_battle ("duel");

  audit_await (window, "option");
  audit_dialog (window, "f", "a fork");
  guint beats = skip_to_end (window, 0);
  driver_press ("1");
  skip_to_end (window, beats);
  driver_press ("bracketleft slash");
  audit_tabs (window);
  act (audit_find (window, "FrayPanes"), "panes.play-view");
  audit_with_popovers (window, "the Play view");
  act (audit_find (window, "FrayPanes"), "panes.play-view");
  act (audit_find (window, "FrayPanes"), "panes.bookmark");
  audit_dialog (window, NULL, "a bookmark");
  act (audit_find (window, "FrayPanes"), "panes.export-diagram");
  audit_dialog (window, NULL, "the export of a diagram");
  act (audit_find (window, "FrayPanes"), "panes.export-page");
  audit_dialog (window, NULL, "the export of a web page");
  driver_press ("f");
  GtkWidget *fork = driver_await_dialog (window);
  dismiss (window, fork, "ctrl+Return");
  audit_await (window, "timelines");
  skip_to_end (window, 0);
  audit_with_popovers (window, "two timelines");
  audit_dialog (window, "d", "a comparison");
  audit_dialog (window, "t", "a new test");
  act (audit_find (window, "FrayPanes"), "panes.bookmark");
  dismiss (window, driver_await_dialog (window), "ctrl+Return");
  audit_dialog (window, "F5", "unsaved bookmarks");
  gtk_window_destroy (window);
}

static gboolean
resize_welcome (GtkWidget *window, GdkFrameClock *clock, gpointer data)
{
  gtk_widget_queue_resize (
    GTK_WIDGET (gtk_widget_get_template_child (window, G_OBJECT_TYPE (window), "welcome")));
  return G_SOURCE_CONTINUE;
}

static void
keep_resizing_welcome (GtkApplication *app, GtkWidget *window)
{
  gtk_widget_add_tick_callback (window, resize_welcome, NULL, NULL);
}

/* The welcome page's samples arrive from a thread, so it may be resized in any frame in which a replay opens.
 */
static void
test_the_replay_page_passes_the_audit (void)
{
  g_autofree char *path = driver_write_replay ("duel");
  gulong handler =
    g_signal_connect (g_application_get_default (), "window-added", G_CALLBACK (keep_resizing_welcome), NULL);
  for (guint i = 0; i < 20; i++) {
    gpointer brief = driver_open (path);
    audit_await (brief, "FrayStage");
    driver_run (80);
    gtk_window_destroy (brief);
  }
  g_signal_handler_disconnect (g_application_get_default (), handler);

  gpointer window = open_small (path);
  skip_to_end (window, 0);
  audit_with_popovers (window, "a replay");
  gtk_window_destroy (window);
}

static void
test_a_lesson_passes_the_audit (void)
{
  gpointer window = open_small ("duel");

  gtk_widget_activate_action (window, "win.open-sample", "s", "inheritance");
  GtkWidget *bar = audit_await (window, "FrayLessonBar");
  FrayPanes *panes = audit_find (window, "FrayPanes");
  WAIT_FOR (fray_cursor_get_timeline (fray_panes_get_cursor (panes))->detail == FRAY_DETAIL_CALLS);
  driver_press ("n n");
  audit_with_popovers (window, "a question with choices");
  act (bar, "lesson.edit");
  audit_dialog (window, NULL, "the editor of a question");
  driver_press ("n n");
  audit (window, "a question that asks for a number");
  act (GTK_WIDGET (panes), "panes.export-handout");
  audit_dialog (window, NULL, "the export of a handout");
  gtk_window_destroy (window);
}

static void
test_replay_problems_pass_the_audit (void)
{
  g_autofree char *path = driver_write_replay ("kingdoms");
  g_autofree char *sound = NULL;

  g_assert_true (g_file_get_contents (path, &sound, NULL, NULL));
  g_autoptr (GString) misspelt = g_string_new (sound);
  g_assert_cmpuint (g_string_replace (misspelt, "\"actor\"", "\"Actor\"", 3), ==, 3);
  g_assert_true (g_file_set_contents (path, misspelt->str, -1, NULL));

  gpointer window = open_small (path);
  audit_await (window, "FrayReplayProblems");
  skip_to_end (window, 0);
  audit (window, "a replay with problems");
  gtk_window_destroy (window);
}

static void
audit_more_goals (gpointer window)
{
  g_autoptr (GPtrArray) form = audit_list_shown (audit_find (window, "FrayStudyForm"));

  for (guint i = 0; i < form->len; i++) {
    const char *label = GTK_IS_BUTTON (form->pdata[i]) ? gtk_button_get_label (form->pdata[i]) : NULL;
    if (g_strcmp0 (label, _ ("Add a Goal")) == 0 || g_strcmp0 (label, _ ("Add a Value")) == 0)
      g_signal_emit_by_name (form->pdata[i], "clicked");
  }
  audit_await (window, "FrayGoalFields");
  audit (window, "Tune with two goals and two values");
}

static void
test_balance (gconstpointer sample)
{
  gpointer window = open_small (sample);

  driver_press ("alt+3");
  audit (window, "the Replay page with no replay");
  driver_press ("alt+4");
  audit_await (window, "FrayChartView");
  g_autoptr (GPtrArray) form = audit_list_shown (audit_find (window, "FrayStudyForm"));
  for (guint i = 0; i < form->len; i++)
    if (GTK_IS_TOGGLE_BUTTON (form->pdata[i]) && gtk_button_get_label (form->pdata[i])) {
      gtk_toggle_button_set_active (form->pdata[i], TRUE);
      audit_with_popovers (window, gtk_button_get_label (form->pdata[i]));
      if (g_str_equal (gtk_button_get_label (form->pdata[i]), _ ("Tune")))
        audit_more_goals (window);
    }
  gtk_window_destroy (window);
}

static void
choose_study (gpointer window, FrayStudyKind kind)
{
  driver_press ("alt+4");
  fray_study_form_choose_kind (audit_await (window, "FrayStudyForm"), kind);
}

static void
test_findings (void)
{
  gpointer window = open_small ("fleet");

  choose_study (window, FRAY_STUDY_LINE_UPS);
  GtkWidget *pool = gtk_widget_get_first_child (audit_await (window, "FrayFighterChoice"));
  g_assert_true (gtk_widget_grab_focus (pool));
  g_signal_emit_by_name (pool, "clicked");
  audit_popover (window, "the pool of fighters");

  choose_study (window, FRAY_STUDY_AUDIT);
  g_autoptr (GPtrArray) form = audit_list_shown (audit_find (window, "FrayStudyForm"));
  for (guint i = 0; i < form->len; i++) {
    if (!GTK_IS_ENTRY (form->pdata[i]))
      continue;
    /* The battles, and the seed. */
    gtk_editable_set_text (form->pdata[i], "200");
  }
  gtk_widget_activate_action (pool, "balance.run", NULL);
  audit_await (window, "findings");
  WAIT_FOR (!audit_find (window, "GtkProgressBar"));
  audit (window, "an audit's findings");
  gtk_window_destroy (window);
}

/* Some widgets bind no keys, and look at each as it comes. */
static gboolean
is_handled (gpointer window, const char *key)
{
  show_place (window, "fighters.#0");
  GtkWidget *grid = audit_await (window, "FrayGrid");
  gboolean handled =
    audit_offer_key (grid, key) || (audit_offer_key (grid, "F2") && audit_offer_key (grid, key));
  driver_press ("Escape");
  return handled;
}

/* These keys are GtkSourceView's. */
static void
press_tab_in_steps (gpointer window)
{
  GtkWidget *view = focus_steps (window);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
  int length = gtk_text_buffer_get_char_count (buffer);

  driver_press ("Home Tab");
  g_assert_cmpint (gtk_text_buffer_get_char_count (buffer), ==, length + 2);
  driver_press ("shift+Tab");
  g_assert_cmpint (gtk_text_buffer_get_char_count (buffer), ==, length);
  driver_press ("ctrl+Tab");
  g_assert_false (gtk_widget_is_focus (view));
  g_hash_table_add (bound_keys, g_strdup ("Tab"));
  g_hash_table_add (bound_keys, g_strdup ("<Shift>Tab"));
  g_hash_table_add (bound_keys, g_strdup ("<Control>Tab"));
}

/* Runs last, when the other tests have met the keys. */
static void
test_every_key_is_in_the_shortcuts_list (void)
{
  g_autoptr (GHashTable) listed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) faults = g_string_new (NULL);
  gpointer window = open_small ("duel"), key = NULL;
  GHashTableIter each;

  driver_press ("ctrl+question");
  GtkWidget *list = driver_await_dialog (window);
  audit_collect_listed_keys (list, listed);
  dismiss (window, list, "Escape");
  /* This one is GTK's. */
  driver_press ("F10");
  audit_popover (window, "the main menu");
  g_hash_table_add (bound_keys, g_strdup ("F10"));
  press_tab_in_steps (window);
  /* And this is a newer libadwaita's, for developers. */
  g_hash_table_remove (bound_keys, "<Shift><Control>m");
  for (g_hash_table_iter_init (&each, bound_keys); g_hash_table_iter_next (&each, &key, NULL);)
    if (!g_hash_table_remove (listed, key))
      g_string_append_printf (faults, "%s is not listed\n", (char *) key);
  for (g_hash_table_iter_init (&each, listed); g_hash_table_iter_next (&each, &key, NULL);)
    if (!is_handled (window, key))
      g_string_append_printf (faults, "%s does nothing\n", (char *) key);
  g_assert_false (is_handled (window, "<Control>F12"));
  fail_with ("the shortcuts list", faults->str);
  gtk_window_destroy (window);
}

/* What is dragged or clicked in a drawing. */
static void
test_keys_do_as_the_pointer (void)
{
  gpointer window = open_small ("party");
  FrayEditor *editor = fray_design_page_get_editor (audit_find (window, "FrayDesignPage"));

  show_place (window, "fighters.#0");
  int width = fray_grid_get_cursor_area (audit_find (window, "FrayGrid")).width;
  driver_press ("alt+Right alt+Right alt+Left");
  g_assert_cmpint (fray_grid_get_cursor_area (audit_find (window, "FrayGrid")).width, >, width);
  driver_press ("alt+Left");
  g_assert_cmpint (fray_grid_get_cursor_area (audit_find (window, "FrayGrid")).width, ==, width);

  show_place (window, "encounters.#0");
  gtk_widget_grab_focus (audit_await (window, "slot"));
  driver_press ("alt+Right");
  g_assert_cmpfloat (
    fray_value_number (fray_editor_get (editor, "encounters.#0.sides.#0.fighters.#0.slot"), 0), ==, 2);
  g_assert_cmpfloat (
    fray_value_number (fray_editor_get (editor, "encounters.#0.sides.#0.fighters.#1.slot"), 0), ==, 1);
  driver_press ("alt+Left");
  g_assert_cmpfloat (
    fray_value_number (fray_editor_get (editor, "encounters.#0.sides.#0.fighters.#0.slot"), 0), ==, 1);
  driver_press ("ctrl+z ctrl+z F5");

  GtkWidget *stage = audit_await (window, "FrayStage");
  GtkStack *tabs = gtk_stack_switcher_get_stack (audit_find (window, "GtkStackSwitcher"));
  audit_await (window, "option");
  g_assert_cmpstr (gtk_stack_get_visible_child_name (tabs), !=, "why");
  g_assert_true (gtk_widget_grab_focus (stage));
  WAIT_FOR ((driver_press ("Right Return"), g_str_equal (gtk_stack_get_visible_child_name (tabs), "why")));
  gtk_window_destroy (window);
}

/* Luminance and contrast as WCAG defines them. */
static double
luminance (FrayColor color)
{
  const double parts[3][2] = { { color.red, 0.2126 }, { color.green, 0.7152 }, { color.blue, 0.0722 } };
  double sum = 0;

  for (guint i = 0; i < 3; i++)
    sum +=
      parts[i][1] * (parts[i][0] <= 0.04045 ? parts[i][0] / 12.92 : pow ((parts[i][0] + 0.055) / 1.055, 2.4));
  return sum;
}

static void
test_high_contrast_palettes_are_legible (void)
{
  for (int dark = 0; dark < 2; dark++) {
    const FrayPalette *palette = fray_palette_get_high_contrast (dark);
    const FrayColor inks[] = { palette->ink, palette->accent, palette->good, palette->bad, palette->gold };
    for (guint i = 0; i < G_N_ELEMENTS (inks); i++) {
      double ratio = (luminance (inks[i]) + 0.05) / (luminance (palette->paper) + 0.05);
      g_assert_cmpfloat (MAX (ratio, 1 / ratio), >=, 7);
    }
  }
}

static void
test_audit_finds_faults (void)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0),
            *paned = gtk_paned_new (GTK_ORIENTATION_HORIZONTAL);
  GtkWindow *window = g_object_new (GTK_TYPE_WINDOW, "child", box, NULL);
  g_autoptr (GString) faults = g_string_new (NULL);

  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_BUTTON, "child", gtk_image_new (), "height-request",
                                               AUDIT_HEIGHT + 1, NULL));
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_BUTTON, "label", "Shy", "focusable", FALSE, NULL));
  gtk_box_append (GTK_BOX (box), gtk_text_view_new ());
  g_object_set (paned, "start-child", gtk_label_new ("Squeezed"), "end-child", gtk_label_new ("Wide"),
                "position", 9, NULL);
  gtk_box_append (GTK_BOX (box), paned);
  gtk_window_present (window);
  WAIT_FOR (gtk_window_is_active (window));
  driver_lay_out (window);
  audit_names (GTK_WIDGET (window), faults);
  audit_fit (GTK_WIDGET (window), faults);
  audit_reach (GTK_WIDGET (window), "Tab", faults);
  g_test_message ("%s", faults->str);
  g_assert_nonnull (strstr (faults->str, "no name: GtkButton"));
  g_assert_nonnull (strstr (faults->str, "out of reach: GtkButton"));
  g_assert_nonnull (strstr (faults->str, "traps the focus: GtkTextView"));
  g_assert_nonnull (strstr (faults->str, "too large"));
  g_assert_nonnull (strstr (faults->str, "clipped: GtkLabel"));
  gtk_window_destroy (window);
}

static void
add_for_sample (const char *part, const char *sample, GTestDataFunc test)
{
  g_autofree char *path = g_strdup_printf ("/access/%s-%s", part, sample);
  g_test_add_data_func (path, sample, test);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_autoptr (GApplication) app = driver_start ();
  g_auto (GStrv) samples = fray_samples_list ();

  in_english = g_str_equal (fray_language_tag (), "en");
  g_assert_true (in_english != g_str_has_prefix (g_get_language_names ()[0], "zh"));
  bound_keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  opened = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_test_add_func ("/access/welcome-and-help", test_welcome_and_help_pass_the_audit);
  g_test_add_func ("/access/party-and-caveats", test_party_and_caveats_pass_the_audit);
  g_test_add_func ("/access/editing", test_editing_views_pass_the_audit);
  g_test_add_func ("/access/homework", test_homework_passes_the_audit);
  g_test_add_func ("/access/debugger", test_debugger_views_pass_the_audit);
  g_test_add_func ("/access/map", test_a_map_is_played_by_keys);
  g_test_add_func ("/access/campaign", test_a_campaign_passes_the_audit);
  g_test_add_func ("/access/replay", test_the_replay_page_passes_the_audit);
  g_test_add_func ("/access/lesson", test_a_lesson_passes_the_audit);
  g_test_add_func ("/access/replay-problems", test_replay_problems_pass_the_audit);
  for (char **sample = samples; *sample; sample++) {
    if (g_test_thorough () || g_str_equal (*sample, "duel") || g_str_equal (*sample, "kingdoms"))
      add_for_sample ("tables", *sample, test_tables);
    add_for_sample ("battle", *sample, test_battle);
    if (g_test_thorough () || g_str_equal (*sample, "duel"))
      add_for_sample ("balance", *sample, test_balance);
  }
  if (in_english) {
    g_test_add_func ("/access/audit-finds-faults", test_audit_finds_faults);
    g_test_add_func ("/access/high-contrast-palettes", test_high_contrast_palettes_are_legible);
    g_test_add_func ("/access/keys-do-as-the-pointer", test_keys_do_as_the_pointer);
    g_test_add_func ("/access/ai-and-growth", test_ai_and_growth_pass_the_audit);
    g_test_add_func ("/access/map-editor", test_the_map_editor_passes_the_audit);
    g_test_add_func ("/access/findings", test_findings);
    g_test_add_func ("/access/shortcuts-list", test_every_key_is_in_the_shortcuts_list);
  }
  return g_test_run ();
}
