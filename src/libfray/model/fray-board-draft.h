/* An encounter's board and the cells of its entrants, as a copy to paint on. Nothing changes in the pack
 * until the draft is written, so that a whole stroke is one edit.
 *
 * The board may have errors, and may be inherited. Writing makes what has changed the encounter's own. */
#pragma once

#include "base/fray-geometry.h"
#include "base/fray-value.h"

#define FRAY_NO_PIECE (-1)

/* An entrant. */
typedef struct {
  guint side;
  FrayValue *entrant;
} FrayPiece;

typedef struct {
  FrayValue *root; /* The pack that it was made from. */
  char *route;     /* Of the encounter or test. */
  FrayGeometry grid;
  gunichar *cells;   /* In reading order; 0 where a row is too short. */
  FrayValue *legend; /* As in the pack. */
  FrayValue *sides;  /* Each with the `id`, `name` and `fighters` that it has or inherits. */
  GArray *pieces;    /* Of FrayPiece, side by side. */

  /* Private. */
  FrayValue *board;
  gboolean is_repainted;
} FrayBoardDraft;

/* The board that the encounter or test at @route has or inherits. Borrowed, or NULL. */
FrayValue *fray_board_find (FrayValue *root, const char *route);
/* A new root in which it has an empty board of @shape, with its fighters on it. A pack that has no open
 * terrain gains some. */
FrayValue *fray_board_add (FrayValue *root, const char *route, FrayGeometryShape shape);
/* A new root in which it has no board of its own, and its entrants no cells. */
FrayValue *fray_board_remove (FrayValue *root, const char *route);

/* NULL if there is no board, or one too large to be edited. */
FrayBoardDraft *fray_board_draft_new (FrayValue *root, const char *route);
void fray_board_draft_free (FrayBoardDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayBoardDraft, fray_board_draft_free)

/* Both are new: the board as it now is, and the pack with all the changes. */
FrayValue *fray_board_draft_dup_board (const FrayBoardDraft *draft);
FrayValue *fray_board_draft_write (const FrayBoardDraft *draft);

/* Terrain. It goes by id, and the legend gains a character for any that is new to it. */

/* NULL where the legend does not say. */
const char *fray_board_draft_get_terrain (const FrayBoardDraft *draft, FrayTile tile);
gboolean fray_board_draft_blocks (const FrayBoardDraft *draft, FrayTile tile);
/* All within @radius of the line from @from to @to. */
void fray_board_draft_brush (FrayBoardDraft *draft, FrayTile from, FrayTile to, int radius,
                             const char *terrain);
void fray_board_draft_rectangle (FrayBoardDraft *draft, FrayTile corner, FrayTile opposite,
                                 const char *terrain);
/* The patch that @tile is in. On squares, a patch is joined by edges alone. */
void fray_board_draft_fill (FrayBoardDraft *draft, FrayTile tile, const char *terrain);
void fray_board_draft_set_shape (FrayBoardDraft *draft, FrayGeometryShape shape);
/* Each of @anchor's x and y says where the old map lies in the new: 0 first, 1 in the middle, 2 last. New
 * cells get the commonest open terrain, and a fighter whose cell is cut off gets the nearest free one. */
void fray_board_draft_resize (FrayBoardDraft *draft, int width, int height, FrayTile anchor);

/* Fighters. A piece goes by its position among the draft's. */

const FrayPiece *fray_board_draft_get_piece (const FrayBoardDraft *draft, int piece);
/* The piece for entrant @index of @side, or FRAY_NO_PIECE; and back. */
int fray_board_draft_find_entrant (const FrayBoardDraft *draft, guint side, guint index);
guint fray_board_draft_get_entrant_index (const FrayBoardDraft *draft, int piece);
/* FALSE if it has no cell on the board. */
gboolean fray_board_draft_get_cell (const FrayBoardDraft *draft, int piece, FrayTile *tile);
gboolean fray_board_draft_is_on_field (const FrayBoardDraft *draft, int piece);
/* One on the field comes before one that waits. FRAY_NO_PIECE if there is neither. */
int fray_board_draft_find_piece (const FrayBoardDraft *draft, FrayTile tile);

/* Onto another's cell, the two change places. FALSE, with nothing done, if @tile blocks. */
gboolean fray_board_draft_move (FrayBoardDraft *draft, int piece, FrayTile tile);
/* Gives it the free cell nearest to the rest of its side. FALSE if none is free. */
gboolean fray_board_draft_place (FrayBoardDraft *draft, int piece);
/* How many on the field have no cell. The second places each of those. */
guint fray_board_draft_count_unplaced (const FrayBoardDraft *draft);
void fray_board_draft_place_all (FrayBoardDraft *draft);
void fray_board_draft_add_fighter (FrayBoardDraft *draft, guint side, const char *fighter, FrayTile tile);
void fray_board_draft_remove_fighter (FrayBoardDraft *draft, int piece);
