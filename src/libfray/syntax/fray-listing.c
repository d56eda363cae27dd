#include "syntax/fray-listing.h"

#include "schema/fray-path.h"
#include "schema/fray-place.h"
#include "syntax/fray-row-rules.h"
#include "syntax/fray-syntax-private.h"

#include <glib/gi18n.h>

/* The formula at @key of @row as a step would have it, or its message in the user's language. */
static char *
show_key (FrayValue *row, const FrayShape *shape, const char *key)
{
  FrayValue *value = fray_value_get (row, key);
  GString *text = g_string_new (NULL);

  if (fray_shape_field (shape, key)->kind == FRAY_FIELD_MESSAGE && fray_value_text (value, NULL))
    g_string_append (text, fray_value_text (value, NULL));
  else if (value)
    fray_print_value (text, FRAY_FIELD_FORMULA, value);
  return g_string_free (text, FALSE);
}

/* Takes @text and @path. */
static void
add_line (FrayListing *listing, char *text, char *path)
{
  FrayListingLine line = { .text = g_strdelimit (text, "\r\n\t", ' '), .path = path };
  g_array_append_val (listing->lines, line);
}

/* Where a step begins in the text. */
typedef struct {
  guint start;
  char *path;
} StepStart;

/* Appends the StepStarts of @steps, whose path is @path, in the text's order. */
static void
find_steps (const FrayParsed *parsed, FrayValue *steps, const char *path, GArray *starts)
{
  FRAY_VALUE_EACH (step, steps) {
    const FrayOrigin *origin = g_hash_table_lookup (parsed->origins, step);
    StepStart found = { origin->value.start, g_strdup_printf ("%s.%u", path, step_index) };

    g_array_append_val (starts, found);
    for (const FrayField *field = fray_schema_verb (fray_value_get_string (step, "do"))->fields; field->key;
         field++)
      if (field->kind == FRAY_FIELD_STEPS && origin->kind == FRAY_FIELD_STEPS) {
        g_autofree char *body = g_strjoin (".", found.path, field->key, NULL);
        find_steps (parsed, fray_value_get (step, field->key), body, starts);
      }
  }
}

/* Adds the lines of the steps of @row as they are written. A line has the path of the first step in it. */
static void
list_steps (FrayListing *listing, FrayValue *row, const char *row_path)
{
  FrayValue *written = fray_value_get (row, FRAY_KEY_WRITTEN);
  FrayValue *steps = fray_value_get (written ? written : row, "steps");
  /* A map in place of the list is an error, and no path leads to steps in it. */
  g_autofree char *text = fray_steps_to_text (fray_value_kind (steps) == FRAY_VALUE_MAP ? NULL : steps);
  g_autofree char *path = g_strconcat (row_path, ".steps", NULL);
  g_autoptr (FrayParsed) parsed = fray_steps_parse (text);
  g_autoptr (GArray) starts = g_array_new (FALSE, FALSE, sizeof (StepStart));
  gsize length = strlen (text);
  guint next = 0, number = 0;

  find_steps (parsed, parsed->tree, path, starts);
  for (guint at = 0, end = 0; at < length; at = end + 1) {
    FrayListingLine line = { .number = ++number, .depth = fray_text_indent (text, at, &at) / 2 };
    end = fray_text_line_end (text, at);
    line.text = g_strchomp (g_strndup (text + at, end - at));
    for (; next < starts->len && g_array_index (starts, StepStart, next).start <= end; next++) {
      g_autofree char *step = g_array_index (starts, StepStart, next).path;
      if (!line.path)
        line.path = g_steal_pointer (&step);
    }
    g_array_append_val (listing->lines, line);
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
  g_autofree char *condition = show_key (row, shape, "that"), *reason = show_key (row, shape, "else");

  if (*reason)
    add_line (listing, g_strdup_printf (_ ("require %s, else “%s”"), condition, reason), path);
  else
    add_line (listing, g_strdup_printf (_ ("require %s"), condition), path);
}

static void
list_row (FrayListing *listing, const FrayPlace *place, const char *path)
{
  static const struct {
    const char *shape, *key, *wording;
  } formulas[] = {
    { "trigger", "if", N_ ("only if %s") },  { "answer", "if", N_ ("only if %s") },
    { "answer", "value", N_ ("answer %s") }, { "answer", "refuse", N_ ("refuse: “%s”") },
    { "rule", "value", "return %s" },
  };

  if (is_shape (place->shape, "requirement"))
    list_requirement (listing, place->value, place->shape, g_strdup (path));
  for (guint i = 0; i < G_N_ELEMENTS (formulas); i++)
    if (is_shape (place->shape, formulas[i].shape) && fray_value_get (place->value, formulas[i].key)) {
      g_autofree char *formula = show_key (place->value, place->shape, formulas[i].key);
      GString *text = g_string_new (_ (formulas[i].wording));
      g_string_replace (text, "%s", formula, 1);
      add_line (listing, g_string_free (text, FALSE), g_strconcat (path, ".", formulas[i].key, NULL));
    }
  if (fray_shape_field (place->shape, "steps"))
    list_steps (listing, place->value, path);
}

/* Of a trigger or an answer. */
static void
append_listener (GString *title, const FrayPlace *place)
{
  gboolean is_trigger = is_shape (place->shape, "trigger");
  g_autofree char *heard = show_key (place->value, place->shape, is_trigger ? "on" : "query");
  const char *holder = fray_value_get_string (place->value, "holder_is");

  if (is_trigger)
    g_string_append_printf (title, _ (": on %s"), heard);
  else
    g_string_append_printf (title, _ (": answer to %s"), heard);
  if (holder)
    g_string_append_printf (title, _ (", when %s is the holder"), holder);
}

/* An overriding rule may leave its parameters to the one that it overrides. */
static void
append_signature (GString *title, const char *id, FrayValue *rule, const FrayLineage *lineage)
{
  FrayValue *params = fray_value_get (rule, "params");
  const char *between = "";

  for (guint i = 0; !params && i < lineage->length; i++)
    params = fray_value_get (fray_value_find (fray_value_get (lineage->rows[i], "rules"), id), "params");
  g_string_append_printf (title, "%s (", id);
  if (!params && lineage->length > 0 && g_str_equal (id, "use"))
    g_string_append (title, "user, target");
  FRAY_VALUE_EACH (param, params)
    if (fray_value_get_string (param, "id")) {
      g_string_append_printf (title, "%s%s", between, fray_value_get_string (param, "id"));
      between = ", ";
    }
  g_string_append_c (title, ')');
}

/* @overrides gets a new note if it is a row's rule that overrides another's. */
static char *
make_title (FrayValue *pack, const FrayPlace *place, const char *path, char **overrides)
{
  g_auto (GStrv) parts = g_strsplit (path, ".", 3);
  if (!place->value || !parts[0] || !parts[1])
    return g_strdup (path);

  g_autofree char *owner_path = g_strconcat (parts[0], ".", parts[1], NULL);
  FrayValue *rows = fray_value_get (pack, parts[0]), *owner = fray_path_get (pack, owner_path);
  gboolean is_rule = is_shape (place->shape, "rule");
  GString *title = g_string_new (NULL);

  if (is_rule && !parts[2]) {
    append_signature (title, fray_row_value_id (owner) ? fray_row_value_id (owner) : parts[1], owner,
                      &(FrayLineage){ 0 });
    return g_string_free (title, FALSE);
  }
  g_string_append (title, *fray_value_name (owner) ? fray_value_name (owner) : parts[1]);

  FrayLineage lineage = fray_lineage_of (rows, owner);
  const char *rule = is_rule ? fray_row_value_id (place->value) : NULL;
  if (!parts[2] && place->shape && fray_shape_field (place->shape, "steps_define"))
    rule = fray_row_rules_name_steps (&lineage, 0);
  if (rule) {
    append_signature (g_string_append (title, ": "), rule, is_rule ? place->value : NULL, &lineage);
    *overrides = fray_row_rules_describe_override (&lineage, rule);
  } else if (is_shape (place->shape, "trigger") || is_shape (place->shape, "answer")) {
    append_listener (title, place);
  } else if (parts[2]) {
    g_string_append_printf (title, ": %s", parts[2]);
  }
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
  const char *message = field->kind == FRAY_FIELD_MESSAGE ? fray_value_text (formula, NULL) : NULL;
  GString *text = g_string_new (message);

  if (!message)
    fray_print_value (text, FRAY_FIELD_FORMULA, formula);
  add_line (listing, g_string_free (text, FALSE), path);
}

static void
list_field (FrayListing *listing, const FrayPlace *place, const char *path)
{
  const FrayField *field = place->field;

  if (field->kind == FRAY_FIELD_FORMULA || field->kind == FRAY_FIELD_MESSAGE)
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
  listing->title = make_title (pack, &place, body, &listing->overrides);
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
  g_free (listing->overrides);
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
