/* Actors, classes and enemies.
 *
 * A class becomes a passive skill with its traits. Its curves and learnings go to each actor of that class,
 * since in a pack it is the fighter that grows. */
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
                                 &(FrayRpgNumber){ FRAY_RPG_CLASSES, class_id, field, path, "", "", value });
  }
  /* A second point of the same value stops the growth. */
  fray_value_add_number (points, fray_rpg_rows_number (draft->rows, MAX (level, 2)), value);
}

static void
add_learnings (FrayRpgDraft *draft, FrayValue *class_)
{
  FRAY_VALUE_EACH (learning, fray_value_get (class_, "learnings")) {
    int level = MAX (fray_rpg_code (learning, "level"), 1);
    const char *skill =
      fray_rpg_rows_refer (draft->rows, FRAY_RPG_SKILLS, fray_rpg_code (learning, "skillId"));
    if (!skill || level > fray_rpg_top_level (draft->source))
      continue;
    FrayValue *learns = fray_rpg_draft_map (draft, "learns");
    if (level <= fray_value_get_number (learns, skill, level))
      fray_value_put (learns, skill, fray_value_new_number (level));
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
  add_learnings (draft, class_);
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
    return FORMAT ("turn_matches(planning_turn(holder), %s, %s)", p, q);
  case CONDITION_HP:
    return FORMAT ("is_between(hp_rate(holder), %s, %s)", p, q);
  case CONDITION_MP:
    return FORMAT ("is_between(mp_rate(holder), %s, %s)", p, q);
  case CONDITION_STATE:
    state = fray_rpg_draft_need (draft, FRAY_RPG_STATES, first);
    return state ? FORMAT ("has(holder, %s)", state) : "no";
  case CONDITION_PARTY_LEVEL:
    return FORMAT ("party_level() >= %s", p);
  case CONDITION_SWITCH:
    return FORMAT ("switch(%s)", p);
  default:
    return NULL;
  }
}

void
fray_rpg_make_enemy (FrayRpgDraft *draft)
{
  for (guint i = 0; i < FRAY_RPG_N_PARAMS; i++) {
    const char *stat = fray_rpg_param (i)->stat;
    double value = fray_value_number (fray_value_at (fray_value_get (draft->source, "params"), i), 0);
    fray_value_add_number (fray_rpg_draft_map (draft, "stats"), stat, value);
    fray_rpg_draft_place (draft, FORMAT ("params.%u", i), FORMAT ("stats.%s", stat), value);
  }
  add_skill (draft, "monster");
  FRAY_VALUE_EACH (action, fray_value_get (draft->source, "actions")) {
    const char *skill = fray_rpg_draft_need (draft, FRAY_RPG_SKILLS, fray_rpg_code (action, "skillId"));
    if (!skill)
      continue;
    add_skill (draft, skill);
    fray_rpg_add_numeric_answer (
      draft, "patterns", write_condition (draft, action), FORMAT ("result + pattern(%s, ", skill),
      fray_value_get_number (action, "rating", 0), ")", FORMAT ("actions.%u.rating", action_index));
  }
  fray_rpg_add_traits (draft);
}
