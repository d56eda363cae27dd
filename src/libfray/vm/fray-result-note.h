/* How an operation puts a result in the replay with no code in the recorder.
 *
 *   FRAY_RECORD_RESULT (battle, "item", side,
 *                       { "item", FRAY_T (ITEM), item },
 *                       { "after", FRAY_T (NUMBER), count });
 *
 * writes {"seq": 7, "type": "item", "target": "party", "item": "potion", "after": 2}. The target may be
 * FRAY_NONE. A side that looks ahead is taken to see all of it, but for the cards that are hidden from it.
 * Nothing is worked out unless the battle has an observer. */
#pragma once

#include "vm/fray-vm-private.h"

typedef struct {
  const char *key;
  FrayType type;
  FrayCell value;
} FrayNotedKey;

/* The `data` of a FRAY_NOTE_RESULT. */
typedef struct {
  const char *type;         /* As FRAY_RESULT_TYPES names it. */
  const FrayNotedKey *keys; /* Ended by a NULL key. */
} FrayNotedResult;

#define FRAY_RECORD_RESULT(battle, type, target, ...)                                                        \
  FRAY_NOTE (battle, FRAY_NOTE_RESULT, target,                                                               \
             .data = &(FrayNotedResult){ type, (FrayNotedKey[]){ __VA_ARGS__, { NULL } } })
