/* One table of a pack as a GListModel of FrayRow. */
#pragma once

#include "model/fray-pack.h"

#define FRAY_TYPE_ROW_LIST (fray_row_list_get_type ())
G_DECLARE_FINAL_TYPE (FrayRowList, fray_row_list, FRAY, ROW_LIST, GObject)

FrayRowList *fray_row_list_new (const char *table);
/* Follows the table in @root, telling watchers no more than what changed. */
void fray_row_list_update (FrayRowList *list, FrayValue *root);
