/* The charts of a result of the lab. */
#pragma once

#include "balance/fray-report.h"
#include "draw/charts/fray-chart.h"

/* An array of FrayChart, the chief one first. */
GPtrArray *fray_report_charts (FrayValue *result, FrayValue *pack);
