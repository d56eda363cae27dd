/* Delimited text, in and out. */
#include "base/fray-error.h"
#include "formats/sheets/fray-sheet-private.h"

#include <glib/gi18n.h>

#define ROWS_TO_SAMPLE 100

/* Whether a spreadsheet would run @text as a formula, once any leading apostrophes were gone. Such text is
 * written with one more apostrophe, and read with one fewer. */
static gboolean
looks_like_formula (const char *text)
{
  char first = text[strspn (text, "'")];
  return first && strchr ("=+-@\t\r", first);
}

const char *
fray_cell_unguard (const char *text)
{
  return *text == '\'' && looks_like_formula (text) ? text + 1 : text;
}

static gboolean
ends_field (char letter, char delimiter)
{
  return !letter || letter == delimiter || letter == '\n' || letter == '\r';
}

/* Returns the end of the field at @at, or NULL if its quote is never closed. */
static const char *
read_field (const char *at, char delimiter, GString *field)
{
  const char *quoted = at + strspn (at, " ");

  g_string_truncate (field, 0);
  if (*quoted == '"') {
    for (quoted++; *quoted && (*quoted != '"' || quoted[1] == '"'); quoted++) {
      quoted += *quoted == '"' || (quoted[0] == '\r' && quoted[1] == '\n');
      g_string_append_c (field, *quoted);
    }
    if (!*quoted)
      return NULL;
    quoted += 1 + strspn (quoted + 1, " ");
    if (ends_field (*quoted, delimiter))
      return quoted;
    /* Text such as "Red" Rick only begins with a quotation; but a quote that ran on into other rows is a
     * fault. */
    if (strpbrk (field->str, "\r\n"))
      return NULL;
    g_string_truncate (field, 0);
  }
  for (; !ends_field (*at, delimiter); at++)
    g_string_append_c (field, *at);
  return at;
}

static const char *
skip_line_end (const char *at)
{
  /* Some programs double the CR. */
  gsize returns = strspn (at, "\r");
  return at[returns] == '\n' && returns <= 2 ? at + returns + 1 : at + (*at != '\0');
}

static guint
count_line_feeds (const char *text)
{
  guint count = 0;

  for (const char *at = text; *at; at++)
    count += *at == '\n';
  return count;
}

/* How many lines are in those of the first rows that agree on one number of fields, more than one. Lines are
 * counted because, with the wrong delimiter, each line of a cell would pass for a row. */
static guint
count_agreeing_lines (const char *at, char delimiter)
{
  g_autoptr (GString) field = g_string_new (NULL);
  guint widths[ROWS_TO_SAMPLE], lines[ROWS_TO_SAMPLE], rows = 0, most = 0;

  for (; at && *at && rows < ROWS_TO_SAMPLE; rows++) {
    guint agreeing = 0;
    widths[rows] = 1;
    lines[rows] = 1;
    while ((at = read_field (at, delimiter, field))) {
      lines[rows] += count_line_feeds (field->str);
      if (*at != delimiter)
        break;
      widths[rows]++;
      at++;
    }
    for (guint i = 0; i <= rows; i++)
      if (widths[i] > 1 && widths[i] == widths[rows])
        agreeing += lines[i];
    most = MAX (most, agreeing);
    at = at ? skip_line_end (at) : NULL;
  }
  return most;
}

/* Commas also stand in numbers and lists, so they lose a tie. */
static char
find_delimiter (const char *text)
{
  char best = ',';
  guint most = 0;

  for (const char *candidate = "\t;,|"; *candidate; candidate++) {
    guint agreeing = count_agreeing_lines (text, *candidate);
    if (agreeing > most) {
      most = agreeing;
      best = *candidate;
    }
  }
  return best;
}

gboolean
fray_csv_read (FraySheet *sheet, const char *text, char delimiter, GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) field = g_string_new (NULL);
  const char *at = text;

  sheet->delimiter = delimiter;
  /* Excel's way to name the delimiter; it shows no row for it. */
  if (g_str_has_prefix (text, "sep=") && strcspn (text, "\r\n") == 5) {
    sheet->delimiter = sheet->delimiter ? sheet->delimiter : text[4];
    at = skip_line_end (text + 5);
  }
  if (!sheet->delimiter)
    sheet->delimiter = find_delimiter (at);

  /* DOS ends a file with ^Z. */
  for (guint row = 0; *at && !g_str_equal (at, "\x1a"); row++, at = skip_line_end (at)) {
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return FALSE;
    for (guint column = 0;; column++, at++) {
      at = read_field (at, sheet->delimiter, field);
      if (!at) {
        g_autofree char *address = fray_sheet_address (row, column);
        g_set_error (error, FRAY_ERROR, FRAY_ERROR_SYNTAX,
                     _ ("%s: the quote that opens this cell is never closed"), address);
        return FALSE;
      }
      const char *cell = fray_cell_unguard (field->str);
      gboolean past_limit = row >= FRAY_SHEET_MAX_ROWS || column >= FRAY_SHEET_MAX_COLUMNS;
      if ((*cell || !past_limit) && !fray_sheet_set (sheet, row, column, cell, FRAY_CELL_TEXT, error))
        return FALSE;
      if (*at != sheet->delimiter)
        break;
    }
  }
  return TRUE;
}

static void
write_field (GString *text, const char *cell, FrayCellKind kind, char delimiter)
{
  double number = 0;
  gboolean guarded =
    kind == FRAY_CELL_TEXT && looks_like_formula (cell) &&
    (*cell != '-' || fray_sheet_read_number (cell, FRAY_DECIMAL_POINT, &number, NULL) == FRAY_NUMBER_NONE);
  /* Spreadsheets may split a CSV file at semicolons and tabs as well. */
  gboolean quoted = strpbrk (cell, delimiter == '\t' ? "\"\r\n\t" : "\"\r\n\t,;") != NULL;
  /* A file that began with one of these would be taken for something else. */
  quoted |= g_str_has_prefix (cell, "sep=") || g_str_has_prefix (cell, "\xef\xbb\xbf") ||
            g_str_has_prefix (cell, "PK\3\4");

  if (quoted)
    g_string_append_c (text, '"');
  if (guarded)
    g_string_append_c (text, '\'');
  for (const char *at = cell; *at; at++) {
    if (*at == '"')
      g_string_append_c (text, '"');
    g_string_append_c (text, *at);
  }
  if (quoted)
    g_string_append_c (text, '"');
}

GString *
fray_csv_write (const FraySheet *sheet, char delimiter, const char *line_end)
{
  GString *text = g_string_new (NULL);

  for (guint row = 0; row < sheet->n_rows; row++) {
    for (guint column = 0; column < sheet->n_columns; column++) {
      if (column > 0)
        g_string_append_c (text, delimiter);
      write_field (text, fray_sheet_get (sheet, row, column), fray_sheet_get_kind (sheet, row, column),
                   delimiter);
    }
    g_string_append (text, line_end);
  }
  return text;
}
