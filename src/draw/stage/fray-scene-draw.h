/* Draws a whole stage. */
#pragma once

#include "draw/stage/fray-motion.h"

/* Draws the scene of @brush. @marks maps the id of a fighter or a card to its FrayMark. @cursor is NULL when
 * its segment is not to be animated. */
void fray_scene_draw (const FrayBrush *brush, const FrayMotion *motion, FrayCursor *cursor,
                      GHashTable *marks);
