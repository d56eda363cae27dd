/* The fighters, the card table or the board, at the cursor. Emits "picked" with the id of a fighter or card
 * clicked.
 *
 * On a board it emits "chosen" with the FrayRunOption of a cell that is clicked, or with NULL to pass;
 * "taken-back" for a click of the other button, and "foreseen" when the forecast may be another. */
#pragma once

#include "app/stage/fray-canvas.h"
#include "record/fray-answer.h"

#define FRAY_TYPE_STAGE (fray_stage_get_type ())
G_DECLARE_FINAL_TYPE (FrayStage, fray_stage, FRAY, STAGE, FrayCanvas)

/* Marks what can be picked for @answer, what is picked and what is refused. NULL for no marks. */
void fray_stage_mark (FrayStage *stage, const FrayAnswer *answer);

/* The beat that it shows, which is behind the cursor while it is held. */
guint fray_stage_get_beat (FrayStage *stage);

/* The rest is for a board. */

/* Shows what would come of @option, which is of the marked answer's question; or with NULL, of none. */
void fray_stage_point_at (FrayStage *stage, const FrayRunOption *option);
/* The forecast of @option in words. It is empty unless that is the one that shows. */
char *fray_stage_describe_forecast (FrayStage *stage, const FrayRunOption *option);
/* Whether a question shows all that the enemy threatens, or only that part where one could walk. */
void fray_stage_show_threats (FrayStage *stage, gboolean shows);
/* Gives the middle of a cell, in the widget. FALSE if that is out of sight. */
gboolean fray_stage_locate_cell (FrayStage *stage, int column, int row, double *x, double *y);
