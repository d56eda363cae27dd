/* Runs a battle from one question to the next. It borrows the recorder's way of wording texts and questions,
 * but passes it none of the engine's notes. */
#include "session/fray-live-battle.h"

#include "base/fray-error.h"
#include "compile/fray-campaign.h"
#include "drive/fray-edit-injector.h"
#include "record/fray-campaign-run.h"
#include "record/fray-recorder-private.h"
#include "record/fray-run-private.h"
#include "session/fray-event-stream.h"
#include "session/fray-session-parts-private.h"

/* A runaway rule could otherwise fill the memory with texts before it is stopped. */
#define MOST_TEXTS (4 * FRAY_RUN_MOST_RESULTS)

struct FrayLiveBattle {
  FrayRecorder recorder;  /* First, since the battle's observer is its own first member. */
  FrayRunRequest request; /* Without choices. */
  FrayRun *run;           /* Holds the questions that people were asked, and no rounds. */
  FrayProgram *program;
  FrayBattle *battle;
  FrayScript *script;
  FrayEditInjector injector;
  GPtrArray *answers;              /* Every side's so far, ended by NULL. */
  const FrayRunQuestion *question; /* The one that waits, or NULL. */
  guint64 results;                 /* About how many a record would have. */
  gboolean is_over;
  GError *failure;

  /* A leg is the stretch before the first question, or from one answer to the next question. */
  guint legs, legs_followed;
  FrayEventStream *stream; /* NULL until an event is asked for. */
  guint resumed_leg;       /* Until it is told, how many legs a saved battle had; otherwise 0. */
  gboolean has_told_question, has_told_failure, has_told_end;
};

static void
on_note (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
  FrayLiveBattle *live = (FrayLiveBattle *) observer;

  if (note->kind == FRAY_NOTE_ANSWER)
    g_ptr_array_add (live->answers, fray_picked_choice (battle));
  if (note->kind >= FRAY_NOTE_STAT && note->kind <= FRAY_NOTE_SAY && note->kind != FRAY_NOTE_SETTLED)
    live->results++;
  if (live->recorder.texts->len > MOST_TEXTS || live->results > FRAY_RUN_MOST_RESULTS)
    live->recorder.has_stopped = TRUE;
}

static FrayBattleStatus
run_leg (FrayLiveBattle *live)
{
  live->legs = live->answers->len + 1;
  return fray_battle_run (live->battle);
}

static gboolean
give_choices (FrayLiveBattle *live, GError **error)
{
  for (char **choice = live->script->choices; *choice && run_leg (live) == FRAY_BATTLE_WAITING; choice++)
    if (!fray_battle_choose (live->battle, *choice, NULL, error))
      return FALSE;
  return TRUE;
}

/* Only a setup's `current` gives edits that have not been made before, and they come at the very start. */
static gboolean
check_first_edits (const FrayLiveBattle *live, GError **error)
{
  if (!live->injector.stat_error)
    return TRUE;
  FrayValue *edit = fray_value_at (live->script->edits, live->injector.edits);

  g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, "setup.current.%s.%s: %s",
               fray_value_get_string (edit, "target"), fray_value_get_string (edit, "stat"),
               live->injector.stat_error->message);
  return FALSE;
}

FrayLiveBattle *
fray_live_battle_new (FrayRules *rules, const FrayMatch *match, GError **error)
{
  FrayRunRequest request = {
    .encounter = match->encounter,
    .seed = match->seed,
    .chances = (const char *const *) match->chances,
    .rolls = (const char *const *) match->rolls,
    .people = (const char *const *) match->people,
    .wait = TRUE,
    .folder = match->folder,
    .edits = match->edits,
    .earlier = match->earlier ? match->earlier->replay : NULL,
    .stage = match->stage,
    .carried = match->carried,
  };
  g_autoptr (FrayScript) script =
    fray_script_new ((const char *const *) match->choices, request.chances, request.rolls, error);
  if (!script || !fray_script_set_edits (script, request.edits, error))
    return NULL;
  if (request.stage == 0 && !fray_campaign_check_stages (rules, request.encounter, error))
    return NULL;
  g_autoptr (FrayProgram) program =
    fray_program_new_carrying (rules, request.encounter, request.stage, request.carried, error);
  if (!program)
    return NULL;
  FrayBattle *battle = fray_battle_new (program, request.seed, error);
  if (!battle)
    return NULL;

  g_autoptr (FrayLiveBattle) live = g_new0 (FrayLiveBattle, 1);
  live->request = request;
  live->run = fray_run_new_empty (rules);
  live->battle = battle;
  live->program = g_steal_pointer (&program);
  live->script = g_steal_pointer (&script);
  live->answers = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  fray_recorder_init_for_questions (&live->recorder, live->battle, live->run, &live->request);
  live->recorder.observer.note = on_note;
  live->recorder.people = fray_run_find_people (live->program, request.people);
  fray_edit_injector_begin (&live->injector, live->battle, live->script);
  if (!check_first_edits (live, error) || !give_choices (live, error))
    return NULL;
  live->resumed_leg = match->earlier ? live->answers->len + 1 : 0;
  return g_steal_pointer (&live);
}

void
fray_live_battle_free (FrayLiveBattle *live)
{
  g_clear_pointer (&live->stream, fray_event_stream_free);
  g_clear_error (&live->failure);
  fray_edit_injector_end (&live->injector, live->battle, NULL);
  fray_recorder_clear (&live->recorder);
  fray_battle_free (live->battle);
  fray_program_free (live->program);
  fray_script_free (live->script);
  fray_run_unref (live->run);
  g_ptr_array_unref (live->answers);
  g_free (live);
}

static gboolean
asks_person (const FrayLiveBattle *live)
{
  guint side = fray_side_index (live->battle, live->battle->s.asked);
  return (live->recorder.people >> side & 1) != 0;
}

static void
ask_person (FrayLiveBattle *live)
{
  fray_record_question (&live->recorder, live->battle);
  if (!fray_battle_check_memory (live->battle, &live->failure))
    return;
  live->question = live->run->questions->pdata[live->run->questions->len - 1];
  live->has_told_question = FALSE;
}

gboolean
fray_live_battle_step (FrayLiveBattle *live)
{
  if (live->question || live->is_over || live->failure)
    return FALSE;

  FrayBattleStatus status = run_leg (live);
  if (live->injector.error)
    live->failure = g_error_copy (live->injector.error);
  else if (status == FRAY_BATTLE_FAILED)
    live->failure = fray_battle_get_failure (live->battle, NULL);
  else if (live->recorder.has_stopped)
    fray_run_refuse_length (&live->failure);
  else if (status == FRAY_BATTLE_OVER)
    live->is_over = TRUE;
  else if (asks_person (live))
    ask_person (live);
  else
    fray_battle_decide (live->battle);
  return TRUE;
}

gboolean
fray_live_battle_play_on (FrayLiveBattle *live, GError **error)
{
  while (fray_live_battle_step (live))
    continue;
  if (live->failure)
    g_propagate_error (error, g_error_copy (live->failure));
  return live->failure == NULL;
}

gboolean
fray_live_battle_allows (FrayLiveBattle *live, const char *choice, GError **error)
{
  return fray_battle_allows (live->battle, choice, error);
}

void
fray_live_battle_choose (FrayLiveBattle *live, const char *choice)
{
  live->question = NULL;
  fray_battle_choose (live->battle, choice, NULL, &live->failure);
}

/* The battle cannot go on without its events. Takes @error. */
static void
lose_stream (FrayLiveBattle *live, GError *error)
{
  g_clear_pointer (&live->stream, fray_event_stream_free);
  g_clear_error (&live->failure);
  live->failure = error;
  live->question = NULL;
  live->legs = live->legs_followed = live->resumed_leg = 0;
}

static void
follow_leg (FrayLiveBattle *live)
{
  const char *answer = live->legs_followed > 0 ? live->answers->pdata[live->legs_followed - 1] : NULL;
  gboolean is_last = ++live->legs_followed == live->legs;
  gboolean runs_away = is_last && (live->battle->ran_away || live->recorder.has_stopped);
  GError *error = NULL;

  if (!live->stream)
    live->stream =
      fray_event_stream_new (live->program, live->run->rules, &live->request, live->script, &error);
  if (!live->stream || !fray_event_stream_follow (live->stream, answer, runs_away, &error))
    lose_stream (live, error);
}

/* The next event of what has happened so far, or NULL. */
static FrayValue *
read_record (FrayLiveBattle *live)
{
  for (;;) {
    gboolean has_caught_up = live->legs_followed == live->legs;

    if (live->stream && has_caught_up && live->failure)
      fray_event_stream_close (live->stream);
    FrayValue *event = live->stream ? fray_event_stream_read (live->stream) : NULL;
    if (event)
      return event;
    if (live->resumed_leg > 0 && live->resumed_leg == live->legs_followed) {
      live->resumed_leg = 0;
      return fray_event_new ("resumed");
    }
    if (has_caught_up)
      return NULL;
    follow_leg (live);
  }
}

static FrayValue *
describe_end (const FrayLiveBattle *live)
{
  FrayValue *event = fray_event_new ("end");

  if (!live->failure)
    fray_value_add (event, "outcome", fray_value_ref (fray_event_stream_get_outcome (live->stream)));
  return event;
}

FrayValue *
fray_live_battle_next_event (FrayLiveBattle *live)
{
  FrayValue *event = read_record (live);

  if (event)
    return event;
  if (live->question && !live->has_told_question) {
    live->has_told_question = TRUE;
    return fray_question_describe (live->question);
  }
  if (live->failure && !live->has_told_failure) {
    live->has_told_failure = TRUE;
    return fray_event_new_error (live->failure->message, TRUE);
  }
  if ((live->is_over || live->failure) && !live->has_told_end) {
    live->has_told_end = TRUE;
    return describe_end (live);
  }
  return NULL;
}

FrayRules *
fray_live_battle_get_rules (const FrayLiveBattle *live)
{
  return live->run->rules;
}

const GError *
fray_live_battle_get_failure (const FrayLiveBattle *live)
{
  return live->failure;
}

const FrayRunQuestion *
fray_live_battle_get_question (const FrayLiveBattle *live, FrayRun **run)
{
  if (run)
    *run = live->run;
  return live->question;
}

guint
fray_live_battle_get_round (const FrayLiveBattle *live)
{
  return fray_battle_get_round (live->battle);
}

gboolean
fray_live_battle_leads_on (const FrayLiveBattle *live)
{
  return !live->failure && fray_battle_leads_on (live->battle);
}

static FrayValue *
describe_fighter (FrayBattle *battle, FrayCell fighter)
{
  const char *template = fray_row_of (battle, fighter)->kind->id;
  const char *name = fray_value_text (fray_value_get (fray_inspect_row (battle, fighter), "name"), NULL);
  FrayValue *row = fray_value_new_map ();

  fray_record_id (battle, row, "id", fighter);
  fray_value_add_string (row, "template", template);
  fray_value_add_string (row, "name", name ? name : template);
  fray_record_id (battle, row, "side", fray_side_of (battle, fighter));
  fray_value_add_string (row, "place", fray_inspect_place (battle, fighter));
  fray_value_add (row, "stats", fray_inspect_stats (battle, fighter, FRAY_OWNER_FIGHTER));
  return row;
}

FrayValue *
fray_live_battle_list_fighters (FrayLiveBattle *live)
{
  FrayBattle *battle = live->battle;
  FrayValue *list = fray_value_new_list ();

  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
    fray_value_append (list, describe_fighter (battle, *fighter));
  return list;
}

FrayRun *
fray_live_battle_record (const FrayLiveBattle *live, GError **error)
{
  FrayRunRequest request = live->request;

  request.choices = (const char *const *) live->answers->pdata;
  return fray_run_new (live->run->rules, &request, NULL, error);
}

FrayMatch *
fray_live_battle_lead_on (const FrayLiveBattle *live, const FrayMatch *match, GError **error)
{
  g_autoptr (FrayRun) run = fray_live_battle_record (live, error);
  if (!run)
    return NULL;

  FrayMatch *next = g_new0 (FrayMatch, 1);
  next->pack = fray_value_ref (match->pack);
  next->people = g_strdupv (match->people);
  g_set_object (&next->folder, match->folder);
  fray_match_lead_on (next, run);
  return next;
}
