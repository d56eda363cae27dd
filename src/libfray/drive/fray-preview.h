/* What one use of a skill does, found by running it in the engine for every way that its dice can fall. */
#pragma once

#include "base/fray-value.h"

#include <gio/gio.h>

typedef struct {
  const char *encounter;   /* Lends its battle's stats and constants, and its first two sides. May be NULL. */
  const char *table, *row; /* "skills", "items" or "cards", and an id. */
  const char *user, *target; /* Ids of fighters' rows. */
} FrayPreviewRequest;

typedef struct {
  double hit_chance; /* That nothing is recorded as missing the target. */
  /* To the target's health, before clamping. The range is that of hits; the mean counts misses too. */
  double least_damage, most_damage, mean_damage;
  double least_healing, most_healing; /* To anyone, on a hit. */
  gboolean exact; /* Otherwise there were too many ways, and these come from a sample of them. */
} FrayPreview;

/* Checks the pack anew, so call it off the main thread. */
gboolean fray_preview (FrayValue *pack, const FrayPreviewRequest *request, FrayPreview *preview,
                       GCancellable *cancellable, GError **error);
