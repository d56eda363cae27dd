/* The map on which an encounter's terrain is painted and its fighters are placed, by pointer or by keys. Each
 * stroke is one edit of the pack. It emits "changed" when its tools, its cursor or its draft do. */
#pragma once

#include "app/editing/fray-editor.h"
#include "model/fray-board-draft.h"

#include <gtk/gtk.h>

#define FRAY_TYPE_MAP_EDITOR (fray_map_editor_get_type ())
G_DECLARE_FINAL_TYPE (FrayMapEditor, fray_map_editor, FRAY, MAP_EDITOR, GtkWidget)

#define FRAY_LARGEST_BRUSH 4 /* As a radius. */
#define FRAY_NO_SIDE (-1)

typedef enum { FRAY_MAP_BRUSH, FRAY_MAP_RECTANGLE, FRAY_MAP_FILL, FRAY_N_MAP_TOOLS } FrayMapTool;

/* What a press on the map does. */
typedef struct {
  FrayMapTool tool;
  int radius;          /* Of the brush: 0 for one cell. */
  const char *terrain; /* An interned id, or NULL if the pack has none. */
  int side;            /* With any but FRAY_NO_SIDE, it adds a fighter to that side, and paints nothing. */
} FrayMapTools;

GtkWidget *fray_map_editor_new (FrayEditor *editor);
/* Shows the encounter or test at @route. Call it again after each edit and each check. */
void fray_map_editor_load (FrayMapEditor *self, const char *route);
/* NULL while there is no board to edit. */
FrayBoardDraft *fray_map_editor_get_draft (FrayMapEditor *self);
/* For a change from outside: the first gives an up-to-date draft or NULL, and the second makes the edit. */
FrayBoardDraft *fray_map_editor_begin_edit (FrayMapEditor *self);
void fray_map_editor_commit (FrayMapEditor *self, const char *label);

FrayMapTools fray_map_editor_get_tools (FrayMapEditor *self);
void fray_map_editor_set_tools (FrayMapEditor *self, FrayMapTools tools);
/* The rows of the pack's terrain that can be painted, borrowed. */
GPtrArray *fray_map_editor_list_terrain (FrayMapEditor *self);

/* In by one step for 1, out for -1, and to the whole map for 0. */
void fray_map_editor_zoom (FrayMapEditor *self, int direction);
/* Puts the cursor on the first faulty cell, in @row unless that is -1. */
void fray_map_editor_go_to_fault (FrayMapEditor *self, int row);
/* What is at the cursor, in words. */
char *fray_map_editor_describe (FrayMapEditor *self);
