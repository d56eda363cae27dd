/* What would come of an answer on a board, as the side that is asked can foresee it.
 *
 * The battle is played again as far as the question, and the answer is tried on copies of it. As in
 * look-ahead, a copy has dice of its own and a guess at all that the side has not seen. So a forecast tells
 * nothing of the real battle's coming rolls, or of a secret. */
#pragma once

#include "base/fray-geometry.h"
#include "record/fray-run.h"

typedef struct {
  double amount; /* Below 0 for damage. It may be more than the fighter has left. */
  double chance;
} FrayHealthChange;

typedef struct {
  char *id;
  double chance;
} FrayLikelyEffect;

/* What may happen to one fighter. */
typedef struct {
  char *fighter;
  gboolean is_attacked; /* It may be hit, or missed. */
  double hit, fall;     /* The chances that it is hit at least once, and that it falls. */
  GArray *changes;      /* Of FrayHealthChange: each sum but 0 that its health may change by, lowest first. */
  GArray *effects;      /* Of FrayLikelyEffect. */
} FrayProspect;

typedef struct {
  GArray *path;         /* Of FrayTile: where the first walk begins, and each tile that it means to enter. */
  GArray *area;         /* Of FrayTile: the first burst, line or cone, unless a walk came before. */
  GPtrArray *prospects; /* Of FrayProspect, in the order in which they are first touched. */
  gboolean is_sketch;   /* The prospects are still to be worked out, and there are none. */
  gboolean is_exact;    /* Every way that the dice can fall was tried, and not only a sample. */
} FrayForecast;

void fray_forecast_free (FrayForecast *forecast);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayForecast, fray_forecast_free)

/* What the pack's `threat` gives for a fighter that is against the one asked. */
typedef struct {
  char *fighter;
  GArray *tiles; /* Of FrayTile. */
} FrayThreat;

/* It is counted by references, and any thread may use it. */
typedef struct FrayForecaster FrayForecaster;

/* For question number @question of @run. The work is put off until it is first asked something. */
FrayForecaster *fray_forecaster_new (FrayRun *run, guint question);
FrayForecaster *fray_forecaster_ref (FrayForecaster *forecaster);
void fray_forecaster_unref (FrayForecaster *forecaster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayForecaster, fray_forecaster_unref)

/* These give NULL if the work is cancelled, if @choice is not legal, or if a rule fails. */

/* Follows @choice until the rule that acts on it returns, a phase or a round begins or ends, or a question is
 * asked that is no reaction to it. A sketch tries it just once, which is enough for its path and its area. */
FrayForecast *fray_forecaster_sketch (FrayForecaster *forecaster, const char *choice,
                                      GCancellable *cancellable);
FrayForecast *fray_forecaster_forecast (FrayForecaster *forecaster, const char *choice,
                                        GCancellable *cancellable);
/* A new array of FrayThreat, which is empty if the pack has no `threat`. */
GArray *fray_forecaster_list_threats (FrayForecaster *forecaster, GCancellable *cancellable);
