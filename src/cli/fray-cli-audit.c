/* The lab's commands that search: audit and line-ups. */
#include "balance/fray-audit.h"
#include "balance/fray-report.h"
#include "cli/fray-cli-lab.h"

/* Longer changes, such as a whole strategy, are left to --json. */
#define LONGEST_CHANGES 400

static void
append_word (GString *text, const char *word)
{
  gboolean is_plain = *word && !word[strspn (word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-./=")];
  g_autofree char *quoted = is_plain ? g_strdup (word) : g_shell_quote (word);

  g_string_append_printf (text, " %s", quoted);
}

static void
append_set (GString *text, const char *assignment)
{
  g_string_append (text, " --set");
  append_word (text, assignment);
}

/* The command that runs the battle of @example, after @changes if there are any. NULL if it is too long. */
static char *
make_command (const FrayCli *cli, FrayValue *example, FrayValue *changes)
{
  g_autoptr (GString) text = g_string_new ("fray-cli run");

  append_word (text, cli->arguments[1]);
  append_word (text, cli->arguments[2]);
  g_string_append_printf (text, " --seed %s", fray_value_get_string (example, "seed"));
  for (guint i = 0; cli->sets && cli->sets[i]; i++)
    append_set (text, cli->sets[i]);
  gsize usual = text->len;
  FRAY_VALUE_EACH (change, changes)
    append_set (text, fray_value_string (change));
  return text->len - usual <= LONGEST_CHANGES ? g_strdup (text->str) : NULL;
}

static void
append_finding (GString *text, const FrayCli *cli, FrayValue *finding, guint number)
{
  FrayValue *example = fray_value_get (finding, "example"), *changes = fray_value_get (example, "changes");
  g_autofree char *before = make_command (cli, example, fray_value_get (example, "changes_before"));
  g_autofree char *after = make_command (cli, example, changes);

  g_string_append_printf (text, "\n%u. %s\n   %s: %s\n   ", number,
                          fray_value_get_string (finding, "message"), fray_value_get_string (finding, "kind"),
                          fray_value_get_string (finding, "path"));
  g_string_append_printf (text, _ ("Example: %s\n"), before ? before : "");
  if (fray_value_length (changes) == 0)
    return;
  g_string_append (text, "   ");
  if (after)
    g_string_append_printf (text, _ ("Changed: %s\n"), after);
  else
    g_string_append (text, _ ("Changed: add --set for each of the example’s “changes” in --json\n"));
}

static char *
describe_audit (FrayLab *lab, FrayValue *result)
{
  g_autofree char *headline = fray_report_headline (result, fray_rules_get_pack (lab->rules));
  g_autofree char *tables = fray_report_tables_text (result);
  GString *text = g_string_append_c (g_string_new (headline), '\n');

  FRAY_VALUE_EACH (finding, fray_value_get (result, "findings"))
    append_finding (text, lab->cli, finding, finding_index + 1);
  g_string_append (text, tables);
  return g_string_free (text, FALSE);
}

FrayExit
fray_cli_audit (FrayCli *cli)
{
  g_auto (FrayLab) lab = { cli, .describe = describe_audit };

  if (!fray_lab_parse (&lab, FRAY_LAB_RUNS | FRAY_LAB_SIDE, NULL))
    return FRAY_EXIT_USAGE;
  if (!fray_lab_begin (&lab, FRAY_USUAL_SEARCH_BATTLES))
    return fray_lab_end (&lab, NULL);
  return fray_lab_end (&lab, fray_audit (lab.rules, &lab.simulation, NULL, &lab.error));
}

FrayExit
fray_cli_line_ups (FrayCli *cli)
{
  g_auto (FrayLab) lab = { cli };
  g_autofree char *names = NULL;
  g_autofree char *count = NULL;
  guint64 size = 0;
  /* clang-format off */
  const GOptionEntry options[] = {
    FRAY_OPTION ("pool", STRING, &names, N_("Who may be in a party; every fighter when left out"), "A,B,…"),
    FRAY_OPTION ("size", STRING, &count, N_("How many are in a party; as many as the side has when left out"), "N"),
    { NULL } };
  /* clang-format on */

  if (!fray_lab_parse (&lab, FRAY_LAB_RUNS | FRAY_LAB_SIDE, options))
    return FRAY_EXIT_USAGE;
  if (!fray_cli_number ("--size", count, 1, FRAY_MOST_CELLS, &size, &lab.error) ||
      !fray_lab_begin (&lab, FRAY_USUAL_SEARCH_BATTLES))
    return fray_lab_end (&lab, NULL);
  g_auto (GStrv) pool = fray_lab_split_names (names);
  return fray_lab_end (
    &lab, fray_line_ups (lab.rules, &lab.simulation, (const char **) pool, (guint) size, NULL, &lab.error));
}
