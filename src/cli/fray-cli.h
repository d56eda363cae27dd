/* What fray-cli's commands share. Results go to standard output, and messages to standard error.
 * A command prints and writes only through the functions here, never through stdio. */
#pragma once

#include "files/fray-file.h"
#include "record/fray-run.h"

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
  gboolean json, force, no_pack;
  GHashTable *packs_read; /* From a name to its FrayFile as it was first read, before --set. */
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
/* Brings @pack and its comments to the current version. One that is only run is left as it is, so that its
 * problems name the lines of its file. */
void fray_cli_upgrade (FrayFile *pack);
/* The pack of the first argument in the current version, without --set. Borrowed; fray_cli_open_pack() must
 * have read it. */
FrayFile *fray_cli_source (const FrayCli *cli);
/* Its root, which a command edits and then gives to fray_cli_save_pack(). Says that --set is not saved. */
FrayValue *fray_cli_pack_to_edit (const FrayCli *cli);
/* Checks a pack that is about to run, saying its problems. Fails if any is an error. */
FrayRules *fray_cli_check (const FrayFile *pack, GError **error);

/* Whatever its case. The name picks the format where no option does. */
gboolean fray_cli_output_ends_in (const FrayCli *cli, const char *ending);

/* Prints a message on standard error, ending its line and removing control characters. */
void fray_cli_say (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* Prints text for people on standard output, whatever --output says, removing control characters. */
FrayExit fray_cli_print (const char *text);
/* Whether any write to standard output has failed. */
gboolean fray_cli_output_has_failed (void);

/* Writes exact data, such as CSV or a picture, to the file @name, or to standard output if that is "-" or
 * NULL. It replaces a pack only with --force. */
gboolean fray_cli_write_file (const FrayCli *cli, const char *name, const char *data, gsize length,
                              GError **error);
/* The same to the file of --output. It says any error. */
FrayExit fray_cli_write (const FrayCli *cli, const char *data, gsize length);
FrayExit fray_cli_write_json (const FrayCli *cli, const FrayValue *value);
/* The same for text that people read, whose control characters are removed. */
FrayExit fray_cli_write_text (const FrayCli *cli, const char *text);
/* Writes @pack, an edit of the first argument, with its comments. @name may be that argument's file but,
 * without --force, no other pack's. */
FrayExit fray_cli_save_pack (const FrayCli *cli, const char *name, FrayValue *pack);
/* Refuse before a long job what would be refused after it: the file of --output, which fray_cli_parse()
 * checks, and the @name for fray_cli_save_pack(). */
gboolean fray_cli_check_output (const FrayCli *cli, GError **error);
gboolean fray_cli_check_save (const FrayCli *cli, const char *name, GError **error);

/* The option of each command that writes a replay. */
#define FRAY_NO_PACK_OPTION(cli)                                                                             \
  {                                                                                                          \
    "no-pack", 0, 0, G_OPTION_ARG_NONE, &(cli)->no_pack, N_ ("Leave the pack out of the replay"), NULL       \
  }
FrayExit fray_cli_write_replay (const FrayCli *cli, FrayValue *replay);
/* Says the problems of a replay that is being used all the same. */
void fray_cli_warn_of_replay (const FrayFile *file);
/* The replay with --json or --output, otherwise the log; and says how it failed, if it did. */
FrayExit fray_cli_write_run (const FrayCli *cli, const FrayRun *run);

FrayExit fray_cli_new (FrayCli *cli);
FrayExit fray_cli_recipe (FrayCli *cli);
FrayExit fray_cli_check_pack (FrayCli *cli);
FrayExit fray_cli_run (FrayCli *cli);
FrayExit fray_cli_play (FrayCli *cli);
FrayExit fray_cli_verify (FrayCli *cli);
FrayExit fray_cli_points (FrayCli *cli);
FrayExit fray_cli_fork (FrayCli *cli);
FrayExit fray_cli_diff (FrayCli *cli);
FrayExit fray_cli_add_test (FrayCli *cli);
FrayExit fray_cli_diagram (FrayCli *cli);
FrayExit fray_cli_convert (FrayCli *cli);
/* What `convert` does with an RPG Maker project, once its options are parsed. */
FrayExit fray_cli_import_project (const FrayCli *cli);
FrayExit fray_cli_write_back (FrayCli *cli);
FrayExit fray_cli_party (FrayCli *cli);
FrayExit fray_cli_levels (FrayCli *cli);
FrayExit fray_cli_export (FrayCli *cli);
FrayExit fray_cli_import (FrayCli *cli);
FrayExit fray_cli_resolve (FrayCli *cli);
FrayExit fray_cli_rule_book (FrayCli *cli);
FrayExit fray_cli_vectors (FrayCli *cli);
FrayExit fray_cli_simulate (FrayCli *cli);
FrayExit fray_cli_matrix (FrayCli *cli);
FrayExit fray_cli_sweep (FrayCli *cli);
FrayExit fray_cli_compare (FrayCli *cli);
FrayExit fray_cli_tune (FrayCli *cli);
FrayExit fray_cli_audit (FrayCli *cli);
FrayExit fray_cli_line_ups (FrayCli *cli);
FrayExit fray_cli_overview (FrayCli *cli);
FrayExit fray_cli_report (FrayCli *cli);
FrayExit fray_cli_merge (FrayCli *cli);
FrayExit fray_cli_test (FrayCli *cli);
