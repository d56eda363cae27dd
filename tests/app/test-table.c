/* The Design page's logic that needs no display: tables, typed values, routes, moves and search. */
#include "app/editing/fray-refactor.h"
#include "app/editing/fray-value-picker.h"
#include "app/table/fray-derived.h"
#include "base/fray-json.h"
#include "files/fray-file.h"
#include "model/fray-list-edit.h"
#include "model/fray-pack-private.h"
#include "model/fray-route.h"
#include "model/fray-search.h"
#include "schema/fray-path.h"
#include "support/support.h"

#include <locale.h>

/* All that have been made, since a table does not keep its pack alive. */
static GPtrArray *packs;

static FrayTable *
table_new (const char *key, FrayValue *root)
{
  FrayPack *pack = fray_pack_new (&(FrayFile){ .root = root });
  FrayTable *table = fray_table_new (fray_pack_get_table (pack, key));

  g_ptr_array_add (packs, pack);
  return table;
}

/* Makes @root the pack of @table, which is the last one made. */
static void
edit (FrayTable *table, FrayValue *root)
{
  fray_pack_edit (packs->pdata[packs->len - 1], fray_value_ref (root), NULL);
  fray_table_update (table);
}

static FrayTable *
fighters_new (void)
{
  g_autoptr (FrayValue) pack =
    json ("{'format': 'fray-pack', 'version': 1, 'id': 'p', 'constants': {'k': 4},"
          " 'stats': [{'id': 'hp', 'kind': 'pool'}, {'id': 'speed', 'default': 5}],"
          " 'x-columns': {'fighters': {'pace': 'hp / speed', 'twice': 'if(speed = 0, k, pace * 2)', 'bad': "
          "'sped'}},"
          " 'fighters': [{'id': 'a', 'name': '=1+1', 'stats': {'hp': 15, 'speed': 100}},"
          "  {'id': 'b', 'name': {'en': 'Tab\\there', 'fr': 'Bé'}, 'stats': {'hp': 9}},"
          "  {'id': 'c', 'stats': {'speed': 0}}]}");
  return table_new ("fighters", pack);
}

enum { HP = 2, SPEED, PACE, TWICE, BAD };

static void
assert_column (FrayTable *table, guint column, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint line = 0; line < table->order->len; line++) {
    fray_table_text (table, line, column, text);
    g_string_append_c (text, '|');
  }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_typed_text_sets_or_changes_cells (void)
{
  static const struct {
    guint column;
    const char *typed, *expected;
  } cases[] = {
    { SPEED, "+10%", "110|5.5|0|" },
    { SPEED, "-10%", "90|4.5|0|" },
    { SPEED, "*1.2", "120|6|0|" },
    { SPEED, "/4", "25|1.25|0|" },
    { SPEED, "+2", "102|7|2|" },
    { SPEED, "-=2", "98|3|-2|" },
    { SPEED, "-2", "-2|-2|-2|" },
    { SPEED, "=-10%", "-0.1|-0.1|-0.1|" },
    { SPEED, "１２", "12|12|12|" },
    { SPEED, "", "5|5|5|" },
    { HP, "+10%", "17|10||" },
    { SPEED, "/0", NULL },
    { SPEED, "1,200", NULL },
    { SPEED, "1e999", NULL },
    { SPEED, "fast", NULL },
    { FRAY_COLUMN_ID, "b", NULL },
    { FRAY_COLUMN_ID, "no good", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (FrayTable) table = fighters_new ();
    g_autoptr (GError) error = NULL;
    g_autoptr (FrayValue) root = fray_table_enter (
      table, (FrayGridRange){ 0, 2, cases[i].column, cases[i].column }, cases[i].typed, &error);
    g_test_message ("%s", cases[i].typed);
    g_assert_cmpint (root != NULL, ==, cases[i].expected != NULL);
    g_assert_cmpint (root == NULL, ==, error != NULL);
    if (root) {
      edit (table, root);
      assert_column (table, cases[i].column, cases[i].expected);
    }
  }
}

static void
test_derived_columns_read_other_columns (void)
{
  g_autoptr (FrayTable) table = fighters_new ();

  assert_column (table, PACE, "0.15|1.8||");
  assert_column (table, TWICE, "0.3|3.6|4|");
  assert_column (table, BAD, "|||");
  g_assert_nonnull (strstr (fray_derived_get_error (fray_table_column (table, BAD)->derived), "“speed”"));
}

/* The engine works them out, so they are what a battle would get. */
static void
test_derived_as_in_battle (void)
{
  static const char *const cases[][2] = {
    { "floor(speed * 1.15)", "115|5|0|" }, { "round(-speed / 2)", "-50|-2|0|" },
    { "mod(speed, k)", "0|1|0|" },         { "=speed > k", "1|1|0|" },
    { "min(hp, speed, 7)", "7|5||" },      { "if(speed > 0, hp, -1)", "15|9|-1|" },
    { "clamp(speed, 10, 1)", "1|1|1|" },   { "roll(1, 6)", "|||" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (FrayTable) table = fighters_new ();
    g_autoptr (FrayValue) root =
      fray_path_set (table->root, "x-columns.fighters.pace", fray_value_new_string (cases[i][0]), NULL);
    edit (table, root);
    assert_column (table, PACE, cases[i][1]);
  }
}

static void
test_a_word_left_out_shows_what_it_stands_for (void)
{
  g_autoptr (FrayTable) fighters = fighters_new ();
  g_autoptr (FrayTable) stats = table_new ("stats", fighters->root);

  assert_column (stats, fray_table_find_column (stats, "kind"), "pool|number|");
}

static void
test_ids_from_names (void)
{
  static const char *const cases[][2] = {
    { "Big Chop!", "big_chop" }, { "2nd", "_2nd" }, { "ＨＰ", "hp" },
    { "शक्ति", "शक्ति" },          { "?", "row" },    { "A", "a_2" },
  };
  g_autoptr (FrayValue) rows = json ("[{'id': 'a'}]");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *id = fray_id_from_name (cases[i][0], rows);
    g_assert_cmpstr (id, ==, cases[i][1]);
  }
}

static void
test_lines_are_sorted_and_filtered (void)
{
  g_autoptr (FrayTable) table = fighters_new ();

  fray_table_sort (table, HP, 1);
  assert_column (table, FRAY_COLUMN_ID, "b|a|c|");
  g_assert_cmpfloat (fray_table_heat (table, 1, HP), ==, 1);
  fray_table_sort (table, HP, -1);
  assert_column (table, FRAY_COLUMN_ID, "a|b|c|");
  fray_table_filter (table, "speed<=5");
  assert_column (table, FRAY_COLUMN_ID, "b|c|");

  g_autoptr (FrayValue) root = fray_table_delete (table, (FrayGridRange){ 0, 0, 0, 0 });
  g_assert_null (fray_path_get (root, "fighters.b"));
  g_assert_nonnull (fray_path_get (root, "fighters.a"));
  fray_table_filter (table, "BÉ");
  assert_column (table, FRAY_COLUMN_ID, "b|");
}

static void
test_lines_are_arranged_again_only_when_rows_move (void)
{
  g_autoptr (FrayTable) table = fighters_new ();
  g_autofree char *landed = NULL;

  fray_table_sort (table, HP, 1);
  g_autoptr (FrayValue) edited = fray_table_enter (table, (FrayGridRange){ 0, 0, HP, HP }, "99", NULL);
  edit (table, edited);
  assert_column (table, HP, "99|15||");

  g_autoptr (FrayValue) moved = fray_list_edit_shift (edited, "fighters.#1", 1, 1, &landed);
  edit (table, moved);
  assert_column (table, HP, "15|99||");
}

static void
test_sorting_and_filtering_make_no_objects (void)
{
  g_autoptr (FrayTable) table = fighters_new ();

  fray_table_sort (table, SPEED, -1);
  fray_table_filter (table, "hp>1");
  assert_column (table, FRAY_COLUMN_ID, "a|b|");
  g_assert_cmpuint (fray_row_list_count_objects (table->list), ==, 0);
}

static void
test_copied_cells_paste_as_new_rows (void)
{
  g_autoptr (FrayTable) table = fighters_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *copied = fray_table_copy (table, (FrayGridRange){ 0, 1, 0, HP });
  FrayGridRange past_the_end = { 3, 3, 0, 0 };

  g_assert_cmpstr (copied, ==, "'=1+1\ta\t15\n\"Tab\there\"\tb\t9\n");
  g_assert_null (fray_table_paste (table, (FrayGridRange){ 0, 0, HP, HP }, "1\t2\r\n3\t#VALUE!\r\n", &error));
  g_assert_nonnull (strstr (error->message, "speed: “#VALUE!”"));

  g_autoptr (FrayValue) root = fray_table_paste (table, past_the_end, copied, NULL);
  edit (table, root);
  assert_column (table, FRAY_COLUMN_NAME, "=1+1|Tab\there|c|=1+1|Tab\there|");
  assert_column (table, FRAY_COLUMN_ID, "a|b|c|a_2|b_2|");
}

static void
test_paste_with_a_header (void)
{
  g_autoptr (FrayTable) table = fighters_new ();
  g_autoptr (FrayValue) root =
    fray_table_paste (table, (FrayGridRange){ 3, 3, 0, 0 }, "Speed\tname\tHP\n7\tCook\t40\n", NULL);

  edit (table, root);
  assert_column (table, FRAY_COLUMN_ID, "a|b|c|cook|");
  assert_column (table, HP, "15|9||40|");
  assert_column (table, SPEED, "100|5|0|7|");
}

static void
test_paste_needs_the_decimal_mark (void)
{
  g_autoptr (FrayTable) table = fighters_new ();
  g_autoptr (GError) error = NULL;
  FrayGridRange first = { 0, 0, SPEED, SPEED }, third = { 2, 2, SPEED, SPEED };

  g_assert_null (fray_table_paste (table, first, "1.500\n12.000\n", &error));
  g_assert_nonnull (strstr (error->message, "“1.500” reads differently"));

  g_autoptr (FrayValue) shown = fray_table_paste (table, first, "1,125\n1.500\n0,5\n", NULL);
  edit (table, shown);
  assert_column (table, SPEED, "1.125|1500|0.5|");

  g_autofree char *copied = fray_table_copy (table, first);
  g_autoptr (FrayValue) own = fray_table_paste (table, third, copied, NULL);
  edit (table, own);
  assert_column (table, SPEED, "1.125|1500|1.125|");
}

/* On both sides of the size at which a new row's id is set without a true rename. */
static void
test_a_new_row_is_named (void)
{
  for (guint copies = 0; copies <= 9; copies += 9) {
    g_autoptr (FrayTable) table = fighters_new ();
    for (guint i = 0; i <= copies; i++) {
      g_autoptr (FrayValue) root =
        i < copies ? fray_table_duplicate (table, (FrayGridRange){ 0, table->order->len - 1, 0, 0 })
                   : fray_table_add_row (table, NULL);
      edit (table, root);
    }
    guint last = table->order->len - 1;
    g_autoptr (FrayValue) named =
      fray_table_enter (table, (FrayGridRange){ last, last, 0, 0 }, "Old Tom!", NULL);
    g_assert_cmpstr (fray_value_string (fray_path_get (named, "fighters.old_tom.name")), ==, "Old Tom!");
  }
}

/* Types in a cell, and checks the id that the row then has. */
static void
assert_id_after (FrayTable *table, guint line, guint column, const char *typed, const char *id)
{
  g_autoptr (FrayValue) root =
    fray_table_enter (table, (FrayGridRange){ line, line, column, column }, typed, NULL);

  edit (table, root);
  g_assert_cmpstr (fray_value_get_string (fray_table_row (table, line), "id"), ==, id);
}

static void
test_an_id_follows_its_name_until_it_matters (void)
{
  g_autoptr (FrayTable) table = fighters_new ();
  g_autoptr (FrayValue) opened = fray_path_set (table->root, "fighters.c.name", json ("'C'"), NULL);
  guint last = table->order->len;

  table->opened_root = opened;
  edit (table, opened);
  assert_id_after (table, last - 1, FRAY_COLUMN_NAME, "Known Elsewhere", "c");

  g_autoptr (FrayValue) copied = fray_table_duplicate (table, (FrayGridRange){ 0, 0, 0, 0 });
  edit (table, copied);
  assert_id_after (table, last, FRAY_COLUMN_NAME, "Tom 2", "tom_2");
  assert_id_after (table, last, FRAY_COLUMN_NAME, "Harry", "harry");
  assert_id_after (table, last, FRAY_COLUMN_NAME, "HARRY", "harry");
  assert_id_after (table, last, FRAY_COLUMN_ID, "by_hand", "by_hand");
  assert_id_after (table, last, FRAY_COLUMN_NAME, "Dick", "by_hand");
  assert_id_after (table, last, FRAY_COLUMN_ID, "dick", "dick");

  g_autoptr (FrayValue) used = fray_path_set (table->root, "constants.leader", json ("'dick'"), NULL);
  edit (table, used);
  assert_id_after (table, last, FRAY_COLUMN_NAME, "Richard", "dick");
}

static void
test_one_language_shows_and_the_others_stay (void)
{
  g_autoptr (FrayValue) pack = json (
    "{'name': {'en': 'P', 'fr': 'P'}, 'skills': [{'id': 'b', 'name': 'Bow'},"
    " {'id': 'a', 'name': {'en': 'Axe', 'fr': 'Hache'}, 'description': {'en': 'Cuts', 'fr': 'Coupe'}}]}");
  g_autoptr (FrayTable) table = table_new ("skills", pack);
  g_autoptr (FrayValue) copied = fray_table_duplicate (table, (FrayGridRange){ 1, 1, 0, 0 });

  assert_json (fray_path_get (copied, "skills.a_2"),
               "{'id': 'a_2', 'name': 'Axe (copy)', 'description': 'Cuts'}");
  g_free (table->language);
  table->language = g_strdup ("fr");
  assert_column (table, FRAY_COLUMN_NAME, "Bow|Hache|");

  g_autoptr (FrayValue) translated = fray_table_enter (table, (FrayGridRange){ 0, 0, 0, 0 }, "Arc", NULL);
  assert_json (fray_path_get (translated, "skills.0"), "{'id': 'b', 'name': {'en': 'Bow', 'fr': 'Arc'}}");
}

static void
test_system_rows_fold_away (void)
{
  g_autoptr (FrayValue) pack = json ("{'skills': [{'id': 'base', 'abstract': true}, {'id': 'a'},"
                                     " {'id': 'flee', 'system': true}, {'id': 'b'}]}");
  g_autoptr (FrayTable) table = table_new ("skills", pack);

  assert_column (table, FRAY_COLUMN_ID, "a|b|");
  fray_table_filter (table, "flee");
  assert_column (table, FRAY_COLUMN_ID, "flee|");
  fray_table_filter (table, "");
  g_assert_null (fray_table_move (table, (FrayGridRange){ 0, 0, 0, 0 }, -1));

  g_autoptr (FrayValue) moved = fray_table_move (table, (FrayGridRange){ 0, 0, 0, 0 }, 1);
  edit (table, moved);
  fray_table_show_system (table, TRUE);
  assert_column (table, FRAY_COLUMN_ID, "base|b|flee|a|");
}

/* Whatever names a choice's value, a row or a type, in any table of any sample. */
static void
test_names_are_picked (void)
{
  g_auto (GStrv) samples = fray_samples_list ();

  for (char **sample = samples; *sample; sample++) {
    g_autoptr (FrayValue) pack = fray_samples_load (*sample);
    for (const char *const *key =
           (const char *const[]){ "fighters", "skills", "items", "cards", "effects", NULL };
         *key; key++) {
      g_autoptr (FrayTable) table = table_new (*key, pack);
      for (guint i = 0; i < table->columns->len; i++) {
        const FrayTableColumn *column = fray_table_column (table, i);
        FRAY_VALUE_EACH (row, column->group ? table->rows : NULL) {
          FrayValue *value = fray_table_value (table, row, column, NULL);
          const char *name =
            fray_value_string (fray_value_length (value) > 0 ? fray_value_at (value, 0) : value);
          if (name && g_ascii_isalpha (*name) && !g_str_equal (name, "none") &&
              !fray_input_kind_is_picked (&column->kind, pack))
            g_test_fail_printf ("%s: %s.%s is typed", *sample, *key, column->key);
        }
      }
    }
  }
}

static void
test_copy_then_paste_changes_nothing (void)
{
  g_auto (GStrv) samples = fray_samples_list ();

  for (guint i = 0; samples[i]; i++) {
    g_autoptr (FrayValue) pack = fray_samples_load (samples[i]);
    for (const FrayField *field = fray_schema_pack ()->fields; field->key; field++) {
      if (field->kind != FRAY_FIELD_ROWS || !fray_value_length (fray_value_get (pack, field->key)))
        continue;
      g_autoptr (FrayTable) table = table_new (field->key, pack);
      fray_table_show_system (table, TRUE);
      FrayGridRange all = { 0, table->order->len - 1, 0, table->columns->len - 1 };
      g_autofree char *text = fray_table_copy (table, all);
      g_autoptr (FrayValue) pasted = fray_table_paste (table, all, text, NULL);
      g_assert_true (fray_value_equal (pasted, pack));
    }
  }
}

static void
assert_shifted (const char *route, guint count, int direction, const char *expected,
                const char *expected_route)
{
  g_autoptr (FrayValue) pack = json ("{'l': [0, 1, 2, 3]}");
  g_autofree char *landed = NULL;
  g_autoptr (FrayValue) moved = fray_list_edit_shift (pack, route, count, direction, &landed);
  g_autoptr (FrayValue) wanted = expected ? json (expected) : NULL;

  g_assert_true (fray_value_equal (fray_value_get (moved, "l"), wanted));
  g_assert_cmpstr (landed, ==, expected_route);
}

static void
test_items_shift_as_far_as_the_ends (void)
{
  assert_shifted ("l.#1", 2, 1, "[0, 3, 1, 2]", "l.#2");
  assert_shifted ("l.#1", 2, -1, "[1, 2, 0, 3]", "l.#0");
  assert_shifted ("l.#0", 1, -1, NULL, NULL);
  assert_shifted ("l.#2", 2, 1, NULL, NULL);
  assert_shifted ("l.#3", 2, -1, NULL, NULL);
}

static void
test_routes_and_search (void)
{
  g_autoptr (FrayValue) pack =
    json ("{'rules': [{'id': 'x', 'steps': ['# One.', 'let ẞ = ZAP + 1']}, {'id': 'x'}, {'id': 'zap'}]}");
  g_autofree char *route = fray_route_from_path (pack, "rules.x.steps.0.value", NULL);
  g_autofree char *path = fray_route_to_path (pack, route);
  g_autofree char *twin = fray_route_to_path (pack, "rules.#1");
  g_autoptr (GPtrArray) found = fray_search (pack, "zap");

  g_assert_cmpstr (route, ==, "rules.#0.steps.#0.value");
  g_assert_cmpstr (path, ==, "rules.x.steps.0.value");
  g_assert_cmpstr (twin, ==, "rules.#1");
  g_assert_cmpuint (found->len, ==, 2);
  g_assert_cmpstr (((FrayProblem *) found->pdata[0])->path, ==, "rules.#2");
  g_assert_cmpstr (((FrayProblem *) found->pdata[1])->path, ==, "rules.#0.steps.@17");
  g_assert_cmpstr (((FrayProblem *) found->pdata[1])->message, ==, "let ẞ = ZAP + 1");
}

static void
assert_renamed (const char *before, const char *route, const char *name, const char *after)
{
  g_autoptr (FrayValue) pack = json (before);
  g_autoptr (FrayValue) expected = after ? json (after) : NULL;
  g_autoptr (FrayValue) renamed = fray_refactor_rename (pack, route, name, NULL, NULL);
  g_autofree char *got = renamed ? fray_json_write_line (renamed) : NULL;
  g_autofree char *wanted = expected ? fray_json_write_line (expected) : NULL;
  g_assert_cmpstr (got, ==, wanted);
}

#define HEAD "{'format': 'fray-pack', 'version': 1, 'id': 'p', "
#define WITH_STAT(name)                                                                                      \
  HEAD "'stats': [{'id': '" name "'}], 'x-columns': {'fighters': {'c': '" name " * 2 + hps'}}}"
#define WITH_PARAM(name)                                                                                     \
  HEAD "'stats': [{'id': 'n'}], 'rules': ["                                                                  \
       "{'id': 'r', 'params': [{'id': 'who', 'type': 'fighter'}, {'id': '" name                              \
       "', 'type': 'number'}], 'defaults': {'" name "': 1}, 'steps': ["                                      \
       "{'do': 'let', 'name': 'x', 'value': 'who.n + " name "'}, {'do': 'say', 'text': 'n {" name            \
       "}'}, {'do': 'r', 'who': 'who', '" name "': '" name " - 1'}]},"                                       \
       "{'id': 's', 'params': [{'id': 'n', 'type': 'number'}], 'steps': [{'do': 'r', '" name "': 'n'}]}]}"

static void
test_a_rename_reaches_every_use (void)
{
  assert_renamed (WITH_STAT ("hp"), "stats.#0", "life", WITH_STAT ("life"));
  assert_renamed (WITH_STAT ("hp"), "stats.#0", "and", NULL);
  assert_renamed (WITH_PARAM ("n"), "rules.#0.params.#1", "much", WITH_PARAM ("much"));
  assert_renamed (WITH_PARAM ("n"), "rules.#0.params.#1", "x", NULL);
  assert_renamed (WITH_PARAM ("n"), "rules.#0.params.#1", "who", NULL);
}

static void
test_failure_names_the_line (void)
{
  g_autoptr (FrayValue) pack = json (
    "{'rules': [{'id': 'hit', 'steps': ['if yes:', '  let a = 1', '  let b = 2', '# Last.', 'let c = 3']}]}");
  const char *cases[][2] = {
    { "rules.hit.steps.0.then.1.value: no", "Rules › hit › Steps, line 3: no" },
    { "battle 7 failed: rules.hit.steps.1: no", "battle 7 failed: Rules › hit › Steps, line 5: no" },
    { "rules.hit: no\nrules.hit: nor", "Rules › hit: no\nRules › hit: nor" },
    { "error: rules.hit.steps.1.value, column 2: no", "error: Rules › hit › Steps, line 5, column 2: no" },
    { "red.1: no rules.hit: here", "red.1: no rules.hit: here" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *told = fray_route_retell (pack, cases[i][0]);
    g_assert_cmpstr (told, ==, cases[i][1]);
  }
  g_autofree char *place = fray_route_describe (pack, "rules.#0.steps.#0.then.#1.value");
  g_assert_cmpstr (place, ==, "Rules › hit › Steps, line 3");
}

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "");
  g_test_init (&argc, &argv, NULL);
  packs = g_ptr_array_new_with_free_func (g_object_unref);
  g_test_add_func ("/table/typed-text-sets-or-changes-cells", test_typed_text_sets_or_changes_cells);
  g_test_add_func ("/table/derived-columns-read-other-columns", test_derived_columns_read_other_columns);
  g_test_add_func ("/table/derived-as-in-battle", test_derived_as_in_battle);
  g_test_add_func ("/table/implied-words", test_a_word_left_out_shows_what_it_stands_for);
  g_test_add_func ("/table/ids-from-names", test_ids_from_names);
  g_test_add_func ("/table/lines-are-sorted-and-filtered", test_lines_are_sorted_and_filtered);
  g_test_add_func ("/table/lines-are-arranged-again-only-when-rows-move",
                   test_lines_are_arranged_again_only_when_rows_move);
  g_test_add_func ("/table/sorting-and-filtering-make-no-objects",
                   test_sorting_and_filtering_make_no_objects);
  g_test_add_func ("/table/copied-cells-paste-as-new-rows", test_copied_cells_paste_as_new_rows);
  g_test_add_func ("/table/an-id-follows-its-name-until-it-matters",
                   test_an_id_follows_its_name_until_it_matters);
  g_test_add_func ("/table/one-language-shows-and-the-others-stay",
                   test_one_language_shows_and_the_others_stay);
  g_test_add_func ("/table/system-rows-fold-away", test_system_rows_fold_away);
  g_test_add_func ("/table/names-are-picked", test_names_are_picked);
  g_test_add_func ("/table/copy-then-paste", test_copy_then_paste_changes_nothing);
  g_test_add_func ("/table/paste-with-a-header", test_paste_with_a_header);
  g_test_add_func ("/table/paste-needs-the-decimal-mark", test_paste_needs_the_decimal_mark);
  g_test_add_func ("/table/a-rename-reaches-every-use", test_a_rename_reaches_every_use);
  g_test_add_func ("/table/new-row", test_a_new_row_is_named);
  g_test_add_func ("/table/items-shift-as-far-as-the-ends", test_items_shift_as_far_as_the_ends);
  g_test_add_func ("/table/routes-and-search", test_routes_and_search);
  g_test_add_func ("/table/failure-names-the-line", test_failure_names_the_line);
  return g_test_run ();
}
