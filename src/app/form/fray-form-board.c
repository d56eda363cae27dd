/* An encounter's map in the inspector: its shape and size, the tools, the palette of terrain and sides, and
 * the map editor itself. All but the frame is built only once there is a board. */
#include "app/form/fray-form-board.h"

#include "app/form/fray-form-private.h"
#include "app/form/fray-map-editor.h"
#include "app/widgets/fray-picker.h"
#include "app/widgets/fray-theme.h"
#include "base/fray-json.h"
#include "draw/paint/fray-emblem.h"
#include "draw/stage/fray-terrain-draw.h"
#include "model/fray-legend.h"

#include <glib/gi18n.h>

#define SWATCH_SIDE 20
#define MOST_SWATCHES 128 /* Of terrain, and of sides. */
#define N_ANCHORS 3       /* Along each edge. */

static const struct {
  const char *word, *title, *help;
} shapes[] = {
  [FRAY_GEOMETRY_SQUARE] = { "square", N_ ("Squares"), N_ ("A step goes up, down, left or right") },
  [FRAY_GEOMETRY_SQUARE8] = { "square8", N_ ("Squares with Diagonals"),
                              N_ ("A step goes any of eight ways") },
  [FRAY_GEOMETRY_HEX] = { "hex", N_ ("Hexagons"), N_ ("A step goes any of six ways") },
};

typedef struct {
  FrayBinding *binding;
  FrayMapEditor *map;
  GtkWidget *shape, *size, *remove; /* The first two are the labels of their buttons. */
  GtkWidget *tools[FRAY_N_MAP_TOOLS], *brush_size;
  GtkWidget *palette, *status, *unplaced, *unplaced_label;
  gboolean is_updating; /* The controls are being set from the map, and not by a person. */
} Section;

static char *
dup_row_route (FrayBinding *binding)
{
  return fray_route_parent (fray_binding_route (binding));
}

static FrayValue *
find_board (FrayBinding *binding)
{
  g_autofree char *route = dup_row_route (binding);

  return fray_board_find (fray_binding_root (binding), route);
}

static void
show_shapes (GtkWidget *button, FrayPicked picked, gpointer data)
{
  GPtrArray *options = fray_options_new ();

  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    fray_options_add (options, shapes[i].word, _ (shapes[i].title), _ (shapes[i].help));
  fray_picker_show (button, NULL, _ ("Find a shape"), options, FRAY_NEW_NAMES_NONE, picked, data);
}

/* The heading */

static void
on_shape_picked (GtkWidget *button, const char *word, gpointer data)
{
  Section *section = data;
  FrayBoardDraft *draft = fray_map_editor_begin_edit (section->map);

  if (!draft)
    return;
  fray_board_draft_set_shape (draft, fray_geometry_shape_from_word (word));
  fray_map_editor_commit (section->map, _ ("Change the map’s shape"));
}

static void
on_shape_clicked (Section *section, GtkWidget *button)
{
  show_shapes (button, on_shape_picked, section);
}

static void
on_remove (FrayBinding *binding)
{
  fray_editor_flush (binding->editor);

  g_autofree char *route = dup_row_route (binding);
  fray_editor_edit (binding->editor, fray_board_remove (fray_binding_root (binding), route),
                    _ ("Remove the map"));
  fray_editor_reveal (binding->editor, fray_binding_route (binding));
}

static int
read_spin (GtkWidget *form, const char *key)
{
  GtkSpinButton *spin = g_object_get_data (G_OBJECT (form), key);

  gtk_spin_button_update (spin);
  return gtk_spin_button_get_value_as_int (spin);
}

static FrayTile
read_anchor (GtkWidget *form)
{
  GtkGrid *anchors = g_object_get_data (G_OBJECT (form), "anchors");

  for (int y = 0; y < N_ANCHORS; y++)
    for (int x = 0; x < N_ANCHORS; x++)
      if (gtk_check_button_get_active (GTK_CHECK_BUTTON (gtk_grid_get_child_at (anchors, x, y))))
        return (FrayTile){ x, y };
  return (FrayTile){ 0, 0 };
}

static void
on_resize (GtkWidget *form)
{
  FrayMapEditor *map = g_object_get_data (G_OBJECT (form), "map");
  int width = read_spin (form, "width"), height = read_spin (form, "height");
  FrayTile anchor = read_anchor (form);

  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_ancestor (form, GTK_TYPE_POPOVER)));

  FrayBoardDraft *draft = fray_map_editor_begin_edit (map);
  if (!draft)
    return;
  fray_board_draft_resize (draft, width, height, anchor);
  fray_map_editor_commit (map, _ ("Resize the map"));
}

static void
add_spin (GtkWidget *form, const char *key, const char *title, int value)
{
  GtkWidget *spin = gtk_spin_button_new_with_range (1, FRAY_MAX_BOARD_SIDE, 1);

  gtk_spin_button_set_value (GTK_SPIN_BUTTON (spin), value);
  fray_widget_set_name (spin, title);
  g_signal_connect_swapped (gtk_editable_get_delegate (GTK_EDITABLE (spin)), "activate",
                            G_CALLBACK (on_resize), form);
  g_object_set_data (G_OBJECT (form), key, spin);
  fray_box_add (form, fray_form_line_new (title, NULL, spin));
}

static GtkWidget *
anchors_new (void)
{
  static const char *const names[N_ANCHORS][N_ANCHORS] = {
    { N_ ("Top Left"), N_ ("Top Middle"), N_ ("Top Right") },
    { N_ ("Middle Left"), N_ ("Middle"), N_ ("Middle Right") },
    { N_ ("Bottom Left"), N_ ("Bottom Middle"), N_ ("Bottom Right") },
  };
  GtkWidget *grid = gtk_grid_new (), *next = NULL;

  /* A button joins a group in front of the one that is named, and the arrow keys follow that order. */
  for (int i = N_ANCHORS * N_ANCHORS - 1; i >= 0; i--) {
    const char *name = _ (names[i / N_ANCHORS][i % N_ANCHORS]);

    next = g_object_new (GTK_TYPE_CHECK_BUTTON, "group", next, "active", i == 0, "tooltip-text", name, NULL);
    fray_widget_set_name (next, name);
    gtk_grid_attach (GTK_GRID (grid), next, i % N_ANCHORS, i / N_ANCHORS, 1, 1);
  }
  return grid;
}

static void
on_size_clicked (Section *section, GtkWidget *button)
{
  const FrayBoardDraft *draft = fray_map_editor_get_draft (section->map);

  if (!draft)
    return;

  GtkWidget *form = fray_column_box_new (6), *anchors = anchors_new ();
  add_spin (form, "width", _ ("Columns"), draft->grid.width);
  add_spin (form, "height", _ ("Rows"), draft->grid.height);
  fray_box_add (form,
                fray_form_line_new (_ ("Keep At"), _ ("Where the present map lies in the new one"), anchors));
  g_object_set_data (G_OBJECT (form), "anchors", anchors);
  g_object_set_data (G_OBJECT (form), "map", section->map);

  GtkWidget *resize = fray_box_add (form, gtk_button_new_with_label (_ ("Resize")));
  gtk_widget_add_css_class (resize, "suggested-action");
  g_signal_connect_swapped (resize, "clicked", G_CALLBACK (on_resize), form);

  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", form, NULL);
  g_signal_connect_object (popover, "closed", G_CALLBACK (gtk_widget_grab_focus), button, G_CONNECT_SWAPPED);
  fray_widget_popup (button, popover);
}

/* Returns the button's label. */
static GtkWidget *
add_choice_button (Section *section, GtkWidget *head, const char *name, GCallback clicked)
{
  GtkWidget *label = fray_label_new (NULL, NULL);
  GtkWidget *button = fray_box_add (head, fray_choice_button_new (label, name));

  g_object_set (button, "hexpand", FALSE, "margin-end", 4, NULL);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_DESCRIBED_BY, label, NULL,
                                  -1);
  g_signal_connect_swapped (button, "clicked", clicked, section);
  return label;
}

static void
add_heading (Section *section)
{
  GtkWidget *head = fray_form_add_heading (section->binding, _ ("The board on which this fight is played"));

  section->shape = add_choice_button (section, head, _ ("Shape of the Map"), G_CALLBACK (on_shape_clicked));
  section->size = add_choice_button (section, head, _ ("Size of the Map"), G_CALLBACK (on_size_clicked));
  section->remove = fray_form_add_button (section->binding, head, "user-trash-symbolic", _ ("Remove the Map"),
                                          G_CALLBACK (on_remove));
}

/* The tools */

static int
number_of (gpointer widget, const char *key)
{
  return GPOINTER_TO_INT (g_object_get_data (widget, key));
}

static void
on_tool_clicked (Section *section, GtkWidget *button)
{
  FrayMapTools tools = fray_map_editor_get_tools (section->map);

  tools.tool = number_of (button, "tool");
  tools.side = FRAY_NO_SIDE;
  fray_map_editor_set_tools (section->map, tools);
}

static void
on_brush_size_changed (Section *section)
{
  FrayMapTools tools = fray_map_editor_get_tools (section->map);

  tools.radius = gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (section->brush_size)) - 1;
  if (!section->is_updating)
    fray_map_editor_set_tools (section->map, tools);
}

static void
on_zoom_clicked (Section *section, GtkWidget *button)
{
  fray_map_editor_zoom (section->map, number_of (button, "direction"));
}

static void
add_zoom_button (Section *section, GtkWidget *bar, const char *icon, const char *name, int direction)
{
  GtkWidget *button = fray_box_add (bar, fray_icon_button_new (icon, name));

  g_object_set_data (G_OBJECT (button), "direction", GINT_TO_POINTER (direction));
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_zoom_clicked), section);
}

static void
add_tools (Section *section)
{
  static const char *const names[FRAY_N_MAP_TOOLS][2] = {
    [FRAY_MAP_BRUSH] = { N_ ("Brush"), N_ ("Paint as You Drag (B)") },
    [FRAY_MAP_RECTANGLE] = { N_ ("Rectangle"), N_ ("Paint from Corner to Corner (R)") },
    [FRAY_MAP_FILL] = { N_ ("Fill"), N_ ("Paint a Whole Patch (F)") },
  };
  GtkWidget *bar = fray_box_add (section->binding->widget, fray_row_box_new (4));
  GtkWidget *linked = fray_box_add (bar, fray_widget_add_classes (fray_row_box_new (0), "linked"));

  for (int tool = 0; tool < FRAY_N_MAP_TOOLS; tool++) {
    GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _ (names[tool][0]), "tooltip-text",
                                      _ (names[tool][1]), NULL);

    section->tools[tool] = fray_box_add (linked, button);
    g_object_set_data (G_OBJECT (button), "tool", GINT_TO_POINTER (tool));
    g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_tool_clicked), section);
  }
  section->brush_size = fray_box_add (bar, gtk_spin_button_new_with_range (1, FRAY_LARGEST_BRUSH + 1, 1));
  g_object_set (section->brush_size, "tooltip-text", _ ("Brush Size"), "hexpand", TRUE, "halign",
                GTK_ALIGN_START, NULL);
  fray_widget_set_name (section->brush_size, _ ("Brush Size"));
  g_signal_connect_swapped (section->brush_size, "value-changed", G_CALLBACK (on_brush_size_changed),
                            section);
  add_zoom_button (section, bar, "zoom-out-symbolic", _ ("Zoom Out"), -1);
  add_zoom_button (section, bar, "zoom-fit-best-symbolic", _ ("Show the Whole Map"), 0);
  add_zoom_button (section, bar, "zoom-in-symbolic", _ ("Zoom In"), 1);
}

/* The palette. A swatch has its "side", and that of a terrain also the "terrain" as it is described. */

static FrayValue *
terrain_of (gpointer swatch)
{
  return g_object_get_data (swatch, "terrain");
}

static void
draw_swatch (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer swatch)
{
  FrayBox box = { 0, 0, width, height };
  FrayEmblem emblem = fray_emblem_of_row (NULL);

  emblem.team = number_of (swatch, "side");
  if (terrain_of (swatch))
    fray_terrain_style_draw_swatch (cr, fray_theme_palette (),
                                    fray_terrain_style_of_row (terrain_of (swatch)), box);
  else
    fray_emblem_draw (cr, NULL, &emblem, box);
}

static void
on_swatch_clicked (Section *section, GtkWidget *swatch)
{
  FrayMapTools tools = fray_map_editor_get_tools (section->map);

  tools.side = number_of (swatch, "side");
  if (terrain_of (swatch))
    tools.terrain = fray_value_get_string (terrain_of (swatch), "id");
  fray_map_editor_set_tools (section->map, tools);
}

static void
add_swatch (Section *section, FrayValue *row, int side)
{
  GtkWidget *box = fray_row_box_new (6);
  GtkWidget *swatch = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", box, "has-frame", FALSE, NULL);
  GtkWidget *picture =
    g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_SIDE, "content-height", SWATCH_SIDE,
                  "valign", GTK_ALIGN_CENTER, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  g_autofree char *name = g_strdup_printf (side == FRAY_NO_SIDE ? _ ("Paint %s") : _ ("Place Fighters of %s"),
                                           fray_value_name (row));

  g_object_set_data (G_OBJECT (swatch), "side", GINT_TO_POINTER (side));
  if (side == FRAY_NO_SIDE)
    g_object_set_data_full (G_OBJECT (swatch), "terrain", fray_value_ref (row),
                            (GDestroyNotify) fray_value_unref);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (picture), draw_swatch, swatch, NULL);
  fray_theme_follow (fray_box_add (box, picture));
  g_object_set (fray_box_add (box, fray_label_new (fray_value_name (row), NULL)), "max-width-chars", 12,
                NULL);
  fray_widget_set_name (swatch, name);
  gtk_widget_set_tooltip_text (swatch, name);
  g_signal_connect_swapped (swatch, "clicked", G_CALLBACK (on_swatch_clicked), section);
  gtk_flow_box_append (GTK_FLOW_BOX (section->palette), swatch);
  gtk_widget_set_focusable (gtk_widget_get_parent (swatch), FALSE);
}

/* All that the palette shows: the terrain, and then the sides. */
static FrayValue *
list_swatches (Section *section, const FrayBoardDraft *draft)
{
  g_autoptr (GPtrArray) rows = fray_map_editor_list_terrain (section->map);
  FrayValue *all = fray_value_new_map ();
  FrayValue *terrain = fray_value_add (all, "terrain", fray_value_new_list ());
  FrayValue *sides = fray_value_add (all, "sides", fray_value_new_list ());

  for (guint i = 0; i < MIN (rows->len, MOST_SWATCHES); i++)
    fray_value_append (terrain,
                       fray_terrain_describe (draft->root, fray_value_get_string (rows->pdata[i], "id")));
  for (guint i = 0; i < MIN (fray_value_length (draft->sides), MOST_SWATCHES); i++)
    fray_value_add_string (fray_value_append (sides, fray_value_new_map ()), "name",
                           fray_value_name (fray_value_at (draft->sides, i)));
  return all;
}

static void
fill_palette (Section *section, const FrayBoardDraft *draft)
{
  g_autoptr (FrayValue) swatches = list_swatches (section, draft);
  g_autofree char *signature = fray_json_write_line (swatches);

  if (!fray_binding_is_stale (section->binding, signature))
    return;
  while (gtk_widget_get_first_child (section->palette))
    gtk_flow_box_remove (GTK_FLOW_BOX (section->palette), gtk_widget_get_first_child (section->palette));
  FRAY_VALUE_EACH (terrain, fray_value_get (swatches, "terrain"))
    add_swatch (section, terrain, FRAY_NO_SIDE);
  FRAY_VALUE_EACH (side, fray_value_get (swatches, "sides"))
    add_swatch (section, side, (int) side_index);
}

/* The whole */

static void
show_tools (Section *section)
{
  FrayMapTools tools = fray_map_editor_get_tools (section->map);
  g_autofree char *status = fray_map_editor_describe (section->map);

  section->is_updating = TRUE;
  for (FrayMapTool tool = 0; tool < FRAY_N_MAP_TOOLS; tool++)
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (section->tools[tool]),
                                  tool == tools.tool && tools.side == FRAY_NO_SIDE);
  if (gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (section->brush_size)) != tools.radius + 1)
    gtk_spin_button_set_value (GTK_SPIN_BUTTON (section->brush_size), tools.radius + 1);
  for (GtkWidget *child = gtk_widget_get_first_child (section->palette); child;
       child = gtk_widget_get_next_sibling (child)) {
    GtkWidget *swatch = gtk_flow_box_child_get_child (GTK_FLOW_BOX_CHILD (child));
    const char *id = fray_value_get_string (terrain_of (swatch), "id");

    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (swatch), number_of (swatch, "side") == tools.side &&
                                                                (!id || g_strcmp0 (id, tools.terrain) == 0));
  }
  gtk_label_set_text (GTK_LABEL (section->status), status);
  section->is_updating = FALSE;
}

static void
on_place_all (Section *section)
{
  FrayBoardDraft *draft = fray_map_editor_begin_edit (section->map);

  if (!draft)
    return;
  fray_board_draft_place_all (draft);
  gtk_widget_grab_focus (GTK_WIDGET (section->map));
  fray_map_editor_commit (section->map, _ ("Put fighters on the map"));
}

static void
add_foot (Section *section)
{
  FrayBinding *binding = section->binding;

  section->status = fray_box_add (binding->widget, fray_label_new (NULL, "caption dim-label"));
  gtk_label_set_max_width_chars (GTK_LABEL (section->status), 1);

  GtkWidget *problem = fray_form_problem_new (binding->editor, fray_binding_route (binding), TRUE);
  fray_binding_of (fray_box_add (binding->widget, problem))->is_aside = TRUE;

  section->unplaced = fray_box_add (binding->widget, fray_row_box_new (6));
  section->unplaced_label = fray_box_add (section->unplaced, fray_wrapped_label_new (NULL, "caption"));
  gtk_widget_set_hexpand (section->unplaced_label, TRUE);
  g_signal_connect_swapped (fray_box_add (section->unplaced, gtk_button_new_with_label (_ ("Place All"))),
                            "clicked", G_CALLBACK (on_place_all), section);
}

static Section *
section_of (FrayBinding *binding)
{
  return g_object_get_data (G_OBJECT (binding->widget), "section");
}

static void
build (FrayBinding *binding)
{
  Section *section = g_new0 (Section, 1);

  g_object_set_data_full (G_OBJECT (binding->widget), "section", section, g_free);
  section->binding = binding;
  add_heading (section);
  add_tools (section);
  section->palette =
    fray_box_add (binding->widget, g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                                 "max-children-per-line", 12, NULL));
  gtk_widget_add_css_class (section->palette, "palette");
  fray_widget_set_name (section->palette, _ ("Terrain and Sides"));
  section->map = FRAY_MAP_EDITOR (fray_box_add (binding->widget, fray_map_editor_new (binding->editor)));
  add_foot (section);
  g_signal_connect_swapped (section->map, "changed", G_CALLBACK (show_tools), section);
}

static void
show_draft (Section *section, const FrayBoardDraft *draft)
{
  guint unplaced = fray_board_draft_count_unplaced (draft);
  g_autofree char *size = g_strdup_printf ("%d × %d", draft->grid.width, draft->grid.height);
  g_autofree char *note = g_strdup_printf (
    ngettext ("%u fighter has no cell on the map.", "%u fighters have no cell on the map.", unplaced),
    unplaced);

  gtk_label_set_text (GTK_LABEL (section->shape), _ (shapes[draft->grid.shape].title));
  gtk_label_set_text (GTK_LABEL (section->size), size);
  gtk_label_set_text (GTK_LABEL (section->unplaced_label), note);
  gtk_widget_set_visible (section->unplaced, unplaced > 0);
  fill_palette (section, draft);
  show_tools (section);
}

static void
refresh (FrayBinding *binding)
{
  g_autofree char *route = dup_row_route (binding);
  gboolean has_board = find_board (binding) || fray_binding_value (binding);

  gtk_widget_set_visible (binding->widget, has_board);
  if (has_board && !section_of (binding))
    build (binding);

  Section *section = section_of (binding);
  if (!section)
    return;
  fray_map_editor_load (section->map, route);
  gtk_widget_set_visible (section->remove, fray_binding_value (binding) != NULL);
  gtk_widget_set_visible (GTK_WIDGET (section->map), fray_map_editor_get_draft (section->map) != NULL);
  if (fray_map_editor_get_draft (section->map))
    show_draft (section, fray_map_editor_get_draft (section->map));
}

static GtkWidget *
open_map (FrayBinding *binding, const char *route)
{
  Section *section = section_of (binding);

  if (!section || !fray_map_editor_get_draft (section->map))
    return NULL;
  if (fray_editor_find_problem (binding->editor, route))
    fray_map_editor_go_to_fault (section->map, fray_route_index (route));
  return GTK_WIDGET (section->map);
}

GtkWidget *
fray_form_board_new (FrayEditor *editor, const char *route)
{
  g_autofree char *place = fray_route_key (route, "board");
  FrayBinding *binding = fray_binding_new (fray_column_box_new (4), editor, place, _ ("Map"), NULL);

  binding->shows_whole_pack = TRUE;
  binding->shows_problems = TRUE;
  binding->open = open_map;
  return fray_binding_start (binding, refresh);
}

/* Adding a board */

static void
on_first_shape_picked (GtkWidget *button, const char *word, gpointer data)
{
  FrayBinding *binding = data;

  fray_editor_flush (binding->editor);

  g_autofree char *route = dup_row_route (binding);
  fray_editor_edit (binding->editor,
                    fray_board_add (fray_binding_root (binding), route, fray_geometry_shape_from_word (word)),
                    _ ("Add a map"));
  fray_editor_reveal (binding->editor, fray_binding_route (binding));
}

static void
on_add (FrayBinding *binding, GtkWidget *button)
{
  show_shapes (button, on_first_shape_picked, binding);
}

static void
refresh_add (FrayBinding *binding)
{
  gtk_widget_set_visible (binding->widget, !find_board (binding) && !fray_binding_value (binding));
}

GtkWidget *
fray_form_add_board_new (FrayEditor *editor, const char *route)
{
  g_autofree char *place = fray_route_key (route, "board");
  FrayBinding *binding = fray_binding_new (fray_column_box_new (0), editor, place, NULL, NULL);

  binding->shows_whole_pack = TRUE;
  fray_form_add_text_button (binding, _ ("Add a Map…"), G_CALLBACK (on_add));
  return fray_binding_start (binding, refresh_add);
}
