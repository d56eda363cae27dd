/* Lists of zones never change once made, so the faces that may be in the same zones mostly share one. */
#include "vm/fray-card-memory.h"

#include "check/fray-held-secrets.h"
#include "vm/fray-secrets.h"
#include "vm/fray-witness.h"

#define REMEMBERED_UPDATES 32

/* Whether @battle keeps the memory of @side. A past that is run again is run for one side. */
static gboolean
remembers_for (const FrayBattle *battle, FrayCell side)
{
  guint index = FRAY_AT (battle, side)[FRAY_SIDE_INDEX].bits;

  if (battle->stops_at_secrets)
    return index == ((const FrayWitness *) battle->observer)->side;
  return battle->program->looking_ahead >> index & 1;
}

static gboolean
sees_into (const FrayBattle *battle, FrayCell zone, FrayCell side)
{
  return zone.bits && fray_zone_visible (battle, zone, side);
}

static FrayCell
zone_of_card (const FrayBattle *battle, FrayCell card)
{
  return FRAY_AT (battle, card)[FRAY_THING_ZONE];
}

static FrayCell
cards_in (const FrayBattle *battle, FrayCell zone)
{
  return FRAY_AT (battle, zone)[FRAY_ZONE_CARDS];
}

static gboolean
contains (const FrayBattle *battle, FrayCell list, FrayCell wanted)
{
  FRAY_EACH (battle, member, list)
    if (member->bits == wanted.bits)
      return TRUE;
  return FALSE;
}

/* A new list of @list, less @left_out, and then @added. Either may be NULL. */
static FrayCell
changed_list (FrayBattle *battle, FrayCell list, const FrayCell *left_out, const FrayCell *added)
{
  FrayCell changed = fray_uncharged_list (battle, fray_count (battle, list) + 1);
  FrayCell *items = fray_items (battle, changed);
  guint count = 0;

  FRAY_EACH (battle, member, list)
    if (!left_out || member->bits != left_out->bits)
      items[count++] = *member;
  if (added)
    items[count++] = *added;
  FRAY_AT (battle, changed)[FRAY_LIST_COUNT].bits = count;
  return changed;
}

static void
give_memory (FrayBattle *battle, FrayCell card)
{
  gsize bytes = sizeof (FrayCardMemory) * __builtin_popcountll (battle->program->looking_ahead);
  fray_put (battle, card, FRAY_CARD_MEMORY, fray_uncharged_list (battle, bytes / sizeof (FrayCell)));
}

/* The face of @card is in @zone, and nowhere else. */
static void
locate (FrayBattle *battle, FrayCell card, FrayCell side, FrayCell zone, FrayCardKnowledge knowledge)
{
  FrayCell zones = changed_list (battle, FRAY_NONE, NULL, &zone);
  *fray_card_memory (battle, card, side) = (FrayCardMemory){ zones, FRAY_WHOLE (knowledge) };
}

static gboolean
is_place_known (const FrayBattle *battle, FrayCell card, FrayCell side)
{
  return fray_card_memory (battle, card, side)->knowledge.bits == FRAY_CARD_PLACE_KNOWN;
}

gboolean
fray_card_is_unknown_to (const FrayBattle *battle, FrayCell thing, FrayCell side)
{
  if (!thing.bits || fray_row_of (battle, thing)->base != FRAY_BASE_CARD ||
      !FRAY_AT (battle, thing)[FRAY_CARD_MEMORY].bits)
    return FALSE;
  return !sees_into (battle, zone_of_card (battle, thing), side) &&
         fray_card_memory (battle, thing, side)->knowledge.bits <= FRAY_CARD_GUESSED;
}

/* The fighter whose private deck the cards that begin in @zone belong to, or none for the common cards. */
static FrayCell
find_deck_owner (const FrayBattle *battle, FrayCell zone)
{
  const GPtrArray *zones = battle->program->rules->zones;
  FrayCell owner = FRAY_AT (battle, zone)[FRAY_ZONE_OWNER];

  for (guint i = 0; owner.bits && i < zones->len; i++) {
    const FrayZone *deck = zones->pdata[i];
    if (deck->of_fighter && deck->visible == FRAY_VISIBLE_NOBODY &&
        cards_in (battle, FRAY_AT (battle, owner)[deck->position]).bits)
      return owner;
  }
  return FRAY_NONE;
}

/* Everyone knows which cards the game has, and which of them each private deck begins with. So a card of
 * @deck_owner may be in any unseen zone that begins with such cards. */
static void
remember_deck (FrayBattle *battle, FrayCell side, FrayCell deck_owner)
{
  FrayCell zones = FRAY_NONE;

  FRAY_EACH (battle, card, FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS]) {
    FrayCell zone = zone_of_card (battle, *card);
    if (!contains (battle, zones, zone) && !sees_into (battle, zone, side) &&
        find_deck_owner (battle, zone).bits == deck_owner.bits)
      zones = changed_list (battle, zones, NULL, &zone);
  }
  FRAY_EACH (battle, zone, zones)
    FRAY_EACH (battle, card, cards_in (battle, *zone))
      fray_card_memory (battle, *card, side)->zones = zones;
}

void
fray_remember_deal (FrayBattle *battle)
{
  FRAY_EACH (battle, card, FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS])
    give_memory (battle, *card);
  FRAY_EACH (battle, side, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES]) {
    if (!remembers_for (battle, *side))
      continue;
    remember_deck (battle, *side, FRAY_NONE);
    FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
      remember_deck (battle, *side, *fighter);
  }
}

guint64
fray_deck_of_zone (const FrayBattle *battle, FrayCell zone)
{
  FrayCell owner = find_deck_owner (battle, zone);
  return 1 + (owner.bits ? FRAY_AT (battle, owner)[FRAY_FIGHTER_SERIAL].bits : 0);
}

void
fray_remember_carried_deal (FrayBattle *battle)
{
  fray_remember_deal (battle);
  FRAY_EACH (battle, side, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES])
    FRAY_EACH (battle, card, FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS])
      if (remembers_for (battle, *side) && fray_card_is_hidden_from (battle, *card, *side))
        fray_card_memory (battle, *card, *side)->unknown_deck.bits =
          fray_deck_of_zone (battle, zone_of_card (battle, *card));
}

/* The side can no longer tell the cards of @zone apart. */
static void
mix_up (FrayBattle *battle, FrayCell side, FrayCell zone)
{
  FRAY_EACH (battle, card, cards_in (battle, zone))
    fray_card_memory (battle, *card, side)->knowledge.bits = FRAY_CARD_UNKNOWN;
}

/* A card from somewhere in @zone is seen to leave it. That may or may not shift a card in the middle, while
 * the known cards at the top and at the bottom stay there. */
static void
forget_middle (FrayBattle *battle, FrayCell side, FrayCell zone)
{
  const FrayCell *cards = fray_items (battle, cards_in (battle, zone));
  guint first = 0, end = fray_count (battle, cards_in (battle, zone));

  while (first < end && is_place_known (battle, cards[first], side))
    first++;
  while (first < end && is_place_known (battle, cards[end - 1], side))
    end--;
  for (guint i = first; i < end; i++)
    if (is_place_known (battle, cards[i], side))
      fray_card_memory (battle, cards[i], side)->knowledge.bits = FRAY_CARD_UNKNOWN;
}

/* What a move does to each face that may be in `from`. */
typedef struct {
  FrayCell from;
  const FrayCell *gained; /* The zone where it may now be too; or NULL. */
  gboolean is_emptied;
  /* The lists that have been updated already, so that faces go on sharing them. */
  FrayCell old[REMEMBERED_UPDATES], updated[REMEMBERED_UPDATES];
  guint count;
} Update;

static FrayCell
update_zones (FrayBattle *battle, Update *update, FrayCell zones)
{
  for (guint i = 0; i < update->count; i++)
    if (update->old[i].bits == zones.bits)
      return update->updated[i];

  gboolean gains = update->gained && !contains (battle, zones, *update->gained);
  FrayCell updated = zones;
  if ((gains || update->is_emptied) && contains (battle, zones, update->from))
    updated =
      changed_list (battle, zones, update->is_emptied ? &update->from : NULL, gains ? update->gained : NULL);
  if (update->count < REMEMBERED_UPDATES) {
    update->old[update->count] = zones;
    update->updated[update->count++] = updated;
  }
  return updated;
}

static void
update_faces (FrayBattle *battle, FrayCell side, FrayCell cards, Update *update)
{
  FRAY_EACH (battle, card, cards) {
    FrayCell zones = fray_card_memory (battle, *card, side)->zones;
    FrayCell updated = zones.bits ? update_zones (battle, update, zones) : zones;

    if (updated.bits != zones.bits)
      fray_card_memory (battle, *card, side)->zones = updated;
  }
}

/* @card is about to leave a zone that @side cannot see into. */
static void
remember_leaving (FrayBattle *battle, FrayCell side, FrayCell card, FrayCell to)
{
  FrayCell from = zone_of_card (battle, card);
  gboolean is_seen = sees_into (battle, to, side);
  gboolean is_emptied = fray_count (battle, cards_in (battle, from)) == 1 && from.bits != to.bits;
  Update update = { from, is_seen ? NULL : &to, is_emptied };

  if (!is_seen)
    mix_up (battle, side, from);
  else if (!is_place_known (battle, card, side))
    forget_middle (battle, side, from);
  if (is_seen && !is_emptied)
    return;
  update_faces (battle, side, FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS], &update);
  update_faces (battle, side, FRAY_GLOBALS (battle)[FRAY_BATTLE_LOST_CARDS], &update);
}

static void
remember_move_for (FrayBattle *battle, FrayCell side, FrayCell card, FrayCell to)
{
  FrayCell from = zone_of_card (battle, card);

  if (from.bits && !sees_into (battle, from, side))
    remember_leaving (battle, side, card, to);
  if (sees_into (battle, to, side))
    *fray_card_memory (battle, card, side) = (FrayCardMemory){ 0 };
  else if (sees_into (battle, from, side))
    locate (battle, card, side, to, FRAY_CARD_PLACE_KNOWN);
  else if (!from.bits)
    locate (battle, card, side, to, FRAY_CARD_UNKNOWN);
}

void
fray_remember_move (FrayBattle *battle, FrayCell card, FrayCell to)
{
  FrayCell from = zone_of_card (battle, card);

  if (!from.bits)
    give_memory (battle, card);
  /* In a later stage, a card that was seen to go must not be guessed back into its deck. */
  if (!to.bits && (fray_zone_of (battle, from)->visible != FRAY_VISIBLE_ALL || battle->program->unentered)) {
    FrayCell lost = changed_list (battle, FRAY_GLOBALS (battle)[FRAY_BATTLE_LOST_CARDS], NULL, &card);
    FRAY_GLOBALS (battle)[FRAY_BATTLE_LOST_CARDS] = lost;
  }
  FRAY_EACH (battle, side, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES])
    if (remembers_for (battle, *side))
      remember_move_for (battle, *side, card, to);
}

/* The view does not show which cards the step takes, so the side loses their places. But a variable that
 * holds a card which the side knew still holds that face. All that decides whether the step runs is a held
 * secret, which look-ahead guesses afresh, so this tells nothing more. */
void
fray_remember_held_cards (FrayBattle *battle, const FrayNode *move, FrayCell cards, FrayCell to)
{
  GHashTable *held_secrets = battle->program->held_secrets;
  const FrayHeldSecret *secret = held_secrets ? g_hash_table_lookup (held_secrets, move) : NULL;

  if (!secret || fray_count (battle, cards) == 0)
    return;

  FrayCell from = zone_of_card (battle, fray_items (battle, cards)[0]);
  guint forgotten_in = secret->holding & FRAY_HELD_ACROSS_ROUNDS ? 0 : fray_battle_get_round (battle) + 1;
  FRAY_EACH (battle, side, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES]) {
    if (!remembers_for (battle, *side) || sees_into (battle, from, *side) || sees_into (battle, to, *side))
      continue;
    FRAY_EACH (battle, card, cards_in (battle, from)) {
      FrayCardMemory *memory = fray_card_memory (battle, *card, *side);
      if (memory->knowledge.bits != FRAY_CARD_PLACE_KNOWN)
        continue;
      memory->seen_face.bits = fray_card_face (battle, *card) + 1;
      memory->forgotten_in.bits = forgotten_in;
    }
  }
}

void
fray_remember_shuffle (FrayBattle *battle, FrayCell zone)
{
  FRAY_EACH (battle, side, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES])
    if (remembers_for (battle, *side))
      mix_up (battle, *side, zone);
}

/* What a side learns of the cards that @reveal shows, besides the zone that their faces are in. */
static FrayCardKnowledge
find_what_is_shown (const FrayBattle *battle, const FrayNode *reveal)
{
  GHashTable *held_secrets = battle->program->held_secrets;

  if (fray_names_positions (reveal->args[0]))
    return FRAY_CARD_PLACE_KNOWN;
  /* If the card kept its face, a variable that holds `first(hand)` would tell whether it is the first. */
  if (held_secrets && g_hash_table_contains (held_secrets, reveal))
    return FRAY_CARD_UNKNOWN;
  return FRAY_CARD_FACE_KNOWN;
}

void
fray_remember_reveal (FrayBattle *battle, FrayCell cards, const FrayNode *reveal)
{
  FrayCardKnowledge shown = find_what_is_shown (battle, reveal);

  FRAY_EACH (battle, side, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES])
    FRAY_EACH (battle, card, cards)
      if (remembers_for (battle, *side) && fray_card_is_hidden_from (battle, *card, *side) &&
          !is_place_known (battle, *card, *side))
        locate (battle, *card, *side, zone_of_card (battle, *card), shown);
}
