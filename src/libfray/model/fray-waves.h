/* The waves of a side, whose key `waves` names the stat that says with which wave each fighter enters. */
#pragma once

#include "base/fray-value.h"
#include "model/fray-row-private.h"

#define FRAY_FIRST_WAVE 1

/* All borrowed until the next edit. */
typedef struct {
  FrayValue *pack;
  FrayValue *entrants;
  const char *stat; /* NULL for a side with no waves, whose fighters are all of the first. */
} FrayWaves;

/* What @side gives for @key, or else takes from the side of the same id in the encounter that its own
 * extends. Borrowed, or NULL. */
FrayValue *fray_side_lookup (FrayValue *pack, FrayRow *side, const char *key);
/* The id of the fighter that @entrant is made from. */
const char *fray_entrant_get_fighter (FrayValue *entrant);

FrayWaves fray_waves_of_side (FrayValue *pack, FrayRow *side);
/* The wave with which @entrant enters. */
double fray_waves_find (const FrayWaves *waves, FrayValue *entrant);
/* The waves that have fighters, as doubles in rising order. The first wave is always there. */
GArray *fray_waves_list (const FrayWaves *waves);
/* A new map: @entrant, which may be a new one, as a member of @wave. */
FrayValue *fray_waves_move (const FrayWaves *waves, FrayValue *entrant, double wave);
