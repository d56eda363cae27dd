/* A result of the lab for people: as sentences and tables. The window and the command line share
 * them.
 *
 * Where @pack is given, things go by their names in it; with NULL, by their ids. */
#pragma once

#include "base/fray-value.h"

typedef struct {
  const char *id, *title;
  FrayValue *keys, *titles; /* Of the columns: for programs, and for people. */
  /* A letter for each column: t for text, v for a value of the pack, n for a number, % for a share, and p for
   * a difference of shares. */
  GString *kinds;
  FrayValue *cells; /* Row after row. */
} FrayFigures;

/* The finding, in a line or a few. */
char *fray_report_headline (FrayValue *result, FrayValue *pack);
/* A line on why the figures of @result may mislead, or NULL. The headline has it, given a pack. */
const char *fray_report_caveat (FrayValue *result, FrayValue *pack);
/* An array of FrayFigures, the chief one first. */
GPtrArray *fray_report_tables (FrayValue *result, FrayValue *pack);
/* The headline and tables, for a terminal. Things go by their ids; @pack, if any, is for the caveat. */
char *fray_report_text (FrayValue *result, FrayValue *pack);
/* The tables alone, each after an empty line. */
char *fray_report_tables_text (FrayValue *result);
/* Adds a table with a row for each map in @rows. @keys name its columns, with spaces between them. */
void fray_report_add_table (GPtrArray *tables, const char *id, const char *title, const char *keys,
                            FrayValue *rows);

guint fray_figures_count_rows (const FrayFigures *figures);
/* A cell as people read it. */
char *fray_figures_show (const FrayFigures *figures, guint row, guint column);
char *fray_figures_to_csv (const FrayFigures *figures);

/* Parts that the tables and the charts share. */
gboolean fray_report_is (FrayValue *result, const char *report);
const char *fray_report_name_row (FrayValue *pack, const char *table, const char *id);
const char *fray_report_name_side (FrayValue *result, FrayValue *pack, const char *id);
char *fray_report_name_fighter (FrayValue *result, FrayValue *pack, FrayValue *fighter);
char *fray_report_name_path (FrayValue *result, FrayValue *pack, const char *path);
char *fray_report_name_axis (FrayValue *result, FrayValue *pack, guint axis);
/* A value on an axis. */
char *fray_report_name_value (FrayValue *result, FrayValue *pack, FrayValue *value);
/* With two decimals, unless those would show it as 0 or run to too many digits. */
char *fray_report_mean (double mean);
/* What the study is about, such as "Win rate of Heroes". */
char *fray_report_name_subject (FrayValue *result, FrayValue *pack);
char *fray_report_name_goal (FrayValue *result, FrayValue *pack, FrayValue *goal);

/* A figure is a map with a "difference", a "win_rate", a "mean" or a "value", and most often an "interval".
 * It is a share unless its "share" is false. */
double fray_report_get_number (FrayValue *figure);
gboolean fray_report_is_share (FrayValue *figure);
/* Whether a difference is more than luck explains. */
gboolean fray_report_stands_out (FrayValue *figure);
/* The figure that @result is about, in one of its cells or trials. Borrowed. */
FrayValue *fray_report_figure (FrayValue *result, FrayValue *entry);
/* The player's win rate in one of an overview's "encounters", or NULL. Borrowed. */
FrayValue *fray_overview_get_rate (FrayValue *entry);
/* Such as "52.1% (51.1 to 53.1)". */
char *fray_report_estimate (FrayValue *map);
/* A new such map, for the weight of one of a result's "stats". */
FrayValue *fray_report_weight (FrayValue *stat);
