/* Names a timeline's beats, and finds the way among them. */
#include "debug/fray-timeline.h"

#include "replay/fray-words.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

#define MAX_ODDS 40 /* Bytes of a formula that a label quotes. */

FrayTimeline *
fray_timeline_ref (FrayTimeline *timeline)
{
  return g_atomic_rc_box_acquire (timeline);
}

static void
clear_timeline (gpointer data)
{
  FrayTimeline *timeline = data;

  g_array_unref (timeline->segments);
  g_array_unref (timeline->log);
  g_array_unref (timeline->lifelines);
  g_array_unref (timeline->beats);
  g_clear_pointer (&timeline->run, fray_run_unref);
  fray_replay_unref (timeline->replay);
}

void
fray_timeline_unref (FrayTimeline *timeline)
{
  g_atomic_rc_box_release_full (timeline, clear_timeline);
}

const FrayMoment *
fray_timeline_moment (const FrayTimeline *timeline, guint index)
{
  return index == FRAY_NO_INDEX ? NULL : &g_array_index (timeline->run->trace->moments, FrayMoment, index);
}

static char *
label_action (const FrayReplay *replay, guint index)
{
  const FrayAction *action = fray_replay_action (replay, index);
  FrayValue *targets = fray_value_get (action->value, "targets");
  g_autofree char *used = fray_words_used (replay, index);
  g_autofree char *names = fray_words_value (fray_state_at (replay, action->begin), NULL, targets);

  return g_strdup_printf ("%s(%s)", used, fray_value_length (targets) > 0 ? names : "");
}

/* Whether @odds, the moment before @roll, is a short formula that gave the roll its chance. */
static gboolean
gives_odds (const FrayMoment *odds, const FrayMoment *roll)
{
  gboolean is_part = odds->kind == FRAY_MOMENT_VALUE && !odds->flag && odds->name;
  gboolean is_chance = g_str_has_suffix (roll->name, "%");

  return is_part && is_chance && g_strcmp0 (odds->place, roll->place) == 0 && odds->start < odds->end &&
         odds->end - odds->start <= MAX_ODDS;
}

/* The step of the pack that the moment @line begins; or NULL. */
static FrayValue *
find_step (const FrayTimeline *timeline, const FrayMoment *line)
{
  if (!line || !line->place)
    return NULL;
  return fray_path_get (fray_rules_get_tree (timeline->run->rules), line->place);
}

/* The roll and its result, then what it is for: the variable that gets it, or its odds as written. */
static char *
label_roll (const FrayTimeline *timeline, const FrayMoment *roll)
{
  const FrayMoment *line = fray_timeline_moment (timeline, roll->link), *odds = roll - 1;
  FrayValue *step = find_step (timeline, line);
  const char *name = fray_value_get_string (step, "name");
  GString *text = g_string_new (NULL);

  g_string_printf (text, roll->flag ? _ ("roll %s: %s (forced)") : _ ("roll %s: %s"), roll->name, roll->text);
  if (name && g_strcmp0 (fray_value_get_string (step, "do"), "let") == 0)
    g_string_append_printf (text, " · %s", name);
  else if (line && gives_odds (odds, roll))
    g_string_append_printf (text, " · %.*s", odds->end - odds->start, odds->name + odds->start);
  return g_string_free (text, FALSE);
}

/* The cause alone: the diagram itself shows the rule, its callers and the round. */
static char *
label_failure (const char *message, const char *place)
{
  if (place && g_str_has_prefix (message, place) && g_str_has_prefix (message + strlen (place), ": "))
    message += strlen (place) + strlen (": ");
  return g_strndup (message, strcspn (message, "\n"));
}

char *
fray_timeline_label_call (const FrayTimeline *timeline, guint call)
{
  const FrayMoment *moment = fray_timeline_moment (timeline, call);

  if (moment->owner)
    return g_strdup_printf ("%s.%s(%s)", moment->owner, moment->name, moment->text);
  return g_strdup_printf ("%s(%s)", moment->name, moment->text);
}

static char *
label_moment (const FrayTimeline *timeline, const FrayBeat *beat, const FrayMoment *moment)
{
  const char *text = moment->text ? moment->text : "";

  switch (beat->kind) {
  case FRAY_BEAT_CALL:
    return fray_timeline_label_call (timeline, beat->moment);
  case FRAY_BEAT_ANSWER:
    return g_strdup_printf ("%s(%s)", moment->name, text);
  case FRAY_BEAT_CONSULT: {
    const GPtrArray *questions = timeline->run->questions;
    const FrayRunQuestion *question = moment->index < questions->len ? questions->pdata[moment->index] : NULL;
    g_autofree char *who =
      fray_words_target (fray_state_at (timeline->replay, beat->seq), question ? question->who : NULL);
    return g_strdup_printf ("%s(%s)", moment->name, who);
  }
  case FRAY_BEAT_ASK:
    return g_strdup_printf ("%s?", moment->name);
  case FRAY_BEAT_UPDATE:
    return g_strdup ("update()");
  case FRAY_BEAT_ROLL:
    return label_roll (timeline, moment);
  case FRAY_BEAT_FAILURE:
    return label_failure (text, moment->place);
  default:
    return g_strdup (text);
  }
}

static char *
label_beat (const FrayTimeline *timeline, const FrayBeat *beat)
{
  const FrayReplay *replay = timeline->replay;
  const FrayMoment *moment = fray_timeline_moment (timeline, beat->moment);

  switch (beat->kind) {
  case FRAY_BEAT_START:
    return g_strdup (_ ("Start"));
  case FRAY_BEAT_ROUND:
    return fray_words_round (beat->round);
  case FRAY_BEAT_PHASE:
    return fray_words_result (replay, beat->seq, 1);
  case FRAY_BEAT_END: {
    char *outcome = fray_words_outcome (replay);
    return outcome ? outcome : g_strdup (_ ("The record stops here"));
  }
  case FRAY_BEAT_ACTION:
    return label_action (replay, beat->action);
  case FRAY_BEAT_RESULT:
    return fray_words_result_brief (replay, beat->seq - beat->count + 1, beat->count);
  default:
    return moment ? label_moment (timeline, beat, moment) : g_strdup (timeline->run->failure->message);
  }
}

char *
fray_timeline_label (const FrayTimeline *timeline, guint index)
{
  char *label = label_beat (timeline, fray_timeline_beat (timeline, index));
  return g_strdelimit (label, "\n\r\t", ' ');
}

char *
fray_timeline_lifeline_name (const FrayTimeline *timeline, guint lifeline, guint index)
{
  const FrayLifeline *line = &g_array_index (timeline->lifelines, FrayLifeline, lifeline);

  if (line->kind == FRAY_LIFELINE_FIGHTER && fray_replay_target (timeline->replay, line->id))
    return fray_words_target (fray_state_at (timeline->replay, fray_timeline_beat (timeline, index)->seq),
                              line->id);
  return g_strdup (line->name);
}

static gboolean
stops_at (const FrayBeat *beat, FrayStep step)
{
  switch (step) {
  case FRAY_STEP_ACTION:
    return beat->ends_action;
  case FRAY_STEP_ROUND:
    return beat->kind == FRAY_BEAT_ROUND;
  case FRAY_STEP_QUESTION:
    return beat->ends_action && beat->question != FRAY_NO_INDEX;
  default:
    return TRUE;
  }
}

guint
fray_timeline_step (const FrayTimeline *timeline, guint index, FrayStep step, gboolean forward)
{
  gboolean among_checks = fray_timeline_beat (timeline, index)->offered;
  guint limit = forward ? timeline->beats->len - 1 : 0;

  while (index != limit) {
    index = forward ? index + 1 : index - 1;
    const FrayBeat *beat = fray_timeline_beat (timeline, index);
    if ((among_checks || !beat->offered) && stops_at (beat, step))
      break;
  }
  return index;
}

gboolean
fray_timeline_returns (const FrayTimeline *timeline, guint opener)
{
  const FrayBeat *last = fray_timeline_beat (timeline, fray_timeline_beat (timeline, opener)->end);
  return last->kind == FRAY_BEAT_RETURN && last->parent == opener;
}

/* The first element of @array whose number at @offset is at least @wanted. The array is sorted by it. */
static guint
find_first (const GArray *array, gsize size, glong offset, guint wanted)
{
  guint low = 0;

  for (guint high = array->len; low < high;) {
    guint middle = (low + high) / 2;
    if (G_STRUCT_MEMBER (guint32, array->data + middle * size, offset) < wanted)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

#define FIND_BEAT(timeline, field, wanted)                                                                   \
  find_first ((timeline)->beats, sizeof (FrayBeat), G_STRUCT_OFFSET (FrayBeat, field), wanted)

/* The first beat from @index on that is not among the checks of a question's options. */
static guint
skip_checks (const FrayTimeline *timeline, guint index)
{
  while (index < timeline->beats->len && fray_timeline_beat (timeline, index)->offered)
    index++;
  return MIN (index, timeline->beats->len - 1);
}

guint
fray_timeline_find_entry (const FrayTimeline *timeline, guint entry)
{
  return skip_checks (timeline, FIND_BEAT (timeline, entry, entry));
}

guint
fray_timeline_find_seq (const FrayTimeline *timeline, guint seq)
{
  return skip_checks (timeline, FIND_BEAT (timeline, seq, seq));
}

gboolean
fray_timeline_shows_trace (const FrayTimeline *timeline)
{
  return timeline->run && timeline->run->trace && timeline->run->trace->moments->len > 0 &&
         !fray_value_get (timeline->replay->root, "viewer");
}

guint
fray_timeline_find_round (const FrayTimeline *timeline, guint round)
{
  return FIND_BEAT (timeline, round, round);
}

guint
fray_timeline_find_question (const FrayTimeline *timeline, guint question)
{
  if (!timeline->run || question >= timeline->run->questions->len)
    return FRAY_NO_INDEX;
  guint seq = ((const FrayRunQuestion *) timeline->run->questions->pdata[question])->seq;
  for (guint i = FIND_BEAT (timeline, seq, seq); i < timeline->beats->len; i++) {
    const FrayBeat *beat = fray_timeline_beat (timeline, i);
    if (beat->question == question)
      return beat->end;
    if (beat->seq > seq)
      break;
  }
  return FRAY_NO_INDEX;
}

guint
fray_timeline_match (const FrayTimeline *timeline, const FrayTimeline *other, guint index)
{
  const FrayBeat *beat = fray_timeline_beat (other, index);
  guint found = fray_timeline_find_question (timeline, beat->question);

  if (found != FRAY_NO_INDEX)
    return found;
  if (index + 1 == other->beats->len)
    return timeline->beats->len - 1;
  found = fray_timeline_find_entry (timeline, beat->entry);
  /* What one timeline shows, the other may hide; it must not run ahead. */
  if (fray_timeline_beat (timeline, found)->entry > beat->entry &&
      fray_timeline_beat (timeline, found)->seq > beat->seq)
    return fray_timeline_step (timeline, found, FRAY_STEP_CALL, FALSE);
  return found;
}

guint
fray_timeline_count_lines (const FrayTimeline *timeline, guint index)
{
  return find_first (timeline->log, sizeof (FrayLogLine), G_STRUCT_OFFSET (FrayLogLine, entry),
                     fray_timeline_beat (timeline, index)->entry + 1);
}
