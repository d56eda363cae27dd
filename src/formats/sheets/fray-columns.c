/* Flattens a table of a pack into columns, finds a column by any name that it goes by, and exports the table
 * as a sheet. */
#include "formats/sheets/fray-columns.h"

#include "base/fray-error.h"
#include "base/fray-json.h"
#include "base/fray-problem-private.h"
#include "formats/sheets/fray-steps-cells.h"
#include "schema/fray-literal.h"
#include "schema/fray-place.h"

#include <glib/gi18n.h>

/* Past this many different names, a field such as "params" is one column of JSON. */
#define MOST_PARTS 500

char *
fray_name_fold (const char *text)
{
  g_autofree char *normal = g_utf8_normalize (text, -1, G_NORMALIZE_NFKC);
  GString *folded = g_string_new (NULL);

  for (const char *at = normal; at && *at; at = g_utf8_next_char (at))
    if (g_unichar_isalnum (g_utf8_get_char (at)) || g_unichar_ismark (g_utf8_get_char (at)))
      g_string_append_unichar (folded, g_unichar_tolower (g_utf8_get_char (at)));
  return g_string_free (folded, FALSE);
}

static void
free_column (gpointer data)
{
  FrayColumn *column = data;
  g_free (column->key);
  g_free (column->header);
  g_free (column->label);
  g_free (column);
}

static gboolean
is_shown_text (const FrayField *field)
{
  return field && (field->kind == FRAY_FIELD_TEXT || field->kind == FRAY_FIELD_MESSAGE);
}

/* Finds or adds it. @field_key is interned or static. */
static FrayColumn *
add_column (FrayColumns *columns, const char *field_key, const char *part)
{
  g_autofree char *key = g_strconcat (field_key, part ? "." : NULL, part, NULL);
  FrayColumn *column = g_hash_table_lookup (columns->by_key, key);
  if (column)
    return column;

  const FrayField *field = fray_shape_field (columns->table->shape, field_key);
  column = g_new0 (FrayColumn, 1);
  column->key = g_steal_pointer (&key);
  column->header = g_strdup (column->key);
  column->label = g_strdup (column->key);
  column->field_key = field_key;
  column->part = part ? column->key + strlen (field_key) + 1 : NULL;
  column->field = field;
  column->kind = field ? field->kind : FRAY_FIELD_ANY;
  if (part)
    column->kind = is_shown_text (field) ? FRAY_FIELD_STRING : FRAY_FIELD_LITERAL;
  if (column->kind == FRAY_FIELD_REF || column->kind == FRAY_FIELD_REFS)
    column->choices = fray_value_get (columns->pack, field->detail);
  g_ptr_array_add (columns->all, column);
  g_hash_table_insert (columns->by_key, column->key, column);
  return column;
}

static void
describe_stat_column (FrayColumns *columns, FrayColumn *column, FrayValue *stat)
{
  const char *kind = fray_value_get_string (stat, "kind"), *member = fray_type_text_member (kind);

  /* A stat that is worked out has no value to type. */
  column->used = !fray_value_get (stat, "formula");
  column->is_list = member != NULL;
  column->choices = fray_type_text_values (columns->pack, member ? member : kind);
  if (!column->choices)
    column->choices = fray_value_get (stat, "values");
  if (!kind || g_str_equal (kind, "pool") || g_str_equal (kind, "number"))
    column->kind = FRAY_FIELD_NUMBER;
  else if (g_str_equal (kind, "flag"))
    column->kind = FRAY_FIELD_BOOL;
  g_free (column->label);
  column->label = g_strdup (fray_value_name (stat));
}

/* A stat with "per" has a column for each value of its choice. */
static void
add_stat_columns (FrayColumns *columns, const FrayField *field, FrayValue *stat)
{
  FrayValue *parts = fray_stat_value_parts (columns->pack, stat);

  if (!parts)
    describe_stat_column (columns, add_column (columns, field->key, fray_row_value_id (stat)), stat);
  FRAY_VALUE_EACH (part, parts) {
    if (!fray_row_value_id (part))
      continue;
    g_autofree char *keys = g_strjoin (".", fray_row_value_id (stat), fray_row_value_id (part), NULL);
    FrayColumn *column = add_column (columns, field->key, keys);
    describe_stat_column (columns, column, stat);
    column->part = fray_row_value_id (stat);
    column->stat_part = fray_row_value_id (part);
    column->stat_parts = parts;
    g_free (column->label);
    column->label = fray_stat_value_part_name (stat, part);
  }
}

static gboolean
is_stat_with_parts (FrayColumns *columns, const FrayField *field, const char *id)
{
  FrayValue *stat =
    field->kind == FRAY_FIELD_STATS ? fray_value_find (fray_value_get (columns->pack, "stats"), id) : NULL;

  return fray_stat_value_parts (columns->pack, stat) != NULL;
}

static gboolean
has_too_many_parts (FrayValue *rows, const FrayField *field)
{
  g_autoptr (GHashTable) keys = g_hash_table_new (NULL, NULL);
  FRAY_VALUE_EACH (row, rows)
    FRAY_VALUE_EACH (item, fray_value_get (row, field->key))
      g_hash_table_add (keys, (gpointer) fray_value_key_at (item_all, item_index));
  return g_hash_table_size (keys) > MOST_PARTS;
}

static void
add_field_columns (FrayColumns *columns, const FrayField *field, FrayValue *rows)
{
  FrayColumn *whole = add_column (columns, field->key, NULL);
  gboolean splits =
    (is_shown_text (field) || field->kind == FRAY_FIELD_STATS || field->kind == FRAY_FIELD_LITERALS) &&
    !has_too_many_parts (rows, field);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL); /* Columns by interned key. */

  whole->used = field->required || (g_str_equal (field->key, "name") && fray_value_length (rows) == 0);
  FRAY_VALUE_EACH (stat, fray_value_get (columns->pack, "stats"))
    if (splits && field->kind == FRAY_FIELD_STATS && fray_row_value_id (stat) &&
        g_str_equal (fray_stat_value_owner (stat), field->detail))
      add_stat_columns (columns, field, stat);

  FRAY_VALUE_EACH (row, rows) {
    FrayValue *value = fray_value_get (row, field->key);
    if (!splits || fray_value_kind (value) != FRAY_VALUE_MAP) {
      whole->used |= value != NULL;
      continue;
    }
    FRAY_VALUE_EACH (item, value) {
      const char *part = fray_value_key_at (value, item_index);
      FrayColumn *column = g_hash_table_lookup (seen, part);
      double number = 0;
      if (!column && is_stat_with_parts (columns, field, part))
        continue;
      if (!column) {
        column = add_column (columns, field->key, part);
        column->used = TRUE;
        g_hash_table_insert (seen, (gpointer) part, column);
        if (field->kind == FRAY_FIELD_LITERALS)
          column->kind = FRAY_FIELD_NUMBER;
      }
      /* A parameter is a number if every row has it so. */
      if (field->kind == FRAY_FIELD_LITERALS && !fray_value_to_number (item, &number))
        column->kind = FRAY_FIELD_LITERAL;
    }
  }
}

/* The first column to claim a name keeps it. */
static void
claim_name (FrayColumns *columns, const FrayColumn *column, const char *prefix, const char *name,
            const char *suffix)
{
  g_autofree char *whole = g_strconcat (prefix, name, suffix, NULL);
  g_autofree char *folded = fray_name_fold (whole);
  if (*folded && !g_hash_table_contains (columns->by_name, folded))
    g_hash_table_insert (columns->by_name, g_steal_pointer (&folded), (gpointer) column);
}

static void
claim_stat_name (FrayColumns *columns, const FrayColumn *column, const FrayValue *stat, const char *name)
{
  static const char *const maxima[][2] = {
    { "max", "" }, { "maximum", "" }, { "", "max" }, { "最大", "" }, { "", "上限" }
  };

  if (!name)
    return;
  claim_name (columns, column, "", name, "");
  if (g_strcmp0 (fray_value_get_string (stat, "kind"), "pool") != 0)
    return;
  for (guint i = 0; i < G_N_ELEMENTS (maxima); i++)
    claim_name (columns, column, maxima[i][0], name, maxima[i][1]);
}

/* "save.dex", which also stands for "save[dex]" and "Save (Dexterity)". */
static void
name_part_column (FrayColumns *columns, FrayColumn *column)
{
  g_autofree char *header = g_strjoin (".", column->part, column->stat_part, NULL);

  claim_name (columns, column, "", column->label, "");
  if (g_hash_table_contains (columns->by_key, header))
    return;
  g_free (column->header);
  column->header = g_steal_pointer (&header);
  g_hash_table_insert (columns->by_key, column->header, column);
  claim_name (columns, column, "", column->header, "");
}

static void
name_columns (FrayColumns *columns)
{
  static const char *const usual[][2] = {
    { "id", "编号" }, { "name", "名称" }, { "name", "名字" }, { "description", "描述" }, { "skills", "技能" }
  };
  GPtrArray *all = columns->all;

  for (guint i = 0; i < all->len; i++)
    claim_name (columns, all->pdata[i], "", ((FrayColumn *) all->pdata[i])->key, "");
  for (guint i = 0; i < all->len; i++) {
    FrayColumn *column = all->pdata[i];
    if (column->stat_part)
      name_part_column (columns, column);
    if (!column->part || column->stat_part || is_shown_text (column->field) ||
        !fray_id_is_valid (column->part) || g_hash_table_contains (columns->by_key, column->part))
      continue;
    g_free (column->header);
    column->header = g_strdup (column->part);
    g_hash_table_insert (columns->by_key, column->header, column);
    claim_name (columns, column, "", column->part, "");
  }
  for (guint i = 0; i < all->len; i++) {
    const FrayColumn *column = all->pdata[i];
    gboolean is_stat = column->field && column->field->kind == FRAY_FIELD_STATS && !column->stat_part;
    FrayValue *stat =
      is_stat ? fray_value_find (fray_value_get (columns->pack, "stats"), column->part) : NULL;
    claim_stat_name (columns, column, stat, fray_row_value_id (stat));
    claim_stat_name (columns, column, stat, fray_value_get_string (stat, "name"));
    FRAY_VALUE_EACH (name, fray_value_get (stat, "name"))
      claim_stat_name (columns, column, stat, fray_value_string (name));
  }
  for (guint i = 0; i < G_N_ELEMENTS (usual); i++)
    if (g_hash_table_contains (columns->by_key, usual[i][0]))
      claim_name (columns, g_hash_table_lookup (columns->by_key, usual[i][0]), "", usual[i][1], "");
}

static void
refuse_table (const char *table, GError **error)
{
  g_autoptr (GString) all = g_string_new (NULL);
  g_autofree char *shown = g_utf8_make_valid (table, -1);
  FraySuggestion suggestion = { shown };

  for (const FrayField *field = fray_schema_pack ()->fields; field->key; field++)
    if (field->shape) {
      g_string_append_printf (all, "%s%s", all->len > 0 ? ", " : "", field->key);
      fray_suggestion_offer (&suggestion, field->key);
    }
  g_autofree char *message = fray_suggestion_finish (
    &suggestion, g_strdup_printf (_ ("there is no table “%s” (%s)"), shown, all->str));
  g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, message);
}

FrayColumns *
fray_columns_new (FrayValue *pack, const char *table, GError **error)
{
  const FrayShape *shape = fray_schema_table (table);
  if (!shape) {
    refuse_table (table, error);
    return NULL;
  }
  FrayValue *rows = fray_value_get (pack, table);
  FrayColumns *columns = g_new0 (FrayColumns, 1);
  columns->pack = fray_value_ref (pack);
  columns->table = fray_shape_field (fray_schema_pack (), table);
  columns->all = g_ptr_array_new_with_free_func (free_column);
  columns->by_key = g_hash_table_new (g_str_hash, g_str_equal);
  columns->by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (const FrayField *field = shape->fields; field->key; field++)
    add_field_columns (columns, field, rows);
  FRAY_VALUE_EACH (row, rows)
    for (guint i = 0; fray_value_key_at (row, i); i++)
      if (fray_key_is_users (fray_value_key_at (row, i)))
        add_column (columns, fray_value_key_at (row, i), NULL)->used = TRUE;
  name_columns (columns);
  return columns;
}

void
fray_columns_free (FrayColumns *columns)
{
  if (!columns)
    return;
  g_hash_table_unref (columns->by_key);
  g_hash_table_unref (columns->by_name);
  g_ptr_array_unref (columns->all);
  fray_value_unref (columns->pack);
  g_free (columns);
}

const FrayColumn *
fray_columns_find (FrayColumns *columns, const char *header)
{
  g_autofree char *key = g_strstrip (g_strdup (header));
  g_autofree char *folded = fray_name_fold (key);
  const FrayColumn *column = g_hash_table_lookup (columns->by_key, key);

  if (!column)
    column = g_hash_table_lookup (columns->by_name, folded);
  if (column)
    return column;
  if (fray_key_is_users (key))
    return add_column (columns, g_intern_string (key), NULL);

  g_auto (GStrv) parts = g_strsplit (key, ".", 2);
  const FrayField *field = fray_shape_field (columns->table->shape, parts[0]);
  if (field && fray_id_is_valid (parts[1]) &&
      (field->kind == FRAY_FIELD_LITERALS || (is_shown_text (field) && g_ascii_islower (*parts[1]))))
    return add_column (columns, field->key, parts[1]);
  return NULL;
}

FrayValue *
fray_column_pick (const FrayColumn *column, FrayValue *value)
{
  return column->stat_part ? fray_literal_part (value, column->stat_part) : value;
}

/* What @row has in @column, borrowed, or NULL. */
static FrayValue *
value_in (const FrayColumn *column, const FrayValue *row)
{
  FrayValue *value = fray_value_get (row, column->field_key);
  return fray_column_pick (column, column->part ? fray_value_get (value, column->part) : value);
}

/* "a, b", or NULL when that would not read back as @list. */
static char *
join_names (const FrayValue *list)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < fray_value_length (list); i++) {
    const char *name = fray_value_string (fray_value_at (list, i));
    if (!fray_id_is_valid (name))
      return NULL;
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", name);
  }
  return text->len > 0 ? g_strdup (text->str) : NULL;
}

char *
fray_column_format (const FrayColumn *column, const FrayValue *value)
{
  gboolean has_names = column->is_list || column->kind == FRAY_FIELD_NAMES ||
                       column->kind == FRAY_FIELD_REFS || column->kind == FRAY_FIELD_STRINGS;

  if (!value)
    return g_strdup ("");
  if (fray_value_string (value))
    return g_strdup (fray_value_string (value));
  if (column->is_list && fray_value_kind (value) == FRAY_VALUE_LIST && fray_value_length (value) == 0)
    return g_strdup ("none");
  char *steps = fray_steps_cell_format (column, value);
  if (steps)
    return steps;
  char *names = has_names && fray_value_kind (value) == FRAY_VALUE_LIST ? join_names (value) : NULL;
  return names ? names : fray_json_write_line (value);
}

static gboolean
export_cell (FraySheet *sheet, guint row, guint position, const FrayColumn *column, const FrayValue *value,
             GError **error)
{
  FrayValueKind kind = fray_value_kind (value);
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (kind == FRAY_VALUE_NUMBER)
    return fray_sheet_set (sheet, row, position, fray_number_format (fray_value_number (value, 0), buffer),
                           FRAY_CELL_NUMBER, error);
  /* Text by language is in the columns of its languages. */
  if (!column->part && is_shown_text (column->field) && kind == FRAY_VALUE_MAP)
    value = NULL;
  g_autofree char *text = fray_column_format (column, value);
  return fray_sheet_set (sheet, row, position, text,
                         kind == FRAY_VALUE_BOOL ? FRAY_CELL_BOOL : FRAY_CELL_TEXT, error);
}

FraySheet *
fray_sheet_from_table (FrayValue *pack, const char *table, GError **error)
{
  g_autoptr (FrayColumns) columns = fray_columns_new (pack, table, error);
  g_autoptr (FraySheet) sheet = fray_sheet_new ();
  g_autoptr (GPtrArray) used = g_ptr_array_new ();

  if (!columns)
    return NULL;
  sheet->page = g_strdup (table);
  for (guint i = 0; i < columns->all->len; i++) {
    FrayColumn *column = columns->all->pdata[i];
    if (!column->used)
      continue;
    if (!fray_sheet_set (sheet, 0, used->len, column->header, FRAY_CELL_TEXT, error))
      return NULL;
    g_ptr_array_add (used, column);
  }
  /* Row by row, so that each is fetched from memory once. */
  FRAY_VALUE_EACH (row, fray_value_get (pack, table))
    for (guint i = 0; i < used->len; i++)
      if (!export_cell (sheet, row_index + 1, i, used->pdata[i], value_in (used->pdata[i], row), error))
        return NULL;
  return g_steal_pointer (&sheet);
}
