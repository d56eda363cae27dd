/* Finds rows that sum up others. "Total" is always one. But Max and Min are also names, and "Total Eclipse"
 * is a skill, so such a row counts only if its numbers are what its label says of the rows above it. */
#include "formats/sheets/fray-import-layout-private.h"

#include <math.h>

typedef enum { NO_SUMMARY, SUM, MEAN, LEAST, MOST, COUNT, OTHER_SUMMARY } Summary;

typedef struct {
  Summary summary;
  gboolean is_certain; /* Nobody is called that. */
  gboolean is_whole;   /* The word is the whole label. */
} Label;

static Label
look_up_word (const char *text)
{
  /* clang-format off */
  static const struct {
    Summary summary;
    gboolean is_certain;
    const char *words;
  } table[] = {
    { SUM, TRUE, " total totals subtotal grandtotal sum summe gesamt 合计 总计 小计 总和 " },
    { MEAN, TRUE, " average averages avg mean mittelwert moyenne 平均 平均值 " },
    { LEAST, TRUE, " minimum 最小值 " },
    { MOST, TRUE, " maximum 最大值 " },
    { OTHER_SUMMARY, TRUE, " median stdev stddev standarddeviation 中位数 标准差 " },
    { LEAST, FALSE, " min lowest 最小 最低 " },
    { MOST, FALSE, " max highest 最大 最高 " },
    { COUNT, FALSE, " count 计数 " },
    { OTHER_SUMMARY, FALSE, " std sd " },
  };
  /* clang-format on */
  g_autofree char *folded = fray_name_fold (text);
  g_autofree char *spaced = g_strconcat (" ", folded, " ", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (table); i++)
    if (strstr (table[i].words, spaced))
      return (Label){ table[i].summary, table[i].is_certain, TRUE };
  return (Label){ NO_SUMMARY };
}

/* By its whole text or, as in "Average HP" and "Heroes total", by its first or last word. */
static Label
read_label (const char *text)
{
  g_autofree char *trimmed = fray_cell_trim (text);
  Label label = look_up_word (trimmed);

  if (label.summary != NO_SUMMARY || !strchr (trimmed, ' '))
    return label;
  label = look_up_word (strrchr (trimmed, ' '));
  *strchr (trimmed, ' ') = '\0';
  if (label.summary == NO_SUMMARY)
    label = look_up_word (trimmed);
  return (Label){ label.summary };
}

static Label
label_of_row (const FrayImport *import, guint row)
{
  FrayRowFacts facts = fray_import_survey_row (import, row);
  const char *text = fray_sheet_get (import->sheet, row, facts.first);

  if (facts.id || facts.name)
    text = facts.id ? facts.id : facts.name;
  Label label = read_label (text);
  if (label.summary == NO_SUMMARY || !facts.has_number || fray_import_pack_has_row (import, &facts))
    return (Label){ NO_SUMMARY };
  /* An id in lower case is meant as an id, unless its numbers show otherwise. */
  if (fray_cell_is_plain_id (facts.id))
    label.is_certain = FALSE;
  return facts.id && facts.name && !label.is_certain ? (Label){ NO_SUMMARY } : label;
}

typedef struct {
  double count, sum, least, most;
} Totals;

typedef struct {
  Totals all, in_section;
  guint section; /* That `in_section` is of. */
} Column;

/* The totals of the rows of data so far. A section is a run of those. */
typedef struct {
  const FrayImport *import;
  const FrayRowKind *kinds;
  Column *columns;
  FrayDecimal decimal;
  guint next_row, section;
} Adder;

static gboolean
read_value (const Adder *adder, guint row, guint column, double *number)
{
  const FrayImport *import = adder->import;
  gboolean is_text = fray_sheet_get_kind (import->sheet, row, column) == FRAY_CELL_TEXT;
  gboolean has_comma = is_text && adder->decimal == FRAY_DECIMAL_COMMA;

  return !fray_column_identifies_rows (fray_import_column_at (import, column)) &&
         fray_sheet_read_number (fray_sheet_get (import->sheet, row, column),
                                 has_comma ? FRAY_DECIMAL_COMMA : FRAY_DECIMAL_POINT, number,
                                 NULL) == FRAY_NUMBER_READ;
}

static void
add_number (Totals *totals, double number)
{
  totals->least = totals->count > 0 ? MIN (totals->least, number) : number;
  totals->most = totals->count > 0 ? MAX (totals->most, number) : number;
  totals->sum += number;
  totals->count++;
}

static void
add_rows_above (Adder *adder, guint end)
{
  for (; adder->next_row < end; adder->next_row++) {
    guint row = adder->next_row;
    if (adder->kinds[row] != FRAY_ROW_IS_DATA)
      continue;
    if (adder->kinds[row - 1] != FRAY_ROW_IS_DATA)
      adder->section++;
    for (guint i = 0; i < fray_sheet_get_width (adder->import->sheet, row); i++) {
      Column *column = &adder->columns[i];
      double number = 0;
      if (!read_value (adder, row, i, &number))
        continue;
      if (column->section != adder->section)
        *column = (Column){ column->all, .section = adder->section };
      add_number (&column->all, number);
      add_number (&column->in_section, number);
    }
  }
}

static gboolean
agrees (const Totals *totals, Summary summary, double number)
{
  if (totals->count == 0)
    return FALSE;
  switch (summary) {
  case SUM:
    return fabs (number - totals->sum) <= 1e-9 * fabs (number);
  case MEAN:
    /* It is usually shown rounded. */
    return fabs (number - totals->sum / totals->count) <= MIN (0.5, fabs (number) / 10);
  case LEAST:
    return number == totals->least;
  case MOST:
    return number == totals->most;
  case COUNT:
    return number == totals->count;
  default:
    return FALSE;
  }
}

/* Whether each number of @row is that summary of its column, in the whole sheet or in the last section. */
static gboolean
sums_up (Adder *adder, guint row, Label label)
{
  const FraySheet *sheet = adder->import->sheet;
  gboolean has_support = FALSE;

  add_rows_above (adder, row);
  for (guint i = 0; i < fray_sheet_get_width (sheet, row); i++) {
    const Column *column = &adder->columns[i];
    double number = 0;
    /* A formula with no result cannot be checked, but is how a summary is made. */
    has_support |= fray_cell_is_formula (fray_sheet_get (sheet, row, i)) && label.is_whole;
    /* A formula that is filled across gives 0 under a column of words. */
    if (!read_value (adder, row, i, &number) || (number == 0 && column->all.count == 0))
      continue;
    if (!agrees (&column->all, label.summary, number) && !agrees (&column->in_section, label.summary, number))
      return FALSE;
    has_support = TRUE;
  }
  return has_support;
}

/* Whether Min and Max stand together, in either order, as @label and in the row below. */
static gboolean
pairs_with_next (const FrayImport *import, const FrayRowKind *kinds, guint row, Label label)
{
  if (row + 1 == import->sheet->n_rows || kinds[row + 1] != FRAY_ROW_IS_DATA)
    return FALSE;
  Label next = label_of_row (import, row + 1);
  return next.is_whole && ((label.summary == LEAST && next.summary == MOST) ||
                           (label.summary == MOST && next.summary == LEAST));
}

void
fray_import_mark_summaries (const FrayImport *import, FrayDecimal decimal, FrayRowKind *kinds)
{
  g_autofree Column *columns = g_new0 (Column, import->sheet->n_columns + 1);
  Adder adder = { import, kinds, columns, decimal, import->first_row };

  for (guint row = import->first_row; row < import->sheet->n_rows; row++) {
    if (kinds[row] != FRAY_ROW_IS_DATA)
      continue;
    Label label = label_of_row (import, row);
    if (label.summary == NO_SUMMARY)
      continue;
    gboolean is_among_summaries = label.is_whole && (kinds[row - 1] == FRAY_ROW_IS_SUMMARY ||
                                                     pairs_with_next (import, kinds, row, label));
    if (label.is_certain || is_among_summaries || sums_up (&adder, row, label))
      kinds[row] = FRAY_ROW_IS_SUMMARY;
  }
}
