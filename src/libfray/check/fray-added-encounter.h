/* A checked pack with one more encounter, for a game that brings its own line-up to each battle. */
#pragma once

#include "check/fray-rules.h"

/* What fray_rules_new() would give for the pack of @rules with the encounter @row added, whose id must be
 * new. Unless the row could change what a formula means, only it is checked, and the problems are only its
 * own. */
FrayRules *fray_rules_add_encounter (FrayRules *rules, FrayValue *row);
