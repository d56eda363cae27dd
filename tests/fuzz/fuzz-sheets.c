/* CSV, XLSX, ODS and JSON rows. A sheet that is read comes back the same from its own export; importing it
 * gives a pack that can be saved; and importing it again changes nothing. */
#include "fuzz.h"

#include "files/fray-file.h"
#include "formats/sheets/fray-import.h"
#include "formats/text/fray-encoding.h"

#include <archive.h>
#include <archive_entry.h>

#define MOST_CELLS 20000 /* Past this, a sheet is only read. */

static const char *const tables[] = { "fighters", "skills", "effects", "stats", "encounters", NULL };

/* clang-format off */
static const char *const csv_words[] = {
  ",", ";", "\t", "\"", "\"\"", "\r\n", "\r", "#", "sep=;\n", "\xef\xbb\xbf", "\xff\xfe", "\xc9\xfa\xc3\xfc",
  "\xe9", "id", "name", "name.zh_CN", "HP", "Max HP", "stats.hp", "params.new", "x-note", "tags", "extends",
  "int", "string", "0,5", "1,200", "1.200,5", "1 200", "30%", "１２", "007", "-0", "1e999", "95040.000000000015",
  "#VALUE!", "=1+1", "'=1", "yes", "TRUE", "[1]", "{}", "null", "a, b", " ", "_x0041_", "\x01",
  "stat", "value", "Base", "Growth", "Type", "both", "Total", "Min", "Max", "Note:", "a-b", "Fire+", NULL,
};

static const char *const xlsx_words[] = {
  "s", "b", "d", "e", "n", "str", "inlineStr", "A1", "B2", "XFD1", "A200000", "A1:C9", "0", "1", "14", "164",
  "4294967295", "-1", "1e999", "nan", "0x10", "000", "hidden", "../x", "/", "_x000D_", "_xD800_", "&#0;", "&amp;",
  "<![CDATA[x]]>", "<f>1</f>", "<c><v>1</v></c>", "<row>", "<rPh><t>x</t></rPh>", "\xff", "\xef\xbb\xbf", NULL,
};

static const char *const ods_words[] = {
  "float", "percentage", "boolean", "date", "string", "true", "false", "0", "1", "3", "007", "16384", "1048576",
  "4294967295", "-1", "1e999", "nan", "Err:502", "hidden", "<t:p>", "</t:p>", "<t:s t:c=\"9\"/>", "<t:table>",
  "<t:table-row>", "<t:table-cell/>", "<t:covered-table-cell/>", "<o:annotation/>", "&#0;", "\xff", NULL,
};
/* clang-format on */

static FrayValue *
duel (void)
{
  static FrayValue *pack;
  if (!pack)
    pack = fray_samples_load ("duel");
  return pack;
}

static void
check_export (const FraySheet *sheet, FraySheetFormat format)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = fray_sheet_write (sheet, format, notes, &error);
  FraySheetOptions options = { "UTF-8", format == FRAY_SHEET_CSV ? ',' : '\t' };

  g_assert_no_error (error);
  g_autoptr (FraySheet) read = fray_sheet_read (bytes, NULL, &options, NULL, &error);
  for (guint row = 0; notes->len == 0 && row < sheet->n_rows; row++)
    for (guint column = 0; column < fray_sheet_get_width (sheet, row); column++) {
      const char *text = fray_sheet_get (sheet, row, column);
      fuzz_check_text (g_strdup (text));
      /* Reading makes a line break within a cell plain. */
      if (!*text || strstr (text, "\r\n") || fray_sheet_get_kind (sheet, row, column) != FRAY_CELL_TEXT)
        continue;
      g_assert_no_error (error);
      g_assert_cmpstr (fray_sheet_get (read, row, column), ==, text);
    }
}

static FrayImportPreview *
preview (FrayValue *pack, const char *table, GBytes *input, gboolean adds_stats)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayImport) import = fray_import_read (pack, table, input, "sheet", NULL, NULL, &error);

  /* Another worksheet than the first may be damaged. */
  if (!import) {
    fuzz_refused (error);
    return NULL;
  }
  for (guint i = 0; adds_stats && fray_import_takes_stats (import) && i < import->n_mappings; i++)
    if (import->mappings[i].action == FRAY_MAP_UNKNOWN)
      import->mappings[i].action = FRAY_MAP_NEW_STAT;
  FrayImportPreview *result = fray_import_preview (import, NULL);
  for (guint i = 0; i < result->problems->len; i++)
    fuzz_check_text (fray_import_describe (import, &g_array_index (result->problems, FrayImportProblem, i)));
  g_assert_true ((result->root == NULL) == (result->errors > 0));
  return result;
}

static gboolean
renames_a_row (const FrayImportPreview *result)
{
  for (guint i = 0; i < result->changes->len; i++) {
    const FrayImportChange *change = &g_array_index (result->changes, FrayImportChange, i);
    if (!change->is_new && g_str_has_prefix (change->key, "name"))
      return TRUE;
  }
  return FALSE;
}

static void
check_readings (GBytes *input)
{
  g_autoptr (GPtrArray) readings = fray_encoding_list_readings (input);
  for (guint i = 0; i < readings->len; i++)
    fuzz_check_text (g_strdup (((FrayReading *) readings->pdata[i])->sample));
}

static gboolean
run (GBytes *input)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GRand) dice = fuzz_dice (input);
  g_autoptr (FraySheet) sheet = fray_sheet_read (input, "sheet", NULL, NULL, &error);

  if (error && error->domain == FRAY_ENCODING_ERROR)
    check_readings (input);
  if (!sheet)
    return fuzz_refused (error);
  if ((gsize) sheet->n_rows * sheet->n_columns > MOST_CELLS)
    return TRUE;
  check_export (sheet, FRAY_SHEET_CSV);
  if (fuzz_below (dice, 4) == 0)
    check_export (sheet, fuzz_below (dice, 2) ? FRAY_SHEET_TSV : FRAY_SHEET_XLSX);

  /* The table follows from the first row, so that a mutant mostly goes where its seed did. */
  const char *table = fuzz_pick (dice, tables);
  for (guint i = 0; tables[i]; i++)
    if (strstr (fray_sheet_get (sheet, 0, 0), tables[i]))
      table = tables[i];
  gboolean adds_stats = fuzz_below (dice, 4) == 0;
  g_autoptr (FrayImportPreview) first = preview (duel (), table, input, adds_stats);
  if (!first || !first->root || first->changes->len == 0)
    return TRUE;
  fuzz_check_json (fray_value_get (first->root, table));
  /* New stats may change which row is the header, and new names which cell finds a row. */
  g_autoptr (FrayImportPreview) second =
    adds_stats || renames_a_row (first) ? NULL : preview (first->root, table, input, FALSE);
  if (second && second->root)
    fuzz_check_same (fray_value_get (second->root, table), fray_value_get (first->root, table));
  return TRUE;
}

static GBytes *
export_table (const char *table, FraySheetFormat format)
{
  g_autoptr (FraySheet) plain = fray_sheet_from_table (duel (), table, NULL);
  g_autoptr (FraySheet) sheet = fray_sheet_new ();

  fray_sheet_set (sheet, 0, 0, table, FRAY_CELL_TEXT, NULL);
  for (guint row = 0; row < MIN (plain->n_rows, 4); row++)
    for (guint column = 0; column < plain->n_columns; column++)
      fray_sheet_set (sheet, row + 1, column, fray_sheet_get (plain, row, column),
                      fray_sheet_get_kind (plain, row, column), NULL);
  return fray_sheet_write (sheet, format, NULL, NULL);
}

static void
seed_csv (GPtrArray *seeds)
{
  static const char typed[] =
    "fighters\nName;Id;Max HP;#note;Luck\ntext;key;int;;float\n小鬼;imp;1.200;x;0,5\n";
  static const char *const encodings[] = { "UTF-8", "UTF-16", "GB18030" };
  static const char *const layouts[] = {
    "fighters\nid,stat,value\nimp,hp,1\nimp,luck,2\nlight-cruiser,type,fire\n",
    "fighters\nname,Base,,Growth,\n,hp,dodge,hp,dodge\nType,int,int,int,int\nImp,1,2,3,4\n\nBig\nRat,5,6,7,8\nMax,5,6,7,8\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (layouts); i++)
    g_ptr_array_add (seeds, fuzz_bytes (g_strdup (layouts[i])));
  for (guint i = 0; tables[i]; i++)
    g_ptr_array_add (seeds, export_table (tables[i], i % 2 ? FRAY_SHEET_TSV : FRAY_SHEET_CSV));
  for (guint i = 0; i < G_N_ELEMENTS (encodings); i++) {
    gsize length = 0;
    char *text = g_convert (typed, -1, encodings[i], "UTF-8", NULL, &length, NULL);
    g_ptr_array_add (seeds, g_bytes_new_take (text, length));
  }
}

static GBytes *
mutate_csv (GRand *dice, GBytes *input, GBytes *donor)
{
  return fuzz_mutate_pieces (dice, input, donor, fuzz_below (dice, 5) ? ",;\t\r\n" : "\n", csv_words);
}

/* A workbook's parts: each one's name, then its content. Empty if it is no archive. */
static GPtrArray *
unzip (GBytes *bytes)
{
  GPtrArray *parts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  struct archive *archive = archive_read_new ();
  struct archive_entry *entry = NULL;
  char content[1 << 16];

  archive_read_support_format_zip_seekable (archive);
  int status = archive_read_open_memory (archive, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  while (status == ARCHIVE_OK && archive_read_next_header (archive, &entry) == ARCHIVE_OK) {
    la_ssize_t length = archive_read_data (archive, content, sizeof content);
    if (length < 0 || !archive_entry_pathname (entry))
      break;
    g_ptr_array_add (parts, fuzz_bytes (g_strdup (archive_entry_pathname (entry))));
    g_ptr_array_add (parts, g_bytes_new (content, length));
  }
  archive_read_free (archive);
  return parts;
}

static la_ssize_t
append (struct archive *archive, void *out, const void *data, size_t length)
{
  g_string_append_len (out, data, (gssize) length);
  return (la_ssize_t) length;
}

static GBytes *
zip (const GPtrArray *parts)
{
  GString *out = g_string_new (NULL);
  struct archive *archive = archive_write_new ();

  archive_write_set_format_zip (archive);
  archive_write_zip_set_compression_store (archive);
  archive_write_set_bytes_per_block (archive, 0);
  archive_write_open (archive, out, NULL, append, NULL);
  for (guint i = 0; i < parts->len; i += 2) {
    struct archive_entry *entry = archive_entry_new ();
    g_autofree char *name = fuzz_text (parts->pdata[i]);
    gsize length = g_bytes_get_size (parts->pdata[i + 1]);
    archive_entry_set_pathname (entry, name);
    archive_entry_set_filetype (entry, AE_IFREG);
    archive_entry_set_size (entry, (la_int64_t) length);
    if (archive_write_header (archive, entry) == ARCHIVE_OK && length > 0)
      archive_write_data (archive, g_bytes_get_data (parts->pdata[i + 1], NULL), length);
    archive_entry_free (entry);
  }
  archive_write_free (archive);
  return g_string_free_to_bytes (out);
}

static void
seed_xlsx (GPtrArray *seeds)
{
  /* What spreadsheets write and Fray does not: shared and rich strings, styles, formulas, merges. */
  /* clang-format off */
  static const char *const texts[] = {
    "_rels/.rels", "<R><Relationship Id=\"r\" Type=\"/officeDocument\" Target=\"xl/w.xml\"/></R>",
    "xl/w.xml", "<w><sheet name=\"h\" state=\"hidden\" r:id=\"a\"/><sheet name=\"s\" r:id=\"a\"/><sheet name=\"t\" r:id=\"a\"/></w>",
    "xl/_rels/w.xml.rels", "<R><Relationship Id=\"a\" Type=\"/worksheet\" Target=\"s.xml\"/>"
    "<Relationship Id=\"b\" Type=\"/styles\" Target=\"y.xml\"/><Relationship Id=\"c\" Type=\"/sharedStrings\" Target=\"/xl/t.xml\"/></R>",
    "xl/y.xml", "<y><numFmt numFmtId=\"164\" formatCode=\"000\"/><numFmt numFmtId=\"165\" formatCode=\"[Red]&quot;d&quot;\\y0.0\"/>"
    "<cellXfs><xf numFmtId=\"0\"/><xf numFmtId=\"164\"/><xf numFmtId=\"14\"/><xf numFmtId=\"165\"/></cellXfs></y>",
    "xl/t.xml", "<sst><si><t>fighters</t></si><si><r><t>i</t></r><r><t>d</t></r><rPh><t>x</t></rPh></si><si><t>h_x0070_</t></si></sst>",
    "xl/s.xml", "<ws><row r=\"1\"><c r=\"A1\" t=\"s\"><v>0</v></c></row><row><c t=\"s\"><v>1</v></c><c t=\"s\"><v>2</v></c></row>"
    "<row r=\"3\"><c r=\"A3\" s=\"1\"><v>7</v></c><c r=\"B3\" s=\"3\"><f>1+1</f><v>2.5</v></c><c s=\"2\"><v>45000</v></c></row>"
    "<row><c t=\"inlineStr\"><is><t>imp</t></is></c><c r=\"C4\" t=\"b\"><v>1</v></c><c><f t=\"array\" ref=\"D4:E4\">A1</f><v>0</v></c></row><sheetCalcPr fullCalcOnLoad=\"1\"/><mergeCell ref=\"B3:B4\"/></ws>",
  };
  /* clang-format on */
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_ptr_array_add (parts, fuzz_bytes (g_strdup (texts[i])));
  g_ptr_array_add (seeds, zip (parts));
  g_ptr_array_add (seeds, export_table ("fighters", FRAY_SHEET_XLSX));
  g_ptr_array_add (seeds, export_table ("stats", FRAY_SHEET_XLSX));
}

static void
seed_ods (GPtrArray *seeds)
{
  /* clang-format off */
  static const char content[] =
    "<d><s:style s:name=\"hidden\"><s:table-properties t:display=\"false\"/></s:style>"
    "<t:table t:name=\"h\" t:style-name=\"hidden\"/><t:table t:name=\"s\">"
    "<t:table-row t:number-rows-repeated=\"2\"><t:table-cell><t:p>fighters</t:p></t:table-cell></t:table-row>"
    "<t:table-row><t:table-cell><t:p>i<t:span>d</t:span></t:p></t:table-cell><t:table-cell o:string-value=\"hp\"/></t:table-row>"
    "<t:table-row><t:table-cell o:value-type=\"float\" o:value=\"7\"><t:p>007</t:p></t:table-cell>"
    "<t:table-cell t:number-rows-spanned=\"2\" t:formula=\"1\" o:value-type=\"float\" o:value=\"2.5\"/>"
    "<t:table-cell t:number-columns-repeated=\"2\" o:value-type=\"boolean\" o:boolean-value=\"true\"/></t:table-row>"
    "<t:table-row><t:table-cell><o:annotation><t:p>x</t:p></o:annotation><t:p>a<t:s t:c=\"2\"/>b</t:p></t:table-cell>"
    "<t:covered-table-cell/><t:table-cell t:formula=\"1\"/></t:table-row></t:table><t:table t:name=\"t\"/></d>";
  /* clang-format on */
  const char *texts[] = { "mimetype", "application/vnd.oasis.opendocument.spreadsheet", "content.xml",
                          content };
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_ptr_array_add (parts, fuzz_bytes (g_strdup (texts[i])));
  g_ptr_array_add (seeds, zip (parts));
}

static GBytes *
mutate_workbook (GRand *dice, GBytes *input, const char *const *words)
{
  g_autoptr (GPtrArray) parts = unzip (input);
  guint count = parts->len / 2, how = fuzz_below (dice, 8);

  if (count == 0)
    return NULL;
  /* The worksheet comes last. */
  gpointer *part = &parts->pdata[(fuzz_below (dice, 2) ? count - 1 : fuzz_below (dice, count)) * 2 + 1];
  g_autoptr (GBytes) old = *part;
  *part = how == 0 ? fuzz_mutate_bytes (dice, old, words)
                   : fuzz_mutate_pieces (dice, old, old, how < 3 ? "<" : "<>\"", how < 6 ? words : csv_words);
  return zip (parts);
}

static GBytes *
mutate_xlsx (GRand *dice, GBytes *input, GBytes *donor)
{
  return mutate_workbook (dice, input, xlsx_words);
}

static GBytes *
mutate_ods (GRand *dice, GBytes *input, GBytes *donor)
{
  return mutate_workbook (dice, input, ods_words);
}

static void
seed_json_rows (GPtrArray *seeds)
{
  static const char *const texts[] = {
    "[null, {'id': 1, 'name': 'Imp', 'hp': '5', 'base': {'dodge': 2}, 'skills': ['lance', 2], 'x-a': {}}]",
    "{'imp': {'name': {'en': 'Imp'}, 'stats': {'hp': 5}, 'params': []}, 'a-b': {'id': 'c', 'boss': true}}",
    "{'version': 1, 'rows': [{'id': 'imp', 'stat': 'hp', 'value': 1}], 'fighters': {'imp': {'hp': 2}}}",
    "[['id', 'hp'], ['imp', 1]]",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_ptr_array_add (seeds, fuzz_bytes (g_strdelimit (g_strdup (texts[i]), "'", '"')));
}

static gboolean
run_workbook (GBytes *input)
{
  return g_bytes_get_size (input) > 2 && memcmp (g_bytes_get_data (input, NULL), "PK", 2) == 0 && run (input);
}

const FuzzTarget fuzz_csv = { "csv", run, seed_csv, mutate_csv, csv_words, 200 };
const FuzzTarget fuzz_xlsx = { "xlsx", run_workbook, seed_xlsx, mutate_xlsx, xlsx_words, 100 };
const FuzzTarget fuzz_ods = { "ods", run_workbook, seed_ods, mutate_ods, ods_words, 100 };
const FuzzTarget fuzz_json_rows = {
  "json-rows", run, seed_json_rows, fuzz_mutate_json, fuzz_json_words, 100
};
