/* What fray-board-pieces.c does for fray-board-draft.c. */
#pragma once

#include "model/fray-board-draft.h"

/* A new list of the entrants of @side, as they now are. */
FrayValue *fray_board_draft_list_entrants (const FrayBoardDraft *draft, guint side);
/* Moves every piece by @shift. One that lands off the board gets the nearest free cell. */
void fray_board_draft_shift_pieces (FrayBoardDraft *draft, FrayTile shift);
/* Takes `at` from the entrants that the encounter lists itself. */
void fray_board_draft_clear_own_cells (FrayBoardDraft *draft);
