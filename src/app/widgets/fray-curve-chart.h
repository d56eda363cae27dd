/* A chart of a value by level, whose points are moved with the pointer or the keys.
 *
 * The first point is at level 1, and stays there. It emits "edited" once for each drag or key, and "selected"
 * when another point becomes the selected one. */
#pragma once

#include <gtk/gtk.h>

#define FRAY_TYPE_CURVE_CHART (fray_curve_chart_get_type ())
G_DECLARE_FINAL_TYPE (FrayCurveChart, fray_curve_chart, FRAY, CURVE_CHART, GtkDrawingArea)

typedef struct {
  guint level;
  double value;
} FrayChartPoint;

/* @unit follows each value that is shown, and must outlive the chart. */
GtkWidget *fray_curve_chart_new (const char *unit);
/* The line to draw: an array of double, with a value for each level from 1. The chart ends where it does. */
void fray_curve_chart_set_line (FrayCurveChart *chart, GArray *line);
/* An array of FrayChartPoint, by level. With none, the chart is only to be looked at. Both are copied. */
void fray_curve_chart_set_points (FrayCurveChart *chart, GArray *points);
const GArray *fray_curve_chart_get_points (FrayCurveChart *chart);
/* NULL while there are no points. */
const FrayChartPoint *fray_curve_chart_get_selected (FrayCurveChart *chart);
/* Marks a level with an upright line. */
void fray_curve_chart_mark_level (FrayCurveChart *chart, guint level);
