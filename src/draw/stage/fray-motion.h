/* All that moves on the stage: bars on their way, floating numbers, and the segment being played. */
#pragma once

#include "debug/fray-cursor.h"
#include "draw/stage/fray-piece-draw.h"

typedef struct FrayMotion FrayMotion;

FrayMotion *fray_motion_new (void);
void fray_motion_free (FrayMotion *motion);

/* Forgets all, for another timeline. */
void fray_motion_reset (FrayMotion *motion);
/* Follows @cursor. Unless @animate, bars jump, and numbers and bursts stand still until the next move. */
void fray_motion_move (FrayMotion *motion, FrayCursor *cursor, gboolean animate);
/* How many numbers float. */
guint fray_motion_count_numbers (const FrayMotion *motion);
/* Lets time pass. Returns whether anything is still moving. */
gboolean fray_motion_advance (FrayMotion *motion, double seconds);

/* Sets all of @pose but its mark. @cursor is NULL when segments are not to be acted out. */
void fray_motion_pose (const FrayMotion *motion, FrayCursor *cursor, const FrayScene *scene,
                       const FrayPiece *piece, FrayPose *pose);
/* Draws what passes over the pieces: missiles, bursts and numbers. */
void fray_motion_draw (const FrayMotion *motion, FrayCursor *cursor, const FrayBrush *brush);
