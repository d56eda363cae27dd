/* What the files of the stage share. On a board, fray-stage-camera.c says which part of the map shows,
 * fray-stage-input.c follows the pointer and the keys, and fray-stage-choice.c shows what can be chosen. */
#pragma once

#include "app/stage/fray-foresight.h"
#include "app/stage/fray-stage.h"
#include "draw/stage/fray-board-draw.h"
#include "draw/stage/fray-motion.h"

typedef struct {
  FrayGeometry grid;  /* Of the board that it is set for. */
  gboolean is_zoomed; /* By a person. Until then, the size of the stage decides. */
  gboolean is_whole;  /* The whole map is fitted in, whatever `view` says. */
  FrayMapView view;
  gboolean wants_follow; /* The cursor has moved since the camera last looked. */
  gboolean wants_center; /* The action is to be in the middle, and not only in sight. */
} FrayCamera;

/* The question that is open on a board. */
typedef struct {
  FrayRun *run; /* It holds the question and its options. */
  const FrayRunQuestion *question;
  FrayForesight *foresight;
  GHashTable *options;          /* From a cell to the FrayRunOption that a click there picks. */
  GArray *picked;               /* Of int: the cells that are picked so far. */
  const FrayRunOption *pointed; /* By a button, in place of the option at the cell cursor; or NULL. */
} FrayBoardChoice;

struct _FrayStage {
  FrayCanvas parent_instance;
  FrayScene *scene; /* Laid out when it is first needed. */
  FrayMotion *motion;
  GHashTable *portraits;
  GHashTable *marks;    /* From an id to a FrayMark. */
  GHashTable *refusals; /* From an id to the reason. */
  GArray *readings;     /* Of FrayReading, as last drawn. */
  guint tick;
  gint64 last_frame;

  FrayCamera camera;
  FrayMapCache *map_cache;
  FrayBoardChoice choice;
  int cell; /* The cell cursor, which the pointer and the keys both move; or FRAY_MAP_NO_CELL. */
  gboolean shows_threats;
  FrayMapPoint pointer; /* In the widget, as last seen. */
  gboolean has_pointer; /* The cell cursor is where it is because the pointer is there. */
  FrayMapView drag_start;
  gboolean is_pressed, is_dragged;
};

/* fray-stage.c */
/* The scene, if it shows one board; otherwise NULL. */
FrayScene *fray_stage_get_board_scene (FrayStage *self);
/* A scene is laid out in units of this many pixels. */
double fray_stage_get_scale (FrayStage *self);
/* Does what a click on the piece @id does, at that point of the widget. */
void fray_stage_click_piece (FrayStage *self, const char *id, double x, double y);

/* fray-stage-camera.c. All but the first two need a board scene. */
/* For a new timeline: unless its board is as large as the last, forgets all that goes by cells. */
void fray_stage_check_board (FrayStage *self);
/* Gives a new @scene its view. */
void fray_stage_aim_camera (FrayStage *self, FrayScene *scene);
void fray_stage_set_view (FrayStage *self, FrayMapView view);
/* Keeps what is at @anchor, a point of the scene, in its place. */
void fray_stage_zoom (FrayStage *self, double factor, FrayMapPoint anchor);
/* Both bring @cell into sight: the first by as little as will do, and the second to the middle. */
void fray_stage_reveal (FrayStage *self, int cell);
void fray_stage_look_at (FrayStage *self, int cell);
/* Keeps in sight whoever the playback shows. */
void fray_stage_follow_playback (FrayStage *self);

/* fray-stage-input.c */
void fray_stage_init_input (FrayStage *self);
/* The cell at a point of the widget, or FRAY_MAP_NO_CELL. */
int fray_stage_find_cell (FrayStage *self, double x, double y);
void fray_stage_set_cell (FrayStage *self, int cell);
/* As fray_stage_click_piece(), in a board's scene but off its map. */
void fray_stage_press_beside_map (FrayStage *self, const char *id, double x, double y);

/* fray-stage-choice.c */
/* @answer may be NULL. */
void fray_stage_set_choice (FrayStage *self, const FrayAnswer *answer);
void fray_stage_clear_choice (FrayStage *self);
/* What a click on @cell picks, or NULL. */
const FrayRunOption *fray_stage_get_option (FrayStage *self, int cell);
/* Whether to pick @cell is to pass: it is that of the one asked, who may pick another cell or none. */
gboolean fray_stage_passes_at (FrayStage *self, int cell);
/* After the cell cursor has moved: asks for its forecast, and tells a screen reader. */
void fray_stage_update_choice (FrayStage *self);
void fray_stage_add_cell_spots (FrayStage *self);
/* Draws the board's scene with all that the window adds. @cursor is as for fray_scene_draw(). */
void fray_stage_draw_board (FrayStage *self, FrayBrush *brush, FrayCursor *cursor);
