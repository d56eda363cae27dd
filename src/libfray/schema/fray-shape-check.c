/* Checks that each value of a pack is of the kind that the schema gives it, and that each reference names a
 * row. What names and formulas mean is for the checker, in check/. */
#include "schema/fray-shape-check.h"

#include "schema/fray-literal.h"
#include "schema/fray-place.h"

#include <glib/gi18n.h>
#include <math.h>

/* A suggestion reads a whole table, so only the first few unknown references get one. */
#define MOST_SEARCHES 100
#define LONGEST_QUOTED 60

typedef struct {
  FrayValue *pack;
  GPtrArray *problems;
  GString *path;
  GHashTable *tables; /* By name, each from ids to rows; made on first use. */
  guint searches;
} Checker;

/* Takes @message. */
static void
report (Checker *checker, const FrayValue *value, char *message)
{
  fray_problems_add (checker->problems, TRUE, checker->path->str, fray_value_line (value), message);
}

/* Returns the length to truncate the path to, on the way back. */
static gsize
push (Checker *checker, const char *part)
{
  gsize length = checker->path->len;
  if (length > 0)
    g_string_append_c (checker->path, '.');
  g_string_append (checker->path, part);
  return length;
}

static gsize
push_position (Checker *checker, guint position, gboolean among_ids)
{
  char part[16];
  g_snprintf (part, sizeof part, among_ids ? "#%u" : "%u", position);
  return push (checker, part);
}

/* @expected is untranslated, since looking it up for every value of a pack would be slow. */
static gboolean
expect (Checker *checker, const FrayValue *value, gboolean holds, const char *expected)
{
  static const char *const kinds[] = { N_ ("null"), N_ ("a truth value"), N_ ("a number"),
                                       N_ ("text"), N_ ("a list"),        N_ ("a map") };
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (holds)
    return TRUE;
  const char *text = fray_value_string (value);
  const char *found = _ (kinds[fray_value_kind (value)]);
  g_autofree char *quoted =
    text && strlen (text) < LONGEST_QUOTED ? g_strdup_printf (_ ("“%s”"), text) : NULL;
  if (fray_value_kind (value) == FRAY_VALUE_NUMBER)
    found = fray_number_format (fray_value_number (value, 0), buffer);
  report (checker, value,
          g_strdup_printf (_ ("expected %s, but found %s"), _ (expected), quoted ? quoted : found));
  return FALSE;
}

static gboolean
expect_string (Checker *checker, const FrayValue *value)
{
  return expect (checker, value, fray_value_kind (value) == FRAY_VALUE_STRING, N_ ("text in quotes"));
}

static void
check_id (Checker *checker, const FrayValue *value, const char *id)
{
  if (!fray_id_is_valid (id))
    report (checker, value, g_strdup_printf (_ ("“%s” cannot be an id; use only letters, digits and _"), id));
}

static FrayValue *
find_row (Checker *checker, const char *table, const char *id)
{
  GHashTable *rows = g_hash_table_lookup (checker->tables, table);
  if (!rows) {
    rows = g_hash_table_new (g_str_hash, g_str_equal);
    g_hash_table_insert (checker->tables, (gpointer) table, rows);
    FRAY_VALUE_EACH (row, fray_value_get (checker->pack, table)) {
      const char *row_id = fray_value_get_string (row, "id");
      if (row_id && !g_hash_table_contains (rows, row_id))
        g_hash_table_insert (rows, (gpointer) row_id, row);
    }
  }
  return g_hash_table_lookup (rows, id);
}

static FrayValue *
check_reference (Checker *checker, const FrayValue *value, const char *table, const char *id)
{
  FrayValue *found = find_row (checker, table, id);
  FraySuggestion suggestion = { id };

  if (found)
    return found;
  if (checker->searches++ < MOST_SEARCHES)
    FRAY_VALUE_EACH (row, fray_value_get (checker->pack, table))
      fray_suggestion_offer (&suggestion, fray_value_get_string (row, "id"));

  g_autofree char *message = g_strdup_printf (_ ("there is no “%s” among the %s"), id, table);
  if (suggestion.best)
    report (checker, value, fray_suggestion_finish (&suggestion, g_steal_pointer (&message)));
  else
    report (checker, value, g_strdup_printf (_ ("%s; check the spelling, or add it to the pack"), message));
  return NULL;
}

static void
check_word (Checker *checker, const FrayValue *value, const char *words)
{
  g_auto (GStrv) allowed = g_strsplit (words, " ", -1);
  FraySuggestion suggestion = { fray_value_string (value) };

  if (g_strv_contains ((const char *const *) allowed, suggestion.wrong))
    return;
  for (char **word = allowed; *word; word++)
    fray_suggestion_offer (&suggestion, *word);
  g_autofree char *all = g_strjoinv (", ", allowed);
  report (checker, value,
          fray_suggestion_finish (&suggestion,
                                  g_strdup_printf (_ ("“%s” is not one of: %s"), suggestion.wrong, all)));
}

static void check_value (Checker *checker, FrayValue *value, FrayFieldKind kind, const char *detail);

static void
check_list (Checker *checker, FrayValue *list, FrayFieldKind item_kind, const char *detail)
{
  if (!expect (checker, list, fray_value_kind (list) == FRAY_VALUE_LIST, N_ ("a list")))
    return;
  FRAY_VALUE_EACH (item, list) {
    gsize back = push_position (checker, item_index, FALSE);
    check_value (checker, item, item_kind, detail);
    g_string_truncate (checker->path, back);
  }
}

/* Whether @value is a forced roll such as "attack: 17", which the checker reads. */
static gboolean
names_its_purpose (const FrayValue *value)
{
  return fray_value_string (value) && strchr (fray_value_string (value), ':');
}

static void
check_integers (Checker *checker, FrayValue *list)
{
  if (!expect (checker, list, fray_value_kind (list) == FRAY_VALUE_LIST, N_ ("a list")))
    return;
  FRAY_VALUE_EACH (item, list) {
    gsize back = push_position (checker, item_index, FALSE);
    double number = 0;
    gboolean is_whole = fray_value_to_number (item, &number) && number == floor (number);
    expect (checker, item, is_whole || names_its_purpose (item), N_ ("a whole number"));
    g_string_truncate (checker->path, back);
  }
}

static void
check_key (Checker *checker, const char *key, const FrayValue *item, FrayFieldKind kind, const char *detail)
{
  if (kind == FRAY_FIELD_TYPES || kind == FRAY_FIELD_LITERALS) {
    check_id (checker, item, key);
  } else if (kind == FRAY_FIELD_LEGEND && g_utf8_strlen (key, -1) != 1) {
    report (checker, item,
            g_strdup_printf (_ ("“%s” cannot stand for a cell; a key of the legend is one character"), key));
  } else if (kind == FRAY_FIELD_COUNTS || kind == FRAY_FIELD_ZONES) {
    check_reference (checker, item, kind == FRAY_FIELD_ZONES ? "zones" : detail, key);
  } else if (kind == FRAY_FIELD_STATS || kind == FRAY_FIELD_CURVES) {
    FrayValue *stat = check_reference (checker, item, "stats", key);
    if (stat && !g_str_equal (fray_stat_value_owner (stat), detail))
      report (
        checker, item,
        g_strdup_printf (
          _ ("the owner of the stat “%s” is “%s”, not “%s”; remove it here, or change the stat’s “owner”"),
          key, fray_stat_value_owner (stat), detail));
  }
}

static void
check_map (Checker *checker, FrayValue *map, FrayFieldKind kind, FrayFieldKind item_kind, const char *detail)
{
  if (!expect (checker, map, fray_value_kind (map) == FRAY_VALUE_MAP, N_ ("a map")))
    return;
  FRAY_VALUE_EACH (item, map) {
    const char *key = fray_value_key_at (map, item_index);
    if (fray_key_is_users (key))
      continue;
    gsize back = push (checker, key);
    check_key (checker, key, item, kind, detail);
    check_value (checker, item, item_kind,
                 kind == FRAY_FIELD_LEGEND ? detail : fray_field_item_detail (kind));
    g_string_truncate (checker->path, back);
  }
}

/* The checker looks into a list or a map, since it knows the types. */
static void
check_literal (Checker *checker, FrayValue *value, const char *detail)
{
  FrayValueKind found = fray_value_kind (value);

  expect (checker, value, found != FRAY_VALUE_NULL && found <= fray_literal_largest_kind (detail),
          detail ? N_ ("a number, yes, no, a name or a list of those") : N_ ("a number, yes, no or a name"));
}

static gboolean
is_pair_of_wholes (const FrayValue *value)
{
  gboolean is_pair = fray_value_kind (value) == FRAY_VALUE_LIST && fray_value_length (value) == 2;

  for (guint i = 0; is_pair && i < 2; i++) {
    double number = fray_value_number (fray_value_at (value, i), -1);
    is_pair = number >= 0 && number == floor (number);
  }
  return is_pair;
}

static void
check_value (Checker *checker, FrayValue *value, FrayFieldKind kind, const char *detail)
{
  FrayValueKind found = fray_value_kind (value);
  double number = 0;

  switch (kind) {
  case FRAY_FIELD_ID:
    if (expect_string (checker, value))
      check_id (checker, value, fray_value_string (value));
    break;
  case FRAY_FIELD_NAME:
  case FRAY_FIELD_TYPE:
    expect_string (checker, value);
    break;
  case FRAY_FIELD_STRING:
    /* With a detail, it is a truth value or one of the words for one. */
    if (detail && (found == FRAY_VALUE_BOOL || names_its_purpose (value)))
      break;
    if (expect_string (checker, value) && detail)
      check_word (checker, value, detail);
    break;
  case FRAY_FIELD_ANY:
    if (detail)
      check_integers (checker, value);
    break;
  case FRAY_FIELD_TEXT:
  case FRAY_FIELD_MESSAGE:
    if (found == FRAY_VALUE_MAP)
      check_map (checker, value, kind, FRAY_FIELD_STRING, NULL);
    else
      expect (checker, value, found == FRAY_VALUE_STRING, N_ ("text, or a map of text by language"));
    break;
  case FRAY_FIELD_NUMBER:
    expect (checker, value, fray_value_to_number (value, &number), N_ ("a number"));
    break;
  case FRAY_FIELD_WHOLE:
    expect (checker, value, fray_value_to_number (value, &number) && number >= 0 && number == floor (number),
            N_ ("a whole number, 0 or more"));
    break;
  case FRAY_FIELD_BOOL:
    expect (checker, value, found == FRAY_VALUE_BOOL, N_ ("true or false"));
    break;
  case FRAY_FIELD_WORD:
    if (expect_string (checker, value))
      check_word (checker, value, detail);
    break;
  case FRAY_FIELD_REF:
    if (expect_string (checker, value))
      check_reference (checker, value, detail, fray_value_string (value));
    break;
  case FRAY_FIELD_FORMULA:
    expect (checker, value, found != FRAY_VALUE_NULL && found < FRAY_VALUE_LIST, N_ ("a formula"));
    break;
  case FRAY_FIELD_CURVE:
    if (found == FRAY_VALUE_MAP)
      check_map (checker, value, kind, FRAY_FIELD_NUMBER, NULL);
    else
      expect (checker, value, found == FRAY_VALUE_STRING || found == FRAY_VALUE_NUMBER,
              N_ ("a formula, or a map from levels to numbers"));
    break;
  case FRAY_FIELD_CELL:
    if (!is_pair_of_wholes (value))
      report (checker, value,
              g_strdup (_ ("a cell is written [x, y], with two whole numbers from 0, as in [2, 3]")));
    break;
  case FRAY_FIELD_LITERAL:
    check_literal (checker, value, detail);
    break;
  default:
    if (fray_field_item_kind (kind) == kind)
      break;
    if (fray_field_is_list (&(FrayField){ .kind = kind }))
      check_list (checker, value, fray_field_item_kind (kind), detail);
    else
      check_map (checker, value, kind, fray_field_item_kind (kind), detail);
  }
}

static void check_row (Checker *checker, FrayValue *row, const FrayShape *shape);

static gboolean
is_empty_list (const FrayValue *value)
{
  return fray_value_kind (value) == FRAY_VALUE_LIST && fray_value_length (value) == 0;
}

/* Whether @step is a test or a loop that ends in a block with no steps. A phase is of use even so. */
static gboolean
ends_in_empty_block (FrayValue *step)
{
  const char *verb = fray_value_get_string (step, "do");
  FrayValue *otherwise = fray_value_get (step, "else");

  if (g_strcmp0 (verb, "if") != 0)
    return is_empty_list (fray_value_get (step, "steps")) && g_strcmp0 (verb, "phase") != 0 &&
           g_strcmp0 (verb, "action") != 0;
  if (!otherwise)
    return is_empty_list (fray_value_get (step, "then"));
  return is_empty_list (otherwise) ||
         (fray_value_length (otherwise) == 1 && ends_in_empty_block (fray_value_at (otherwise, 0)));
}

static void
check_rows (Checker *checker, FrayValue *list, const FrayField *field)
{
  FrayPlace place = { .value = list, .field = field };
  gboolean has_ids = field->shape && fray_shape_field (field->shape, "id");
  g_autoptr (GHashTable) ids = has_ids ? g_hash_table_new (g_str_hash, g_str_equal) : NULL;

  if (!expect (checker, list, fray_value_kind (list) == FRAY_VALUE_LIST, N_ ("a list")))
    return;
  FRAY_VALUE_EACH (row, list) {
    const char *id = has_ids ? fray_row_value_id (row) : NULL;
    gboolean repeated = id && !g_hash_table_add (ids, (gpointer) id);
    gsize back =
      !repeated && fray_id_is_valid (id) ? push (checker, id) : push_position (checker, row_index, has_ids);
    if (repeated)
      report (checker, row, g_strdup_printf (_ ("the id “%s” is used twice; rename one of the two"), id));
    check_row (checker, row, fray_place_child (&place, NULL, row).shape);
    if (field->kind == FRAY_FIELD_STEPS && row_index > 0 &&
        ends_in_empty_block (fray_value_at (list, row_index - 1)))
      fray_problems_add (checker->problems, FALSE, checker->path->str, fray_value_line (row),
                         g_strdup (_ ("the line above ends in “:” but holds no steps; indent this line if it "
                                      "belongs there")));
    g_string_truncate (checker->path, back);
  }
}

static void
warn_of_key (Checker *checker, const FrayShape *shape, const char *key, const FrayValue *value)
{
  FraySuggestion suggestion = { key };
  for (const FrayField *field = shape->fields; field->key; field++)
    fray_suggestion_offer (&suggestion, field->key);
  fray_problems_add (
    checker->problems, FALSE, checker->path->str, fray_value_line (value),
    fray_suggestion_finish (&suggestion,
                            g_strdup_printf (_ ("the key “%s” is unknown here, and has no effect"), key)));
}

static gboolean
names_row_of_second_table (Checker *checker, const FrayField *field, const FrayValue *value)
{
  return field && field->kind == FRAY_FIELD_REF && field->takes && fray_value_string (value) &&
         find_row (checker, field->takes, fray_value_string (value));
}

static void
check_row (Checker *checker, FrayValue *row, const FrayShape *shape)
{
  if (fray_value_get (row, FRAY_KEY_ERROR)) {
    report (checker, row, g_strdup (fray_value_get_string (row, FRAY_KEY_ERROR)));
    return;
  }
  if (shape->shorthand && fray_value_string (row)) {
    const FrayField *field = fray_shape_field (shape, shape->shorthand);
    check_value (checker, row, field->kind, field->detail);
    return;
  }
  if (!expect (checker, row, fray_value_kind (row) == FRAY_VALUE_MAP, N_ ("a map")))
    return;
  for (const FrayField *field = shape->fields; field->key; field++)
    if (field->required && !fray_value_get (row, field->key))
      report (checker, row, g_strdup_printf (_ ("the key “%s” is missing; give it a value"), field->key));

  FRAY_VALUE_EACH (value, row) {
    const char *key = fray_value_key_at (row, value_index);
    const FrayField *field = fray_shape_field (shape, key);
    if (fray_key_is_users (key) || names_row_of_second_table (checker, field, value))
      continue;
    gsize back = push (checker, key);
    if (field && (field->kind == FRAY_FIELD_ROWS || field->kind == FRAY_FIELD_STEPS))
      check_rows (checker, value, field);
    else if (field && field->kind == FRAY_FIELD_ROW)
      check_row (checker, value, field->shape);
    else if (field)
      check_value (checker, value, field->kind, field->detail);
    else if (shape->open)
      check_value (checker, value, FRAY_FIELD_FORMULA, NULL);
    /* Editors read "$schema" to find the JSON Schema. */
    else if (row != checker->pack || !g_str_equal (key, "$schema"))
      warn_of_key (checker, shape, key, value);
    g_string_truncate (checker->path, back);
  }
}

void
fray_shape_check_row (FrayValue *pack, FrayValue *row, const FrayShape *shape, const char *row_path,
                      GPtrArray *problems)
{
  g_autoptr (GString) path = g_string_new (row_path);
  g_autoptr (GHashTable) tables =
    g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_hash_table_unref);
  Checker checker = { pack, problems, path, tables, 0 };

  check_row (&checker, row, shape);
}

void
fray_shape_check (FrayValue *pack, GPtrArray *problems)
{
  fray_shape_check_row (pack, pack, fray_schema_pack (), "", problems);
}
