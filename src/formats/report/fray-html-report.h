/* A report on a pack's balance, as one HTML file that needs no network and no script. */
#pragma once

#include "balance/fray-simulate.h"

typedef struct {
  /* How a command line names the pack, quoted for a shell, with any --set; or NULL for a file named by its
   * id. */
  const char *pack_arguments;
  gboolean own_seeds; /* Each encounter runs from its own seed, and not from the simulation's. */
  gboolean skips_audit;
  const char *const *audited; /* The ids of the encounters to audit; NULL for all. */
  FrayRules *earlier;         /* A version to compare with, or NULL. */
  const char *earlier_name;   /* Of its file, or NULL if it has none. */
} FrayReportOptions;

/* Measures all that the report tells, and gives its text. The same pack and options give the same bytes. The
 * simulation's encounter is not used. */
char *fray_html_report_new (FrayRules *rules, const FraySimulation *simulation,
                            const FrayReportOptions *options, GCancellable *cancellable, GError **error);
