/* Where the entrants of a board's draft stand. */
#include "model/fray-board-draft-private.h"

#include "model/fray-list-edit.h"
#include "schema/fray-path.h"

/* Far beyond any board, and far from overflowing. */
#define FARTHEST 100000

static FrayPiece *
piece_at (const FrayBoardDraft *draft, int piece)
{
  return &g_array_index (draft->pieces, FrayPiece, piece);
}

static int
count_pieces (const FrayBoardDraft *draft)
{
  return (int) draft->pieces->len;
}

const FrayPiece *
fray_board_draft_get_piece (const FrayBoardDraft *draft, int piece)
{
  return piece_at (draft, piece);
}

int
fray_board_draft_find_entrant (const FrayBoardDraft *draft, guint side, guint index)
{
  for (int piece = 0; piece < count_pieces (draft); piece++)
    if (piece_at (draft, piece)->side == side && index-- == 0)
      return piece;
  return FRAY_NO_PIECE;
}

guint
fray_board_draft_get_entrant_index (const FrayBoardDraft *draft, int piece)
{
  return piece - fray_board_draft_find_entrant (draft, piece_at (draft, piece)->side, 0);
}

FrayValue *
fray_board_draft_list_entrants (const FrayBoardDraft *draft, guint side)
{
  FrayValue *entrants = fray_value_new_list ();

  for (int piece = 0; piece < count_pieces (draft); piece++)
    if (piece_at (draft, piece)->side == side)
      fray_value_append (entrants, fray_value_ref (piece_at (draft, piece)->entrant));
  return entrants;
}

/* It may be off the board. */
static gboolean
read_at (const FrayBoardDraft *draft, int piece, FrayTile *tile)
{
  FrayValue *at = fray_value_get (piece_at (draft, piece)->entrant, "at");
  double x = 0, y = 0;

  if (fray_value_string (at))
    return fray_tile_parse (fray_value_string (at), tile);
  if (!fray_value_to_number (fray_value_at (at, 0), &x) || !fray_value_to_number (fray_value_at (at, 1), &y))
    return FALSE;
  *tile = (FrayTile){ (int) CLAMP (x, -FARTHEST, FARTHEST), (int) CLAMP (y, -FARTHEST, FARTHEST) };
  return TRUE;
}

/* Takes @value; NULL removes. */
static void
set_key (FrayBoardDraft *draft, int piece, const char *key, FrayValue *value)
{
  g_autoptr (FrayValue) old = piece_at (draft, piece)->entrant;
  g_autoptr (FrayValue) as_map = fray_entrant_copy (old);

  piece_at (draft, piece)->entrant = fray_map_with (as_map, key, value);
}

static void
set_cell (FrayBoardDraft *draft, int piece, FrayTile tile)
{
  FrayValue *at = fray_value_new_list ();

  fray_value_append (at, fray_value_new_number (tile.x));
  fray_value_append (at, fray_value_new_number (tile.y));
  set_key (draft, piece, "at", at);
}

gboolean
fray_board_draft_get_cell (const FrayBoardDraft *draft, int piece, FrayTile *tile)
{
  return read_at (draft, piece, tile) && fray_geometry_contains (&draft->grid, *tile);
}

gboolean
fray_board_draft_is_on_field (const FrayBoardDraft *draft, int piece)
{
  const char *place = fray_value_get_string (piece_at (draft, piece)->entrant, "place");

  return !place || g_str_equal (place, "field");
}

int
fray_board_draft_find_piece (const FrayBoardDraft *draft, FrayTile tile)
{
  int waiting = FRAY_NO_PIECE;

  /* From the last, which is drawn on top. */
  for (int piece = count_pieces (draft) - 1; piece >= 0; piece--) {
    FrayTile own;

    if (!fray_board_draft_get_cell (draft, piece, &own) || !fray_tile_equal (own, tile))
      continue;
    if (fray_board_draft_is_on_field (draft, piece))
      return piece;
    waiting = MAX (waiting, piece);
  }
  return waiting;
}

/* Gives @piece the free cell nearest to @wanted, or of several the first in reading order. */
static gboolean
place_near (FrayBoardDraft *draft, int piece, FrayTile wanted)
{
  const FrayGeometry *grid = &draft->grid;
  g_autofree guint8 *is_taken = g_new0 (guint8, (gsize) grid->width * grid->height);
  int best = -1, least = G_MAXINT;
  FrayTile tile;

  for (int other = 0; other < count_pieces (draft); other++)
    if (other != piece && fray_board_draft_get_cell (draft, other, &tile))
      is_taken[fray_geometry_index (grid, tile)] = TRUE;
  wanted = (FrayTile){ CLAMP (wanted.x, 0, grid->width - 1), CLAMP (wanted.y, 0, grid->height - 1) };
  for (int i = 0; i < grid->width * grid->height; i++) {
    tile = fray_geometry_tile (grid, i);
    int distance = fray_geometry_distance (grid, wanted, tile);

    if (distance < least && !is_taken[i] && !fray_board_draft_blocks (draft, tile)) {
      best = i;
      least = distance;
    }
  }
  if (best >= 0)
    set_cell (draft, piece, fray_geometry_tile (grid, best));
  return best >= 0;
}

/* The cell of the first of its side that has one. Failing that, the middle of the left, right, top or bottom
 * edge. */
static FrayTile
find_home (const FrayBoardDraft *draft, int piece)
{
  int right = draft->grid.width - 1, bottom = draft->grid.height - 1;
  const FrayTile edges[] = {
    { 0, bottom / 2 }, { right, bottom / 2 }, { right / 2, 0 }, { right / 2, bottom }
  };
  guint side = piece_at (draft, piece)->side;
  FrayTile tile;

  for (int other = 0; other < count_pieces (draft); other++)
    if (other != piece && piece_at (draft, other)->side == side &&
        fray_board_draft_get_cell (draft, other, &tile))
      return tile;
  return edges[side % G_N_ELEMENTS (edges)];
}

gboolean
fray_board_draft_place (FrayBoardDraft *draft, int piece)
{
  return place_near (draft, piece, find_home (draft, piece));
}

static gboolean
is_unplaced (const FrayBoardDraft *draft, int piece)
{
  FrayTile tile;

  return fray_board_draft_is_on_field (draft, piece) && !fray_board_draft_get_cell (draft, piece, &tile);
}

guint
fray_board_draft_count_unplaced (const FrayBoardDraft *draft)
{
  guint count = 0;

  for (int piece = 0; piece < count_pieces (draft); piece++)
    count += is_unplaced (draft, piece);
  return count;
}

void
fray_board_draft_place_all (FrayBoardDraft *draft)
{
  for (int piece = 0; piece < count_pieces (draft); piece++)
    if (is_unplaced (draft, piece) && !fray_board_draft_place (draft, piece))
      return;
}

gboolean
fray_board_draft_move (FrayBoardDraft *draft, int piece, FrayTile tile)
{
  int other = fray_board_draft_find_piece (draft, tile);
  FrayTile from = tile;
  gboolean had_cell = fray_board_draft_get_cell (draft, piece, &from);

  if (fray_board_draft_blocks (draft, tile))
    return FALSE;
  if (had_cell && fray_tile_equal (from, tile))
    return TRUE;
  set_cell (draft, piece, tile);
  if (other == FRAY_NO_PIECE)
    return TRUE;
  place_near (draft, other, had_cell ? from : tile);
  return TRUE;
}

void
fray_board_draft_shift_pieces (FrayBoardDraft *draft, FrayTile shift)
{
  FrayTile tile;

  for (int piece = 0; (shift.x || shift.y) && piece < count_pieces (draft); piece++)
    if (read_at (draft, piece, &tile))
      set_cell (draft, piece, (FrayTile){ tile.x + shift.x, tile.y + shift.y });
  for (int piece = 0; piece < count_pieces (draft); piece++)
    if (read_at (draft, piece, &tile) && !fray_geometry_contains (&draft->grid, tile) &&
        !place_near (draft, piece, tile))
      set_key (draft, piece, "at", NULL);
}

void
fray_board_draft_clear_own_cells (FrayBoardDraft *draft)
{
  FrayValue *sides = fray_value_get (fray_path_get (draft->root, draft->route), "sides");

  for (int piece = 0; piece < count_pieces (draft); piece++)
    if (fray_value_get (piece_at (draft, piece)->entrant, "at") &&
        fray_value_get (fray_value_at (sides, piece_at (draft, piece)->side), "fighters"))
      set_key (draft, piece, "at", NULL);
}

/* An entrant that gives no slot has that of its position. */
static double
get_slot (const FrayBoardDraft *draft, int piece)
{
  return fray_value_get_number (piece_at (draft, piece)->entrant, "slot",
                                fray_board_draft_get_entrant_index (draft, piece) + 1);
}

void
fray_board_draft_add_fighter (FrayBoardDraft *draft, guint side, const char *fighter, FrayTile tile)
{
  double slot = 1;
  int piece = 0;

  for (; piece < count_pieces (draft) && piece_at (draft, piece)->side <= side; piece++)
    if (piece_at (draft, piece)->side == side)
      slot = MAX (slot, get_slot (draft, piece) + 1);
  g_array_insert_vals (draft->pieces, piece, &(FrayPiece){ side, fray_value_new_string (fighter) }, 1);
  if (slot > get_slot (draft, piece))
    set_key (draft, piece, "slot", fray_value_new_number (slot));
  place_near (draft, piece, tile);
}

/* Those who stood by their position in the list keep their slots. */
void
fray_board_draft_remove_fighter (FrayBoardDraft *draft, int piece)
{
  guint side = piece_at (draft, piece)->side;

  for (int later = piece + 1; later < count_pieces (draft) && piece_at (draft, later)->side == side; later++)
    set_key (draft, later, "slot", fray_value_new_number (get_slot (draft, later)));
  g_array_remove_index (draft->pieces, piece);
}
