/* Guesses what the decks of a campaign's later stage hold. Earlier stages may have added cards or taken some
 * away, and this stage's view does not show which. So a side takes each deck to be as the encounter lists it,
 * less the cards that it has seen. Any card beyond those is of a row drawn at random. */
#include "vm/fray-card-memory.h"
#include "vm/fray-guess.h"
#include "vm/fray-streams.h"

typedef struct {
  FrayBattle *battle;
  FrayCell side;
  guint64 *stream;
  const FrayCell *cards; /* Those to guess. */
  guint count;
  guint extras; /* How many faces have been made up so far. */
} Guess;

static guint64
deck_to_guess (const Guess *guess, FrayCell card)
{
  return fray_card_memory (guess->battle, card, guess->side)->unknown_deck.bits;
}

/* These count from the top down, so that no real card has one. */
static guint64
next_extra_serial (Guess *guess)
{
  return G_MAXUINT32 - guess->extras++;
}

static gboolean
is_among (const FrayBattle *battle, FrayCell cards, guint64 face)
{
  FRAY_EACH_IN_PLACE (battle, card, cards)
    if (fray_card_face (battle, *card) == face)
      return TRUE;
  return FALSE;
}

/* The cards that the encounter gives to @deck and that are nowhere else, as cells of the program's start. */
static GArray *
list_missing_cards (const Guess *guess, guint64 deck)
{
  const FrayBattle *battle = guess->battle, *start = battle->program->start;
  GArray *missing = g_array_new (FALSE, FALSE, sizeof (FrayCell));

  FRAY_EACH_IN_PLACE (start, card, FRAY_GLOBALS (start)[FRAY_BATTLE_CARDS]) {
    guint64 face = fray_card_face (start, *card);

    if (fray_deck_of_zone (start, FRAY_AT (start, *card)[FRAY_THING_ZONE]) == deck &&
        !is_among (battle, FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS], face) &&
        !is_among (battle, FRAY_GLOBALS (battle)[FRAY_BATTLE_LOST_CARDS], face))
      g_array_append_val (missing, *card);
  }
  return missing;
}

/* @model is a card of the program's start, or a row's prototype there. */
static void
copy_face (FrayBattle *battle, FrayCell card, FrayCell model, guint64 serial)
{
  const FrayCell *from = FRAY_AT (battle->program->start, model);
  const FrayCell *prototype = FRAY_AT (battle, battle->rows[from[FRAY_THING_ROW].bits]->prototype);
  FrayCell *to = FRAY_AT (battle, card);

  to[FRAY_THING_ROW] = from[FRAY_THING_ROW];
  to[FRAY_THING_KIND] = from[FRAY_THING_KIND];
  to[FRAY_THING_SERIAL].bits = serial;
  /* A reference is good only in its own battle. */
  for (guint i = FRAY_THING_STATS; i < battle->program->rules->sizes[FRAY_OWNER_CARD]; i++)
    to[i] = from[i].bits >> 48 == FRAY_REFERENCE_TAG ? prototype[i] : from[i];
}

/* The prototype of one of the program's rows of cards. Row 0 is the card with no face. */
static FrayCell
draw_row (const Guess *guess)
{
  FrayCell drawn = FRAY_NONE;
  guint seen = 0;

  for (guint i = 1; i < guess->battle->program->rows->len; i++)
    if (guess->battle->rows[i]->base == FRAY_BASE_CARD && fray_stream_below (guess->stream, ++seen) == 0)
      drawn = guess->battle->rows[i]->prototype;
  return drawn;
}

static void
guess_deck (Guess *guess, guint64 deck)
{
  g_autoptr (GArray) missing = list_missing_cards (guess, deck);
  FrayBattle *battle = guess->battle;

  for (const FrayCell *card = guess->cards; card < guess->cards + guess->count; card++) {
    if (deck_to_guess (guess, *card) != deck)
      continue;
    fray_card_memory (battle, *card, guess->side)->unknown_deck.bits = 0;
    if (missing->len == 0) {
      copy_face (battle, *card, draw_row (guess), next_extra_serial (guess));
      continue;
    }
    guint drawn = fray_stream_below (guess->stream, missing->len);
    FrayCell model = g_array_index (missing, FrayCell, drawn);
    copy_face (battle, *card, model, FRAY_AT (battle->program->start, model)[FRAY_THING_SERIAL].bits);
    g_array_remove_index_fast (missing, drawn);
  }
}

/* The lowest that is still to be guessed, or 0. */
static guint64
find_next_deck (const Guess *guess)
{
  guint64 lowest = 0;

  for (guint i = 0; i < guess->count; i++) {
    guint64 deck = deck_to_guess (guess, guess->cards[i]);
    if (deck && (!lowest || deck < lowest))
      lowest = deck;
  }
  return lowest;
}

void
fray_guess_decks (FrayBattle *battle, FrayCell side, const FrayCell *cards, guint count, guint64 *stream)
{
  Guess guess = { battle, side, stream, cards, count };

  /* No card has the number 0, so their true faces then count for nothing. */
  for (guint i = 0; i < count; i++)
    FRAY_AT (battle, cards[i])[FRAY_THING_SERIAL].bits = 0;
  for (guint64 deck = find_next_deck (&guess); deck; deck = find_next_deck (&guess))
    guess_deck (&guess, deck);
}
