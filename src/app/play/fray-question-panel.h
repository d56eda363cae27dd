/* The buttons with which a person answers the question at the cursor, on keys 1 to 9.
 *
 * Cells of a board have no buttons, and are picked on the stage.
 *
 * Emits "answered" with the answer's text, and "taken-back" when the answer before this question is to be
 * undone. */
#pragma once

#include "app/stage/fray-stage.h"

#define FRAY_TYPE_QUESTION_PANEL (fray_question_panel_get_type ())
G_DECLARE_FINAL_TYPE (FrayQuestionPanel, fray_question_panel, FRAY, QUESTION_PANEL, GtkBox)

/* What is clicked on @stage is picked too. */
GtkWidget *fray_question_panel_new (FrayStage *stage);
/* Gives the keyboard to the options of the next question that shows. */
void fray_question_panel_focus_next (FrayQuestionPanel *panel);
