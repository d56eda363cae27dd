/* Reads one worksheet of an XLSX workbook. Each part streams from the archive through GMarkup, so memory goes
 * with the cells and not with the XML. */
#include "model/fray-error.h"
#include "model/fray-value.h"
#include "sheets/fray-sheet-private.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>

#define BLOCK_SIZE 65536
#define MOST_DEPTH 64

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_read_free)

/* How a cell's style shows a number: as a date, or padded with zeros to this many digits. */
#define SHOWN_AS_DATE (-1)

typedef struct {
  FraySheet *sheet;
  GBytes *bytes;
  GCancellable *cancellable;
  gsize unpacked, copied;
  guint depth;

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
  gboolean has_formula;
} Reader;

static const char *
local_name (const char *name)
{
  const char *colon = strchr (name, ':');
  return colon ? colon + 1 : name;
}

/* "" when there is none. */
static const char *
attribute (const char **names, const char **values, const char *wanted)
{
  for (guint i = 0; names[i]; i++)
    if (g_str_equal (local_name (names[i]), wanted))
      return values[i];
  return "";
}

static guint
read_whole (const char *text)
{
  guint64 whole = g_ascii_strtoull (text, NULL, 10);
  return MIN (whole, G_MAXINT);
}

static gboolean
read_address (const char *text, guint *row, guint *column)
{
  guint letters = 0;
  for (; g_ascii_isalpha (*text) && letters <= FRAY_SHEET_MAX_COLUMNS; text++)
    letters = letters * 26 + (g_ascii_toupper (*text) - 'A' + 1);
  if (letters == 0 || read_whole (text) == 0)
    return FALSE;
  *row = read_whole (text) - 1;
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

static int
read_style (Reader *reader, const char *format_id)
{
  const char *code = g_hash_table_lookup (reader->formats, format_id);
  guint id = read_whole (format_id);

  /* The built-in formats of dates and times, with those of East Asian locales. */
  if (!code)
    return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) ||
               (id >= 50 && id <= 58)
             ? SHOWN_AS_DATE
             : 0;
  if (!code[strspn (code, "0")])
    return (int) MIN (strlen (code), 20);
  for (const char *at = code; at && *at; at = at ? at + 1 : NULL)
    if (*at == '"' || *at == '[')
      at = strchr (at + 1, *at == '"' ? '"' : ']');
    else if (strchr ("\\_*", *at) && at[1])
      at++;
    else if (strchr ("dmyhs", g_ascii_tolower (*at)))
      return SHOWN_AS_DATE;
  return 0;
}

static void
add_relationship (Reader *reader, const char **names, const char **values)
{
  g_autofree char *path = g_canonicalize_filename (attribute (names, values, "Target"), reader->folder);
  const char *type = strrchr (attribute (names, values, "Type"), '/');

  g_hash_table_insert (reader->parts, g_strdup (attribute (names, values, "Id")), g_strdup (path));
  if (type)
    g_hash_table_insert (reader->parts, g_strdup (type), g_strdup (path));
}

/* Shared strings and merges repeat text that is unpacked only once, so what is copied has a limit too. */
static gboolean
set_cell (Reader *reader, guint row, guint column, const char *text, FrayCellKind kind, GError **error)
{
  reader->copied += strlen (text) + 1;
  if (reader->copied <= FRAY_SHEET_MAX_BYTES)
    return fray_sheet_set (reader->sheet, row, column, text, kind, error);
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT, _ ("the cells hold more than the limit of %u MB"),
               (guint) (FRAY_SHEET_MAX_BYTES >> 20));
  return FALSE;
}

/* A cell that spans rows belongs to each of them. */
static void
fill_merge (Reader *reader, const char *range, GError **error)
{
  guint top = 0, left = 0, bottom = 0, right = 0;
  const char *colon = strchr (range, ':');

  if (!colon || !read_address (range, &top, &left) || !read_address (colon + 1, &bottom, &right))
    return;
  const char *text = fray_sheet_get (reader->sheet, top, left);
  for (guint row = top + 1; *text && row <= bottom && row < reader->sheet->n_rows; row++)
    if (!set_cell (reader, row, left, text, fray_sheet_get_kind (reader->sheet, top, left), error))
      return;
}

static void
start_cell (Reader *reader, const char **names, const char **values)
{
  if (!read_address (attribute (names, values, "r"), &reader->row, &reader->column))
    reader->column = reader->next_column;
  reader->next_column = reader->column + 1;
  reader->style = read_whole (attribute (names, values, "s"));
  g_strlcpy (reader->type, attribute (names, values, "t"), sizeof reader->type);
  reader->has_formula = FALSE;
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

  if (!*text) {
    if (is_number && reader->has_formula)
      set_cell (reader, reader->row, reader->column, "=", FRAY_CELL_UNCOMPUTED, error);
    return;
  }
  double number = is_number ? g_ascii_strtod (text, &end) : 0;
  if (g_str_equal (type, "s")) {
    if (read_whole (text) >= reader->strings->len) {
      g_set_error_literal (error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT,
                           _ ("a cell names text that is not there"));
      return;
    }
    text = reader->strings->pdata[read_whole (text)];
  } else if (g_str_equal (type, "b")) {
    kind = FRAY_CELL_BOOL;
    text = *text == '1' || *text == 't' ? "true" : "false";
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
    set_cell (reader, reader->row, reader->column, text, kind, error);
}

/* The parts use different names for their elements, so one pair of handlers reads them all. */
static void
start_element (GMarkupParseContext *context, const char *element, const char **names, const char **values,
               gpointer data, GError **error)
{
  Reader *reader = data;
  const char *name = local_name (element);

  if (++reader->depth > MOST_DEPTH) {
    g_set_error_literal (error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT,
                         _ ("it is nested too deeply"));
  } else if (g_str_equal (name, "c")) {
    start_cell (reader, names, values);
  } else if (g_str_equal (name, "v") || g_str_equal (name, "t")) {
    reader->in_text = !reader->in_phonetics;
  } else if (g_str_equal (name, "f")) {
    reader->has_formula = TRUE;
  } else if (g_str_equal (name, "row")) {
    guint number = read_whole (attribute (names, values, "r"));
    reader->row = number > 0 ? number - 1 : reader->next_row;
    reader->next_row = reader->row + 1;
    reader->next_column = 0;
  } else if (g_str_equal (name, "si")) {
    g_string_truncate (reader->text, 0);
  } else if (g_str_equal (name, "rPh")) {
    reader->in_phonetics = TRUE;
  } else if (g_str_equal (name, "mergeCell")) {
    fill_merge (reader, attribute (names, values, "ref"), error);
  } else if (g_str_equal (name, "Relationship")) {
    add_relationship (reader, names, values);
  } else if (g_str_equal (name, "sheet")) {
    const char *page = attribute (names, values, "name"), *state = attribute (names, values, "state");
    g_hash_table_insert (reader->page_ids, g_strdup (page), g_strdup (attribute (names, values, "id")));
    if (!*state || g_str_equal (state, "visible"))
      g_strv_builder_add (reader->pages, page);
  } else if (g_str_equal (name, "numFmt")) {
    g_hash_table_insert (reader->formats, g_strdup (attribute (names, values, "numFmtId")),
                         g_strdup (attribute (names, values, "formatCode")));
  } else if (g_str_equal (name, "cellXfs")) {
    reader->in_cell_styles = TRUE;
  } else if (g_str_equal (name, "xf") && reader->in_cell_styles) {
    int shown = read_style (reader, attribute (names, values, "numFmtId"));
    g_array_append_val (reader->styles, shown);
  }
}

static void
end_element (GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
  Reader *reader = data;
  const char *name = local_name (element);

  reader->depth--;
  reader->in_text = FALSE;
  if (g_str_equal (name, "c"))
    end_cell (reader, error);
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
fail_damaged (const char *detail, GError **error)
{
  g_autofree char *shown = g_utf8_make_valid (detail ? detail : "?", -1);
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT,
               _ ("this is not an .xlsx workbook, or is a damaged one (%s)"), shown);
  return FALSE;
}

static gboolean
check_unpacked (Reader *reader, gint64 more, GError **error)
{
  if (more <= (gint64) (FRAY_SHEET_MAX_BYTES - reader->unpacked))
    return TRUE;
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT,
               _ ("the workbook unpacks to more than the limit of %u MB"),
               (guint) (FRAY_SHEET_MAX_BYTES >> 20));
  return FALSE;
}

static gboolean
parse_entry (Reader *reader, Archive *archive, GError **error)
{
  static const GMarkupParser parser = { start_element, end_element, add_text };
  g_autoptr (GMarkupParseContext) context =
    g_markup_parse_context_new (&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, reader, NULL);
  g_autofree char *block = g_malloc (BLOCK_SIZE);
  g_autoptr (GError) failure = NULL;

  for (gboolean first = TRUE; !failure; first = FALSE) {
    la_ssize_t length = archive_read_data (archive, block, BLOCK_SIZE);
    if (length < 0)
      return fail_damaged (archive_error_string (archive), error);
    if (length == 0 && g_markup_parse_context_end_parse (context, &failure))
      return TRUE;
    /* The size that the archive declares may be untrue. */
    if (!check_unpacked (reader, length, error) ||
        g_cancellable_set_error_if_cancelled (reader->cancellable, error))
      return FALSE;
    reader->unpacked += length;
    int mark = first && length >= 3 && memcmp (block, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (!failure)
      g_markup_parse_context_parse (context, block + mark, length - mark, &failure);
  }
  if (failure->domain != FRAY_ERROR)
    return fail_damaged (failure->message, error);
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

/* @path begins with a slash. */
static gboolean
parse_part (Reader *reader, const char *path, GError **error)
{
  g_autoptr (Archive) archive = archive_read_new ();
  struct archive_entry *entry = NULL;

  archive_read_support_format_zip_seekable (archive);
  if (archive_read_open_memory (archive, g_bytes_get_data (reader->bytes, NULL),
                                g_bytes_get_size (reader->bytes)) != ARCHIVE_OK)
    return fail_damaged (archive_error_string (archive), error);
  for (int status; path && ((status = archive_read_next_header (archive, &entry)) == ARCHIVE_OK ||
                            status == ARCHIVE_WARN);) {
    const char *name = archive_entry_pathname (entry);
    if (name && g_ascii_strcasecmp (name + (*name == '/'), path + 1) == 0)
      return check_unpacked (reader, archive_entry_size (entry), error) &&
             parse_entry (reader, archive, error);
  }
  return fail_damaged (_ ("a part is missing"), error);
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
  FraySheet *sheet = reader->sheet;

  sheet->pages = g_strv_builder_end (reader->pages);
  sheet->page = g_strdup (page ? page : sheet->pages[0]);
  if (!sheet->page)
    return fail_damaged (_ ("it has no worksheet"), error);
  const char *id = g_hash_table_lookup (reader->page_ids, sheet->page);
  if (!id) {
    g_autofree char *all = g_strjoinv (", ", sheet->pages);
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("there is no worksheet “%s”, only: %s"),
                 sheet->page, all);
    return FALSE;
  }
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
  Reader reader = { sheet,
                    bytes,
                    cancellable,
                    .folder = g_strdup ("/"),
                    .parts = parts,
                    .page_ids = page_ids,
                    .pages = pages,
                    .formats = formats,
                    .styles = styles,
                    .strings = strings,
                    .text = text };

  gboolean read = parse_workbook (&reader, error) && parse_page (&reader, page, error);
  g_free (reader.folder);
  return read;
}
