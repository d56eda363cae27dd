/* From a line of a text to the path of its step, and back. */
#include "assist/fray-assist-private.h"

/* Leaves in @path that of the first of @steps, or of the steps in them, that is written in the @line. */
static gboolean
find_step (const FrayParsed *parsed, FrayValue *steps, FraySpan line, GString *path)
{
  gsize length = path->len;

  FRAY_VALUE_EACH (step, steps) {
    const FrayOrigin *origin = g_hash_table_lookup (parsed->origins, step);
    if (!origin || origin->value.start > line.end)
      break;
    g_string_append_printf (g_string_truncate (path, length), "%u", step_index);
    if (origin->value.end >= line.start)
      return TRUE;

    gsize step_length = path->len;
    FRAY_VALUE_EACH (body, step) {
      const FrayField *field = fray_shape_field (fray_schema_verb (fray_value_get_string (step, "do")),
                                                 fray_value_key_at (step, body_index));
      if (!field || field->kind != FRAY_FIELD_STEPS)
        continue;
      g_string_append_printf (g_string_truncate (path, step_length), ".%s.", field->key);
      if (find_step (parsed, body, line, path))
        return TRUE;
    }
  }
  return FALSE;
}

char *
fray_step_at_line (const FrayParsed *steps, guint line)
{
  g_autoptr (GString) path = g_string_new (NULL);
  FraySpan span = { 0, fray_text_line_end (steps->text, 0) };

  for (; line > 0; line--) {
    if (!steps->text[span.end])
      return NULL;
    span = (FraySpan){ span.end + 1, fray_text_line_end (steps->text, span.end + 1) };
  }
  return find_step (steps, steps->tree, span, path) ? g_strdup (path->str) : NULL;
}

int
fray_line_of_path (const FrayParsed *steps, const char *path)
{
  const FrayOrigin *origin = fray_parsed_find (steps, path);
  int line = 0;

  if (!origin)
    return -1;
  for (guint at = 0; at < origin->value.start; at++)
    line += steps->text[at] == '\n';
  return line;
}
