/* Finds the text that a route leads into, and parses it to find the bytes that the route names. */
#include "model/fray-route-text.h"

#include "base/fray-json.h"
#include "model/fray-route.h"
#include "schema/fray-path.h"
#include "syntax/fray-pack-tree.h"
#include "syntax/fray-params-text.h"

char *
fray_written_to_text (const FrayField *field, FrayValue *value)
{
  if (!value)
    return g_strdup ("");
  if (field->kind == FRAY_FIELD_STEPS)
    return fray_steps_to_text (value);
  if (fray_value_string (value))
    return g_strdup (fray_value_string (value));

  char *text = fray_params_print (value, NULL);
  return text ? text : fray_json_write_line (value);
}

FrayValue *
fray_written_from_text (const FrayField *field, const char *text)
{
  if (field->kind == FRAY_FIELD_STEPS)
    return fray_lines_from_text (text);
  return *text ? fray_value_new_string (text) : NULL;
}

char *
fray_route_at_byte (const char *text_route, guint byte)
{
  return g_strdup_printf ("%s.@%u", text_route, byte);
}

char *
fray_route_find_text (FrayValue *root, const char *route)
{
  FrayPlace place = fray_place_root (root);
  const char *dot = NULL;

  for (const char *part = route; place.value && (dot = strchr (part, '.')); part = dot + 1) {
    g_autofree char *name = g_strndup (part, dot - part);

    place = fray_place_child (&place, name, *name ? fray_path_get (place.value, name) : NULL);
    if (place.field && fray_field_is_written (place.field))
      return g_strndup (route, dot - route);
  }
  return NULL;
}

/* A text may have changed since the byte was counted. */
static FraySpan
span_at_byte (const char *text, const char *digits)
{
  guint byte = (guint) MIN (g_ascii_strtoull (digits, NULL, 10), strlen (text));

  while (byte > 0 && (text[byte] & 0xc0) == 0x80)
    byte--;
  return (FraySpan){ byte, byte };
}

static FraySpan
span_in_tree (const FrayTextPlace *place, const char *path)
{
  gboolean holds_steps = place->field->kind == FRAY_FIELD_STEPS;
  g_autoptr (FrayParsed) parsed =
    holds_steps ? fray_steps_parse (place->text) : fray_params_parse (place->text, TRUE);
  g_autofree char *whole = g_strconcat (holds_steps ? "" : "rows.", path, NULL);
  const FrayOrigin *origin = fray_parsed_find (parsed, whole);

  return origin ? origin->value : (FraySpan){ 0 };
}

/* The tree has a rule's default values under "defaults", but they are written among its parameters. */
static gboolean
find_default (FrayValue *root, const char *route, FrayTextPlace *place)
{
  g_autofree char *map = fray_route_parent (route);
  g_autofree char *rule = fray_route_parent (map);
  g_autofree char *params = fray_route_key (rule, "params");

  if (!g_str_equal (fray_route_last (map), "defaults") || fray_path_get (root, route))
    return FALSE;

  FrayPlace written = fray_place_find (root, params);
  if (!written.field || !fray_value_string (written.value))
    return FALSE;

  g_autoptr (FrayParsed) parsed = fray_params_parse (fray_value_string (written.value), TRUE);
  const FrayOrigin *origin = fray_parsed_find (parsed, route + strlen (rule) + 1);
  if (origin)
    *place =
      (FrayTextPlace){ g_steal_pointer (&params), written.field, g_strdup (parsed->text), origin->value };
  return origin != NULL;
}

gboolean
fray_text_place_find (FrayValue *root, const char *route, FrayTextPlace *place)
{
  char *text_route = fray_route_find_text (root, route);

  if (!text_route)
    return find_default (root, route, place);

  FrayPlace written = fray_place_find (root, text_route);
  const char *rest = route + strlen (text_route) + 1;

  *place = (FrayTextPlace){ text_route, written.field, fray_written_to_text (written.field, written.value) };
  place->span = *rest == '@' ? span_at_byte (place->text, rest + 1) : span_in_tree (place, rest);
  return TRUE;
}

guint
fray_text_place_get_line (const FrayTextPlace *place)
{
  guint line = 1;

  for (guint i = 0; i < place->span.start; i++)
    line += place->text[i] == '\n';
  return line;
}

char *
fray_text_place_dup_line (const FrayTextPlace *place)
{
  guint start = place->span.start;

  while (start > 0 && place->text[start - 1] != '\n')
    start--;
  return g_strstrip (g_strndup (place->text + start, fray_text_line_end (place->text, start) - start));
}

void
fray_text_place_clear (FrayTextPlace *place)
{
  g_free (place->route);
  g_free (place->text);
}
