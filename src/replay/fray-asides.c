/* The formulas of stats and modifiers run muted. To show their values, each is worked out once more, aloud
 * and with no effect, into a trace of its own. */
#include "replay/fray-recorder-private.h"

#define MOST_MOMENTS 2000000 /* Formulas past these are shown as written. */

struct FrayAsides {
  FrayRecorder tracer;
  FrayRun run; /* Only its trace is used. */
  const FrayRecorder *recorder;
  gboolean listening;
};

typedef struct {
  FrayAsides *asides;
  const FrayCode *code;
  FrayCell args[2];
  FrayCell result;
} Aside;

static void
hear (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
  FrayAsides *asides = (FrayAsides *) observer;

  if (note->kind == FRAY_NOTE_ENTRY)
    fray_asides_enter (asides, battle, note);
  else if (asides->listening && note->kind <= FRAY_NOTE_MODIFIER)
    fray_trace_note (&asides->tracer, battle, note);
}

static guint
ignore_text (FrayObserver *observer, FrayBattle *battle, const FrayNode *node, const FrayCell *values)
{
  return 0;
}

static void
evaluate_aloud (FrayBattle *battle, void *data)
{
  Aside *aside = data;

  battle->s.muted = -1U; /* fray_evaluate() adds one. */
  aside->result = fray_evaluate (battle, aside->code, aside->code->function->signature.count, aside->args);
}

/* Returns whether the formula has been traced. @call gives the `flag`, `name` and `owner` of its CALL. */
static gboolean
add_aside (FrayBattle *battle, Aside *aside, FrayMoment call)
{
  FrayRecorder *tracer = &aside->asides->tracer;
  GArray *moments = tracer->run->trace->moments;

  FrayObserver *observer = battle->observer;
  const __typeof__ (battle->guard) guard = battle->guard;
  guint head = moments->len;

  if (head >= MOST_MOMENTS)
    return FALSE;
  g_autofree char *owner = fray_inspect_owner_id (battle, aside->args[0]);
  tracer->seq = aside->asides->recorder->seq;
  call.text = owner;
  call.place = aside->code->function->path;
  fray_trace_add (tracer, battle, FRAY_NONE, call);
  battle->observer = &tracer->observer;
  aside->asides->listening = TRUE;
  gboolean worked = fray_try (battle, TRUE, evaluate_aloud, aside);
  aside->asides->listening = FALSE;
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
fray_asides_enter (FrayAsides *asides, FrayBattle *battle, const FrayNote *note)
{
  const FrayStat *stat = note->data;
  const FrayBoundStat *bound = &battle->program->stats[stat->index];
  Aside aside = { asides, note->index ? bound->start : bound->entry, { note->subject, note->value } };
  FrayMoment call = { FRAY_MOMENT_CALL, TRUE, .name = note->index ? "start" : "entry", .owner = stat->id };
  char exact[G_ASCII_DTOSTR_BUF_SIZE], kept[G_ASCII_DTOSTR_BUF_SIZE];

  if (!asides || !add_aside (battle, &aside, call) || !FRAY_IS (stat->type, NUMBER))
    return;
  double result = aside.result.number;
  double limited = fray_stat_limit (stat, note->index ? MIN (result, note->value.number) : result);
  if (limited == result)
    return;
  g_autofree char *text =
    g_strdup_printf (_ ("%s, rounded and kept within its limits: %s"), fray_number_format (result, exact),
                     fray_number_format (limited, kept));
  fray_trace_add (&asides->tracer, battle, FRAY_NONE,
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
fray_asides_modify (FrayAsides *asides, FrayBattle *battle, const FrayNote *note)
{
  const FrayBoundRow *row = fray_row_of (battle, note->other);
  Aside aside = { asides, row->modifiers[note->index].code, { note->other, note->subject } };
  FrayMoment call = { FRAY_MOMENT_CALL, .name = "modifiers", .owner = row->kind->id };

  return asides && has_values (aside.code->function->body) && add_aside (battle, &aside, call)
           ? asides->run.trace->moments->len - 1
           : 0;
}

static void
derive_all (FrayAsides *asides, FrayBattle *battle, FrayCell owner, FrayOwner kind)
{
  const GPtrArray *stats = battle->program->rules->owned[kind];

  for (guint i = 0; i < stats->len; i++)
    fray_asides_derive (asides, battle, owner, stats->pdata[i]);
}

void
fray_asides_derive (FrayAsides *asides, FrayBattle *battle, FrayCell owner, const FrayStat *stat)
{
  if (asides && !stat)
    derive_all (asides, battle, owner, FRAY_OWNER_FIGHTER);
  else if (asides && stat->formula)
    add_aside (battle, &(Aside){ asides, battle->program->stats[stat->index].formula, { owner } },
               (FrayMoment){ FRAY_MOMENT_CALL, .name = "formula", .owner = stat->id });
}

/* The first fighters entered when the program was made, so a spare battle is set up in the same way. */
static void
trace_set_up (FrayAsides *asides, const FrayProgram *program)
{
  g_autoptr (FrayBattle) spare = fray_battle_allocate (program);

  spare->observer = &asides->tracer.observer;
  if (fray_try (spare, FALSE, fray_make_prototypes, NULL))
    fray_try (spare, FALSE, fray_set_up, NULL);
}

FrayAsides *
fray_asides_new (FrayRecorder *recorder, FrayBattle *battle)
{
  FrayAsides *asides = g_new0 (FrayAsides, 1);

  asides->tracer = (FrayRecorder){ { hear, ignore_text, TRUE }, &asides->run, .scratch = recorder->scratch };
  asides->recorder = recorder;
  recorder->run->trace->asides = fray_trace_new (&asides->tracer);
  trace_set_up (asides, battle->program);
  derive_all (asides, battle, FRAY_REFERENCE (FRAY_BATTLE_OFFSET), FRAY_OWNER_BATTLE);
  FRAY_EACH (battle, side, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES])
    derive_all (asides, battle, *side, FRAY_OWNER_SIDE);
  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
    derive_all (asides, battle, *fighter, FRAY_OWNER_FIGHTER);
  return asides;
}

void
fray_asides_free (FrayAsides *asides)
{
  fray_tracer_clear (&asides->tracer);
  g_free (asides);
}
