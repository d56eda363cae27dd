/* Guesses at hidden stats. Teams are dealt afresh among the fighters whose team is not known, since everyone
 * knows how many each has. Any other stat is guessed on its own. */
#include "vm/fray-guess.h"

#include "vm/fray-masks.h"
#include "vm/fray-streams.h"

/* With a hidden team, a fighter's lasting hidden choices are one identity, dealt whole as a card is. */
static gboolean
is_identity (const FrayBattle *battle, const FrayStat *stat)
{
  const FrayStat *team = battle->program->rules->team;
  return team && team->hidden >= 0 && stat->hidden >= 0 && !stat->formula && FRAY_IS (stat->type, CHOICE) &&
         !stat->reset;
}

static gboolean
is_secret (const FrayBattle *battle, FrayCell fighter, const FrayStat *stat)
{
  return fray_stat_is_hidden_from (battle, fighter, stat->hidden, fray_side_of (battle, battle->s.asked));
}

/* Whether the identity of @one sorts after that of @other. */
static gboolean
is_later_identity (const FrayBattle *battle, FrayCell one, FrayCell other)
{
  const GPtrArray *stats = battle->program->rules->owned[FRAY_OWNER_FIGHTER];

  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    guint64 a = FRAY_AT (battle, one)[stat->position].bits, b = FRAY_AT (battle, other)[stat->position].bits;
    if (is_identity (battle, stat) && a != b)
      return a > b;
  }
  return FALSE;
}

static void
swap_identities (FrayBattle *battle, FrayCell one, FrayCell other)
{
  const GPtrArray *stats = battle->program->rules->owned[FRAY_OWNER_FIGHTER];

  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    if (!is_identity (battle, stat))
      continue;
    FrayCell kept = FRAY_AT (battle, one)[stat->position];
    FRAY_AT (battle, one)[stat->position] = FRAY_AT (battle, other)[stat->position];
    FRAY_AT (battle, other)[stat->position] = kept;
  }
}

static gboolean
has_secret_identity (const FrayBattle *battle, FrayCell fighter)
{
  const GPtrArray *stats = battle->program->rules->owned[FRAY_OWNER_FIGHTER];

  for (guint i = 0; i < stats->len; i++)
    if (is_identity (battle, stats->pdata[i]) && !is_secret (battle, fighter, stats->pdata[i]))
      return FALSE;
  return TRUE;
}

static void
guess_identities (FrayBattle *battle, guint64 *stream)
{
  FrayCell unknown[FRAY_MAX_FIGHTERS];
  guint count = 0;

  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
    if (has_secret_identity (battle, *fighter))
      unknown[count++] = *fighter;
  /* Sorting first leaves nothing of the true order in the shuffle. */
  for (guint i = 1; i < count; i++)
    for (guint k = i; k > 0 && is_later_identity (battle, unknown[k - 1], unknown[k]); k--)
      swap_identities (battle, unknown[k - 1], unknown[k]);
  for (guint i = count; i > 1; i--)
    swap_identities (battle, unknown[i - 1], unknown[fray_stream_below (stream, i)]);
}

/* A choice or a flag is drawn. Anything else is taken to be as one of the side's own fighters has it. */
void
fray_guess_stat (FrayBattle *battle, FrayCell side, FrayCell fighter, const FrayStat *stat, guint64 *stream)
{
  FrayCell *cell = FRAY_AT (battle, fighter) + stat->position;
  FrayCell own = FRAY_AT (battle, side)[FRAY_SIDE_MEMBERS];

  if (FRAY_IS (stat->type, CHOICE)) {
    guint values = battle->program->choices[stat->type.of].count;
    cell->bits = values > 0 ? 1 + fray_stream_below (stream, values) : 0;
  } else if (FRAY_IS (stat->type, FLAG)) {
    cell->bits = fray_stream_below (stream, 2);
  } else if (own.bits) {
    FrayCell model = fray_items (battle, own)[fray_stream_below (stream, fray_count (battle, own))];
    cell[0] = FRAY_AT (battle, model)[stat->position];
    if (stat->pool)
      cell[1] = FRAY_AT (battle, model)[stat->position + 1];
  }
}

/* Each masked pool takes the value that the side sees, as far as the maximum that has been guessed allows. */
static void
guess_masked_pools (FrayBattle *battle)
{
  const GPtrArray *stats = battle->program->rules->owned[FRAY_OWNER_FIGHTER];
  guint side = fray_side_index (battle, battle->s.asked);

  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    if (!fray_pool_is_masked (battle->program, stat))
      continue;
    FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
      if (!is_secret (battle, *fighter, stat))
        FRAY_AT (battle, *fighter)[stat->position].number = fray_pool_as_seen (battle, *fighter, stat, side);
  }
  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE]) {
    FRAY_AT (battle, *fighter)[FRAY_FIGHTER_SEEN_POOLS] = FRAY_NONE;
    fray_cut_pools (battle, *fighter);
  }
}

void
fray_guess_hidden (FrayBattle *battle, guint64 *stream)
{
  const FrayRules *rules = battle->program->rules;

  fray_guess_cards (battle, stream);
  if (rules->team && is_identity (battle, rules->team))
    guess_identities (battle, stream);
  for (guint i = 0; i < rules->owned[FRAY_OWNER_FIGHTER]->len; i++) {
    const FrayStat *stat = rules->owned[FRAY_OWNER_FIGHTER]->pdata[i];
    if (stat->hidden < 0 || stat->formula)
      continue;
    /* An identity that is known in part was not dealt. */
    FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
      if (is_secret (battle, *fighter, stat) &&
          !(is_identity (battle, stat) && has_secret_identity (battle, *fighter)))
        fray_guess_stat (battle, fray_side_of (battle, battle->s.asked), *fighter, stat, stream);
  }
  if (battle->program->masked_reads)
    guess_masked_pools (battle);
}
