/* What a side sees in place of values that may have been worked out from a secret (fray-masked-reads.h).
 *
 * An effect's parameter, or a field of a record, reads as 0 or none until the side knows the secrets that it
 * may come from.
 *
 * A pool is harder. If an unseen card raises a fighter's maximum HP from 30 to 80, other sides still see 30,
 * and "80 / 30" would give the card away. So each side has a value of its own for such a pool, which takes
 * each change as if the maximum were the one that it sees. It becomes the true value once the side knows all
 * the secrets that may have gone into the maximum, or when it would be wrong about whether the fighter has
 * any health left.
 *
 * A side that has missed a card on its way out of a zone never again knows all that was worked out from such
 * zones, even when they are empty. */
#pragma once

#include "vm/fray-vm-private.h"

/* In a program with masked reads a zone has one more cell: a mask of the sides that have missed a card. */
enum { FRAY_ZONE_MISSED_BY = FRAY_ZONE_SIZE, FRAY_MASKED_ZONE_SIZE };

typedef enum {
  FRAY_POOL_CHANGED, /* By an amount. */
  FRAY_POOL_SET,     /* Or reset, or filled at entry. */
  FRAY_POOL_CUT,     /* Its maximum may have moved. */
} FrayPoolWrite;

/* The latest write to a pool, as one side saw it. */
typedef struct {
  double before, after, amount;
} FraySeenChange;

static inline gboolean
fray_pool_is_masked (const FrayProgram *program, const FrayStat *stat)
{
  return G_UNLIKELY (program->masked_reads) && g_hash_table_contains (program->masked_reads, stat);
}

/* Once a masked pool has been filled at entry. */
void fray_mask_pool_at_entry (FrayBattle *battle, FrayCell fighter, const FrayStat *pool);
/* After each other write to one. Gives whether any side sees it move. */
gboolean fray_mask_pool_write (FrayBattle *battle, FrayCell fighter, const FrayStat *pool, FrayPoolWrite how,
                               double amount);
/* Whether some side would see a masked pool move if it were set to the value that it has. */
gboolean fray_pool_is_seen_to_move_in_place (FrayBattle *battle, FrayCell fighter, const FrayStat *pool);
/* As a card goes @from a zone @to another, or to none, in a program with masked reads. */
void fray_mask_card_move (FrayBattle *battle, FrayCell from, FrayCell to);
/* Both are for a masked pool, and take the index of a side. */
double fray_pool_as_seen (const FrayBattle *battle, FrayCell fighter, const FrayStat *pool, guint side);
FraySeenChange fray_pool_change_as_seen (const FrayBattle *battle, FrayCell fighter, const FrayStat *pool,
                                         guint side);
/* Whether that side sees nothing happen in @note, a FRAY_NOTE_STAT of a masked pool. */
gboolean fray_pool_note_is_unseen (const FrayBattle *battle, const FrayNote *note, guint side);
