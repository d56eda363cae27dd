/* The log, as plain items of a list, so that a browser can search and copy it. */
#include "draw/paint/fray-emblem.h"
#include "formats/web/fray-web-private.h"

#define EMBLEM 18
#define MAX_DEPTH 6 /* That page.css has an indent for. */

static const char *
choose_class (const FrayReplay *replay, const FrayLogLine *line)
{
  if (line->kind == FRAY_LOG_ROUND || line->kind == FRAY_LOG_OUTCOME)
    return "heading";
  if (line->kind != FRAY_LOG_RESULT)
    return "action";
  switch (fray_replay_result (replay, line->seq)->type) {
  case FRAY_RESULT_DAMAGE:
    return "damage";
  case FRAY_RESULT_HEAL:
    return "heal";
  case FRAY_RESULT_PHASE:
    return "phase";
  default:
    return "result";
  }
}

static void
draw_emblem (cairo_t *cr, PangoLayout *layout, gpointer emblem)
{
  fray_emblem_draw (cr, NULL, emblem, (FrayBox){ 0, 0, EMBLEM, EMBLEM });
}

static void
write_line (const FrayWebPage *page, const FrayLogLine *line, guint step, GString *markup)
{
  const FrayReplay *replay = page->timeline->replay;
  const FrayEntity *subject = fray_log_line_subject (replay, line);
  g_autofree char *text = fray_log_line_text (replay, line);

  g_string_append_printf (markup, "<li class='%s depth-%u' data-step='%u'>", choose_class (replay, line),
                          MIN (line->depth, MAX_DEPTH), step);
  if (subject) {
    FrayEmblem emblem = fray_emblem_of_fighter (fray_state_at (replay, line->seq), subject, NULL);
    guint picture = fray_web_canvas_draw (page->canvas, EMBLEM, EMBLEM, draw_emblem, &emblem);
    fray_web_append_picture (markup, "emblem", (FrayBox){ 0, 0, EMBLEM, EMBLEM },
                             (guint[]){ picture, picture });
  }
  fray_web_append_text (markup, text);
  g_string_append (markup, "</li>\n");
}

void
fray_web_write_log (const FrayWebPage *page, GString *markup)
{
  const FrayTimeline *timeline = page->timeline;
  guint written = 0;

  if (fray_web_page_beat_of (page, 0) > 0)
    written = fray_timeline_count_lines (timeline, fray_web_page_beat_of (page, 0) - 1);
  for (guint step = 0; step < page->count; step++) {
    guint told = fray_timeline_count_lines (timeline, fray_web_page_beat_of (page, step));

    for (; written < told; written++)
      write_line (page, &g_array_index (timeline->log, FrayLogLine, written), step, markup);
  }
}
