/* Times the real window on a large pack: opening, scrolling and editing. Needs a display.
 *
 * Usage: bench-editor FIGHTERS. One size a process, so that its peak memory is its own.
 * `bench-editor typing` times keystrokes in the longest rule of the sample "kingdoms" instead. */
#include "app/editing/fray-refactor.h"
#include "app/fray-application.h"
#include "app/fray-window-private.h"
#include "app/table/fray-table-view-private.h"
#include "app/widgets/fray-grid.h"
#include "find-widget.h"

#include <glib/gstdio.h>
#include <math.h>
#include <sys/resource.h>

#define STATS 20
#define SCROLL_FRAMES 200
#define EDITS 60

static char *
write_pack (guint fighters)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GString) text =
    g_string_new ("{\"format\":\"fray-pack\",\"version\":1,\"id\":\"big\",\"stats\":[");
  char *path = g_build_filename (g_get_user_cache_dir (), "bench-editor.fray.json", NULL);

  for (guint i = 0; i < STATS; i++)
    g_string_append_printf (text, "%s{\"id\":\"s%u\"}", i ? "," : "", i);
  g_string_append (text, "],\"fighters\":[");
  for (guint row = 0; row < fighters; row++) {
    g_string_append_printf (text, "%s\n{\"id\":\"f%u\",\"name\":\"Fighter %u\",\"stats\":{", row ? "," : "",
                            row, row);
    for (guint i = 0; i < STATS; i++)
      g_string_append_printf (text, "%s\"s%u\":%d", i ? "," : "", i, g_rand_int_range (rand, 1, 1000));
    g_string_append (text, "}}");
  }
  g_string_append (text, "]}");
  if (!g_file_set_contents (path, text->str, -1, NULL))
    g_error ("cannot write %s", path);
  return path;
}

static double
now_ms (void)
{
  return (double) g_get_monotonic_time () / 1000;
}

/* The work of the latest frame, without the wait for its turn. */
static struct {
  double began, took;
  guint count;
} frame;

static void
on_frame_begins (void)
{
  frame.began = now_ms ();
}

static void
on_frame_ends (void)
{
  frame.took = now_ms () - frame.began;
  frame.count++;
}

static double
next_frame (GtkWidget *widget)
{
  gtk_widget_queue_draw (widget);
  for (guint seen = frame.count; seen == frame.count;)
    g_main_context_iteration (NULL, TRUE);
  return frame.took;
}

static int
compare (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
report (const char *what, double *times, guint count)
{
  qsort (times, count, sizeof *times, compare);
  g_print ("  %-22s median %6.1f ms, 95th percentile %6.1f ms\n", what, times[count / 2],
           times[count * 95 / 100]);
}

static void
time_scrolling (FrayGrid *grid, const char *what, double step)
{
  GtkAdjustment *down = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (grid));
  double times[SCROLL_FRAMES], began = now_ms ();

  for (guint i = 0; i < SCROLL_FRAMES; i++) {
    gtk_adjustment_set_value (
      down, fmod (i * step, gtk_adjustment_get_upper (down) - gtk_adjustment_get_page_size (down)));
    times[i] = next_frame (GTK_WIDGET (grid));
  }
  report (what, times, SCROLL_FRAMES);
  g_print ("  %-22s %.0f frames a second\n", "", SCROLL_FRAMES * 1000 / (now_ms () - began));
}

/* From the commit of a cell to the end of the frame that shows it, less the wait for that frame. */
static void
time_edits (FrayTableView *view)
{
  double times[EDITS];

  fray_grid_set_cursor (view->grid, view->table->order->len / 2, 3, FALSE);
  for (guint i = 0; i < EDITS; i++) {
    guint line = view->table->order->len / 2, seen = frame.count;
    double began = now_ms ();
    fray_table_view_apply (
      view, fray_table_enter (view->table, (FrayGridRange){ line, line, 3, 3 }, "+1", NULL), "", NULL);
    while (seen == frame.count && g_main_context_iteration (NULL, FALSE))
      ;
    times[i] = now_ms () - began;
    if (seen == frame.count)
      times[i] += next_frame (GTK_WIDGET (view->grid));
  }
  report ("edit and redraw", times, EDITS);
}

/* A rename checks the whole pack on another thread, while the window goes on drawing. */
static void
time_rename (FrayTableView *view)
{
  FrayValue *before = fray_editor_get_root (view->editor);
  double began = now_ms ();

  fray_table_view_apply (view, fray_refactor_rename (before, "stats.#0", "other", view->table->later, NULL),
                         "", NULL);
  double held = now_ms () - began;
  while (!fray_editor_get (view->editor, "stats.other")) {
    double frame_began = now_ms ();
    next_frame (GTK_WIDGET (view->grid));
    held = MAX (held, now_ms () - frame_began);
  }
  g_print ("  %-22s %.0f ms, with at most %.0f ms between frames\n", "rename a stat", now_ms () - began,
           held);
}

static char *
find_longest_steps (FrayValue *root)
{
  guint longest = 0, most = 0;

  FRAY_VALUE_EACH (rule, fray_value_get (root, "rules"))
    if (fray_value_length (fray_value_get (rule, "steps")) > most) {
      longest = rule_index;
      most = fray_value_length (fray_value_get (rule, "steps"));
    }
  return g_strdup_printf ("rules.#%u.steps.@0", longest);
}

static gboolean
is_checked (FrayEditor *editor)
{
  FrayRules *rules = fray_editor_get_rules (editor);

  return rules && fray_rules_get_pack (rules) == fray_editor_get_root (editor);
}

/* The pause between two keys of a quick typist. */
static void
pause_until (GtkWidget *window, double time)
{
  while (now_ms () < time)
    next_frame (window);
}

/* A keystroke is timed as an edit is. Its problems are timed to the end of the frame that shows them. */
static void
time_typing (GtkWidget *window)
{
  static const char typed[] = "let weakest = lowest(fighters, it.hp)\nchange weakest.hp by count(fighters)\n";
  FrayEditor *editor = FRAY_WINDOW (window)->editor;
  double keys[sizeof typed - 1], problems[sizeof typed - 1];

  fray_window_open (FRAY_WINDOW (window), FRAY_OPEN_SAMPLE, "kingdoms");
  while (!is_checked (editor))
    g_main_context_iteration (NULL, TRUE);

  g_autofree char *route = find_longest_steps (fray_editor_get_root (editor));
  fray_editor_show (editor, route);
  pause_until (window, now_ms () + 1000);

  GtkTextBuffer *buffer =
    gtk_text_view_get_buffer (GTK_TEXT_VIEW (gtk_window_get_focus (GTK_WINDOW (window))));
  g_print ("Typing in a rule of %d lines in kingdoms\n", gtk_text_buffer_get_line_count (buffer));
  for (guint i = 0; typed[i]; i++) {
    double began = now_ms ();
    guint seen = frame.count;

    gtk_text_buffer_insert_interactive_at_cursor (buffer, typed + i, 1, TRUE);
    while (seen == frame.count && g_main_context_iteration (NULL, FALSE))
      ;
    keys[i] = now_ms () - began;
    if (seen == frame.count)
      keys[i] += next_frame (window);
    while (!is_checked (editor))
      g_main_context_iteration (NULL, TRUE);
    next_frame (window);
    problems[i] = now_ms () - began;
    pause_until (window, began + 150);
  }
  report ("keystroke and redraw", keys, G_N_ELEMENTS (keys));
  report ("its problems shown", problems, G_N_ELEMENTS (problems));
  g_print ("  Aims: a keystroke in 16.7 ms; its problems in 100 ms\n");
}

static void
time_table (GtkWidget *window, guint fighters)
{
  g_autofree char *path = write_pack (fighters);
  struct rusage usage;
  FrayEditor *editor = FRAY_WINDOW (window)->editor;
  FrayTableView *view = FRAY_TABLE_VIEW (find (window, FRAY_TYPE_TABLE_VIEW));

  double began = now_ms ();
  fray_window_open (FRAY_WINDOW (window), FRAY_OPEN_FILE, path);
  while (!fray_editor_get_pack (editor))
    g_main_context_iteration (NULL, TRUE);
  next_frame (window);
  g_print ("%u fighters with %d stats\n  %-22s %.0f ms\n", fighters, STATS, "open, to first frame",
           now_ms () - began);
  while (!fray_editor_get_rules (editor))
    g_main_context_iteration (NULL, TRUE);
  g_print ("  %-22s %.0f ms\n", "open, to problems", now_ms () - began);

  time_scrolling (view->grid, "scroll, by wheel", 70);
  time_scrolling (view->grid, "scroll, by leaps", 1237);
  time_edits (view);
  getrusage (RUSAGE_SELF, &usage);
  g_print ("  %-22s %ld MB\n", "peak memory", usage.ru_maxrss / 1024);
  time_rename (view);
  if (fighters == 10000)
    g_print ("  Aims: open in about 1000 ms; 60 frames a second; an edit in 16.7 ms; under 300 MB\n");
  g_unlink (path);
}

int
main (int argc, char **argv)
{
  const char *what = argc > 1 ? argv[1] : "10000";
  g_autoptr (FrayApplication) app = fray_application_new ();

  g_application_register (G_APPLICATION (app), NULL, NULL);
  GtkWidget *window = fray_window_new (GTK_APPLICATION (app));
  gtk_window_present (GTK_WINDOW (window));
  g_signal_connect (gtk_widget_get_frame_clock (window), "before-paint", on_frame_begins, NULL);
  g_signal_connect_after (gtk_widget_get_frame_clock (window), "after-paint", on_frame_ends, NULL);
  next_frame (window);

  if (g_str_equal (what, "typing"))
    time_typing (window);
  else
    time_table (window, (guint) g_ascii_strtoull (what, NULL, 10));
  fray_window_set_pack (FRAY_WINDOW (window), NULL, FALSE);
  gtk_window_destroy (GTK_WINDOW (window));
  return 0;
}
