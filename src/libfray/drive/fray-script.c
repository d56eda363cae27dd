/* Reads a script, and plays a battle by it: its choices answer the questions, and its dice are forced. */
#include "drive/fray-script.h"

#include "base/fray-error.h"
#include "drive/fray-edit-injector.h"

FrayScript *
fray_script_new (const char *const *choices, const char *const *chances, const char *const *rolls,
                 GError **error)
{
  g_autoptr (FrayScript) script = g_new0 (FrayScript, 1);

  script->choices = choices ? g_strdupv ((char **) choices) : g_new0 (char *, 1);
  script->chances = g_array_new (FALSE, FALSE, sizeof (gboolean));
  script->rolls = g_array_new (FALSE, FALSE, sizeof (double));
  script->edit_points = g_array_new (FALSE, FALSE, sizeof (FrayPoint));
  for (; chances && *chances; chances++) {
    int word = fray_word_index ("no yes false true", *chances, -1);
    gboolean yes = word % 2;
    if (word < 0) {
      g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("a forced chance is “yes” or “no”, not “%s”"),
                   *chances);
      return NULL;
    }
    g_array_append_val (script->chances, yes);
  }
  for (; rolls && *rolls; rolls++) {
    g_autoptr (FrayValue) text = fray_value_new_string (*rolls);
    double roll = 0;
    if (!fray_value_to_number (text, &roll) || roll != fray_floor (roll)) {
      g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("a forced roll is a whole number, not “%s”"),
                   *rolls);
      return NULL;
    }
    g_array_append_val (script->rolls, roll);
  }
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
check_left_over (const FrayBattle *battle, char **choices, GError **error)
{
  g_autofree char *rest = g_strjoinv (",", choices);

  if (*choices)
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("the battle ended with choices left over: %s"),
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
  if (!fray_edit_injector_end (&injector, battle, answered ? error : NULL) || !answered)
    return FALSE;
  if (!fray_battle_check_memory (battle, error))
    return FALSE;
  if (battle->s.status != FRAY_BATTLE_FAILED)
    return !script->strict || check_left_over (battle, next, error);
  g_propagate_error (error, fray_battle_get_failure (battle, NULL));
  return FALSE;
}
