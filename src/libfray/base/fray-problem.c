/* Problems, and the search for the name that a misspelt one was meant to be. */
#include "base/fray-problem-private.h"

#include <glib/gi18n.h>

#define LONGEST_NAME 48

/**
 * FrayProblem:
 *
 * Something wrong in a pack, with its place. A problem never changes: when the pack does, it leaves the list.
 */
G_DEFINE_FINAL_TYPE (FrayProblem, fray_problem, G_TYPE_OBJECT)

enum { PROP_IS_ERROR = 1, PROP_PATH, PROP_LINE, PROP_MESSAGE, N_PROPS };

static void
fray_problem_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  const FrayProblem *problem = FRAY_PROBLEM (object);

  switch (id) {
  case PROP_IS_ERROR:
    g_value_set_boolean (value, problem->is_error);
    break;
  case PROP_PATH:
    g_value_set_string (value, problem->path);
    break;
  case PROP_LINE:
    g_value_set_uint (value, problem->line);
    break;
  case PROP_MESSAGE:
    g_value_set_string (value, problem->message);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
  }
}

static void
fray_problem_finalize (GObject *object)
{
  FrayProblem *problem = FRAY_PROBLEM (object);

  g_free (problem->path);
  g_free (problem->message);
  G_OBJECT_CLASS (fray_problem_parent_class)->finalize (object);
}

static void
fray_problem_class_init (FrayProblemClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GParamSpec *properties[N_PROPS] = { NULL };

  object_class->get_property = fray_problem_get_property;
  object_class->finalize = fray_problem_finalize;

  /**
   * FrayProblem:is-error:
   *
   * Whether it keeps the pack from running. Otherwise it is a warning.
   */
  properties[PROP_IS_ERROR] = g_param_spec_boolean ("is-error", NULL, NULL, FALSE, flags);
  /**
   * FrayProblem:path:
   *
   * Its place in the pack, such as `skills.chop.steps.0.power`.
   */
  properties[PROP_PATH] = g_param_spec_string ("path", NULL, NULL, NULL, flags);
  /**
   * FrayProblem:line:
   *
   * Its line in the file that the pack was read from, or 0.
   */
  properties[PROP_LINE] = g_param_spec_uint ("line", NULL, NULL, 0, G_MAXUINT, 0, flags);
  /**
   * FrayProblem:message:
   *
   * What is wrong, in the user's language.
   */
  properties[PROP_MESSAGE] = g_param_spec_string ("message", NULL, NULL, NULL, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
fray_problem_init (FrayProblem *problem)
{
}

GPtrArray *
fray_problems_new (void)
{
  return g_ptr_array_new_with_free_func (g_object_unref);
}

FrayProblem *
fray_problems_add (GPtrArray *problems, gboolean is_error, const char *path, guint line, char *message)
{
  FrayProblem *problem = g_object_new (FRAY_TYPE_PROBLEM, NULL);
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

/**
 * fray_problem_describe:
 * @problem: a problem
 * @file: (nullable): what to call the pack's file
 *
 * Puts @problem on one line, as a compiler would: `FILE:LINE: error: PATH: MESSAGE`.
 *
 * Returns: (transfer full): the line, with no newline
 */
char *
fray_problem_describe (const FrayProblem *problem, const char *file)
{
  g_return_val_if_fail (FRAY_IS_PROBLEM ((gpointer) problem), NULL);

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
