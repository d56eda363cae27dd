/* Writes values as text for cells and entries, and reads what is typed there. */
#include "app/editing/fray-input-kind.h"

#include "base/fray-error.h"
#include "base/fray-geometry.h"
#include "base/fray-json.h"
#include "base/fray-problem-private.h"
#include "formats/sheets/fray-sheet.h"
#include "model/fray-param-type.h"
#include "schema/fray-literal.h"
#include "schema/fray-vocabulary.h"

#include <glib/gi18n.h>
#include <math.h>

/* The detail of a test's forced rolls. */
static const char forced_rolls[] = "rolls";

FrayInputKind
fray_input_kind_of_field (const FrayField *field)
{
  return (FrayInputKind){ field->kind,
                          field->kind == FRAY_FIELD_ANY && field->detail ? forced_rolls : field->detail };
}

FrayInputKind
fray_input_kind_of_stat (FrayValue *stat)
{
  const char *kind = fray_value_get_string (stat, "kind");
  if (!kind || g_str_equal (kind, "number") || g_str_equal (kind, "pool"))
    return (FrayInputKind){ FRAY_FIELD_NUMBER, NULL, stat };
  return (FrayInputKind){ g_str_equal (kind, "flag") ? FRAY_FIELD_BOOL : FRAY_FIELD_LITERAL, NULL, stat };
}

FrayValue *
fray_stat_like_part (FrayValue *stat, const char *part)
{
  FrayValue *like = fray_value_new_map ();

  fray_value_add_string (like, FRAY_KEY_PART, part);
  FRAY_VALUE_EACH (value, stat) {
    const char *key = fray_value_key_at (stat, value_index);
    if (g_str_equal (key, "default"))
      fray_value_add (like, key, fray_value_ref (fray_literal_part (value, part)));
    else if (!g_str_equal (key, "per") && !fray_key_is_users (key))
      fray_value_add (like, key, fray_value_ref (value));
  }
  return like;
}

FrayValue *
fray_stat_like_result (FrayValue *table)
{
  FrayValue *like = fray_value_new_map ();

  fray_value_add (like, "kind", fray_value_ref (fray_value_get (table, "returns")));
  fray_value_add (like, "default", fray_value_ref (fray_value_get (table, "default")));
  return like;
}

FrayValue *
fray_stat_like_literal (FrayValue *root, FrayValue *example)
{
  g_autofree char *type = fray_literal_dup_type (root, example);

  if (!type || g_str_equal (type, "number") || g_str_has_suffix (type, " number") ||
      g_str_has_suffix (type, " flag"))
    return NULL;

  FrayValue *like = fray_value_new_map ();
  fray_value_add_string (like, "kind", type);
  return like;
}

gboolean
fray_input_kind_is_list (const FrayInputKind *kind)
{
  return fray_type_text_member (fray_value_get_string (kind->stat, "kind")) != NULL;
}

FrayValue *
fray_stat_like_member (FrayValue *stat)
{
  FrayValue *like = fray_value_new_map ();

  fray_value_add_string (like, "kind", fray_type_text_member (fray_value_get_string (stat, "kind")));
  return like;
}

gboolean
fray_input_kind_is_text (const FrayInputKind *kind)
{
  return kind->kind == FRAY_FIELD_TEXT || kind->kind == FRAY_FIELD_MESSAGE;
}

gboolean
fray_input_kind_is_typed (const FrayInputKind *kind)
{
  return kind->kind == FRAY_FIELD_NAMES || kind->kind == FRAY_FIELD_REFS ||
         kind->kind == FRAY_FIELD_STRINGS ||
         (fray_field_item_kind (kind->kind) == kind->kind && kind->kind != FRAY_FIELD_STEPS &&
          kind->kind != FRAY_FIELD_ROWS && kind->kind != FRAY_FIELD_ROW && kind->kind != FRAY_FIELD_CURVE);
}

gboolean
fray_input_kind_is_numeric (const FrayInputKind *kind)
{
  return kind->kind == FRAY_FIELD_NUMBER || kind->kind == FRAY_FIELD_WHOLE ||
         (kind->kind == FRAY_FIELD_LITERAL && !kind->stat);
}

#define MOST_VALUE_LISTS 4

/* Gives how many @lists hold the values of a stat: that of its choice, or the tables that its type names. */
static guint
find_value_lists (const FrayInputKind *kind, FrayValue *root, FrayValue *lists[MOST_VALUE_LISTS])
{
  if (kind->kind != FRAY_FIELD_LITERAL || !kind->stat)
    return 0;

  const char *type = fray_value_get_string (kind->stat, "kind");
  const char *const *tables = fray_type_text_tables (type);
  guint count = 0;
  for (; tables && tables[count]; count++)
    lists[count] = fray_value_get (root, tables[count]);
  if (count > 0)
    return count;
  lists[0] = g_strcmp0 (type, "choice") == 0 ? fray_value_get (kind->stat, "values")
                                             : fray_type_text_values (root, type);
  return lists[0] ? 1 : 0;
}

/* The value of a choice, or the row, that a stat's value @id names; or NULL. */
static FrayValue *
find_choice (const FrayInputKind *kind, FrayValue *root, const char *id)
{
  FrayValue *lists[MOST_VALUE_LISTS];
  FrayValue *found = NULL;

  for (guint i = 0, count = id ? find_value_lists (kind, root, lists) : 0; !found && i < count; i++)
    found = fray_value_find (lists[i], id);
  return found;
}

GPtrArray *
fray_input_kind_options (const FrayInputKind *kind, FrayValue *root)
{
  g_autoptr (GPtrArray) options = fray_options_new ();
  FrayValue *lists[MOST_VALUE_LISTS];
  guint n_lists = find_value_lists (kind, root, lists);

  if (kind->kind == FRAY_FIELD_WORD) {
    g_auto (GStrv) words = g_strsplit (kind->detail, " ", -1);
    for (guint i = 0; words[i]; i++)
      fray_options_add (options, words[i], fray_vocabulary_show_among (kind->detail, words[i]), NULL);
  } else if (kind->kind == FRAY_FIELD_REF) {
    fray_options_add_rows (options, fray_value_get (root, kind->detail));
  } else if (n_lists > 0) {
    for (guint i = 0; i < n_lists; i++)
      fray_options_add_rows (options, lists[i]);
  } else {
    return NULL;
  }
  return g_steal_pointer (&options);
}

static void
format_plain (FrayValue *value, GString *text)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (fray_value_string (value)) {
    g_string_append (text, fray_value_string (value));
  } else if (fray_value_kind (value) == FRAY_VALUE_NUMBER) {
    g_string_append (text, fray_number_format (fray_value_number (value, 0), buffer));
  } else if (fray_value_kind (value) == FRAY_VALUE_BOOL) {
    /* Formulas spell these the same way in every language. */
    g_string_append (text, fray_value_bool (value) ? "yes" : "no");
  } else if (value) {
    g_autofree char *json = fray_json_write_line (value);
    g_string_append (text, json);
  }
}

static void
format_items (const FrayInputKind *kind, FrayValue *value, GString *text)
{
  guint count = fray_value_length (value);

  if (count && kind->kind == FRAY_FIELD_STEPS) {
    g_string_append_printf (text, ngettext ("%u line", "%u lines", count), count);
    return;
  }
  if (count && kind->kind == FRAY_FIELD_ROWS && !fray_row_value_id (fray_value_at (value, 0))) {
    g_string_append_printf (text, "%u", count);
    return;
  }
  FRAY_VALUE_EACH (item, value) {
    const char *key = fray_value_key_at (value, item_index);
    g_string_append_printf (text, "%s%s%s", item_index ? ", " : "", key ? key : "", key ? ": " : "");
    format_plain (
      kind->kind == FRAY_FIELD_ROWS && !fray_value_string (item) ? fray_value_get (item, "id") : item, text);
  }
}

/* Where nothing says that a list is due, brackets do. */
static void
format_literal_list (const FrayInputKind *kind, FrayValue *root, FrayValue *list, GString *text)
{
  g_autoptr (FrayValue) member_stat =
    fray_input_kind_is_list (kind) ? fray_stat_like_member (kind->stat) : NULL;
  FrayInputKind member_kind = { FRAY_FIELD_LITERAL, NULL, member_stat };

  if (member_stat && fray_value_length (list) == 0)
    g_string_append (text, "none");
  g_string_append (text, member_stat ? "" : "[");
  FRAY_VALUE_EACH (member, list) {
    g_autoptr (GString) shown = g_string_new (NULL);
    g_string_append (text, member_index > 0 ? ", " : "");
    fray_input_kind_format (&member_kind, root, member, shown);
    /* A name with a comma in it would read back as two. */
    if (fray_value_kind (member) == FRAY_VALUE_LIST || g_regex_match_simple ("[,，、]", shown->str, 0, 0))
      format_plain (member, text);
    else
      g_string_append (text, shown->str);
  }
  g_string_append (text, member_stat ? "" : "]");
}

/* By its name, if a board can have it. */
static void
format_cell (FrayValue *at, GString *text)
{
  const FrayGeometry largest = { .width = FRAY_MAX_BOARD_SIDE, .height = FRAY_MAX_BOARD_SIDE };
  FrayTile tile = { (int) CLAMP (fray_value_number (fray_value_at (at, 0), -1), -1, FRAY_MAX_BOARD_SIDE),
                    (int) CLAMP (fray_value_number (fray_value_at (at, 1), -1), -1, FRAY_MAX_BOARD_SIDE) };
  char name[FRAY_TILE_NAME_SIZE];

  if (fray_value_length (at) == 2 && fray_geometry_contains (&largest, tile))
    g_string_append (text, fray_tile_name (tile, name));
  else
    format_plain (at, text);
}

static void
format_board_size (FrayValue *board, GString *text)
{
  FrayValue *rows = fray_value_get (board, "rows");
  const char *first = fray_value_string (fray_value_at (rows, 0));

  if (first)
    g_string_append_printf (text, "%d × %u", (int) g_utf8_strlen (first, -1), fray_value_length (rows));
}

void
fray_input_kind_format (const FrayInputKind *kind, FrayValue *root, FrayValue *value, GString *text)
{
  FrayValue *choice = find_choice (kind, root, fray_value_string (value));

  if (choice && *fray_value_name (choice))
    g_string_append (text, fray_value_name (choice));
  else if (kind->kind == FRAY_FIELD_WORD && fray_value_string (value))
    g_string_append (text, fray_vocabulary_show_among (kind->detail, fray_value_string (value)));
  else if (fray_input_kind_is_text (kind) && fray_value_text (value, NULL))
    g_string_append (text, fray_value_text (value, NULL));
  else if (kind->kind == FRAY_FIELD_CELL)
    format_cell (value, text);
  else if (kind->kind == FRAY_FIELD_ROW)
    format_board_size (value, text);
  else if (kind->kind == FRAY_FIELD_LITERAL && fray_value_kind (value) == FRAY_VALUE_LIST)
    format_literal_list (kind, root, value, text);
  else if (fray_value_kind (value) >= FRAY_VALUE_LIST &&
           (kind->kind != FRAY_FIELD_ANY || kind->detail == forced_rolls))
    format_items (kind, value, text);
  else
    format_plain (value, text);
}

void
fray_input_kind_describe (const FrayInputKind *kind, FrayValue *root, FrayValue *value, GString *text)
{
  FrayValue *row = NULL;

  if (kind->kind == FRAY_FIELD_REF)
    row = fray_value_find (fray_value_get (root, kind->detail), fray_value_string (value));
  if (row)
    g_string_append (text, fray_value_name (row));
  else
    fray_input_kind_format (kind, root, value, text);
}

/* Takes @message. */
static gboolean
refuse (GError **error, char *message)
{
  g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_SYNTAX, message);
  g_free (message);
  return FALSE;
}

gboolean
fray_number_parse (const char *text, double *number, GError **error)
{
  FrayNumberReading reading = fray_sheet_read_number (
    text, strchr (text, ',') ? FRAY_DECIMAL_UNKNOWN : FRAY_DECIMAL_POINT, number, NULL);

  if (reading == FRAY_NUMBER_AMBIGUOUS)
    return refuse (
      error,
      g_strdup_printf (_ ("“%s” could be read in two ways; leave the comma out, or make it a point"), text));
  return reading == FRAY_NUMBER_READ || refuse (error, g_strdup_printf (_ ("“%s” is not a number"), text));
}

static FrayValue *
read_truth (const char *text)
{
  static const char *const words[] = { "no", "yes", "false", "true" };
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strcasecmp (words[i], text) == 0)
      return fray_value_new_bool (i % 2);
  return NULL;
}

static gboolean
same_but_for_case (const char *a, const char *b)
{
  g_autofree char *folded_a = g_utf8_casefold (a, -1);
  g_autofree char *folded_b = g_utf8_casefold (b, -1);
  return g_str_equal (folded_a, folded_b);
}

/* By id, or else by the one name that fits. */
static gboolean
parse_option (GPtrArray *options, const char *text, FrayValue **value, GError **error)
{
  FraySuggestion suggestion = { text };
  const char *found = NULL;
  guint fits = 0;

  for (guint i = 0; i < options->len; i++) {
    const FrayPickerOption *option = options->pdata[i];
    if (g_str_equal (option->id, text)) {
      found = option->id;
      fits = 1;
      break;
    }
    if (same_but_for_case (option->id, text) || same_but_for_case (option->title, text)) {
      found = option->id;
      fits++;
    }
    fray_suggestion_offer (&suggestion, option->id);
  }
  if (fits > 1)
    return refuse (error, g_strdup_printf (_ ("More than one is named “%s”; give its id"), text));
  if (!found)
    return refuse (error, fray_suggestion_finish (
                            &suggestion, g_strdup_printf (_ ("“%s” is not one of the choices"), text)));
  *value = fray_value_new_string (found);
  return TRUE;
}

static gboolean
parse_list (const FrayInputKind *kind, FrayValue *root, const char *text, FrayValue **value, GError **error)
{
  FrayInputKind item_kind = { fray_field_item_kind (kind->kind), kind->detail };
  g_auto (GStrv) words = g_regex_split_simple ("[,，]", text, 0, 0);
  g_autoptr (FrayValue) list = fray_value_new_list ();

  for (guint i = 0; words[i]; i++) {
    FrayValue *item = NULL;
    if (!fray_input_kind_parse (&item_kind, root, g_strstrip (words[i]), &item, error))
      return FALSE;
    fray_value_append (list, item);
  }
  *value = g_steal_pointer (&list);
  return TRUE;
}

/* Such as "4, attack: 17". The checker reports an entry that is no roll. */
static FrayValue *
parse_forced_rolls (const char *text)
{
  g_autofree char *plain = g_utf8_normalize (text, -1, G_NORMALIZE_NFKC); /* Of full-width signs. */
  g_auto (GStrv) entries = g_strsplit (plain, ",", -1);
  FrayValue *list = fray_value_new_list ();

  for (char **entry = entries; *entry; entry++) {
    double number = 0;
    if (fray_number_parse (g_strstrip (*entry), &number, NULL))
      fray_value_append (list, fray_value_new_number (number));
    else if (**entry)
      fray_value_append (list, fray_value_new_string (*entry));
  }
  return list;
}

static gboolean
parse_literal_list (const FrayInputKind *kind, FrayValue *root, const char *text, FrayValue **value,
                    GError **error)
{
  g_autoptr (FrayValue) member_stat =
    fray_input_kind_is_list (kind) ? fray_stat_like_member (kind->stat) : NULL;
  FrayInputKind member_kind =
    member_stat ? fray_input_kind_of_stat (member_stat) : (FrayInputKind){ FRAY_FIELD_LITERAL };
  g_autoptr (FrayValue) list = fray_literal_parse_list (g_str_equal (text, "none") ? "" : text);

  /* Lists within a list are written as in the file. */
  if (strchr (text + 1, '[')) {
    g_autofree char *json = fray_input_kind_is_list (kind) ? g_strdup_printf ("[%s]", text) : g_strdup (text);
    *value = fray_json_parse_text (json, error);
    return *value != NULL;
  }
  FRAY_VALUE_EACH (member, list) {
    g_autoptr (GString) typed = g_string_new (NULL);
    FrayValue *read = NULL;

    format_plain (member, typed);
    if (!fray_input_kind_parse (&member_kind, root, typed->str, &read, error))
      return FALSE;
    if (read)
      fray_value_replace_at (list, member_index, read);
  }
  *value = g_steal_pointer (&list);
  return TRUE;
}

/* Whether @text is a list: one is due, or it is in brackets, or it is names with commas between them. */
static gboolean
is_literal_list (const FrayInputKind *kind, const char *text)
{
  if (kind->kind != FRAY_FIELD_LITERAL)
    return FALSE;
  if (kind->stat)
    return fray_input_kind_is_list (kind);
  return *text == '[' || g_regex_match_simple ("^[\\pL_]\\w*\\s*[,，、]", text, 0, 0);
}

static gboolean
parse_number (const FrayInputKind *kind, const char *text, FrayValue **value, GError **error)
{
  double number = 0;
  if (!fray_number_parse (text, &number, error))
    return FALSE;
  if (kind->kind == FRAY_FIELD_WHOLE && (number < 0 || number != floor (number)))
    return refuse (error, g_strdup_printf (_ ("“%s” is not a whole number, 0 or more"), text));
  *value = fray_value_new_number (number);
  return TRUE;
}

/* Its name, or [x, y] as in the file. */
static gboolean
parse_cell (const char *text, FrayValue **value, GError **error)
{
  FrayTile tile;

  if (*text == '[') {
    *value = fray_json_parse_text (text, error);
    return *value != NULL;
  }
  if (!fray_tile_parse (text, &tile))
    return refuse (error,
                   g_strdup_printf (_ ("“%s” is not a cell; write its column and row, as in C4"), text));
  *value = fray_value_new_list ();
  fray_value_append (*value, fray_value_new_number (tile.x));
  fray_value_append (*value, fray_value_new_number (tile.y));
  return TRUE;
}

gboolean
fray_input_kind_parse (const FrayInputKind *kind, FrayValue *root, const char *typed, FrayValue **value,
                       GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (typed));
  double number = 0;

  *value = NULL;
  if (!fray_input_kind_is_typed (kind))
    return refuse (error, g_strdup (_ ("This is edited in the inspector")));
  if (!*text)
    return TRUE;

  if (is_literal_list (kind, text))
    return parse_literal_list (kind, root, text, value, error);

  g_autoptr (GPtrArray) options = fray_input_kind_options (kind, root);
  if (options && kind->stat && g_str_equal (text, "none")) {
    *value = fray_value_new_string (text);
    return TRUE;
  }
  if (options)
    return parse_option (options, text, value, error);

  switch (kind->kind) {
  case FRAY_FIELD_NAMES:
  case FRAY_FIELD_STRINGS:
  case FRAY_FIELD_REFS:
    return parse_list (kind, root, text, value, error);
  case FRAY_FIELD_NUMBER:
  case FRAY_FIELD_WHOLE:
    return parse_number (kind, text, value, error);
  case FRAY_FIELD_CELL:
    return parse_cell (text, value, error);
  case FRAY_FIELD_BOOL:
    *value = read_truth (text);
    return *value || refuse (error, g_strdup_printf (_ ("“%s” is neither yes nor no"), text));
  case FRAY_FIELD_ANY:
    if (kind->detail == forced_rolls && *text != '[')
      *value = parse_forced_rolls (text);
    else
      *value = fray_json_parse_text (text, error);
    return *value != NULL;
  case FRAY_FIELD_ID:
    if (!fray_id_is_valid (text))
      return refuse (
        error, g_strdup_printf (_ ("“%s” cannot be an id, which has only letters, digits and _"), text));
    break;
  case FRAY_FIELD_LITERAL:
    if (!fray_id_is_valid (text) || fray_number_parse (text, &number, NULL))
      return parse_number (kind, text, value, error);
    *value = read_truth (text);
    break;
  case FRAY_FIELD_FORMULA:
    if (strspn (text, "-.0123456789") == strlen (text) && fray_number_parse (text, &number, NULL))
      *value = fray_value_new_number (number);
    else if (g_str_equal (text, "yes") || g_str_equal (text, "no"))
      *value = read_truth (text);
    break;
  default:
    break;
  }
  if (!*value)
    *value = fray_value_new_string (fray_input_kind_is_text (kind) ? typed : text);
  return TRUE;
}

char *
fray_id_from_name (const char *name, FrayValue *siblings)
{
  g_autofree char *stem = fray_id_stem (name);
  char *id = g_strdup (stem);
  for (guint number = 2; fray_value_index (siblings, id) >= 0; number++) {
    g_free (id);
    id = g_strdup_printf ("%s_%u", stem, number);
  }
  return id;
}
