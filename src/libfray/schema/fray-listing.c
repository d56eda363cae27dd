#include "schema/fray-listing.h"

#include "base/fray-json.h"
#include "schema/fray-path.h"
#include "schema/fray-place.h"
#include "schema/fray-vocabulary.h"

#include <glib/gi18n.h>

static void
append_plain (GString *text, const FrayValue *value)
{
  /* A formula spells truth values this way. */
  g_autofree char *written = fray_value_kind (value) == FRAY_VALUE_BOOL
                               ? g_strdup (fray_value_bool (value) ? "yes" : "no")
                             : fray_value_string (value) ? NULL
                                                         : fray_json_write_line (value);
  g_string_append (text, written ? written : fray_value_string (value));
}

static void
append_message (GString *text, const FrayValue *message)
{
  const char *shown = fray_value_text (message, NULL);
  g_string_append (text, shown ? shown : "");
}

/* Appends "key: value, ..." for the keys of @map that @known, if given, does not describe. */
static void
append_bindings (GString *text, FrayValue *map, const FrayShape *known)
{
  gsize start = text->len;
  FRAY_VALUE_EACH (value, map) {
    const char *key = fray_value_key_at (map, value_index);
    if (!key || fray_key_is_users (key) || (known && fray_shape_field (known, key)))
      continue;
    g_string_append_printf (text, "%s%s: ", text->len > start ? ", " : "", key);
    append_plain (text, value);
  }
}

static void
append_field (GString *text, const FrayField *field, FrayValue *value)
{
  switch (field->kind) {
  case FRAY_FIELD_TEXT:
  case FRAY_FIELD_MESSAGE:
    append_message (text, value);
    break;
  case FRAY_FIELD_MESSAGES:
    FRAY_VALUE_EACH (message, value) {
      g_string_append (text, message_index > 0 ? ", “" : "“");
      append_message (text, message);
      g_string_append (text, "”");
    }
    break;
  case FRAY_FIELD_WORD:
    if (fray_value_string (value))
      g_string_append (text, fray_vocabulary_show (fray_value_string (value)));
    else
      append_plain (text, value);
    break;
  case FRAY_FIELD_BINDINGS:
    append_bindings (text, value, NULL);
    break;
  default:
    append_plain (text, value);
  }
}

static void
append_pattern (GString *text, const char *pattern, FrayValue *row, const FrayShape *shape)
{
  gsize part_start = 0;
  gboolean in_part = FALSE, complete = TRUE;

  for (const char *at = pattern; *at; at++) {
    const char *closer = *at == '{' ? strchr (at, '}') : NULL;
    if (*at == '[') {
      part_start = text->len;
      in_part = complete = TRUE;
    } else if (*at == ']' && in_part) {
      g_string_truncate (text, complete ? text->len : part_start);
      in_part = FALSE;
    } else if (closer) {
      g_autofree char *key = g_strndup (at + 1, closer - at - 1);
      const FrayField *field = fray_shape_field (shape, key);
      FrayValue *value = field ? fray_value_get (row, key) : NULL;
      if (value)
        append_field (text, field, value);
      else
        g_string_append_c (text, '?');
      complete = complete && value;
      at = closer;
    } else {
      g_string_append_c (text, *at);
    }
  }
}

/* Takes @text and @path. */
static void
add_line (FrayListing *listing, guint depth, GString *text, char *path)
{
  FrayListingLine line = { depth, g_strdelimit (g_string_free (text, FALSE), "\r\n\t", ' '), path };
  g_array_append_val (listing->lines, line);
}

static GString *
describe_step (FrayValue *step, const FrayShape *shape)
{
  GString *text = g_string_new (NULL);

  append_pattern (text, _ ("[if {if}: ]"), step, shape);
  append_pattern (text, _ (shape->pattern), step, shape);
  if (shape->open) {
    g_autoptr (GString) arguments = g_string_new (NULL);
    append_bindings (arguments, step, shape);
    if (arguments->len > 0 || shape == fray_schema_verb (NULL))
      g_string_append_printf (text, " (%s)", arguments->str);
  }
  return text;
}

/* @path is that of the list. */
static void
list_steps (FrayListing *listing, FrayValue *steps, const char *path, guint depth)
{
  if (fray_value_kind (steps) != FRAY_VALUE_LIST)
    return;
  FRAY_VALUE_EACH (step, steps) {
    const FrayShape *shape = fray_schema_verb (fray_value_get_string (step, "do"));
    add_line (listing, depth, describe_step (step, shape), g_strdup_printf ("%s.%u", path, step_index));
    for (const FrayField *field = shape->fields; field->key; field++) {
      FrayValue *body = field->kind == FRAY_FIELD_STEPS ? fray_value_get (step, field->key) : NULL;
      if (fray_value_length (body) == 0)
        continue;
      if (g_str_equal (field->key, "else"))
        add_line (listing, depth, g_string_new (_ ("else:")), NULL);
      g_autofree char *body_path = g_strdup_printf ("%s.%u.%s", path, step_index, field->key);
      list_steps (listing, body, body_path, depth + 1);
    }
  }
}

static gboolean
is_shape (const FrayShape *shape, const char *name)
{
  return shape && g_str_equal (shape->name, name);
}

/* Takes @path. */
static void
list_requirement (FrayListing *listing, FrayValue *row, const FrayShape *shape, char *path)
{
  GString *text = g_string_new (NULL);
  append_pattern (text, _ ("require {that}[, else “{else}”]"), row, shape);
  add_line (listing, 0, text, path);
}

static void
list_row (FrayListing *listing, const FrayPlace *place, const char *path)
{
  static const struct {
    const char *shape, *key, *pattern;
  } formulas[] = {
    { "trigger", "if", N_ ("only if {if}") },     { "answer", "if", N_ ("only if {if}") },
    { "answer", "value", N_ ("answer {value}") }, { "answer", "refuse", N_ ("refuse: “{refuse}”") },
    { "rule", "value", N_ ("return {value}") },
  };

  if (is_shape (place->shape, "requirement"))
    list_requirement (listing, place->value, place->shape, g_strdup (path));
  for (guint i = 0; i < G_N_ELEMENTS (formulas); i++)
    if (is_shape (place->shape, formulas[i].shape) && fray_value_get (place->value, formulas[i].key)) {
      GString *text = g_string_new (NULL);
      append_pattern (text, _ (formulas[i].pattern), place->value, place->shape);
      add_line (listing, 0, text, g_strconcat (path, ".", formulas[i].key, NULL));
    }
  g_autofree char *steps_path = g_strconcat (path, ".steps", NULL);
  if (fray_shape_field (place->shape, "steps"))
    list_steps (listing, fray_value_get (place->value, "steps"), steps_path, 0);
}

/* The rule that the "steps" of @row stand for. */
static const char *
rule_of_steps (FrayValue *rows, FrayValue *row)
{
  FrayLineage lineage = fray_lineage_of (rows, row);

  for (guint i = 1; i < lineage.length; i++)
    if (fray_value_get_string (lineage.rows[i], "steps_define"))
      return fray_value_get_string (lineage.rows[i], "steps_define");
  return "use";
}

/* An overriding rule may leave its parameters to the one that it overrides. */
static void
append_signature (GString *title, const char *id, FrayValue *rule, FrayValue *rows, FrayValue *row)
{
  FrayLineage lineage = fray_lineage_of (rows, row);
  FrayValue *params = fray_value_get (rule, "params");
  const char *between = "";

  for (guint i = 0; !params && i < lineage.length; i++)
    params = fray_value_get (fray_value_find (fray_value_get (lineage.rows[i], "rules"), id), "params");
  g_string_append_printf (title, "%s (", id);
  if (!params && rows && g_str_equal (id, "use"))
    g_string_append (title, "user, target");
  FRAY_VALUE_EACH (param, params)
    if (fray_value_get_string (param, "id")) {
      g_string_append_printf (title, "%s%s", between, fray_value_get_string (param, "id"));
      between = ", ";
    }
  g_string_append_c (title, ')');
}

static char *
make_title (FrayValue *pack, const FrayPlace *place, const char *path)
{
  g_auto (GStrv) parts = g_strsplit (path, ".", 3);
  if (!place->value || !parts[0] || !parts[1])
    return g_strdup (path);

  g_autofree char *owner_path = g_strconcat (parts[0], ".", parts[1], NULL);
  FrayValue *rows = fray_value_get (pack, parts[0]), *owner = fray_path_get (pack, owner_path);
  gboolean is_rule = is_shape (place->shape, "rule");
  GString *title = g_string_new (NULL);

  if (is_rule && !parts[2]) {
    append_signature (title, fray_row_value_id (owner) ? fray_row_value_id (owner) : parts[1], owner, NULL,
                      NULL);
    return g_string_free (title, FALSE);
  }
  g_string_append (title, *fray_value_name (owner) ? fray_value_name (owner) : parts[1]);
  if (is_rule && fray_row_value_id (place->value))
    append_signature (g_string_append (title, ": "), fray_row_value_id (place->value), place->value, rows,
                      owner);
  else if (is_shape (place->shape, "trigger"))
    append_pattern (title, _ (": on {on}[, when {holder_is} is the holder]"), place->value, place->shape);
  else if (is_shape (place->shape, "answer"))
    append_pattern (title, _ (": answer to {query}[, when {holder_is} is the holder]"), place->value,
                    place->shape);
  else if (parts[2])
    g_string_append_printf (title, ": %s", parts[2]);
  else if (place->shape && fray_shape_field (place->shape, "steps_define"))
    append_signature (g_string_append (title, ": "), rule_of_steps (rows, owner), NULL, rows, owner);
  return g_string_free (title, FALSE);
}

static void
clear_line (gpointer data)
{
  FrayListingLine *line = data;
  g_free (line->text);
  g_free (line->path);
}

/* Takes @path. */
static void
list_formula (FrayListing *listing, const FrayField *field, FrayValue *formula, char *path)
{
  GString *text = g_string_new (NULL);
  append_field (text, field, formula);
  add_line (listing, 0, text, path);
}

static void
list_field (FrayListing *listing, const FrayPlace *place, const char *path)
{
  const FrayField *field = place->field;

  if (field->kind == FRAY_FIELD_STEPS)
    list_steps (listing, place->value, path, 0);
  else if (field->kind == FRAY_FIELD_FORMULA || field->kind == FRAY_FIELD_MESSAGE)
    list_formula (listing, field, place->value, g_strdup (path));
  FRAY_VALUE_EACH (item, place->value) {
    if (field->kind == FRAY_FIELD_FORMULAS)
      list_formula (listing, field, item, g_strdup_printf ("%s.%u", path, item_index));
    else if (is_shape (field->shape, "requirement"))
      list_requirement (listing, item, field->shape, g_strdup_printf ("%s.%u", path, item_index));
  }
}

FrayListing *
fray_listing_new (FrayValue *pack, const char *path)
{
  FrayListing *listing = g_new0 (FrayListing, 1);
  g_autofree char *body = g_strdup (path ? path : "");
  FrayPlace place = fray_place_find (pack, body);

  /* ROW.steps reads as the row does. */
  if (place.field && place.field->kind == FRAY_FIELD_STEPS && g_str_has_suffix (body, ".steps")) {
    *strrchr (body, '.') = '\0';
    place = fray_place_find (pack, body);
  }
  listing->lines = g_array_new (FALSE, FALSE, sizeof (FrayListingLine));
  g_array_set_clear_func (listing->lines, clear_line);
  listing->title = make_title (pack, &place, body);
  if (place.value && place.shape)
    list_row (listing, &place, body);
  else if (place.value && place.field)
    list_field (listing, &place, body);
  return listing;
}

void
fray_listing_free (FrayListing *listing)
{
  if (!listing)
    return;
  g_array_unref (listing->lines);
  g_free (listing->title);
  g_free (listing);
}

int
fray_listing_find (const FrayListing *listing, const char *path)
{
  int found = -1;
  /* Lines are in document order, so the last that matches is the innermost. */
  for (guint i = 0; path && i < listing->lines->len; i++) {
    const char *own = g_array_index (listing->lines, FrayListingLine, i).path;
    if (own && g_str_has_prefix (path, own) && (!path[strlen (own)] || path[strlen (own)] == '.'))
      found = (int) i;
  }
  return found;
}
