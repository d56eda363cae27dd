/* What the files that word and tabulate the lab's results share. */
#pragma once

#include "balance/fray-report.h"

/* fray-figures.c. A table is filled cell by cell, row after row. */
/* An empty array of FrayFigures. */
GPtrArray *fray_figures_list_new (void);
/* @keys name its columns, with spaces between them. */
FrayFigures *fray_figures_add (GPtrArray *tables, const char *id, const char *title, const char *keys);
void fray_figures_insert_column (FrayFigures *figures, guint place, const char *key, const char *title,
                                 char kind);
/* @value may be NULL. */
void fray_figures_put (FrayFigures *figures, FrayValue *value);
void fray_figures_put_text (FrayFigures *figures, const char *text);
/* A @number, or NULL, that is shown as a share or as a mean whatever the kind of its column. */
void fray_figures_put_amount (FrayFigures *figures, FrayValue *number, gboolean is_share);
/* Three cells: the number of @figure, which is as fray_report_estimate() takes it, and its interval. */
void fray_figures_put_estimate (FrayFigures *figures, FrayValue *figure);
/* Ends the row with what @map has for the columns that are left. */
void fray_figures_put_rest (FrayFigures *figures, FrayValue *map);
void fray_figures_append_aligned (GString *text, const FrayFigures *figures);

/* Each of these adds the first lines of a headline, or some tables. */
void fray_tune_describe (GString *text, FrayValue *result, FrayValue *pack);
void fray_tune_tabulate (GPtrArray *tables, FrayValue *result, FrayValue *pack);
void fray_overview_describe (GString *text, FrayValue *result, FrayValue *pack);
void fray_overview_tabulate (GPtrArray *tables, FrayValue *result, FrayValue *pack);
/* @edits are as fray_edit_list_new() gives them. */
void fray_edits_tabulate (GPtrArray *tables, FrayValue *edits, FrayValue *pack);
