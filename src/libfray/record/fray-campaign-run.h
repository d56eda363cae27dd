/* A campaign, run and recorded. Each stage is a run like any other, whose request has what the stage before
 * left behind; so its replay verifies, forks and is stepped through alone. */
#pragma once

#include "record/fray-run.h"

/* Points the `encounter`, `stage` and `carried` of @request at the battle that @replay records. They are
 * borrowed from it. */
void fray_run_request_follow (FrayRunRequest *request, FrayValue *replay);
/* The same, and its seed too, for the stage after that of @run, which must have a `carry`. */
void fray_run_request_lead_on (FrayRunRequest *request, const FrayRun *run);

/* The FrayRun of each stage that is played, in order: just one for an encounter. The choices and forced dice
 * of @request go on from stage to stage. NULL if any stage of the campaign cannot start. */
GPtrArray *fray_campaign_run (FrayRules *rules, const FrayRunRequest *request, GCancellable *cancellable,
                              GError **error);
/* Whether every stage of @id, which may be an encounter, can start. */
gboolean fray_campaign_check_stages (FrayRules *rules, const char *id, GError **error);

/* For the replay of a stage, such as "The Cave, fight 2 of 4: The Lair"; NULL for any other. */
char *fray_stage_describe (FrayValue *replay);
/* How a campaign has ended, in a sentence, given the run of its last stage; NULL if it has not. */
char *fray_campaign_describe_end (const FrayRun *run);
