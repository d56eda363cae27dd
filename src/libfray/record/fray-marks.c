/* Finds the points at which a run can be forked, and describes them in words. */
#include "base/fray-error.h"
#include "record/fray-fork.h"
#include "record/fray-question-words.h"
#include "replay/fray-log.h"
#include "replay/fray-words.h"

#include <glib/gi18n.h>

const FrayPointMark *
fray_run_find_mark (const FrayRun *run, FrayPoint at, GError **error)
{
  FrayPoint last = { 0 };

  for (guint i = 0; i < run->marks->len && fray_point_compare (fray_run_mark (run, i)->at, at) <= 0; i++) {
    last = fray_run_mark (run, i)->at;
    if (fray_point_compare (last, at) == 0)
      return fray_run_mark (run, i);
  }
  g_autofree char *wanted = fray_point_text (at);
  g_autofree char *known = fray_point_text (last);
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT,
               last.round == at.round ? _ ("there is no point %s; the last of that round is %s")
                                      : _ ("there is no point %s; the last of the battle is %s"),
               wanted, known);
  return NULL;
}

const FrayRunQuestion *
fray_mark_question (const FrayRun *run, const FrayPointMark *mark)
{
  if (mark->kind != FRAY_POINT_QUESTION || mark->questions >= run->questions->len)
    return NULL;
  return run->questions->pdata[mark->questions];
}

static char *
describe_question (const FrayRun *run, FrayState state, const FrayRunQuestion *question)
{
  g_autofree char *who = fray_question_name_asked (run, state, question);
  g_autofree char *prompt = question->prompt && *question->prompt
                              ? fray_question_word_prompt (run, state, question)
                              : g_strdup (question->id);

  return g_strdup_printf (_ ("%s is asked: %s"), who, g_strdelimit (prompt, "\n", ' '));
}

static char *
describe_dice (const FrayPointMark *mark)
{
  char lowest[G_ASCII_DTOSTR_BUF_SIZE], highest[G_ASCII_DTOSTR_BUF_SIZE], value[G_ASCII_DTOSTR_BUF_SIZE];

  if (mark->kind == FRAY_POINT_ROLL)
    return g_strdup_printf (_ ("A roll from %s to %s gives %s"), fray_number_show (mark->lowest, lowest),
                            fray_number_show (mark->highest, highest), fray_number_show (mark->value, value));
  g_autofree char *odds =
    g_strconcat (fray_number_show ((int) (mark->highest * 1e4 + 0.5) / 100.0, highest), "%", NULL);
  return g_strdup_printf (mark->value != 0 ? _ ("A chance of %s gives yes") : _ ("A chance of %s gives no"),
                          odds);
}

char *
fray_mark_describe (const FrayRun *run, const FrayReplay *replay, const FrayPointMark *mark)
{
  const FrayRunQuestion *question = fray_mark_question (run, mark);

  if (question)
    return describe_question (run, fray_state_at (replay, mark->seq), question);
  switch (mark->kind) {
  case FRAY_POINT_ROUND:
    return fray_words_round (mark->at.round);
  case FRAY_POINT_CHANCE:
  case FRAY_POINT_ROLL:
    return describe_dice (mark);
  case FRAY_POINT_ACTION:
    if (mark->index >= replay->actions->len || !fray_log_heads (fray_replay_action (replay, mark->index)))
      return NULL;
    return fray_words_action (replay, mark->index);
  case FRAY_POINT_PHASE:
  case FRAY_POINT_CHANGE:
    if (mark->index >= replay->results->len || !fray_log_tells (replay, mark->index + 1))
      return NULL;
    return fray_words_result (replay, mark->index + 1, 1);
  default:
    return NULL;
  }
}
