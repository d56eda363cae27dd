#include "base/fray-error.h"
#include "files/fray-file.h"
#include "formats/sheets/fray-import.h"
#include "schema/fray-path.h"
#include "support/support.h"

#include <math.h>

static FrayValue *
sheet_pack (void)
{
  return json (
    "{'format': 'fray-pack', 'version': 1, 'id': 'p',"
    "'stats': [{'id': 'hp', 'name': {'en': 'Health', 'zh_CN': '生命'}, 'kind': 'pool'}, {'id': 'crit'},"
    "  {'id': 'job', 'kind': 'choice', 'values': [{'id': 'mage', 'name': {'zh_CN': '法师'}}, 'thief']}],"
    "'skills': [{'id': 'chop', 'name': 'Big Chop', 'params': {'cost': 1}}, {'id': 'dig'}],"
    "'fighters': [{'id': 'knight', 'name': {'en': 'Knight', 'zh_CN': '骑士'}, 'stats': {'hp': 30, 'crit': "
    "0.1}},"
    "  {'id': '007', 'name': 'Spy', 'stats': {'hp': 7}}]}");
}

static FrayImport *
read_text (const char *table, const char *text, const char *encoding, const FraySheetOptions *options)
{
  gsize length = 0;
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) pack = sheet_pack ();
  char *encoded = g_convert (text, -1, encoding, "UTF-8", NULL, &length, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_take (encoded, length);
  FrayImport *import = fray_import_read (pack, table, bytes, "f", options, NULL, &error);
  g_assert_no_error (error);
  return import;
}

/* The problems, and then, if there is no error, "ID.KEY=AFTER;" for each change. */
static char *
summarise (const FrayImport *import)
{
  g_autoptr (FrayImportPreview) preview = fray_import_preview (import, NULL);
  GString *text = g_string_new (NULL);

  g_assert_true ((preview->root == NULL) == (preview->errors > 0));
  for (guint i = 0; i < preview->problems->len; i++) {
    g_autofree char *line =
      fray_import_describe (import, &g_array_index (preview->problems, FrayImportProblem, i));
    g_string_append_printf (text, "%s\n", line);
  }
  for (guint i = 0; preview->root && i < preview->changes->len; i++) {
    const FrayImportChange *change = &g_array_index (preview->changes, FrayImportChange, i);
    g_string_append_printf (text, "%s.%s=%s;", change->id, change->key, change->after);
  }
  return g_string_free (text, FALSE);
}

static void
test_one_row_reads_the_same_in_any_layout (void)
{
  /* clang-format off */
  static const char *const sheets[] = {
    "id,hp,crit\nknight,1200,0.5\n",
    "id;hp;crit\r\nknight;1.200;0,5\r\n",
    "id\thp\tcrit\rknight\t1,200\t50.0%",
    "sep=;\nid;hp;crit\nknight;1 200;50 %\n",
    "id,hp,crit\nknight,\"1,200\",50.0%\n007,,\n",
    "ID , Max HP ,CRIT\n knight ,１２００,５０％\n",
    "名字,生命,crit\n骑士,1200.0000000000002,.5\n",
    "Name,Health,stats.crit\nKNIGHT,1.2e3, \"0.5\"\n",
    "Balance; v2, final\n\n,id,hp,crit,,\n,,,,,\n,knight,1200,0.5,,\n\n",
    "代号,血,暴击\nid,hp,crit\nstring,int,float\nknight,1200,0.5\n",
    "id,hp,crit\nstring,int,float\n编号,生命,暴击\nknight,1200,0.5\n",
    "##,id,hp,#note,crit\n##,a,b,c,d\n,knight,1200,why,0.5\n# 007,007,1,,1\n",
    "id,Stats,\n,hp,crit\nknight,1200,0.5\n",
    "id,name,Stats,\n,,hp,crit\nknight,Knight,1200,0.5\n",
    "id,hp,crit\n007,7,\nid,hp,crit\nknight,1200,0.5\n",
  };
  /* clang-format on */
  for (guint i = 0; i < G_N_ELEMENTS (sheets); i++) {
    g_autoptr (FrayImport) import = read_text ("fighters", sheets[i], "UTF-8", NULL);
    g_autofree char *summary = summarise (import);
    g_test_message ("sheet %u", i);
    /* The changes follow the rows that were passed over, each on a line. */
    const char *changes = strrchr (summary, '\n') ? strrchr (summary, '\n') + 1 : summary;
    g_assert_cmpstr (changes, ==, "knight.stats.hp=1200;knight.stats.crit=0.5;");
    g_assert_null (strstr (summary, "unknown"));
  }
}

static void
test_a_named_encoding_is_used (void)
{
  g_autoptr (FrayImport) told =
    read_text ("fighters", "id,name\n007,Шпик\n", "KOI8-R", &(FraySheetOptions){ "KOI8-R" });
  g_autofree char *summary = summarise (told);
  g_assert_cmpstr (summary, ==, "007.name=Шпик;");
}

static void
test_bad_sheets_are_refused (void)
{
  static const char *const cases[][2] = {
    { "id,hp\n007,1\nknight,#VALUE!\n", "B3: error: hp: the cell holds the error #VALUE!" },
    { "id,hp\n#REF!,1\n", "A2: error: the cell holds" },
    { "id,hp\nknight,lots\n", "B2: error: hp: “lots” is not a number" },
    { "id,hp\nknight,\"1,2,3\"\n", "B2: error" },
    { "id,hp\nknight,1\n\nknight,2\n", "A4: error: “knight” is here twice; the first is in A2" },
    { "id,name,hp\nknight,,1\n,骑士,2\n", "B3: error: “骑士” is here twice" },
    { "id,name.en,name\nimp,Imp,小鬼\n", "C2: error: “name” and “name.en” are both the column name.en" },
    { "id;hp\nknight;1,200\n", "is 1200 if the decimal mark is a point, and 1.2 if" },
    { "id;hp\nknight;1.200\n", "is 1.2 if the decimal mark is a point, and 1200 if" },
    { "id,crit\nknight,0,5\n", "C2: error: this cell is past the last header" },
    { "id,hp\n7,1\n", "one has “007”" },
    { "id,hp\n007,1\n,2\n", "B3: error: this row has neither" },
    { "id,hp,Health\nknight,1,2\n", "both the column stats.hp" },
    { "id,job\nknight,theif\n", "did you mean “thief”?" },
    { "id,hp,skills\nknight,1,\"dig, chpo\"\n", "C2: error: fighters.knight.skills.1: there is no “chpo”" },
    { "id,stats\nknight,{hp}\n", "takes JSON" },
    { "hp,crit\n1,2\n", "cannot be matched" },
    { "", "the sheet is empty" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (FrayImport) import = read_text ("fighters", cases[i][0], "UTF-8", NULL);
    g_autoptr (FrayImportPreview) preview = fray_import_preview (import, NULL);
    g_autofree char *summary = summarise (import);
    assert_contains (summary, cases[i][1]);
    g_assert_null (preview->root);
  }
}

static void
test_cells_are_read_as_their_columns_say (void)
{
  /* clang-format off */
  static const char *const cases[][4] = {
    { "fighters", "id,name,hp,job,skills,boss\n008,007,5,法师,Big Chop; dig,Yes\n", "fighters.008",
      "{'id': '008', 'name': '007', 'stats': {'hp': 5, 'job': 'mage'}, 'skills': ['chop', 'dig'], 'boss': true}" },
    { "fighters", "name,hp\n#1 Fan,5\n", "fighters.2", "{'id': '_1_fan', 'name': '#1 Fan', 'stats': {'hp': 5}}" },
    { "fighters", "id,name\nknight,Sir\n", "fighters.knight.name", "{'en': 'Sir', 'zh_CN': '骑士'}" },
    { "fighters", "id,name.fr\n007,Espion\n", "fighters.007.name", "{'en': 'Spy', 'fr': 'Espion'}" },
    { "fighters", "id,hp,crit\nknight,1,\n", "fighters.knight.stats", "{'hp': 1, 'crit': 0.1}" },
    { "fighters", "id,x-note\nknight,'=1+1\n", "fighters.knight.x-note", "'=1+1'" },
    { "fighters", "id,hp\nspare,1\nTotal,1\n", "fighters.3", NULL },
    { "skills", "id,cost,params.kind\ndig,-2,007\n", "skills.dig.params", "{'cost': -2, 'kind': '007'}" },
    { "skills", "id\tsteps\ndig\t[{\"do\": \"round\"}]\n", "skills.dig.steps", "['next round']" },
  };
  /* clang-format on */
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (FrayImport) import = read_text (cases[i][0], cases[i][1], "UTF-8", NULL);
    g_autoptr (FrayImportPreview) preview = fray_import_preview (import, NULL);
    g_assert_nonnull (preview->root);
    if (cases[i][3])
      assert_json (fray_path_get (preview->root, cases[i][2]), cases[i][3]);
    else
      g_assert_null (fray_path_get (preview->root, cases[i][2]));
  }
}

static void
test_columns_can_be_remapped (void)
{
  g_autoptr (FrayImport) import = read_text (
    "fighters", "id;Life;Move Speed;Home;Flies;hpp\nknight;1,200;3;Old Town;yes;1\n007;;;sea;no;2\n", "UTF-8",
    NULL);
  g_autofree char *summary = summarise (import);
  assert_contains (summary, "F1: warning: the column “hpp” is unknown, and is skipped; did you mean “hp”?");

  import->mappings[1].action = FRAY_MAP_COLUMN;
  import->mappings[1].column = fray_columns_find (import->columns, "hp");
  for (guint i = 2; i <= 4; i++)
    import->mappings[i].action = FRAY_MAP_NEW_STAT;
  import->mappings[5].action = FRAY_MAP_SKIP;
  g_autoptr (FrayImportPreview) asking = fray_import_preview (import, NULL);
  g_assert_cmpstr (asking->ambiguous_number, ==, "1,200");

  import->decimal = FRAY_DECIMAL_POINT;
  g_autoptr (FrayImportPreview) preview = fray_import_preview (import, NULL);
  g_assert_cmpuint (preview->problems->len, ==, 0);
  g_assert_cmpuint (preview->changed, ==, 2);
  assert_json (fray_path_get (preview->root, "fighters.knight.stats"),
               "{'hp': 1200, 'crit': 0.1, 'move_speed': 3, 'home': 'old_town', 'flies': true}");
  assert_json (fray_path_get (preview->root, "stats.home"),
               "{'id': 'home', 'name': 'Home', 'kind': 'choice', 'values': [{'id': 'old_town', 'name': 'Old "
               "Town'}, {'id': 'sea'}]}");
}

static FrayValue *
import_bytes (FrayValue *pack, const char *table, GBytes *bytes)
{
  g_autoptr (FrayImport) import = fray_import_read (pack, table, bytes, table, NULL, NULL, NULL);
  g_autoptr (FrayImportPreview) preview = fray_import_preview (import, NULL);
  if (preview->problems->len > 0)
    g_error ("%s", summarise (import));
  return fray_value_ref (preview->root);
}

/* Equal, but for what no cell can show (an empty map), and for a number being in quotes. */
static gboolean
says_the_same (const FrayValue *a, const FrayValue *b)
{
  double x = 0, y = 0;
  if (fray_value_to_number (a, &x) && fray_value_to_number (b, &y))
    return fabs (x - y) < 1e-12;
  if (fray_value_kind (a) < FRAY_VALUE_LIST)
    return fray_value_equal (a, b);
  for (guint i = 0; i < fray_value_length (a); i++) {
    const char *key = fray_value_key_at (a, i);
    if (!says_the_same (fray_value_at (a, i), key ? fray_value_get (b, key) : fray_value_at (b, i)))
      return FALSE;
  }
  return fray_value_length (b) <= fray_value_length (a);
}

static void
test_samples_round_trip (void)
{
  g_auto (GStrv) ids = fray_samples_list ();

  for (char **id = ids; *id; id++) {
    g_autoptr (FrayValue) pack = fray_samples_load (*id);
    for (const FrayField *table = fray_schema_pack ()->fields; table->key; table++)
      for (FraySheetFormat format = FRAY_SHEET_CSV; table->shape && format <= FRAY_SHEET_XLSX; format++) {
        g_autoptr (FraySheet) sheet = fray_sheet_from_table (pack, table->key, NULL);
        g_autoptr (GBytes) bytes = fray_sheet_write (sheet, format, NULL, NULL);
        g_autoptr (FrayValue) same = import_bytes (pack, table->key, bytes);
        g_assert_true (same == pack);

        /* An import that ignored the sheet would pass that, so the sheet must also rebuild the table. */
        g_autoptr (FrayValue) emptied = fray_path_set (pack, table->key, NULL, NULL);
        for (guint i = 0; i < sheet->n_columns; i++) {
          g_autoptr (FrayColumns) columns = fray_columns_new (pack, table->key, NULL);
          fray_sheet_set (sheet, 0, i, fray_columns_find (columns, fray_sheet_get (sheet, 0, i))->key,
                          FRAY_CELL_TEXT, NULL);
        }
        g_autoptr (GBytes) keyed = fray_sheet_write (sheet, format, NULL, NULL);
        g_autoptr (FrayValue) rebuilt = import_bytes (emptied, table->key, keyed);
        if (fray_value_length (fray_value_get (pack, table->key)) > 0 &&
            !says_the_same (fray_value_get (pack, table->key), fray_value_get (rebuilt, table->key)))
          g_test_fail_printf ("%s of %s is not rebuilt from format %d", table->key, *id, format);
      }
  }
}

static void
test_any_text_comes_back (void)
{
  static const char *const pieces[] = {
    "=", "'", "\"",   "-",       "+",      "@",    ",",  ";", "\t",           "\n",          " ",
    "1", "a", "<b>&", "_x000D_", "_x000D", "\001", "决", "😀", "\xef\xbf\xbe", "\xef\xbf\xbf"
  };
  g_autoptr (GRand) dice = g_rand_new_with_seed (7);
  g_autoptr (FraySheet) sheet = fray_sheet_new ();

  for (guint cell = 0; cell < 3000; cell++) {
    g_autoptr (GString) text = g_string_new (NULL);
    for (int left = g_rand_int_range (dice, 0, 5); left > 0; left--)
      g_string_append (text, pieces[g_rand_int_range (dice, 0, G_N_ELEMENTS (pieces))]);
    fray_sheet_set (sheet, cell / 30, cell % 30, text->str, FRAY_CELL_TEXT, NULL);
  }
  for (guint format = FRAY_SHEET_CSV; format <= FRAY_SHEET_XLSX + 1; format++) {
    g_autofree char *copied = fray_sheet_to_clipboard (sheet);
    g_autoptr (GBytes) bytes =
      format <= FRAY_SHEET_XLSX ? fray_sheet_write (sheet, format, NULL, NULL) : NULL;
    g_autoptr (FraySheet) read =
      bytes ? fray_sheet_read (bytes, "f", NULL, NULL, NULL) : fray_sheet_from_clipboard (copied, NULL);
    for (guint cell = 0; cell < 3000; cell++)
      g_assert_cmpstr (fray_sheet_get (read, cell / 30, cell % 30), ==,
                       fray_sheet_get (sheet, cell / 30, cell % 30));
  }
}

static void
test_a_sheet_may_have_rows_up_to_the_limit (void)
{
  for (guint extra = 0; extra <= 1; extra++) {
    g_autoptr (GError) error = NULL;
    g_autofree char *text = g_strnfill (FRAY_SHEET_MAX_ROWS + extra, '\n');
    text[FRAY_SHEET_MAX_ROWS + extra - 1] = 'a';
    g_autoptr (FraySheet) sheet = fray_sheet_from_clipboard (text, &error);
    if (extra)
      g_assert_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT);
    else
      g_assert_cmpuint (sheet->n_rows, ==, FRAY_SHEET_MAX_ROWS);
  }
}

/* A damaged file is read or refused, and what is read can be previewed. */
static void
test_a_damaged_file_is_read_or_refused (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (8);
  g_autoptr (FrayValue) pack = sheet_pack ();
  g_autoptr (FraySheet) sheet = fray_sheet_from_table (pack, "fighters", NULL);

  for (guint i = 0; i < 600; i++) {
    g_autoptr (GError) error = NULL;
    GByteArray *data = g_bytes_unref_to_array (fray_sheet_write (sheet, i % 3, NULL, NULL));
    data->data[g_rand_int_range (dice, 0, (int) data->len)] = g_rand_int (dice);
    if (i % 5 == 0)
      g_byte_array_set_size (data, g_rand_int_range (dice, 0, (int) data->len));
    g_autoptr (GBytes) bytes = g_byte_array_free_to_bytes (data);
    g_autoptr (FrayImport) import = fray_import_read (pack, "fighters", bytes, "f", NULL, NULL, &error);
    g_autofree char *summary = import ? summarise (import) : g_strdup (error->message);
    g_assert_true (g_utf8_validate (summary, -1, NULL));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  /* If GIO 2.74 first asks for these after it has guessed a type, it loads its types again and leaks the old.
   */
  g_content_type_get_mime_dirs ();
  g_test_add_func ("/sheets/one-row-reads-the-same-in-any-layout", test_one_row_reads_the_same_in_any_layout);
  g_test_add_func ("/sheets/a-named-encoding-is-used", test_a_named_encoding_is_used);
  g_test_add_func ("/sheets/bad-sheets-are-refused", test_bad_sheets_are_refused);
  g_test_add_func ("/sheets/cells-are-read-as-their-columns-say", test_cells_are_read_as_their_columns_say);
  g_test_add_func ("/sheets/columns-can-be-remapped", test_columns_can_be_remapped);
  g_test_add_func ("/sheets/samples-round-trip", test_samples_round_trip);
  g_test_add_func ("/sheets/any-text-comes-back", test_any_text_comes_back);
  g_test_add_func ("/sheets/a-sheet-may-have-rows-up-to-the-limit",
                   test_a_sheet_may_have_rows_up_to_the_limit);
  g_test_add_func ("/sheets/a-damaged-file-is-read-or-refused", test_a_damaged_file_is_read_or_refused);
  return g_test_run ();
}
