/* A checked campaign. Each stage is an encounter of its own: the one that the stage names, with the
 * campaign's side as the first stage has it, and with a main rule that begins by calling the stage's
 * `before`. */
#pragma once

#include "check/fray-rules-private.h"

#define FRAY_MAX_STAGES 100

struct FrayCampaignRow {
  FRAY_DEFINITION;
  const char *side;
  GPtrArray *stages;     /* Of FrayEncounterRow. Empty if the campaign has errors. */
  GPtrArray *contenders; /* The ids of all who can win any stage: the teams, or the sides as they appear. */
};

/* The campaign called @id, or NULL. */
const FrayCampaignRow *fray_rules_find_campaign (const FrayRules *rules, const char *id);
/* The first stage of @campaign; NULL if that is NULL or has errors. */
FrayEncounterRow *fray_campaign_first_stage (const FrayCampaignRow *campaign);
/* Whether a value of @type means the same in the next battle. */
gboolean fray_type_can_carry (FrayType type);
