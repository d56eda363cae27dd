/* The latest result of each kind of study for each encounter, of which one is shown. */
#pragma once

#include "app/balance/fray-study.h"
#include "model/fray-pack-private.h"

#include <gtk/gtk.h>

#define FRAY_TYPE_RESULT_STACK (fray_result_stack_get_type ())
G_DECLARE_FINAL_TYPE (FrayResultStack, fray_result_stack, FRAY, RESULT_STACK, GtkBox)

/* @fallback takes the focus from a result that goes. */
FrayResultStack *fray_result_stack_new (GtkWidget *fallback);
/* Forgets every result. @pack may be NULL. */
void fray_result_stack_set_pack (FrayResultStack *stack, FrayPack *pack);
/* Keeps what came of @study: a @result, which may be partial, or else an @error. */
void fray_result_stack_put (FrayResultStack *stack, const FrayStudy *study, FrayValue *result,
                            const GError *error);
/* Turns to the result for these, or to a word on what the study is for. @encounter is NULL if there is none.
 */
void fray_result_stack_show (FrayResultStack *stack, FrayStudyKind kind, const char *encounter);
/* Whether the result that is shown is whole, of the pack as it is now, and about @statistic. */
gboolean fray_result_stack_is_fresh (FrayResultStack *stack, const char *statistic);
