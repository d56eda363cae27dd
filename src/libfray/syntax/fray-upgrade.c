/* Version 1 wrote each step and each parameter as a map. Programs still may. */
#include "syntax/fray-upgrade.h"

#include "base/fray-comments-private.h"
#include "schema/fray-place.h"
#include "syntax/fray-pack-tree.h"
#include "syntax/fray-params-text.h"

/* A value with its comments, both owned. */
typedef struct {
  FrayValue *value;
  FrayComments *comments;
} Commented;

static Commented
unchanged (FrayValue *value, FrayComments *comments)
{
  return (Commented){ fray_value_ref (value), fray_comments_ref (comments) };
}

/* Those that stand around a value, without those of its children. */
static FrayComments *
copy_outer_comments (const FrayComments *comments)
{
  FrayComments *copy = NULL;

  for (guint place = 0; place < FRAY_COMMENTS_PLACES; place++)
    fray_comments_add (&copy, place, fray_comments_at (comments, place));
  return copy;
}

/* Appends JSON's @comments to @lines, each line behind a "#". */
static void
append_comment_lines (FrayValue *lines, FrayValue *comments)
{
  FRAY_VALUE_EACH (comment, comments) {
    const char *whole = fray_value_string (comment);
    if (!*whole) {
      fray_value_append (lines, fray_value_ref (comment));
      continue;
    }
    gsize marks = g_str_has_prefix (whole, "/*") ? strlen ("/**/") : strlen ("//");
    g_autofree char *inside = g_strndup (whole + 2, strlen (whole) - marks);
    g_auto (GStrv) parts = g_strsplit (g_strstrip (inside), "\n", -1);
    for (char **part = parts; *part; part++) {
      g_autofree char *line = g_strconcat ("# ", g_strstrip (*part), NULL);
      fray_value_append (lines, fray_value_new_string (g_strchomp (line)));
    }
  }
}

static void gather_from_steps (GHashTable *gathered, FrayValue *steps, const FrayComments *comments);

/* Appends to @lines the comments at and in the value at @place, but for those among the steps that it holds.
 */
static void
gather_from_value (GHashTable *gathered, FrayValue *lines, FrayPlace place, const FrayComments *comments)
{
  gboolean is_body =
    place.field && place.field->kind == FRAY_FIELD_STEPS && fray_value_kind (place.value) == FRAY_VALUE_LIST;

  if (!comments)
    return;
  append_comment_lines (lines, fray_comments_at (comments, FRAY_COMMENTS_BEFORE));
  append_comment_lines (lines, fray_comments_at (comments, FRAY_COMMENTS_OPENING));
  if (is_body) {
    g_autoptr (FrayValue) at_end = fray_value_new_list ();
    gather_from_steps (gathered, place.value, comments);
    append_comment_lines (at_end, fray_comments_at (comments, FRAY_COMMENTS_CLOSING));
    if (fray_value_length (at_end) > 0)
      g_hash_table_insert (gathered, place.value, g_steal_pointer (&at_end));
  } else {
    FRAY_VALUE_EACH (child, place.value)
      gather_from_value (gathered, lines,
                         fray_place_child (&place, fray_value_key_at (place.value, child_index), child),
                         fray_comments_child (comments, child_index));
    append_comment_lines (lines, fray_comments_at (comments, FRAY_COMMENTS_CLOSING));
  }
  append_comment_lines (lines, fray_comments_at (comments, FRAY_COMMENTS_AFTER));
}

static void
gather_from_steps (GHashTable *gathered, FrayValue *steps, const FrayComments *comments)
{
  FRAY_VALUE_EACH (step, steps) {
    FrayPlace place = { .value = step, .shape = fray_schema_verb (fray_value_get_string (step, "do")) };
    FrayValue *lines = fray_value_new_list ();
    gather_from_value (gathered, lines, place, fray_comments_child (comments, step_index));
    g_hash_table_insert (gathered, step, lines);
  }
}

static gboolean
is_list_of_lines (FrayValue *steps)
{
  FRAY_VALUE_EACH (step, steps)
    if (!fray_value_string (step) || strchr (fray_value_string (step), '\n'))
      return FALSE;
  return fray_value_kind (steps) == FRAY_VALUE_LIST;
}

static Commented
upgrade_steps (FrayValue *steps, FrayComments *comments)
{
  if (is_list_of_lines (steps) || !(fray_value_string (steps) || fray_value_kind (steps) == FRAY_VALUE_LIST))
    return unchanged (steps, comments);

  g_autoptr (GHashTable) gathered =
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) fray_value_unref);
  gather_from_steps (gathered, steps, comments);
  g_autofree char *text =
    fray_value_string (steps) ? g_strdup (fray_value_string (steps)) : fray_steps_print (steps, gathered);
  return (Commented){ fray_lines_from_text (text), copy_outer_comments (comments) };
}

static Commented upgrade_row (FrayValue *row, const FrayShape *shape, FrayComments *comments);

/* Takes @child. */
static void
append_child (Commented *parent, const char *key, Commented child)
{
  guint index = fray_value_length (parent->value);

  fray_comments_set_child (&parent->comments, index, child.comments);
  fray_value_insert_at (parent->value, index, key, child.value);
}

/* Takes @built, and gives it unless it is no different from @value. */
static Commented
keep_if_changed (Commented built, FrayValue *value, FrayComments *comments)
{
  if (!fray_value_equal (built.value, value))
    return built;
  fray_value_unref (built.value);
  fray_comments_unref (built.comments);
  return unchanged (value, comments);
}

static Commented
upgrade_rows (FrayValue *rows, const FrayShape *shape, FrayComments *comments)
{
  if (fray_value_kind (rows) != FRAY_VALUE_LIST || !fray_shape_holds_text (shape))
    return unchanged (rows, comments);

  Commented built = { fray_value_new_list (), copy_outer_comments (comments) };
  FRAY_VALUE_EACH (row, rows)
    append_child (&built, NULL, upgrade_row (row, shape, fray_comments_child (comments, row_index)));
  return keep_if_changed (built, rows, comments);
}

static FrayComments *
comments_of_key (FrayValue *row, const FrayComments *comments, const char *key)
{
  return fray_comments_child (comments, (guint) fray_value_index (row, key));
}

/* The short form of the parameters that @field of @row lists, or NULL if it cannot hold them and their
 * comments.
 * *@has_defaults tells whether it holds the row's defaults too. */
static char *
shorten_params (FrayValue *row, const FrayShape *shape, const FrayField *field, const FrayComments *comments,
                gboolean *has_defaults)
{
  FrayValue *params = fray_value_get (row, field->key), *defaults = fray_value_get (row, "defaults");
  char *text = NULL;

  if (fray_value_kind (params) != FRAY_VALUE_LIST ||
      fray_comments_any_inside (comments_of_key (row, comments, field->key)))
    return NULL;
  if (defaults && fray_shape_field (shape, "defaults") && !comments_of_key (row, comments, "defaults"))
    text = fray_params_print (params, defaults);
  *has_defaults = text != NULL;
  return text ? text : fray_params_print (params, NULL);
}

static const FrayField *
find_params_field (const FrayShape *shape)
{
  for (const FrayField *field = shape->fields; field->key; field++)
    if (field->shape && fray_field_is_written (field))
      return field;
  return NULL;
}

static Commented
upgrade_row (FrayValue *row, const FrayShape *shape, FrayComments *comments)
{
  if (fray_value_kind (row) != FRAY_VALUE_MAP)
    return unchanged (row, comments);

  const FrayField *params_field = find_params_field (shape);
  gboolean has_defaults = FALSE;
  g_autofree char *params =
    params_field ? shorten_params (row, shape, params_field, comments, &has_defaults) : NULL;
  Commented built = { fray_value_new_map (), copy_outer_comments (comments) };

  fray_value_set_line (built.value, fray_value_line (row));
  FRAY_VALUE_EACH (value, row) {
    const char *key = fray_value_key_at (row, value_index);
    const FrayField *field = fray_shape_field (shape, key);
    FrayComments *own = fray_comments_child (comments, value_index);

    if (params && field == params_field)
      append_child (&built, key, (Commented){ fray_value_new_string (params), fray_comments_ref (own) });
    else if (field && field->kind == FRAY_FIELD_STEPS)
      append_child (&built, key, upgrade_steps (value, own));
    else if (field && field->shape)
      append_child (&built, key, upgrade_rows (value, field->shape, own));
    else if (shape == fray_schema_pack () && g_str_equal (key, "version") &&
             fray_value_number (value, 0) == 1)
      append_child (&built, key,
                    (Commented){ fray_value_new_number (FRAY_PACK_VERSION), fray_comments_ref (own) });
    else if (!(has_defaults && g_str_equal (key, "defaults")))
      append_child (&built, key, unchanged (value, own));
  }
  return keep_if_changed (built, row, comments);
}

FrayValue *
fray_pack_upgrade (FrayValue *pack, FrayComments **comments)
{
  Commented upgraded = upgrade_row (pack, fray_schema_pack (), comments ? *comments : NULL);

  if (comments) {
    fray_comments_unref (*comments);
    *comments = upgraded.comments;
  }
  return upgraded.value;
}

/* @pack with all its steps printed afresh. */
static FrayValue *
reprint (FrayValue *pack)
{
  g_autoptr (FrayValue) tree = fray_pack_tree (pack);
  g_autoptr (FrayValue) maps = fray_pack_tree_without_text (tree);

  return fray_pack_upgrade (maps, NULL);
}

gboolean
fray_packs_mean_the_same (FrayValue *one, FrayValue *other)
{
  if (fray_value_equal (one, other))
    return TRUE;
  g_autoptr (FrayValue) first = reprint (one);
  g_autoptr (FrayValue) second = reprint (other);
  return fray_value_equal (first, second);
}
