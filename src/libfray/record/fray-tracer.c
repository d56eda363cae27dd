/* Turns the engine's notes into a trace: the calls, lines, values and rolls that the debugger steps through.
 * Values become text at once, since the objects behind them move and change.
 */
#include "record/fray-recorder-private.h"

#define MAX_MEMBERS 8 /* That are noted of a list. */
#define MAX_DEPTH 4   /* Of lists and records within one another. */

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
  trace->references = g_array_new (FALSE, FALSE, sizeof (FrayReference));
  trace->parts = g_array_new (FALSE, FALSE, sizeof (FrayReferencePart));
  trace->states = g_array_new (FALSE, FALSE, sizeof (FrayRecordState));
  trace->records = g_array_new (FALSE, FALSE, sizeof (guint32));
  trace->strings = g_string_chunk_new (4096);
  recorder->calls = g_array_new (FALSE, FALSE, sizeof (FrayTracedFrame));
  recorder->locals = g_array_new (FALSE, FALSE, sizeof (guint32));
  recorder->lifelines = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_array_append_vals (recorder->calls,
                       &(FrayTracedFrame){ BATTLE, FRAY_NO_MOMENT, FRAY_NO_MOMENT, FRAY_NO_MOMENT }, 1);
  find_lifeline (recorder, FRAY_LIFELINE_SCREEN, "screen", _ ("Screen"));
  find_lifeline (recorder, FRAY_LIFELINE_BATTLE, "battle", _ ("Battle"));
  return trace;
}

void
fray_tracer_clear (FrayRecorder *recorder)
{
  if (!recorder->run->trace)
    return;
  g_array_unref (recorder->calls);
  g_array_unref (recorder->locals);
  g_hash_table_unref (recorder->lifelines);
}

void
fray_trace_free (FrayTrace *trace)
{
  g_array_unref (trace->moments);
  g_array_unref (trace->lifelines);
  g_array_unref (trace->references);
  g_array_unref (trace->parts);
  g_array_unref (trace->states);
  g_array_unref (trace->records);
  g_string_chunk_free (trace->strings);
  g_clear_pointer (&trace->stat_traces, fray_trace_free);
  g_free (trace);
}

static FrayTracedFrame *
current_frame (const FrayRecorder *recorder)
{
  return &g_array_index (recorder->calls, FrayTracedFrame, recorder->calls->len - 1);
}

static guint16
current_lifeline (const FrayRecorder *recorder)
{
  return current_frame (recorder)->lifeline;
}

static FrayMoment *
moment_at (const FrayRecorder *recorder, guint index)
{
  return &g_array_index (recorder->run->trace->moments, FrayMoment, index);
}

static guint16
lifeline_of (FrayRecorder *recorder, FrayBattle *battle, FrayCell object)
{
  FrayObjectKind kind = fray_object_kind (battle, object);
  FrayValue *row = fray_inspect_row (battle, object);

  if (kind == FRAY_OBJECT_THING)
    return find_lifeline (recorder, FRAY_LIFELINE_THING, fray_value_get_string (row, "id"),
                          fray_value_name (row));
  if (kind == FRAY_OBJECT_BATTLE)
    return BATTLE;
  if (kind != FRAY_OBJECT_FIGHTER && kind != FRAY_OBJECT_SIDE)
    return current_lifeline (recorder);
  g_autofree char *id = fray_inspect_id (battle, object);
  return find_lifeline (recorder, kind == FRAY_OBJECT_SIDE ? FRAY_LIFELINE_SIDE : FRAY_LIFELINE_FIGHTER, id,
                        fray_value_name (row));
}

/* Returns its index. */
static guint32
add_on (FrayRecorder *recorder, guint16 lifeline, FrayMoment moment)
{
  moment.lifeline = lifeline;
  moment.seq = recorder->seq;
  moment.text = keep (recorder, moment.text);
  moment.link = current_frame (recorder)->line;
  g_array_append_val (recorder->run->trace->moments, moment);
  return recorder->run->trace->moments->len - 1;
}

void
fray_trace_add (FrayRecorder *recorder, FrayBattle *battle, FrayCell object, FrayMoment moment)
{
  if (recorder->run->trace)
    add_on (recorder, lifeline_of (recorder, battle, object), moment);
}

/* @strategy is NULL for a built-in one. */
static guint16
strategy_lifeline (FrayRecorder *recorder, const FrayStrategy *strategy)
{
  if (!strategy)
    return find_lifeline (recorder, FRAY_LIFELINE_STRATEGY, "random", _ ("Strategy"));
  return find_lifeline (recorder, FRAY_LIFELINE_STRATEGY, strategy->id, fray_value_name (strategy->value));
}

void
fray_trace_question (FrayRecorder *recorder, FrayBattle *battle, FrayMomentKind kind, const char *text)
{
  guint index = recorder->run->questions->len - 1;
  const FrayRunQuestion *question = recorder->run->questions->pdata[index];
  const FrayStrategy *strategy = fray_strategy_of (battle, battle->s.asked)->row;

  if (!recorder->run->trace)
    return;
  guint16 lifeline = question->for_person ? SCREEN : strategy_lifeline (recorder, strategy);
  add_on (recorder, lifeline,
          (FrayMoment){ kind, .index = index, .name = question->id, .text = text,
                        .place = battle->s.pc->node->site->path });
}

/* It has no id if @cell is no object. */
static FrayReference
refer_to (FrayRecorder *recorder, FrayBattle *battle, FrayType type, FrayCell cell)
{
  gboolean is_object = type.base == FRAY_BASE_FIGHTER || type.base >= FRAY_BASE_SIDE;

  if (!is_object || !cell.bits)
    return (FrayReference){ 0 };
  g_autofree char *id = fray_inspect_owner_id (battle, cell);
  FrayReference reference = { .name = keep (recorder, fray_value_name (fray_inspect_row (battle, cell))),
                              .id = keep (recorder, id) };
  if (fray_object_kind (battle, cell) == FRAY_OBJECT_THING) {
    const FrayBoundRow *row = fray_row_of (battle, cell);
    FrayCell holder = FRAY_AT (battle, cell)[FRAY_THING_HOLDER];
    g_autofree char *holder_id =
      row->base == FRAY_BASE_EFFECT && holder.bits ? fray_inspect_id (battle, holder) : NULL;

    reference.place = row->kind->path;
    reference.holder = keep (recorder, holder_id);
  }
  return reference;
}

static FrayReference describe (FrayRecorder *recorder, FrayBattle *battle, FrayType type, FrayCell cell,
                               guint depth);

/* Makes room for @count parts in a row, since each may bring parts of its own. Returns the first. */
static guint32
reserve_parts (FrayRecorder *recorder, guint count)
{
  GArray *parts = recorder->run->trace->parts;

  return g_array_set_size (parts, parts->len + count)->len - count;
}

static void
set_part (FrayRecorder *recorder, guint32 index, FrayReferencePart part)
{
  g_array_index (recorder->run->trace->parts, FrayReferencePart, index) = part;
}

static const char *
keep_label (FrayRecorder *recorder, FrayBattle *battle, FrayType type, FrayCell cell)
{
  g_autoptr (GString) text = g_string_new (NULL);

  fray_inspect_label (battle, text, type, cell, NULL);
  return keep (recorder, text->str);
}

static FrayReference
describe_list (FrayRecorder *recorder, FrayBattle *battle, FrayType type, FrayCell list, guint depth)
{
  guint count = fray_count (battle, list), n_parts = MIN (count, MAX_MEMBERS + 1);
  guint32 first = reserve_parts (recorder, n_parts);
  char number[16];

  type.depth--;
  for (guint i = 0; i < MIN (count, MAX_MEMBERS); i++) {
    FrayCell member = fray_items (battle, list)[i];
    g_snprintf (number, sizeof number, "%u", i + 1);
    set_part (recorder, first + i,
              (FrayReferencePart){ keep (recorder, number), keep_label (recorder, battle, type, member),
                                   describe (recorder, battle, type, member, depth + 1) });
  }
  if (count > MAX_MEMBERS) {
    g_snprintf (number, sizeof number, "+%u", count - MAX_MEMBERS);
    set_part (recorder, first + MAX_MEMBERS, (FrayReferencePart){ "…", keep (recorder, number) });
  }
  return (FrayReference){ .name = _ ("List"), .first_part = first, .n_parts = n_parts };
}

/* Its number in the trace, or 0 if it has none yet. The collector moves records, so each carries its own. */
static guint32
number_of (const FrayBattle *battle, FrayCell record)
{
  return (guint32) FRAY_AT (battle, record)[FRAY_RECORD_TRACED].bits;
}

/* Notes how @record, which has its number, stands now. */
static void
add_state (FrayRecorder *recorder, FrayBattle *battle, FrayType type, FrayCell record, guint depth)
{
  FrayTrace *trace = recorder->run->trace;
  const FraySignature *fields =
    &((const FrayRecord *) battle->program->rules->records->pdata[type.of])->signature;
  guint32 *last = &g_array_index (trace->records, guint32, number_of (battle, record) - 1);
  FrayRecordState state = { trace->moments->len, *last, reserve_parts (recorder, fields->count),
                            fields->count, keep_label (recorder, battle, type, record) };

  *last = trace->states->len;
  g_array_append_val (trace->states, state);
  for (guint i = 0; i < fields->count; i++) {
    const FrayParam *field = &fields->params[i];
    FrayCell cell = FRAY_AT (battle, record)[FRAY_RECORD_FIELDS + i];

    set_part (recorder, state.first_part + i,
              (FrayReferencePart){ keep (recorder, field->name),
                                   keep_label (recorder, battle, field->type, cell),
                                   describe (recorder, battle, field->type, cell, depth + 1) });
  }
}

/* What @cell refers to, if anything. It lies within @depth lists and records. */
static FrayReference
describe (FrayRecorder *recorder, FrayBattle *battle, FrayType type, FrayCell cell, guint depth)
{
  GArray *records = recorder->run->trace->records;

  if (type.depth == 0 && type.base != FRAY_BASE_RECORD)
    return refer_to (recorder, battle, type, cell);
  /* The trace of stats' formulas has no picture, and must not number the records of the other. */
  if (!cell.bits || depth > MAX_DEPTH || !recorder->stat_traces)
    return (FrayReference){ 0 };
  if (type.depth > 0)
    return describe_list (recorder, battle, type, cell, depth);

  if (number_of (battle, cell) == 0) {
    g_array_append_vals (records, &(guint32){ FRAY_NO_MOMENT }, 1);
    FRAY_AT (battle, cell)[FRAY_RECORD_TRACED].bits = records->len;
    add_state (recorder, battle, type, cell, depth);
  }
  const FrayRecord *definition = battle->program->rules->records->pdata[type.of];
  return (FrayReference){ .name = keep (recorder, definition->id), .record = number_of (battle, cell) };
}

/* Notes which object, list or record the latest moment refers to, if @cell is one. */
static void
add_reference (FrayRecorder *recorder, FrayBattle *battle, FrayType type, FrayCell cell)
{
  FrayTrace *trace = recorder->run->trace;
  FrayReference reference = describe (recorder, battle, type, cell, 0);

  reference.moment = trace->moments->len - 1;
  if (reference.id || reference.n_parts > 0 || reference.record)
    g_array_append_val (trace->references, reference);
}

/* A step has set a field of a record. One that no variable has led to yet is noted when one does. */
static void
trace_store (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  if (recorder->stat_traces && note->value.bits && number_of (battle, note->value) > 0)
    add_state (recorder, battle, note->node->args[0]->type, note->value, 0);
}

static guint32 *
find_local (const FrayRecorder *recorder, const char *name, gsize length)
{
  for (guint i = current_frame (recorder)->locals; i < recorder->locals->len; i++) {
    guint32 *local = &g_array_index (recorder->locals, guint32, i);
    const char *known = moment_at (recorder, *local)->name;
    if (strncmp (known, name, length) == 0 && !known[length])
      return local;
  }
  return NULL;
}

static void
add_local (FrayRecorder *recorder, FrayMoment moment)
{
  FrayTracedFrame *frame = current_frame (recorder);
  guint32 *known = find_local (recorder, moment.name, strlen (moment.name));
  guint32 index = add_on (recorder, frame->lifeline, moment);

  moment_at (recorder, index)->link = frame->local;
  frame->local = index;
  if (known)
    *known = index;
  else
    g_array_append_val (recorder->locals, index);
}

static void
trace_variable (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note, const char *text)
{
  const FrayNode *node = note->node;
  const char *place = node->site->path, *dot = strrchr (place, '.');
  const guint32 *known = find_local (recorder, node->data, strlen (node->data));
  const FrayMoment *last = moment_at (recorder, recorder->run->trace->moments->len - 1);
  g_autofree char *scope = g_strndup (place, dot ? dot + 1 - place : 0);
  FrayMoment moment = { FRAY_MOMENT_LOCAL, .name = node->data, .text = text, .place = place,
                        .owner = keep (recorder, scope) };

  if (node->watch == FRAY_WATCH_ASSIGNED && known) {
    /* A step that its “if” has stopped leaves the variable as it was. */
    if (last->kind == FRAY_MOMENT_VALUE && g_str_has_suffix (last->place, ".if") &&
        g_str_equal (last->text, "no"))
      return;
    moment.flag = TRUE;
    moment.owner = moment_at (recorder, *known)->owner;
  }
  add_local (recorder, moment);
  add_reference (recorder, battle, node->type, note->value);
}

static void
trace_value (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note, GString *text)
{
  const FrayNode *node = note->node;
  guint32 link = FRAY_NO_MOMENT;

  if (node->watch == FRAY_WATCH_REFUSED) {
    add_on (recorder, current_lifeline (recorder),
            (FrayMoment){ FRAY_MOMENT_REFUSAL, .index = battle->s.offers });
    return;
  }
  fray_inspect_label (battle, text, node->type, note->value, NULL);
  if (node->watch >= FRAY_WATCH_DEFINED) {
    trace_variable (recorder, battle, note, text->str);
    return;
  }
  if (node->kind == FRAY_NODE_LOCAL && node->site->source) {
    const guint32 *local = find_local (recorder, node->site->source + node->start, node->end - node->start);
    link = local ? *local : FRAY_NO_MOMENT;
  } else if (node->kind == FRAY_NODE_FIELD && FRAY_IS (node->args[0]->type, RECORD)) {
    link = FRAY_LINK_FIELD;
  }
  FrayMoment moment = { FRAY_MOMENT_VALUE,        node->watch == FRAY_WATCH_WHOLE, .start = node->start,
                        .end = node->end,         .name = node->site->source,      .text = text->str,
                        .place = node->site->path };
  moment_at (recorder, add_on (recorder, current_lifeline (recorder), moment))->link = link;
}

static void
open_frame (FrayRecorder *recorder, guint16 lifeline, FrayMoment moment)
{
  guint32 index = add_on (recorder, lifeline, moment);
  FrayTracedFrame frame = { lifeline, index, index, index, recorder->locals->len };

  g_array_append_val (recorder->calls, frame);
}

static void
close_frame (FrayRecorder *recorder, FrayMoment moment)
{
  FrayTracedFrame frame = *current_frame (recorder);

  moment.index = frame.call;
  guint32 index = add_on (recorder, frame.lifeline, moment);
  if (frame.call == FRAY_NO_MOMENT)
    return;
  /* Only a return closes a call, and only the end of an offer closes an offer. */
  gboolean frame_is_call = moment_at (recorder, frame.call)->kind == FRAY_MOMENT_CALL;
  gboolean is_return = moment.kind == FRAY_MOMENT_RETURN;
  if (is_return != frame_is_call)
    return;
  moment_at (recorder, frame.call)->index = index;
  g_array_set_size (recorder->locals, frame.locals);
  g_array_set_size (recorder->calls, recorder->calls->len - 1);
}

static void
trace_line (FrayRecorder *recorder, const char *place)
{
  FrayTracedFrame *frame = current_frame (recorder);

  frame->line = add_on (recorder, frame->lifeline,
                        (FrayMoment){ FRAY_MOMENT_LINE, .index = frame->call, .place = place });
  moment_at (recorder, frame->line)->link = frame->local;
}

static void
trace_call (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note, GString *text)
{
  const FrayFunction *function = ((const FrayCode *) note->data)->function;
  guint16 lifeline = function->lifeline == FRAY_ON_CALLER ? current_lifeline (recorder) : BATTLE;

  if (function->lifeline >= 0)
    lifeline = lifeline_of (recorder, battle, note->cells[function->lifeline]);
  if (function->lifeline == FRAY_ON_NAMED) {
    const char *id = function->lifeline_id,
               *name = fray_value_text (g_hash_table_lookup (battle->program->rules->lifelines, id), NULL);
    lifeline = find_lifeline (recorder, FRAY_LIFELINE_OTHER, id, name ? name : id);
  }
  for (guint i = function->has_self; i < function->signature.count; i++) {
    /* The arrow already points at the one that it is about. */
    if ((int) i == function->lifeline)
      continue;
    fray_inspect_label (battle, g_string_append (text, text->len > 0 ? ", " : ""),
                        function->signature.params[i].type, note->cells[i], NULL);
  }
  open_frame (recorder, lifeline,
              (FrayMoment){ FRAY_MOMENT_CALL, .index = FRAY_NO_MOMENT, .name = function->id,
                            .text = text->str, .place = function->path,
                            .owner = function->owner ? function->owner->id : NULL });
  if (function->has_self)
    add_reference (recorder, battle, function->signature.params[0].type, note->cells[0]);
  for (guint i = function->has_self; i < function->signature.count; i++) {
    const FrayParam *param = &function->signature.params[i];
    fray_inspect_label (battle, g_string_truncate (text, 0), param->type, note->cells[i], NULL);
    if (!param->name)
      continue;
    add_local (recorder,
               (FrayMoment){ FRAY_MOMENT_LOCAL, .name = param->name, .text = text->str, .owner = "" });
    add_reference (recorder, battle, param->type, note->cells[i]);
  }
}

static FrayMoment
modifier_moment (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note, GString *text)
{
  static const char *const signs[] = { "+", "×", "=", "≥", "≤" };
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
    moment.index = fray_stat_traces_modify (recorder->stat_traces, battle, note);
    gboolean subtracts = *signs[modifier->how] == '+' && *amount == '-';
    g_string_printf (text, "%s %s", subtracts ? "-" : signs[modifier->how], amount + subtracts);
  } else if (note->index == -1) {
    g_string_printf (text, _ ("base %s"), amount);
  } else {
    g_string_printf (text, _ ("%s, rounded and kept within its limits: %s"),
                     fray_number_show (note->value.number, before), amount);
  }
  return moment;
}

/* Appends the odds of a weighted pick as a ratio, such as " (1:0:3)". */
static void
append_weights (GString *text, const FrayCell *weights, guint count)
{
  const guint most_shown = 12;
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < MIN (count, most_shown); i++)
    g_string_append_printf (text, "%s%s", i == 0 ? " (" : ":",
                            fray_number_show (MAX (weights[i].number, 0), number));
  g_string_append (text, count > most_shown ? ":…)" : ")");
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
  if (note->cells)
    append_weights (text, note->cells, (guint) note->other.number);
  moment.name = keep (recorder, text->str);
  if (note->kind == FRAY_NOTE_CHANCE)
    g_string_assign (text, note->value.bits ? "yes" : "no");
  else
    g_string_assign (text, fray_number_show (note->value.number, low));
  return moment;
}

typedef struct {
  FrayCell owner;
  const FrayStat *stat;
} Reading;

static void
read_unmuted (FrayBattle *battle, void *data)
{
  const Reading *reading = data;
  guint muted = battle->s.muted;

  battle->s.muted = 0;
  fray_stat_get (battle, reading->owner, reading->stat, reading->stat->pool);
  battle->s.muted = muted;
}

void
fray_trace_modifiers (FrayRecorder *recorder, FrayBattle *battle, FrayCell owner, const FrayStat *stat)
{
  if (!recorder->run->trace || stat->owner != FRAY_OWNER_FIGHTER ||
      !battle->program->stats[stat->index].modified)
    return;
  GArray *moments = recorder->run->trace->moments;
  guint first = moments->len;

  fray_try (battle, TRUE, read_unmuted, &(Reading){ owner, stat });
  for (guint i = first; i < moments->len; i++) {
    moment_at (recorder, i)->flag = TRUE;
    moment_at (recorder, i)->lifeline = lifeline_of (recorder, battle, owner);
  }
}

static void
trace_entry (FrayRecorder *recorder, FrayBattle *battle)
{
  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE]) {
    for (guint i = 0; i < recorder->indirect_stats->len; i++)
      fray_trace_modifiers (recorder, battle, *fighter, recorder->indirect_stats->pdata[i]);
  }
}

void
fray_trace_note (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  if (!recorder->run->trace)
    return;
  if (note->kind == FRAY_NOTE_CALL && recorder->run->trace->moments->len == 0)
    trace_entry (recorder, battle);

  GString *text = g_string_truncate (recorder->scratch, 0);
  FrayMoment moment = { .place = note->node->site->path };

  switch (note->kind) {
  case FRAY_NOTE_CALL:
    trace_call (recorder, battle, note, text);
    break;
  case FRAY_NOTE_RETURN:
    moment.kind = FRAY_MOMENT_RETURN;
    FrayType result = ((const FrayCode *) note->data)->function->signature.result;
    if (!FRAY_IS (result, VOID))
      fray_inspect_label (battle, text, result, note->value, NULL);
    moment.text = text->len > 0 ? text->str : NULL;
    close_frame (recorder, moment);
    break;
  case FRAY_NOTE_VALUE:
    if (note->node->kind == FRAY_NODE_STORE)
      trace_store (recorder, battle, note);
    else if (!FRAY_IS (note->node->type, VOID))
      trace_value (recorder, battle, note, text);
    break;
  case FRAY_NOTE_MODIFIER:
  case FRAY_NOTE_CHANCE:
  case FRAY_NOTE_ROLL:
    if (note->kind == FRAY_NOTE_MODIFIER)
      moment = modifier_moment (recorder, battle, note, text);
    else
      moment = roll_moment (recorder, note, text);
    moment.text = text->str;
    add_on (recorder, current_lifeline (recorder), moment);
    break;
  case FRAY_NOTE_OFFER:
    open_frame (recorder, current_lifeline (recorder),
                (FrayMoment){ FRAY_MOMENT_OFFER, .index = FRAY_NO_MOMENT, .place = moment.place });
    break;
  case FRAY_NOTE_OFFER_END:
    moment.kind = FRAY_MOMENT_OFFER_END;
    close_frame (recorder, moment);
    break;
  default:
    trace_line (recorder, moment.place);
  }
}
