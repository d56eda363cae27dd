/* The rows that have parameters and rules, and may extend one another: skills, items, cards and effects. */
#pragma once

#include "model/fray-row.h"

G_BEGIN_DECLS

#define FRAY_TYPE_ABILITY (fray_ability_get_type ())
FRAY_API
G_DECLARE_DERIVABLE_TYPE (FrayAbility, fray_ability, FRAY, ABILITY, FrayRow)

struct _FrayAbilityClass {
  FrayRowClass parent_class;
};

FRAY_API double fray_ability_get_param (FrayAbility *ability, const char *name);
FRAY_API void fray_ability_set_param (FrayAbility *ability, const char *name, double value);

#define FRAY_TYPE_SKILL (fray_skill_get_type ())
FRAY_API
G_DECLARE_FINAL_TYPE (FraySkill, fray_skill, FRAY, SKILL, FrayAbility)

#define FRAY_TYPE_ITEM (fray_item_get_type ())
FRAY_API
G_DECLARE_FINAL_TYPE (FrayItem, fray_item, FRAY, ITEM, FrayAbility)

#define FRAY_TYPE_CARD (fray_card_get_type ())
FRAY_API
G_DECLARE_FINAL_TYPE (FrayCard, fray_card, FRAY, CARD, FrayAbility)

#define FRAY_TYPE_EFFECT (fray_effect_get_type ())
FRAY_API
G_DECLARE_FINAL_TYPE (FrayEffect, fray_effect, FRAY, EFFECT, FrayAbility)

G_END_DECLS
