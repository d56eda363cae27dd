/* A chart that can be pointed at or walked with the arrow keys, and saved. A mark that stands for a battle
 * opens it, by the action "result.open". */
#pragma once

#include "draw/charts/fray-chart.h"

#include <gtk/gtk.h>

#define FRAY_TYPE_CHART_VIEW (fray_chart_view_get_type ())
G_DECLARE_FINAL_TYPE (FrayChartView, fray_chart_view, FRAY, CHART_VIEW, GtkBox)

/* Takes @chart. */
GtkWidget *fray_chart_view_new (FrayChart *chart);
