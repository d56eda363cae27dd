/* What a replay for one viewer tells, and what it must not. */
#include "base/fray-error.h"
#include "base/fray-json.h"
#include "files/fray-file.h"
#include "record/fray-match.h"
#include "replay-fixtures.h"
#include "replay/fray-redact.h"
#include "replay/fray-state.h"

static FrayReplay *
view_as (FrayValue *root, const char *side, gboolean aligned)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayReplay) whole = fray_replay_new (root, NULL, &error);

  g_assert_no_error (error);
  g_autoptr (FrayValue) known = fray_replay_redact (whole, side, aligned, &error);
  FrayReplay *replay = fray_replay_new (known, NULL, &error);
  g_assert_no_error (error);
  return replay;
}

static void
test_secrets_are_left_out (void)
{
  static const char *const secrets[] = { "\"seed\"", "\"inputs\"",         "gem_2",
                                         "gem_3",    "\"role\": \"mole\"", "\"team\", " };
  g_autoptr (FrayValue) root = fixture_load ("cards");
  g_autoptr (FrayReplay) replay = view_as (root, "a", FALSE);
  g_autofree char *text = fray_json_write_line (replay->root);
  g_autofree char *whole = fray_json_write_line (root);
  g_autofree char *log = fray_log_text (replay);

  for (guint i = 0; i < G_N_ELEMENTS (secrets); i++) {
    g_assert_nonnull (strstr (whole, secrets[i]));
    g_assert_null (strstr (text, secrets[i]));
  }
  g_assert_nonnull (strstr (log, "Jab ♠7, Gem ♦9: Deck → Ada’s Hand\n  2 cards: Deck → Bo’s Hand\n"));
  g_assert_nonnull (strstr (log, "Parry ♦2: Bo’s Hand → Spent\n"));
  g_assert_nonnull (strstr (log, "Gem ♦9: Ada’s Hand → Bo’s Hand\n  1 card: Bo’s Hand → Cy’s Hand\n"));
}

static void
test_hidden_stat_shows_once_revealed (void)
{
  g_autoptr (FrayValue) root = fixture_load ("cards");
  g_autoptr (FrayReplay) replay = view_as (root, "a", TRUE);
  const FrayEntity *spy = fray_replay_target (replay, "b.1");
  guint reveal = replay->results->len - 1;

  g_assert_cmpuint (replay->results->len, ==, 15);
  fixture_assert_json (
    fray_state_stat (fray_state_at (replay, 0), fray_replay_target (replay, "a.1"), "role"), "'crown'");
  g_assert_null (fray_state_stat (fray_state_at (replay, reveal - 1), spy, "role"));
  fixture_assert_json (fray_state_stat (fray_state_at (replay, reveal), spy, "role"), "'spy'");
}

/* Each change gives another battle that North cannot tell from the first, and that East can. */
static void
test_other_secrets_give_the_same_view (void)
{
  static const char *const changes[][6] = {
    { "rounds.1.actions.2.results.1.card", "'gem_2'", "sides.c.fighters.#0.stats.role", "'spy'" },
    { "rounds.0.actions.1.results.0.cards", "['jab_1', 'gem_1', 'gem_3', 'parry_1', 'gem_2']",
      "rounds.0.actions.1.results.3.card", "'gem_3'", "rounds.0.actions.1.results.4.card", "'parry_1'" },
    { "rounds.1.actions.2.results.0.index", "1" },
    { "rounds.0.actions.0", NULL },
  };
  g_autoptr (FrayValue) root = fixture_load ("cards");
  g_autoptr (FrayReplay) north = view_as (root, "a", FALSE);
  g_autoptr (FrayReplay) east = view_as (root, "b", FALSE);

  for (guint i = 0; i < G_N_ELEMENTS (changes); i++) {
    g_autoptr (FrayValue) other = fray_value_ref (root);
    for (guint j = 0; j < G_N_ELEMENTS (changes[i]) && changes[i][j]; j += 2)
      other = fixture_alter (other, changes[i][j], changes[i][j + 1]);
    g_autoptr (FrayReplay) other_north = view_as (other, "a", FALSE);
    g_autoptr (FrayReplay) other_east = view_as (other, "b", FALSE);
    g_assert_true (fray_value_equal (north->root, other_north->root));
    g_assert_false (fray_value_equal (east->root, other_east->root));
  }
}

/* Through a whole game, every zone holds as many cards as it did, and only one's own hand has faces. */
static void
test_only_own_cards_have_faces (void)
{
  g_autoptr (FrayMatch) match = g_new0 (FrayMatch, 1);
  char *place = NULL;

  *match =
    (FrayMatch){ fray_samples_load ("kingdoms"), .encounter = g_strdup ("four_players"), .unattended = TRUE };
  g_autoptr (FrayRun) run = fray_match_run (match, &place, NULL, NULL);
  g_autoptr (FrayReplay) whole = fray_replay_new (run->replay, NULL, NULL);
  const FrayEntity *side = fray_replay_entities (whole, FRAY_ENTITY_SIDE)->pdata[1];
  g_autoptr (FrayReplay) known = view_as (run->replay, side->id, TRUE);
  const GPtrArray *zones = fray_replay_entities (whole, FRAY_ENTITY_ZONE);

  for (guint i = 0; i < zones->len; i++) {
    const FrayEntity *zone = zones->pdata[i];
    gboolean is_hidden =
      g_str_equal (zone->id, "deck") || (g_str_has_suffix (zone->id, ".hand") && zone->owner->owner != side);

    for (guint seq = 0; seq <= whole->results->len; seq += 7) {
      FrayValue *real = fray_state_get (fray_state_at (whole, seq), zone, FRAY_ASPECT_CARDS);
      FrayValue *seen =
        fray_state_get (fray_state_at (known, seq), fray_replay_zone (known, zone->id), FRAY_ASPECT_CARDS);

      g_assert_cmpuint (fray_value_length (seen), ==, fray_value_length (real));
      FRAY_VALUE_EACH (card, is_hidden ? seen : NULL)
        g_assert_true (g_str_has_prefix (fray_value_string (card), "?"));
      if (zone->owner && zone->owner->owner == side)
        g_assert_true (fray_value_equal (seen, real));
    }
  }
}

static void
test_unknown_side_is_refused (void)
{
  g_autoptr (FrayReplay) replay = fixture_replay ("cards");
  g_autoptr (FrayReplay) open = fixture_replay ("skirmish");
  g_autoptr (GError) error = NULL;

  g_assert_true (fray_replay_has_secrets (replay));
  g_assert_false (fray_replay_has_secrets (open));
  g_assert_null (fray_replay_redact (replay, "a.1", FALSE, &error));
  g_assert_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/viewer/secrets-are-left-out", test_secrets_are_left_out);
  g_test_add_func ("/viewer/hidden-stat-shows-once-revealed", test_hidden_stat_shows_once_revealed);
  g_test_add_func ("/viewer/other-secrets-give-the-same-view", test_other_secrets_give_the_same_view);
  g_test_add_func ("/viewer/only-own-cards-have-faces", test_only_own_cards_have_faces);
  g_test_add_func ("/viewer/unknown-side-is-refused", test_unknown_side_is_refused);
  return g_test_run ();
}
