/* What the checks of encounters and of campaigns ask of each other. */
#pragma once

#include "check/fray-campaign-rows.h"
#include "check/fray-checker-private.h"

/* fray-check-campaigns.c */
/* After the encounters have been declared. */
void fray_declare_campaigns (FrayChecker *c);
/* After the encounters have been checked, and before the tests. */
void fray_check_campaigns (FrayChecker *c);
/* If the checked @test is of a campaign, gives it stages of its own. */
void fray_check_campaign_test (FrayChecker *c, FrayEncounterRow *test);

/* fray-check-encounters.c: a new map of the encounter or side @own over @inherited. */
FrayValue *fray_encounter_overlay (FrayValue *pack, FrayValue *inherited, FrayValue *own);
/* Checks one encounter or test. For an encounter with no `requires`, it changes nothing of the rules but that
 * row, which fray-added-encounter.c relies on. */
void fray_check_encounter (FrayChecker *c, FrayEncounterRow *encounter);
