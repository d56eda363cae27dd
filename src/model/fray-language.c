#include "model/fray-language.h"

#include "fray-config.h"

#include <glib.h>
#include <libintl.h>
#include <locale.h>

/* A program in a build folder, as BUILD/src/app/fray, reads the catalogs that were built with it. */
static char *
find_catalogs (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *build = program ? g_canonicalize_filename ("../../..", program) : NULL;
  g_autofree char *mark = build ? g_build_filename (build, "meson-info", NULL) : NULL;
  g_autofree char *built = build ? g_build_filename (build, "po", NULL) : NULL;

  if (mark && g_file_test (mark, G_FILE_TEST_IS_DIR) && g_file_test (built, G_FILE_TEST_IS_DIR))
    return g_steal_pointer (&built);
  return g_strdup (FRAY_LOCALE_DIR);
}

void
fray_language_init (void)
{
  g_autofree char *catalogs = find_catalogs ();

  (void) setlocale (LC_ALL, "");
  /* What is shown can be typed back, and what is written can be read anywhere. */
  (void) setlocale (LC_NUMERIC, "C");
  /* All of our text is UTF-8, which GLib would turn into question marks in the plain C locale. */
  if (!g_get_charset (NULL))
    (void) setlocale (LC_CTYPE, "C.UTF-8");
  bindtextdomain (GETTEXT_PACKAGE, catalogs);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
