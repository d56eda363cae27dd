/* The command that exports a diagram. */
#include "cli/fray-cli.h"
#include "diagram/fray-diagram-export.h"
#include "replay/fray-showdown.h"

static gboolean
read_rounds (const char *text, guint64 *first, guint64 *last, GError **error)
{
  g_auto (GStrv) ends = g_strsplit (text, "-", 2);

  return fray_cli_number ("--round", *ends ? *ends : "", 0, G_MAXINT, first, error) &&
         fray_cli_number ("--round", ends[ends[1] ? 1 : 0], *first, G_MAXINT, last, error);
}

static FrayTimeline *
make_timeline (FrayValue *root, const char *detail, GError **error)
{
  g_autoptr (FrayReplay) replay = fray_replay_new (root, NULL, error);
  gboolean needs_calls = g_strcmp0 (detail, "calls") == 0;

  if (!replay)
    return NULL;
  g_autoptr (FrayRun) run = fray_run_verify (root, NULL, TRUE, NULL, needs_calls ? error : NULL);
  if (needs_calls && !run) {
    g_prefix_error (error, _ ("its calls cannot be shown: "));
    return NULL;
  }
  return fray_timeline_new (replay, run, detail && !needs_calls ? FRAY_DETAIL_ACTIONS : FRAY_DETAIL_CALLS);
}

FrayExit
fray_cli_diagram (FrayCli *cli)
{
  g_autofree char *rounds = NULL;
  g_autofree char *detail = NULL;
  g_autofree char *kind = NULL;
  /* clang-format off */
  const GOptionEntry options[] = {
    { "round", 0, 0, G_OPTION_ARG_STRING, &rounds, N_("Only this round, or these; 0 is the set-up"), "N[-M]" },
    { "detail", 0, 0, G_OPTION_ARG_STRING, &detail, N_("Calls by default, if the replay verifies"), "actions|calls" },
    { "format", 0, 0, G_OPTION_ARG_STRING, &kind, N_("In place of the end of the output’s name"), "svg|png|pdf|puml|mmd" },
    { NULL },
  };
  /* clang-format on */
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = NULL;
  FrayExportFormat format = 0;
  guint64 first = 0, last = G_MAXINT;

  if (!fray_cli_parse (cli, options))
    return FRAY_EXIT_USAGE;
  g_autofree char *name = kind ? g_strconcat (".", kind, NULL) : g_strdup (cli->output);
  if (detail && !g_str_equal (detail, "actions") && !g_str_equal (detail, "calls"))
    g_set_error (&error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("--detail takes “actions” or “calls”, not “%s”"), detail);
  if (error || !fray_export_find_format (name, &format, &error) ||
      (rounds && !read_rounds (rounds, &first, &last, &error)))
    return fray_cli_fail (error);
  FrayFileKind wanted = rounds || detail ? FRAY_FILE_REPLAY : FRAY_FILE_REPLAY | FRAY_FILE_PACK;
  g_autoptr (FrayFile) file = fray_showdown_open (cli->arguments[1], wanted, NULL, &error);
  if (!file)
    return fray_cli_fail (error);

  if (file->kind == FRAY_FILE_PACK) {
    bytes = fray_export_classes (file->root, format, &error);
  } else {
    g_autoptr (FrayTimeline) timeline = make_timeline (file->root, detail, &error);
    bytes = timeline ? fray_export_sequence (timeline, first, last, format, &error) : NULL;
  }
  g_prefix_error (&error, "%s: ", file->name);
  return bytes ? fray_cli_write (cli, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes))
               : fray_cli_fail (error);
}
