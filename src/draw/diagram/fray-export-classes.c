/* A pack's class diagram: a tree for each row that others extend, growing to the right. */
#include "base/fray-error.h"
#include "base/fray-json.h"
#include "draw/diagram/fray-export-private.h"
#include "schema/fray-place.h"
#include "syntax/fray-steps-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define LINE 17
#define HEAD 24
#define GAP 12
#define LINK 44
#define MAX_TEXT_WIDTH 900
/* A class with more goes on in the next part. The rest is for its title, its parent's and one long member. */
#define MERMAID_MEMBERS_ROOM (FRAY_MERMAID_MAX_LENGTH / 2)

typedef struct {
  int parent; /* An index among the classes, which is before its own; or -1. */
  guint depth;
  GPtrArray *lines; /* Its title, then its members. */
  FrayBox box;
} Class;

static void
clear_class (gpointer data)
{
  g_ptr_array_unref (((Class *) data)->lines);
}

/* @known maps each inherited rule to the id of the row that it comes from. */
static void
add_member (Class *class, GHashTable *known, const char *owner, const char *rule)
{
  const char *from = g_hash_table_lookup (known, rule);

  g_ptr_array_add (class->lines, from ? g_strdup_printf (_ ("%s() overrides %s"), rule, from)
                                      : g_strdup_printf ("%s()", rule));
  g_hash_table_insert (known, (gpointer) rule, (gpointer) owner);
}

/* Comments alone are no steps. */
static gboolean
has_steps (FrayValue *row)
{
  g_autofree char *text = fray_steps_to_text (fray_value_get (row, "steps"));
  g_autoptr (FrayParsed) parsed = fray_steps_parse (text);

  return fray_value_length (parsed->tree) > 0;
}

static void
add_members (Class *class, FrayValue *row, GHashTable *known, const char *steps)
{
  const char *id = fray_row_value_id (row);
  FrayValue *params = fray_value_get (row, "params");

  for (guint i = 0; fray_value_key_at (params, i); i++) {
    g_autofree char *value = fray_json_write_line (fray_value_at (params, i));
    g_ptr_array_add (class->lines, g_strdup_printf ("%s = %s", fray_value_key_at (params, i), value));
  }
  FRAY_VALUE_EACH (rule, fray_value_get (row, "rules"))
    if (fray_row_value_id (rule))
      add_member (class, known, id, fray_row_value_id (rule));
  if (has_steps (row))
    add_member (class, known, id, steps);
  if (fray_value_get (row, "targets"))
    add_member (class, known, id, "targets");
}

/* Adds @row and all below it. @children maps an id to the rows that extend it; @steps is the rule that the
 * row's own steps define. */
static void
add_class (GArray *classes, Class class, FrayValue *row, const char *table, GHashTable *children,
           GHashTable *inherited, const char *steps)
{
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  const char *id = fray_row_value_id (row);
  const char *name = fray_value_name (row);
  const char *defines = fray_value_get_string (row, "steps_define");
  GString *title = g_string_new (name);
  Class child = { (int) classes->len, class.depth + 1 };
  gpointer below = NULL, key = NULL, owner = NULL;
  GHashTableIter iter;

  if (inherited)
    for (g_hash_table_iter_init (&iter, inherited); g_hash_table_iter_next (&iter, &key, &owner);)
      g_hash_table_insert (known, key, owner);
  if (class.parent < 0)
    g_string_append_printf (title, " (%s.%s)", table, id);
  else if (!g_str_equal (name, id))
    g_string_append_printf (title, " (%s)", id);
  if (fray_value_get_bool (row, "abstract"))
    g_string_append_printf (title, " %s", _ ("«abstract»"));
  class.lines = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (class.lines, g_string_free (title, FALSE));
  add_members (&class, row, known, steps);
  g_array_append_val (classes, class);

  /* Taking the children out ends a cycle, which two rows of one id could make. */
  g_hash_table_steal_extended (children, id, NULL, &below);
  g_autoptr (GPtrArray) rows = below;
  for (guint i = 0; rows && class.depth < FRAY_LONGEST_LINEAGE && i < rows->len; i++)
    add_class (classes, child, rows->pdata[i], table, children, known, defines ? defines : steps);
}

static void
add_table (GArray *classes, const char *table, FrayValue *rows)
{
  g_autoptr (GHashTable) children =
    g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);

  FRAY_VALUE_EACH (row, rows) {
    const char *parent = fray_row_value_parent_id (row);
    if (!parent || !fray_row_value_id (row))
      continue;
    if (!g_hash_table_contains (children, parent))
      g_hash_table_insert (children, (gpointer) parent, g_ptr_array_new ());
    g_ptr_array_add (g_hash_table_lookup (children, parent), row);
  }
  FRAY_VALUE_EACH (row, rows)
    if (fray_row_value_id (row) && !fray_row_value_parent_id (row) &&
        g_hash_table_contains (children, fray_row_value_id (row)))
      add_class (classes, (Class){ -1 }, row, table, children, NULL, "use");
}

static void
write_title (GString *out, const GArray *classes, guint index, FrayExportFormat format)
{
  gboolean is_plant = format == FRAY_EXPORT_PLANTUML;

  g_string_append_printf (out, is_plant ? "class C%u as \"" : "class C%u[\"", index);
  fray_export_escape (out, format, g_array_index (classes, Class, index).lines->pdata[0]);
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
  const Class *class = &g_array_index (classes, Class, index);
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
    const Class *class = &g_array_index (classes, Class, *index);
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

static FrayTextStyle
style_of (guint line)
{
  return (FrayTextStyle){ 12, fray_palette_get (FALSE)->ink, line == 0 };
}

/* A first child stands beside its parent. Returns the box that holds all. */
static FrayBox
lay_out (GArray *classes, PangoLayout *layout)
{
  double widths[FRAY_LONGEST_LINEAGE + 1] = { 0 };
  FrayBox all = { 0 };

  for (guint i = 0; i < classes->len; i++) {
    const Class *class = &g_array_index (classes, Class, i);
    for (guint j = 0; j < class->lines->len; j++)
      widths[class->depth] =
        fmax (widths[class->depth],
              fray_paint_measure (layout, class->lines->pdata[j], style_of (j), MAX_TEXT_WIDTH, 0) + 20);
  }
  double bottoms[FRAY_LONGEST_LINEAGE + 1] = { 0 };
  for (guint i = 0; i < classes->len; i++) {
    Class *class = &g_array_index (classes, Class, i);
    FrayBox above = class->parent < 0 ? (FrayBox){ GAP - LINK, all.height + GAP }
                                      : g_array_index (classes, Class, class->parent).box;
    double y = fmax (above.y, bottoms[class->depth] + GAP);

    /* A later child clears the whole of the tree of the one before. */
    for (guint depth = class->depth; class->parent + 1 != (int) i && depth <= FRAY_LONGEST_LINEAGE; depth++)
      y = fmax (y, bottoms[depth] + GAP);
    class->box = (FrayBox){ above.x + above.width + LINK, y, widths[class->depth],
                            HEAD + (class->lines->len - 1) * LINE + (class->lines->len > 1 ? 6 : 0) };
    bottoms[class->depth] = y + class->box.height;
    all.width = fmax (all.width, class->box.x + class->box.width + GAP);
    all.height = fmax (all.height, bottoms[class->depth] + GAP);
  }
  return all;
}

static void
draw_link (cairo_t *cr, FrayBox parent, FrayBox child)
{
  double x = parent.x + parent.width, y = parent.y + HEAD / 2.0;

  fray_paint_color (cr, fray_palette_get (FALSE)->ink);
  cairo_set_line_width (cr, 1);
  cairo_move_to (cr, child.x, child.y + HEAD / 2.0);
  cairo_rel_line_to (cr, -LINK / 3.0, 0);
  cairo_line_to (cr, child.x - LINK / 3.0, y);
  cairo_line_to (cr, x + 12, y);
  cairo_move_to (cr, x, y);
  cairo_line_to (cr, x + 12, y - 7);
  cairo_line_to (cr, x + 12, y + 7);
  cairo_close_path (cr);
  cairo_stroke (cr);
}

static void
draw_class (cairo_t *cr, PangoLayout *layout, const Class *class)
{
  const FrayPalette *palette = fray_palette_get (FALSE);
  FrayBox box = class->box;

  fray_paint_fill (cr, (FrayBox){ box.x, box.y, box.width, HEAD }, 4,
                   fray_color_mix (palette->paper, palette->gold, 0.2));
  fray_paint_outline (cr, box, 4, palette->gold, 1);
  for (guint i = 0; i < class->lines->len; i++)
    fray_paint_text (
      cr, layout, class->lines->pdata[i],
      (FrayBox){ box.x + 8, i == 0 ? box.y + 3 : box.y + HEAD + 2 + (i - 1) * LINE, box.width - 12, LINE },
      style_of (i));
}

GBytes *
fray_export_classes (FrayValue *pack, FrayExportFormat format, GError **error)
{
  g_autoptr (GArray) classes = g_array_new (FALSE, FALSE, sizeof (Class));
  FrayPicture picture;

  g_array_set_clear_func (classes, clear_class);
  for (guint i = 0; fray_value_key_at (pack, i); i++)
    if (!fray_key_is_users (fray_value_key_at (pack, i)))
      add_table (classes, fray_value_key_at (pack, i), fray_value_at (pack, i));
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
  FrayBox all = lay_out (classes, layout);
  if (!fray_picture_begin (&picture, format, all.width, all.height, error))
    return NULL;
  for (guint i = 0; i < classes->len; i++) {
    const Class *class = &g_array_index (classes, Class, i);
    draw_class (picture.cr, layout, class);
    if (class->parent >= 0)
      draw_link (picture.cr, g_array_index (classes, Class, class->parent).box, class->box);
  }
  return fray_picture_finish (&picture, error);
}
