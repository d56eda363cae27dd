/* What the rows of a table come to, once what they inherit and the defaults are filled in. It reads a pack as
 * it is written, which may have errors.
 *
 * It fills in settings, parameters, stats and tags. Steps, rules, triggers and the like stay each row's own,
 * since an import would add a copy of those to the ones that the row inherits. */
#pragma once

#include "schema/fray-lineage.h"
#include "schema/fray-schema.h"

typedef struct FrayResolver FrayResolver;

/* @rows stand in for those of the pack's @table, which must be one of the schema's. */
FrayResolver *fray_resolver_new (FrayValue *pack, const char *table, FrayValue *rows);
void fray_resolver_free (FrayResolver *resolver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayResolver, fray_resolver_free)

/* For these, @row need not be one of the resolver's. */
FrayLineage fray_resolver_find_lineage (FrayResolver *resolver, FrayValue *row);
/* A new value, or NULL if the row has nothing for @field. */
FrayValue *fray_resolver_fill_field (FrayResolver *resolver, FrayValue *row, const FrayField *field);
/* A new row, with its keys in the schema's order and then the user's own. */
FrayValue *fray_resolver_fill_row (FrayResolver *resolver, FrayValue *row);

/* A new pack, in which each row of @table is filled in. For a name that is no table's, it is @pack again. */
FrayValue *fray_resolve_table (FrayValue *pack, const char *table);
/* A new value in which each percentage, such as "30%", is a number. */
FrayValue *fray_resolve_percentages (FrayValue *literal);
