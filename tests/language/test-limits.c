/* Both sides of each limit: a pack that is at it runs, and one just past it is refused in plain words. */
#include "drive/fray-test-row.h"
#include "support/support.h"
#include "syntax/fray-parse.h"
#include "vm/fray-vm-private.h"

#ifdef __linux__
#include <sys/resource.h>
#endif

typedef struct {
  const char *name;
  guint most;
  guint promised; /* What stored packs may rely on; a limit may rise, but never below this. */
  /* Tables, and keys of the test row. $N is the size; <text> stands N times, in which $I counts from 1 and $H
   * from 0. */
  const char *tables, *test;
  const char *words;
} Limit;

#define LOOP(times, body) "{'do': 'each', 'name': 'n', 'in': 'range(1, " times ")', 'steps': [" body "]}"
#define LET(formula) "{'do': 'let', 'name': 'x', 'value': '" formula "'}"
#define STEPS(steps) "'steps': [" steps "],"
#define ZONE "'zones': [{'id': 'deck'}],"

/* clang-format off */
static const Limit limits[] = {
  { "formula", FRAY_MAX_FORMULA - 1, 3999, "", STEPS (LET ("<->1")), "at most 4000 characters" },
  { "brackets", FRAY_MAX_FORMULA / 2 - 1, 1999, "", STEPS (LET ("<(>1<)>")), "at most 4000 characters" },
  { "terms", FRAY_MAX_FORMULA / 2 - 1, 1999, "", STEPS (LET ("1<+1>") ", {'do': 'expect', 'that': 'x = $N + 1'}"), "at most 4000 characters" },
  { "stats", FRAY_MAX_STATS, 128, "'stats': [<{'id': 's$I', 'default': $I},>],", "'expect': ['ann.s$N = $N'],", "at most 256 stats" },
  { "hidden-stats", FRAY_MAX_HIDDEN_STATS, 0, "'stats': [<{'id': 's$I', 'hidden': true},>],",
    STEPS ("{'do': 'reveal', 'what': 'ann.s$N'}"), "at most 48 stats may be hidden" },
  { "zones", FRAY_MAX_STATS, 0, "'zones': [<{'id': 'z$I', 'owner': 'fighter'},>],", "'expect': ['ann.z$N.owner = ann'],", "at most 256 zones" },
  { "rows", FRAY_MAX_ROWS, 10000, "'items': [<{'id': 'i$I'},>],", "'expect': ['i$N is item'],", "at most 200000 rows" },
  { "types", FRAY_MAX_TYPES, 10000, "'choices': [<{'id': 'c$I', 'values': ['v$I']},>],", "'expect': ['c$N.v$N'],", "at most 16000 rows" },
  { "parameters", FRAY_MAX_PARAMS, 0,
    "'skills': [{'id': 's', 'rules': [{'id': 'f', 'params': [<{'id': 'p$I', 'type': 'number'},>], 'returns': 'number', 'value': '<p$I + >0'}]}],"
    "'questions': [{'id': 'q', 'options': 'number', 'params': [<{'id': 'p$I', 'type': 'number'},>], 'requires': [{'that': 'option = p$N'}]}],",
    STEPS ("{'do': 'f', 'on': 's', <'p$I': $I,> 'as': 'sum'}, {'do': 'expect', 'that': 'sum = $N * ($N + 1) / 2'},"
           "{'do': 'ask', 'question': 'q', 'who': 'ann', 'from': 'range(1, 99)', <'p$I': $I,> 'as': 'a'},"
           "{'do': 'expect', 'that': 'a = $N'}"), "at most 32 of these" },
  { "row-parameters", FRAY_MAX_STATS, 0, "'effects': [{'id': 'e', 'params': {<'p$I': $I,>}}],", "'expect': ['e.p$N = $N'],", "at most 256 of these" },
  { "requirements", FRAY_MAX_STATS, 0, "'skills': [{'id': 's', 'requires': [<{'that': 'user.slot = 1'},>]}],", "'expect': ['s.usable(ann)'],", "at most 256 of these" },
  { "table-keys", FRAY_MAX_TABLE_KEYS, 0, "'tables': [{'id': 't', 'keys': [<'number',>], 'values': <{'1': >7<}>}],",
    "'expect': ['t(1, 1, 1, 1) = 7'],", "at most 4 keys" },
  { "ancestors", FRAY_MAX_ANCESTORS, 0, "'skills': [{'id': 's0', 'params': {'n': 7}}, <{'id': 's$I', 'extends': 's$H'},>],",
    "'expect': ['s$N.n = 7'],", "longer than 32 rows" },
  { "sides", FRAY_MAX_SIDES, 0, "", "'sides': [<{'id': 's$I'},>], 'expect': ['won(s$N) and not won(s1)'],"
    STEPS ("{'do': 'finish', 'winners': 's$N'}"), "at most 64 sides" },
  { "teams", FRAY_MAX_SIDES, 0, "'stats': [{'id': 'team', 'kind': 'choice', 'team': true, 'values': [<'t$I',>]}],",
    "'expect': ['won(t$N) and not won(t1)']," STEPS ("{'do': 'finish', 'winners': 't$N'}"), "at most 64 teams" },
  { "entrants", FRAY_MAX_FIGHTERS, 64, "", "'sides': [{'id': 'red', 'fighters': [<'knight',>]}], 'expect': ['count(fighters) = $N'],", "at most 256 fighters" },
  { "created-fighters", FRAY_MAX_FIGHTERS, 64, "", "'expect': ['count(fighters) = $N'],"
    STEPS (LOOP ("$N - 1", "{'do': 'create', 'what': 'knight', 'in': 'red'}")), "at most 256 fighters" },
  { "cards", FRAY_MAX_CARDS, 512, ZONE "'cards': [{'id': 'c', 'copies': [{'count': $N}]}],", "'deck': 'deck', 'expect': ['count(deck) = $N'],", "at most 1024 cards" },
  { "created-cards", FRAY_MAX_CARDS, 512, ZONE "'cards': [{'id': 'c'}],", "'expect': ['count(deck) = $N'],"
    STEPS (LOOP ("$N", "{'do': 'create', 'what': 'c', 'in': 'deck'}")), "at most 1024 cards" },
  { "effects", FRAY_MAX_HELD, 0, "'effects': [{'id': 'e', 'stacking': 'independent'}],", "'expect': ['count(ann.effects) = $N'],"
    STEPS (LOOP ("$N", "{'do': 'apply', 'effect': 'e', 'to': 'ann'}")), "at most 1000 effects" },
  { "list", FRAY_MAX_LIST, 0, "", "'expect': ['count(range(1, $N)) = $N'],", "at most 10000 members" },
  { "joined-list", FRAY_MAX_LIST, 0, "", "'expect': ['count(range(2, $N) + 1) = $N'],", "at most 10000 members" },
  { "options", FRAY_MAX_OPTIONS / 2, 0, "'questions': [{'id': 'q', 'options': 'number', 'targets': '[ann, ann]'}],",
    STEPS ("{'do': 'ask', 'question': 'q', 'who': 'ann', 'from': 'range(1, $N)'}"), "at most 16384 options" },
  { "playouts", FRAY_MAX_PLAYOUTS, 0, "'strategies': [{'id': 's', 'playouts': $N}],", "'expect': ['true'],", "at most 10000 of these" },
  { "round-limit", FRAY_MAX_ROUNDS, 10000, "", "'round_limit': $N, 'expect': ['round = $N'],"
    STEPS ("{'do': 'while', 'test': true, 'steps': [{'do': 'round'}]}"), "at most 100000 rounds" },
  { "rounds", FRAY_MAX_OPEN_ROUNDS, 10000, "", STEPS ("{'do': 'while', 'test': 'round != $N', 'steps': [{'do': 'round'}]}"), "has not ended after 10000 rounds" },
  /* A turn of this loop takes two steps: its own, and that of its body. */
  { "steps", FRAY_STEP_BUDGET / 2, 0, "",
    STEPS (LET ("0") ", {'do': 'while', 'test': 'x != $N', 'steps': [{'do': 'change', 'what': 'x', 'by': 1}]}"), "the work limit" },
  { "calls", FRAY_MAX_DEPTH, 128,
    "'skills': [{'id': 's', 'rules': [{'id': 'down', 'params': [{'id': 'n', 'type': 'number'}], 'returns': 'number', 'value': 'if(n = 1, 1, 1 + down(n - 1))'}]}],",
    "'expect': ['s.down($N) = $N'],", "10000 calls deep" },
  { "modifiers-of-modified-stats", FRAY_MAX_NESTING, 0,
    "'stats': [{'id': 's0'}, <{'id': 's$I'},>], 'effects': [{'id': 'e', 'modifiers': [<{'stat': 's$I', 'add': 'holder.s$H + 1'},>]}],",
    "'expect': ['ann.s$N = $N']," STEPS ("{'do': 'apply', 'effect': 'e', 'to': 'ann'}"), "modifier depends on that stat" },
};
/* clang-format on */

static void
expand (GString *out, const char *text, const char *end, guint size, guint index)
{
  for (; text < end; text++) {
    if (*text == '<') {
      const char *close = strchr (text, '>');
      for (guint i = 1; i <= size; i++)
        expand (out, text + 1, close, size, i);
      text = close;
    } else if (*text == '$') {
      text++;
      g_string_append_printf (out, "%u", *text == 'N' ? size : index - (*text == 'H'));
    } else {
      g_string_append_c (out, *text);
    }
  }
}

static GError *
run (const char *tables, const char *test, guint size)
{
  g_autofree char *pattern = g_strconcat (
    "{'format': 'fray-pack', 'version': 1, 'id': 'limit', 'fighters': [{'id': 'knight'}],", tables,
    "'rules': [{'id': 'idle'}], 'encounters': [{'id': 'meet', 'rule': 'idle',"
    "'sides': [{'id': 'red', 'fighters': [{'fighter': 'knight', 'as': 'ann'}]}]}], 'tests': [{",
    test, "'id': 'limit', 'encounter': 'meet'}]}", NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  GError *error = NULL;

  expand (text, pattern, pattern + strlen (pattern), size, 0);
  g_autoptr (FrayValue) pack = json (text->str);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  fray_test_row_run (rules, "limit", &error);
  return error;
}

static void
test_limit (gconstpointer data)
{
  const Limit *limit = data;
  g_autoptr (GError) at = run (limit->tables, limit->test, limit->most);
  g_autoptr (GError) past = run (limit->tables, limit->test, limit->most + 1);

  g_assert_cmpuint (limit->most, >=, limit->promised);
  if (at || !past || !strstr (past->message, limit->words)) {
    g_test_fail ();
    g_test_message ("at the limit: %s; past it: %s", at ? at->message : "runs",
                    past ? past->message : "runs");
  }
}

/* Lists that are dropped take no room, however many there are; lists that are kept run out of it. */
static void
test_only_kept_lists_use_up_memory (void)
{
  g_autoptr (GError) dropped = run ("", STEPS (LOOP ("$N", LET ("range(1, 10000)"))), 500);
  g_autoptr (GError) few = run ("", STEPS (LET ("map(range(1, $N), range(1, 10000))")), 90);
  g_autoptr (GError) many = run ("", STEPS (LET ("map(range(1, $N), range(1, 10000))")), 500);

  g_assert_no_error (dropped);
  g_assert_no_error (few);
  assert_contains (many ? many->message : NULL, "outgrow its memory");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
#ifdef __linux__
  /* Caps on processor time and memory, for all the cases together. AddressSanitizer reserves terabytes. */
  setrlimit (RLIMIT_CPU, &(struct rlimit){ 120, 120 });
#ifndef __SANITIZE_ADDRESS__
  setrlimit (RLIMIT_AS, &(struct rlimit){ 1 << 30, 1 << 30 });
#endif
#endif
  for (guint i = 0; i < G_N_ELEMENTS (limits); i++) {
    g_autofree char *path = g_strconcat ("/limits/", limits[i].name, NULL);
    g_test_add_data_func (path, &limits[i], test_limit);
  }
  g_test_add_func ("/limits/only-kept-lists-use-up-memory", test_only_kept_lists_use_up_memory);
  return g_test_run ();
}
