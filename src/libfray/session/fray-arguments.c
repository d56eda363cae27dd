#include "session/fray-arguments.h"

#include "base/fray-error.h"

#include <glib/gi18n.h>

gboolean
fray_check_argument (gboolean is_valid, const char *name, GError **error)
{
  if (!is_valid)
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("the argument “%s” is null, or of another type"),
                 name);
  return is_valid;
}

gboolean
fray_check_text_argument (const char *text, const char *name, GError **error)
{
  if (!text)
    return fray_check_argument (FALSE, name, error);
  if (g_utf8_validate (text, -1, NULL))
    return TRUE;
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("the argument “%s” is not UTF-8 text"), name);
  return FALSE;
}
