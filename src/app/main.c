#include "app/fray-application.h"
#include "fray-config.h"

#include <glib/gi18n.h>
#include <locale.h>

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, FRAY_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  g_set_application_name (_ ("Fray"));

  g_autoptr (FrayApplication) app = fray_application_new ();
  return g_application_run (G_APPLICATION (app), argc, argv);
}
