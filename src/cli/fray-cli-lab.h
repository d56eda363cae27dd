/* What the commands of the balance lab share: their options, progress, and the forms of their results. */
#pragma once

#include "balance/fray-lab.h"
#include "cli/fray-cli.h"

/* clang-format off */
#define FRAY_OPTION(name, kind, place, help, value) { name, 0, 0, G_OPTION_ARG_##kind, place, help, value }
/* clang-format on */

/* The shared options that a command takes besides those for its result. */
enum {
  FRAY_LAB_RUNS = 1 << 0,
  FRAY_LAB_SHARDS = 1 << 1,
  FRAY_LAB_SIDE = 1 << 2,
  FRAY_LAB_STATISTIC = 1 << 3,
  FRAY_LAB_OWN_OUTPUT = 1 << 4, /* It has no tables or charts to pick from. */
};

typedef struct FrayLab {
  FrayCli *cli;
  char *(*describe) (struct FrayLab *lab, FrayValue *result); /* For text other than the usual. */
  char *battles, *seed, *jobs, *shard, *side, *statistic, *table;
  GStrv charts;
  gboolean csv;

  FrayRules *rules;
  FraySimulation simulation;
  FrayProgress progress;
  GThread *ticker; /* Shows the progress, when there is a terminal to show it on. */
  GAsyncQueue *stop;
  GError *error;
} FrayLab;

void fray_lab_clear (FrayLab *lab);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FrayLab, fray_lab_clear)

/* As fray_cli_parse(). */
gboolean fray_lab_parse (FrayLab *lab, guint takes, const GOptionEntry *options);
/* Reads "60%" or "0.6" into @share, unless @text is NULL. */
gboolean fray_lab_share (FrayLab *lab, const char *option, const char *text, double *share);
/* The same for a margin of error. It refuses "0.5", which is more likely meant as half a point than as 50. */
gboolean fray_lab_margin (FrayLab *lab, const char *option, const char *text, double *margin);
/* The names in "a,b", or NULL for NULL. */
GStrv fray_lab_split_names (const char *text);
/* Sets the error for bad usage. Returns FALSE. */
gboolean fray_lab_refuse (FrayLab *lab, const char *message);
/* Opens the pack and fills in the simulation, with @battles unless an option says otherwise. */
gboolean fray_lab_begin (FrayLab *lab, guint64 battles);
/* The same for another @encounter than the second argument, or for NULL. */
gboolean fray_lab_begin_with (FrayLab *lab, const char *encounter, guint64 battles);
void fray_lab_stop_progress (FrayLab *lab);
/* Writes @result, which it takes; or, if that is NULL, says the error. */
FrayExit fray_lab_end (FrayLab *lab, FrayValue *result);
