/* A value of a pack together with what the schema says of it, for code that walks both at once. */
#pragma once

#include "base/fray-value.h"
#include "schema/fray-lineage.h"
#include "schema/fray-schema.h"

typedef struct {
  FrayValue *value;       /* Borrowed; NULL when the pack has nothing there. */
  const FrayShape *shape; /* Set when it is the pack, a row or a step. */
  const FrayField *field; /* Set when it is the whole of a known field. */
} FrayPlace;

FrayPlace fray_place_root (FrayValue *pack);
/* The place of @child, which stands in @parent under @key, or in its list. */
FrayPlace fray_place_child (const FrayPlace *parent, const char *key, FrayValue *child);
/* The place at a path. Its value is NULL when there is none. */
FrayPlace fray_place_find (FrayValue *pack, const char *path);
/* The same for a path that begins at @start, such as a row. */
FrayPlace fray_place_find_within (const FrayPlace *start, const char *path);

gboolean fray_field_is_list (const FrayField *field);
/* The kind of each item of a list or map of plain values; any other @kind is returned as it is. */
FrayFieldKind fray_field_item_kind (FrayFieldKind kind);
/* The table whose rows @field names, in its value, its items or its keys; or NULL. */
const char *fray_field_table (const FrayField *field);
/* Keys that start with "x-" belong to the user. */
gboolean fray_key_is_users (const char *key);
/* Letters, digits and _, in any script. */
gboolean fray_id_is_valid (const char *id);
/* The id that a shown name suggests, which may be taken: "big_chop" for "Big Chop". */
char *fray_id_stem (const char *name);
/* The "id" of a row, or the row itself where a bare string stands for one; NULL when it has none. */
const char *fray_row_value_id (const FrayValue *row);
/* What owns the stat that the row @stat declares: "fighter", "side" and so on. */
const char *fray_stat_value_owner (const FrayValue *stat);
/* Whether the stat is the @owner's, and rows give it a value. */
gboolean fray_stat_is_given (FrayValue *stat, const char *owner);
/* What the `labels` of the row @stat, which may be NULL, show for @number; or NULL. */
const char *fray_stat_value_label (const FrayValue *stat, double number);
