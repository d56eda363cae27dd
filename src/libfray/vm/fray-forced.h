/* Forced rolls and shuffles.
 *
 * A battle has two queues of them: one of chances, and one of rolls and shuffles. Only the first of a queue
 * can be used. If it says what it is for, it waits for that, and other dice fall as they would meanwhile. An
 * edit forces one roll or one shuffle besides, and overrides the queue. */
#pragma once

#include "syntax/fray-forced-text.h"
#include "vm/fray-vm-private.h"

struct FrayForced {
  FrayForcedText said;
  char *text; /* As it was written, if it has a purpose. */
  /* Of a shuffle, which needs names that the machine does not know. The second puts the cards on top, or
   * fails the battle. */
  gboolean (*is_for_zone) (const FrayForced *forced, const FrayBattle *battle, FrayCell zone);
  void (*arrange) (const FrayForced *forced, FrayBattle *battle, FrayCell zone);
};

/* Each gives what is forced for the roll that is being made, and uses it up; or NULL. */
const FrayForced *fray_take_forced_chance (FrayBattle *battle);
const FrayForced *fray_take_forced_roll (FrayBattle *battle);
/* Rearranges @zone, which has just been shuffled, if that shuffle is forced. */
void fray_force_shuffle (FrayBattle *battle, FrayCell zone);

/* An edit forces the next chance or roll, or the next shuffle of a zone. @forced must outlive the battle. */
void fray_edit_next_chance (FrayBattle *battle, const FrayForced *forced);
void fray_edit_next_roll (FrayBattle *battle, const FrayForced *forced);
void fray_edit_next_shuffle (FrayBattle *battle, const FrayForced *forced);
