#include "syntax/fray-pack-tree.h"

#include "schema/fray-path.h"
#include "schema/fray-place.h"
#include "syntax/fray-params-text.h"

gboolean
fray_field_is_written (const FrayField *field)
{
  return field->kind == FRAY_FIELD_STEPS || (field->shape && field->shape->positional);
}

gboolean
fray_shape_holds_text (const FrayShape *shape)
{
  for (const FrayField *field = shape->fields; field->key; field++)
    if (fray_field_is_written (field) || (field->shape && fray_shape_holds_text (field->shape)))
      return TRUE;
  return FALSE;
}

/* Whether @steps are text, or have a line of it anywhere among their maps. */
static gboolean
has_lines (FrayValue *steps)
{
  if (fray_value_kind (steps) != FRAY_VALUE_LIST)
    return fray_value_string (steps) != NULL;
  FRAY_VALUE_EACH (step, steps) {
    if (fray_value_string (step))
      return TRUE;
    for (const FrayField *field = fray_schema_verb (fray_value_get_string (step, "do"))->fields; field->key;
         field++) {
      FrayValue *body = field->kind == FRAY_FIELD_STEPS ? fray_value_get (step, field->key) : NULL;
      if (fray_value_kind (body) == FRAY_VALUE_LIST && has_lines (body))
        return TRUE;
    }
  }
  return FALSE;
}

static gboolean
is_text (const FrayField *field, FrayValue *value)
{
  if (field->kind == FRAY_FIELD_STEPS)
    return has_lines (value);
  return fray_field_is_written (field) && fray_value_string (value);
}

static FrayParsed *
parse_field (const FrayShape *shape, const FrayField *field, FrayValue *written)
{
  if (field->kind != FRAY_FIELD_STEPS)
    return fray_params_parse (fray_value_string (written), fray_shape_field (shape, "defaults") != NULL);
  g_autofree char *text = fray_steps_to_text (written);
  return fray_steps_parse (text);
}

/* Goes through a text from its start, to tell on which line of the file each byte of it stands. */
typedef struct {
  FrayValue *written;
  guint items; /* Of `written`, that have been passed. */
  guint end;   /* Where the next item begins in the text. */
} LineFinder;

static guint
find_file_line (LineFinder *finder, guint at)
{
  while (finder->end <= at && finder->items < fray_value_length (finder->written)) {
    g_autoptr (FrayValue) one = fray_value_new_list ();
    FrayValue *item =
      fray_value_append (one, fray_value_ref (fray_value_at (finder->written, finder->items++)));
    g_autofree char *printed = fray_value_string (item) ? NULL : fray_steps_to_text (one);
    finder->end += strlen (printed ? printed : fray_value_string (item)) + 1;
  }
  return fray_value_line (finder->items > 0 ? fray_value_at (finder->written, finder->items - 1)
                                            : finder->written);
}

/* So that an error in a battle can name its line. */
static void
give_file_lines (const FrayParsed *parsed, FrayValue *value, LineFinder *finder)
{
  const FrayOrigin *origin = g_hash_table_lookup (parsed->origins, value);

  fray_value_set_line (value, origin ? find_file_line (finder, origin->value.start) : 0);
  FRAY_VALUE_EACH (child, value)
    give_file_lines (parsed, child, finder);
}

/* Puts in @row, a copy, the tree of its @field. */
static void
expand_field (FrayValue *row, const FrayShape *shape, const FrayField *field)
{
  FrayValue *written = fray_value_get (row, field->key);
  g_autoptr (FrayParsed) parsed = parse_field (shape, field, written);

  give_file_lines (parsed, parsed->tree, &(LineFinder){ written });
  if (field->kind == FRAY_FIELD_STEPS) {
    fray_value_put (row, field->key, fray_value_ref (parsed->tree));
    return;
  }

  FrayValue *defaults = fray_value_get (parsed->tree, "defaults"), *apart = fray_value_get (row, "defaults");
  fray_value_put (row, field->key, fray_value_ref (fray_value_get (parsed->tree, "rows")));
  if (fray_value_length (defaults) == 0)
    return;
  FRAY_VALUE_EACH (value, fray_value_kind (apart) == FRAY_VALUE_MAP ? apart : NULL)
    fray_value_put (defaults, fray_value_key_at (apart, value_index), fray_value_ref (value));
  fray_value_put (row, "defaults", fray_value_ref (defaults));
}

/* @list with each of its rows converted; the same list if none changes. */
static FrayValue *
convert_rows (FrayValue *list, const FrayShape *shape,
              FrayValue *(*convert) (FrayValue *, const FrayShape *) )
{
  FrayValue *copy = NULL;

  if (fray_value_kind (list) != FRAY_VALUE_LIST || !fray_shape_holds_text (shape))
    return fray_value_ref (list);
  FRAY_VALUE_EACH (row, list) {
    g_autoptr (FrayValue) converted = convert (row, shape);
    if (converted == row)
      continue;
    if (!copy)
      copy = fray_value_copy (list);
    fray_value_replace_at (copy, row_index, g_steal_pointer (&converted));
  }
  return copy ? copy : fray_value_ref (list);
}

static const FrayField *
field_at (FrayValue *row, const FrayShape *shape, guint index)
{
  return fray_shape_field (shape, fray_value_key_at (row, index));
}

static FrayValue *
expand_row (FrayValue *row, const FrayShape *shape)
{
  FrayValue *copy = NULL;

  FRAY_VALUE_EACH (value, row) {
    const FrayField *field = field_at (row, shape, value_index);
    if (!field)
      continue;
    g_autoptr (FrayValue) rows =
      field->shape ? convert_rows (value, field->shape, expand_row) : fray_value_ref (value);
    if (rows == value && !is_text (field, value))
      continue;
    if (!copy)
      copy = fray_value_copy (row);
    if (rows == value)
      expand_field (copy, shape, field);
    else
      fray_value_replace_at (copy, value_index, g_steal_pointer (&rows));
  }
  if (!copy)
    return fray_value_ref (row);
  if (!fray_value_get (copy, FRAY_KEY_WRITTEN))
    fray_value_add (copy, FRAY_KEY_WRITTEN, fray_value_ref (row));
  return copy;
}

FrayValue *
fray_pack_tree (FrayValue *pack)
{
  return expand_row (pack, fray_schema_pack ());
}

static void
put_or_remove (FrayValue *map, const char *key, FrayValue *value)
{
  if (value)
    fray_value_put (map, key, fray_value_ref (value));
  else if (fray_value_get (map, key))
    fray_value_remove_at (map, fray_value_index (map, key));
}

/* These two change @row, a copy, whose @field was once that of @written. */

static void
write_back_steps (FrayValue *row, FrayValue *written, const FrayField *field)
{
  g_autofree char *text = fray_steps_to_text (fray_value_get (written, field->key));
  FrayValue *edited = fray_value_get (row, field->key);
  /* An edit may have put a line of text among the maps. */
  g_autoptr (FrayParsed) parsed = has_lines (edited) ? parse_field (NULL, field, edited) : NULL;
  g_autofree char *updated = fray_steps_update (text, parsed ? parsed->tree : edited);

  if (g_str_equal (text, updated))
    put_or_remove (row, field->key, fray_value_get (written, field->key));
  else
    fray_value_put (row, field->key, fray_lines_from_text (updated));
}

static void
write_back_params (FrayValue *row, FrayValue *written, const FrayShape *shape, const FrayField *field)
{
  g_autoptr (FrayValue) before = fray_value_copy (written);
  FrayValue *params = fray_value_get (row, field->key), *defaults = fray_value_get (row, "defaults");
  FrayValue *last = fray_value_at (params, fray_value_length (params) - 1);

  expand_field (before, shape, field);
  gboolean unchanged = fray_value_equal (params, fray_value_get (before, field->key)) &&
                       fray_value_equal (defaults, fray_value_get (before, "defaults"));
  /* What follows a fault is not in the tree, so such a text must stay as it was typed. */
  if (unchanged || fray_value_get (last, FRAY_KEY_ERROR)) {
    put_or_remove (row, field->key, fray_value_get (written, field->key));
    put_or_remove (row, "defaults", fray_value_get (written, "defaults"));
    return;
  }

  g_autofree char *text = fray_params_print (params, defaults);
  if (text)
    put_or_remove (row, "defaults", NULL);
  else
    text = fray_params_print (params, NULL);
  if (text)
    fray_value_put (row, field->key, fray_value_new_string (text));
}

static FrayValue *
write_back_row (FrayValue *tree, const FrayShape *shape)
{
  FrayValue *written = fray_value_get (tree, FRAY_KEY_WRITTEN);

  if (!written)
    return fray_value_ref (tree);

  g_autoptr (FrayValue) row = fray_value_copy (tree);
  put_or_remove (row, FRAY_KEY_WRITTEN, NULL);
  for (const FrayField *field = shape->fields; field->key; field++) {
    FrayValue *value = fray_value_get (tree, field->key);
    if (fray_value_kind (value) != FRAY_VALUE_LIST)
      continue;
    if (field->kind == FRAY_FIELD_STEPS && is_text (field, fray_value_get (written, field->key)))
      write_back_steps (row, written, field);
    else if (is_text (field, fray_value_get (written, field->key)))
      write_back_params (row, written, shape, field);
    else if (field->shape)
      fray_value_put (row, field->key, convert_rows (value, field->shape, write_back_row));
  }
  /* The model tells an unchanged row by its pointer. */
  return fray_value_equal (row, written) ? fray_value_ref (written) : g_steal_pointer (&row);
}

FrayValue *
fray_pack_tree_write_back (FrayValue *tree)
{
  return write_back_row (tree, fray_schema_pack ());
}

FrayValue *
fray_pack_tree_without_text (FrayValue *tree)
{
  if (fray_value_kind (tree) < FRAY_VALUE_LIST)
    return fray_value_ref (tree);

  FrayValue *copy = fray_value_copy (tree);
  put_or_remove (copy, FRAY_KEY_WRITTEN, NULL);
  for (guint i = 0; i < fray_value_length (copy); i++)
    fray_value_replace_at (copy, i, fray_pack_tree_without_text (fray_value_at (copy, i)));
  return copy;
}

/* The text in which a problem lies. Problems come in order, so the next is often in the same. */
typedef struct {
  char *path; /* Of its field, with a dot at the end. */
  FrayParsed *parsed;
  gboolean holds_steps;
} Text;

static void
clear_text (Text *text)
{
  g_clear_pointer (&text->path, g_free);
  g_clear_pointer (&text->parsed, fray_parsed_free);
}

static void
find_text (Text *text, FrayValue *pack, const char *path)
{
  FrayPlace place = fray_place_root (pack);

  clear_text (text);
  for (const char *part = path, *dot = NULL; place.value && (dot = strchr (part, '.')); part = dot + 1) {
    g_autofree char *name = g_strndup (part, dot - part);
    const FrayShape *shape = place.shape;
    place = fray_place_child (&place, name, *name ? fray_path_get (place.value, name) : NULL);
    if (place.field && fray_field_is_written (place.field)) {
      if (is_text (place.field, place.value))
        *text = (Text){ g_strndup (path, dot + 1 - path), parse_field (shape, place.field, place.value),
                        place.field->kind == FRAY_FIELD_STEPS };
      return;
    }
  }
}

/* Of the bytes at fault within the formula or the string at @origin. */
static FraySpan
narrow_span (const char *text, const FrayOrigin *origin, const FrayProblem *problem)
{
  FraySpan span = origin->value;
  gboolean is_string = origin->kind == FRAY_FIELD_STRING;
  guint start = is_string ? g_utf8_next_char (text + span.start) - text : span.start;

  if (problem->end <= problem->start || start + problem->end > span.end)
    return span;
  /* An escape shifts what follows it. */
  if (is_string ? memchr (text + start, '\\', problem->end) != NULL : origin->kind != FRAY_FIELD_FORMULA)
    return span;
  return (FraySpan){ start + problem->start, start + problem->end };
}

static void
place_problem (FrayProblem *problem, const Text *text)
{
  g_autofree char *path =
    g_strconcat (text->holds_steps ? "" : "rows.", problem->path + strlen (text->path), NULL);
  const FrayOrigin *origin = fray_parsed_find (text->parsed, path);
  const char *all = text->parsed->text;

  if (!origin)
    return;
  FraySpan span = narrow_span (all, origin, problem);
  guint line_start = span.start;
  while (line_start > 0 && all[line_start - 1] != '\n')
    line_start--;
  problem->in_text = TRUE;
  problem->text_start = span.start;
  problem->text_end = span.end;
  problem->column = 1 + g_utf8_strlen (all + line_start, span.start - line_start);
}

void
fray_problems_find_in_text (GPtrArray *problems, FrayValue *pack)
{
  Text text = { 0 };

  for (guint i = 0; i < problems->len; i++) {
    FrayProblem *problem = problems->pdata[i];
    if (!text.path || !g_str_has_prefix (problem->path, text.path))
      find_text (&text, pack, problem->path);
    if (text.path)
      place_problem (problem, &text);
  }
  clear_text (&text);
}
