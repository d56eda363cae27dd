/* One answer to a question. */
#pragma once

#include "base/fray-api.h"

G_BEGIN_DECLS

#define FRAY_TYPE_OPTION (fray_option_get_type ())
FRAY_API
G_DECLARE_FINAL_TYPE (FrayOption, fray_option, FRAY, OPTION, GObject)

FRAY_API const char *fray_option_get_id (FrayOption *option);
FRAY_API const char *fray_option_get_label (FrayOption *option);

G_END_DECLS
