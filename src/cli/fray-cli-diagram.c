/* The command that exports a diagram. */
#include "base/fray-error.h"
#include "cli/fray-cli-timeline.h"
#include "cli/fray-cli.h"
#include "draw/diagram/fray-diagram-export.h"
#include "formats/showdown/fray-showdown.h"

/* The options that pick a part of the diagram. They apply in this order. */
typedef struct {
  GStrv hidden;
  char *rounds, *from, *to, *rows;
} Range;

static void
clear_range (Range *range)
{
  g_strfreev (range->hidden);
  g_free (range->rounds);
  g_free (range->from);
  g_free (range->to);
  g_free (range->rows);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Range, clear_range)

static gboolean
hide (FrayDiagram *diagram, const char *wanted, GError **error)
{
  const FrayTimeline *timeline = fray_diagram_get_timeline (diagram);
  gboolean found = FALSE;

  for (guint i = 0; i < timeline->lifelines->len; i++) {
    g_autofree char *name = fray_timeline_lifeline_name (timeline, i, timeline->beats->len - 1);
    if (g_str_equal (name, wanted) ||
        g_strcmp0 (g_array_index (timeline->lifelines, FrayLifeline, i).id, wanted) == 0) {
      fray_diagram_hide_lifeline (diagram, i);
      found = TRUE;
    }
  }
  if (!found)
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("there is no lifeline “%s”"), wanted);
  return found;
}

/* Moves @row on to the first before @end that holds @text. */
static gboolean
find_row (const FrayDiagram *diagram, const char *text, guint *row, guint end, GError **error)
{
  for (; *row < end; ++*row) {
    g_autofree char *described = fray_diagram_describe (diagram, *row);
    if (strstr (described, text))
      return TRUE;
  }
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("no row in that range says “%s”"), text);
  return FALSE;
}

static GBytes *
export_range (FrayTimeline *timeline, const Range *range, FrayExportFormat format, GError **error)
{
  g_autoptr (FrayDiagram) diagram = fray_diagram_new (timeline);
  guint64 low = 0, high = G_MAXINT;
  guint first = 0, end = 0;

  for (guint i = 0; range->hidden && range->hidden[i]; i++)
    if (!hide (diagram, range->hidden[i], error))
      return NULL;
  if ((range->rounds && !fray_cli_span ("--round", range->rounds, 0, G_MAXINT, &low, &high, error)) ||
      !fray_export_find_rounds (diagram, low, high, &first, &end, error) ||
      (range->from && !find_row (diagram, range->from, &first, end, error)))
    return NULL;
  guint last = first;
  if (range->to && !find_row (diagram, range->to, &last, end, error))
    return NULL;
  end = range->to ? last + 1 : end;
  if (!range->rows)
    return fray_export_sequence (diagram, first, end, format, error);
  if (!fray_cli_span ("--rows", range->rows, 1, end - first, &low, &high, error))
    return NULL;
  return fray_export_sequence (diagram, first + low - 1, MIN (first + high, end), format, error);
}

static FrayExit
write_diagram (const FrayCli *cli, GBytes *bytes, FrayExportFormat format)
{
  g_autoptr (GError) error = NULL;
  guint parts = format == FRAY_EXPORT_MERMAID ? fray_export_count_parts (bytes) : 1;
  gboolean is_stream = g_str_equal (cli->output, "-") || (g_file_test (cli->output, G_FILE_TEST_EXISTS) &&
                                                          !g_file_test (cli->output, G_FILE_TEST_IS_REGULAR));

  if (is_stream && parts > 1)
    fray_cli_say (
      _ ("This is too long for one Mermaid diagram, so there are %u in a row. To render them, write "
         "them to a file, or use --format md."),
      parts);
  if (is_stream || format != FRAY_EXPORT_MERMAID)
    return fray_cli_write (cli, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  g_autoptr (GFile) file = g_file_new_for_path (cli->output);
  if (!fray_export_save (bytes, format, file, cli->force, &error))
    return fray_cli_fail (error);
  if (parts > 1) {
    g_autofree char *where = fray_export_describe_parts (file, parts);
    fray_cli_say ("%s", where);
  }
  return FRAY_EXIT_DONE;
}

FrayExit
fray_cli_diagram (FrayCli *cli)
{
  g_auto (Range) range = { 0 };
  g_autofree char *detail = NULL;
  g_autofree char *kind = NULL;
  /* clang-format off */
  const GOptionEntry options[] = {
    { "round", 0, 0, G_OPTION_ARG_STRING, &range.rounds, N_("Only this round, or these; 0 is the set-up"), "N[-M]" },
    { "from", 0, 0, G_OPTION_ARG_STRING, &range.from, N_("Begin at the first row that says this"), N_("TEXT") },
    { "to", 0, 0, G_OPTION_ARG_STRING, &range.to, N_("End at the next row that says this"), N_("TEXT") },
    { "rows", 0, 0, G_OPTION_ARG_STRING, &range.rows, N_("Only these of the rows that are left, from 1"), "N[-M]" },
    { "hide", 0, 0, G_OPTION_ARG_STRING_ARRAY, &range.hidden, N_("Leave out a lifeline, by its name or id; repeatable"), N_("NAME") },
    { "detail", 0, 0, G_OPTION_ARG_STRING, &detail, N_("Calls by default, if the replay verifies"), "actions|calls" },
    { "format", 0, 0, G_OPTION_ARG_STRING, &kind, N_("In place of the end of the output’s name"), "svg|png|pdf|puml|mmd|md" },
    { NULL },
  };
  /* clang-format on */
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = NULL;
  FrayExportFormat format = 0;
  if (!fray_cli_parse (cli, options))
    return FRAY_EXIT_USAGE;
  g_autofree char *name = kind ? g_strconcat (".", kind, NULL) : g_strdup (cli->output);
  if (!fray_cli_check_detail (detail, &error) || !fray_export_find_format (name, &format, &error))
    return fray_cli_fail (error);
  gboolean needs_replay = range.rounds || range.from || range.to || range.rows || range.hidden || detail;
  FrayFileKind wanted = needs_replay ? FRAY_FILE_REPLAY : FRAY_FILE_REPLAY | FRAY_FILE_PACK;
  g_autoptr (FrayFile) file = fray_showdown_open (cli->arguments[1], wanted, NULL, &error);
  if (!file)
    return fray_cli_fail (error);

  if (file->kind == FRAY_FILE_PACK) {
    bytes = fray_export_classes (file->root, format, &error);
  } else {
    fray_cli_warn_of_replay (file);
    g_autoptr (FrayTimeline) timeline = fray_cli_make_timeline (file->root, detail, &error);
    bytes = timeline ? export_range (timeline, &range, format, &error) : NULL;
  }
  g_prefix_error (&error, "%s: ", file->name);
  return bytes ? write_diagram (cli, bytes, format) : fray_cli_fail (error);
}
