/* One of a row's stats, parameters or constants. */
#pragma once

#include "base/fray-api.h"

G_BEGIN_DECLS

#define FRAY_TYPE_PARAMETER (fray_parameter_get_type ())
FRAY_API
G_DECLARE_FINAL_TYPE (FrayParameter, fray_parameter, FRAY, PARAMETER, GObject)

FRAY_API const char *fray_parameter_get_id (FrayParameter *parameter);

G_END_DECLS
