/* An encounter's sides as slots to put fighters in. The form below it has each fighter's details.
 *
 * A side that comes in waves has a grid of slots for each wave. Any other side is one wave.
 * A side that inherits its fighters shows them, and the first edit makes them its own. */
#include "app/form/fray-form-levels.h"

#include "app/editing/fray-portrait.h"
#include "app/form/fray-form-board.h"
#include "model/fray-board-draft.h"
#include "model/fray-list-edit.h"
#include "model/fray-waves.h"
#include "schema/fray-path.h"
#include "schema/fray-vocabulary.h"

#include <glib/gi18n.h>

#define MOST_SLOTS 72
#define MOST_SIDES 64
#define MOST_WAVES 32
#define USUAL_COLUMNS 3
#define MOST_COLUMNS 5

/* What a filled slot offers besides another fighter. No fighter can have such an id. */
#define DETAILS ":details"
#define REMOVE ":remove"

/* One slot of a side. */
typedef struct {
  FrayBinding *lineup;
  FrayRow *side;
  guint side_position; /* When the tile was made. */
  double wave;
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
entrants_of (const Tile *tile)
{
  return fray_waves_of_side (fray_binding_root (tile->lineup), tile->side).entrants;
}

static gboolean
has_own_entrants (const Tile *tile)
{
  return fray_value_get (fray_row_get_value (tile->side), "fighters") != NULL;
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

static FrayWaves
waves_of (FrayBinding *lineup, FrayRow *side)
{
  return fray_waves_of_side (fray_binding_root (lineup), side);
}

static int
index_in_slot (const FrayWaves *waves, double wave, guint slot)
{
  FRAY_VALUE_EACH (entrant, waves->entrants)
    if (slot_of (entrant, entrant_index) == slot && fray_waves_find (waves, entrant) == wave)
      return (int) entrant_index;
  return -1;
}

/* @entrant as it is once it stands on @tile. */
static FrayValue *
entrant_on_tile (FrayValue *entrant, const Tile *tile)
{
  FrayWaves waves = waves_of (tile->lineup, tile->side);
  FrayValue *moved = fray_waves_move (&waves, entrant, tile->wave);

  fray_value_put (moved, "slot", fray_value_new_number (tile->slot));
  return moved;
}

/* Takes @entrants. */
static void
set_entrants (const Tile *tile, FrayValue *entrants, const char *label)
{
  FrayEditor *editor = tile->lineup->editor;
  g_autofree char *list = dup_entrants_route (tile->side);

  fray_editor_edit (editor, fray_path_set (fray_editor_get_root (editor), list, entrants, NULL), label);
}

/* Onto another fighter of the side, the two swap. */
static void
move_fighter (const Tile *from, const Tile *to)
{
  fray_editor_flush (to->lineup->editor);

  FrayValue *old = entrants_of (to);
  if (!fray_value_at (old, from->index))
    return;

  FrayValue *entrants = fray_value_copy (old);
  fray_value_replace_at (entrants, from->index, entrant_on_tile (fray_value_at (old, from->index), to));
  if (fray_value_at (old, to->index))
    fray_value_replace_at (entrants, to->index, entrant_on_tile (fray_value_at (old, to->index), from));
  set_entrants (to, entrants, _ ("Move a fighter"));
}

/* Those who stood by their position in the list keep their slots. */
static void
remove_fighter (const Tile *tile)
{
  FrayValue *entrants = fray_value_new_list ();

  FRAY_VALUE_EACH (entrant, entrants_of (tile)) {
    if ((int) entrant_index < tile->index) {
      fray_value_append (entrants, fray_value_ref (entrant));
    } else if ((int) entrant_index > tile->index) {
      FrayValue *kept = fray_value_append (entrants, fray_entrant_copy (entrant));
      if (!fray_value_get (kept, "slot"))
        fray_value_add_number (kept, "slot", entrant_index + 1);
    }
  }
  set_entrants (tile, entrants, _ ("Remove a fighter"));
}

/* Makes @root the pack, with a free cell for entrant @index of the side if the encounter has a board. Takes
 * @root. */
static void
edit_and_place (const Tile *tile, FrayValue *root, guint index)
{
  g_autoptr (FrayValue) edited = root;
  g_autoptr (FrayBoardDraft) draft = fray_board_draft_new (edited, fray_binding_route (tile->lineup));
  int piece =
    draft ? fray_board_draft_find_entrant (draft, fray_row_get_position (tile->side), index) : FRAY_NO_PIECE;
  gboolean is_placed = piece != FRAY_NO_PIECE && fray_board_draft_place (draft, piece);

  fray_editor_edit (tile->lineup->editor,
                    is_placed ? fray_board_draft_write (draft) : g_steal_pointer (&edited),
                    _ ("Put a fighter in a slot"));
}

static void
add_fighter (const Tile *tile, const char *id)
{
  FrayValue *old = entrants_of (tile);
  FrayValue *entrants = old ? fray_value_copy (old) : fray_value_new_list ();
  g_autoptr (FrayValue) fighter = fray_value_new_string (id);
  FrayValue *entrant = fray_value_append (entrants, entrant_on_tile (fighter, tile));

  if (tile->slot == fray_value_length (entrants))
    fray_value_remove_at (entrant, fray_value_index (entrant, "slot"));

  g_autofree char *list = dup_entrants_route (tile->side);
  guint index = fray_value_length (entrants) - 1;
  edit_and_place (tile, fray_path_set (fray_binding_root (tile->lineup), list, entrants, NULL), index);
}

static void
replace_fighter (const Tile *tile, const char *id)
{
  FrayValue *old = fray_value_at (entrants_of (tile), tile->index);

  if (!old)
    return;

  FrayValue *entrants = fray_value_copy (entrants_of (tile));
  FrayValue *entrant = fray_entrant_copy (old);
  fray_value_put (entrant, "fighter", fray_value_new_string (id));
  fray_value_replace_at (entrants, tile->index, entrant);
  set_entrants (tile, entrants, _ ("Put a fighter in a slot"));
}

static char *
dup_entrant_route (const Tile *tile, const char *key)
{
  g_autofree char *list = dup_entrants_route (tile->side);

  return g_strdup_printf ("%s.#%d.%s", list, tile->index, key);
}

static void
on_picked (GtkWidget *button, const char *id, gpointer data)
{
  Tile *tile = data;
  FrayEditor *editor = tile->lineup->editor;

  if (tile->index < 0) {
    add_fighter (tile, id);
  } else if (g_str_equal (id, REMOVE)) {
    remove_fighter (tile);
  } else if (g_str_equal (id, DETAILS)) {
    g_autofree char *route = dup_entrant_route (tile, "level");
    fray_editor_reveal (editor, route);
  } else {
    replace_fighter (tile, id);
  }
}

static void
on_clicked (Tile *tile, GtkWidget *button)
{
  FrayEditor *editor = tile->lineup->editor;
  GPtrArray *commands = fray_options_new ();

  fray_editor_flush (editor);
  if (tile->index >= 0 && has_own_entrants (tile))
    fray_options_add (commands, DETAILS, _ ("Edit Details"), _ ("Its level, stats and skills in this fight"));
  if (tile->index >= 0)
    fray_options_add (commands, REMOVE, _ ("Remove"), NULL);
  fray_picker_show_rows (button, NULL, _ ("Find a fighter"), commands,
                         fray_pack_get_table (fray_editor_get_pack (editor), "fighters"), NULL, on_picked,
                         tile);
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

gboolean
fray_lineup_find_entrant (GObject *button, FrayEditor *editor, guint *side, guint *index)
{
  const Tile *tile = g_object_get_data (button, "tile");

  if (!tile || tile->index < 0 || !gtk_widget_get_root (GTK_WIDGET (button)) ||
      tile->lineup->editor != editor)
    return FALSE;
  *side = fray_row_get_position (tile->side);
  *index = tile->index;
  return TRUE;
}

/* The tile beside @button. Above and below a wave, past its heading, lie the next waves. */
static GtkWidget *
find_neighbour (GtkWidget *button, int across, int down)
{
  GtkGrid *slots = GTK_GRID (gtk_widget_get_parent (button));
  int column = 0, row = 0;

  gtk_grid_query_child (slots, button, &column, &row, NULL, NULL);
  GtkWidget *next = gtk_grid_get_child_at (slots, column + across, row + down);
  if (GTK_IS_LABEL (next))
    next = gtk_grid_get_child_at (slots, column, row + 2 * down);
  return next;
}

/* Alt with an arrow moves the fighter to the tile on that side, and the focus with it. */
static gboolean
on_key (GtkWidget *button, guint key, guint code, GdkModifierType state)
{
  const Tile *tile = g_object_get_data (G_OBJECT (button), "tile");
  int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);

  if (!(state & GDK_ALT_MASK) || !(across || down))
    return FALSE;

  GtkWidget *next = find_neighbour (button, across, down);
  if (next) {
    gtk_widget_grab_focus (next);
    move_fighter (tile, g_object_get_data (G_OBJECT (next), "tile"));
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
  FrayValue *entrant = fray_value_at (entrants_of (tile), tile->index);
  const char *id = fray_entrant_get_fighter (entrant);
  g_autoptr (FrayRow) fighter =
    fray_row_list_lookup (fray_pack_get_table (fray_editor_get_pack (editor), "fighters"), id);
  const char *place = fray_value_get_string (entrant, "place");
  FrayValue *level = fray_value_get (entrant, "level");
  gboolean is_waiting_for_wave =
    g_strcmp0 (place, "waiting") == 0 && waves_of (tile->lineup, tile->side).stat;
  const char *name = id ? id : "?";

  if (fray_value_get (entrant, "name"))
    name = fray_value_name (entrant);
  else if (fighter)
    name = fray_row_get_name (fighter);

  GtkWidget *avatar = fray_box_add (box, adw_avatar_new (28, name, TRUE));
  fray_portrait_show (editor, ADW_AVATAR (avatar), fighter ? fray_row_get_value (fighter) : NULL);
  add_caption (box, name, "caption-heading");
  if (!fighter) {
    add_caption (box, _ ("Not in the pack"), "caption error");
  } else if (place && !is_waiting_for_wave) {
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

/* A button for a copy of @place, which takes clicks and drops. */
static GtkWidget *
tile_button_new (const Tile *place, GtkWidget *child, const char *name)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", child, "tooltip-text", name, NULL);
  GtkDropTarget *drop = gtk_drop_target_new (GTK_TYPE_BUTTON, GDK_ACTION_MOVE);
  Tile *tile = g_memdup2 (place, sizeof *place);

  g_object_ref (tile->side);
  fray_widget_set_name (button, name);
  g_object_set_data_full (G_OBJECT (button), "tile", tile, tile_free);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_clicked), tile);
  g_signal_connect (drop, "drop", G_CALLBACK (on_drop), tile);
  gtk_widget_add_controller (button, GTK_EVENT_CONTROLLER (drop));
  return button;
}

static GtkWidget *
tile_new (Tile *tile)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2,
                                 "valign", GTK_ALIGN_CENTER, NULL);
  const char *side = fray_row_get_name (tile->side);
  const char *who = _ ("empty");
  g_autofree char *name = NULL;

  if (tile->index >= 0)
    who = show_entrant (tile, box);
  else
    fray_box_add (box, gtk_image_new_from_icon_name ("list-add-symbolic"));
  if (waves_of (tile->lineup, tile->side).stat)
    name = g_strdup_printf (_ ("%s, wave %g, slot %u: %s"), side, tile->wave, tile->slot, who);
  else
    name = g_strdup_printf (_ ("%s, slot %u: %s"), side, tile->slot, who);

  GtkWidget *button = tile_button_new (tile, box, name);
  if (tile->index >= 0)
    make_movable (button);
  return fray_widget_add_classes (button, tile->index < 0 ? "slot flat vacant" : "slot");
}

/* The side's name, and who answers for it. */
static GtkWidget *
side_head_new (FrayBinding *lineup, FrayRow *side)
{
  GtkWidget *head = fray_row_box_new (6);
  const char *id = fray_value_string (fray_side_lookup (fray_binding_root (lineup), side, "strategy"));
  FrayValue *strategy = fray_value_find (fray_value_get (fray_binding_root (lineup), "strategies"), id);
  const char *strategy_name = strategy ? fray_value_name (strategy) : fray_vocabulary_show (id);

  gtk_widget_set_hexpand (fray_box_add (head, fray_label_new (fray_row_get_name (side), "heading")), TRUE);
  fray_box_add (head, fray_label_new (strategy_name, "caption dim-label"));
  return head;
}

/* The grid of one side, which is filled from the top. */
typedef struct {
  GtkGrid *grid;
  guint columns;
  guint cells; /* Filled so far. */
} Slots;

static void
add_tile (Slots *slots, Tile *tile)
{
  gtk_grid_attach (slots->grid, tile_new (tile), (int) (slots->cells % slots->columns),
                   (int) (slots->cells / slots->columns), 1, 1);
  slots->cells++;
}

/* On a row of its own. */
static void
add_across (Slots *slots, GtkWidget *widget)
{
  guint row = (slots->cells + slots->columns - 1) / slots->columns;

  gtk_grid_attach (slots->grid, widget, 0, (int) row, (int) slots->columns, 1);
  slots->cells = (row + 1) * slots->columns;
}

/* @tile says which side and which wave. */
static void
add_wave (Slots *slots, const FrayWaves *waves, Tile tile)
{
  guint last = 0, members = 0;

  FRAY_VALUE_EACH (entrant, waves->entrants) {
    if (fray_waves_find (waves, entrant) == tile.wave) {
      last = MAX (last, slot_of (entrant, entrant_index));
      members++;
    }
  }
  /* Whole rows, with at least one slot free. */
  if (members >= last)
    last++;
  guint count = MIN ((last + slots->columns - 1) / slots->columns * slots->columns, MOST_SLOTS);
  for (tile.slot = 1; tile.slot <= count; tile.slot++) {
    tile.index = index_in_slot (waves, tile.wave, tile.slot);
    add_tile (slots, &tile);
  }

  /* Those who wait for a slot that another holds come last. */
  FRAY_VALUE_EACH (entrant, waves->entrants) {
    tile.slot = slot_of (entrant, entrant_index);
    tile.index = (int) entrant_index;
    if (count < MOST_SLOTS && fray_waves_find (waves, entrant) == tile.wave &&
        index_in_slot (waves, tile.wave, tile.slot) != tile.index) {
      add_tile (slots, &tile);
      count++;
    }
  }
}

/* Each under its heading, and then a button that begins one more. */
static void
add_waves (Slots *slots, const FrayWaves *waves, Tile tile)
{
  g_autoptr (GArray) numbers = fray_waves_list (waves);

  for (guint i = 0; i < MIN (numbers->len, MOST_WAVES); i++) {
    tile.wave = g_array_index (numbers, double, i);
    g_autofree char *heading = g_strdup_printf (_ ("Wave %g"), tile.wave);
    add_across (slots, fray_label_new (heading, "caption-heading dim-label"));
    add_wave (slots, waves, tile);
  }

  tile.wave = g_array_index (numbers, double, numbers->len - 1) + 1;
  tile.slot = 1;
  tile.index = -1;
  g_autofree char *name = g_strdup_printf (_ ("%s: add a wave"), fray_row_get_name (tile.side));
  GtkWidget *button = tile_button_new (&tile, gtk_label_new (_ ("Add Wave")), name);
  add_across (slots, fray_widget_add_classes (button, "flat"));
}

static GtkWidget *
side_new (FrayBinding *lineup, FrayRow *side)
{
  GtkWidget *card = fray_widget_add_classes (fray_column_box_new (6), "fold side");
  FrayWaves waves = waves_of (lineup, side);
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 4, "column-homogeneous",
                                  TRUE, "row-homogeneous", !waves.stat, NULL);
  double front =
    fray_value_number (fray_side_lookup (fray_binding_root (lineup), side, "front"), USUAL_COLUMNS);
  Slots slots = { GTK_GRID (grid), (guint) CLAMP (front, 1, MOST_COLUMNS), 0 };
  Tile tile = { lineup, side, fray_row_get_position (side), FRAY_FIRST_WAVE };
  g_autofree char *route = fray_row_dup_route (side);

  fray_box_add (card, side_head_new (lineup, side));
  fray_box_add (card, fray_side_level_new (lineup->editor, route));
  fray_box_add (card, grid);
  if (waves.stat)
    add_waves (&slots, &waves, tile);
  else
    add_wave (&slots, &waves, tile);
  return card;
}

/* The button that is where @wanted was. */
static GtkWidget *
find_tile (GtkWidget *widget, const Tile *wanted)
{
  const Tile *tile = g_object_get_data (G_OBJECT (widget), "tile");
  GtkWidget *found = NULL;

  if (tile && tile->side_position == wanted->side_position && tile->wave == wanted->wave &&
      tile->slot == wanted->slot)
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !found;
       child = gtk_widget_get_next_sibling (child))
    found = find_tile (child, wanted);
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
  Tile was_focused = focused ? *focused : (Tile){ .side_position = FRAY_NO_POSITION };

  fray_container_clear (lineup->widget);
  for (guint i = 0; i < count; i++) {
    g_autoptr (FrayRow) side = g_list_model_get_item (sides, i);
    gtk_grid_attach (GTK_GRID (lineup->widget), side_new (lineup, side), (int) i % 2, (int) i / 2, 1, 1);
  }
  gtk_widget_set_visible (lineup->widget, count > 0);

  GtkWidget *tile = find_tile (lineup->widget, &was_focused);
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
