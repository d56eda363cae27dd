/* The look-ahead strategy plays well, and learns nothing that its fighter could not. */
#include "balance/fray-simulate.h"
#include "files/fray-file.h"
#include "schema/fray-path.h"
#include "syntax/fray-assign.h"
#include "vm/fray-battle.h"

#include <math.h>

#define BETS 400

/* Takes @pack. */
static FrayValue *
assign (FrayValue *pack, const char *assignment)
{
  g_autoptr (GError) error = NULL;
  FrayValue *changed = fray_path_assign (pack, assignment, &error);
  g_assert_no_error (error);
  fray_value_unref (pack);
  return changed;
}

/* Of the first contender. Takes @pack. */
static double
win_rate (FrayValue *pack, const char *encounter, guint64 battles)
{
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) result =
    fray_simulate (rules, &(FraySimulation){ encounter, battles, 3, 2 }, NULL, &error);

  g_assert_no_error (error);
  fray_value_unref (pack);
  return fray_value_get_number (fray_value_at (fray_value_get (result, "sides"), 0), "win_rate", -1);
}

static FrayValue *
betting_pack (const char *rule)
{
  g_autoptr (FrayFile) file = fray_file_open (
    g_test_get_filename (G_TEST_DIST, "engine", "secrets.fray.json", NULL), FRAY_FILE_PACK, NULL, NULL);
  g_autofree char *chosen = g_strconcat ("encounters.game.rule=", rule, NULL);
  return assign (fray_value_ref (file->root), chosen);
}

static double
bet (const char *rule, const char *assignment)
{
  FrayValue *pack = betting_pack (rule);
  return win_rate (assignment ? assign (pack, assignment) : pack, "game", BETS);
}

/* Within four standard errors. */
static void
assert_even (double rate)
{
  g_assert_cmpfloat_with_epsilon (rate, 0.5, 4 * sqrt (0.25 / BETS));
}

static void
test_bet_is_even_until_shown (gconstpointer rule)
{
  assert_even (bet (rule, NULL));
  g_assert_cmpfloat (bet (rule, "constants.open=1"), ==, 1);
}

static void
test_bet_stays_even (gconstpointer rule)
{
  assert_even (bet (rule, NULL));
}

static void
test_modified_stat_shows_a_roll (void)
{
  g_assert_cmpfloat (bet ("bet_on_parameter", NULL), ==, 1);
}

/* What a private deck begins with is in the pack, for all to read. */
static void
test_private_decks_are_known (void)
{
  FrayValue *pack = betting_pack ("bet_on_dealt_pile");

  pack = assign (pack, "encounters.game.sides.a.fighters.#0.zones={\"pile\": [\"tile:2\"]}");
  pack = assign (pack, "encounters.game.sides.b.fighters.#0.zones={\"pile\": [\"tile:1\"]}");
  g_assert_cmpfloat (win_rate (pack, "game", BETS), ==, 1);
}

/* The foe's side gains @reward unseen in the first stage, and in the second the other side bets on it. */
static double
bet_on_reward (const char *reward, const char *pile)
{
  g_autofree char *gain =
    g_strdup_printf ("rules.bet_on_dealt_pile.steps=[\"%s\", \"finish won by house\"]", reward);
  g_autofree char *dealt = g_strconcat ("encounters.game.sides.b.fighters.#0.zones.pile=", pile, NULL);
  FrayValue *pack = assign (assign (betting_pack ("bet_on_dealt_pile"), gain), dealt);

  pack = assign (pack, "rules.bet_on_roll.steps=[\"ask me for bet() from [1, 2] as said\","
                       " \"settle(said = last(one.pile).rank)\"]");
  pack =
    assign (pack, "campaigns=[{\"id\": \"both\", \"side\": \"b\", \"stages\": [{\"encounter\": \"game\"},"
                  " {\"encounter\": \"second_stage\"}]}]");
  return win_rate (pack, "both", BETS);
}

static void
test_carried_deck_is_not_known (void)
{
  const char *reward = "create random([low, high]) in one.pile";

  assert_even (bet_on_reward (reward, "[]"));
  /* A deck that has not changed is still the one that the pack lists. */
  g_assert_cmpfloat (bet_on_reward ("shuffle one.pile", "[\"tile:2\"]"), ==, 1);
}

/* The hand has two cards, and one is shown by its rank. @steps may hold the first of them, which @first
 * names. */
static void
assert_place_is_unknown (const char *steps, const char *first)
{
  g_autofree char *assignment = g_strdup_printf (
    "rules.bet_on_revealed_cards_place.steps=[\"shuffle deck\", \"move deck to one.hand\", %s,"
    " \"ask me for bet() from [1, 2] as said\", \"settle(said = %s.rank)\"]",
    steps, first);

  assert_even (bet ("bet_on_revealed_cards_place", assignment));
}

static void
test_held_card_does_not_tell_a_place (void)
{
  assert_place_is_unknown ("\"let top = first(one.hand)\", \"reveal find(one.hand, it.rank = 1)\"", "top");
  assert_place_is_unknown ("\"reveal find(one.hand, it.rank = 1)\", \"let top = one.hand[1]\"", "top");
  assert_place_is_unknown ("\"let cards = one.hand\", \"reveal find(one.hand, it.rank = 1)\"",
                           "first(cards)");
  assert_place_is_unknown (
    "\"let top = first(one.hand)\", \"ask one for take() from one.hand as shown\", \"reveal shown\"", "top");
}

/* The win rate of a game whose rule has @steps, which are separated by semicolons. @change may be NULL. */
static double
play_changed (const char *steps, const char *change)
{
  g_auto (GStrv) lines = g_strsplit (steps, ";", -1);
  g_autofree char *list = g_strjoinv ("\", \"", lines);
  g_autofree char *assignment = g_strdup_printf ("rules.bet_on_roll.steps=[\"%s\"]", list);
  FrayValue *pack = assign (betting_pack ("bet_on_roll"), assignment);
  double rate = win_rate (change ? assign (pack, change) : pack, "game", BETS);

  g_test_message ("%g: %s", rate, steps);
  return rate;
}

static double
play_steps (const char *steps)
{
  return play_changed (steps, NULL);
}

#define DEAL "shuffle deck;move deck to one.hand;"
#define HOLD_TOP DEAL "let top = first(one.hand);"
#define FOE_PICKS "ask one for take() from one.hand as shown;"
#define BET "ask me for bet() from [1, 2] as said;"
#define BET_ON_TOP BET "settle(said = top.rank)"

static void
test_held_card_does_not_tell_which_was_chosen (gconstpointer steps)
{
  assert_even (play_steps (steps));
}

static void
test_held_card_does_not_tell_where_a_face_lay (void)
{
  g_autoptr (GString) many_ranks = g_string_new ("cards.tile.copies=[");

  for (guint rank = 1; rank <= 40; rank++)
    g_string_append_printf (many_ranks, "{\"stats\": {\"rank\": %u}}%s", rank, rank < 40 ? ", " : "]");
  assert_even (play_changed (HOLD_TOP FOE_PICKS "move shown to table;" BET_ON_TOP,
                             "questions.take.requires=[{\"that\": \"option.rank = 1\"}]"));
  /* In a large deck, a guess at one card seldom gives it the face that was seen. */
  assert_even (play_changed ("shuffle deck;move first(deck, 2) to one.hand;let top = first(one.hand);"
                             "move first(sort(one.hand, it.rank)) to table;" BET
                             "settle((said = 1) = (top = first(table)))",
                             many_ranks->str));
}

#define HOLD_SEEN "move deck to table;let seen = first(table);"
#define MIX "move table to deck;shuffle deck;"
/* The foe says unseen which end of its hand goes to the deck: the first if its answer is @first. */
#define FOE_PUTS_BACK(first)                                                                                 \
  "move table to one.hand;ask one for bet() from [1, 2] as end;if end = " first ":;"                         \
  "  move first(one.hand) to deck;else:;  move last(one.hand) to deck;"
#define BET_ON_SEEN BET "settle((said = 1) = (seen = first(deck)))"

static void
test_seen_card_is_lost_once_mixed (gconstpointer steps)
{
  assert_even (play_steps (steps));
}

static void
test_seen_card_is_followed_until_mixed (void)
{
  g_assert_cmpfloat (play_steps ("shuffle deck;move deck to table;let seen = random(table);"
                                 "move seen to deck;move table to deck;" BET_ON_SEEN),
                     ==, 1);
}

static void
test_seen_card_is_known_when_it_comes_back (void)
{
  g_assert_cmpfloat (
    play_steps (HOLD_SEEN MIX "move first(deck) to table;" BET "settle((said = 1) = (seen = first(table)))"),
    ==, 1);
}

static void
test_seen_card_keeps_its_face_once_mixed (void)
{
  g_assert_cmpfloat (play_steps ("shuffle deck;move first(deck) to table;let seen = first(table);"
                                 "move seen to deck;shuffle deck;" BET "settle(said = seen.rank)"),
                     ==, 1);
  g_assert_cmpfloat (play_steps ("shuffle deck;" HOLD_SEEN MIX "move first(deck) to one.hand;next round;"
                                 "shuffle deck;" BET "settle(said = seen.rank)"),
                     ==, 1);
  g_assert_cmpfloat (play_steps ("shuffle deck;" HOLD_SEEN "move table to one.hand;" FOE_PICKS
                                 "move shown to one.pile;" BET "settle(said = seen.rank)"),
                     ==, 1);
  g_assert_cmpfloat (play_steps ("shuffle deck;" HOLD_SEEN
                                 "move table to one.hand;move random(one.hand) to deck;" BET
                                 "settle(said = seen.rank)"),
                     ==, 1);
  g_assert_cmpfloat (play_steps ("shuffle deck;" HOLD_SEEN
                                 "move table to one.hand;move first(one.hand) to deck;" BET
                                 "settle(said = seen.rank)"),
                     ==, 1);
  /* A card that is taken by its place afterward is still unknown. */
  assert_even (
    play_steps (HOLD_SEEN MIX "let top = first(deck);" BET "settle(said = top.rank + 0 * seen.rank)"));
  assert_even (play_steps (HOLD_SEEN MIX BET "settle(said = first(deck).rank + 0 * seen.rank)"));
}

static void
test_held_card_is_known_when_the_rules_tell (void)
{
  g_assert_cmpfloat (play_steps (HOLD_TOP "move first(one.hand) to table;" BET_ON_TOP), ==, 1);
  g_assert_cmpfloat (
    play_steps (HOLD_TOP FOE_PICKS "move shown to table;if shown = top: change one.hp by -1;" BET_ON_TOP), ==,
    1);
  g_assert_cmpfloat (play_steps (HOLD_TOP FOE_PICKS "let number = shown.rank;move shown to table;" BET
                                                    "settle(said = number + 0 * top.rank)"),
                     ==, 1);
}

static void
test_picks_several_or_passes (void)
{
  /* Twelve answers drawn from three all miss the right one in under 1% of battles. */
  g_assert_cmpfloat (bet ("pick_two", NULL), >, 0.96);
  g_assert_cmpfloat (bet ("better_to_pass", NULL), ==, 1);
}

static void
test_sees_only_to_its_horizon (void)
{
  assert_even (bet ("wait_for_it", "encounters.game.sides.a.strategy=near"));
  g_assert_cmpfloat (bet ("wait_for_it", "encounters.game.sides.a.strategy=far"), ==, 1);
}

static void
test_beats_random (void)
{
  const guint battles = 200;
  double by_lot = win_rate (fray_samples_load ("duel"), "even_match", 10000);
  double skilled =
    win_rate (assign (fray_samples_load ("duel"), "encounters.even_match.sides.player.fallback=look_ahead"),
              "even_match", battles);
  g_assert_cmpfloat (skilled - by_lot, >, 3 * sqrt (0.25 / battles + 0.25 / 10000));
}

static FrayValue *
play (FrayRules *rules, const char *encounter, FrayProgramFlags flags)
{
  g_autoptr (FrayProgram) program = fray_program_new (rules, encounter, flags, NULL);
  if (!program)
    return NULL; /* A side may not enter. */

  g_autoptr (FrayBattle) battle = fray_battle_new (program, 7, NULL);
  while (flags & FRAY_PROGRAM_OBSERVED && fray_battle_run (battle) == FRAY_BATTLE_WAITING)
    fray_battle_decide (battle);
  g_assert_cmpint (fray_battle_play (battle), ==, FRAY_BATTLE_OVER);
  return fray_battle_describe (battle);
}

/* The battle that a seed opens in the debugger is the one that the lab counted. */
static void
test_fast_and_observed_agree (gconstpointer sample)
{
  FrayValue *original = fray_samples_load (sample), *quick = fray_value_new_map ();
  g_autoptr (FrayValue) pack = fray_value_copy (original);
  FrayValue *strategies = fray_value_get (original, "strategies");
  guint played = 0;

  strategies = strategies ? fray_value_copy (strategies) : fray_value_new_list ();
  fray_value_add_string (quick, "id", "quick_look");
  fray_value_add_number (quick, "playouts", 1);
  fray_value_add_number (quick, "horizon", 1);
  fray_value_append (strategies, quick);
  fray_value_put (pack, "strategies", strategies);
  FRAY_VALUE_EACH (encounter, fray_value_get (original, "encounters")) {
    const char *id = fray_value_get_string (encounter, "id");
    const char *side = fray_value_get_string (fray_value_at (fray_value_get (encounter, "sides"), 0), "id");
    if (!side)
      continue;
    g_autofree char *assignment = g_strdup_printf ("encounters.%s.sides.%s.strategy=quick_look", id, side);
    g_autoptr (FrayValue) changed = assign (fray_value_ref (pack), assignment);
    g_autoptr (FrayRules) rules = fray_rules_new (changed);
    g_autoptr (FrayValue) fast = play (rules, id, FRAY_PROGRAM_FAST);
    g_autoptr (FrayValue) observed = play (rules, id, FRAY_PROGRAM_OBSERVED);
    g_assert_true (fray_value_equal (fast, observed));
    played += fast != NULL;
  }
  g_assert_cmpuint (played, >, 0);
  fray_value_unref (original);
}

int
main (int argc, char **argv)
{
  static const char *const bets[] = {
    "bet_on_roll",          "bet_on_weighted_pick",
    "bet_on_skipped_step",  "bet_on_skipped_turn",
    "bet_on_break",         "bet_on_count",
    "bet_on_return",        "bet_on_return_from_loop",
    "bet_on_skipped_field", "bet_on_skipped_call",
    "bet_on_skipped_event", "bet_on_repeats",
    "bet_on_card",          "take_blind",
    "bet_on_choice",        "bet_on_flag",
    "bet_on_number",        "bet_on_camp",
    "bet_on_answer",        "bet_on_one_of_a_pair",
    "bet_after_reset",      "bet_on_own_pile",
    "bet_on_created_card",  "bet_on_chosen_creation",
    "bet_on_card_left",     "bet_on_mark",
    "bet_on_field",         "bet_on_top_or_bottom",
    "bet_on_oldest_answer", "bet_on_taken_card",
    "bet_on_revealed_hand", "bet_on_revealed_card",
    "bet_on_top_card",      "bet_on_card_passed_on",
  };
  static const char *const never_shown[] = { "bet_on_health", "bet_on_revealed_cards_place",
                                             "bet_on_shuffled_hand", "bet_on_card_laid_down" };
  static const struct {
    const char *name, *steps;
  } chosen_cards[] = {
    { "answer", HOLD_TOP FOE_PICKS "move shown to table;" BET_ON_TOP },
    { "answer-in-an-earlier-round", HOLD_TOP FOE_PICKS "move shown to table;next round;" BET_ON_TOP },
    { "answer-out-of-sight",
      HOLD_TOP FOE_PICKS "move shown to one.pile;" BET "settle((said = 1) = (top = first(one.pile)))" },
    { "answer-destroyed",
      HOLD_TOP FOE_PICKS "destroy shown;" BET "settle((said = 1) = (top = first(one.hand)))" },
    { "answer-among-some", HOLD_TOP
      "ask one for take() from filter(one.hand, it.rank = 1) as shown;move shown to table;" BET_ON_TOP },
    { "roll", HOLD_TOP "move random(one.hand) to table;" BET_ON_TOP },
    { "search", HOLD_TOP "move find(one.hand, it.rank = 1) to table;" BET_ON_TOP },
    { "test", HOLD_TOP "for each card in one.hand:;  if card.rank = 1: move card to table;" BET_ON_TOP },
    { "shuffle", HOLD_TOP "shuffle one.hand;move first(one.hand) to table;" BET_ON_TOP },
    { "list", DEAL "let cards = first(one.hand, 2);" FOE_PICKS "move shown to table;" BET
                   "settle(said = first(cards).rank)" },
    { "stat", DEAL "set favourite to first(one.hand);" FOE_PICKS "move shown to one.pile;next round;" BET
                   "settle((said = 1) = (favourite = first(one.pile)))" },
  };
  static const struct {
    const char *name, *steps;
  } mixed_cards[] = {
    { "among-unseen",
      "move first(deck) to table;let seen = first(table);move seen to deck;shuffle deck;" BET_ON_SEEN },
    { "among-seen", HOLD_SEEN MIX BET_ON_SEEN },
    { "later-round", HOLD_SEEN MIX "next round;" BET_ON_SEEN },
    { "own-answer", "move deck to table;ask me for take() from table as seen;" MIX BET_ON_SEEN },
    { "compared", HOLD_SEEN MIX "let is_top = seen = first(deck);" BET "settle((said = 1) = is_top)" },
    { "stat", "move deck to table;set favourite to first(table);" MIX "next round;" BET
              "settle((said = 1) = (favourite = first(deck)))" },
    { "thing-in-stat",
      "move deck to table;ask me for point() from things(table) as seen;set keepsake to seen;" MIX
      "next round;" BET "settle((said = 1) = (keepsake = first(deck)))" },
    { "chosen", HOLD_SEEN "move table to one.hand;" FOE_PICKS "move shown to deck;" BET_ON_SEEN },
    { "placed", HOLD_SEEN FOE_PUTS_BACK ("1") BET_ON_SEEN },
    { "placed-earlier", HOLD_SEEN FOE_PUTS_BACK ("1") "next round;" BET_ON_SEEN },
    { "placed-and-dropped", "shuffle deck;" HOLD_SEEN FOE_PUTS_BACK (
                              "1 + 0 * seen.rank") "next round;" BET "settle(said = first(deck).rank)" },
    { "rolled", HOLD_SEEN "move table to one.hand;move random(one.hand) to deck;" BET_ON_SEEN },
  };
  g_test_init (&argc, &argv, NULL);
  g_auto (GStrv) samples = fray_samples_list ();

  for (guint i = 0; i < G_N_ELEMENTS (bets); i++) {
    g_autofree char *path = g_strconcat ("/look-ahead/bet-is-even-until-shown/", bets[i], NULL);
    g_test_add_data_func (path, bets[i], test_bet_is_even_until_shown);
  }
  for (guint i = 0; i < G_N_ELEMENTS (never_shown); i++) {
    g_autofree char *path = g_strconcat ("/look-ahead/bet-stays-even/", never_shown[i], NULL);
    g_test_add_data_func (path, never_shown[i], test_bet_stays_even);
  }
  for (guint i = 0; i < G_N_ELEMENTS (chosen_cards); i++) {
    g_autofree char *path =
      g_strconcat ("/look-ahead/held-card-does-not-tell-which-was-chosen/", chosen_cards[i].name, NULL);
    g_test_add_data_func (path, chosen_cards[i].steps, test_held_card_does_not_tell_which_was_chosen);
  }
  for (guint i = 0; i < G_N_ELEMENTS (mixed_cards); i++) {
    g_autofree char *path =
      g_strconcat ("/look-ahead/seen-card-is-lost-once-mixed/", mixed_cards[i].name, NULL);
    g_test_add_data_func (path, mixed_cards[i].steps, test_seen_card_is_lost_once_mixed);
  }
  g_test_add_func ("/look-ahead/seen-card-is-followed-until-mixed", test_seen_card_is_followed_until_mixed);
  g_test_add_func ("/look-ahead/seen-card-is-known-when-it-comes-back",
                   test_seen_card_is_known_when_it_comes_back);
  g_test_add_func ("/look-ahead/seen-card-keeps-its-face-once-mixed",
                   test_seen_card_keeps_its_face_once_mixed);
  g_test_add_func ("/look-ahead/held-card-is-known-when-the-rules-tell",
                   test_held_card_is_known_when_the_rules_tell);
  g_test_add_func ("/look-ahead/held-card-does-not-tell-where-a-face-lay",
                   test_held_card_does_not_tell_where_a_face_lay);
  g_test_add_func ("/look-ahead/modified-stat-shows-a-roll", test_modified_stat_shows_a_roll);
  g_test_add_func ("/look-ahead/held-card-does-not-tell-a-place", test_held_card_does_not_tell_a_place);
  g_test_add_func ("/look-ahead/picks-several-or-passes", test_picks_several_or_passes);
  g_test_add_func ("/look-ahead/carried-deck-is-not-known", test_carried_deck_is_not_known);
  g_test_add_func ("/look-ahead/private-decks-are-known", test_private_decks_are_known);
  g_test_add_func ("/look-ahead/sees-only-to-its-horizon", test_sees_only_to_its_horizon);
  g_test_add_func ("/look-ahead/beats-random", test_beats_random);
  for (guint i = 0; samples[i]; i++) {
    g_autofree char *path = g_strconcat ("/look-ahead/fast-and-observed-agree/", samples[i], NULL);
    g_test_add_data_func (path, samples[i], test_fast_and_observed_agree);
  }
  return g_test_run ();
}
