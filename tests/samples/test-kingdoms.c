/* What must hold over many whole games of the kingdoms sample. With `-m thorough` it plays 10,000. */
#include "files/fray-file.h"
#include "inspect/fray-inspect.h"
#include "vm/fray-vm-private.h"

static const char *const encounters[] = { "two_players", "three_players", "four_players",  "five_players",
                                          "six_players", "seven_players", "eight_players", "house_rules" };

typedef struct {
  FrayObserver observer;
  GHashTable *used; /* The ids of the rows that some action has used. */
  guint cards, in_zones;
  guint aimed_at_qianxun;
} Watcher;

static FrayRules *
load_rules (void)
{
  g_autoptr (FrayValue) pack = fray_samples_load ("kingdoms");
  return fray_rules_new (pack);
}

static FrayProgram *
compile (FrayRules *rules, const char *encounter, FrayProgramFlags flags)
{
  g_autoptr (GError) error = NULL;
  FrayProgram *program = fray_program_new (rules, encounter, flags, &error);
  g_assert_no_error (error);
  return program;
}

static void
count_zone (FrayBattle *battle, FrayCell zone, void *data)
{
  FrayCell cards = FRAY_AT (battle, zone)[FRAY_ZONE_CARDS];

  /* A card names one zone, so it cannot pass this in two. */
  for (guint i = 0; i < fray_count (battle, cards); i++)
    g_assert_cmpuint (FRAY_AT (battle, fray_items (battle, cards)[i])[FRAY_THING_ZONE].bits, ==, zone.bits);
  ((Watcher *) data)->in_zones += fray_count (battle, cards);
}

static gboolean
has_skill (FrayBattle *battle, FrayCell fighter, const char *id)
{
  FrayCell skills = FRAY_AT (battle, fighter)[FRAY_FIGHTER_SKILLS];

  for (guint i = 0; i < fray_count (battle, skills); i++)
    if (strcmp (fray_row_of (battle, fray_items (battle, skills)[i])->kind->id, id) == 0)
      return TRUE;
  return FALSE;
}

static void
watch_action (Watcher *watcher, FrayBattle *battle, const FrayNote *note)
{
  const char *id = fray_row_of (battle, note->other)->kind->id;

  g_hash_table_add (watcher->used, (gpointer) id);
  if (note->value.bits && (strcmp (id, "snatch") == 0 || strcmp (id, "indulgence") == 0))
    watcher->aimed_at_qianxun += has_skill (battle, fray_items (battle, note->value)[0], "qianxun");
}

static void
watch (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
  Watcher *watcher = (Watcher *) observer;

  if (note->kind == FRAY_NOTE_ACTION && note->other.bits)
    watch_action (watcher, battle, note);
  if (note->kind == FRAY_NOTE_ROUND) {
    const FrayZone *table = fray_rules_find_definition (battle->program->rules, "table", FRAY_SYMBOL_ZONE);
    g_assert_cmpuint (FRAY_AT (battle, FRAY_GLOBALS (battle)[table->position])[FRAY_ZONE_CARDS].bits, ==, 0);
  }
  if (note->kind != FRAY_NOTE_ACTION_END)
    return;
  watcher->in_zones = 0;
  fray_inspect_zones (battle, FRAY_NONE, count_zone, watcher);
  g_assert_cmpuint (watcher->in_zones, ==, watcher->cards);
}

static guint
skip_text (FrayObserver *observer, FrayBattle *battle, const FrayNode *node, const FrayCell *values)
{
  /* A prompt or a reason whose formula failed has no values. */
  g_assert_nonnull (values);
  return 1;
}

static void
assert_all_used (const Watcher *watcher, FrayValue *rows)
{
  FRAY_VALUE_EACH (row, rows) {
    const char *id = fray_value_get_string (row, "id");
    /* Qianxun only forbids, so it opens no action. */
    if (!fray_value_get_bool (row, "abstract") && strcmp (id, "qianxun") != 0 &&
        !g_hash_table_contains (watcher->used, id))
      g_error ("no game used %s", id);
  }
}

static void
test_whole_games (void)
{
  g_autoptr (FrayRules) rules = load_rules ();
  g_autoptr (GHashTable) used = g_hash_table_new (g_str_hash, g_str_equal);
  Watcher watcher = { { watch, skip_text }, used };
  guint games = g_test_thorough () ? 1250 : 40;
  guint64 winners = 0;

  for (guint i = 0; i < G_N_ELEMENTS (encounters); i++) {
    g_autoptr (FrayProgram) program = compile (rules, encounters[i], FRAY_PROGRAM_OBSERVED);
    g_autoptr (FrayBattle) battle = fray_battle_new (program, 0, NULL);
    guint longest = 0, draws = 0;
    watcher.cards = strcmp (encounters[i], "house_rules") == 0 ? 108 : 104;
    for (guint seed = 0; seed < games; seed++) {
      fray_battle_reset (battle, seed);
      battle->observer = &watcher.observer;
      g_assert_cmpint (fray_battle_play (battle), ==, FRAY_BATTLE_OVER);
      winners |= fray_battle_get_winners (battle);
      draws += fray_battle_get_winners (battle) == 0;
      longest = MAX (longest, fray_battle_get_round (battle));
    }
    g_assert_cmpuint (longest, <, program->round_limit);
    g_test_message ("%s: %u games, %u drawn, the longest of %u rounds", encounters[i], games, draws, longest);
  }
  g_assert_cmpuint (winners, ==, 7);
  g_assert_cmpuint (watcher.aimed_at_qianxun, ==, 0);
  assert_all_used (&watcher, fray_value_get (fray_rules_get_pack (rules), "skills"));
  assert_all_used (&watcher, fray_value_get (fray_rules_get_pack (rules), "cards"));
}

static void
swap_cells (FrayBattle *battle, FrayCell one, FrayCell other, guint position)
{
  FrayCell kept = FRAY_AT (battle, one)[position];
  FRAY_AT (battle, one)[position] = FRAY_AT (battle, other)[position];
  FRAY_AT (battle, other)[position] = kept;
}

static gboolean
is_shown (const FrayBattle *battle, FrayCell card)
{
  for (const FrayOffer *offer = battle->offers; offer < battle->offers + battle->s.offers; offer++)
    if (offer->value.bits == card.bits && !fray_offer_is_blind (battle, offer))
      return TRUE;
  return FALSE;
}

/* Deals the faces of the cards that the one asked cannot see anew, leaving each card where it lies. */
static void
permute_cards (FrayBattle *battle, GRand *dice)
{
  FrayCell all = FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS];
  g_autoptr (GArray) unseen = g_array_new (FALSE, FALSE, sizeof (FrayCell));

  for (guint i = 0; i < fray_count (battle, all); i++) {
    FrayCell card = fray_items (battle, all)[i];
    if (fray_zone_visible (battle, FRAY_AT (battle, card)[FRAY_THING_ZONE],
                           fray_side_of (battle, battle->s.asked)) ||
        is_shown (battle, card))
      continue;
    g_array_append_val (unseen, card);
    FrayCell other = g_array_index (unseen, FrayCell, g_rand_int_range (dice, 0, (int) unseen->len));
    swap_cells (battle, card, other, FRAY_THING_ROW);
    swap_cells (battle, card, other, FRAY_THING_KIND);
    for (guint at = FRAY_THING_STATS; at < battle->program->rules->sizes[FRAY_OWNER_CARD]; at++)
      swap_cells (battle, card, other, at);
  }
}

static void
permute_roles (FrayBattle *battle, GRand *dice)
{
  const FrayStat *role = fray_rules_find_definition (battle->program->rules, "role", FRAY_SYMBOL_STAT);
  FrayCell all = FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE];
  g_autoptr (GArray) unknown = g_array_new (FALSE, FALSE, sizeof (FrayCell));

  for (guint i = 0; i < fray_count (battle, all); i++) {
    FrayCell player = fray_items (battle, all)[i];
    if (player.bits == battle->s.asked.bits || FRAY_AT (battle, player)[FRAY_FIGHTER_REVEALED].bits)
      continue;
    g_array_append_val (unknown, player);
    FrayCell other = g_array_index (unknown, FrayCell, g_rand_int_range (dice, 0, (int) unknown->len));
    swap_cells (battle, player, other, role->position);
    swap_cells (battle, player, other, battle->program->rules->team->position);
  }
}

static void
decide (FrayBattle *battle, void *unused)
{
  fray_ask_decide (battle);
}

static void
test_hidden_things_change_no_choice (void)
{
  g_autoptr (FrayRules) rules = load_rules ();
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  guint questions = 0;

  for (guint i = 0; i < G_N_ELEMENTS (encounters); i++) {
    g_autoptr (FrayProgram) program = compile (rules, encounters[i], FRAY_PROGRAM_FAST);
    g_autoptr (FrayBattle) battle = fray_battle_new (program, 0, NULL);
    g_autoptr (FrayBattle) plain = fray_battle_new (program, 0, NULL);
    g_autoptr (FrayBattle) permuted = fray_battle_new (program, 0, NULL);
    for (guint seed = 0; seed < (g_test_thorough () ? 100 : 4); seed++) {
      fray_battle_reset (battle, seed);
      for (; fray_battle_run (battle) == FRAY_BATTLE_WAITING; questions++) {
        fray_battle_copy (plain, battle);
        fray_battle_copy (permuted, battle);
        permute_cards (permuted, dice);
        permute_roles (permuted, dice);
        g_assert_true (fray_try (plain, FALSE, decide, NULL));
        g_assert_true (fray_try (permuted, FALSE, decide, NULL));
        g_assert_cmpuint (permuted->s.picks, ==, plain->s.picks);
        for (guint k = 0; k < plain->s.offers; k++)
          g_assert_cmpuint (permuted->offers[k].pick, ==, plain->offers[k].pick);
        fray_battle_decide (battle);
      }
      g_assert_cmpint (battle->s.status, ==, FRAY_BATTLE_OVER);
    }
  }
  g_assert_cmpuint (questions, >, 1000);
  g_test_message ("%u questions", questions);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/kingdoms/whole-games", test_whole_games);
  g_test_add_func ("/kingdoms/hidden-things-change-no-choice", test_hidden_things_change_no_choice);
  return g_test_run ();
}
