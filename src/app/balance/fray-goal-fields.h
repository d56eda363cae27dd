/* One goal for Tune: its target, its tolerance and its setting. */
#pragma once

#include "app/balance/fray-subject-fields.h"

#define FRAY_TYPE_GOAL_FIELDS (fray_goal_fields_get_type ())
G_DECLARE_FINAL_TYPE (FrayGoalFields, fray_goal_fields, FRAY, GOAL_FIELDS, GtkBox)

/* The first goal, which is about the form's own @subject. */
FrayGoalFields *fray_goal_fields_new (FraySubjectFields *subject);
/* A further one, with a subject of its own, and a button that removes it. It begins as a copy of @last. */
FrayGoalFields *fray_goal_fields_new_after (FrayGoalFields *last, FrayPack *pack);
/* Borrowed. */
const char *fray_goal_fields_get_encounter (FrayGoalFields *fields);
/* A new map of "encounter", "statistic", "target", "tolerance" and "setting", as they were typed. */
FrayValue *fray_goal_fields_read (FrayGoalFields *fields);
