/* Checking a replay: each fault is named at its place, and all that Fray writes is clean. */
#include "files/fray-file.h"
#include "replay-fixtures.h"
#include "replay/fray-redact.h"
#include "replay/fray-replay-check.h"
#include "replay/fray-words.h"

#define CHOP "rounds.0.actions.0."
#define BLOW CHOP "results.1."
#define SALVE "rounds.1.actions.0."
#define DEAL "rounds.0.actions.1."

typedef struct {
  const char *fixture, *path, *value; /* The change. */
  const char *place;                  /* Of the problem; NULL for the same path. */
  const char *cause;
} Fault;

static const FrayProblem *
find_problem (const GPtrArray *problems, const char *path)
{
  for (guint i = 0; i < problems->len; i++)
    if (g_str_equal (((const FrayProblem *) problems->pdata[i])->path, path))
      return problems->pdata[i];
  return NULL;
}

static void
assert_clean (FrayValue *root)
{
  g_autoptr (GPtrArray) problems = fray_replay_check (root, NULL, NULL);

  if (problems->len > 0)
    g_error ("%s", fray_problem_describe (problems->pdata[0], fray_value_get_string (root, "encounter")));
}

static void
assert_found (const Fault *fault, gboolean is_error)
{
  g_autoptr (FrayValue) root = fixture_alter (fixture_load (fault->fixture), fault->path, fault->value);
  g_autoptr (GPtrArray) problems = fray_replay_check (root, NULL, NULL);
  const FrayProblem *problem = find_problem (problems, fault->place ? fault->place : fault->path);

  if (!problem)
    g_error ("%s = %s: nothing is reported there", fault->path, fault->value);
  if (problem->is_error != is_error || !strstr (problem->message, fault->cause))
    g_error ("%s = %s: got %s", fault->path, fault->value, fray_problem_describe (problem, NULL));
}

static void
test_unknown_ids_are_named (void)
{
  static const Fault faults[] = {
    { "skirmish", CHOP "actor", "'red.9'", NULL, "“red.9”" },
    { "skirmish", CHOP "actor", "'blue.2'", NULL, "not in the battle yet" },
    { "skirmish", CHOP "targets.0", "'bleu.1'", NULL, "did you mean “blue.1”" },
    { "skirmish", BLOW "source", "'zz'", NULL, "“zz”" },
    { "skirmish", BLOW "target", "'zz'", NULL, "“zz”" },
    { "skirmish", BLOW "stat", "'Life'", NULL, "did you mean “life”" },
    { "skirmish", CHOP "results.0.stat", "'stamina'", NULL, "no stat “stamina”" },
    { "skirmish", "outcome.winners", "'green'", "outcome.winners.0", "no side or team “green”" },
    { "skirmish", "outcome.ranking.0.who", "'nobody'", NULL, "“nobody”" },
    { "skirmish", "viewer", "'red.1'", NULL, "no side" },
    { "skirmish", "sides.0.fighters.0.skill_stats", "{'chop': {}}", "sides.0.fighters.0.skill_stats.chop",
      "“red.1/”" },
    { "cards", "outcome.winners.0", "'sun'", NULL, "no side or team" },
    { "cards", "zones.0.cards.0", "'gem_9'", NULL, "no card “gem_9”" },
    { "cards", "rounds.1.actions.0.results.0.target", "'d.1'", NULL, "“d.1”" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    assert_found (&faults[i], TRUE);
}

static void
test_misspelt_keys_are_named (void)
{
  static const Fault faults[] = {
    { "skirmish", SALVE "subActions", "[]", NULL, "“sub_actions”" },
    { "skirmish", CHOP "subActions", "[{}]", NULL, "“sub_actions”" },
    { "skirmish", SALVE "target", "'red.1'", NULL, "“targets”" },
    { "skirmish", "sides.1.fighters.0.Level", "3", NULL, "“level”" },
    { "skirmish", "glossary.stats.1.helth", "true", NULL, "“health”" },
    { "skirmish", "outcome.reasons", "'x'", NULL, "“reason”" },
    { "skirmish", BLOW "type", "'dammage'", NULL, "“damage”" },
    { "skirmish", CHOP "cue", "'mele'", NULL, "“melee”" },
    { "skirmish", "sides.0.fighters.1.place", "'reserve'", NULL, "not one of" },
    { "cards", "glossary.zones.2.visible", "'own'", NULL, "not one of" },
    { "skirmish", "sides.0.fighters.0.level", "'high'", NULL, "a number" },
    { "skirmish", "sides.1.fighters.0.boss", "'very'", NULL, "true or false" },
    { "skirmish", CHOP "kind", NULL, NULL, "required" },
    { "skirmish", "version", NULL, NULL, "required" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    assert_found (&faults[i], TRUE);
}

static void
test_contradictions_are_named (void)
{
  static const Fault faults[] = {
    { "skirmish", BLOW "before", "19", NULL, "“life” is 20" },
    { "skirmish", BLOW "amount", "10", NULL, "from 20 to 9" },
    { "skirmish", BLOW "amount", "12", NULL, "not a limit" },
    { "skirmish", BLOW "amount", "-11", NULL, "below 0" },
    { "skirmish", BLOW "after", "21", NULL, "cannot raise" },
    { "skirmish", SALVE "results.1.after", "25", NULL, "cannot lower" },
    { "skirmish", SALVE "results.1.after", "36", NULL, "above “max_life”" },
    { "skirmish", CHOP "results.0.amount", "2", NULL, "from 5 to 3" },
    { "skirmish", "sides.0.fighters.0.stats.life", "31", NULL, "above “max_life”" },
    { "skirmish", SALVE "results.0.before", "3", NULL, "“salve” is 2" },
    { "skirmish", SALVE "results.0.after", "-1", NULL, "below 0" },
    { "skirmish", "outcome.rounds", "5", NULL, "round 2" },
    { "skirmish", CHOP "after_seq", "3", NULL, "its own result" },
    { "skirmish", "rounds.0.actions.1.results.1.seq", "99", NULL, "after one of round 2" },
    { "skirmish", "rounds.0.actions.1.results.0.fighter.id", "'blue.3'", NULL, "“blue.2”" },
    { "skirmish", "glossary.skills.2.id", "'chop'", "glossary.skills.0.id", "same id" },
    { "cards", "zones.1.cards", "['gem_3']", "zones.1.cards.0", "two places" },
    { "cards", DEAL "results.0.cards.4", "'gem_2'", DEAL "results.0.cards", "not the cards" },
    { "cards", DEAL "results.1.from", NULL, NULL, "is in “deck”" },
    { "cards", "rounds.1.actions.0.results.1.phase", "'dusk'", NULL, "“dawn”" },
    { "cards", "rounds.1.actions.2.results.2.value", "'mole'", NULL, "is \"spy\"" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    assert_found (&faults[i], TRUE);
}

static void
test_doubtful_things_are_only_warnings (void)
{
  static const Fault faults[] = {
    { "skirmish", CHOP "uses", "'chpo'", NULL, "did you mean “chop”" },
    { "skirmish", SALVE "results.0.item", "'rope'", NULL, "has no “rope”" },
    { "skirmish", "sides.0.fighters.0.uid", "77", NULL, "“x-uid”" },
    { "skirmish", "rounds.1.actions.3.results.0.target", "'sky'", NULL, "“sky”" },
    { "skirmish", "bookmarks", "[{'seq': 17}]", "bookmarks.0.seq", "0 to 16" },
    { "skirmish", "bookmarks", "[{'seq': 0}, {'seq': 1, 'title': 'T'}]", "bookmarks.1.title",
      "first bookmark" },
    { "skirmish", "bookmarks", "[{'seq': 1, 'question': {'choices': ['a', 'b'], 'answer': 0}}]",
      "bookmarks.0.question.answer", "1 to 2" },
    { "skirmish", "bookmarks", "[{'seq': 3, 'question': {'answer': 5, 'reveal': {'seq': 2}}}]",
      "bookmarks.0.question.reveal.seq", "3 to 16" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    assert_found (&faults[i], FALSE);
}

static void
test_what_is_allowed (void)
{
  static const char *const changes[][2] = {
    { BLOW "x-amont", "1" },
    { BLOW "element", "'fire'" },
    { BLOW "amount", "11.4" },
    { BLOW "amount", "10.9999999" },
    { BLOW "before", NULL },
    { BLOW "source", "null" },
    { BLOW "source", "''" },
    { CHOP "kind", "'combo'" },
    { SALVE "sub_actions", "{}" },
    { "sides.1.items", "[]" },
    { "sides.1.fighters.0.boss", "1" },
    { "rounds.1.actions.3.results.0.amount", "'heavy'" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (changes); i++) {
    g_autoptr (FrayValue) root = fixture_alter (fixture_load ("skirmish"), changes[i][0], changes[i][1]);
    assert_clean (root);
  }
  /* A blow may stop short at a limit that the glossary gives. */
  g_autoptr (FrayValue) root = fixture_alter (fixture_load ("skirmish"), "glossary.stats.0.min", "9");
  root = fixture_alter (root, BLOW "amount", "50");
  assert_clean (root);
}

/* Opening stops at the first of these. */
static void
test_every_fault_is_named (void)
{
  static const char *const changes[][2] = {
    { CHOP "results.0.after", NULL },        { CHOP "results.2.target", "'nobody'" },
    { SALVE "results.0.target", "'green'" }, { "rounds.1.actions.1.results.0", "7" },
    { "rounds.1.actions.2.actor", "'who'" }, { "outcome.winners.0", "'green'" },
  };
  g_autoptr (FrayValue) root = fixture_load ("skirmish");
  g_autoptr (FrayReplay) replay = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
    root = fixture_alter (root, changes[i][0], changes[i][1]);
  g_autoptr (GPtrArray) problems = fray_replay_check (root, &replay, NULL);
  g_assert_null (replay);
  for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
    g_assert_nonnull (find_problem (problems, changes[i][0]));
}

static void
test_a_path_leads_to_its_moment (void)
{
  g_autoptr (FrayReplay) replay = fixture_replay ("skirmish");

  /* The round, Chop, its cost, its blow, Thorns, and the blow of that. */
  g_assert_cmpuint (fray_replay_find_path (replay, "sides.0.id"), ==, 0);
  g_assert_cmpuint (fray_replay_find_path (replay, CHOP "targets.0"), ==, 2);
  g_assert_cmpuint (fray_replay_find_path (replay, BLOW "amount"), ==, 4);
  g_assert_cmpuint (fray_replay_find_path (replay, CHOP "sub_actions.0.results.0"), ==, 6);
  g_assert_cmpuint (fray_replay_find_path (replay, "outcome.rounds"), >, replay->entries->len);
}

static char *
find_health (const char *stats, const char *results)
{
  g_autofree char *sides = g_strdup_printf ("[{'id': 'a', 'fighters': [{'id': 'f', 'stats': %s}]}]", stats);
  g_autofree char *rounds = g_strdup_printf ("[{'actions': [{'kind': 'rule', 'results': [%s]}]}]", results);
  g_autoptr (FrayValue) root =
    fixture_alter (fixture_alter (fray_value_new_map (), "sides", sides), "rounds", rounds);
  g_autoptr (FrayReplay) replay = fray_replay_new (root, NULL, NULL);

  return g_strdup (fray_replay_health (replay));
}

#define HIT(stat) "{'type': 'damage', 'target': 'f', 'stat': '" stat "', 'after': 0}"

static void
test_health_is_inferred_without_a_glossary (void)
{
  static const char *const cases[][3] = {
    { "{'energy': 1, 'life': 1, 'max_energy': 1, 'max_life': 1}", HIT ("life"), "life" },
    { "{'armour': 1, 'max_armour': 1, 'hp': 1, 'max_hp': 1}",
      HIT ("armour") "," HIT ("armour") "," HIT ("hp"), "hp" },
    { "{'energy': 1, 'hp': 1, 'max_energy': 1, 'max_hp': 1}", "", "hp" },
    { "{'hull': 1, 'max_hull': 1, 'fuel': 1, 'max_fuel': 1}", "", "fuel" },
    { "{'fuel': 1, 'max_fuel': 1, 'hull': 1, 'max_hull': 1}", "", "fuel" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *health = find_health (cases[i][0], cases[i][1]);
    g_assert_cmpstr (health, ==, cases[i][2]);
  }
}

/* What the stage floats over a fighter. */
static void
test_amounts_show_what_really_moved (void)
{
  g_autoptr (FrayValue) root = fixture_alter (fixture_load ("skirmish"), BLOW "amount", "11.4");
  g_autoptr (FrayReplay) replay = fray_replay_new (root, NULL, NULL);
  g_autofree char *rounded = fray_words_amount (replay, 2);
  g_autofree char *overheal = fray_words_amount (replay, 9);
  g_autofree char *overkill = fray_words_amount (replay, 12);

  g_assert_cmpstr (rounded, ==, "−11 critical");
  g_assert_cmpstr (overheal, ==, "+4 (excess 6)");
  g_assert_cmpstr (overkill, ==, "−9 (excess 3)");
}

static void
assert_clean_with_views (FrayValue *root)
{
  g_autoptr (FrayReplay) replay = fray_replay_new (root, NULL, NULL);
  const GPtrArray *sides = fray_replay_entities (replay, FRAY_ENTITY_SIDE);

  assert_clean (root);
  /* Fray's own form needs no mending. */
  g_assert_true (replay->root == root);
  for (guint i = 0; i < sides->len && fray_replay_has_secrets (replay); i++) {
    g_autoptr (FrayValue) view =
      fray_replay_redact (replay, ((const FrayEntity *) sides->pdata[i])->id, FALSE, NULL);
    assert_clean (view);
  }
}

static void
test_samples_are_clean (void)
{
  g_auto (GStrv) samples = fray_samples_list ();
  guint played = 0;

  for (guint i = 0; samples[i]; i++) {
    g_autoptr (FrayValue) pack = fray_samples_load (samples[i]);
    g_autoptr (FrayRules) rules = fray_rules_new (pack);

    FRAY_VALUE_EACH (encounter, fray_value_get (pack, "encounters"))
      for (guint seed = 1; seed <= (g_test_thorough () ? 12 : 1); seed++) {
        FrayRunRequest request = { .encounter = fray_value_get_string (encounter, "id"), .seed = seed };
        g_autoptr (FrayRun) run = fray_run_new (rules, &request, NULL, NULL);

        /* A sample may show an encounter that refuses its side. */
        if (!run)
          break;
        assert_clean_with_views (run->replay);
        played++;
      }
  }
  g_assert_cmpuint (played, >, g_strv_length (samples));
}

static void
test_fixtures_are_clean (void)
{
  g_autoptr (FrayValue) skirmish = fixture_load ("skirmish");
  g_autoptr (FrayValue) cards = fixture_load ("cards");

  assert_clean_with_views (skirmish);
  assert_clean_with_views (cards);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/check/unknown-ids-are-named", test_unknown_ids_are_named);
  g_test_add_func ("/check/misspelt-keys-are-named", test_misspelt_keys_are_named);
  g_test_add_func ("/check/contradictions-are-named", test_contradictions_are_named);
  g_test_add_func ("/check/doubtful-things-are-only-warnings", test_doubtful_things_are_only_warnings);
  g_test_add_func ("/check/what-is-allowed", test_what_is_allowed);
  g_test_add_func ("/check/every-fault", test_every_fault_is_named);
  g_test_add_func ("/check/a-path-leads-to-its-moment", test_a_path_leads_to_its_moment);
  g_test_add_func ("/check/health-is-inferred-without-a-glossary",
                   test_health_is_inferred_without_a_glossary);
  g_test_add_func ("/check/amounts-show-what-really-moved", test_amounts_show_what_really_moved);
  g_test_add_func ("/check/fixtures", test_fixtures_are_clean);
  g_test_add_func ("/check/samples", test_samples_are_clean);
  return g_test_run ();
}
