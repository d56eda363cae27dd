/* The commands for a team that keeps its own engine: resolve, rule-book and vectors. */
#include "cli/fray-cli-hand-off.h"

#include "formats/handoff/fray-resolved-data.h"
#include "formats/handoff/fray-rule-book.h"
#include "formats/handoff/fray-vectors.h"

#define MOST_LEVELS 9999
#define MOST_BATTLES 1000

void
fray_cli_say_notes (const GPtrArray *notes)
{
  for (guint i = 0; i < notes->len; i++)
    fray_cli_say ("%s: %s", _ ("warning"), (char *) notes->pdata[i]);
}

gboolean
fray_cli_read_top_level (const char *text, guint *top_level, GError **error)
{
  guint64 number = FRAY_USUAL_RESOLVED_LEVELS;
  gboolean is_read = fray_cli_number ("--top-level", text, 1, MOST_LEVELS, &number, error);

  *top_level = (guint) number;
  return is_read;
}

/* The pack of the first argument, in the current version, once its problems have been said. */
static FrayValue *
open_sound_pack (const FrayCli *cli, GError **error)
{
  g_autoptr (FrayFile) pack = fray_cli_open_pack (cli, cli->arguments[1], error);
  g_autoptr (FrayRules) rules = pack ? fray_cli_check (pack, error) : NULL;

  if (!rules)
    return NULL;
  fray_cli_upgrade (pack);
  return fray_value_ref (pack->root);
}

static FrayExit
write_data_or_book (FrayCli *cli, gboolean is_book)
{
  g_autofree char *top = NULL;
  const GOptionEntry options[] = { FRAY_TOP_LEVEL_OPTION (&top), { NULL } };
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  guint top_level = 0;

  if (!fray_cli_parse (cli, options))
    return FRAY_EXIT_USAGE;
  g_autoptr (FrayValue) pack =
    fray_cli_read_top_level (top, &top_level, &error) ? open_sound_pack (cli, &error) : NULL;
  if (!pack)
    return fray_cli_fail (error);

  g_autofree char *book = is_book ? fray_rule_book_new (pack, top_level, notes, &error) : NULL;
  g_autoptr (FrayValue) data = is_book ? NULL : fray_resolved_data_new (pack, top_level, notes, &error);
  fray_cli_say_notes (notes);
  if (error)
    return fray_cli_fail (error);
  return is_book ? fray_cli_write (cli, book, strlen (book)) : fray_cli_write_json (cli, data);
}

FrayExit
fray_cli_resolve (FrayCli *cli)
{
  return write_data_or_book (cli, FALSE);
}

FrayExit
fray_cli_rule_book (FrayCli *cli)
{
  return write_data_or_book (cli, TRUE);
}

FrayExit
fray_cli_vectors (FrayCli *cli)
{
  g_autofree char *battles = NULL;
  g_autofree char *seed = NULL;
  const GOptionEntry options[] = {
    { "battles", 0, 0, G_OPTION_ARG_STRING, &battles,
      N_ ("How many battles of each encounter; 3 when left out"), "N" },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &seed, N_ ("Seeds the dice; the encounter’s own when left out"),
      "N" },
    { NULL },
  };
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  guint64 count = FRAY_USUAL_VECTOR_BATTLES, first_seed = 0;

  if (!fray_cli_parse (cli, options))
    return FRAY_EXIT_USAGE;
  if (!fray_cli_number ("--battles", battles, 1, MOST_BATTLES, &count, &error) ||
      !fray_cli_number ("--seed", seed, 0, G_MAXUINT64, &first_seed, &error))
    return fray_cli_fail (error);

  FrayVectorOptions wanted = { (const char *const *) cli->arguments + 2, (guint) count,
                               seed ? &first_seed : NULL };
  g_autoptr (FrayFile) pack = fray_cli_open_pack (cli, cli->arguments[1], &error);
  g_autoptr (FrayRules) rules = pack ? fray_cli_check (pack, &error) : NULL;
  g_autoptr (FrayValue) vectors = rules ? fray_vectors_new (rules, &wanted, notes, &error) : NULL;
  fray_cli_say_notes (notes);
  return vectors ? fray_cli_write_json (cli, vectors) : fray_cli_fail (error);
}
