/* Traits. One that changes a number becomes a modifier, and any other an answer to a query. */
#include "formats/rpgmaker/fray-rpg-rows-private.h"

enum {
  TRAIT_ELEMENT_RATE = 11,
  TRAIT_DEBUFF_RATE = 12,
  TRAIT_STATE_RATE = 13,
  TRAIT_STATE_RESIST = 14,
  TRAIT_PARAM = 21,
  TRAIT_ADDED_RATE = 22,
  TRAIT_MULTIPLIED_RATE = 23,
  TRAIT_ATTACK_ELEMENT = 31,
  TRAIT_ATTACK_STATE = 32,
  TRAIT_ATTACK_SPEED = 33,
  TRAIT_ATTACK_TIMES = 34,
  TRAIT_ATTACK_SKILL = 35,
  TRAIT_ADD_SKILL_TYPE = 41,
  TRAIT_SEAL_SKILL_TYPE = 42,
  TRAIT_ADD_SKILL = 43,
  TRAIT_SEAL_SKILL = 44,
  TRAIT_EXTRA_ACTION = 61,
  TRAIT_FLAG = 62,
  TRAIT_PARTY_ABILITY = 64,
};

/* The traits that turn a flag on. */
static const struct {
  int code;
  int data_id;
  const char *stat;
} flags[] = {
  { FRAY_RPG_TRAIT_SLOT_TYPE, 1, "two_weapons" },
  { TRAIT_FLAG, 0, "auto_battle" },
  { TRAIT_FLAG, 1, "guards" },
  { TRAIT_FLAG, 2, "substitutes" },
  { TRAIT_FLAG, 3, "keeps_tp" },
  { TRAIT_PARTY_ABILITY, 2, "no_surprise" },
  { TRAIT_PARTY_ABILITY, 3, "more_first_strikes" },
};

/* Those that add a row to a list. */
static const struct {
  int code;
  FrayRpgTable table;
  const char *query;
} row_lists[] = {
  { TRAIT_STATE_RESIST, FRAY_RPG_STATES, "immunities" },
  { TRAIT_ATTACK_SKILL, FRAY_RPG_SKILLS, "attack_skills" },
  { TRAIT_ADD_SKILL, FRAY_RPG_SKILLS, "granted_skills" },
  { TRAIT_SEAL_SKILL, FRAY_RPG_SKILLS, "sealed_skills" },
};

/* Those that add an element or a type to a list. */
static const struct {
  int code;
  FrayRpgTypeList list;
  const char *query;
} type_lists[] = {
  { TRAIT_ATTACK_ELEMENT, FRAY_RPG_ELEMENTS, "attack_elements" },
  { TRAIT_ADD_SKILL_TYPE, FRAY_RPG_SKILL_TYPES, "offered_types" },
  { TRAIT_SEAL_SKILL_TYPE, FRAY_RPG_SKILL_TYPES, "sealed_types" },
  { FRAY_RPG_TRAIT_WEAPON_TYPE, FRAY_RPG_WEAPON_TYPES, "wearable_types" },
  { FRAY_RPG_TRAIT_ARMOR_TYPE, FRAY_RPG_ARMOR_TYPES, "wearable_types" },
  { FRAY_RPG_TRAIT_SEAL_SLOT, FRAY_RPG_EQUIP_TYPES, "sealed_slots" },
};

#define N_RATES 10
static const char *const added_rates[N_RATES] = { "hit", "eva", "cri", "cev", "mev",
                                                  "mrf", "cnt", "hrg", "mrg", "trg" };
static const char *const multiplied_rates[N_RATES] = { "tgr", "grd", "rec", "pha", "mcr",
                                                       "tcr", "pdr", "mdr", "fdr", "exr" };

FrayValue *
fray_rpg_add_modifier (FrayRpgDraft *draft, const char *stat, const char *how, double value,
                       const char *field)
{
  FrayValue *modifiers = fray_rpg_draft_list (draft, "modifiers");
  g_autofree char *path = g_strdup_printf ("modifiers.%u.%s", fray_value_length (modifiers), how);
  FrayValue *modifier = fray_value_append (modifiers, fray_value_new_map ());

  fray_value_add_string (modifier, "stat", stat);
  fray_value_add_number (modifier, how, value);
  if (field)
    fray_rpg_draft_place (draft, field, path);
  return modifier;
}

static void
add_answer (FrayRpgDraft *draft, const char *query, const char *condition, const char *value)
{
  FrayValue *answer = fray_value_append (fray_rpg_draft_list (draft, "answers"), fray_value_new_map ());

  fray_value_add_string (answer, "query", query);
  fray_value_add_string (answer, "holder_is", "who");
  if (condition)
    fray_value_add_string (answer, "if", condition);
  /* An attack goes on even if a counter has killed its user. */
  if (g_str_has_prefix (query, "attack_"))
    fray_value_add (answer, "anywhere", fray_value_new_bool (TRUE));
  fray_value_add_string (answer, "value", value);
}

/* An answer whose value is @before, @number and @after. @condition may be NULL. */
static void
add_numeric_answer (FrayRpgDraft *draft, const char *query, const char *condition, const char *before,
                    double number, const char *after, const char *field)
{
  g_autofree char *path =
    g_strdup_printf ("answers.%u.value", fray_value_length (fray_rpg_draft_list (draft, "answers")));
  g_autofree char *value = g_strconcat (before, fray_rpg_rows_number (draft->rows, number), after, NULL);

  add_answer (draft, query, condition, value);
  fray_rpg_draft_place_within (draft, field, path, before);
}

static void
add_member (FrayRpgDraft *draft, const char *query, const char *member)
{
  if (member)
    add_answer (draft, query, NULL, fray_rpg_rows_format (draft->rows, "result + %s", member));
}

/* Adds a trait whose `value` means nothing. Those that mean nothing in battle are left out. */
static void
add_plain_trait (FrayRpgDraft *draft, int code, double data_id)
{
  for (guint i = 0; i < G_N_ELEMENTS (flags); i++)
    if (flags[i].code == code && flags[i].data_id == data_id)
      fray_rpg_add_modifier (draft, flags[i].stat, "add", 1, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (row_lists); i++)
    if (row_lists[i].code == code)
      add_member (draft, row_lists[i].query, fray_rpg_draft_need (draft, row_lists[i].table, data_id));
  for (guint i = 0; i < G_N_ELEMENTS (type_lists); i++)
    if (type_lists[i].code == code)
      add_member (draft, type_lists[i].query, fray_rpg_rows_type (draft->rows, type_lists[i].list, data_id));
}

static void
add_state_trait (FrayRpgDraft *draft, int code, double state_id, double value, const char *field)
{
  const char *state = fray_rpg_draft_need (draft, FRAY_RPG_STATES, state_id);

  if (!state)
    return;
  if (code == TRAIT_STATE_RATE)
    add_numeric_answer (draft, "state_rate", fray_rpg_rows_format (draft->rows, "what = %s", state),
                        "result * ", value, "", field);
  else
    add_numeric_answer (draft, "attack_states", NULL,
                        fray_rpg_rows_format (draft->rows, "result + infliction(%s, ", state), value, ")",
                        field);
}

/* RPG Maker multiplies a param by the product of its rates. The two pools have no stat that holds that. */
static void
add_param_rate (FrayRpgDraft *draft, const FrayRpgParam *param, double value, const char *field)
{
  FrayValue *modifier = fray_rpg_add_modifier (draft, param->scaled, "multiply", value, field);

  if (g_str_equal (param->scaled, param->added))
    fray_value_add (modifier, "joint", fray_value_new_bool (TRUE));
}

static void
add_trait (FrayRpgDraft *draft, FrayValue *trait, const char *field)
{
  FrayRpgRows *rows = draft->rows;
  int code = fray_rpg_code (trait, "code");
  double data_id = fray_value_get_number (trait, "dataId", 0);
  double value = fray_value_get_number (trait, "value", 0);
  const FrayRpgParam *param = fray_rpg_param (data_id);
  gboolean is_rate = data_id >= 0 && data_id < N_RATES;

  switch (code) {
  case TRAIT_ELEMENT_RATE:
    fray_rpg_add_modifier (
      draft,
      fray_rpg_rows_format (rows, "element_rate[%s]", fray_rpg_rows_type (rows, FRAY_RPG_ELEMENTS, data_id)),
      "multiply", value, field);
    break;
  case TRAIT_DEBUFF_RATE:
    if (param)
      fray_rpg_add_modifier (draft, fray_rpg_rows_format (rows, "debuff_rate[%s]", param->id), "multiply",
                             value, field);
    break;
  case TRAIT_PARAM:
    if (param)
      add_param_rate (draft, param, value, field);
    break;
  case TRAIT_ADDED_RATE:
    if (is_rate)
      fray_rpg_add_modifier (draft, FRAY_RPG_WORD_AT (added_rates, data_id), "add", value, field);
    break;
  case TRAIT_MULTIPLIED_RATE:
    if (is_rate)
      fray_rpg_add_modifier (draft, FRAY_RPG_WORD_AT (multiplied_rates, data_id), "multiply", value, field);
    break;
  case TRAIT_ATTACK_SPEED:
    fray_rpg_add_modifier (draft, "attack_speed", "add", value, field);
    break;
  case TRAIT_ATTACK_TIMES:
    fray_rpg_add_modifier (draft, "attack_times", "add", value, field);
    break;
  case TRAIT_STATE_RATE:
  case TRAIT_ATTACK_STATE:
    add_state_trait (draft, code, data_id, value, field);
    break;
  case TRAIT_EXTRA_ACTION:
    add_numeric_answer (draft, "extra_actions", NULL, "result + ", value, "", field);
    break;
  default:
    add_plain_trait (draft, code, data_id);
  }
}

void
fray_rpg_add_traits (FrayRpgDraft *draft)
{
  FRAY_VALUE_EACH (trait, fray_value_get (draft->source, "traits")) {
    g_autofree char *field = g_strdup_printf ("traits.%u.value", trait_index);
    add_trait (draft, trait, field);
  }
}
