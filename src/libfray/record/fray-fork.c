/* Works out a fork's inputs. Once two battles diverge, the nth question of one is not the nth of the other,
 * so an answer is carried over by its round, who is asked, and what. */
#include "record/fray-fork.h"

#include "base/fray-error.h"
#include "compile/fray-campaign.h"
#include "drive/fray-edit-injector.h"
#include "record/fray-campaign-run.h"
#include "schema/fray-path.h"
#include "syntax/fray-upgrade.h"

/* Gives the answer to the waiting question, which @key names; NULL to stop there. */
typedef char *(*Answerer) (FrayBattle *battle, const char *key, void *data);

typedef struct {
  const FrayRun *parent;
  const FrayFork *fork;
  FrayValue *inputs;   /* The parent's. */
  guint before;        /* How many of its questions come before the point. */
  gboolean keeps_all;  /* Nothing changes. */
  GHashTable *answers; /* To carry over, by key. */
  char *changed;       /* The key of the question that gets the fork's choice, until it has. */
  GStrvBuilder *choices;
  GError *error;
} Plan;

static char *
name_question (FrayBattle *battle, GHashTable *counts)
{
  g_autofree char *who = fray_inspect_id (battle, battle->s.asked);
  char *kind = g_strdup_printf ("%u %s %s", fray_battle_get_round (battle), who,
                                ((const FrayAsk *) battle->s.pc->data)->question->id);
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, kind));
  char *key = g_strdup_printf ("%s %u", kind, count);

  g_hash_table_insert (counts, kind, GUINT_TO_POINTER (count + 1));
  return key;
}

static char *answer_as_fork (FrayBattle *battle, const char *key, void *data);

static gboolean
forces_shuffle (FrayValue *edits)
{
  FRAY_VALUE_EACH (edit, edits)
    if (fray_value_get (edit, "shuffle"))
      return TRUE;
  return FALSE;
}

/* Plays without recording. What goes wrong in the battle is left for the run to report. */
static gboolean
dry_run (FrayRules *rules, const FrayRunRequest *request, Answerer answer, Plan *plan,
         GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayScript) script = fray_script_new (NULL, request->chances, request->rolls, error);
  if (!script || !fray_script_set_edits (script, request->edits, error))
    return FALSE;
  g_autoptr (FrayProgram) program =
    fray_program_new_carrying (rules, request->encounter, request->stage, request->carried, error);
  if (!program)
    return FALSE;

  g_autoptr (FrayBattle) battle = fray_battle_new (program, request->seed, error);
  if (!battle)
    return FALSE;

  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  FrayEditInjector injector;

  fray_battle_set_cancellable (battle, cancellable);
  fray_edit_injector_begin (&injector, battle, script);
  while (fray_battle_run (battle) == FRAY_BATTLE_WAITING) {
    g_autofree char *key = name_question (battle, counts);
    g_autofree char *choice = answer (battle, key, plan);
    if (!choice || !fray_battle_choose (battle, choice, NULL, NULL))
      break;
  }
  fray_edit_injector_end (&injector, battle, NULL);
  /* A shuffle that the parent forced need not come in a battle that has gone another way. */
  if (answer == answer_as_fork && forces_shuffle (plan->fork->edits) && !plan->error)
    fray_script_check_shuffle_came (battle, &plan->error);
  return fray_battle_check_memory (battle, error) &&
         !g_cancellable_set_error_if_cancelled (cancellable, error);
}

/* Whether someone gave this answer, as against a strategy that can think again. */
static gboolean
was_given (FrayBattle *battle, const FrayRunQuestion *question)
{
  g_autofree char *advice = question->for_person ? NULL : fray_battle_advise (battle);
  return g_strcmp0 (advice, question->answer) != 0;
}

static char *
answer_as_parent (FrayBattle *battle, const char *key, void *data)
{
  Plan *plan = data;
  guint index = battle->s.questions - 1;
  const FrayRunQuestion *question =
    index < plan->parent->questions->len ? plan->parent->questions->pdata[index] : NULL;

  if (index == plan->before && plan->fork->choice)
    plan->changed = g_strdup (key);
  if (!question || !question->answer)
    return NULL;
  if (index < plan->before || plan->keeps_all || (!plan->fork->afresh && was_given (battle, question)))
    g_hash_table_insert (plan->answers, g_strdup (key), (char *) question->answer);
  return g_strdup (question->answer);
}

static char *
answer_as_fork (FrayBattle *battle, const char *key, void *data)
{
  Plan *plan = data;
  const char *carried = g_hash_table_lookup (plan->answers, key);
  g_autofree char *side = fray_inspect_id (battle, FRAY_AT (battle, battle->s.asked)[FRAY_FIGHTER_SIDE]);
  char *choice = NULL;

  if (g_strcmp0 (key, plan->changed) == 0) {
    g_clear_pointer (&plan->changed, g_free);
    if (fray_battle_allows (battle, plan->fork->choice, &plan->error))
      choice = g_strdup (plan->fork->choice);
  } else if (carried && fray_battle_allows (battle, carried, NULL)) {
    choice = g_strdup (carried);
  } else if (!plan->fork->wait || !fray_value_has_string (fray_value_get (plan->inputs, "people"), side)) {
    choice = fray_battle_advise (battle);
  }
  if (choice)
    g_strv_builder_add (plan->choices, choice);
  return choice;
}

/* The parent's edits up to @mark, then the fork's, each in place of one there that it overrides. */
static FrayValue *
list_edits (const Plan *plan, const FrayPointMark *mark)
{
  FrayValue *edits =
    fray_edits_first (fray_value_get (plan->inputs, "edits"), plan->keeps_all ? G_MAXUINT : mark->edits);
  g_autofree char *at = fray_point_text (mark->at);

  if (!edits)
    edits = fray_value_new_list ();
  FRAY_VALUE_EACH (given, plan->fork->edits) {
    FrayValue *edit = fray_value_copy (given);

    fray_value_insert_at (edit, 0, "at", fray_value_new_string (at));
    for (guint i = fray_value_length (edits); i > 0; i--) {
      FrayValue *old = fray_value_at (edits, i - 1);
      if (g_strcmp0 (fray_value_get_string (old, "at"), at) == 0 &&
          !fray_value_get (old, "shuffle") == !fray_value_get (edit, "shuffle") &&
          g_strcmp0 (fray_value_get_string (old, "target"), fray_value_get_string (edit, "target")) == 0 &&
          g_strcmp0 (fray_value_get_string (old, "stat"), fray_value_get_string (edit, "stat")) == 0)
        fray_value_remove_at (edits, i - 1);
    }
    fray_value_append (edits, edit);
  }
  return edits;
}

/* Fills in @request with what is not known until both battles have had a dry run, and runs it. */
static FrayRun *
follow_plan (Plan *plan, FrayRunRequest request, FrayValue *edits, GCancellable *cancellable, GError **error)
{
  FrayRules *rules = plan->fork->rules ? plan->fork->rules : plan->parent->rules;

  if (!dry_run (plan->parent->rules, &request, answer_as_parent, plan, cancellable, error))
    return NULL;
  request.edits = edits;
  if (!dry_run (rules, &request, answer_as_fork, plan, cancellable, error))
    return NULL;
  if (plan->error) {
    g_propagate_error (error, g_error_copy (plan->error));
    return NULL;
  }
  g_auto (GStrv) choices = g_strv_builder_end (plan->choices);
  request.choices = (const char **) choices;

  g_autoptr (FrayRun) run = fray_run_new (rules, &request, cancellable, error);
  if (run && g_error_matches (run->failure, FRAY_ERROR, FRAY_ERROR_INPUT))
    g_propagate_error (error, g_error_copy (run->failure));
  else if (run && !run->failure && plan->changed)
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_INPUT,
                         _ ("with these changes the battle does not come to that question"));
  else if (run && !run->failure && fray_value_length (plan->fork->edits) > 0 &&
           fray_run_mark (run, run->marks->len - 1)->edits < fray_value_length (edits))
    g_set_error_literal (
      error, FRAY_ERROR, FRAY_ERROR_INPUT,
      _ ("with these changes the battle waits for an answer before it comes to that point"));
  else
    return g_steal_pointer (&run);
  return NULL;
}

/* @pack in the current version, with no tests. */
static FrayValue *
without_tests (FrayValue *pack)
{
  g_autoptr (FrayValue) rest = fray_path_set (pack, "tests", NULL, NULL);

  return fray_pack_upgrade (rest ? rest : pack, NULL);
}

gboolean
fray_fork_packs_differ (FrayValue *one, FrayValue *other)
{
  g_autoptr (FrayValue) a = without_tests (one);
  g_autoptr (FrayValue) b = without_tests (other);

  return !fray_value_equal (a, b);
}

/* A comment among the steps changes no battle. */
static gboolean
rules_differ (const FrayRules *one, const FrayRules *other)
{
  g_autoptr (FrayValue) a = without_tests (fray_rules_get_pack (one));
  g_autoptr (FrayValue) b = without_tests (fray_rules_get_pack (other));

  return !fray_packs_mean_the_same (a, b);
}

FrayRun *
fray_fork_run (const FrayRun *parent, const FrayFork *fork, GCancellable *cancellable, GError **error)
{
  const FrayPointMark *mark = fray_run_find_mark (parent, fork->at, error);
  g_autofree char *at = fray_point_text (fork->at);

  if (!mark)
    return NULL;
  if (fork->choice && mark->kind != FRAY_POINT_QUESTION) {
    const FrayPointMark *end = &g_array_index (parent->marks, FrayPointMark, parent->marks->len);
    while (mark < end && mark->kind != FRAY_POINT_QUESTION)
      mark++;
    g_autofree char *next = mark < end ? fray_point_text (mark->at) : NULL;
    g_autofree char *cause =
      next ? g_strdup_printf (_ ("no question is asked here; the next is at %s"), next) : NULL;
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("at point %s: %s"), at,
                 cause ? cause : _ ("no question is asked here"));
    return NULL;
  }
  FrayValue *inputs = fray_value_get (parent->replay, "inputs");
  g_autoptr (GHashTable) answers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) choices = g_strv_builder_new ();
  g_auto (GStrv) chances = fray_script_words (fray_value_get (inputs, "chances"));
  g_auto (GStrv) rolls = fray_script_words (fray_value_get (inputs, "rolls"));
  g_auto (GStrv) people = fray_script_words (fray_value_get (inputs, "people"));
  gboolean changes = fork->choice || fray_value_length (fork->edits) > 0 || fork->afresh ||
                     (fork->rules && rules_differ (fork->rules, parent->rules));
  Plan plan = { parent, fork, inputs, mark->questions, !changes, answers, .choices = choices };
  FrayRunRequest request = {
    .seed = g_ascii_strtoull (fray_value_get_string (parent->replay, "seed"), NULL, 10),
    .chances = (const char **) chances,
    .rolls = (const char **) rolls,
    .people = (const char **) people,
    .wait = fork->wait,
    .trace = fork->trace,
    .folder = fork->folder,
    .edits = fray_value_get (inputs, "edits"),
    .earlier = parent->replay,
  };
  fray_run_request_follow (&request, parent->replay);
  g_autoptr (FrayValue) edits = list_edits (&plan, mark);
  FrayRun *run = follow_plan (&plan, request, edits, cancellable, error);

  g_free (plan.changed);
  g_clear_error (&plan.error);
  return run;
}

static FrayValue *
read_typed (const char *typed)
{
  g_autofree char *valid = g_utf8_make_valid (typed, -1);
  g_autofree char *text =
    g_strstrip (g_utf8_normalize (valid, -1, G_NORMALIZE_NFKC)); /* Of full-width digits. */
  g_autoptr (FrayValue) string = fray_value_new_string (text);
  int word = fray_word_index ("no yes false true", text, -1);
  double number = 0;

  if (word >= 0)
    return fray_value_new_bool (word % 2);
  return fray_value_to_number (string, &number) ? fray_value_new_number (number) : g_steal_pointer (&string);
}

FrayValue *
fray_fork_roll (const char *text)
{
  FrayValue *edit = fray_value_new_map ();

  fray_value_add (edit, "roll", read_typed (text));
  return edit;
}

FrayValue *
fray_fork_shuffle (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *plain = g_utf8_normalize (valid, -1, G_NORMALIZE_NFKC); /* Of full-width signs. */
  FrayValue *edit = fray_value_new_map ();

  fray_value_add_string (edit, "shuffle", g_strstrip (plain));
  return edit;
}

FrayValue *
fray_fork_stat (const char *target, const char *stat, const char *text)
{
  FrayValue *edit = fray_value_new_map ();

  fray_value_add_string (edit, "target", target);
  fray_value_add_string (edit, "stat", stat);
  fray_value_add (edit, "value", read_typed (text));
  return edit;
}
