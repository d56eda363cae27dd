/* Renaming the thing at a route, as the editor and the model do it. Safe on any thread. */
#pragma once

#include "base/fray-value.h"

/* Where a pack keeps its derived columns: a map by table, of maps from title to formula. */
#define FRAY_DERIVED_KEY "x-columns"

/* FALSE, with an error, unless @name could be an id. */
gboolean fray_id_check (const char *name, GError **error);
/* A new root in which the row or key at @route is called @name and every use follows, or NULL when @name will
 * not do. It checks the whole pack twice. */
FrayValue *fray_route_rename (FrayValue *root, const char *route, const char *name, GError **error);

/* Whether a derived column's @formula reads the column or constant @name. */
gboolean fray_derived_reads (const char *formula, const char *name);
/* @formula with the name @from read as @to. */
char *fray_derived_rename (const char *formula, const char *from, const char *to);
