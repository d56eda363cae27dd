#include "drive/fray-forced-shuffle.h"

#include "base/fray-error.h"
#include "inspect/fray-inspect.h"

/* The zone is named as "hand" for anyone's, or else as "ann.hand" or "player.1.hand". */
gboolean
fray_forced_shuffle_is_for_zone (const FrayForced *forced, const FrayBattle *battle, FrayCell zone)
{
  const char *name = forced->said.purpose, *dot = strrchr (name, '.');
  FrayCell owner = FRAY_AT (battle, zone)[FRAY_ZONE_OWNER];

  if (!g_str_equal (dot ? dot + 1 : name, fray_zone_of (battle, zone)->id))
    return FALSE;
  if (!dot)
    return TRUE;
  if (!owner.bits)
    return FALSE;

  g_autofree char *wanted = g_strndup (name, dot - name);
  g_autofree char *id = fray_inspect_id (battle, owner);
  return g_str_equal (wanted, id) ||
         g_strcmp0 (wanted, fray_value_get_string (fray_inspect_entrant (battle, owner), "as")) == 0;
}

/* Each name takes the first card that fits it, and the others keep their shuffled order. */
void
fray_forced_shuffle_arrange (const FrayForced *forced, FrayBattle *battle, FrayCell zone)
{
  FrayCell list = FRAY_AT (battle, zone)[FRAY_ZONE_CARDS];
  FrayCell *cards = fray_items (battle, list);
  guint count = fray_count (battle, list);

  for (guint placed = 0; forced->said.cards[placed]; placed++) {
    const char *name = forced->said.cards[placed];
    guint found = placed;

    while (found < count && !fray_inspect_card_matches (battle, cards[found], name))
      found++;
    if (found == count) {
      battle->failure_code = FRAY_ERROR_INPUT;
      fray_fail_with_advice (battle, _ ("Name only cards that are in that zone when it is shuffled."),
                             _ ("the forced shuffle needs a card “%s” in “%s”, but none is left there"), name,
                             forced->said.purpose);
    }
    FrayCell card = cards[found];
    memmove (cards + placed + 1, cards + placed, (found - placed) * sizeof (FrayCell));
    cards[placed] = card;
  }
}
