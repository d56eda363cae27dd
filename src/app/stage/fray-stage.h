/* The fighters, or the card table, at the cursor. Emits "picked" with the id of a fighter or card clicked. */
#pragma once

#include "app/stage/fray-canvas.h"
#include "record/fray-answer.h"

#define FRAY_TYPE_STAGE (fray_stage_get_type ())
G_DECLARE_FINAL_TYPE (FrayStage, fray_stage, FRAY, STAGE, FrayCanvas)

/* Marks what can be picked for @answer, what is picked and what is refused. NULL for no marks. */
void fray_stage_mark (FrayStage *stage, const FrayAnswer *answer);
