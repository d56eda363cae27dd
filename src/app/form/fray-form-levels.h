/* The parts of the inspector that are about levels, and about how the computer plays a fighter. */
#pragma once

#include "app/form/fray-form-private.h"

/* fray-form-growth.c */

/* Sections for the fighter at @route: its stats at any level, with their curves; and the skills it learns. */
GtkWidget *fray_fighter_growth_new (FrayEditor *editor, const char *route);
GtkWidget *fray_fighter_learns_new (FrayEditor *editor, const char *route);
/* For the "growth" of a stat, with its title. */
GtkWidget *fray_form_stat_growth_new (FrayEditor *editor, const char *route, const FrayField *field);
/* The level of the side at @route, for an encounter's board. */
GtkWidget *fray_side_level_new (FrayEditor *editor, const char *route);

/* fray-form-curve.c */

/* For the curve at @route, which is a fighter's for a stat, or a stat's own. */
GtkWidget *fray_form_curve_new (FrayEditor *editor, const char *route);
/* Draws @line, an array of double with the value at each level from 1, and marks @level, which may be 0. For
 * a stat's own curve, the values are percentages. */
void fray_form_curve_show (GtkWidget *curve, GArray *line, guint level);

/* fray-form-ai.c: the section for the fighter at @route. */
GtkWidget *fray_fighter_ai_new (FrayEditor *editor, const char *route);

/* fray-form-ai-line.c: the rows of its table. @columns keeps their cells in line. */

typedef struct {
  GtkSizeGroup *groups[4];
} FrayAiColumns;

GtkWidget *fray_ai_header_new (FrayAiColumns *columns);
/* For the strategy's line at @route, in the table of the row @fighter. */
GtkWidget *fray_ai_line_new (FrayEditor *editor, const char *route, FrayRow *fighter, FrayAiColumns *columns);
/* @remark, which may be NULL, says why the chance is what it is. */
void fray_ai_line_show_chance (GtkWidget *line, const char *chance, const char *remark);
/* Offers the skills of @fighter, and then the pack's others. The id "" stands for any skill. */
void fray_ai_pick_skill (GtkWidget *button, FrayRow *fighter, FrayPicked picked, gpointer data);
/* Takes @root, and gives it with @skill among those of @fighter, unless that has or learns it. */
FrayValue *fray_ai_give_skill (FrayValue *root, FrayRow *fighter, const char *skill);
