/* A row of a pack, as an object. */
#pragma once

#include "base/fray-api.h"

G_BEGIN_DECLS

#define FRAY_TYPE_ROW (fray_row_get_type ())
FRAY_API
G_DECLARE_DERIVABLE_TYPE (FrayRow, fray_row, FRAY, ROW, GObject)

struct _FrayRowClass {
  GObjectClass parent_class;
};

FRAY_API const char *fray_row_get_id (FrayRow *row);
FRAY_API const char *fray_row_get_name (FrayRow *row);
FRAY_API gboolean fray_row_rename (FrayRow *row, const char *id, GError **error);

G_END_DECLS
