/* What the text of a cell means in its column. */
#include "base/fray-error.h"
#include "base/fray-json.h"
#include "base/fray-problem-private.h"
#include "formats/sheets/fray-import-private.h"
#include "formats/sheets/fray-steps-cells.h"
#include "schema/fray-place.h"

#include <glib/gi18n.h>

#define MOST_CHOICES_TO_SEARCH 1000
#define MOST_TRIES 20 /* Of numbers after a new id, one by one. */

static gboolean
is_blank (const char *at)
{
  gunichar letter = g_utf8_get_char (at);
  return g_unichar_isspace (letter) || letter == 0x200b || letter == 0xfeff;
}

char *
fray_cell_trim (const char *text)
{
  const char *end = text + strlen (text);
  while (*text && is_blank (text))
    text = g_utf8_next_char (text);
  while (end > text && is_blank (g_utf8_prev_char (end)))
    end = g_utf8_prev_char (end);
  return g_strndup (text, end - text);
}

gboolean
fray_cell_is_formula (const char *text)
{
  return text[0] == '=' && (!text[1] || g_ascii_isalpha (text[1]));
}

gboolean
fray_cell_is_blank (const char *text)
{
  while (*text && is_blank (text))
    text = g_utf8_next_char (text);
  return !*text;
}

gboolean
fray_cell_is_plain_id (const char *text)
{
  g_autofree char *trimmed = fray_cell_trim (text ? text : "");

  for (const char *at = trimmed; *at; at++)
    if (!g_ascii_isalnum (*at) && *at != '_' && *at != '-')
      return FALSE;
  return g_ascii_islower (*trimmed) || strpbrk (trimmed, "0123456789_");
}

gboolean
fray_cell_has_signs (const char *text)
{
  for (const char *at = text; *at; at = g_utf8_next_char (at)) {
    gunichar letter = g_utf8_get_char (at);
    gboolean is_separator = g_unichar_isspace (letter) ||
                            g_unichar_type (letter) == G_UNICODE_DASH_PUNCTUATION ||
                            (letter < 128 && strchr ("_.,:/'()", (int) letter));
    if (!is_separator && !g_unichar_isalnum (letter) && !g_unichar_ismark (letter))
      return TRUE;
  }
  return FALSE;
}

gboolean
fray_column_is_id (const FrayColumn *column)
{
  return column && g_str_equal (column->key, "id");
}

gboolean
fray_column_identifies_rows (const FrayColumn *column)
{
  return fray_column_is_id (column) || (column && g_str_equal (column->field_key, "name"));
}

gboolean
fray_column_takes_numbers (const FrayColumn *column)
{
  return column && (column->kind == FRAY_FIELD_NUMBER || column->kind == FRAY_FIELD_WHOLE);
}

struct FrayRowIndex {
  FrayValue *rows;
  GHashTable *ids, *names, *loose_names; /* Each to a position plus one. The last two are made on demand. */
};

static void
index_text (GHashTable *table, char *text, guint position)
{
  int known = GPOINTER_TO_INT (g_hash_table_lookup (table, text)) - 1;
  gboolean is_shared = known != FRAY_ROW_NONE && known != (int) position;
  int found = is_shared ? FRAY_ROW_SEVERAL : (int) position;

  g_hash_table_insert (table, text, GINT_TO_POINTER (found + 1));
}

/* Unlike fray_name_fold(), this keeps signs: "Fire" and "Fire+" are two rows. */
static char *
loosen (const char *name)
{
  g_autofree char *normal = g_utf8_normalize (name, -1, G_NORMALIZE_NFKC);
  char *loose = g_utf8_casefold (normal, -1), *to = loose;
  gboolean is_number = !loose[strspn (loose, "0123456789")];

  for (const char *from = loose; *from; from++) {
    gboolean is_leading_zero = is_number && to == loose && *from == '0' && from[1];
    if (*from != ' ' && *from != '_' && !is_leading_zero)
      *to++ = *from;
  }
  *to = '\0';
  return loose;
}

static void
index_name (FrayRowIndex *index, const char *name, guint position)
{
  if (name) {
    index_text (index->names, g_strdup (name), position);
    index_text (index->loose_names, loosen (name), position);
  }
}

FrayRowIndex *
fray_row_index_new (FrayValue *rows)
{
  FrayRowIndex *index = g_new0 (FrayRowIndex, 1);
  index->rows = rows;
  index->ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  FRAY_VALUE_EACH (row, rows)
    if (fray_row_value_id (row))
      index_text (index->ids, g_strdup (fray_row_value_id (row)), row_index);
  return index;
}

void
fray_row_index_free (FrayRowIndex *index)
{
  if (!index)
    return;
  g_clear_pointer (&index->ids, g_hash_table_unref);
  g_clear_pointer (&index->names, g_hash_table_unref);
  g_clear_pointer (&index->loose_names, g_hash_table_unref);
  g_free (index);
}

int
fray_row_index_by_id (const FrayRowIndex *index, const char *id)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (index->ids, id)) - 1;
}

int
fray_row_index_by_name (FrayRowIndex *index, const char *name)
{
  if (!index->names) {
    index->names = g_hash_table_new_similar (index->ids);
    index->loose_names = g_hash_table_new_similar (index->ids);
    FRAY_VALUE_EACH (row, index->rows) {
      if (!fray_row_value_id (row))
        continue;
      index_text (index->loose_names, loosen (fray_row_value_id (row)), row_index);
      index_name (index, fray_value_get_string (row, "name"), row_index);
      FRAY_VALUE_EACH (text, fray_value_get (row, "name"))
        index_name (index, fray_value_string (text), row_index);
    }
  }
  int position = GPOINTER_TO_INT (g_hash_table_lookup (index->names, name)) - 1;
  if (position != FRAY_ROW_NONE)
    return position;
  g_autofree char *loose = loosen (name);
  return GPOINTER_TO_INT (g_hash_table_lookup (index->loose_names, loose)) - 1;
}

const char *
fray_id_make (const char *name, GHashTable *taken)
{
  g_autofree char *stem = fray_id_stem (name);
  char *id = g_strdup (stem);

  for (guint number = 2; g_hash_table_contains (taken, id); number++) {
    /* Many rows of one name would make this quadratic, so it soon leaps past all that can be taken. */
    if (number == MOST_TRIES + 1)
      number = MOST_TRIES + g_hash_table_size (taken);
    g_free (id);
    id = g_strdup_printf ("%s_%u", stem, number);
  }
  g_hash_table_add (taken, id);
  return id;
}

/* Takes @message. Always NULL. */
static FrayValue *
refuse (GError **error, char *message)
{
  g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_FORMAT, message);
  g_free (message);
  return NULL;
}

static FrayNumberReading
read_number (FrayCellReader *reader, const char *text, FrayCellKind kind, double *number)
{
  FrayDecimal decimal = kind == FRAY_CELL_NUMBER ? FRAY_DECIMAL_POINT : reader->decimal;
  return fray_sheet_read_number (text, decimal, number, NULL);
}

static FrayValue *
refuse_number (FrayCellReader *reader, const char *text, FrayNumberReading reading, GError **error)
{
  char first[G_ASCII_DTOSTR_BUF_SIZE], second[G_ASCII_DTOSTR_BUF_SIZE];
  double with_point = 0, with_comma = 0;

  if (reading == FRAY_NUMBER_NONE)
    return refuse (error, g_strdup_printf (_ ("“%s” is not a number"), text));
  reader->met_ambiguity = TRUE;
  fray_sheet_read_number (text, FRAY_DECIMAL_POINT, &with_point, NULL);
  fray_sheet_read_number (text, FRAY_DECIMAL_COMMA, &with_comma, NULL);
  return refuse (
    error,
    g_strdup_printf (_ ("“%s” is %s if the decimal mark is a point, and %s if it is a comma; say which"),
                     text, fray_number_format (with_point, first), fray_number_format (with_comma, second)));
}

static FrayValue *
read_truth (const char *text, GError **error)
{
  static const char *const yes[] = {
    "true", "yes", "y", "1", "x", "on", "✓", "是", "真", "wahr", "vrai", NULL
  };
  static const char *const no[] = { "false", "no", "n", "0", "off", "否", "假", "falsch", "faux", NULL };
  g_autofree char *lower = g_ascii_strdown (text, -1);

  if (g_strv_contains (yes, lower) || g_strv_contains (no, lower))
    return fray_value_new_bool (g_strv_contains (yes, lower));
  return refuse (error, g_strdup_printf (_ ("“%s” is neither true nor false"), text));
}

/* A number or a truth value if it reads as one, and otherwise text. */
static FrayValue *
read_scalar (FrayCellReader *reader, const char *text, FrayCellKind kind, GError **error)
{
  double number = 0;
  gboolean is_code = text[0] == '0' && g_ascii_isdigit (text[1]);
  FrayNumberReading reading = is_code ? FRAY_NUMBER_NONE : read_number (reader, text, kind, &number);

  if (reading == FRAY_NUMBER_READ)
    return fray_value_new_number (number);
  if (reading != FRAY_NUMBER_NONE)
    return refuse_number (reader, text, reading, error);
  if (g_ascii_strcasecmp (text, "true") == 0 || g_ascii_strcasecmp (text, "false") == 0)
    return read_truth (text, error);
  return fray_value_new_string (text);
}

/* A reference that names no row stays as it is, since the sheet may add that row; the pack's check follows.
 */
static FrayValue *
read_name (FrayCellReader *reader, const char *text, GError **error)
{
  FrayValue *rows = reader->column->choices;
  FrayFieldKind kind = reader->column->kind;
  gboolean is_reference = kind == FRAY_FIELD_REF || kind == FRAY_FIELD_REFS;
  /* "light-cruiser" names the row whose id was made from that. */
  gboolean is_near_id = !fray_id_is_valid (text) && !fray_cell_has_signs (text);
  g_autofree char *made_id = NULL;
  if ((is_reference || reader->choices) && is_near_id)
    made_id = fray_id_stem (text);

  if (!reader->choices)
    return fray_value_new_string (made_id ? made_id : text);
  if (fray_row_index_by_id (reader->choices, text) != FRAY_ROW_NONE)
    return fray_value_new_string (text);

  int position = fray_row_index_by_name (reader->choices, text);
  if (position == FRAY_ROW_NONE && made_id)
    position = fray_row_index_by_id (reader->choices, made_id);
  if (position == FRAY_ROW_SEVERAL)
    return refuse (error, g_strdup_printf (_ ("several rows are called “%s”; write the id"), text));
  if (position >= 0)
    return fray_value_new_string (fray_row_value_id (fray_value_at (rows, position)));
  if (kind != FRAY_FIELD_LITERAL || g_str_equal (text, "none"))
    return fray_value_new_string (made_id ? made_id : text);

  FraySuggestion suggestion = { text };
  for (guint i = 0; i < MIN (fray_value_length (rows), MOST_CHOICES_TO_SEARCH); i++)
    fray_suggestion_offer (&suggestion, fray_row_value_id (fray_value_at (rows, i)));
  return refuse (error, fray_suggestion_finish (&suggestion, g_strdup_printf (_ ("“%s” is not a value of %s"),
                                                                              text, reader->column->label)));
}

static FrayValue *
read_names (FrayCellReader *reader, const char *text, GError **error)
{
  static const char *const separators[] = { "，", "、", "；", ";", "|", "\n" };
  g_autoptr (GString) plain = g_string_new (text);
  g_autoptr (FrayValue) list = fray_value_new_list ();

  for (guint i = 0; i < G_N_ELEMENTS (separators); i++)
    g_string_replace (plain, separators[i], ",", 0);
  g_auto (GStrv) names = g_strsplit (plain->str, ",", -1);
  for (char **each = names; *each; each++) {
    g_autofree char *name = fray_cell_trim (*each);
    gboolean is_literal = reader->column->kind == FRAY_FIELD_LITERAL && !reader->choices;
    if (!*name)
      continue;
    if (!fray_value_append (list, is_literal ? read_scalar (reader, name, FRAY_CELL_NUMBER, error)
                                             : read_name (reader, name, error)))
      return NULL;
  }
  return g_steal_pointer (&list);
}

static FrayValue *
read_json (const char *text, GError **error)
{
  FrayValue *value = fray_json_parse_text (text, error);
  if (!value)
    g_prefix_error_literal (error, _ ("this column takes JSON; in the cell, at "));
  return value;
}

/* A JSON list, in which the rows of another table may be given by name or by a number. */
static FrayValue *
read_json_names (FrayCellReader *reader, const char *text, GError **error)
{
  g_autoptr (FrayValue) items = read_json (text, error);
  g_autoptr (FrayValue) list = fray_value_new_list ();

  if (!items || reader->column->kind != FRAY_FIELD_REFS)
    return g_steal_pointer (&items);
  FRAY_VALUE_EACH (item, items) {
    gboolean is_name = fray_value_string (item) || fray_value_kind (item) == FRAY_VALUE_NUMBER;
    g_autofree char *name = is_name ? fray_column_format (reader->column, item) : NULL;
    if (!fray_value_append (list, is_name && *name ? read_name (reader, name, error) : fray_value_ref (item)))
      return NULL;
  }
  return g_steal_pointer (&list);
}

/* A list is JSON, or members with commas between them. In a column that is not all lists, it needs brackets.
 */
static FrayValue *
read_literal (FrayCellReader *reader, const char *text, FrayCellKind kind, GError **error)
{
  FrayValue *json = strchr ("[{", *text) ? read_json (text, NULL) : NULL;

  if (json)
    return json;
  if (*text == '[' && g_str_has_suffix (text, "]")) {
    g_autofree char *inside = g_strndup (text + 1, strlen (text) - 2);
    return read_names (reader, inside, error);
  }
  if (reader->column->is_list && kind != FRAY_CELL_NUMBER)
    return read_names (reader, g_str_equal (text, "none") ? "" : text, error);
  return reader->choices ? read_name (reader, text, error) : read_scalar (reader, text, kind, error);
}

FrayValue *
fray_cell_read (FrayCellReader *reader, const char *text, FrayCellKind kind, GError **error)
{
  double number = 0;
  FrayNumberReading reading;

  if (fray_cell_is_error (text))
    return refuse (error, g_strdup_printf (_ ("the cell holds the error %s"), text));
  if (kind == FRAY_CELL_UNCOMPUTED)
    return refuse (
      error,
      g_strdup (_ (
        "the result of this formula was not saved; open the workbook in a spreadsheet, recalculate it and save it")));
  if (kind == FRAY_CELL_DATE)
    return refuse (
      error,
      g_strdup (_ (
        "the spreadsheet has made this a date or a time; format it as a number or as text, and type it again")));

  switch (reader->column->kind) {
  case FRAY_FIELD_NUMBER:
  case FRAY_FIELD_WHOLE:
    reading = read_number (reader, text, kind, &number);
    if (reading != FRAY_NUMBER_READ)
      return refuse_number (reader, text, reading, error);
    return fray_value_new_number (number);
  case FRAY_FIELD_BOOL:
    return read_truth (text, error);
  case FRAY_FIELD_LITERAL:
    return read_literal (reader, text, kind, error);
  case FRAY_FIELD_FORMULA:
    return reader->choices ? read_name (reader, text, error) : read_scalar (reader, text, kind, error);
  case FRAY_FIELD_CURVE:
    return *text == '{' ? read_json (text, error) : read_scalar (reader, text, kind, error);
  case FRAY_FIELD_WORD: {
    g_autofree char *lower = g_ascii_strdown (text, -1);
    return fray_value_new_string (lower);
  }
  case FRAY_FIELD_ID:
  case FRAY_FIELD_NAME:
  case FRAY_FIELD_STRING:
  case FRAY_FIELD_TEXT:
  case FRAY_FIELD_MESSAGE:
  case FRAY_FIELD_TYPE:
  case FRAY_FIELD_REF:
    return read_name (reader, text, error);
  case FRAY_FIELD_NAMES:
  case FRAY_FIELD_STRINGS:
  case FRAY_FIELD_REFS:
    return *text == '[' ? read_json_names (reader, text, error) : read_names (reader, text, error);
  default:
    break;
  }
  FrayValue *written = fray_steps_cell_read (reader->column, text);
  if (written)
    return written;
  if (reader->column->field)
    return read_json (text, error);
  /* A key of the user's own holds whatever it reads as. */
  FrayValue *value = strchr ("[{", *text) ? read_json (text, NULL) : NULL;
  return value ? value : read_scalar (reader, text, kind, error);
}
