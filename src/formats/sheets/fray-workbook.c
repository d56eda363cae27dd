/* Opens the ZIP archive of an XLSX or ODS workbook, and streams its XML parts to a parser. */
#include "base/fray-error.h"
#include "formats/sheets/fray-workbook-private.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>

#define BLOCK_SIZE 65536
#define MOST_DEPTH 64
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_read_free)

const char *
fray_xml_local_name (const char *name)
{
  const char *colon = strchr (name, ':');
  return colon ? colon + 1 : name;
}

const char *
fray_xml_attribute (const char **names, const char **values, const char *wanted)
{
  for (guint i = 0; names[i]; i++)
    if (g_str_equal (fray_xml_local_name (names[i]), wanted))
      return values[i];
  return "";
}

guint
fray_xml_whole (const char *text)
{
  guint64 whole = g_ascii_strtoull (text, NULL, 10);
  return MIN (whole, G_MAXINT);
}

gboolean
fray_workbook_fail_damaged (const char *detail, GError **error)
{
  g_autofree char *shown = g_utf8_make_valid (detail ? detail : "?", -1);
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT, _ ("this workbook is damaged, or has a password (%s)"),
               shown);
  return FALSE;
}

gboolean
fray_workbook_fail_no_page (const FraySheet *sheet, const char *page, GError **error)
{
  if (!page)
    return fray_workbook_fail_damaged (_ ("it has no worksheet"), error);
  g_autofree char *all = g_strjoinv (", ", sheet->pages);
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("there is no worksheet “%s”, only: %s"), page, all);
  return FALSE;
}

gboolean
fray_workbook_set_cell (FrayWorkbook *book, guint row, guint column, const char *text, FrayCellKind kind,
                        GError **error)
{
  book->copied += strlen (text) + 1;
  if (book->copied <= FRAY_SHEET_MAX_BYTES)
    return fray_sheet_set (book->sheet, row, column, text, kind, error);
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT, _ ("the cells hold more than the limit of %u MB"),
               (guint) (FRAY_SHEET_MAX_BYTES >> 20));
  return FALSE;
}

gboolean
fray_workbook_fill_down (FrayWorkbook *book, guint row, guint column, guint last_row, GError **error)
{
  const char *text = fray_sheet_get (book->sheet, row, column);
  FrayCellKind kind = fray_sheet_get_kind (book->sheet, row, column);

  for (guint below = row + 1; *text && below <= last_row && below < book->sheet->n_rows; below++)
    if (!fray_workbook_set_cell (book, below, column, text, kind, error))
      return FALSE;
  return TRUE;
}

static gboolean
check_unpacked (FrayWorkbook *book, gint64 more, GError **error)
{
  if (more <= (gint64) (FRAY_SHEET_MAX_BYTES - book->unpacked))
    return TRUE;
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT,
               _ ("the workbook unpacks to more than the limit of %u MB"),
               (guint) (FRAY_SHEET_MAX_BYTES >> 20));
  return FALSE;
}

/* Stands between GMarkup and a reader's parser, to limit the depth. */
typedef struct {
  const GMarkupParser *parser;
  gpointer data;
  guint depth;
} Part;

static void
start_element (GMarkupParseContext *context, const char *element, const char **names, const char **values,
               gpointer data, GError **error)
{
  Part *part = data;
  if (++part->depth > MOST_DEPTH)
    g_set_error_literal (error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT,
                         _ ("it is nested too deeply"));
  else
    part->parser->start_element (context, element, names, values, part->data, error);
}

static void
end_element (GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
  Part *part = data;
  part->depth--;
  part->parser->end_element (context, element, part->data, error);
}

static void
add_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data, GError **error)
{
  Part *part = data;
  part->parser->text (context, text, length, part->data, error);
}

static gboolean
parse_entry (FrayWorkbook *book, Archive *archive, Part *part, GError **error)
{
  static const GMarkupParser parser = { start_element, end_element, add_text };
  g_autoptr (GMarkupParseContext) context =
    g_markup_parse_context_new (&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, part, NULL);
  g_autofree char *block = g_malloc (BLOCK_SIZE);
  g_autoptr (GError) failure = NULL;

  for (gboolean first = TRUE; !failure; first = FALSE) {
    la_ssize_t length = archive_read_data (archive, block, BLOCK_SIZE);
    if (length < 0)
      return fray_workbook_fail_damaged (archive_error_string (archive), error);
    if (length == 0 && g_markup_parse_context_end_parse (context, &failure))
      return TRUE;
    /* The size that the archive declares may be untrue. */
    if (!check_unpacked (book, length, error) ||
        g_cancellable_set_error_if_cancelled (book->cancellable, error))
      return FALSE;
    book->unpacked += length;
    gboolean has_mark = first && length >= 3 && memcmp (block, BYTE_ORDER_MARK, 3) == 0;
    int mark = has_mark ? 3 : 0;
    if (!failure)
      g_markup_parse_context_parse (context, block + mark, length - mark, &failure);
  }
  if (failure->domain != FRAY_ERROR)
    return fray_workbook_fail_damaged (failure->message, error);
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

static gboolean
open_archive (Archive *archive, GBytes *bytes)
{
  archive_read_support_format_zip_seekable (archive);
  return archive_read_open_memory (archive, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)) ==
         ARCHIVE_OK;
}

/* Moves to the next entry, and gives its path without a leading slash; NULL at the end. */
static const char *
next_entry (Archive *archive, struct archive_entry **entry)
{
  int status = archive_read_next_header (archive, entry);
  if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
    return NULL;
  const char *path = archive_entry_pathname (*entry);
  return path ? path + (*path == '/') : "";
}

gboolean
fray_workbook_parse_part (FrayWorkbook *book, const char *path, const GMarkupParser *parser, gpointer data,
                          GError **error)
{
  g_autoptr (Archive) archive = archive_read_new ();
  struct archive_entry *entry = NULL;

  if (!open_archive (archive, book->bytes))
    return fray_workbook_fail_damaged (archive_error_string (archive), error);
  for (const char *name; path && (name = next_entry (archive, &entry));)
    if (g_ascii_strcasecmp (name, path + 1) == 0)
      return check_unpacked (book, archive_entry_size (entry), error) &&
             parse_entry (book, archive, &(Part){ parser, data }, error);
  return fray_workbook_fail_damaged (_ ("a part is missing"), error);
}

char *
fray_workbook_find_type (GBytes *bytes)
{
  static const char *const telling_parts[][2] = {
    { "word/document.xml", "application/vnd.openxmlformats-officedocument.wordprocessingml.document" },
    { "ppt/presentation.xml", "application/vnd.openxmlformats-officedocument.presentationml.presentation" },
    { "xl/workbook.bin", "application/vnd.ms-excel.sheet.binary.macroEnabled.12" },
    { "Index/Document.iwa", "application/vnd.apple.numbers" },
  };
  g_autoptr (Archive) archive = archive_read_new ();
  struct archive_entry *entry = NULL;
  const char *type = "application/zip";

  if (!open_archive (archive, bytes))
    return g_strdup (FRAY_MEDIA_XLSX);
  for (const char *name; (name = next_entry (archive, &entry));) {
    /* An OpenDocument file states its type. */
    char stated[128] = "";
    if (g_str_equal (name, "mimetype") && archive_read_data (archive, stated, sizeof stated - 1) > 0)
      return g_utf8_make_valid (g_strstrip (stated), -1);
    for (guint i = 0; i < G_N_ELEMENTS (telling_parts); i++)
      if (g_str_equal (name, telling_parts[i][0]))
        return g_strdup (telling_parts[i][1]);
    if (g_ascii_strcasecmp (name, "_rels/.rels") == 0)
      type = FRAY_MEDIA_XLSX;
  }
  return g_strdup (type);
}
