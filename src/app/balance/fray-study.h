/* One question to the lab, as the page's form has it, to be answered on another thread. */
#pragma once

#include "balance/fray-lab.h"

typedef enum {
  FRAY_STUDY_SIMULATE,
  FRAY_STUDY_MATRIX,
  FRAY_STUDY_SWEEP,
  FRAY_STUDY_COMPARE,
  FRAY_STUDY_STATS,
  FRAY_STUDY_TUNE,
  FRAY_N_STUDIES
} FrayStudyKind;

typedef struct {
  FrayStudyKind kind;
  FrayValue *root;
  char *encounter, *side;
  FraySimulation simulation;
  gboolean own_seed; /* Use the encounter's. */
  char *ranges[3];
  double target, tolerance, step;
  gboolean keep_teams;
  /* What to compare with: the file, or if that is NULL the pack. */
  char *earlier_file;
  FrayValue *earlier;
  FrayProgress progress;
} FrayStudy;

void fray_study_free (FrayStudy *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayStudy, fray_study_free)

FrayValue *fray_study_run (FrayStudy *study, GCancellable *cancellable, GError **error);
