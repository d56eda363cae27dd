/* What a stage begins with, as a replay's `inputs.carried` holds it. docs/replays.md describes it. */
#pragma once

#include "vm/fray-carry.h"

/* @carry is of the campaign that @stage belongs to. */
FrayValue *fray_carry_to_json (const FrayRules *rules, const FrayEncounterRow *stage, const FrayCarry *carry);
/* Trusts nothing in @json. The pack may have changed since that was written: a stat that it does not give
 * enters afresh, and one that no longer carries over is ignored. */
FrayCarry *fray_carry_from_json (const FrayRules *rules, const FrayEncounterRow *stage, FrayValue *json,
                                 GError **error);
