/* Checks a replay against itself: every id names something, no key is misspelt, and no result contradicts
 * what came before. It needs no pack and no engine. Safe on any thread. */
#pragma once

#include "base/fray-problem-private.h"
#include "replay/fray-replay.h"

/* A new array of FrayProblem, in the order of the file's lines; it is incomplete if @cancellable was
 * cancelled. @replay, when given, gets what fray_replay_new() would give: NULL if it cannot be played. */
GPtrArray *fray_replay_check (FrayValue *root, FrayReplay **replay, GCancellable *cancellable);

/* How many of the replay's entries have happened at the place that @path, of a problem, names. */
guint fray_replay_find_path (const FrayReplay *replay, const char *path);
