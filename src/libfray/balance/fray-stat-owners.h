/* Whose stats the rules of an encounter read. If they read only `hero.aim`, the troll's aim plays no part.
 * It is told from the rules, with no battle run, and in doubt a stat counts as read of everyone. */
#pragma once

#include "vm/fray-vm-private.h"

typedef struct FrayStatOwners FrayStatOwners;

/* @functions lists every FrayFunction of @program that can run. @program must outlive the result. It
 * needs a deep stack (fray-deep-stack.h). */
FrayStatOwners *fray_stat_owners_new (const FrayProgram *program, const GPtrArray *functions);
void fray_stat_owners_free (FrayStatOwners *self);

/* Whether a rule may read @stat of one owner. @position counts from 0 among the encounter's sides or, for a
 * fighter's stat, among the entrants of all sides in turn. */
gboolean fray_stat_owners_include (const FrayStatOwners *self, const FrayStat *stat, guint position);
/* The same for an entrant's level. */
gboolean fray_stat_owners_include_level (const FrayStatOwners *self, guint position);
/* Whether it may be read of a fighter that is made during the battle. */
gboolean fray_stat_owners_include_made_level (const FrayStatOwners *self);

/* Whether the engine itself reads @stat, of whoever has it. */
gboolean fray_stat_is_read_by_engine (const FrayRules *rules, const FrayStat *stat);
