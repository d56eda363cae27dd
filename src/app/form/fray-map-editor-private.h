/* fray-map-editor.c has the map editor's state and drawing, and fray-map-editor-input.c its pointer and keys.
 */
#pragma once

#include "app/form/fray-map-editor.h"
#include "draw/stage/fray-map-draw.h"

/* What is under way. */
typedef enum {
  FRAY_STROKE_NONE,
  FRAY_STROKE_BRUSH,
  FRAY_STROKE_RECTANGLE, /* From `start` to the cursor. */
  FRAY_STROKE_CARRY,     /* The piece `carried`, from `start`. */
  FRAY_STROKE_PAN,
} FrayStroke;

struct _FrayMapEditor {
  GtkWidget parent_instance;
  FrayEditor *editor;
  FrayBoardDraft *draft;
  FrayMap *map; /* The draft's; NULL until it is needed. */
  FrayMapCache *cache;
  FrayMapView view;
  gboolean is_zoomed; /* Otherwise the view follows the widget's size. */
  FrayMapTools tools;

  FrayTile cursor;
  gboolean is_hovered;
  FrayStroke stroke;
  gboolean is_by_keys;
  FrayTile start;
  int carried;
  FrayMapPoint pointer;
  gint64 last_tried; /* When the stroke so far was last sent to be checked. */
};

/* These need a draft. */
FrayMap *fray_map_editor_get_map (FrayMapEditor *self);
FrayMapView fray_map_editor_get_view (FrayMapEditor *self);
FrayBox fray_map_editor_get_room (FrayMapEditor *self);
void fray_map_editor_zoom_at (FrayMapEditor *self, int direction, FrayMapPoint anchor);
/* Moves the cursor, and the view to show it. */
void fray_map_editor_go_to (FrayMapEditor *self, FrayTile tile);

/* Draws it again, and says what is at the cursor. The second is for when the draft's terrain has changed. */
void fray_map_editor_show_change (FrayMapEditor *self);
void fray_map_editor_show_paint (FrayMapEditor *self);
/* Drops the stroke that is under way. */
void fray_map_editor_cancel (FrayMapEditor *self);

void fray_map_editor_add_controllers (FrayMapEditor *self);
