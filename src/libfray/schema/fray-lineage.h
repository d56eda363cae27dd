/* Inheritance: the one walk along `extends`.
 *
 * The checker links each row to its parent by this walk, and the compiler follows those links. All that reads
 * a pack as it is written, errors included, asks here too, so a ring of rows holds nothing up. */
#pragma once

#include "base/fray-value.h"

#define FRAY_MAX_ANCESTORS 32
#define FRAY_LONGEST_LINEAGE (FRAY_MAX_ANCESTORS + 1)

/* A row, its parent, that one's parent and so on. No row is there twice. */
typedef struct {
  FrayValue *rows[FRAY_LONGEST_LINEAGE]; /* Borrowed. */
  guint length;                          /* 0 for no row. */
  gboolean is_ring;                      /* The row ends up extending itself. */
  gboolean is_too_long;                  /* It has more ancestors than fit. */
} FrayLineage;

/* The id that @row extends, or NULL. */
const char *fray_row_value_parent_id (const FrayValue *row);

/* The lineage of @row, which may be NULL, in the list @rows. */
FrayLineage fray_lineage_of (const FrayValue *rows, FrayValue *row);
/* The same for a caller that has an index of the rows. @find gives the row of an id, or NULL. */
typedef FrayValue *(*FrayRowFinder) (gpointer table, const char *id);
FrayLineage fray_lineage_find (FrayValue *row, FrayRowFinder find, gpointer table);

/* What the nearest row that has @key gives for it. Borrowed, or NULL. */
FrayValue *fray_lineage_get (const FrayLineage *lineage, const char *key);
/* The same for one entry of a map such as "params", whose entries are inherited one by one. */
FrayValue *fray_lineage_get_entry (const FrayLineage *lineage, const char *key, const char *name);
