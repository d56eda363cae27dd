/* Two battles that differ only in secrets give a side the same view, and its look-ahead the same choice.
 *
 * Each pack is made of some of the parts below. In it the foe gets secrets, the hero bets on a number from 1
 * to 3, and wins if the secrets come to that number. */
#include "base/fray-json.h"
#include "record/fray-run.h"
#include "replay/fray-redact.h"
#include "replay/fray-replay-check.h"
#include "replay/fray-state.h"
#include "support/support.h"

#define PACKS 80

typedef struct {
  const char *steps; /* Run before the bet. They may ask the foe for a number, roll one, or read `planted`. */
  guint answers, rolls;
  const char *secret;  /* A number from 1 to 3, for after the bet. */
  const char *showing; /* Steps that would show it, or NULL. */
} Part;

#define ASK(as) "{'do': 'ask', 'question': 'bet', 'who': 'foe', 'from': '[1, 2, 3]', 'as': '" as "'}"
#define LET(name, value) "{'do': 'let', 'name': '" name "', 'value': '" value "'}"
#define SET(what, to) "{'do': 'set', 'what': '" what "', 'to': '" to "'}"
#define SAY(text) "{'do': 'say', 'text': '" text "'}"
#define CHANGE(what, by) "{'do': 'change', 'what': '" what "', 'by': '" by "'}"
#define CREATE(what, in) "{'do': 'create', 'what': '" what "', 'in': '" in "'}"
#define REVEAL(what) "{'do': 'reveal', 'what': '" what "'}"
#define MOVE(what, to) "{'do': 'move', 'what': '" what "', 'to': '" to "'}"
#define DRAW(to) "{'do': 'move', 'what': 'find(deck, it.rank = planted)', 'to': '" to "'}"

/* clang-format off */
static const Part parts[] = {
  { ASK ("a") "," SAY ("The foe has chosen."), 1, 0, "a", SAY ("It is {a}.") },
  { ASK ("b") "," LET ("b_left", "4 - b"), 1, 0, "b_left", SET ("foe.open", "b") },
  { LET ("c", "[sealed(), sealed()]") ",{'do': 'round'}", 2, 0, "c[2]", SAY ("{c[2]}") },
  { LET ("d", "box(0)") ",{'do': 'fill', 'it_holds': 'd'}", 1, 0, "d.number", SAY ("{d.number}") },
  { LET ("e", "roll(1, 3)"), 0, 1, "e", "{'do': 'change', 'what': 'foe.hp', 'by': '-e'}" },
  { "{'do': 'apply', 'effect': 'fuse', 'to': 'foe', 'with': {'length': 'roll(1, 3)'}}", 0, 1,
    "held(foe, fuse).length", SAY ("{held(foe, fuse).length}") },
  /* Whether a second question is asked is a secret too. */
  { ASK ("f") ",{'do': 'if', 'test': 'f > 5', 'then': [" ASK ("never") "]}"
    ",{'do': 'ask', 'if': 'f = 1', 'question': 'aside', 'who': 'foe', 'from': '[7]'}", 1, 0, "f", SAY ("{f}") },
  { "{'do': 'use', 'what': 'hoard', 'user': 'foe'}," SAY ("{foe.wealth}") "," SAY ("{foe.gold * 2}") ","
    SAY ("{foe.armour}"), 0, 0, "foe.gold", REVEAL ("foe.gold") },
  { SET ("foe.sign", "[x, y, z][planted]") "," LET ("g", "position([x, y, z], foe.sign)") ","
    "{'do': 'change', 'what': 'hero.hp', 'by': -1, 'note': 'foe.sign'}", 0, 0, "g",
    REVEAL ("foe.sign") },
  { "{'do': 'reveal', 'what': 'foe.mood'},{'do': 'phase', 'id': 'fresh', 'steps': []},"
    SET ("foe.mood", "[x, y, z][planted]"), 0, 0, "position([x, y, z], foe.mood)",
    REVEAL ("foe.mood") },
  { DRAW ("foe.hand") "," SET ("foe.favourite", "last(foe.hand)") "," SAY ("{foe.attack}") ","
    SAY ("{has(foe, one)}") "," SAY ("{last(foe.hand).kind}") "," SAY ("{count(foe.hand, it is two)}") ","
    SAY ("{last(foe.hand).worth}"), 0, 0, "last(foe.hand).rank", "{'do': 'move', 'what': 'last(foe.hand)', 'to': 'foe.table'},"
    "{'do': 'change', 'what': 'foe.hp', 'by': '-last(foe.table).rank'}," SET ("foe.open", "last(foe.table).rank") },
  { DRAW ("foe.trap") "," LET ("h", "last(foe.trap).rank"), 0, 0, "h", SET ("foe.open", "h") },
  /* The hero's own new card must not tell, by its number, which card the foe was given. */
  { CREATE ("[one, two, three][roll(1, 3)]", "foe.gift") "," CREATE ("one", "hero.table"), 0, 1,
    "first(foe.gift).rank", REVEAL ("foe.gift") },
  { "{'do': 'destroy', 'what': 'find(deck, it.rank = planted)'}", 0, 0, "sum(deck, it.rank)", REVEAL ("deck") },
  { ASK ("m") ",{'do': 'each', 'name': 'card', 'in': 'deck + foe.hand', 'steps': [" SET ("card.mark", "m") "]}", 1, 0,
    "first(deck).mark", SAY ("{m}") },
  { SET ("safe", "box(0)") "," SET ("safe.number", "sealed()"), 1, 0, "safe.number", SAY ("{safe.number}") },
  /* One answer, and then many newer secrets. */
  { ASK ("o") "," LET ("newer", "map(range(1, 40), roll(1, 3))"), 1, 40, "o + 0 * sum(newer, it)", SAY ("{o}") },
  /* The card in the foe's hand may raise or lower its maximum. */
  { CHANGE ("foe.hp", "-7") "," CHANGE ("foe.hp", "100") "," CHANGE ("foe.hp", "-2") "," SAY ("{foe.hp}") ","
    SET ("foe.hp", "foe.max_hp") "," CHANGE ("foe.hp", "-1"), 0, 0, "first(foe.hand).rank", REVEAL ("foe.hand") },
  { SET ("foe.loot", "planted") ",{'do': 'apply', 'effect': 'rage', 'to': 'foe', 'with': {'bonus': 'foe.loot'}},"
    SAY ("{held(foe, rage).bonus}") "," SAY ("{foe.speed}"), 0, 0, "held(foe, rage).bonus", REVEAL ("foe.loot") },
  { SET ("foe.loot", "planted") "," SET ("chest", "crate(0)") "," SET ("chest.weight", "foe.loot") "," SAY ("{chest}"),
    0, 0, "chest.weight", REVEAL ("foe.loot") },
  /* A card moves the maximum for a while, and then leaves unseen. */
  { CHANGE ("foe.hp", "-4") "," CREATE ("[one, two, three][roll(1, 3)]", "foe.sleeve") "," CHANGE ("foe.hp", "100") ","
    CHANGE ("foe.hp", "-3") "," MOVE ("foe.sleeve", "foe.waste") "," CHANGE ("foe.hp", "-1") "," CHANGE ("foe.hp", "2") ","
    SET ("foe.hp", "foe.max_hp"), 0, 1, "first(foe.waste).rank", REVEAL ("foe.waste") },
  /* A parameter is taken from a card, which then leaves unseen. */
  { CREATE ("[one, two, three][roll(1, 3)]", "foe.pocket") "," LET ("p", "sum(foe.pocket, it.worth)") ","
    "{'do': 'apply', 'effect': 'calm', 'to': 'foe', 'with': {'depth': 'p'}}," MOVE ("foe.pocket", "foe.bin"), 0, 1,
    "first(foe.bin).rank", REVEAL ("foe.bin") },
  /* A secret decides which value a parameter gets, and whether it is changed afterward. */
  { SET ("foe.loot", "planted") ",'if foe.loot = 1: apply fury to foe with heat: 1', 'else: apply fury to foe with heat: 2',"
    SAY ("{foe.poise}"), 0, 0, "foe.loot", REVEAL ("foe.loot") },
  { SET ("foe.loot", "planted") ",'set chest to crate(1)', 'if foe.loot > 1: set chest.weight to 3'", 0, 0,
    "foe.loot", REVEAL ("foe.loot") },
};

static const char pack_format[] =
  "{'format': 'fray-pack', 'version': 1, 'id': 'secrets', 'constants': {'planted': %u},"
  "'choices': [{'id': 'letter', 'values': ['x', 'y', 'z']}],"
  "'stats': [{'id': 'hp', 'kind': 'pool', 'health': true}, {'id': 'open'}, {'id': 'attack', 'default': 1},"
  "  {'id': 'mana', 'kind': 'pool', 'default': 20, 'start': 'value / 2'}, {'id': 'poise'},"
  "  {'id': 'armour'}, {'id': 'gold', 'hidden': true, 'default': 1}, {'id': 'sign', 'kind': 'letter', 'hidden': true},"
  "  {'id': 'mood', 'kind': 'letter', 'hidden': true, 'reset': 'fresh'}, {'id': 'favourite', 'kind': 'card'},"
  "  {'id': 'wealth', 'formula': 'fighter.gold * 2'}, {'id': 'rank', 'owner': 'card'},"
  "  {'id': 'treasury', 'owner': 'side', 'formula': 'sum(side.fighters, it.wealth)'},"
  "  {'id': 'mark', 'owner': 'card'}, {'id': 'safe', 'kind': 'box', 'owner': 'battle'}, {'id': 'speed'},"
  "  {'id': 'chest', 'kind': 'crate', 'owner': 'battle'}, {'id': 'loot', 'hidden': true},"
  "  {'id': 'load', 'owner': 'battle', 'formula': 'if(chest, chest.weight, 0)'},"
  "  {'id': 'wounds', 'formula': 'fighter.max_hp - fighter.hp'},"
  "  {'id': 'ranks', 'formula': 'sum(fighter.hand, it.rank)'},"
  "  {'id': 'best', 'formula': 'if(fighter.favourite, fighter.favourite.rank, 0)'}],"
  "'fighters': [{'id': 'pawn', 'stats': {'hp': 50}, 'skills': ['hoard']}],"
  "'skills': [{'id': 'hoard', 'modifiers': [{'stat': 'armour', 'add': 'holder.gold'}],"
  "  'steps': [" SET ("user.gold", "planted") "]}],"
  "'cards': ["
  "  {'id': 'one', 'params': {'worth': 1}, 'stats': {'rank': 1}, 'copies': [{'count': 5}], 'modifiers': [{'stat': 'attack', 'add': 5}, {'stat': 'max_mana', 'add': 8}]},"
  "  {'id': 'two', 'params': {'worth': 2}, 'stats': {'rank': 2}, 'copies': [{'count': 5}], 'modifiers': [{'stat': 'max_hp', 'add': 5}]},"
  "  {'id': 'three', 'params': {'worth': 3}, 'stats': {'rank': 3}, 'copies': [{'count': 5}], 'modifiers': [{'stat': 'max_hp', 'add': -9}]}],"
  "'effects': [{'id': 'fuse', 'params': {'length': 0}},"
  "  {'id': 'calm', 'params': {'depth': 0}, 'modifiers': [{'stat': 'poise', 'add': 'depth'}]},"
  "  {'id': 'fury', 'params': {'heat': 0}, 'modifiers': [{'stat': 'poise', 'add': 'heat'}]},"
  "  {'id': 'rage', 'params': {'bonus': 0}, 'modifiers': [{'stat': 'speed', 'add': 'bonus'}]}],"
  "'zones': [{'id': 'deck', 'visible': 'nobody'}, {'id': 'hand', 'owner': 'fighter', 'visible': 'owner', 'active': true},"
  "  {'id': 'trap', 'owner': 'fighter', 'visible': 'nobody'}, {'id': 'table', 'owner': 'fighter'},"
  "  {'id': 'sleeve', 'owner': 'fighter', 'visible': 'owner', 'active': true}, {'id': 'waste', 'owner': 'fighter', 'visible': 'owner'},"
  "  {'id': 'pocket', 'owner': 'fighter', 'visible': 'owner'}, {'id': 'bin', 'owner': 'fighter', 'visible': 'owner'},"
  "  {'id': 'gift', 'owner': 'fighter', 'visible': 'owner'}],"
  "'records': [{'id': 'box', 'fields': [{'id': 'number', 'type': 'number'}]},"
  "  {'id': 'crate', 'fields': [{'id': 'weight', 'type': 'number'}]}],"
  "'questions': [{'id': 'bet', 'options': 'number'}, {'id': 'aside', 'options': 'number'}],"
  "'rules': ["
  "  {'id': 'sealed', 'returns': 'number', 'steps': [" ASK ("said") ", {'do': 'return', 'value': 'said'}]},"
  "  {'id': 'fill', 'params': [{'id': 'it_holds', 'type': 'box'}], 'steps': [" SET ("it_holds.number", "sealed()") "]},"
  "  {'id': 'main', 'steps': [{'do': 'round'}, {'do': 'phase', 'id': 'fresh', 'steps': []}, %s"
  "    {'do': 'ask', 'question': 'bet', 'who': 'hero', 'from': '[1, 2, 3]', 'as': 'bet'},"
  "    {'do': 'finish', 'winners': 'if(bet = 1 + mod(%s, 3), player, enemy)', 'reason': 'It was {foe.gold}, {foe.attack}'}]}],"
  "'encounters': [{'id': 'game', 'rule': 'main', 'deck': 'deck', 'sides': ["
  "  {'id': 'player', 'strategy': 'look_ahead', 'fighters': [{'fighter': 'pawn', 'as': 'hero'}]},"
  "  {'id': 'enemy', 'fighters': [{'fighter': 'pawn', 'as': 'foe', 'zones': {'hand': ['%s']}}]}]}]}";
/* clang-format on */

typedef enum {
  HIDDEN,
  SHOWN,  /* Each part then shows its secret. */
  FORKED, /* They stay hidden, and a fork edits a stat and forces a roll before the bet. */
} Variant;

/* The edits of a FORKED battle, whose last round is @round. */
static FrayValue *
make_edits (guint round)
{
  g_autofree char *text = g_strdup_printf (
    "[{'at': '%u:0', 'target': 'player.1', 'stat': 'open', 'value': 9}, {'at': '%u:1', 'roll': 4}]", round,
    round);
  return json (text);
}

/* @chosen has a bit for each part. Its secrets are drawn with @dice. */
static FrayRun *
play (guint chosen, Variant variant, guint64 seed, GRand *dice)
{
  g_autoptr (GString) steps = g_string_new (NULL);
  g_autoptr (GString) sum = g_string_new ("0");
  g_autoptr (GStrvBuilder) answers = g_strv_builder_new ();
  g_autoptr (GStrvBuilder) rolls = g_strv_builder_new ();
  static const char *const numbers[] = { "1", "2", "3" };
  static const char *const cards[] = { "one", "two", "three" };
  gboolean shown = variant == SHOWN;
  guint last_round = 2;

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++) {
    if (!(chosen >> i & 1))
      continue;
    g_string_append_printf (steps, "%s,", parts[i].steps);
    last_round += strstr (parts[i].steps, "'round'") != NULL;
    if (shown)
      g_string_append_printf (steps, "%s,", parts[i].showing);
    /* A card that is shown has left the hand. */
    gboolean has_moved = shown && g_str_equal (parts[i].secret, "last(foe.hand).rank");
    g_string_append_printf (sum, " + %s", has_moved ? "last(foe.table).rank" : parts[i].secret);
    for (guint k = 0; k < parts[i].answers + parts[i].rolls; k++) {
      const char *number = numbers[g_rand_int_range (dice, 0, 3)];
      g_strv_builder_add (k < parts[i].answers ? answers : rolls, number);
      if (g_str_equal (parts[i].secret, "f") && g_str_equal (number, "1"))
        g_strv_builder_add (answers, "7");
    }
  }

  if (variant == FORKED)
    g_string_append (steps, "{'do': 'round'}," CHANGE ("hero.open", "roll(1, 6)") ",");

  guint planted = g_rand_int_range (dice, 1, 4);
  const char *in_hand = cards[g_rand_int_range (dice, 0, 3)];
  g_autofree char *text = g_strdup_printf (pack_format, planted, steps->str, sum->str, in_hand);
  g_autoptr (FrayValue) edits = variant == FORKED ? make_edits (last_round) : NULL;
  g_autoptr (FrayValue) pack = json (text);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_auto (GStrv) choices = g_strv_builder_end (answers);
  g_auto (GStrv) forced = g_strv_builder_end (rolls);
  g_autoptr (GError) error = NULL;
  FrayRunRequest request = { .encounter = "game",
                             .seed = seed,
                             .choices = (const char *const *) choices,
                             .rolls = (const char *const *) forced,
                             .edits = edits };
  FrayRun *run = fray_run_new (rules, &request, NULL, &error);

  g_assert_no_error (error);
  g_assert_no_error (run->failure);
  return run;
}

static const char *
bet_of (const FrayRun *run)
{
  return ((const FrayRunQuestion *) run->questions->pdata[run->questions->len - 1])->answer;
}

static gboolean
hero_won (const FrayRun *run)
{
  return fray_value_has_string (fray_value_get (fray_value_get (run->replay, "outcome"), "winners"),
                                "player");
}

/* Less who won. It must not contradict itself. */
static FrayValue *
view_of (const FrayRun *run, const char *side)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, &error);
  g_assert_no_error (error);
  g_autoptr (FrayValue) view = fray_replay_redact (replay, side, FALSE, &error);
  g_autoptr (GPtrArray) problems = fray_replay_check (view, NULL, NULL);
  g_assert_no_error (error);
  for (guint i = 0; i < problems->len; i++)
    g_test_fail_printf ("the view of %s: %s", side, ((const FrayProblem *) problems->pdata[i])->message);

  g_autoptr (FrayValue) copy = fray_value_copy (view);
  FrayValue *outcome = fray_value_put (copy, "outcome", fray_value_copy (fray_value_get (view, "outcome")));
  fray_value_remove_at (outcome, fray_value_index (outcome, "winners"));
  return g_steal_pointer (&copy);
}

static char *
view_text (const FrayRun *run, const char *side)
{
  g_autoptr (FrayValue) view = view_of (run, side);
  return fray_json_write (view);
}

/* About a quarter of them. */
static guint
draw_parts (GRand *dice)
{
  guint half = g_rand_int (dice);
  return half & g_rand_int (dice);
}

static void
test_same_view_and_choice (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  guint packs = g_test_thorough () ? 20 * PACKS : PACKS, other_views = 0, other_winners = 0;

  for (guint i = 0; i < packs; i++) {
    /* First comes each part alone, in both variants. */
    guint chosen = i / 2 < G_N_ELEMENTS (parts) ? 1U << (i / 2) : draw_parts (dice);
    Variant variant = i % 2 ? FORKED : HIDDEN;
    g_autoptr (FrayRun) first = play (chosen, variant, i, dice);
    g_autofree char *view = view_text (first, "player");
    g_autofree char *foes_view = view_text (first, "enemy");

    for (guint k = 0; k < 4; k++) {
      g_autoptr (FrayRun) other = play (chosen, variant, i, dice);
      g_autofree char *other_view = view_text (other, "player");
      g_autofree char *foes_other_view = view_text (other, "enemy");

      if (!g_str_equal (view, other_view) || !g_str_equal (bet_of (first), bet_of (other)))
        g_test_message ("pack %u, parts %x", i, chosen & ((1U << G_N_ELEMENTS (parts)) - 1));
      g_assert_cmpstr (view, ==, other_view);
      g_assert_cmpstr (bet_of (first), ==, bet_of (other));
      other_views += !g_str_equal (foes_view, foes_other_view);
      other_winners += hero_won (first) != hero_won (other);
    }
  }
  /* The battles did differ. */
  g_assert_cmpuint (other_views, >, packs);
  g_assert_cmpuint (other_winners, >, packs);
}

/* What the view shows, look-ahead knows. */
static void
test_shown_secrets_are_known (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (2);

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    for (guint seed = 0; seed < 8; seed++) {
      g_autoptr (FrayRun) run = play (1U << i, SHOWN, seed, dice);
      if (!hero_won (run))
        g_test_fail_printf ("part %u, seed %u", i, seed);
    }
}

/* The foe's own view keeps what the hero's leaves out. */
static void
test_own_secrets_are_shown (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (3);
  g_autoptr (FrayRun) run = play (1U << 7, HIDDEN, 1, dice);
  g_autofree char *heros = view_text (run, "player");
  g_autofree char *foes = view_text (run, "enemy");
  g_autoptr (FrayValue) view = view_of (run, "enemy");
  FrayValue *sides = fray_value_get (view, "sides");
  FrayValue *own =
    fray_value_get (fray_value_at (fray_value_get (fray_value_at (sides, 1), "fighters"), 0), "stats");
  FrayValue *other =
    fray_value_get (fray_value_at (fray_value_get (fray_value_at (sides, 0), "fighters"), 0), "stats");

  assert_json (fray_value_get (own, "wealth"), "2");
  assert_json (fray_value_get (own, "armour"), "1");
  g_assert_null (fray_value_get (other, "wealth"));
  assert_json (fray_value_get (other, "armour"), "0");
  assert_contains (foes, "\"uses\": \"hoard\"");
  g_assert_null (strstr (heros, "\"uses\": \"hoard\""));
}

static FrayValue *
foes_stat_at_end (const FrayRun *run, const char *side, const char *stat)
{
  g_autoptr (FrayValue) view = view_of (run, side);
  g_autoptr (FrayReplay) replay = fray_replay_new (view, NULL, NULL);
  FrayState end = fray_state_at (replay, replay->results->len);

  return fray_value_ref (fray_state_stat (end, fray_replay_target (replay, "enemy.1"), stat));
}

static void
assert_foes_stat (const FrayRun *run, const char *side, const char *stat, double expected)
{
  g_autoptr (FrayValue) value = foes_stat_at_end (run, side, stat);
  g_assert_cmpfloat (fray_value_number (value, -1), ==, expected);
}

static guint
find_part (const char *secret)
{
  guint index = 0;

  while (!g_str_equal (parts[index].secret, secret))
    index++;
  return index;
}

/* The foe ends one below its maximum, which is 50 but for the card in its hand. */
static void
test_pool_keeps_to_the_seen_maximum (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (4);
  guint other_maxima = 0;

  for (guint seed = 0; seed < 8; seed++) {
    g_autoptr (FrayRun) run = play (1U << find_part ("first(foe.hand).rank"), HIDDEN, seed, dice);
    g_autoptr (FrayValue) maximum = foes_stat_at_end (run, "enemy", "max_hp");

    assert_foes_stat (run, "player", "max_hp", 50);
    assert_foes_stat (run, "player", "hp", 49);
    assert_foes_stat (run, "enemy", "hp", fray_value_number (maximum, 0) - 1);
    other_maxima += fray_value_number (maximum, 0) != 50;
  }
  g_assert_cmpuint (other_maxima, >, 0);
}

static void
test_own_parameter_is_shown (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (5);
  g_autoptr (FrayRun) run = play (1U << find_part ("held(foe, rage).bonus"), HIDDEN, 1, dice);
  g_autoptr (FrayValue) loot = foes_stat_at_end (run, "enemy", "loot");

  g_assert_cmpfloat (fray_value_number (loot, 0), >=, 1);
  assert_foes_stat (run, "enemy", "speed", fray_value_number (loot, 0));
  assert_foes_stat (run, "player", "speed", 0);
}

/* Each fighter has 2 or 7 gold, and in its hand a card of rank 3 or 5 that adds 50 to its 30 HP. */
static FrayRun *
play_steps (const char *steps)
{
  g_autofree char *text = g_strdup_printf (
    "{'format': 'fray-pack', 'version': 2, 'id': 'secrets',"
    "'stats': [{'id': 'hp', 'kind': 'pool', 'health': true, 'default': 30, 'start': 'value / 2'}, {'id': 'speed'},"
    "  {'id': 'gold', 'hidden': true}, {'id': 'rank', 'owner': 'card'}, {'id': 'chest', 'kind': 'crate'},"
    "  {'id': 'load', 'formula': 'if(fighter.chest, fighter.chest.weight, 0)'}],"
    "'fighters': [{'id': 'pawn'}], 'records': [{'id': 'crate', 'fields': 'weight: number'}],"
    "'cards': [{'id': 'heart', 'modifiers': [{'stat': 'max_hp', 'add': 50}],"
    "  'rules': [{'id': 'prick', 'params': 'who: fighter', 'steps': ['apply rage to who with bonus: 4']}],"
    "  'triggers': [{'on': 'omen', 'quiet': true, 'if': 'holder = event.who', 'steps': ['apply rage to foe with bonus: 6']}],"
    "  'copies': [{'stats': {'rank': 3}}, {'stats': {'rank': 5}}]}],"
    "'effects': [{'id': 'rage', 'params': {'bonus': 0}, 'modifiers': [{'stat': 'speed', 'add': 'bonus'}]},"
    "  {'id': 'touchy', 'triggers': [{'on': 'insult', 'steps': ['apply rage to holder with bonus: 1']},"
    "    {'on': 'gift', 'steps': ['apply rage to event.who with bonus: event.amount']}]}],"
    "'events': [{'id': 'insult'}, {'id': 'gift', 'fields': 'who: fighter, amount: number'},"
    "  {'id': 'omen', 'fields': 'who: fighter'}],"
    "'skills': [{'id': 'taunt', 'steps': ['apply rage to target with bonus: 1'],"
    "  'rules': [{'id': 'sting', 'params': 'who: fighter', 'steps': ['apply rage to who with bonus: 1']}]}],"
    "'zones': [{'id': 'deck', 'visible': 'nobody'}, {'id': 'table'},"
    "  {'id': 'hand', 'owner': 'fighter', 'visible': 'owner', 'active': true}],"
    "'rules': [{'id': 'main', 'steps': ['next round', %s, 'finish']},"
    "  {'id': 'enrage', 'params': 'who: fighter, amount: number', 'steps': ['apply rage to who with bonus: amount']},"
    "  {'id': 'wealth', 'params': 'who: fighter', 'returns': 'number', 'steps': ['if who.gold > 5: return 10', 'return 20']},"
    "  {'id': 'fill', 'params': 'box: crate', 'steps': ['set box.weight to 9']},"
    "  {'id': 'temper', 'params': 'who: fighter, by: fighter',"
    "   'steps': ['if by.gold > 5:', '  apply rage to who with bonus: 3', '  return', 'apply rage to who with bonus: 8']},"
    "  {'id': 'provoke', 'params': 'who: fighter', 'steps': ['enrage(who, 1)']},"
    "  {'id': 'enrage_more', 'params': 'who: fighter, amount: number',"
    "   'steps': ['set amount to amount + who.gold', 'enrage(who, amount)']}],"
    "'encounters': [{'id': 'game', 'rule': 'main', 'deck': 'deck', 'sides': ["
    "  {'id': 'player', 'fighters': [{'fighter': 'pawn', 'as': 'hero', 'stats': {'gold': 2}, 'zones': {'hand': ['heart:3']}}]},"
    "  {'id': 'enemy', 'fighters': [{'fighter': 'pawn', 'as': 'foe', 'stats': {'gold': 7}, 'zones': {'hand': ['heart:5']}}]}]}]}",
    steps);
  g_autoptr (FrayValue) pack = json (text);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_autoptr (GError) error = NULL;
  FrayRun *run = fray_run_new (rules, &(FrayRunRequest){ .encounter = "game" }, NULL, &error);

  g_assert_no_error (error);
  g_assert_no_error (run->failure);
  return run;
}

/* What each side sees of the foe's @stat after @steps. */
static void
assert_seen (const char *steps, const char *stat, double by_foe, double by_hero)
{
  g_autoptr (FrayRun) run = play_steps (steps);

  g_test_message ("%s", steps);
  assert_foes_stat (run, "enemy", stat, by_foe);
  assert_foes_stat (run, "player", stat, by_hero);
}

static void
test_pool_starts_from_the_seen_maximum (void)
{
  assert_seen ("'change foe.hp by -1'", "hp", 39, 14);
}

static void
test_pool_shows_only_when_its_card_leaves_in_sight (void)
{
  assert_seen ("'move foe.hand to deck', 'change foe.hp by -1'", "hp", 29, 14);
  assert_seen ("'move foe.hand to deck', 'set foe.hp to foe.max_hp'", "hp", 30, 30);
  assert_seen ("'move foe.hand to table', 'change foe.hp by -1'", "hp", 29, 29);
}

static void
test_parameter_from_own_secrets_is_shown_to_its_owner (void)
{
  assert_seen ("'apply rage to foe with bonus: sum(foe.hand, it.rank)'", "speed", 5, 0);
  assert_seen ("'apply rage to foe with bonus: foe.max_hp'", "speed", 80, 0);
  assert_seen ("'let card = first(foe.hand)', 'apply rage to foe with bonus: card.rank'", "speed", 5, 0);
  assert_seen ("'let mine = foe.gold', 'let theirs = hero.gold', 'let twice = 2 * mine',"
               "'apply rage to hero with bonus: theirs', 'apply rage to foe with bonus: twice + mine'",
               "speed", 21, 0);
  assert_seen ("'enrage(hero, hero.gold)', 'enrage(foe, foe.gold)'", "speed", 7, 0);
  assert_seen ("'enrage_more(hero, hero.gold)', 'enrage_more(foe, first(foe.hand).rank)'", "speed", 12, 0);
  assert_seen (
    "'let total = 0', 'repeat 2 times: change total by foe.gold', 'apply rage to foe with bonus: total'",
    "speed", 14, 0);
  assert_seen (
    "'let total = hero.gold', 'enrage(hero, total)', 'set total to foe.gold', 'enrage(foe, total)'", "speed",
    7, 0);
}

/* The hero goes first each time, and its secret must leave no trace in the foe's value. */
static void
test_parameter_is_shown_to_its_owner_whichever_way_it_came (void)
{
  assert_seen ("'for each who in fighters:', '  if who.gold > 5: enrage(who, 3)', '  else: enrage(who, 4)'",
               "speed", 3, 0);
  assert_seen ("'enrage(hero, wealth(hero))', 'enrage(foe, wealth(foe))'", "speed", 10, 0);
  assert_seen ("'temper(hero, hero)', 'temper(foe, foe)'", "speed", 3, 0);
  assert_seen ("'for each who in fighters:', '  for each rank in map(who.hand, it.rank): enrage(who, rank)'",
               "speed", 5, 0);
  assert_seen (
    "'for each who in fighters:', '  let gold = who.gold', '  if gold < 5: continue', '  enrage(who, gold)'",
    "speed", 7, 0);
  assert_seen ("'let theirs = hero.gold', 'let mine = foe.gold', 'enrage(hero, theirs)', 'enrage(foe, mine)'",
               "speed", 7, 0);
  assert_seen ("'let theirs = crate(hero.gold)', 'let mine = crate(foe.gold)', 'enrage(hero, theirs.weight)',"
               "'enrage(foe, mine.weight)'",
               "speed", 7, 0);
  assert_seen ("'apply touchy to foe', 'emit gift(hero, hero.gold)', 'emit gift(foe, foe.gold)'", "speed", 7,
               0);
  assert_seen ("'enrage(hero, hero.gold)', 'enrage(foe, foe.gold)', 'enrage(foe, 2 * held(foe, rage).bonus)'",
               "speed", 14, 0);
}

static void
test_field_is_shown_to_its_owner (void)
{
  const char *steps =
    "'for each who in fighters:', '  set who.chest to crate(0)', '  set who.chest.weight to who.gold'";
  g_autoptr (FrayRun) run = play_steps (steps);
  g_autoptr (FrayValue) by_hero = foes_stat_at_end (run, "player", "load");

  assert_foes_stat (run, "enemy", "load", 7);
  g_assert_cmpfloat (fray_value_number (by_hero, 0), ==, 0);
}

/* The hero has 2 gold, so none of these writes happens. That would tell the foe of the gold. */
static void
test_value_that_a_secret_left_alone_is_hidden (void)
{
  assert_seen ("'enrage(foe, 1)', 'if hero.gold > 5: set held(foe, rage).bonus to 9'", "speed", 0, 1);
  assert_seen ("'let box = crate(1)', 'if hero.gold > 5: fill(box)', 'enrage(foe, box.weight)'", "speed", 0,
               1);
  assert_seen ("'let total = 1', 'if hero.gold > 5: set total to 9', 'enrage(foe, total)'", "speed", 0, 1);
  assert_seen ("'temper(foe, hero)'", "speed", 0, 8);
  assert_seen ("'if hero.gold > 5: apply rage to foe with bonus: 9',"
               "'if not has(foe, rage): apply rage to foe with bonus: 1'",
               "speed", 0, 1);
}

static void
test_parameter_from_an_unseen_cards_rule_is_hidden (void)
{
  assert_seen ("'first(hero.hand).prick(foe)'", "speed", 0, 4);
  assert_seen ("'emit omen(hero) to fighters'", "speed", 0, 6);
  assert_seen ("'emit omen(foe) to fighters'", "speed", 6, 0);
}

static void
test_parameter_from_other_secrets_is_hidden_from_its_holder (void)
{
  assert_seen ("'apply rage to foe with bonus: sum(hero.hand, it.rank)'", "speed", 0, 3);
  assert_seen ("'apply rage to foe with bonus: count(hero.hand, it is heart)', 'move hero.hand to deck'",
               "speed", 0, 1);
  assert_seen ("'let theirs = hero.gold', 'apply rage to hero with bonus: foe.gold',"
               "'apply rage to foe with bonus: theirs'",
               "speed", 0, 2);
  assert_seen ("'move foe.hand to deck', 'apply rage to foe with bonus: first(deck).rank'", "speed", 0, 0);
  assert_seen ("'let theirs = hero.gold', 'apply rage to hero with bonus: theirs', 'let total = 0',"
               "'set total to total + theirs', 'apply rage to foe with bonus: total'",
               "speed", 0, 2);
  assert_seen ("'enrage(hero, foe.gold)', 'enrage(foe, hero.gold)'", "speed", 0, 2);
  assert_seen ("'enrage_more(foe, hero.gold)'", "speed", 0, 0);
  assert_seen ("'let total = hero.gold', 'change total by foe.gold', 'enrage(foe, total)'", "speed", 0, 0);
  /* Here the value also tells how the test went. */
  assert_seen ("'if hero.gold > 1: enrage(foe, foe.gold)', 'if hero.gold <= 1: enrage(foe, 0)'", "speed", 0,
               0);
  assert_seen ("'let total = 0', 'if hero.gold > 1: set total to foe.gold', 'enrage(foe, total)'", "speed", 0,
               0);
  assert_seen (
    "'let theirs = hero.gold', 'enrage(hero, theirs)', 'let total = 0', 'if theirs > 1: set total to foe.gold', 'enrage(foe, total)'",
    "speed", 0, 0);
}

/* The effect appears either way, so only its parameter would tell how the test went. */
static void
test_parameter_that_a_secret_decides_is_hidden (void)
{
  assert_seen ("'if hero.gold > 1: apply rage to foe with bonus: 1', 'else: apply rage to foe with bonus: 2'",
               "speed", 0, 1);
  assert_seen ("'if hero.gold > 1: enrage(foe, 1)', 'else: enrage(foe, 2)'", "speed", 0, 1);
  assert_seen ("'if hero.gold > 1: provoke(foe)', 'else: enrage(foe, 2)'", "speed", 0, 1);
  assert_seen ("'if round = 1: provoke(foe)', 'else: enrage(foe, 2)'", "speed", 1, 1);
}

static void
test_parameter_that_a_secret_decides_through_a_row_is_hidden (void)
{
  static const char *const calls[] = { "taunt.sting(foe)", "emit insult()", "use taunt by hero on foe" };

  for (guint i = 0; i < G_N_ELEMENTS (calls); i++) {
    g_autofree char *secret = g_strdup_printf ("'apply touchy to foe', 'if hero.gold > 1: %s'", calls[i]);
    g_autofree char *open = g_strdup_printf ("'apply touchy to foe', 'if round = 1: %s'", calls[i]);

    assert_seen (open, "speed", 1, 1);
    assert_seen (secret, "speed", 0, 1);
  }
}

/* One from before replays said what each side sees. */
static void
test_old_replay (void)
{
  g_autoptr (FrayValue) old = json (
    "{'format': 'fray-replay', 'version': 1, 'inputs': {'engine': 1},"
    " 'pack': {'stats': [{'id': 'wealth', 'formula': 'fighter.gold'}]},"
    " 'glossary': {'stats': [{'id': 'gold', 'hidden': true}]},"
    " 'sides': [{'id': 'a'}, {'id': 'b', 'fighters': [{'id': 'b.1', 'stats': {'gold': 4242, 'wealth': 4242, 'atk': 1}}]}],"
    " 'rounds': [{'index': 1, 'actions': [{'kind': 'rule', 'results': ["
    "   {'type': 'modified', 'target': 'b.1', 'stat': 'atk', 'before': 1, 'after': 4242}]}]}],"
    " 'outcome': {'winners': ['a'], 'reason': 'It kept 4242 gold'}}");
  g_autoptr (FrayReplay) replay = fray_replay_new (old, NULL, NULL);
  g_autoptr (FrayValue) view = fray_replay_redact (replay, "a", FALSE, NULL);
  g_autofree char *text = fray_json_write (view);

  assert_contains (text, "\"atk\": 1");
  g_assert_null (strstr (text, "4242"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/secrets/same-view-and-choice", test_same_view_and_choice);
  g_test_add_func ("/secrets/shown-secrets-are-known", test_shown_secrets_are_known);
  g_test_add_func ("/secrets/own-secrets-are-shown", test_own_secrets_are_shown);
  g_test_add_func ("/secrets/pool-keeps-to-the-seen-maximum", test_pool_keeps_to_the_seen_maximum);
  g_test_add_func ("/secrets/own-parameter-is-shown", test_own_parameter_is_shown);
  g_test_add_func ("/secrets/pool-starts-from-the-seen-maximum", test_pool_starts_from_the_seen_maximum);
  g_test_add_func ("/secrets/pool-shows-only-when-its-card-leaves-in-sight",
                   test_pool_shows_only_when_its_card_leaves_in_sight);
  g_test_add_func ("/secrets/parameter-from-own-secrets-is-shown-to-its-owner",
                   test_parameter_from_own_secrets_is_shown_to_its_owner);
  g_test_add_func ("/secrets/parameter-from-other-secrets-is-hidden-from-its-holder",
                   test_parameter_from_other_secrets_is_hidden_from_its_holder);
  g_test_add_func ("/secrets/parameter-is-shown-to-its-owner-whichever-way-it-came",
                   test_parameter_is_shown_to_its_owner_whichever_way_it_came);
  g_test_add_func ("/secrets/field-is-shown-to-its-owner", test_field_is_shown_to_its_owner);
  g_test_add_func ("/secrets/value-that-a-secret-left-alone-is-hidden",
                   test_value_that_a_secret_left_alone_is_hidden);
  g_test_add_func ("/secrets/parameter-from-an-unseen-cards-rule-is-hidden",
                   test_parameter_from_an_unseen_cards_rule_is_hidden);
  g_test_add_func ("/secrets/old-replay", test_old_replay);
  g_test_add_func ("/secrets/parameter-that-a-secret-decides-is-hidden",
                   test_parameter_that_a_secret_decides_is_hidden);
  g_test_add_func ("/secrets/parameter-that-a-secret-decides-through-a-row-is-hidden",
                   test_parameter_that_a_secret_decides_through_a_row_is_hidden);
  return g_test_run ();
}
