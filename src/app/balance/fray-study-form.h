/* The Balance page's controls. Emits "changed" when the person picks another kind of study, another encounter
 * or another statistic. Enter in a field activates "balance.run". */
#pragma once

#include "app/balance/fray-study.h"
#include "model/fray-pack-private.h"

#include <gtk/gtk.h>

#define FRAY_TYPE_STUDY_FORM (fray_study_form_get_type ())
G_DECLARE_FINAL_TYPE (FrayStudyForm, fray_study_form, FRAY, STUDY_FORM, GtkBox)

/* Follows @pack, which may be NULL, and forgets what was chosen for the last. */
void fray_study_form_set_pack (FrayStudyForm *form, FrayPack *pack);
FrayStudyKind fray_study_form_get_kind (FrayStudyForm *form);
/* NULL when the pack has none. */
const char *fray_study_form_get_encounter (FrayStudyForm *form);
/* NULL for the first side's win rate. */
const char *fray_study_form_get_statistic (FrayStudyForm *form);
/* Both as if the person had. The second does nothing if the pack has no such encounter. */
void fray_study_form_choose_kind (FrayStudyForm *form, FrayStudyKind kind);
void fray_study_form_choose_encounter (FrayStudyForm *form, const char *id);
/* A study of @kind, as the controls have it. */
FrayStudy *fray_study_form_read (FrayStudyForm *form, FrayStudyKind kind, GError **error);
