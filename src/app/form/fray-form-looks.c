/* Picks an emblem, a visual effect, a backdrop or a look of terrain, from a grid of their pictures. */
#include "app/form/fray-form-looks.h"

#include "app/form/fray-form-private.h"
#include "app/widgets/fray-theme.h"
#include "draw/paint/fray-glyph.h"
#include "draw/stage/fray-backdrop.h"
#include "draw/stage/fray-terrain-draw.h"
#include "draw/stage/fray-visual.h"
#include "fray-config.h"

#include <glib/gi18n.h>

#define PREVIEW_HEIGHT 20 /* Of the picture on the field's own button. */

typedef struct {
  const char *key;
  void (*draw) (cairo_t *cr, const char *name, FrayBox box);
  int columns, width, height; /* Of the grid, and of each picture in it. */
} Gallery;

static void
draw_emblem (cairo_t *cr, const char *name, FrayBox box)
{
  fray_glyph_draw (cr, name, box, fray_theme_palette ()->ink);
}

static void
draw_visual (cairo_t *cr, const char *name, FrayBox box)
{
  FrayBox target = { -20, -20, 40, 40 };

  if (!fray_visual_find (name))
    return;
  /* A burst reaches well beyond its target. */
  cairo_translate (cr, box.width / 2, box.height / 2);
  cairo_scale (cr, box.height / 60, box.height / 60);
  fray_paint_fill (cr, target, target.width, fray_color_from_hex (0x66708a));
  fray_visual_draw_burst (cr, fray_visual_find (name), target, FALSE, FRAY_VISUAL_STILL);
}

static void
draw_backdrop (cairo_t *cr, const char *name, FrayBox box)
{
  /* At twice the size, so that even the smallest preview has a horizon and ground. */
  cairo_scale (cr, 0.5, 0.5);
  fray_backdrop_draw (cr, fray_theme_palette (), name, (FrayBox){ 0, 0, 2 * box.width, 2 * box.height });
}

static void
draw_terrain (cairo_t *cr, const char *name, FrayBox box)
{
  if (name)
    fray_terrain_style_draw_swatch (cr, fray_theme_palette (), fray_terrain_style_of_look (name), box);
}

static const Gallery galleries[] = {
  { "emblem", draw_emblem, 10, 26, 26 },
  { "visual", draw_visual, 5, 52, 52 },
  { "backdrop", draw_backdrop, 3, 104, 64 },
  { "look", draw_terrain, 6, 40, 40 },
};

static const Gallery *
find_gallery (const char *key)
{
  for (guint i = 0; i < G_N_ELEMENTS (galleries); i++)
    if (g_str_equal (galleries[i].key, key))
      return &galleries[i];
  g_assert_not_reached ();
}

static const char *
translate_name (const char *name)
{
  /* clang-format off */
  static const char *const names[] = {
    NC_("picture", "sword"), NC_("picture", "dagger"), NC_("picture", "axe"), NC_("picture", "hammer"),
    NC_("picture", "spear"), NC_("picture", "bow"), NC_("picture", "staff"), NC_("picture", "cannon"),
    NC_("picture", "shield"), NC_("picture", "helmet"), NC_("picture", "fist"), NC_("picture", "claw"),
    NC_("picture", "person"), NC_("picture", "hood"), NC_("picture", "hat"), NC_("picture", "crown"),
    NC_("picture", "banner"), NC_("picture", "fan"), NC_("picture", "wolf"), NC_("picture", "cat"),
    NC_("picture", "hare"), NC_("picture", "horse"), NC_("picture", "bull"), NC_("picture", "bird"),
    NC_("picture", "owl"), NC_("picture", "bat"), NC_("picture", "rat"), NC_("picture", "snake"),
    NC_("picture", "spider"), NC_("picture", "frog"), NC_("picture", "turtle"), NC_("picture", "crab"),
    NC_("picture", "fish"), NC_("picture", "dragon"), NC_("picture", "demon"), NC_("picture", "slime"),
    NC_("picture", "golem"), NC_("picture", "ghost"), NC_("picture", "skull"), NC_("picture", "ship"),
    NC_("picture", "anchor"), NC_("picture", "tower"), NC_("picture", "potion"), NC_("picture", "book"),
    NC_("picture", "ring"), NC_("picture", "gem"), NC_("picture", "coin"), NC_("picture", "key"),
    NC_("picture", "hourglass"), NC_("picture", "boot"), NC_("picture", "lantern"), NC_("picture", "bell"),
    NC_("picture", "feather"), NC_("picture", "mushroom"), NC_("picture", "flower"),
    NC_("picture", "flame"), NC_("picture", "snowflake"), NC_("picture", "bolt"), NC_("picture", "drop"),
    NC_("picture", "leaf"), NC_("picture", "wind"), NC_("picture", "sun"), NC_("picture", "moon"),
    NC_("picture", "star"), NC_("picture", "heart"), NC_("picture", "eye"), NC_("picture", "cross"),
    NC_("picture", "target"), NC_("picture", "up"), NC_("picture", "down"), NC_("picture", "hills"),
    NC_("picture", "forest"), NC_("picture", "mountains"), NC_("picture", "sea"), NC_("picture", "arena"),
    NC_("picture", "dungeon"), NC_("picture", "slash"), NC_("picture", "smash"), NC_("picture", "bite"),
    NC_("picture", "arrow"), NC_("picture", "blast"), NC_("picture", "fire"), NC_("picture", "ice"),
    NC_("picture", "lightning"), NC_("picture", "water"), NC_("picture", "poison"), NC_("picture", "light"),
    NC_("picture", "shadow"), NC_("picture", "heal"), NC_("picture", "boost"),
    NC_("picture", "grass"), NC_("picture", "road"), NC_("picture", "sand"), NC_("picture", "snow"),
    NC_("picture", "floor"), NC_("picture", "bush"), NC_("picture", "hill"), NC_("picture", "mountain"),
    NC_("picture", "swamp"), NC_("picture", "bridge"), NC_("picture", "wall"), NC_("picture", "rubble"),
    NC_("picture", "pillar"), NC_("picture", "door"), NC_("picture", "fort"), NC_("picture", "house"),
    NC_("picture", "lava"), NC_("picture", "pit"), NC_("picture", "trap"), NULL,
  };
  /* clang-format on */

  return g_strv_contains (names, name) ? g_dpgettext2 (GETTEXT_PACKAGE, "picture", name) : name;
}

/* A picture keeps the name that it shows as its data "name". */
static void
draw_picture (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Gallery *gallery = data;

  if (height > 0)
    gallery->draw (cr, g_object_get_data (G_OBJECT (area), "name"), (FrayBox){ 0, 0, width, height });
}

static void
set_picture (GtkWidget *picture, const char *name)
{
  g_object_set_data_full (G_OBJECT (picture), "name", g_strdup (name), g_free);
  gtk_widget_queue_draw (picture);
}

static GtkWidget *
picture_new (const Gallery *gallery, int height)
{
  GtkWidget *picture =
    g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", gallery->width * height / gallery->height,
                  "content-height", height, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER,
                  "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (picture), draw_picture, (gpointer) gallery, NULL);
  fray_theme_follow (picture);
  return picture;
}

static void
on_picked (FrayBinding *binding, GtkButton *button)
{
  const char *name = g_object_get_data (G_OBJECT (gtk_button_get_child (button)), "name");
  FrayValue *value = name ? fray_value_new_string (name) : NULL;

  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_ancestor (GTK_WIDGET (button), GTK_TYPE_POPOVER)));
  fray_binding_set (binding, value);
}

static void
on_opened (FrayBinding *binding, GtkWidget *opener)
{
  const Gallery *gallery = g_object_get_data (G_OBJECT (opener), "gallery");
  const char *current = fray_value_string (fray_binding_value (binding));
  g_auto (GStrv) names = g_strsplit (binding->kind.detail, " ", -1);
  GtkGrid *grid = GTK_GRID (fray_widget_add_classes (gtk_grid_new (), "gallery"));
  GtkWidget *unset = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Leave Out"), "has-frame", FALSE, NULL);
  GtkWidget *focused = unset;

  g_signal_connect_swapped (unset, "clicked", G_CALLBACK (on_picked), binding);
  gtk_grid_attach (grid, unset, 0, 0, gallery->columns, 1);
  for (int i = 0; names[i]; i++) {
    GtkWidget *picture = picture_new (gallery, gallery->height);
    GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", picture, "has-frame", FALSE, "tooltip-text",
                                      translate_name (names[i]), NULL);

    set_picture (picture, names[i]);
    fray_widget_set_name (button, translate_name (names[i]));
    g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_picked), binding);
    gtk_grid_attach (grid, button, i % gallery->columns, 1 + i / gallery->columns, 1, 1);
    if (g_strcmp0 (names[i], current) == 0)
      focused = fray_widget_add_classes (button, "current");
  }
  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", grid, NULL);
  g_signal_connect_object (popover, "closed", G_CALLBACK (gtk_widget_grab_focus), opener, G_CONNECT_SWAPPED);
  fray_widget_popup (opener, popover);
  gtk_widget_grab_focus (focused);
}

static void
refresh (FrayBinding *binding)
{
  const char *name = fray_value_string (fray_binding_value_or_fallback (binding));
  GtkWidget *picture = gtk_widget_get_prev_sibling (binding->body);

  set_picture (picture, name);
  gtk_widget_set_visible (picture, name != NULL);
  gtk_label_set_text (GTK_LABEL (binding->body), name ? translate_name (name) : "—");
  fray_widget_set_class (binding->body, "dim-label", !fray_binding_value (binding));
}

GtkWidget *
fray_form_look_new (FrayEditor *editor, const char *route, const FrayField *field)
{
  const Gallery *gallery = find_gallery (field->key);
  FrayInputKind kind = fray_input_kind_of_field (field);
  const char *title = fray_field_title (field);
  FrayBinding *binding = fray_binding_new (fray_column_box_new (2), editor, route, title, &kind);
  GtkWidget *shown = fray_row_box_new (8);

  fray_box_add (shown, picture_new (gallery, PREVIEW_HEIGHT));
  binding->body = fray_box_add (shown, fray_label_new (NULL, NULL));
  GtkWidget *opener = fray_box_add (binding->widget, fray_choice_button_new (shown, title));
  gtk_accessible_update_relation (GTK_ACCESSIBLE (opener), GTK_ACCESSIBLE_RELATION_DESCRIBED_BY,
                                  binding->body, NULL, -1);
  g_object_set_data (G_OBJECT (opener), "gallery", (gpointer) gallery);
  g_signal_connect_swapped (opener, "clicked", G_CALLBACK (on_opened), binding);
  fray_box_add (binding->widget, fray_form_problem_new (editor, route, TRUE));
  return fray_form_line_new (title, _ (field->help), fray_binding_start (binding, refresh));
}
