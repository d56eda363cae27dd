/* The command on many battles. */
#include "balance/fray-simulate.h"
#include "cli/fray-cli.h"
#include "engine/fray-battle.h"

#define USUAL_BATTLES 10000
#define MOST_BATTLES G_GUINT64_CONSTANT (1000000000000)
#define MOST_JOBS 1024

static char *
summarize (FrayValue *result)
{
  FrayValue *sides = fray_value_get (result, "sides");
  double battles = fray_value_get_number (result, "battles", 1);
  GString *text = g_string_new (NULL);
  int width = 8;

  FRAY_VALUE_EACH (side, sides)
    width = MAX (width, (int) strlen (fray_value_key_at (sides, side_index)));
  g_string_append_printf (text, _("%s: %.0f battles from seed %s\n"),
                                   fray_value_get_string (result, "encounter"), battles,
                                   fray_value_get_string (result, "seed"));
  FRAY_VALUE_EACH (side, sides) {
    FrayValue *interval = fray_value_get (side, "interval");
    g_string_append_printf (text, "  %-*s %6.2f%%  ", width, fray_value_key_at (sides, side_index),
                            100 * fray_value_get_number (side, "win_rate", 0));
    g_string_append_printf (text, _("(95%% interval %.2f to %.2f)\n"),
                                     100 * fray_value_number (fray_value_at (interval, 0), 0),
                                     100 * fray_value_number (fray_value_at (interval, 1), 0));
  }
  g_string_append_printf (text, "  %-*s %6.2f%%\n", width,
                          _("draws"), 100 * fray_value_get_number (result, "draws", 0) / battles);
  g_string_append_printf (text, _("A battle takes %.2f rounds and %.2f actions on average.\n"),
                                   fray_value_get_number (fray_value_get (result, "rounds"), "mean", 0),
                                   fray_value_get_number (result, "actions", 0) / battles);
  return g_string_free (text, FALSE);
}

FrayExit
fray_cli_simulate (FrayCli *cli)
{
  g_autofree char *battles = NULL;
  g_autofree char *seed = NULL;
  g_autofree char *jobs = NULL;
  const GOptionEntry options[] = {
    { "battles", 0, 0, G_OPTION_ARG_STRING, &battles, N_("How many to run; 10000 when left out"), "N" },
      { "seed", 0, 0, G_OPTION_ARG_STRING, &seed,
        N_("Seeds the whole batch; the encounter’s own when left out"), "N" },
        { "jobs", 0, 0, G_OPTION_ARG_STRING, &jobs,
          N_("How many threads; one for each core when left out"), "N" },
          { NULL },
      };
  g_autoptr (GError) error = NULL;
  guint64 threads = 0;

  if (!fray_cli_parse (cli, options))
    return FRAY_EXIT_USAGE;
  g_autoptr (FrayFile) pack = fray_cli_open_pack (cli, cli->arguments[1], &error);
  g_autoptr (FrayRules) rules = pack ? fray_cli_check (pack, &error) : NULL;
  if (!rules)
    return fray_cli_fail (error);

  FraySimulation simulation = { cli->arguments[2], USUAL_BATTLES,
                                fray_encounter_seed (fray_rules_get_encounter (rules, cli->arguments[2])) };
  if (!fray_cli_number ("--battles", battles, 1, MOST_BATTLES, &simulation.battles, &error) ||
      !fray_cli_number ("--seed", seed, 0, G_MAXUINT64, &simulation.seed, &error) ||
      !fray_cli_number ("--jobs", jobs, 1, MOST_JOBS, &threads, &error))
    return fray_cli_fail (error);
  simulation.jobs = threads;
  g_autoptr (FrayValue) result = fray_simulate (rules, &simulation, NULL, &error);
  if (!result)
    return fray_cli_fail (error);
  g_autofree char *text = summarize (result);
  return cli->json ? fray_cli_write_json (cli, result) : fray_cli_write_text (cli, text);
}
