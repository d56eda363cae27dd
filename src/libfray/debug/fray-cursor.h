/* The one place in a timeline that every pane follows, and the playback that moves it. For one thread.
 *
 * Signals: "replaced" when the timeline is another, then "moved" whenever the place is; "played" whenever
 * the playback's state or progress is. "asked" whenever a person asks why, and "stopped", with
 * the index of the breakpoint, whenever one has stopped it. "arranged" whenever the panes or their zoom are
 * others. The caller supplies the time, through fray_cursor_advance(). */
#pragma once

#include "debug/fray-breakpoints.h"
#include "debug/fray-pane-set.h"
#include "debug/fray-segments.h"

#define FRAY_TYPE_CURSOR (fray_cursor_get_type ())
G_DECLARE_FINAL_TYPE (FrayCursor, fray_cursor, FRAY, CURSOR, GObject)

typedef enum {
  FRAY_PLAYBACK_LOADING,  /* There is no timeline yet. */
  FRAY_PLAYBACK_ENTRANCE, /* Playing from the start: the fighters come on. */
  FRAY_PLAYBACK_PLAYING,
  FRAY_PLAYBACK_PAUSED,
  FRAY_PLAYBACK_ENDED,
} FrayPlayback;

FrayCursor *fray_cursor_new (void);

/* Refs @timeline, which may be NULL, and pauses at its beat @position. */
void fray_cursor_set_timeline (FrayCursor *cursor, FrayTimeline *timeline, guint position);
FrayTimeline *fray_cursor_get_timeline (FrayCursor *cursor);
/* The index of its beat. */
guint fray_cursor_get_position (FrayCursor *cursor);
/* That beat, or the line after it at which the cursor stands. */
FrayPosition fray_cursor_get_exact (FrayCursor *cursor);
/* The CALL moment of the frame whose line and variables are shown, or FRAY_NO_INDEX for the running one. A
 * choice moves no time, and lasts until the place is another. The setter emits "moved". */
guint fray_cursor_get_frame (FrayCursor *cursor);
void fray_cursor_set_frame (FrayCursor *cursor, guint call);
/* NULL with no timeline. */
const FrayBeat *fray_cursor_get_beat (FrayCursor *cursor);
/* Needs a timeline. */
FrayState fray_cursor_get_state (FrayCursor *cursor);
/* The question that waits for a person here, or NULL. */
const FrayRunQuestion *fray_cursor_get_question (FrayCursor *cursor);

/* What a person has marked, which outlasts the timeline. Each setter emits "moved". */
/* A list as fray-bookmarks.h reads it, or NULL. The setter refs it. */
FrayValue *fray_cursor_get_bookmarks (FrayCursor *cursor);
void fray_cursor_set_bookmarks (FrayCursor *cursor, FrayValue *bookmarks);
/* What was predicted for the question of @bookmark: "" if it was given up, and NULL while it is open. */
const char *fray_cursor_get_prediction (FrayCursor *cursor, const FrayValue *bookmark);
void fray_cursor_predict (FrayCursor *cursor, FrayValue *bookmark, const char *prediction);
/* The beat of the first open question, which the cursor cannot pass; or FRAY_NO_INDEX. */
guint fray_cursor_get_limit (FrayCursor *cursor);
/* Whether the panes are to hide what is still to come: in a presentation, or while a question is open. */
gboolean fray_cursor_hides_future (FrayCursor *cursor);
/* Of FrayBreakpoint. Playback stops at them too. */
const GArray *fray_cursor_get_breakpoints (FrayCursor *cursor);
/* Adds it, unless it is there. */
void fray_cursor_set_breakpoint (FrayCursor *cursor, FrayBreakKind kind, const char *text, gboolean enabled);
void fray_cursor_remove_breakpoint (FrayCursor *cursor, guint index);
/* Whether the panes are to use large type. */
gboolean fray_cursor_get_presenting (FrayCursor *cursor);
void fray_cursor_set_presenting (FrayCursor *cursor, gboolean presenting);
/* Which panes show. The setter emits "arranged" and "moved". */
FrayPaneSet fray_cursor_get_panes (FrayCursor *cursor);
void fray_cursor_set_panes (FrayCursor *cursor, FrayPaneSet panes);
/* In steps, with 0 for the usual size. The setter keeps it within bounds, and emits the same two. */
#define FRAY_LEAST_ZOOM (-2)
#define FRAY_MOST_ZOOM 5
int fray_cursor_get_zoom (FrayCursor *cursor);
void fray_cursor_set_zoom (FrayCursor *cursor, int zoom);
/* How much the zoom magnifies. */
double fray_cursor_get_zoom_factor (FrayCursor *cursor);
/* How much the zoom and a presentation magnify text. At a zoom of 0, a presentation makes 12 pixels 20. */
double fray_cursor_get_text_scale (FrayCursor *cursor);

/* Asks why the stat, item, effect or option @id is as it is here (see fray_why_explain_one()); with no @id,
 * why the beat came about. The question stands until the place is another. */
void fray_cursor_ask_why (FrayCursor *cursor, const char *target, const char *id);
/* The id that is asked about, or NULL. */
const char *fray_cursor_get_why (FrayCursor *cursor, const char **target);
/* Where it was before its last move. */
guint fray_cursor_get_previous (FrayCursor *cursor);

/* Goes to the nearest breakpoint that way. Returns whether there is one. While the hits of a formula are
 * still being found, it returns TRUE and goes later; if there is none after all, "stopped" then has
 * FRAY_NO_INDEX. Playback waits for them too. */
gboolean fray_cursor_continue (FrayCursor *cursor, gboolean forward);
/* All pause, and do nothing with no timeline. A position past the end is the end. */
void fray_cursor_seek (FrayCursor *cursor, guint position);
void fray_cursor_seek_exact (FrayCursor *cursor, FrayPosition position);
void fray_cursor_step_line (FrayCursor *cursor, FrayLineStep step, gboolean forward);
void fray_cursor_step (FrayCursor *cursor, FrayStep step, gboolean forward);

/* Plays on to the end; from the end, it starts again. */
void fray_cursor_play (FrayCursor *cursor);
void fray_cursor_pause (FrayCursor *cursor);
FrayPlayback fray_cursor_get_playback (FrayCursor *cursor);
gboolean fray_cursor_is_playing (FrayCursor *cursor);
/* Lets @seconds of playback pass. */
void fray_cursor_advance (FrayCursor *cursor, double seconds);
/* The segment being played, or NULL. @progress gets how far it, or the entrance, has come: from 0 to 1. */
const FraySegment *fray_cursor_get_segment (FrayCursor *cursor, double *progress);
