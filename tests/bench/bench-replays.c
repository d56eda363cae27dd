/* Times opening a long replay and seeking in it, at two lengths so that growth shows. A seek is all that the
 * diagram and the log do for one frame, drawing included. */
#include "base/fray-json.h"
#include "draw/diagram/fray-diagram.h"

#include <sys/resource.h>

#define TEAM 6
#define SEEKS 300
#define WIDTH 600
#define HEIGHT 400

/* Each action hurts one fighter, which heals itself in a sub-action. */
static GBytes *
make_replay (guint actions)
{
  GString *text = g_string_new ("{\"format\": \"fray-replay\", \"version\": 1, \"sides\": [");

  for (guint side = 0; side < 2; side++) {
    g_string_append_printf (text, "{\"id\": \"s%u\", \"fighters\": [", side);
    for (guint i = 0; i < TEAM; i++)
      g_string_append_printf (text, "{\"id\": \"f%u\", \"stats\": {\"hp\": 99, \"max_hp\": 99}},",
                              side * TEAM + i);
    g_string_append (text, "]},");
  }
  g_string_append (text, "], \"rounds\": [{\"actions\": [");
  for (guint i = 0; i < actions; i++) {
    guint target = (i + TEAM) % (2 * TEAM);
    g_string_append_printf (
      text,
      "%s{\"kind\": \"skill\", \"actor\": \"f%u\", \"uses\": \"hit\", \"targets\": [\"f%u\"], \"results\": ["
      "{\"type\": \"damage\", \"target\": \"f%u\", \"stat\": \"hp\", \"amount\": 9, \"before\": 99, "
      "\"after\": 90},"
      "{\"type\": \"effect_added\", \"target\": \"f%u\", \"effect\": \"sore\", \"rounds\": 2}],"
      "\"sub_actions\": [{\"kind\": \"passive\", \"actor\": \"f%u\", \"uses\": \"mend\", \"results\": ["
      "{\"type\": \"heal\", \"target\": \"f%u\", \"stat\": \"hp\", \"amount\": 9, \"before\": 90, \"after\": "
      "99}]}]},\n",
      i > 0 && i % (2 * TEAM) == 0 ? "]}, {\"actions\": [" : "", i % (2 * TEAM), target, target, target,
      target, target);
  }
  return g_string_free_to_bytes (g_string_append (text, "]}]}"));
}

static void
seek (const FrayDiagram *diagram, guint beat, cairo_t *cr, PangoLayout *layout)
{
  const FrayTimeline *timeline = fray_diagram_get_timeline (diagram);
  g_autoptr (FrayValue) state =
    fray_state_describe (fray_state_at (timeline->replay, fray_timeline_beat (timeline, beat)->seq));
  guint row = fray_diagram_row_of (diagram, beat);
  guint told = fray_timeline_count_lines (timeline, beat);
  g_autoptr (GArray) lifelines =
    fray_diagram_steady_lifelines (diagram, row, HEIGHT / FRAY_DIAGRAM_ROW_HEIGHT, row, WIDTH);
  FrayDiagramView view = { lifelines, (double) row * FRAY_DIAGRAM_ROW_HEIGHT,
                           WIDTH,     HEIGHT,
                           beat,      fray_palette_get (FALSE) };

  fray_diagram_draw (diagram, &view, cr, layout);
  for (guint i = told - MIN (told, 10); i < told; i++) {
    g_autofree char *line =
      fray_log_line_text (timeline->replay, &g_array_index (timeline->log, FrayLogLine, i));
    fray_paint_text (cr, layout, line, (FrayBox){ 0, 0, WIDTH, 20 },
                     (FrayTextStyle){ 13, view.palette->ink });
  }
}

/* Processor time in milliseconds, which other work on the machine does not swell. */
static double
now (void)
{
  struct timespec time;

  clock_gettime (CLOCK_PROCESS_CPUTIME_ID, &time);
  return (double) time.tv_sec * 1e3 + (double) time.tv_nsec / 1e6;
}

typedef struct {
  double opening, memory;
} Cost;

static Cost
time_replay (guint actions, cairo_t *cr, PangoLayout *layout)
{
  g_autoptr (GBytes) text = make_replay (actions);
  double began = now ();
  g_autoptr (FrayValue) root = fray_json_parse (text, "long", NULL, NULL, NULL);
  double parsed = now ();
  g_autoptr (FrayReplay) replay = fray_replay_new (root, NULL, NULL);
  g_autoptr (FrayTimeline) timeline = fray_timeline_new (replay, NULL, FRAY_DETAIL_ACTIONS);
  g_autoptr (FrayDiagram) diagram = fray_diagram_new (timeline);
  double opened = now ();
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  double total = 0;
  double worst = 0;
  struct rusage usage;

  seek (diagram, 0, cr, layout); /* Loads the fonts. */
  for (guint i = 0; i < SEEKS; i++) {
    double before = now ();
    seek (diagram, g_rand_int_range (dice, 0, (int) timeline->beats->len), cr, layout);
    double took = now () - before;
    total += took;
    worst = MAX (worst, took);
  }
  getrusage (RUSAGE_SELF, &usage);
  g_print ("%u actions, %zu MB: parse %.0f ms, index %.0f ms, seek %.1f ms (worst %.1f), peak %ld MB\n",
           actions, g_bytes_get_size (text) >> 20, parsed - began, opened - parsed, total / SEEKS, worst,
           usage.ru_maxrss >> 10);
  return (Cost){ opened - began, (double) usage.ru_maxrss };
}

int
main (void)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (PangoLayout) layout = pango_cairo_create_layout (cr);

  Cost usual = time_replay (20000, cr, layout);
  Cost longer = time_replay (200000, cr, layout);
  g_print ("Ten times the length takes %.1f times the time to open, and %.1f times the memory\n",
           longer.opening / usual.opening, longer.memory / usual.memory);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return 0;
}
