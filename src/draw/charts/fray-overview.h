/* A whole battle in one strip: each side's health along the timeline, the rounds, the phases, and marks for
 * falls and bookmarks. */
#pragma once

#include "debug/fray-cursor.h"
#include "draw/paint/fray-paint.h"

typedef struct FrayOverview FrayOverview;

/* Samples @timeline, which must outlive every drawing of it. */
FrayOverview *fray_overview_new (const FrayTimeline *timeline);
void fray_overview_free (FrayOverview *overview);

/* @cursor is on the same timeline. It gives the place and the bookmarks. @box starts at the origin. */
void fray_overview_draw (const FrayOverview *overview, FrayCursor *cursor, cairo_t *cr, PangoLayout *layout,
                         const FrayPalette *palette, FrayBox box);
