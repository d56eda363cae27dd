/* The results that move cards. fray-redactor.c hides the cards in them that one side does not see. */
#include "replay/fray-format-private.h"
#include "replay/fray-result-class.h"
#include "replay/fray-words-private.h"

#include <glib/gi18n.h>

/* move. */

static gboolean
fold_move (FrayReducer *reducer, const FrayResult *result)
{
  FrayValue *move = result->value;
  FrayValue *name = fray_value_get (move, "card");
  FrayEntity *card = fray_reducer_need_card (reducer, move, "card", fray_value_string (name));

  if (!card)
    return FALSE;
  if (fray_value_get_string (move, "kind")) {
    fray_reducer_set_aspect (reducer, card, FRAY_ASPECT_LOOK, move);
    if (!fray_reducer_set_tracks (reducer, card->stats, move, "stats"))
      return FALSE;
  }
  if (fray_value_get_string (move, "from")) {
    FrayEntity *from = fray_reducer_need_entity (reducer, move, "from", FRAY_ENTITY_ZONE);
    if (!from)
      return FALSE;
    if (!fray_reducer_remove_from (fray_reducer_edit_aspect (reducer, from, FRAY_ASPECT_CARDS), name))
      return FRAY_REDUCER_REFUSE (reducer, move, "from", _ ("the card “%s” is not in “%s”"), card->id,
                                  from->id);
  }
  if (fray_value_get (move, "as")) {
    fray_reducer_set_aspect (reducer, card, FRAY_ASPECT_PLACE, NULL);
    name = fray_value_get (move, "as");
    card = fray_reducer_need_card (reducer, move, "as", fray_value_string (name));
    if (!card)
      return FALSE;
  }
  fray_reducer_set_aspect (reducer, card, FRAY_ASPECT_PLACE, fray_value_get (move, "to"));
  if (!fray_value_get_string (move, "to"))
    return TRUE;

  FrayEntity *to = fray_reducer_need_entity (reducer, move, "to", FRAY_ENTITY_ZONE);
  if (!to)
    return FALSE;
  FrayValue *cards = fray_reducer_edit_aspect (reducer, to, FRAY_ASPECT_CARDS);
  guint length = fray_value_length (cards);
  double index = fray_value_get_number (move, "index", length);
  if (index < 0 || index > length)
    return FRAY_REDUCER_REFUSE (reducer, move, "index", _ ("this must be from 0 to %u"), length);
  fray_value_insert_at (cards, (guint) index, NULL, fray_value_ref (name));
  return fray_reducer_check_limit (reducer, move, "to", length + 1, FRAY_REPLAY_MAX_LIST);
}

static void
check_move (FrayReplayChecker *checker, const FrayResult *result)
{
  const FrayEntity *card = fray_replay_target (checker->replay, fray_checker_get_id (checker, "card"));
  const char *zone =
    fray_value_string (fray_state_get (fray_checker_state_before (checker), card, FRAY_ASPECT_PLACE));
  gboolean lists_cards = fray_value_length (fray_value_get (checker->replay->root, "cards")) > 0;

  if (!card || card->kind != FRAY_ENTITY_CARD)
    return;
  fray_checker_need_row (checker, "kind", fray_checker_get_id (checker, "kind"), "cards");
  if (card->born == checker->seq && !fray_checker_get_id (checker, "kind") && lists_cards &&
      !checker->is_view)
    FRAY_CHECKER_ERROR (checker, "card", _ ("there is no card “%s”; a new one needs its “kind”"), card->id);
  else if (zone && !fray_checker_get_id (checker, "from"))
    FRAY_CHECKER_ERROR (checker, "from", _ ("the card “%s” is in “%s”, so the move must come from there"),
                        card->id, zone);
}

static char *
tell_cards (FrayState state, guint count)
{
  GString *text = g_string_new (NULL);
  guint unseen = 0;

  for (guint i = 0; i < count; i++) {
    FrayValue *move = fray_replay_result (state.replay, state.seq + i)->value;
    FrayState then = fray_state_at (state.replay, state.seq + i);
    const FrayEntity *card = fray_replay_target (state.replay, fray_value_get_string (move, "card"));

    if (!fray_state_get (then, card, FRAY_ASPECT_LOOK))
      card = fray_replay_target (state.replay, fray_value_get_string (move, "as"));
    if (fray_state_get (then, card, FRAY_ASPECT_LOOK) && i < 8)
      fray_words_join (text, fray_words_comma (), fray_words_card (then, card));
    else
      unseen++;
  }
  if (unseen > 0)
    fray_words_join (text, fray_words_comma (),
                     g_strdup_printf (ngettext ("%u card", "%u cards", unseen), unseen));
  return g_string_free (text, FALSE);
}

static char *
tell_move (const FrayTelling *telling)
{
  FrayState state = telling->state;
  const FrayValue *move = telling->result->value;
  g_autofree char *cards = tell_cards (state, telling->count);
  g_autofree char *from = fray_words_zone (state, fray_value_get_string (move, "from"));
  g_autofree char *to = fray_words_zone (state, fray_value_get_string (move, "to"));

  if (!*to)
    return g_strdup_printf (_ ("%s: out of the game"), cards);
  if (!*from)
    return g_strdup_printf (_ ("%s: new in %s"), cards, to);
  return g_strdup_printf (_ ("%s: %s → %s"), cards, from, to);
}

const FrayResultClass fray_result_class_move = {
  .keys = RESULT_KEYS (KEY ("card", CARD_ID, NEEDED), KEY ("from", ID, 0), KEY ("to", ID, 0),
                       KEY ("index", COUNT, 0), KEY ("kind", ID, 0), KEY ("stats", STATS, VITAL),
                       KEY ("as", CARD_ID, VITAL)),
  .fold = fold_move,
  .check = check_move,
  .sentence = tell_move,
};

/* shuffle. */

static gboolean
fold_shuffle (FrayReducer *reducer, const FrayResult *result)
{
  FrayEntity *zone = fray_reducer_need_entity (reducer, result->value, "zone", FRAY_ENTITY_ZONE);

  return zone && fray_reducer_fill_zone (reducer, zone, result->value);
}

/* In a view the cards of an unseen zone get new stand-ins, so only their number must stay. */
static void
check_shuffle (FrayReplayChecker *checker, const FrayResult *result)
{
  const FrayEntity *zone = fray_replay_zone (checker->replay, fray_checker_get_id (checker, "zone"));
  FrayValue *before = fray_state_get (fray_checker_state_before (checker), zone, FRAY_ASPECT_CARDS);
  FrayValue *after = fray_value_get (checker->holder, "cards");
  g_autoptr (GHashTable) left = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean is_same = fray_value_length (before) == fray_value_length (after);

  FRAY_VALUE_EACH (card, before)
    if (fray_value_string (card))
      g_hash_table_add (left, (gpointer) fray_value_string (card));
  FRAY_VALUE_EACH (card, after)
    if (!checker->is_view && fray_value_string (card) &&
        !g_hash_table_remove (left, fray_value_string (card)))
      is_same = FALSE;
  if (zone && !is_same)
    FRAY_CHECKER_ERROR (checker, "cards", _ ("these are not the cards that “%s” holds"), zone->id);
}

static char *
tell_shuffle (const FrayTelling *telling)
{
  const char *id = fray_value_get_string (telling->result->value, "zone");
  g_autofree char *zone = fray_words_zone (telling->state, id);

  return g_strdup_printf (_ ("%s is shuffled"), zone);
}

const FrayResultClass fray_result_class_shuffle = {
  .keys = RESULT_KEYS (KEY ("zone", ID, NEEDED), KEY ("cards", CARD_ID, LIST | VITAL)),
  .fold = fold_shuffle,
  .check = check_shuffle,
  .sentence = tell_shuffle,
};
