/* Lists a pack's classes, lays them out and draws them. */
#include "draw/diagram/fray-classes.h"

#include "base/fray-json.h"
#include "schema/fray-place.h"
#include "syntax/fray-row-rules.h"

#include <glib/gi18n.h>
#include <math.h>

#define LINE 17
#define HEAD 24
#define GAP 12
#define LINK 44
#define COLUMN_LINK 22
#define MAX_TEXT_WIDTH 900

static void
clear_class (gpointer data)
{
  g_ptr_array_unref (((FrayClassBox *) data)->lines);
  g_ptr_array_unref (((FrayClassBox *) data)->rules);
}

/* Takes @text. */
static void
add_line (FrayClassBox *class, char *text, const char *rule)
{
  g_ptr_array_add (class->lines, text);
  g_ptr_array_add (class->rules, (gpointer) rule);
}

/* Takes @title. */
static void
begin_class (FrayClassBox *class, FrayValue *row, char *title)
{
  class->row = row;
  class->lines = g_ptr_array_new_with_free_func (g_free);
  class->rules = g_ptr_array_new ();
  add_line (class, title, NULL);
}

/* @known maps each inherited rule to the id of the row that it comes from. */
static void
add_rule (FrayClassBox *class, GHashTable *known, const char *rule)
{
  const char *from = g_hash_table_lookup (known, rule);

  add_line (class,
            from ? g_strdup_printf (_ ("%s() overrides %s"), rule, from) : g_strdup_printf ("%s()", rule),
            rule);
  g_hash_table_insert (known, (gpointer) rule, (gpointer) fray_row_value_id (class->row));
}

static void
add_params (FrayClassBox *class)
{
  FrayValue *params = fray_value_get (class->row, "params");

  for (guint i = 0; fray_value_key_at (params, i); i++) {
    g_autofree char *value = fray_json_write_line (fray_value_at (params, i));
    add_line (class, g_strdup_printf ("%s = %s", fray_value_key_at (params, i), value), NULL);
  }
}

static void
add_rules (FrayClassBox *class, GHashTable *known, const char *steps)
{
  FRAY_VALUE_EACH (rule, fray_value_get (class->row, "rules"))
    if (fray_row_value_id (rule))
      add_rule (class, known, fray_row_value_id (rule));
  if (fray_row_rules_has_steps (class->row))
    add_rule (class, known, steps);
  if (fray_value_get (class->row, "targets"))
    add_rule (class, known, "targets");
}

/* Adds @row and all below it. @children maps an id to the rows that extend it; @steps is the rule that the
 * row's own steps define. */
static void
add_class (GArray *classes, FrayClassBox class, FrayValue *row, const char *table, GHashTable *children,
           GHashTable *inherited, const char *steps)
{
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  const char *id = fray_row_value_id (row);
  const char *name = fray_value_name (row);
  const char *defines = fray_value_get_string (row, "steps_define");
  GString *title = g_string_new (name);
  FrayClassBox child = { (int) classes->len, class.depth + 1 };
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
  begin_class (&class, row, g_string_free (title, FALSE));
  add_params (&class);
  add_rules (&class, known, steps);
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
      add_class (classes, (FrayClassBox){ -1 }, row, table, children, NULL, "use");
}

static GArray *
new_classes (void)
{
  GArray *classes = g_array_new (FALSE, FALSE, sizeof (FrayClassBox));

  g_array_set_clear_func (classes, clear_class);
  return classes;
}

GArray *
fray_classes_list (FrayValue *pack)
{
  GArray *classes = new_classes ();

  for (guint i = 0; fray_value_key_at (pack, i); i++)
    if (!fray_key_is_users (fray_value_key_at (pack, i)))
      add_table (classes, fray_value_key_at (pack, i), fray_value_at (pack, i));
  return classes;
}

GArray *
fray_classes_list_lineage (const FrayLineage *lineage)
{
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *classes = new_classes ();

  for (guint i = lineage->length; i > 0; i--) {
    FrayClassBox class = { (int) classes->len - 1, classes->len };

    begin_class (&class, lineage->rows[i - 1], g_strdup (fray_row_value_id (lineage->rows[i - 1])));
    add_rules (&class, known, fray_row_rules_name_steps (lineage, i - 1));
    g_array_append_val (classes, class);
  }
  return classes;
}

static FrayTextStyle
style_of (const FrayPalette *palette, guint line)
{
  return (FrayTextStyle){ 12, palette->ink, line == 0 };
}

static double
measure_width (const FrayClassBox *class, PangoLayout *layout)
{
  double width = 0;

  for (guint i = 0; i < class->lines->len; i++)
    width = fmax (width, fray_paint_measure (layout, class->lines->pdata[i],
                                             style_of (fray_palette_get (FALSE), i), MAX_TEXT_WIDTH, 0));
  return width + 20;
}

static double
measure_height (const FrayClassBox *class)
{
  return HEAD + (class->lines->len - 1) * LINE + (class->lines->len > 1 ? 6 : 0);
}

/* A first child stands beside its parent. */
FrayBox
fray_classes_lay_out (GArray *classes, PangoLayout *layout)
{
  double widths[FRAY_LONGEST_LINEAGE + 1] = { 0 };
  FrayBox all = { 0 };

  for (guint i = 0; i < classes->len; i++) {
    const FrayClassBox *class = &g_array_index (classes, FrayClassBox, i);
    widths[class->depth] = fmax (widths[class->depth], measure_width (class, layout));
  }
  double bottoms[FRAY_LONGEST_LINEAGE + 1] = { 0 };
  for (guint i = 0; i < classes->len; i++) {
    FrayClassBox *class = &g_array_index (classes, FrayClassBox, i);
    FrayBox above = class->parent < 0 ? (FrayBox){ GAP - LINK, all.height + GAP }
                                      : g_array_index (classes, FrayClassBox, class->parent).box;
    double y = fmax (above.y, bottoms[class->depth] + GAP);

    /* A later child clears the whole of the tree of the one before. */
    for (guint depth = class->depth; class->parent + 1 != (int) i && depth <= FRAY_LONGEST_LINEAGE; depth++)
      y = fmax (y, bottoms[depth] + GAP);
    class->box = (FrayBox){ above.x + above.width + LINK, y, widths[class->depth], measure_height (class) };
    bottoms[class->depth] = y + class->box.height;
    all.width = fmax (all.width, class->box.x + class->box.width + GAP);
    all.height = fmax (all.height, bottoms[class->depth] + GAP);
  }
  return all;
}

FrayBox
fray_classes_lay_out_column (GArray *classes, PangoLayout *layout, double width)
{
  FrayBox all = { .height = GAP };

  for (guint i = 0; i < classes->len; i++)
    all.width = fmax (all.width, measure_width (&g_array_index (classes, FrayClassBox, i), layout));
  all.width = fmin (all.width + GAP, width);
  for (guint i = 0; i < classes->len; i++) {
    FrayClassBox *class = &g_array_index (classes, FrayClassBox, i);

    class->box =
      (FrayBox){ GAP, all.height + (i > 0 ? COLUMN_LINK : 0), all.width - GAP, measure_height (class) };
    all.height = class->box.y + class->box.height;
  }
  return all;
}

guint
fray_class_box_find_turn (const FrayClassBox *class, const FrayLookup *lookup)
{
  for (guint i = lookup ? lookup->first : 0; lookup && i <= lookup->found; i++)
    if (lookup->lineage.rows[i] == class->row)
      return i - lookup->first + 1;
  return 0;
}

/* The hollow triangle points at the parent, which is above @child or to its left. */
static void
draw_link (cairo_t *cr, FrayBox parent, FrayBox child)
{
  double x = parent.x + parent.width, y = parent.y + HEAD / 2.0;

  if (child.x < x) {
    cairo_move_to (cr, child.x + child.width / 2, child.y);
    cairo_rel_line_to (cr, 0, 12 - COLUMN_LINK);
    cairo_rel_move_to (cr, 0, -12);
    cairo_rel_line_to (cr, -7, 12);
    cairo_rel_line_to (cr, 14, 0);
  } else {
    cairo_move_to (cr, child.x, child.y + HEAD / 2.0);
    cairo_rel_line_to (cr, -LINK / 3.0, 0);
    cairo_line_to (cr, child.x - LINK / 3.0, y);
    cairo_line_to (cr, x + 12, y);
    cairo_move_to (cr, x, y);
    cairo_line_to (cr, x + 12, y - 7);
    cairo_line_to (cr, x + 12, y + 7);
  }
  cairo_close_path (cr);
  cairo_stroke (cr);
}

static void
draw_turn (cairo_t *cr, PangoLayout *layout, const FrayPalette *palette, FrayBox box, guint turn)
{
  g_autofree char *number = g_strdup_printf ("%u", turn);
  FrayBox disc = { box.x - 11, box.y - 8, 18, 18 };

  fray_paint_outline (cr, box, 4, palette->accent, 2);
  fray_paint_fill (cr, disc, 9, palette->accent);
  fray_paint_text (cr, layout, number, disc, (FrayTextStyle){ 12, palette->paper, TRUE, 0.5 });
}

static void
draw_class (cairo_t *cr, PangoLayout *layout, const FrayPalette *palette, const FrayClassBox *class,
            const FrayLookup *lookup)
{
  guint turn = fray_class_box_find_turn (class, lookup);
  FrayBox box = class->box;

  fray_paint_fill (cr, (FrayBox){ box.x, box.y, box.width, HEAD }, 4,
                   fray_color_mix (palette->paper, palette->gold, 0.2));
  fray_paint_outline (cr, box, 4, palette->gold, 1);
  for (guint i = 0; i < class->lines->len; i++) {
    double y = i == 0 ? box.y + 3 : box.y + HEAD + 2 + (i - 1) * LINE;

    if (turn > 0 && g_strcmp0 (class->rules->pdata[i], lookup->rule) == 0)
      fray_paint_fill (cr, (FrayBox){ box.x + 3, y, box.width - 6, LINE }, 3,
                       fray_color_fade (palette->accent, 0.25));
    fray_paint_text (cr, layout, class->lines->pdata[i], (FrayBox){ box.x + 8, y, box.width - 12, LINE },
                     style_of (palette, i));
  }
  if (turn > 0)
    draw_turn (cr, layout, palette, box, turn);
}

void
fray_classes_draw (const GArray *classes, const FrayLookup *lookup, cairo_t *cr, PangoLayout *layout,
                   const FrayPalette *palette)
{
  double left = 0, top = 0, right = 0, bottom = 0;

  cairo_clip_extents (cr, &left, &top, &right, &bottom);
  for (guint i = 0; i < classes->len; i++) {
    const FrayClassBox *class = &g_array_index (classes, FrayClassBox, i);
    const FrayClassBox *parent =
      class->parent >= 0 ? &g_array_index (classes, FrayClassBox, class->parent) : NULL;

    if (class->box.y + class->box.height < top)
      continue;
    if (class->box.y - GAP < bottom)
      draw_class (cr, layout, palette, class, lookup);
    if (!parent || parent->box.y > bottom)
      continue;
    gboolean is_followed =
      fray_class_box_find_turn (class, lookup) && fray_class_box_find_turn (parent, lookup);
    fray_paint_color (cr, is_followed ? palette->accent : palette->ink);
    cairo_set_line_width (cr, is_followed ? 2.5 : 1);
    draw_link (cr, parent->box, class->box);
  }
}
