/* Actors, classes and enemies.
 *
 * A class becomes a passive skill with its traits. Its curves and learnings go to each actor of that class,
 * since in a pack it is the fighter that grows. An enemy's action patterns become a strategy of its own. */
#include "formats/rpgmaker/fray-rpg-rows-private.h"

enum {
  CONDITION_TURN = 1,
  CONDITION_HP,
  CONDITION_MP,
  CONDITION_STATE,
  CONDITION_PARTY_LEVEL,
  CONDITION_SWITCH,
};

#define FORMAT(...) fray_rpg_rows_format (draft->rows, __VA_ARGS__)

static void
add_skill (FrayRpgDraft *draft, const char *skill)
{
  FrayValue *skills = fray_rpg_draft_list (draft, "skills");

  if (!fray_value_has_string (skills, skill))
    fray_value_append (skills, fray_value_new_string (skill));
}

/* Actors and classes. */

int
fray_rpg_top_level (FrayValue *actor)
{
  int level = fray_rpg_code (actor, "maxLevel");

  return level >= 1 ? level : FRAY_RPG_TOP_LEVEL;
}

static void
add_curve (FrayRpgDraft *draft, guint class_id, guint param, FrayValue *values)
{
  const char *stat = fray_rpg_param (param)->stat, *actor = fray_value_get_string (draft->row, "id");
  guint top = fray_rpg_top_level (draft->source), level = 1;
  FrayValue *points = fray_value_add (fray_rpg_draft_map (draft, "growth"), stat, fray_value_new_map ());
  double value = 0;

  for (; level <= top && fray_value_to_number (fray_value_at (values, level), &value); level++) {
    g_autofree char *field = g_strdup_printf ("params.%u.%u", param, level);
    g_autofree char *path = NULL;
    if (level == 1) {
      fray_value_add_number (fray_rpg_draft_map (draft, "stats"), stat, value);
      path = g_strdup_printf ("fighters.%s.stats.%s", actor, stat);
    } else {
      fray_value_add_number (points, fray_rpg_rows_number (draft->rows, level), value);
      path = g_strdup_printf ("fighters.%s.growth.%s.%u", actor, stat, level);
    }
    fray_rpg_rows_report_number (draft->rows,
                                 &(FrayRpgNumber){ FRAY_RPG_CLASSES, class_id, field, path, "" });
  }
  /* A second point of the same value stops the growth. */
  fray_value_add_number (points, fray_rpg_rows_number (draft->rows, MAX (level, 2)), value);
}

static void
add_learnings (FrayRpgDraft *draft, guint class_id, FrayValue *learnings)
{
  g_autoptr (GHashTable) repeated = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  FRAY_VALUE_EACH (learning, learnings) {
    gpointer number = GINT_TO_POINTER (fray_rpg_code (learning, "skillId"));
    if (!g_hash_table_add (seen, number))
      g_hash_table_add (repeated, number);
  }
  FRAY_VALUE_EACH (learning, learnings) {
    int level = MAX (fray_rpg_code (learning, "level"), 1), number = fray_rpg_code (learning, "skillId");
    const char *skill = fray_rpg_rows_refer (draft->rows, FRAY_RPG_SKILLS, number);
    if (!skill || level > fray_rpg_top_level (draft->source))
      continue;
    FrayValue *learns = fray_rpg_draft_map (draft, "learns");
    if (level <= fray_value_get_number (learns, skill, level))
      fray_value_put (learns, skill, fray_value_new_number (level));
    /* The level of a skill that is listed twice is no one number of the project. */
    if (g_hash_table_contains (repeated, GINT_TO_POINTER (number)))
      continue;
    const char *path = FORMAT ("fighters.%s.learns.%s", fray_value_get_string (draft->row, "id"), skill);
    fray_rpg_rows_report_number (draft->rows,
                                 &(FrayRpgNumber){ FRAY_RPG_CLASSES, class_id,
                                                   FORMAT ("learnings.%u.level", learning_index), path, "" });
  }
}

void
fray_rpg_make_actor (FrayRpgDraft *draft)
{
  int class_id = fray_rpg_code (draft->source, "classId");
  FrayValue *class_ = fray_rpg_data_row (draft->data, FRAY_RPG_CLASSES, class_id);
  const char *class_skill = fray_rpg_draft_need (draft, FRAY_RPG_CLASSES, class_id);

  for (guint i = 0; class_ && i < FRAY_RPG_N_PARAMS; i++)
    add_curve (draft, class_id, i, fray_value_at (fray_value_get (class_, "params"), i));
  add_skill (draft, class_skill ? class_skill : "hero_class");
  add_learnings (draft, class_id, fray_value_get (class_, "learnings"));
  fray_value_add_unless_empty (
    draft->row, "equipment",
    fray_rpg_list_worn_gear (draft, fray_value_get (draft->source, "equips"), FALSE));
  fray_value_add_string (draft->row, "emblem", "person");
  fray_rpg_add_traits (draft);
}

void
fray_rpg_make_class (FrayRpgDraft *draft)
{
  fray_value_add_string (draft->row, "extends", "hero_class");
  fray_rpg_add_traits (draft);
  FRAY_VALUE_EACH (learning, fray_value_get (draft->source, "learnings"))
    fray_rpg_draft_need (draft, FRAY_RPG_SKILLS, fray_rpg_code (learning, "skillId"));
}

/* Enemies. */

/* NULL for an action that has no condition. */
static const char *
write_condition (FrayRpgDraft *draft, FrayValue *action)
{
  double first = fray_value_get_number (action, "conditionParam1", 0);
  const char *p = fray_rpg_rows_number (draft->rows, first);
  const char *q = fray_rpg_rows_number (draft->rows, fray_value_get_number (action, "conditionParam2", 0));
  const char *state = NULL;

  switch (fray_rpg_code (action, "conditionType")) {
  case CONDITION_TURN:
    return FORMAT ("turn_matches(planning_turn(who), %s, %s)", p, q);
  case CONDITION_HP:
    return FORMAT ("is_between(hp_rate(who), %s, %s)", p, q);
  case CONDITION_MP:
    return FORMAT ("is_between(mp_rate(who), %s, %s)", p, q);
  case CONDITION_STATE:
    state = fray_rpg_draft_need (draft, FRAY_RPG_STATES, first);
    return state ? FORMAT ("has(who, %s)", state) : "no";
  case CONDITION_PARTY_LEVEL:
    return FORMAT ("party_level() >= %s", p);
  case CONDITION_SWITCH:
    fray_rpg_add_caveat (draft->row, fray_rpg_say (FRAY_RPG_SAY_UNSET, NULL, NULL));
    return FORMAT ("switch(%s)", p);
  default:
    return NULL;
  }
}

/* The lines of the strategy @id: one for each action. */
static FrayValue *
list_patterns (FrayRpgDraft *draft, const char *id)
{
  FrayValue *lines = fray_value_new_list ();

  FRAY_VALUE_EACH (action, fray_value_get (draft->source, "actions")) {
    const char *skill = fray_rpg_draft_need (draft, FRAY_RPG_SKILLS, fray_rpg_code (action, "skillId"));
    if (!skill)
      continue;
    const char *condition = write_condition (draft, action);
    const char *path = FORMAT ("strategies.%s.priorities.%u.weight", id, fray_value_length (lines));
    FrayValue *line = fray_value_append (lines, fray_value_new_map ());
    add_skill (draft, skill);
    fray_value_add_string (line, "question", "pattern");
    fray_value_add_string (line, "if",
                           condition ? FORMAT ("option = %s and %s", skill, condition)
                                     : FORMAT ("option = %s", skill));
    fray_value_add_number (line, "weight", fray_value_get_number (action, "rating", 0));
    fray_rpg_rows_report_number (
      draft->rows,
      &(FrayRpgNumber){ FRAY_RPG_ENEMIES, draft->id, FORMAT ("actions.%u.rating", action_index), path, "" });
  }
  return lines;
}

static void
add_strategy (FrayRpgDraft *draft)
{
  const char *id = FORMAT ("%s_ai", fray_value_get_string (draft->row, "id"));
  g_autoptr (FrayValue) lines = list_patterns (draft, id);

  if (fray_value_length (lines) == 0)
    return;
  FrayValue *strategy = fray_value_new_map ();
  fray_value_add_string (strategy, "id", id);
  fray_value_add_string (strategy, "name", FORMAT ("%s AI", fray_value_name (draft->row)));
  fray_value_add (strategy, "priorities", g_steal_pointer (&lines));
  fray_rpg_rows_add (draft->rows, "strategies", strategy);
  fray_value_add_string (draft->row, "strategy", id);
}

void
fray_rpg_make_enemy (FrayRpgDraft *draft)
{
  for (guint i = 0; i < FRAY_RPG_N_PARAMS; i++) {
    const char *stat = fray_rpg_param (i)->stat;
    double value = fray_value_number (fray_value_at (fray_value_get (draft->source, "params"), i), 0);
    fray_value_add_number (fray_rpg_draft_map (draft, "stats"), stat, value);
    fray_rpg_draft_place (draft, FORMAT ("params.%u", i), FORMAT ("stats.%s", stat));
  }
  add_skill (draft, "monster");
  add_strategy (draft);
  fray_rpg_add_traits (draft);
}
