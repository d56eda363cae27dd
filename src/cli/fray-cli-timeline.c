/* Reads spans and details, and makes a replay's timeline to match. */
#include "cli/fray-cli-timeline.h"

#include "cli/fray-cli.h"

gboolean
fray_cli_span (const char *option, const char *text, guint64 least, guint64 most, guint64 *first,
               guint64 *last, GError **error)
{
  g_auto (GStrv) ends = g_strsplit (text, "-", 2);

  if (!fray_cli_number (option, ends[0] ? ends[0] : "", least, most, first, error))
    return FALSE;
  return fray_cli_number (option, ends[1] ? ends[1] : ends[0], *first, G_MAXINT, last, error);
}

gboolean
fray_cli_check_detail (const char *detail, GError **error)
{
  if (!detail || g_str_equal (detail, "actions") || g_str_equal (detail, "calls"))
    return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("--detail takes “actions” or “calls”, not “%s”"), detail);
  return FALSE;
}

FrayTimeline *
fray_cli_make_timeline (FrayValue *root, const char *detail, GError **error)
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
