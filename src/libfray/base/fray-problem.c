#include "base/fray-problem.h"

#include <glib/gi18n.h>

#define LONGEST_NAME 48

static void
free_problem (gpointer data)
{
  FrayProblem *problem = data;
  g_free (problem->path);
  g_free (problem->message);
  g_free (problem);
}

GPtrArray *
fray_problems_new (void)
{
  return g_ptr_array_new_with_free_func (free_problem);
}

FrayProblem *
fray_problems_add (GPtrArray *problems, gboolean is_error, const char *path, guint line, char *message)
{
  FrayProblem *problem = g_new0 (FrayProblem, 1);
  problem->is_error = is_error;
  problem->path = g_strdup (path);
  problem->line = line;
  problem->message = message;
  g_ptr_array_add (problems, problem);
  return problem;
}

guint
fray_problems_count_errors (const GPtrArray *problems)
{
  guint errors = 0;
  for (guint i = 0; i < problems->len; i++)
    errors += ((FrayProblem *) problems->pdata[i])->is_error ? 1 : 0;
  return errors;
}

char *
fray_problem_describe (const FrayProblem *problem, const char *file)
{
  GString *text = g_string_new (NULL);
  if (file && problem->line)
    g_string_append_printf (text, "%s:%u: ", file, problem->line);
  else if (file)
    g_string_append_printf (text, "%s: ", file);
  g_string_append_printf (text, "%s: ", problem->is_error ? _ ("error") : _ ("warning"));
  if (problem->column)
    g_string_append_printf (text, _ ("%s, column %u: "), problem->path, problem->column);
  else if (*problem->path)
    g_string_append_printf (text, "%s: ", problem->path);
  g_string_append (text, problem->message);
  return g_string_free (text, FALSE);
}

/* Edits needed to turn @a into @b, where swapping two neighbours is one edit and case is free. */
static guint
edit_distance (const char *a, guint a_length, const char *b, guint b_length)
{
  guint8 cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
  for (guint i = 0; i <= a_length; i++)
    for (guint j = 0; j <= b_length; j++) {
      guint best = i + j;
      if (i > 0 && j > 0) {
        best = cost[i - 1][j - 1] + (g_ascii_tolower (a[i - 1]) != g_ascii_tolower (b[j - 1]));
        best = MIN (best, MIN (cost[i - 1][j], cost[i][j - 1]) + 1U);
        if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
          best = MIN (best, cost[i - 2][j - 2] + 1U);
      }
      cost[i][j] = best;
    }
  return cost[a_length][b_length];
}

void
fray_suggestion_offer (FraySuggestion *suggestion, const char *candidate)
{
  if (!candidate || !suggestion->wrong)
    return;
  guint length = strlen (suggestion->wrong), other = strlen (candidate), allowed = 1 + length / 5;
  if (MAX (length, other) > LONGEST_NAME || MAX (length, other) - MIN (length, other) > allowed)
    return;
  guint distance = edit_distance (suggestion->wrong, length, candidate, other);
  if (distance <= allowed && distance < length && (!suggestion->best || distance < suggestion->distance)) {
    suggestion->best = candidate;
    suggestion->distance = distance;
  }
}

char *
fray_suggestion_finish (const FraySuggestion *suggestion, char *message)
{
  if (!suggestion->best)
    return message;
  char *longer = g_strdup_printf (_ ("%s; did you mean “%s”?"), message, suggestion->best);
  g_free (message);
  return longer;
}
