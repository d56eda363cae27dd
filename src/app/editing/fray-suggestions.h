/* What the pack offers for a field, so that names are picked and not remembered. */
#pragma once

#include "app/editing/fray-input-kind.h"

/* The FrayPickerOptions for a name or a type at @route, which may also be something new. */
GPtrArray *fray_suggestions_list (FrayValue *pack, const char *route, const FrayInputKind *kind);
/* Where a typed name stands among those suggestions. */
FrayNewNames fray_suggestions_new_names (const char *route, const FrayInputKind *kind);
