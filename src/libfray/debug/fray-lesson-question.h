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
/* How far from the answer a prediction is still right. */
double fray_question_tolerance (const FrayValue *question);
/* The right answer, as a caption. */
char *fray_question_describe_answer (const FrayValue *question);

/* Reads a number as a person types it. A percent sign after it is only its unit: 86% is 86. */
gboolean fray_prediction_read_number (const char *text, double *number);

typedef enum {
  FRAY_VERDICT_GIVEN_UP, /* The prediction is "". */
  FRAY_VERDICT_RIGHT,
  FRAY_VERDICT_WRONG,
} FrayVerdict;

FrayVerdict fray_question_judge (const FrayValue *question, const char *prediction);
/* A caption that gives @verdict, and the right answer. */
char *fray_question_tell (const FrayValue *question, FrayVerdict verdict);
