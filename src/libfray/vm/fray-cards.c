/* Zones and the cards in them. A card is in exactly one zone until it is destroyed. */
#include "vm/fray-inspect.h"
#include "vm/fray-result-note.h"
#include "vm/fray-vm-private.h"

void
fray_make_zones (FrayBattle *battle, FrayCell object, FrayCell owner)
{
  GPtrArray *zones = battle->program->rules->zones;

  for (guint i = 0; i < zones->len; i++) {
    const FrayZone *definition = zones->pdata[i];
    if (definition->of_fighter != (owner.bits != 0))
      continue;
    FrayCell zone = FRAY_AT (battle, object)[definition->position] =
      fray_allocate (battle, FRAY_OBJECT_ZONE, FRAY_ZONE_SIZE);
    FRAY_AT (battle, zone)[FRAY_ZONE_INDEX].bits = i;
    FRAY_AT (battle, zone)[FRAY_ZONE_OWNER] = owner;
  }
}

gboolean
fray_zone_visible (const FrayBattle *battle, FrayCell zone, FrayCell side)
{
  FrayVisibility visible = fray_zone_of (battle, zone)->visible;
  FrayCell owner = FRAY_AT (battle, zone)[FRAY_ZONE_OWNER];
  return visible == FRAY_VISIBLE_ALL ||
         (visible == FRAY_VISIBLE_OWNER && owner.bits && fray_side_of (battle, owner).bits == side.bits);
}

/* @thing, or if it is a card that the viewer cannot see, the card with no face. */
static FrayCell
as_seen (FrayBattle *battle, FrayCell thing)
{
  if (!fray_is_unseen (battle, thing))
    return thing;
  battle->s.read_a_secret = TRUE;
  return battle->rows[0]->prototype;
}

static FrayCell
list_as_seen (FrayBattle *battle, FrayCell things)
{
  FrayCell seen = fray_list_new (battle, fray_count (battle, things));
  for (guint i = 0; i < fray_count (battle, things); i++)
    fray_items (battle, seen)[i] = as_seen (battle, fray_items (battle, things)[i]);
  return seen;
}

/* For a card that a stat or an effect refers to. */
FRAY_OPERATION (blank_unseen)
{
  if (G_LIKELY (!battle->s.viewer.bits))
    return FRAY_IN (0);
  return instruction->node->type.depth > 0 ? list_as_seen (battle, FRAY_IN (0))
                                           : as_seen (battle, FRAY_IN (0));
}

/* A strategy can count the cards that it cannot see, and that is all. */
FRAY_OPERATION (zone_cards)
{
  if (!FRAY_IN (0).bits)
    return FRAY_NONE;
  FrayCell cards = FRAY_AT (battle, FRAY_IN (0))[FRAY_ZONE_CARDS];
  if (G_LIKELY (!battle->s.viewer.bits) || fray_zone_visible (battle, FRAY_IN (0), battle->s.viewer))
    return cards;
  return list_as_seen (battle, cards);
}

static void
refresh_owner (FrayBattle *battle, FrayCell zone)
{
  FrayCell owner = zone.bits ? FRAY_AT (battle, zone)[FRAY_ZONE_OWNER] : FRAY_NONE;
  if (owner.bits && fray_zone_of (battle, zone)->active)
    fray_refresh_hooks (battle, owner);
}

/* Puts @card at @index of @to, or at its bottom if that is past the end; with no zone, out of the battle. */
static void
move (FrayBattle *battle, FrayCell card, FrayCell to, guint index)
{
  FrayCell *object = FRAY_AT (battle, card), from = object[FRAY_THING_ZONE];

  if (from.bits) {
    FrayCell left = fray_list_remove (battle, FRAY_AT (battle, from)[FRAY_ZONE_CARDS], card);
    FRAY_AT (battle, from)[FRAY_ZONE_CARDS] = left;
  }
  if (to.bits) {
    FrayCell *cards = FRAY_AT (battle, to) + FRAY_ZONE_CARDS;
    if (fray_count (battle, *cards) >= fray_zone_of (battle, to)->capacity)
      fray_fail (battle, _ ("the zone “%s” is full"), fray_zone_of (battle, to)->id);
    index = MIN (index, fray_count (battle, *cards));
    *cards = fray_list_insert (battle, *cards, index, card);
  }
  object[FRAY_THING_ZONE] = to;
  object[FRAY_THING_HOLDER] = to.bits ? FRAY_AT (battle, to)[FRAY_ZONE_OWNER] : FRAY_NONE;
  if (G_UNLIKELY (battle->looking_ahead || battle->stops_at_secrets))
    fray_follow_stock (battle, card, from);
  refresh_owner (battle, from);
  refresh_owner (battle, to);
  FRAY_NOTE (battle, FRAY_NOTE_MOVE, card, to, from, .index = (int) index);
  for (guint i = 0; i < 2 && fray_row_of (battle, card)->modifies_pool; i++) {
    FrayCell zone = i == 0 ? from : to;
    if (zone.bits && FRAY_AT (battle, zone)[FRAY_ZONE_OWNER].bits)
      fray_cut_pools (battle, FRAY_AT (battle, zone)[FRAY_ZONE_OWNER]);
  }
}

static FrayCell
in_play (FrayBattle *battle, FrayCell card)
{
  if (!fray_object (battle, card)[FRAY_THING_ZONE].bits)
    fray_fail (battle, _ ("this “%s” is a kind of card or a destroyed one, not a card in play"),
               fray_row_of (battle, card)->kind->id);
  return card;
}

FRAY_OPERATION (move)
{
  gboolean to_top = instruction->node->index == FRAY_MOVE_TO_TOP;
  guint index = 0;

  fray_object (battle, FRAY_IN (1));
  FRAY_EACH (battle, card, FRAY_IN (0))
    move (battle, in_play (battle, *card), FRAY_IN (1), to_top ? index++ : G_MAXUINT);
  return FRAY_NONE;
}

FRAY_OPERATION (shuffle)
{
  FrayCell *cards = fray_object (battle, FRAY_IN (0)) + FRAY_ZONE_CARDS;
  if (!cards->bits)
    return FRAY_NONE;
  FrayCell *items = fray_items (battle, *cards = fray_object_copy (battle, *cards));

  fray_charge (battle, fray_count (battle, *cards) / 4);
  for (guint i = fray_count (battle, *cards) - 1; i > 0; i--) {
    guint other = fray_roll_below (battle, i + 1);
    FrayCell card = items[i];
    items[i] = items[other];
    items[other] = card;
  }
  refresh_owner (battle, FRAY_IN (0));
  FRAY_RECORD_RESULT (battle, "shuffle", FRAY_NONE, { "zone", FRAY_T (ZONE), FRAY_IN (0) },
                      { "cards", FRAY_LIST_T (CARD), *cards });
  return FRAY_NONE;
}

FRAY_OPERATION (reveal_cards)
{
  FRAY_EACH (battle, card, FRAY_IN (0)) {
    in_play (battle, *card);
    FRAY_NOTE (battle, FRAY_NOTE_REVEAL, *card);
  }
  return FRAY_NONE;
}

/* A kind's own cell counts its copies, so that no two ever share a number. */
static FrayCell
new_card (FrayBattle *battle, FrayCell like)
{
  FrayCell card = fray_object_copy (battle, like), *object = FRAY_AT (battle, card),
           *all = FRAY_GLOBALS (battle) + FRAY_BATTLE_CARDS;

  if (fray_count (battle, *all) >= FRAY_MAX_CARDS)
    fray_fail (battle, _ ("a battle may have at most %d cards"), FRAY_MAX_CARDS);
  object[FRAY_THING_SERIAL].bits = ++FRAY_AT (battle, object[FRAY_THING_KIND])[FRAY_THING_SERIAL].bits;
  object[FRAY_THING_ZONE] = FRAY_NONE;
  *all = fray_list_append (battle, *all, card);
  return card;
}

FRAY_OPERATION (create_card)
{
  FrayCell card = new_card (battle, FRAY_IN (0));
  fray_object (battle, FRAY_IN (1));
  move (battle, card, FRAY_IN (1), G_MAXUINT);
  return card;
}

FRAY_OPERATION (destroy)
{
  FrayCell *all = FRAY_GLOBALS (battle) + FRAY_BATTLE_CARDS;

  fray_object (battle, FRAY_IN (0));
  if (fray_object_kind (battle, FRAY_IN (0)) == FRAY_OBJECT_FIGHTER) {
    fray_fighter_destroy (battle, FRAY_IN (0));
  } else {
    *all = fray_list_remove (battle, *all, in_play (battle, FRAY_IN (0)));
    move (battle, FRAY_IN (0), FRAY_NONE, 0);
  }
  return FRAY_NONE;
}

static void
make_copies (FrayBattle *battle, const FrayBoundRow *row)
{
  FRAY_VALUE_EACH (copy, fray_value_get (row->kind->value, "copies")) {
    const char *set = fray_value_get_string (copy, "set");
    if (set && !fray_value_has_string (fray_value_get (battle->program->encounter->whole, "sets"), set))
      continue;
    for (guint i = 0; i < fray_value_get_number (copy, "count", 1); i++)
      fray_fill_stats (battle, new_card (battle, row->prototype), fray_value_get (copy, "stats"));
  }
}

static void
deal_named (FrayBattle *battle, FrayCell object, FrayValue *zones, gboolean of_fighter)
{
  const GPtrArray *all = battle->program->rules->zones;

  /* In the order of the pack's zones, whatever that of the map's keys. */
  for (guint i = 0; zones && i < all->len; i++) {
    const FrayZone *zone = all->pdata[i];
    FrayValue *names = fray_value_get (zones, zone->id);
    if (names && zone->of_fighter != of_fighter)
      fray_fail (battle, _ ("%s: the zone “%s” has another kind of owner"), battle->program->encounter->path,
                 zone->id);
    FRAY_VALUE_EACH (name, names) {
      FrayCell found = FRAY_NONE;
      FRAY_EACH (battle, card, FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS])
        if (!found.bits && !FRAY_AT (battle, *card)[FRAY_THING_ZONE].bits &&
            fray_inspect_card_matches (battle, *card, fray_value_string (name)))
          found = *card;
      if (!found.bits)
        fray_fail (battle, _ ("%s: there is no card “%s” left to deal"), battle->program->encounter->path,
                   fray_value_string (name));
      move (battle, found, FRAY_AT (battle, object)[zone->position], G_MAXUINT);
    }
  }
}

void
fray_deal (FrayBattle *battle)
{
  const FrayProgram *program = battle->program;
  const FrayZone *deck = fray_rules_find_definition (
    program->rules, fray_value_get_string (program->encounter->whole, "deck"), FRAY_SYMBOL_ZONE);
  FrayCell *globals = FRAY_GLOBALS (battle);

  if (program->rules->zones->len == 0)
    return;
  if (deck && deck->of_fighter)
    fray_fail (battle, _ ("%s: the zone “%s” has another kind of owner"), program->encounter->path, deck->id);
  for (guint i = 1; i < program->rows->len; i++)
    if (((FrayBoundRow *) program->rows->pdata[i])->base == FRAY_BASE_CARD)
      make_copies (battle, program->rows->pdata[i]);
  FRAY_EACH (battle, fighter, globals[FRAY_BATTLE_EVERYONE])
    deal_named (battle, *fighter, fray_value_get (fray_inspect_entrant (battle, *fighter), "zones"), TRUE);
  deal_named (battle, FRAY_REFERENCE (FRAY_BATTLE_OFFSET),
              fray_value_get (program->encounter->whole, "zones"), FALSE);
  FRAY_EACH (battle, card, globals[FRAY_BATTLE_CARDS]) {
    if (FRAY_AT (battle, *card)[FRAY_THING_ZONE].bits)
      continue;
    if (deck)
      move (battle, *card, globals[deck->position], G_MAXUINT);
    else
      globals[FRAY_BATTLE_CARDS] = fray_list_remove (battle, globals[FRAY_BATTLE_CARDS], *card);
  }
  fray_assign_stocks (battle);
}
