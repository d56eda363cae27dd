/* The options of a question that are cells of a board. */
#pragma once

#include "base/fray-geometry.h"
#include "record/fray-run.h"

/* Whether the subject of @option is a cell. If so @tile gets it, unless that is NULL. */
static inline gboolean
fray_option_get_tile (const FrayRunOption *option, FrayTile *tile)
{
  FrayTile unwanted;

  return g_str_equal (option->kind, "cell") && fray_tile_parse (option->subject, tile ? tile : &unwanted);
}
