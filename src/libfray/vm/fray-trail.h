/* Whose secrets went into an effect's parameters or a record's fields. check/fray-trail-plan.h explains how
 * a battle keeps track of that. */
#pragma once

#include "vm/fray-vm-private.h"

/* Every bit that FRAY_MASK_BIT() gives. It stands for a secret that may be anyone's, or nobody's. */
#define FRAY_ALL_SIDES (2 * FRAY_MASK_BIT (47) - 1)

/* A mask of the sides whose secrets may have gone into the parameter or field that @read takes from @object.
 */
guint64 fray_find_sides_behind (const FrayBattle *battle, FrayCell object, const FrayNode *read);
/* Just before @write stores a value in @object, in a program with a trail. */
void fray_trail_note_write (FrayBattle *battle, FrayCell object, const FrayNode *write);
