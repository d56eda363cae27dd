/* Only a replay numbers the fighters that share a name, so the engine's prompt has the bare name. */
#include "record/fray-question-words.h"

#include "replay/fray-words.h"

/* The prompt as the pack has it, with its blanks. */
static const char *
find_written_prompt (const FrayRun *run, const FrayRunQuestion *question)
{
  FrayValue *row =
    fray_value_find (fray_value_get (fray_rules_get_pack (run->rules), "questions"), question->id);
  const char *text = fray_value_text (fray_value_get (row, "prompt"), NULL);

  return text ? text : "";
}

char *
fray_question_name_asked (const FrayRun *run, FrayState state, const FrayRunQuestion *question)
{
  const char *written = find_written_prompt (run, question);
  gboolean is_for_side = strstr (written, "{who.side}") && !strstr (written, "{who}");

  return fray_words_target (state, is_for_side ? question->side : question->who);
}

/* Where {who} has put @name in @prompt, or NULL if that cannot be told. */
static const char *
find_who (const char *written, const char *prompt, const char *name)
{
  const char *blank = strstr (written, "{who}");
  const char *first = strstr (prompt, name);

  if (!blank || !first)
    return NULL;
  if (strncmp (written, prompt, blank - written) == 0 && g_str_has_prefix (prompt + (blank - written), name))
    return prompt + (blank - written);
  return first == g_strrstr (prompt, name) ? first : NULL;
}

char *
fray_question_word_prompt (const FrayRun *run, FrayState state, const FrayRunQuestion *question)
{
  const FrayEntity *fighter = fray_replay_target (state.replay, question->who);
  const FrayValue *look = fighter ? fray_state_get (state, fighter, FRAY_ASPECT_LOOK) : NULL;
  const char *bare = fray_value_text (fray_value_get (look, "name"), NULL);
  const char *at = bare ? find_who (find_written_prompt (run, question), question->prompt, bare) : NULL;

  if (!at)
    return g_strdup (question->prompt);
  g_autofree char *before = g_strndup (question->prompt, at - question->prompt);
  g_autofree char *name = fray_words_target (state, question->who);
  return g_strconcat (before, name, at + strlen (bare), NULL);
}
