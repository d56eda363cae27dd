/* Which row's version of a rule a call runs, read from a pack as it is written or from its tree. */
#pragma once

#include "schema/fray-lineage.h"

/* The id of the rule that the "steps" of the row at @index of @lineage stand for. */
const char *fray_row_rules_name_steps (const FrayLineage *lineage, guint index);
/* Whether @row has steps of its own. Comments alone are none. */
gboolean fray_row_rules_has_steps (FrayValue *row);
/* The index of the first row from @first on that has its own @rule; the lineage's length if none has. */
guint fray_row_rules_find (const FrayLineage *lineage, guint first, const char *rule);
/* What the first row's @rule overrides, such as "overrides attack.apply_hit"; or NULL. */
char *fray_row_rules_describe_override (const FrayLineage *lineage, const char *rule);
