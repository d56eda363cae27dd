/* Why, state, breakpoints, seeks and lessons, on the samples. The figures come from their rules. */
#include "base/fray-json.h"
#include "debug/fray-bookmarks.h"
#include "debug/fray-cursor.h"
#include "debug/fray-find.h"
#include "debug/fray-lesson-question.h"
#include "debug/fray-lesson.h"
#include "debug/fray-why.h"
#include "draw/diagram/fray-diagram.h"
#include "files/fray-file.h"
#include "replay-fixtures.h"
#include "replay/fray-redact.h"
#include "schema/fray-path.h"
#include "support/support.h"
#include "syntax/fray-assign.h"

/* Takes @pack. With no @encounter, plays its first. */
static FrayTimeline *
play (FrayValue *pack, const char *encounter, const char *choices, const char *chances)
{
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_auto (GStrv) choice_list = g_strsplit (choices, ",", -1), chance_list = g_strsplit (chances, ",", -1);
  FrayRunRequest request = { encounter ? encounter
                                       : fray_value_string (fray_path_get (pack, "encounters.#0.id")),
                             3, (const char **) choice_list, (const char **) chance_list, .trace = TRUE };
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayRun) run = fray_run_new (rules, &request, NULL, &error);

  g_assert_no_error (error);
  g_assert_no_error (run->failure);
  g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, NULL);
  fray_value_unref (pack);
  return fray_timeline_new (replay, run, FRAY_DETAIL_CALLS);
}

/* Impike stuns and is tackled for 27; then it poisons Galecrest, and ends it with its lance. */
static FrayTimeline *
play_duel (void)
{
  return play (fray_samples_load ("duel"), "first_fight", "stun,tackle,poison,lance", "yes,yes,yes");
}

/* Takes @notes, whose places must be in the pack. */
static void
assert_notes (const FrayTimeline *timeline, GArray *notes, const char *pattern)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < notes->len; i++) {
    const FrayWhyNote *note = &g_array_index (notes, FrayWhyNote, i);
    g_string_append_printf (text, "%s\n", note->text);
    if (note->place && !fray_path_get (fray_rules_get_tree (timeline->run->rules), note->place))
      g_error ("“%s” links to %s, which is not there", note->text, note->place);
  }
  g_array_unref (notes);
  if (!g_pattern_match_simple (pattern, text->str))
    g_error ("expected\n%s\nbut got\n%s", pattern, text->str);
}

static void
test_why_of_a_hit (void)
{
  g_autoptr (FrayTimeline) timeline = play_duel ();
  g_autoptr (FrayTimeline) actions = fray_timeline_new (timeline->replay, timeline->run, FRAY_DETAIL_ACTIONS);
  guint last = timeline->beats->len - 1;
  /* 2 × 37 × 50 / 68 / 2 = 27.2059. */
  const char *why =
    "*takes 27 damage*strike › let damage\n*= floor(2 * 37 * 50 / 68 * if(*27.2059 is rounded down to 27\n*";

  assert_notes (timeline, fray_why_explain (timeline, fixture_find_beat (timeline, "HP 225 → 198")), why);
  assert_notes (actions, fray_why_explain (actions, fixture_find_beat (actions, "HP 225 → 198")), why);
  assert_notes (timeline, fray_why_explain_one (timeline, last, "player.1", "hp"), why);
  assert_notes (
    timeline, fray_why_explain_one (timeline, last, "enemy.1", "hp"),
    "*HP 1 → 0 (excess 82)\nIt would be -82;*Before that\n*HP 93 → 1\nGalecrest began with HP 93\nIts template gives 185\n"
    "hp.entry\non_terrain(fighter, value, 1000)\n= on_terrain(Galecrest, 185, 1000)\n= 93\n*92.5 is rounded to 93\n*");
}

/* The first trigger emits an event with the same amount, before the second reads that of the outer one. */
static void
test_why_tells_equal_records_apart (void)
{
  g_autoptr (FrayTimeline) timeline = play (
    json (
      "{'format': 'fray-pack', 'version': 1, 'id': 'echo', 'stats': [{'id': 'hp', 'kind': 'pool', 'default': 30}],"
      "'events': [{'id': 'hit', 'fields': [{'id': 'amount', 'type': 'number'}]},"
      "  {'id': 'echo', 'fields': [{'id': 'amount', 'type': 'number'}]}],"
      "'skills': [{'id': 'loud', 'triggers': ["
      "  {'on': 'hit', 'steps': [{'do': 'emit', 'event': 'echo', 'amount': '12 / 2'}]},"
      "  {'on': 'hit', 'steps': [{'do': 'change', 'what': 'holder.hp', 'by': '0 - size(event)'}]}]}],"
      "'fighters': [{'id': 'knight', 'skills': ['loud']}],"
      "'rules': [{'id': 'main', 'steps': [{'do': 'emit', 'event': 'hit', 'amount': '2 * 3'}]},"
      "  {'id': 'size', 'params': [{'id': 'blow', 'type': 'hit'}], 'returns': 'number', 'value': 'blow.amount + 1'}],"
      "'encounters': [{'id': 'yard', 'rule': 'main', 'sides': [{'id': 'red', 'fighters': ['knight']}]}]}"),
    NULL, "", "");

  assert_notes (timeline, fray_why_explain (timeline, fixture_find_beat (timeline, "hp 30 → 23")),
                "*blow.amount + 1*main › emit hit\n2 * 3 = 6\n");
}

static void
test_why_of_the_outcome (void)
{
  g_autoptr (FrayTimeline) duel = play_duel (), raid = play (fray_samples_load ("raid"), NULL, "", "");

  assert_notes (duel, fray_why_explain (duel, duel->beats->len - 1),
                "Winner: Player\n*who.hp > 0\n= 0 > 0\n= no\n*");
  assert_notes (raid, fray_why_explain (raid, raid->beats->len - 1), "*\n1. *reward 1000\n*= 1000\n*\n4. *");
}

/* Impike has 33 energy, and Stun costs 4. */
static void
test_why_of_a_refusal (void)
{
  g_autoptr (FrayValue) duel = fray_samples_load ("duel");
  g_autoptr (FrayTimeline) timeline =
    play (fray_path_assign (duel, "skills.stun.params.cost=34", NULL), "first_fight", "", "");
  guint asked = fray_timeline_step (timeline, 0, FRAY_STEP_QUESTION, TRUE);
  const char *why =
    "Stun is refused: Needs 34 energy*= can_pay(Impike, 34)\n*who.energy >= amount\n= 33 >= 34\n= no\n*";

  assert_notes (timeline, fray_why_explain (timeline, asked), why);
  assert_notes (timeline, fray_why_explain_one (timeline, asked, NULL, "stun"), why);
  assert_notes (timeline, fray_why_explain_one (timeline, asked, NULL, "lance"), "");
}

#define CHAIN                                                                                                              \
  "{'format': 'fray-pack', 'version': 1, 'id': 'chain',"                                                                   \
  " 'stats': [{'id': 'hp', 'kind': 'pool', 'health': true}, {'id': 'might', 'round': 'down'}],"                            \
  " 'fighters': [{'id': 'ox', 'stats': {'hp': 90, 'might': 7}}],"                                                          \
  " 'events': [{'id': 'blow', 'fields': [{'id': 'force', 'type': 'number'}]}],"                                            \
  " 'effects': [{'id': 'rage', 'modifiers': [{'stat': 'might', 'multiply': 1.5}],"                                         \
  "   'triggers': [{'on': 'blow', 'steps': [{'do': 'change', 'what': 'event.force', 'by': '1 + 1'}]}]}],"                  \
  " 'rules': [{'id': 'hurt', 'params': [{'id': 'who', 'type': 'fighter'}, {'id': 'amount', 'type': 'number'}], 'steps': [" \
  "     {'do': 'change', 'what': 'who.hp', 'by': '-amount'}]},"                                                            \
  "   {'id': 'main', 'steps': [{'do': 'let', 'name': 'ox1', 'value': 'first(fighters)'},"                                  \
  "     {'do': 'apply', 'effect': 'rage', 'to': 'ox1'},"                                                                   \
  "     {'do': 'let', 'name': 'total', 'value': 'ox1.might * 2'},"                                                         \
  "     {'do': 'set', 'if': 'total > 99', 'what': 'total', 'to': 0},"                                                      \
  "     {'do': 'if', 'test': true, 'then': [{'do': 'let', 'name': 'gone', 'value': 1}]},"                                  \
  "     {'do': 'emit', 'if': 'total > 99', 'event': 'blow', 'force': 0},"                                                  \
  "     {'do': 'each', 'name': 'n', 'in': '[3]', 'steps': [{'do': 'change', 'what': 'total', 'by': 'n'},"                  \
  "       {'do': 'emit', 'event': 'blow', 'force': 'total', 'as': 'struck'},"                                              \
  "       {'do': 'hurt', 'who': 'ox1', 'amount': 'struck.force'}]},"                                                       \
  "     {'do': 'finish'}]}],"                                                                                              \
  " 'encounters': [{'id': 'e', 'rule': 'main', 'sides': [{'id': 'a', 'fighters': ['ox']}]}]}"

static FrayTimeline *
play_chain (void)
{
  return play (json (CHAIN), NULL, "", "");
}

/* Dice of one side leave nothing to luck. */
static void
test_why_of_dice_and_a_loss (void)
{
  FrayValue *pack =
    fixture_alter (fixture_alter (json (CHAIN), "effects.rage.modifiers", "[{'stat': 'might', 'add': -4}]"),
                   "rules.main.steps.2.value", "'dice(ox1.might, 1)'");
  g_autoptr (FrayTimeline) timeline = play (pack, NULL, "", "");

  assert_notes (timeline, fray_why_explain (timeline, fixture_find_beat (timeline, "hp 90 → 82")),
                "*dice(ox1.might, 1)\n= dice(3, 1)\n= 3\n*might - 4, from rage\n*");
}

/* The chain with @formula for its first blow, which must come to 3. */
static void
assert_why_of_three (const char *formula, const char *pattern)
{
  FrayValue *pack = fixture_alter (json (CHAIN), "rules.main.steps.2.value", formula);
  g_autoptr (FrayTimeline) timeline = play (pack, NULL, "", "");

  assert_notes (timeline, fray_why_explain (timeline, fixture_find_beat (timeline, "hp 90 → 82")), pattern);
}

static void
test_why_of_kept_dice_and_weights (void)
{
  assert_why_of_three ("'3d1kh2 + 1'", "*3d1kh2 + 1\n= 2 + 1\n= 3\nroll 1–1: 1\nroll 1–1: 1\nroll 1–1: 1\n*");
  assert_why_of_three ("'random([1, 2, 3], weight: it - 2)'", "*= 3\n*roll 1–3 (0:0:1): 3\n*");
}

/* 7 × 1.5 is 10.5, so 10; twice that is 20; the loop adds 3, and the trigger 2. */
static void
test_why_follows_a_number (void)
{
  g_autoptr (FrayTimeline) timeline = play_chain ();
  guint hit = fixture_find_beat (timeline, "hp 90 → 65");

  assert_notes (
    timeline, fray_why_explain (timeline, hit),
    "*-amount = -25\n*1 + 1 = 2\n*ox1.might * 2\n= 10 * 2\n= 20\nmight base 7\nmight × 1.5, from rage\nmight 10.5, *: 10\n");
  assert_notes (timeline, fray_why_explain (timeline, fixture_find_beat (timeline, "might 7 → 10")),
                "*base 7\nmight × 1.5, from rage\n*");
  assert_notes (timeline, fray_why_changes (timeline, 0, hit),
                "Last changes\n*7 → 10\n*90 → 65\nWritten by hurt › change who.hp\n");
  assert_notes (timeline, fray_why_changes (timeline, hit, hit), "Last change\n*90 → 65\n*");
  assert_notes (
    timeline, fray_why_state (timeline, hit),
    "Call stack\nhurt(*)\nwho = ox · amount = 25\nmain()\nox1 = ox · total = 23 · n = 3 · struck = blow(25)\nox\n*");
}

/* Three blows: of 3, of a plain 4 and of 1. The trigger adds a plain 2 to each, and its step that does not
 * run adds nothing. The last, with its 2, comes to what the first began as. */
static void
test_why_follows_a_field_through_plain_changes (void)
{
  g_autofree char *text = g_strdelimit (g_strdup (CHAIN), "'", '"');
  g_autoptr (FrayValue) chain = fray_json_parse_text (text, NULL);
  g_autoptr (FrayValue) plain = fixture_alter (
    fray_value_ref (chain), "effects.rage.triggers.0.steps",
    "[{'do': 'change', 'what': 'event.force', 'by': 2}, {'do': 'change', 'if': 'event.force > 50', 'what': 'event.force', 'by': 9}]");
  g_autoptr (FrayTimeline) timeline = play (
    fixture_alter (
      fray_value_ref (plain), "rules.main.steps",
      "[{'do': 'let', 'name': 'x', 'value': 'first(fighters)'}, {'do': 'apply', 'effect': 'rage', 'to': 'x'},"
      " {'do': 'emit', 'event': 'blow', 'force': '1 + 2', 'as': 'a'}, {'do': 'hurt', 'who': 'x', 'amount': 'a.force'},"
      " {'do': 'emit', 'event': 'blow', 'force': 4, 'as': 'b'}, {'do': 'hurt', 'who': 'x', 'amount': 'b.force'},"
      " {'do': 'emit', 'event': 'blow', 'force': '3 - 2', 'as': 'c'}, {'do': 'hurt', 'who': 'x', 'amount': 'c.force'},"
      " {'do': 'finish'}]"),
    NULL, "", "");
  const char *cases[][2] = {
    { "hp 90 → 85", "*= -5\nrage.* › change event.force by 2\nmain › emit blow\n1 + 2 = 3\n" },
    { "hp 85 → 79", "*= -6\nrage.* › change event.force by 2\nmain › emit blow\n" },
    { "hp 79 → 76", "*= -3\nrage.* › change event.force by 2\nmain › emit blow\n3 - 2 = 1\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_notes (timeline, fray_why_explain (timeline, fixture_find_beat (timeline, cases[i][0])),
                  cases[i][1]);
}

/* The second blow is parried by a plain `set`, and the formula that reads the field leads back to it. */
static void
test_why_follows_a_field_set_to_yes (void)
{
  g_autofree char *text = g_strdelimit (g_strdup (CHAIN), "'", '"');
  FrayValue *pack = fixture_alter (fray_json_parse_text (text, NULL), "events.blow.fields",
                                   "[{'id': 'force', 'type': 'number'}, {'id': 'parried', 'type': 'flag'}]");

  pack = fixture_alter (pack, "effects.rage.triggers.0.steps",
                        "[{'do': 'set', 'if': 'event.force > 5', 'what': 'event.parried', 'to': true}]");
  pack = fixture_alter (
    pack, "rules.main.steps",
    "[{'do': 'let', 'name': 'x', 'value': 'first(fighters)'}, {'do': 'apply', 'effect': 'rage', 'to': 'x'},"
    " {'do': 'emit', 'event': 'blow', 'force': 4, 'parried': false, 'as': 'a'},"
    " {'do': 'hurt', 'who': 'x', 'amount': 'if(a.parried, 1, 4)'},"
    " {'do': 'emit', 'event': 'blow', 'force': 8, 'parried': false, 'as': 'b'},"
    " {'do': 'hurt', 'who': 'x', 'amount': 'if(b.parried, 1, 8)'}, {'do': 'finish'}]");
  g_autoptr (FrayTimeline) timeline = play (pack, NULL, "", "");

  assert_notes (timeline, fray_why_explain (timeline, fixture_find_beat (timeline, "hp 90 → 86")),
                "*= if(no, 1, 4)\n= 4\nmain › emit blow\n");
  assert_notes (timeline, fray_why_explain (timeline, fixture_find_beat (timeline, "hp 86 → 85")),
                "*= if(yes, 1, 8)\n= 1\nrage.* › set event.parried to yes\n");
}

static void
test_why_tells_only_a_rounding_that_changes_a_number (void)
{
  g_autofree char *text = g_strdelimit (g_strdup (CHAIN), "'", '"');
  g_autoptr (FrayTimeline) timeline = play (
    fixture_alter (
      fray_json_parse_text (text, NULL), "rules.main.steps",
      "[{'do': 'let', 'name': 'n', 'value': 8},"
      " {'do': 'hurt', 'who': 'first(fighters)', 'amount': 'floor(n / 2) + floor(n / 5)'}, {'do': 'finish'}]"),
    NULL, "", "");

  assert_notes (timeline, fray_why_explain (timeline, fixture_find_beat (timeline, "hp 90 → 85")),
                "*= 5\nn / 2 = 4\nfloor(n / 2) = 4\n1.6 is rounded down to 1\n*");
}

#define GROWTH                                                                                                                 \
  "{'format': 'fray-pack', 'version': 1, 'id': 'growth',"                                                                      \
  " 'stats': [{'id': 'hp', 'kind': 'pool', 'round': 'down', 'entry': 'value * 1.5 + fighter.level', 'start': 'value / 2'},"    \
  "   {'id': 'fury', 'formula': 'ceil((fighter.max_hp - fighter.hp) / 4)'}],"                                                  \
  " 'fighters': [{'id': 'ox', 'stats': {'hp': 11}}, {'id': 'calf', 'stats': {'hp': 4}}, {'id': 'bull', 'stats': {'hp': 40}}]," \
  " 'rules': [{'id': 'main', 'steps': [{'do': 'let', 'name': 'x', 'value': 'first(fighters)'},"                                \
  "   {'do': 'change', 'what': 'x.hp', 'by': -5}, {'do': 'create', 'what': 'calf', 'in': 'a', 'level': 3},"                    \
  "   {'do': 'become', 'who': 'x', 'template': 'bull'}, {'do': 'finish'}]}],"                                                  \
  " 'encounters': [{'id': 'e', 'rule': 'main', 'sides': [{'id': 'a', 'fighters': ['ox']}]}]}"

/* The ox has 11 × 1.5 + 1 = 17.5, so 17; it starts at 8.5, so 8; and it falls to 3. */
static void
test_why_of_a_stats_own_formulas (void)
{
  g_autofree char *text = g_strdelimit (g_strdup (GROWTH), "'", '"');
  g_autoptr (FrayTimeline) timeline = play (fray_json_parse_text (text, NULL), NULL, "", "");
  guint last = timeline->beats->len - 1;

  assert_notes (
    timeline, fray_why_explain_one (timeline, 0, "a.1", "hp"),
    "*= 11 * 1.5 + 1\n= 17.5\nhp 17.5, *: 17\nhp.start\nvalue / 2\n= 17 / 2\n= 8.5\nhp 8.5, *: 8\n");
  assert_notes (timeline, fray_why_explain_one (timeline, 0, "a.1", "fury"),
                "*= ceil((17 - 8) / 4)\n= 3\n2.25 is rounded up to 3\n");
  assert_notes (timeline, fray_why_explain (timeline, fixture_find_beat (timeline, "fury 3 → 4")),
                "*= ceil((17 - 3) / 4)\n= 4\n3.5 is rounded up to 4\n");
  assert_notes (timeline, fray_why_explain_one (timeline, last, "a.2", "hp"),
                "*= 4 * 1.5 + 3\n= 9\n*= 9 / 2\n*");
  assert_notes (timeline, fray_why_explain_one (timeline, last, "a.2", "fury"), "*= ceil((9 - 4) / 4)\n*");
  assert_notes (timeline, fray_why_explain_one (timeline, last, "a.1", "hp"),
                "*3 → 30\n*= 40 * 1.5 + 1\n*= 61 / 2\n*began with*= 11 * 1.5 + 1\n*");
}

static void
test_why_of_a_modifiers_formula (void)
{
  g_autofree char *text = g_strdelimit (g_strdup (CHAIN), "'", '"');
  g_autoptr (FrayTimeline) timeline =
    play (fixture_alter (fray_json_parse_text (text, NULL), "effects.rage.modifiers.0.multiply",
                         "\"holder.max_hp / 60\""),
          NULL, "", "");
  const char *why = "*might × 1.5, from rage\n↳ holder.max_hp / 60 = 90 / 60 = 1.5\nmight 10.5, *";

  assert_notes (timeline, fray_why_explain (timeline, fixture_find_beat (timeline, "might 7 → 10")), why);
  assert_notes (timeline, fray_why_explain (timeline, fixture_find_beat (timeline, "hp 90 → 65")), why);
}

/* Whatever is asked of any beat of any sample, each link leads somewhere, and each change says who made it.
 */
static void
test_every_beat_is_explained (gconstpointer sample)
{
  g_autoptr (FrayTimeline) timeline = play (fray_samples_load (sample), NULL, "", "");
  guint stride = timeline->beats->len / 300 + 1;

  for (guint i = 0; i < timeline->beats->len; i += stride) {
    assert_notes (timeline, fray_why_explain (timeline, i),
                  fray_timeline_beat (timeline, i)->kind == FRAY_BEAT_RESULT ? "?*\n?*\n" : "*");
    assert_notes (timeline, fray_why_changes (timeline, i, i), "*");
  }
}

static void
assert_stops (FrayCursor *cursor, gboolean forward, const char *labels)
{
  g_autoptr (GString) stops = g_string_new (NULL);

  fray_cursor_seek (cursor, forward ? 0 : G_MAXUINT);
  while (fray_cursor_continue (cursor, forward)) {
    g_autofree char *label =
      fray_timeline_label (fray_cursor_get_timeline (cursor), fray_cursor_get_position (cursor));
    g_string_append_printf (stops, "%s;", label);
  }
  g_assert_cmpstr (stops->str, ==, labels);
}

static void
test_breakpoints (void)
{
  g_autoptr (FrayTimeline) timeline = play_duel (), chain = play_chain ();
  g_autoptr (FrayTimeline) recorded = fray_timeline_new (timeline->replay, NULL, FRAY_DETAIL_ACTIONS);
  g_autoptr (FrayCursor) cursor = fray_cursor_new ();

  fray_cursor_set_timeline (cursor, timeline, 0);
  fray_cursor_set_breakpoint (cursor, FRAY_BREAK_CONDITION, "enemy.1.hp < 10", TRUE);
  fray_cursor_set_breakpoint (cursor, FRAY_BREAK_HAPPENING, "fall", TRUE);
  fray_cursor_set_breakpoint (cursor, FRAY_BREAK_LINE, "rules.strike.steps.1", TRUE);
  /* The line stops before it runs, when the latest row is still its rule's call. */
  assert_stops (cursor, TRUE, "strike(Galecrest, 2);HP 93 → 1;strike(Impike, 0.5);Galecrest falls;");
  assert_stops (cursor, FALSE, "Galecrest falls;strike(Impike, 0.5);HP 93 → 1;strike(Galecrest, 2);");
  fray_cursor_set_breakpoint (cursor, FRAY_BREAK_HAPPENING, "fall", FALSE);
  fray_cursor_set_timeline (cursor, recorded, 0);
  assert_stops (cursor, TRUE, "HP 93 → 1;");

  fray_cursor_seek (cursor, 0);
  fray_cursor_play (cursor);
  fray_cursor_advance (cursor, 1000);
  g_assert_cmpuint (fray_cursor_get_position (cursor), ==, fixture_find_beat (recorded, "HP 93 → 1"));
  g_assert_false (fray_cursor_is_playing (cursor));

  /* Of the two steps that emit it, one is stopped by its “if”. */
  fray_cursor_set_timeline (cursor, chain, 0);
  fray_cursor_set_breakpoint (cursor, FRAY_BREAK_EVENT, "blow", TRUE);
  g_assert_true (fray_cursor_continue (cursor, TRUE));
  g_autofree char *label = fray_timeline_label (chain, fray_cursor_get_position (cursor));
  g_assert_nonnull (strstr (label, "blow(23)"));
  g_assert_false (fray_cursor_continue (cursor, TRUE));

  g_assert_true (fray_find_check_condition (timeline->replay, "Impike.Energy <= 3", NULL));
  g_assert_false (fray_find_check_condition (timeline->replay, "mana < 3", NULL));
  g_assert_false (fray_find_check_condition (timeline->replay, "hp", NULL));
}

static gboolean
is_sought (FrayCursor *cursor)
{
  return g_array_index (fray_cursor_get_breakpoints (cursor), FrayBreakpoint, 0).seeking != NULL;
}

static FrayCursor *
watch (FrayTimeline *timeline, const char *formula)
{
  FrayCursor *cursor = fray_cursor_new ();

  fray_cursor_set_timeline (cursor, timeline, 0);
  fray_cursor_set_breakpoint (cursor, FRAY_BREAK_FORMULA, formula, TRUE);
  while (is_sought (cursor))
    g_main_context_iteration (NULL, TRUE);
  return cursor;
}

static void
assert_formula_stops (FrayTimeline *timeline, const char *formula, const char *forwards,
                      const char *backwards)
{
  g_autoptr (FrayCursor) cursor = watch (timeline, formula);

  g_assert_cmpstr (g_array_index (fray_cursor_get_breakpoints (cursor), FrayBreakpoint, 0).problem, ==, NULL);
  assert_stops (cursor, TRUE, forwards);
  assert_stops (cursor, FALSE, backwards ? backwards : forwards);
}

static void
assert_formula_fails (FrayTimeline *timeline, const char *formula, const char *pattern)
{
  g_autoptr (FrayCursor) cursor = watch (timeline, formula);
  const char *problem = g_array_index (fray_cursor_get_breakpoints (cursor), FrayBreakpoint, 0).problem;

  if (!problem || !g_pattern_match_simple (pattern, problem))
    g_error ("“%s” gives: %s", formula, problem ? problem : "no problem");
  g_assert_false (fray_cursor_continue (cursor, TRUE));
}

static void
test_formula_breakpoints (void)
{
  g_autoptr (FrayTimeline) calls = play_duel ();
  g_autoptr (FrayTimeline) actions = fray_timeline_new (calls->replay, calls->run, FRAY_DETAIL_ACTIONS);
  g_autoptr (FrayTimeline) recorded = fray_timeline_new (calls->replay, NULL, FRAY_DETAIL_ACTIONS);

  for (guint i = 0; i < 2; i++) {
    FrayTimeline *timeline = i ? calls : actions;
    assert_formula_stops (timeline, "impike.hp < 200 and has(galecrest, stunned)", "HP 225 → 198;", NULL);
    assert_formula_stops (timeline, "round > 1", "Round 2;", NULL);
    assert_formula_stops (timeline, "impike.energy = 29 or galecrest.hp = 0",
                          "Energy 33 → 29;HP 1 → 0 (excess 82);", "HP 1 → 0 (excess 82);Energy 33 → 29;");
    assert_formula_stops (timeline, "count(fighters, it.hp = 0) >= 1", "HP 1 → 0 (excess 82);", NULL);
    assert_formula_stops (timeline, "any(fighters, it.template = galecrest and it.hp < impike.hp / 9)",
                          "HP 93 → 1;", NULL);
    /* It divides by zero while Galecrest has 93. */
    assert_formula_stops (timeline, "1 / (galecrest.hp - 93) < 1", "HP 93 → 1;", NULL);
  }
  assert_formula_fails (calls, "impike.hq < 5", "*“hq”*");
  assert_formula_fails (calls, "round + 1", "*number*");
  assert_formula_fails (calls, "chance(0.5)", "*rolls dice*");
  assert_formula_fails (recorded, "round > 1", "*its pack*");

  /* Asked before the battle has run again, it goes once it knows. */
  g_autoptr (FrayCursor) cursor = watch (recorded, "round > 1");
  fray_cursor_set_timeline (cursor, actions, 0);
  fray_cursor_set_timeline (cursor, NULL, 0);
  fray_cursor_set_timeline (cursor, calls, 0);
  g_assert_true (fray_cursor_continue (cursor, TRUE));
  g_assert_cmpuint (fray_cursor_get_position (cursor), ==, 0);
  while (is_sought (cursor))
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpuint (fray_cursor_get_position (cursor), ==, fixture_find_beat (calls, "Round 2"));
}

/* In every sample, and through the eyes of its first side. */
static void
test_formula_stops_in_step (gconstpointer sample)
{
  g_autoptr (FrayTimeline) calls = play (fray_samples_load (sample), NULL, "", "");
  const char *side = fray_value_string (fray_path_get (calls->replay->root, "sides.#0.id"));
  g_autoptr (FrayValue) root = fray_replay_redact (calls->replay, side, TRUE, NULL);
  g_autoptr (FrayReplay) known = fray_replay_new (root, NULL, NULL);
  g_autoptr (FrayTimeline) view = fray_timeline_new (known, calls->run, FRAY_DETAIL_ACTIONS);
  guint last = fray_timeline_beat (calls, calls->beats->len - 1)->round;
  g_autofree char *formula = g_strdup_printf ("round = %u", last),
                  *label = g_strdup_printf ("Round %u;", last);

  assert_formula_stops (calls, formula, label, NULL);
  assert_formula_stops (view, formula, label, NULL);
}

/* The engine's own state when it plays from the start as far as the question @count, or to the end. */
static FrayValue *
play_again (const FrayRun *run, guint count)
{
  g_autofree const char **choices = g_new0 (const char *, count + 1);
  g_autofree const char **sides =
    g_new0 (const char *, fray_value_length (fray_value_get (run->replay, "sides")) + 1);
  FrayRunRequest request = { fray_value_get_string (run->replay, "encounter"), 3, choices, .people = sides,
                             .wait = TRUE };

  for (guint i = 0; i < count; i++)
    choices[i] = ((const FrayRunQuestion *) run->questions->pdata[i])->answer;
  FRAY_VALUE_EACH (side, fray_value_get (run->replay, "sides"))
    sides[side_index] = fray_value_get_string (side, "id");
  g_autoptr (FrayRun) again = fray_run_new (run->rules, &request, NULL, NULL);
  return fray_value_ref (again->state);
}

/* A replay tells of a skill's stats only once they change, and keeps fighters that the engine has destroyed.
 */
static void
assert_same (FrayValue *played, FrayValue *sought)
{
  FRAY_VALUE_EACH (part, played)
    FRAY_VALUE_EACH (own, part) {
      const char *owner = fray_value_key_at (part, own_index);
      FrayValue *other = fray_value_get (sought, fray_value_key_at (played, part_index));
      /* A part may be a list, as a board's rows are. */
      other = owner ? fray_value_get (other, owner) : fray_value_at (other, own_index);
      g_assert_true ((owner && strchr (owner, '/')) || fray_value_equal (own, other));
    }
}

/* Each stat is the `after` of the last result that set it, found with no index. */
static void
assert_folded (FrayState state)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint seq = state.seq; seq > 0; seq--) {
    FrayValue *result = fray_replay_result (state.replay, seq)->value,
              *after = fray_value_get (result, "after");
    const char *target = fray_value_get_string (result, "target"),
               *stat = fray_value_get_string (result, "stat");
    if (stat && after && g_hash_table_add (seen, g_strconcat (target, " ", stat, NULL)))
      g_assert_true (
        fray_value_equal (after, fray_state_stat (state, fray_replay_target (state.replay, target), stat)));
  }
}

static void
wander (FrayCursor *cursor, GRand *dice, FrayTimeline *const *timelines)
{
  const FrayTimeline *now = fray_cursor_get_timeline (cursor);
  FrayTimeline *other = timelines[now == timelines[0]];

  switch (g_rand_int_range (dice, 0, 4)) {
  case 0:
    fray_cursor_seek (cursor, g_rand_int_range (dice, 0, (int) now->beats->len));
    break;
  case 1:
    fray_cursor_step (cursor, g_rand_int_range (dice, FRAY_STEP_CALL, FRAY_STEP_QUESTION + 1),
                      g_rand_boolean (dice));
    break;
  case 2:
    fray_cursor_play (cursor);
    fray_cursor_advance (cursor, g_rand_double_range (dice, 0, 5));
    break;
  default:
    fray_cursor_set_timeline (cursor, other,
                              fray_timeline_match (other, now, fray_cursor_get_position (cursor)));
  }
}

/* After any seeks, steps, playback and changes of detail, the state is what playing from the start gives. */
static void
test_random_seeks_agree_with_the_run (gconstpointer sample)
{
  g_autoptr (FrayTimeline) calls = play (fray_samples_load (sample), NULL, "", "");
  g_autoptr (FrayTimeline) actions = fray_timeline_new (calls->replay, calls->run, FRAY_DETAIL_ACTIONS);
  g_autoptr (FrayCursor) cursor = fray_cursor_new ();
  g_autoptr (GRand) dice = g_rand_new_with_seed (6);
  const GPtrArray *questions = calls->run->questions;

  fray_cursor_set_timeline (cursor, calls, 0);
  for (guint round = 0; round < (g_test_thorough () ? 500 : 6); round++) {
    guint count = g_rand_int_range (dice, 0, (int) questions->len + 1), beat = calls->beats->len - 1;

    for (guint i = 0; i < 20; i++) {
      wander (cursor, dice, (FrayTimeline *[]){ calls, actions });
      assert_folded (fray_cursor_get_state (cursor));
    }
    for (guint i = 0, passed = 0; i < calls->beats->len && passed <= count; i++)
      if (fray_timeline_beat (calls, i)->kind == FRAY_BEAT_ASK ||
          fray_timeline_beat (calls, i)->kind == FRAY_BEAT_CONSULT)
        beat = passed++ == count ? i : beat;
    fray_cursor_set_timeline (cursor, calls, fray_cursor_get_position (cursor));
    fray_cursor_seek (cursor, beat);
    g_autoptr (FrayValue) played = play_again (calls->run, count),
                          sought = fray_state_describe (fray_cursor_get_state (cursor));
    assert_same (played, sought);
  }
}

static void
test_a_lesson_verifies_and_its_bookmarks_fit (gconstpointer id)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) plan = fray_lesson_load (id), root = fray_lesson_make (plan, &error);

  g_assert_no_error (error);
  g_autoptr (FrayValue) sample = fray_samples_load (fray_value_get_string (plan, "sample"));
  g_autoptr (FrayRules) rules = fray_rules_new (sample);
  g_autoptr (FrayRun) run = fray_run_verify (root, rules, TRUE, NULL, &error);
  g_assert_no_error (error);
  g_autoptr (FrayReplay) replay = fray_replay_new (root, NULL, NULL);
  g_autoptr (FrayTimeline) timeline = fray_timeline_new (replay, run, FRAY_DETAIL_CALLS);
  FRAY_VALUE_EACH (stop, fray_value_get (plan, "bookmarks")) {
    FrayValue *bookmark = fray_value_at (fray_value_get (root, "bookmarks"), stop_index);
    g_autofree char *label = fray_timeline_label (timeline, fray_bookmark_find (timeline, bookmark));
    const char *says = fray_value_get_string (stop, "says");

    if (says && !strstr (label, says))
      g_error ("bookmarks.%u of %s is at “%s”, which does not say “%s”", stop_index, (const char *) id, label,
               says);
    g_assert_nonnull (fray_path_get (bookmark, "caption.en"));
    g_assert_nonnull (fray_path_get (bookmark, "caption.zh_CN"));

    /* An answer relies on the row that shows it. */
    FrayValue *question = fray_value_get (stop, "question");
    g_autofree char *revealed =
      fray_timeline_label (timeline, fray_bookmark_locate_end (timeline, bookmark).beat);
    g_assert_cmpint (!question, ==, !fray_bookmark_question (bookmark));
    if (fray_value_get (stop, "reveals"))
      g_assert_nonnull (strstr (revealed, fray_value_get_string (stop, "reveals")));
  }
}

/* A rule that only works something out takes one row, with its value, until the cursor steps into it. */
static void
test_idle_calls_fold (void)
{
  g_autoptr (FrayTimeline) timeline = play (fray_samples_load ("kingdoms"), "barbarians_lesson", "", "");
  g_autoptr (FrayDiagram) diagram = fray_diagram_new (timeline);
  guint call = fixture_find_beat (timeline, "trick.affects(Zhang Fei)"),
        row = fray_diagram_row_of (diagram, call);
  g_autofree char *folded = fray_diagram_label (diagram, row);

  g_assert_cmpstr (folded, ==, "trick.affects(Zhang Fei) = yes");
  g_assert_false (fray_diagram_reveal (diagram, call + 1));
  g_assert_cmpuint (fray_diagram_beat_at (diagram, row + 1), ==, call + 2);
  fray_diagram_set_folded (diagram, call, FALSE);
  g_assert_cmpuint (fray_diagram_beat_at (diagram, row + 1), ==, call + 1);
}

#define GOSSIP                                                                                                                 \
  "{'format': 'fray-pack', 'version': 1, 'id': 'gossip', 'fighters': [{'id': 'spy', 'stats': {'code': 7}}],"                   \
  " 'stats': [{'id': 'code', 'hidden': true}, {'id': 'pips', 'owner': 'card', 'labels': ['Ace']}],"                            \
  " 'zones': [{'id': 'hand', 'owner': 'fighter', 'visible': 'owner'}, {'id': 'deck'}],"                                        \
  " 'cards': [{'id': 'gem', 'copies': [{'stats': {'pips': 1}}]}], 'effects': [{'id': 'nap', 'duration': 2, 'unit': 'turns'}]," \
  " 'rules': [{'id': 'main', 'steps': [{'do': 'let', 'name': 'x', 'value': 'first(a.fighters)'},"                              \
  "   {'do': 'say', 'text': 'code {x.code}'}, {'do': 'say', 'text': 'sum {x.code + 1}'},"                                      \
  "   {'do': 'say', 'one_of': ['holds {first(x.hand)}']}, {'do': 'say', 'text': 'pips {first(x.hand).pips}'},"                 \
  "   {'do': 'say', 'text': 'cards {count(x.hand)}'}, {'do': 'apply', 'effect': 'nap', 'to': 'x'}, "                           \
  "   {'do': 'reveal', 'what': 'first(x.hand)'}, {'do': 'finish'}]}],"                                                         \
  " 'encounters': [{'id': 'e', 'rule': 'main', 'deck': 'deck', 'sides': ["                                                     \
  "   {'id': 'a', 'fighters': [{'fighter': 'spy', 'zones': {'hand': ['gem']}}]}, {'id': 'b', 'fighters': ['spy']}]}]}"

static void
assert_hears (FrayReplay *replay, const char *side, const char *lines)
{
  g_autoptr (FrayValue) root = fray_replay_redact (replay, side, FALSE, NULL);
  g_autoptr (FrayReplay) known = fray_replay_new (root, NULL, NULL);
  g_autofree char *log = fray_log_text (known);

  g_assert_cmpstr (strstr (log, "Set-up\n") + strlen ("Set-up\n"), ==, lines);
}

/* The line with a sum does not say whose code it reads, so nobody gets it. */
static void
test_lines_keep_secrets (void)
{
  g_autofree char *text = g_strdelimit (g_strdup (GOSSIP), "'", '"');
  g_autoptr (FrayTimeline) timeline = play (fray_json_parse_text (text, NULL), NULL, "", "");

  assert_hears (
    timeline->replay, "a",
    "  code 7\n  holds gem\n  pips Ace\n  cards 1\n  spy gains nap (2 turns)\n  spy shows gem Ace\nNo winner\n");
  assert_hears (timeline->replay, "b",
                "  cards 1\n  spy gains nap (2 turns)\n  spy shows gem Ace\nNo winner\n");
}

#define HEARSAY                                                                                                                                                     \
  "{'format': 'fray-pack', 'version': 1, 'id': 'hearsay', 'fighters': [{'id': 'spy', 'stats': {'code': 7, 'age': 30}}],"                                            \
  " 'stats': [{'id': 'code', 'hidden': true}, {'id': 'age'}], 'events': [{'id': 'tip', 'fields': [{'id': 'n', 'type': 'number'}, {'id': 'm', 'type': 'number'}]}]," \
  " 'rules': [{'id': 'tell', 'params': [{'id': 'n', 'type': 'number'}], 'steps': [{'do': 'say', 'text': 'argument {n}'}]},"                                         \
  "   {'id': 'peek', 'params': [{'id': 'who', 'type': 'fighter'}], 'returns': 'number', 'value': 'who.code'},"                                                      \
  "   {'id': 'main', 'steps': [{'do': 'let', 'name': 'x', 'value': 'first(a.fighters)'},"                                                                           \
  "   {'do': 'let', 'name': 'c', 'value': 'x.code'}, {'do': 'let', 'name': 'd', 'value': 'c * 2'},"                                                                 \
  "   {'do': 'say', 'text': 'variable {d}'}, {'do': 'tell', 'n': 'c'}, {'do': 'say', 'text': 'result {peek(x)}'},"                                                  \
  "   {'do': 'emit', 'event': 'tip', 'n': 'c', 'm': 'x.age', 'as': 't'}, {'do': 'say', 'text': 'field {t.n}'},"                                                     \
  "   {'do': 'let', 'name': 'big', 'value': 0}, {'do': 'set', 'if': 'c > 5', 'what': 'big', 'to': 1},"                                                              \
  "   {'do': 'say', 'text': 'test {big}'}, {'do': 'let', 'name': 'l', 'value': 'filter(fighters, it.code = 7)'},"                                                   \
  "   {'do': 'say', 'text': 'list {count(l)}'}, {'do': 'let', 'name': 'y', 'value': 'x.age'},"                                                                      \
  "   {'do': 'say', 'text': 'open {y} {t.m}'}, {'do': 'reveal', 'what': 'x.code'},"                                                                                 \
  "   {'do': 'say', 'text': 'shown {d}'}, {'do': 'finish'}]}],"                                                                                                     \
  " 'encounters': [{'id': 'e', 'rule': 'main', 'sides': [{'id': 'a', 'fighters': ['spy']}, {'id': 'b', 'fighters': ['spy']}]}]}"

/* Once the other's code is shown, side b knows everyone's. */
static void
test_numbers_keep_secrets (void)
{
  g_autofree char *text = g_strdelimit (g_strdup (HEARSAY), "'", '"');
  g_autoptr (FrayTimeline) timeline = play (fray_json_parse_text (text, NULL), NULL, "", "");
  g_autoptr (FrayValue) root = fray_replay_redact (timeline->replay, "b", FALSE, NULL);
  g_autoptr (FrayReplay) known = fray_replay_new (root, NULL, NULL);
  g_autofree char *all = fray_log_text (timeline->replay), *heard = fray_log_text (known);

  g_assert_nonnull (strstr (all, "variable 14\n  argument 7\n  result 7\n  field 7\n  test 1\n  list 2\n"));
  g_assert_nonnull (strstr (heard, "Set-up\n  open 30 30\n"));
  g_assert_nonnull (strstr (heard, "shown 14\n"));
}

static void
add_each (const char *prefix, const char *const *ids, GTestDataFunc test)
{
  for (; *ids; ids++) {
    g_autofree char *path = g_strconcat (prefix, *ids, NULL);
    g_test_add_data_func (path, *ids, test);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_auto (GStrv) samples = fray_samples_list ();
  g_test_add_func ("/debugger/why/hit", test_why_of_a_hit);
  g_test_add_func ("/debugger/why/tells-equal-records-apart", test_why_tells_equal_records_apart);
  g_test_add_func ("/debugger/why/outcome", test_why_of_the_outcome);
  g_test_add_func ("/debugger/why/refusal", test_why_of_a_refusal);
  g_test_add_func ("/debugger/why/follows-a-number", test_why_follows_a_number);
  g_test_add_func ("/debugger/why-of-dice", test_why_of_dice_and_a_loss);
  g_test_add_func ("/debugger/why-of-kept-dice-and-weights", test_why_of_kept_dice_and_weights);
  g_test_add_func ("/debugger/why/follows-a-number-through-plain-changes",
                   test_why_follows_a_field_through_plain_changes);
  g_test_add_func ("/debugger/why/field-set-to-yes", test_why_follows_a_field_set_to_yes);
  g_test_add_func ("/debugger/why/rounding", test_why_tells_only_a_rounding_that_changes_a_number);
  g_test_add_func ("/debugger/lines-keep-secrets", test_lines_keep_secrets);
  g_test_add_func ("/debugger/numbers-keep-secrets", test_numbers_keep_secrets);
  g_test_add_func ("/debugger/why/own-formulas", test_why_of_a_stats_own_formulas);
  g_test_add_func ("/debugger/why/modifier", test_why_of_a_modifiers_formula);
  g_test_add_func ("/debugger/formula-breakpoints", test_formula_breakpoints);
  g_test_add_func ("/debugger/breakpoints", test_breakpoints);
  g_test_add_func ("/debugger/idle-calls-fold", test_idle_calls_fold);
  add_each ("/debugger/explained/", (const char *const *) samples, test_every_beat_is_explained);
  add_each ("/debugger/formula-in-step/", (const char *const *) samples, test_formula_stops_in_step);
  add_each ("/debugger/random-seeks-agree-with-the-run/", (const char *const *) samples,
            test_random_seeks_agree_with_the_run);
  add_each ("/debugger/a-lesson-verifies-and-its-bookmarks-fit/", fray_lessons_list (),
            test_a_lesson_verifies_and_its_bookmarks_fit);
  return g_test_run ();
}
