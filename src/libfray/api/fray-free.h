/* Freeing what the library gives out, for a language that loads libfray and knows nothing of GLib. */
#pragma once

#include "base/fray-api.h"

G_BEGIN_DECLS

FRAY_API void fray_free_object (GObject *object);
FRAY_API void fray_free_string (char *string);
FRAY_API void fray_free_error (GError *error);

G_END_DECLS
