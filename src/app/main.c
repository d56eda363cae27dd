#include "app/fray-application.h"
#include "app/widgets/fray-widgets.h"
#include "model/fray-language.h"

#include <glib/gi18n.h>

int
main (int argc, char **argv)
{
  fray_language_init ();
  gtk_disable_setlocale ();
  g_set_application_name (_ ("Fray"));

  g_autoptr (FrayApplication) app = fray_application_new ();
  g_signal_connect_after (app, "startup", fray_widen_tooltips, NULL);
  return g_application_run (G_APPLICATION (app), argc, argv);
}
