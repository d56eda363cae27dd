/* Draws the visible lines of the battle log. */
#include "app/viewer/fray-log-view.h"

#include "draw/paint/fray-emblem.h"

#define EMBLEM 18
#define ROW 22
#define INDENT 16
#define MAX_INDENTS 10

struct _FrayLogView {
  FrayRowView parent_instance;
  GArray *filter; /* Or NULL. */
};

G_DEFINE_FINAL_TYPE (FrayLogView, fray_log_view, FRAY_TYPE_ROW_VIEW)

static const FrayLogLine *
line_at (FrayRowView *view, guint row)
{
  const GArray *filter = FRAY_LOG_VIEW (view)->filter;

  return &g_array_index (fray_canvas_get_timeline (FRAY_CANVAS (view))->log, FrayLogLine,
                         filter ? g_array_index (filter, guint, row) : row);
}

/* How many of the rising line numbers in @filter are below @limit. */
static guint
count_below (const GArray *filter, guint limit)
{
  guint low = 0;
  guint high = filter->len;

  while (low < high) {
    guint middle = (low + high) / 2;
    if (g_array_index (filter, guint, middle) < limit)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static FrayRowShape
fray_log_view_get_shape (FrayRowView *view)
{
  const GArray *filter = FRAY_LOG_VIEW (view)->filter;
  FrayTimeline *timeline = fray_canvas_get_timeline (FRAY_CANVAS (view));
  guint position = fray_cursor_get_position (fray_canvas_get_cursor (FRAY_CANVAS (view)));
  guint passed = fray_timeline_count_lines (timeline, position);

  if (filter)
    passed = count_below (filter, passed);
  return (FrayRowShape){
    .count = filter ? filter->len : timeline->log->len,
    .current = passed > 0 ? passed - 1 : FRAY_NO_INDEX,
    .row_height = ROW * fray_row_view_get_scale (view),
    .head_height = 4,
  };
}

static char *
fray_log_view_describe_row (FrayRowView *view, guint row)
{
  return fray_log_line_text (fray_canvas_get_timeline (FRAY_CANVAS (view))->replay, line_at (view, row));
}

static guint
fray_log_view_get_beat (FrayRowView *view, guint row)
{
  return fray_timeline_find_entry (fray_canvas_get_timeline (FRAY_CANVAS (view)), line_at (view, row)->entry);
}

static FrayTextStyle
style_line (const FrayReplay *replay, const FrayLogLine *line, const FrayPalette *palette)
{
  FrayTextStyle style = { 13, palette->ink, line->kind == FRAY_LOG_ROUND || line->kind == FRAY_LOG_OUTCOME };
  FrayResultType type =
    line->kind == FRAY_LOG_RESULT ? fray_replay_result (replay, line->seq)->type : FRAY_RESULT_UNKNOWN;

  if (style.bold || type == FRAY_RESULT_PHASE)
    style.color = palette->accent;
  else if (type == FRAY_RESULT_DAMAGE)
    style.color = palette->bad;
  else if (type == FRAY_RESULT_HEAL)
    style.color = palette->good;
  else if (line->kind != FRAY_LOG_ACTION)
    style.color = fray_color_mix (palette->paper, palette->ink, fray_palette_strength (palette, 0.75));
  return style;
}

/* The emblem of whoever the line is about, or a dot. */
static void
draw_subject (cairo_t *cr, const FrayReplay *replay, const FrayLogLine *line, FrayBox box)
{
  const FrayEntity *fighter = fray_log_line_subject (replay, line);

  if (fighter) {
    FrayEmblem emblem = fray_emblem_of_fighter (fray_state_at (replay, line->seq), fighter, NULL);
    fray_emblem_draw (cr, NULL, &emblem, box);
  } else {
    fray_paint_fill (cr, fray_box_inset (box, 6), EMBLEM, fray_team_color (FRAY_NO_TEAM));
  }
}

static void
fray_log_view_draw (FrayCanvas *canvas, cairo_t *cr, PangoLayout *layout)
{
  FrayRowView *view = FRAY_ROW_VIEW (canvas);
  const FrayReplay *replay = fray_canvas_get_timeline (canvas)->replay;
  const FrayPalette *palette = fray_theme_palette ();
  FrayRowShape shape = fray_log_view_get_shape (view);
  double scale = fray_row_view_get_scale (view);
  double width = fray_canvas_get_box (canvas).width / scale;
  guint first = 0;
  guint count = fray_row_view_get_visible (view, &first);

  fray_paint_fill (cr, fray_canvas_get_box (canvas), 0, palette->paper);
  cairo_scale (cr, scale, scale);
  for (guint row = first; row < first + count; row++) {
    const FrayLogLine *line = line_at (view, row);
    g_autofree char *text = fray_log_line_text (replay, line);
    FrayTextStyle style = style_line (replay, line, palette);
    double y =
      (double) row * ROW +
      (shape.head_height - fray_scrolling_canvas_get_offset (view, GTK_ORIENTATION_VERTICAL)) / scale;
    double x = 12 + MIN (line->depth, MAX_INDENTS) * INDENT;
    double fade =
      shape.current == FRAY_NO_INDEX || row > shape.current ? fray_palette_strength (palette, 0.42) : 1;

    if (row == shape.current)
      fray_paint_fill (cr, (FrayBox){ 2, y, width - 4, ROW }, 6, fray_color_fade (palette->accent, 0.16));
    if (row == shape.current && palette->high_contrast)
      fray_paint_outline (cr, (FrayBox){ 2, y, width - 4, ROW }, 6, palette->accent, 1);
    for (guint depth = 1; depth < MIN (line->depth, MAX_INDENTS); depth++)
      fray_paint_fill (cr, (FrayBox){ depth * INDENT + 15, y, 1, ROW }, 0,
                       fray_color_fade (palette->ink, fray_palette_strength (palette, 0.14)));
    if (line->kind == FRAY_LOG_ACTION || line->kind == FRAY_LOG_FIGHTER) {
      FrayBox box = { x - 5, y + 2, EMBLEM, EMBLEM };
      draw_subject (cr, replay, line, box);
      if (fade < 1)
        fray_paint_fill (cr, fray_box_inset (box, -1), 0, fray_color_fade (palette->paper, 1 - fade));
      x += EMBLEM;
    }
    style.color = fray_color_fade (style.color, fade);
    fray_paint_text (cr, layout, text, (FrayBox){ x, y, width - x - 8, ROW }, style);
  }
}

/* The lines that introduce the fighters come before every beat, so a click on one asks about that fighter's
 * health. */
static void
fray_log_view_clicked (FrayCanvas *canvas, const char *id, double x, double y)
{
  const FrayReplay *replay = fray_canvas_get_timeline (canvas)->replay;
  guint row = fray_row_view_row_at (FRAY_ROW_VIEW (canvas), y);
  const FrayLogLine *line = row == FRAY_NO_INDEX ? NULL : line_at (FRAY_ROW_VIEW (canvas), row);

  FRAY_CANVAS_CLASS (fray_log_view_parent_class)->clicked (canvas, id, x, y);
  if (line && line->kind == FRAY_LOG_FIGHTER && fray_replay_health (replay))
    fray_cursor_ask_why (
      fray_canvas_get_cursor (canvas),
      ((const FrayEntity *) fray_replay_entities (replay, FRAY_ENTITY_FIGHTER)->pdata[line->index])->id,
      fray_replay_health (replay));
}

static void
drop_filter (FrayCanvas *canvas)
{
  g_clear_pointer (&FRAY_LOG_VIEW (canvas)->filter, g_array_unref);
}

void
fray_log_view_filter (FrayLogView *self, GArray *lines)
{
  if (lines == self->filter)
    return;
  drop_filter (FRAY_CANVAS (self));
  self->filter = lines ? g_array_ref (lines) : NULL;
  fray_row_view_reshape (FRAY_ROW_VIEW (self), TRUE);
}

static void
fray_log_view_finalize (GObject *object)
{
  drop_filter (FRAY_CANVAS (object));
  G_OBJECT_CLASS (fray_log_view_parent_class)->finalize (object);
}

static void
fray_log_view_class_init (FrayLogViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fray_log_view_finalize;
  FRAY_CANVAS_CLASS (klass)->replaced = drop_filter;
  FRAY_CANVAS_CLASS (klass)->clicked = fray_log_view_clicked;
  FRAY_CANVAS_CLASS (klass)->draw = fray_log_view_draw;
  FRAY_ROW_VIEW_CLASS (klass)->get_shape = fray_log_view_get_shape;
  FRAY_ROW_VIEW_CLASS (klass)->describe_row = fray_log_view_describe_row;
  FRAY_ROW_VIEW_CLASS (klass)->get_beat = fray_log_view_get_beat;
}

static void
fray_log_view_init (FrayLogView *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "view");
}
