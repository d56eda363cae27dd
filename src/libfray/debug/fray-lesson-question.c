/* Reads a stop's question, and judges a prediction. The web page's script judges in the same way. */
#include "debug/fray-lesson-question.h"

#include <glib/gi18n.h>
#include <math.h>

#define ROUNDING_ERROR 1e-9

FrayValue *
fray_bookmark_question (const FrayValue *bookmark)
{
  FrayValue *question = fray_value_get (bookmark, "question");
  double answer = fray_value_get_number (question, "answer", NAN);
  guint choices = fray_question_count_choices (question);

  if (isnan (answer) || choices > FRAY_MAX_CHOICES)
    return NULL;
  if (choices > 0 && (answer < 1 || answer > choices || answer != floor (answer)))
    return NULL;
  return question;
}

guint
fray_question_count_choices (const FrayValue *question)
{
  return fray_value_length (fray_value_get (question, "choices"));
}

const char *
fray_question_choice (const FrayValue *question, guint number)
{
  const char *text = fray_value_text (fray_value_at (fray_value_get (question, "choices"), number - 1), NULL);
  return text ? text : "";
}

const char *
fray_question_explanation (const FrayValue *question)
{
  const char *text = fray_value_text (fray_value_get (question, "explanation"), NULL);
  return text ? text : "";
}

double
fray_question_tolerance (const FrayValue *question)
{
  if (fray_question_count_choices (question) > 0)
    return 0;
  return fmax (fray_value_get_number (question, "tolerance", 0), 0);
}

char *
fray_question_describe_answer (const FrayValue *question)
{
  double answer = fray_value_get_number (question, "answer", 0);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (fray_question_count_choices (question) > 0)
    return g_strdup (fray_question_choice (question, (guint) answer));
  return g_strdup (fray_number_format (answer, digits));
}

gboolean
fray_prediction_read_number (const char *text, double *number)
{
  /* An input method may give full-width digits, and Fray itself writes a true minus sign. */
  g_autofree char *plain = g_utf8_normalize (text, -1, G_NORMALIZE_NFKC);
  g_autoptr (GString) digits = g_string_new (plain ? g_strstrip (plain) : "");

  g_string_replace (digits, "−", "-", 1);
  if (g_str_has_suffix (digits->str, "%"))
    g_string_truncate (digits, digits->len - 1);
  g_autoptr (FrayValue) value = fray_value_new_string (digits->str);
  return fray_value_to_number (value, number);
}

FrayVerdict
fray_question_judge (const FrayValue *question, const char *prediction)
{
  double answer = fray_value_get_number (question, "answer", 0);
  double number = 0;

  if (!*prediction)
    return FRAY_VERDICT_GIVEN_UP;
  if (fray_prediction_read_number (prediction, &number) &&
      fabs (number - answer) <= fray_question_tolerance (question) + ROUNDING_ERROR)
    return FRAY_VERDICT_RIGHT;
  return FRAY_VERDICT_WRONG;
}

char *
fray_question_tell (const FrayValue *question, FrayVerdict verdict)
{
  g_autofree char *answer = fray_question_describe_answer (question);

  if (verdict == FRAY_VERDICT_RIGHT)
    return g_strdup_printf (_ ("Right: %s"), answer);
  if (verdict == FRAY_VERDICT_WRONG)
    return g_strdup_printf (_ ("Not quite. The answer: %s"), answer);
  return g_strdup_printf (_ ("The answer: %s"), answer);
}
