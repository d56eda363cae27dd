/* How a key is inherited follows from its kind in the schema, so a new key or table needs nothing here. */
#include "formats/sheets/fray-resolver.h"

#include "check/fray-check-campaigns.h"
#include "model/fray-list-edit.h"
#include "schema/fray-literal.h"
#include "schema/fray-place.h"

struct FrayResolver {
  FrayValue *pack, *rows;
  const FrayShape *shape;
  GHashTable *by_id;
  FrayValue *stats; /* The default of each stat that the table's rows give. */
};

FrayValue *
fray_resolve_percentages (FrayValue *literal)
{
  const char *text = fray_value_string (literal);
  double number = 0;

  if (text && strchr (text, '%') && fray_value_to_number (literal, &number))
    return fray_value_new_number (number);
  if (fray_value_length (literal) == 0)
    return fray_value_ref (literal);

  FrayValue *copy = fray_value_copy (literal);
  FRAY_VALUE_EACH (member, literal)
    fray_value_replace_at (copy, member_index, fray_resolve_percentages (member));
  return copy;
}

/* A new value: what @stat is if nothing gives it a value. NULL stands for none. */
static FrayValue *
make_zero (FrayValue *stat)
{
  const char *kind = fray_schema_word (fray_value_get (stat, "kind"), "stats.kind");

  if (g_str_equal (kind, "number") || g_str_equal (kind, "pool"))
    return fray_value_new_number (0);
  if (g_str_equal (kind, "flag"))
    return fray_value_new_bool (FALSE);
  return fray_type_text_member (kind) ? fray_value_new_list () : NULL;
}

/* Puts @value, which may be NULL, over what the map @stats has for @id. Parts that it leaves out stay. */
static void
put_stat (FrayValue *pack, FrayValue *stats, const char *id, FrayValue *value)
{
  FrayValue *parts = fray_stat_value_parts (pack, fray_value_find (fray_value_get (pack, "stats"), id));

  if (!parts) {
    fray_value_put (stats, id, fray_resolve_percentages (value));
    return;
  }
  FrayValue *merged = fray_literal_spread (fray_value_get (stats, id), parts);
  FRAY_VALUE_EACH (part, parts)
    if (fray_row_value_id (part))
      fray_value_put (merged, fray_row_value_id (part),
                      fray_resolve_percentages (fray_literal_part (value, fray_row_value_id (part))));
  fray_value_put (stats, id, merged);
}

static FrayValue *
list_default_stats (FrayValue *pack, const FrayField *field)
{
  FrayValue *stats = fray_value_new_map ();

  FRAY_VALUE_EACH (stat, field ? fray_value_get (pack, "stats") : NULL) {
    if (!fray_row_value_id (stat) || !fray_stat_is_given (stat, field->detail))
      continue;
    g_autoptr (FrayValue) zero = make_zero (stat);
    put_stat (pack, stats, fray_row_value_id (stat), zero);
    put_stat (pack, stats, fray_row_value_id (stat), fray_value_get (stat, "default"));
  }
  return stats;
}

FrayResolver *
fray_resolver_new (FrayValue *pack, const char *table, FrayValue *rows)
{
  FrayResolver *resolver = g_new (FrayResolver, 1);

  resolver->pack = fray_value_ref (pack);
  resolver->rows = fray_value_kind (rows) == FRAY_VALUE_LIST ? fray_value_copy (rows) : NULL;
  resolver->shape = fray_schema_table (table);
  resolver->stats = list_default_stats (pack, fray_shape_field (resolver->shape, "stats"));
  resolver->by_id = g_hash_table_new (g_str_hash, g_str_equal);
  FRAY_VALUE_EACH (row, fray_shape_field (resolver->shape, "extends") ? resolver->rows : NULL)
    if (fray_row_value_id (row) && !g_hash_table_contains (resolver->by_id, fray_row_value_id (row)))
      g_hash_table_insert (resolver->by_id, (gpointer) fray_row_value_id (row), row);
  return resolver;
}

void
fray_resolver_free (FrayResolver *resolver)
{
  g_hash_table_unref (resolver->by_id);
  fray_value_unref (resolver->stats);
  fray_value_unref (resolver->rows);
  fray_value_unref (resolver->pack);
  g_free (resolver);
}

static FrayValue *
find_row (gpointer by_id, const char *id)
{
  return g_hash_table_lookup (by_id, id);
}

FrayLineage
fray_resolver_find_lineage (FrayResolver *resolver, FrayValue *row)
{
  return fray_lineage_find (row, find_row, resolver->by_id);
}

/* Takes @container. */
static FrayValue *
unless_empty (FrayValue *container)
{
  if (fray_value_length (container) == 0)
    g_clear_pointer (&container, fray_value_unref);
  return container;
}

/* For a map whose entries are inherited one by one. */
static FrayValue *
merge_entries (const FrayResolver *resolver, const FrayLineage *lineage, const FrayField *field)
{
  gboolean are_stats = field->kind == FRAY_FIELD_STATS;
  FrayValue *merged = are_stats ? fray_value_copy (resolver->stats) : fray_value_new_map ();

  for (guint i = lineage->length; i > 0; i--) {
    FrayValue *entries = fray_value_get (lineage->rows[i - 1], field->key);
    for (guint k = 0; fray_value_key_at (entries, k); k++) {
      if (are_stats)
        put_stat (resolver->pack, merged, fray_value_key_at (entries, k), fray_value_at (entries, k));
      else
        fray_value_put (merged, fray_value_key_at (entries, k),
                        fray_resolve_percentages (fray_value_at (entries, k)));
    }
  }
  return unless_empty (merged);
}

static FrayValue *
merge_tags (const FrayLineage *lineage)
{
  FrayValue *tags = fray_value_new_list ();

  for (guint i = lineage->length; i > 0; i--)
    FRAY_VALUE_EACH (tag, fray_value_get (lineage->rows[i - 1], "tags"))
      if (!fray_value_has_string (tags, fray_value_string (tag)))
        fray_value_append (tags, fray_value_ref (tag));
  return unless_empty (tags);
}

static FrayValue *
merge_sides (const FrayResolver *resolver, const FrayLineage *lineage)
{
  g_autoptr (FrayValue) whole = NULL;

  for (guint i = lineage->length; i > 0; i--) {
    g_autoptr (FrayValue) inherited = whole;
    whole = fray_encounter_overlay (resolver->pack, inherited, lineage->rows[i - 1]);
  }
  return fray_value_ref (fray_value_get (whole, "sides"));
}

FrayValue *
fray_resolver_fill_field (FrayResolver *resolver, FrayValue *row, const FrayField *field)
{
  FrayLineage lineage = fray_resolver_find_lineage (resolver, row);
  gboolean is_encounter = resolver->shape == fray_schema_table ("encounters");
  gboolean is_code = field->kind == FRAY_FIELD_STEPS || (field->kind == FRAY_FIELD_ROWS && !is_encounter) ||
                     g_str_equal (field->key, "steps_define");

  /* What a test leaves out comes from its encounter, and so is no default. */
  if (is_code || resolver->shape == fray_schema_table ("tests"))
    return fray_value_ref (fray_value_get (row, field->key));
  if (field->kind == FRAY_FIELD_STATS || field->kind == FRAY_FIELD_LITERALS ||
      field->kind == FRAY_FIELD_TYPES)
    return merge_entries (resolver, &lineage, field);
  if (g_str_equal (field->key, "tags"))
    return merge_tags (&lineage);
  if (g_str_equal (field->key, "sides"))
    return merge_sides (resolver, &lineage);

  FrayValue *value =
    field->not_inherited ? fray_value_get (row, field->key) : fray_lineage_get (&lineage, field->key);
  gboolean takes_numbers =
    field->kind == FRAY_FIELD_NUMBER || field->kind == FRAY_FIELD_LITERAL || field->kind == FRAY_FIELD_ANY;
  if (!value)
    value = fray_field_default (field);
  return takes_numbers ? fray_resolve_percentages (value) : fray_value_ref (value);
}

FrayValue *
fray_resolver_fill_row (FrayResolver *resolver, FrayValue *row)
{
  if (fray_value_kind (row) != FRAY_VALUE_MAP)
    return fray_value_ref (row);

  FrayValue *filled = fray_value_new_map ();
  for (const FrayField *field = resolver->shape->fields; field->key; field++)
    fray_value_add (filled, field->key, fray_resolver_fill_field (resolver, row, field));
  FRAY_VALUE_EACH (value, row)
    if (fray_key_is_users (fray_value_key_at (row, value_index)))
      fray_value_add (filled, fray_value_key_at (row, value_index), fray_value_ref (value));
  return filled;
}

FrayValue *
fray_resolve_table (FrayValue *pack, const char *table)
{
  if (!fray_schema_table (table))
    return fray_value_ref (pack);

  g_autoptr (FrayResolver) resolver = fray_resolver_new (pack, table, fray_value_get (pack, table));
  FrayValue *rows = fray_value_new_list ();
  FRAY_VALUE_EACH (row, resolver->rows)
    fray_value_append (rows, fray_resolver_fill_row (resolver, row));
  return fray_map_with (pack, table, rows);
}
