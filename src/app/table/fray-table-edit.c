/* Changes to a table. Each works on a copy, so a change of many cells happens whole or not at all. */
#include "app/table/fray-table.h"

#include "app/editing/fray-refactor.h"
#include "base/fray-error.h"
#include "formats/sheets/fray-sheet.h"
#include "model/fray-list-edit.h"
#include "model/fray-new-row.h"
#include "model/fray-route.h"
#include "model/fray-texts.h"
#include "schema/fray-literal.h"
#include "schema/fray-path.h"
#include "syntax/fray-parse.h"

#include <glib/gi18n.h>
#include <math.h>

/* Each rename checks the whole pack twice. */
#define MOST_RENAMES 100

#define LARGE_PACK_ROWS 1000

typedef struct {
  FrayTable *table;
  FrayValue *rows;
  guint old_count;
  FrayValue *renames; /* A map from route to id. */
  GError *error;
  FrayDecimal decimal; /* Of what is being pasted, if known. */
} Batch;

static Batch
batch_begin (FrayTable *table)
{
  return (Batch){ table, table->rows ? fray_value_copy (table->rows) : fray_value_new_list (),
                  fray_value_length (table->rows), fray_value_new_map () };
}

static FrayValue *
batch_end (Batch *batch, GError **error)
{
  FrayValue *root = fray_path_set (batch->table->root, batch->table->field->key, batch->rows, NULL);

  if (!batch->error && fray_value_length (batch->renames) > MOST_RENAMES)
    g_set_error (&batch->error, FRAY_ERROR, FRAY_ERROR_LIMIT,
                 _ ("Too many ids would change at once; the most is %d"), MOST_RENAMES);
  for (guint i = 0; !batch->error && i < fray_value_length (batch->renames); i++) {
    g_autoptr (FrayValue) before = root;
    root = fray_refactor_rename (before, fray_value_key_at (batch->renames, i),
                                 fray_value_string (fray_value_at (batch->renames, i)), batch->table->later,
                                 &batch->error);
  }
  fray_value_unref (batch->renames);
  if (!batch->error)
    return root;
  fray_value_unref (root);
  g_propagate_error (error, batch->error);
  return NULL;
}

/* What @row gives to the stat of @column once its part has @value, which this takes; NULL if nothing. */
static FrayValue *
stat_with_part (FrayValue *root, FrayValue *row, const FrayTableColumn *column, FrayValue *value)
{
  FrayValue *parts =
    fray_stat_value_parts (root, fray_value_find (fray_value_get (root, "stats"), column->key));
  g_autoptr (FrayValue) old =
    fray_literal_spread (fray_value_get (fray_value_get (row, column->group), column->key), parts);
  g_autoptr (FrayValue) changed = fray_map_with (old, column->part, value);

  return fray_value_length (changed) > 0 ? g_steal_pointer (&changed) : NULL;
}

/* Takes @value. */
static void
put_value (Batch *batch, guint index, const FrayTableColumn *column, FrayValue *value)
{
  FrayValue *row = fray_value_at (batch->rows, index);

  if (column->part)
    value = stat_with_part (batch->table->root, row, column, value);
  if (column->kind.kind == FRAY_FIELD_ID && index < batch->old_count && value &&
      !fray_value_equal (value, fray_value_get (row, "id"))) {
    g_autofree char *route = fray_route_item (batch->table->field->key, index);
    fray_value_put (batch->renames, route, value);
  } else if (column->group) {
    g_autoptr (FrayValue) group = fray_map_with (fray_value_get (row, column->group), column->key, value);
    if (value || fray_value_get (fray_value_get (row, column->group), column->key))
      fray_value_replace_at (
        batch->rows, index,
        fray_map_with (row, column->group, fray_value_length (group) ? fray_value_ref (group) : NULL));
  } else if (value || column->kind.kind != FRAY_FIELD_ID) {
    fray_value_replace_at (batch->rows, index, fray_map_with (row, column->key, value));
  }
}

static void
name_cell (Batch *batch, guint index, const FrayTableColumn *column)
{
  g_prefix_error (&batch->error, "%s, %s: ", fray_value_name (fray_value_at (batch->rows, index)),
                  column->title);
}

static gboolean
is_editable (const FrayTableColumn *column)
{
  return !column->derived && fray_input_kind_is_typed (&column->kind);
}

static void
put_text (Batch *batch, guint index, const FrayTableColumn *column, const char *text)
{
  FrayValue *root = batch->table->root, *value = NULL;

  if (batch->error || !is_editable (column))
    return;
  if (!fray_input_kind_parse (&column->kind, root, text, &value, &batch->error)) {
    name_cell (batch, index, column);
    return;
  }
  if (fray_input_kind_is_text (&column->kind))
    value = fray_text_with (root, fray_value_get (fray_value_at (batch->rows, index), column->key),
                            batch->table->language, value);
  put_value (batch, index, column, value);
}

/* A change makes a number (old * times / over + plus). */
typedef struct {
  double times, over, plus;
} Change;

static gboolean
read_change (const char *typed, Change *change)
{
  g_autofree char *text = g_strstrip (g_utf8_normalize (typed, -1, G_NORMALIZE_NFKC));
  gboolean percent = g_str_has_suffix (text, "%");
  double number = 0, sign = *text == '-' ? -1 : 1;

  if (!*text || !strchr ("+-*/", *text) || (*text == '-' && text[1] != '=' && !percent) ||
      !fray_number_parse (text + 1 + (text[1] == '='), &number, NULL))
    return FALSE;

  *change = (Change){ .times = 1, .over = 1, .plus = 0 };
  if (*text == '*')
    change->times = number;
  else if (*text == '/')
    change->over = number;
  else if (percent)
    change->times = 1 + sign * number;
  else
    change->plus = sign * number;
  return TRUE;
}

gboolean
fray_table_is_relative (FrayTable *table, guint column, const char *text)
{
  Change change;
  return fray_input_kind_is_numeric (&fray_table_column (table, column)->kind) && read_change (text, &change);
}

static void
put_change (Batch *batch, guint index, const FrayTableColumn *column, const Change *change)
{
  FrayValue *stat = column->kind.stat;
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  double number = 0;

  if (batch->error || column->derived ||
      !fray_table_number (batch->table, fray_value_at (batch->rows, index), column, &number))
    return;
  number = number * change->times / change->over + change->plus;
  if (!isfinite (number)) {
    g_set_error_literal (&batch->error, FRAY_ERROR, FRAY_ERROR_INPUT,
                         _ ("The result is too large, or a division by zero"));
    name_cell (batch, index, column);
    return;
  }
  /* Twelve digits drop the noise of binary fractions: 110, not 110.00000000000001. */
  number = g_ascii_strtod (g_ascii_formatd (buffer, sizeof buffer, "%.12g", number), NULL);
  if (column->kind.kind == FRAY_FIELD_WHOLE || fray_value_get (stat, "round") ||
      g_strcmp0 (fray_value_get_string (stat, "kind"), "pool") == 0)
    number = round (number);
  put_text (batch, index, column, fray_number_format (number, buffer));
}

FrayValue *
fray_table_enter (FrayTable *table, FrayGridRange range, const char *text, GError **error)
{
  Batch batch = batch_begin (table);
  Change change;
  gboolean relative = FALSE;

  for (guint i = range.left; i <= range.right; i++)
    relative |= fray_table_is_relative (table, i, text);
  relative = relative && read_change (text, &change);
  for (guint line = range.top; line <= range.bottom; line++)
    for (guint i = range.left; i <= range.right; i++) {
      const FrayTableColumn *column = fray_table_column (table, i);
      if (relative)
        put_change (&batch, fray_table_index (table, line), column, &change);
      else
        put_text (&batch, fray_table_index (table, line), column,
                  text + (*text == '=' && fray_input_kind_is_numeric (&column->kind)));
    }

  FrayValue *root = batch_end (&batch, error);
  if (!root || range.left != FRAY_COLUMN_NAME || range.top != range.bottom)
    return root;
  g_autofree char *route = fray_table_route (table, range.top, -1);
  return fray_table_settle_id (table->opened_root, table->root, root, route, table->later);
}

FrayValue *
fray_table_set (FrayTable *table, guint top, guint bottom, guint column, FrayValue *value)
{
  Batch batch = batch_begin (table);

  for (guint line = top; line <= bottom; line++)
    put_value (&batch, fray_table_index (table, line), fray_table_column (table, column),
               fray_value_ref (value));
  fray_value_unref (value);
  return batch_end (&batch, NULL);
}

FrayValue *
fray_table_fill_down (FrayTable *table, FrayGridRange range, GError **error)
{
  Batch batch = batch_begin (table);
  guint from = range.top == range.bottom && range.top > 0 ? range.top - 1 : range.top;
  FrayValue *source = fray_table_row (table, from);

  for (guint i = range.left; i <= range.right; i++) {
    const FrayTableColumn *column = fray_table_column (table, i);
    for (guint line = from + 1; line <= range.bottom && i != FRAY_COLUMN_ID && !column->derived; line++)
      put_value (&batch, fray_table_index (table, line), column,
                 fray_value_ref (fray_table_value (table, source, column, NULL)));
  }
  return batch_end (&batch, error);
}

/* When this comes back from the clipboard, its decimal mark is known to be a point. */
static char *last_copied;

char *
fray_table_copy (FrayTable *table, FrayGridRange range)
{
  g_autoptr (FraySheet) sheet = fray_sheet_new ();
  g_autoptr (GString) cell = g_string_new (NULL);
  double number = 0;

  for (guint line = range.top; line <= range.bottom; line++)
    for (guint column = range.left; column <= range.right; column++) {
      gboolean is_number =
        fray_table_number (table, fray_table_row (table, line), fray_table_column (table, column), &number);
      fray_table_text (table, line, column, g_string_truncate (cell, 0));
      fray_sheet_set (sheet, line - range.top, column - range.left, cell->str,
                      is_number ? FRAY_CELL_NUMBER : FRAY_CELL_TEXT, NULL);
    }

  char *text = fray_sheet_to_clipboard (sheet);
  /* One line should paste into an entry as it is. */
  if (range.top == range.bottom && g_str_has_suffix (text, "\n"))
    text[strlen (text) - 1] = '\0';
  g_free (last_copied);
  last_copied = g_strdup (text);
  return text;
}

static char *
new_row_id (const FrayShape *shape)
{
  return g_strconcat ("new_", shape->name, NULL);
}

/* Gives each row from @first on an id of its own: the one that it has, or else one from its name. */
static void
make_ids_unique (Batch *batch, guint first)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *placeholder = new_row_id (batch->table->field->shape);

  FRAY_VALUE_EACH (row, batch->rows) {
    const char *own = fray_value_get_string (row, "id");
    if (row_index < first) {
      g_hash_table_add (taken, g_strdup (own ? own : ""));
      continue;
    }
    const char *name = *fray_value_name (row) ? fray_value_name (row) : placeholder;
    g_autofree char *stem = own ? g_strdup (own) : fray_id_from_name (name, NULL);
    /* Each stem remembers its last number, so that a thousand copies do not each count from 2. */
    guint number = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, stem));
    char *id = g_strdup (stem);
    while (g_hash_table_contains (taken, id)) {
      g_free (id);
      number = MAX (number, 1) + 1;
      id = g_strdup_printf ("%s_%u", stem, number);
    }
    g_hash_table_insert (numbers, g_steal_pointer (&stem), GUINT_TO_POINTER (number));
    g_hash_table_add (taken, id);
    fray_value_replace_at (batch->rows, row_index, fray_map_with (row, "id", fray_value_new_string (id)));
  }
}

static gboolean
takes_numbers (FrayTable *table, guint column)
{
  return column < table->columns->len && is_editable (fray_table_column (table, column)) &&
         fray_input_kind_is_numeric (&fray_table_column (table, column)->kind);
}

/* The decimal mark that the pasted numbers show, if they agree. */
static FrayDecimal
find_decimal (FrayTable *table, guint left, const guint *headed, const FraySheet *sheet)
{
  guint shown_marks = 0;

  for (guint row = 0; row < sheet->n_rows; row++)
    for (guint i = 0; i < fray_sheet_get_width (sheet, row); i++) {
      FrayDecimal shown = FRAY_DECIMAL_UNKNOWN;
      double number = 0;
      if (takes_numbers (table, headed ? headed[i] : left + i))
        fray_sheet_read_number (fray_sheet_get (sheet, row, i), FRAY_DECIMAL_UNKNOWN, &number, &shown);
      shown_marks |= shown;
    }
  return fray_decimal_from_marks (shown_marks);
}

/* A typed 1.500 is one and a half, but a spreadsheet may mean fifteen hundred by it. */
static void
paste_cell (Batch *batch, guint index, guint position, const char *text)
{
  const FrayTableColumn *column = fray_table_column (batch->table, position);
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  double number = 0;

  if (batch->error)
    return;
  if (!takes_numbers (batch->table, position) ||
      fray_sheet_read_number (text, FRAY_DECIMAL_UNKNOWN, &number, NULL) != FRAY_NUMBER_AMBIGUOUS) {
    put_text (batch, index, column, text);
  } else if (fray_sheet_read_number (text, batch->decimal, &number, NULL) == FRAY_NUMBER_READ) {
    put_text (batch, index, column, fray_number_format (number, buffer));
  } else {
    g_set_error (
      &batch->error, FRAY_ERROR, FRAY_ERROR_INPUT,
      _ ("“%s” reads differently with a decimal point and a decimal comma; type it, or import the sheet"),
      text);
    name_cell (batch, index, column);
  }
}

static void
paste_line (Batch *batch, guint line, guint left, const guint *headed, const FraySheet *sheet, guint row)
{
  FrayTable *table = batch->table;
  gboolean is_new = line >= table->order->len;
  guint index = is_new ? fray_value_length (batch->rows) : fray_table_index (table, line);
  g_autoptr (GString) shown = g_string_new (NULL);

  if (is_new)
    fray_value_append (batch->rows, fray_value_new_map ());
  for (guint i = 0; i < sheet->n_columns; i++) {
    const char *cell = fray_sheet_get (sheet, row, i);
    guint column = headed ? headed[i] : left + i;
    if (column >= table->columns->len) {
      if (*cell && !batch->error)
        g_set_error_literal (&batch->error, FRAY_ERROR, FRAY_ERROR_INPUT,
                             _ ("What was copied has more columns than fit from here"));
      continue;
    }
    if (!is_new)
      fray_table_text (table, line, column, g_string_truncate (shown, 0));
    /* What comes back unchanged from a spreadsheet stays inherited. */
    if (!g_str_equal (shown->str, cell))
      paste_cell (batch, index, column, cell);
  }
}

/* The column that each cell of the first line names, or NULL unless it is a header. */
static guint *
read_header (FrayTable *table, const FraySheet *sheet)
{
  g_autofree guint *columns = g_new0 (guint, sheet->n_columns);

  if (sheet->n_rows < 2 || sheet->n_columns < 2)
    return NULL;
  for (guint i = 0; i < sheet->n_columns; i++) {
    const char *cell = fray_sheet_get (sheet, 0, i);
    for (; columns[i] < table->columns->len; columns[i]++) {
      const FrayTableColumn *column = fray_table_column (table, columns[i]);
      if (g_ascii_strcasecmp (cell, column->title) == 0 ||
          (!column->part && g_ascii_strcasecmp (cell, column->key) == 0))
        break;
    }
    if (columns[i] == table->columns->len)
      return NULL;
  }
  return g_steal_pointer (&columns);
}

FrayValue *
fray_table_paste (FrayTable *table, FrayGridRange range, const char *text, GError **error)
{
  g_autoptr (FraySheet) sheet = fray_sheet_from_clipboard (text, error);
  if (!sheet)
    return NULL;

  g_autofree guint *headed = read_header (table, sheet);
  Batch batch = batch_begin (table);
  batch.decimal =
    g_strcmp0 (text, last_copied) == 0 ? FRAY_DECIMAL_POINT : find_decimal (table, range.left, headed, sheet);
  if (sheet->n_rows == 1 && sheet->n_columns == 1) {
    for (guint line = range.top; line <= range.bottom; line++)
      for (guint column = range.left; column <= range.right; column++)
        paste_line (&batch, line, column, NULL, sheet, 0);
  } else {
    guint first = headed ? 1 : 0;
    for (guint row = first; row < sheet->n_rows; row++)
      paste_line (&batch, range.top + row - first, range.left, headed, sheet, row);
  }
  make_ids_unique (&batch, batch.old_count);
  return batch_end (&batch, error);
}

FrayValue *
fray_table_add_row (FrayTable *table, FrayValue *selected)
{
  Batch batch = batch_begin (table);

  fray_value_append (batch.rows, fray_new_row (table->root, table->field->key, selected));
  make_ids_unique (&batch, batch.old_count);
  return batch_end (&batch, NULL);
}

/* A copy is about to be reworded, so the translations would soon be those of another row. And it is the
 * author's own, whatever it was copied from. */
static FrayValue *
copy_row (FrayTable *table, FrayValue *row)
{
  FrayValue *copy = fray_value_new_map ();

  for (guint i = 0; fray_value_key_at (row, i); i++) {
    const char *key = fray_value_key_at (row, i);
    FrayValue *value = fray_value_at (row, i);

    if (g_str_equal (key, "name") && fray_value_text (value, table->language)) {
      g_autofree char *name = g_strdup_printf (_ ("%s (copy)"), fray_value_text (value, table->language));
      fray_value_add (copy, key,
                      fray_text_with (table->root, NULL, table->language, fray_value_new_string (name)));
    } else if (g_str_equal (key, "description")) {
      fray_value_add (copy, key, fray_text_only (table->root, value, table->language));
    } else if (!g_str_equal (key, "system") && !g_str_equal (key, "starter")) {
      fray_value_add (copy, key, fray_value_ref (value));
    }
  }
  return copy;
}

FrayValue *
fray_table_duplicate (FrayTable *table, FrayGridRange range)
{
  Batch batch = batch_begin (table);

  for (guint line = range.top; line <= range.bottom; line++)
    fray_value_append (batch.rows, copy_row (table, fray_table_row (table, line)));
  make_ids_unique (&batch, batch.old_count);
  return batch_end (&batch, NULL);
}

/* The rows that show trade places among themselves, so those that are folded away stay where they are. */
FrayValue *
fray_table_move (FrayTable *table, FrayGridRange range, int direction)
{
  if (direction < 0 ? range.top == 0 : range.bottom + 1 == table->order->len)
    return NULL;

  FrayValue *rows = fray_value_copy (table->rows);
  guint passed = direction < 0 ? range.top - 1 : range.bottom + 1;
  guint freed = direction < 0 ? range.bottom : range.top;

  for (guint line = range.top; line <= range.bottom; line++)
    fray_value_replace_at (rows, fray_table_index (table, line + direction),
                           fray_value_ref (fray_table_row (table, line)));
  fray_value_replace_at (rows, fray_table_index (table, freed),
                         fray_value_ref (fray_table_row (table, passed)));
  return fray_path_set (table->root, table->field->key, rows, NULL);
}

FrayValue *
fray_table_delete (FrayTable *table, FrayGridRange range)
{
  g_autofree gboolean *is_deleted = g_new0 (gboolean, fray_value_length (table->rows));
  g_autoptr (FrayValue) rows = fray_value_new_list ();

  for (guint line = range.top; line <= range.bottom; line++)
    is_deleted[fray_table_index (table, line)] = TRUE;
  FRAY_VALUE_EACH (row, table->rows)
    if (!is_deleted[row_index])
      fray_value_append (rows, fray_value_ref (row));
  return fray_path_set (table->root, table->field->key,
                        fray_value_length (rows) ? fray_value_ref (rows) : NULL, NULL);
}

static gboolean
is_id_character (char byte)
{
  return g_ascii_isalnum (byte) || byte == '_';
}

static gboolean
has_word (const char *text, const char *id)
{
  for (const char *at = text && *id ? strstr (text, id) : NULL; at; at = strstr (at + 1, id))
    if ((at == text || !is_id_character (at[-1])) && !is_id_character (at[strlen (id)]))
      return TRUE;
  return FALSE;
}

static guint
count_mentions (FrayValue *value, const char *id)
{
  guint count = has_word (fray_value_string (value), id);
  FRAY_VALUE_EACH (child, value)
    count += count_mentions (child, id) + (g_strcmp0 (fray_value_key_at (value, child_index), id) == 0);
  return count;
}

/* Whether @id is @stem, or that with a number to make it unique. */
static gboolean
is_made_from (const char *id, const char *stem)
{
  return g_str_has_prefix (id, stem) && g_regex_match_simple ("^(_[0-9]+)?$", id + strlen (stem), 0, 0);
}

/* Whether @row still has the id that adding or duplicating gave it. */
static gboolean
has_first_id (const FrayShape *shape, FrayValue *row)
{
  g_autofree char *placeholder = new_row_id (shape);
  g_autofree char *copy = g_strdup_printf (_ ("%s (copy)"), "*");
  const char *id = fray_value_get_string (row, "id");

  if (id && is_made_from (id, placeholder))
    return TRUE;
  return id && g_pattern_match_simple (copy, fray_value_name (row)) &&
         g_regex_match_simple ("_[0-9]+$", id, 0, 0);
}

/* Whether the row at @route has the id that its name gave it, and nothing depends on that yet. */
static gboolean
has_unused_id (FrayValue *opened, FrayValue *root, const char *route)
{
  FrayValue *row = fray_path_get (root, route);
  const char *id = fray_value_get_string (row, "id");
  g_autofree char *list = fray_route_parent (route);
  g_autofree char *path = fray_route_to_path (root, list);
  g_autofree char *stem = fray_id_stem (fray_value_name (row));

  if (!id || !*route || !fray_value_get (row, "name") || !is_made_from (id, stem))
    return FALSE;
  return !fray_value_find (fray_path_get (opened, path), id) &&
         count_mentions (root, id) == count_mentions (row, id);
}

FrayValue *
fray_table_settle_id (FrayValue *opened, FrayValue *before, FrayValue *root, const char *route,
                      FrayValue *later)
{
  FrayPlace place = fray_place_find (root, route);

  const char *id = fray_value_get_string (place.value, "id");

  if (!place.shape || !id || !fray_value_get (place.value, "name"))
    return root;
  if (!has_first_id (place.shape, fray_path_get (before, route)) && !has_unused_id (opened, before, route))
    return root;

  g_autofree char *stem = fray_id_stem (fray_value_name (place.value));
  if (is_made_from (id, stem))
    return root;

  g_autofree char *list = fray_route_parent (route);
  g_autofree char *better = fray_id_from_name (fray_value_name (place.value), fray_path_get (root, list));
  g_autofree char *id_route = fray_route_key (route, "id");
  /* In a large pack a true rename is too slow for every new row, and a row that nothing mentions needs none.
   */
  gboolean plain =
    fray_value_length (fray_value_get (root, "fighters")) + fray_value_length (fray_path_get (root, list)) >
      LARGE_PACK_ROWS &&
    !fray_is_keyword (better) && count_mentions (root, id) == 1;
  FrayValue *renamed = plain ? fray_path_set (root, id_route, fray_value_new_string (better), NULL)
                             : fray_refactor_rename (root, route, better, later, NULL);
  if (renamed)
    fray_value_unref (root);
  return renamed ? renamed : root;
}
