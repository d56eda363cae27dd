/* The studies that search: for what is wrong with a game, and for its best party. docs/audit.md describes
 * both results. Both give partial results to a progress that is watched. */
#pragma once

#include "balance/fray-simulate.h"

/* For confirming one finding or one party. All else that they play is in proportion. */
#define FRAY_USUAL_SEARCH_BATTLES 2000
#define FRAY_MOST_SEARCH_BATTLES 1000000

/* Gives the result as `audit --json` prints it. Each of its "findings" has its sentence as "message". */
FrayValue *fray_audit (FrayRules *rules, const FraySimulation *simulation, GCancellable *cancellable,
                       GError **error);

/* Races the parties of @size that can be made from @pool, in the places of the simulation's side. With no
 * @pool, every fighter is in it. With a @size of 0, a party is as large as the side now is. */
FrayValue *fray_line_ups (FrayRules *rules, const FraySimulation *simulation, const char *const *pool,
                          guint size, GCancellable *cancellable, GError **error);

/* For fray-report.h: the first lines of each headline, and the tables. */
void fray_audit_describe (GString *text, FrayValue *result, FrayValue *pack);
void fray_line_ups_describe (GString *text, FrayValue *result, FrayValue *pack);
void fray_audit_tabulate (GPtrArray *tables, FrayValue *result, FrayValue *pack);
void fray_line_ups_tabulate (GPtrArray *tables, FrayValue *result, FrayValue *pack);
/* A short name for one of an audit's "findings", or of its "things". */
char *fray_audit_name_entry (FrayValue *result, FrayValue *pack, FrayValue *entry);
char *fray_line_ups_name_party (FrayValue *pack, FrayValue *members);
