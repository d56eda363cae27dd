/* How the machine represents values.
 *
 * Every value is one 64-bit cell. The checker knows the type of every formula, so a cell does not say what it
 * holds, and no instruction has to ask:
 *
 * - A number is a double, and always finite.
 * - A flag is 0 or 1, and a choice's value is its position from 1. So is a cell of a board (fray-board.h).
 * - Anything else is a reference to an object in the battle's heap: a tag in the top 16 bits, and the
 * object's offset in the low 32. The tag makes it a NaN, which is how the collector tells it from any number.
 *
 * Offsets stand in for pointers so that a copy of the heap is a copy of the battle, with nothing to fix up.
 *
 * All zeros is 0, no, none and the empty list alike. As a reference it leads to offset 0, where an empty list
 * is kept, so code can count or loop over any list without first testing for none. */
#pragma once

#include "check/fray-layout.h"

#include <glib.h>

typedef union {
  guint64 bits;
  double number;
} FrayCell;

#define FRAY_NONE ((FrayCell){ .bits = 0 })
#define FRAY_WHOLE(value) ((FrayCell){ .bits = (value) })
#define FRAY_NUMBER(value) ((FrayCell){ .number = (value) })
#define FRAY_REFERENCE_TAG G_GUINT64_CONSTANT (0xFFFD)
#define FRAY_REFERENCE(offset) FRAY_WHOLE (FRAY_REFERENCE_TAG << 48 | (offset))
#define FRAY_AT(battle, cell) ((battle)->heap + (guint32) (cell).bits)

/* An object's first cell has its size in the low 32 bits, and its kind above them. */
typedef enum {
  FRAY_OBJECT_LIST,
  FRAY_OBJECT_RECORD,
  FRAY_OBJECT_BATTLE,
  FRAY_OBJECT_FIGHTER,
  FRAY_OBJECT_SIDE,
  FRAY_OBJECT_ZONE,
  FRAY_OBJECT_THING,
  FRAY_OBJECT_BOARD
} FrayObjectKind;

/* The heap begins with an empty list, which is what none points at, and then the battle. */
#define FRAY_BATTLE_OFFSET FRAY_LIST_ITEMS
#define FRAY_THE_BATTLE FRAY_REFERENCE (FRAY_BATTLE_OFFSET)
#define FRAY_GLOBALS(battle) ((battle)->heap + FRAY_BATTLE_OFFSET)
