/* What the layouts share: the strip along the top, the outcome, and the words for each piece. */
#include "draw/stage/fray-scene.h"

#include "draw/stage/fray-scene-board.h"
#include "draw/stage/fray-scene-cards.h"
#include "replay/fray-log.h"
#include "replay/fray-replay-board.h"
#include "replay/fray-words.h"

#include <glib/gi18n.h>

#define TOKEN 24
#define MAX_ORDER 8
#define MAX_RANKS 8
#define BANNER 30
#define RANK_WIDTH 250
#define RANK_HEIGHT 20
#define STATS_IN_A_LINE 6
#define LEAST_BOARD_HEIGHT 120

FrayPiece *
fray_scene_add (FrayScene *scene, FrayPieceKind kind, FrayBox box, const FrayEntity *entity, char *text)
{
  FrayPiece piece = { kind, box, entity };

  piece.text = text;
  g_array_append_val (scene->pieces, piece);
  return &g_array_index (scene->pieces, FrayPiece, scene->pieces->len - 1);
}

gboolean
fray_scene_is_boss (const FrayScene *scene, const FrayEntity *fighter)
{
  return fray_value_get_bool (fray_state_get (scene->state, fighter, FRAY_ASPECT_LOOK), "boss");
}

static gboolean
shows_as (FrayState state, const FrayEntity *entity, const FrayTrack *track, const char *show)
{
  return fray_value_kind (fray_state_read (state, track, NULL)) != FRAY_VALUE_NULL &&
         g_str_equal (fray_replay_stat_show (state.replay, entity, track->id), show);
}

guint
fray_scene_list_bars (FrayState state, const FrayEntity *fighter, const FrayTrack *bars[FRAY_SCENE_MAX_BARS])
{
  const FrayTrack *health = fray_track_find (fighter->stats, fray_replay_health (state.replay));
  guint count = 0;

  if (health && shows_as (state, fighter, health, "bar"))
    bars[count++] = health;
  for (guint i = 0; i < fighter->stats->len && count < FRAY_SCENE_MAX_BARS; i++) {
    const FrayTrack *track = fighter->stats->pdata[i];
    if (track != health && shows_as (state, fighter, track, "bar") &&
        fray_value_number (fray_state_maximum (state, fighter, track->id), 1) > 0)
      bars[count++] = track;
  }
  return count;
}

double
fray_scene_fill_of (FrayState state, const FrayEntity *fighter, const FrayTrack *bar)
{
  double value = fray_value_number (fray_state_read (state, bar, NULL), 0);
  double maximum = fray_value_number (fray_state_maximum (state, fighter, bar->id), 100);

  return maximum > 0 ? CLAMP (value / maximum, 0, 1) : 0;
}

static void
clear_chip (gpointer data)
{
  g_free (((FrayChip *) data)->text);
}

static void
add_badge (GArray *chips, FrayState state, const FrayTrack *track)
{
  FrayValue *value = fray_state_read (state, track, NULL);
  FrayValue *choice = fray_replay_choice (state.replay, track->id, value);
  g_autofree char *name = fray_words_stat (state.replay, track->id);
  g_autofree char *shown = fray_words_value (state, track->id, value);
  FrayChip chip = { .id = track->id,
                    .color = fray_value_get_string (
                      choice ? choice : fray_replay_look_up (state.replay, "stats", track->id), "color") };

  if (choice)
    chip.text = g_steal_pointer (&shown);
  else if (fray_value_bool (value))
    chip.text = g_steal_pointer (&name);
  else if (fray_value_number (value, 0) != 0 || fray_value_string (value) || fray_value_length (value) > 0)
    chip.text = g_strdup_printf ("%s %s", name, shown);
  if (chip.text)
    g_array_append_val (chips, chip);
}

/* Adds the badges that name a team, or else all the others. */
static void
add_badges (GArray *chips, FrayState state, const FrayEntity *entity, gboolean of_team)
{
  for (guint i = 0; i < entity->stats->len; i++) {
    const FrayTrack *track = entity->stats->pdata[i];
    gboolean is_team = fray_value_get_bool (fray_replay_look_up (state.replay, "stats", track->id), "team");
    if (is_team == of_team && shows_as (state, entity, track, "badge"))
      add_badge (chips, state, track);
  }
}

GArray *
fray_scene_list_chips (FrayState state, const FrayEntity *entity)
{
  GArray *chips = g_array_new (FALSE, FALSE, sizeof (FrayChip));

  g_array_set_clear_func (chips, clear_chip);
  FRAY_VALUE_EACH (effect, fray_state_get (state, entity, FRAY_ASPECT_EFFECTS)) {
    const char *id = fray_value_get_string (effect, "effect");
    const char *nature = fray_value_get_string (fray_replay_look_up (state.replay, "effects", id), "nature");
    GString *text = g_string_new (fray_replay_name (state.replay, "effects", id));

    if (fray_value_get_number (effect, "stacks", 1) > 1)
      g_string_append_printf (text, " ×%.0f", fray_value_get_number (effect, "stacks", 1));
    if (fray_value_get_number (effect, "rounds", 0) > 0)
      g_string_append_printf (text, " %.0f", fray_value_get_number (effect, "rounds", 0));
    FrayChip chip = { g_string_free (text, FALSE), NULL, nature ? nature : "", id };
    g_array_append_val (chips, chip);
  }
  /* A team says more of a fighter than its other badges, so it goes where it is sure to fit. */
  add_badges (chips, state, entity, TRUE);
  add_badges (chips, state, entity, FALSE);
  return chips;
}

void
fray_scene_append_holdings (const FrayScene *scene, GString *text, const FrayEntity *entity)
{
  g_autofree char *bars = fray_words_bars (scene->state, entity);
  g_autoptr (GArray) chips = fray_scene_list_chips (scene->state, entity);

  if (*bars)
    g_string_append_printf (text, " · %s", bars);
  for (guint i = 0; i < chips->len; i++)
    g_string_append_printf (text, " · %s", g_array_index (chips, FrayChip, i).text);
  for (guint i = 0; i < entity->items->len; i++) {
    const FrayTrack *track = entity->items->pdata[i];
    double count = fray_value_number (fray_state_read (scene->state, track, NULL), 0);
    if (count > 0)
      g_string_append_printf (text, " · %s ×%.0f", fray_replay_name (scene->state.replay, "items", track->id),
                              count);
  }
}

typedef struct {
  const FrayEntity *fighter;
  double clock;
} Turn;

static int
compare_turns (gconstpointer a, gconstpointer b)
{
  double first = ((const Turn *) a)->clock;
  double second = ((const Turn *) b)->clock;
  return (first > second) - (first < second);
}

const char *
fray_scene_get_actor (const FrayScene *scene)
{
  const FrayReplay *replay = scene->state.replay;
  FrayValue *phases =
    fray_state_get (scene->state, fray_replay_target (replay, "battle"), FRAY_ASPECT_PHASES);
  guint action = scene->beat->action;

  if (scene->beat->question != FRAY_NO_INDEX) {
    const FrayRunQuestion *question = scene->timeline->run->questions->pdata[scene->beat->question];
    return question->who;
  }
  while (action != FRAY_NO_INDEX && !fray_log_heads (fray_replay_action (replay, action)))
    action = (guint) fray_replay_action (replay, action)->parent;
  if (scene->beat->kind == FRAY_BEAT_END)
    return NULL;
  if (action != FRAY_NO_INDEX)
    return fray_value_get_string (fray_replay_action (replay, action)->value, "actor");
  return fray_value_get_string (fray_value_at (phases, 0), "target");
}

/* The position of the one who acts, or FRAY_NO_INDEX. */
static guint
find_current_turn (const FrayScene *scene, const GArray *turns)
{
  const char *actor = fray_scene_get_actor (scene);

  for (guint i = 0; i < turns->len; i++)
    if (g_strcmp0 (g_array_index (turns, Turn, i).fighter->id, actor) == 0)
      return i;
  return FRAY_NO_INDEX;
}

/* The order is a list of fighters that the battle has, or a clock that each fighter has. Returns the width
 * that it takes at the right of the strip. */
static double
lay_order (FrayScene *scene)
{
  const GPtrArray *fighters = fray_replay_entities (scene->state.replay, FRAY_ENTITY_FIGHTER);
  g_autoptr (GArray) turns = g_array_new (FALSE, FALSE, sizeof (Turn));
  const char *stat = NULL;

  FRAY_VALUE_EACH (row, fray_value_get (fray_value_get (scene->state.replay->root, "glossary"), "stats"))
    if (!stat && g_strcmp0 (fray_value_get_string (row, "show"), "order") == 0)
      stat = fray_value_get_string (row, "id");
  for (guint i = 0; stat && i < fighters->len; i++) {
    Turn turn = { fighters->pdata[i] };
    if (g_str_equal (fray_state_place (scene->state, turn.fighter), "field") &&
        fray_value_to_number (fray_state_stat (scene->state, turn.fighter, stat), &turn.clock))
      g_array_append_val (turns, turn);
  }
  g_array_sort (turns, compare_turns);
  FRAY_VALUE_EACH (id,
                   fray_state_stat (scene->state, fray_replay_target (scene->state.replay, "battle"), stat)) {
    Turn turn = { fray_replay_target (scene->state.replay, fray_value_string (id)) };
    if (turn.fighter && turn.fighter->kind == FRAY_ENTITY_FIGHTER &&
        g_str_equal (fray_state_place (scene->state, turn.fighter), "field"))
      g_array_append_val (turns, turn);
  }

  /* In a plain scene the round's words need most of the strip. */
  double room = scene->box.width * (scene->is_plain ? 0.3 : 0.5);
  double label = scene->is_plain ? 0 : 56;
  guint count = MIN (turns->len, MIN (MAX_ORDER, (guint) (room / TOKEN)));
  double left = scene->box.width - 6 - count * (TOKEN + 3);
  if (count == 0)
    return 0;
  if (label > 0)
    fray_scene_add (scene, FRAY_PIECE_CAPTION, (FrayBox){ left - label, 3, label - 6, TOKEN }, NULL,
                    g_strdup (_ ("Order")))
      ->align = 1;

  /* Of an order that is too long, the strip shows the part with the current turn. */
  guint current = find_current_turn (scene, turns);
  guint first = current != FRAY_NO_INDEX && current >= count ? MIN (current, turns->len - count) : 0;
  for (guint i = first; i < first + count; i++) {
    FrayBox box = { left + (i - first) * (TOKEN + 3), 3, TOKEN, TOKEN };
    FrayPiece *token = fray_scene_add (scene, FRAY_PIECE_TOKEN, box, g_array_index (turns, Turn, i).fighter,
                                       g_strdup_printf (_ ("Turn %u"), i + 1));
    token->strong = i == current;
  }
  return scene->box.width - left + label;
}

static void
lay_head (FrayScene *scene)
{
  const FrayEntity *battle = fray_replay_target (scene->state.replay, "battle");
  g_autofree char *round = fray_words_when (scene->state, scene->beat->round);
  GString *text = g_string_new (round);
  double taken = lay_order (scene);

  fray_scene_append_holdings (scene, text, battle);
  fray_scene_add (scene, FRAY_PIECE_CAPTION, (FrayBox){ 12, 3, scene->box.width - taken - 20, TOKEN }, NULL,
                  g_string_free (text, FALSE))
    ->strong = TRUE;
}

/* It takes the top of @area, so that it covers nobody. */
static void
lay_outcome (FrayScene *scene, FrayBox *area)
{
  const FrayReplay *replay = scene->state.replay;
  FrayValue *ranking = fray_value_get (fray_value_get (replay->root, "outcome"), "ranking");
  guint ranks = MIN (fray_value_length (ranking), MAX_RANKS);
  guint columns = CLAMP ((guint) (area->width / RANK_WIDTH), 1, MAX (ranks, 1));
  guint rows = (ranks + columns - 1) / columns;
  char *outcome = scene->beat->kind == FRAY_BEAT_END ? fray_words_outcome (replay) : NULL;
  double width = MIN (area->width, 620);
  double pitch = MIN (area->width / columns, 1.5 * RANK_WIDTH);
  double taken = MIN (BANNER + 4 + rows * (RANK_HEIGHT + 2), area->height - 60);

  if (!outcome)
    return;
  fray_scene_add (scene, FRAY_PIECE_OUTCOME,
                  (FrayBox){ (scene->box.width - width) / 2, area->y, width, BANNER }, NULL, outcome)
    ->strong = TRUE;
  for (guint i = 0; i < ranks; i++) {
    guint row = i / columns;
    FrayBox box = { (scene->box.width - columns * pitch) / 2 + i % columns * pitch + 1,
                    area->y + BANNER + 2 + row * (RANK_HEIGHT + 2), pitch - 2, RANK_HEIGHT };
    fray_scene_add (scene, FRAY_PIECE_OUTCOME, box, NULL,
                    fray_words_rank (replay, fray_value_at (ranking, i)));
  }
  area->y += taken;
  area->height -= taken;
}

static void
clear_piece (gpointer data)
{
  g_free (((FrayPiece *) data)->text);
}

static gboolean
has_layout (const FrayReplay *replay, const char *layout)
{
  return g_strcmp0 (fray_value_get_string (replay->root, "layout"), layout) == 0;
}

gboolean
fray_scene_shows_cards (const FrayReplay *replay)
{
  if (has_layout (replay, "formations") || fray_replay_grid (replay))
    return FALSE;
  return has_layout (replay, "table") || has_layout (replay, "hand") ||
         fray_replay_entities (replay, FRAY_ENTITY_ZONE)->len > 0;
}

double
fray_scene_choose_scale (const FrayReplay *replay, FrayBox size)
{
  /* Room for six a side, or for a full table. */
  double height = fray_scene_shows_cards (replay) ? 450 : 350;

  return CLAMP (MIN (size.width / 740, size.height / height), 1, 4);
}

/* What is left of a scene of this size for its layout. */
static FrayBox
find_area (double width, double height)
{
  return (FrayBox){ 6, FRAY_SCENE_HEAD, MAX (width - 12, 60), MAX (height - FRAY_SCENE_HEAD - 4, 60) };
}

static gboolean
has_room_for (const FrayReplay *replay, guint count, double width, double height)
{
  FrayBox area = find_area (width, height);

  if (fray_replay_grid (replay))
    return area.height >= LEAST_BOARD_HEIGHT;
  if (has_layout (replay, "hand"))
    area.height -= FRAY_LEAST_HAND_HEIGHT;
  return fray_scene_has_room_for_roster (count, area);
}

double
fray_scene_choose_large_scale (const FrayReplay *replay, FrayBox size)
{
  const GPtrArray *fighters = fray_replay_entities (replay, FRAY_ENTITY_FIGHTER);
  double usual = fray_scene_choose_scale (replay, size);
  guint count = 0;

  for (guint i = 0; i < fighters->len; i++)
    count += g_str_equal (fray_state_place (fray_state_at (replay, 0), fighters->pdata[i]), "field");
  for (int tenths = 20; tenths > usual * 10; tenths--)
    if (has_room_for (replay, count, size.width * 10 / tenths, size.height * 10 / tenths))
      return tenths / 10.0;
  return usual;
}

const char *
fray_scene_find_near_side (const FrayReplay *replay)
{
  const char *viewer = fray_value_get_string (replay->root, "viewer");
  FrayValue *people = fray_value_get (fray_value_get (replay->root, "inputs"), "people");

  return viewer ? viewer : fray_value_string (fray_value_at (people, 0));
}

static FrayScene *
new_scene (const FrayTimeline *timeline, guint beat, FrayBox box, const char *near, gboolean is_plain)
{
  FrayScene *scene = g_new0 (FrayScene, 1);
  FrayBox area = find_area (box.width, box.height);

  scene->timeline = timeline;
  scene->beat = fray_timeline_beat (timeline, beat);
  scene->state = fray_state_at (timeline->replay, scene->beat->seq);
  scene->box = box;
  scene->is_plain = is_plain;
  scene->is_table = fray_scene_shows_cards (timeline->replay) && !has_layout (timeline->replay, "hand");
  scene->pieces = g_array_new (FALSE, FALSE, sizeof (FrayPiece));
  g_array_set_clear_func (scene->pieces, clear_piece);
  lay_head (scene);
  lay_outcome (scene, &area);
  if (fray_replay_grid (timeline->replay)) {
    fray_scene_lay_board (scene, area);
    return scene;
  }
  if (scene->is_table)
    fray_scene_lay_table (scene, area, near);
  else if (has_layout (timeline->replay, "hand"))
    fray_scene_lay_hand (scene, area, near);
  else
    fray_scene_lay_formations (scene, area);
  fray_scene_lay_signs (scene);
  return scene;
}

FrayScene *
fray_scene_new (const FrayTimeline *timeline, guint beat, FrayBox box, const char *near)
{
  return new_scene (timeline, beat, box, near, FALSE);
}

FrayScene *
fray_scene_new_plain (const FrayTimeline *timeline, guint beat, FrayBox box, const char *near)
{
  return new_scene (timeline, beat, box, near, TRUE);
}

void
fray_scene_free (FrayScene *scene)
{
  g_clear_pointer (&scene->board, fray_scene_board_free);
  g_array_unref (scene->pieces);
  g_free (scene);
}

const FrayPiece *
fray_scene_find (const FrayScene *scene, const FrayEntity *fighter)
{
  FrayPieceKind best = scene->board ? FRAY_PIECE_PAWN : FRAY_PIECE_FIGHTER;
  const FrayPiece *token = NULL;

  for (guint i = 0; fighter && i < scene->pieces->len; i++) {
    const FrayPiece *piece = &g_array_index (scene->pieces, FrayPiece, i);
    if (piece->entity == fighter && piece->kind == best)
      return piece;
    if (piece->entity == fighter && piece->kind == FRAY_PIECE_TOKEN)
      token = piece;
  }
  return token;
}

static char *
name_fighter (const FrayScene *scene, const FrayEntity *fighter)
{
  g_autofree char *name = fray_words_target (scene->state, fighter->id);
  g_autofree char *bars = fray_words_bars (scene->state, fighter);
  g_autoptr (GArray) chips = fray_scene_list_chips (scene->state, fighter);
  GString *text = g_string_new (name);

  if (*bars)
    g_string_append_printf (text, ": %s", bars);
  for (guint i = 0; i < chips->len; i++)
    g_string_append_printf (text, " · %s", g_array_index (chips, FrayChip, i).text);
  if (fray_scene_is_boss (scene, fighter))
    g_string_append_printf (text, " · %s", _ ("Boss"));
  if (g_str_equal (fray_state_place (scene->state, fighter), "fallen"))
    g_string_append_printf (text, " · %s", _ ("Fallen"));
  return g_string_free (text, FALSE);
}

char *
fray_scene_name_piece (const FrayScene *scene, const FrayPiece *piece)
{
  g_autofree char *name = NULL;

  switch (piece->kind) {
  case FRAY_PIECE_FIGHTER:
  case FRAY_PIECE_PAWN:
    return name_fighter (scene, piece->entity);
  case FRAY_PIECE_TOKEN:
    name = name_fighter (scene, piece->entity);
    return g_strdup_printf ("%s: %s", piece->text, name);
  case FRAY_PIECE_ICON:
  case FRAY_PIECE_CARD:
  case FRAY_PIECE_INTENT:
  case FRAY_PIECE_GAUGE:
    return fray_scene_name_sign (scene, piece);
  case FRAY_PIECE_PILE: {
    guint count = fray_value_length (fray_state_get (scene->state, piece->entity, FRAY_ASPECT_CARDS));
    name = fray_words_zone (scene->state, piece->entity->id);
    return g_strdup_printf (ngettext ("%s: %u card", "%s: %u cards", count), name, count);
  }
  default:
    return g_strdup (piece->text);
  }
}

/* Adds "NAME: DESCRIPTION" on a line of its own. */
static void
append_row (GString *text, const char *name, const FrayValue *row)
{
  const char *description = fray_value_text (fray_value_get (row, "description"), NULL);

  if (text->len > 0)
    g_string_append_c (text, '\n');
  g_string_append (text, name);
  if (description && *description)
    g_string_append (text, ": ");
  if (description && *description)
    g_string_append (text, description);
}

/* A tooltip does not wrap, so they come a few to a line. */
static void
append_unshown_stats (const FrayScene *scene, GString *text, const FrayEntity *fighter)
{
  const FrayReplay *replay = scene->state.replay;
  guint count = 0;

  for (guint i = 0; i < fighter->stats->len; i++) {
    const FrayTrack *track = fighter->stats->pdata[i];
    FrayValue *value = fray_state_read (scene->state, track, NULL);

    if (fray_value_kind (value) != FRAY_VALUE_NUMBER || g_str_has_prefix (track->id, "max_") ||
        !shows_as (scene->state, fighter, track, "none") ||
        fray_value_get_bool (fray_replay_look_up (replay, "stats", track->id), "quiet"))
      continue;
    g_autofree char *name = fray_words_stat (replay, track->id);
    g_autofree char *shown = fray_words_value (scene->state, track->id, value);

    if (text->len > 0)
      g_string_append (text, count % STATS_IN_A_LINE == 0 ? "\n" : " · ");
    g_string_append_printf (text, "%s %s", name, shown);
    count++;
  }
}

char *
fray_scene_detail_piece (const FrayScene *scene, const FrayPiece *piece)
{
  const FrayReplay *replay = scene->state.replay;
  FrayValue *look = fray_state_get (scene->state, piece->entity, FRAY_ASPECT_LOOK);

  if (piece->kind != FRAY_PIECE_FIGHTER && piece->kind != FRAY_PIECE_TOKEN && piece->kind != FRAY_PIECE_PAWN)
    return fray_scene_detail_sign (scene, piece);

  GString *text = g_string_new (NULL);
  if (piece->kind == FRAY_PIECE_PAWN) {
    g_autofree char *cell = fray_scene_name_cell (scene, fray_scene_cell_of (scene, piece->entity));
    g_string_append (text, cell);
    fray_scene_append_signs (scene, text, piece->entity);
  }
  append_unshown_stats (scene, text, piece->entity);
  FRAY_VALUE_EACH (effect, fray_state_get (scene->state, piece->entity, FRAY_ASPECT_EFFECTS)) {
    g_autofree char *name = fray_words_effect (scene->state, effect);
    append_row (text, name,
                fray_replay_look_up (replay, "effects", fray_value_get_string (effect, "effect")));
  }
  FRAY_VALUE_EACH (skill, fray_state_get (scene->state, piece->entity, FRAY_ASPECT_SKILLS))
    append_row (text, fray_replay_name (replay, "skills", fray_value_string (skill)),
                fray_replay_look_up (replay, "skills", fray_value_string (skill)));
  FRAY_VALUE_EACH (item, fray_value_get (look, "equipment"))
    append_row (text, fray_replay_name (replay, "items", fray_value_string (item)),
                fray_replay_look_up (replay, "items", fray_value_string (item)));
  return g_string_free (text, FALSE);
}
