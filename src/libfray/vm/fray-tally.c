/* Counting. Each figure is what a fold of the same battles' replays gives, which tests/balance/test_fold.py
 * holds it to. */
#include "vm/fray-tally-private.h"

/* Health is summed at this scale, a power of two, so that a side's total stays a number. */
#define HEALTH_SCALE 0x1p-20

/* NULL if there is no memory for it. */
static FrayTallyRow *
open_account (FrayTally *tally, gsize index)
{
  if (!tally->accounts[index])
    tally->accounts[index] = g_try_malloc0 (tally->program->rows->len * sizeof (FrayTallyRow));
  return tally->accounts[index];
}

/* Gives the fighter with this @serial the account at @index. FALSE if there is no memory for that. */
static gboolean
add_fighter (FrayTally *tally, gsize serial, gsize index)
{
  if (serial >= tally->room) {
    gsize room = 2 * MAX (serial, 1 + tally->entrants);
    FrayTallyFighter *fighters = g_try_malloc0 (room * sizeof (FrayTallyFighter));
    if (!fighters)
      return FALSE;
    for (gsize i = 0; i < tally->room; i++)
      fighters[i] = tally->fighters[i];
    g_free (tally->fighters);
    tally->fighters = fighters;
    tally->room = room;
  }
  tally->fighters[serial] = (FrayTallyFighter){ open_account (tally, index) };
  return tally->fighters[serial].account != NULL;
}

static gboolean
init_tally (FrayTally *tally, const FrayProgram *program)
{
  tally->program = program;
  tally->strings = g_string_chunk_new (256);
  tally->entrants = program->start->s.fighters_made;

  gsize count = 1 + tally->entrants + (gsize) program->n_sides * program->rows->len;
  tally->accounts = g_try_malloc0 (count * sizeof (FrayTallyRow *));
  if (!tally->accounts)
    return FALSE;
  tally->count = count;
  if (program->board) {
    tally->cells = g_try_malloc0 (fray_tally_count_cells (program) * sizeof (FrayCellCounts *));
    if (!tally->cells)
      return FALSE;
  }
  for (guint i = 0; i <= tally->entrants; i++)
    if (!add_fighter (tally, i, i))
      return FALSE;
  return TRUE;
}

FrayTally *
fray_tally_new (const FrayProgram *program, GError **error)
{
  g_autoptr (FrayTally) tally = g_try_malloc0 (sizeof (FrayTally));

  if (tally && init_tally (tally, program))
    return g_steal_pointer (&tally);
  fray_set_no_memory_error (error);
  return NULL;
}

void
fray_tally_free (FrayTally *tally)
{
  for (gsize i = 0; i < tally->count; i++) {
    for (guint k = 0; tally->accounts[i] && k < tally->program->rows->len; k++)
      g_free (tally->accounts[i][k].amounts);
    g_free (tally->accounts[i]);
  }
  for (gsize i = 0; tally->cells && i < fray_tally_count_cells (tally->program); i++)
    g_free (tally->cells[i]);
  g_free (tally->cells);
  g_free (tally->accounts);
  g_free (tally->fighters);
  g_string_chunk_free (tally->strings);
  g_free (tally);
}

void
fray_battle_set_tally (FrayBattle *battle, FrayTally *tally)
{
  battle->tally = tally;
}

void
fray_tally_create (FrayBattle *battle, FrayCell fighter)
{
  FrayTally *tally = battle->tally;
  const FrayCell *object = FRAY_AT (battle, fighter);
  gsize serial = object[FRAY_FIGHTER_SERIAL].bits;
  gsize first_of_side =
    1 + tally->entrants + (gsize) fray_side_index (battle, fighter) * tally->program->rows->len;

  if (!add_fighter (tally, serial, first_of_side + object[FRAY_FIGHTER_ROW].bits))
    fray_fail_no_memory (battle);
}

static gboolean
is_standing (const FrayBattle *battle, FrayCell fighter)
{
  return FRAY_AT (battle, fighter)[FRAY_FIGHTER_STANDING].bits != 0;
}

/* An effect's rounds are counted from when its first instance is on a standing holder until the last is not.
 * Set-up is no round, and none counts twice. */
static void
begin_uptime (const FrayBattle *battle, FrayTallyRow *row)
{
  guint64 round_before = battle->tally->past_rounds + MAX (fray_battle_get_round (battle), 1) - 1;

  if (row->instances++ == 0)
    row->counted_until = MAX (row->counted_until, round_before);
}

static void
end_uptime (const FrayBattle *battle, FrayTallyRow *row)
{
  guint64 round = battle->tally->past_rounds + fray_battle_get_round (battle);

  if (--row->instances > 0)
    return;
  row->counts[FRAY_COUNT_ROUNDS] += round - row->counted_until;
  row->counted_until = round;
}

void
fray_tally_effect (FrayBattle *battle, FrayCell holder, FrayCell effect, FrayTallyEvent event)
{
  FrayTallyRow *row = fray_tally_row (battle, holder, effect);

  if (event != FRAY_TALLY_ENDED)
    row->counts[FRAY_COUNT_USES]++;
  if (event == FRAY_TALLY_BEGUN && is_standing (battle, holder))
    begin_uptime (battle, row);
  if (event == FRAY_TALLY_ENDED && is_standing (battle, holder))
    end_uptime (battle, row);
}

void
fray_tally_place (FrayBattle *battle, FrayCell fighter, FrayFighterPlace to)
{
  FrayTallyFighter *tallied = fray_tally_fighter (battle, fighter);
  const FrayCell *object = FRAY_AT (battle, fighter);
  FrayFighterPlace from = object[FRAY_FIGHTER_PLACE].bits;

  if (from == to)
    return;
  if (to == FRAY_PLACE_FALLEN) {
    tallied->account->counts[FRAY_COUNT_DEATHS]++;
    if (battle->tally->cells)
      fray_tally_fall_on_board (battle, fighter);
    if (tallied->last_hit)
      tallied->last_hit->counts[FRAY_COUNT_KILLS]++;
  }
  if (from == FRAY_PLACE_FALLEN)
    tallied->last_hit = NULL;
  FRAY_EACH (battle, effect, object[FRAY_FIGHTER_EFFECTS]) {
    if (from == FRAY_PLACE_FIELD)
      end_uptime (battle, fray_tally_row (battle, fighter, *effect));
    if (to == FRAY_PLACE_FIELD)
      begin_uptime (battle, fray_tally_row (battle, fighter, *effect));
  }
}

void
fray_tally_close (FrayTally *tally, const FrayBattle *battle)
{
  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_FIGHTERS])
    FRAY_EACH (battle, effect, FRAY_AT (battle, *fighter)[FRAY_FIGHTER_EFFECTS])
      end_uptime (battle, fray_tally_row (battle, *fighter, *effect));
  for (guint i = 1; i <= tally->entrants; i++)
    tally->fighters[i].last_hit = NULL;
  memset (tally->destroyed, 0, tally->program->n_contenders * sizeof (FrayHealth));
  tally->past_rounds += fray_battle_get_round (battle);
}

typedef struct {
  FrayCell owner;
  const FrayStat *pool;
  double maximum;
} Reading;

static void
read_maximum (FrayBattle *battle, void *data)
{
  Reading *reading = data;
  reading->maximum = fray_stat_get (battle, reading->owner, reading->pool, TRUE).number;
}

/* Adds the health pools of @owner to @health. As in a replay, a maximum whose modifier fails is its base. */
static void
add_health (FrayBattle *battle, FrayCell owner, FrayOwner kind, FrayHealth *health)
{
  const GPtrArray *stats = battle->program->rules->owned[kind];
  const FrayCell *object = FRAY_AT (battle, owner);
  gboolean is_fighter = kind == FRAY_OWNER_FIGHTER;

  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *pool = stats->pdata[i];
    if (!pool->health)
      continue;
    Reading reading = { owner, pool, object[pool->position + 1].number };
    if (is_fighter && (object[FRAY_FIGHTER_MODIFIER_MASK].bits & FRAY_MASK_BIT (pool->index)))
      fray_try (battle, TRUE, read_maximum, &reading);
    health->maximum += MAX (reading.maximum, 0) * HEALTH_SCALE;
    if (!is_fighter || object[FRAY_FIGHTER_PLACE].bits != FRAY_PLACE_FALLEN)
      health->left += MAX (object[pool->position].number, 0) * HEALTH_SCALE;
  }
}

/* The contender whose health that of @fighter is part of, or G_MAXUINT. */
static guint
contender_of (const FrayBattle *battle, FrayCell fighter)
{
  const FrayStat *team = battle->program->rules->team;
  const FrayCell *object = FRAY_AT (battle, fighter);

  if (object[FRAY_FIGHTER_PLACE].bits == FRAY_PLACE_GONE &&
      object[FRAY_FIGHTER_SERIAL].bits > battle->program->start->s.fighters_made)
    return G_MAXUINT;
  return team ? (guint) object[team->position].bits - 1 : fray_side_index (battle, fighter);
}

void
fray_tally_leave (FrayBattle *battle, FrayCell fighter)
{
  guint contender = contender_of (battle, fighter);
  gboolean listed = FALSE;

  /* A rule may destroy a fighter twice. */
  FRAY_EACH (battle, other, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
    listed |= other->bits == fighter.bits;
  if (listed && contender < FRAY_MAX_SIDES)
    add_health (battle, fighter, FRAY_OWNER_FIGHTER, &battle->tally->destroyed[contender]);
}

double
fray_battle_get_health (FrayBattle *battle, guint index)
{
  const FrayCell *globals = FRAY_GLOBALS (battle);
  FrayHealth health = { 0 };

  if (battle->tally)
    health = battle->tally->destroyed[index];
  FRAY_EACH (battle, fighter, globals[FRAY_BATTLE_EVERYONE])
    if (contender_of (battle, *fighter) == index)
      add_health (battle, *fighter, FRAY_OWNER_FIGHTER, &health);
  if (!battle->program->rules->team)
    add_health (battle, fray_items (battle, globals[FRAY_BATTLE_SIDES])[index], FRAY_OWNER_SIDE, &health);
  return health.maximum > 0 ? MIN (health.left / health.maximum, 1) : 0;
}
