/* A table's columns, the text and numbers of its cells, and the order of its lines. */
#include "app/table/fray-table.h"

#include "app/table/fray-derived.h"
#include "model/fray-param-type.h"
#include "model/fray-route.h"
#include "model/fray-table-groups.h"
#include "model/fray-texts.h"
#include "schema/fray-literal.h"
#include "schema/fray-vocabulary.h"

#include <glib/gi18n.h>

FrayTableColumn *
fray_table_column (FrayTable *table, guint column)
{
  return &g_array_index (table->columns, FrayTableColumn, column);
}

guint
fray_table_index (FrayTable *table, guint line)
{
  return g_array_index (table->order, guint, line);
}

char *
fray_table_column_route (const FrayTableColumn *column)
{
  g_autofree char *route = fray_route_key (column->group ? column->group : "", column->key);

  return column->part ? fray_route_key (route, column->part) : g_steal_pointer (&route);
}

int
fray_table_find_column (FrayTable *table, const char *route)
{
  for (guint i = 0; route && i < table->columns->len; i++) {
    g_autofree char *own = fray_table_column_route (fray_table_column (table, i));
    if (g_str_equal (own, route))
      return (int) i;
  }
  return -1;
}

int
fray_table_find_line (FrayTable *table, guint index)
{
  for (guint line = 0; line < table->order->len; line++)
    if (fray_table_index (table, line) == index)
      return (int) line;
  return -1;
}

char *
fray_table_route (FrayTable *table, guint line, int column)
{
  g_autofree char *row = fray_route_item (table->field->key, fray_table_index (table, line));
  g_autofree char *within = column < 0 ? NULL : fray_table_column_route (fray_table_column (table, column));
  return within ? fray_route_key (row, within) : g_steal_pointer (&row);
}

static void
add_column (FrayTable *table, FrayTableColumn column)
{
  g_array_append_val (table->columns, column);
}

/* The results of a look-up table. Their cell only counts them, and the inspector edits them. */
static gboolean
is_results (const FrayField *field)
{
  return field && field->kind == FRAY_FIELD_ANY && field->required;
}

static guint
count_results (FrayValue *level)
{
  guint count = 0;

  FRAY_VALUE_EACH (entry, level)
    count += fray_value_kind (entry) == FRAY_VALUE_MAP ? count_results (entry) : 1;
  return count;
}

static void
add_field (FrayTable *table, const char *key)
{
  const FrayField *field = fray_shape_field (table->field->shape, key);
  /* The default of a key that is seldom used would only fill its column. */
  FrayValue *when_left_out =
    fray_shape_field_is_usual (table->field->shape, field) ? fray_field_default (field) : NULL;
  FrayInputKind kind =
    is_results (field) ? (FrayInputKind){ FRAY_FIELD_ROWS } : fray_input_kind_of_field (field);

  add_column (table, (FrayTableColumn){ NULL, key, fray_field_title (field), fray_field_help (field), kind,
                                        field, when_left_out });
}

/* A stat with "per" has a column for each value of its choice. */
static void
add_stat (FrayTable *table, const FrayField *field, FrayValue *stat)
{
  FrayValue *parts = fray_stat_value_parts (table->root, stat);
  FrayTableColumn column = { field->key, fray_value_get_string (stat, "id"), fray_value_name (stat),
                             fray_value_text (fray_value_get (stat, "description"), NULL),
                             fray_input_kind_of_stat (stat) };

  if (!parts)
    add_column (table, column);
  FRAY_VALUE_EACH (part, parts) {
    column.part = fray_row_value_id (part);
    if (!column.part)
      continue;
    char *title = fray_stat_value_part_name (stat, part);
    column.title = title;
    column.kind = fray_input_kind_of_stat (fray_stat_like_part (stat, column.part));
    g_ptr_array_add (table->texts, title);
    g_ptr_array_add (table->stats, column.kind.stat);
    add_column (table, column);
  }
}

static void
add_stats (FrayTable *table, const FrayField *field)
{
  FRAY_VALUE_EACH (stat, fray_value_get (table->root, "stats"))
    if (fray_stat_is_given (stat, field->detail))
      add_stat (table, field, stat);
}

static void
add_param (FrayTable *table, const FrayField *field, const char *key)
{
  FrayValue *like =
    fray_stat_like_literal (table->root, fray_param_find_example (table->root, table->rows, key));
  FrayTableColumn column = { field->key, key, key, _ ("A parameter"), { FRAY_FIELD_LITERAL } };

  if (like) {
    column.kind = fray_input_kind_of_stat (like);
    g_ptr_array_add (table->stats, like);
  }
  add_column (table, column);
}

static void
add_params (FrayTable *table, const FrayField *field)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  FRAY_VALUE_EACH (row, table->rows) {
    FrayValue *params = fray_value_get (row, field->key);
    for (guint i = 0; fray_value_key_at (params, i); i++) {
      const char *key = fray_value_key_at (params, i);
      if (!fray_key_is_users (key) && g_hash_table_add (seen, (gpointer) key))
        add_param (table, field, key);
    }
  }
}

/* These two have a column for each of their entries. */
static gboolean
is_stats (const FrayField *field)
{
  return field->kind == FRAY_FIELD_STATS && !g_str_equal (field->detail, "battle");
}

static gboolean
is_params (const FrayField *field)
{
  return field->kind == FRAY_FIELD_LITERALS && g_str_equal (field->key, "params");
}

static void
clear_column (gpointer column)
{
  g_clear_pointer (&((FrayTableColumn *) column)->derived, fray_derived_free);
}

static void
add_test_result (FrayTable *table)
{
  /* No row has this key. */
  static const FrayField field = { "(result)", FRAY_FIELD_ROWS, .not_inherited = TRUE };

  add_column (table, (FrayTableColumn){ NULL,
                                        field.key,
                                        _ ("Result"),
                                        _ ("Enter opens the test in the debugger"),
                                        { field.kind },
                                        &field,
                                        .is_test_result = TRUE });
}

/* Numbers come first, since they are what is compared; the description is long, so it comes last. */
static void
make_columns (FrayTable *table)
{
  const FrayField *fields = table->field->shape->fields;
  gboolean is_tests = g_str_equal (table->field->key, "tests");
  FrayValue *derived = fray_value_get (fray_value_get (table->root, FRAY_DERIVED_KEY), table->field->key);

  g_array_set_size (table->columns, 0);
  g_ptr_array_set_size (table->texts, 0);
  g_ptr_array_set_size (table->stats, 0);
  add_field (table, "name");
  add_field (table, "id");
  /* A test is read as a rule, and whether that holds. */
  if (is_tests) {
    add_test_result (table);
    add_field (table, "description");
  }
  for (const FrayField *field = fields; field->key; field++)
    if (is_stats (field))
      add_stats (table, field);
    else if (is_params (field))
      add_params (table, field);
  for (guint i = 0; fray_value_key_at (derived, i); i++) {
    const char *key = fray_value_key_at (derived, i), *formula = fray_value_get_string (derived, key);
    if (formula)
      add_column (table, (FrayTableColumn){ FRAY_DERIVED_KEY, key, key, formula, { FRAY_FIELD_NUMBER } });
  }
  for (const FrayField *field = fields; field->key; field++)
    if (!is_stats (field) && !is_params (field) &&
        !g_strv_contains (
          (const char *[]){ "name", "id", "system", "starter", "description", "caveats", NULL }, field->key))
      add_field (table, field->key);
  for (const char *const *mark = (const char *const[]){ "system", "starter", NULL }; *mark; mark++)
    if (fray_shape_field (table->field->shape, *mark))
      add_field (table, *mark);
  if (!is_tests)
    add_field (table, "description");
  for (guint i = 0; i < table->columns->len; i++)
    if (g_strcmp0 (fray_table_column (table, i)->group, FRAY_DERIVED_KEY) == 0)
      fray_table_column (table, i)->derived = fray_derived_new (table, i, fray_table_column (table, i)->help);
}

/* What @row itself gives in @column, or NULL. */
static FrayValue *
own_value (FrayValue *row, const FrayTableColumn *column)
{
  FrayValue *holder = column->group ? fray_value_get (row, column->group) : row;
  FrayValue *value = fray_value_get (holder, column->key);

  return column->part ? fray_literal_part (value, column->part) : value;
}

static FrayValue *
inherited_value (FrayTable *table, FrayValue *row, const FrayTableColumn *column)
{
  if (!fray_row_value_parent_id (row))
    return NULL;

  FrayLineage lineage = fray_row_list_get_lineage (table->list, row);
  if (!column->group)
    return column->field->not_inherited ? NULL : fray_lineage_get (&lineage, column->key);

  FrayValue *value = NULL;
  for (guint i = 1; !value && i < lineage.length; i++)
    value = own_value (lineage.rows[i], column);
  return value;
}

FrayValue *
fray_table_value (FrayTable *table, FrayValue *row, const FrayTableColumn *column, gboolean *own)
{
  FrayValue *value = own_value (row, column);

  if (own)
    *own = value != NULL;
  if (!value)
    value = inherited_value (table, row, column);
  return value ? value : fray_value_get (column->kind.stat, "default");
}

gboolean
fray_table_number (FrayTable *table, FrayValue *row, const FrayTableColumn *column, double *number)
{
  if (column->derived)
    return fray_derived_evaluate (column->derived, row, number);
  return fray_input_kind_is_numeric (&column->kind) &&
         fray_value_to_number (fray_table_value (table, row, column, NULL), number);
}

static gboolean
row_text (FrayTable *table, FrayValue *row, guint index, GString *text)
{
  const FrayTableColumn *column = fray_table_column (table, index);
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  gboolean own = FALSE;
  double number = 0;

  if (column->is_test_result) {
    FrayValue *passed = fray_value_get (table->test_results, fray_value_get_string (row, "id"));
    if (passed)
      g_string_append (text,
                       fray_value_bool (passed) ? C_ ("test result", "Passes") : C_ ("test result", "Fails"));
    return TRUE;
  }
  if (column->derived) {
    if (fray_table_number (table, row, column, &number))
      g_string_append (text, fray_number_show (number, buffer));
    return FALSE;
  }
  FrayValue *value = fray_table_value (table, row, column, &own);
  if (is_results (column->field)) {
    guint count = count_results (value);
    g_string_append_printf (text, ngettext ("%u entry", "%u entries", count), count);
    return own;
  }
  if (fray_input_kind_is_text (&column->kind) && fray_value_text (value, table->language)) {
    g_string_append (text, fray_value_text (value, table->language));
    return own && fray_text_get (table->root, value, table->language);
  }
  if (!value)
    value = column->when_left_out;
  if (!value && index == FRAY_COLUMN_NAME)
    value = fray_value_get (row, "id");
  fray_input_kind_format (&column->kind, table->root, value, text);
  return own;
}

FrayValue *
fray_table_row (FrayTable *table, guint line)
{
  return fray_value_at (table->rows, fray_table_index (table, line));
}

gboolean
fray_table_text (FrayTable *table, guint line, guint column, GString *text)
{
  return row_text (table, fray_table_row (table, line), column, text);
}

double
fray_table_heat (FrayTable *table, guint line, guint index)
{
  FrayTableColumn *column = fray_table_column (table, index);
  double number = 0, other = 0;

  if (!fray_table_number (table, fray_table_row (table, line), column, &number))
    return -1;
  if (!column->has_range) {
    column->has_range = TRUE;
    column->low = column->high = number;
    FRAY_VALUE_EACH (row, table->rows)
      if (fray_table_number (table, row, column, &other)) {
        column->low = MIN (column->low, other);
        column->high = MAX (column->high, other);
      }
  }
  return column->high > column->low ? (number - column->low) / (column->high - column->low) : -1;
}

/* One word of a filter. */
typedef struct {
  const char *text;
  const FrayTableColumn *column; /* Set when it is a comparison. */
  gboolean below, equal, above;
  double number;
} Term;

static Term
read_term (FrayTable *table, const char *word)
{
  gsize name_length = strcspn (word, "<=>"), sign_length = strspn (word + name_length, "<=>");
  g_autofree char *name = g_strndup (word, name_length);
  Term term = { word, NULL, strchr (word, '<') != NULL, strchr (word, '=') != NULL,
                strchr (word, '>') != NULL };

  if (!sign_length || !fray_number_parse (word + name_length + sign_length, &term.number, NULL))
    return term;
  for (guint i = 0; !term.column && i < table->columns->len; i++) {
    const FrayTableColumn *column = fray_table_column (table, i);
    g_autofree char *title = g_utf8_casefold (column->title, -1);
    g_autofree char *key =
      column->part ? g_strdup_printf ("%s[%s]", column->key, column->part) : g_strdup (column->key);
    if (g_ascii_strcasecmp (name, key) == 0 || g_str_equal (name, title))
      term.column = column;
  }
  return term;
}

static char *
words_of (FrayTable *table, FrayValue *row)
{
  g_autoptr (GString) text = g_string_new (NULL);

  FRAY_VALUE_EACH (name, fray_value_get (row, "name"))
    if (fray_value_string (name))
      g_string_append_c (g_string_append (text, fray_value_string (name)), ' ');
  for (guint i = 0; i < table->columns->len; i++)
    if (fray_table_column (table, i)->kind.kind != FRAY_FIELD_NUMBER)
      row_text (table, row, i, g_string_append_c (text, ' '));
  return g_utf8_casefold (text->str, -1);
}

static gboolean
comparison_holds (const Term *term, double number)
{
  if (number < term->number)
    return term->below;
  if (number > term->number)
    return term->above;
  return term->equal;
}

static gboolean
passes (FrayTable *table, FrayValue *row, const GArray *terms)
{
  g_autofree char *words = NULL;

  for (guint i = 0; i < terms->len; i++) {
    const Term *term = &g_array_index (terms, Term, i);
    double number = 0;
    if (term->column) {
      if (!fray_table_number (table, row, term->column, &number) || !comparison_holds (term, number))
        return FALSE;
      continue;
    }
    if (!words)
      words = words_of (table, row);
    if (!strstr (words, term->text))
      return FALSE;
  }
  return TRUE;
}

typedef struct {
  gboolean is_number;
  double number;
  char *text; /* A collation key; NULL for a number or an empty cell. */
} SortKey;

typedef struct {
  SortKey *keys;
  int direction;
} Sorting;

/* Numbers, then text, then empty cells, whichever the direction. */
static int
compare_rows (gconstpointer first, gconstpointer second, gpointer data)
{
  const Sorting *sorting = data;
  const SortKey *a = &sorting->keys[*(const guint *) first], *b = &sorting->keys[*(const guint *) second];

  if (a->is_number != b->is_number)
    return b->is_number - a->is_number;
  if (a->is_number)
    return sorting->direction * ((a->number > b->number) - (a->number < b->number));
  if (!a->text || !b->text)
    return !a->text - !b->text;
  return sorting->direction > 0 ? strcmp (a->text, b->text) : strcmp (b->text, a->text);
}

static void
sort_lines (FrayTable *table, guint column)
{
  guint count = fray_value_length (table->rows);
  g_autofree SortKey *keys = g_new0 (SortKey, count);
  g_autoptr (GString) text = g_string_new (NULL);

  FRAY_VALUE_EACH (row, table->rows) {
    SortKey *key = &keys[row_index];
    key->is_number = fray_table_number (table, row, fray_table_column (table, column), &key->number);
    if (key->is_number)
      continue;
    row_text (table, row, column, g_string_truncate (text, 0));
    key->text = text->len ? g_utf8_collate_key_for_filename (text->str, -1) : NULL;
  }
  g_array_sort_with_data (table->order, compare_rows, &(Sorting){ keys, table->sort });
  for (guint i = 0; i < count; i++)
    g_free (keys[i].text);
}

static void
arrange (FrayTable *table)
{
  g_autofree char *folded = g_utf8_casefold (table->filter ? table->filter : "", -1);
  g_auto (GStrv) words = g_strsplit (folded, " ", -1);
  g_autoptr (GArray) terms = g_array_new (FALSE, FALSE, sizeof (Term));
  int column = fray_table_find_column (table, table->sort_column);

  for (guint i = 0; words[i]; i++) {
    Term term = read_term (table, words[i]);
    g_array_append_val (terms, term);
  }
  table->rows_moved = FALSE;
  g_array_set_size (table->order, 0);
  table->n_system = 0;
  FRAY_VALUE_EACH (row, table->rows) {
    gboolean is_system = fray_row_value_folds_away (row);

    table->n_system += is_system;
    if (terms->len > 0 ? passes (table, row, terms) : table->shows_system || !is_system)
      g_array_append_val (table->order, row_index);
  }
  if (table->sort && column >= 0)
    sort_lines (table, column);
}

void
fray_table_update (FrayTable *table)
{
  /* The old columns borrow from it. */
  g_autoptr (FrayValue) old = table->root;

  table->root = fray_value_ref (fray_row_list_get_root (table->list));
  table->rows = fray_row_list_get_values (table->list);
  make_columns (table);
  if (table->rows_moved)
    arrange (table);
}

static void
on_items_changed (FrayTable *table)
{
  table->rows_moved = TRUE;
}

static void
drop_list (FrayTable *table)
{
  if (table->list)
    g_signal_handlers_disconnect_by_data (table->list, table);
  g_clear_object (&table->list);
}

void
fray_table_set_list (FrayTable *table, FrayRowList *list)
{
  if (list != table->list) {
    drop_list (table);
    table->list = g_object_ref (list);
    table->rows_moved |= fray_row_list_get_length (list) != fray_value_length (table->rows);
    g_signal_connect_swapped (list, "items-changed", G_CALLBACK (on_items_changed), table);
  }
  fray_table_update (table);
}

void
fray_table_filter (FrayTable *table, const char *filter)
{
  g_free (table->filter);
  table->filter = g_strdup (filter);
  arrange (table);
}

void
fray_table_show_system (FrayTable *table, gboolean shows_system)
{
  table->shows_system = shows_system;
  arrange (table);
}

void
fray_table_sort (FrayTable *table, guint column, int direction)
{
  g_free (table->sort_column);
  table->sort_column = fray_table_column_route (fray_table_column (table, column));
  table->sort = direction;
  arrange (table);
}

FrayTable *
fray_table_new (FrayRowList *list)
{
  FrayTable *table = g_new0 (FrayTable, 1);

  table->field = fray_row_list_get_field (list);
  table->columns = g_array_new (FALSE, FALSE, sizeof (FrayTableColumn));
  g_array_set_clear_func (table->columns, clear_column);
  table->order = g_array_new (FALSE, FALSE, sizeof (guint));
  table->texts = g_ptr_array_new_with_free_func (g_free);
  table->stats = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_value_unref);
  table->later = fray_value_new_map ();
  table->language = fray_languages_pick (fray_row_list_get_root (list));
  /* Whoever opens a table of the system wants to see the system. */
  table->shows_system =
    fray_table_group (fray_row_list_get_root (list), table->field->key) == FRAY_TABLES_SYSTEM;
  fray_table_set_list (table, list);
  return table;
}

void
fray_table_free (FrayTable *table)
{
  g_array_unref (table->columns);
  g_array_unref (table->order);
  g_ptr_array_unref (table->texts);
  g_ptr_array_unref (table->stats);
  fray_value_unref (table->root);
  fray_value_unref (table->later);
  drop_list (table);
  g_free (table->language);
  g_free (table->filter);
  g_free (table->sort_column);
  g_free (table);
}
