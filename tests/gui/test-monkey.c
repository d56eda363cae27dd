/* Random clicks, drags, hovers and keys over every sample, sent through the X server as a person's would be.
 * A crash, or a warning from GTK, fails the test. `-m thorough` is the long form, whose actions follow from
 * `--seed`. Work on other threads ends when it will, so a seed does not fix every action: the output lists
 * them. */
#include "audit.h"
#include "driver.h"
#include "files/fray-file.h"
#include "lag.h"

#include <math.h>

/* Random edits soon break a pack, so each visit begins afresh, on the next page. */
#define PAGES 4
#define ACTIONS (g_test_thorough () ? 2000 : 20) /* On each sample. */
#define LONG_VISIT 100
#define SHORT_VISIT 20
#define MOST_LAG 900 /* Milliseconds. */

static const char *const common_keys[] = {
  "Tab",    "shift+Tab", "Up",     "Down",   "Left",      "Right",      "Return", "Escape", "space",
  "Delete", "BackSpace", "Home",   "End",    "Page_Down", "shift+Down", "F2",     "Menu",   "1",
  "2",      "ctrl+a",    "ctrl+c", "ctrl+v", "ctrl+x",    "ctrl+z",     "ctrl+y", "F5",     "ctrl+End",
};
static const char *const walking_keys[] = { "Tab", "shift+Tab", "Up", "Down", "Left", "Right" };
static const char *const texts[] = { "0", "1", "7",    "-1",     "0.5",   "1e99", "30%",    "hp",
                                     "a", "(", "<b>&", "hp < 9", "user.", "{",    "yes,no", "=1+1" };

typedef struct {
  GtkWidget *widget;
  const char *kind; /* Interned. Widgets of one kind share one chance. */
  graphene_point_t point;
} Target;

typedef struct {
  GRand *dice;
  GHashTable *uses; /* How often each kind of widget has been picked. */
  GArray *targets;
  GPtrArray *keys; /* The shortcuts that are in force. */
} Monkey;

static guint first_page;

static guint
below (Monkey *monkey, guint count)
{
  return g_rand_int_range (monkey->dice, 0, (int) count);
}

static void
add_key (Monkey *monkey, GtkShortcutTrigger *trigger)
{
  if (GTK_IS_ALTERNATIVE_TRIGGER (trigger))
    trigger = gtk_alternative_trigger_get_first (GTK_ALTERNATIVE_TRIGGER (trigger));
  if (!GTK_IS_KEYVAL_TRIGGER (trigger))
    return;
  GdkModifierType held = gtk_keyval_trigger_get_modifiers (GTK_KEYVAL_TRIGGER (trigger));
  g_ptr_array_add (
    monkey->keys,
    g_strconcat (held & GDK_CONTROL_MASK ? "ctrl+" : "", held & GDK_ALT_MASK ? "alt+" : "",
                 held & GDK_SHIFT_MASK ? "shift+" : "",
                 gdk_keyval_name (gtk_keyval_trigger_get_keyval (GTK_KEYVAL_TRIGGER (trigger))), NULL));
}

/* Notes the widget's shortcuts, and gives whether it heeds the pointer. */
static gboolean
read_controllers (Monkey *monkey, GtkWidget *widget)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);
  gboolean heeds = FALSE;

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);
    heeds |= GTK_IS_GESTURE_CLICK (controller) || GTK_IS_GESTURE_DRAG (controller);
    /* The window's own keys open, save and close; its buttons do that often enough. */
    if (!GTK_IS_SHORTCUT_CONTROLLER (controller) || GTK_IS_WINDOW (widget) || !driver_is_ours (widget))
      continue;
    for (guint k = 0; k < g_list_model_get_n_items (G_LIST_MODEL (controller)); k++) {
      g_autoptr (GtkShortcut) shortcut = g_list_model_get_item (G_LIST_MODEL (controller), k);
      add_key (monkey, gtk_shortcut_get_trigger (shortcut));
    }
  }
  return heeds;
}

static void
add_target (Monkey *monkey, GtkWidget *widget, const char *owner)
{
  GtkWidget *native = GTK_WIDGET (gtk_widget_get_native (widget));
  const char *action =
    GTK_IS_ACTIONABLE (widget) ? gtk_actionable_get_action_name (GTK_ACTIONABLE (widget)) : NULL;
  g_autofree char *kind = g_strjoin (" ", owner, G_OBJECT_TYPE_NAME (widget), action, NULL);
  graphene_rect_t box;

  if (!gtk_widget_compute_bounds (widget, native, &box))
    return;
  Target target = { widget, g_intern_string (kind), box.origin };
  target.point.x += box.size.width * (float) g_rand_double_range (monkey->dice, 0.03, 0.97);
  target.point.y += box.size.height * (float) g_rand_double_range (monkey->dice, 0.03, 0.97);
  GtkWidget *hit = gtk_widget_pick (native, target.point.x, target.point.y, GTK_PICK_DEFAULT);
  if (hit && (hit == widget || gtk_widget_is_ancestor (hit, widget)))
    g_array_append_val (monkey->targets, target);
}

/* Gives whether an open menu has taken all input for itself. */
static gboolean
survey (Monkey *monkey, GtkWidget *widget, const char *owner)
{
  gboolean is_menu = GTK_IS_POPOVER (widget) && gtk_popover_get_autohide (GTK_POPOVER (widget));

  if (!gtk_widget_get_mapped (widget) || !gtk_widget_is_sensitive (widget) || GTK_IS_WINDOW_CONTROLS (widget))
    return FALSE;
  if (is_menu)
    g_array_set_size (monkey->targets, 0);
  owner = driver_is_ours (widget) ? G_OBJECT_TYPE_NAME (widget) : owner;
  /* The title bar is the window manager's business. */
  if (read_controllers (monkey, widget) && !GTK_IS_NATIVE (widget) && !GTK_IS_WINDOW_HANDLE (widget) &&
      !GTK_IS_SCROLLED_WINDOW (widget))
    add_target (monkey, widget, owner);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    if (survey (monkey, child, owner))
      return TRUE;
  return is_menu;
}

static guint
count_up (GHashTable *counts, const char *kind, guint more)
{
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, kind)) + more;
  if (more > 0)
    g_hash_table_insert (counts, (gpointer) kind, GUINT_TO_POINTER (count));
  return count;
}

/* A kind that has seldom been picked is likelier. */
static const Target *
pick (Monkey *monkey)
{
  g_autoptr (GHashTable) shown = g_hash_table_new (NULL, NULL);
  const Target *all = (Target *) monkey->targets->data, *picked = NULL;
  double total = 0;

  for (guint i = 0; i < monkey->targets->len; i++)
    count_up (shown, all[i].kind, 1);
  for (guint i = 0; i < monkey->targets->len; i++) {
    double weight =
      1 / sqrt (count_up (shown, all[i].kind, 0) * (1.0 + count_up (monkey->uses, all[i].kind, 0)));
    total += weight;
    if (g_rand_double (monkey->dice) * total <= weight)
      picked = &all[i];
  }
  if (picked)
    count_up (monkey->uses, picked->kind, 1);
  return picked;
}

static void
use_pointer (Monkey *monkey, const Target *target)
{
  GtkNative *native = gtk_widget_get_native (target->widget);
  gboolean is_text = GTK_IS_TEXT (target->widget) || GTK_IS_TEXT_VIEW (target->widget);
  gboolean is_plain =
    gtk_widget_get_ancestor (target->widget, GTK_TYPE_WINDOW_HANDLE) || GTK_IS_POPOVER (native);
  static const char *const ways[] = {
    "click --delay 0 1",
    "click --repeat 2 --delay 1 1",
    "click --delay 0 3",
    "click --repeat 3 --delay 1 5",
    "mousedown 1 mousemove_relative 20 15",
    "keydown shift click --delay 0 1 keyup shift",
  };
  const char *way = ways[is_plain || is_text || below (monkey, 3) ? 0 : below (monkey, G_N_ELEMENTS (ways))];
  g_test_message ("%s: %s", target->kind, way);
  driver_point (native, target->point, way);
  /* The window gets its turn during a drag, as it would under a hand. */
  if (g_str_has_prefix (way, "mousedown")) {
    driver_xdotool (g_strdup ("mousemove_relative 40 45"));
    driver_xdotool (g_strdup ("mouseup 1"));
  }
  if (is_text)
    driver_xdotool (g_strdup ("key --delay 0 ctrl+a"));
}

/* Rests the pointer for long enough to bring a tooltip, which the next action then meets. */
static void
hover (const Target *target)
{
  g_test_message ("%s: hover", target->kind);
  driver_point (gtk_widget_get_native (target->widget), target->point, "mousemove_relative 1 0");
  driver_run (600);
}

static void
use_keyboard (Monkey *monkey, GtkWindow *window)
{
  GtkWidget *focus = gtk_window_get_focus (window);
  const char *key = monkey->keys->len > 0 && below (monkey, 2)
                      ? monkey->keys->pdata[below (monkey, monkey->keys->len)]
                      : common_keys[below (monkey, G_N_ELEMENTS (common_keys))];

  if (below (monkey, 8) < (focus && (GTK_IS_TEXT (focus) || GTK_IS_TEXT_VIEW (focus)) ? 5 : 1)) {
    const char *text = texts[below (monkey, G_N_ELEMENTS (texts))];
    g_test_message ("type %s", text);
    driver_xdotool (g_strdup_printf ("type --delay 0 -- '%s'", text));
    key = below (monkey, 4) ? "Return" : key;
  }
  g_test_message ("key %s", key);
  driver_xdotool (g_strdup_printf ("key --delay 0 %s", key));
}

/* Single presses seldom take the focus far from the last click. */
static void
walk (Monkey *monkey)
{
  const char *key = walking_keys[below (monkey, G_N_ELEMENTS (walking_keys))];
  guint presses = 2 + below (monkey, 14);

  g_test_message ("key %s, %u times", key, presses);
  driver_xdotool (g_strdup_printf ("key --delay 0 --repeat %u %s", presses, key));
}

/* The newest of the windows that show. What leads out of Fray, to files or to links, is closed unused. */
static GtkWindow *
front_window (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *each = windows; each; each = each->next) {
    GtkWindow *window = each->data;
    if (!gtk_widget_get_visible (GTK_WIDGET (window)))
      continue;
    if (!GTK_IS_FILE_CHOOSER (window) && !ADW_IS_ABOUT_WINDOW (window) &&
        !g_str_equal (G_OBJECT_TYPE_NAME (window), "FrayHelpWindow"))
      return window;
    g_object_ref (window); /* Keys that were on their way may close it first. */
    driver_run (100);
    gtk_window_close (window);
    g_object_unref (window);
    driver_run (17);
    return front_window ();
  }
  return NULL;
}

static void
act (Monkey *monkey, GtkWindow *window)
{
  g_array_set_size (monkey->targets, 0);
  g_ptr_array_set_size (monkey->keys, 0);
  /* So that jobs end out of turn, and after what started them has gone. */
  lag_set (below (monkey, 2) ? 0 : below (monkey, MOST_LAG));
  survey (monkey, GTK_WIDGET (window), G_OBJECT_TYPE_NAME (window));
  const Target *target = below (monkey, 5) < 3 ? pick (monkey) : NULL;

  if (target && below (monkey, 12) == 0)
    hover (target);
  else if (target)
    use_pointer (monkey, target);
  else if (below (monkey, 4) == 0)
    walk (monkey);
  else
    use_keyboard (monkey, window);
}

/* Closing must always work, whatever is under way. */
static void
close_all (void)
{
  GtkWindow *window = NULL;

  driver_xdotool (g_strdup ("key --delay 0 Escape"));
  for (guint i = 0; (window = front_window ()); i++) {
    g_assert_cmpuint (i, <, 200);
    g_test_message ("close %s", G_OBJECT_TYPE_NAME (window));
    if (ADW_IS_MESSAGE_DIALOG (window) &&
        adw_message_dialog_has_response (ADW_MESSAGE_DIALOG (window), "discard")) {
      adw_message_dialog_set_close_response (ADW_MESSAGE_DIALOG (window), "discard");
    }
    gtk_window_close (window);
    driver_run (17);
  }
}

static void
test_random_input_never_crashes_or_warns (gconstpointer sample)
{
  g_autoptr (GRand) dice =
    g_rand_new_with_seed ((g_test_thorough () ? g_test_rand_int () : 1) ^ g_str_hash (sample));
  g_autoptr (GHashTable) uses = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) targets = g_array_new (FALSE, FALSE, sizeof (Target));
  g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func (g_free);
  Monkey monkey = { dice, uses, targets, keys };
  guint actions = 0;

  while (actions < ACTIONS) {
    guint length = below (&monkey, 3) ? 1 + below (&monkey, SHORT_VISIT) : LONG_VISIT;
    guint last = MIN (ACTIONS, actions + length);
    static const int pages[PAGES] = { 1, 2, 0, 4 }; /* Design, Battle, a replay, Balance. */
    int page = pages[first_page++ % PAGES];
    g_autofree char *name = page ? g_strdup (sample) : driver_write_replay (sample);
    GtkWindow *window = NULL;

    g_test_message ("open %s at page %d", name, page);
    driver_open (name);
    driver_assert_gets_keys (front_window ());
    if (page)
      driver_xdotool (g_strdup_printf ("key --delay 0 alt+%d", page));
    for (; actions < last && (window = front_window ()); actions++)
      act (&monkey, window);
    close_all ();
    lag_set (0);
    WAIT_FOR (lag_count_jobs () == 0);
    g_assert_null (front_window ());
  }
  g_test_message ("%u actions, on %u kinds of widget", actions, g_hash_table_size (uses));
  g_assert_cmpuint (g_hash_table_size (uses), >=, g_test_thorough () ? 60 : 1);
}

/* The other tests seldom come to a question on a map. Here most of the clicks land on one. */
static void
test_random_input_on_a_map (gconstpointer sample)
{
  static const char *const keys[] = { "Right", "Down",   "Return", "g", "plus", "z",
                                      "x",     "Escape", "1",      "0", "a",    "comma" };
  g_autoptr (GRand) dice = g_rand_new_with_seed (g_test_thorough () ? g_test_rand_int () : 1);
  Monkey monkey = { dice };
  GtkWindow *window = driver_open (sample);

  gtk_widget_activate_action (GTK_WIDGET (window), "win.run", NULL);
  GtkWidget *stage = audit_await (window, "FrayStage");
  audit_await (window, "option");
  for (guint i = 0; i < ACTIONS; i++) {
    graphene_rect_t bounds;

    lag_set (below (&monkey, 2) ? 0 : below (&monkey, MOST_LAG));
    if (below (&monkey, 2) || !gtk_widget_compute_bounds (stage, GTK_WIDGET (window), &bounds)) {
      driver_xdotool (g_strdup_printf ("key --delay 0 %s", keys[below (&monkey, G_N_ELEMENTS (keys))]));
      continue;
    }
    Target target = { stage, "the map", bounds.origin };
    target.point.x += bounds.size.width * (float) g_rand_double (dice);
    target.point.y += bounds.size.height * (float) g_rand_double (dice);
    use_pointer (&monkey, &target);
  }
  close_all ();
  lag_set (0);
  WAIT_FOR (lag_count_jobs () == 0);
  g_assert_null (front_window ());
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_autoptr (GApplication) app = driver_start ();
  g_auto (GStrv) samples = fray_samples_list ();

  for (char **sample = samples; *sample; sample++) {
    g_autofree char *path = g_strconcat ("/monkey/", *sample, NULL);
    g_test_add_data_func (path, *sample, test_random_input_never_crashes_or_warns);
  }
  g_test_add_data_func ("/monkey/map", "tactics", test_random_input_on_a_map);
  return g_test_run ();
}
