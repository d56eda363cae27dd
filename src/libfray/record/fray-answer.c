/* Builds a person's answer to a question, one pick at a time. */
#include "record/fray-answer.h"

FrayAnswer *
fray_answer_new (const FrayRunQuestion *question)
{
  FrayAnswer *answer = g_new0 (FrayAnswer, 1);

  answer->question = question;
  answer->picked = g_ptr_array_new ();
  return answer;
}

void
fray_answer_free (FrayAnswer *answer)
{
  g_ptr_array_unref (answer->picked);
  g_free (answer);
}

static gboolean
share_subject (const FrayRunOption *a, const FrayRunOption *b)
{
  return g_str_equal (a->subject, b->subject);
}

GPtrArray *
fray_answer_list (const FrayAnswer *answer)
{
  const GArray *options = answer->question->options;
  GPtrArray *list = g_ptr_array_new ();

  for (guint i = 0; i < options->len; i++) {
    FrayRunOption *option = &g_array_index (options, FrayRunOption, i);
    const FrayRunOption *last = list->len > 0 ? list->pdata[list->len - 1] : NULL;

    if (answer->aiming) {
      if (share_subject (option, answer->aiming))
        g_ptr_array_add (list, option);
    } else if (!last || !share_subject (option, last)) {
      g_ptr_array_add (list, option);
    } else if (last->refusal && !option->refusal) {
      /* A subject may be picked if any of its targets may. */
      list->pdata[list->len - 1] = option;
    }
  }
  return list;
}

const char *
fray_answer_id_of (const FrayAnswer *answer, const FrayRunOption *option)
{
  return answer->aiming && option->target ? option->target : option->subject;
}

guint
fray_answer_place_of (const FrayAnswer *answer, const FrayRunOption *option)
{
  for (guint i = 0; i < answer->picked->len; i++)
    if (share_subject (answer->picked->pdata[i], option))
      return i + 1;
  return 0;
}

static guint
count_targets (const FrayAnswer *answer, const FrayRunOption *subject)
{
  const GArray *options = answer->question->options;
  guint count = 0;

  for (guint i = 0; i < options->len; i++)
    count += share_subject (&g_array_index (options, FrayRunOption, i), subject);
  return count;
}

gboolean
fray_answer_pick (FrayAnswer *answer, const FrayRunOption *option)
{
  guint place = fray_answer_place_of (answer, option);

  if (place > 0) {
    g_ptr_array_remove_index (answer->picked, place - 1);
    return TRUE;
  }
  if (option->refusal || answer->picked->len >= answer->question->max)
    return FALSE;
  if (!answer->aiming && count_targets (answer, option) > 1) {
    answer->aiming = option;
  } else {
    answer->aiming = NULL;
    g_ptr_array_add (answer->picked, (gpointer) option);
  }
  return TRUE;
}

gboolean
fray_answer_back (FrayAnswer *answer)
{
  if (answer->aiming)
    answer->aiming = NULL;
  else if (answer->picked->len > 0)
    g_ptr_array_remove_index (answer->picked, answer->picked->len - 1);
  else
    return FALSE;
  return TRUE;
}

char *
fray_answer_text (const FrayAnswer *answer)
{
  if (answer->aiming || answer->picked->len < MAX (answer->question->min, 1))
    return NULL;
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < answer->picked->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "+" : "",
                            ((const FrayRunOption *) answer->picked->pdata[i])->id);
  return g_string_free (text, FALSE);
}
