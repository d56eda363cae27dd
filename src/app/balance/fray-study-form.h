/* The Balance page's controls. Emits "changed" when the person picks another kind of study or another
 * encounter. Enter in a field activates "balance.run". */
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
/* As if the person had. It does nothing if the pack has no such encounter. */
void fray_study_form_choose_encounter (FrayStudyForm *form, const char *id);
FrayStudy *fray_study_form_read (FrayStudyForm *form, GError **error);

/* Both translated. */
const char *fray_study_kind_get_title (FrayStudyKind kind);
const char *fray_study_kind_get_help (FrayStudyKind kind);
