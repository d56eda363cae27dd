/* Works a kit out from a pack.
 *
 * A row is known here by its path, such as "skills.chop". The marked rows are kept, then every row that a
 * kept one names, and so on. Only a strategy that is not the system's brings in nothing: it tells how to use
 * what there is, so its lines about rows that are left out go too. */
#include "kit/fray-kit.h"

#include "check/fray-rules-private.h"
#include "files/fray-file.h"
#include "refactor/fray-uses-private.h"
#include "schema/fray-path.h"

#define KIT_ID "untitled"
#define ORDER_RESOURCE "/fray/samples/kits.txt"

typedef struct {
  FrayValue *pack;
  GHashTable
    *names; /* From the path of a row or a strategy's line to a GPtrArray of the rows that it names. */
  GHashTable *kept; /* The paths of rows. */
} Kit;

static gboolean
is_marked (const FrayValue *row)
{
  return fray_value_get_bool (row, "system") || fray_value_get_bool (row, "starter");
}

/* Takes @value. */
static void
set_path (FrayValue **root, const char *path, FrayValue *value)
{
  FrayValue *changed = fray_path_set (*root, path, value, NULL);

  if (changed) {
    fray_value_unref (*root);
    *root = changed;
  }
}

static void
mark_first_encounter_if_none_is (FrayValue **pack)
{
  FRAY_VALUE_EACH (campaign, fray_value_get (*pack, "campaigns"))
    if (is_marked (campaign))
      return;
  FRAY_VALUE_EACH (encounter, fray_value_get (*pack, "encounters"))
    if (is_marked (encounter))
      return;
  if (fray_value_length (fray_value_get (*pack, "encounters")) > 0)
    set_path (pack, "encounters.#0.starter", fray_value_new_bool (TRUE));
}

/* @encounter with all that it inherits written out, which @whole has. */
static FrayValue *
standalone_encounter (FrayValue *encounter, FrayValue *whole)
{
  FrayValue *copy = fray_value_copy (encounter);

  fray_value_remove_at (copy, fray_value_index (copy, "extends"));
  for (const FrayField *field = fray_schema_table ("encounters")->fields; field->key; field++)
    if (!field->not_inherited)
      fray_value_put (copy, field->key, fray_value_ref (fray_value_get (whole, field->key)));
  return copy;
}

/* A marked encounter that extends an unmarked one would bring in all of that one's fighters. */
static void
detach_encounters (FrayValue **pack)
{
  g_autoptr (FrayRules) rules = fray_rules_new (*pack);
  FrayValue *encounters = fray_value_get (fray_rules_get_pack (rules), "encounters");

  FRAY_VALUE_EACH (encounter, encounters) {
    FrayValue *parent = fray_value_find (encounters, fray_value_get_string (encounter, "extends"));
    FrayValue *whole = fray_rules_get_encounter (rules, fray_value_get_string (encounter, "id"));
    if (!is_marked (encounter) || !parent || is_marked (parent) || !whole)
      continue;

    g_autofree char *path = g_strdup_printf ("encounters.#%u", encounter_index);
    set_path (pack, path, standalone_encounter (encounter, whole));
  }
}

/* The first @count parts of @path, or all if it has fewer. */
static char *
dup_start (const char *path, guint count)
{
  const char *end = path;

  while (*end && !(*end == '.' && --count == 0))
    end++;
  return g_strndup (path, end - path);
}

/* The path of the row that holds @path, or of its line in a strategy that is not the system's. */
static char *
dup_holder (const Kit *kit, const char *path)
{
  g_autofree char *row = dup_start (path, 2);
  gboolean is_in_line = g_str_has_prefix (path, "strategies.") &&
                        g_str_has_prefix (path + strlen (row), ".priorities.") &&
                        !fray_value_get_bool (fray_path_get (kit->pack, row), "system");

  return dup_start (path, is_in_line ? 4 : 2);
}

/* Notes that the place @path names the thing at @definition, if that is a row or a part of one. */
static void
note_name (Kit *kit, const char *path, const char *definition)
{
  g_autofree char *table = dup_start (definition, 1);

  if (!fray_schema_table (table))
    return;

  g_autofree char *holder = dup_holder (kit, path);
  GPtrArray *rows = g_hash_table_lookup (kit->names, holder);
  if (!rows) {
    rows = g_ptr_array_new_with_free_func (g_free);
    g_hash_table_insert (kit->names, g_steal_pointer (&holder), rows);
  }
  g_ptr_array_add (rows, dup_start (definition, 2));
}

static void
note_reference (Kit *kit, const char *path, const FrayField *field, const char *id)
{
  const char *table = field ? fray_field_table (field) : NULL;

  if (table && id) {
    g_autofree char *definition = g_strjoin (".", table, id, NULL);
    note_name (kit, path, definition);
  }
}

/* Notes the references that the schema knows of, at @place and below. The checker finds those in formulas. */
static void
note_references (Kit *kit, const FrayPlace *place, GString *path)
{
  const FrayField *field = place->field;

  if (place->shape && place->shape->shorthand)
    field =
      fray_value_string (place->value) ? fray_shape_field (place->shape, place->shape->shorthand) : NULL;
  note_reference (kit, path->str, field, fray_value_string (place->value));

  FRAY_VALUE_EACH (child, place->value) {
    const char *key = fray_value_key_at (place->value, child_index);
    FrayPlace inner = fray_place_child (place, key, child);
    gboolean key_names_row = key && field && field->kind != FRAY_FIELD_LEGEND;

    note_reference (kit, path->str, field, key_names_row ? key : fray_value_string (child));
    if (inner.field || inner.shape) {
      gsize back = fray_uses_push (path, place->value, child_index);
      note_references (kit, &inner, path);
      g_string_truncate (path, back);
    }
  }
}

static void
note_all_names (Kit *kit)
{
  g_autoptr (FrayRules) rules = fray_rules_new_full (kit->pack, TRUE, NULL);
  g_autoptr (GString) path = g_string_new (NULL);
  FrayPlace root = fray_place_root (fray_rules_get_tree (rules));

  for (guint i = 0; i < rules->mentions->len; i++) {
    const FrayMention *mention = &g_array_index (rules->mentions, FrayMention, i);
    note_name (kit, mention->path, mention->definition);
  }
  note_references (kit, &root, path);
}

/* Keeps the row at @path, and all that it leads to. */
static void
keep (Kit *kit, const char *path)
{
  g_autoptr (GPtrArray) waiting = g_ptr_array_new ();

  g_ptr_array_add (waiting, (gpointer) path);
  while (waiting->len > 0) {
    const char *row = g_ptr_array_steal_index (waiting, waiting->len - 1);
    GPtrArray *named = g_hash_table_lookup (kit->names, row);

    if (g_hash_table_add (kit->kept, g_strdup (row)) && named)
      g_ptr_array_extend (waiting, named, NULL, NULL);
  }
}

static char *
dup_row_path (const char *table, const FrayValue *row)
{
  const char *id = fray_value_get_string (row, "id");

  return g_strjoin (".", table, id ? id : "", NULL);
}

static void
keep_marked_rows (Kit *kit)
{
  FRAY_VALUE_EACH (rows, kit->pack) {
    const char *table = fray_value_key_at (kit->pack, rows_index);

    FRAY_VALUE_EACH (row, rows) {
      if (g_str_equal (table, "constants") && fray_value_key_at (rows, row_index)) {
        g_autofree char *path = g_strjoin (".", table, fray_value_key_at (rows, row_index), NULL);
        keep (kit, path);
      } else if (fray_schema_table (table) && is_marked (row)) {
        g_autofree char *path = dup_row_path (table, row);
        keep (kit, path);
      }
    }
  }
}

static gboolean
names_only_kept_rows (const Kit *kit, const char *path)
{
  const GPtrArray *named = g_hash_table_lookup (kit->names, path);

  for (guint i = 0; named && i < named->len; i++)
    if (!g_hash_table_contains (kit->kept, named->pdata[i]))
      return FALSE;
  return TRUE;
}

static void
remove_key (FrayValue *map, const char *key)
{
  if (fray_value_get (map, key))
    fray_value_remove_at (map, fray_value_index (map, key));
}

/* The kit's own copy of the @row at @path. */
static FrayValue *
copy_row (const Kit *kit, const char *path, FrayValue *row)
{
  FrayValue *copy = fray_value_copy (row);

  remove_key (copy, "starter");
  if (!g_str_has_prefix (path, "strategies.") || !fray_value_get (row, "priorities"))
    return copy;

  FrayValue *lines = fray_value_put (copy, "priorities", fray_value_new_list ());
  FRAY_VALUE_EACH (line, fray_value_get (row, "priorities")) {
    g_autofree char *line_path = g_strdup_printf ("%s.priorities.%u", path, line_index);
    if (names_only_kept_rows (kit, line_path))
      fray_value_append (lines, fray_value_ref (line));
  }
  return copy;
}

static FrayValue *
copy_kept_rows (const Kit *kit)
{
  FrayValue *copy = fray_value_new_map ();

  FRAY_VALUE_EACH (value, kit->pack) {
    const char *key = fray_value_key_at (kit->pack, value_index);
    if (!fray_schema_table (key)) {
      fray_value_add (copy, key, fray_value_ref (value));
      continue;
    }

    FrayValue *rows = fray_value_new_list ();
    FRAY_VALUE_EACH (row, value) {
      g_autofree char *path = dup_row_path (key, row);
      if (g_hash_table_contains (kit->kept, path))
        fray_value_append (rows, copy_row (kit, path, row));
    }
    fray_value_add_unless_empty (copy, key, rows);
  }
  return copy;
}

static void
move_key (FrayValue *map, const char *from, const char *to)
{
  fray_value_put (map, to, fray_value_ref (fray_value_get (map, from)));
  remove_key (map, from);
}

FrayValue *
fray_kit_new (FrayValue *pack)
{
  g_autoptr (FrayValue) source = fray_value_ref (pack);
  g_autoptr (GHashTable) names =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) kept = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  mark_first_encounter_if_none_is (&source);
  detach_encounters (&source);

  Kit kit = { source, names, kept };
  note_all_names (&kit);
  keep_marked_rows (&kit);

  FrayValue *game = copy_kept_rows (&kit);
  fray_value_put (game, "id", fray_value_new_string (KIT_ID));
  move_key (game, "kit_name", "name");
  move_key (game, "kit_description", "description");
  return game;
}

GStrv
fray_kits_list (void)
{
  g_autoptr (GBytes) order = g_resources_lookup_data (ORDER_RESOURCE, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  /* Resources end in a NUL. */
  g_auto (GStrv) leading = g_strsplit (g_bytes_get_data (order, NULL), "\n", -1);
  g_auto (GStrv) samples = fray_samples_list ();
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();

  for (char **id = leading; *id; id++)
    if (g_strv_contains ((const char *const *) samples, *id))
      g_strv_builder_add (ids, *id);
  for (char **id = samples; *id; id++)
    if (!g_strv_contains ((const char *const *) leading, *id))
      g_strv_builder_add (ids, *id);
  return g_strv_builder_end (ids);
}
