/* Traces the formulas of stats and modifiers.
 *
 * In a battle these run muted: they tell the observer nothing. To show their values, each is worked out once
 * more, unmuted and with no effect on the battle, into a trace of its own. */
#include "compile/fray-program.h"
#include "record/fray-recorder-private.h"

#define MOST_MOMENTS 2000000 /* Formulas past these are shown as written. */

struct FrayStatTraces {
  FrayRecorder tracer;
  FrayRun run; /* Only its trace is used. */
  const FrayRecorder *recorder;
  gboolean listening;
};

typedef struct {
  FrayStatTraces *stat_traces;
  const FrayCode *code;
  FrayCell args[2];
  FrayCell result;
} Evaluation;

static void
on_note (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
  FrayStatTraces *stat_traces = (FrayStatTraces *) observer;

  if (note->kind == FRAY_NOTE_ENTRY)
    fray_stat_traces_enter (stat_traces, battle, note);
  else if (stat_traces->listening && note->kind <= FRAY_NOTE_MODIFIER)
    fray_trace_note (&stat_traces->tracer, battle, note);
}

static guint
ignore_text (FrayObserver *observer, FrayBattle *battle, const FrayNode *node, const FrayCell *values)
{
  return 0;
}

static void
evaluate_unmuted (FrayBattle *battle, void *data)
{
  Evaluation *evaluation = data;

  battle->s.muted = -1U; /* fray_evaluate() adds one. */
  evaluation->result =
    fray_evaluate (battle, evaluation->code, evaluation->code->function->signature.count, evaluation->args);
}

/* Returns whether the formula has been traced. @call gives the `flag`, `name` and `owner` of its CALL. */
static gboolean
trace_formula (FrayBattle *battle, Evaluation *evaluation, FrayMoment call)
{
  FrayRecorder *tracer = &evaluation->stat_traces->tracer;
  GArray *moments = tracer->run->trace->moments;

  FrayObserver *observer = battle->observer;
  const __typeof__ (battle->guard) guard = battle->guard;
  guint head = moments->len;

  if (head >= MOST_MOMENTS)
    return FALSE;
  g_autofree char *owner = fray_inspect_owner_id (battle, evaluation->args[0]);
  tracer->seq = evaluation->stat_traces->recorder->seq;
  call.text = owner;
  call.place = evaluation->code->function->path;
  fray_trace_add (tracer, battle, FRAY_NONE, call);
  battle->observer = &tracer->observer;
  evaluation->stat_traces->listening = TRUE;
  gboolean worked = fray_try (battle, TRUE, evaluate_unmuted, evaluation);
  evaluation->stat_traces->listening = FALSE;
  battle->observer = observer;
  battle->guard = guard;
  if (!worked) {
    g_array_set_size (moments, head);
    g_array_set_size (tracer->calls, 1);
    g_array_set_size (tracer->locals, 0);
    return FALSE;
  }
  g_array_index (moments, FrayMoment, head).index = moments->len;
  fray_trace_add (tracer, battle, FRAY_NONE, (FrayMoment){ FRAY_MOMENT_RETURN, .index = head, .text = "" });
  return TRUE;
}

void
fray_stat_traces_enter (FrayStatTraces *stat_traces, FrayBattle *battle, const FrayNote *note)
{
  const FrayStat *stat = note->data;
  const FrayBoundStat *bound = &battle->program->stats[stat->index];
  Evaluation evaluation = { stat_traces,
                            note->index ? bound->start : bound->entry,
                            { note->subject, note->value } };
  FrayMoment call = { FRAY_MOMENT_CALL, TRUE, .name = note->index ? "start" : "entry", .owner = stat->id };
  char exact[G_ASCII_DTOSTR_BUF_SIZE], kept[G_ASCII_DTOSTR_BUF_SIZE];

  if (!stat_traces || !trace_formula (battle, &evaluation, call) || !FRAY_IS (stat->type, NUMBER))
    return;
  double result = evaluation.result.number;
  double limited = fray_stat_limit (stat, note->index ? MIN (result, note->value.number) : result);
  if (limited == result)
    return;
  g_autofree char *text =
    g_strdup_printf (_ ("%s, rounded and kept within its limits: %s"), fray_number_format (result, exact),
                     fray_number_format (limited, kept));
  fray_trace_add (&stat_traces->tracer, battle, FRAY_NONE,
                  (FrayMoment){ FRAY_MOMENT_MODIFIER, .name = stat->id, .text = text, .place = stat->path });
}

static gboolean
has_values (const FrayNode *node)
{
  gboolean has = node->watch != 0;

  for (guint i = 0; i < node->count && !has; i++)
    has = has_values (node->args[i]);
  return has;
}

guint
fray_stat_traces_modify (FrayStatTraces *stat_traces, FrayBattle *battle, const FrayNote *note)
{
  const FrayBoundRow *row = fray_row_of (battle, note->other);
  Evaluation evaluation = { stat_traces, row->modifiers[note->index].code, { note->other, note->subject } };
  FrayMoment call = { FRAY_MOMENT_CALL, .name = "modifiers", .owner = row->kind->id };

  if (!stat_traces || !has_values (evaluation.code->function->body))
    return 0;
  if (!trace_formula (battle, &evaluation, call))
    return 0;
  return stat_traces->run.trace->moments->len - 1;
}

static void
derive_all (FrayStatTraces *stat_traces, FrayBattle *battle, FrayCell owner, FrayOwner kind)
{
  const GPtrArray *stats = battle->program->rules->owned[kind];

  for (guint i = 0; i < stats->len; i++)
    fray_stat_traces_derive (stat_traces, battle, owner, stats->pdata[i]);
}

void
fray_stat_traces_derive (FrayStatTraces *stat_traces, FrayBattle *battle, FrayCell owner,
                         const FrayStat *stat)
{
  if (stat_traces && !stat)
    derive_all (stat_traces, battle, owner, FRAY_OWNER_FIGHTER);
  else if (stat_traces && stat->formula)
    trace_formula (battle,
                   &(Evaluation){ stat_traces, battle->program->stats[stat->index].formula, { owner } },
                   (FrayMoment){ FRAY_MOMENT_CALL, .name = "formula", .owner = stat->id });
}

/* The first fighters entered when the program was made, so a spare battle is set up in the same way. */
static void
trace_set_up (FrayStatTraces *stat_traces, FrayBattle *battle)
{
  g_autoptr (FrayBattle) spare = fray_battle_allocate_scratch (battle);

  if (!spare)
    return;

  spare->observer = &stat_traces->tracer.observer;
  if (fray_try (spare, FALSE, fray_make_prototypes, NULL))
    fray_try (spare, FALSE, fray_set_up, NULL);
}

FrayStatTraces *
fray_stat_traces_new (FrayRecorder *recorder, FrayBattle *battle)
{
  FrayStatTraces *stat_traces = g_new0 (FrayStatTraces, 1);

  stat_traces->tracer =
    (FrayRecorder){ { on_note, ignore_text, TRUE }, &stat_traces->run, .scratch = recorder->scratch };
  stat_traces->recorder = recorder;
  recorder->run->trace->stat_traces = fray_trace_new (&stat_traces->tracer);
  trace_set_up (stat_traces, battle);
  derive_all (stat_traces, battle, FRAY_REFERENCE (FRAY_BATTLE_OFFSET), FRAY_OWNER_BATTLE);
  FRAY_EACH (battle, side, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES])
    derive_all (stat_traces, battle, *side, FRAY_OWNER_SIDE);
  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
    derive_all (stat_traces, battle, *fighter, FRAY_OWNER_FIGHTER);
  return stat_traces;
}

void
fray_stat_traces_free (FrayStatTraces *stat_traces)
{
  fray_tracer_clear (&stat_traces->tracer);
  g_free (stat_traces);
}
