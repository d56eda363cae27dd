/* What the stage adds to a board while a person chooses: the cells on offer, the enemy's threats, and the
 * path, area and forecast of the option at the cell cursor. The same goes to a screen reader in words. */
#include "app/stage/fray-stage-private.h"

#include "draw/stage/fray-forecast-draw.h"
#include "draw/stage/fray-scene-draw.h"
#include "record/fray-option-tile.h"
#include "replay/fray-replay-board.h"
#include "replay/fray-words.h"

#include <glib/gi18n.h>

#define MAX_CELL_SPOTS 300 /* Each is a widget. The keys reach every cell, however many there are. */

static FrayState
get_state (FrayStage *self)
{
  return fray_cursor_get_state (fray_canvas_get_cursor (FRAY_CANVAS (self)));
}

/* Here cells are counted without a scene, which may not be laid out yet. */
static int
count_cell (FrayState state, FrayTile tile)
{
  const FrayGeometry *grid = fray_replay_grid (state.replay);

  return fray_geometry_contains (grid, tile) ? fray_geometry_index (grid, tile) : FRAY_MAP_NO_CELL;
}

static int
find_fighter_cell (FrayState state, const char *id)
{
  const FrayEntity *fighter = fray_replay_target (state.replay, id);
  FrayTile tile = { 0 };

  if (!fighter || !fray_state_cell_of (state, fighter, &tile))
    return FRAY_MAP_NO_CELL;
  /* Another may have stepped over one that has fallen. */
  return fray_state_fighter_at (state, tile, fighter) ? FRAY_MAP_NO_CELL : count_cell (state, tile);
}

/* The cell that an option is, or that of the fighter that it is or is aimed at. */
static int
find_option_cell (FrayState state, const FrayRunOption *option)
{
  FrayTile tile = { 0 };

  if (fray_option_get_tile (option, &tile))
    return count_cell (state, tile);
  if (option->target)
    return find_fighter_cell (state, option->target);
  return g_str_equal (option->kind, "fighter") ? find_fighter_cell (state, option->subject)
                                               : FRAY_MAP_NO_CELL;
}

const FrayRunOption *
fray_stage_get_option (FrayStage *self, int cell)
{
  return self->choice.options ? g_hash_table_lookup (self->choice.options, GINT_TO_POINTER (cell)) : NULL;
}

gboolean
fray_stage_passes_at (FrayStage *self, int cell)
{
  const FrayRunQuestion *question = self->choice.question;

  if (!question || !question->optional || self->choice.picked->len > 0 || fray_stage_get_option (self, cell))
    return FALSE;
  gboolean offers_cells = question->options->len > 0 &&
                          fray_option_get_tile (&g_array_index (question->options, FrayRunOption, 0), NULL);
  return offers_cells && cell != FRAY_MAP_NO_CELL &&
         cell == find_fighter_cell (get_state (self), question->who);
}

/* Before a skill is picked, a click on a fighter picks the first skill that can be aimed at it. That would
 * turn a second click on the place that one has just walked to into a skill on oneself, so that is left to
 * the buttons.
 */
static gboolean
is_on_map (const FrayAnswer *answer, const FrayRunOption *option)
{
  if (answer->aiming)
    return g_str_equal (option->subject, answer->aiming->subject);
  return !option->target || (!option->refusal && !g_str_equal (option->target, answer->question->who));
}

static void
list_options (FrayStage *self, const FrayAnswer *answer)
{
  const GArray *options = answer->question->options;
  FrayState state = get_state (self);

  g_hash_table_remove_all (self->choice.options);
  for (guint i = 0; i < options->len; i++) {
    const FrayRunOption *option = &g_array_index (options, FrayRunOption, i);
    int cell = is_on_map (answer, option) ? find_option_cell (state, option) : FRAY_MAP_NO_CELL;

    if (cell == FRAY_MAP_NO_CELL || fray_stage_get_option (self, cell))
      continue;
    g_hash_table_insert (self->choice.options, GINT_TO_POINTER (cell), (gpointer) option);
    if (option->target && !g_hash_table_contains (self->marks, option->target))
      g_hash_table_insert (self->marks, g_strdup (option->target), GUINT_TO_POINTER (FRAY_MARK_PICKABLE));
  }
  g_array_set_size (self->choice.picked, 0);
  for (guint i = 0; i < answer->picked->len; i++) {
    int cell = find_option_cell (state, answer->picked->pdata[i]);

    if (cell != FRAY_MAP_NO_CELL)
      g_array_append_val (self->choice.picked, cell);
  }
}

/* A cell that is on offer, other than that of the one asked. */
static const char *
find_probe (FrayState state, const FrayRunQuestion *question)
{
  int own = find_fighter_cell (state, question->who);

  for (guint i = 0; i < question->options->len; i++) {
    const FrayRunOption *option = &g_array_index (question->options, FrayRunOption, i);

    if (!option->refusal && fray_option_get_tile (option, NULL) && find_option_cell (state, option) != own)
      return option->id;
  }
  return NULL;
}

void
fray_stage_clear_choice (FrayStage *self)
{
  FrayBoardChoice *choice = &self->choice;

  g_clear_object (&choice->foresight);
  g_clear_pointer (&choice->options, g_hash_table_unref);
  g_clear_pointer (&choice->picked, g_array_unref);
  g_clear_pointer (&choice->run, fray_run_unref);
  *choice = (FrayBoardChoice){ NULL };
}

static void
open_question (FrayStage *self, const FrayRunQuestion *question)
{
  FrayCursor *cursor = fray_canvas_get_cursor (FRAY_CANVAS (self));
  FrayRun *run = fray_cursor_get_timeline (cursor)->run;

  fray_stage_clear_choice (self);
  self->choice = (FrayBoardChoice){
    .run = fray_run_ref (run),
    .question = question,
    .foresight = fray_foresight_new (run, fray_cursor_get_beat (cursor)->question,
                                     find_probe (get_state (self), question)),
    .options = g_hash_table_new (NULL, NULL),
    .picked = g_array_new (FALSE, FALSE, sizeof (int)),
  };
  g_signal_connect_object (self->choice.foresight, "changed", G_CALLBACK (fray_stage_update_choice), self,
                           G_CONNECT_SWAPPED);
  if (fray_stage_get_board_scene (self))
    fray_stage_look_at (self, find_fighter_cell (get_state (self), question->who));
  if (self->has_pointer)
    self->cell = fray_stage_find_cell (self, self->pointer.x, self->pointer.y);
  else
    self->cell = find_fighter_cell (get_state (self), question->who);
}

void
fray_stage_set_choice (FrayStage *self, const FrayAnswer *answer)
{
  if (answer && fray_replay_grid (get_state (self).replay)) {
    if (answer->question != self->choice.question)
      open_question (self, answer->question);
    self->choice.pointed = NULL;
    list_options (self, answer);
  } else {
    fray_stage_clear_choice (self);
    if (!self->has_pointer)
      self->cell = FRAY_MAP_NO_CELL;
  }
  fray_stage_update_choice (self);
}

void
fray_stage_point_at (FrayStage *self, const FrayRunOption *option)
{
  if (!self->choice.question)
    return;
  self->choice.pointed = option;
  self->cell = option ? find_option_cell (get_state (self), option) : FRAY_MAP_NO_CELL;
  self->has_pointer = FALSE;
  if (fray_stage_get_board_scene (self))
    fray_stage_look_at (self, self->cell);
  fray_stage_update_choice (self);
}

void
fray_stage_show_threats (FrayStage *self, gboolean shows)
{
  self->shows_threats = shows;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static const FrayRunOption *
get_current_option (FrayStage *self)
{
  return self->choice.pointed ? self->choice.pointed : fray_stage_get_option (self, self->cell);
}

/* What the question's side foresees is not for another side's view. And it could answer a lesson's question.
 */
static FrayForesight *
get_foresight (FrayStage *self)
{
  if (!self->choice.question ||
      fray_cursor_get_limit (fray_canvas_get_cursor (FRAY_CANVAS (self))) != FRAY_NO_INDEX)
    return NULL;
  const char *viewer = fray_value_get_string (get_state (self).replay->root, "viewer");
  return !viewer || g_str_equal (viewer, self->choice.question->side) ? self->choice.foresight : NULL;
}

static const FrayForecast *
get_forecast (FrayStage *self)
{
  return get_foresight (self) ? fray_foresight_get_forecast (self->choice.foresight) : NULL;
}

static const GArray *
get_threats (FrayStage *self)
{
  return get_foresight (self) ? fray_foresight_get_threats (self->choice.foresight) : NULL;
}

/* Words. */

static guint
count_threats (FrayStage *self, const FrayScene *scene, int cell)
{
  const GArray *threats = get_threats (self);
  guint count = 0;

  for (guint i = 0; threats && i < threats->len; i++) {
    const GArray *tiles = g_array_index (threats, FrayThreat, i).tiles;
    guint k = 0;

    while (k < tiles->len && fray_scene_cell_at (scene, g_array_index (tiles, FrayTile, k)) != cell)
      k++;
    count += k < tiles->len;
  }
  return count;
}

static void
append_part (GString *text, const char *part)
{
  if (part && *part)
    g_string_append_printf (text, "%s%s", text->len > 0 ? " · " : "", part);
}

/* The cell at the cursor in one line: its name, who is there, and what it would be to go there. */
static char *
describe_cell (FrayStage *self, const FrayScene *scene)
{
  const FrayPiece *pawn = fray_scene_find_pawn (scene, self->cell);
  const FrayRunOption *option = get_current_option (self);
  const FrayForecast *forecast = get_forecast (self);
  const FrayValue *terrain = fray_map_get_terrain (scene->board->map, self->cell)->row;
  guint steps = forecast && forecast->path->len > 0 ? forecast->path->len - 1 : 0;
  guint threats = !pawn || steps > 0 ? count_threats (self, scene, self->cell) : 0;
  g_autofree char *name = fray_scene_name_cell (scene, self->cell);
  g_autofree char *who = pawn ? fray_scene_name_piece (scene, pawn) : NULL;
  GString *text = g_string_new (name);

  append_part (text, who);
  if (fray_stage_passes_at (self, self->cell))
    append_part (text, fray_run_question_name_pass (self->choice.question));
  if (option && option->refusal)
    append_part (text, *option->refusal ? option->refusal : _ ("Not allowed now"));
  if (steps > 0)
    g_string_append_printf (g_string_append (text, " · "), ngettext ("%u step", "%u steps", steps), steps);
  if (threats > 0)
    g_string_append_printf (g_string_append (text, " · "),
                            ngettext ("In reach of %u enemy", "In reach of %u enemies", threats), threats);
  append_part (text, fray_value_text (fray_value_get (terrain, "description"), NULL));
  return g_string_free (text, FALSE);
}

/* "Lance → Wolf", or for a cell just its name. */
static char *
name_option (FrayState state, const FrayRunOption *option)
{
  g_autofree char *target = option->target ? fray_words_target (state, option->target) : NULL;

  return g_strjoin (" → ", option->label, target, NULL);
}

char *
fray_stage_describe_forecast (FrayStage *self, const FrayRunOption *option)
{
  const FrayForecast *forecast = option == get_current_option (self) ? get_forecast (self) : NULL;

  return forecast ? fray_forecast_describe (forecast, get_state (self)) : g_strdup ("");
}

static void
tell_screen_reader (FrayStage *self, const FrayScene *scene)
{
  const FrayRunOption *option = get_current_option (self);
  g_autofree char *cell = self->cell != FRAY_MAP_NO_CELL ? describe_cell (self, scene) : NULL;
  g_autofree char *forecast = fray_stage_describe_forecast (self, option);
  g_autoptr (GString) text = g_string_new (cell);

  if (option && !option->refusal) {
    g_autofree char *name = name_option (scene->state, option);

    g_string_append_printf (g_string_append_c (text, '\n'), _ ("Enter picks %s"), name);
  }
  if (*forecast)
    g_string_append_printf (text, "\n%s", forecast);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text->str, -1);
}

void
fray_stage_update_choice (FrayStage *self)
{
  const FrayScene *scene = fray_stage_get_board_scene (self);
  const FrayRunOption *option = get_current_option (self);

  if (self->choice.foresight)
    fray_foresight_want (self->choice.foresight, option && !option->refusal ? option->id : NULL);
  if (!scene)
    return;
  tell_screen_reader (self, scene);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit_by_name (self, "foreseen");
}

void
fray_stage_add_cell_spots (FrayStage *self)
{
  const FrayScene *scene = fray_stage_get_board_scene (self);
  const FrayMap *map = scene->board->map;
  double scale = fray_stage_get_scale (self);
  guint count = 0;

  for (int cell = 0; cell < map->width * map->height && count < MAX_CELL_SPOTS; cell++) {
    const FrayRunOption *option = fray_stage_get_option (self, cell);

    if (!option || option->refusal || !fray_option_get_tile (option, NULL))
      continue;
    FrayBox box = fray_map_get_cell_box (map, scene->board->view, cell);
    if (!fray_scene_shows_box (scene, box))
      continue;
    fray_canvas_add_spot (FRAY_CANVAS (self),
                          (FrayBox){ box.x * scale, box.y * scale, box.width * scale, box.height * scale },
                          NULL, fray_scene_name_cell (scene, cell), NULL);
    count++;
  }
}

/* Drawing. */

static guint8 *
new_flags (const FrayScene *scene)
{
  return g_new0 (guint8, (gsize) scene->board->map->width * scene->board->map->height);
}

static void
flag_tiles (guint8 *flags, const FrayScene *scene, const GArray *tiles)
{
  for (guint i = 0; i < tiles->len; i++) {
    int cell = fray_scene_cell_at (scene, g_array_index (tiles, FrayTile, i));

    if (cell != FRAY_MAP_NO_CELL)
      flags[cell] = TRUE;
  }
}

static guint8 *
flag_offered (FrayStage *self, const FrayScene *scene)
{
  guint8 *flags = new_flags (scene);

  for (int cell = 0; cell < scene->board->map->width * scene->board->map->height; cell++) {
    const FrayRunOption *option = fray_stage_get_option (self, cell);

    flags[cell] = option && !option->refusal && fray_option_get_tile (option, NULL);
  }
  return flags;
}

/* The threat of the enemy at the cursor, unless it is being aimed at. */
static const FrayThreat *
find_threat_at_cursor (FrayStage *self, const FrayScene *scene, const GArray *threats)
{
  const FrayPiece *pawn = get_current_option (self) ? NULL : fray_scene_find_pawn (scene, self->cell);

  for (guint i = 0; pawn && i < threats->len; i++)
    if (g_str_equal (g_array_index (threats, FrayThreat, i).fighter, pawn->entity->id))
      return &g_array_index (threats, FrayThreat, i);
  return NULL;
}

/* One enemy's threat, or all of them if that is asked for, or else those on where one could walk. */
static guint8 *
flag_threatened (FrayStage *self, const FrayScene *scene, const guint8 *offered)
{
  const GArray *threats = get_threats (self);

  if (!threats)
    return NULL;
  const FrayThreat *one = find_threat_at_cursor (self, scene, threats);
  if (!one && !self->shows_threats && !fray_foresight_is_of_walk (self->choice.foresight))
    return NULL;

  guint8 *flags = new_flags (scene);
  if (one) {
    flag_tiles (flags, scene, one->tiles);
    return flags;
  }
  for (guint i = 0; i < threats->len; i++)
    flag_tiles (flags, scene, g_array_index (threats, FrayThreat, i).tiles);
  for (int cell = 0; !self->shows_threats && cell < scene->board->map->width * scene->board->map->height;
       cell++)
    flags[cell] &= offered[cell];
  return flags;
}

static void
mark_choice (FrayStage *self, const FrayScene *scene, FrayBoardMarks *marks)
{
  const FrayForecast *forecast = get_forecast (self);

  marks->offered = flag_offered (self, scene);
  marks->threatened = flag_threatened (self, scene, marks->offered);
  marks->picked = new_flags (scene);
  for (guint i = 0; i < self->choice.picked->len; i++)
    marks->picked[g_array_index (self->choice.picked, int, i)] = TRUE;
  if (!forecast)
    return;
  marks->area = new_flags (scene);
  flag_tiles (marks->area, scene, forecast->area);
  marks->path = g_array_new (FALSE, FALSE, sizeof (int));
  for (guint i = 0; i < forecast->path->len; i++) {
    int cell = fray_scene_cell_at (scene, g_array_index (forecast->path, FrayTile, i));
    g_array_append_val (marks->path, cell);
  }
}

static FrayBox
add_cell (FrayBox box, const FrayScene *scene, int cell)
{
  if (cell == FRAY_MAP_NO_CELL)
    return box;
  FrayBox own = fray_map_get_cell_box (scene->board->map, scene->board->view, cell);
  if (box.width == 0)
    return own;

  double left = MIN (box.x, own.x), top = MIN (box.y, own.y);
  return (FrayBox){ left, top, MAX (box.x + box.width, own.x + own.width) - left,
                    MAX (box.y + box.height, own.y + own.height) - top };
}

static void
draw_forecast (FrayStage *self, const FrayBrush *brush)
{
  const FrayScene *scene = brush->scene;
  const FrayForecast *forecast = get_forecast (self);

  if (!forecast || !get_current_option (self))
    return;
  g_autofree char *title = name_option (scene->state, get_current_option (self));
  FrayBox subject = add_cell ((FrayBox){ 0 }, scene, self->cell);

  subject = add_cell (subject, scene, find_fighter_cell (scene->state, self->choice.question->who));
  for (guint i = 0; i < forecast->area->len; i++)
    subject =
      add_cell (subject, scene, fray_scene_cell_at (scene, g_array_index (forecast->area, FrayTile, i)));
  for (guint i = 0; i < forecast->path->len; i++)
    subject =
      add_cell (subject, scene, fray_scene_cell_at (scene, g_array_index (forecast->path, FrayTile, i)));
  fray_forecast_draw (brush, forecast, title, subject);
}

/* It lies over the captions at the foot. */
static void
draw_cell_words (FrayStage *self, const FrayBrush *brush)
{
  const FrayScene *scene = brush->scene;
  FrayBox strip = scene->board->foot;
  FrayTerrainStyle terrain = fray_map_get_terrain (scene->board->map, self->cell)->style;
  g_autofree char *text = describe_cell (self, scene);

  fray_paint_fill (brush->cr, strip, 5, fray_color_mix (brush->palette->paper, brush->palette->ink, 0.1));
  fray_terrain_style_draw_swatch (brush->cr, brush->palette, terrain,
                                  (FrayBox){ strip.x + 2, strip.y + 2, strip.height - 4, strip.height - 4 });
  fray_paint_text (
    brush->cr, brush->layout, text,
    (FrayBox){ strip.x + strip.height + 3, strip.y, strip.width - strip.height - 8, strip.height },
    (FrayTextStyle){ 11, brush->palette->ink });
}

void
fray_stage_draw_board (FrayStage *self, FrayBrush *brush, FrayCursor *cursor)
{
  FrayBoardMarks marks = { self->map_cache, gtk_widget_get_scale_factor (GTK_WIDGET (self)),
                           .cursor = self->cell };

  if (self->choice.question)
    mark_choice (self, brush->scene, &marks);
  brush->board_marks = &marks;
  fray_scene_draw (brush, self->motion, cursor, self->marks);
  brush->board_marks = NULL;
  if (self->cell != FRAY_MAP_NO_CELL)
    draw_cell_words (self, brush);
  draw_forecast (self, brush);

  g_free (marks.offered);
  g_free (marks.picked);
  g_free (marks.threatened);
  g_free (marks.area);
  g_clear_pointer (&marks.path, g_array_unref);
}
