/* Reads one worksheet of an XLSX workbook. */
#include "base/fray-value.h"
#include "formats/sheets/fray-workbook-private.h"

#include <glib/gi18n.h>

/* How a cell's style shows a number: as a date, or padded with zeros to this many digits. */
#define SHOWN_AS_DATE (-1)

typedef struct {
  guint top, left, bottom, right;
} Range;

typedef struct {
  FrayWorkbook book;

  char *folder;         /* That the relationships being read start from. */
  GHashTable *parts;    /* Paths, by relationship id and by the last word of its type. */
  GHashTable *page_ids; /* Relationship ids by worksheet name. */
  GStrvBuilder *pages;  /* The visible ones. */
  GHashTable *formats;  /* Custom format codes by id. */
  GArray *styles;       /* Of int: see SHOWN_AS_DATE. */
  GPtrArray *strings;
  gboolean in_cell_styles, in_phonetics, in_text;

  GString *text;
  guint row, column, next_row, next_column, style;
  char type[16];
  gboolean has_formula, has_value;
  Range formula_range; /* The cells that the formula fills. */

  /* A program that writes formulas but cannot work them out stores 0 or nothing as each result, and marks
   * the workbook for recalculation. The mark may come after the cells. */
  gboolean needs_recalculation;
  GArray *empty_results; /* Of Range. */
} Reader;

static gboolean
read_address (const char *text, guint *row, guint *column)
{
  guint letters = 0;
  for (; g_ascii_isalpha (*text) && letters <= FRAY_SHEET_MAX_COLUMNS; text++)
    letters = letters * 26 + (g_ascii_toupper (*text) - 'A' + 1);
  if (letters == 0 || fray_xml_whole (text) == 0)
    return FALSE;
  *row = fray_xml_whole (text) - 1;
  *column = letters - 1;
  return TRUE;
}

/* The character of the _xHHHH_ escape at @text, or -1. */
static int
escaped_character (const char *text)
{
  if (text[0] != '_' || text[1] != 'x' || strspn (text + 2, "0123456789abcdefABCDEF") != 4 || text[6] != '_')
    return -1;
  return (int) g_ascii_strtoull (text + 2, NULL, 16);
}

static char *
unescape (const char *text)
{
  GString *plain = g_string_sized_new (strlen (text));
  for (const char *at = text; *at; at++) {
    int letter = escaped_character (at);
    if (letter > 0 && g_unichar_validate (letter)) {
      g_string_append_unichar (plain, letter);
      at += 6;
    } else {
      g_string_append_c (plain, *at);
    }
  }
  return g_string_free (plain, FALSE);
}

/* The built-in formats of dates and times, with those of East Asian locales. */
static gboolean
is_date_format_id (guint id)
{
  static const guint spans[][2] = { { 14, 22 }, { 27, 36 }, { 45, 47 }, { 50, 58 } };

  for (guint i = 0; i < G_N_ELEMENTS (spans); i++)
    if (id >= spans[i][0] && id <= spans[i][1])
      return TRUE;
  return FALSE;
}

/* Whether @code has a letter for a part of a date or a time, outside quotes, brackets and escapes. */
static gboolean
is_date_format_code (const char *code)
{
  for (const char *at = code; *at; at++) {
    if (*at == '"' || *at == '[') {
      at = strchr (at + 1, *at == '"' ? '"' : ']');
      if (!at)
        return FALSE;
    } else if (strchr ("\\_*", *at) && at[1]) {
      at++;
    } else if (strchr ("dmyhs", g_ascii_tolower (*at))) {
      return TRUE;
    }
  }
  return FALSE;
}

static int
read_style (Reader *reader, const char *format_id)
{
  const char *code = g_hash_table_lookup (reader->formats, format_id);

  if (!code)
    return is_date_format_id (fray_xml_whole (format_id)) ? SHOWN_AS_DATE : 0;
  gboolean is_all_zeros = !code[strspn (code, "0")];
  if (is_all_zeros)
    return (int) MIN (strlen (code), 20);
  return is_date_format_code (code) ? SHOWN_AS_DATE : 0;
}

static void
add_relationship (Reader *reader, const char **names, const char **values)
{
  g_autofree char *path =
    g_canonicalize_filename (fray_xml_attribute (names, values, "Target"), reader->folder);
  const char *type = strrchr (fray_xml_attribute (names, values, "Type"), '/');

  /* Within a zip, folders end in a slash on any system. */
  g_strdelimit (path, G_DIR_SEPARATOR_S, '/');
  g_hash_table_insert (reader->parts, g_strdup (fray_xml_attribute (names, values, "Id")), g_strdup (path));
  if (type)
    g_hash_table_insert (reader->parts, g_strdup (type), g_strdup (path));
}

/* "A1:C9", or one address. */
static gboolean
read_range (const char *text, Range *range)
{
  const char *colon = strchr (text, ':');
  return read_address (text, &range->top, &range->left) &&
         read_address (colon ? colon + 1 : text, &range->bottom, &range->right);
}

static gboolean
is_true (const char *text)
{
  return *text == '1' || *text == 't';
}

static void
fill_merge (Reader *reader, const char *text, GError **error)
{
  Range range;
  if (read_range (text, &range))
    fray_workbook_fill_down (&reader->book, range.top, range.left, range.bottom, error);
}

/* Once the workbook is known to need recalculation, the results that may be placeholders count as missing. */
static void
drop_placeholders (Reader *reader, GError **error)
{
  for (guint i = 0; reader->needs_recalculation && i < reader->empty_results->len; i++) {
    Range range = g_array_index (reader->empty_results, Range, i);
    for (guint row = range.top; row <= range.bottom; row++)
      for (guint column = range.left; column <= range.right; column++)
        if (!fray_workbook_set_cell (&reader->book, row, column, "=", FRAY_CELL_UNCOMPUTED, error))
          return;
  }
  if (reader->needs_recalculation)
    g_array_set_size (reader->empty_results, 0);
}

static void
start_formula (Reader *reader, const char **names, const char **values)
{
  Range *range = &reader->formula_range;
  gboolean is_array = g_str_equal (fray_xml_attribute (names, values, "t"), "array");

  reader->has_formula = TRUE;
  if (!is_array || !read_range (fray_xml_attribute (names, values, "ref"), range) ||
      range->left > range->right)
    *range = (Range){ reader->row, reader->column, reader->row, reader->column };
}

static void
start_cell (Reader *reader, const char **names, const char **values)
{
  if (!read_address (fray_xml_attribute (names, values, "r"), &reader->row, &reader->column))
    reader->column = reader->next_column;
  reader->next_column = reader->column + 1;
  reader->style = fray_xml_whole (fray_xml_attribute (names, values, "s"));
  g_strlcpy (reader->type, fray_xml_attribute (names, values, "t"), sizeof reader->type);
  reader->has_formula = FALSE;
  reader->has_value = FALSE;
  g_string_truncate (reader->text, 0);
}

static void
end_cell (Reader *reader, GError **error)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE], *end = NULL;
  const char *text = reader->text->str, *type = reader->type;
  gboolean is_number = !*type || g_str_equal (type, "n");
  int shown = reader->style < reader->styles->len ? g_array_index (reader->styles, int, reader->style) : 0;
  g_autofree char *made = NULL;
  FrayCellKind kind = FRAY_CELL_TEXT;

  if (reader->has_formula && (!*text || g_str_equal (text, "0")) && !g_str_equal (type, "s"))
    g_array_append_val (reader->empty_results, reader->formula_range);
  if (!*text) {
    /* Only a formula that gives text can have an empty result. */
    if (reader->has_formula && (is_number || !reader->has_value))
      fray_workbook_set_cell (&reader->book, reader->row, reader->column, "=", FRAY_CELL_UNCOMPUTED, error);
    return;
  }
  double number = is_number ? g_ascii_strtod (text, &end) : 0;
  if (g_str_equal (type, "s")) {
    if (fray_xml_whole (text) >= reader->strings->len) {
      g_set_error_literal (error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT,
                           _ ("a cell names text that is not there"));
      return;
    }
    text = reader->strings->pdata[fray_xml_whole (text)];
  } else if (g_str_equal (type, "b")) {
    kind = FRAY_CELL_BOOL;
    text = is_true (text) ? "true" : "false";
  } else if (g_str_equal (type, "d") || (is_number && shown == SHOWN_AS_DATE)) {
    kind = FRAY_CELL_DATE;
  } else if (is_number && !*end) {
    kind = FRAY_CELL_NUMBER;
    text = fray_number_format (fray_sheet_tidy_number (number), buffer);
    if (shown > 1 && !text[strspn (text, "0123456789")])
      text = made = g_strdup_printf ("%0*.0f", shown, number);
  } else {
    text = made = unescape (text);
  }
  if (*text)
    fray_workbook_set_cell (&reader->book, reader->row, reader->column, fray_cell_unguard (text), kind,
                            error);
}

/* The parts use different names for their elements, so one pair of handlers reads them all. */
static void
start_element (GMarkupParseContext *context, const char *element, const char **names, const char **values,
               gpointer data, GError **error)
{
  Reader *reader = data;
  const char *name = fray_xml_local_name (element);

  if (g_str_equal (name, "c")) {
    start_cell (reader, names, values);
  } else if (g_str_equal (name, "v") || g_str_equal (name, "t")) {
    reader->in_text = !reader->in_phonetics;
    reader->has_value = TRUE;
  } else if (g_str_equal (name, "f")) {
    start_formula (reader, names, values);
  } else if (g_str_equal (name, "calcPr") || g_str_equal (name, "sheetCalcPr")) {
    reader->needs_recalculation |= is_true (fray_xml_attribute (names, values, "fullCalcOnLoad"));
    drop_placeholders (reader, error);
  } else if (g_str_equal (name, "row")) {
    guint number = fray_xml_whole (fray_xml_attribute (names, values, "r"));
    reader->row = number > 0 ? number - 1 : reader->next_row;
    reader->next_row = reader->row + 1;
    reader->next_column = 0;
  } else if (g_str_equal (name, "si")) {
    g_string_truncate (reader->text, 0);
  } else if (g_str_equal (name, "rPh")) {
    reader->in_phonetics = TRUE;
  } else if (g_str_equal (name, "mergeCell")) {
    fill_merge (reader, fray_xml_attribute (names, values, "ref"), error);
  } else if (g_str_equal (name, "Relationship")) {
    add_relationship (reader, names, values);
  } else if (g_str_equal (name, "sheet")) {
    const char *page = fray_xml_attribute (names, values, "name"),
               *state = fray_xml_attribute (names, values, "state");
    g_hash_table_insert (reader->page_ids, g_strdup (page),
                         g_strdup (fray_xml_attribute (names, values, "id")));
    if (!*state || g_str_equal (state, "visible"))
      g_strv_builder_add (reader->pages, page);
  } else if (g_str_equal (name, "numFmt")) {
    g_hash_table_insert (reader->formats, g_strdup (fray_xml_attribute (names, values, "numFmtId")),
                         g_strdup (fray_xml_attribute (names, values, "formatCode")));
  } else if (g_str_equal (name, "cellXfs")) {
    reader->in_cell_styles = TRUE;
  } else if (g_str_equal (name, "xf") && reader->in_cell_styles) {
    int shown = read_style (reader, fray_xml_attribute (names, values, "numFmtId"));
    g_array_append_val (reader->styles, shown);
  }
}

static void
end_element (GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
  Reader *reader = data;
  const char *name = fray_xml_local_name (element);

  reader->in_text = FALSE;
  if (g_str_equal (name, "c"))
    end_cell (reader, error);
  else if (g_str_equal (name, "sheetData"))
    drop_placeholders (reader, error);
  else if (g_str_equal (name, "si"))
    g_ptr_array_add (reader->strings, unescape (reader->text->str));
  else if (g_str_equal (name, "rPh"))
    reader->in_phonetics = FALSE;
  else if (g_str_equal (name, "cellXfs"))
    reader->in_cell_styles = FALSE;
}

static void
add_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data, GError **error)
{
  Reader *reader = data;
  if (reader->in_text)
    g_string_append_len (reader->text, text, (gssize) length);
}

static gboolean
parse_part (Reader *reader, const char *path, GError **error)
{
  static const GMarkupParser parser = { start_element, end_element, add_text };
  return fray_workbook_parse_part (&reader->book, path, &parser, reader, error);
}

static gboolean
parse_workbook (Reader *reader, GError **error)
{
  if (!parse_part (reader, "/_rels/.rels", error))
    return FALSE;
  g_autofree char *path = g_strdup (g_hash_table_lookup (reader->parts, "/officeDocument"));
  if (!parse_part (reader, path, error))
    return FALSE;

  g_autofree char *name = g_path_get_basename (path);
  g_free (reader->folder);
  reader->folder = g_path_get_dirname (path);
  g_autofree char *relationships =
    g_strdup_printf ("%s/_rels/%s.rels", reader->folder[1] ? reader->folder : "", name);
  return parse_part (reader, relationships, error);
}

static gboolean
parse_page (Reader *reader, const char *page, GError **error)
{
  static const char *const shared[] = { "/styles", "/sharedStrings" };
  FraySheet *sheet = reader->book.sheet;

  sheet->pages = g_strv_builder_end (reader->pages);
  sheet->page = g_strdup (page ? page : sheet->pages[0]);
  const char *id = sheet->page ? g_hash_table_lookup (reader->page_ids, sheet->page) : NULL;
  if (!id)
    return fray_workbook_fail_no_page (sheet, sheet->page, error);
  g_autofree char *page_path = g_strdup (g_hash_table_lookup (reader->parts, id));
  for (guint i = 0; i < G_N_ELEMENTS (shared); i++) {
    const char *path = g_hash_table_lookup (reader->parts, shared[i]);
    if (path && !parse_part (reader, path, error))
      return FALSE;
  }
  return parse_part (reader, page_path, error);
}

gboolean
fray_xlsx_read (FraySheet *sheet, GBytes *bytes, const char *page, GCancellable *cancellable, GError **error)
{
  g_autoptr (GHashTable) parts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) page_ids = g_hash_table_new_similar (parts);
  g_autoptr (GHashTable) formats = g_hash_table_new_similar (parts);
  g_autoptr (GStrvBuilder) pages = g_strv_builder_new ();
  g_autoptr (GArray) styles = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (GPtrArray) strings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GArray) empty_results = g_array_new (FALSE, FALSE, sizeof (Range));
  Reader reader = { .book = { sheet, bytes, cancellable },
                    .folder = g_strdup ("/"),
                    .parts = parts,
                    .page_ids = page_ids,
                    .pages = pages,
                    .formats = formats,
                    .styles = styles,
                    .strings = strings,
                    .text = text,
                    .empty_results = empty_results };

  gboolean read = parse_workbook (&reader, error) && parse_page (&reader, page, error);
  g_free (reader.folder);
  return read;
}
