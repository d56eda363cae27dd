/* The entry point of `fray`. */
#include "app/fray-application.h"

#include "base/fray-language.h"
#include "base/fray-system.h"

#include <glib/gi18n.h>

int
main (int argc, char **argv)
{
  fray_system_prepare_streams ();
  fray_language_init ();
  gtk_disable_setlocale ();
  g_set_application_name (_ ("Fray"));

  g_autoptr (FrayApplication) app = fray_application_new ();

  return g_application_run (G_APPLICATION (app), argc, argv);
}
