/* Replaces all that the one asked cannot see with a guess, drawn with the battle's dice. A guess depends on
 * which cards and teams are still unseen, and never on where they are. */
#include "engine/fray-engine-private.h"

static void
shuffle (FrayBattle *battle, FrayCell *cells, guint count)
{
  for (guint i = count; i > 1; i--) {
    guint other = fray_roll_below (battle, i);
    FrayCell cell = cells[i - 1];
    cells[i - 1] = cells[other];
    cells[other] = cell;
  }
}

static gboolean
is_unseen (const FrayBattle *battle, FrayCell card)
{
  FrayCell zone = FRAY_AT (battle, card)[FRAY_THING_ZONE];
  if (!zone.bits || fray_zone_visible (battle, zone, battle->s.asked))
    return FALSE;
  /* The question itself may show it. */
  for (const FrayOffer *offer = battle->offers; offer < battle->offers + battle->s.offers; offer++)
    if (offer->value.bits == card.bits && !offer->refusal && !fray_offer_is_blind (battle, offer))
      return FALSE;
  return TRUE;
}

/* While cards are dealt, each unseen one has this for its holder. */
#define TO_DEAL FRAY_WHOLE (1)

/* Puts the next of @dealt in each place of @zone that an unseen card has. An offer of a place follows it. */
static void
deal_into (FrayBattle *battle, FrayCell zone, const FrayCell **dealt, FrayCell *offered)
{
  FrayCell *cards = FRAY_AT (battle, zone) + FRAY_ZONE_CARDS;

  if (!cards->bits || fray_zone_visible (battle, zone, battle->s.asked))
    return;
  *cards = fray_object_copy (battle, *cards);
  for (FrayCell *card = fray_items (battle, *cards), *end = card + fray_count (battle, *cards); card < end;
       card++) {
    if (FRAY_AT (battle, *card)[FRAY_THING_HOLDER].bits != TO_DEAL.bits)
      continue;
    for (guint i = 0; i < battle->s.offers; i++)
      if (battle->offers[i].value.bits == card->bits)
        offered[i] = **dealt;
    *card = *(*dealt)++;
    FRAY_AT (battle, *card)[FRAY_THING_ZONE] = zone;
  }
}

static void
deal_into_zones (FrayBattle *battle, FrayCell owner, const FrayCell **dealt, FrayCell *offered)
{
  const GPtrArray *zones = battle->program->rules->zones;
  const FrayCell *object = owner.bits ? FRAY_AT (battle, owner) : FRAY_GLOBALS (battle);

  for (guint i = 0; i < zones->len; i++) {
    const FrayZone *zone = zones->pdata[i];
    if (zone->of_fighter == (owner.bits != 0))
      deal_into (battle, object[zone->position], dealt, offered);
  }
}

static void
guess_cards (FrayBattle *battle)
{
  const FrayCell *globals = FRAY_GLOBALS (battle);
  FrayCell unseen[FRAY_MAX_CARDS];
  const FrayCell *dealt = unseen;
  guint count = 0;

  FRAY_EACH (battle, card, globals[FRAY_BATTLE_CARDS])
    if (is_unseen (battle, *card)) {
      unseen[count++] = *card;
      FRAY_AT (battle, *card)[FRAY_THING_HOLDER] = TO_DEAL;
    }
  if (count == 0)
    return;
  FrayCell scratch = fray_allocate (battle, FRAY_OBJECT_RECORD, 1 + battle->s.offers),
           *offered = FRAY_AT (battle, scratch) + 1;

  shuffle (battle, unseen, count);
  deal_into_zones (battle, FRAY_NONE, &dealt, offered);
  FRAY_EACH (battle, fighter, globals[FRAY_BATTLE_EVERYONE])
    deal_into_zones (battle, *fighter, &dealt, offered);
  for (guint i = 0; i < count; i++) {
    FrayCell *card = FRAY_AT (battle, unseen[i]);
    card[FRAY_THING_HOLDER] = FRAY_AT (battle, card[FRAY_THING_ZONE])[FRAY_ZONE_OWNER];
  }
  for (guint i = 0; i < battle->s.offers; i++)
    if (offered[i].bits)
      battle->offers[i].value = offered[i];
  FRAY_EACH (battle, fighter, globals[FRAY_BATTLE_EVERYONE])
    fray_refresh_hooks (battle, *fighter);
}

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
  return stat->hidden >= 0 &&
         fray_side_index (battle, fighter) != fray_side_index (battle, battle->s.asked) &&
         !(FRAY_AT (battle, fighter)[FRAY_FIGHTER_REVEALED].bits & FRAY_MASK_BIT (stat->hidden));
}

/* Swaps the identities of two fighters; with @if_later, only if that puts them in order. */
static gboolean
swap_identities (FrayBattle *battle, FrayCell one, FrayCell other, gboolean if_later)
{
  const GPtrArray *stats = battle->program->rules->owned[FRAY_OWNER_FIGHTER];

  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    FrayCell *a = FRAY_AT (battle, one) + stat->position, *b = FRAY_AT (battle, other) + stat->position,
             kept = *a;
    if (!is_identity (battle, stat) || a->bits == b->bits)
      continue;
    if (if_later && a->bits < b->bits)
      return FALSE;
    if_later = FALSE;
    *a = *b;
    *b = kept;
  }
  return !if_later;
}

static void
guess_identities (FrayBattle *battle)
{
  const GPtrArray *stats = battle->program->rules->owned[FRAY_OWNER_FIGHTER];
  FrayCell unknown[FRAY_MAX_FIGHTERS];
  guint count = 0;

  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE]) {
    gboolean secret = TRUE;
    for (guint i = 0; i < stats->len; i++)
      secret &= !is_identity (battle, stats->pdata[i]) || is_secret (battle, *fighter, stats->pdata[i]);
    if (secret)
      unknown[count++] = *fighter;
  }
  /* Sorting first leaves nothing of the true order in the shuffle. */
  for (guint i = 1; i < count; i++)
    for (guint k = i; k > 0 && swap_identities (battle, unknown[k - 1], unknown[k], TRUE);)
      k--;
  for (guint i = count; i > 1; i--)
    swap_identities (battle, unknown[i - 1], unknown[fray_roll_below (battle, i)], FALSE);
}

/* A choice or a flag is drawn. Anything else is taken to be as the one asked has it. */
static void
guess_stat (FrayBattle *battle, FrayCell fighter, const FrayStat *stat)
{
  FrayCell *cell = FRAY_AT (battle, fighter) + stat->position;

  if (FRAY_IS (stat->type, CHOICE)) {
    const FrayChoice *choice = battle->program->rules->choices->pdata[stat->type.of];
    guint values = fray_value_length (choice->values);
    cell->bits = values > 0 ? 1 + fray_roll_below (battle, values) : 0;
  } else if (FRAY_IS (stat->type, FLAG)) {
    cell->bits = fray_roll_below (battle, 2);
  } else {
    memcpy (cell, FRAY_AT (battle, battle->s.asked) + stat->position, (1 + stat->pool) * sizeof (FrayCell));
  }
}

void
fray_guess_hidden (FrayBattle *battle)
{
  const FrayRules *rules = battle->program->rules;

  guess_cards (battle);
  if (rules->team && is_identity (battle, rules->team))
    guess_identities (battle);
  for (guint i = 0; i < rules->owned[FRAY_OWNER_FIGHTER]->len; i++) {
    const FrayStat *stat = rules->owned[FRAY_OWNER_FIGHTER]->pdata[i];
    if (stat->hidden < 0 || stat->formula || is_identity (battle, stat))
      continue;
    FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
      if (is_secret (battle, *fighter, stat))
        guess_stat (battle, *fighter, stat);
  }
}
