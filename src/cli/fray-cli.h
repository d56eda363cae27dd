/* What fray-cli's commands share. Results go to standard output, and messages to standard error. */
#pragma once

#include "model/fray-file.h"
#include "replay/fray-run.h"

#include <glib/gi18n.h>

typedef enum {
  FRAY_EXIT_DONE = 0,
  FRAY_EXIT_NO = 1,    /* The answer is no, or a rule failed in battle. */
  FRAY_EXIT_USAGE = 2, /* Bad usage or unreadable input. */
} FrayExit;

typedef struct FrayCommand FrayCommand;

typedef struct {
  const FrayCommand *command;
  GStrv arguments; /* Without the options, once they are parsed; the first is the command's name. */
  GStrv sets;
  char *output;
  gboolean json;
} FrayCli;

/* The shared options that a command takes. */
enum {
  FRAY_TAKES_SET = 1 << 0,
  FRAY_TAKES_JSON = 1 << 1,
  FRAY_TAKES_OUTPUT = 1 << 2,
  FRAY_NEEDS_OUTPUT = 1 << 3 | FRAY_TAKES_OUTPUT,
  FRAY_WRITES_PACK = 1 << 4, /* So its output may be the pack that it reads. */
};

struct FrayCommand {
  const char *name;
  const char *usage, *summary; /* Untranslated. */
  guint fewest, most;          /* Arguments. */
  guint takes;
  FrayExit (*run) (FrayCli *cli);
};

/* Each command calls this first, with its own options or NULL. On FALSE it has said what is wrong. */
gboolean fray_cli_parse (FrayCli *cli, const GOptionEntry *options);
/* Says @error, and gives the exit code for its kind. */
FrayExit fray_cli_fail (const GError *error);
/* Reads the value of a numeric option into @number, unless @text is NULL. */
gboolean fray_cli_number (const char *option, const char *text, guint64 least, guint64 most, guint64 *number,
                          GError **error);

/* Replaces *@pack with what --set makes of it. */
gboolean fray_cli_apply_sets (const FrayCli *cli, FrayValue **pack, GError **error);
/* Opens a pack and applies --set. */
FrayFile *fray_cli_open_pack (const FrayCli *cli, const char *name, GError **error);
/* Checks a pack that is about to run, saying its problems. Fails if any is an error. */
FrayRules *fray_cli_check (const FrayFile *pack, GError **error);

/* Whatever its case. The name picks the format where no option does. */
gboolean fray_cli_output_ends_in (const FrayCli *cli, const char *ending);
/* Writes to the file of --output, or to standard output if that is "-" or not given. */
FrayExit fray_cli_write (const FrayCli *cli, const char *data, gsize length);
FrayExit fray_cli_write_text (const FrayCli *cli, const char *text);
FrayExit fray_cli_write_json (const FrayCli *cli, const FrayValue *value);
/* The replay with --json or --output, otherwise the log; and says how it failed, if it did. */
FrayExit fray_cli_write_run (const FrayCli *cli, const FrayRun *run);

FrayExit fray_cli_new (FrayCli *cli);
FrayExit fray_cli_check_pack (FrayCli *cli);
FrayExit fray_cli_run (FrayCli *cli);
FrayExit fray_cli_verify (FrayCli *cli);
FrayExit fray_cli_points (FrayCli *cli);
FrayExit fray_cli_fork (FrayCli *cli);
FrayExit fray_cli_diff (FrayCli *cli);
FrayExit fray_cli_add_test (FrayCli *cli);
FrayExit fray_cli_diagram (FrayCli *cli);
FrayExit fray_cli_convert (FrayCli *cli);
FrayExit fray_cli_export (FrayCli *cli);
FrayExit fray_cli_import (FrayCli *cli);
FrayExit fray_cli_simulate (FrayCli *cli);
FrayExit fray_cli_matrix (FrayCli *cli);
FrayExit fray_cli_sweep (FrayCli *cli);
FrayExit fray_cli_compare (FrayCli *cli);
FrayExit fray_cli_tune (FrayCli *cli);
FrayExit fray_cli_merge (FrayCli *cli);
FrayExit fray_cli_test (FrayCli *cli);
