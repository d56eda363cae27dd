/* Runs a battle from one question to the next. It borrows the recorder's way of wording texts and questions,
 * but passes it none of the engine's notes. */
#include "session/fray-live-battle.h"

#include "base/fray-error.h"
#include "compile/fray-campaign.h"
#include "drive/fray-edit-injector.h"
#include "record/fray-campaign-run.h"
#include "record/fray-recorder-private.h"
#include "record/fray-run-private.h"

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
};

static void
on_note (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
  FrayLiveBattle *live = (FrayLiveBattle *) observer;

  if (note->kind == FRAY_NOTE_ANSWER)
    g_ptr_array_add (live->answers, fray_picked_choice (battle));
  if (live->recorder.texts->len > MOST_TEXTS)
    live->recorder.has_stopped = TRUE;
}

FrayLiveBattle *
fray_live_battle_new (const FrayMatch *match, GError **error)
{
  g_autoptr (FrayRules) rules = fray_rules_new (match->pack);
  FrayRunRequest request = {
    .encounter = match->encounter,
    .seed = match->seed,
    .chances = (const char *const *) match->chances,
    .rolls = (const char *const *) match->rolls,
    .people = (const char *const *) match->people,
    .wait = TRUE,
    .folder = match->folder,
    .edits = match->edits,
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

  FrayLiveBattle *live = g_new0 (FrayLiveBattle, 1);
  live->request = request;
  live->run = fray_run_new_empty (rules);
  live->battle = battle;
  live->program = g_steal_pointer (&program);
  live->script = g_steal_pointer (&script);
  live->answers = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  fray_recorder_init (&live->recorder, live->battle, live->run, &live->request);
  live->recorder.observer.note = on_note;
  live->recorder.people = fray_run_find_people (live->program, request.people);
  fray_edit_injector_begin (&live->injector, live->battle, live->script);
  return live;
}

void
fray_live_battle_free (FrayLiveBattle *live)
{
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

/* Lets the computer's sides answer, until a person is asked or the battle is over. */
static gboolean
play_on (FrayLiveBattle *live, GError **error)
{
  FrayBattleStatus status = fray_battle_run (live->battle);

  while (status == FRAY_BATTLE_WAITING && !asks_person (live)) {
    fray_battle_decide (live->battle);
    status = fray_battle_run (live->battle);
  }
  if (status == FRAY_BATTLE_FAILED) {
    g_propagate_error (error, fray_battle_get_failure (live->battle, NULL));
    return FALSE;
  }
  if (status == FRAY_BATTLE_OVER)
    return TRUE;
  if (live->recorder.has_stopped) {
    fray_run_refuse_length (error);
    return FALSE;
  }
  fray_record_question (&live->recorder, live->battle);
  if (!fray_battle_check_memory (live->battle, error))
    return FALSE;
  live->question = live->run->questions->pdata[live->run->questions->len - 1];
  return TRUE;
}

gboolean
fray_live_battle_start (FrayLiveBattle *live, GError **error)
{
  for (char **choice = live->script->choices; *choice; choice++) {
    if (fray_battle_run (live->battle) != FRAY_BATTLE_WAITING)
      break;
    if (!fray_battle_choose (live->battle, *choice, NULL, error))
      return FALSE;
  }
  return play_on (live, error);
}

gboolean
fray_live_battle_allows (FrayLiveBattle *live, const char *choice, GError **error)
{
  return fray_battle_allows (live->battle, choice, error);
}

gboolean
fray_live_battle_choose (FrayLiveBattle *live, const char *choice, GError **error)
{
  live->question = NULL;
  return fray_battle_choose (live->battle, choice, NULL, error) && play_on (live, error);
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
  return fray_battle_leads_on (live->battle);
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
