/* The diff command: two replays from their first difference. */
#include "cli/fray-cli.h"
#include "replay/fray-diff.h"

static const char *const sides[] = { "left", "right" };

static FrayReplay *
open_replay (const char *name, GError **error)
{
  g_autoptr (FrayFile) file = fray_file_open (name, FRAY_FILE_REPLAY, NULL, error);

  if (!file)
    return NULL;
  fray_cli_warn_of_replay (file);
  FrayReplay *replay = fray_replay_new (file->root, NULL, error);
  g_prefix_error (error, "%s: ", file->name);
  return replay;
}

static FrayState
end_of (const FrayDiff *diff, guint side)
{
  return fray_state_at (diff->replays[side], G_MAXUINT);
}

static FrayValue *
as_json (const FrayDiff *diff)
{
  FrayValue *result = fray_value_new_map ();

  fray_value_add (result, "same", fray_value_new_bool (diff->same));
  if (!diff->same) {
    FrayValue *first = fray_value_add (result, "first", fray_value_new_map ());
    fray_value_add_number (first, "round", diff->round);
    fray_value_add_number (first, "after_seq", diff->seq);
    for (guint i = 0; i < 2; i++)
      fray_value_add_string (first, sides[i], diff->first[i]);
  }
  FrayValue *outcomes = fray_value_add (result, "outcomes", fray_value_new_map ());
  for (guint i = 0; i < 2; i++)
    fray_value_add (outcomes, sides[i], fray_value_ref (fray_value_get (diff->replays[i]->root, "outcome")));
  fray_value_add (result, "end", fray_diff_states (end_of (diff, 0), end_of (diff, 1)));

  FrayValue *lines = fray_value_add (result, "lines", fray_value_new_list ());
  for (guint k = diff->first_row; !diff->same && k < diff->rows->len; k++) {
    FrayValue *line = fray_value_append (lines, fray_value_new_map ());
    for (guint i = 0; i < 2; i++)
      fray_value_add_string (line, sides[i], g_array_index (diff->rows, FrayDiffRow, k).text[i]);
  }
  return result;
}

/* One side's lines of the rows from @first up to @end, each after @sign. */
static void
append_side (GString *text, const FrayDiffRow *first, const FrayDiffRow *end, guint side, char sign)
{
  for (const FrayDiffRow *row = first; row < end; row++)
    if (row->text[side])
      g_string_append_printf (text, "%c %*s%s\n", sign, (int) row->depth[side] * 2, "", row->text[side]);
}

/* As in a unified diff, a run of rows that differ is given for the left, and then for the right. */
static void
append_lines (const FrayDiff *diff, GString *text)
{
  const FrayDiffRow *rows = (const FrayDiffRow *) diff->rows->data;

  for (guint from = diff->first_row, to = from; from < diff->rows->len; from = to) {
    while (to < diff->rows->len && rows[to].differs == rows[from].differs)
      to++;
    if (rows[from].differs) {
      append_side (text, rows + from, rows + to, 0, '-');
      append_side (text, rows + from, rows + to, 1, '+');
    } else {
      append_side (text, rows + from, rows + to, 0, ' ');
    }
  }
}

static char *
as_text (const FrayDiff *diff, char **names)
{
  if (diff->same)
    return g_strdup (_ ("The two battles are the same.\n"));
  g_autoptr (FrayValue) end = fray_diff_states (end_of (diff, 0), end_of (diff, 1));
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "--- %s\n+++ %s\n", names[0], names[1]);
  g_string_append_printf (text, _ ("They first differ in round %u:\n"), diff->round);
  g_string_append_printf (text, "- %s\n+ %s\n\n%s", diff->first[0], diff->first[1], _ ("From there on:\n"));
  append_lines (diff, text);
  if (fray_value_length (end) > 0)
    g_string_append_printf (text, "\n%s", _ ("At the end:\n"));
  FRAY_VALUE_EACH (difference, end) {
    g_auto (GStrv) words = fray_diff_words (end_of (diff, 0), end_of (diff, 1), difference);
    g_string_append_printf (text, "  %s: %s | %s\n", words[0], words[1], words[2]);
  }
  return g_string_free (text, FALSE);
}

FrayExit
fray_cli_diff (FrayCli *cli)
{
  g_autoptr (GError) error = NULL;

  if (!fray_cli_parse (cli, NULL))
    return FRAY_EXIT_USAGE;
  g_autoptr (FrayReplay) left = open_replay (cli->arguments[1], &error);
  g_autoptr (FrayReplay) right = left ? open_replay (cli->arguments[2], &error) : NULL;
  if (!right)
    return fray_cli_fail (error);

  g_autoptr (FrayDiff) diff = fray_diff_new (left, right);
  g_autoptr (FrayValue) json = cli->json ? as_json (diff) : NULL;
  g_autofree char *text = cli->json ? NULL : as_text (diff, cli->arguments + 1);
  FrayExit status = json ? fray_cli_write_json (cli, json) : fray_cli_write_text (cli, text);
  return status == FRAY_EXIT_DONE && !diff->same ? FRAY_EXIT_NO : status;
}
