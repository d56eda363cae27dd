/* A case is a top-level action with all that it sets off, or a stretch of the rules between two of those. A
 * run's points say where each begins and ends, and what was rolled on the way. */
#include "formats/handoff/fray-vectors.h"

#include "base/fray-error.h"
#include "record/fray-campaign-run.h"
#include "replay/fray-state.h"

#include <glib/gi18n.h>

#define VECTORS_VERSION 1

typedef struct {
  const FrayRun *run;
  const FrayReplay *replay;
  FrayValue *cases;

  /* Of the case that is being gathered. */
  guint round, first_seq, first_question;
  FrayValue *action; /* NULL between actions. */
  FrayValue *rolls;
} Cutter;

static void
copy_keys (FrayValue *to, FrayValue *from, const char *const *keys)
{
  for (; *keys; keys++)
    fray_value_add (to, *keys, fray_value_ref (fray_value_get (from, *keys)));
}

/* Ends the case after @seq results and so many @questions, and begins the next. */
static void
cut (Cutter *cutter, guint seq, guint questions)
{
  static const char *const action_keys[] = { "kind", "actor", "uses", "targets", NULL };
  FrayValue *answers = fray_value_get (fray_value_get (cutter->run->replay, "inputs"), "choices");

  if (!cutter->action && seq == cutter->first_seq && questions == cutter->first_question &&
      fray_value_length (cutter->rolls) == 0)
    return;

  FrayValue *case_ = fray_value_append (cutter->cases, fray_value_new_map ());
  fray_value_add_number (case_, "round", cutter->round);
  copy_keys (case_, cutter->action, action_keys);
  if (!cutter->action)
    fray_value_add_string (case_, "kind", "rule");
  fray_value_add (case_, "before", fray_state_describe (fray_state_at (cutter->replay, cutter->first_seq)));
  FrayValue *choices = fray_value_add (case_, "choices", fray_value_new_list ());
  for (; cutter->first_question < questions; cutter->first_question++)
    fray_value_append (choices, fray_value_ref (fray_value_at (answers, cutter->first_question)));
  fray_value_add (case_, "rolls", cutter->rolls);
  cutter->rolls = fray_value_new_list ();
  FrayValue *results = fray_value_add (case_, "results", fray_value_new_list ());
  while (cutter->first_seq < seq)
    fray_value_append (results,
                       fray_value_ref (fray_replay_result (cutter->replay, ++cutter->first_seq)->value));
  cutter->action = NULL;
}

static FrayValue *
describe_roll (const FrayPointMark *mark)
{
  FrayValue *roll = fray_value_new_map ();

  if (mark->kind == FRAY_POINT_CHANCE) {
    fray_value_add_number (roll, "chance", mark->highest);
    fray_value_add (roll, "result", fray_value_new_bool (mark->value != 0));
  } else {
    fray_value_add_number (roll, "from", mark->lowest);
    fray_value_add_number (roll, "to", mark->highest);
    fray_value_add_number (roll, "result", mark->value);
  }
  fray_value_add_string (roll, "place", mark->place);
  return roll;
}

static FrayValue *
list_cases (const FrayRun *run, const FrayReplay *replay)
{
  Cutter cutter = { run, replay, fray_value_new_list (), .rolls = fray_value_new_list () };
  guint depth = 0;

  for (guint i = 0; i < run->marks->len; i++) {
    const FrayPointMark *mark = &g_array_index (run->marks, FrayPointMark, i);

    if (mark->kind == FRAY_POINT_CHANCE || mark->kind == FRAY_POINT_ROLL) {
      fray_value_append (cutter.rolls, describe_roll (mark));
    } else if (mark->kind == FRAY_POINT_ROUND && depth == 0) {
      cut (&cutter, mark->seq, mark->questions);
      cutter.round = mark->at.round;
    } else if (mark->kind == FRAY_POINT_ACTION && depth++ == 0) {
      const FrayAction *action = fray_replay_action (replay, mark->index);
      cut (&cutter, action->begin, mark->questions);
      cutter.action = action->value;
      cutter.round = mark->at.round;
    } else if (mark->kind == FRAY_POINT_ACTION_END && --depth == 0) {
      cut (&cutter, mark->seq, mark->questions);
    }
  }
  cut (&cutter, replay->results->len, run->questions->len);
  fray_value_unref (cutter.rolls);
  return cutter.cases;
}

static gboolean
add_battle (FrayValue *battles, const FrayRun *run, GError **error)
{
  static const char *const keys[] = { "encounter", "campaign", "seed", "board", "sides", "cards", NULL };

  if (run->failure) {
    g_propagate_error (error, g_error_copy (run->failure));
    return FALSE;
  }
  g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, error);
  if (!replay)
    return FALSE;

  FrayValue *battle = fray_value_append (battles, fray_value_new_map ());
  copy_keys (battle, run->replay, keys);
  fray_value_add (battle, "cases", list_cases (run, replay));
  fray_value_add (battle, "after", fray_state_describe (fray_state_at (replay, replay->results->len)));
  fray_value_add (battle, "outcome", fray_value_ref (fray_value_get (run->replay, "outcome")));
  return TRUE;
}

static gboolean
add_encounter (FrayValue *battles, FrayRules *rules, const char *id, const FrayVectorOptions *options,
               GError **error)
{
  guint64 seed = options->seed ? *options->seed : fray_encounter_seed (fray_rules_get_encounter (rules, id));

  for (guint i = 0; i < options->battles; i++) {
    FrayRunRequest request = { .encounter = id, .seed = seed + i };
    g_autoptr (GPtrArray) runs = fray_campaign_run (rules, &request, NULL, error);
    if (!runs)
      return FALSE;
    for (guint stage = 0; stage < runs->len; stage++)
      if (!add_battle (battles, runs->pdata[stage], error))
        return FALSE;
  }
  return TRUE;
}

static gboolean
add_all_encounters (FrayValue *battles, FrayRules *rules, const FrayVectorOptions *options, GPtrArray *notes,
                    GError **error)
{
  FRAY_VALUE_EACH (encounter, fray_value_get (fray_rules_get_pack (rules), "encounters")) {
    const char *id = fray_value_get_string (encounter, "id");
    g_autoptr (GError) failure = NULL;

    if (add_encounter (battles, rules, id, options, &failure))
      continue;
    if (!g_error_matches (failure, FRAY_ERROR, FRAY_ERROR_REFUSED)) {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
    g_ptr_array_add (notes, g_strdup_printf (_ ("“%s” is left out: %s"), id, failure->message));
  }
  if (fray_value_length (battles) == 0)
    g_set_error_literal (
      error, FRAY_ERROR, FRAY_ERROR_UNKNOWN,
      _ ("test vectors come from battles, and the pack has no encounter that can be played; add one"));
  return fray_value_length (battles) > 0;
}

FrayValue *
fray_vectors_new (FrayRules *rules, const FrayVectorOptions *options, GPtrArray *notes, GError **error)
{
  g_autoptr (FrayValue) vectors = fray_value_new_map ();
  const char *const *ids = options->encounters;

  fray_value_add_string (vectors, "format", "fray-vectors");
  fray_value_add_number (vectors, "version", VECTORS_VERSION);
  fray_value_add_string (vectors, "pack", fray_value_get_string (fray_rules_get_pack (rules), "id"));
  fray_value_add_number (vectors, "engine", FRAY_ENGINE_VERSION);

  FrayValue *battles = fray_value_add (vectors, "battles", fray_value_new_list ());
  if (!ids || !*ids)
    return add_all_encounters (battles, rules, options, notes, error) ? g_steal_pointer (&vectors) : NULL;
  for (; *ids; ids++)
    if (!add_encounter (battles, rules, *ids, options, error))
      return NULL;
  return g_steal_pointer (&vectors);
}
