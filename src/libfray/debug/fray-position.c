/* Steps through the lines between a timeline's beats, which it finds in the trace. */
#include "debug/fray-position.h"

static gboolean
has_lines (const FrayTimeline *timeline)
{
  return timeline->detail == FRAY_DETAIL_CALLS;
}

static guint
count_moments (const FrayTimeline *timeline)
{
  return timeline->run->trace->moments->len;
}

static FrayMomentKind
kind_of (const FrayTimeline *timeline, guint moment)
{
  return fray_timeline_moment (timeline, moment)->kind;
}

/* The first beat has no moment, and the last may have none. */
guint
fray_position_count_moments (const FrayTimeline *timeline, FrayPosition position)
{
  guint moment = position.moment;

  if (moment == FRAY_NO_INDEX)
    moment = fray_timeline_beat (timeline, position.beat)->moment;
  if (moment == FRAY_NO_INDEX)
    return position.beat == 0 ? 0 : count_moments (timeline);
  return moment + 1;
}

/* How many moments come before @position. */
static guint
count_before (const FrayTimeline *timeline, FrayPosition position)
{
  guint moment = position.moment;

  if (moment == FRAY_NO_INDEX)
    moment = fray_timeline_beat (timeline, position.beat)->moment;
  return moment == FRAY_NO_INDEX ? fray_position_count_moments (timeline, position) : moment;
}

FrayPosition
fray_position_of_moment (const FrayTimeline *timeline, guint moment)
{
  guint low = 0;

  for (guint high = timeline->beats->len; low + 1 < high;) {
    guint middle = (low + high) / 2;
    if (fray_timeline_beat (timeline, middle)->moment <= moment)
      low = middle;
    else
      high = middle;
  }
  return (FrayPosition){ low, kind_of (timeline, moment) == FRAY_MOMENT_CALL ? FRAY_NO_INDEX : moment };
}

void
fray_position_list_moments (const FrayTimeline *timeline, guint beat, guint *first, guint *end)
{
  *first = *end = 0;
  if (!has_lines (timeline) || beat + 1 >= timeline->beats->len)
    return;
  *first = fray_position_count_moments (timeline, fray_position_at_beat (beat));
  *end = count_before (timeline, fray_position_at_beat (beat + 1));
}

/* The lines that check a question's options belong to no rule. The line that asks stands for them. */
static gboolean
is_offers_own (const FrayTimeline *timeline, guint moment)
{
  if (kind_of (timeline, moment) == FRAY_MOMENT_LINE)
    moment = fray_timeline_moment (timeline, moment)->index;
  return moment != FRAY_NO_MOMENT && kind_of (timeline, moment) == FRAY_MOMENT_OFFER;
}

guint
fray_position_find_running (const FrayTimeline *timeline, FrayPosition position)
{
  if (!has_lines (timeline))
    return FRAY_NO_INDEX;
  const FrayBeat *beat = fray_timeline_beat (timeline, position.beat);
  guint running = position.moment;

  if (running != FRAY_NO_INDEX && kind_of (timeline, running) == FRAY_MOMENT_RETURN)
    running = fray_timeline_moment (timeline, fray_timeline_moment (timeline, running)->index)->link;
  else if (running == FRAY_NO_INDEX && beat->kind == FRAY_BEAT_CALL)
    running = beat->moment;
  else if (running == FRAY_NO_INDEX && beat->moment != FRAY_NO_INDEX)
    running = fray_timeline_moment (timeline, beat->moment)->link;
  else if (running == FRAY_NO_INDEX)
    running = beat->line;

  while (running != FRAY_NO_INDEX && is_offers_own (timeline, running)) {
    const FrayMoment *moment = fray_timeline_moment (timeline, running);
    running = moment->kind == FRAY_MOMENT_LINE ? moment->index : moment->link;
  }
  return running;
}

static gboolean
is_line (const FrayTimeline *timeline, guint moment)
{
  return kind_of (timeline, moment) == FRAY_MOMENT_LINE && !is_offers_own (timeline, moment);
}

/* The first line from the moment @first up to @end, or FRAY_NO_INDEX. It passes over checks of options, and
 * with @over, over calls as well. */
static guint
find_next_line (const FrayTimeline *timeline, guint first, guint end, gboolean over)
{
  for (guint i = first; i < end; i++) {
    const FrayMoment *moment = fray_timeline_moment (timeline, i);

    if (is_line (timeline, i))
      return i;
    if (moment->kind == FRAY_MOMENT_OFFER || (over && moment->kind == FRAY_MOMENT_CALL)) {
      if (moment->index == FRAY_NO_MOMENT)
        break;
      i = moment->index;
    }
  }
  return FRAY_NO_INDEX;
}

/* The same for the last such line. */
static guint
find_last_line (const FrayTimeline *timeline, guint first, guint end, gboolean over)
{
  while (end > first) {
    const FrayMoment *moment = fray_timeline_moment (timeline, --end);

    if (is_line (timeline, end))
      return end;
    if (moment->kind == FRAY_MOMENT_OFFER_END || (over && moment->kind == FRAY_MOMENT_RETURN))
      end = MIN (end, moment->index);
  }
  return FRAY_NO_INDEX;
}

static FrayPosition
step_into (const FrayTimeline *timeline, FrayPosition from)
{
  FrayPosition next = fray_position_at_beat (fray_timeline_step (timeline, from.beat, FRAY_STEP_CALL, TRUE));
  guint line = FRAY_NO_INDEX;

  if (has_lines (timeline))
    line = find_next_line (timeline, fray_position_count_moments (timeline, from),
                           count_before (timeline, next), FALSE);
  return line == FRAY_NO_INDEX ? next : fray_position_of_moment (timeline, line);
}

static FrayPosition
step_back_into (const FrayTimeline *timeline, FrayPosition from)
{
  FrayPosition before = fray_position_at_beat (from.beat);
  guint line = FRAY_NO_INDEX;

  if (from.moment == FRAY_NO_INDEX)
    before.beat = fray_timeline_step (timeline, from.beat, FRAY_STEP_CALL, FALSE);
  if (has_lines (timeline))
    line = find_last_line (timeline, fray_position_count_moments (timeline, before),
                           count_before (timeline, from), FALSE);
  return line == FRAY_NO_INDEX ? before : fray_position_of_moment (timeline, line);
}

static FrayPosition
at_either_end (const FrayTimeline *timeline, gboolean forward)
{
  return fray_position_at_beat (forward ? timeline->beats->len - 1 : 0);
}

/* From anywhere in the rule that the moment @call began. */
static FrayPosition
step_out (const FrayTimeline *timeline, guint call, gboolean forward)
{
  const FrayMoment *moment = fray_timeline_moment (timeline, call);
  guint target = forward ? moment->index : moment->link;

  if (target == FRAY_NO_MOMENT || moment->link == FRAY_NO_MOMENT)
    return at_either_end (timeline, forward);
  if (!forward && is_offers_own (timeline, target))
    target = fray_position_find_running (timeline, (FrayPosition){ 0, target });
  return target == FRAY_NO_INDEX ? at_either_end (timeline, FALSE)
                                 : fray_position_of_moment (timeline, target);
}

static FrayPosition
step_over (const FrayTimeline *timeline, FrayPosition from, guint call, gboolean forward)
{
  guint end = MIN (fray_timeline_moment (timeline, call)->index, count_moments (timeline));
  guint line = FRAY_NO_INDEX;

  /* At the arrow of a call, it is that whole call that is stepped over. */
  if (count_before (timeline, from) == call)
    return step_out (timeline, call, forward);
  if (forward)
    line = find_next_line (timeline, fray_position_count_moments (timeline, from), end, TRUE);
  else if (from.moment != FRAY_NO_INDEX && kind_of (timeline, from.moment) == FRAY_MOMENT_RETURN)
    line = find_last_line (timeline, call, fray_position_count_moments (timeline, from), TRUE);
  else
    line = find_last_line (timeline, call, count_before (timeline, from), TRUE);
  return line == FRAY_NO_INDEX ? step_out (timeline, call, forward)
                               : fray_position_of_moment (timeline, line);
}

/* Where there are no lines, an action stands for a call. */
static guint
step_among_actions (const FrayTimeline *timeline, guint index, FrayLineStep step, gboolean forward)
{
  const FrayBeat *beat = fray_timeline_beat (timeline, index);

  if (step == FRAY_LINE_OUT && beat->parent == FRAY_NO_INDEX)
    return at_either_end (timeline, forward).beat;
  if (forward) {
    guint last = step == FRAY_LINE_OUT ? fray_timeline_beat (timeline, beat->parent)->end : beat->end;
    return fray_timeline_step (timeline, last, FRAY_STEP_CALL, TRUE);
  }
  if (step == FRAY_LINE_OUT)
    return beat->parent;

  guint before = fray_timeline_step (timeline, index, FRAY_STEP_CALL, FALSE);
  while (before != beat->parent && fray_timeline_beat (timeline, before)->parent != beat->parent &&
         fray_timeline_beat (timeline, before)->parent != FRAY_NO_INDEX)
    before = fray_timeline_beat (timeline, before)->parent;
  return before;
}

FrayPosition
fray_position_step (const FrayTimeline *timeline, FrayPosition position, FrayLineStep step, gboolean forward)
{
  if (step != FRAY_LINE_INTO && !has_lines (timeline))
    return fray_position_at_beat (step_among_actions (timeline, position.beat, step, forward));

  guint call = fray_position_find_running (timeline, position);
  if (call != FRAY_NO_INDEX && kind_of (timeline, call) == FRAY_MOMENT_LINE)
    call = fray_timeline_moment (timeline, call)->index;
  if (step == FRAY_LINE_INTO || call == FRAY_NO_INDEX)
    return forward ? step_into (timeline, position) : step_back_into (timeline, position);
  if (step == FRAY_LINE_OUT)
    return step_out (timeline, call, forward);
  return step_over (timeline, position, call, forward);
}

guint
fray_position_count_lines (const FrayTimeline *timeline, FrayPosition position)
{
  guint first = 0, end = 0, count = 0;

  fray_position_list_moments (timeline, position.beat, &first, &end);
  for (guint i = first; position.moment != FRAY_NO_INDEX && i < end && i <= position.moment; i++)
    count += is_line (timeline, i);
  return count;
}

FrayPosition
fray_position_after_lines (const FrayTimeline *timeline, guint beat, guint count)
{
  FrayPosition position = fray_position_at_beat (beat);
  guint first = 0, end = 0;

  fray_position_list_moments (timeline, beat, &first, &end);
  for (guint i = first; i < end && count > 0; i++)
    if (is_line (timeline, i)) {
      position.moment = i;
      count--;
    }
  return position;
}

guint
fray_position_count_returns (const FrayTimeline *timeline, FrayPosition position)
{
  guint first = 0, end = 0, count = 0;

  fray_position_list_moments (timeline, position.beat, &first, &end);
  if (position.moment == FRAY_NO_INDEX)
    return 0;
  /* The beat's own row may be a return. */
  for (guint i = first - (first > 0); i < end && i <= position.moment; i++)
    count = is_line (timeline, i) ? 0 : count + (kind_of (timeline, i) == FRAY_MOMENT_RETURN);
  return count;
}

FrayPosition
fray_position_after_returns (const FrayTimeline *timeline, FrayPosition position, guint count)
{
  guint first = 0, end = 0;

  fray_position_list_moments (timeline, position.beat, &first, &end);
  guint from = position.moment != FRAY_NO_INDEX ? position.moment + 1 : first - (first > 0);
  for (guint i = from; i < end && count > 0 && !is_line (timeline, i); i++)
    if (kind_of (timeline, i) == FRAY_MOMENT_RETURN) {
      position.moment = i;
      count--;
    }
  return position;
}

void
fray_position_find_span (const FrayTimeline *timeline, FrayPosition position, guint *before, guint *after)
{
  const FrayBeat *beat = fray_timeline_beat (timeline, position.beat);

  *before = *after = position.beat;
  if (position.moment != FRAY_NO_INDEX && kind_of (timeline, position.moment) == FRAY_MOMENT_LINE)
    *after = fray_position_step (timeline, position, FRAY_LINE_OVER, TRUE).beat;
  else if (position.moment != FRAY_NO_INDEX)
    *before =
      fray_position_of_moment (timeline, fray_timeline_moment (timeline, position.moment)->index).beat;
  else if (fray_beat_opens (beat))
    *after = beat->end;
  else if (beat->kind == FRAY_BEAT_RETURN)
    *before = beat->parent;
  else if (beat->kind == FRAY_BEAT_ANSWER)
    *after = fray_timeline_step (timeline, position.beat, FRAY_STEP_ACTION, TRUE);
  else if (beat->kind == FRAY_BEAT_ROUND)
    *after = fray_timeline_step (timeline, position.beat, FRAY_STEP_ROUND, TRUE);
  else if (beat->kind == FRAY_BEAT_UPDATE)
    *before = fray_position_find_updated (timeline, position.beat - 1);
  else if (position.beat > 0)
    *before = position.beat - 1;
}

guint
fray_position_find_updated (const FrayTimeline *timeline, guint beat)
{
  if (beat + 1 == timeline->beats->len)
    return beat;
  for (; beat > 0; beat--) {
    const FrayBeat *at = fray_timeline_beat (timeline, beat);
    /* The wait for a person lasts from the ASK, and the screen updates just after that. */
    if (at->question != FRAY_NO_INDEX && at->kind != FRAY_BEAT_ASK)
      break;
  }
  return beat;
}
