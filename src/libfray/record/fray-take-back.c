/* Looks between two questions of a run for anything that a person has learnt from the first answer. */
#include "record/fray-take-back.h"

#include "record/fray-fork.h"
#include "replay/fray-replay-board.h"

/* Whether dice were rolled, or the battle was edited, once @asked questions had been asked and no more. */
static gboolean
has_rolled_after (const FrayRun *run, guint asked)
{
  for (guint i = run->marks->len; i > 0 && fray_run_mark (run, i - 1)->questions >= asked; i--) {
    const FrayPointMark *mark = fray_run_mark (run, i - 1);
    gboolean is_edited = i > 1 && mark->edits != fray_run_mark (run, i - 2)->edits;

    if (mark->kind == FRAY_POINT_CHANCE || mark->kind == FRAY_POINT_ROLL || is_edited)
      return TRUE;
  }
  return FALSE;
}

static gboolean
tells_something (FrayResultType type)
{
  return type == FRAY_RESULT_REVEAL || type == FRAY_RESULT_MOVE || type == FRAY_RESULT_SHUFFLE ||
         type == FRAY_RESULT_HIDDEN;
}

gboolean
fray_run_can_take_back (const FrayRun *run, const FrayReplay *replay, guint question)
{
  if (!fray_replay_grid (replay) || run->status != FRAY_RUN_WAITING || question == 0 ||
      question + 1 != run->questions->len)
    return FALSE;

  const FrayRunQuestion *now = run->questions->pdata[question];
  const FrayRunQuestion *before = run->questions->pdata[question - 1];
  if (!before->for_person || !g_str_equal (before->side, now->side))
    return FALSE;
  for (guint seq = before->seq + 1; seq <= now->seq; seq++)
    if (tells_something (fray_replay_result (replay, seq)->type))
      return FALSE;
  return !has_rolled_after (run, question);
}
