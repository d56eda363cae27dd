/* How the tables of a replay's keys are written. */
#pragma once

#include "replay/fray-format.h"
#include "schema/fray-schema.h"

#define LIST FRAY_KEY_LIST
#define MAP FRAY_KEY_MAP
#define REQUIRED FRAY_KEY_REQUIRED
#define VITAL FRAY_KEY_VITAL
#define NEEDED (FRAY_KEY_REQUIRED | FRAY_KEY_VITAL)
#define OPEN FRAY_KEY_OPEN
#define BOARD FRAY_KEY_BOARD

/* clang-format off */
#define KEY(name, holds, flags) { name, FRAY_HOLDS_##holds, flags }
#define OBJECT(name, keys, flags) { name, FRAY_HOLDS_OBJECT, flags, keys }
#define WORD(name, words, flags) { name, FRAY_HOLDS_ID, flags, NULL, words }
#define KEYS(...) { __VA_ARGS__, { NULL } }

#define FRAY_RESULT_WORD(NAME, name) " " #name

/* The keys of one type of result, with those that any result may have. */
#define RESULT_KEYS(...) (const FrayFormatKey[]) KEYS ( \
  WORD ("type", FRAY_RESULT_TYPES (FRAY_RESULT_WORD), NEEDED | OPEN), \
  __VA_ARGS__, \
  KEY ("seq", COUNT, VITAL), \
  KEY ("source", ID, 0), \
  KEY ("note", TEXT, 0), \
  KEY ("note_id", ID, 0), \
  OBJECT ("tells", fray_format_secret, LIST))
/* clang-format on */

extern const FrayFormatKey fray_format_fighter[]; /* In a result, whose target is its id. */
extern const FrayFormatKey fray_format_zone[];
extern const FrayFormatKey fray_format_secret[];
