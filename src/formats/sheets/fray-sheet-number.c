/* Numbers as people and spreadsheets write them. */
#include "formats/sheets/fray-sheet-private.h"

#include <math.h>

#define LONGEST_NUMBER 400

double
fray_sheet_tidy_number (double number)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (number == floor (number))
    return number;
  /* A spreadsheet keeps 15 digits. If the last of those are zeros, what follows them is noise. */
  double kept = g_ascii_strtod (g_ascii_formatd (buffer, sizeof buffer, "%.15g", number), NULL);
  double shorter = g_ascii_strtod (g_ascii_formatd (buffer, sizeof buffer, "%.12g", number), NULL);
  return kept == shorter ? kept : number;
}

/* Full-width forms become ASCII, and every mark that only ever groups digits becomes a space. */
static gboolean
simplify (const char *text, char simple[LONGEST_NUMBER])
{
  guint length = 0;

  for (const char *at = text; *at; at = g_utf8_next_char (at)) {
    gunichar letter = g_utf8_get_char (at);
    if (letter >= 0xff01 && letter <= 0xff5e)
      letter -= 0xff01 - '!';
    if (letter == 0x2212 || letter == 0x2013)
      letter = '-';
    else if (letter == '\'' || letter == 0x2019 || g_unichar_isspace (letter))
      letter = ' ';
    if (letter > 127 || length + 1 == LONGEST_NUMBER)
      return FALSE;
    simple[length++] = (char) letter;
  }
  simple[length] = '\0';
  g_strstrip (simple);
  return TRUE;
}

/* The mark that groups the digits of @text, which begins with @digits of them; or 0 if they are not grouped.
 */
static char
find_group_mark (const char *text, gsize digits, char decimal_mark)
{
  char next = text[digits];
  gboolean may_be_first_group = digits >= 1 && digits <= 3 && *text != '0';

  if (may_be_first_group && next && next != decimal_mark && strchr (",. ", next))
    return next;
  return 0;
}

static gboolean
begins_exponent (const char *text)
{
  if (*text != 'e' && *text != 'E')
    return FALSE;
  gboolean has_sign = text[1] == '-' || text[1] == '+';
  return g_ascii_isdigit (text[has_sign ? 2 : 1]);
}

/* Reads the whole of @text with @mark as its decimal mark. Groups must be of three digits. */
static gboolean
read_with_mark (const char *text, char mark, double *number)
{
  char plain[LONGEST_NUMBER + 16];
  const char *at = text + (*text == '-' || *text == '+');
  gsize length = at - text, digits = strspn (at, "0123456789");
  char group_mark = find_group_mark (at, digits, mark);
  long exponent = 0;

  at += digits;
  length += digits;
  memcpy (plain, text, length);
  for (; group_mark && *at == group_mark && strspn (at + 1, "0123456789") == 3; at += 4, length += 3)
    memcpy (plain + length, at + 1, 3);
  if (*at == mark) {
    plain[length++] = '.';
    for (at++; g_ascii_isdigit (*at); digits++)
      plain[length++] = *at++;
  }
  if (begins_exponent (at)) {
    char *end = NULL;
    exponent = strtol (at + 1, &end, 10);
    exponent = CLAMP (exponent, -9999, 9999);
    at = end;
  }
  at += *at == ' ';
  if (*at == '%') {
    exponent -= 2;
    at++;
  }
  if (*at || digits == 0)
    return FALSE;
  g_snprintf (plain + length, sizeof plain - length, "e%ld", exponent);
  *number = g_ascii_strtod (plain, NULL);
  return isfinite (*number);
}

FrayNumberReading
fray_sheet_read_number (const char *text, FrayDecimal decimal, double *number, FrayDecimal *shown)
{
  char simple[LONGEST_NUMBER];
  double with_point = 0, with_comma = 0;

  if (shown)
    *shown = FRAY_DECIMAL_UNKNOWN;
  if (!simplify (text, simple))
    return FRAY_NUMBER_NONE;
  gboolean has_mark = strpbrk (simple, ".,") != NULL;
  gboolean point = read_with_mark (simple, '.', &with_point);
  gboolean comma = has_mark && read_with_mark (simple, ',', &with_comma);
  if (!point && !comma)
    return FRAY_NUMBER_NONE;
  if (point && comma && decimal == FRAY_DECIMAL_UNKNOWN)
    return FRAY_NUMBER_AMBIGUOUS;
  if (shown && has_mark && point != comma)
    *shown = point ? FRAY_DECIMAL_POINT : FRAY_DECIMAL_COMMA;
  gboolean takes_comma = comma && (!point || decimal == FRAY_DECIMAL_COMMA);
  *number = fray_sheet_tidy_number (takes_comma ? with_comma : with_point);
  return FRAY_NUMBER_READ;
}

FrayDecimal
fray_decimal_from_marks (guint shown_marks)
{
  return shown_marks == (FRAY_DECIMAL_POINT | FRAY_DECIMAL_COMMA) ? FRAY_DECIMAL_UNKNOWN : shown_marks;
}
