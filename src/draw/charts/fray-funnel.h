/* The charts of a campaign. */
#pragma once

#include "draw/charts/fray-chart.h"

/* If @result is the simulation of a campaign, adds to @charts its "funnel", the "losses" of each fight, and
 * what is "left" on reaching each. @pack may be NULL. */
void fray_funnel_add_charts (GPtrArray *charts, FrayValue *result, FrayValue *pack);
