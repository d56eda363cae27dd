/* The parts of making a run that a live battle needs too. */
#pragma once

#include "drive/fray-script.h"
#include "record/fray-run.h"

/* About a gigabyte of memory. */
#define FRAY_RUN_MOST_RESULTS 1000000

/* A run with nothing recorded yet. */
FrayRun *fray_run_new_empty (FrayRules *rules);
/* A bit for each side that a person commands. @people is as in a FrayRunRequest. */
guint64 fray_run_find_people (const FrayProgram *program, const char *const *people);
/* Sets the error of a battle that is too long to record. */
void fray_run_refuse_length (GError **error);
/* Records a battle of the observed @program. @script stands in for the inputs that @request would give. */
FrayRun *fray_run_play (FrayRules *rules, const FrayProgram *program, const FrayRunRequest *request,
                        FrayScript *script, GCancellable *cancellable, GError **error);
