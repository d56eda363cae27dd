/* The question of a lesson's stop, which asks for a prediction: a number, or one of some choices. Its wording
 * is the stop's caption. A prediction is kept as text: the number, or the choice's own number from 1. */
#pragma once

#include "base/fray-value.h"
#include "replay/fray-lesson-limits.h"

/* The question of @bookmark; NULL if it has none, or one that cannot be answered. */
FrayValue *fray_bookmark_question (const FrayValue *bookmark);

/* 0 if it asks for a number. */
guint fray_question_count_choices (const FrayValue *question);
/* The choice numbered @number, from 1. Never NULL. */
const char *fray_question_choice (const FrayValue *question, guint number);
/* Never NULL. */
const char *fray_question_explanation (const FrayValue *question);
/* The right answer, as a caption. */
char *fray_question_describe_answer (const FrayValue *question);

/* Reads a number as a person types it. A percent sign after it is only its unit: 86% is 86. */
gboolean fray_prediction_read_number (const char *text, double *number);
gboolean fray_question_is_right (const FrayValue *question, const char *prediction);
/* Says whether @prediction is right, and what is, as a caption. It is "" for one who did not try. */
char *fray_question_judge (const FrayValue *question, const char *prediction);
