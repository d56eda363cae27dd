/* Reads a board into a draft, paints it, and writes it back. fray-board-pieces.c moves its fighters. */
#include "model/fray-board-draft-private.h"

#include "model/fray-legend.h"
#include "model/fray-list-edit.h"
#include "model/fray-route.h"
#include "schema/fray-lineage.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

/* A board that is somewhat too large can still be cut down to size. */
#define LONGEST_SIDE (4 * FRAY_MAX_BOARD_SIDE)
#define FIRST_WIDTH 10
#define FIRST_HEIGHT 8

static const char *const shape_words[] = {
  [FRAY_GEOMETRY_SQUARE] = "square", [FRAY_GEOMETRY_SQUARE8] = "square8", [FRAY_GEOMETRY_HEX] = "hex"
};

/* Reading */

/* The row at @route, and then the encounters that it takes from. */
static GPtrArray *
list_lineage (FrayValue *root, const char *route)
{
  GPtrArray *rows = g_ptr_array_new ();
  FrayValue *row = fray_path_get (root, route), *encounters = fray_value_get (root, "encounters");
  const char *parent =
    fray_value_get_string (row, fray_route_within (route, "tests") ? "encounter" : "extends");
  FrayLineage lineage = fray_lineage_of (encounters, fray_value_find (encounters, parent));

  g_ptr_array_add (rows, row);
  for (guint i = 0; i < lineage.length; i++)
    g_ptr_array_add (rows, lineage.rows[i]);
  return rows;
}

/* What the first of @rows that has @key gives for it; with @side, what that side of it gives. */
static FrayValue *
inherit (const GPtrArray *rows, const char *side, const char *key)
{
  for (guint i = 0; i < rows->len; i++) {
    FrayValue *holder =
      side ? fray_value_find (fray_value_get (rows->pdata[i], "sides"), side) : rows->pdata[i];

    if (fray_value_get (holder, key))
      return fray_value_get (holder, key);
  }
  return NULL;
}

FrayValue *
fray_board_find (FrayValue *root, const char *route)
{
  g_autoptr (GPtrArray) rows = list_lineage (root, route);
  FrayValue *board = inherit (rows, NULL, "board");

  return fray_value_kind (board) == FRAY_VALUE_MAP ? board : NULL;
}

static FrayValue *
as_list (FrayValue *value)
{
  return fray_value_kind (value) == FRAY_VALUE_LIST ? value : NULL;
}

static void
read_sides (FrayBoardDraft *draft)
{
  g_autoptr (GPtrArray) rows = list_lineage (draft->root, draft->route);

  draft->sides = fray_value_new_list ();
  FRAY_VALUE_EACH (given, as_list (inherit (rows, NULL, "sides"))) {
    const char *id = fray_value_get_string (given, "id");
    FrayValue *entrants = id ? as_list (inherit (rows, id, "fighters")) : NULL;
    FrayValue *side = fray_value_append (draft->sides, fray_value_new_map ());

    fray_value_add_string (side, "id", id);
    fray_value_add (side, "name", id ? fray_value_ref (inherit (rows, id, "name")) : NULL);
    fray_value_add (side, "fighters", entrants ? fray_value_ref (entrants) : fray_value_new_list ());
    FRAY_VALUE_EACH (entrant, entrants)
      g_array_append_vals (draft->pieces, &(FrayPiece){ given_index, fray_value_ref (entrant) }, 1);
  }
}

static void
read_cells (FrayBoardDraft *draft, FrayValue *rows)
{
  draft->cells = g_new0 (gunichar, (gsize) draft->grid.width * draft->grid.height);
  FRAY_VALUE_EACH (row, rows) {
    FrayTile tile = { 0, (int) row_index };

    for (const char *at = fray_value_string (row); at && *at; at = g_utf8_next_char (at), tile.x++)
      draft->cells[fray_geometry_index (&draft->grid, tile)] = g_utf8_get_char (at);
  }
}

static void
clear_piece (gpointer piece)
{
  fray_value_unref (((FrayPiece *) piece)->entrant);
}

FrayBoardDraft *
fray_board_draft_new (FrayValue *root, const char *route)
{
  FrayValue *board = fray_board_find (root, route);
  FrayValue *rows = as_list (fray_value_get (board, "rows")), *legend = fray_value_get (board, "legend");
  glong width = 1, height = MAX (fray_value_length (rows), 1);

  FRAY_VALUE_EACH (row, rows)
    if (fray_value_string (row))
      width = MAX (width, g_utf8_strlen (fray_value_string (row), -1));
  if (!board || MAX (width, height) > LONGEST_SIDE)
    return NULL;

  FrayBoardDraft *draft = g_new0 (FrayBoardDraft, 1);
  draft->root = fray_value_ref (root);
  draft->route = g_strdup (route);
  draft->board = board;
  draft->grid = (FrayGeometry){ fray_geometry_shape_from_word (fray_value_get_string (board, "shape")),
                                (int) width, (int) height };
  draft->legend =
    fray_value_kind (legend) == FRAY_VALUE_MAP ? fray_value_ref (legend) : fray_value_new_map ();
  draft->pieces = g_array_new (FALSE, FALSE, sizeof (FrayPiece));
  g_array_set_clear_func (draft->pieces, clear_piece);
  read_cells (draft, rows);
  read_sides (draft);
  return draft;
}

void
fray_board_draft_free (FrayBoardDraft *draft)
{
  g_array_unref (draft->pieces);
  fray_value_unref (draft->sides);
  fray_value_unref (draft->legend);
  fray_value_unref (draft->root);
  g_free (draft->cells);
  g_free (draft->route);
  g_free (draft);
}

static const char *
look_up (const FrayBoardDraft *draft, gunichar character)
{
  char key[8] = "";

  g_unichar_to_utf8 (character, key);
  return character ? fray_value_get_string (draft->legend, key) : NULL;
}

const char *
fray_board_draft_get_terrain (const FrayBoardDraft *draft, FrayTile tile)
{
  return look_up (draft, draft->cells[fray_geometry_index (&draft->grid, tile)]);
}

static gboolean
terrain_blocks (FrayValue *root, const char *id)
{
  FrayValue *table = fray_value_get (root, "terrain");
  FrayLineage lineage = fray_lineage_of (table, fray_value_find (table, id));

  return fray_value_bool (fray_lineage_get (&lineage, "blocks"));
}

gboolean
fray_board_draft_blocks (const FrayBoardDraft *draft, FrayTile tile)
{
  return terrain_blocks (draft->root, fray_board_draft_get_terrain (draft, tile));
}

/* Writing */

/* The commonest character that does not block, for cells that have none yet. */
static gunichar
find_ground (const FrayBoardDraft *draft)
{
  gunichar best = '.';
  int most = -1;

  FRAY_VALUE_EACH (id, draft->legend) {
    gunichar character = g_utf8_get_char (fray_value_key_at (draft->legend, id_index));
    int count = 0;

    for (int i = 0; i < draft->grid.width * draft->grid.height; i++)
      count += draft->cells[i] == character;
    if (character && count > most && !terrain_blocks (draft->root, fray_value_string (id))) {
      best = character;
      most = count;
    }
  }
  return best;
}

/* Short rows are made up to the rest. */
static FrayValue *
write_rows (const FrayBoardDraft *draft)
{
  FrayValue *rows = fray_value_new_list ();
  g_autoptr (GString) row = g_string_new (NULL);
  gunichar ground = find_ground (draft);

  for (int i = 0; i < draft->grid.width * draft->grid.height; i++) {
    g_string_append_unichar (row, draft->cells[i] ? draft->cells[i] : ground);
    if ((i + 1) % draft->grid.width == 0) {
      fray_value_append (rows, fray_value_new_string (row->str));
      g_string_truncate (row, 0);
    }
  }
  return rows;
}

static gboolean
rows_have (FrayValue *rows, const char *character)
{
  FRAY_VALUE_EACH (row, as_list (rows))
    if (fray_value_string (row) && strstr (fray_value_string (row), character))
      return TRUE;
  return FALSE;
}

/* Drops each character whose last cell has been painted over, so that its terrain is no longer in use, and
 * each spare one that names no terrain. */
static FrayValue *
write_legend (const FrayBoardDraft *draft, FrayValue *rows)
{
  FrayValue *legend = fray_value_new_map (), *terrain = as_list (fray_value_get (draft->root, "terrain"));

  FRAY_VALUE_EACH (id, draft->legend) {
    const char *character = fray_value_key_at (draft->legend, id_index);
    gboolean was_spare = !rows_have (fray_value_get (draft->board, "rows"), character);

    if (rows_have (rows, character) || (was_spare && fray_value_find (terrain, fray_value_string (id))))
      fray_value_add (legend, character, fray_value_ref (id));
  }
  return legend;
}

FrayValue *
fray_board_draft_dup_board (const FrayBoardDraft *draft)
{
  if (!draft->is_repainted)
    return fray_value_ref (draft->board);

  FrayValue *board = fray_value_copy (draft->board), *rows = write_rows (draft);
  fray_value_put (board, "shape", fray_value_new_string (shape_words[draft->grid.shape]));
  fray_value_put (board, "legend", write_legend (draft, rows));
  fray_value_put (board, "rows", rows);
  return board;
}

/* A row that inherits its sides gets a list of their ids, so that each still inherits the rest. */
static FrayValue *
copy_own_sides (const FrayBoardDraft *draft, FrayValue *row)
{
  if (as_list (fray_value_get (row, "sides")))
    return fray_value_copy (fray_value_get (row, "sides"));

  FrayValue *sides = fray_value_new_list ();
  FRAY_VALUE_EACH (side, draft->sides)
    fray_value_add_string (fray_value_append (sides, fray_value_new_map ()), "id",
                           fray_value_get_string (side, "id"));
  return sides;
}

FrayValue *
fray_board_draft_write (const FrayBoardDraft *draft)
{
  FrayValue *row = fray_value_copy (fray_path_get (draft->root, draft->route));
  g_autoptr (FrayValue) sides = copy_own_sides (draft, row);
  gboolean have_sides_changed = FALSE;

  if (draft->is_repainted)
    fray_value_put (row, "board", fray_board_draft_dup_board (draft));
  FRAY_VALUE_EACH (side, draft->sides) {
    g_autoptr (FrayValue) entrants = fray_board_draft_list_entrants (draft, side_index);

    if (fray_value_equal (entrants, fray_value_get (side, "fighters")))
      continue;
    fray_value_replace_at (
      sides, side_index,
      fray_map_with (fray_value_at (sides, side_index), "fighters", fray_value_ref (entrants)));
    have_sides_changed = TRUE;
  }
  if (have_sides_changed)
    fray_value_put (row, "sides", g_steal_pointer (&sides));
  return fray_path_set (draft->root, draft->route, row, NULL);
}

/* Painting */

static gunichar
need_character (FrayBoardDraft *draft, const char *id)
{
  if (!fray_legend_find (draft->legend, id)) {
    g_autoptr (FrayValue) terrain = fray_terrain_describe (draft->root, id);
    g_autoptr (FrayValue) old = draft->legend;
    g_autofree char *character =
      fray_legend_pick_character (old, fray_value_get (draft->board, "rows"), terrain);

    draft->legend = fray_map_with (old, character, fray_value_new_string (id));
  }
  return g_utf8_get_char (fray_legend_find (draft->legend, id));
}

static void
paint (FrayBoardDraft *draft, FrayTile tile, gunichar character)
{
  if (!fray_geometry_contains (&draft->grid, tile))
    return;

  gunichar *cell = &draft->cells[fray_geometry_index (&draft->grid, tile)];
  draft->is_repainted |= *cell != character;
  *cell = character;
}

static void
dab (FrayBoardDraft *draft, FrayTile center, int radius, gunichar character)
{
  for (int y = center.y - radius; y <= center.y + radius; y++)
    for (int x = center.x - radius; x <= center.x + radius; x++)
      if (fray_geometry_contains (&draft->grid, (FrayTile){ x, y }) &&
          fray_geometry_distance (&draft->grid, center, (FrayTile){ x, y }) <= radius)
        paint (draft, (FrayTile){ x, y }, character);
}

void
fray_board_draft_brush (FrayBoardDraft *draft, FrayTile from, FrayTile to, int radius, const char *terrain)
{
  gunichar character = need_character (draft, terrain);
  int length = fray_geometry_line_length (&draft->grid, from, to);

  dab (draft, from, radius, character);
  for (int step = 1; step <= length; step++) {
    FrayTile tile = fray_geometry_line_tile (&draft->grid, from, to, step, FRAY_LEAN_FIRST);

    /* Along the edge of a hex map, the line runs between a cell and none. */
    if (!fray_geometry_contains (&draft->grid, tile))
      tile = fray_geometry_line_tile (&draft->grid, from, to, step, FRAY_LEAN_LAST);
    dab (draft, tile, radius, character);
  }
}

void
fray_board_draft_rectangle (FrayBoardDraft *draft, FrayTile corner, FrayTile opposite, const char *terrain)
{
  gunichar character = need_character (draft, terrain);

  for (int y = MIN (corner.y, opposite.y); y <= MAX (corner.y, opposite.y); y++)
    for (int x = MIN (corner.x, opposite.x); x <= MAX (corner.x, opposite.x); x++)
      paint (draft, (FrayTile){ x, y }, character);
}

void
fray_board_draft_fill (FrayBoardDraft *draft, FrayTile tile, const char *terrain)
{
  gunichar character = need_character (draft, terrain);
  gunichar old = draft->cells[fray_geometry_index (&draft->grid, tile)];
  g_autoptr (GArray) patch = g_array_new (FALSE, FALSE, sizeof (FrayTile));
  FrayGeometry by_edges = draft->grid;

  if (old == character)
    return;
  if (by_edges.shape == FRAY_GEOMETRY_SQUARE8)
    by_edges.shape = FRAY_GEOMETRY_SQUARE;
  paint (draft, tile, character);
  g_array_append_val (patch, tile);
  for (guint i = 0; i < patch->len; i++) {
    FrayTile next[FRAY_MAX_NEIGHBOURS];
    guint count = fray_geometry_neighbours (&by_edges, g_array_index (patch, FrayTile, i), next);

    for (guint k = 0; k < count; k++) {
      if (draft->cells[fray_geometry_index (&draft->grid, next[k])] != old)
        continue;
      paint (draft, next[k], character);
      g_array_append_val (patch, next[k]);
    }
  }
}

void
fray_board_draft_set_shape (FrayBoardDraft *draft, FrayGeometryShape shape)
{
  draft->is_repainted |= shape != draft->grid.shape;
  draft->grid.shape = shape;
}

void
fray_board_draft_resize (FrayBoardDraft *draft, int width, int height, FrayTile anchor)
{
  FrayGeometry old = draft->grid;
  FrayTile shift = { (width - old.width) * anchor.x / 2, (height - old.height) * anchor.y / 2 };

  if (width == old.width && height == old.height)
    return;
  /* A row of hexes that changed from odd to even would slide past its neighbours. */
  if (old.shape == FRAY_GEOMETRY_HEX)
    shift.y -= shift.y % 2;

  gunichar ground = find_ground (draft);
  g_autofree gunichar *old_cells = draft->cells;
  draft->grid = (FrayGeometry){ old.shape, width, height };
  draft->cells = g_new (gunichar, (gsize) width * height);
  draft->is_repainted = TRUE;
  for (int i = 0; i < width * height; i++) {
    FrayTile tile = fray_geometry_tile (&draft->grid, i), source = { tile.x - shift.x, tile.y - shift.y };

    draft->cells[i] =
      fray_geometry_contains (&old, source) ? old_cells[fray_geometry_index (&old, source)] : ground;
  }
  fray_board_draft_shift_pieces (draft, shift);
}

/* Adding and removing */

static const char *
find_open_terrain (FrayValue *root)
{
  FRAY_VALUE_EACH (row, as_list (fray_value_get (root, "terrain"))) {
    const char *id = fray_value_get_string (row, "id");

    if (id && !fray_value_get_bool (row, "abstract") && !terrain_blocks (root, id))
      return id;
  }
  return NULL;
}

static gboolean
is_id_taken (FrayValue *root, const char *id)
{
  FRAY_VALUE_EACH (table, root)
    if (fray_value_index (table, id) >= 0)
      return TRUE;
  return FALSE;
}

static FrayValue *
add_terrain (FrayValue *rows, FrayValue *root, const char *stem, const char *name, const char *look)
{
  FrayValue *row = fray_value_append (rows, fray_value_new_map ());
  g_autofree char *id = g_strdup (stem);

  for (guint number = 2; is_id_taken (root, id); number++) {
    g_free (id);
    id = g_strdup_printf ("%s_%u", stem, number);
  }
  fray_value_add_string (row, "id", id);
  fray_value_add_string (row, "name", name);
  fray_value_add_string (row, "look", look);
  return row;
}

/* A new root that has some terrain to stand on. */
static FrayValue *
need_open_terrain (FrayValue *root)
{
  FrayValue *old = as_list (fray_value_get (root, "terrain"));

  if (find_open_terrain (root))
    return fray_value_ref (root);

  FrayValue *rows = old ? fray_value_copy (old) : fray_value_new_list ();
  add_terrain (rows, root, "plain", C_ ("terrain", "Plain"), "grass");
  if (fray_value_length (old) == 0) {
    FrayValue *wall = add_terrain (rows, root, "wall", C_ ("terrain", "Wall"), "wall");

    fray_value_add (wall, "blocks", fray_value_new_bool (TRUE));
    fray_value_add (wall, "blocks_sight", fray_value_new_bool (TRUE));
  }
  return fray_path_set (root, "terrain", rows, NULL);
}

FrayValue *
fray_board_add (FrayValue *root, const char *route, FrayGeometryShape shape)
{
  g_autoptr (FrayValue) with_terrain = need_open_terrain (root);
  g_autofree char *place = fray_route_key (route, "board");
  FrayValue *board = fray_value_new_map ();

  fray_value_add_string (board, "shape", shape_words[shape]);
  fray_value_add_string (fray_value_add (board, "legend", fray_value_new_map ()), ".",
                         find_open_terrain (with_terrain));

  g_autoptr (FrayValue) with_board = fray_path_set (with_terrain, place, board, NULL);
  g_autoptr (FrayBoardDraft) draft = fray_board_draft_new (with_board, route);
  if (!draft)
    return NULL;
  fray_board_draft_resize (draft, FIRST_WIDTH, FIRST_HEIGHT, (FrayTile){ 0, 0 });
  fray_board_draft_place_all (draft);
  return fray_board_draft_write (draft);
}

FrayValue *
fray_board_remove (FrayValue *root, const char *route)
{
  g_autofree char *place = fray_route_key (route, "board");
  g_autoptr (FrayValue) without = fray_path_set (root, place, NULL, NULL);
  g_autoptr (FrayBoardDraft) draft = fray_board_draft_new (root, route);

  /* The cells are still of use on a board that it inherits. */
  if (!draft || fray_board_find (without, route))
    return g_steal_pointer (&without);
  fray_board_draft_clear_own_cells (draft);

  g_autoptr (FrayValue) cleared = fray_board_draft_write (draft);
  return fray_path_set (cleared, place, NULL, NULL);
}
