/* What a study or a goal is about: an encounter or a campaign, and one of its statistics. It follows the
 * pack. It emits "encounter-changed" and "statistic-changed". */
#pragma once

#include "model/fray-pack-private.h"

#include <gtk/gtk.h>

#define FRAY_TYPE_SUBJECT_FIELDS (fray_subject_fields_get_type ())
G_DECLARE_FINAL_TYPE (FraySubjectFields, fray_subject_fields, FRAY, SUBJECT_FIELDS, GtkBox)

/* @pack may be NULL. It begins with the first encounter, and the win rate of its first side. */
void fray_subject_fields_set_pack (FraySubjectFields *fields, FrayPack *pack);
/* NULL when the pack has none. */
const char *fray_subject_fields_get_encounter (FraySubjectFields *fields);
/* As if the person had. It does nothing if the pack has no such encounter. */
void fray_subject_fields_choose_encounter (FraySubjectFields *fields, const char *id);
/* A path; NULL for the win rate that a study takes unasked. */
const char *fray_subject_fields_get_statistic (FraySubjectFields *fields);
void fray_subject_fields_choose_statistic (FraySubjectFields *fields, const char *path);
/* For a study that is only ever about a win rate. */
void fray_subject_fields_set_win_rates_only (FraySubjectFields *fields, gboolean only);
