/* The engine's notes as a trace. Values become text at once, since the objects behind them move and change.
 */
#include "replay/fray-recorder-private.h"

enum { SCREEN, BATTLE };

static const char *
keep (FrayRecorder *recorder, const char *text)
{
  return text ? g_string_chunk_insert_const (recorder->run->trace->strings, text) : NULL;
}

static guint16
find_lifeline (FrayRecorder *recorder, FrayLifelineKind kind, const char *id, const char *name)
{
  GArray *lifelines = recorder->run->trace->lifelines;
  g_autofree char *key = g_strdup_printf ("%d %s", kind, id);
  gpointer found = NULL;

  if (g_hash_table_lookup_extended (recorder->lifelines, key, NULL, &found)) {
    /* A fighter may have become another since it was first seen. */
    g_array_index (lifelines, FrayLifeline, GPOINTER_TO_UINT (found)).name = keep (recorder, name);
    return GPOINTER_TO_UINT (found);
  }
  if (lifelines->len == G_MAXUINT16)
    return BATTLE;
  FrayLifeline lifeline = { kind, keep (recorder, id), keep (recorder, name) };
  g_hash_table_insert (recorder->lifelines, g_steal_pointer (&key), GUINT_TO_POINTER (lifelines->len));
  g_array_append_val (lifelines, lifeline);
  return lifelines->len - 1;
}

FrayTrace *
fray_trace_new (FrayRecorder *recorder)
{
  FrayTrace *trace = recorder->run->trace = g_new0 (FrayTrace, 1);
  trace->moments = g_array_new (FALSE, FALSE, sizeof (FrayMoment));
  trace->lifelines = g_array_new (FALSE, FALSE, sizeof (FrayLifeline));
  trace->strings = g_string_chunk_new (4096);
  find_lifeline (recorder, FRAY_LIFELINE_SCREEN, "screen", _ ("Screen"));
  find_lifeline (recorder, FRAY_LIFELINE_BATTLE, "battle", _ ("Battle"));
  return trace;
}

void
fray_trace_free (FrayTrace *trace)
{
  g_array_unref (trace->moments);
  g_array_unref (trace->lifelines);
  g_string_chunk_free (trace->strings);
  g_free (trace);
}

static guint16
current_lifeline (const FrayRecorder *recorder)
{
  return recorder->calls->len > 0 ? g_array_index (recorder->calls, guint16, recorder->calls->len - 1)
                                  : BATTLE;
}

static guint16
lifeline_of (FrayRecorder *recorder, FrayBattle *battle, FrayCell object)
{
  FrayObjectKind kind = fray_object_kind (battle, object);
  FrayValue *row = fray_inspect_row (battle, object);

  if (kind == FRAY_OBJECT_THING)
    return find_lifeline (recorder, FRAY_LIFELINE_THING, fray_value_get_string (row, "id"),
                          fray_value_name (row));
  if (kind != FRAY_OBJECT_FIGHTER && kind != FRAY_OBJECT_SIDE)
    return kind == FRAY_OBJECT_BATTLE ? BATTLE : current_lifeline (recorder);
  g_autofree char *id = fray_inspect_id (battle, object);
  return find_lifeline (recorder, kind == FRAY_OBJECT_SIDE ? FRAY_LIFELINE_SIDE : FRAY_LIFELINE_FIGHTER, id,
                        fray_value_name (row));
}

static void
add_on (FrayRecorder *recorder, guint16 lifeline, FrayMoment moment)
{
  moment.lifeline = lifeline;
  moment.seq = recorder->seq;
  moment.text = keep (recorder, moment.text);
  g_array_append_val (recorder->run->trace->moments, moment);
}

void
fray_trace_add (FrayRecorder *recorder, FrayBattle *battle, FrayCell object, FrayMoment moment)
{
  if (recorder->run->trace)
    add_on (recorder, lifeline_of (recorder, battle, object), moment);
}

void
fray_trace_question (FrayRecorder *recorder, FrayBattle *battle, FrayMomentKind kind, const char *text)
{
  guint index = recorder->run->questions->len - 1;
  const FrayQuestion *question = recorder->run->questions->pdata[index];
  const FrayStrategy *strategy =
    battle->program
      ->sides[FRAY_AT (battle, FRAY_AT (battle, battle->s.asked)[FRAY_FIGHTER_SIDE])[FRAY_SIDE_INDEX].bits]
      .strategy;

  if (!recorder->run->trace)
    return;
  guint16 lifeline = question->for_person
                       ? SCREEN
                       : find_lifeline (recorder, FRAY_LIFELINE_STRATEGY, strategy ? strategy->id : "random",
                                        strategy ? fray_value_name (strategy->value) : _ ("Strategy"));
  add_on (recorder, lifeline,
          (FrayMoment){ kind, .index = index, .name = question->id, .text = text,
                        .place = battle->s.pc->node->site->path });
}

static void
trace_call (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note, GString *text)
{
  const FrayFunction *function = ((const FrayCode *) note->data)->function;
  guint16 lifeline = function->lifeline == FRAY_ON_CALLER ? current_lifeline (recorder) : BATTLE;

  if (function->lifeline >= 0)
    lifeline = lifeline_of (recorder, battle, note->cells[function->lifeline]);
  if (function->lifeline == FRAY_ON_NAMED)
    lifeline =
      find_lifeline (recorder, FRAY_LIFELINE_OTHER, function->lifeline_name, function->lifeline_name);
  for (guint i = function->has_self; i < function->signature.count; i++) {
    /* The arrow already points at the one that it is about. */
    if ((int) i == function->lifeline)
      continue;
    fray_inspect_label (battle, g_string_append (text, text->len > 0 ? ", " : ""),
                        function->signature.params[i].type, note->cells[i], NULL);
  }
  g_array_append_val (recorder->calls, lifeline);
  add_on (recorder, lifeline,
          (FrayMoment){ FRAY_MOMENT_CALL, .name = function->id, .text = text->str, .place = function->path,
                        .owner = function->owner ? function->owner->id : NULL });
}

static FrayMoment
modifier_moment (FrayBattle *battle, const FrayNote *note, GString *text)
{
  static const char *const signs[] = { "+", "×", "=" };
  const FrayStat *stat = note->data;
  FrayMoment moment = { FRAY_MOMENT_MODIFIER, .name = stat->pool ? stat->max_id : stat->id,
                        .place = stat->path };
  char amount[G_ASCII_DTOSTR_BUF_SIZE], before[G_ASCII_DTOSTR_BUF_SIZE];

  fray_number_show (note->amount, amount);
  if (note->other.bits) {
    const FrayBoundRow *row = fray_row_of (battle, note->other);
    const FrayModifier *modifier = row->modifiers[note->index].modifier;
    moment.owner = fray_value_name (row->kind->value);
    moment.place = modifier->function->path;
    g_string_printf (text, "%s %s", signs[modifier->how], amount);
  } else if (note->index == -1) {
    g_string_printf (text, _ ("base %s"), amount);
  } else {
    g_string_printf (text, "%s → %s", fray_number_show (note->value.number, before), amount);
  }
  return moment;
}

static FrayMoment
roll_moment (FrayRecorder *recorder, const FrayNote *note, GString *text)
{
  char low[G_ASCII_DTOSTR_BUF_SIZE], high[G_ASCII_DTOSTR_BUF_SIZE];
  FrayMoment moment = { FRAY_MOMENT_ROLL, note->index, .place = note->node->site->path };

  if (note->kind == FRAY_NOTE_CHANCE)
    g_string_printf (text, "%s%%",
                     fray_number_show (fray_nearest (CLAMP (note->amount, 0, 1) * 1e4) / 100, low));
  else
    g_string_printf (text, "%s–%s", fray_number_show (note->amount, low),
                     fray_number_show (note->other.number, high));
  moment.name = keep (recorder, text->str);
  g_string_assign (text, note->kind == FRAY_NOTE_ROLL ? fray_number_show (note->value.number, low)
                         : note->value.bits           ? "yes"
                                                      : "no");
  return moment;
}

void
fray_trace_note (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  GString *text = g_string_truncate (recorder->scratch, 0);
  const FrayNode *node = note->node;
  FrayMoment moment = { FRAY_MOMENT_LINE, .place = node->site->path };

  if (!recorder->run->trace)
    return;
  switch (note->kind) {
  case FRAY_NOTE_CALL:
    trace_call (recorder, battle, note, text);
    return;
  case FRAY_NOTE_RETURN:
    moment.kind = FRAY_MOMENT_RETURN;
    FrayType result = ((const FrayCode *) note->data)->function->signature.result;
    if (!FRAY_IS (result, VOID))
      fray_inspect_label (battle, text, result, note->value, NULL);
    break;
  case FRAY_NOTE_VALUE:
    if (FRAY_IS (node->type, VOID))
      return;
    moment = (FrayMoment){ FRAY_MOMENT_VALUE, node->watch == 2,           .start = node->start,
                           .end = node->end,  .name = node->site->source, .place = node->site->path };
    fray_inspect_label (battle, text, node->type, note->value, NULL);
    break;
  case FRAY_NOTE_MODIFIER:
    moment = modifier_moment (battle, note, text);
    break;
  case FRAY_NOTE_CHANCE:
  case FRAY_NOTE_ROLL:
    moment = roll_moment (recorder, note, text);
    break;
  case FRAY_NOTE_OFFER:
    moment.kind = FRAY_MOMENT_OFFER;
    break;
  case FRAY_NOTE_OFFER_END:
    moment.kind = FRAY_MOMENT_OFFER_END;
    break;
  default:
    break;
  }
  moment.text = text->len > 0 || note->kind == FRAY_NOTE_VALUE ? text->str : NULL;
  add_on (recorder, current_lifeline (recorder), moment);
  if (note->kind == FRAY_NOTE_RETURN)
    g_array_set_size (recorder->calls, recorder->calls->len - 1);
}
