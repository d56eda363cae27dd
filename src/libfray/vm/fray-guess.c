/* Replaces the cards and stats that a side cannot see with a guess. A guess depends on which cards and teams
 * are still unseen, and never on where they are.
 *
 * Everyone knows which cards a game has, and which of them each private deck began with. So every unseen card
 * belongs to a stock, its deck's or the common one, and is dealt afresh only within that. */
#include "vm/fray-streams.h"

#define COMMON_STOCK 0

static gboolean
is_private_deck (const FrayZone *zone)
{
  return zone->of_fighter && zone->visible == FRAY_VISIBLE_NOBODY;
}

/* The stock of a card that goes out of everyone's sight into @zone. */
static guint64
stock_of_zone (const FrayBattle *battle, FrayCell zone)
{
  const GPtrArray *zones = battle->program->rules->zones;
  FrayCell owner = FRAY_AT (battle, zone)[FRAY_ZONE_OWNER];

  for (guint i = 0; owner.bits && i < zones->len; i++) {
    const FrayZone *deck = zones->pdata[i];
    if (is_private_deck (deck) &&
        FRAY_AT (battle, FRAY_AT (battle, owner)[deck->position])[FRAY_ZONE_CARDS].bits)
      return FRAY_AT (battle, owner)[FRAY_FIGHTER_SERIAL].bits;
  }
  return COMMON_STOCK;
}

static inline guint64 *
stock_of (const FrayBattle *battle, FrayCell card)
{
  return &FRAY_AT (battle, card)[FRAY_CARD_STOCK].bits;
}

void
fray_assign_stocks (FrayBattle *battle)
{
  FRAY_EACH (battle, card, FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS])
    *stock_of (battle, *card) = stock_of_zone (battle, FRAY_AT (battle, *card)[FRAY_THING_ZONE]);
}

static void
join_stocks (FrayBattle *battle, guint64 one, guint64 other)
{
  FRAY_EACH (battle, card, FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS])
    if (*stock_of (battle, *card) == MAX (one, other))
      *stock_of (battle, *card) = MIN (one, other);
}

void
fray_follow_stock (FrayBattle *battle, FrayCell card, FrayCell from)
{
  FrayCell to = FRAY_AT (battle, card)[FRAY_THING_ZONE];

  if (!to.bits || fray_zone_of (battle, to)->visible == FRAY_VISIBLE_ALL)
    return;
  if (!from.bits || fray_zone_of (battle, from)->visible == FRAY_VISIBLE_ALL) {
    *stock_of (battle, card) = stock_of_zone (battle, to);
    return;
  }
  /* Where a zone held cards of several stocks, nobody saw which one's card has left it. */
  FRAY_EACH (battle, other, FRAY_AT (battle, from)[FRAY_ZONE_CARDS])
    if (*stock_of (battle, *other) != *stock_of (battle, card))
      join_stocks (battle, *stock_of (battle, *other), *stock_of (battle, card));
}

/* A card's face is which card it is. Faces are dealt to the cards where those lie, so that a variable which
 * holds the top card of a deck goes on doing so. */
static void
copy_face (const FrayBattle *battle, FrayCell *to, const FrayCell *from)
{
  to[FRAY_THING_ROW] = from[FRAY_THING_ROW];
  to[FRAY_THING_KIND] = from[FRAY_THING_KIND];
  to[FRAY_THING_SERIAL] = from[FRAY_THING_SERIAL];
  for (guint i = FRAY_THING_STATS; i < battle->program->rules->sizes[FRAY_OWNER_CARD]; i++)
    to[i] = from[i];
}

static int
compare_numbers (guint64 a, guint64 b)
{
  return (a > b) - (a < b);
}

/* Of two cards' cells: an order that tells nothing of where they lie. */
static int
compare_faces (const void *one, const void *other)
{
  const FrayCell *a = *(const FrayCell *const *) one, *b = *(const FrayCell *const *) other;

  if (a[FRAY_CARD_STOCK].bits != b[FRAY_CARD_STOCK].bits)
    return compare_numbers (a[FRAY_CARD_STOCK].bits, b[FRAY_CARD_STOCK].bits);
  if (a[FRAY_THING_ROW].bits != b[FRAY_THING_ROW].bits)
    return compare_numbers (a[FRAY_THING_ROW].bits, b[FRAY_THING_ROW].bits);
  return compare_numbers (a[FRAY_THING_SERIAL].bits, b[FRAY_THING_SERIAL].bits);
}

static int
compare_stocks (const void *one, const void *other)
{
  return compare_numbers (*(const guint64 *) one, *(const guint64 *) other);
}

static void
refresh_all_hooks (FrayBattle *battle)
{
  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
    fray_refresh_hooks (battle, *fighter);
}

void
fray_guess_card (FrayBattle *battle, FrayCell side, FrayCell card, guint64 *stream)
{
  guint64 seed = fray_split_mix (stream), lowest = G_MAXUINT64;
  FrayCell drawn = card;

  /* Each face draws a lot, wherever it lies, and the lowest is taken. */
  FRAY_EACH (battle, other, FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS]) {
    FrayCell *object = FRAY_AT (battle, *other);
    guint64 state = seed ^ (object[FRAY_THING_ROW].bits << 32 | object[FRAY_THING_SERIAL].bits);
    guint64 lot = fray_split_mix (&state);

    if (lot < lowest && *stock_of (battle, *other) == *stock_of (battle, card) &&
        fray_card_is_hidden_from (battle, *other, side)) {
      lowest = lot;
      drawn = *other;
    }
  }

  FrayCell copy = fray_object_copy (battle, card);
  const FrayCell *own = FRAY_AT (battle, copy);
  copy_face (battle, FRAY_AT (battle, card), FRAY_AT (battle, drawn));
  copy_face (battle, FRAY_AT (battle, drawn), own);
  refresh_all_hooks (battle);
}

/* The unseen cards, by zone and position. */
typedef struct {
  FrayBattle *battle;
  guint64 *stream;
  guint count;
  FrayCell cards[FRAY_MAX_CARDS];
  guint64 stocks[FRAY_MAX_CARDS]; /* What each is taken to be from. */
} Deal;

static gboolean
is_shown_by_the_question (const FrayBattle *battle, FrayCell card)
{
  for (const FrayOffer *offer = battle->offers; offer < battle->offers + battle->s.offers; offer++)
    if (offer->value.bits == card.bits && !offer->refusal && !fray_offer_is_blind (battle, offer))
      return TRUE;
  return FALSE;
}

static void
add_zone (Deal *deal, FrayCell zone)
{
  const FrayBattle *battle = deal->battle;
  guint64 *stocks = deal->stocks + deal->count;
  guint count = 0;

  if (fray_zone_visible (battle, zone, fray_side_of (battle, battle->s.asked)))
    return;
  FRAY_EACH (battle, card, FRAY_AT (battle, zone)[FRAY_ZONE_CARDS])
    if (!is_shown_by_the_question (battle, *card)) {
      deal->cards[deal->count++] = *card;
      stocks[count++] = *stock_of (battle, *card);
    }
  /* It is known how many cards of each stock a zone holds, but not in which order. */
  qsort (stocks, count, sizeof *stocks, compare_stocks);
  for (guint i = count; i > 1; i--) {
    guint other = fray_stream_below (deal->stream, i);
    guint64 stock = stocks[i - 1];
    stocks[i - 1] = stocks[other];
    stocks[other] = stock;
  }
}

static void
add_zones (Deal *deal, FrayCell owner)
{
  const GPtrArray *zones = deal->battle->program->rules->zones;
  const FrayCell *object = owner.bits ? FRAY_AT (deal->battle, owner) : FRAY_GLOBALS (deal->battle);

  for (guint i = 0; i < zones->len; i++) {
    const FrayZone *zone = zones->pdata[i];
    if (zone->of_fighter == (owner.bits != 0))
      add_zone (deal, object[zone->position]);
  }
}

/* Takes a face of @stock out of @faces, which are sorted. */
static const FrayCell *
draw_face (const FrayCell **faces, guint count, guint64 stock, guint64 *stream)
{
  guint first = 0, end = 0;

  while (faces[first][FRAY_CARD_STOCK].bits != stock)
    first++;
  for (end = first; end < count && faces[end][FRAY_CARD_STOCK].bits == stock;)
    end++;
  guint drawn = first + fray_stream_below (stream, end - first);
  const FrayCell *face = faces[drawn];
  memmove (faces + drawn, faces + drawn + 1, (count - drawn - 1) * sizeof *faces);
  return face;
}

static void
guess_cards (FrayBattle *battle, guint64 *stream)
{
  Deal deal = { battle, stream };
  const FrayCell *faces[FRAY_MAX_CARDS];

  add_zones (&deal, FRAY_NONE);
  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
    add_zones (&deal, *fighter);
  if (deal.count == 0)
    return;

  /* The copies are needed only here, so they are taken off the heap again. */
  guint top = battle->s.top;
  for (guint i = 0; i < deal.count; i++)
    fray_object_copy (battle, deal.cards[i]);
  for (guint i = 0; i < deal.count; i++)
    faces[i] = battle->heap + top + (gsize) i * battle->program->rules->sizes[FRAY_OWNER_CARD];
  qsort (faces, deal.count, sizeof *faces, compare_faces);
  for (guint i = 0; i < deal.count; i++) {
    copy_face (battle, FRAY_AT (battle, deal.cards[i]),
               draw_face (faces, deal.count - i, deal.stocks[i], stream));
    *stock_of (battle, deal.cards[i]) = deal.stocks[i];
  }
  battle->s.top = top;
  refresh_all_hooks (battle);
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
  return fray_stat_is_hidden_from (battle, fighter, stat->hidden, fray_side_of (battle, battle->s.asked));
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
    for (guint k = i; k > 0 && swap_identities (battle, unknown[k - 1], unknown[k], TRUE);)
      k--;
  for (guint i = count; i > 1; i--)
    swap_identities (battle, unknown[i - 1], unknown[fray_stream_below (stream, i)], FALSE);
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
    *cell = FRAY_AT (battle, model)[stat->position];
  }
}

void
fray_guess_hidden (FrayBattle *battle, guint64 *stream)
{
  const FrayRules *rules = battle->program->rules;

  guess_cards (battle, stream);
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
}
