/* Runs the battle that a FrayMatch describes. */
#include "record/fray-match.h"

#include "base/fray-error.h"
#include "record/fray-campaign-run.h"

void
fray_match_free (FrayMatch *match)
{
  fray_value_unref (match->pack);
  g_clear_object (&match->folder);
  g_free (match->encounter);
  g_strfreev (match->people);
  g_strfreev (match->choices);
  g_strfreev (match->computer_choices);
  g_strfreev (match->chances);
  g_strfreev (match->rolls);
  fray_value_unref (match->edits);
  g_clear_pointer (&match->earlier, fray_run_unref);
  fray_value_unref (match->carried);
  g_free (match);
}

void
fray_match_lead_on (FrayMatch *match, const FrayRun *run)
{
  FrayRunRequest next = { 0 };

  fray_run_request_lead_on (&next, run);
  g_free (match->encounter);
  match->encounter = g_strdup (next.encounter);
  match->seed = next.seed;
  match->stage = next.stage;
  fray_value_unref (match->carried);
  match->carried = fray_value_ref (next.carried);
  g_clear_pointer (&match->choices, g_strfreev);
  g_clear_pointer (&match->computer_choices, g_strfreev);
  g_clear_pointer (&match->chances, g_strfreev);
  g_clear_pointer (&match->rolls, g_strfreev);
  g_clear_pointer (&match->edits, fray_value_unref);
}

static const FrayRunQuestion *
question_at (const FrayRun *run, guint index)
{
  return run->questions->pdata[index];
}

GStrv
fray_match_choices (const FrayRun *run, guint count, const char *next)
{
  g_autoptr (GStrvBuilder) choices = g_strv_builder_new ();

  for (guint i = 0; i < MIN (count, run->questions->len) && question_at (run, i)->answer; i++)
    g_strv_builder_add (choices, question_at (run, i)->answer);
  if (next)
    g_strv_builder_add (choices, next);
  return g_strv_builder_end (choices);
}

static guint
count_strings (GStrv strings)
{
  return strings ? g_strv_length (strings) : 0;
}

/* The choices that make the computer's next unscripted answer in @run the scripted one, or NULL if all are.
 */
static GStrv
follow_script (const FrayMatch *match, const FrayRun *run, guint given)
{
  guint scripted = count_strings (match->computer_choices);

  for (guint i = 0, asked = 0; i < run->questions->len && asked < scripted; i++) {
    if (question_at (run, i)->for_person)
      continue;
    if (i >= given)
      return fray_match_choices (run, i, match->computer_choices[asked]);
    asked++;
  }
  return NULL;
}

/* The id that the option @id of @old has in @now: the one in its place, if that has the same name. */
static const char *
follow_option (const FrayRunQuestion *old, const FrayRunQuestion *now, const char *id)
{
  for (guint i = 0; i < MIN (old->options->len, now->options->len); i++) {
    const FrayRunOption *was = &g_array_index (old->options, FrayRunOption, i);
    const FrayRunOption *is = &g_array_index (now->options, FrayRunOption, i);
    if (g_str_equal (was->id, id) && !is->refusal && g_strcmp0 (was->label, is->label) == 0)
      return is->id;
  }
  return id;
}

/* Respells the choice that @run refused, and its repeats. FALSE if it was not refused for a changed id. */
static gboolean
follow_rename (const FrayRun *earlier, const FrayRun *run, GStrv choices)
{
  guint at = run->questions->len - 1;

  if (at >= count_strings (choices) || at >= earlier->questions->len || question_at (run, at)->answer)
    return FALSE;
  g_autofree char *old = g_strdup (choices[at]);
  g_auto (GStrv) picks = g_strsplit (old, "+", -1);
  g_autoptr (GString) now = g_string_new (NULL);

  for (guint i = 0; picks[i]; i++)
    g_string_append_printf (now, "%s%s", i ? "+" : "",
                            follow_option (question_at (earlier, at), question_at (run, at), picks[i]));
  if (g_strcmp0 (old, question_at (earlier, at)->answer) != 0 || g_str_equal (now->str, old))
    return FALSE;
  for (guint i = at; choices[i]; i++)
    if (g_str_equal (choices[i], old)) {
      g_free (choices[i]);
      choices[i] = g_strdup (now->str);
    }
  return TRUE;
}

static char *
find_fault (const FrayMatch *match, const FrayRules *rules, const GError *error)
{
  const GPtrArray *problems = fray_rules_get_problems (rules);

  for (guint i = 0; i < problems->len; i++) {
    const FrayProblem *problem = problems->pdata[i];
    if (problem->is_error)
      return g_strdup (problem->path);
  }
  if (!g_error_matches (error, FRAY_ERROR, FRAY_ERROR_REFUSED))
    return NULL;
  gboolean is_campaign =
    fray_value_find (fray_value_get (match->pack, "campaigns"), match->encounter) != NULL;
  return g_strconcat (is_campaign ? "campaigns." : "encounters.", match->encounter, NULL);
}

FrayRun *
fray_match_run (const FrayMatch *match, char **place, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayRules) rules = fray_rules_new (match->pack);
  g_auto (GStrv) choices = g_strdupv (match->choices);
  g_autoptr (FrayValue) edits = fray_value_ref (match->edits);
  gboolean lenient = match->earlier != NULL;

  for (;;) {
    FrayRunRequest request = {
      .encounter = match->encounter,
      .seed = match->seed,
      .choices = (const char *const *) choices,
      .chances = (const char *const *) match->chances,
      .rolls = (const char *const *) match->rolls,
      .people = (const char *const *) match->people,
      .wait = !match->unattended,
      .trace = TRUE,
      .folder = match->folder,
      .edits = edits,
      .stage = match->stage,
      .carried = match->carried,
    };
    GError *failure = NULL;
    /* A campaign says before its first question if a later stage cannot start. */
    gboolean can_start =
      match->stage > 0 || choices || fray_campaign_check_stages (rules, match->encounter, &failure);
    g_autoptr (FrayRun) run = can_start ? fray_run_new (rules, &request, cancellable, &failure) : NULL;
    GStrv next = NULL;

    if (!run) {
      *place = find_fault (match, rules, failure);
      g_propagate_error (error, failure);
      return NULL;
    }
    if (lenient && g_error_matches (run->failure, FRAY_ERROR, FRAY_ERROR_INPUT)) {
      if (follow_rename (match->earlier, run, choices))
        continue;
      next = fray_match_choices (run, G_MAXUINT, NULL);
      fray_value_unref (edits);
      edits = fray_value_ref (fray_value_get (fray_value_get (run->replay, "inputs"), "edits"));
    } else {
      next = follow_script (match, run, count_strings (choices));
    }
    if (!next)
      return g_steal_pointer (&run);
    lenient = FALSE;
    g_strfreev (choices);
    choices = next;
  }
}
