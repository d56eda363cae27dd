/* Draws a scene's board: the map, what a person is shown on it while choosing, and the pawns. */
#pragma once

#include "draw/stage/fray-map-draw.h"
#include "draw/stage/fray-piece-draw.h"
#include "draw/stage/fray-scene-board.h"

/* What the window adds. Each array of flags has one for each cell, and may be NULL. */
struct FrayBoardMarks {
  FrayMapCache *cache;
  int scale_factor;
  guint8 *offered, *picked, *threatened, *area;
  GArray *path; /* Of int, or NULL. */
  int cursor;   /* Or FRAY_MAP_NO_CELL. */
};

/* All that lies under the pawns. */
void fray_board_draw_ground (const FrayBrush *brush);
/* The path and the cursor. */
void fray_board_draw_pointers (const FrayBrush *brush);

/* A pawn's cell, which shows whether it acts or can be picked. */
void fray_pawn_draw_base (const FrayBrush *brush, const FrayPiece *piece, const FrayPose *pose);
/* Its emblem, health and effects, which move as one. */
void fray_pawn_draw (const FrayBrush *brush, const FrayPiece *piece, const FrayPose *pose);
/* Where its emblem rests. */
FrayBox fray_pawn_get_emblem_box (const FrayScene *scene, const FrayPiece *piece);
