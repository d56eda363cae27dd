/* What the writers of PlantUML and Mermaid source share: text that stays text, and diagrams in parts. */
#include "draw/diagram/fray-export-private.h"

#define MAX_LABEL_LENGTH 1000

/* Outside ASCII, what either language may read as syntax: PlantUML takes curly quotes and guillemets for
 * quotes, an en dash for a hyphen, and has its own uses for private characters, and Mermaid marks its codes
 * with a degree or a pilcrow.
 */
static gboolean
is_special (gunichar c)
{
  return c == 0x2013 || c == 0x201c || c == 0x201d || c == 0xab || c == 0xbb || c == 0xb0 || c == 0xb6 ||
         c == 0xfeff || g_unichar_type (c) == G_UNICODE_PRIVATE_USE;
}

/* Whether the character at @at, within @text, means only itself. */
static gboolean
is_plain (const char *text, const char *at)
{
  gboolean is_inside = at > text && at[1];

  if ((guchar) *at >= 0x80)
    return !is_special (g_utf8_get_char (at));
  if (g_ascii_isalnum (*at) || strchr (",()?", *at))
    return TRUE;
  /* Mermaid takes any line that has "direction TB" for that statement. */
  if (*at == ' ')
    return is_inside && !(at - text >= 9 && strncmp (at - 9, "direction", 9) == 0);
  /* Markdown leaves one within a word alone. */
  if (*at == '_')
    return is_inside && g_ascii_isalnum (at[-1]) && g_ascii_isalnum (at[1]);
  /* These are markup at either end, and when doubled. */
  return is_inside && strchr ("./+-=", *at) && at[-1] != *at && at[1] != *at;
}

void
fray_export_escape (GString *out, FrayExportFormat format, const char *text)
{
  g_autofree char *clean = g_strstrip (fray_paint_clean_text (text, MAX_LABEL_LENGTH));

  if (!*clean)
    g_string_append (out, format == FRAY_EXPORT_PLANTUML ? "<U+00A0>" : "#160;");
  for (const char *at = clean; *at; at = g_utf8_next_char (at)) {
    gunichar c = g_utf8_get_char (at);

    if (is_plain (clean, at))
      g_string_append_unichar (out, c);
    else
      g_string_append_printf (out, format == FRAY_EXPORT_PLANTUML ? "<U+%04X>" : "#%u;", c);
  }
}

gsize
fray_mermaid_length (const char *text)
{
  gsize length = 0;

  for (const char *at = text; *at; at = g_utf8_next_char (at))
    length += g_utf8_get_char (at) > 0xffff ? 2 : 1;
  return length;
}

GBytes *
fray_export_join_parts (const GPtrArray *parts, FrayExportFormat format)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < parts->len; i++) {
    if (format == FRAY_EXPORT_MARKDOWN)
      g_string_append (out, i > 0 ? "\n```mermaid\n" : "```mermaid\n");
    if (parts->len > 1)
      g_string_append_printf (out, "%s%u of %u\n", FRAY_MERMAID_PART_MARK, i + 1, parts->len);
    g_string_append (out, parts->pdata[i]);
    if (format == FRAY_EXPORT_MARKDOWN)
      g_string_append (out, "```\n");
  }
  return g_string_free_to_bytes (out);
}
