/* An encounter's sides as slots to put fighters in. The form below it has each fighter's details. */
#include "app/form/fray-form-levels.h"

#include "app/editing/fray-portrait.h"
#include "model/fray-list-edit.h"
#include "schema/fray-path.h"
#include "schema/fray-vocabulary.h"

#include <glib/gi18n.h>

#define MOST_SLOTS 72
#define MOST_SIDES 64
#define USUAL_COLUMNS 3
#define MOST_COLUMNS 5

/* One slot of a side. */
typedef struct {
  FrayBinding *lineup;
  FrayRow *side;
  guint side_position; /* When the tile was made. */
  guint slot;
  int index; /* Of the fighter in it, or -1. */
} Tile;

static void
tile_free (gpointer data)
{
  Tile *tile = data;

  g_object_unref (tile->side);
  g_free (tile);
}

static FrayValue *
entrants_of (FrayRow *side)
{
  return fray_row_list_get_values (fray_row_get_list (side, "fighters"));
}

static char *
dup_entrants_route (FrayRow *side)
{
  g_autofree char *route = fray_row_dup_route (side);

  return fray_route_key (route, "fighters");
}

static guint
slot_of (FrayValue *entrant, guint index)
{
  double slot = fray_value_get_number (entrant, "slot", index + 1);
  return (guint) CLAMP (slot, 0, MOST_SLOTS + 1);
}

static int
index_in_slot (FrayValue *entrants, guint slot)
{
  FRAY_VALUE_EACH (entrant, entrants)
    if (slot_of (entrant, entrant_index) == slot)
      return (int) entrant_index;
  return -1;
}

static void
on_picked (GtkWidget *button, const char *id, gpointer data)
{
  Tile *tile = data;
  FrayEditor *editor = tile->lineup->editor;
  g_autofree char *list = dup_entrants_route (tile->side);
  g_autoptr (FrayValue) items = fray_value_new_list ();
  FrayValue *entrant = fray_value_append (items, fray_value_new_map ());

  fray_value_add_string (entrant, "fighter", id);
  if (tile->slot != fray_value_length (entrants_of (tile->side)) + 1)
    fray_value_add_number (entrant, "slot", tile->slot);
  fray_editor_edit (editor, fray_list_edit_insert (fray_editor_get_root (editor), list, G_MAXUINT, items),
                    _ ("Put a fighter in a slot"));
}

static void
on_clicked (Tile *tile, GtkWidget *button)
{
  FrayEditor *editor = tile->lineup->editor;

  fray_editor_flush (editor);
  if (tile->index < 0) {
    FrayRowList *fighters = fray_pack_get_table (fray_editor_get_pack (editor), "fighters");
    fray_picker_show_rows (button, NULL, _ ("Find a fighter"), NULL, fighters, NULL, on_picked, tile);
    return;
  }
  g_autofree char *list = dup_entrants_route (tile->side);
  g_autofree char *route = g_strdup_printf ("%s.#%d.level", list, tile->index);
  fray_editor_reveal (editor, route);
}

/* Takes @root. */
static FrayValue *
with_slot (FrayValue *root, const char *list, int index, guint slot)
{
  g_autoptr (FrayValue) old = root;
  g_autofree char *route = g_strdup_printf ("%s.#%d.slot", list, index);
  return fray_path_set (old, route, fray_value_new_number (slot), NULL);
}

/* Into the slot of another fighter of the side, the two swap. */
static void
move_fighter (const Tile *from, const Tile *to)
{
  FrayEditor *editor = to->lineup->editor;

  fray_editor_flush (editor);

  g_autofree char *list = dup_entrants_route (to->side);
  FrayValue *root = with_slot (fray_value_ref (fray_editor_get_root (editor)), list, from->index, to->slot);
  if (root && to->index >= 0)
    root = with_slot (root, list, to->index, from->slot);
  fray_editor_edit (editor, root, _ ("Move a fighter"));
}

static gboolean
on_drop (GtkDropTarget *target, const GValue *value, double x, double y, Tile *to)
{
  const Tile *from = g_object_get_data (g_value_get_object (value), "tile");

  if (!from || from == to || from->lineup != to->lineup || from->side != to->side)
    return FALSE;
  move_fighter (from, to);
  return TRUE;
}

/* Alt with an arrow moves the fighter to the tile on that side, and the focus with it. */
static gboolean
on_key (GtkWidget *button, guint key, guint code, GdkModifierType state)
{
  int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  GtkGrid *slots = GTK_GRID (gtk_widget_get_parent (button));
  int column = 0, row = 0;

  if (!(state & GDK_ALT_MASK) || !(across || down))
    return FALSE;
  gtk_grid_query_child (slots, button, &column, &row, NULL, NULL);
  GtkWidget *next = gtk_grid_get_child_at (slots, column + across, row + down);
  if (next) {
    gtk_widget_grab_focus (next);
    move_fighter (g_object_get_data (G_OBJECT (button), "tile"), g_object_get_data (G_OBJECT (next), "tile"));
  }
  return TRUE;
}

static GdkContentProvider *
on_drag_prepare (GtkDragSource *source, double x, double y, GtkWidget *button)
{
  g_autoptr (GdkPaintable) live = gtk_widget_paintable_new (button);
  g_autoptr (GdkPaintable) icon = gdk_paintable_get_current_image (live);

  gtk_drag_source_set_icon (source, icon, (int) x, (int) y);
  return gdk_content_provider_new_typed (GTK_TYPE_BUTTON, button);
}

static void
add_caption (GtkWidget *box, const char *text, const char *classes)
{
  g_object_set (fray_box_add (box, fray_label_new (text, classes)), "xalign", 0.5, "max-width-chars", 1,
                NULL);
}

/* Shows the entrant in @box, and returns its name. */
static const char *
show_entrant (Tile *tile, GtkWidget *box)
{
  FrayEditor *editor = tile->lineup->editor;
  g_autoptr (FrayRow) entrant =
    fray_row_list_dup_row (fray_row_get_list (tile->side, "fighters"), tile->index);
  const char *id = fray_value_string (fray_row_lookup (entrant, "fighter"));
  g_autoptr (FrayRow) fighter =
    fray_row_list_lookup (fray_pack_get_table (fray_editor_get_pack (editor), "fighters"), id);
  const char *place = fray_value_string (fray_row_lookup (entrant, "place"));
  FrayValue *level = fray_row_lookup (entrant, "level");
  const char *name = id ? id : "?";

  if (fray_row_lookup (entrant, "name"))
    name = fray_row_get_name (entrant);
  else if (fighter)
    name = fray_row_get_name (fighter);

  GtkWidget *avatar = fray_box_add (box, adw_avatar_new (28, name, TRUE));
  fray_portrait_show (editor, ADW_AVATAR (avatar), fighter ? fray_row_get_value (fighter) : NULL);
  add_caption (box, name, "caption-heading");
  if (!fighter) {
    add_caption (box, _ ("Not in the pack"), "caption error");
  } else if (place) {
    add_caption (box, fray_vocabulary_show (place), "caption dim-label");
  } else if (level) {
    g_autofree char *text =
      g_strdup_printf (_ ("Level %g"), fray_schema_number (level, "encounters.sides.level"));
    add_caption (box, text, "caption dim-label");
  }
  return name;
}

static void
make_movable (GtkWidget *button)
{
  GtkDragSource *drag = gtk_drag_source_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_drag_source_set_actions (drag, GDK_ACTION_MOVE);
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (drag), GTK_PHASE_CAPTURE);
  g_signal_connect (drag, "prepare", G_CALLBACK (on_drag_prepare), button);
  gtk_widget_add_controller (button, GTK_EVENT_CONTROLLER (drag));
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), button);
  gtk_widget_add_controller (button, keys);
}

static GtkWidget *
tile_new (FrayBinding *lineup, FrayRow *side, guint slot, int index)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2,
                                 "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", box, NULL);
  GtkDropTarget *drop = gtk_drop_target_new (GTK_TYPE_BUTTON, GDK_ACTION_MOVE);
  Tile *tile = g_new (Tile, 1);
  const char *who = _ ("empty");

  *tile = (Tile){ lineup, g_object_ref (side), fray_row_get_position (side), slot, index };
  if (tile->index >= 0) {
    who = show_entrant (tile, box);
    make_movable (button);
  } else {
    fray_box_add (box, gtk_image_new_from_icon_name ("list-add-symbolic"));
  }

  g_autofree char *name = g_strdup_printf (_ ("%s, slot %u: %s"), fray_row_get_name (side), slot, who);
  fray_widget_set_name (fray_widget_add_classes (button, tile->index < 0 ? "slot flat vacant" : "slot"),
                        name);
  gtk_widget_set_tooltip_text (button, name);
  g_object_set_data_full (G_OBJECT (button), "tile", tile, tile_free);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_clicked), tile);
  g_signal_connect (drop, "drop", G_CALLBACK (on_drop), tile);
  gtk_widget_add_controller (button, GTK_EVENT_CONTROLLER (drop));
  return button;
}

/* The side's name, and who answers for it. */
static GtkWidget *
side_head_new (FrayBinding *lineup, FrayRow *side)
{
  GtkWidget *head = fray_row_box_new (6);
  const char *id = fray_value_string (fray_row_lookup (side, "strategy"));
  FrayValue *strategy = fray_value_find (fray_value_get (fray_binding_root (lineup), "strategies"), id);
  const char *strategy_name = strategy ? fray_value_name (strategy) : fray_vocabulary_show (id);

  gtk_widget_set_hexpand (fray_box_add (head, fray_label_new (fray_row_get_name (side), "heading")), TRUE);
  fray_box_add (head, fray_label_new (strategy_name, "caption dim-label"));
  return head;
}

static GtkWidget *
side_new (FrayBinding *lineup, FrayRow *side)
{
  GtkWidget *card = fray_widget_add_classes (fray_column_box_new (6), "fold side");
  GtkWidget *slots = g_object_new (GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 4, "column-homogeneous",
                                   TRUE, "row-homogeneous", TRUE, NULL);
  FrayValue *entrants = entrants_of (side);
  double front = fray_value_number (fray_row_lookup (side, "front"), USUAL_COLUMNS);
  guint columns = (guint) CLAMP (front, 1, MOST_COLUMNS);
  guint last = 0;

  g_autofree char *route = fray_row_dup_route (side);
  fray_box_add (card, side_head_new (lineup, side));
  fray_box_add (card, fray_side_level_new (lineup->editor, route));
  fray_box_add (card, slots);
  FRAY_VALUE_EACH (entrant, entrants)
    last = MAX (last, slot_of (entrant, entrant_index));
  /* Whole rows, with at least one slot free. */
  if (fray_value_length (entrants) >= last)
    last++;
  guint count = MIN ((last + columns - 1) / columns * columns, MOST_SLOTS);
  for (guint i = 0; i < count; i++)
    gtk_grid_attach (GTK_GRID (slots), tile_new (lineup, side, i + 1, index_in_slot (entrants, i + 1)),
                     (int) (i % columns), (int) (i / columns), 1, 1);
  /* Those who wait for a slot that another holds come last. */
  FRAY_VALUE_EACH (entrant, entrants) {
    guint slot = slot_of (entrant, entrant_index);
    if (count < MOST_SLOTS && index_in_slot (entrants, slot) != (int) entrant_index) {
      gtk_grid_attach (GTK_GRID (slots), tile_new (lineup, side, slot, (int) entrant_index),
                       (int) (count % columns), (int) (count / columns), 1, 1);
      count++;
    }
  }
  return card;
}

static GtkWidget *
find_tile (GtkWidget *widget, guint side_position, guint slot)
{
  const Tile *tile = g_object_get_data (G_OBJECT (widget), "tile");
  GtkWidget *found = NULL;

  if (tile)
    return tile->side_position == side_position && tile->slot == slot ? widget : NULL;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !found;
       child = gtk_widget_get_next_sibling (child))
    found = find_tile (child, side_position, slot);
  return found;
}

static const Tile *
find_focused_tile (FrayBinding *lineup)
{
  GtkRoot *window = gtk_widget_get_root (lineup->widget);
  GtkWidget *focus = window ? gtk_root_get_focus (window) : NULL;

  return focus ? g_object_get_data (G_OBJECT (focus), "tile") : NULL;
}

static void
refresh (FrayBinding *lineup)
{
  GListModel *sides = G_LIST_MODEL (fray_row_get_list (lineup->row, "sides"));
  guint count = MIN (g_list_model_get_n_items (sides), MOST_SIDES);
  const Tile *focused = find_focused_tile (lineup);
  guint focused_side = focused ? focused->side_position : FRAY_NO_POSITION;
  guint focused_slot = focused ? focused->slot : 0;

  fray_container_clear (lineup->widget);
  for (guint i = 0; i < count; i++) {
    g_autoptr (FrayRow) side = g_list_model_get_item (sides, i);
    gtk_grid_attach (GTK_GRID (lineup->widget), side_new (lineup, side), (int) i % 2, (int) i / 2, 1, 1);
  }
  gtk_widget_set_visible (lineup->widget, count > 0);

  GtkWidget *tile = find_tile (lineup->widget, focused_side, focused_slot);
  if (tile)
    gtk_widget_grab_focus (tile);
}

GtkWidget *
fray_lineup_new (FrayEditor *editor, const char *route)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 8, "column-spacing", 8, "column-homogeneous",
                                  TRUE, "margin-bottom", 6, NULL);
  FrayBinding *lineup = fray_binding_new (grid, editor, route, NULL, NULL);

  lineup->shown_key = "sides";
  lineup->shown_table = "fighters";
  return fray_binding_start (lineup, refresh);
}
