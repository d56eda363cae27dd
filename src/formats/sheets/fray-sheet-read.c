/* Tells a file's format from its content, and hands it to that format's reader or says what it is. */
#include "base/fray-error.h"
#include "formats/sheets/fray-workbook-private.h"
#include "formats/text/fray-encoding.h"

#include <glib/gi18n.h>

#define BYTES_TO_SNIFF 4096

gboolean
fray_sheet_refuse_kind (const char *kind, GError **error)
{
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT,
               _ ("this is not a sheet (%s); Fray reads CSV, TSV, XLSX, ODS and rows in JSON"), kind);
  return FALSE;
}

static gboolean
refuse_type (const char *media_type, GError **error)
{
  g_autofree char *type = g_content_type_from_mime_type (media_type);
  g_autofree char *description = type ? g_content_type_get_description (type) : g_strdup (media_type);
  return fray_sheet_refuse_kind (description, error);
}

/* By its type or, where that is unknown, by the @cause that it is not text. */
static gboolean
refuse_binary (GBytes *bytes, const char *cause, GError **error)
{
  g_autofree char *type = g_content_type_guess (NULL, g_bytes_get_data (bytes, NULL),
                                                MIN (g_bytes_get_size (bytes), BYTES_TO_SNIFF), NULL);

  if (g_content_type_is_unknown (type) || g_content_type_is_mime_type (type, "text/plain")) {
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_FORMAT, cause);
    return FALSE;
  }
  g_autofree char *description = g_content_type_get_description (type);
  return fray_sheet_refuse_kind (description, error);
}

static gboolean
starts_with (GBytes *bytes, const char *start)
{
  return g_bytes_get_size (bytes) >= strlen (start) &&
         memcmp (g_bytes_get_data (bytes, NULL), start, strlen (start)) == 0;
}

static gboolean
read_archive (FraySheet *sheet, GBytes *bytes, const char *page, GCancellable *cancellable, GError **error)
{
  g_autofree char *type = fray_workbook_find_type (bytes);

  if (g_str_equal (type, FRAY_MEDIA_XLSX))
    return fray_xlsx_read (sheet, bytes, page, cancellable, error);
  /* A template's type has a further word. */
  if (g_str_has_prefix (type, FRAY_MEDIA_ODS))
    return fray_ods_read (sheet, bytes, page, cancellable, error);
  return refuse_type (type, error);
}

static const char *
skip_blanks (const char *text)
{
  return text + strspn (text, " \t\r\n");
}

/* A sheet's title may begin with a bracket too, as in "[Draft] Monsters". */
static gboolean
looks_like_json (const char *text)
{
  const char *first = skip_blanks (text);

  while (g_str_has_prefix (first, "//"))
    first = skip_blanks (first + strcspn (first, "\r\n"));
  if (g_str_has_prefix (first, "/*") && strstr (first, "*/"))
    first = skip_blanks (strstr (first, "*/") + 2);
  if (*first != '[')
    return *first == '{' && first[1] != '\\';
  const char *second = skip_blanks (first + 1);
  return (*second && strchr ("{[]\"/", *second)) || g_str_has_prefix (second, "null");
}

/* What @text is, if it plainly is something other than rows; otherwise NULL. */
static const char *
name_other_text (const char *text)
{
  static const char *const kinds[][2] = {
    { "<?xml", N_ ("an XML or HTML document") },
    { "<!doctype", N_ ("an XML or HTML document") },
    { "<html", N_ ("an XML or HTML document") },
    { "<table", N_ ("an XML or HTML document") },
    { "<svg", N_ ("an image") },
    { "{\\rtf", N_ ("an RTF document") },
  };
  const char *first = skip_blanks (text);

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_ascii_strncasecmp (first, kinds[i][0], strlen (kinds[i][0])) == 0)
      return _ (kinds[i][1]);
  return *first == '|' && strstr (first, "|player|p1|") ? _ ("a battle log") : NULL;
}

static gboolean
read_text (FraySheet *sheet, GBytes *bytes, const FraySheetOptions *options, GCancellable *cancellable,
           GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autofree char *text = fray_encoding_decode (bytes, options->encoding, &sheet->encoding, &failure);

  if (g_error_matches (failure, FRAY_ENCODING_ERROR, FRAY_ENCODING_ERROR_NOT_TEXT))
    return refuse_binary (bytes, failure->message, error);
  if (!text) {
    g_propagate_error (error, g_steal_pointer (&failure));
    return FALSE;
  }
  if (!options->delimiter && name_other_text (text))
    return fray_sheet_refuse_kind (name_other_text (text), error);
  if (!options->delimiter && looks_like_json (text))
    return fray_json_rows_read (sheet, text, options, cancellable, error);
  return fray_csv_read (sheet, text, options->delimiter, cancellable, error);
}

static gboolean
read_any (FraySheet *sheet, GBytes *bytes, const FraySheetOptions *options, GCancellable *cancellable,
          GError **error)
{
  if (starts_with (bytes, "PK\3\4"))
    return read_archive (sheet, bytes, options->page, cancellable, error);
  /* A PDF document may have no NUL, and so pass for text. */
  if (starts_with (bytes, "%PDF-"))
    return refuse_type ("application/pdf", error);
  if (starts_with (bytes, "\xd0\xcf\x11\xe0")) {
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_FORMAT,
                         _ ("this is an .xls workbook, or one with a password; save it as plain .xlsx"));
    return FALSE;
  }
  return read_text (sheet, bytes, options, cancellable, error);
}

FraySheet *
fray_sheet_read (GBytes *bytes, const char *name, const FraySheetOptions *options, GCancellable *cancellable,
                 GError **error)
{
  static const FraySheetOptions defaults = { NULL };
  g_autoptr (FraySheet) sheet = fray_sheet_new ();

  sheet->name = name ? g_utf8_make_valid (name, -1) : NULL;
  if (read_any (sheet, bytes, options ? options : &defaults, cancellable, error))
    return g_steal_pointer (&sheet);
  if (name)
    g_prefix_error (error, "%s: ", sheet->name);
  return NULL;
}

gboolean
fray_sheet_has_readable_ending (const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);
  FraySheetFormat format;
  return g_str_has_suffix (lower, ".ods") || fray_sheet_format_for_name (name, &format, NULL);
}
