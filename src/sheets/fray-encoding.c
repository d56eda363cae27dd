/* Finds the encoding of a text file. uchardet needs more text than most sheets have, so short samples are
 * settled by how their non-ASCII bytes lie. */
#include "model/fray-error.h"
#include "model/fray-json.h"
#include "sheets/fray-sheet-private.h"

#include <glib/gi18n.h>
#include <uchardet.h>

#define ENOUGH_FOR_STATISTICS 80
#define MOST_TO_SAMPLE (1 << 20)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static char *
convert (const char *data, gsize length, const char *encoding, gsize *stopped_at, GError **error)
{
  gsize read = 0, written = 0;
  g_autofree char *text = g_convert (data, (gssize) length, "UTF-8", encoding, &read, &written, error);

  if (stopped_at)
    *stopped_at = read;
  /* Validation also refuses a NUL, and so a binary file. */
  return text && read == length && g_utf8_validate_len (text, written, NULL) ? g_steal_pointer (&text) : NULL;
}

static gboolean
fits (const char *data, gsize length, const char *encoding)
{
  g_autofree char *text = *encoding ? convert (data, length, encoding, NULL, NULL) : NULL;
  return text != NULL;
}

static char *
guess (const char *data, gsize length)
{
  gsize sample = MIN (length, MOST_TO_SAMPLE), in_latin_words = 0, high = 0;

  /* Accented letters stand alone, or in pairs within a word; other scripts come in runs. */
  for (gsize start = 0, end; start < sample; start = end + 1) {
    for (end = start; end < sample && (guchar) data[end] >= 0x80; end++)
      high++;
    gboolean in_word =
      (start > 0 && g_ascii_islower (data[start - 1])) || (end < sample && g_ascii_islower (data[end]));
    if (end - start == 1 || (end - start == 2 && in_word))
      in_latin_words += end - start;
  }
  if (in_latin_words * 2 > high && fits (data, length, "WINDOWS-1252"))
    return g_strdup ("WINDOWS-1252");

  uchardet_t detector = uchardet_new ();
  uchardet_handle_data (detector, data, sample);
  uchardet_data_end (detector);
  g_autofree char *detected = g_strdup (uchardet_get_charset (detector));
  uchardet_delete (detector);

  const char *candidates[] = { high >= ENOUGH_FOR_STATISTICS ? detected : "", "GB18030", detected };
  for (guint i = 0; i < G_N_ELEMENTS (candidates); i++)
    if (fits (data, length, candidates[i]))
      return g_strdup (candidates[i]);
  return g_strdup ("WINDOWS-1252");
}

/* UTF-16 that begins with neither a byte-order mark nor ASCII still has its NULs at every other place. */
static const char *
find_utf16 (const char *data, gsize length)
{
  const char *nul = length % 2 == 0 ? memchr (data, 0, MIN (length, 200)) : NULL;
  const char *encoding = fray_utf16_encoding (data, length);
  if (encoding || !nul || g_utf8_validate_len (data, nul - data, NULL))
    return encoding;
  return (nul - data) % 2 ? "UTF-16LE" : "UTF-16BE";
}

char *
fray_sheet_decode (FraySheet *sheet, GBytes *bytes, const char *encoding, GError **error)
{
  gsize length = 0, stopped_at = 0;
  const char *data = g_bytes_get_data (bytes, &length);
  g_autoptr (GError) failure = NULL;

  data = length > 0 ? data : "";
  if (!encoding)
    encoding = find_utf16 (data, length);
  if (!encoding && memchr (data, 0, length)) {
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_FORMAT,
                         _ ("this is neither text nor an .xlsx workbook"));
    return NULL;
  }
  if (!encoding &&
      ((length >= 3 && memcmp (data, BYTE_ORDER_MARK, 3) == 0) || g_utf8_validate_len (data, length, NULL)))
    encoding = "UTF-8";
  sheet->guessed = !encoding;
  sheet->encoding = encoding ? g_strdup (encoding) : guess (data, length);

  char *text = convert (data, length, sheet->encoding, &stopped_at, &failure);
  if (text && g_str_has_prefix (text, BYTE_ORDER_MARK))
    memmove (text, text + 3, strlen (text) - 2);
  if (text)
    return text;

  guint line = 1;
  for (gsize i = 0; i < stopped_at; i++)
    line += data[i] == '\n';
  if (g_error_matches (failure, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION))
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("there is no encoding called “%s”"),
                 sheet->encoding);
  else
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_SYNTAX, _ ("line %u is not %s text; choose another encoding"),
                 line, sheet->encoding);
  return NULL;
}
