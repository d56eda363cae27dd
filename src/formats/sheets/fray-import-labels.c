/* Tells the further rows of a header from the first rows of data. Games' sheets have rows of types (string,
 * int), of flags (client, server, both) and of labels for people. None of those has a number, and the surest
 * sign of one is a word where a number belongs. But a row of data with a slip in it must be an error and not
 * be passed over, and "int" is also the id of a stat, so each kind asks for a further sign. */
#include "formats/sheets/fray-import-layout-private.h"

#define LONGEST_LABEL 1000

/* clang-format off */
#define TEXT_TYPES "str(ing)?|text|(var)?char|字符串|文本"
#define OTHER_TYPES "u?int(eger|\\d*)|u?long|u?short|byte|float\\d*|double|decimal|num(ber|eric)?|real" \
                    "|bool(ean)?|flag|json|enum|list|array|map|整数|整型|小数|浮点数?|数字|布尔"
#define TYPE_SUFFIX "([?,;:#&(<\\[].*)?"
/* What a row of the header is called in its first cell, or what an id or a name is called. */
#define ENGLISH_LABELS "id|key|identifier|name|(data)?types?|flags?|export|side|desc(ription)?|comments?" \
                       "|notes?|labels?|units?|titles?|fields?"
#define CHINESE_LABELS "编号|代号|序号|名称|名字|类型|说明|备注|描述|注释|单位|导出|字段"

typedef enum { ANY_TYPE, TEXT_TYPE, SIDE, LABEL, LANGUAGE, PLACEHOLDER, N_WORD_KINDS } WordKind;

static const char *const patterns[N_WORD_KINDS] = {
  [ANY_TYPE] = "^(" TEXT_TYPES "|" OTHER_TYPES ")" TYPE_SUFFIX "$",
  [TEXT_TYPE] = "^(" TEXT_TYPES ")" TYPE_SUFFIX "$",
  [SIDE] = "^(both|all|client|server|c|s|c.?s|s.?c|required|optional|客户端|服务器|服务端)$",
  [LABEL] = "\\b(" ENGLISH_LABELS ")\\b|" CHINESE_LABELS,
  [LANGUAGE] = "^[a-z]{2}([_-][a-z]{2,4})?$",
  [PLACEHOLDER] = "^(tbd|todo|n.?a|nan|none|null|unknown|\\PL*|.*\\d.*)$",
};
/* clang-format on */

static gboolean
is_word (const char *text, WordKind kind)
{
  static GRegex *compiled[N_WORD_KINDS];

  if (!text || strlen (text) > LONGEST_LABEL)
    return FALSE;
  if (g_once_init_enter (&compiled[kind]))
    g_once_init_leave (&compiled[kind], g_regex_new (patterns[kind], G_REGEX_CASELESS, 0, NULL));
  g_autofree char *trimmed = fray_cell_trim (text);
  return g_regex_match (compiled[kind], trimmed, 0, NULL);
}

/* What stands in a row, leaving out comments and cells merged down from the header. */
typedef struct {
  FrayRowFacts facts;
  gboolean has_own_label; /* Its first cell says what the row is, as "Type" does. It is not counted below. */
  guint cells, types, sides;
  guint named;    /* Cells that name a column of the pack. */
  guint restated; /* Those that name the very column that they stand in, if that takes numbers. */
  gboolean restates_identity;

  /* In columns that take numbers. */
  guint misfits, misfit_types;
  guint misfit_phrases; /* Those that are words, and differ from the one before. */
  const char *last_misfit;
} Tally;

static void
count_cell (Tally *tally, const FrayImport *import, const char *text, const FrayColumn *column)
{
  const FrayColumn *named = fray_import_find_column (import, text);
  gboolean is_type = is_word (text, ANY_TYPE);

  tally->named += named != NULL;
  tally->restates_identity |= named == column && fray_column_identifies_rows (column);
  /* In some columns the data are types, and a choice may be "long" or "short". */
  if (column && (column->kind == FRAY_FIELD_TYPE || column->kind == FRAY_FIELD_WORD ||
                 fray_value_find (column->choices, text) || fray_value_has_string (column->choices, text)))
    return;
  tally->cells++;
  tally->types += is_type;
  tally->sides += is_word (text, SIDE);
  if (!fray_column_takes_numbers (column))
    return;
  tally->restated += named == column;
  tally->misfits++;
  tally->misfit_types += is_type;
  tally->misfit_phrases += !is_word (text, PLACEHOLDER) && g_strcmp0 (text, tally->last_misfit) != 0;
  tally->last_misfit = text;
}

/* As "en" is, where "name" is merged over "en" and "fr". */
static gboolean
is_language_under_name (const FrayImport *import, guint row, guint column)
{
  const FraySheet *sheet = import->sheet;
  return is_word (fray_sheet_get (sheet, row, column), LANGUAGE) &&
         is_word (fray_sheet_get (sheet, row, column + 1), LANGUAGE) &&
         fray_cell_is_blank (fray_sheet_get (sheet, import->header_row, column + 1));
}

static Tally
tally_row (const FrayImport *import, guint row)
{
  Tally tally = { fray_import_survey_row (import, row) };
  FrayRowFacts *facts = &tally.facts;

  for (guint i = 0; !facts->has_number && i < fray_sheet_get_width (import->sheet, row); i++) {
    const char *text = fray_sheet_get (import->sheet, row, i);
    const FrayColumn *column = fray_import_column_at (import, i);
    if (fray_cell_is_blank (text) || *text == '#')
      continue;
    if (g_str_equal (text, fray_sheet_get (import->sheet, import->header_row, i))) {
      facts->id = text == facts->id ? NULL : facts->id;
      facts->name = text == facts->name ? NULL : facts->name;
    } else if (text == facts->name && !facts->id && is_language_under_name (import, row, i)) {
      facts->name = NULL;
    } else if (i == facts->first && is_word (text, LABEL) && !is_word (text, ANY_TYPE)) {
      tally.has_own_label = TRUE;
      tally.restates_identity |= column && fray_import_find_column (import, text) == column;
    } else {
      count_cell (&tally, import, text, column);
    }
  }
  return tally;
}

/* As in "int, INT" and "float, Float". */
static gboolean
name_respells_id (const FrayRowFacts *facts)
{
  return facts->id && facts->name && g_ascii_strcasecmp (facts->id, facts->name) == 0 &&
         !g_str_equal (facts->id, facts->name);
}

gboolean
fray_import_is_type_row (const FrayImport *import, guint row)
{
  Tally tally = tally_row (import, row);
  const FrayRowFacts *facts = &tally.facts;
  const char *first = fray_sheet_get (import->sheet, row, facts->first);

  if (tally.misfit_types > 0)
    return TRUE;
  if (fray_import_pack_has_row (import, facts) || name_respells_id (facts))
    return FALSE;
  /* With only columns of text to go by, the id must read as a type, and the name as a type of text. */
  if (facts->id && !is_word (facts->id, ANY_TYPE) && !(tally.has_own_label && facts->id == first))
    return FALSE;
  if (facts->name && !is_word (facts->name, TEXT_TYPE) && !(tally.has_own_label && facts->name == first))
    return FALSE;
  return tally.types + tally.has_own_label >= 2 && tally.types * 2 > tally.cells;
}

static gboolean
can_identify_rows (const FrayImport *import)
{
  for (guint i = 0; i < import->n_mappings; i++)
    if (fray_column_identifies_rows (fray_import_column_at (import, i)))
      return TRUE;
  return FALSE;
}

gboolean
fray_import_is_label_row (const FrayImport *import, guint row)
{
  Tally tally = tally_row (import, row);
  const FrayRowFacts *facts = &tally.facts;
  const char *identity = facts->id ? facts->id : facts->name;

  if (facts->has_number || facts->filled == 0 || fray_import_pack_has_row (import, facts))
    return FALSE;
  /* Units, or the parts of a merged title. */
  if (!identity)
    return tally.named > 0 || can_identify_rows (import);
  /* Flags that say where each column goes. */
  if (tally.sides == tally.cells && tally.sides + tally.has_own_label >= 2 && !name_respells_id (facts))
    return TRUE;
  if (tally.misfits > 0 && (tally.has_own_label || g_str_equal (identity, tally.last_misfit)))
    return TRUE;
  if (tally.restated > 0)
    return TRUE;
  /* A label for people is not written as an id is. */
  if (fray_cell_is_plain_id (facts->id) && !tally.has_own_label)
    return FALSE;
  return tally.restates_identity || tally.misfit_phrases >= 2;
}
