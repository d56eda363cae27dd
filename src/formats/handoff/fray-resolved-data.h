/* A pack's data with inheritance, defaults and levels worked out, for an engine that knows nothing of those.
 * docs/porting.md has its form. All is safe on any thread. */
#pragma once

#include "formats/sheets/fray-sheet.h"
#include "schema/fray-schema.h"

#define FRAY_RESOLVED_FORMAT "fray-data"
#define FRAY_USUAL_RESOLVED_LEVELS 99

/* Each of these takes a pack in the current version, and fails if it has errors. Fighters are worked out up
 * to
 * @top_level. One for which that fails has no levels, and a message that says why is added to @notes. */

/* The whole of it. */
FrayValue *fray_resolved_data_new (FrayValue *pack, guint top_level, GPtrArray *notes, GError **error);
/* The same, but each row has only its own rules, triggers and the like, as they are written. */
FrayValue *fray_resolved_values_new (FrayValue *pack, guint top_level, GPtrArray *notes, GError **error);
/* A row for each fighter at each level. */
FraySheet *fray_sheet_from_levels (FrayValue *pack, guint top_level, GPtrArray *notes, GError **error);
