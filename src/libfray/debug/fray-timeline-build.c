/* Builds a timeline's beats from the moments of a trace. For a replay with no trace, each entry is first
 * turned into the moment that a trace would have had. */
#include "debug/fray-segments.h"
#include "replay/fray-state.h"

#include <glib/gi18n.h>

#define BEAT(builder, index) (&g_array_index ((builder)->beats, FrayBeat, index))

typedef struct {
  FrayTimeline *timeline;
  const FrayReplay *replay;
  GArray *beats;
  gboolean calls;
  FrayBeat now;                           /* What the next beat inherits. */
  guint depth;                            /* Of open actions. */
  guint action_start;                     /* The first beat of the open top-level action. */
  guint offer_start;                      /* The first beat of the checks that no question has claimed yet. */
  guint asker;                            /* The activation in which options are being checked. */
  guint round_due;                        /* A round that has begun, whose divider may follow a question. */
  guint last_event;                       /* The latest beat that is not a call or a return. */
  guint asked;                            /* The ASK that waits. */
  guint *entry_of[FRAY_ENTRY_RESULT + 1]; /* By kind and index: how many entries have happened with it. */
} Builder;

static guint
current_lifeline (const Builder *builder)
{
  return builder->now.parent == FRAY_NO_INDEX ? FRAY_BATTLE_LIFELINE
                                              : BEAT (builder, builder->now.parent)->to;
}

static FrayBeat *
add_beat (Builder *builder, FrayBeatKind kind, guint to)
{
  FrayBeat beat = builder->now;

  beat.kind = kind;
  beat.from = current_lifeline (builder);
  beat.to = to;
  beat.end = builder->beats->len;
  if (kind != FRAY_BEAT_CALL && kind != FRAY_BEAT_RETURN)
    builder->last_event = beat.end;
  g_array_append_val (builder->beats, beat);
  if (fray_beat_opens (&beat)) {
    builder->now.parent = beat.end;
    builder->now.line = FRAY_NO_INDEX;
  }
  return BEAT (builder, beat.end);
}

static FrayBeat *
last_beat (const Builder *builder)
{
  return BEAT (builder, builder->beats->len - 1);
}

static void
close_activation (Builder *builder, gboolean gives_value)
{
  guint opener = builder->now.parent;

  if (opener == FRAY_NO_INDEX)
    return;
  if (gives_value)
    add_beat (builder, FRAY_BEAT_RETURN, BEAT (builder, opener)->from);
  BEAT (builder, opener)->end = builder->beats->len - 1;
  BEAT (builder, opener)->idle =
    builder->last_event < opener && BEAT (builder, opener)->from == BEAT (builder, opener)->to;
  builder->now.parent = BEAT (builder, opener)->parent;
  builder->now.line = BEAT (builder, opener)->line;
}

static void
pass_entry (Builder *builder, FrayEntryKind kind, guint index)
{
  builder->now.entry = MAX (builder->now.entry, builder->entry_of[kind][index]);
}

static void
add_due_round (Builder *builder)
{
  const GArray *rounds = builder->replay->rounds;
  guint low = 0;

  if (builder->round_due == FRAY_NO_INDEX)
    return;
  builder->now.round = builder->round_due;
  builder->round_due = FRAY_NO_INDEX;
  for (guint high = rounds->len; low < high;) {
    guint middle = (low + high) / 2;
    if (g_array_index (rounds, FrayRound, middle).number < builder->now.round)
      low = middle + 1;
    else
      high = middle;
  }
  if (low < rounds->len)
    pass_entry (builder, FRAY_ENTRY_ROUND, low);
  if (builder->now.round > 0)
    add_beat (builder, FRAY_BEAT_ROUND, FRAY_BATTLE_LIFELINE);
}

/* Among the lifelines that add_lifelines() makes. */
static guint
lifeline_of (const Builder *builder, const FrayEntity *entity)
{
  guint sides = fray_replay_entities (builder->replay, FRAY_ENTITY_SIDE)->len;

  if (!entity)
    return current_lifeline (builder);
  if (entity->kind == FRAY_ENTITY_SIDE)
    return FRAY_BATTLE_LIFELINE + 1 + entity->index;
  if (entity->kind == FRAY_ENTITY_FIGHTER)
    return FRAY_BATTLE_LIFELINE + 1 + sides + entity->index;
  return entity->owner ? lifeline_of (builder, entity->owner) : FRAY_BATTLE_LIFELINE;
}

static void
add_lifelines (FrayTimeline *timeline)
{
  const FrayLifeline fixed[] = { { FRAY_LIFELINE_SCREEN, "screen", _ ("Screen") },
                                 { FRAY_LIFELINE_BATTLE, "battle", _ ("Battle") } };

  timeline->lifelines = g_array_new (FALSE, FALSE, sizeof (FrayLifeline));
  g_array_append_vals (timeline->lifelines, fixed, G_N_ELEMENTS (fixed));
  for (FrayEntityKind kind = FRAY_ENTITY_SIDE; kind <= FRAY_ENTITY_FIGHTER; kind++) {
    const GPtrArray *entities = fray_replay_entities (timeline->replay, kind);
    for (guint i = 0; i < entities->len; i++) {
      const FrayEntity *entity = entities->pdata[i];
      FrayLifeline lifeline = { kind == FRAY_ENTITY_SIDE ? FRAY_LIFELINE_SIDE : FRAY_LIFELINE_FIGHTER,
                                entity->id, fray_value_name (entity->value) };
      g_array_append_val (timeline->lifelines, lifeline);
    }
  }
}

static void
begin_action (Builder *builder, guint index)
{
  const FrayAction *action = fray_replay_action (builder->replay, index);
  const FrayEntity *actor =
    fray_replay_target (builder->replay, fray_value_get_string (action->value, "actor"));

  pass_entry (builder, FRAY_ENTRY_ACTION, index);
  builder->now.action = index;
  if (builder->depth++ == 0)
    builder->action_start = builder->beats->len;
  if (!builder->calls && fray_log_heads (action))
    add_beat (builder, FRAY_BEAT_ACTION, lifeline_of (builder, actor));
}

static void
end_action (Builder *builder)
{
  const FrayAction *action = fray_replay_action (builder->replay, builder->now.action);

  if (!builder->calls && fray_log_heads (action))
    close_activation (builder, FALSE);
  builder->now.action = action->parent < 0 ? FRAY_NO_INDEX : (guint) action->parent;
  if (builder->depth > 0 && --builder->depth == 0 && builder->beats->len > builder->action_start)
    last_beat (builder)->ends_action = TRUE;
}

static guint
find_result_lifeline (const Builder *builder, const FrayValue *result)
{
  const FrayEntity *entity = fray_replay_target (builder->replay, fray_value_get_string (result, "target"));

  if (!entity)
    entity = fray_replay_zone (builder->replay, fray_value_get_string (result, "to"));
  return lifeline_of (builder, entity);
}

/* Whether the last beat begins the phase that @moment ends, and no other beat refers to it. */
static gboolean
ends_empty_phase (const Builder *builder, const FrayMoment *moment)
{
  const FrayBeat *last = last_beat (builder);

  if (last->kind != FRAY_BEAT_PHASE || last->seq + 1 != moment->seq || last->parent != builder->now.parent)
    return FALSE;
  return last->parent == FRAY_NO_INDEX || BEAT (builder, last->parent)->end < last->end;
}

static void
add_result (Builder *builder, const FrayMoment *moment)
{
  const FrayResult *result = fray_replay_result (builder->replay, moment->seq);
  FrayBeat *last = last_beat (builder);

  pass_entry (builder, FRAY_ENTRY_RESULT, moment->seq - 1);
  if (last->kind == FRAY_BEAT_RESULT && last->parent == builder->now.parent && last->count < G_MAXUINT16 &&
      fray_log_continues (builder->replay, moment->seq)) {
    last->count++;
    last->seq = builder->now.seq;
    last->entry = builder->now.entry;
  } else if (result->type == FRAY_RESULT_PHASE_END) {
    /* A phase in which nothing happened is not worth a row. */
    if (ends_empty_phase (builder, moment))
      g_array_set_size (builder->beats, builder->beats->len - 1);
  } else if (fray_log_tells (builder->replay, moment->seq)) {
    FrayBeatKind kind = result->type == FRAY_RESULT_PHASE ? FRAY_BEAT_PHASE : FRAY_BEAT_RESULT;
    guint lifeline = builder->calls ? moment->lifeline : find_result_lifeline (builder, result->value);
    last = add_beat (builder, kind, lifeline);
    last->count = 1;
    last->action = result->action;
  }
}

static void
add_question (Builder *builder, const FrayMoment *moment)
{
  guint checks = builder->offer_start == FRAY_NO_INDEX ? 0 : builder->beats->len - builder->offer_start;

  builder->offer_start = FRAY_NO_INDEX;
  if (moment->lifeline != FRAY_SCREEN_LIFELINE) {
    if (builder->calls)
      add_beat (builder, FRAY_BEAT_CONSULT, moment->lifeline)->checks = checks;
    return;
  }
  builder->asked = builder->beats->len;
  builder->now.question = moment->index;
  add_beat (builder, FRAY_BEAT_ASK, FRAY_SCREEN_LIFELINE)->checks = checks;
  add_beat (builder, FRAY_BEAT_UPDATE, FRAY_SCREEN_LIFELINE)->from = FRAY_SCREEN_LIFELINE;
  add_due_round (builder);
  last_beat (builder)->ends_action = TRUE;
  BEAT (builder, builder->asked)->end = builder->beats->len - 1;
  builder->now.question = FRAY_NO_INDEX;
}

static void
add_answer (Builder *builder, const FrayMoment *moment)
{
  if (moment->lifeline == FRAY_SCREEN_LIFELINE)
    add_beat (builder, FRAY_BEAT_ANSWER, current_lifeline (builder))->from = FRAY_SCREEN_LIFELINE;
  else if (builder->calls)
    close_activation (builder, TRUE);
}

/* Whether all that happens from the moment @index on, up to a question to a person, is checking its options.
 */
static gboolean
leads_to_person (const GArray *moments, guint index, gboolean calls)
{
  gboolean offering = FALSE;

  for (; moments && index < moments->len; index++) {
    const FrayMoment *moment = &g_array_index (moments, FrayMoment, index);
    switch (moment->kind) {
    case FRAY_MOMENT_QUESTION:
      return moment->lifeline == FRAY_SCREEN_LIFELINE;
    case FRAY_MOMENT_OFFER:
    case FRAY_MOMENT_OFFER_END:
      offering = moment->kind == FRAY_MOMENT_OFFER;
      break;
    case FRAY_MOMENT_LINE:
      break;
    case FRAY_MOMENT_CALL:
    case FRAY_MOMENT_RETURN:
      if (offering || !calls)
        break;
      return FALSE;
    default:
      if (!fray_moment_is_working (moment))
        return FALSE;
    }
  }
  return FALSE;
}

/* Checks that led to no question have no arrow to fold into. */
static void
drop_unclaimed_checks (Builder *builder)
{
  if (builder->offer_start != FRAY_NO_INDEX && !builder->now.offered) {
    g_array_set_size (builder->beats, builder->offer_start);
    builder->offer_start = FRAY_NO_INDEX;
  }
}

static void
add_call_moment (Builder *builder, const FrayMoment *moment)
{
  if (moment->kind == FRAY_MOMENT_CALL) {
    add_beat (builder, FRAY_BEAT_CALL, moment->lifeline);
  } else if (moment->kind == FRAY_MOMENT_RETURN) {
    close_activation (builder, moment->text != NULL);
  } else if (moment->kind == FRAY_MOMENT_LINE) {
    /* The lines that check options are not those of the rule that asks. */
    if (!builder->now.offered || builder->now.parent != builder->asker)
      builder->now.line = builder->now.moment;
  } else if (moment->kind == FRAY_MOMENT_ROLL) {
    add_beat (builder, FRAY_BEAT_ROLL, current_lifeline (builder));
  } else if (moment->kind == FRAY_MOMENT_OFFER || moment->kind == FRAY_MOMENT_OFFER_END) {
    builder->now.offered = moment->kind == FRAY_MOMENT_OFFER;
    builder->asker = builder->now.parent;
    if (builder->now.offered)
      builder->offer_start = builder->beats->len;
  }
}

static void
add_moment (Builder *builder, const FrayMoment *moment, const GArray *moments)
{
  const FrayReplay *replay = builder->replay;

  if (fray_moment_is_working (moment))
    return;
  if (moment->kind != FRAY_MOMENT_QUESTION)
    drop_unclaimed_checks (builder);
  builder->now.seq = MIN (moment->seq, replay->results->len);
  switch (moment->kind) {
  case FRAY_MOMENT_ROUND:
    builder->round_due = moment->index;
    if (!leads_to_person (moments, builder->now.moment + 1, builder->calls))
      add_due_round (builder);
    break;
  case FRAY_MOMENT_ACTION:
    if (moment->index < replay->actions->len)
      begin_action (builder, moment->index);
    break;
  case FRAY_MOMENT_ACTION_END:
    if (builder->now.action != FRAY_NO_INDEX)
      end_action (builder);
    break;
  case FRAY_MOMENT_RESULT:
    if (moment->seq > 0 && moment->seq <= replay->results->len)
      add_result (builder, moment);
    break;
  case FRAY_MOMENT_QUESTION:
    add_question (builder, moment);
    break;
  case FRAY_MOMENT_ANSWER:
    add_answer (builder, moment);
    break;
  case FRAY_MOMENT_FAILURE:
    builder->now.offered = FALSE;
    /* The checks are where it failed, so they are shown. */
    for (guint i = builder->offer_start; i < builder->beats->len; i++)
      BEAT (builder, i)->offered = FALSE;
    builder->offer_start = FRAY_NO_INDEX;
    add_beat (builder, FRAY_BEAT_FAILURE, current_lifeline (builder));
    break;
  default:
    if (builder->calls)
      add_call_moment (builder, moment);
  }
}

static void
add_entries (Builder *builder)
{
  static const guint8 kinds[] = { [FRAY_ENTRY_ROUND] = FRAY_MOMENT_ROUND,
                                  [FRAY_ENTRY_ACTION] = FRAY_MOMENT_ACTION,
                                  [FRAY_ENTRY_ACTION_END] = FRAY_MOMENT_ACTION_END,
                                  [FRAY_ENTRY_RESULT] = FRAY_MOMENT_RESULT };
  const FrayReplay *replay = builder->replay;

  for (guint i = 0; i < replay->entries->len; i++) {
    FrayEntry entry = g_array_index (replay->entries, FrayEntry, i);
    FrayMoment moment = { .kind = kinds[entry.kind], .seq = builder->now.seq, .index = entry.index };

    if (entry.kind == FRAY_ENTRY_RESULT)
      moment.seq = entry.index + 1;
    if (entry.kind == FRAY_ENTRY_ROUND)
      moment.index = g_array_index (replay->rounds, FrayRound, entry.index).number;
    add_moment (builder, &moment, NULL);
  }
}

static void
finish (Builder *builder)
{
  const FrayRun *run = builder->timeline->run;
  gboolean waits = run && run->status == FRAY_RUN_WAITING && last_beat (builder)->question != FRAY_NO_INDEX;
  gboolean failed = run && run->status == FRAY_RUN_FAILED;

  builder->now.offered = FALSE;
  builder->now.moment = FRAY_NO_INDEX;
  builder->now.seq = builder->replay->results->len;
  builder->now.entry = builder->replay->entries->len + 1;
  if (!waits && last_beat (builder)->kind != FRAY_BEAT_FAILURE)
    add_beat (builder, failed ? FRAY_BEAT_FAILURE : FRAY_BEAT_END, current_lifeline (builder));
  while (builder->now.parent != FRAY_NO_INDEX) {
    FrayBeat *opener = BEAT (builder, builder->now.parent);
    /* The battle's first rule is the one that never returns, and it is the screen that starts it. */
    if (builder->calls && opener->parent == FRAY_NO_INDEX)
      opener->from = FRAY_SCREEN_LIFELINE;
    close_activation (builder, FALSE);
  }
}

static void
number_entries (Builder *builder)
{
  const FrayReplay *replay = builder->replay;

  builder->entry_of[FRAY_ENTRY_ROUND] = g_new0 (guint, replay->rounds->len + 1);
  builder->entry_of[FRAY_ENTRY_ACTION] = g_new0 (guint, replay->actions->len + 1);
  builder->entry_of[FRAY_ENTRY_RESULT] = g_new0 (guint, replay->results->len + 1);
  for (guint i = 0; i < replay->entries->len; i++) {
    FrayEntry entry = g_array_index (replay->entries, FrayEntry, i);
    if (entry.kind != FRAY_ENTRY_ACTION_END)
      builder->entry_of[entry.kind][entry.index] = i + 1;
  }
}

FrayTimeline *
fray_timeline_new (FrayReplay *replay, FrayRun *run, FrayDetail detail)
{
  FrayTimeline *timeline = g_atomic_rc_box_new0 (FrayTimeline);
  const FrayTrace *trace = run ? run->trace : NULL;
  Builder builder = {
    .timeline = timeline,
    .replay = replay,
    .beats = g_array_new (FALSE, FALSE, sizeof (FrayBeat)),
    .calls = trace && detail == FRAY_DETAIL_CALLS,
    .now = { .action = FRAY_NO_INDEX,
             .parent = FRAY_NO_INDEX,
             .moment = FRAY_NO_INDEX,
             .line = FRAY_NO_INDEX,
             .question = FRAY_NO_INDEX },
    .offer_start = FRAY_NO_INDEX,
    .round_due = FRAY_NO_INDEX,
  };

  timeline->replay = fray_replay_ref (replay);
  timeline->run = run ? fray_run_ref (run) : NULL;
  timeline->detail = builder.calls ? FRAY_DETAIL_CALLS : FRAY_DETAIL_ACTIONS;
  timeline->beats = builder.beats;
  timeline->log = fray_log_lines (replay);
  if (builder.calls)
    timeline->lifelines = g_array_ref (trace->lifelines);
  else
    add_lifelines (timeline);

  number_entries (&builder);
  add_beat (&builder, FRAY_BEAT_START, FRAY_BATTLE_LIFELINE);
  for (guint i = 0; trace && i < trace->moments->len; i++) {
    builder.now.moment = i;
    add_moment (&builder, &g_array_index (trace->moments, FrayMoment, i), trace->moments);
  }
  if (!trace)
    add_entries (&builder);
  finish (&builder);
  for (guint i = 0; i < G_N_ELEMENTS (builder.entry_of); i++)
    g_free (builder.entry_of[i]);
  timeline->segments = fray_segments_new (timeline);
  return timeline;
}
