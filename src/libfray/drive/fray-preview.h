/* What one use of a skill does, found by running it in the engine for every way that its dice can fall. */
#pragma once

#include "base/fray-value.h"

#include <gio/gio.h>

typedef struct {
  const char *encounter;   /* Lends its battle's stats and constants, and its first two sides. May be NULL. */
  const char *table, *row; /* "skills", "items" or "cards", and an id. */
  /* Ids of fighters' rows. The row's own targeting says which of the last two is the target. With no ally,
   * that is a fighter like the user. */
  const char *user, *enemy, *ally;
} FrayPreviewRequest;

/* Whom the row is used on: the first of these that is among its targets, or else an enemy. */
typedef enum { FRAY_AIM_ENEMY, FRAY_AIM_HURT_ALLY, FRAY_AIM_FALLEN_ALLY, FRAY_AIM_USER } FrayAim;

typedef struct {
  FrayAim aim;
  double hit_chance; /* That nothing is recorded as missing the target. */
  /* To the target's health, before clamping. The range is that of hits; the mean counts misses too. */
  double least_damage, most_damage, mean_damage;
  double least_healing, most_healing; /* To anyone, on a hit. */
  gboolean exact; /* Otherwise there were too many ways, and these come from a sample of them. */
} FrayPreview;

/* Fills in the encounter and the fighters that @request leaves out, or that the pack lacks: someone who has
 * the row, in an encounter of theirs. The ids are borrowed from @pack. The user stays NULL if it has no
 * fighters. */
void fray_preview_cast (FrayValue *pack, FrayPreviewRequest *request);
/* Checks the pack anew, so call it off the main thread. */
gboolean fray_preview (FrayValue *pack, const FrayPreviewRequest *request, FrayPreview *preview,
                       GCancellable *cancellable, GError **error);
