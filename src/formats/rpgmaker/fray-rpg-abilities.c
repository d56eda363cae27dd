/* Skills, items, weapons, armors and states. Their settings become parameters, and their effects steps. */
#include "formats/rpgmaker/fray-rpg-rows-private.h"

enum {
  EFFECT_RECOVER_HP = 11,
  EFFECT_RECOVER_MP = 12,
  EFFECT_GAIN_TP = 13,
  EFFECT_ADD_STATE = 21,
  EFFECT_REMOVE_STATE = 22,
  EFFECT_ADD_BUFF = 31,
  EFFECT_ADD_DEBUFF = 32,
  EFFECT_REMOVE_BUFF = 33,
  EFFECT_REMOVE_DEBUFF = 34,
  EFFECT_ESCAPE = 41,
  EFFECT_GROW = 42,
  EFFECT_LEARN_SKILL = 43,
  EFFECT_COMMON_EVENT = 44,
};

#define HIT_PHYSICAL 1
#define LAST_BATTLE_OCCASION 1

/* By RPG Maker's number. */
static const struct {
  const char *id;
  int picks;
  gboolean is_aimed;
} scopes[] = {
  { "nobody", 0, FALSE },      { "one_foe", 0, TRUE },       { "all_foes", 0, FALSE },
  { "random_foes", 1, FALSE }, { "random_foes", 2, FALSE },  { "random_foes", 3, FALSE },
  { "random_foes", 4, FALSE }, { "one_friend", 0, TRUE },    { "all_friends", 0, FALSE },
  { "dead_friend", 0, TRUE },  { "dead_friends", 0, FALSE }, { "oneself", 0, FALSE },
  { "any_friend", 0, TRUE },   { "every_friend", 0, FALSE }, { "everybody", 0, FALSE },
};
static const char *const hit_types[] = { "certain", "physical", "magical" };
static const char *const damage_types[] = { "no_damage",   "hp_damage", "mp_damage", "hp_recovery",
                                            "mp_recovery", "hp_drain",  "mp_drain" };
static const char *const restrictions[] = { "free", "attacks_foe", "attacks_anyone", "attacks_friend",
                                            "cannot_move" };
static const char *const timings[] = { "never", "after_acting", "at_turn_end" };

static void
set_word (FrayRpgDraft *draft, const char *param, const char *word)
{
  fray_value_add_string (fray_rpg_draft_map (draft, "params"), param, word);
}

static void
set_flag (FrayRpgDraft *draft, const char *param, gboolean truth)
{
  fray_value_put (fray_rpg_draft_map (draft, "params"), param, fray_value_new_bool (truth));
}

/* @value is what the project has at @field. If that is no number, the parameter is inherited. */
static void
set_number (FrayRpgDraft *draft, const char *param, FrayValue *value, const char *field)
{
  g_autofree char *path = g_strconcat ("params.", param, NULL);
  double number = 0;

  if (!fray_value_to_number (value, &number))
    return;
  fray_value_add_number (fray_rpg_draft_map (draft, "params"), param, number);
  fray_rpg_draft_place (draft, field, path);
}

static void
copy_number (FrayRpgDraft *draft, const char *param, const char *field)
{
  set_number (draft, param, fray_value_get (draft->source, field), field);
}

/* Effects. */

#define FORMAT(...) fray_rpg_rows_format (draft->rows, __VA_ARGS__)

/* Adds a step that is @start, the effect's first @n_values values, and @end. */
static void
add_step (FrayRpgDraft *draft, guint effect_index, const char *start, guint n_values, const char *end)
{
  FrayValue *effect = fray_value_at (fray_value_get (draft->source, "effects"), effect_index);
  FrayValue *steps = fray_rpg_draft_list (draft, "steps");
  const char *path = FORMAT ("steps.%u", fray_value_length (steps));
  const char *text = start;

  for (guint i = 1; i <= n_values; i++) {
    const char *key = FORMAT ("value%u", i), *before = i > 1 ? FORMAT ("%s, ", text) : text;
    fray_rpg_draft_place_within (draft, FORMAT ("effects.%u.%s", effect_index, key), path, before);
    text =
      FORMAT ("%s%s", before, fray_rpg_rows_number (draft->rows, fray_value_get_number (effect, key, 0)));
  }
  fray_value_append (steps, fray_value_new_string (FORMAT ("%s%s", text, end)));
}

static void
add_param_effect (FrayRpgDraft *draft, guint index, int code, const FrayRpgParam *param)
{
  if (code == EFFECT_ADD_BUFF)
    add_step (draft, index, FORMAT ("add_buff(target, %s, turns: ", param->id), 1, ")");
  else if (code == EFFECT_ADD_DEBUFF)
    add_step (draft, index, FORMAT ("weaken(user, target, %s, turns: ", param->id), 1, ")");
  else if (code == EFFECT_REMOVE_BUFF)
    add_step (draft, index, FORMAT ("clear_buff(target, %s_up", param->id), 0, ")");
  else if (code == EFFECT_REMOVE_DEBUFF)
    add_step (draft, index, FORMAT ("clear_buff(target, %s_down", param->id), 0, ")");
  else
    add_step (draft, index, FORMAT ("change target.%s by ", param->added), 1, "");
}

static void
add_state_effect (FrayRpgDraft *draft, guint index, int code, double state_id)
{
  if (code == EFFECT_ADD_STATE && state_id == 0) {
    add_step (draft, index, "inflict_attack_states(user, target, ", 1, ")");
    return;
  }

  const char *state = fray_rpg_draft_need (draft, FRAY_RPG_STATES, state_id);
  if (state && code == EFFECT_ADD_STATE)
    add_step (draft, index, FORMAT ("inflict(self, user, target, %s, ", state), 1, ")");
  else if (state)
    add_step (draft, index, FORMAT ("cure(target, %s, ", state), 1, ")");
}

static void
add_effect (FrayRpgDraft *draft, FrayValue *effect, guint index)
{
  int code = fray_rpg_code (effect, "code");
  double data_id = fray_value_get_number (effect, "dataId", 0);
  const char *lesson = NULL;

  switch (code) {
  case EFFECT_RECOVER_HP:
    add_step (draft, index, "recover_hp(self, user, target, ", 2, ")");
    break;
  case EFFECT_RECOVER_MP:
    add_step (draft, index, "recover_mp(self, user, target, ", 2, ")");
    break;
  case EFFECT_GAIN_TP:
    add_step (draft, index, "gain_tp(target, ", 1, ")");
    break;
  case EFFECT_ADD_STATE:
  case EFFECT_REMOVE_STATE:
    add_state_effect (draft, index, code, data_id);
    break;
  case EFFECT_ADD_BUFF:
  case EFFECT_ADD_DEBUFF:
  case EFFECT_REMOVE_BUFF:
  case EFFECT_REMOVE_DEBUFF:
  case EFFECT_GROW:
    if (fray_rpg_param (data_id))
      add_param_effect (draft, index, code, fray_rpg_param (data_id));
    break;
  case EFFECT_ESCAPE:
    add_step (draft, index, "escape(target", 0, ")");
    set_flag (draft, "escapes", TRUE);
    break;
  case EFFECT_LEARN_SKILL:
    lesson = fray_rpg_draft_need (draft, FRAY_RPG_SKILLS, data_id);
    if (lesson)
      add_step (draft, index, FORMAT ("learn(target, %s", lesson), 0, ")");
    break;
  default:
    break;
  }
}

/* Common events run after the whole action, so they go in a rule of their own. */
static void
add_common_events (FrayRpgDraft *draft)
{
  g_autoptr (GPtrArray) events = g_ptr_array_new ();

  FRAY_VALUE_EACH (effect, fray_value_get (draft->source, "effects")) {
    if (fray_rpg_code (effect, "code") != EFFECT_COMMON_EVENT)
      continue;
    const char *event =
      fray_rpg_draft_need (draft, FRAY_RPG_COMMON_EVENTS, fray_value_get_number (effect, "dataId", 0));
    if (event)
      g_ptr_array_add (events, (gpointer) event);
  }
  if (events->len == 0)
    return;

  FrayValue *rule = fray_value_append (fray_rpg_draft_list (draft, "rules"), fray_value_new_map ());
  fray_value_add_string (rule, "id", "afterwards");
  FrayValue *steps = fray_value_add (rule, "steps", fray_value_new_list ());
  for (guint i = 0; i < events->len; i++) {
    const char *guard = i + 1 < events->len ? "if runs_every_event(): " : "";
    fray_value_append (steps, fray_value_new_string (FORMAT ("%s%s()", guard, (char *) events->pdata[i])));
  }
}

/* Rows. */

/* What skills and items have in common. */
static void
add_usable_fields (FrayRpgDraft *draft)
{
  FrayValue *source = draft->source, *damage = fray_value_get (source, "damage");
  int scope = fray_rpg_code (source, "scope");
  double element = fray_value_get_number (damage, "elementId", 0);

  if (scope >= (int) G_N_ELEMENTS (scopes))
    scope = 0;
  set_word (draft, "scope", scopes[scope].id);
  if (scopes[scope].picks > 0)
    fray_value_add_number (fray_rpg_draft_map (draft, "params"), "picks", scopes[scope].picks);
  if (!scopes[scope].is_aimed)
    fray_value_add (draft->row, "aim", fray_value_new_bool (FALSE));
  if (fray_rpg_code (source, "occasion") > LAST_BATTLE_OCCASION)
    set_flag (draft, "in_battle", FALSE);
  copy_number (draft, "speed", "speed");
  copy_number (draft, "success", "successRate");
  copy_number (draft, "repeats", "repeats");
  copy_number (draft, "tp_gain", "tpGain");
  set_word (draft, "hit_type", FRAY_RPG_WORD_AT (hit_types, fray_rpg_code (source, "hitType")));
  if (fray_rpg_code (source, "hitType") == HIT_PHYSICAL)
    fray_value_add_string (draft->row, "cue", "melee");
  if (fray_rpg_code (damage, "type") > 0) {
    set_word (draft, "damage_type", FRAY_RPG_WORD_AT (damage_types, fray_rpg_code (damage, "type")));
    set_word (draft, "element",
              element < 0 ? "weapon_element" : fray_rpg_rows_type (draft->rows, FRAY_RPG_ELEMENTS, element));
    set_number (draft, "variance", fray_value_get (damage, "variance"), "damage.variance");
    set_flag (draft, "can_crit", fray_value_get_bool (damage, "critical"));
  }
  FRAY_VALUE_EACH (effect, fray_value_get (source, "effects"))
    add_effect (draft, effect, effect_index);
  add_common_events (draft);
}

static void
set_needed_weapon (FrayRpgDraft *draft, const char *param, const char *field)
{
  int type = fray_rpg_code (draft->source, field);

  if (type > 0)
    set_word (draft, param, fray_rpg_rows_type (draft->rows, FRAY_RPG_WEAPON_TYPES, type));
}

void
fray_rpg_make_skill (FrayRpgDraft *draft)
{
  fray_value_add_string (draft->row, "extends", "ability");
  fray_value_add_number (fray_rpg_draft_map (draft, "params"), "number", draft->id);
  copy_number (draft, "mp_cost", "mpCost");
  copy_number (draft, "tp_cost", "tpCost");
  set_word (draft, "skill_type",
            fray_rpg_rows_type (draft->rows, FRAY_RPG_SKILL_TYPES, fray_rpg_code (draft->source, "stypeId")));
  set_needed_weapon (draft, "needs_weapon", "requiredWtypeId1");
  set_needed_weapon (draft, "or_weapon", "requiredWtypeId2");
  add_usable_fields (draft);
}

void
fray_rpg_make_item (FrayRpgDraft *draft)
{
  fray_value_add_string (draft->row, "extends", "supply");
  set_flag (draft, "consumable", fray_value_get_bool (draft->source, "consumable"));
  add_usable_fields (draft);
}

void
fray_rpg_make_gear (FrayRpgDraft *draft)
{
  gboolean is_weapon = draft->table == FRAY_RPG_WEAPONS;
  FrayRpgTypeList list = is_weapon ? FRAY_RPG_WEAPON_TYPES : FRAY_RPG_ARMOR_TYPES;
  int type = fray_rpg_code (draft->source, is_weapon ? "wtypeId" : "atypeId");

  fray_value_add_string (draft->row, "extends", "gear");
  set_word (draft, "gear_type", fray_rpg_rows_type (draft->rows, list, type));
  set_word (draft, "gear_slot",
            fray_rpg_rows_type (draft->rows, FRAY_RPG_EQUIP_TYPES, fray_rpg_code (draft->source, "etypeId")));
  for (guint i = 0; i < FRAY_RPG_N_PARAMS; i++) {
    double bonus = fray_value_number (fray_value_at (fray_value_get (draft->source, "params"), i), 0);
    fray_rpg_add_modifier (draft, fray_rpg_param (i)->added, "add", bonus, FORMAT ("params.%u", i));
  }
  fray_rpg_add_traits (draft);
}

void
fray_rpg_make_state (FrayRpgDraft *draft)
{
  FrayValue *source = draft->source;

  fray_value_add_string (draft->row, "extends", "state");
  set_word (draft, "restriction", FRAY_RPG_WORD_AT (restrictions, fray_rpg_code (source, "restriction")));
  set_word (draft, "timing", FRAY_RPG_WORD_AT (timings, fray_rpg_code (source, "autoRemovalTiming")));
  fray_value_add_number (draft->row, "priority", fray_rpg_code (source, "priority"));
  fray_rpg_draft_place (draft, "priority", "priority");
  copy_number (draft, "min_turns", "minTurns");
  copy_number (draft, "max_turns", "maxTurns");
  if (fray_value_get_bool (source, "removeByDamage"))
    copy_number (draft, "ends_by_damage", "chanceByDamage");
  if (fray_value_get_bool (source, "removeByRestriction"))
    set_flag (draft, "ends_by_restriction", TRUE);
  if (!fray_value_get_bool (source, "removeAtBattleEnd"))
    fray_value_add_string (draft->row, "lasts", "campaign");
  fray_rpg_add_traits (draft);
}
