/* What the debugger's pictures share. */
#pragma once

#include "draw/debugger/fray-debugger-draw.h"

/* Takes the text of @region. */
void fray_drawing_add_region (const FrayDrawing *drawing, FrayRegion region);
FrayTextStyle fray_drawing_get_style (const FrayDrawing *drawing, gboolean bold);
/* For text that matters less. */
FrayColor fray_drawing_get_faint (const FrayDrawing *drawing);
/* Draws @text, over as many lines as it needs, from the top left corner of @box. Returns its height. */
double fray_drawing_add_paragraph (const FrayDrawing *drawing, const char *text, FrayBox box,
                                   FrayTextStyle style);
