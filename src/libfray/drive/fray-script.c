/* Reads a script, and plays a battle by it: its choices answer the questions, and its dice are forced. */
#include "drive/fray-script.h"

#include "base/fray-error.h"
#include "drive/fray-edit-injector.h"
#include "drive/fray-forced-shuffle.h"
#include "vm/fray-carry.h"

typedef gboolean Reader (const char *text, FrayForcedText *forced, GError **error);

static void
clear_forced (void *data)
{
  FrayForced *forced = data;

  fray_forced_text_clear (&forced->said);
  g_free (forced->text);
}

static GArray *
forced_array_new (void)
{
  GArray *array = g_array_new (FALSE, TRUE, sizeof (FrayForced));

  g_array_set_clear_func (array, clear_forced);
  return array;
}

static gboolean
append_forced (GArray *array, const char *text, Reader *read, GError **error)
{
  FrayForced forced = { .is_for_zone = fray_forced_shuffle_is_for_zone,
                        .arrange = fray_forced_shuffle_arrange };

  if (!read (text, &forced.said, error))
    return FALSE;
  forced.text = forced.said.purpose ? g_strdup (text) : NULL;
  g_array_append_val (array, forced);
  return TRUE;
}

FrayScript *
fray_script_new (const char *const *choices, const char *const *chances, const char *const *rolls,
                 GError **error)
{
  g_autoptr (FrayScript) script = g_new0 (FrayScript, 1);

  script->choices = choices ? g_strdupv ((char **) choices) : g_new0 (char *, 1);
  script->chances = forced_array_new ();
  script->rolls = forced_array_new ();
  script->edit_points = g_array_new (FALSE, FALSE, sizeof (FrayPoint));
  script->edit_dice = forced_array_new ();
  for (; chances && *chances; chances++)
    if (!append_forced (script->chances, *chances, fray_forced_text_read_chance, error))
      return NULL;
  for (; rolls && *rolls; rolls++)
    if (!append_forced (script->rolls, *rolls, fray_forced_text_read_roll, error))
      return NULL;
  return g_steal_pointer (&script);
}

gboolean
fray_script_set_edits (FrayScript *script, FrayValue *edits, GError **error)
{
  if (!fray_edits_check (edits, error))
    return FALSE;
  fray_value_ref (edits);
  fray_value_unref (script->edits);
  script->edits = edits;
  g_array_set_size (script->edit_points, fray_value_length (edits));
  FRAY_VALUE_EACH (edit, edits)
    fray_point_parse (fray_value_get_string (edit, "at"),
                      &g_array_index (script->edit_points, FrayPoint, edit_index), NULL);
  g_array_set_size (script->edit_dice, 0);
  FRAY_VALUE_EACH (edit, edits) {
    const char *shuffle = fray_value_get_string (edit, "shuffle");
    FrayValue *roll = fray_value_get (edit, "roll");
    FrayForced forced = { .said.value = fray_value_number (roll, fray_value_bool (roll)) };

    if (!shuffle)
      g_array_append_val (script->edit_dice, forced);
    else if (!append_forced (script->edit_dice, shuffle, fray_forced_text_read_shuffle, error))
      return FALSE;
  }
  return TRUE;
}

FrayScript *
fray_script_read (FrayValue *inputs, GError **error)
{
  g_auto (GStrv) choices = fray_script_words (fray_value_get (inputs, "choices"));
  g_auto (GStrv) chances = fray_script_words (fray_value_get (inputs, "chances"));
  g_auto (GStrv) rolls = fray_script_words (fray_value_get (inputs, "rolls"));
  g_autoptr (FrayScript) script =
    fray_script_new ((const char **) choices, (const char **) chances, (const char **) rolls, error);
  const char *until = fray_value_get_string (inputs, "until");

  if (!script || !fray_script_set_edits (script, fray_value_get (inputs, "edits"), error) ||
      (until && !fray_point_parse (until, &script->until, error)))
    return NULL;
  script->stops = until != NULL;
  return g_steal_pointer (&script);
}

void
fray_script_free (FrayScript *script)
{
  fray_value_unref (script->edits);
  g_array_unref (script->edit_points);
  g_array_unref (script->edit_dice);
  g_strfreev (script->choices);
  g_array_unref (script->chances);
  g_array_unref (script->rolls);
  g_free (script);
}

GStrv
fray_script_words (FrayValue *list)
{
  GStrv words = g_new0 (char *, fray_value_length (list) + 1);
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  FRAY_VALUE_EACH (value, list) {
    const char *word = fray_value_string (value) ? fray_value_string (value) : "";
    if (fray_value_kind (value) == FRAY_VALUE_NUMBER)
      word = fray_number_format (fray_value_number (value, 0), buffer);
    if (fray_value_kind (value) == FRAY_VALUE_BOOL)
      word = fray_value_bool (value) ? "yes" : "no";
    words[value_index] = g_strdup (word);
  }
  return words;
}

static gboolean
any_names_a_roll (const GArray *array)
{
  for (guint i = 0; i < array->len; i++) {
    const FrayForcedText *said = &g_array_index (array, FrayForced, i).said;
    if (said->purpose && !said->cards)
      return TRUE;
  }
  return FALSE;
}

gboolean
fray_script_names_rolls (const FrayScript *script)
{
  return any_names_a_roll (script->chances) || any_names_a_roll (script->rolls);
}

static FrayValue *
list_used (const GArray *array, guint unused, gboolean are_chances)
{
  FrayValue *list = fray_value_new_list ();

  for (guint i = 0; i < array->len - unused; i++) {
    const FrayForced *forced = &g_array_index (array, FrayForced, i);
    if (forced->text)
      fray_value_append (list, fray_value_new_string (forced->text));
    else if (are_chances)
      fray_value_append (list, fray_value_new_bool (forced->said.value != 0));
    else
      fray_value_append (list, fray_value_new_number (forced->said.value));
  }
  return list;
}

FrayValue *
fray_script_list_used_chances (const FrayScript *script, const FrayBattle *battle)
{
  return list_used (script->chances, battle->s.n_chances, TRUE);
}

FrayValue *
fray_script_list_used_rolls (const FrayScript *script, const FrayBattle *battle)
{
  return list_used (script->rolls, battle->s.n_rolls, FALSE);
}

/* Fails if the first of the @length forced rolls in @queue is still waiting for what it names. */
static gboolean
check_not_waiting (const FrayForced *queue, guint length, GError **error)
{
  if (length == 0 || !queue->said.purpose)
    return TRUE;
  if (queue->said.cards)
    g_set_error (
      error, FRAY_ERROR, FRAY_ERROR_INPUT,
      _ (
        "the forced shuffle “%s” was never used, since “%s” was not shuffled while it was next in line; list rolls and shuffles in the order in which they happen"),
      queue->text, queue->said.purpose);
  else
    g_set_error (
      error, FRAY_ERROR, FRAY_ERROR_INPUT,
      _ (
        "the forced roll “%s” was never used, since no such roll was made for “%s” while it was next in line; list forced rolls in the order in which they happen"),
      queue->text, queue->said.purpose);
  return FALSE;
}

gboolean
fray_script_check_shuffle_came (const FrayBattle *battle, GError **error)
{
  const FrayForced *waiting = battle->s.edited_shuffle;

  if (!waiting || battle->s.status != FRAY_BATTLE_OVER)
    return TRUE;
  g_set_error (
    error, FRAY_ERROR, FRAY_ERROR_INPUT,
    _ (
      "the forced shuffle “%s” was never used, since “%s” is not shuffled after its point; give an earlier point"),
    waiting->text, waiting->said.purpose);
  return FALSE;
}

static gboolean
check_left_over (const FrayBattle *battle, char **choices, GError **error)
{
  g_autofree char *rest = g_strjoinv (",", choices);

  if (!check_not_waiting (battle->s.chances, battle->s.n_chances, error) ||
      !check_not_waiting (battle->s.rolls, battle->s.n_rolls, error) ||
      !fray_script_check_shuffle_came (battle, error))
    return FALSE;
  if (*choices)
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT,
                 _ ("the battle ended with choices left over: %s; remove them, or check why they "
                    "were not asked for"),
                 rest);
  else if (battle->s.n_chances > 0)
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT,
                 ngettext ("the battle ended with %u forced chance left over",
                           "the battle ended with %u forced chances left over", battle->s.n_chances),
                 battle->s.n_chances);
  else if (battle->s.n_rolls > 0)
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT,
                 ngettext ("the battle ended with %u forced roll left over",
                           "the battle ended with %u forced rolls left over", battle->s.n_rolls),
                 battle->s.n_rolls);
  return !*choices && battle->s.n_chances == 0 && battle->s.n_rolls == 0;
}

/* Moves @next past the choices that are used. FALSE at an illegal one. */
static gboolean
answer_questions (const FrayScript *script, FrayBattle *battle, char ***next, GError **error)
{
  while (fray_battle_run (battle) == FRAY_BATTLE_WAITING) {
    guint64 side =
      FRAY_AT (battle, FRAY_AT (battle, battle->s.asked)[FRAY_FIGHTER_SIDE])[FRAY_SIDE_INDEX].bits;
    gboolean used = FALSE;

    FRAY_NOTE (battle, FRAY_NOTE_QUESTION, battle->s.asked);
    if (**next) {
      if (!fray_battle_choose (battle, **next, &used, error))
        return FALSE;
      *next += used;
    } else if (script->waiting_sides >> side & 1) {
      break;
    } else if (!script->passes || !fray_battle_choose (battle, "pass", NULL, NULL)) {
      fray_battle_decide (battle);
    }
  }
  return TRUE;
}

gboolean
fray_script_play (const FrayScript *script, FrayBattle *battle, GError **error)
{
  char **next = script->choices;
  FrayEditInjector injector;

  fray_edit_injector_begin (&injector, battle, script);
  gboolean answered = answer_questions (script, battle, &next, error);
  if (script->choices_used)
    *script->choices_used = next - script->choices;
  if (!fray_edit_injector_end (&injector, battle, answered ? error : NULL) || !answered)
    return FALSE;
  if (!fray_battle_check_memory (battle, error))
    return FALSE;
  if (battle->s.status != FRAY_BATTLE_FAILED)
    return !script->strict || fray_battle_leads_on (battle) || check_left_over (battle, next, error);
  g_propagate_error (error, fray_battle_get_failure (battle, NULL));
  return FALSE;
}

void
fray_script_drop_used (FrayScript *script, const FrayBattle *battle, guint choices_used)
{
  g_auto (GStrv) all = script->choices;

  script->choices = g_strdupv (all + choices_used);
  g_array_remove_range (script->chances, 0, script->chances->len - battle->s.n_chances);
  g_array_remove_range (script->rolls, 0, script->rolls->len - battle->s.n_rolls);
}
