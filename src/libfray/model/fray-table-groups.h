/* Which of a pack's tables and rows are a game's content, and which are the battle system under it. */
#pragma once

#include "base/fray-value.h"

/* In the order in which the editor lists them. */
typedef enum {
  FRAY_TABLES_GAME, /* No table: the pack's own keys. */
  FRAY_TABLES_CONTENT,
  FRAY_TABLES_BATTLES,
  FRAY_TABLES_TESTING,
  FRAY_TABLES_SYSTEM,
} FrayTableGroup;

/* Translated. */
const char *fray_table_group_title (FrayTableGroup group);
/* The group of @table, such as "skills", in the pack @root, which may be NULL. */
FrayTableGroup fray_table_group (FrayValue *root, const char *table);
/* Within a group, a table of lower rank comes first. */
int fray_table_rank (const char *table);

/* Whether @row is the system's, or only a base for others. */
gboolean fray_row_value_folds_away (const FrayValue *row);
/* Whether any rule of the pack is marked as the system's. */
gboolean fray_pack_marks_system (FrayValue *root);
