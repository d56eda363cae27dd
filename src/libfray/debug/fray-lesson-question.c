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

gboolean
fray_question_is_right (const FrayValue *question, const char *prediction)
{
  double tolerance = fray_value_get_number (question, "tolerance", 0);
  double number = 0;

  if (fray_question_count_choices (question) > 0 || tolerance < 0)
    tolerance = 0;
  return fray_prediction_read_number (prediction, &number) &&
         fabs (number - fray_value_get_number (question, "answer", 0)) <= tolerance + ROUNDING_ERROR;
}

char *
fray_question_judge (const FrayValue *question, const char *prediction)
{
  g_autofree char *answer = fray_question_describe_answer (question);

  if (!*prediction)
    return g_strdup_printf (_ ("The answer: %s"), answer);
  if (fray_question_is_right (question, prediction))
    return g_strdup_printf (_ ("Right. The answer: %s"), answer);
  return g_strdup_printf (_ ("Not quite. The answer: %s"), answer);
}
