/* Divides a timeline into the segments that playback shows one at a time, and says how long each takes. */
#include "debug/fray-segments.h"

#include "replay/fray-replay-board.h"

#define LONGEST_WALK 1.5 /* Seconds. */
#define BRIEF 0.02       /* Likewise. */

static const struct {
  double seconds, impact;
} timings[] = {
  [FRAY_SEGMENT_PAUSE] = { 0.2, 0 },     [FRAY_SEGMENT_ENTER] = { 0.5, 0 },
  [FRAY_SEGMENT_MELEE] = { 0.8, 0.4 },   [FRAY_SEGMENT_RANGED] = { 0.8, 0.5 },
  [FRAY_SEGMENT_EFFECT] = { 0.55, 0.3 }, [FRAY_SEGMENT_SWAP] = { 0.45, 1 },
  [FRAY_SEGMENT_FLEE] = { 0.6, 1 },      [FRAY_SEGMENT_FALL] = { 0.6, 1 },
  [FRAY_SEGMENT_WALK] = { 0.12, 1 }, /* For each step. */
};

static const FrayEntity *
find_fighter (const FrayReplay *replay, const char *id)
{
  const FrayEntity *entity = fray_replay_target (replay, id);
  return entity && entity->kind == FRAY_ENTITY_FIGHTER ? entity : NULL;
}

/* The innermost action with a line of its own, among @index and those that hold it. */
static guint
find_headed (const FrayReplay *replay, guint index)
{
  while (index != FRAY_NO_INDEX && !fray_log_heads (fray_replay_action (replay, index)))
    index = (guint) fray_replay_action (replay, index)->parent;
  return index;
}

/* PAUSE unless the result at @seq brings a fighter onto the field, moves it, or takes it off. */
static FraySegmentKind
kind_of_result (const FrayReplay *replay, guint seq)
{
  const FrayResult *result = fray_replay_result (replay, seq);

  if (result->type == FRAY_RESULT_WALK)
    return FRAY_SEGMENT_WALK;
  if (result->type == FRAY_RESULT_WARP)
    return FRAY_SEGMENT_ENTER;
  if (result->type != FRAY_RESULT_PLACE && result->type != FRAY_RESULT_CREATE)
    return FRAY_SEGMENT_PAUSE;
  const FrayEntity *fighter = find_fighter (replay, fray_value_get_string (result->value, "target"));
  const char *place = fray_state_place (fray_state_at (replay, seq), fighter);
  if (g_str_equal (place, "field"))
    return FRAY_SEGMENT_ENTER;
  if (!g_str_equal (fray_state_place (fray_state_at (replay, seq - 1), fighter), "field"))
    return FRAY_SEGMENT_PAUSE;
  if (g_str_equal (place, "fallen"))
    return FRAY_SEGMENT_FALL;
  return g_str_equal (place, "gone") ? FRAY_SEGMENT_FLEE : FRAY_SEGMENT_SWAP;
}

static void
open_action (const FrayReplay *replay, FraySegment *segment, guint index)
{
  FrayValue *action = fray_replay_action (replay, index)->value;
  const char *cue = fray_value_get_string (action, "cue");

  segment->action = index;
  segment->actor = find_fighter (replay, fray_value_get_string (action, "actor"));
  segment->target =
    find_fighter (replay, fray_value_string (fray_value_at (fray_value_get (action, "targets"), 0)));
  if (g_strcmp0 (cue, "melee") == 0)
    segment->kind = FRAY_SEGMENT_MELEE;
  else if (g_strcmp0 (cue, "ranged") == 0)
    segment->kind = FRAY_SEGMENT_RANGED;
}

/* A round on a board has many turns, and each sets stats and phases that the map does not show. */
static gboolean
is_bookkeeping (const FrayReplay *replay, FrayResultType type)
{
  return fray_replay_grid (replay) &&
         (type == FRAY_RESULT_CHANGE || type == FRAY_RESULT_MODIFIED || type == FRAY_RESULT_PHASE ||
          type == FRAY_RESULT_PHASE_END || type == FRAY_RESULT_EFFECT_CHANGED || type == FRAY_RESULT_HIDDEN);
}

typedef struct {
  const FrayReplay *replay;
  GArray *segments;
  guint8 *opened; /* By action. */
  guint action;   /* Whose results the last segment shows. */
  gboolean grows; /* Whether that segment can take more. */
} Converter;

static void
take_result (Converter *converter, const FrayBeat *beat, guint index)
{
  const FrayReplay *replay = converter->replay;
  const FrayResult *result = fray_replay_result (replay, beat->seq);
  const FrayEntity *target = find_fighter (replay, fray_value_get_string (result->value, "target"));
  FraySegment segment = { kind_of_result (replay, beat->seq), index, FRAY_NO_INDEX, target };
  guint action = find_headed (replay, result->action);
  gboolean is_movement = segment.kind != FRAY_SEGMENT_PAUSE;

  if (segment.kind == FRAY_SEGMENT_WALK) {
    segment.seq = beat->seq;
    segment.steps = fray_value_length (fray_value_get (result->value, "path"));
  }
  if (is_movement || !converter->grows || action != converter->action) {
    if (!is_movement)
      segment = (FraySegment){ FRAY_SEGMENT_EFFECT, index, FRAY_NO_INDEX };
    if (!is_movement && action != FRAY_NO_INDEX && !converter->opened[action]) {
      converter->opened[action] = TRUE;
      open_action (replay, &segment, action);
    }
    segment.is_brief = segment.kind == FRAY_SEGMENT_EFFECT;
    g_array_append_val (converter->segments, segment);
  }
  converter->grows = !is_movement;
  converter->action = action;

  FraySegment *last = &g_array_index (converter->segments, FraySegment, converter->segments->len - 1);
  last->last = index;
  last->is_brief &= is_bookkeeping (replay, result->type);
  /* An action that names no target is aimed at the first that it hurts or misses. */
  if ((!last->target || last->target == last->actor) &&
      (result->type == FRAY_RESULT_DAMAGE || result->type == FRAY_RESULT_MISS))
    last->target = target;
}

GArray *
fray_segments_new (const FrayTimeline *timeline)
{
  g_autofree guint8 *opened = g_new0 (guint8, timeline->replay->actions->len + 1);
  Converter converter = { timeline->replay, g_array_new (FALSE, FALSE, sizeof (FraySegment)), opened };

  for (guint i = 1; i < timeline->beats->len; i++) {
    const FrayBeat *beat = fray_timeline_beat (timeline, i);
    gboolean waits = beat->question != FRAY_NO_INDEX && beat->ends_action;

    if (beat->kind == FRAY_BEAT_RESULT) {
      take_result (&converter, beat, i);
    } else if (waits || beat->kind == FRAY_BEAT_ROUND || i + 1 == timeline->beats->len) {
      FraySegment pause = { FRAY_SEGMENT_PAUSE, i, FRAY_NO_INDEX };
      g_array_append_val (converter.segments, pause);
      converter.grows = FALSE;
    }
  }
  return converter.segments;
}

const FraySegment *
fray_segments_after (const FrayTimeline *timeline, guint index)
{
  const GArray *segments = timeline->segments;
  guint low = 0;

  for (guint high = segments->len; low < high;) {
    guint middle = (low + high) / 2;
    if (g_array_index (segments, FraySegment, middle).last <= index)
      low = middle + 1;
    else
      high = middle;
  }
  return low < segments->len ? &g_array_index (segments, FraySegment, low) : NULL;
}

double
fray_segment_seconds (const FraySegment *segment)
{
  if (segment->kind == FRAY_SEGMENT_WALK)
    return MIN (MAX (segment->steps, 1) * timings[segment->kind].seconds, LONGEST_WALK);
  return segment->is_brief ? BRIEF : timings[segment->kind].seconds;
}

double
fray_segment_impact (const FraySegment *segment)
{
  return timings[segment->kind].impact;
}
