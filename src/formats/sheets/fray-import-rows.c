/* Tells the rows of data from what people write around them: titles, comments, notes and summaries. */
#include "formats/sheets/fray-import-layout-private.h"

/* A number, or something that was meant to be one. */
static gboolean
holds_number (const FraySheet *sheet, guint row, guint column)
{
  const char *text = fray_sheet_get (sheet, row, column);
  FrayCellKind kind = fray_sheet_get_kind (sheet, row, column);
  double number = 0;

  if (kind != FRAY_CELL_TEXT)
    return kind != FRAY_CELL_BOOL;
  return fray_cell_is_formula (text) || fray_cell_is_error (text) ||
         fray_sheet_read_number (text, FRAY_DECIMAL_POINT, &number, NULL) != FRAY_NUMBER_NONE;
}

FrayRowFacts
fray_import_survey_row (const FrayImport *import, guint row)
{
  guint width = fray_sheet_get_width (import->sheet, row);
  FrayRowFacts facts = { 0 };

  for (guint i = 0; i < width; i++) {
    const char *text = fray_sheet_get (import->sheet, row, i);
    if (fray_cell_is_blank (text))
      continue;
    FrayMapAction action = import->mappings[i].action;
    const FrayColumn *column = fray_import_column_at (import, i);
    if (facts.filled++ == 0)
      facts.first = i;
    if (fray_column_is_id (column))
      facts.id = text;
    else if (fray_column_identifies_rows (column) && !facts.name)
      facts.name = text;
    facts.has_number = facts.has_number || holds_number (import->sheet, row, i);
    facts.is_mapped |= action != FRAY_MAP_SKIP && action != FRAY_MAP_UNKNOWN;
  }
  return facts;
}

gboolean
fray_import_pack_has_row (const FrayImport *import, const FrayRowFacts *facts)
{
  if (!facts->id && !facts->name)
    return FALSE;
  g_autofree char *text = fray_cell_trim (facts->id ? facts->id : facts->name);
  if (facts->id)
    return fray_row_index_by_id (import->old_rows, text) != FRAY_ROW_NONE;
  return fray_row_index_by_name (import->old_rows, text) != FRAY_ROW_NONE;
}

static gboolean
rows_are_same (const FraySheet *sheet, guint row, guint other)
{
  guint width = fray_sheet_get_width (sheet, row);

  if (width < 2 || width != fray_sheet_get_width (sheet, other))
    return FALSE;
  for (guint i = 0; i < width; i++)
    if (g_ascii_strcasecmp (fray_sheet_get (sheet, row, i), fray_sheet_get (sheet, other, i)) != 0)
      return FALSE;
  return TRUE;
}

static gboolean
is_comment (const FrayImport *import, guint row, guint first)
{
  const char *text = fray_sheet_get (import->sheet, row, first);
  const FrayColumn *column = fray_import_column_at (import, first);

  text += strspn (text, " ");
  if (*text != '#' || fray_cell_is_error (text))
    return FALSE;
  if (!column || first + 1 == fray_sheet_get_width (import->sheet, row))
    return TRUE;
  /* Steps may begin with a comment of their own. */
  if (column->kind == FRAY_FIELD_STEPS)
    return !strchr (text, '\n');
  /* A name may be "#1 Fan", and a colour "#ff0000". */
  gboolean may_be_data = column->kind == FRAY_FIELD_TEXT || column->kind == FRAY_FIELD_STRING;
  return !may_be_data || !text[1] || text[1] == '#' || text[1] == ' ';
}

FrayRowKind
fray_import_glance_at_row (const FrayImport *import, guint row)
{
  const FraySheet *sheet = import->sheet;
  guint width = fray_sheet_get_width (sheet, row), first = 0;

  while (first < width && fray_cell_is_blank (fray_sheet_get (sheet, row, first)))
    first++;
  if (first == width)
    return FRAY_ROW_IS_EMPTY;
  /* JSON has nothing but rows. */
  if (sheet->row_keys)
    return FRAY_ROW_IS_DATA;
  if (is_comment (import, row, first))
    return FRAY_ROW_IS_COMMENT;
  for (guint above = import->top_row; above < MIN (import->first_row, row); above++)
    if (rows_are_same (sheet, row, above))
      return FRAY_ROW_IS_REPEATED_HEADER;
  return FRAY_ROW_IS_DATA;
}

static guint
count_words (const char *text)
{
  guint words = 0;
  for (const char *at = text; *at; at++)
    words += *at != ' ' && (at == text || at[-1] == ' ');
  return words;
}

/* Such as "* estimated", "Source:" and "-----". */
static gboolean
is_marked_as_note (const char *text)
{
  static const char *const starts[] = { "*", "//", "--", "==", "※", "†" };
  g_autofree char *trimmed = fray_cell_trim (text);

  for (guint i = 0; i < G_N_ELEMENTS (starts); i++)
    if (g_str_has_prefix (trimmed, starts[i]))
      return TRUE;
  return g_str_has_suffix (trimmed, ":") || g_str_has_suffix (trimmed, "：");
}

/* Whether @text begins as the notes under a table do. */
static gboolean
opens_a_note (const char *text)
{
  static const char *const words[] = { "note",     "notes",  "source", "updated", "lastupdated",
                                       "exported", "author", "date",   "version", "注",
                                       "备注",     "说明",   NULL };
  enum { WORDS_IN_A_SENTENCE = 4 };
  g_autofree char *folded = fray_name_fold (text);

  return g_strv_contains (words, folded) || strstr (text, ": ") || count_words (text) >= WORDS_IN_A_SENTENCE;
}

/* What the rows around one say of it. */
typedef struct {
  gboolean has_full_rows; /* Some row of the sheet has more than an id or a name. */
  GHashTable *full_rows;  /* The set of the ids or names of those. */
  gboolean follows_gap;   /* The row above is no data. */
  gboolean heads_section; /* The row below repeats the header. */
} Surroundings;

/* A row of one cell is a note or a section's title, unless it plainly stands for a row with no values yet. */
static gboolean
is_lone_note (const FrayImport *import, const FrayRowFacts *facts, const char *text,
              const Surroundings *around)
{
  /* A stray number is more likely a slip, which is an error. */
  if (facts->has_number)
    return FALSE;
  if (!facts->id && !facts->name)
    return TRUE;
  if (around->heads_section)
    return TRUE;
  if (fray_cell_is_plain_id (facts->id))
    return FALSE;
  if (g_hash_table_contains (around->full_rows, text))
    return TRUE;
  if (fray_import_pack_has_row (import, facts))
    return FALSE;
  return around->has_full_rows || is_marked_as_note (text) || (around->follows_gap && opens_a_note (text));
}

static gboolean
is_note (const FrayImport *import, guint row, const Surroundings *around)
{
  FrayRowFacts facts = fray_import_survey_row (import, row);
  const char *text = fray_sheet_get (import->sheet, row, facts.first);

  if (!facts.is_mapped)
    return TRUE;
  if (facts.filled == 1)
    return is_lone_note (import, &facts, text, around);
  /* A note may have a second cell, as in "Source:, the wiki", or be split at a comma. */
  gboolean may_be_note = !facts.has_number || (facts.filled == 2 && import->sheet->n_columns > 2);
  if (!may_be_note || fray_cell_is_plain_id (facts.id))
    return FALSE;
  gboolean reads_as_note =
    is_marked_as_note (text) || (around->follows_gap && facts.filled == 2 && opens_a_note (text));
  return reads_as_note && !fray_import_pack_has_row (import, &facts);
}

static void
mark_notes (const FrayImport *import, FrayRowKind *kinds)
{
  guint n_rows = import->sheet->n_rows;
  g_autoptr (GHashTable) full_rows = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint row = import->first_row; row < n_rows; row++) {
    if (kinds[row] != FRAY_ROW_IS_DATA)
      continue;
    FrayRowFacts facts = fray_import_survey_row (import, row);
    if (facts.filled > 1 && (facts.id || facts.name))
      g_hash_table_add (full_rows, (gpointer) (facts.id ? facts.id : facts.name));
  }
  for (guint row = import->first_row; row < n_rows; row++) {
    Surroundings around = {
      .has_full_rows = g_hash_table_size (full_rows) > 0,
      .full_rows = full_rows,
      .follows_gap = row > import->first_row && kinds[row - 1] != FRAY_ROW_IS_DATA,
      .heads_section = row + 1 < n_rows && kinds[row + 1] == FRAY_ROW_IS_REPEATED_HEADER,
    };
    if (kinds[row] == FRAY_ROW_IS_DATA && is_note (import, row, &around))
      kinds[row] = FRAY_ROW_IS_NOTE;
  }
}

static gboolean
gives_titles (const FrayImport *import, guint row)
{
  for (guint i = 0; i < import->sheet->n_columns; i++)
    if (import->mappings[i].title_row == row)
      return TRUE;
  return FALSE;
}

static FrayRowKind
classify_by_place (const FrayImport *import, guint row)
{
  FrayRowKind kind = fray_import_glance_at_row (import, row);

  if (kind == FRAY_ROW_IS_EMPTY || row >= import->first_row)
    return kind;
  if (row < import->top_row)
    return FRAY_ROW_IS_ABOVE_HEADER;
  if (row <= import->header_row || gives_titles (import, row))
    return FRAY_ROW_IS_HEADER;
  return kind == FRAY_ROW_IS_DATA ? FRAY_ROW_IS_LABELS : kind;
}

/* The decimal mark that the sheet's numbers show, if they agree. In other columns, "1,2" may be a list. */
static FrayDecimal
find_decimal (const FrayImport *import, const FrayRowKind *kinds)
{
  const FraySheet *sheet = import->sheet;
  guint shown_marks = 0;

  for (guint row = import->first_row; row < sheet->n_rows; row++)
    for (guint i = 0; kinds[row] == FRAY_ROW_IS_DATA && i < fray_sheet_get_width (sheet, row); i++) {
      const char *text = fray_sheet_get (sheet, row, i);
      guint position = fray_import_mapping_of_cell (import, row, i);
      gboolean takes_numbers = fray_column_takes_numbers (fray_import_column_at (import, position)) ||
                               import->mappings[position].action == FRAY_MAP_NEW_STAT;
      FrayDecimal shown = FRAY_DECIMAL_UNKNOWN;
      double number = 0;
      if (takes_numbers && *text && fray_sheet_get_kind (sheet, row, i) == FRAY_CELL_TEXT)
        fray_sheet_read_number (text, FRAY_DECIMAL_UNKNOWN, &number, &shown);
      shown_marks |= shown;
    }
  return fray_decimal_from_marks (shown_marks);
}

FrayRowKind *
fray_import_classify_rows (const FrayImport *import, FrayDecimal *decimal)
{
  guint n_rows = import->sheet->n_rows;
  FrayRowKind *kinds = g_new0 (FrayRowKind, n_rows + 1);

  for (guint row = 0; row < n_rows; row++)
    kinds[row] = classify_by_place (import, row);
  if (!import->sheet->row_keys)
    mark_notes (import, kinds);
  /* Summaries help to show the decimal mark, and it takes the mark to check their sums. */
  *decimal = import->decimal != FRAY_DECIMAL_UNKNOWN ? import->decimal : find_decimal (import, kinds);
  if (!import->sheet->row_keys)
    fray_import_mark_summaries (import, *decimal, kinds);
  for (guint row = import->header_row + 1; row < n_rows; row++)
    if (kinds[row] > FRAY_ROW_IS_HEADER && g_hash_table_contains (import->kept_rows, GUINT_TO_POINTER (row)))
      kinds[row] = FRAY_ROW_IS_DATA;
  return kinds;
}
