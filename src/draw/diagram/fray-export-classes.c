/* A pack's class diagram as a picture, or as PlantUML or Mermaid. */
#include "base/fray-error.h"
#include "draw/diagram/fray-classes.h"
#include "draw/diagram/fray-export-private.h"

#include <glib/gi18n.h>

/* A class with more goes on in the next part. The rest is for its title, its parent's and one long member. */
#define MERMAID_MEMBERS_ROOM (FRAY_MERMAID_MAX_LENGTH / 2)

static void
write_title (GString *out, const GArray *classes, guint index, FrayExportFormat format)
{
  gboolean is_plant = format == FRAY_EXPORT_PLANTUML;

  g_string_append_printf (out, is_plant ? "class C%u as \"" : "class C%u[\"", index);
  fray_export_escape (out, format, g_array_index (classes, FrayClassBox, index).lines->pdata[0]);
  /* PlantUML would take a code at the very end for a type parameter. */
  if (is_plant && out->str[out->len - 1] == '>')
    g_string_append_c (out, ' ');
  g_string_append (out, is_plant ? "\"\n" : "\"]\n");
}

static void
write_member (GString *out, guint index, const char *text, FrayExportFormat format)
{
  g_autoptr (GString) member = g_string_new (NULL);

  fray_export_escape (member, format, text);
  /* Mermaid would take what follows a bracket for a return type. */
  if (format != FRAY_EXPORT_PLANTUML) {
    g_string_replace (member, "(", "#40;", 0);
    g_string_replace (member, ")", "#41;", 0);
  }
  g_string_append_printf (out, "C%u : %s\n", index, member->str);
}

/* Writes the class at @index with its members from the line @first, until they take @room as Mermaid counts
 * it. Returns the first line that is left. */
static guint
write_class (GString *out, const GArray *classes, guint index, guint first, gsize room,
             FrayExportFormat format)
{
  const FrayClassBox *class = &g_array_index (classes, FrayClassBox, index);
  guint line = first;

  write_title (out, classes, index, format);
  for (gsize taken = 0; line < class->lines->len && taken < room; line++) {
    gsize start = out->len;
    write_member (out, index, class->lines->pdata[line], format);
    taken += fray_mermaid_length (out->str + start);
  }
  if (class->parent >= 0)
    g_string_append_printf (out, "C%d <|-- C%u\n", class->parent, index);
  return line;
}

static GBytes *
write_plantuml (const GArray *classes)
{
  GString *out = g_string_new ("@startuml\nleft to right direction\nhide circle\nhide empty members\n");

  for (guint i = 0; i < classes->len; i++)
    write_class (out, classes, i, 1, G_MAXSIZE, FRAY_EXPORT_PLANTUML);
  g_string_append (out, "@enduml\n");
  return g_string_free_to_bytes (out);
}

/* Writes as many classes as one Mermaid diagram holds, from the one at @index and its member @line, and moves
 * both on. A parent that was in an earlier part appears again, by its title alone. */
static char *
write_mermaid_part (const GArray *classes, guint *index, guint *line)
{
  g_autoptr (GHashTable) titled = g_hash_table_new (NULL, NULL);
  GString *out = g_string_new ("classDiagram\ndirection LR\n");
  gsize length = fray_mermaid_length (out->str);

  for (guint first = *index; *index < classes->len; ++*index) {
    const FrayClassBox *class = &g_array_index (classes, FrayClassBox, *index);
    g_autoptr (GString) text = g_string_new (NULL);

    if (class->parent >= 0 && !g_hash_table_contains (titled, GINT_TO_POINTER (class->parent)))
      write_title (text, classes, class->parent, FRAY_EXPORT_MERMAID);
    guint rest = write_class (text, classes, *index, *line, MERMAID_MEMBERS_ROOM, FRAY_EXPORT_MERMAID);
    length += fray_mermaid_length (text->str);
    if (*index > first && length > FRAY_MERMAID_MAX_LENGTH)
      break;
    g_string_append (out, text->str);
    g_hash_table_add (titled, GINT_TO_POINTER (class->parent));
    g_hash_table_add (titled, GINT_TO_POINTER (*index));
    *line = rest < class->lines->len ? rest : 1;
    if (rest < class->lines->len)
      break;
  }
  return g_string_free (out, FALSE);
}

static GBytes *
write_mermaid (const GArray *classes, FrayExportFormat format)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);
  guint index = 0;
  guint line = 1;

  while (index < classes->len)
    g_ptr_array_add (parts, write_mermaid_part (classes, &index, &line));
  return fray_export_join_parts (parts, format);
}

GBytes *
fray_export_classes (FrayValue *pack, FrayExportFormat format, GError **error)
{
  g_autoptr (GArray) classes = fray_classes_list (pack);
  FrayPicture picture;

  if (classes->len == 0) {
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN,
                         _ ("no row of this pack extends another, so it has no class diagram"));
    return NULL;
  }
  if (format == FRAY_EXPORT_PLANTUML)
    return write_plantuml (classes);
  if (format == FRAY_EXPORT_MERMAID || format == FRAY_EXPORT_MARKDOWN)
    return write_mermaid (classes, format);

  g_autoptr (PangoLayout) layout = fray_export_layout_new ();
  FrayBox all = fray_classes_lay_out (classes, layout);
  if (!fray_picture_begin (&picture, format, all.width, all.height, error))
    return NULL;
  fray_classes_draw (classes, NULL, picture.cr, layout, fray_palette_get (FALSE));
  return fray_picture_finish (&picture, error);
}
