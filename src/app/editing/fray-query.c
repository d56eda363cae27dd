/* A snapshot of the pack, and what is asked about it. */
#include "app/editing/fray-query.h"

static void
query_free (gpointer data)
{
  FrayQuery *query = data;

  fray_value_unref (query->root);
  g_strfreev (query->arguments);
  g_free (query);
}

void
fray_query_attach (GTask *task, FrayValue *root, const char *const *arguments)
{
  FrayQuery *query = g_new (FrayQuery, 1);

  query->root = fray_value_ref (root);
  query->arguments = g_strdupv ((char **) arguments);
  g_task_set_task_data (task, query, query_free);
}

FrayValue *
fray_query_get_root (GAsyncResult *result)
{
  const FrayQuery *query = g_task_get_task_data (G_TASK (result));
  return query->root;
}
