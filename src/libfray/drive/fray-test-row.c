#include "drive/fray-test-row.h"

#include "base/fray-error.h"
#include "base/fray-language.h"
#include "drive/fray-script.h"
#include "vm/fray-inspect.h"

#define MOST_VALUES 12

/* Keeps the parts of the latest expectation, with their values. */
typedef struct {
  FrayObserver observer;
  GString *values;
  const FraySite *site;
  guint count;
} Witness;

static void
witness_note (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
  Witness *witness = (Witness *) observer;
  const FrayNode *node = note->node;

  if (note->kind != FRAY_NOTE_VALUE || node->watch != 1 ||
      !(g_str_has_suffix (node->site->path, ".that") || strstr (node->site->path, ".expect.")))
    return;
  if (node->site != witness->site) {
    g_string_truncate (witness->values, 0);
    witness->site = node->site;
    witness->count = 0;
  }
  if (witness->count++ >= MOST_VALUES)
    return;
  g_string_append_printf (witness->values, "\n  %.*s = ", node->end - node->start,
                          node->site->source + node->start);
  fray_inspect_label (battle, witness->values, node->type, note->value, NULL);
}

static guint
witness_text (FrayObserver *observer, FrayBattle *battle, const FrayNode *node, const FrayCell *values)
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

static gboolean
play (FrayBattle *battle, FrayValue *row, GError **error)
{
  g_autoptr (FrayScript) script = fray_script_read (row, error);
  const char *after = fray_value_get_string (row, "after_choices");

  if (!script)
    return FALSE;
  script->strict = TRUE;
  script->passes = g_strcmp0 (after, "pass") == 0;
  script->waiting_sides = g_strcmp0 (after, "stop") == 0 ? G_MAXUINT64 : 0;
  if (!fray_script_play (script, battle, error))
    return FALSE;
  if (!battle->program->expect)
    return TRUE;
  fray_try (battle, FALSE, begin_expectations, NULL);
  if (fray_battle_run (battle) != FRAY_BATTLE_FAILED)
    return TRUE;
  g_propagate_error (error, fray_battle_get_failure (battle, NULL));
  return FALSE;
}

/* A seed too large for a number is written as a string. */
static guint64
read_seed (FrayValue *row)
{
  const char *text = fray_value_get_string (row, "seed");
  guint64 seed = 0;

  return text && g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT64, &seed, NULL)
           ? seed
           : fray_encounter_seed (row);
}

static gboolean
run_in (FrayRules *rules, const char *id, FrayProgramFlags flags, GError **error)
{
  g_autoptr (FrayProgram) program = fray_program_new (rules, id, flags | FRAY_PROGRAM_TEST, error);
  if (!program)
    return FALSE;

  FrayValue *row = fray_program_get_encounter (program);
  g_autoptr (FrayBattle) battle = fray_battle_new (program, read_seed (row));
  g_autoptr (GString) values = g_string_new (NULL);
  g_autoptr (GError) failure = NULL;
  Witness witness = { { witness_note, witness_text, TRUE }, values };

  battle->observer = program->observed ? &witness.observer : NULL;
  if (play (battle, row, &failure))
    return TRUE;
  gboolean explained = battle->s.pc->op == FRAY_DO_EXPECT && battle->s.pc->node->site == witness.site;
  g_set_error (error, failure->domain, failure->code, "%s%s", failure->message, explained ? values->str : "");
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

gboolean
fray_test_row_run (FrayRules *rules, const char *id, GError **error)
{
  const FrayEncounter *test = fray_rules_find_definition (rules, id, FRAY_SYMBOL_TEST);
  const char *fails = test ? fray_value_get_string (test->value, "fails") : NULL;
  gboolean has_points = test && (fray_value_length (fray_value_get (test->value, "edits")) > 0 ||
                                 fray_value_get (test->value, "until"));

  if (test) {
    FrayPlace place = fray_place_find (rules->pack, "tests");
    place = fray_place_child (&place, NULL, test->value);
    if (!check_keys (&place, test->path, error))
      return FALSE;
  }
  for (guint fast = 0; fast < (has_points ? 1 : 2); fast++) {
    g_autoptr (GError) failure = NULL;
    /* A test passes or fails alike in any locale. */
    FrayEnglish *english = fails ? fray_english_begin () : NULL;
    gboolean passed = run_in (rules, id, fast ? FRAY_PROGRAM_FAST : FRAY_PROGRAM_OBSERVED, &failure);
    g_clear_pointer (&english, fray_english_end);
    gboolean ran = passed || (failure->code != FRAY_ERROR_PACK && failure->code != FRAY_ERROR_UNKNOWN);
    /* Only an observed program's message has the whole rule stack. */
    if (fails ? !passed && ran && (fast || strstr (failure->message, fails)) : passed)
      continue;
    if (passed)
      g_set_error (error, FRAY_ERROR, FRAY_ERROR_RULE,
                   _ ("tests.%s: it should have failed with “%s”, but did not fail"), id, fails);
    else
      g_propagate_error (error, g_steal_pointer (&failure));
    return FALSE;
  }
  return TRUE;
}
