/* What the window needs of rows and their lists, beyond the public API.
 *
 * The pack's immutable tree is the storage, and these objects stand in front of it. The whole pack is a row.
 * Each of its tables is a FrayRowList, and so is each list of rows within a row, such as an encounter's
 * sides.
 *
 * A pack owns its lists, and a list owns the rows that have been asked for. It lets go of a row once nobody
 * else holds it or listens to it, so hold a reference to any row that you keep. An object that outlives its
 * pack, or whose row was deleted, still reads as it last did.
 *
 * An edit brings every object up to date before any signal is emitted. Beside "notify", there are:
 *   FrayRow "changed::KEY"   the row, or one that it inherits KEY from, has another value there. It comes for
 *                            every key of the row's shape, whether or not that is a property.
 *   FrayRowList "changed"    anything in any of its rows has changed. It follows any "items-changed". */
#pragma once

#include "model/fray-pack.h"
#include "model/fray-parameter.h"
#include "schema/fray-lineage.h"
#include "schema/fray-schema.h"

/* A GListModel of FrayRows, with the property "n-items". */
#define FRAY_TYPE_ROW_LIST (fray_row_list_get_type ())
G_DECLARE_FINAL_TYPE (FrayRowList, fray_row_list, FRAY, ROW_LIST, GObject)

#define FRAY_NO_POSITION G_MAXUINT

/* The whole pack as a row, and one of its tables, such as "skills". Both are borrowed. */
FrayRow *fray_pack_get_row (FrayPack *pack);
FrayRowList *fray_pack_get_table (FrayPack *pack, const char *key);
/* A reference to the innermost row that @route is or is in; the pack's own if there is no other. @rest, which
 * may be NULL, gets the part of @route that lies within that row, or "". */
FrayRow *fray_pack_find_row (FrayPack *pack, const char *route, const char **rest);

/* Each of these three gives NULL while the row is deleted, and once its pack is gone. */
FrayPack *fray_row_get_pack (FrayRow *row);
FrayValue *fray_row_get_root (FrayRow *row);
char *fray_row_dup_route (FrayRow *row);
/* In its list, or FRAY_NO_POSITION. */
guint fray_row_get_position (FrayRow *row);
const FrayShape *fray_row_get_shape (FrayRow *row);

/* Values are as they are written, whatever their type, and are borrowed until the next edit. */
FrayValue *fray_row_get_value (FrayRow *row);
const FrayLineage *fray_row_get_lineage (FrayRow *row);
/* What the row gives for @key, or else inherits; NULL if neither. */
FrayValue *fray_row_lookup (FrayRow *row, const char *key);
/* What its nearest ancestor gives at @path, such as "params.power", if that is inherited; or NULL. */
FrayValue *fray_row_get_inherited (FrayRow *row, const char *path);
/* Puts @value (taken; NULL removes) at @path within the row, as one step of undo. */
void fray_row_set (FrayRow *row, const char *path, FrayValue *value);

/* Both borrowed from the row. @key holds rows for the first. For the second it holds stats, parameters or
 * constants, and the list is of FrayParameters. */
FrayRowList *fray_row_get_list (FrayRow *row, const char *key);
GListModel *fray_row_get_parameters (FrayRow *row, const char *key);

/* References, or NULL when there is no such row. Of several rows with one id, the first counts. */
FrayRow *fray_row_list_dup_row (FrayRowList *list, guint position);
FrayRow *fray_row_list_lookup (FrayRowList *list, const char *id);

/* These make no object, so they suit sorting and searching a long list. */
const FrayField *fray_row_list_get_field (FrayRowList *list);
/* NULL once the list is in no pack. Borrowed. */
FrayValue *fray_row_list_get_root (FrayRowList *list);
guint fray_row_list_get_length (FrayRowList *list);
/* The list as it is written, or NULL. Borrowed. */
FrayValue *fray_row_list_get_values (FrayRowList *list);
/* The position of the row of @id, which may be NULL; or FRAY_NO_POSITION. */
guint fray_row_list_find (FrayRowList *list, const char *id);
FrayLineage fray_row_list_get_lineage (FrayRowList *list, FrayValue *row);
/* How many of its rows are objects at present. */
guint fray_row_list_count_objects (FrayRowList *list);
