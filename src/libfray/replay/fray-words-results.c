/* Sentences for what happened: results, and the outcome. A result's own words are in its FrayResultClass. */
#include "replay/fray-result-class.h"
#include "replay/fray-words-private.h"

#include <glib/gi18n.h>

/* Takes @text, and adds the note and the excess of the result at @seq. */
static char *
add_asides (char *text, const FrayReplay *replay, guint seq)
{
  const FrayResult *result = fray_replay_result (replay, seq);
  const char *note = fray_value_text (fray_value_get (result->value, "note"), NULL);
  char *excess = fray_words_excess (fray_state_at (replay, seq), result);

  if (fray_value_get_bool (result->value, "edited"))
    note = _ ("edited");
  g_autoptr (GString) remarks = g_string_new (result->type == FRAY_RESULT_UNKNOWN ? NULL : note);
  if (excess)
    fray_words_join (remarks, fray_words_comma (), excess);
  if (remarks->len == 0)
    return text;
  char *whole = g_strdup_printf (_ ("%s (%s)"), text, remarks->str);
  g_free (text);
  return whole;
}

static char *
tell_detail (FrayState state, const FrayResult *result)
{
  const FrayResultClass *class_ = fray_result_class (result->type);

  return class_->detail ? class_->detail (state, result) : NULL;
}

static char *
tell_result (FrayState state, const FrayResult *result, guint count)
{
  const FrayResultClass *class_ = fray_result_class (result->type);
  FrayState before = fray_state_at (state.replay, state.seq - 1);
  g_autofree char *who = fray_words_target (before, fray_value_get_string (result->value, "target"));
  g_autofree char *detail = tell_detail (state, result);

  if (class_->sentence)
    return class_->sentence (&(FrayTelling){ state, result, count, who, detail });
  if (!*who)
    return g_steal_pointer (&detail);
  return g_strdup_printf (_ ("%s: %s"), who, detail);
}

char *
fray_words_result (const FrayReplay *replay, guint seq, guint count)
{
  const FrayResult *result = fray_replay_result (replay, seq);
  return add_asides (tell_result (fray_state_at (replay, seq), result, count), replay, seq);
}

char *
fray_words_result_brief (const FrayReplay *replay, guint seq, guint count)
{
  const FrayResult *result = fray_replay_result (replay, seq);
  const char *sign = fray_result_class (result->type)->sign;
  g_autofree char *detail = tell_detail (fray_state_at (replay, seq), result);

  if (!detail)
    return fray_words_result (replay, seq, count);
  if (sign)
    return g_strdup_printf ("%s %s", sign, detail);
  return add_asides (g_steal_pointer (&detail), replay, seq);
}

char *
fray_words_outcome (const FrayReplay *replay)
{
  FrayValue *outcome = fray_value_get (replay->root, "outcome");
  FrayValue *winners = fray_value_get (outcome, "winners");
  const char *reason = fray_value_text (fray_value_get (outcome, "reason"), NULL);
  guint count = fray_value_length (winners);

  if (fray_value_kind (outcome) != FRAY_VALUE_MAP)
    return NULL;
  g_autofree char *names = fray_words_value (fray_state_at (replay, G_MAXUINT), NULL, winners);
  GString *text = g_string_new (count > 0 ? NULL : _ ("No winner"));
  if (count > 0)
    g_string_append_printf (text, ngettext ("Winner: %s", "Winners: %s", count), names);
  if (reason)
    fray_words_append_remark (text, reason);
  return g_string_free (text, FALSE);
}

char *
fray_words_rank (const FrayReplay *replay, const FrayValue *row)
{
  FrayState state = fray_state_at (replay, G_MAXUINT);
  g_autofree char *rank = fray_words_value (state, NULL, fray_value_get (row, "rank"));
  g_autofree char *who = fray_words_value (state, NULL, fray_value_get (row, "who"));
  g_autofree char *score = fray_words_value (state, NULL, fray_value_get (row, "score"));
  g_autofree char *reward = fray_words_value (state, NULL, fray_value_get (row, "reward"));

  if (fray_value_get (row, "reward"))
    return g_strdup_printf (_ ("%s. %s: score %s, reward %s"), rank, who, score, reward);
  return g_strdup_printf (_ ("%s. %s: score %s"), rank, who, score);
}
