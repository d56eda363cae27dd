/* Collects what is wrong with a replay: the first fault that makes it unreadable and, for a check, one
 * problem for each place. */
#include "replay/fray-faults.h"

#include "base/fray-error.h"

#include <glib/gi18n.h>

#define MOST_SUGGESTIONS 1000

void
fray_faults_clear (FrayFaults *faults)
{
  g_clear_error (&faults->refusal);
  g_clear_pointer (&faults->places, g_hash_table_unref);
}

static void
refuse (FrayFaults *faults, FrayFaultLevel level, const char *place, guint line, const char *message)
{
  int code = level == FRAY_FAULT_LIMIT ? FRAY_ERROR_LIMIT : FRAY_ERROR_FORMAT;

  if (level == FRAY_FAULT_LIMIT || !faults->problems)
    faults->halted = TRUE;
  if (faults->refusal)
    return;
  if (line > 0)
    faults->refusal = g_error_new (FRAY_ERROR, code, _ ("%s (line %u): %s"), place, line, message);
  else
    faults->refusal = g_error_new (FRAY_ERROR, code, "%s: %s", place, message);
}

/* Either may be NULL. */
static char *
join_path (const char *path, const char *key)
{
  if (path)
    return g_strjoin (".", path, key, NULL);
  return g_strdup (key ? key : "");
}

void
fray_faults_add (FrayFaults *faults, FrayFaultLevel level, const FrayValue *holder, const char *path,
                 const char *key, char *message)
{
  g_autofree char *text = message;
  g_autofree char *place = join_path (path, key);
  guint line = fray_value_line (fray_value_get (holder, key));

  if (line == 0)
    line = fray_value_line (holder);
  if (level >= FRAY_FAULT_UNREADABLE)
    refuse (faults, level, place, line, text);
  if (!faults->problems)
    return;
  if (!faults->places)
    faults->places = g_hash_table_new (g_str_hash, g_str_equal);

  FrayProblem *earlier = g_hash_table_lookup (faults->places, place);
  gboolean is_error = level >= FRAY_FAULT_ERROR;
  if (earlier && (earlier->is_error || !is_error))
    return;
  FrayProblem *problem = fray_problems_add (faults->problems, is_error, place, line, g_steal_pointer (&text));
  g_hash_table_insert (faults->places, problem->path, problem);
}

gboolean
fray_faults_want_suggestions (const FrayFaults *faults)
{
  return !faults->problems || faults->problems->len < MOST_SUGGESTIONS;
}
