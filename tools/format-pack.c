/* Rewrites each pack named on the command line in canonical form, and lists what does not fit the schema. */
#include "files/fray-file.h"
#include "schema/fray-shape-check.h"
#include "syntax/fray-pack-tree.h"

#include <locale.h>

static gboolean
format_pack (const char *path, GError **error)
{
  g_autoptr (FrayFile) file = fray_file_open (path, FRAY_FILE_PACK, NULL, error);
  if (!file)
    return FALSE;

  g_autoptr (GPtrArray) problems = fray_problems_new ();
  g_autoptr (FrayValue) tree = fray_pack_tree (file->root);
  fray_shape_check (tree, problems);
  fray_problems_find_in_text (problems, file->root);
  for (guint i = 0; i < problems->len; i++) {
    g_autofree char *line = fray_problem_describe (problems->pdata[i], path);
    g_printerr ("%s\n", line);
  }
  g_autofree char *text = fray_file_pack_text_with_comments (file->root, file->comments);
  return !file->file || fray_file_replace_forced (file->file, text, strlen (text), error);
}

int
main (int argc, char **argv)
{
  int status = 0;

  setlocale (LC_CTYPE, "");
  for (int i = 1; i < argc; i++) {
    g_autoptr (GError) error = NULL;
    if (!format_pack (argv[i], &error)) {
      g_printerr ("%s\n", error->message);
      status = 2;
    }
  }
  return status;
}
