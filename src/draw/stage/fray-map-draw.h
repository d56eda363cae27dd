/* Draws a map, and what lies flat on it: tinted regions, paths and a cursor. Each draws only what is within
 * the clip, so the cost follows the picture and not the board. */
#pragma once

#include "draw/stage/fray-map.h"

/* The terrain and the grid. @layout may be NULL; see fray_paint_stamp(). */
void fray_map_draw (cairo_t *cr, PangoLayout *layout, const FrayPalette *palette, const FrayMap *map,
                    FrayMapView view);

/* The pixels of a map as it was last drawn, for a widget that draws it again and again. */
typedef struct FrayMapCache FrayMapCache;

FrayMapCache *fray_map_cache_new (void);
void fray_map_cache_free (FrayMapCache *cache);
/* The same as fray_map_draw() within @box. @scale_factor is the widget's. */
void fray_map_cache_draw (FrayMapCache *cache, cairo_t *cr, const FrayPalette *palette, const FrayMap *map,
                          FrayMapView view, FrayBox box, int scale_factor);

/* Adds a cell's outline to the current path. */
void fray_map_trace_cell (cairo_t *cr, const FrayMap *map, FrayMapView view, int cell);

typedef struct {
  FrayColor fill, edge; /* Either may be clear. */
  gboolean is_hatched;  /* With lines in the colour of its edge, so that it is not told by colour alone. */
} FrayRegionStyle;

/* @is_inside has a flag for each cell of the map. */
void fray_map_draw_region (cairo_t *cr, const FrayMap *map, FrayMapView view, const guint8 *is_inside,
                           FrayRegionStyle style);
/* Shows which cells can be picked, if any can. They are ringed and the others are in shadow, since a tint
 * would hide their terrain. */
void fray_map_draw_offer (cairo_t *cr, const FrayPalette *palette, const FrayMap *map, FrayMapView view,
                          const guint8 *is_offered);
/* An arrow through @count cells. */
void fray_map_draw_path (cairo_t *cr, const FrayMap *map, FrayMapView view, const int *cells, guint count,
                         FrayColor color);
/* A ring that shows on any terrain. */
void fray_map_draw_cursor (cairo_t *cr, const FrayMap *map, FrayMapView view, int cell, FrayColor color);
