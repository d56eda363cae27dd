/* GLib's libraries have other file names on each system, and on Windows their functions cannot be reached
 * through libfray. With these, a binding names one library only. */
#include "api/fray-free.h"

/**
 * fray_free_object:
 * @object: (transfer full) (nullable): a pack, a session or another object
 *
 * Does what `g_object_unref()` does, for a binding that loads no other library.
 */
void
fray_free_object (GObject *object)
{
  if (object)
    g_object_unref (object);
}

/**
 * fray_free_string:
 * @string: (transfer full) (nullable): text that a call has given to its caller
 *
 * Does what `g_free()` does, for a binding that loads no other library.
 */
void
fray_free_string (char *string)
{
  g_free (string);
}

/**
 * fray_free_error:
 * @error: (transfer full) (nullable): the error of a call that has failed
 *
 * Does what `g_error_free()` does, for a binding that loads no other library.
 */
void
fray_free_error (GError *error)
{
  if (error)
    g_error_free (error);
}
