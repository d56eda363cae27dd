/* Makes the homework from its sample and from data/homework.json, which holds only what differs. */
#include "files/fray-homework.h"

#include "base/fray-json.h"
#include "files/fray-file.h"

FrayValue *
fray_homework_new (void)
{
  g_autoptr (GBytes) bytes =
    g_resources_lookup_data ("/fray/homework.json", G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autoptr (FrayValue) plan = fray_json_parse (bytes, FRAY_HOMEWORK_ID, NULL, NULL, NULL);
  g_autoptr (FrayValue) sample = fray_samples_load (fray_value_get_string (plan, "sample"));
  FrayValue *replaced = fray_value_get (plan, "replace");
  FrayValue *added = fray_value_get (plan, "add");
  FrayValue *pack = fray_value_copy (sample);

  FRAY_VALUE_EACH (value, replaced)
    fray_value_put (pack, fray_value_key_at (replaced, value_index), fray_value_ref (value));
  /* The new rows come first, where the student will see them. */
  FRAY_VALUE_EACH (rows, added) {
    const char *table = fray_value_key_at (added, rows_index);
    FrayValue *all = fray_value_copy (rows);

    FRAY_VALUE_EACH (row, fray_value_get (sample, table))
      fray_value_append (all, fray_value_ref (row));
    fray_value_put (pack, table, all);
  }
  return pack;
}
