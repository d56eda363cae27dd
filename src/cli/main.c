/* fray-cli: finds the command and runs it. */
#include "base/fray-language.h"
#include "base/fray-system.h"
#include "cli/fray-cli.h"
#include "fray-config.h"

/* clang-format off */
static const FrayCommand commands[] = {
  { "new", N_("SAMPLE --output FILE"), N_("Copy a sample or any pack, in the current form; “empty” is a pack with no rows"),
    1, 1, FRAY_TAKES_SET | FRAY_NEEDS_OUTPUT | FRAY_WRITES_PACK, fray_cli_new },
  { "recipe", N_("PACK [RECIPE] [INPUT=VALUE…]"), N_("List a pack’s recipes, or show one’s form; with --output, apply it"),
    1, G_MAXUINT, FRAY_TAKES_OUTPUT | FRAY_WRITES_PACK, fray_cli_recipe },
  { "check", N_("PACK|REPLAY"), N_("Report every problem, each with its place"),
    1, 1, FRAY_TAKES_SET | FRAY_TAKES_JSON, fray_cli_check_pack },
  { "run", N_("PACK ENCOUNTER"), N_("Print one battle’s log, or write its replay"),
    2, 2, FRAY_TAKES_SET | FRAY_TAKES_JSON | FRAY_TAKES_OUTPUT, fray_cli_run },
  { "play", N_("PACK|REPLAY [ENCOUNTER]"), N_("Play a battle with another program, over standard input and output"),
    1, 2, FRAY_TAKES_SET | FRAY_TAKES_OUTPUT, fray_cli_play },
  { "verify", N_("REPLAY"), N_("Run a replay again, and name where it first differs"),
    1, 1, FRAY_TAKES_SET | FRAY_TAKES_JSON, fray_cli_verify },
  { "points", N_("REPLAY"), N_("List the points at which a replay can be forked"),
    1, 1, FRAY_TAKES_JSON, fray_cli_points },
  { "fork", N_("REPLAY [--at POINT]"), N_("Play a replay again with another choice, roll, stat or pack"),
    1, 1, FRAY_TAKES_SET | FRAY_TAKES_JSON | FRAY_TAKES_OUTPUT, fray_cli_fork },
  { "diff", N_("REPLAY OTHER_REPLAY"), N_("Compare two replays from their first difference"),
    2, 2, FRAY_TAKES_JSON, fray_cli_diff },
  { "add-test", N_("PACK ID REPLAY --output FILE"), N_("Add a moment of a replay to a pack, as a test row"),
    3, 3, FRAY_TAKES_SET | FRAY_NEEDS_OUTPUT | FRAY_WRITES_PACK, fray_cli_add_test },
  { "diagram", N_("REPLAY|PACK --output FILE"), N_("Draw a replay’s sequence diagram, or a pack’s class diagram"),
    1, 1, FRAY_NEEDS_OUTPUT, fray_cli_diagram },
  { "convert", N_("FILE|FOLDER --output FILE"), N_("Write a replay or a Pokémon Showdown log as a web page, a handout, a picture or a replay; or import an RPG Maker project"),
    1, 1, FRAY_NEEDS_OUTPUT | FRAY_WRITES_PACK, fray_cli_convert },
  { "write-back", N_("PACK FOLDER"), N_("Write changed numbers back into an RPG Maker project"),
    2, 2, 0, fray_cli_write_back },
  { "party", N_("PACK [ENCOUNTER…] --output FILE"), N_("Set the party, its level, gear and bag, in many encounters at once"),
    1, G_MAXUINT, FRAY_NEEDS_OUTPUT | FRAY_WRITES_PACK, fray_cli_party },
  { "levels", N_("PACK [ENCOUNTER…]"), N_("Find the level at which the party wins each encounter"),
    1, G_MAXUINT, FRAY_TAKES_SET | FRAY_TAKES_JSON | FRAY_TAKES_OUTPUT, fray_cli_levels },
  { "export", N_("PACK TABLE --output FILE"), N_("Write a table as CSV, TSV or XLSX"),
    2, 2, FRAY_TAKES_SET | FRAY_NEEDS_OUTPUT, fray_cli_export },
  { "import", N_("PACK TABLE FILE [--output FILE]"), N_("Bring a sheet into a table, or list what would change"),
    3, 3, FRAY_TAKES_SET | FRAY_TAKES_JSON | FRAY_TAKES_OUTPUT | FRAY_WRITES_PACK, fray_cli_import },
  { "resolve", N_("PACK"), N_("Write a pack’s data as JSON, with inheritance, defaults and levels worked out"),
    1, 1, FRAY_TAKES_SET | FRAY_TAKES_OUTPUT, fray_cli_resolve },
  { "rule-book", N_("PACK --output FILE"), N_("Write a pack’s rules and content as one HTML file to print"),
    1, 1, FRAY_TAKES_SET | FRAY_NEEDS_OUTPUT, fray_cli_rule_book },
  { "vectors", N_("PACK [ENCOUNTER…]"), N_("Write test vectors, with which to check a port of the rules"),
    1, G_MAXUINT, FRAY_TAKES_SET | FRAY_TAKES_OUTPUT, fray_cli_vectors },
  { "simulate", N_("PACK ENCOUNTER"), N_("Run many battles, and give the win rates"),
    2, 2, FRAY_TAKES_SET | FRAY_TAKES_JSON | FRAY_TAKES_OUTPUT, fray_cli_simulate },
  { "matrix", N_("PACK ENCOUNTER"), N_("Set every fighter against every other"),
    2, 2, FRAY_TAKES_SET | FRAY_TAKES_JSON | FRAY_TAKES_OUTPUT, fray_cli_matrix },
  { "sweep", N_("PACK ENCOUNTER --vary PATH=FROM:TO"), N_("Give the win rate over a range of one or two values"),
    2, 2, FRAY_TAKES_SET | FRAY_TAKES_JSON | FRAY_TAKES_OUTPUT, fray_cli_sweep },
  { "compare", N_("PACK ENCOUNTER [OTHER_PACK]"), N_("Measure what a change does, or which stats matter most"),
    2, 3, FRAY_TAKES_SET | FRAY_TAKES_JSON | FRAY_TAKES_OUTPUT, fray_cli_compare },
  { "tune", N_("PACK [ENCOUNTER] --vary PATH=FROM:TO"), N_("Find the values that give a win rate, or meet several goals"),
    1, 2, FRAY_TAKES_SET | FRAY_TAKES_JSON | FRAY_TAKES_OUTPUT, fray_cli_tune },
  { "overview", N_("PACK"), N_("Measure every encounter and campaign, and every test’s bounds"),
    1, 1, FRAY_TAKES_SET | FRAY_TAKES_JSON | FRAY_TAKES_OUTPUT, fray_cli_overview },
  { "report", N_("PACK --output FILE"), N_("Write a report on a pack’s balance, as one HTML file"),
    1, 1, FRAY_TAKES_SET | FRAY_NEEDS_OUTPUT, fray_cli_report },
  { "audit", N_("PACK ENCOUNTER"), N_("Find skills that dominate or harm, values that do nothing, and other flaws"),
    2, 2, FRAY_TAKES_SET | FRAY_TAKES_JSON | FRAY_TAKES_OUTPUT, fray_cli_audit },
  { "line-ups", N_("PACK ENCOUNTER"), N_("Find the best and worst parties, and what each member is worth"),
    2, 2, FRAY_TAKES_SET | FRAY_TAKES_JSON | FRAY_TAKES_OUTPUT, fray_cli_line_ups },
  { "merge", N_("FILE…"), N_("Join the shards of a simulation, matrix or sweep"),
    1, G_MAXUINT, FRAY_TAKES_JSON | FRAY_TAKES_OUTPUT, fray_cli_merge },
  { "test", N_("PACK [TEST…]"), N_("Run a pack’s test rows"),
    1, G_MAXUINT, FRAY_TAKES_SET | FRAY_TAKES_JSON | FRAY_TAKES_OUTPUT, fray_cli_test },
};
/* clang-format on */

static char *
describe_usage (void)
{
  GString *text = g_string_new (_ ("Usage: fray-cli COMMAND [ARGUMENT…] [OPTION…]\n\n"));
  g_auto (GStrv) samples = fray_samples_list ();
  g_autofree char *names = g_strjoinv (", ", samples);

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    g_string_append_printf (text, "  %s %s\n      %s\n", commands[i].name, _ (commands[i].usage),
                            _ (commands[i].summary));
  g_string_append_printf (
    text,
    _ (
      "\nPACK is a file, or one of the samples: %s.\n“fray-cli COMMAND --help” lists a command’s options.\n"),
    names);
  return g_string_free (text, FALSE);
}

static FrayExit
run (int argc, char **argv)
{
  /* “help COMMAND” is “COMMAND --help”. */
  if (argc == 3 && strcmp (argv[1], "help") == 0) {
    g_free (argv[1]);
    argv[1] = argv[2];
    argv[2] = g_strdup ("--help");
  }
  FraySuggestion suggestion = { .wrong = argc > 1 ? argv[1] : "" };

  fray_language_init ();
  /* Otherwise fontconfig would take the locale's fonts for a picture whose words are English. */
  g_setenv ("FC_LANG", fray_language_tag (), FALSE);

  if (strcmp (suggestion.wrong, "--version") == 0)
    return fray_cli_print ("fray-cli " FRAY_VERSION "\n");
  g_autofree char *usage = describe_usage ();
  if (argc < 2) {
    fray_cli_say ("%s", usage);
    return FRAY_EXIT_USAGE;
  }
  if (g_strv_contains ((const char *[]){ "--help", "-h", "help", NULL }, argv[1]))
    return fray_cli_print (usage);
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++) {
    fray_suggestion_offer (&suggestion, commands[i].name);
    if (strcmp (commands[i].name, argv[1]) != 0)
      continue;
    g_autoptr (GHashTable) packs_read =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) fray_file_free);
    FrayCli cli = { &commands[i], g_strdupv (argv + 1), .packs_read = packs_read };
    FrayExit status = commands[i].run (&cli);
    g_strfreev (cli.arguments);
    g_strfreev (cli.sets);
    g_free (cli.output);
    return status;
  }
  g_autofree char *message =
    fray_suggestion_finish (&suggestion, g_strdup_printf (_ ("there is no command “%s”"), argv[1]));
  fray_cli_say ("fray-cli: %s\n\n%s", message, usage);
  return FRAY_EXIT_USAGE;
}

int
main (int argc, char **argv)
{
  fray_system_prepare_streams ();
  g_auto (GStrv) arguments = fray_system_dup_arguments (argv);
  FrayExit status = run ((int) g_strv_length (arguments), arguments);

  /* Whatever was printed must have arrived. The write that failed has said so. */
  return fray_cli_output_has_failed () ? FRAY_EXIT_USAGE : status;
}
