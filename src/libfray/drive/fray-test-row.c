/* Runs one test row of a pack. It passes only if each of its checks was really made, and held. */
#include "drive/fray-test-row.h"

#include "base/fray-error.h"
#include "base/fray-json.h"
#include "base/fray-language.h"
#include "compile/fray-campaign.h"
#include "inspect/fray-inspect.h"
#include "schema/fray-schema.h"

#define MOST_VALUES 12

/* Keeps the parts of the latest expectation, with their values. */
typedef struct {
  FrayObserver observer;
  GString *values;
  const FraySite *site;
  guint count;
  GHashTable *unchecked; /* The sites of the test's own expectations that have not been worked out. */
} ExpectationTracer;

/* Unlike a log, this rounds no number: the last digit may be why the expectation does not hold. */
static void
append_value (GString *text, const FrayBattle *battle, FrayType type, FrayCell cell)
{
  if (type.base != FRAY_BASE_NUMBER && type.base != FRAY_BASE_RECORD) {
    fray_inspect_label (battle, text, type, cell, NULL);
    return;
  }
  g_autoptr (FrayValue) value = fray_inspect_value (battle, type, cell);
  g_autofree char *json = fray_json_write_line (value);
  g_string_append (text, fray_value_kind (value) == FRAY_VALUE_NULL ? "none" : g_strchomp (json));
}

static void
on_note (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
  ExpectationTracer *tracer = (ExpectationTracer *) observer;
  const FrayNode *node = note->node;

  if (note->kind != FRAY_NOTE_VALUE)
    return;
  if (node->watch == FRAY_WATCH_WHOLE)
    g_hash_table_remove (tracer->unchecked, node->site);
  if (node->watch != FRAY_WATCH_PART ||
      !(g_str_has_suffix (node->site->path, ".that") || strstr (node->site->path, ".expect.")))
    return;
  if (node->site != tracer->site) {
    g_string_truncate (tracer->values, 0);
    tracer->site = node->site;
    tracer->count = 0;
  }
  if (tracer->count++ >= MOST_VALUES)
    return;
  g_string_append_printf (tracer->values, "\n  %s %.*s = ", _ ("found:"), node->end - node->start,
                          node->site->source + node->start);
  append_value (tracer->values, battle, node->type, note->value);
}

static guint
on_text (FrayObserver *observer, FrayBattle *battle, const FrayNode *node, const FrayCell *values)
{
  return 1;
}

static void
begin_expectations (FrayBattle *battle, void *unused)
{
  battle->s.offers = 0;
  battle->s.budget = FRAY_STEP_BUDGET;
  battle->s.status = FRAY_BATTLE_READY;
  fray_enter (battle, battle->program->expect, 0, NULL);
}

FrayScript *
fray_test_row_read_script (FrayValue *row, GError **error)
{
  FrayScript *script = fray_script_read (row, error);
  const char *after = fray_schema_word (fray_value_get (row, "after_choices"), "tests.after_choices");

  if (!script)
    return NULL;
  script->strict = TRUE;
  script->passes = g_str_equal (after, "pass");
  script->waiting_sides = g_str_equal (after, "stop") ? G_MAXUINT64 : 0;
  return script;
}

/* Plays the stages as far as they go, and leaves the last that it plays in @battle. */
static gboolean
play_stages (const FrayStages *stages, FrayScript *script, FrayBattle **battle, GError **error)
{
  g_autoptr (FrayCarry) carry = fray_carry_new ();
  guint used = 0;

  script->choices_used = &used;
  gboolean played = fray_script_play (script, *battle, error);
  while (played && fray_battle_leads_on (*battle)) {
    FrayBattle *next = fray_battle_new (stages->stages[(*battle)->program->encounter->stage + 1], 0, error);
    if (!next) {
      played = FALSE;
      break;
    }
    fray_carry_take (carry, *battle);
    fray_battle_reset_with (next, fray_next_stage_seed ((*battle)->s.seed), carry);
    next->observer = (*battle)->observer;
    fray_battle_set_cancellable (next, (*battle)->cancellable);
    fray_script_drop_used (script, *battle, used);
    fray_battle_free (*battle);
    *battle = next;
    played = fray_script_play (script, next, error);
  }
  script->choices_used = NULL;
  return played;
}

static gboolean
check_expectations (FrayBattle *battle, GError **error)
{
  if (!battle->program->expect)
    return TRUE;
  fray_try (battle, FALSE, begin_expectations, NULL);
  if (fray_battle_run (battle) != FRAY_BATTLE_FAILED)
    return TRUE;
  g_propagate_error (error, fray_battle_get_failure (battle, NULL));
  return FALSE;
}

/* A seed too large for a number is written as a string. */
guint64
fray_test_row_read_seed (FrayValue *row)
{
  const char *text = fray_value_get_string (row, "seed");
  guint64 seed = 0;

  return text && g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT64, &seed, NULL)
           ? seed
           : fray_encounter_seed (row);
}

/* An expectation is lowered to `if (not formula) fail`. Gives that formula, or NULL for any other @node. */
static const FrayNode *
expected_formula (const FrayNode *node)
{
  if (node->kind != FRAY_NODE_IF || node->args[1]->kind != FRAY_NODE_OP ||
      node->args[1]->op != FRAY_OP_EXPECT)
    return NULL;
  return node->args[0]->args[0];
}

static void
gather_expectations (const FrayNode *node, GPtrArray *sites)
{
  const FrayNode *formula = expected_formula (node);

  /* A plain `no` is not watched: it marks a step that the test must never reach. */
  if (formula && formula->watch == FRAY_WATCH_WHOLE)
    g_ptr_array_add (sites, (gpointer) formula->site);
  for (guint i = 0; !formula && i < node->count; i++)
    gather_expectations (node->args[i], sites);
}

/* The FraySite of each expectation that @test itself has, in order. Those in the pack's rules are not its. */
static GPtrArray *
list_expectations (const FrayEncounterRow *test)
{
  GPtrArray *sites = g_ptr_array_new ();

  if (fray_value_get (test->value, "steps") && test->main && test->main->body)
    gather_expectations (test->main->body, sites);
  if (test->expect && test->expect->body)
    gather_expectations (test->expect->body, sites);
  return sites;
}

/* An expectation in which the battle fails has been reached, though it has come to no value. */
static void
mark_running_as_checked (const FrayBattle *battle, GHashTable *unchecked)
{
  if (battle->s.status != FRAY_BATTLE_FAILED)
    return;
  if (battle->s.pc && battle->s.pc->node)
    g_hash_table_remove (unchecked, battle->s.pc->node->site);
  for (guint i = battle->s.frames; i > 0; i--)
    if (battle->frames[i].call && battle->frames[i].call->node)
      g_hash_table_remove (unchecked, battle->frames[i].call->node->site);
}

/* An observed run takes each expectation that it works out from the set @unchecked. */
static gboolean
run_in (FrayRules *rules, const char *id, FrayProgramFlags flags, GHashTable *unchecked,
        GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayStages) stages = fray_stages_new (rules, id, flags | FRAY_PROGRAM_TEST, error);
  if (!stages)
    return FALSE;

  const FrayProgram *program = stages->stages[0];
  FrayValue *row = fray_program_get_encounter (program);
  g_autoptr (FrayScript) script = fray_test_row_read_script (row, error);
  g_autoptr (FrayBattle) battle =
    script ? fray_battle_new (program, fray_test_row_read_seed (row), error) : NULL;
  if (!battle)
    return FALSE;

  g_autoptr (GString) values = g_string_new (NULL);
  g_autoptr (GError) failure = NULL;
  ExpectationTracer tracer = { { on_note, on_text, TRUE }, values, .unchecked = unchecked };

  fray_battle_set_cancellable (battle, cancellable);
  battle->observer = program->observed ? &tracer.observer : NULL;
  gboolean played = play_stages (stages, script, &battle, &failure);
  if (played && check_expectations (battle, &failure))
    return TRUE;
  /* Where dice or choices were left over, what does not hold at the end says more of the reason. */
  if (!played && battle->s.status == FRAY_BATTLE_OVER && !fray_value_get (row, "fails"))
    check_expectations (battle, NULL);
  mark_running_as_checked (battle, unchecked);
  fray_stage_blame (&failure, battle->program->encounter);

  const FraySite *broken =
    battle->s.pc && battle->s.pc->op == FRAY_DO_EXPECT ? battle->s.pc->node->site : NULL;
  g_autoptr (GString) message = g_string_new (failure->message);
  if (broken && broken->source)
    g_string_append_printf (message, "\n  %s %s", _ ("expected:"), broken->source);
  if (broken && broken == tracer.site)
    g_string_append (message, values->str);
  g_set_error_literal (error, failure->domain, failure->code, message->str);
  return FALSE;
}

/* Elsewhere an unknown key is only a warning. In a test it may be a misspelt check, which would pass unseen.
 * @path is that of @place. */
static gboolean
check_keys (const FrayPlace *place, const char *path, GError **error)
{
  FRAY_VALUE_EACH (value, place->value) {
    const char *key = fray_value_key_at (place->value, value_index);
    if (fray_key_is_users (key) || (place->shape && !key))
      continue;
    FrayPlace child = fray_place_child (place, key, value);
    g_autofree char *child_path =
      key ? g_strconcat (path, ".", key, NULL) : g_strdup_printf ("%s.%u", path, value_index);
    if ((child.shape || child.field) && !check_keys (&child, child_path, error))
      return FALSE;
    if (!place->shape || place->shape->open || child.field)
      continue;
    FraySuggestion suggestion = { key };
    for (const FrayField *field = place->shape->fields; field->key; field++)
      fray_suggestion_offer (&suggestion, field->key);
    g_autofree char *message = fray_suggestion_finish (
      &suggestion,
      g_strdup_printf (_ ("the key “%s” is unknown here, so what it says was not checked"), key));
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_PACK, "%s: %s", child_path, message);
    return FALSE;
  }
  return TRUE;
}

/* Whether the battle runs to its end or, if the test @fails, fails with those words. */
static gboolean
ends_as_expected (FrayRules *rules, const char *id, const char *fails, FrayProgramFlags flags,
                  GHashTable *unchecked, GCancellable *cancellable, GError **error)
{
  if (!fails)
    return run_in (rules, id, flags, unchecked, cancellable, error);

  g_autoptr (GError) failure = NULL;
  /* A test passes or fails alike in any locale. */
  fray_english_begin ();
  gboolean passed = run_in (rules, id, flags, unchecked, cancellable, &failure);
  fray_english_end ();
  if (passed) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_RULE,
                 _ ("tests.%s: it should have failed with “%s”, but did not fail; mend the rules, or "
                    "remove the test’s “fails”"),
                 id, fails);
    return FALSE;
  }
  gboolean has_run = failure->code != FRAY_ERROR_NO_MEMORY && failure->code != FRAY_ERROR_PACK &&
                     failure->code != FRAY_ERROR_UNKNOWN;
  /* Only an observed program's message has the whole rule stack. */
  if (has_run && (flags == FRAY_PROGRAM_FAST || strstr (failure->message, fails)))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

static gboolean
check_all_were_checked (const GPtrArray *expectations, GHashTable *unchecked, const char *fails,
                        GError **error)
{
  for (guint i = 0; i < expectations->len; i++) {
    const FraySite *site = expectations->pdata[i];
    if (!g_hash_table_contains (unchecked, site))
      continue;
    if (fails)
      g_set_error (
        error, FRAY_ERROR, FRAY_ERROR_RULE,
        _ ("%s: “%s” was never checked, since the battle fails first; move it to a test that has no "
           "“fails”"),
        site->path, site->source);
    else
      g_set_error (error, FRAY_ERROR, FRAY_ERROR_RULE,
                   _ ("%s: “%s” was never checked, since this step was not reached; to check how the battle "
                      "ends, move it to the test’s “expect”"),
                   site->path, site->source);
    return FALSE;
  }
  return TRUE;
}

/* No other can be edited or stopped in mid-battle, or tell what a roll is for. */
static gboolean
needs_observed_program (FrayValue *test)
{
  g_autoptr (FrayScript) script = fray_script_read (test, NULL);

  return fray_value_length (fray_value_get (test, "edits")) > 0 || fray_value_get (test, "until") ||
         (script && fray_script_names_rolls (script));
}

gboolean
fray_test_row_run_cancellable (FrayRules *rules, const char *id, GCancellable *cancellable, GError **error)
{
  const FrayEncounterRow *test = fray_rules_find_definition (rules, id, FRAY_SYMBOL_TEST);
  g_autoptr (GHashTable) unchecked = g_hash_table_new (NULL, NULL);

  /* The engine says why there is no such test. */
  if (!test)
    return run_in (rules, id, FRAY_PROGRAM_OBSERVED, unchecked, cancellable, error);

  FrayPlace tests = fray_place_find (rules->pack, "tests");
  FrayPlace place = fray_place_child (&tests, NULL, test->value);
  if (!check_keys (&place, test->path, error))
    return FALSE;

  const char *fails = fray_value_get_string (test->value, "fails");
  gboolean is_sound = fray_problems_count_errors (rules->problems) == 0;
  g_autoptr (GPtrArray) expectations = is_sound ? list_expectations (test) : g_ptr_array_new ();
  for (guint i = 0; i < expectations->len; i++)
    g_hash_table_add (unchecked, expectations->pdata[i]);
  if (!ends_as_expected (rules, id, fails, FRAY_PROGRAM_OBSERVED, unchecked, cancellable, error) ||
      !check_all_were_checked (expectations, unchecked, fails, error))
    return FALSE;

  if (needs_observed_program (test->value))
    return TRUE;
  return ends_as_expected (rules, id, fails, FRAY_PROGRAM_FAST, unchecked, cancellable, error);
}

gboolean
fray_test_row_run (FrayRules *rules, const char *id, GError **error)
{
  return fray_test_row_run_cancellable (rules, id, NULL, error);
}
