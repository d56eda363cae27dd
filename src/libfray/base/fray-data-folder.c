/* Finds a program's data from where the program is: BUILD/src/app/fray, or PREFIX/bin/fray. */
#include "base/fray-data-folder.h"

#include "base/fray-system.h"
#include "fray-config.h"

static gboolean
has_folder (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  return g_file_test (path, G_FILE_TEST_IS_DIR);
}

char *
fray_data_folder_find (const char *built, const char *installed)
{
  g_autofree char *program = fray_system_dup_program_path ();

  if (!program)
    return g_strdup (installed);

  g_autofree char *build = g_canonicalize_filename ("../../..", program);
  if (has_folder (build, "meson-info") && has_folder (build, built))
    return g_build_filename (build, built, NULL);

  g_autofree char *prefix = g_canonicalize_filename ("../..", program);
  if (g_str_has_prefix (installed, FRAY_PREFIX) && has_folder (prefix, installed + strlen (FRAY_PREFIX)))
    return g_build_filename (prefix, installed + strlen (FRAY_PREFIX), NULL);
  return g_strdup (installed);
}
