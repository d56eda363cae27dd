/* Each case leads the window into a fault of GTK's that it has to work around. A warning from GTK fails it.
 * Every case runs on every GTK, so one also fails if a workaround is dropped too early. The releases that
 * need each are named beside the workaround. */
#include "app/widgets/fray-command-key.h"
#include "app/widgets/fray-keys.h"
#include "app/widgets/fray-widgets.h"
#include "audit.h"
#include "driver.h"
#include "lag.h"

static void
press_up_at_once (GtkWindow *window, GParamSpec *spec, gboolean *pressed)
{
  GtkWidget *focus = gtk_window_get_focus (window);
  GtkWidget *options = focus ? gtk_widget_get_ancestor (focus, GTK_TYPE_FLOW_BOX) : NULL;

  if (!options || *pressed)
    return;
  *pressed = TRUE;
  g_assert_true (audit_offer_key (options, "Up"));
}

/* Were the key to reach the box before its first layout, GTK would never return. */
static void
test_an_arrow_before_the_options_are_laid_out_does_not_hang (void)
{
  gpointer window = driver_open ("duel");
  gboolean pressed = FALSE;

  g_signal_connect (window, "notify::focus-widget", G_CALLBACK (press_up_at_once), &pressed);
  g_assert_true (gtk_widget_activate_action (window, "win.run", NULL));
  audit_await (window, "option");
  g_assert_true (pressed);
  gtk_window_destroy (window);
}

static void
test_a_result_that_goes_hands_on_the_focus (void)
{
  gpointer window = driver_open ("duel");

  driver_press ("alt+4");
  g_assert_true (gtk_widget_child_focus (audit_await (window, "FrayChartView"), GTK_DIR_TAB_FORWARD));
  g_autoptr (GtkWidget) chart = g_object_ref (gtk_window_get_focus (window));
  g_assert_true (gtk_widget_activate_action (audit_find (window, "FrayBalancePage"), "balance.run", NULL));
  while (gtk_window_get_focus (window) == chart && gtk_widget_get_root (chart))
    g_main_context_iteration (NULL, TRUE);
  g_assert_nonnull (gtk_widget_get_root (gtk_window_get_focus (window)));
  gtk_window_destroy (window);
}

static void
test_a_popover_that_loses_its_parent_releases_its_grab (void)
{
  GtkWindow *window = driver_open ("duel");
  GtkWidget *popover = gtk_popover_new ();

  fray_widget_popup (gtk_window_get_focus (window), popover);
  WAIT_FOR (gtk_widget_get_mapped (popover));
  gtk_window_destroy (window);
  window = driver_open ("duel");
  driver_assert_gets_keys (window);
  gtk_window_destroy (window);
}

static GtkWidget *
shown_tooltip (GtkWidget *window)
{
  for (GtkWidget *child = gtk_widget_get_first_child (window); child;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_mapped (child) && g_str_equal (gtk_widget_get_css_name (child), "tooltip"))
      return child;
  return NULL;
}

/* Newer GTKs want several moves of the pointer. */
static gboolean
brings_tooltip (GtkWidget *window, GtkWidget *widget)
{
  graphene_rect_t box;

  g_assert_true (gtk_widget_compute_bounds (widget, window, &box));
  driver_point (GTK_NATIVE (window), box.origin, "");
  for (guint i = 0; i < 4; i++)
    driver_xdotool (g_strdup ("mousemove_relative 3 3"));
  driver_run (700);
  return shown_tooltip (window) != NULL;
}

/* From the far corner of the window, the same offset in a dialog is off the screen. */
static void
test_a_tooltip_does_not_follow_a_key_into_a_dialog (void)
{
  gpointer window = driver_open ("duel");
  GtkWidget *corner = g_object_new (GTK_TYPE_BUTTON, "label", "Corner", "tooltip-text", "A tip", "halign",
                                    GTK_ALIGN_END, "valign", GTK_ALIGN_END, NULL);
  GtkWidget *entry = gtk_entry_new (),
            *dialog = g_object_new (GTK_TYPE_WINDOW, "child", entry, "transient-for", window, NULL);

  adw_application_window_set_content (window, corner);
  driver_lay_out (window);
  WAIT_FOR (brings_tooltip (window, corner));
  gtk_window_present (GTK_WINDOW (dialog));
  WAIT_FOR (gtk_window_is_active (GTK_WINDOW (dialog)));

  driver_press ("a");
  WAIT_FOR (g_str_equal (gtk_editable_get_text (GTK_EDITABLE (entry)), "a"));
  g_assert_null (shown_tooltip (dialog));
  gtk_window_destroy (GTK_WINDOW (dialog));
  WAIT_FOR (brings_tooltip (window, corner));
  gtk_window_destroy (window);
}

static void
test_a_dialog_at_work_outlives_its_parent (void)
{
  g_autofree char *replay = driver_write_replay ("duel");
  gpointer window = driver_open (replay);

  audit_await (window, "FrayTransport");
  WAIT_FOR (lag_count_jobs () == 0);
  driver_press ("f");
  gpointer dialog = driver_await_dialog (window);
  g_object_unref (dialog);
  g_object_add_weak_pointer (window, &window);
  g_object_add_weak_pointer (dialog, &dialog);
  lag_hold ();
  g_assert_true (gtk_widget_activate_action (dialog, "fork.go", NULL));
  g_assert_cmpuint (lag_count_jobs (), ==, 1);
  gtk_window_destroy (window);
  WAIT_FOR (!g_atomic_pointer_get (&window));
  g_assert_nonnull (dialog);
  g_assert_null (gtk_window_get_transient_for (dialog));
  lag_release ();
  WAIT_FOR (!g_atomic_pointer_get (&dialog));
}

/* Gives how many labels it tried. GTK warns if an ellipsis alone is wider than the text wrapped tight. */
static guint
measure_short_texts (GtkWidget *widget)
{
  static const char *const short_texts[] = { "1", "a", "(", "-1", "0.5", "hp < 9" };
  guint count = GTK_IS_LABEL (widget) && gtk_label_get_wrap (GTK_LABEL (widget)) &&
                gtk_label_get_ellipsize (GTK_LABEL (widget)) != PANGO_ELLIPSIZE_NONE;

  for (guint i = 0; count && i < G_N_ELEMENTS (short_texts); i++) {
    int least = 0, natural = 0;
    gtk_label_set_text (GTK_LABEL (widget), short_texts[i]);
    gtk_widget_measure (widget, GTK_ORIENTATION_HORIZONTAL, 80, &least, &natural, NULL, NULL);
    g_assert_cmpint (least, <=, natural);
  }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    if (!g_str_equal (G_OBJECT_TYPE_NAME (child), "FrayWelcome"))
      count += measure_short_texts (child);
  return count;
}

static void
test_a_short_text_fits_a_label_of_few_lines (void)
{
  gpointer window = driver_open ("duel");

  g_assert_cmpuint (measure_short_texts (window), >=, 3);
  gtk_window_destroy (window);
}

/* GTK takes the content of a folded expander out of the window, and still looks in it for the focus. */
static void
test_keys_pass_a_folded_expander (void)
{
  static const char *const ways[][2] = { { "Tab", "shift+Tab" }, { "Down", "Up" } };
  gpointer window = driver_open ("duel");
  guint folded = 0;

  driver_press ("alt+4");
  audit_await (window, "FrayChartView");
  g_autoptr (GPtrArray) shown = audit_list_shown (window);
  for (guint i = 0; i < shown->len; i++) {
    gpointer expander = shown->pdata[i];
    if (!GTK_IS_EXPANDER (expander))
      continue;
    gtk_expander_set_expanded (expander, TRUE);
    gtk_expander_set_expanded (expander, FALSE);
    driver_lay_out (window);
    folded++;
    for (guint way = 0; way < G_N_ELEMENTS (ways); way++) {
      g_assert_true (gtk_widget_grab_focus (expander));
      driver_press (ways[way][0]);
      driver_press (ways[way][1]);
      if (way == 0)
        WAIT_FOR (gtk_widget_is_focus (expander));
    }
    gtk_expander_set_expanded (expander, TRUE);
    g_assert_true (gtk_widget_get_mapped (gtk_expander_get_child (expander)));
  }
  g_assert_cmpuint (folded, >=, 2); /* The strategies, and a table of the result. */
  gtk_window_destroy (window);
}

/* How many shortcuts of the widgets that @window shows have the trigger @keys. */
static guint
count_shortcuts (gpointer window, const char *keys)
{
  g_autoptr (GPtrArray) shown = audit_list_shown (window);
  guint count = 0;

  for (guint i = 0; i < shown->len; i++) {
    g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (shown->pdata[i]);
    for (guint c = 0; c < g_list_model_get_n_items (controllers); c++) {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, c);
      for (guint s = 0; GTK_IS_SHORTCUT_CONTROLLER (controller) &&
                        s < g_list_model_get_n_items (G_LIST_MODEL (controller));
           s++) {
        g_autoptr (GtkShortcut) shortcut = g_list_model_get_item (G_LIST_MODEL (controller), s);
        g_autofree char *text = gtk_shortcut_trigger_to_string (gtk_shortcut_get_trigger (shortcut));
        count += g_str_equal (text, keys);
      }
    }
  }
  return count;
}

/* No GTK 4 turns Control into Command on macOS. This cannot be undone, so it is the last case. */
static void
test_command_does_what_control_does (void)
{
  g_assert_false (fray_control_is_held (GDK_META_MASK));
  fray_command_key_install ();
  g_assert_true (fray_control_is_held (GDK_META_MASK));
  g_assert_false (fray_key_starts_text (GDK_KEY_s, GDK_META_MASK));

  /* The windows share their shortcuts, which must not gain a twin for each. */
  gpointer first = driver_open ("duel"), window = driver_open ("duel");
  g_assert_cmpuint (count_shortcuts (window, "<Control>s|<Meta>s"), >, 0); /* The application's. */
  g_assert_cmpuint (count_shortcuts (window, "<Control>n|<Meta>n"), >, 0); /* A class's. */
  g_assert_cmpuint (count_shortcuts (window, "<Control>d|<Meta>d"), >, 0); /* One widget's. */

  gpointer label = gtk_shortcut_label_new ("<Control><Shift>z <Control>space F2");
  gpointer button =
    g_object_new (GTK_TYPE_BUTTON, "action-name", "win.save", "tooltip-text", "Save (Ctrl+S)", NULL);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWindow *other = g_object_new (GTK_TYPE_WINDOW, "child", box, NULL);
  gtk_box_append (GTK_BOX (box), label);
  gtk_box_append (GTK_BOX (box), button);
  gtk_window_present (other);
  WAIT_FOR (gtk_widget_get_mapped (button));
  g_assert_cmpstr (gtk_shortcut_label_get_accelerator (label), ==, "<Shift><Meta>z <Control>space F2");
  g_assert_cmpstr (gtk_widget_get_tooltip_text (button), ==, "Save (⌘S)");
  gtk_window_destroy (other);
  gtk_window_destroy (window);
  gtk_window_destroy (first);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_autoptr (GApplication) app = driver_start ();

  g_test_add_func ("/pitfalls/early-arrow", test_an_arrow_before_the_options_are_laid_out_does_not_hang);
  g_test_add_func ("/pitfalls/focus-of-a-result", test_a_result_that_goes_hands_on_the_focus);
  g_test_add_func ("/pitfalls/popover-releases-grab", test_a_popover_that_loses_its_parent_releases_its_grab);
  g_test_add_func ("/pitfalls/tooltip-stays-behind", test_a_tooltip_does_not_follow_a_key_into_a_dialog);
  g_test_add_func ("/pitfalls/dialog-outlives-parent", test_a_dialog_at_work_outlives_its_parent);
  g_test_add_func ("/pitfalls/short-text", test_a_short_text_fits_a_label_of_few_lines);
  g_test_add_func ("/pitfalls/folded-expander", test_keys_pass_a_folded_expander);
  g_test_add_func ("/pitfalls/command-key", test_command_does_what_control_does);
  return g_test_run ();
}
