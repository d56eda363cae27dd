/* Paths, and the two things that speak in them: the shape check and listings. */
#include "base/fray-json.h"
#include "schema/fray-path.h"
#include "schema/fray-shape-check.h"
#include "support/support.h"
#include "syntax/fray-assign.h"
#include "syntax/fray-listing.h"
#include "syntax/fray-pack-tree.h"

static void
test_get (void)
{
  g_autoptr (FrayValue) pack = small_pack ();
  g_autoptr (FrayValue) odd = json ("{'rows': [{'id': '1'}, {'id': '0'}], 'x-a.b': {'0.5': 3}}");

  assert_json (fray_path_get (pack, "fighters.007.stats.hp"), "7");
  assert_json (fray_path_get (pack, "fighters.2.id"), "'slime'");
  assert_json (fray_path_get (pack, "encounters.meet.sides.red.fighters.0.fighter"), "'knight'");
  assert_json (fray_path_get (odd, "rows.0.id"), "'0'");
  assert_json (fray_path_get (odd, "rows.#0.id"), "'1'");
  assert_json (fray_path_get (odd, "x-a.b.0.5"), "3");
  g_assert_null (fray_path_get (pack, "fighters.3"));
  g_assert_null (fray_path_get (pack, "version.a.b"));
}

static void
test_set (void)
{
  g_autoptr (FrayValue) pack = small_pack ();
  g_autoptr (FrayValue) untouched = small_pack ();
  g_autoptr (FrayValue) deep = fray_path_set (pack, "skills.chop.stats.wait", json ("2"), NULL);
  g_autoptr (FrayValue) added = fray_path_set (pack, "items.rope", json ("{'id': 'rope'}"), NULL);
  g_autoptr (FrayValue) removed = fray_path_set (pack, "fighters.007", NULL, NULL);
  g_autoptr (FrayValue) same = fray_path_set (pack, "skills.chop.stats.wait", NULL, NULL);

  assert_json (fray_path_get (deep, "skills.chop.stats"), "{'wait': 2}");
  g_assert_true (fray_value_get (deep, "fighters") == fray_value_get (pack, "fighters"));
  assert_json (fray_value_get (added, "items"), "[{'id': 'rope'}]");
  assert_json (fray_path_get (removed, "fighters.1.id"), "'slime'");
  g_assert_true (fray_value_equal (same, pack));
  g_assert_true (fray_value_equal (pack, untouched));
  g_assert_null (fray_path_set (pack, "fighters.nobody.name", json ("1"), NULL));
  g_assert_null (fray_path_set (pack, "version.major", json ("1"), NULL));
}

static void
test_assign (void)
{
  /* clang-format off */
  static const char *const cases[][3] = {
    { "constants.scale=0.5", "constants", "{'scale': 0.5}" },
    { "skills.chop.params.cost=4", "skills.chop.params", "{'power': 2, 'cost': 4}" },
    { "fighters.007.stats.speed=9", "fighters.007.stats", "{'hp': 7, 'speed': 9}" },
    { "encounters.meet.constants.scale=1", "encounters.meet.constants", "{'scale': 1}" },
    { "encounters.meet.stats.weather=rain", "encounters.meet.stats", "{'weather': 'rain'}" },
    { "encounters.meet.sides.red.fighters.0.stats.hp=1", "encounters.meet.sides.red.fighters",
      "[{'fighter': 'knight', 'stats': {'hp': 1}}]" },
    { "fighters.slime.skills=chop, base", "fighters.slime.skills", "['chop', 'base']" },
    { "fighters.slime.name=12", "fighters.slime.name", "'12'" },
    { "fighters.knight.name.zh_CN=骑士", "fighters.knight.name", "{'en': 'Knight', 'zh_CN': '骑士'}" },
    { "fighters.slime.boss=yes", "fighters.slime.boss", "true" },
    { "rules.alive.value=who.hp = 1", "rules.alive.value", "'who.hp = 1'" },
  };
  /* clang-format on */
  g_autoptr (FrayValue) pack = small_pack ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (FrayValue) changed = fray_path_assign (pack, cases[i][0], &error);
    g_assert_no_error (error);
    assert_json (fray_path_get (changed, cases[i][1]), cases[i][2]);
  }
}

static void
test_assign_refuses_typos (void)
{
  static const char *const cases[][2] = {
    { "fihgters.knight.name=a", "“fighters”?" },
    { "fighters.night.name=a", "“knight”?" },
    { "fighters.knight.stats.sped=1", "“speed”?" },
    { "fighters.knight.stats.max_hp=1", "“hp”?" },
    { "fighters.knight.stats.weather=sun", "no “weather”" },
    { "skills.chop.params.cots=1", "“cost”?" },
    { "skills.base.params.power=1", "no “power”" },
    { "constants.scales=1", "“scale”?" },
    { "items.rope.name=a", "no row “rope”" },
    { "constants.scale", "PATH=VALUE" },
    { "constants..scale=1", "not a path" },
  };
  g_autoptr (FrayValue) pack = small_pack ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    g_assert_null (fray_path_assign (pack, cases[i][0], &error));
    assert_contains (error->message, cases[i][1]);
  }
}

static void
test_shape_problems (void)
{
  /* clang-format off */
  static const char *const cases[][3] = { /* Where, what is put there, and the one problem. */
    { "fighters.knight.x-note", "[null]", NULL },
    { "fighters.knight.stats.x-note", "[null]", NULL },
    { "fighters.slime.id", "'史莱姆_2'", NULL },
    { "encounters.meet.round_limit", "'225.0'", NULL },
    { "fighters.knight.skils", "\n\n[]", "f:3: warning: fighters.knight.skils: the key “skils” is unknown here, "
      "and has no effect; did you mean “skills”?" },
    { "fighters.slime.id", "'knight'", "error: fighters.#2: the id “knight” is used twice" },
    { "fighters.slime.id", "'a b'", "error: fighters.#2.id: “a b” cannot be an id" },
    { "fighters.#2", "{}", "error: fighters.#2: the key “id” is missing" },
    { "fighters.knight.skills.0", "'chopp'", "fighters.knight.skills.0: there is no “chopp” among the skills; did" },
    { "fighters.007.stats.weather", "'sun'", "fighters.007.stats.weather: the owner" },
    { "fighters.007.stats.hp", "null", "but found null" },
    { "fighters.007.name", "{'en': 1}", "fighters.007.name.en: expected text" },
    { "encounters.meet.round_limit", "1.5", "expected a whole number, 0 or more, but found 1.5" },
    { "encounters.meet.sides.red.fighters.0", "'nobody'", "sides.red.fighters.0: there is no “nobody”" },
    { "encounters.meet.sides.red.items", "{'rope': 1}", "no “rope” among the items" },
    { "encounters.meet.zones", "{'deck': []}", "no “deck” among the zones" },
    { "skills.chop.cue", "'mele'", "did you mean “melee”?" },
    { "skills.chop.steps.0.amount", "{}", "skills.chop.steps.0.amount: expected a formula" },
    { "rules.main.steps.1", "{'do': 'let', 'name': 'a'}", "rules.main.steps.1: the key “value” is missing" },
    { "tests", "{}", "tests: expected a list" },
  };
  /* clang-format on */
  g_autoptr (FrayValue) pack = small_pack ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (FrayValue) changed = fray_path_set (pack, cases[i][0], json (cases[i][1]), NULL);
    g_autoptr (GPtrArray) problems = fray_problems_new ();
    fray_shape_check (changed, problems);
    g_assert_cmpuint (problems->len, ==, cases[i][2] ? 1 : 0);
    if (cases[i][2]) {
      g_autofree char *text = fray_problem_describe (problems->pdata[0], "f");
      assert_contains (text, cases[i][2]);
    }
  }
}

/* Whatever is put in a pack, each problem and each listed line has a path that leads somewhere. */
static void
test_paths_lead_somewhere (void)
{
  static const char *const paths[] = {
    "rules.main.steps.0.steps.0", "rules.main.steps", "rules.main.params", "rules.main.steps.0.test",
    "rules.main.steps.1.do",      "fighters.#1.id",   "stats.#0"
  };
  g_autoptr (GRand) dice = g_rand_new_with_seed (5);
  g_autoptr (FrayValue) pack = small_pack ();

  for (guint i = 0; i < 500; i++) {
    g_autoptr (FrayValue) changed =
      fray_path_set (pack, paths[i % G_N_ELEMENTS (paths)], random_value (dice, 1), NULL);
    g_autoptr (GPtrArray) problems = fray_problems_new ();
    g_autoptr (FrayListing) listing = fray_listing_new (changed, "rules.main");
    g_autoptr (FrayValue) tree = fray_pack_tree (changed);
    fray_shape_check (tree, problems);
    for (guint j = 0; j < problems->len; j++)
      g_assert_nonnull (fray_path_get (tree, ((FrayProblem *) problems->pdata[j])->path));
    for (guint j = 0; j < listing->lines->len; j++) {
      const char *path = g_array_index (listing->lines, FrayListingLine, j).path;
      if (path && !fray_path_get (tree, path))
        g_error ("%s leads nowhere in %s", path,
                 fray_json_write_line (fray_path_get (changed, "rules.main")));
    }
  }
}

static void
test_listings (void)
{
  /* clang-format off */
  static const char *const cases[][2] = {
    { "rules.main", "main ()\n"
      "while yes: @rules.main.steps.0\n"
      "  if a: @rules.main.steps.0.steps.0\n"
      "    emit hit(who: b) @rules.main.steps.0.steps.0.then.0\n"
      "  else: @\n"
      "    if c: apply e to b with x: 1.5 @rules.main.steps.0.steps.0.else.0\n"
      "finish @rules.main.steps.1" },
    { "rules.alive", "alive (who)\nreturn who.hp > 0 @rules.alive.value" },
    { "skills.chop", "Chop: land (user, foe)\nhurt(who: foe, amount: power) as dealt @skills.chop.steps.0" },
    { "skills.chop.steps", "Chop: land (user, foe)\nhurt(who: foe, amount: power) as dealt @skills.chop.steps.0" },
    { "skills.base.rules.land", "base: land (user, foe)" },
    { "skills.chop.triggers.0", "Chop: on hit\n"
      "only if holder.hp > 0 @skills.chop.triggers.0.if\n"
      "cancel @skills.chop.triggers.0.steps.0" },
    { "skills.base.requires", "base: requires\n"
      "require user.hp > cost, else “Too weak” @skills.base.requires.0\n"
      "require yes @skills.base.requires.1" },
    { "rules.alive.value", "alive: value\nwho.hp > 0 @rules.alive.value" },
    { "fighters.knight", "Knight" },
    { "no.such", "no.such" },
  };
  /* clang-format on */
  g_autoptr (FrayValue) pack = small_pack ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (FrayListing) listing = fray_listing_new (pack, cases[i][0]);
    g_autoptr (GString) text = g_string_new (listing->title);
    for (guint j = 0; j < listing->lines->len; j++) {
      const FrayListingLine *line = &g_array_index (listing->lines, FrayListingLine, j);
      g_string_append_printf (text, "\n%*s%s @%s", (int) line->depth * 2, "", line->text,
                              line->path ? line->path : "");
    }
    g_assert_cmpstr (text->str, ==, cases[i][1]);
  }
}

static void
test_listing_find (void)
{
  g_autoptr (FrayValue) pack = small_pack ();
  g_autoptr (FrayListing) listing = fray_listing_new (pack, "rules.main");

  g_assert_cmpint (fray_listing_find (listing, "rules.main.steps.0.steps.0.else.0.to"), ==, 4);
  g_assert_cmpint (fray_listing_find (listing, "rules.main.steps.0.test"), ==, 0);
  g_assert_cmpint (fray_listing_find (listing, "rules.main.steps.10"), ==, -1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/path/get", test_get);
  g_test_add_func ("/path/set", test_set);
  g_test_add_func ("/path/assign", test_assign);
  g_test_add_func ("/path/assign-refuses-typos", test_assign_refuses_typos);
  g_test_add_func ("/shape/problems", test_shape_problems);
  g_test_add_func ("/shape/paths-lead-somewhere", test_paths_lead_somewhere);
  g_test_add_func ("/listing/bodies", test_listings);
  g_test_add_func ("/listing/find", test_listing_find);
  return g_test_run ();
}
