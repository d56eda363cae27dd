/* An encounter's sides as slots to put fighters in. The form below it has each fighter's details. */
#include "app/form/fray-form-private.h"

#include "app/editing/fray-portrait.h"
#include "base/fray-json.h"
#include "model/fray-list-edit.h"
#include "schema/fray-path.h"
#include "schema/fray-vocabulary.h"

#include <glib/gi18n.h>

#define MOST_SLOTS 72
#define MOST_SIDES 64
#define USUAL_COLUMNS 3
#define MOST_COLUMNS 5

/* A tile knows its side's list of fighters, and its slot. */
typedef struct {
  FrayBinding *lineup;
  char *list;
  guint slot;
  int index; /* Of the fighter in it, or -1. */
} Tile;

static void
tile_free (gpointer data)
{
  g_free (((Tile *) data)->list);
  g_free (data);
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
  g_autoptr (FrayValue) items = fray_value_new_list ();
  FrayValue *entrant = fray_value_append (items, fray_value_new_map ());

  fray_value_add_string (entrant, "fighter", id);
  if (tile->slot != fray_value_length (fray_editor_get (editor, tile->list)) + 1)
    fray_value_add_number (entrant, "slot", tile->slot);
  fray_editor_edit (editor,
                    fray_list_edit_insert (fray_editor_get_root (editor), tile->list, G_MAXUINT, items),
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
  g_autofree char *route = g_strdup_printf ("%s.#%d.level", tile->list, tile->index);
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
  FrayValue *root =
    with_slot (fray_value_ref (fray_editor_get_root (editor)), from->list, from->index, to->slot);
  fray_editor_edit (editor, root && to->index >= 0 ? with_slot (root, to->list, to->index, from->slot) : root,
                    _ ("Move a fighter"));
}

static gboolean
on_drop (GtkDropTarget *target, const GValue *value, double x, double y, Tile *to)
{
  const Tile *from = g_object_get_data (g_value_get_object (value), "tile");

  if (!from || from == to || from->lineup != to->lineup || !g_str_equal (from->list, to->list))
    return FALSE;
  move_fighter (from, to);
  return TRUE;
}

/* Alt with an arrow moves the fighter to the tile on that side, and the focus with it. */
static gboolean
on_key (GtkWidget *button, guint key, guint code, GdkModifierType state)
{
  int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
      down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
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

static const char *
fill_tile (Tile *tile, GtkWidget *button, GtkWidget *box, FrayValue *entrant)
{
  const char *id =
    fray_value_string (entrant) ? fray_value_string (entrant) : fray_value_get_string (entrant, "fighter");
  FrayValue *fighter = fray_value_find (fray_value_get (fray_binding_root (tile->lineup), "fighters"), id);
  const char *name = fray_value_get (entrant, "name") ? fray_value_name (entrant)
                     : fighter                        ? fray_value_name (fighter)
                     : id                             ? id
                                                      : "?";
  const char *place = fray_vocabulary_show (fray_value_get_string (entrant, "place"));
  g_autofree char *level = g_strdup_printf (_ ("Level %g"), fray_value_get_number (entrant, "level", 1));
  GtkDragSource *drag = gtk_drag_source_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  fray_portrait_show (tile->lineup->editor, ADW_AVATAR (fray_box_add (box, adw_avatar_new (28, name, TRUE))),
                      fighter);
  g_object_set (fray_box_add (box, fray_label_new (name, "caption-heading")), "xalign", 0.5,
                "max-width-chars", 1, NULL);
  if (!fighter || place || fray_value_get (entrant, "level"))
    g_object_set (fray_box_add (box, fighter ? fray_label_new (place ? place : level, "caption dim-label")
                                             : fray_label_new (_ ("Not in the pack"), "caption error")),
                  "xalign", 0.5, "max-width-chars", 1, NULL);
  gtk_drag_source_set_actions (drag, GDK_ACTION_MOVE);
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (drag), GTK_PHASE_CAPTURE);
  g_signal_connect (drag, "prepare", G_CALLBACK (on_drag_prepare), button);
  gtk_widget_add_controller (button, GTK_EVENT_CONTROLLER (drag));
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), button);
  gtk_widget_add_controller (button, keys);
  return name;
}

static GtkWidget *
tile_new (FrayBinding *lineup, const char *list, FrayValue *side, guint slot, int index)
{
  FrayValue *entrants = fray_value_get (side, "fighters");
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2,
                                 "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", box, NULL);
  GtkDropTarget *drop = gtk_drop_target_new (GTK_TYPE_BUTTON, GDK_ACTION_MOVE);
  Tile *tile = g_new (Tile, 1);
  const char *who = _ ("empty");

  *tile = (Tile){ lineup, g_strdup (list), slot, index };
  if (tile->index >= 0)
    who = fill_tile (tile, button, box, fray_value_at (entrants, tile->index));
  else
    fray_box_add (box, gtk_image_new_from_icon_name ("list-add-symbolic"));

  g_autofree char *name = g_strdup_printf (_ ("%s, slot %u: %s"), fray_value_name (side), slot, who);
  fray_widget_set_name (fray_widget_add_classes (button, tile->index < 0 ? "slot flat vacant" : "slot"),
                        name);
  gtk_widget_set_tooltip_text (button, name);
  g_object_set_data_full (G_OBJECT (button), "tile", tile, tile_free);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_clicked), tile);
  g_signal_connect (drop, "drop", G_CALLBACK (on_drop), tile);
  gtk_widget_add_controller (button, GTK_EVENT_CONTROLLER (drop));
  return button;
}

static GtkWidget *
side_new (FrayBinding *lineup, FrayValue *side, guint index)
{
  g_autofree char *list = g_strdup_printf ("%s.sides.#%u.fighters", lineup->route, index);
  GtkWidget *card = fray_widget_add_classes (fray_column_box_new (6), "fold side"),
            *head = fray_box_add (card, fray_row_box_new (6));
  GtkWidget *slots =
    fray_box_add (card, g_object_new (GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 4,
                                      "column-homogeneous", TRUE, "row-homogeneous", TRUE, NULL));
  FrayValue *entrants = fray_value_get (side, "fighters");
  double front = fray_value_get_number (side, "front", USUAL_COLUMNS);
  guint columns = (guint) CLAMP (front, 1, MOST_COLUMNS), last = 0;
  const char *commander = fray_value_get_string (side, "strategy");
  FrayValue *strategy =
    fray_value_find (fray_value_get (fray_binding_root (lineup), "strategies"), commander);

  gtk_widget_set_hexpand (fray_box_add (head, fray_label_new (fray_value_name (side), "heading")), TRUE);
  fray_box_add (head,
                fray_label_new (strategy ? fray_value_name (strategy) : fray_vocabulary_show (commander),
                                "caption dim-label"));
  FRAY_VALUE_EACH (entrant, entrants)
    last = MAX (last, slot_of (entrant, entrant_index));
  /* Whole rows, with at least one slot free. */
  if (fray_value_length (entrants) >= last)
    last++;
  guint count = MIN ((last + columns - 1) / columns * columns, MOST_SLOTS);
  for (guint i = 0; i < count; i++)
    gtk_grid_attach (GTK_GRID (slots), tile_new (lineup, list, side, i + 1, index_in_slot (entrants, i + 1)),
                     (int) (i % columns), (int) (i / columns), 1, 1);
  /* Those who wait for a slot that another holds come last. */
  FRAY_VALUE_EACH (entrant, entrants) {
    guint slot = slot_of (entrant, entrant_index);
    if (count < MOST_SLOTS && index_in_slot (entrants, slot) != (int) entrant_index) {
      gtk_grid_attach (GTK_GRID (slots), tile_new (lineup, list, side, slot, (int) entrant_index),
                       (int) (count % columns), (int) (count / columns), 1, 1);
      count++;
    }
  }
  return card;
}

static GtkWidget *
find_tile (GtkWidget *widget, const char *list, guint slot)
{
  const Tile *tile = g_object_get_data (G_OBJECT (widget), "tile");
  GtkWidget *found = tile && tile->slot == slot && g_str_equal (tile->list, list) ? widget : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !found;
       child = gtk_widget_get_next_sibling (child))
    found = find_tile (child, list, slot);
  return found;
}

static void
refresh (FrayBinding *lineup)
{
  FrayValue *sides = fray_value_get (fray_binding_value (lineup), "sides");
  g_autofree char *text = sides ? fray_json_write_line (sides) : g_strdup ("");
  /* The fighters' names and colours show too. */
  g_autofree char *signature =
    g_strdup_printf ("%p %s", (gpointer) fray_value_get (fray_binding_root (lineup), "fighters"), text);

  if (!fray_binding_is_stale (lineup, signature))
    return;
  GtkRoot *root = gtk_widget_get_root (lineup->widget);
  GtkWidget *focus = root ? gtk_root_get_focus (root) : NULL;
  focus = focus ? gtk_widget_get_ancestor (focus, GTK_TYPE_BUTTON) : NULL;
  const Tile *focused = focus ? g_object_get_data (G_OBJECT (focus), "tile") : NULL;
  g_autofree char *list = focused ? g_strdup (focused->list) : NULL;
  guint slot = focused ? focused->slot : 0;

  fray_container_clear (lineup->widget);
  FRAY_VALUE_EACH (side, sides)
    if (side_index < MOST_SIDES)
      gtk_grid_attach (GTK_GRID (lineup->widget), side_new (lineup, side, side_index), (int) side_index % 2,
                       (int) side_index / 2, 1, 1);
  gtk_widget_set_visible (lineup->widget, fray_value_length (sides) > 0);
  if (list && (focus = find_tile (lineup->widget, list, slot)))
    gtk_widget_grab_focus (focus);
}

GtkWidget *
fray_lineup_new (FrayEditor *editor, const char *route)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 8, "column-spacing", 8, "column-homogeneous",
                                  TRUE, "margin-bottom", 6, NULL);
  return fray_binding_start (fray_binding_new (grid, editor, route, NULL, NULL), refresh);
}
