/* A pack, checked: every name resolved, every formula typed, every step lowered to a small tree that the
 * engine compiles. Immutable, so threads share it. */
#pragma once

#include "base/fray-problem-private.h"
#include "base/fray-value.h"

typedef struct FrayRules FrayRules;

/* Checks @pack. Never fails: what is wrong is in the problems, and rules with errors refuse to run. */
FrayRules *fray_rules_new (FrayValue *pack);
FrayRules *fray_rules_ref (FrayRules *rules);
void fray_rules_unref (FrayRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayRules, fray_rules_unref)

/* Both borrowed. The problems are FrayProblems. */
FrayValue *fray_rules_get_pack (const FrayRules *rules);
/* Its tree, in which the paths of problems and traces lead to steps: see fray-pack-tree.h. */
FrayValue *fray_rules_get_tree (const FrayRules *rules);
const GPtrArray *fray_rules_get_problems (const FrayRules *rules);

/* The encounter of this id with all that it inherits filled in, borrowed, or NULL. */
FrayValue *fray_rules_get_encounter (const FrayRules *rules, const char *id);
