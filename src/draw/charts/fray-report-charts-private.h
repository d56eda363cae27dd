/* What the files that chart the lab's results share. */
#pragma once

#include "draw/charts/fray-report-charts.h"

/* Returns @chart. */
FrayChart *fray_charts_add (GPtrArray *charts, FrayChart *chart);
/* Adds @mark with the value and interval of @figure, which is as fray_report_estimate() takes it. Gives the
 * chart that figure's unit. The mark lasts until the next is added. */
FrayChartMark *fray_chart_add_figure (FrayChart *chart, FrayChartMark mark, const char *name,
                                      FrayValue *figure);
/* The same, with a label of its own. */
FrayChartMark *fray_chart_add_row (FrayChart *chart, guint series, const char *name, FrayValue *figure);
/* Gives the chart's next series the colour that the side @id of @result has on the stage. */
void fray_chart_add_side_color (FrayChart *chart, FrayValue *result, FrayValue *pack, const char *id);

/* fray-simulation-charts.c */
void fray_chart_simulation (GPtrArray *charts, FrayValue *result, FrayValue *pack);

/* fray-audit-charts.c */
void fray_chart_audit (GPtrArray *charts, FrayValue *result, FrayValue *pack);
void fray_chart_line_ups (GPtrArray *charts, FrayValue *result, FrayValue *pack);
