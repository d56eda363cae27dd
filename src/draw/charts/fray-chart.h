/* A chart, drawn with cairo: the same in the window and in a file. Its colours are told apart with any kind
 * of colour blindness, and none carries a meaning alone. */
#pragma once

#include "base/fray-value.h"
#include "draw/paint/fray-paint.h"

#define FRAY_CHART_MOST_SERIES 4

typedef enum {
  FRAY_CHART_COLUMNS, /* Upright bars: a group for each label, with one bar for each series. */
  FRAY_CHART_ROWS,    /* A level bar for each label, with its interval. */
  FRAY_CHART_CURVE,   /* Points at `x`, in rising order, with a band. */
  FRAY_CHART_MAP,     /* A row for each label, and a column for each series. */
  FRAY_CHART_STEPS,   /* A point for each label, with its interval, joined by a line. */
  FRAY_CHART_BOARD,   /* Marks on the cells of a board; see fray-board-charts.h. */
} FrayChartKind;

typedef struct {
  guint label, series;
  double x, value, low, high;
  char *tip;
  char *seed;      /* Of a battle that it stands for, or NULL. */
  FrayBox box;     /* Where it is pointed at, as last drawn. */
  char *encounter; /* That it stands for, or NULL. */
  char *text;      /* Written beside a level bar, or NULL. */
  /* The stretch in which the value should lie, if the second is above the first. It is shaded. */
  double wanted_from, wanted_to;
  gboolean is_broken; /* A test has found it outside that stretch. */
  gboolean is_faint;  /* It is out of date. */
} FrayChartMark;

typedef struct {
  FrayChartKind kind;
  const char *id;
  char *title, *x_title, *y_title;
  const char *unit;           /* "%" or "": what follows a value. Values are in that unit. */
  double goal;                /* A value to rule a line at, or NAN. */
  GPtrArray *labels, *series; /* Of strings. */
  GArray *marks;
  GArray *colors;      /* Of FrayColor, by series. While it is empty, the usual ones are taken. */
  double x_from, x_to; /* A curve's axis, if the second is above the first; otherwise that of its marks. */
  gboolean is_dull;    /* It has nothing to show, and is drawn only when it is asked for by its id. */
  FrayValue *board;    /* As a replay has it, or NULL. */
} FrayChart;

FrayChart *fray_chart_new (FrayChartKind kind, const char *id, const char *title, const char *x_title,
                           const char *y_title);
void fray_chart_free (FrayChart *chart);
/* Takes the dull ones out of an array that owns its charts. */
void fray_charts_drop_dull (GPtrArray *charts);
/* The height that suits it. */
int fray_chart_get_height (const FrayChart *chart);
/* Whether it needs the whole width of a page, and not half. */
gboolean fray_chart_is_wide (const FrayChart *chart);
/* Fills in the marks' boxes too. */
void fray_chart_draw (FrayChart *chart, cairo_t *cr, double width, double height, const FrayPalette *palette);
/* The bytes of a light picture in the format that @name ends with: .svg or .png. */
GBytes *fray_chart_export (FrayChart *chart, const char *name, GError **error);
/* The same at a size of your own. */
GBytes *fray_chart_export_sized (FrayChart *chart, const char *name, int width, int height, GError **error);
