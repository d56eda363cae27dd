/* A finished tally, with names for its fighters and rows. */
#include "inspect/fray-inspect.h"
#include "vm/fray-tally-private.h"

/* Fills in who account @index is, and gives its skills at entry. */
static FrayCell
name_account (FrayTally *tally, gsize index, FrayTallyEntry *entry)
{
  const FrayProgram *program = tally->program;
  const FrayBattle *start = program->start;

  if (index > tally->entrants) {
    const FrayBoundRow *row = program->rows->pdata[(index - tally->entrants - 1) % program->rows->len];
    entry->side = program->sides[(index - tally->entrants - 1) / program->rows->len].id;
    entry->template = row->kind->value;
    g_autofree char *id = g_strconcat (entry->side, "/", row->kind->id, NULL);
    entry->fighter = g_string_chunk_insert_const (tally->strings, id);
    return FRAY_AT (start, row->prototype)[FRAY_FIGHTER_SKILLS];
  }
  FRAY_EACH (start, fighter, FRAY_GLOBALS (start)[FRAY_BATTLE_EVERYONE]) {
    const FrayCell *object = FRAY_AT (start, *fighter);
    if (object[FRAY_FIGHTER_SERIAL].bits != index)
      continue;
    entry->side = program->sides[fray_side_index (start, *fighter)].id;
    entry->template = fray_row_of (start, *fighter)->kind->value;
    g_autofree char *id = fray_inspect_id (start, *fighter);
    entry->fighter = g_string_chunk_insert_const (tally->strings, id);
    return object[FRAY_FIGHTER_SKILLS];
  }
  return FRAY_NONE;
}

static FrayOwnSkill
classify_skill (const FrayKind *skill)
{
  gboolean triggered = FALSE, silent = FALSE;

  for (const FrayKind *kind = skill; kind; kind = kind->parent) {
    if (fray_value_length (fray_value_get (kind->value, "steps")) > 0)
      return FRAY_OWN_ACTIVE;
    silent |= fray_value_length (fray_value_get (kind->value, "modifiers")) > 0;
    silent |= fray_value_length (fray_value_get (kind->value, "answers")) > 0;
    FRAY_VALUE_EACH (trigger, fray_value_get (kind->value, "triggers")) {
      triggered = TRUE;
      silent |= fray_value_get_bool (trigger, "quiet");
    }
  }
  if (silent)
    return FRAY_OWN_SILENT;
  return triggered ? FRAY_OWN_TRIGGERED : FRAY_OWN_ACTIVE;
}

static gboolean
is_blank (const FrayTallyRow *row)
{
  for (guint i = 0; i < FRAY_N_COUNTS; i++)
    if (row->counts[i] > 0)
      return FALSE;
  return !row->amounts;
}

static void
add_entry (GArray *entries, const FrayTallyEntry *named, const FrayTallyRow *row)
{
  g_array_append_vals (entries, named, 1);
  FrayTallyEntry *entry = &g_array_index (entries, FrayTallyEntry, entries->len - 1);
  memcpy (entry->counts, row->counts, sizeof entry->counts);
  if (row->amounts)
    memcpy (entry->amounts, row->amounts, sizeof entry->amounts);
}

static void
add_account (GArray *entries, FrayTally *tally, gsize index)
{
  static const char *const tables[] = { "skills", "items", "cards", "effects", "terrain" };
  const FrayProgram *program = tally->program;
  const FrayTallyRow *account = tally->accounts[index];
  FrayTallyEntry entry = { 0 };
  FrayCell skills = name_account (tally, index, &entry);

  if (entry.fighter || !is_blank (account))
    add_entry (entries, &entry, account);
  for (guint k = 1; k < program->rows->len; k++) {
    const FrayBoundRow *row = program->rows->pdata[k];
    if (row->base == FRAY_BASE_TEMPLATE)
      continue;
    entry.table = tables[row->base - FRAY_BASE_SKILL];
    entry.row = row->kind->value;
    entry.own = FRAY_OWN_NOT;
    FRAY_EACH (program->start, skill, skills)
      if (fray_row_of (program->start, *skill) == row)
        entry.own = classify_skill (row->kind);
    if (entry.own != FRAY_OWN_NOT || !is_blank (&account[k]))
      add_entry (entries, &entry, &account[k]);
  }
}

GArray *
fray_tally_entries (FrayTally *tally)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (FrayTallyEntry));

  for (gsize i = 0; i < tally->count; i++)
    if (tally->accounts[i])
      add_account (entries, tally, i);
  return entries;
}
