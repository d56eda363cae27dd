/* A cut of some rounds is a sound replay, whose states are those of the whole, and whose views tell no more.
 */
#include "base/fray-json.h"
#include "files/fray-file.h"
#include "replay-fixtures.h"
#include "replay/fray-cut.h"
#include "replay/fray-redact.h"
#include "replay/fray-replay-check.h"

#define CUTS 2 /* Of each battle, unless the test is thorough. */

static const FrayRound *
round_at (const FrayReplay *replay, guint index)
{
  return &g_array_index (replay->rounds, FrayRound, index);
}

/* The state as the first round numbered @number or more begins, or at the end if there is none. */
static FrayValue *
describe_at (const FrayReplay *replay, guint number)
{
  for (guint i = 0; i < replay->rounds->len; i++)
    if (round_at (replay, i)->number >= number)
      return fray_state_describe (fray_state_at (replay, round_at (replay, i)->begin));
  return fray_state_describe (fray_state_at (replay, G_MAXUINT));
}

static void
assert_equal (const char *what, const FrayValue *cut, const FrayValue *whole)
{
  g_autofree char *found = cut ? fray_json_write_line (cut) : NULL;
  g_autofree char *wanted = whole ? fray_json_write_line (whole) : NULL;

  if (!fray_value_equal (cut, whole))
    g_error ("%s: the cut has %s, and the whole has %s", what, found, wanted);
}

static void
assert_same_state (const FrayReplay *cut, const FrayReplay *whole, guint round)
{
  g_autoptr (FrayValue) found = describe_at (cut, round);
  g_autoptr (FrayValue) wanted = describe_at (whole, round);

  FRAY_VALUE_EACH (part, wanted) {
    const char *key = fray_value_key_at (wanted, part_index);
    if (fray_value_kind (part) == FRAY_VALUE_LIST) {
      assert_equal (key, fray_value_get (found, key), part);
      continue;
    }
    FRAY_VALUE_EACH (value, part) {
      const char *id = fray_value_key_at (part, value_index);
      FrayValue *own = fray_value_get (fray_value_get (found, key), id);
      /* The stats of a skill that its fighter has lost are not kept. */
      if (own || !strchr (id, '/'))
        assert_equal (id, own, value);
    }
  }
}

static FrayReplay *
make_view (const FrayReplay *replay, const char *side)
{
  g_autoptr (FrayValue) root = fray_replay_redact (replay, side, FALSE, NULL);

  return fray_replay_new (root, NULL, NULL);
}

/* Whatever a view of the cut says of a stat, that of the whole says too. Stand-ins are numbered otherwise. */
static void
assert_view_tells_no_more (const FrayReplay *cut, const FrayReplay *whole_view, const char *side, guint round)
{
  g_autoptr (FrayReplay) view = make_view (cut, side);
  g_autoptr (FrayValue) found = describe_at (view, round);
  g_autoptr (FrayValue) wanted = describe_at (whole_view, round);
  FrayValue *targets = fray_value_get (found, "stats");

  FRAY_VALUE_EACH (stats, targets) {
    const char *id = fray_value_key_at (targets, stats_index);
    if (fray_replay_target (view, id)->kind == FRAY_ENTITY_CARD)
      continue;
    FRAY_VALUE_EACH (value, stats) {
      const char *stat = fray_value_key_at (stats, value_index);
      if (fray_value_kind (value) != FRAY_VALUE_NULL)
        assert_equal (stat, value,
                      fray_value_get (fray_value_get (fray_value_get (wanted, "stats"), id), stat));
    }
  }
}

static FrayReplay *
make_sound_cut (const FrayReplay *whole, guint first, guint last)
{
  g_autoptr (FrayValue) root = fray_replay_cut (whole, first, last, NULL);
  FrayReplay *cut = NULL;
  g_autoptr (GPtrArray) problems = fray_replay_check (root, &cut, NULL);

  for (guint i = 0; i < problems->len; i++) {
    const FrayProblem *problem = problems->pdata[i];
    if (problem->is_error)
      g_error ("from round %u: %s: %s", first, problem->path, problem->message);
  }
  assert_same_state (cut, whole, first);
  assert_same_state (cut, whole, last + 1);
  g_assert_cmpint (fray_value_get (root, "outcome") != NULL, ==,
                   fray_value_get (whole->root, "outcome") &&
                     last >= round_at (whole, whole->rounds->len - 1)->number);
  return cut;
}

static void
assert_cuts (const FrayReplay *whole)
{
  const char *side = ((const FrayEntity *) fray_replay_entities (whole, FRAY_ENTITY_SIDE)->pdata[0])->id;
  g_autoptr (FrayReplay) view = fray_replay_has_secrets (whole) ? make_view (whole, side) : NULL;
  guint count = whole->rounds->len;
  guint stride = g_test_thorough () ? 1 : MAX (count / CUTS, 1);

  for (guint back = 0; back < count; back += stride) {
    guint first = round_at (whole, count - 1 - back)->number;
    g_autoptr (FrayReplay) cut = make_sound_cut (whole, first, first);

    if (view) {
      fray_replay_unref (make_sound_cut (view, first, first));
      assert_view_tells_no_more (cut, view, side, first);
      assert_view_tells_no_more (cut, view, side, first + 1);
    }
  }
}

static void
test_sample (gconstpointer sample)
{
  g_autoptr (FrayValue) pack = fray_samples_load (sample);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  const char *encounter =
    fray_value_get_string (fray_value_at (fray_value_get (pack, "encounters"), 0), "id");
  g_autoptr (FrayRun) run = fray_run_new (rules, &(FrayRunRequest){ encounter, .seed = 1 }, NULL, NULL);
  g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, NULL);

  assert_cuts (replay);
}

static void
test_fixture (gconstpointer name)
{
  g_autoptr (FrayReplay) replay = fixture_replay (name);

  assert_cuts (replay);
}

/* In round 1, red sees blue's attack become 3 when it is 9, does not see its armour rise, and is not told
 * which card it marks. */
static void
test_what_a_side_believes_is_carried_over (void)
{
  g_autofree char *text = g_strdup (
    "{ 'format': 'fray-replay', 'version': 1, 'glossary': { 'zones': [ { 'id': 'hand', 'visible': 'owner' } ] },"
    "  'sides': [ { 'id': 'red' }, { 'id': 'blue', 'fighters': [ { 'id': 'b', 'stats': { 'attack': 1, 'armour': 1, 'marked': null } } ] } ],"
    "  'cards': [ { 'id': 'c1', 'kind': 'ace' } ], 'zones': [ { 'id': 'h', 'kind': 'hand', 'owner': 'b', 'cards': ['c1'] } ],"
    "  'rounds': [ { 'actions': [ { 'kind': 'rule', 'results': ["
    "    { 'type': 'modified', 'target': 'b', 'stat': 'attack', 'after': 9, 'seen_as': { 'red': { 'after': 3 } } },"
    "    { 'type': 'modified', 'target': 'b', 'stat': 'armour', 'after': 5, 'seen_as': { 'red': { 'type': 'hidden' } } },"
    "    { 'type': 'change', 'target': 'b', 'stat': 'marked', 'after': 'c1' } ] } ] }, { 'actions': [] } ] }");
  g_autoptr (FrayValue) root = fray_json_parse_text (g_strdelimit (text, "'", '"'), NULL);
  g_autoptr (FrayReplay) whole = fray_replay_new (root, NULL, NULL);
  g_autoptr (FrayReplay) cut = make_sound_cut (whole, 2, 2);
  g_autoptr (FrayReplay) red = make_view (cut, "red");
  g_autoptr (FrayReplay) blue = make_view (cut, "blue");
  g_autoptr (FrayValue) believed = describe_at (red, 2);
  g_autoptr (FrayValue) known = describe_at (blue, 2);

  fixture_assert_json (fray_value_get (fray_value_get (believed, "stats"), "b"),
                       "{ 'attack': 3, 'armour': 1, 'marked': null }");
  fixture_assert_json (fray_value_get (fray_value_get (known, "stats"), "b"),
                       "{ 'attack': 9, 'armour': 5, 'marked': 'c1' }");
}

static void
test_an_old_replay (void)
{
  g_autofree char *text = g_strdup (
    "{ 'format': 'fray-replay', 'version': 1, 'inputs': { 'engine': 1 },"
    "  'pack': { 'stats': [ { 'id': 'worth', 'formula': 'fighter.gold' } ] },"
    "  'glossary': { 'stats': [ { 'id': 'gold', 'hidden': true } ] },"
    "  'sides': [ { 'id': 'red' }, { 'id': 'blue', 'fighters': [ { 'id': 'b', 'stats': { 'attack': 1, 'gold': 7, 'worth': 7 } } ] } ],"
    "  'rounds': [ { 'actions': [ { 'kind': 'rule', 'results': ["
    "    { 'type': 'modified', 'target': 'b', 'stat': 'attack', 'after': 8 } ] } ] }, { 'actions': [] } ] }");
  g_autoptr (FrayValue) root = fray_json_parse_text (g_strdelimit (text, "'", '"'), NULL);
  g_autoptr (FrayReplay) whole = fray_replay_new (root, NULL, NULL);

  assert_cuts (whole);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_auto (GStrv) samples = fray_samples_list ();

  for (char **sample = samples; *sample; sample++) {
    g_autofree char *path = g_strconcat ("/cut/sample/", *sample, NULL);
    g_test_add_data_func (path, *sample, test_sample);
  }
  g_test_add_data_func ("/cut/server/skirmish", "skirmish", test_fixture);
  g_test_add_data_func ("/cut/server/cards", "cards", test_fixture);
  g_test_add_func ("/cut/what-a-side-believes-is-carried-over", test_what_a_side_believes_is_carried_over);
  g_test_add_func ("/cut/an-old-replay", test_an_old_replay);
  return g_test_run ();
}
