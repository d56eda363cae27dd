/* Sheets as people lay them out: which rows are data, what each column is, and what is asked or listed. */
#include "formats/sheets/fray-import.h"
#include "support/support.h"

typedef struct {
  const char *sheet;
  const char *changes; /* "ID.KEY=VALUE;" for each, with no "stats."; or part of an error, after "!". */
  const char *listed;  /* The cells of the warnings, set apart by spaces. NULL for none. */
  const char *table;   /* NULL for fighters. */
} Case;

static FrayImport *
read_sheet (const char *table, const char *text, GError **error)
{
  g_autoptr (FrayValue) pack =
    json ("{'format': 'fray-pack', 'version': 1, 'id': 'p',"
          "'stats': [{'id': 'hp', 'kind': 'pool'}, {'id': 'atk'}, {'id': 'atk_growth'}, {'id': 'min_speed'},"
          "  {'id': 'speed_max'}, {'id': 'reach', 'kind': 'choice', 'values': ['long', 'short']}],"
          "'skills': [{'id': 'karate_chop'}],"
          "'fighters': [{'id': 'knight', 'name': 'Knight'}, {'id': 'troll', 'name': 'Troll'}]}");
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  return fray_import_read (pack, table ? table : "fighters", bytes, "f", NULL, NULL, error);
}

static void
check_preview (const FrayImport *import, const Case *expected)
{
  g_autoptr (FrayImportPreview) preview = fray_import_preview (import, NULL);
  g_autoptr (GString) errors = g_string_new (NULL);
  g_autoptr (GString) listed = g_string_new (NULL);
  g_autoptr (GString) changes = g_string_new (NULL);

  for (guint i = 0; i < preview->problems->len; i++) {
    const FrayImportProblem *problem = &g_array_index (preview->problems, FrayImportProblem, i);
    g_autofree char *line = fray_import_describe (import, problem);
    g_autofree char *place = fray_sheet_describe_place (import->sheet, problem->row, problem->column);
    if (problem->is_error)
      g_string_append (errors, line);
    else
      g_string_append_printf (listed, "%s%s", listed->len > 0 ? " " : "", place);
  }
  for (guint i = 0; i < preview->changes->len; i++) {
    const FrayImportChange *change = &g_array_index (preview->changes, FrayImportChange, i);
    g_string_append_printf (changes, "%s.%s=%s;", change->id, change->key, change->after);
  }
  g_string_replace (changes, "stats.", "", 0);

  g_test_message ("%s", expected->sheet);
  if (*expected->changes == '!') {
    assert_contains (errors->str, expected->changes + 1);
    g_assert_null (preview->root);
    return;
  }
  g_assert_cmpstr (errors->str, ==, "");
  g_assert_cmpstr (changes->str, ==, expected->changes);
  g_assert_cmpstr (listed->str, ==, expected->listed ? expected->listed : "");
}

static void
test_cases (gconstpointer cases)
{
  for (const Case *each = cases; each->sheet; each++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (FrayImport) import = read_sheet (each->table, each->sheet, &error);
    if (error && *each->changes == '!') {
      assert_contains (error->message, each->changes + 1);
      continue;
    }
    g_assert_no_error (error);
    check_preview (import, each);
  }
}

/* clang-format off */
static const Case decimal_marks[] = {
  { "id\thp\nknight\t1.500\n", "!B2: error: hp: “1.500” is 1.5 if the decimal mark is a point, and 1500 if" },
  { "id,hp\nknight,1.500\n", "!B2: error: hp: “1.500” is 1.5 if" },
  { "id,hp\nknight,\"1,125\"\n", "!is 1125 if the decimal mark is a point, and 1.125 if" },
  { "id|hp\nknight|1,125\n", "!is 1125 if" },
  { "[{\"id\": \"knight\", \"hp\": \"1.500\"}]", "![0].hp: error: hp: “1.500” is 1.5 if" },
  { "[{\"id\": \"knight\", \"hp\": 1.125}]", "knight.hp=1.125;" },
  { "id\thp\tatk\nknight\t1.500\t0,5\n", "knight.hp=1500;knight.atk=0.5;" },
  { "id;hp;atk\nknight;1.500;0.5\n", "knight.hp=1.5;knight.atk=0.5;" },
  { "id;hp;atk\nknight;1.500;0.5\ntroll;;0,5\n", "!B2: error" },
  { "id;hp;list\nknight;1.500;1,2\n", "!B2: error" },
  { "id;stat;value\nknight;hp;1.500\nknight;atk;0,5\n", "knight.hp=1500;knight.atk=0.5;" },
  { NULL },
};

static const Case label_rows[] = {
  { "id,hp,atk\nType,int,int\nknight,1,\n", "knight.hp=1;", "A2" },
  { "id,name,hp\nstr,str,int\nboth,both,both\n编号,名字,血量\nknight,,1\n", "knight.hp=1;", "A2 A3 A4" },
  { "id,name,hp\nc,cs,s\nknight,,1\n", "knight.hp=1;", "A2" },
  { "id,hp,atk\nExport,Common,Editor\nknight,1,\n", "knight.hp=1;", "A2" },
  { "id,name,hp\nUnique key,Shown to players,Hit points\nknight,,1\n", "knight.hp=1;", "A2" },
  { "id,hp,atk\nWho,Hit points,Strength of a blow\nknight,1,\n", "knight.hp=1;", "A2" },
  { "id,hp\nWer,Leben\nMonsterId,int\nknight,1\n", "knight.hp=1;", "A2 A3" },
  { "id,hp,atk\n,(points),(per blow)\nknight,1,\n", "knight.hp=1;", "B2" },
  { "| id | hp |\n|---|---|\n| knight | 1 |\n", "knight.hp=1;", "B2" },
  { "id,name\nint,string\nfly,Fly\n", "fly.id=fly;fly.name=Fly;", "A2", "skills" },
  { "id,name\nstring,string\nfly,Fly\n", "fly.id=fly;fly.name=Fly;", "A2", "skills" },
  { "id,name\nType,string\nfly,Fly\n", "fly.id=fly;fly.name=Fly;", "A2", "skills" },
  /* Rows of data that look like those. */
  { "id,name\nint,INT\nstr,STR\n", "int.id=int;int.name=INT;str.id=str;str.name=STR;", NULL, "stats" },
  { "id,name\nstr,STR\n", "str.id=str;str.name=STR;", NULL, "stats" },
  { "id,name,kind\nint,Intellect,number\n", "int.id=int;int.name=Intellect;int.kind=number;", NULL, "stats" },
  { "id,name\nfloat,Float\n", "float.id=float;float.name=Float;", NULL, "skills" },
  { "id,name\nclient,Client\n", "client.id=client;client.name=Client;" },
  { "id,name\ntitle,Champion\n", "title.id=title;title.name=Champion;" },
  { "id,reach\ndouble,long\n", "double.id=double;double.reach=long;" },
  { "id,hp\nint,5\n", "int.id=int;int.hp=5;" },
  { "id,hp,atk\nbat,lots,many\n", "!B2: error: hp: “lots” is not a number" },
  { "name,hp,atk\nBat,TBD,n/a\n", "!B2: error" },
  { "name,hp\nUnit Zero,5\n", "unit_zero.id=unit_zero;unit_zero.name=Unit Zero;unit_zero.hp=5;" },
  { NULL },
};

static const Case notes[] = {
  { "name,hp\nKnight,1\n\nLast updated 3 May\n", "knight.hp=1;", "A4" },
  { "id,hp\nknight,1\n* estimated\n", "knight.hp=1;", "A3" },
  { "id,hp,atk\nknight,1,\n\nSource:,the wiki\nVersion,3\n", "knight.hp=1;", "A4 A5" },
  { "name,hp\nKnight,1\n\nChecked on the third, by Ann\n", "knight.hp=1;", "A4" },
  { "id,hp\nknight,1\n,not final\n", "knight.hp=1;", "B3" },
  { "id,hp,#memo\nknight,1,\n,,ask Ann\n# troll,2\n", "knight.hp=1;", "C3 A4" },
  { "Heroes\nname,hp\nKnight,1\n\nMonsters\nname,hp\nTroll,2\n", "knight.hp=1;troll.hp=2;", "A1 A5 A6" },
  { "id,hp\nHeroes\nknight,1\n怪物\ntroll,2\n", "knight.hp=1;troll.hp=2;", "A2 A4" },
  { "id,hp\nstring,int\nknight,1\nmonsters\nid,hp\nstring,int\ntroll,2\n", "knight.hp=1;troll.hp=2;", "A2 A4 A5 A6" },
  { "name,hp\nTroll\nTroll,2\n", "troll.hp=2;", "A2" },
  /* Rows that have no values yet. */
  { "id,hp\nknight,1\nbat,\n", "knight.hp=1;bat.id=bat;" },
  { "name,hp\nKnight,1\nTroll,\n", "knight.hp=1;" },
  { "name\nBat\nRat\n", "bat.id=bat;bat.name=Bat;rat.id=rat;rat.name=Rat;" },
  { NULL },
};

static const Case summaries[] = {
  { "name,hp\nKnight,5\nTroll,70\nMin,5\nMax,70\nAvg,37.5\n", "knight.hp=5;troll.hp=70;", "A4 A5 A6" },
  { "id,hp\nknight,5\ntroll,70\nmax,70\n", "knight.hp=5;troll.hp=70;", "A4" },
  { "id,hp\nknight,5\ntroll,70\nmean,38\ncount,2\n", "knight.hp=5;troll.hp=70;", "A4 A5" },
  { "name,hp\nKnight,5\nHeroes total,5\nTroll,70\nSubtotal,70\n", "knight.hp=5;troll.hp=70;", "A3 A5" },
  { "name,hp\nKnight,5\nMin,1\nMax,99\n", "knight.hp=5;", "A3 A4" },
  { "name;hp;atk\nKnight;1.500;0,5\nTroll;900;\nMax;1.500;\n", "knight.hp=1500;knight.atk=0.5;troll.hp=900;", "A4" },
  { "name,hp\nKnight,5\nTotal,=SUM(B2:B2)\nMax,=MAX(B2:B2)\n", "knight.hp=5;", "A3 A4" },
  { "name,hp\nKnight,5\nMax,=MAX(B2:B2)\n", "knight.hp=5;", "A3" },
  { "name,reach,hp\nKnight,long,5\nMax,0,5\n", "knight.reach=long;knight.hp=5;", "A3" },
  /* Names that are such words. */
  { "name,hp\nKnight,5\nMax,9\nTotal,14\n", "knight.hp=5;max.id=max;max.name=Max;max.hp=9;", "A4" },
  { "id,name,hp\nknight,,5\nmax,Max,5\n", "knight.hp=5;max.id=max;max.name=Max;max.hp=5;" },
  { "name,hp\nKnight,5\nMean Rat,9\n", "knight.hp=5;mean_rat.id=mean_rat;mean_rat.name=Mean Rat;mean_rat.hp=9;" },
  { NULL },
};

static const Case groups[] = {
  { "id,Base,,Growth,\n,hp,atk,hp,atk\nknight,1,2,3,4\n", "knight.hp=1;knight.atk=2;knight.atk_growth=4;", "D2" },
  { ",Growth,Growth,Base,Base\nid,hp,atk,hp,atk\nknight,3,4,1,2\n", "knight.atk_growth=4;knight.hp=1;knight.atk=2;", "B2" },
  { "id,hp,,atk,\n,Base,Growth,Base,Growth\nknight,1,3,2,4\n", "knight.hp=1;knight.atk=2;knight.atk_growth=4;", "C2" },
  { "id,Speed,,Range,\n,Min,Max,Min,Max\nknight,1,2,3,4\n", "knight.min_speed=1;knight.speed_max=2;", "D2 E2" },
  { "id,name,,description,\n,en,fr,en,fr\nknight,,A,,B\n", "knight.name.fr=A;knight.description.fr=B;" },
  { "id,Easy,,Hard,\n,hp,atk,hp,atk\nknight,1,2,3,4\n", "!“Easy hp” and “Hard hp” are both the column stats.hp" },
  { NULL },
};

static const Case ids[] = {
  { "id,hp\nlight-cruiser,1\n", "light_cruiser.id=light_cruiser;light_cruiser.hp=1;", "A2" },
  { "id,skills\nBig Bat,karate-chop\n", "big_bat.id=big_bat;big_bat.skills=karate_chop;", "A2" },
  { "id,extends\nlow-kick,karate-chop\nsweep,low-kick\n",
    "low_kick.id=low_kick;low_kick.extends=karate_chop;sweep.id=sweep;sweep.extends=low_kick;", "A2", "skills" },
  { "id,name\nkarate-chop,Chop\n", "karate_chop.name=Chop;", "A2", "skills" },
  { "id,hp\na-b,1\na_b,2\n", "!A3: error: “a_b” is here twice; the first is in A2" },
  { "id,hp\nknight+,1\n", "!would become the id “knight”, which a row has already" },
  { "id,hp\n???,1\n", "!cannot be an id" },
  { NULL },
};

static const Case long_tables[] = {
  { "id,stat,value\nknight,hp,1\nbat,Max HP,2\nknight,reach,long\nbat,atk,3\n",
    "knight.hp=1;bat.id=bat;bat.hp=2;knight.reach=long;bat.atk=3;" },
  { "Stats\nFighter,Attribute,Amount\nknight,hp,1\nknight,luck,2\n", "knight.hp=1;", "B4 A1" },
  { "id,name,stat,value\nbat,Bat,hp,1\nbat,Bat,atk,2\n", "bat.id=bat;bat.name=Bat;bat.hp=1;bat.atk=2;" },
  { "name,value,stat\nBat,1,hp\nBat,2,atk\n", "bat.id=bat;bat.name=Bat;bat.hp=1;bat.atk=2;" },
  { "[{\"id\": \"knight\", \"stat\": \"hp\", \"value\": 1}]", "knight.hp=1;" },
  { "id,stat,value\nknight,hp,1\nknight,hp,2\n", "!C3: error: “hp” has another value for the same row in C2" },
  { "id,stat,value\nknight,hp,1\nknight,,2\n", "!B3: error: this row has a value, but does not say of what" },
  { "id,stat,value\nknight,hp,1\nknight,atk,lots\n", "!C3: error: atk: “lots” is not a number" },
  { "id,hp,attribute,value\nknight,1,fire,100\n", "knight.hp=1;", "C1 D1" },
  { NULL },
};

static const Case json_rows[] = {
  { "[null, {\"id\": \"knight\", \"hp\": 1}, {\"atk\": \"2\", \"id\": 7, \"hp\": null}]", "knight.hp=1;7.id=7;7.atk=2;" },
  { "{\"$schema\": \"x\", \"knight\": {\"hp\": 1}, \"bat\": {}}", "knight.hp=1;bat.id=bat;" },
  { "{\"knight\": {\"stats\": {\"hp\": 1}, \"name\": {\"fr\": \"A\"}}}", "knight.hp=1;knight.name.fr=A;" },
  { "{\"version\": 2, \"items\": [{\"a\": 1}], \"units\": [{\"id\": \"knight\", \"hp\": 1}]}", "knight.hp=1;" },
  { "{\"skills\": {\"a\": {}}, \"fighters\": {\"knight\": {\"hp\": 1}}}", "knight.hp=1;" },
  { "// mine\n[{\"id\": \"knight\", \"baseStats\": {\"hp\": 1}, \"stats\": []},]", "knight.hp=1;" },
  { "[{\"id\": \"knight\", \"skills\": [\"karate-chop\"], \"x-art\": {\"by\": 1}}]",
    "knight.skills=karate_chop;knight.x-art={ \"by\": 1 };" },
  { "[[\"id\", \"hp\"], [\"knight\", 1]]", "knight.hp=1;" },
  { "[{\"name\": \"Total\", \"hp\": 1}, {\"name\": \"Bat\"}]",
    "total.id=total;total.name=Total;total.hp=1;bat.id=bat;bat.name=Bat;" },
  { "{\"knight\": {\"hp\": \"lots\"}}", "!f: knight.hp: error" },
  { "[{\"id\": \"knight\"},\n5]", "!“[1]”, on line 2, is not in { }" },
  { "[{\"id\": \"knight\"}", "!1:18: expected" },
  { "[Draft] Heroes\nid,hp\nknight,1\n", "knight.hp=1;", "A1" },
  { NULL },
};

static const Case other_files[] = {
  { "{\"format\": \"fray-pack\"}", "!this is not a sheet (a Fray pack)" },
  { "{\"format\": \"fray-replay\"}", "!a Fray replay" },
  { "<!DOCTYPE html><table>", "!XML or HTML" },
  { "{\\rtf1 id,hp}", "!RTF" },
  { "|j|Ann\n|player|p1|Ann|\n", "!a battle log" },
  { NULL },
};
/* clang-format on */

static void
test_kept_rows (void)
{
  Case kept = { "name,hp\nKnight,5\nMax,5\nBat\n", "knight.hp=5;max.id=max;max.name=Max;max.hp=5;", "A4" };
  g_autoptr (FrayImport) import = read_sheet (NULL, kept.sheet, NULL);

  fray_import_keep_row (import, 2);
  check_preview (import, &kept);
}

static void
test_long_table_gains_a_stat (void)
{
  Case added = { "id,stat,value\nknight,Home,Old Town\nknight,hp,1\ntroll,Home,sea\n",
                 "knight.home=old_town;knight.hp=1;troll.home=sea;" };
  g_autoptr (FrayImport) import = read_sheet (NULL, added.sheet, NULL);

  g_assert_cmpstr (import->mappings[3].title, ==, "Home");
  import->mappings[3].action = FRAY_MAP_NEW_STAT;
  check_preview (import, &added);
  g_autoptr (FrayImportPreview) preview = fray_import_preview (import, NULL);
  g_assert_cmpuint (preview->changed, ==, 2);
  g_assert_cmpuint (preview->unchanged, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/layouts/decimal-marks", decimal_marks, test_cases);
  g_test_add_data_func ("/layouts/label-rows", label_rows, test_cases);
  g_test_add_data_func ("/layouts/notes", notes, test_cases);
  g_test_add_data_func ("/layouts/summaries", summaries, test_cases);
  g_test_add_data_func ("/layouts/groups", groups, test_cases);
  g_test_add_data_func ("/layouts/ids", ids, test_cases);
  g_test_add_data_func ("/layouts/long-tables", long_tables, test_cases);
  g_test_add_data_func ("/layouts/json-rows", json_rows, test_cases);
  g_test_add_data_func ("/layouts/other-files", other_files, test_cases);
  g_test_add_func ("/layouts/kept-rows", test_kept_rows);
  g_test_add_func ("/layouts/long-table-gains-a-stat", test_long_table_gains_a_stat);
  return g_test_run ();
}
