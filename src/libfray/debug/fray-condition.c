/* The condition joins a copy of the pack as a derived stat of the battle, which then runs again. So the
 * pack's checker words its errors, and the recorder notes each time that it changes. */
#include "debug/fray-condition.h"

#include "base/fray-error.h"
#include "base/fray-task.h"
#include "check/fray-rules-private.h"
#include "replay/fray-replay.h"

#include <glib/gi18n.h>

#define STAT "condition_of_a_breakpoint"

typedef struct {
  FrayRun *run;
  char *text;
} Job;

static gboolean
is_word (char c)
{
  return g_ascii_isalnum (c) || c == '_' || (guchar) c >= 0x80;
}

/* Rewrites @text so that the id of a template stands for the first fighter made from it. With @only_owners,
 * this is done only where a dot follows, as in `knight.hp`. */
static char *
name_fighters (const FrayRules *rules, const char *text, gboolean only_owners)
{
  GString *formula = g_string_new (NULL);

  for (const char *start = text, *end = text; *start; start = end) {
    for (end = start + 1; is_word (*start) && is_word (*end);)
      end++;
    g_autofree char *word = g_strndup (start, end - start);
    const FraySymbol *named = fray_rules_find (rules, word, FRAY_SYMBOL_NAMED);

    while (named && (named->kind != FRAY_SYMBOL_NAMED || named->only))
      named = named->next;
    gboolean is_template = !named && fray_rules_find_kind (rules, word, FRAY_BASE_TEMPLATE);
    gboolean is_field_or_tag = start > text && strchr (".#", start[-1]);
    gboolean is_call = *end == '(';
    if (is_template && !is_field_or_tag && !is_call && (!only_owners || *end == '.'))
      g_string_append_printf (formula, "first(filter(battle.everyone, it.template = fighters.%s))", word);
    else
      g_string_append (formula, word);
  }
  return g_string_free (formula, FALSE);
}

static FrayRules *
add_stat (const FrayRules *rules, const char *formula, GError **error)
{
  g_autoptr (FrayValue) pack = fray_value_copy (fray_rules_get_pack (rules));
  FrayValue *own = fray_value_get (pack, "stats"),
            *stats = own ? fray_value_copy (own) : fray_value_new_list ();
  FrayValue *stat = fray_value_append (stats, fray_value_new_map ());

  fray_value_add_string (stat, "id", STAT);
  fray_value_add_string (stat, "kind", "flag");
  fray_value_add_string (stat, "owner", "battle");
  fray_value_add_string (stat, "formula", formula);
  fray_value_put (pack, "stats", stats);
  g_autoptr (FrayRules) watching = fray_rules_new (pack);
  for (guint i = 0; i < watching->problems->len; i++) {
    const FrayProblem *problem = watching->problems->pdata[i];
    if (problem->is_error) {
      g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_PACK, problem->message);
      return NULL;
    }
  }
  return g_steal_pointer (&watching);
}

static FrayRules *
compile (const Job *job, GError **error)
{
  if (!job->run) {
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_FORMAT,
                         _ ("Formulas need a replay that holds its pack and verifies."));
    return NULL;
  }
  g_autofree char *all = name_fighters (job->run->rules, job->text, FALSE);
  g_autofree char *owners = name_fighters (job->run->rules, job->text, TRUE);
  g_autoptr (GError) first = NULL;
  FrayRules *rules = add_stat (job->run->rules, all, &first);

  /* Compared with a template, it is the row that is meant. */
  if (!rules && !g_str_equal (all, owners))
    rules = add_stat (job->run->rules, owners, NULL);
  if (!rules)
    g_propagate_error (error, g_steal_pointer (&first));
  return rules;
}

/* The change of the condition that the entry @index is, or NULL. */
static FrayValue *
change_at (const FrayReplay *replay, guint index)
{
  FrayEntry entry = g_array_index (replay->entries, FrayEntry, index);
  FrayValue *result =
    entry.kind == FRAY_ENTRY_RESULT ? fray_replay_result (replay, entry.index + 1)->value : NULL;

  return g_strcmp0 (fray_value_get_string (result, "stat"), STAT) == 0 ? result : NULL;
}

/* Whether both replays have it. A change of the condition may bring a round 0, or an action to hold it. */
static gboolean
is_shared (const FrayReplay *replay, guint index)
{
  FrayEntry entry = g_array_index (replay->entries, FrayEntry, index);

  if (entry.kind == FRAY_ENTRY_ROUND)
    return g_array_index (replay->rounds, FrayRound, entry.index).number > 0;
  if (entry.kind == FRAY_ENTRY_ACTION)
    return g_strcmp0 (fray_value_get_string (fray_replay_action (replay, entry.index)->value, "kind"),
                      "rule") != 0;
  return entry.kind == FRAY_ENTRY_RESULT && !change_at (replay, index);
}

static GArray *
list_hits (const FrayReplay *plain, const FrayReplay *watched)
{
  GArray *hits = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0, happened = 0; i < watched->entries->len; i++) {
    if (fray_value_get_bool (change_at (watched, i), "after"))
      g_array_append_val (hits, happened);
    for (gboolean is_due = is_shared (watched, i); is_due && happened < plain->entries->len; happened++)
      is_due = !is_shared (plain, happened);
  }
  return hits;
}

static void
find (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GError *error = NULL;
  g_autoptr (FrayRules) rules = compile (job, &error);
  g_autoptr (FrayRun) run =
    rules ? fray_run_again (job->run->replay, rules, FALSE, cancellable, &error) : NULL;
  g_autoptr (FrayReplay) watched = run ? fray_replay_new (run->replay, cancellable, &error) : NULL;
  g_autoptr (FrayReplay) plain = watched ? fray_replay_new (job->run->replay, cancellable, &error) : NULL;

  if (plain)
    g_task_return_pointer (task, list_hits (plain, watched), (GDestroyNotify) g_array_unref);
  else
    g_task_return_error (task, error);
}

static void
check (GTask *task, gpointer source, gpointer job, GCancellable *cancellable)
{
  GError *error = NULL;

  if (g_task_return_error_if_cancelled (task))
    return;
  g_autoptr (FrayRules) rules = compile (job, &error);
  if (rules)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
free_job (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->run, fray_run_unref);
  g_free (job->text);
  g_free (job);
}

/* Takes @task. */
static void
start (GTask *task, FrayRun *run, const char *text, GTaskThreadFunc work)
{
  Job job = { run ? fray_run_ref (run) : NULL, g_strdup (text) };

  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), free_job);
  fray_task_run (task, work);
  g_object_unref (task);
}

void
fray_condition_check (FrayRun *run, const char *text, GCancellable *cancellable, GAsyncReadyCallback done,
                      gpointer data)
{
  start (g_task_new (NULL, cancellable, done, data), run, text, check);
}

void
fray_condition_find (FrayRun *run, const char *text, GCancellable *cancellable, GAsyncReadyCallback done,
                     gpointer data)
{
  start (g_task_new (NULL, cancellable, done, data), run, text, find);
}
