/* How the files of the model keep their objects in step with the pack. Nothing else includes this.
 *
 * An edit is followed in two passes. The first, "update", goes down from the pack's row, changes each
 * object's state and emits nothing. An object with something to tell adds itself to a queue. The second pass
 * has each of those emit its signals. So a handler sees a model that agrees with the pack, and may itself
 * edit. */
#pragma once

#include "model/fray-row-private.h"

/* fray-model.c */
typedef void (*FrayEmitFunc) (gpointer object);

GArray *fray_signal_queue_new (void);
void fray_signal_queue_add (GArray *queue, gpointer object, FrayEmitFunc emit);
/* Frees @queue too. */
void fray_signal_queue_emit (GArray *queue);

/* Whether anyone but its owner holds @object, or has connected to any of its signals. */
gboolean fray_object_is_in_use (gpointer object);
/* Whether that is so of @store or of any of its items. */
gboolean fray_store_is_in_use (GListStore *store);
/* Makes @items the contents of @store, in one change that leaves out what the two have alike at either end.
 */
void fray_store_replace (GListStore *store, GPtrArray *items);

/* fray-pack-rows.c */
/* Checks @root, and makes its problems the contents of @store. One that was there already stays the same
 * object. */
void fray_problem_store_update (GListStore *store, FrayValue *root);

/* fray-row.c */
FrayRow *fray_row_new_for_pack (FrayPack *pack, FrayValue *root);
FrayRow *fray_row_new (GType type, FrayRowList *list, guint position);
/* Its pack or its list is going. */
void fray_row_detach (FrayRow *row);
void fray_row_set_position (FrayRow *row, guint position);
void fray_row_update (FrayRow *row, FrayValue *value, GArray *queue);
/* The row that it extends is now another, or none. */
void fray_row_mark_new_parent (FrayRow *row);
/* Whether the row, or any object within it, is in use. */
gboolean fray_row_is_in_use (FrayRow *row);
/* A reference to the row that it extends, or NULL. */
FrayRow *fray_row_dup_parent (FrayRow *row);
/* What the first row of @lineage, whose shape is @shape, itself gives for @key. */
FrayValue *fray_lineage_get_own (const FrayLineage *lineage, const FrayShape *shape, const char *key);

/* fray-row-list.c */
FrayRowList *fray_row_list_new (FrayRow *owner, const FrayField *field, FrayValue *values);
/* NULL once it is gone. */
FrayRow *fray_row_list_get_owner (FrayRowList *list);
void fray_row_list_detach (FrayRowList *list);
void fray_row_list_update (FrayRowList *list, FrayValue *values, GArray *queue);
gboolean fray_row_list_is_in_use (FrayRowList *list);

/* fray-row-properties.c */
/* Gives @row_class a property for each key that all of @tables have, unless it inherits one. */
void fray_row_class_install_fields (gpointer row_class, const char *const *tables);
void fray_row_get_field_property (GObject *object, guint id, GValue *value, GParamSpec *spec);
/* The property of @row that stands for @field, if its value differs between the two lineages; or NULL. */
GParamSpec *fray_row_find_changed_property (FrayRow *row, const FrayField *field, const FrayLineage *before,
                                            const FrayLineage *after);

/* fray-parameter.c */
gboolean fray_field_holds_parameters (const FrayField *field);
/* Fills @store with the entries of @row's @field, and notifies those that have changed. */
void fray_parameters_update (GListStore *store, FrayRow *row, const FrayField *field);
void fray_parameters_detach (GListStore *store);
/* What the row gives or inherits for an entry, or else a stat's default; NULL if none of these. Borrowed. */
FrayValue *fray_row_lookup_entry (FrayRow *row, const char *key, const char *name);
/* A number, a truth value or a string as a formula spells it; NULL for anything else. */
char *fray_literal_to_text (const FrayValue *literal);
/* A number as it is, yes as 1, and no or NULL as 0; NaN for anything else. */
double fray_literal_to_number (const FrayValue *literal);
/* Sets an entry to @number, or to yes or no where it is a flag. */
void fray_row_set_entry_number (FrayRow *row, const char *key, const char *name, double number);
/* The row that declares the stat @id, if rows of @owner give it a value; or NULL. Borrowed. */
FrayValue *fray_row_find_stat (FrayRow *row, const char *owner, const char *id);
