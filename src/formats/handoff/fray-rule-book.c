/* A chapter for each table of the schema, and an entry for each row. An entry has all its values, inherited
 * or not, but only its own rules, with a link to the row that it extends.
 *
 * Whatever comes from the pack goes through fray_html_add_text(). */
#include "formats/handoff/fray-rule-book.h"

#include "formats/handoff/fray-resolved-data.h"
#include "formats/report/fray-html-parts.h"
#include "schema/fray-place.h"
#include "syntax/fray-steps-text.h"

#include <glib/gi18n.h>

static const char style[] =
  "article { break-inside: avoid; margin: 1.2em 0; }\n"
  "h3 { margin: 0; }\n"
  ".lead-in { break-after: avoid; }\n"
  "h3 code { font-weight: normal; color: #55555e; margin-left: 0.5em; }\n"
  "article p { margin: 0.1em 0 0.3em; white-space: pre-line; }\n"
  "a { color: inherit; text-decoration-color: #b0b0b8; }\n"
  "code { font-size: 0.9em; }\n"
  "dl { display: grid; grid-template-columns: 9em minmax(0, 1fr); gap: 0.15em 1em; margin: 0; }\n"
  "dt, .key { color: #55555e; }\n"
  "dd { margin: 0; }\n"
  "dd pre, dd table { margin: 0.15em 0 0.4em; }\n"
  "dd pre { padding: 4px 8px; border-radius: 4px; }\n"
  ".part { margin-bottom: 0.2em; padding-left: 1em; text-indent: -1em; }\n"
  ".part pre { text-indent: 0; }\n"
  "nav a { display: inline-block; }\n"
  "@media print { a { text-decoration: none; } dd pre { border: 1px solid #dcdce2; } }\n";

/* Keys that are in an entry's heading, or that change only how Fray shows or keeps a row. */
static const char *const unlisted[] = {
  "format", "version", "id",           "name",   "description", "system",   "starter",
  "emblem", "visual",  "cue",          "color",  "symbol",      "portrait", "show",
  "quiet",  "look",    "backdrop",     "layout", "front",       "lifeline", "lifeline_name",
  "badge",  "seed",    "caveat_label", NULL
};

/* The levels that a fighter's table shows, besides its last. */
static const guint shown_levels[] = { 1, 2, 3, 5, 10, 15, 20, 30, 40, 50, 75 };

typedef struct {
  FrayValue *data;
  GHashTable *rows; /* From a row's anchor to the row. */
  GString *html;
} Book;

static char *
make_anchor (const char *table, const char *id)
{
  return g_strconcat (table, "-", id, NULL);
}

static FrayValue *
find_row (const Book *book, const char *table, const char *id)
{
  g_autofree char *anchor = table && id ? make_anchor (table, id) : NULL;
  return anchor ? g_hash_table_lookup (book->rows, anchor) : NULL;
}

/* An element that holds just @text, with no line break after it. */
static void
add_inline (const Book *book, const char *tag, const char *text)
{
  fray_html_add (book->html, tag, text);
  g_string_truncate (book->html, book->html->len - 1);
}

/* The name of the row @id of @table, as a link; or else @id. @table may be NULL. */
static void
add_name (const Book *book, const char *table, const char *id)
{
  FrayValue *row = find_row (book, table, id);
  g_autofree char *link = row ? g_markup_printf_escaped ("a href=\"#%s-%s\"", table, id) : NULL;

  if (link)
    add_inline (book, link, fray_value_name (row));
  else
    fray_html_add_text (book->html, id);
}

static void
add_comma (const Book *book, guint index)
{
  if (index > 0)
    fray_html_add_text (book->html, C_ ("list separator", ", "));
}

/* A plain value, or a list or a map of those. Its names and keys may be ids of the rows of @table. */
static void
add_plain (const Book *book, FrayValue *value, const char *table)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (fray_value_kind (value) == FRAY_VALUE_NUMBER)
    fray_html_add_text (book->html, fray_number_format (fray_value_number (value, 0), buffer));
  else if (fray_value_kind (value) == FRAY_VALUE_BOOL)
    fray_html_add_text (book->html, fray_value_bool (value) ? _ ("Yes") : _ ("No"));
  else if (fray_value_string (value))
    add_name (book, table, fray_value_string (value));
  else if (fray_value_length (value) == 0)
    g_string_append (book->html, "–");
  FRAY_VALUE_EACH (item, value) {
    const char *key = fray_value_key_at (value, item_index);
    gboolean is_group = fray_value_length (item) > 0;

    add_comma (book, item_index);
    if (key) {
      add_name (book, table, key);
      g_string_append (book->html, ": ");
    }
    g_string_append (book->html, is_group ? "(" : "");
    add_plain (book, item, key ? NULL : table);
    g_string_append (book->html, is_group ? ")" : "");
  }
}

/* A line for each of the first keys of a look-up table. */
static void
add_look_up (const Book *book, FrayValue *values)
{
  g_string_append (book->html, "<table>");
  FRAY_VALUE_EACH (value, values) {
    g_string_append (book->html, "<tr>");
    add_inline (book, "th class=\"text\"", fray_value_key_at (values, value_index));
    g_string_append (book->html, "<td class=\"text\">");
    add_plain (book, value, NULL);
    g_string_append (book->html, "</td></tr>\n");
  }
  g_string_append (book->html, "</table>");
}

static void add_part (const Book *book, FrayValue *row, const FrayShape *shape);

static gboolean
is_block (const FrayField *field)
{
  return field->kind == FRAY_FIELD_STEPS || g_str_equal (field->key, "rows");
}

static void
add_parts (const Book *book, FrayValue *rows, const FrayShape *shape)
{
  /* The values of a choice are only names, and fit on one line. */
  gboolean are_names = g_strcmp0 (shape->shorthand, "id") == 0;

  FRAY_VALUE_EACH (row, rows) {
    if (are_names) {
      add_comma (book, row_index);
      fray_html_add_text (book->html,
                          fray_value_string (row) ? fray_value_string (row) : fray_value_name (row));
    } else {
      add_part (book, row, shape);
    }
  }
}

static void
add_value (const Book *book, FrayValue *value, const FrayField *field)
{
  g_autofree char *lines = is_block (field) ? fray_steps_to_text (value) : NULL;
  gboolean is_code =
    field->kind == FRAY_FIELD_FORMULA || field->kind == FRAY_FIELD_CURVE || field->kind == FRAY_FIELD_ROWS;

  if (lines)
    add_inline (book, "pre", lines);
  else if (is_code && fray_value_string (value))
    add_inline (book, "code", fray_value_string (value));
  else if (field->kind == FRAY_FIELD_TEXT || field->kind == FRAY_FIELD_MESSAGE)
    fray_html_add_text (book->html, fray_value_text (value, NULL));
  else if (field->kind == FRAY_FIELD_ROWS)
    add_parts (book, value, field->shape);
  else if (field->kind == FRAY_FIELD_ROW)
    add_part (book, value, field->shape);
  else if (field->kind == FRAY_FIELD_ANY && fray_value_kind (value) == FRAY_VALUE_MAP)
    add_look_up (book, value);
  else
    add_plain (book, value, field->kind == FRAY_FIELD_LEGEND ? NULL : fray_field_table (field));
}

static gboolean
is_listed (FrayValue *value, const FrayField *field)
{
  gboolean is_empty = fray_value_kind (value) >= FRAY_VALUE_LIST && fray_value_length (value) == 0;
  return value && !is_empty && !g_strv_contains (unlisted, field->key);
}

/* A row within a row, such as a trigger or a side: a line of its values, and then its steps or its own rows.
 */
static void
add_part (const Book *book, FrayValue *row, const FrayShape *shape)
{
  const char *separator = "";

  g_string_append (book->html, "<div class=\"part\">");
  if (fray_value_string (row))
    add_value (book, row, fray_shape_field (shape, shape->shorthand));
  if (fray_value_get (row, "id") || fray_value_get (row, "name")) {
    add_inline (book, "b", fray_value_name (row));
    separator = " · ";
  }
  for (const FrayField *field = shape->fields; field->key; field++) {
    FrayValue *value = fray_value_get (row, field->key);
    if (!is_listed (value, field))
      continue;
    gboolean has_own_lines = is_block (field) || (field->shape && fray_value_length (value) > 0);
    if (!has_own_lines)
      g_string_append (book->html, separator);
    if (!has_own_lines && g_strcmp0 (field->key, shape->shorthand) != 0) {
      add_inline (book, "span class=\"key\"", fray_field_title (field));
      g_string_append_c (book->html, ' ');
    }
    add_value (book, value, field);
    separator = has_own_lines ? "" : " · ";
  }
  g_string_append (book->html, "</div>\n");
}

static gboolean
is_shown_level (guint level)
{
  for (guint i = 0; i < G_N_ELEMENTS (shown_levels); i++)
    if (shown_levels[i] == level)
      return TRUE;
  return FALSE;
}

/* One line of a fighter's table: the @stat at each level that is shown, or with NULL those levels. */
static void
add_level_line (const Book *book, FrayValue *levels, const char *stat)
{
  const char *cell = stat ? "td" : "th";
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (book->html, "<tr><th class=\"text\">");
  add_name (book, stat ? "stats" : NULL, stat ? stat : _ ("Level"));
  g_string_append (book->html, "</th>");
  FRAY_VALUE_EACH (level, levels) {
    FrayValue *value =
      stat ? fray_value_get (fray_value_get (level, "stats"), stat) : fray_value_get (level, "level");
    if (is_shown_level (level_index + 1) || level_index + 1 == fray_value_length (levels))
      add_inline (book, cell, fray_number_show (fray_value_number (value, 0), buffer));
  }
  g_string_append (book->html, "</tr>\n");
}

/* The stats that grow, if any do. */
static void
add_levels (const Book *book, FrayValue *levels)
{
  FrayValue *first = fray_value_get (fray_value_at (levels, 0), "stats");
  FrayValue *last = fray_value_get (fray_value_at (levels, fray_value_length (levels) - 1), "stats");

  if (fray_value_equal (first, last))
    return;
  g_string_append (book->html, "<div class=\"table\"><table>\n");
  add_level_line (book, levels, NULL);
  FRAY_VALUE_EACH (value, first)
    if (!fray_value_equal (value, fray_value_at (last, value_index)))
      add_level_line (book, levels, fray_value_key_at (first, value_index));
  g_string_append (book->html, "</table></div>\n");
}

/* All of @row but its name and, if it is the pack, its tables. */
static void
add_body (const Book *book, FrayValue *row, const FrayShape *shape)
{
  const char *description = fray_value_text (fray_value_get (row, "description"), NULL);

  if (description)
    fray_html_add (book->html, "p", description);
  g_string_append (book->html, "<dl>\n");
  for (const FrayField *field = shape->fields; field->key; field++) {
    FrayValue *value = fray_value_get (row, field->key);
    if (!is_listed (value, field) || (row == book->data && field->shape))
      continue;
    fray_html_add (book->html, "dt", fray_field_title (field));
    g_string_append (book->html, "<dd>");
    add_value (book, value, field);
    g_string_append (book->html, "</dd>\n");
  }
  g_string_append (book->html, "</dl>\n");
}

static void
add_chapter (const Book *book, const FrayField *table)
{
  g_autofree char *heading = g_strdup_printf ("h2 id=\"%s\"", table->key);

  fray_html_add (book->html, heading, fray_field_title (table));
  fray_html_add (book->html, "p class=\"aside lead-in\"", _ (table->shape->help));
  FRAY_VALUE_EACH (row, fray_value_get (book->data, table->key)) {
    const char *id = fray_value_get_string (row, "id");
    g_autofree char *start = g_markup_printf_escaped ("<article id=\"%s-%s\">\n<h3>", table->key, id);

    g_string_append (book->html, start);
    fray_html_add_text (book->html, fray_value_name (row));
    if (!g_str_equal (fray_value_name (row), id))
      add_inline (book, "code", id);
    g_string_append (book->html, "</h3>\n");
    add_body (book, row, table->shape);
    add_levels (book, fray_value_get (row, "levels"));
    g_string_append (book->html, "</article>\n");
  }
}

static gboolean
is_chapter (const Book *book, const FrayField *field)
{
  return field->kind == FRAY_FIELD_ROWS && fray_value_length (fray_value_get (book->data, field->key)) > 0;
}

char *
fray_rule_book_new (FrayValue *pack, guint top_level, GPtrArray *notes, GError **error)
{
  g_autoptr (FrayValue) data = fray_resolved_values_new (pack, top_level, notes, error);
  if (!data)
    return NULL;

  g_autoptr (GHashTable) rows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *title = g_strdup_printf (_ ("%s: Rule Book"), fray_value_name (data));
  const FrayShape *shape = fray_schema_pack ();
  Book book = { data, rows, g_string_new (NULL) };

  fray_html_begin_with_style (book.html, title, style);
  fray_html_add (book.html, "h1", title);
  g_string_append (book.html, "<nav>\n");
  for (const FrayField *table = shape->fields; table->key; table++) {
    if (!is_chapter (&book, table))
      continue;
    g_autofree char *link = g_strdup_printf ("a href=\"#%s\"", table->key);
    fray_html_add (book.html, link, fray_field_title (table));
    FRAY_VALUE_EACH (row, fray_value_get (data, table->key))
      g_hash_table_insert (rows, make_anchor (table->key, fray_value_get_string (row, "id")), row);
  }
  g_string_append (book.html, "</nav>\n<article>\n");
  add_body (&book, data, shape);
  g_string_append (book.html, "</article>\n");
  for (const FrayField *table = shape->fields; table->key; table++)
    if (is_chapter (&book, table))
      add_chapter (&book, table);
  fray_html_end (book.html);
  return g_string_free (book.html, FALSE);
}
