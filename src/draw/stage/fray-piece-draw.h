/* How each piece of a scene looks. */
#pragma once

#include "draw/stage/fray-scene.h"

typedef struct FrayBoardMarks FrayBoardMarks; /* See fray-board-draw.h. */

typedef struct {
  cairo_t *cr;
  PangoLayout *layout;
  const FrayPalette *palette;
  GHashTable *portraits;
  const FrayScene *scene;
  GArray *readings;                  /* Gets a FrayReading for each bar and chip that is drawn. */
  const FrayBoardMarks *board_marks; /* Or NULL. */
} FrayBrush;

/* @size, or in a plain scene the least that its text may have, if that is more. */
double fray_brush_limit_size (const FrayBrush *brush, double size);
/* Whether all of @text shows in @box. */
gboolean fray_brush_fits (const FrayBrush *brush, const char *text, FrayBox box, FrayTextStyle style);
/* @style, made smaller as far as it must and may be for all of @text to show in @box. */
FrayTextStyle fray_brush_shrink (const FrayBrush *brush, const char *text, FrayBox box, FrayTextStyle style);

/* Where the stat or effect `id` of a fighter is shown. */
typedef struct {
  FrayBox box;
  const char *fighter, *id;
} FrayReading;

typedef enum {
  FRAY_MARK_NONE,
  FRAY_MARK_ACTING,
  FRAY_MARK_PICKABLE,
  FRAY_MARK_PICKED,
  FRAY_MARK_REFUSED,
} FrayMark;

/* How a piece departs from standing still. */
typedef struct {
  FrayMark mark;
  double dx, dy, scale, opacity; /* Of a fighter's emblem. */
  double flash;                  /* From 0 to 1, just after a hit. */
  const double *fills;           /* What its bars show on their way to the truth, or NULL. */
} FrayPose;

void fray_piece_draw (const FrayBrush *brush, const FrayPiece *piece, const FrayPose *pose);
/* A fighter's emblem is drawn apart, so that one on the move passes over all else. */
void fray_piece_draw_emblem (const FrayBrush *brush, const FrayPiece *piece, const FrayPose *pose);
/* @index is its place among the fighter's bars. One that is high enough has its figures. */
void fray_piece_draw_bar (const FrayBrush *brush, const FrayEntity *fighter, const FrayTrack *bar,
                          guint index, FrayBox box, const FrayPose *pose);
/* Where a fighter's, token's or pawn's emblem rests. */
FrayBox fray_piece_emblem_box (const FrayScene *scene, const FrayPiece *piece);

/* An intent or a gauge. */
void fray_sign_draw (const FrayBrush *brush, const FrayPiece *piece);
/* A card, its icon, or a pile of cards. */
void fray_card_draw (const FrayBrush *brush, const FrayPiece *piece);
