/* One question to the lab, as the page's form has it, to be answered on another thread. */
#pragma once

#include "balance/fray-lab.h"

typedef enum {
  FRAY_STUDY_OVERVIEW,
  FRAY_STUDY_SIMULATE,
  FRAY_STUDY_MATRIX,
  FRAY_STUDY_SWEEP,
  FRAY_STUDY_COMPARE,
  FRAY_STUDY_STATS,
  FRAY_STUDY_TUNE,
  FRAY_STUDY_AUDIT,
  FRAY_STUDY_LINE_UPS,
  FRAY_N_STUDIES
} FrayStudyKind;

typedef struct {
  FrayStudyKind kind;
  FrayValue *root;
  char *encounter, *statistic;
  FraySimulation simulation;
  gboolean own_seed; /* Use the encounter's. */
  GPtrArray *ranges; /* Of strings, ending with NULL. */
  FrayValue *goals;  /* As fray_goal_fields_read() gives them. */
  double step;
  gboolean keep_teams;
  GStrv rows, columns, pool; /* Of fighters; NULL for all. */
  guint64 party_size;        /* 0 for that of the side. */
  /* What to compare with: the file, or if that is NULL the pack. */
  char *earlier_file;
  FrayValue *earlier;
  /* An overview of `earlier`, of which what still holds is kept; or NULL. */
  FrayValue *earlier_overview;
  /* If set, the study is a report to this file, whatever its kind. */
  GFile *report_file;
  gboolean audits;
  FrayProgress progress;
} FrayStudy;

/* With the usual number of battles for @kind, from the encounter's own seed. */
FrayStudy *fray_study_new (FrayStudyKind kind, FrayValue *root);
void fray_study_free (FrayStudy *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayStudy, fray_study_free)

/* Runs @study, which the task takes as its data, on another thread. The task gives a FrayValue. */
void fray_study_start (FrayStudy *study, GTask *task);

/* Both translated. */
const char *fray_study_kind_get_title (FrayStudyKind kind);
const char *fray_study_kind_get_help (FrayStudyKind kind);
guint64 fray_study_kind_get_battles (FrayStudyKind kind);
