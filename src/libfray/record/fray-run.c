/* Plays a battle twice: once to measure it, and then with a recorder as its observer. */
#include "base/fray-error.h"
#include "compile/fray-campaign.h"
#include "drive/fray-script.h"
#include "inspect/fray-carry-json.h"
#include "record/fray-recorder-private.h"
#include "record/fray-run-private.h"
#include "syntax/fray-upgrade.h"

/* Of a battle that runs away, this much shows the pattern; all of it would fill the memory. */
#define RUNAWAY_NOTES 3000
#define RUNAWAY_ROUNDS 100
/* About a gigabyte of memory. */
#define MOST_TRACED_STEPS 10000000
/* A dry run goes on to this many times either limit, in case there is a runaway rule to name. */
#define DRY_RUN_FACTOR 4

static void
free_question (gpointer data)
{
  g_array_unref (((FrayRunQuestion *) data)->options);
  g_free (data);
}

static void
clear_run (gpointer data)
{
  FrayRun *run = data;
  fray_value_unref (run->replay);
  fray_value_unref (run->state);
  fray_value_unref (run->carry);
  g_clear_pointer (&run->trace, fray_trace_free);
  g_ptr_array_unref (run->questions);
  g_array_unref (run->marks);
  g_clear_error (&run->failure);
  g_free (run->failure_place);
  g_string_chunk_free (run->strings);
  fray_rules_unref (run->rules);
}

FrayRun *
fray_run_ref (FrayRun *run)
{
  return g_atomic_rc_box_acquire (run);
}

void
fray_run_unref (FrayRun *run)
{
  g_atomic_rc_box_release_full (run, clear_run);
}

FrayRun *
fray_run_new_empty (FrayRules *rules)
{
  FrayRun *run = g_atomic_rc_box_new0 (FrayRun);

  run->rules = fray_rules_ref (rules);
  run->replay = fray_value_new_map ();
  run->questions = g_ptr_array_new_with_free_func (free_question);
  run->marks = g_array_new (FALSE, FALSE, sizeof (FrayPointMark));
  run->strings = g_string_chunk_new (1024);
  return run;
}

static gboolean
is_commanded (const char *id, FrayValue *side, const char *const *people)
{
  if (people)
    return g_strv_contains (people, id);
  return g_strcmp0 (fray_value_get_string (side, "strategy"), "person") == 0;
}

guint64
fray_run_find_people (const FrayProgram *program, const char *const *people)
{
  guint64 mask = 0;

  for (guint i = 0; i < program->n_sides; i++)
    if (is_commanded (program->sides[i].id, program->sides[i].value, people))
      mask |= G_GUINT64_CONSTANT (1) << i;
  return mask;
}

static FrayValue *
record_inputs (const FrayRecorder *recorder, const FrayBattle *battle, const FrayScript *script)
{
  FrayValue *inputs = fray_value_new_map (), *list = NULL;
  GPtrArray *questions = recorder->run->questions;
  const GArray *marks = recorder->run->marks;

  fray_value_add_number (inputs, "engine", FRAY_ENGINE_VERSION);
  list = fray_value_add (inputs, "choices", fray_value_new_list ());
  for (guint i = 0; i < questions->len && ((FrayRunQuestion *) questions->pdata[i])->answer; i++)
    fray_value_append (list, fray_value_new_string (((FrayRunQuestion *) questions->pdata[i])->answer));
  fray_value_add (inputs, "chances", fray_script_list_used_chances (script, battle));
  fray_value_add (inputs, "rolls", fray_script_list_used_rolls (script, battle));
  if (marks->len > 0)
    fray_value_add (
      inputs, "edits",
      fray_edits_first (script->edits, g_array_index (marks, FrayPointMark, marks->len - 1).edits));
  list = fray_value_add (inputs, "people", fray_value_new_list ());
  for (guint i = 0; i < battle->program->n_sides; i++)
    if (recorder->people >> i & 1)
      fray_value_append (list, fray_value_new_string (battle->program->sides[i].id));
  if (battle->program->carry)
    fray_value_add (inputs, "carried", fray_value_ref (recorder->request->carried));
  return inputs;
}

static gboolean
locate (const void *observer, FrayPointMark *mark)
{
  const FrayRecorder *recorder = observer;

  mark->seq = recorder->seq;
  mark->index = mark->kind == FRAY_POINT_ACTION ? recorder->n_actions : recorder->seq;
  mark->moment = recorder->run->trace ? recorder->run->trace->moments->len : 0;
  return !recorder->has_stopped;
}

/* Calls @visit for each fighter that @value, which is a replay's sides or rounds, describes. */
static void
visit_fighters (FrayValue *value, void (*visit) (FrayValue *fighter, FrayValue *portraits),
                FrayValue *portraits)
{
  if (fray_value_get_string (value, "template") && fray_value_get (value, "skills"))
    visit (value, portraits);
  else
    FRAY_VALUE_EACH (child, value)
      visit_fighters (child, visit, portraits);
}

static void
take_portrait (FrayValue *fighter, FrayValue *portraits)
{
  fray_value_put (portraits, fray_value_get_string (fighter, "template"),
                  fray_value_ref (fray_value_get (fighter, "portrait")));
}

static void
give_portrait (FrayValue *fighter, FrayValue *portraits)
{
  if (!fray_value_get (fighter, "portrait"))
    fray_value_add (fighter, "portrait",
                    fray_value_ref (fray_value_get (portraits, fray_value_get_string (fighter, "template"))));
}

/* A replay travels without its pack's folder, but with the portraits from there. */
static void
borrow_portraits (FrayValue *replay, FrayValue *lender)
{
  g_autoptr (FrayValue) portraits = fray_value_new_map ();
  gboolean has_any = FALSE;

  FRAY_VALUE_EACH (row, fray_value_get (fray_value_get (replay, "pack"), "fighters"))
    has_any |= fray_value_get (row, "portrait") != NULL;
  if (!has_any)
    return;
  visit_fighters (fray_value_get (lender, "sides"), take_portrait, portraits);
  visit_fighters (fray_value_get (lender, "rounds"), take_portrait, portraits);
  visit_fighters (fray_value_get (replay, "sides"), give_portrait, portraits);
  visit_fighters (fray_value_get (replay, "rounds"), give_portrait, portraits);
}

/* Counts what a recorder would keep. */
typedef struct {
  FrayObserver observer;
  guint64 results, steps;
  guint rounds_that_fit;
} Gauge;

static void
gauge_note (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
  Gauge *gauge = (Gauge *) observer;

  gauge->steps += observer->traces;
  gauge->results +=
    note->kind == FRAY_NOTE_PHASE ||
    (note->kind >= FRAY_NOTE_STAT && note->kind <= FRAY_NOTE_SAY && note->kind != FRAY_NOTE_SETTLED);
  if (note->kind != FRAY_NOTE_ROUND)
    return;
  if (gauge->results <= FRAY_RUN_MOST_RESULTS / 4 && gauge->steps <= MOST_TRACED_STEPS / 4)
    gauge->rounds_that_fit = fray_battle_get_round (battle);
  if (gauge->results / DRY_RUN_FACTOR > FRAY_RUN_MOST_RESULTS ||
      gauge->steps / DRY_RUN_FACTOR > MOST_TRACED_STEPS)
    fray_finish (battle);
}

static guint
gauge_text (FrayObserver *observer, FrayBattle *battle, const FrayNode *node, const FrayCell *values)
{
  return 1;
}

void
fray_run_refuse_length (GError **error)
{
  g_set_error (
    error, FRAY_ERROR, FRAY_ERROR_LIMIT,
    _ (
      "the battle is too long to record: it has more than %d results; give the encounter a lower “round_limit”"),
    FRAY_RUN_MOST_RESULTS);
}

static gboolean
check_size (const Gauge *gauge, GError **error)
{
  if (gauge->results > FRAY_RUN_MOST_RESULTS)
    fray_run_refuse_length (error);
  else if (gauge->steps > MOST_TRACED_STEPS)
    g_set_error (
      error, FRAY_ERROR, FRAY_ERROR_LIMIT,
      _ (
        "the battle is too long to step through: it has more than %d steps; give the encounter a lower “round_limit”"),
      MOST_TRACED_STEPS);
  return gauge->results <= FRAY_RUN_MOST_RESULTS && gauge->steps <= MOST_TRACED_STEPS;
}

static void
note_what_is_left (FrayRun *run, const FrayBattle *battle)
{
  const FrayEncounterRow *stage = battle->program->encounter;

  if (!fray_battle_leads_on (battle)) {
    run->clears = stage->campaign && fray_battle_party_has_won (battle);
    return;
  }
  g_autoptr (FrayCarry) carry = fray_carry_new ();
  fray_carry_take (carry, battle);
  run->carry = fray_carry_to_json (run->rules, stage, carry);
}

static gboolean
record (FrayRun *run, FrayBattle *battle, const FrayRunRequest *request, FrayScript *script, GError **error)
{
  const char *place = NULL;
  FrayRecorder recorder;
  Gauge gauge = { { gauge_note, gauge_text, request->trace } };

  /* A dry run is cheap, and tells whether there will be too much to record. */
  battle->observer = &gauge.observer;
  fray_script_play (script, battle, NULL);
  battle->observer = NULL;
  gboolean runs_away = battle->s.status == FRAY_BATTLE_FAILED && battle->ran_away;
  guint last_round = fray_battle_get_round (battle);

  if (!fray_battle_check_memory (battle, error) || (!runs_away && !check_size (&gauge, error)))
    return FALSE;
  fray_battle_reset (battle, request->seed);
  fray_recorder_init (&recorder, battle, run, request);
  recorder.people = fray_run_find_people (battle->program, request->people);
  recorder.runs_away = runs_away;
  recorder.last_round =
    MIN (last_round == FRAY_MAX_OPEN_ROUNDS ? RUNAWAY_ROUNDS : last_round, gauge.rounds_that_fit);
  recorder.notes_left = RUNAWAY_NOTES;
  script->marks = run->marks;
  script->locate = locate;
  script->choices_used = &run->choices_used;

  if (fray_script_play (script, battle, &run->failure)) {
    run->status = battle->s.status == FRAY_BATTLE_OVER ? FRAY_RUN_FINISHED : FRAY_RUN_WAITING;
    run->state = fray_battle_describe (battle);
    note_what_is_left (run, battle);
  } else {
    g_autoptr (GError) in_rule = fray_battle_get_failure (battle, &place);
    run->status = FRAY_RUN_FAILED;
    run->failure_place = g_strdup (place);
    fray_trace_add (&recorder, battle, FRAY_NONE,
                    (FrayMoment){ FRAY_MOMENT_FAILURE, .text = run->failure->message, .place = place });
  }
  fray_recorder_finish (&recorder, battle);
  fray_value_add (run->replay, "inputs", record_inputs (&recorder, battle, script));
  fray_value_add (run->replay, "pack", fray_pack_upgrade (fray_rules_get_pack (run->rules), NULL));
  battle->observer = NULL;
  fray_recorder_clear (&recorder);
  return fray_battle_check_memory (battle, error);
}

FrayRun *
fray_run_play (FrayRules *rules, const FrayProgram *program, const FrayRunRequest *request,
               FrayScript *script, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayBattle) battle = fray_battle_new (program, request->seed, error);
  if (!battle)
    return NULL;

  g_autoptr (FrayRun) run = fray_run_new_empty (rules);
  fray_battle_set_cancellable (battle, cancellable);
  if (!record (run, battle, request, script, error))
    return NULL;
  if (request->earlier)
    borrow_portraits (run->replay, request->earlier);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : g_steal_pointer (&run);
}

FrayRun *
fray_run_new (FrayRules *rules, const FrayRunRequest *request, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayScript) script = fray_script_new (request->choices, request->chances, request->rolls, error);
  if (!script || !fray_script_set_edits (script, request->edits, error))
    return NULL;
  g_autoptr (FrayProgram) program =
    fray_program_new_carrying (rules, request->encounter, request->stage, request->carried, error);
  if (!program)
    return NULL;

  script->strict = request->strict;
  script->waiting_sides = request->wait ? fray_run_find_people (program, request->people) : 0;
  return fray_run_play (rules, program, request, script, cancellable, error);
}
