/* The entry point of a replay's check, and what its parts share. The files named fray-replay-check-* and
 * fray-results-* hold the checks themselves. */
#include "replay/fray-replay-check.h"

#include "replay/fray-replay-check-private.h"

#include <glib/gi18n.h>

/* From this version of the rules' meaning on, the glossary gives each stat's limits. */
#define FIRST_ENGINE_WITH_LIMITS 2

void
fray_checker_visit (FrayReplayChecker *checker, FrayValue *holder, const char *format, ...)
{
  va_list arguments;

  checker->holder = holder;
  va_start (arguments, format);
  g_string_vprintf (checker->path, format, arguments);
  va_end (arguments);
}

void
fray_checker_report (FrayReplayChecker *checker, FrayFaultLevel level, const char *key, char *message)
{
  g_autofree char *path = checker->path->len > 0 ? g_strdup (checker->path->str) : NULL;

  if (checker->action >= 0) {
    g_autofree char *above = fray_replay_path (checker->replay, checker->action, checker->result);
    g_autofree char *within = g_steal_pointer (&path);
    path = g_strjoin (".", above, within, NULL);
  }
  fray_faults_add (checker->faults, level, checker->holder, path, key, message);
}

void
fray_checker_need_entity (FrayReplayChecker *checker, const char *key, const char *id, FrayEntityKind kind)
{
  const FrayEntity *entity = fray_replay_target (checker->replay, id);
  char *message = NULL;

  if (!id)
    return;
  if (entity && (kind == FRAY_N_ENTITY_KINDS || entity->kind == kind)) {
    if (entity->born > checker->seq)
      FRAY_CHECKER_ERROR (checker, key, _ ("“%s” is not in the battle yet"), id);
    return;
  }
  if (kind == FRAY_ENTITY_SIDE)
    message = g_strdup_printf (_ ("there is no side “%s”"), id);
  else if (kind == FRAY_ENTITY_CARD)
    message = g_strdup_printf (_ ("there is no card “%s”"), id);
  else
    message = g_strdup_printf (_ ("there is no fighter, side or card “%s”"), id);
  fray_checker_report (checker, FRAY_FAULT_ERROR, key,
                       fray_replay_suggest (checker->replay, checker->faults, kind, id, message));
}

/* Only a warning, since a glossary need not explain everything. */
void
fray_checker_need_row (FrayReplayChecker *checker, const char *key, const char *id, const char *list)
{
  FrayValue *rows = fray_value_get (fray_value_get (checker->replay->root, "glossary"), list);
  FraySuggestion suggestion = { id };

  if (!id || fray_value_length (rows) == 0 || fray_replay_look_up (checker->replay, list, id))
    return;
  if (fray_faults_want_suggestions (checker->faults))
    FRAY_VALUE_EACH (row, rows)
      fray_suggestion_offer (&suggestion, fray_value_get_string (row, "id"));
  fray_checker_report (
    checker, FRAY_FAULT_WARNING, key,
    fray_suggestion_finish (&suggestion, g_strdup_printf (_ ("the glossary’s “%s” has no “%s”"), list, id)));
}

static void
check_folded (const FrayReplay *replay, FrayFaults *faults)
{
  g_autoptr (GString) path = g_string_new (NULL);
  FrayValue *inputs = fray_value_get (replay->root, "inputs");
  FrayReplayChecker checker = { .replay = replay, .faults = faults, .action = -1, .path = path };

  /* A view has no inputs, so it does not tell which version recorded it. */
  checker.is_view = fray_value_get (replay->root, "viewer") != NULL;
  checker.has_limits =
    !checker.is_view && fray_value_get_number (inputs, "engine", G_MAXINT) >= FIRST_ENGINE_WITH_LIMITS;
  fray_checker_check_entry (&checker);
  fray_checker_check_rounds (&checker);
  checker.action = -1;
  checker.seq = replay->results->len;
  fray_checker_check_outcome (&checker);
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  guint first = (*(const FrayProblem *const *) a)->line;
  guint second = (*(const FrayProblem *const *) b)->line;

  return (first > second) - (first < second);
}

GPtrArray *
fray_replay_check (FrayValue *root, FrayReplay **replay, GCancellable *cancellable)
{
  GPtrArray *problems = fray_problems_new ();
  g_auto (FrayFaults) faults = { .problems = problems };
  g_autoptr (FrayReplay) read = fray_replay_read (root, &faults, cancellable);

  if (!faults.halted)
    check_folded (read, &faults);
  g_ptr_array_sort (problems, compare_lines);
  if (replay)
    *replay = faults.refusal || faults.halted ? NULL : g_steal_pointer (&read);
  return problems;
}

/* Whether @value is what an entry of @replay stands for. */
static gboolean
is_entry (const FrayReplay *replay, const FrayEntry *entry, const FrayValue *value)
{
  switch (entry->kind) {
  case FRAY_ENTRY_ROUND:
    return fray_value_at (fray_value_get (replay->root, "rounds"), entry->index) == value;
  case FRAY_ENTRY_ACTION:
    return fray_replay_action (replay, entry->index)->value == value;
  case FRAY_ENTRY_RESULT:
    return fray_replay_result (replay, entry->index + 1)->value == value;
  default:
    return FALSE;
  }
}

guint
fray_replay_find_path (const FrayReplay *replay, const char *path)
{
  static const char *const lists[] = { "rounds", "actions", "sub_actions", "results", NULL };
  g_auto (GStrv) parts = g_strsplit (path, ".", -1);
  FrayValue *value = replay->root;

  if (g_strcmp0 (parts[0], "outcome") == 0)
    return replay->entries->len + 1;
  for (GStrv part = parts; part[0] && part[1] && g_strv_contains (lists, part[0]); part += 2)
    value = fray_value_at (fray_value_get (value, part[0]), (guint) g_ascii_strtoull (part[1], NULL, 10));
  for (guint i = 0; i < replay->entries->len; i++)
    if (is_entry (replay, &g_array_index (replay->entries, FrayEntry, i), value))
      return i + 1;
  return 0;
}
