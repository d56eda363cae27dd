/* The keys of a replay and what each holds, as docs/replays.md has them. */
#pragma once

#include "replay/fray-faults.h"
#include "replay/fray-replay.h"

typedef enum {
  FRAY_HOLDS_ANYTHING,
  FRAY_HOLDS_ID,
  FRAY_HOLDS_SIDE_ID,
  FRAY_HOLDS_CARD_ID,
  FRAY_HOLDS_TARGET_ID, /* Of a fighter, a side or a card. */
  FRAY_HOLDS_TEXT,
  FRAY_HOLDS_NUMBER,
  FRAY_HOLDS_COUNT, /* A whole number, 0 or more. */
  FRAY_HOLDS_FLAG,
  FRAY_HOLDS_CELL,  /* [x, y]. */
  FRAY_HOLDS_VALUE, /* Of the stat that the key `stat` beside it names. */
  FRAY_HOLDS_STATS, /* A map from stat to value. */
  FRAY_HOLDS_OBJECT,
  FRAY_HOLDS_RESULT, /* An object whose keys depend on its type. */
} FrayHolds;

enum {
  FRAY_KEY_LIST = 1 << 0,     /* It holds a list of those. */
  FRAY_KEY_MAP = 1 << 1,      /* It holds a map from id to those. */
  FRAY_KEY_REQUIRED = 1 << 2, /* Its absence is a fault. */
  FRAY_KEY_VITAL = 1 << 3,    /* With a fault in it, the replay cannot be played. */
  FRAY_KEY_OPEN = 1 << 4,     /* Other words than its own are allowed. */
  FRAY_KEY_BOARD = 1 << 5,    /* It is read only in a replay that has a board. */
};

/* Lists of these end with a NULL name. */
typedef struct FrayFormatKey FrayFormatKey;
struct FrayFormatKey {
  const char *name;
  FrayHolds holds;
  guint flags;
  const FrayFormatKey *keys; /* Of an object. */
  const char *words;         /* What an id may be, set apart by spaces; NULL for anything. */
};

extern const FrayFormatKey fray_format_replay[];

/* In a replay with no board, the keys and the types of result that belong to boards are the writer's own. */
gboolean fray_format_has_board (const FrayValue *root);
gboolean fray_format_needs_board (const char *type_name);
FrayResultType fray_format_result_type (const char *name, gboolean has_board);
const FrayFormatKey *fray_format_result_keys (FrayResultType type);

/* Whether @key of the object @one makes no difference between it and @other, when battles are compared. */
gboolean fray_format_is_incidental (const char *key, const FrayValue *one, const FrayValue *other);
/* A copy of @map with its keys in alphabetical order, since the order in a file means nothing. */
FrayValue *fray_format_sort_keys (const FrayValue *map);

/* fray-normalize.c */

/* A replay as Fray would have written it: ids as strings, numbers as numbers, lists as lists, and nothing for
 * null. It shares all that was so already. Keys that are misspelt, missing or of the wrong shape go to
 * @faults; what is unreadable is left out, or stands as an empty object. */
FrayValue *fray_replay_normalize (FrayValue *root, FrayFaults *faults);
