/* What the parts of a page share while it is made. Each part gives markup for a slot of page.html, and may
 * add to each step the pieces that page.js shows there. */
#pragma once

#include "draw/diagram/fray-lesson-diagram.h"
#include "formats/web/fray-web-canvas.h"
#include "formats/web/fray-web-page.h"

#define FRAY_WEB_THEMES 2 /* Light, then dark. */

typedef struct {
  FrayTimeline *timeline;
  FrayValue *bookmarks;
  FrayDiagram *diagram;
  GArray *stops;     /* Of FrayStop. */
  GArray *positions; /* The FrayPosition of each step, in order. */
  guint count;       /* Of steps. */
  FrayWebPieces *pieces;
  FrayWebCanvas *canvas;
  FrayValue *steps; /* A map for each. page.js calls its type Step. */
  FrayWebProgress *progress;
  GCancellable *cancellable;
} FrayWebPage;

/* fray-web-steps.c */
/* A new array of FrayPosition. */
GArray *fray_web_list_positions (const FrayLessonDiagram *lesson);
FrayPosition fray_web_page_position_of (const FrayWebPage *page, guint step);
guint fray_web_page_beat_of (const FrayWebPage *page, guint step);
/* In the whole battle's diagram. */
guint fray_web_page_row_of (const FrayWebPage *page, guint step);
/* The last step that is at @position or before it, or else the first. */
guint fray_web_page_find_step (const FrayWebPage *page, FrayPosition position);

/* fray-web-page.c */
gboolean fray_web_page_has_notes (const FrayWebPage *page);
/* The stage and the notes call this before each step. Returns whether to go on. */
gboolean fray_web_page_advance (const FrayWebPage *page);
/* The piece that is just this text. */
guint fray_web_page_add_text (const FrayWebPage *page, const char *text);
/* Appends an svg element that the script fills with whichever of @pictures suits the theme. */
void fray_web_append_picture (GString *markup, const char *class_, FrayBox view,
                              const guint pictures[FRAY_WEB_THEMES]);

/* The parts. */
void fray_web_write_stage (const FrayWebPage *page, GString *markup);
void fray_web_write_log (const FrayWebPage *page, GString *markup);
void fray_web_write_diagram (const FrayWebPage *page, GString *markup);
/* Each of these writes nothing for a page that has no such part. */
void fray_web_write_stops (const FrayWebPage *page, GString *markup);
void fray_web_write_notes (const FrayWebPage *page, GString *markup);
