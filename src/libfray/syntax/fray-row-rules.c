/* Looks a rule up along a row's lineage. */
#include "syntax/fray-row-rules.h"

#include "schema/fray-place.h"
#include "syntax/fray-steps-text.h"

#include <glib/gi18n.h>

const char *
fray_row_rules_name_steps (const FrayLineage *lineage, guint index)
{
  for (guint i = index + 1; i < lineage->length; i++)
    if (fray_value_get_string (lineage->rows[i], "steps_define"))
      return fray_value_get_string (lineage->rows[i], "steps_define");
  return fray_schema_word (NULL, "skills.steps_define");
}

gboolean
fray_row_rules_has_steps (FrayValue *row)
{
  g_autofree char *text = fray_steps_to_text (fray_value_get (row, "steps"));
  g_autoptr (FrayParsed) parsed = fray_steps_parse (text);

  return fray_value_length (parsed->tree) > 0;
}

guint
fray_row_rules_find (const FrayLineage *lineage, guint first, const char *rule)
{
  for (guint i = first; i < lineage->length; i++) {
    if (fray_value_find (fray_value_get (lineage->rows[i], "rules"), rule))
      return i;
    if (g_str_equal (fray_row_rules_name_steps (lineage, i), rule) &&
        fray_row_rules_has_steps (lineage->rows[i]))
      return i;
  }
  return lineage->length;
}

char *
fray_row_rules_describe_override (const FrayLineage *lineage, const char *rule)
{
  guint above = fray_row_rules_find (lineage, 1, rule);

  if (above >= lineage->length)
    return NULL;
  return g_strdup_printf (_ ("overrides %s.%s"), fray_row_value_id (lineage->rows[above]), rule);
}
