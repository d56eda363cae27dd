/* The results that happen to a fighter: misses, effects, skills, levels, places, and new fighters. */
#include "replay/fray-format-private.h"
#include "replay/fray-result-class.h"
#include "replay/fray-words-private.h"

#include <glib/gi18n.h>

static FrayEntity *
need_fighter (FrayReducer *reducer, const FrayResult *result)
{
  return fray_reducer_need_entity (reducer, result->value, "target", FRAY_ENTITY_FIGHTER);
}

/* miss. */

static gboolean
fold_miss (FrayReducer *reducer, const FrayResult *result)
{
  return need_fighter (reducer, result) != NULL;
}

static char *
name_miss (FrayState state, const FrayResult *result)
{
  return g_strdup (_ ("miss"));
}

static char *
tell_miss (const FrayTelling *telling)
{
  const char *id = fray_value_get_string (telling->result->value, "source");
  g_autofree char *source = fray_words_target (telling->state, id);

  if (!*source)
    return g_strdup_printf (_ ("%s is missed"), telling->who);
  return g_strdup_printf (_ ("%s misses %s"), source, telling->who);
}

const FrayResultClass fray_result_class_miss = {
  .keys = RESULT_KEYS (KEY ("target", ID, NEEDED)),
  .fold = fold_miss,
  .detail = name_miss,
  .sentence = tell_miss,
};

/* effect_added, effect_changed and effect_removed. */

/* clang-format off */
#define EFFECT_KEYS RESULT_KEYS ( \
  KEY ("target", ID, NEEDED), \
  KEY ("effect", ID, NEEDED), \
  KEY ("instance", VALUE, 0), \
  KEY ("rounds", NUMBER, 0), \
  KEY ("stacks", NUMBER, 0), \
  KEY ("vars", STATS, 0), \
  KEY ("expired", FLAG, 0))
/* clang-format on */

static int
find_effect (FrayValue *effects, const FrayValue *result)
{
  FRAY_VALUE_EACH (effect, effects)
    if (fray_value_equal (fray_value_get (effect, "effect"), fray_value_get (result, "effect")) &&
        (!fray_value_get (result, "instance") ||
         fray_value_equal (fray_value_get (effect, "instance"), fray_value_get (result, "instance"))))
      return (int) effect_index;
  return -1;
}

static gboolean
fold_effect (FrayReducer *reducer, const FrayResult *result)
{
  static const char *const changing[] = { "rounds", "stacks", "vars" };
  FrayEntity *fighter = need_fighter (reducer, result);

  if (!fighter)
    return FALSE;
  FrayValue *effects = fray_reducer_edit_aspect (reducer, fighter, FRAY_ASPECT_EFFECTS);
  int index = find_effect (effects, result->value);

  if (result->type == FRAY_RESULT_EFFECT_ADDED) {
    if (index < 0)
      fray_value_append (effects, fray_value_ref (result->value));
    else
      fray_value_replace_at (effects, index, fray_value_ref (result->value));
    return fray_reducer_check_limit (reducer, result->value, "effect", fray_value_length (effects),
                                     FRAY_REPLAY_MAX_LIST);
  }
  if (index < 0)
    return FRAY_REDUCER_REFUSE (reducer, result->value, "effect", _ ("“%s” does not have this effect"),
                                fighter->id);
  if (result->type == FRAY_RESULT_EFFECT_REMOVED) {
    fray_value_remove_at (effects, index);
    return TRUE;
  }
  FrayValue *changed = fray_value_copy (fray_value_at (effects, index));
  for (guint i = 0; i < G_N_ELEMENTS (changing); i++)
    fray_value_put (changed, changing[i], fray_value_ref (fray_value_get (result->value, changing[i])));
  fray_value_replace_at (effects, index, changed);
  return TRUE;
}

static void
check_new_effect (FrayReplayChecker *checker, const FrayResult *result)
{
  fray_checker_need_row (checker, "effect", fray_checker_get_id (checker, "effect"), "effects");
}

/* "Burning ×2, 3 rounds". */
static char *
tell_effect (FrayState state, const FrayResult *result)
{
  FrayValue *value = result->value;
  GString *text =
    g_string_new (fray_replay_name (state.replay, "effects", fray_value_get_string (value, "effect")));
  g_autoptr (GString) details = g_string_new (NULL);
  double rounds = fray_value_get_number (value, "rounds", -1);
  double stacks = fray_value_get_number (value, "stacks", 1);
  guint count = (guint) CLAMP (rounds, 0, G_MAXINT);
  FrayValue *row = fray_replay_look_up (state.replay, "effects", fray_value_get_string (value, "effect"));
  gboolean in_turns = g_strcmp0 (fray_value_get_string (row, "unit"), "turns") == 0;

  if (result->type == FRAY_RESULT_EFFECT_REMOVED)
    return g_string_free (text, FALSE);
  if (stacks > 1)
    g_string_append_printf (text, " ×%.0f", stacks);
  if (rounds >= 0 && result->type == FRAY_RESULT_EFFECT_ADDED)
    g_string_append_printf (
      details, in_turns ? ngettext ("%u turn", "%u turns", count) : ngettext ("%u round", "%u rounds", count),
      count);
  else if (rounds >= 0)
    g_string_append_printf (details,
                            in_turns ? ngettext ("%u turn left", "%u turns left", count)
                                     : ngettext ("%u round left", "%u rounds left", count),
                            count);
  /* A variable has only an id, in no language; a lone number or name needs none. */
  FrayValue *vars = fray_value_get (value, "vars");
  FrayValue *only = fray_value_length (vars) == 1 ? fray_value_at (vars, 0) : NULL;
  gboolean is_lone = only && (fray_value_kind (only) == FRAY_VALUE_NUMBER || fray_value_string (only));
  if (fray_value_length (vars) > 0)
    fray_words_join (details, fray_words_comma (), fray_words_value (state, NULL, is_lone ? only : vars));
  if (details->len > 0)
    fray_words_append_remark (text, details->str);
  return g_string_free (text, FALSE);
}

char *
fray_words_effect (FrayState state, FrayValue *effect)
{
  return tell_effect (state, &(FrayResult){ effect, FRAY_RESULT_EFFECT_CHANGED });
}

static char *
tell_gain (const FrayTelling *telling)
{
  return g_strdup_printf (_ ("%s gains %s"), telling->who, telling->detail);
}

static char *
tell_loss (const FrayTelling *telling)
{
  if (fray_value_get_bool (telling->result->value, "expired"))
    return g_strdup_printf (_ ("%s’s %s wears off"), telling->who, telling->detail);
  return g_strdup_printf (_ ("%s loses %s"), telling->who, telling->detail);
}

const FrayResultClass fray_result_class_effect_added = {
  .keys = EFFECT_KEYS,
  .fold = fold_effect,
  .check = check_new_effect,
  .detail = tell_effect,
  .sign = "+",
  .sentence = tell_gain,
};

const FrayResultClass fray_result_class_effect_changed = {
  .keys = EFFECT_KEYS,
  .fold = fold_effect,
  .detail = tell_effect,
};

const FrayResultClass fray_result_class_effect_removed = {
  .keys = EFFECT_KEYS,
  .fold = fold_effect,
  .detail = tell_effect,
  .sign = "−",
  .sentence = tell_loss,
};

/* skill_added and skill_removed. */

static gboolean
fold_skill (FrayReducer *reducer, const FrayResult *result)
{
  FrayEntity *fighter = need_fighter (reducer, result);
  FrayValue *skill = fray_value_get (result->value, "skill");

  if (!fighter)
    return FALSE;
  FrayValue *skills = fray_reducer_edit_aspect (reducer, fighter, FRAY_ASPECT_SKILLS);
  fray_reducer_remove_from (skills, skill);
  if (result->type == FRAY_RESULT_SKILL_ADDED)
    fray_value_append (skills, fray_value_ref (skill));
  if (!fray_reducer_check_limit (reducer, result->value, "skill", fray_value_length (skills),
                                 FRAY_REPLAY_MAX_LIST))
    return FALSE;
  return fray_reducer_set_skill_stats (reducer, fighter, fray_value_string (skill), result->value, "stats");
}

static void
check_skill (FrayReplayChecker *checker, const FrayResult *result)
{
  const FrayEntity *fighter = fray_checker_get_target (checker);
  const char *skill = fray_checker_get_id (checker, "skill");

  fray_checker_need_row (checker, "skill", skill, "skills");
  /* A fighter whose skills are not listed may have any. */
  gboolean are_skills_known = fighter && fray_value_get (fighter->value, "skills") && !checker->is_view;
  if (result->type != FRAY_RESULT_SKILL_REMOVED || !are_skills_known)
    return;

  FrayValue *skills = fray_state_get (fray_checker_state_before (checker), fighter, FRAY_ASPECT_SKILLS);
  if (!fray_value_has_string (skills, skill))
    FRAY_CHECKER_ERROR (checker, "skill", _ ("the fighter has no skill “%s”"), skill);
}

static char *
name_skill (FrayState state, const FrayResult *result)
{
  return g_strdup (fray_replay_name (state.replay, "skills", fray_value_get_string (result->value, "skill")));
}

const FrayResultClass fray_result_class_skill_added = {
  .keys = RESULT_KEYS (KEY ("target", ID, NEEDED), KEY ("skill", ID, NEEDED), KEY ("stats", STATS, 0)),
  .fold = fold_skill,
  .check = check_skill,
  .detail = name_skill,
  .sign = "+",
  .sentence = tell_gain,
};

const FrayResultClass fray_result_class_skill_removed = {
  .keys = RESULT_KEYS (KEY ("target", ID, NEEDED), KEY ("skill", ID, NEEDED)),
  .fold = fold_skill,
  .check = check_skill,
  .detail = name_skill,
  .sign = "−",
  .sentence = tell_loss,
};

/* equipment_removed. What the item did to its holder's stats follows as results of their own. */

static gboolean
fold_equipment (FrayReducer *reducer, const FrayResult *result)
{
  FrayEntity *fighter = need_fighter (reducer, result);

  if (!fighter)
    return FALSE;

  FrayValue *old = fray_state_get (fray_reducer_state (reducer), fighter, FRAY_ASPECT_LOOK);
  if (!fray_value_has_string (fray_value_get (old, "equipment"),
                              fray_value_get_string (result->value, "item")))
    return TRUE;

  FrayValue *look = fray_reducer_keep (reducer, fray_value_copy (old));
  FrayValue *worn = fray_value_put (look, "equipment", fray_value_copy (fray_value_get (old, "equipment")));
  fray_reducer_remove_from (worn, fray_value_get (result->value, "item"));
  fray_reducer_set_aspect (reducer, fighter, FRAY_ASPECT_LOOK, look);
  return TRUE;
}

static void
check_equipment (FrayReplayChecker *checker, const FrayResult *result)
{
  fray_checker_need_row (checker, "item", fray_checker_get_id (checker, "item"), "items");
}

static char *
name_equipment (FrayState state, const FrayResult *result)
{
  return g_strdup (fray_replay_name (state.replay, "items", fray_value_get_string (result->value, "item")));
}

const FrayResultClass fray_result_class_equipment_removed = {
  .keys = RESULT_KEYS (KEY ("target", ID, NEEDED), KEY ("item", ID, NEEDED)),
  .fold = fold_equipment,
  .check = check_equipment,
  .detail = name_equipment,
  .sign = "−",
  .sentence = tell_loss,
};

/* level. */

static FrayValue *
get_level (FrayState state, const FrayEntity *fighter)
{
  return fray_value_get (fray_state_get (state, fighter, FRAY_ASPECT_LOOK), "level");
}

static gboolean
fold_level (FrayReducer *reducer, const FrayResult *result)
{
  FrayEntity *fighter = need_fighter (reducer, result);

  if (!fighter)
    return FALSE;

  FrayValue *old = fray_state_get (fray_reducer_state (reducer), fighter, FRAY_ASPECT_LOOK);
  FrayValue *look = fray_reducer_keep (reducer, fray_value_copy (old));
  fray_value_put (look, "level", fray_value_ref (fray_value_get (result->value, "after")));
  fray_reducer_set_aspect (reducer, fighter, FRAY_ASPECT_LOOK, look);
  return TRUE;
}

static void
check_level (FrayReplayChecker *checker, const FrayResult *result)
{
  const FrayEntity *fighter = fray_checker_get_target (checker);
  FrayValue *known = fighter ? get_level (fray_checker_state_before (checker), fighter) : NULL;
  FrayValue *before = fray_value_get (result->value, "before");

  if (known && before && !fray_value_equal (known, before))
    FRAY_CHECKER_ERROR (checker, "before", _ ("the fighter’s level was %g"), fray_value_number (known, 0));
}

static char *
name_level (FrayState state, const FrayResult *result)
{
  return g_strdup_printf (_ ("level %g"), fray_value_get_number (result->value, "after", 0));
}

static char *
tell_level (const FrayTelling *telling)
{
  double after = fray_value_get_number (telling->result->value, "after", 0);

  if (after < fray_value_get_number (telling->result->value, "before", after))
    return g_strdup_printf (_ ("%s drops to level %g"), telling->who, after);
  return g_strdup_printf (_ ("%s reaches level %g"), telling->who, after);
}

const FrayResultClass fray_result_class_level = {
  .keys = RESULT_KEYS (KEY ("target", ID, NEEDED), KEY ("before", NUMBER, 0), KEY ("after", NUMBER, NEEDED)),
  .fold = fold_level,
  .check = check_level,
  .detail = name_level,
  .sentence = tell_level,
};

/* place. */

static gboolean
fold_place (FrayReducer *reducer, const FrayResult *result)
{
  FrayEntity *fighter = need_fighter (reducer, result);
  FrayValue *slot = fray_value_get (result->value, "slot");

  if (!fighter)
    return FALSE;
  fray_reducer_set_aspect (reducer, fighter, FRAY_ASPECT_PLACE, fray_value_get (result->value, "place"));
  if (slot)
    fray_reducer_set_aspect (reducer, fighter, FRAY_ASPECT_SLOT, slot);
  return TRUE;
}

static char *
tell_place (const FrayTelling *telling)
{
  const char *who = telling->who;
  const char *place = fray_value_get_string (telling->result->value, "place");

  if (g_str_equal (place, "fallen"))
    return g_strdup_printf (_ ("%s falls"), who);
  if (g_str_equal (place, "gone"))
    return g_strdup_printf (_ ("%s leaves the battle"), who);
  if (g_str_equal (place, "field"))
    return g_strdup_printf (_ ("%s takes the field"), who);
  if (g_str_equal (place, "bench"))
    return g_strdup_printf (_ ("%s goes to the bench"), who);
  if (g_str_equal (place, "waiting"))
    return g_strdup_printf (_ ("%s waits"), who);
  return g_strdup_printf (_ ("%s: %s"), who, place);
}

const FrayResultClass fray_result_class_place = {
  .keys =
    RESULT_KEYS (KEY ("target", ID, NEEDED), WORD ("place", FRAY_PLACES, NEEDED), KEY ("slot", COUNT, 0)),
  .fold = fold_place,
  .sentence = tell_place,
};

/* create and become. */

static gboolean
fold_create (FrayReducer *reducer, const FrayResult *result)
{
  FrayEntity *side = fray_reducer_need_entity (reducer, result->value, "side", FRAY_ENTITY_SIDE);
  const char *id = fray_value_get_string (result->value, "target");

  if (!side || !fray_reducer_add_fighter (reducer, side, id, fray_value_get (result->value, "fighter")))
    return FALSE;
  fray_reducer_add_zones (reducer, result->value);
  return TRUE;
}

static void
check_new_fighter (FrayReplayChecker *checker, const FrayResult *result)
{
  const char *target = fray_checker_get_id (checker, "target");

  fray_checker_visit (checker, fray_value_get (checker->holder, "fighter"), "fighter");
  if (fray_checker_get_id (checker, "id") && g_strcmp0 (fray_checker_get_id (checker, "id"), target) != 0)
    FRAY_CHECKER_ERROR (checker, "id", _ ("this must be the same as the result’s target, “%s”"), target);
  fray_checker_check_fighter (checker, target);
}

static char *
tell_create (const FrayTelling *telling)
{
  return g_strdup_printf (_ ("%s joins the battle"), telling->who);
}

const FrayResultClass fray_result_class_create = {
  .keys = RESULT_KEYS (KEY ("target", ID, NEEDED), KEY ("side", SIDE_ID, NEEDED),
                       OBJECT ("fighter", fray_format_fighter, REQUIRED),
                       OBJECT ("zones", fray_format_zone, LIST | VITAL)),
  .fold = fold_create,
  .check = check_new_fighter,
  .sentence = tell_create,
};

static gboolean
fold_become (FrayReducer *reducer, const FrayResult *result)
{
  FrayEntity *fighter = need_fighter (reducer, result);
  FrayValue *look = fray_value_get (result->value, "fighter");

  if (!fighter)
    return FALSE;

  /* It keeps its level, unless the result gives another. */
  FrayValue *level = get_level (fray_reducer_state (reducer), fighter);
  if (level && !fray_value_get (look, "level")) {
    look = fray_reducer_keep (reducer, fray_value_copy (look));
    fray_value_put (look, "level", fray_value_ref (level));
  }
  return fray_reducer_set_look (reducer, fighter, look);
}

static char *
tell_become (const FrayTelling *telling)
{
  const char *id = fray_value_get_string (telling->result->value, "target");
  g_autofree char *new_name = fray_words_target (telling->state, id);

  return g_strdup_printf (_ ("%s becomes %s"), telling->who, new_name);
}

const FrayResultClass fray_result_class_become = {
  .keys = RESULT_KEYS (KEY ("target", ID, NEEDED), OBJECT ("fighter", fray_format_fighter, REQUIRED)),
  .fold = fold_become,
  .check = check_new_fighter,
  .sentence = tell_become,
};
