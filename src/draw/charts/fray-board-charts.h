/* Charts of the kind FRAY_CHART_BOARD. */
#pragma once

#include "draw/charts/fray-chart.h"

/* Adds those of a simulation's "boards". */
void fray_chart_boards (GPtrArray *charts, FrayValue *result, FrayValue *pack);

/* The map and its marks, within @plot. */
void fray_board_chart_draw (FrayChart *chart, cairo_t *cr, const FrayPalette *palette, FrayBox plot);
/* The shape of @series, about as large as the square @box. */
void fray_board_chart_draw_mark (cairo_t *cr, FrayBox box, guint series, FrayColor color);
