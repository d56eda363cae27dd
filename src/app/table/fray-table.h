/* One of a pack's list models as rows and columns, sorted and filtered. It knows no widget. It reads the
 * list's values, so sorting, filtering and drawing make no row's object.
 *
 * A "line" counts rows as they are shown, and an "index" as the pack has them. */
#pragma once

#include "app/editing/fray-input-kind.h"
#include "app/widgets/fray-grid.h"
#include "model/fray-route-rename.h"
#include "model/fray-row-private.h"

typedef struct FrayDerived FrayDerived;

typedef struct {
  const char *group; /* "stats", "params", FRAY_DERIVED_KEY, or NULL for a field of the row itself. */
  const char *key, *title, *help;
  FrayInputKind kind;
  const FrayField *field;   /* Set when there is no group. */
  FrayValue *when_left_out; /* The word that shows then, or NULL. */
  FrayDerived *derived;     /* Set for a derived column. */
  const char *part;         /* For a stat with "per", the value of the choice that this column is for. */
  gboolean is_test_result;
  gboolean has_range;
  double low, high;
} FrayTableColumn;

typedef struct {
  const FrayField *field; /* Of the pack. */
  FrayRowList *list;
  gboolean rows_moved;      /* Rows have come, gone or moved since the lines were arranged. */
  FrayValue *root, *rows;   /* As they were at the last update. */
  GArray *columns;          /* Of FrayTableColumn. The first two are the name and the id. */
  GPtrArray *texts, *stats; /* What the columns of such parts borrow. */
  GArray *order;            /* The index of each line. */
  gboolean
    shows_system; /* Otherwise the system's rows and the bases have no lines, unless a filter finds them. */
  guint n_system; /* How many such rows there are. */
  char *language; /* Of the texts that show and are typed. */
  FrayValue *opened_root;  /* As in FrayEditor, and borrowed from it; or NULL. */
  FrayValue *test_results; /* A map from the id of a test to whether it passed. Borrowed; may be NULL. */
  char *filter;
  char *sort_column; /* As fray_table_column_route() gives it. */
  int sort;          /* 1 ascending, -1 descending, 0 as the pack has them. */
  FrayValue *later;  /* The renames that the latest change left for fray_refactor_commit(). */
} FrayTable;

enum { FRAY_COLUMN_NAME, FRAY_COLUMN_ID };

FrayTable *fray_table_new (FrayRowList *list);
void fray_table_free (FrayTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayTable, fray_table_free)

/* Catches up with the pack. Lines stay where they are unless rows have come, gone or moved, so that editing a
 * cell does not move its row. */
void fray_table_update (FrayTable *table);
/* Shows the same table of a pack that has been read again, and keeps the order and the filter. */
void fray_table_set_list (FrayTable *table, FrayRowList *list);
/* Every word must be in a row's text, or be a comparison such as hp>100 that holds. */
void fray_table_filter (FrayTable *table, const char *filter);
void fray_table_show_system (FrayTable *table, gboolean shows_system);
void fray_table_sort (FrayTable *table, guint column, int direction);

FrayTableColumn *fray_table_column (FrayTable *table, guint column);
/* Within a row: "stats.hp". */
char *fray_table_column_route (const FrayTableColumn *column);
/* Each gives -1 when there is none. */
int fray_table_find_column (FrayTable *table, const char *route);
int fray_table_find_line (FrayTable *table, guint index);
guint fray_table_index (FrayTable *table, guint line);
/* The row on @line, as it is written. Borrowed. */
FrayValue *fray_table_row (FrayTable *table, guint line);
/* That of a cell, or with a negative @column that of its row. */
char *fray_table_route (FrayTable *table, guint line, int column);

/* Borrowed. Where the row gives none, what it inherits or the stat's default; @own (may be NULL) tells which.
 */
FrayValue *fray_table_value (FrayTable *table, FrayValue *row, const FrayTableColumn *column, gboolean *own);
gboolean fray_table_number (FrayTable *table, FrayValue *row, const FrayTableColumn *column, double *number);
/* Appends the text of a cell, and tells whether the row itself gives it. */
gboolean fray_table_text (FrayTable *table, guint line, guint column, GString *text);
/* Where the cell lies between its column's lowest and highest, from 0 to 1; negative for no number. */
double fray_table_heat (FrayTable *table, guint line, guint column);

/* fray-table-edit.c. Each gives a new root, or NULL and an error that names the cell. */

/* Puts @value (taken; NULL clears) in the cells of @column from line @top to @bottom. */
FrayValue *fray_table_set (FrayTable *table, guint top, guint bottom, guint column, FrayValue *value);
/* Whether @text is a change to a number: +5, -=5, +10%, -10%, *1.2 or /2. */
gboolean fray_table_is_relative (FrayTable *table, guint column, const char *text);
/* Puts @text, or the change that it stands for, in each cell. Empty text clears. */
FrayValue *fray_table_enter (FrayTable *table, FrayGridRange range, const char *text, GError **error);
FrayValue *fray_table_fill_down (FrayTable *table, FrayGridRange range, GError **error);
/* Tab-separated, as spreadsheets put it on the clipboard. */
char *fray_table_copy (FrayTable *table, FrayGridRange range);
/* One value fills @range; more start at its corner, and add rows past the end. */
FrayValue *fray_table_paste (FrayTable *table, FrayGridRange range, const char *text, GError **error);
/* A new row at the end; see fray_new_row(). */
FrayValue *fray_table_add_row (FrayTable *table, FrayValue *selected);
/* The copies go at the end. Their names and descriptions are in the one language that shows. */
FrayValue *fray_table_duplicate (FrayTable *table, FrayGridRange range);
/* Moves the rows of @range one line up (-1) or down (1). NULL at the end of the table. */
FrayValue *fray_table_move (FrayTable *table, FrayGridRange range, int direction);
FrayValue *fray_table_delete (FrayTable *table, FrayGridRange range);
/* @root, which this takes, is @before with a new name for the row at @route. Gives a root in which the row's
 * id has followed that name; or @root itself if the id was set by hand, is in use, or was in @opened, where
 * other files may know it. @later is as for fray_refactor_rename(). */
FrayValue *fray_table_settle_id (FrayValue *opened, FrayValue *before, FrayValue *root, const char *route,
                                 FrayValue *later);
