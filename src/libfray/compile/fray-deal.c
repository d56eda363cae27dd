/* The part of set-up that makes an encounter's cards and deals them.
 *
 * Cards that the encounter names go to the zones that it names them for. The rest go to its deck, or leave
 * the battle if it has none. */
#include "compile/fray-program.h"
#include "inspect/fray-inspect.h"
#include "schema/fray-schema.h"
#include "vm/fray-card-memory.h"

static void
make_copies (FrayBattle *battle, const FrayBoundRow *row)
{
  FrayValue *sets = fray_value_get (battle->program->encounter->whole, "sets");

  FRAY_VALUE_EACH (copy, fray_value_get (row->kind->value, "copies")) {
    const char *set = fray_value_get_string (copy, "set");
    if (set && !fray_value_has_string (sets, set))
      continue;
    double count = fray_schema_number (fray_value_get (copy, "count"), "cards.copies.count");
    for (guint i = 0; i < count; i++)
      fray_set_up_stats (battle, fray_card_new (battle, row->prototype), fray_value_get (copy, "stats"));
  }
}

G_NORETURN static void
fail_owner (FrayBattle *battle, const FrayZone *zone)
{
  fray_fail_with_advice (battle,
                         _ ("List a fighter’s zone under that fighter, and the battle’s zone under the "
                            "encounter. A “deck” must be the battle’s."),
                         _ ("%s: the zone “%s” has another kind of owner"), battle->program->encounter->path,
                         zone->id);
}

static FrayCell
find_undealt_card (FrayBattle *battle, const char *name)
{
  FRAY_EACH (battle, card, FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS])
    if (!FRAY_AT (battle, *card)[FRAY_THING_ZONE].bits && fray_inspect_card_matches (battle, *card, name))
      return *card;
  fray_fail_with_advice (battle, _ ("Give the card more “copies”, or deal fewer of it."),
                         _ ("%s: there is no card “%s” left to deal"), battle->program->encounter->path,
                         name);
}

/* @zones is a map from the zones of @owner to the names of their cards. */
static void
deal_named (FrayBattle *battle, FrayCell owner, FrayValue *zones, gboolean of_fighter)
{
  const GPtrArray *all = battle->program->rules->zones;

  /* In the order of the pack's zones, whatever that of the map's keys. */
  for (guint i = 0; zones && i < all->len; i++) {
    const FrayZone *zone = all->pdata[i];
    FrayValue *names = fray_value_get (zones, zone->id);

    if (names && zone->of_fighter != of_fighter)
      fail_owner (battle, zone);
    FRAY_VALUE_EACH (name, names) {
      FrayCell card = find_undealt_card (battle, fray_value_string (name));
      fray_card_move (battle, card, FRAY_AT (battle, owner)[zone->position], FRAY_BOTTOM);
    }
  }
}

void
fray_deal (FrayBattle *battle)
{
  const FrayProgram *program = battle->program;
  FrayValue *encounter = program->encounter->whole;
  const FrayZone *deck =
    fray_rules_find_definition (program->rules, fray_value_get_string (encounter, "deck"), FRAY_SYMBOL_ZONE);

  if (program->rules->zones->len == 0)
    return;
  if (deck && deck->of_fighter)
    fail_owner (battle, deck);
  for (guint i = 1; i < program->rows->len; i++)
    if (battle->rows[i]->base == FRAY_BASE_CARD)
      make_copies (battle, battle->rows[i]);

  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
    deal_named (battle, *fighter, fray_value_get (fray_inspect_entrant (battle, *fighter), "zones"), TRUE);
  deal_named (battle, FRAY_THE_BATTLE, fray_value_get (encounter, "zones"), FALSE);

  FRAY_EACH (battle, card, FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS]) {
    if (FRAY_AT (battle, *card)[FRAY_THING_ZONE].bits)
      continue;
    if (deck)
      fray_card_move (battle, *card, FRAY_GLOBALS (battle)[deck->position], FRAY_BOTTOM);
    else
      fray_remove_from (battle, FRAY_THE_BATTLE, FRAY_BATTLE_CARDS, *card);
  }
  if (program->looking_ahead)
    fray_remember_deal (battle);
}
