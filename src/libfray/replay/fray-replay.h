/* A replay, checked and indexed for reading. docs/replays.md describes the format.
 *
 * It is immutable, so threads share it. All that it gives out is borrowed and lives as long as it does.
 * A "seq" here is a count of results: 0 is the entry, and result n takes the battle from n - 1 to n. Where a
 * file's own numbers have gaps, they are closed. */
#pragma once

#include "base/fray-value.h"
#include "replay/fray-replay-type.h"

#define FRAY_REPLAY_MAX_DEPTH 32
#define FRAY_REPLAY_MAX_FIGHTERS 4096
#define FRAY_REPLAY_MAX_LIST 1024 /* Cards in one zone, effects or skills on one fighter, open phases. */

/* Each type of result: its name here, and its name in a file. Each has a FrayResultClass, which says the
 * rest. */
#define FRAY_RESULT_TYPES(X)                                                                                 \
  X (DAMAGE, damage)                                                                                         \
  X (HEAL, heal)                                                                                             \
  X (CHANGE, change)                                                                                         \
  X (MODIFIED, modified)                                                                                     \
  X (TEAM, team)                                                                                             \
  X (MISS, miss)                                                                                             \
  X (EFFECT_ADDED, effect_added)                                                                             \
  X (EFFECT_CHANGED, effect_changed)                                                                         \
  X (EFFECT_REMOVED, effect_removed)                                                                         \
  X (ITEM, item)                                                                                             \
  X (SKILL_ADDED, skill_added)                                                                               \
  X (SKILL_REMOVED, skill_removed)                                                                           \
  X (EQUIPMENT_REMOVED, equipment_removed)                                                                   \
  X (LEVEL, level)                                                                                           \
  X (WALK, walk)                                                                                             \
  X (WARP, warp)                                                                                             \
  X (TERRAIN, terrain)                                                                                       \
  X (PLACE, place)                                                                                           \
  X (CREATE, create)                                                                                         \
  X (BECOME, become)                                                                                         \
  X (MOVE, move)                                                                                             \
  X (SHUFFLE, shuffle)                                                                                       \
  X (REVEAL, reveal)                                                                                         \
  X (CONCEAL, conceal)                                                                                       \
  X (PHASE, phase)                                                                                           \
  X (PHASE_END, phase_end)                                                                                   \
  X (LOG, log)                                                                                               \
  X (HIDDEN, hidden)

typedef enum {
#define FRAY_RESULT_ENUM(name, id) FRAY_RESULT_##name,
  FRAY_RESULT_TYPES (FRAY_RESULT_ENUM) FRAY_RESULT_UNKNOWN,
#undef FRAY_RESULT_ENUM
} FrayResultType;

typedef struct {
  FrayValue *value;
  FrayResultType type;
  guint action;   /* The index of the action that holds it. */
  guint position; /* Among that action's results. */
  guint number;   /* Its `seq` as the file has it. */
} FrayResult;

typedef struct {
  FrayValue *value;
  int parent;       /* The index of the action that holds it, or -1. */
  guint position;   /* Among its parent's sub-actions, or its round's actions. */
  guint depth;      /* 0 at the top. */
  guint round;      /* An index into the rounds. */
  guint begin, end; /* The seq as it begins and as it ends. */
} FrayAction;

typedef struct {
  guint number; /* Its `index` in the file. */
  guint begin;  /* The seq as it begins. */
} FrayRound;

typedef enum {
  FRAY_ENTRY_ROUND,
  FRAY_ENTRY_ACTION,
  FRAY_ENTRY_ACTION_END,
  FRAY_ENTRY_RESULT,
} FrayEntryKind;

/* One thing that happened. `index` is into the rounds, the actions or the results, as the kind says. */
typedef struct {
  FrayEntryKind kind;
  guint index;
} FrayEntry;

typedef struct FrayHistory FrayHistory;

struct _FrayReplay {
  FrayValue *root;      /* In Fray's own form, however its writer spelt it. */
  GArray *rounds;       /* Of FrayRound. */
  GArray *actions;      /* Of FrayAction: actions and sub-actions, as they begin. */
  GArray *results;      /* Of FrayResult, by seq. */
  GArray *entries;      /* Of FrayEntry: all of the above, in the order in which they happened. */
  FrayHistory *history; /* Read through fray-state.h. */
  GHashTable *glossary; /* Read through fray_replay_look_up(). */
};

/* A malformed replay is a FRAY_ERROR_FORMAT or FRAY_ERROR_LIMIT naming the first bad place. */
FrayReplay *fray_replay_new (FrayValue *root, GCancellable *cancellable, GError **error);

/* A new root with all of @root but its pack. */
FrayValue *fray_replay_without_pack (FrayValue *root);

/* @seq is from 1 to the number of results. */
const FrayResult *fray_replay_result (const FrayReplay *replay, guint seq);
const FrayAction *fray_replay_action (const FrayReplay *replay, guint index);
/* The number of the round that the action at @index is in. */
guint fray_replay_round_of (const FrayReplay *replay, guint index);

/* The glossary's row for @id in @list ("stats", "skills"…), or NULL. */
FrayValue *fray_replay_look_up (const FrayReplay *replay, const char *list, const char *id);
/* That row's name, or else @id, or else "". */
const char *fray_replay_name (const FrayReplay *replay, const char *list, const char *id);
/* The glossary's row for what @action uses, or NULL. */
FrayValue *fray_replay_used (const FrayReplay *replay, const FrayAction *action);
/* The glossary's row for @value of the choice stat @stat, or NULL. */
FrayValue *fray_replay_choice (const FrayReplay *replay, const char *stat, const FrayValue *value);
