/* What the report of a simulation adds for a campaign. @pack may be NULL, as in fray-report.h. */
#pragma once

#include "balance/fray-report.h"

/* "2. The Lair", for the stage at @index of @result. */
char *fray_report_name_stage (FrayValue *result, FrayValue *pack, guint index);
/* Appends the lines that open the headline, for a @result that has stages. */
void fray_report_describe_campaign (GString *text, FrayValue *result, FrayValue *pack);
/* Adds the tables "stages" and "left", if @result has stages. */
void fray_report_tabulate_campaign (GPtrArray *tables, FrayValue *result, FrayValue *pack);
