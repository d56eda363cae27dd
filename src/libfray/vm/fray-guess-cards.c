/* Deals the unknown cards afresh, within what a side remembers of them (fray-card-memory.h).
 *
 * The cards stay where they are, and only their faces are dealt. So a variable that holds the top card of a
 * deck goes on doing so. Each face is first given a zone where it may be, and then a card of that zone at
 * random. Faces are taken in an order that tells nothing of where they really are. */
#include "vm/fray-card-memory.h"
#include "vm/fray-guess.h"
#include "vm/fray-secrets.h"
#include "vm/fray-streams.h"

#define NO_PILE G_MAXUINT
#define MOST_MODELS 32

/* The unknown cards of one zone. */
typedef struct {
  FrayCell zone;
  guint first, count; /* In the deal's cards. */
  guint room;         /* For more faces. */
  gboolean is_tried;  /* By make_room(). */
} Pile;

typedef struct {
  FrayCell card;      /* That has it now. */
  guint64 order;      /* Its row and its number. */
  FrayCell zones;     /* Where it may be. */
  const guint8 *fits; /* The same, as a flag for each pile. */
  guint places;       /* The cards in those piles. */
  guint pile;         /* That it has been given. */
} Face;

typedef struct {
  FrayBattle *battle;
  FrayCell side;
  guint64 *stream;
  gboolean is_at_question; /* Of that side, so that the options count. */
  FrayCell *cards;         /* By pile, then by position. */
  Face *faces;
  guint count; /* Of both. */
  Pile *piles;
  guint n_piles;
  guint8 *fits; /* What the faces' `fits` point into. */
} Deal;

/* The option of the waiting question that is @card; or NULL. */
static const FrayOffer *
find_offer (const FrayBattle *battle, FrayCell card)
{
  for (const FrayOffer *offer = battle->offers; offer < battle->offers + battle->s.offers; offer++)
    if (offer->value.bits == card.bits && !offer->refusal)
      return offer;
  return NULL;
}

static gboolean
is_to_be_dealt (const Deal *deal, FrayCell card)
{
  FrayCardKnowledge knowledge = fray_card_memory (deal->battle, card, deal->side)->knowledge.bits;
  const FrayOffer *offer = deal->is_at_question ? find_offer (deal->battle, card) : NULL;

  if (!deal->is_at_question)
    return knowledge == FRAY_CARD_UNKNOWN;
  if (!offer)
    return knowledge <= FRAY_CARD_GUESSED;
  /* The order of blind options would tell where a card lies. */
  return fray_offer_is_blind (deal->battle, offer) && knowledge != FRAY_CARD_PLACE_KNOWN;
}

static void
add_pile (Deal *deal, FrayCell zone, FrayCell cards)
{
  Pile pile = { zone, deal->count };

  FRAY_EACH (deal->battle, card, cards)
    if (is_to_be_dealt (deal, *card))
      deal->cards[deal->count++] = *card;
  pile.count = pile.room = deal->count - pile.first;
  if (pile.count > 0)
    deal->piles[deal->n_piles++] = pile;
}

/* Calls @visit for each zone of @owner, or of the battle for none, that the side cannot see into. */
static void
visit_unseen_zones_of (Deal *deal, FrayCell owner, void (*visit) (Deal *deal, FrayCell zone))
{
  const GPtrArray *zones = deal->battle->program->rules->zones;
  FrayCell holder = owner.bits ? owner : FRAY_REFERENCE (FRAY_BATTLE_OFFSET);

  for (guint i = 0; i < zones->len; i++) {
    const FrayZone *definition = zones->pdata[i];
    if (definition->of_fighter != (owner.bits != 0))
      continue;
    FrayCell zone = FRAY_AT (deal->battle, holder)[definition->position];
    if (!fray_zone_visible (deal->battle, zone, deal->side))
      visit (deal, zone);
  }
}

static void
visit_unseen_zones (Deal *deal, void (*visit) (Deal *deal, FrayCell zone))
{
  visit_unseen_zones_of (deal, FRAY_NONE, visit);
  FRAY_EACH (deal->battle, fighter, FRAY_GLOBALS (deal->battle)[FRAY_BATTLE_EVERYONE])
    visit_unseen_zones_of (deal, *fighter, visit);
}

static void
add_zone (Deal *deal, FrayCell zone)
{
  add_pile (deal, zone, FRAY_AT (deal->battle, zone)[FRAY_ZONE_CARDS]);
}

/* Those with the least choice come first, so that the others leave them room. */
static int
compare_faces (const void *one, const void *other)
{
  const Face *a = one, *b = other;

  if (a->places != b->places)
    return a->places < b->places ? -1 : 1;
  return (a->order > b->order) - (a->order < b->order);
}

static void
find_piles_that_fit (const Deal *deal, Face *face, guint8 *fits)
{
  face->fits = fits;
  FRAY_EACH (deal->battle, zone, face->zones)
    for (guint i = 0; i < deal->n_piles; i++)
      if (deal->piles[i].zone.bits == zone->bits) {
        fits[i] = TRUE;
        face->places += deal->piles[i].count;
      }
}

static void
list_faces (Deal *deal)
{
  const Face *models[MOST_MODELS]; /* Faces with different lists of zones. Most faces share one of a few. */
  guint n_models = 0;

  for (guint i = 0; i < deal->count; i++) {
    FrayCell card = deal->cards[i], zones = fray_card_memory (deal->battle, card, deal->side)->zones;
    Face *face = &deal->faces[i];
    guint model = 0;

    *face = (Face){ card, fray_card_face (deal->battle, card), zones, .pile = NO_PILE };
    while (model < n_models && models[model]->zones.bits != zones.bits)
      model++;
    if (model < n_models) {
      face->fits = models[model]->fits;
      face->places = models[model]->places;
      continue;
    }
    find_piles_that_fit (deal, face, deal->fits + (gsize) i * deal->n_piles);
    if (n_models < MOST_MODELS)
      models[n_models++] = face;
  }
}

/* Draws one of the free places in the piles that @fits flags, or in any for NULL. NO_PILE if there is none.
 */
static guint
draw_pile (Deal *deal, const guint8 *fits)
{
  guint room = 0;

  for (guint i = 0; i < deal->n_piles; i++)
    room += !fits || fits[i] ? deal->piles[i].room : 0;
  if (room == 0)
    return NO_PILE;

  guint drawn = fray_stream_below (deal->stream, room);
  for (guint i = 0;; i++) {
    guint here = !fits || fits[i] ? deal->piles[i].room : 0;
    if (drawn < here)
      return i;
    drawn -= here;
  }
}

/* Gives a pile that fits @face and has room, after moving other faces on if it must; or NO_PILE. This is the
 * search for an augmenting path, as in any bipartite matching. */
static guint
make_room (Deal *deal, const Face *face)
{
  guint free_pile = draw_pile (deal, face->fits);

  if (free_pile != NO_PILE)
    return free_pile;
  for (guint pile = 0; pile < deal->n_piles; pile++) {
    if (!face->fits[pile] || deal->piles[pile].is_tried)
      continue;
    deal->piles[pile].is_tried = TRUE;
    for (Face *other = deal->faces; other < deal->faces + deal->count; other++) {
      guint next = other->pile == pile ? make_room (deal, other) : NO_PILE;
      if (next == NO_PILE)
        continue;
      other->pile = next;
      deal->piles[next].room--;
      deal->piles[pile].room++;
      return pile;
    }
  }
  return NO_PILE;
}

static void
give_pile (Deal *deal, Face *face)
{
  guint pile = draw_pile (deal, face->fits);

  if (pile == NO_PILE) {
    for (guint i = 0; i < deal->n_piles; i++)
      deal->piles[i].is_tried = FALSE;
    pile = make_room (deal, face);
  }
  /* In a guess at the past, the faces need not be quite those that the side remembers. */
  if (pile == NO_PILE)
    pile = draw_pile (deal, NULL);
  face->pile = pile;
  deal->piles[pile].room--;
}

/* Gives a pile to each of the first @count faces. */
static void
give_piles (Deal *deal, guint count)
{
  qsort (deal->faces, count, sizeof *deal->faces, compare_faces);
  for (guint i = 0; i < count; i++)
    give_pile (deal, &deal->faces[i]);
}

/* The card that has @face; or none if no card in play has it. */
static FrayCell
find_card_with_face (const FrayBattle *battle, guint64 face)
{
  FRAY_EACH (battle, card, FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS])
    if (fray_card_face (battle, *card) == face)
      return *card;
  return FRAY_NONE;
}

/* Whether the side has not seen the face of @card by the question that the real battle waits at, in a stage
 * where it does not know which cards the game has. */
static gboolean
is_of_unknown_deck (const Deal *deal, FrayCell card)
{
  const FrayBattle *real = deal->battle->owner;

  if (!fray_card_memory (deal->battle, card, deal->side)->unknown_deck.bits)
    return FALSE;
  if (deal->is_at_question)
    return TRUE;

  FrayCell now = find_card_with_face (real, fray_card_face (deal->battle, card));
  FrayCell side = fray_side_at (real, FRAY_AT (deal->battle, deal->side)[FRAY_SIDE_INDEX].bits);
  return !now.bits || fray_card_memory (real, now, side)->unknown_deck.bits;
}

static void
guess_unknown_decks (Deal *deal)
{
  g_autofree FrayCell *cards = g_new (FrayCell, deal->count + 1);
  guint count = 0;

  for (guint i = 0; i < deal->count; i++)
    if (is_of_unknown_deck (deal, deal->cards[i]))
      cards[count++] = deal->cards[i];
  fray_guess_decks (deal->battle, deal->side, cards, count, deal->stream);
}

/* Lists the piles and the faces. Nothing may fail or allocate in the battle until end_deal(). */
static void
begin_deal (Deal *deal)
{
  const FrayCell *globals = FRAY_GLOBALS (deal->battle);
  guint most = fray_count (deal->battle, globals[FRAY_BATTLE_CARDS]) +
               fray_count (deal->battle, globals[FRAY_BATTLE_LOST_CARDS]) + 1;

  deal->cards = g_new (FrayCell, most);
  deal->faces = g_new (Face, most);
  deal->piles = g_new (Pile, most);
  visit_unseen_zones (deal, add_zone);
  add_pile (deal, FRAY_NONE, globals[FRAY_BATTLE_LOST_CARDS]);
  deal->fits = g_new0 (guint8, (gsize) deal->count * deal->n_piles + 1);
  if (deal->battle->program->unentered)
    guess_unknown_decks (deal);
  list_faces (deal);
}

/* The active cards may have other faces now. */
static void
refresh_all_hooks (FrayBattle *battle)
{
  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
    fray_refresh_hooks (battle, *fighter);
}

static void
end_deal (Deal *deal)
{
  g_free (deal->cards);
  g_free (deal->faces);
  g_free (deal->piles);
  g_free (deal->fits);
  refresh_all_hooks (deal->battle);
}

static void
swap_cells (FrayCell *a, FrayCell *b)
{
  FrayCell kept = *a;
  *a = *b;
  *b = kept;
}

/* Swaps all of two cards' faces but for where they may be. */
static void
swap_faces (const FrayBattle *battle, FrayCell *a, FrayCell *b)
{
  swap_cells (a + FRAY_THING_ROW, b + FRAY_THING_ROW);
  swap_cells (a + FRAY_THING_KIND, b + FRAY_THING_KIND);
  swap_cells (a + FRAY_THING_SERIAL, b + FRAY_THING_SERIAL);
  for (guint i = FRAY_THING_STATS; i < battle->program->rules->sizes[FRAY_OWNER_CARD]; i++)
    swap_cells (a + i, b + i);
}

/* Swaps two cards' faces, and where @side remembers that those may be. */
static void
trade_faces (FrayBattle *battle, FrayCell side, FrayCell card, FrayCell other)
{
  FrayCardMemory *a = fray_card_memory (battle, card, side), *b = fray_card_memory (battle, other, side);

  swap_faces (battle, FRAY_AT (battle, card), FRAY_AT (battle, other));
  swap_cells (&a->zones, &b->zones);
  swap_cells (&a->unknown_deck, &b->unknown_deck);
}

/* Moves to the front the faces that have fewer places than some face which fits @pile, and gives their
 * number. */
static guint
gather_narrow_faces (Deal *deal, guint pile)
{
  guint widest = 0, count = 0;

  for (guint i = 0; i < deal->count; i++)
    if (deal->faces[i].fits[pile])
      widest = MAX (widest, deal->faces[i].places);
  for (guint i = 0; i < deal->count; i++) {
    if (deal->faces[i].places >= widest)
      continue;
    Face narrow = deal->faces[i];
    deal->faces[i] = deal->faces[count];
    deal->faces[count++] = narrow;
  }
  return count;
}

/* The card whose face a deal would give to one card of @pile; or none. It is quicker than a whole deal, since
 * the faces of which the least is known, which are most of them, need no piles. */
static FrayCell
draw_face (Deal *deal, guint pile)
{
  guint n_narrow = gather_narrow_faces (deal, pile);
  guint64 seed = fray_split_mix (deal->stream), lowest = G_MAXUINT64;
  FrayCell drawn = FRAY_NONE;

  give_piles (deal, n_narrow);
  gboolean takes_narrow = fray_stream_below (deal->stream, deal->piles[pile].count) >= deal->piles[pile].room;
  /* Each candidate gets a random number, whatever their order, and the lowest is taken. */
  for (const Face *face = deal->faces; face < deal->faces + deal->count; face++) {
    gboolean is_candidate = takes_narrow ? face->pile == pile : face->pile == NO_PILE && face->fits[pile];
    guint64 state = seed ^ face->order, number = is_candidate ? fray_split_mix (&state) : G_MAXUINT64;

    if (number < lowest) {
      lowest = number;
      drawn = face->card;
    }
  }
  return drawn;
}

void
fray_guess_card (FrayBattle *battle, FrayCell side, FrayCell card, guint64 *stream)
{
  Deal deal = { battle, side, stream };
  FrayCell other = FRAY_NONE;

  fray_card_memory (battle, card, side)->knowledge.bits = FRAY_CARD_UNKNOWN;
  begin_deal (&deal);
  fray_card_memory (battle, card, side)->knowledge.bits = FRAY_CARD_GUESSED;
  for (guint pile = 0; pile < deal.n_piles; pile++)
    if (deal.piles[pile].zone.bits == FRAY_AT (battle, card)[FRAY_THING_ZONE].bits)
      other = draw_face (&deal, pile);
  if (other.bits)
    trade_faces (battle, side, card, other);
  end_deal (&deal);
}

void
fray_give_face (FrayBattle *battle, FrayCell side, FrayCell card, guint64 face)
{
  FrayCell other = find_card_with_face (battle, face);

  if (other.bits == card.bits || !fray_card_is_unknown_to (battle, card, side) ||
      !fray_card_is_unknown_to (battle, other, side))
    return;
  trade_faces (battle, side, card, other);
  refresh_all_hooks (battle);
}

/* Whether @side, at the question that the real battle waits at, does not know which card has the face that
 * @card has in this run of the past. */
static gboolean
is_face_lost_by_now (const FrayBattle *past, FrayCell side, FrayCell card)
{
  const FrayBattle *real = past->owner;
  FrayCell real_side = fray_side_at (real, FRAY_AT (past, side)[FRAY_SIDE_INDEX].bits);

  FRAY_EACH (real, other, FRAY_GLOBALS (real)[FRAY_BATTLE_CARDS])
    if (fray_card_face (real, *other) == fray_card_face (past, card))
      return fray_card_is_unknown_to (real, *other, real_side);
  return TRUE;
}

/* Shuffles the faces at @count @positions of @cards; see fray_shuffle_faces() for @moves_cards. */
static void
shuffle_positions (Deal *deal, FrayCell *cards, const guint *positions, guint count, gboolean moves_cards)
{
  for (guint i = count; i > 1; i--) {
    FrayCell *card = &cards[positions[i - 1]],
             *other = &cards[positions[fray_stream_below (deal->stream, i)]];
    trade_faces (deal->battle, deal->side, *card, *other);
    if (moves_cards)
      swap_cells (card, other);
  }
}

/* A shuffle makes the side lose the places of the cards that it knew, until it sees them again. Each moves to
 * the place of any face that has not been seen since, and notes its own for restore_seen_faces(). */
static void
scatter_known_cards (Deal *deal, FrayCell *cards, guint n_cards)
{
  FrayBattle *battle = deal->battle;
  guint lost[FRAY_MAX_CARDS], count = 0; /* Their positions. */
  gboolean knows_any = FALSE;

  for (guint i = 0; i < n_cards; i++) {
    if (fray_card_is_unknown_to (battle, cards[i], deal->side) ||
        !is_face_lost_by_now (battle, deal->side, cards[i]))
      continue;
    fray_card_memory (battle, cards[i], deal->side)->seen_face.bits = fray_card_face (battle, cards[i]) + 1;
    knows_any = TRUE;
  }
  for (guint i = 0; knows_any && i < n_cards; i++)
    if (is_face_lost_by_now (battle, deal->side, cards[i]))
      lost[count++] = i;
  shuffle_positions (deal, cards, lost, count, TRUE);
}

void
fray_note_known_faces (FrayBattle *battle, FrayCell side)
{
  FRAY_EACH (battle, card, FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS])
    if (fray_card_is_hidden_from (battle, *card, side) && !fray_card_is_unknown_to (battle, *card, side) &&
        is_face_lost_by_now (battle, side, *card))
      fray_card_memory (battle, *card, side)->seen_face.bits = fray_card_face (battle, *card) + 1;
}

void
fray_shuffle_faces (FrayBattle *battle, FrayCell side, FrayCell zone, gboolean moves_cards, guint64 *stream)
{
  Deal deal = { battle, side, stream };
  FrayCell list = FRAY_AT (battle, zone)[FRAY_ZONE_CARDS];
  guint n_cards = fray_count (battle, list);
  guint unknown[FRAY_MAX_CARDS], count = 0; /* Their positions. */

  if (n_cards == 0 || fray_zone_visible (battle, zone, side))
    return;
  /* Others may hold the old list, so the zone gets a new one. */
  list = fray_object_copy (battle, list);
  FRAY_AT (battle, zone)[FRAY_ZONE_CARDS] = list;

  FrayCell *cards = fray_items (battle, list);
  if (moves_cards)
    scatter_known_cards (&deal, cards, n_cards);
  for (guint i = 0; i < n_cards; i++)
    if (fray_card_is_unknown_to (battle, cards[i], side))
      unknown[count++] = i;
  shuffle_positions (&deal, cards, unknown, count, moves_cards);
  refresh_all_hooks (battle);
}

/* A variable that holds a card which was seen, and then mixed with others, still holds that face. Its place
 * has been guessed already, with the shuffles and choices of the past, so it takes no part in the deal. */
static void
restore_seen_faces (Deal *deal, FrayCell zone)
{
  FrayBattle *battle = deal->battle;

  FRAY_EACH (battle, card, FRAY_AT (battle, zone)[FRAY_ZONE_CARDS]) {
    FrayCardMemory *memory = fray_card_memory (battle, *card, deal->side);
    gboolean is_held =
      !memory->forgotten_in.bits || fray_battle_get_round (battle) < memory->forgotten_in.bits;
    FrayCell other = memory->seen_face.bits && is_held
                       ? find_card_with_face (battle, memory->seen_face.bits - 1)
                       : FRAY_NONE;

    if (!fray_card_is_unknown_to (battle, other, deal->side) || !is_to_be_dealt (deal, other) ||
        !is_to_be_dealt (deal, *card))
      continue;
    trade_faces (battle, deal->side, *card, other);
    memory->knowledge.bits = FRAY_CARD_PLACE_KNOWN;
  }
}

/* A card that was revealed keeps its face, but may lie anywhere among the others whose place is unknown. */
static void
scatter_revealed_cards (Deal *deal, FrayCell zone)
{
  FrayBattle *battle = deal->battle;
  FrayCell cards = FRAY_AT (battle, zone)[FRAY_ZONE_CARDS];
  Face loose[FRAY_MAX_CARDS];
  guint count = 0, revealed = 0, next = 0;

  FRAY_EACH (battle, card, cards) {
    FrayCardKnowledge knowledge = fray_card_memory (battle, *card, deal->side)->knowledge.bits;
    if (knowledge == FRAY_CARD_FACE_KNOWN)
      loose[count] = (Face){ *card, fray_card_face (battle, *card) };
    else if (knowledge <= FRAY_CARD_GUESSED)
      loose[count] = (Face){ *card, count, .places = 1 };
    count += knowledge != FRAY_CARD_PLACE_KNOWN;
    revealed += knowledge == FRAY_CARD_FACE_KNOWN;
  }
  if (revealed == 0)
    return;
  /* Sorting first leaves nothing of their true places in the shuffle. */
  qsort (loose, count, sizeof *loose, compare_faces);
  for (guint i = count; i > 1; i--)
    swap_cells (&loose[i - 1].card, &loose[fray_stream_below (deal->stream, i)].card);
  cards = fray_object_copy (battle, cards);
  FRAY_AT (battle, zone)[FRAY_ZONE_CARDS] = cards;
  for (guint i = 0; i < fray_count (battle, cards); i++) {
    FrayCell *card = &fray_items (battle, cards)[i];
    if (fray_card_memory (battle, *card, deal->side)->knowledge.bits != FRAY_CARD_PLACE_KNOWN)
      *card = loose[next++].card;
  }
}

/* Takes one of the cards of @pile that have no new face yet, which are counted by its `room`. */
static FrayCell
draw_card (Deal *deal, Pile *pile)
{
  FrayCell *cards = deal->cards + pile->first;

  swap_cells (&cards[fray_stream_below (deal->stream, pile->room)], &cards[pile->room - 1]);
  return cards[--pile->room];
}

void
fray_guess_cards (FrayBattle *battle, guint64 *stream)
{
  Deal deal = { battle, fray_side_of (battle, battle->s.asked), stream, .is_at_question = TRUE };
  gsize size = battle->program->rules->sizes[FRAY_OWNER_CARD];

  if (battle->program->rules->zones->len == 0)
    return;
  visit_unseen_zones (&deal, scatter_revealed_cards);
  visit_unseen_zones (&deal, restore_seen_faces);
  begin_deal (&deal);
  give_piles (&deal, deal.count);

  FrayCell *copies = g_new (FrayCell, deal.count * size + 1);
  for (guint i = 0; i < deal.count; i++)
    memcpy (copies + i * size, FRAY_AT (battle, deal.faces[i].card), size * sizeof (FrayCell));
  for (guint i = 0; i < deal.n_piles; i++)
    deal.piles[i].room = deal.piles[i].count;
  for (guint i = 0; i < deal.count; i++) {
    FrayCell card = draw_card (&deal, &deal.piles[deal.faces[i].pile]);
    swap_faces (battle, FRAY_AT (battle, card), copies + i * size);
  }
  g_free (copies);
  end_deal (&deal);
  /* Nobody looks ahead in a guess, and the collector is quicker without the memory. */
  FRAY_EACH (battle, card, FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS])
    FRAY_AT (battle, *card)[FRAY_CARD_MEMORY] = FRAY_NONE;
}
