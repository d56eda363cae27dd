/* Animates the stage: bars ease to their values, numbers float up, visual effects burst, and the actor lunges
 * or shoots. */
#include "draw/stage/fray-motion.h"

#include "draw/stage/fray-scene-board.h"
#include "draw/stage/fray-visual.h"
#include "replay/fray-words.h"

#include <glib/gi18n.h>
#include <math.h>

#define FLOAT_SECONDS 1.3
#define FLASH_SECONDS 0.3
#define BURST_SECONDS 0.7
#define EASE_RATE 5.0
#define MAX_STEP 80 /* A move over more results than this is a jump, and shows no numbers. */
#define MAX_FLOATERS 64
#define MAX_STACKED 3
#define WIDEST_FLOATER 220

typedef struct {
  double shown[FRAY_SCENE_MAX_BARS], wanted[FRAY_SCENE_MAX_BARS];
  double flash;
  const FrayVisual *visual; /* That bursts on it, or NULL. */
  double burst;             /* How far that has come, from 0 to 1. */
} Body;

typedef struct {
  const FrayEntity *fighter;
  char *text;
  FrayResultType type;
  guint stacked; /* How many came to the same fighter just before it. */
  double age;
} Floater;

struct FrayMotion {
  GArray *bodies; /* By the fighter's index. */
  GArray *floaters;
  guint seq;
};

static void
clear_floater (gpointer data)
{
  g_free (((Floater *) data)->text);
}

FrayMotion *
fray_motion_new (void)
{
  FrayMotion *motion = g_new0 (FrayMotion, 1);

  motion->bodies = g_array_new (FALSE, TRUE, sizeof (Body));
  motion->floaters = g_array_new (FALSE, FALSE, sizeof (Floater));
  g_array_set_clear_func (motion->floaters, clear_floater);
  fray_motion_reset (motion);
  return motion;
}

void
fray_motion_free (FrayMotion *motion)
{
  g_array_unref (motion->floaters);
  g_array_unref (motion->bodies);
  g_free (motion);
}

void
fray_motion_reset (FrayMotion *motion)
{
  g_array_set_size (motion->bodies, 0);
  g_array_set_size (motion->floaters, 0);
  motion->seq = FRAY_NO_INDEX;
}

static char *
dup_floater_text (FrayState state, const FrayResult *result)
{
  const char *note = fray_value_text (fray_value_get (result->value, "note"), NULL);

  if (result->type == FRAY_RESULT_MISS)
    return g_strdup (note ? note : _ ("Miss"));
  if (result->type == FRAY_RESULT_EFFECT_ADDED)
    return g_strdup (
      fray_replay_name (state.replay, "effects", fray_value_get_string (result->value, "effect")));
  if (result->type != FRAY_RESULT_DAMAGE && result->type != FRAY_RESULT_HEAL)
    return NULL;
  return fray_words_amount (state.replay, state.seq);
}

static void
add_floater (FrayMotion *motion, FrayState state, const FrayResult *result, gboolean animate)
{
  Floater floater = { fray_replay_target (state.replay, fray_value_get_string (result->value, "target")),
                      NULL, result->type };

  if (!floater.fighter || floater.fighter->kind != FRAY_ENTITY_FIGHTER ||
      motion->floaters->len >= MAX_FLOATERS)
    return;
  for (guint i = 0; i < motion->floaters->len; i++) {
    const Floater *other = &g_array_index (motion->floaters, Floater, i);
    floater.stacked += other->fighter == floater.fighter && other->age < FLOAT_SECONDS / 3;
  }
  floater.text = floater.stacked < MAX_STACKED ? dup_floater_text (state, result) : NULL;
  if (floater.text)
    g_array_append_val (motion->floaters, floater);
  if (animate && result->type == FRAY_RESULT_DAMAGE)
    g_array_index (motion->bodies, Body, floater.fighter->index).flash = 1;
}

/* Where nothing is to move, a burst stands still until the next step, as the numbers do. */
static void
add_burst (FrayMotion *motion, const FrayReplay *replay, guint seq, gboolean animate)
{
  const FrayEntity *target =
    fray_replay_target (replay, fray_value_get_string (fray_replay_result (replay, seq)->value, "target"));
  const FrayVisual *visual = fray_visual_of_result (replay, seq);

  if (!visual || !target || target->kind != FRAY_ENTITY_FIGHTER)
    return;
  Body *body = &g_array_index (motion->bodies, Body, target->index);
  /* What comes with a blow, such as its poison, does not cut the blow short. */
  if (body->visual && body->burst <= FRAY_VISUAL_STILL)
    return;
  body->visual = visual;
  body->burst = animate ? 0 : FRAY_VISUAL_STILL;
}

/* How many results came before the latest action that has any. */
static guint
count_earlier_results (FrayCursor *cursor)
{
  guint seq = fray_cursor_get_beat (cursor)->seq;

  for (guint i = fray_cursor_get_position (cursor); i > 0; i--) {
    const FrayBeat *beat = fray_timeline_beat (fray_cursor_get_timeline (cursor), i - 1);
    if (beat->ends_action && beat->seq < seq)
      return beat->seq;
  }
  return 0;
}

guint
fray_motion_count_numbers (const FrayMotion *motion)
{
  return motion->floaters->len;
}

void
fray_motion_move (FrayMotion *motion, FrayCursor *cursor, gboolean animate)
{
  FrayState state = fray_cursor_get_state (cursor);
  const GPtrArray *fighters = fray_replay_entities (state.replay, FRAY_ENTITY_FIGHTER);
  gboolean is_step = state.seq >= motion->seq && state.seq - motion->seq <= MAX_STEP;
  /* The numbers of actions that were skipped would lie in a heap. */
  guint from = is_step ? MAX (motion->seq, count_earlier_results (cursor)) : state.seq;
  gboolean starts_afresh = !is_step || !animate || from > motion->seq;

  g_array_set_size (motion->bodies, fighters->len);
  for (guint i = 0; i < fighters->len; i++) {
    const FrayEntity *fighter = fighters->pdata[i];
    const FrayTrack *bars[FRAY_SCENE_MAX_BARS];
    Body *body = &g_array_index (motion->bodies, Body, i);

    for (guint bar = fray_scene_list_bars (state, fighter, bars); bar > 0; bar--)
      body->wanted[bar - 1] = fray_scene_fill_of (state, fighter, bars[bar - 1]);
    if (!animate || motion->seq == FRAY_NO_INDEX || fighter->born > motion->seq)
      memcpy (body->shown, body->wanted, sizeof body->shown);
    if (starts_afresh)
      body->visual = NULL;
  }
  if (starts_afresh)
    g_array_set_size (motion->floaters, 0);
  for (guint seq = from + 1; seq <= state.seq; seq++) {
    add_floater (motion, fray_state_at (state.replay, seq), fray_replay_result (state.replay, seq), animate);
    add_burst (motion, state.replay, seq, animate);
  }
  motion->seq = state.seq;
}

gboolean
fray_motion_advance (FrayMotion *motion, double seconds)
{
  gboolean moving = FALSE;

  for (guint i = 0; i < motion->bodies->len; i++) {
    Body *body = &g_array_index (motion->bodies, Body, i);
    body->flash = MAX (body->flash - seconds / FLASH_SECONDS, 0);
    body->burst += seconds / BURST_SECONDS;
    if (body->burst >= 1)
      body->visual = NULL;
    moving |= body->visual != NULL;
    for (guint bar = 0; bar < FRAY_SCENE_MAX_BARS; bar++) {
      double gap = (body->shown[bar] - body->wanted[bar]) * exp (-seconds * EASE_RATE);
      body->shown[bar] = body->wanted[bar] + (fabs (gap) > 0.003 ? gap : 0);
      moving |= fabs (gap) > 0.003 || body->flash > 0;
    }
  }
  for (guint i = motion->floaters->len; i > 0; i--) {
    Floater *floater = &g_array_index (motion->floaters, Floater, i - 1);
    floater->age += seconds;
    if (floater->age >= FLOAT_SECONDS)
      g_array_remove_index (motion->floaters, i - 1);
  }
  return moving || motion->floaters->len > 0;
}

static double
ease_out (double share)
{
  return 1 - pow (1 - CLAMP (share, 0, 1), 3);
}

/* Of no size when the fighter is not on the stage. */
static FrayBox
find_emblem (const FrayScene *scene, const FrayEntity *fighter)
{
  const FrayPiece *piece = fray_scene_find (scene, fighter);

  return piece ? fray_piece_emblem_box (scene, piece) : (FrayBox){ 0 };
}

/* The middle of a fighter's emblem, and its size. */
static FrayBox
locate (const FrayScene *scene, const FrayEntity *fighter)
{
  FrayBox box = find_emblem (scene, fighter);

  return (FrayBox){ box.x + box.width / 2, box.y + box.height / 2, box.width, box.height };
}

static void
pose_lunge (const FrayScene *scene, const FraySegment *segment, double progress, FrayPose *pose)
{
  FrayBox from = locate (scene, segment->actor);
  FrayBox to = locate (scene, segment->target);
  double distance = hypot (to.x - from.x, to.y - from.y);
  double impact = fray_segment_impact (segment);
  double reach =
    progress < impact ? pow (progress / impact, 2.5) : 1 - ease_out ((progress - impact) / (1 - impact));

  if (to.width == 0 || distance < 1)
    return;
  reach *= MAX (1 - (from.width + to.width) * 0.4 / distance, 0.2);
  pose->dx += (to.x - from.x) * reach;
  pose->dy += (to.y - from.y) * reach;
}

static void
pose_walk (const FrayScene *scene, const FraySegment *segment, double progress, FrayPose *pose)
{
  int cell = scene->board ? fray_scene_cell_of (scene, segment->actor) : FRAY_MAP_NO_CELL;
  FrayMapPoint walker = { 0 };

  if (cell == FRAY_MAP_NO_CELL || !fray_scene_follow_walk (scene, segment->seq, progress, &walker))
    return;
  FrayMapPoint rest = fray_map_get_center (scene->board->map, scene->board->view, cell);
  pose->dx += walker.x - rest.x;
  pose->dy += walker.y - rest.y;
}

static void
pose_actor (const FrayScene *scene, const FraySegment *segment, double progress, double outwards,
            FrayPose *pose)
{
  switch (segment->kind) {
  case FRAY_SEGMENT_MELEE:
    pose_lunge (scene, segment, progress, pose);
    break;
  case FRAY_SEGMENT_WALK:
    pose_walk (scene, segment, progress, pose);
    break;
  case FRAY_SEGMENT_ENTER:
    pose->scale = ease_out (progress);
    break;
  case FRAY_SEGMENT_SWAP:
    pose->scale = 1 - progress * progress;
    pose->dx += outwards * 50 * progress;
    break;
  case FRAY_SEGMENT_FLEE:
    pose->dx += outwards * scene->box.width / 3 * progress * progress;
    pose->dy -= fabs (sin (progress * 3 * G_PI)) * 10;
    pose->opacity = 1 - progress * progress;
    break;
  case FRAY_SEGMENT_FALL:
    pose->dy += 10 * sin (progress * G_PI);
    pose->opacity = 1 - 0.7 * ease_out (progress);
    break;
  default:
    pose->scale = 1 + 0.1 * sin (MIN (progress * 2, 1) * G_PI);
  }
}

void
fray_motion_pose (const FrayMotion *motion, FrayCursor *cursor, const FrayScene *scene,
                  const FrayPiece *piece, FrayPose *pose)
{
  double progress = 0;
  const FraySegment *segment = cursor ? fray_cursor_get_segment (cursor, &progress) : NULL;
  double outwards = piece->align > 0 ? 1 : -1;

  *pose = (FrayPose){ pose->mark, .scale = 1, .opacity = 1 };
  if ((piece->kind != FRAY_PIECE_FIGHTER && piece->kind != FRAY_PIECE_TOKEN &&
       piece->kind != FRAY_PIECE_PAWN) ||
      piece->entity->index >= motion->bodies->len)
    return;
  const Body *body = &g_array_index (motion->bodies, Body, piece->entity->index);
  pose->fills = body->shown;
  pose->flash = body->flash;
  pose->dx = 6 * body->flash * sin (body->flash * 5 * G_PI);
  /* On a board only the pawns act, and none leaves by the side of the stage. */
  if (scene->board && piece->kind != FRAY_PIECE_PAWN)
    return;
  if (scene->board)
    outwards = 0;
  if (cursor && fray_cursor_get_playback (cursor) == FRAY_PLAYBACK_ENTRANCE) {
    pose->dx = scene->is_table ? 0 : outwards * scene->box.width / 3 * (1 - ease_out (progress));
    pose->opacity = ease_out (progress);
  } else if (segment && segment->actor == piece->entity) {
    pose_actor (scene, segment, progress, outwards, pose);
  }
}

static void
draw_missiles (const FrayBrush *brush, const FraySegment *segment, double share)
{
  const FrayScene *scene = brush->scene;
  const FrayReplay *replay = scene->state.replay;
  FrayBox from = find_emblem (scene, segment->actor);
  FrayValue *targets = fray_value_get (fray_replay_action (replay, segment->action)->value, "targets");

  for (guint i = 0; from.width > 0 && i < CLAMP (fray_value_length (targets), 1, MAX_FLOATERS); i++) {
    const FrayEntity *target = fray_replay_target (replay, fray_value_string (fray_value_at (targets, i)));
    FrayBox to = find_emblem (scene, target ? target : segment->target);

    if (to.width > 0)
      fray_visual_draw_flight (brush->cr, fray_visual_of_action (replay, segment->action),
                               fray_color_of_fighter (scene->state, segment->actor), from, to, share);
  }
}

static void
draw_bursts (const FrayMotion *motion, const FrayBrush *brush)
{
  const GPtrArray *fighters = fray_replay_entities (brush->scene->state.replay, FRAY_ENTITY_FIGHTER);

  for (guint i = 0; i < motion->bodies->len; i++) {
    const Body *body = &g_array_index (motion->bodies, Body, i);
    FrayBox on = body->visual ? find_emblem (brush->scene, fighters->pdata[i]) : (FrayBox){ 0 };

    if (on.width > 0)
      fray_visual_draw_burst (brush->cr, body->visual, on, on.x < brush->scene->box.width / 2, body->burst);
  }
}

static guint32
floater_color (FrayResultType type)
{
  if (type == FRAY_RESULT_DAMAGE)
    return 0xff8a75;
  return type == FRAY_RESULT_HEAL ? 0x8ff0a4 : 0xffffff;
}

static void
draw_floater (const FrayBrush *brush, const Floater *floater)
{
  FrayBox at = locate (brush->scene, floater->fighter);
  double share = floater->age / FLOAT_SECONDS;
  double opacity = MIN ((1 - share) * 3, 1);
  gboolean is_number = floater->type <= FRAY_RESULT_HEAL;
  double pitch = CLAMP (at.width * 0.36, 18, 31);
  double size = pitch * (is_number ? 0.85 : 0.68);
  guint32 color = floater_color (floater->type);

  if (at.width == 0 || (brush->scene->board && !fray_scene_shows_box (brush->scene, at)))
    return;
  FrayTextStyle style = { size, fray_color_fade (fray_color_from_hex (color), opacity), TRUE,
                          .outline = { 0.1, 0.08, 0.12, opacity * 0.9 } };
  double width = fray_paint_measure (brush->layout, floater->text, style, WIDEST_FLOATER, 0);
  double x = CLAMP (at.x - width / 2, 2, MAX (brush->scene->box.width - width - 2, 2));
  /* The lines of one fighter are all as far apart as its numbers need. */
  double y =
    MAX (at.y - at.height * 0.45 - pitch * 0.6 - 20 * ease_out (share), 2) + floater->stacked * pitch;

  fray_paint_text (brush->cr, brush->layout, floater->text, (FrayBox){ x, y, WIDEST_FLOATER, pitch }, style);
}

void
fray_motion_draw (const FrayMotion *motion, FrayCursor *cursor, const FrayBrush *brush)
{
  double progress = 0;
  const FraySegment *segment = cursor ? fray_cursor_get_segment (cursor, &progress) : NULL;

  if (segment && segment->kind == FRAY_SEGMENT_RANGED && progress < fray_segment_impact (segment))
    draw_missiles (brush, segment, progress / fray_segment_impact (segment));
  draw_bursts (motion, brush);
  for (guint i = 0; i < motion->floaters->len; i++)
    draw_floater (brush, &g_array_index (motion->floaters, Floater, i));
}
