/* Whatever a row inherits says which row it is `from`, since the place of a roll or an error names that one.
 */
#include "formats/handoff/fray-resolved-rules.h"

#include "formats/sheets/fray-resolver.h"
#include "model/fray-list-edit.h"
#include "schema/fray-place.h"
#include "syntax/fray-row-rules.h"

static FrayValue *spell_out (FrayValue *value, const FrayField *field);

/* A new map for @row, which may be written as just a name, with the defaults of its @shape. */
static FrayValue *
spell_out_row (FrayValue *row, const FrayShape *shape)
{
  gboolean is_short = shape->shorthand && fray_value_string (row);
  FrayValue *copy = is_short ? fray_value_new_map () : fray_value_copy (row);

  if (is_short)
    fray_value_add (copy, shape->shorthand, fray_value_ref (row));
  for (const FrayField *field = shape->fields; field->key; field++) {
    FrayValue *value = fray_value_get (copy, field->key);
    fray_value_put (copy, field->key, spell_out (value ? value : fray_field_default (field), field));
  }
  return copy;
}

/* A new value for @value, which may be NULL. */
static FrayValue *
spell_out (FrayValue *value, const FrayField *field)
{
  if (field->kind == FRAY_FIELD_STATS || field->kind == FRAY_FIELD_NUMBER)
    return fray_resolve_percentages (value);
  if (field->kind == FRAY_FIELD_ROW && value)
    return spell_out_row (value, field->shape);
  /* Parameters are written as text. */
  if (field->kind != FRAY_FIELD_ROWS || fray_value_kind (value) != FRAY_VALUE_LIST)
    return fray_value_ref (value);

  FrayValue *rows = fray_value_new_list ();
  FRAY_VALUE_EACH (row, value)
    fray_value_append (rows, spell_out_row (row, field->shape));
  return rows;
}

/* A new map for @part, which the row at @index of @lineage has. */
static FrayValue *
with_origin (FrayValue *part, const FrayLineage *lineage, guint index)
{
  FrayValue *origin = index > 0 ? fray_value_get (lineage->rows[index], "id") : NULL;
  return fray_map_with (part, "from", fray_value_ref (origin));
}

/* Lists such as `triggers` add up, with what is inherited first. A strategy tries its own lines first. */
static FrayValue *
join_lists (const FrayLineage *lineage, const char *key)
{
  gboolean is_own_first = g_str_equal (key, "priorities");
  FrayValue *joined = fray_value_new_list ();

  for (guint i = 0; i < lineage->length; i++) {
    guint index = is_own_first ? i : lineage->length - 1 - i;
    FRAY_VALUE_EACH (part, fray_value_get (lineage->rows[index], key))
      fray_value_append (joined, with_origin (part, lineage, index));
  }
  return joined;
}

/* Takes @rule. The one that it replaces goes under `overrides`, for the step `inherited` to run. */
static void
override_rule (FrayValue *rules, FrayValue *rule)
{
  int index = fray_value_index (rules, fray_value_get_string (rule, "id"));

  if (index < 0) {
    fray_value_append (rules, rule);
    return;
  }
  fray_value_put (rule, "overrides", fray_value_ref (fray_value_at (rules, index)));
  fray_value_replace_at (rules, index, rule);
}

/* A row's `steps` are among them, as the rule that they stand for. */
static FrayValue *
list_rules (const FrayLineage *lineage)
{
  FrayValue *rules = fray_value_new_list ();

  for (guint index = lineage->length; index-- > 0;) {
    FrayValue *row = lineage->rows[index];
    FRAY_VALUE_EACH (rule, fray_value_get (row, "rules"))
      override_rule (rules, with_origin (rule, lineage, index));
    if (!fray_row_rules_has_steps (row))
      continue;
    g_autoptr (FrayValue) rule = fray_value_new_map ();
    fray_value_add_string (rule, "id", fray_row_rules_name_steps (lineage, index));
    fray_value_add (rule, "steps", fray_value_ref (fray_value_get (row, "steps")));
    override_rule (rules, with_origin (rule, lineage, index));
  }
  return rules;
}

static void
drop_key (FrayValue *map, const char *key)
{
  if (fray_value_get (map, key))
    fray_value_remove_at (map, fray_value_index (map, key));
}

static void
add_inherited (FrayValue *row, const FrayShape *shape, const FrayLineage *lineage)
{
  for (const FrayField *field = shape->fields; field->key; field++) {
    if (field->kind != FRAY_FIELD_ROWS || field->not_inherited)
      continue;
    g_autoptr (FrayValue) list =
      g_str_equal (field->key, "rules") ? list_rules (lineage) : join_lists (lineage, field->key);
    if (fray_value_length (list) > 0)
      fray_value_put (row, field->key, g_steal_pointer (&list));
  }
  if (fray_shape_field (shape, "rules")) {
    drop_key (row, "steps");
    drop_key (row, "steps_define");
  }
}

/* These defaults depend on where an entrant is listed. */
static void
place_entrants (FrayValue *encounter)
{
  FRAY_VALUE_EACH (side, fray_value_get (encounter, "sides"))
    FRAY_VALUE_EACH (entrant, fray_value_get (side, "fighters")) {
      if (!fray_value_get (entrant, "slot"))
        fray_value_add_number (entrant, "slot", entrant_index + 1);
      if (!fray_value_get (entrant, "level"))
        fray_value_add (entrant, "level", fray_value_ref (fray_value_get (side, "level")));
    }
}

void
fray_resolved_add_rules (FrayValue *data, FrayValue *pack)
{
  for (const FrayField *table = fray_schema_pack ()->fields; table->key; table++) {
    if (table->kind != FRAY_FIELD_ROWS)
      continue;
    FrayValue *written = fray_value_get (pack, table->key);
    g_autoptr (FrayResolver) resolver = fray_resolver_new (pack, table->key, written);
    gboolean is_encounter = g_str_equal (table->key, "encounters");

    FRAY_VALUE_EACH (row, fray_value_get (data, table->key)) {
      FrayLineage lineage = fray_resolver_find_lineage (resolver, fray_value_at (written, row_index));
      if (fray_shape_field (table->shape, "extends") && !is_encounter)
        add_inherited (row, table->shape, &lineage);
      for (const FrayField *field = table->shape->fields; field->key; field++)
        if (field->shape)
          fray_value_put (row, field->key, spell_out (fray_value_get (row, field->key), field));
      place_entrants (row);
    }
  }
}
