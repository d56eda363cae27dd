/* The commands for one party in many encounters: "party" and "levels". */
#include "balance/fray-caveats.h"
#include "balance/fray-party.h"
#include "base/fray-error.h"
#include "check/fray-growth.h"
#include "cli/fray-cli-lab.h"
#include "model/fray-list-edit.h"

typedef struct {
  char *from, *fighters, *level, *bag;
  GStrv gear;
} Wishes;

static void
clear_wishes (Wishes *wishes)
{
  g_free (wishes->from);
  g_free (wishes->fighters);
  g_free (wishes->level);
  g_free (wishes->bag);
  g_strfreev (wishes->gear);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Wishes, clear_wishes)

static FrayValue *
read_party (FrayValue *pack, const char *encounter, GError **error)
{
  FrayValue *party = fray_party_read (pack, encounter);

  if (!party)
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("the pack has no encounter “%s”"), encounter);
  return party;
}

/* The ids after the pack's name, or else those of all its encounters. */
static FrayValue *
list_encounters (const FrayCli *cli, FrayValue *pack, GError **error)
{
  g_autoptr (FrayValue) ids = fray_value_new_list ();

  for (char **id = cli->arguments + 2; *id; id++) {
    g_autoptr (FrayValue) party = read_party (pack, *id, error);
    if (!party)
      return NULL;
    fray_value_append (ids, fray_value_new_string (*id));
  }
  if (!cli->arguments[2])
    FRAY_VALUE_EACH (row, fray_value_get (pack, "encounters"))
      if (fray_value_get_string (row, "id"))
        fray_value_append (ids, fray_value_ref (fray_value_get (row, "id")));
  return g_steal_pointer (&ids);
}

static int
find_entrant (FrayValue *entrants, const char *fighter)
{
  FRAY_VALUE_EACH (entrant, entrants)
    if (g_strcmp0 (fray_value_get_string (entrant, "fighter"), fighter) == 0)
      return (int) entrant_index;
  return -1;
}

/* Those who stay keep their gear and their level. */
static void
set_fighters (FrayValue *party, const char *text)
{
  g_auto (GStrv) ids = fray_lab_split_names (text);
  FrayValue *old = fray_value_get (party, "fighters"), *entrants = fray_value_new_list ();

  for (guint i = 0; ids[i]; i++) {
    int index = find_entrant (old, ids[i]);
    FrayValue *entrant =
      index >= 0 ? fray_map_with (fray_value_at (old, index), "slot", NULL) : fray_value_new_map ();
    fray_value_put (fray_value_append (entrants, entrant), "fighter", fray_value_new_string (ids[i]));
  }
  fray_value_put (party, "fighters", entrants);
}

static gboolean
set_gear (FrayValue *party, const char *text, GError **error)
{
  g_auto (GStrv) halves = g_strsplit (text, "=", 2);
  FrayValue *entrants = fray_value_get (party, "fighters");
  int index = g_strv_length (halves) == 2 ? find_entrant (entrants, halves[0]) : -1;

  if (index < 0) {
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("--gear takes FIGHTER=ITEM,ITEM… for a member of the party, not “%s”"), text);
    return FALSE;
  }
  g_auto (GStrv) ids = fray_lab_split_names (halves[1]);
  FrayValue *gear = fray_value_put (fray_value_at (entrants, index), "equipment", fray_value_new_list ());
  for (guint i = 0; ids[i]; i++)
    fray_value_append (gear, fray_value_new_string (ids[i]));
  return TRUE;
}

static gboolean
set_bag (FrayValue *party, const char *text, GError **error)
{
  g_auto (GStrv) entries = fray_lab_split_names (text);
  FrayValue *items = fray_value_put (party, "items", fray_value_new_map ());

  for (guint i = 0; entries[i]; i++) {
    g_auto (GStrv) halves = g_strsplit (entries[i], "=", 2);
    guint64 count = 1;
    if (!halves[0])
      continue;
    if (!fray_cli_number ("--bag", halves[1], 0, G_MAXINT, &count, error))
      return FALSE;
    fray_value_put (items, halves[0], fray_value_new_number ((double) count));
  }
  return TRUE;
}

static FrayValue *
make_party (const Wishes *wishes, FrayValue *pack, const char *encounter, GError **error)
{
  g_autoptr (FrayValue) party = read_party (pack, wishes->from ? wishes->from : encounter, error);
  guint64 level = 0;

  if (!party || !fray_cli_number ("--level", wishes->level, 1, FRAY_MAX_LEVEL, &level, error))
    return NULL;
  if (wishes->fighters)
    set_fighters (party, wishes->fighters);
  if (wishes->level)
    fray_party_set_level (party, level);
  for (guint i = 0; wishes->gear && wishes->gear[i]; i++)
    if (!set_gear (party, wishes->gear[i], error))
      return NULL;
  if (wishes->bag && !set_bag (party, wishes->bag, error))
    return NULL;
  return g_steal_pointer (&party);
}

FrayExit
fray_cli_party (FrayCli *cli)
{
  g_auto (Wishes) wishes = { NULL };
  /* clang-format off */
  const GOptionEntry options[] = {
    FRAY_OPTION ("from", STRING, &wishes.from, N_("Start from the party of this encounter"), "ID"),
    FRAY_OPTION ("fighters", STRING, &wishes.fighters, N_("Who is in the party"), "A,B,…"),
    FRAY_OPTION ("level", STRING, &wishes.level, N_("The level of them all"), "N"),
    FRAY_OPTION ("gear", STRING_ARRAY, &wishes.gear, N_("What one of them wears; may be repeated"), "A=B,C,…"),
    FRAY_OPTION ("bag", STRING, &wishes.bag, N_("The items that they carry, and how many"), "A=N,B=N,…"),
    { NULL } };
  /* clang-format on */
  g_autoptr (GError) error = NULL;

  if (!fray_cli_parse (cli, options))
    return FRAY_EXIT_USAGE;
  g_autoptr (FrayFile) file = fray_cli_open_pack (cli, cli->arguments[1], &error);
  FrayValue *pack = file ? fray_cli_pack_to_edit (cli) : NULL;
  g_autoptr (FrayValue) ids = pack ? list_encounters (cli, pack, &error) : NULL;
  g_autoptr (FrayValue) parties = fray_value_new_map ();
  if (!ids)
    return fray_cli_fail (error);
  FRAY_VALUE_EACH (id, ids)
    if (!fray_value_put (parties, fray_value_string (id),
                         make_party (&wishes, pack, fray_value_string (id), &error)))
      return fray_cli_fail (error);

  g_autoptr (FrayValue) changed = fray_parties_give (pack, parties);
  g_autoptr (FrayRules) rules = fray_cli_check (&(FrayFile){ FRAY_FILE_PACK, changed, file->name }, &error);
  return rules ? fray_cli_save_pack (cli, cli->output, changed) : fray_cli_fail (error);
}

static char *
describe_levels (FrayLab *lab, FrayValue *result)
{
  FrayValue *encounters = fray_value_get (fray_rules_get_pack (lab->rules), "encounters");
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("The lowest level at which the party wins %g%% of %.0f battles:\n"),
                   100 * fray_value_get_number (result, "win_rate", 0),
                   fray_value_get_number (result, "battles", 0));
  FRAY_VALUE_EACH (entry, fray_value_get (result, "encounters")) {
    const char *id = fray_value_get_string (entry, "id");
    g_autofree char *finding = fray_levels_describe (result, entry);
    g_autofree char *caveats = fray_caveats_summarize (entry);
    g_string_append_printf (text, _ ("%s (%s): %s"), fray_value_name (fray_value_find (encounters, id)), id,
                            finding);
    g_string_append_c (text, '\n');
    if (caveats)
      g_string_append_printf (text, "    %s\n", caveats);
  }
  return g_string_free (text, FALSE);
}

static gboolean
has_failures (FrayValue *result)
{
  FRAY_VALUE_EACH (entry, fray_value_get (result, "encounters"))
    if (fray_value_get (entry, "error"))
      return TRUE;
  return FALSE;
}

FrayExit
fray_cli_levels (FrayCli *cli)
{
  g_auto (FrayLab) lab = { cli, describe_levels };
  g_autofree char *wanted = NULL;
  g_autofree char *top = NULL;
  g_autofree char *destination = NULL;
  double win_rate = FRAY_USUAL_WIN_RATE;
  guint64 top_level = FRAY_USUAL_TOP_LEVEL;
  /* clang-format off */
  const GOptionEntry options[] = {
    FRAY_OPTION ("win-rate", STRING, &wanted, N_("How often the party must win"), "90%"),
    FRAY_OPTION ("top-level", STRING, &top, N_("The highest level to try"), "99"),
    FRAY_OPTION ("apply", FILENAME, &destination, N_("Write the pack with each party at its level"), N_("FILE")),
    { NULL } };
  /* clang-format on */

  if (!fray_lab_parse (&lab, FRAY_LAB_RUNS | FRAY_LAB_OWN_OUTPUT, options))
    return FRAY_EXIT_USAGE;
  if (!fray_lab_share (&lab, "--win-rate", wanted, &win_rate) ||
      !fray_cli_number ("--top-level", top, 1, FRAY_MAX_LEVEL, &top_level, &lab.error) ||
      (destination && !fray_cli_check_save (cli, destination, &lab.error)) ||
      !fray_lab_begin (&lab, FRAY_USUAL_LEVEL_BATTLES))
    return fray_lab_end (&lab, NULL);
  g_autoptr (FrayValue) ids = list_encounters (cli, fray_rules_get_pack (lab.rules), &lab.error);
  g_autoptr (FrayValue) result =
    ids ? fray_find_levels (lab.rules, &lab.simulation, ids, win_rate, top_level, NULL, &lab.error) : NULL;
  FrayExit status = fray_lab_end (&lab, fray_value_ref (result));
  if (status == FRAY_EXIT_DONE && destination) {
    g_autoptr (FrayValue) levelled = fray_levels_apply (result, fray_cli_pack_to_edit (cli));
    status = fray_cli_save_pack (cli, destination, levelled);
  }
  return status == FRAY_EXIT_DONE && has_failures (result) ? FRAY_EXIT_NO : status;
}
