/* All that the Battle and Replay pages share: the stage, the log, the diagram, the rule and the scrubber, on
 * one cursor; the choice of detail and of viewer; and the export. */
#pragma once

#include "app/stage/fray-stage.h"
#include "app/viewer/fray-export.h"

#define FRAY_TYPE_PANES (fray_panes_get_type ())
G_DECLARE_FINAL_TYPE (FrayPanes, fray_panes, FRAY, PANES, GtkBox)

typedef enum {
  FRAY_ARRIVE_START,
  FRAY_ARRIVE_SAME,     /* Where the cursor was, as nearly as can be. */
  FRAY_ARRIVE_QUESTION, /* At the question where it was, or else at the start. */
  FRAY_ARRIVE_END,
} FrayArrival;

/* Makes the timeline off the main thread, then shows it and emits "shown". @run may be NULL. */
void fray_panes_show (FrayPanes *panes, FrayReplay *replay, FrayRun *run, FrayArrival arrival);
/* Shows a message in place of a battle. @text, and @place (in the open pack, to link to), may be NULL. */
void fray_panes_show_message (FrayPanes *panes, const char *title, const char *text, const char *place);
/* A strip above the panes; NULL takes it away. */
void fray_panes_set_notice (FrayPanes *panes, const char *text, const char *place);
/* Makes the notice tell how @run failed, or clears it. @run may be NULL. */
void fray_panes_tell_failure (FrayPanes *self, const FrayRun *run, gboolean linked);
/* The side through whose eyes the next battle is shown, if anything is hidden in it; NULL for everything. */
void fray_panes_set_viewer (FrayPanes *panes, const char *side);
void fray_panes_set_busy (FrayPanes *panes, gboolean busy);

/* Exports @replay with @bookmarks, which then count as saved, and emits "saved". @exported may be NULL. */
void fray_panes_export (FrayPanes *panes, FrayReplay *replay, FrayValue *bookmarks, FrayExported exported,
                        gpointer data);
/* Whether a file holds @bookmark: it came with a replay, or has been exported. */
gboolean fray_panes_is_saved (FrayPanes *panes, FrayValue *bookmark);
/* Makes every bookmark count as unsaved, for a replay that came from a draft. */
void fray_panes_mark_unsaved (FrayPanes *panes);

/* A page's own widgets: at the start of the toolbar, and below the stage. */
void fray_panes_set_tools (FrayPanes *panes, GtkWidget *tools);
void fray_panes_set_prompt (FrayPanes *panes, GtkWidget *prompt);

FrayCursor *fray_panes_get_cursor (FrayPanes *panes);
FrayStage *fray_panes_get_stage (FrayPanes *panes);
