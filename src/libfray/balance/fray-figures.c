/* Tables of figures: filling them, and showing them as text and CSV. */
#include "balance/fray-report-private.h"

#include <glib/gi18n.h>

/* Every column that a table may have. Its kind says how a cell is shown: 't' as text, 'v' as the value is,
 * 'n' as a mean, '%' as a percentage, and 'p' as a difference in percentage points. */
static const struct {
  const char *key, *title;
  char kind;
} columns[] = {
  /* clang-format off */
  { "kind", N_("Kind"), 't' },               { "message", N_("Finding"), 't' },
  { "place", N_("What"), 't' },              { "party", N_("Party"), 't' },
  { "strategy", N_("By its strategy"), '%' }, { "look_ahead", N_("Looking ahead"), '%' },
  { "side", N_("Side"), 't' },               { "wins", N_("Wins"), 'v' },
  { "win_rate", N_("Win rate"), '%' },       { "low", N_("At least"), '%' },
  { "high", N_("At most"), '%' },            { "health_left", N_("Health left"), '%' },
  { "fighter", N_("Fighter"), 't' },         { "damage", N_("Damage"), 'n' },
  { "healing", N_("Healing"), 'n' },         { "damage_taken", N_("Damage taken"), 'n' },
  { "kills", N_("Kills"), 'n' },             { "deaths", N_("Deaths"), 'n' },
  { "table", N_("Table"), 't' },             { "row", N_("Used"), 't' },
  { "uses", N_("Uses"), 'n' },               { "effect", N_("Effect"), 't' },
  { "uptime", N_("Uptime"), '%' },           { "skill", N_("Skill"), 't' },
  { "battle", N_("Battle"), 't' },           { "rounds", N_("Rounds"), 'v' },
  { "seed", N_("Seed"), 't' },               { "battles", N_("Battles"), 'v' },
  { "from", N_("From"), 'v' },               { "to", N_("To"), 'v' },
  { "draw_rate", N_("Draws"), '%' },         { "mean_rounds", N_("Rounds"), 'n' },
  { "before", N_("Before"), '%' },           { "after", N_("After"), '%' },
  { "difference", N_("Change"), 'p' },       { "difference_low", N_("At least"), 'p' },
  { "difference_high", N_("At most"), 'p' }, { "path", N_("Stat"), 't' },
  { "value", N_("Value"), 'v' },              { "template", N_("Template"), 't' },
  { "triggers", N_("Triggered"), 'n' },      { "weight", N_("Weight"), 'p' },
  { "reason", N_("Reason"), 't' },
  { "estimate", N_("Estimate"), 'n' },       { "measure", N_("Statistic"), 't' },
  { "mean", N_("Mean"), 'n' },               { "median", N_("Median"), 'v' },
  { "min", N_("Lowest"), 'v' },              { "max", N_("Highest"), 'v' },
  { "present", N_("Before"), 'v' },          { "tuned", N_("After"), 'v' },
  { "goal", N_("Goal"), 't' },               { "target", N_("Target"), 'n' },
  { "tolerance", N_("Tolerance"), 'n' },     { "verdict", N_("Verdict"), 't' },
  { "statistic", N_("Statistic"), 't' },     { "test", N_("Test"), 't' },
  { "edit", N_("Where"), 't' },              { "old", N_("Before"), 't' },
  { "new", N_("After"), 't' },               { "change", N_("Change"), 't' },
  { "encounter", N_("Encounter"), 't' },
  /* clang-format on */
};

static void
free_figures (gpointer data)
{
  FrayFigures *figures = data;

  fray_value_unref (figures->keys);
  fray_value_unref (figures->titles);
  fray_value_unref (figures->cells);
  g_string_free (figures->kinds, TRUE);
  g_free (figures);
}

GPtrArray *
fray_figures_list_new (void)
{
  return g_ptr_array_new_with_free_func (free_figures);
}

void
fray_figures_insert_column (FrayFigures *figures, guint place, const char *key, const char *title, char kind)
{
  fray_value_insert_at (figures->keys, place, NULL, fray_value_new_string (key));
  fray_value_insert_at (figures->titles, place, NULL, fray_value_new_string (title));
  g_string_insert_c (figures->kinds, place, kind);
}

FrayFigures *
fray_figures_add (GPtrArray *tables, const char *id, const char *title, const char *keys)
{
  FrayFigures *figures = g_new (FrayFigures, 1);
  g_auto (GStrv) words = g_strsplit (keys, " ", -1);

  *figures = (FrayFigures){
    id, title, fray_value_new_list (), fray_value_new_list (), g_string_new (NULL), fray_value_new_list ()
  };
  for (guint i = 0; words[i]; i++)
    for (guint k = 0; k < G_N_ELEMENTS (columns); k++)
      if (strcmp (columns[k].key, words[i]) == 0)
        fray_figures_insert_column (figures, i, words[i], _ (columns[k].title), columns[k].kind);
  g_ptr_array_add (tables, figures);
  return figures;
}

void
fray_figures_put (FrayFigures *figures, FrayValue *value)
{
  fray_value_append (figures->cells, value ? fray_value_ref (value) : fray_value_new_null ());
}

void
fray_figures_put_text (FrayFigures *figures, const char *text)
{
  fray_value_append (figures->cells, fray_value_new_string (text));
}

/* Such a cell is a map of the "number" and its "kind". */
static void
put_with_kind (FrayFigures *figures, FrayValue *number, const char *kind)
{
  g_autoptr (FrayValue) cell = number ? fray_value_new_map () : NULL;

  if (cell) {
    fray_value_add (cell, "number", fray_value_ref (number));
    fray_value_add_string (cell, "kind", kind);
  }
  fray_figures_put (figures, cell);
}

void
fray_figures_put_amount (FrayFigures *figures, FrayValue *number, gboolean is_share)
{
  put_with_kind (figures, number, is_share ? "%" : "n");
}

void
fray_figures_put_estimate (FrayFigures *figures, FrayValue *figure)
{
  g_autoptr (FrayValue) number = fray_value_new_number (fray_report_get_number (figure));
  const char *kind = fray_value_get (figure, "difference") ? "p" : "%";

  if (!fray_report_is_share (figure))
    kind = "n";
  put_with_kind (figures, number, kind);
  for (guint end = 0; end < 2; end++)
    put_with_kind (figures, fray_value_at (fray_value_get (figure, "interval"), end), kind);
}

void
fray_figures_put_rest (FrayFigures *figures, FrayValue *map)
{
  for (guint i = fray_value_length (figures->cells) % figures->kinds->len; i < figures->kinds->len; i++) {
    const char *key = fray_value_string (fray_value_at (figures->keys, i));
    FrayValue *value = fray_value_get (map, key);
    if (g_str_has_suffix (key, "low") || g_str_has_suffix (key, "high"))
      value = fray_value_at (fray_value_get (map, "interval"), g_str_has_suffix (key, "high"));
    fray_figures_put (figures, fray_value_get (value, "mean") ? fray_value_get (value, "mean") : value);
  }
}

void
fray_report_add_table (GPtrArray *tables, const char *id, const char *title, const char *keys,
                       FrayValue *rows)
{
  FrayFigures *figures = fray_figures_add (tables, id, title, keys);

  FRAY_VALUE_EACH (row, rows)
    fray_figures_put_rest (figures, row);
}

guint
fray_figures_count_rows (const FrayFigures *figures)
{
  return fray_value_length (figures->cells) / figures->kinds->len;
}

char *
fray_figures_show (const FrayFigures *figures, guint row, guint column)
{
  FrayValue *cell = fray_value_at (figures->cells, row * figures->kinds->len + column);
  char kind = figures->kinds->str[column], digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (fray_value_get (cell, "number")) {
    kind = *fray_value_get_string (cell, "kind");
    cell = fray_value_get (cell, "number");
  }
  double number = fray_value_number (cell, 0);
  if (fray_value_kind (cell) != FRAY_VALUE_NUMBER)
    return g_strdup (fray_value_string (cell) ? fray_value_string (cell) : "");
  switch (kind) {
  case '%':
    return g_strdup_printf (_ ("%.2f%%"), 100 * number);
  case 'p':
    return g_strdup_printf ("%+.2f", 100 * number);
  case 'n':
    return fray_report_mean (number);
  default:
    return g_strdup (fray_number_format (number, digits));
  }
}

static void
append_csv (GString *text, FrayValue *cells, guint width)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  FRAY_VALUE_EACH (cell, cells) {
    g_autoptr (GString) field = g_string_new (fray_value_string (cell));
    FrayValue *number = fray_value_get (cell, "number") ? fray_value_get (cell, "number") : cell;
    if (fray_value_kind (number) == FRAY_VALUE_NUMBER)
      g_string_assign (field, fray_number_format (fray_value_number (number, 0), digits));
    const char *quote = strpbrk (field->str, ",\"\r\n") ? "\"" : "";
    g_string_replace (field, "\"", "\"\"", 0);
    g_string_append_printf (text, "%s%s%s%c", quote, field->str, quote,
                            (cell_index + 1) % width ? ',' : '\n');
  }
}

char *
fray_figures_to_csv (const FrayFigures *figures)
{
  GString *text = g_string_new (NULL);

  append_csv (text, figures->keys, figures->kinds->len);
  append_csv (text, figures->cells, figures->kinds->len);
  return g_string_free (text, FALSE);
}

static int
terminal_width (const char *text)
{
  int width = 0;
  for (; *text; text = g_utf8_next_char (text))
    width += g_unichar_iswide (g_utf8_get_char (text)) ? 2 : 1;
  return width;
}

void
fray_figures_append_aligned (GString *text, const FrayFigures *figures)
{
  guint width = figures->kinds->len;
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  g_autofree int *widths = g_new0 (int, width);

  FRAY_VALUE_EACH (title, figures->titles)
    g_ptr_array_add (cells, g_strdup (fray_value_string (title)));
  for (guint i = 0; i < fray_value_length (figures->cells); i++)
    g_ptr_array_add (cells, fray_figures_show (figures, i / width, i % width));
  for (guint i = 0; i < cells->len; i++)
    widths[i % width] = MAX (widths[i % width], terminal_width (cells->pdata[i]));
  for (guint i = 0; i < cells->len; i++) {
    int gap = widths[i % width] - terminal_width (cells->pdata[i]);
    const char *cell = cells->pdata[i];
    gboolean is_text = figures->kinds->str[i % width] == 't';
    gboolean ends_row = (i + 1) % width == 0;
    if (!is_text)
      g_string_append_printf (text, "  %*s%s", gap, "", cell);
    else
      g_string_append_printf (text, "  %s%*s", cell, ends_row ? 0 : gap, "");
    if (ends_row)
      g_string_append_c (text, '\n');
  }
}
