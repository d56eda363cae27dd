/* ICU's detector names the encoding, and GLib converts from it. Where the detector is unsure, so are we. */
#include "formats/text/fray-encoding.h"

#include <glib/gi18n.h>
#include <unicode/ucsdet.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define MOST_BYTES_TO_SAMPLE (1 << 20)
#define SAMPLE_LENGTH 40 /* Characters. */

/* The detector's statistics are made for prose, and a sheet is mostly ids and numbers. Its confidence, out of
 * 100, holds there only if it had enough bytes outside ASCII to go by: many, or a few and no rival. */
#define LEAST_CONFIDENCE 70
#define RIVAL_CONFIDENCE 26
#define MANY_BYTES 64
#define FEW_BYTES 24

G_DEFINE_AUTOPTR_CLEANUP_FUNC (UCharsetDetector, ucsdet_close)
G_DEFINE_QUARK (FrayEncodingError, fray_encoding_error)

/* The encodings that spreadsheets save in. ICU calls some by the standard that Windows extends. */
static const struct {
  const char *name, *icu_name, *script;
} usual_encodings[] = {
  { "UTF-8", "UTF-8", N_ ("Unicode") },
  { "WINDOWS-1252", "ISO-8859-1", N_ ("Western European") },
  { "GB18030", "GB18030", N_ ("Simplified Chinese") },
  { "BIG5", "Big5", N_ ("Traditional Chinese") },
  { "CP932", "Shift_JIS", N_ ("Japanese") },
  { "CP949", "EUC-KR", N_ ("Korean") },
  { "WINDOWS-1251", "windows-1251", N_ ("Cyrillic") },
  { "WINDOWS-1250", "windows-1250", N_ ("Central European") },
  { "WINDOWS-1254", "ISO-8859-9", N_ ("Turkish") },
  { "WINDOWS-1253", "windows-1253", N_ ("Greek") },
  { "MACINTOSH", "macintosh", N_ ("Western European, from a Mac") },
};

/* The position in usual_encodings, or -1. */
static int
find_usual (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (usual_encodings); i++)
    if (g_ascii_strcasecmp (name, usual_encodings[i].name) == 0 ||
        g_ascii_strcasecmp (name, usual_encodings[i].icu_name) == 0)
      return (int) i;
  return -1;
}

typedef struct {
  const char *data; /* Never NULL. */
  gsize length;
} Input;

static Input
input_of (GBytes *bytes)
{
  gsize length = 0;
  const char *data = g_bytes_get_data (bytes, &length);
  return (Input){ length > 0 ? data : "", length };
}

static guint
line_at (Input input, gsize offset)
{
  guint line = 1;
  for (gsize i = 0; i < offset; i++)
    line += input.data[i] == '\n';
  return line;
}

static gsize
count_outside_ascii (Input input)
{
  gsize count = 0;
  for (gsize i = 0; i < MIN (input.length, MOST_BYTES_TO_SAMPLE); i++)
    count += (guchar) input.data[i] >= 0x80;
  return count;
}

static char *
convert (Input input, const char *encoding, GError **error)
{
  gsize read = 0, written = 0;
  g_autoptr (GError) failure = NULL;
  g_autofree char *text =
    g_convert (input.data, (gssize) input.length, "UTF-8", encoding, &read, &written, &failure);

  if (g_error_matches (failure, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION)) {
    g_set_error (error, FRAY_ENCODING_ERROR, FRAY_ENCODING_ERROR_UNKNOWN,
                 _ ("there is no encoding called “%s”"), encoding);
    return NULL;
  }
  /* Validation also refuses a NUL. */
  if (!text || read < input.length || !g_utf8_validate_len (text, written, NULL)) {
    g_set_error (error, FRAY_ENCODING_ERROR, FRAY_ENCODING_ERROR_INVALID, _ ("line %u is not %s text"),
                 line_at (input, read), encoding);
    return NULL;
  }
  if (g_str_has_prefix (text, BYTE_ORDER_MARK))
    memmove (text, text + strlen (BYTE_ORDER_MARK), written + 1 - strlen (BYTE_ORDER_MARK));
  return g_steal_pointer (&text);
}

static gboolean
is_sure (Input input, const UCharsetMatch **matches, int32_t count)
{
  UErrorCode status = U_ZERO_ERROR;
  const UCharsetMatch *match = matches[0];
  const char *name = ucsdet_getName (match, &status);
  int confidence = ucsdet_getConfidence (match, &status);
  gboolean has_rival = count > 1 && ucsdet_getConfidence (matches[1], &status) >= RIVAL_CONFIDENCE;

  /* These are told by a byte-order mark or by their NULs, and not by statistics. 10 means no sign of either.
   */
  if (g_str_has_prefix (name, "UTF-16") || g_str_has_prefix (name, "UTF-32"))
    return confidence > 10;
  /* That most of the words are English says nothing of the bytes in the others. */
  if (g_strcmp0 (ucsdet_getLanguage (match, &status), "en") == 0)
    return FALSE;
  return confidence >= LEAST_CONFIDENCE &&
         count_outside_ascii (input) >= (has_rival ? MANY_BYTES : FEW_BYTES);
}

/* The encodings that the detector finds possible, the likeliest first. @sure tells whether to trust that one.
 */
static GStrv
detect (Input input, gboolean *sure)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  UErrorCode status = U_ZERO_ERROR;
  g_autoptr (UCharsetDetector) detector = ucsdet_open (&status);
  int32_t count = 0;

  ucsdet_setText (detector, input.data, (int32_t) MIN (input.length, MOST_BYTES_TO_SAMPLE), &status);
  const UCharsetMatch **matches = ucsdet_detectAll (detector, &count, &status);
  *sure = U_SUCCESS (status) && count > 0 && is_sure (input, matches, count);
  for (int32_t i = 0; U_SUCCESS (status) && i < count; i++) {
    const char *name = ucsdet_getName (matches[i], &status);
    int usual = find_usual (name);
    g_strv_builder_add (names, usual >= 0 ? usual_encodings[usual].name : name);
  }
  return g_strv_builder_end (names);
}

static void
refuse_to_guess (Input input, const char *first_not_utf8, GError **error)
{
  const char *nul = memchr (input.data, '\0', input.length);

  if (nul)
    g_set_error (error, FRAY_ENCODING_ERROR, FRAY_ENCODING_ERROR_NOT_TEXT,
                 _ ("this is not text: line %u holds a NUL byte"), line_at (input, nul - input.data));
  else
    g_set_error (error, FRAY_ENCODING_ERROR, FRAY_ENCODING_ERROR_AMBIGUOUS,
                 _ ("line %u is not UTF-8, and the encoding is unclear"),
                 line_at (input, first_not_utf8 - input.data));
}

char *
fray_encoding_decode (GBytes *bytes, const char *encoding, char **used, GError **error)
{
  Input input = input_of (bytes);
  g_auto (GStrv) candidates = NULL;
  const char *first_not_utf8 = NULL;
  char *text = NULL;

  if (!encoding && g_utf8_validate_len (input.data, input.length, &first_not_utf8))
    encoding = "UTF-8";
  if (encoding) {
    text = convert (input, encoding, error);
  } else {
    gboolean sure = FALSE;
    candidates = detect (input, &sure);
    encoding = candidates[0];
    text = sure ? convert (input, encoding, NULL) : NULL;
    if (!text)
      refuse_to_guess (input, first_not_utf8, error);
  }
  if (text && used)
    *used = g_strdup (encoding);
  return text;
}

static gboolean
is_outside_ascii (const char *letter)
{
  return (guchar) *letter >= 0x80;
}

/* The words of @text in which encodings can differ. */
static char *
make_sample (const char *text)
{
  GString *sample = g_string_new (NULL);
  guint length = 0;

  for (const char *word = text; *word && length < SAMPLE_LENGTH;) {
    const char *end = word + strcspn (word, " ,;|\"\t\r\n");
    gboolean differs = FALSE;
    for (const char *at = word; at < end; at++)
      differs |= is_outside_ascii (at);
    if (differs && length > 0)
      g_string_append_c (sample, ' ');
    for (const char *at = word; differs && at < end && length < SAMPLE_LENGTH; at = g_utf8_next_char (at)) {
      gunichar letter = g_utf8_get_char (at);
      g_string_append_unichar (sample, g_unichar_isprint (letter) ? letter : 0xfffd);
      length++;
    }
    word = *end ? end + 1 : end;
  }
  return g_string_free (sample, FALSE);
}

static void
free_reading (gpointer data)
{
  FrayReading *reading = data;
  g_free (reading->encoding);
  g_free (reading->sample);
  g_free (reading);
}

/* @seen is the set of the checksums of the readings so far. */
static void
add_reading (GPtrArray *readings, GHashTable *seen, Input input, const char *encoding)
{
  g_autofree char *text = convert (input, encoding, NULL);
  int usual = find_usual (encoding);

  if (!text || !g_hash_table_add (seen, g_compute_checksum_for_string (G_CHECKSUM_MD5, text, -1)))
    return;
  FrayReading *reading = g_new0 (FrayReading, 1);
  reading->encoding = g_strdup (encoding);
  reading->script = usual >= 0 ? _ (usual_encodings[usual].script) : NULL;
  reading->sample = make_sample (text);
  g_ptr_array_add (readings, reading);
}

/* Of a large file, enough lines to choose by, from the first that is not ASCII. */
static Input
cut_excerpt (Input input)
{
  enum { EXCERPT_BYTES = 1 << 16 };
  const char *start = input.data, *end = input.data + input.length;

  if (input.length <= EXCERPT_BYTES)
    return input;
  /* In UTF-16, a line does not end with one byte. */
  if (memchr (input.data, '\0', EXCERPT_BYTES))
    return (Input){ input.data, EXCERPT_BYTES };
  for (const char *at = input.data; at < end && !is_outside_ascii (at); at++)
    if (*at == '\n')
      start = at + 1;
  const char *stop = start + MIN (EXCERPT_BYTES, end - start);
  while (stop < end && *stop != '\n' && *stop != '\r')
    stop++;
  return (Input){ start, stop - start };
}

GPtrArray *
fray_encoding_list_readings (GBytes *bytes)
{
  Input input = cut_excerpt (input_of (bytes));
  GPtrArray *readings = g_ptr_array_new_with_free_func (free_reading);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gboolean sure = FALSE;
  g_auto (GStrv) candidates = detect (input, &sure);

  add_reading (readings, seen, input, "UTF-8");
  for (guint i = 0; candidates[i]; i++)
    /* Any even number of bytes reads as UTF-16. */
    if (!g_str_has_prefix (candidates[i], "UTF-") || (i == 0 && sure))
      add_reading (readings, seen, input, candidates[i]);
  for (guint i = 0; i < G_N_ELEMENTS (usual_encodings); i++)
    add_reading (readings, seen, input, usual_encodings[i].name);
  return readings;
}
