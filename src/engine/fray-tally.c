#include "engine/fray-tally-private.h"

#include "engine/fray-inspect.h"

FrayTally *
fray_tally_new (const FrayProgram *program)
{
  FrayTally *tally = g_new0 (FrayTally, 1);
  tally->program = program;
  tally->entrants = program->start->s.fighters_made;
  tally->count = 1 + tally->entrants + (gsize) program->n_sides * program->rows->len;
  tally->accounts = g_new0 (FrayTallyAccount *, tally->count);
  tally->strings = g_string_chunk_new (256);
  for (guint i = 0; i <= tally->entrants; i++)
    fray_tally_open (tally, i);
  return tally;
}

void
fray_tally_free (FrayTally *tally)
{
  for (gsize i = 0; i < tally->count; i++)
    g_free (tally->accounts[i]);
  g_free (tally->accounts);
  g_string_chunk_free (tally->strings);
  g_free (tally);
}

void
fray_battle_set_tally (FrayBattle *battle, FrayTally *tally)
{
  battle->tally = tally;
}

FrayTallyAccount *
fray_tally_open (FrayTally *tally, gsize index)
{
  if (G_UNLIKELY (!tally->accounts[index]))
    tally->accounts[index] =
      g_malloc0 (sizeof (FrayTallyAccount) + tally->program->rows->len * sizeof (FrayTallyCounts));
  return tally->accounts[index];
}

void
fray_tally_fall (FrayBattle *battle, FrayCell fighter)
{
  FrayTallyAccount *account = fray_tally_account (battle->tally, battle, fighter);
  account->deaths++;
  if (account->last_hit)
    account->last_hit->kills++;
}

/* The rounds of an instance are the round in which it ends, less those before it began. */
void
fray_tally_effect (FrayBattle *battle, FrayCell holder, FrayCell effect, FrayTallyEvent event)
{
  FrayTallyCounts *counts = fray_tally_counts (battle->tally, battle, holder, effect);
  gint64 round = fray_battle_get_round (battle);

  counts->uses += event != FRAY_TALLY_ENDED;
  if (event != FRAY_TALLY_RENEWED)
    counts->rounds += event == FRAY_TALLY_ENDED ? round : -MAX (round - 1, 0);
}

void
fray_tally_close (FrayTally *tally, const FrayBattle *battle)
{
  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE]) {
    fray_tally_account (tally, battle, *fighter)->last_hit = NULL;
    FRAY_EACH (battle, effect, FRAY_AT (battle, *fighter)[FRAY_FIGHTER_EFFECTS])
      fray_tally_counts (tally, battle, *fighter, *effect)->rounds += fray_battle_get_round (battle);
  }
}

void
fray_tally_leave (FrayBattle *battle, FrayCell fighter)
{
  fray_tally_account (battle->tally, battle, fighter)->last_hit = NULL;
  FRAY_EACH (battle, effect, FRAY_AT (battle, fighter)[FRAY_FIGHTER_EFFECTS])
    fray_tally_effect (battle, fighter, *effect, FRAY_TALLY_ENDED);
}

/* Fills in who account @index is, and gives its skills at entry. */
static FrayCell
name_account (FrayTally *tally, gsize index, FrayTallyEntry *entry)
{
  const FrayProgram *program = tally->program;
  const FrayBattle *start = program->start;
  g_autofree char *id = NULL;
  FrayCell skills = FRAY_NONE;

  if (index > tally->entrants) {
    const FrayBoundRow *row = program->rows->pdata[(index - tally->entrants - 1) % program->rows->len];
    entry->side = program->sides[(index - tally->entrants - 1) / program->rows->len].id;
    entry->template = row->kind->value;
    id = g_strconcat (entry->side, "/", row->kind->id, NULL);
    skills = FRAY_AT (start, row->prototype)[FRAY_FIGHTER_SKILLS];
  }
  FRAY_EACH (start, fighter, FRAY_GLOBALS (start)[FRAY_BATTLE_EVERYONE]) {
    const FrayCell *object = FRAY_AT (start, *fighter);
    if (id || object[FRAY_FIGHTER_SERIAL].bits != index)
      continue;
    entry->side = program->sides[FRAY_AT (start, object[FRAY_FIGHTER_SIDE])[FRAY_SIDE_INDEX].bits].id;
    entry->template = fray_row_of (start, *fighter)->kind->value;
    id = fray_inspect_id (start, *fighter);
    skills = object[FRAY_FIGHTER_SKILLS];
  }
  entry->fighter = id ? g_string_chunk_insert_const (tally->strings, id) : NULL;
  return skills;
}

static gboolean
is_blank (const FrayTally *tally, const FrayTallyAccount *account)
{
  for (guint k = 0; k < tally->program->rows->len; k++)
    if (memcmp (&account->by_row[k], &(FrayTallyCounts){ 0 }, sizeof (FrayTallyCounts)) != 0)
      return FALSE;
  return TRUE;
}

GArray *
fray_tally_entries (FrayTally *tally)
{
  static const char *const tables[] = { "skills", "items", "cards", "effects" };
  const FrayProgram *program = tally->program;
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (FrayTallyEntry));

  for (gsize i = 0; i < tally->count; i++) {
    const FrayTallyAccount *account = tally->accounts[i];
    if (!account || (i == 0 && is_blank (tally, account)))
      continue;
    FrayTallyEntry entry = { .counts = account->by_row[0],
                             .taken = account->taken,
                             .deaths = account->deaths };
    FrayCell skills = name_account (tally, i, &entry);
    g_array_append_val (entries, entry);
    for (guint k = 1; k < program->rows->len; k++) {
      const FrayBoundRow *row = program->rows->pdata[k];
      if (row->base == FRAY_BASE_TEMPLATE)
        continue;
      entry = (FrayTallyEntry){ entry.fighter,     entry.side,
                                entry.template,    tables[row->base - FRAY_BASE_SKILL],
                                row->kind->value,  FALSE,
                                account->by_row[k] };
      FRAY_EACH (program->start, skill, skills)
        entry.own |= fray_row_of (program->start, *skill) == row;
      if (entry.own || memcmp (&entry.counts, &(FrayTallyCounts){ 0 }, sizeof entry.counts) != 0)
        g_array_append_val (entries, entry);
    }
  }
  return entries;
}

double
fray_battle_get_health (FrayBattle *battle, guint index)
{
  const FrayStat *health = battle->program->rules->health, *team = battle->program->rules->team;
  double left = 0, most = 0;

  if (!health || health->owner != FRAY_OWNER_FIGHTER)
    return 0;
  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE]) {
    const FrayCell *object = FRAY_AT (battle, *fighter);
    if ((team ? object[team->position].bits - 1
              : FRAY_AT (battle, object[FRAY_FIGHTER_SIDE])[FRAY_SIDE_INDEX].bits) != index)
      continue;
    /* The maximum before modifiers, since no rule may run once the battle is over. */
    most += MAX (object[health->position + 1].number, object[health->position].number);
    left +=
      object[FRAY_FIGHTER_PLACE].bits == FRAY_PLACE_FALLEN ? 0 : MAX (object[health->position].number, 0);
  }
  return most > 0 && isfinite (most) ? CLAMP (left / most, 0, 1) : 0;
}
