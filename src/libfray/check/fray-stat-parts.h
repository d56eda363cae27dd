/* Stats that have a value for each value of a choice, such as `save` per `ability`.
 *
 * Each value gets a part: an ordinary stat, whose id is as a formula writes it, "save[dex]". The engine, the
 * replay and the debugger know only the parts. Where the choice is not known until the battle, the checker
 * lowers a read or a write to a test for each part. */
#pragma once

#include "check/fray-checker-private.h"

/* The id of the value that picks the stat @part. */
const char *fray_part_id (const FrayStat *part);
/* What a row's map of @stats gives to @stat, which may be a part; or NULL. */
FrayValue *fray_stat_given (const FrayStat *stat, FrayValue *stats);
/* How many stats the engine has for the row @stat, and each of them: its parts, or else itself. */
guint fray_stat_count_parts (const FrayStat *stat);
const FrayStat *fray_stat_get_part (const FrayStat *stat, guint index);
/* Whether @stat, or each of its parts, has a formula. */
gboolean fray_stat_is_derived (const FrayStat *stat);

/* Gives @stat its index, and its position in its owner. */
void fray_add_stat (FrayChecker *c, FrayStat *stat);
/* Adds the parts of @stat. FALSE if it has no "per". */
gboolean fray_declare_parts (FrayChecker *c, FrayStat *stat);
/* Checks what a row or a default gives to @stat. */
void fray_check_stat_value (FrayChecker *c, const FrayStat *stat, FraySpot spot);
/* Notes the names in the string at the current place, which is the id of @stat or of its maximum. */
void fray_mention_stat (FrayChecker *c, const FrayStat *stat);
/* If @stat is a part, lets the name of the choice stand for the value that picks it. */
void fray_bind_part (FrayChecker *c, const FrayStat *stat);

/* Whether the value of @choice is the one that picks @part. */
FrayNode *fray_picks_part (FrayChecker *c, FrayNode *choice, const FrayStat *part);
/* A read of @stat, which may be a part, or of its @maximum. */
FrayNode *fray_read_stat (FrayChecker *c, FrayNode *owner, const FrayStat *stat, gboolean maximum);
/* Whether @node is a read of a stat with parts, in which no part has been picked yet. */
gboolean fray_node_lacks_part (const FrayNode *node);
FrayNode *fray_report_missing_part (FrayChecker *c, const FrayNode *read);
/* The part of such a @read that @choice picks. */
FrayNode *fray_read_part (FrayChecker *c, const FrayNode *read, FrayNode *choice);

/* A part that only the battle can tell. */
typedef struct {
  const FrayStat *stat;
  gboolean maximum;
  FrayNode *owner, *choice;
} FrayPick;

/* What @node reads, if it is such a part; or NULL. */
const FrayPick *fray_node_pick (const FrayNode *node);
FrayNode *fray_read_picked_base (FrayChecker *c, const FrayPick *pick);
/* Adds to @block the steps that work out the owner and the choice, and gives @pick with locals for those. */
FrayPick fray_settle_pick (FrayChecker *c, GPtrArray *block, const FrayPick *pick);
/* Does the operation @write, which names a stat with parts, to the part that the local @choice picks. */
FrayNode *fray_write_picked (FrayChecker *c, const FrayNode *write, FrayNode *choice);
