/* What the computer would do with a fighter in a given situation, found by playing an encounter up to that
 * fighter's first question. */
#pragma once

#include "drive/fray-reasons.h"

typedef struct {
  const char *fighter;  /* The id of its row. */
  const char *question; /* An id. */
  guint round;
  /* Shares of full health: its own, and that of each of its allies and enemies. */
  double own_health, allies_health, enemies_health;
} FraySituation;

/* The row of the encounter in which @fighter is tried: the first that it enters, or else the first. */
FrayValue *fray_situation_find_encounter (FrayValue *pack, const char *fighter);
/* The row of the strategy by which the computer plays its side there, or NULL. */
FrayValue *fray_situation_find_side_strategy (FrayValue *pack, const char *fighter);

/* The fighter starts on the field, and nobody looks ahead. It checks the pack anew, so call it off the main
 * thread. */
FrayReasons *fray_situation_explain (FrayValue *pack, const FraySituation *situation,
                                     GCancellable *cancellable, GError **error);
