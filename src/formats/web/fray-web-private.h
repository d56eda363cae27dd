/* What the parts of a page share while it is made. Each part gives markup for a slot of page.html, and may
 * add to each step the pieces that page.js shows there. */
#pragma once

#include "draw/diagram/fray-diagram.h"
#include "formats/web/fray-web-canvas.h"
#include "formats/web/fray-web-page.h"

#define FRAY_WEB_THEMES 2 /* Light, then dark. */

typedef struct {
  FrayTimeline *timeline;
  FrayValue *bookmarks;
  FrayDiagram *diagram;
  guint first_row, count; /* The rows of the diagram that are the page's steps. */
  FrayWebPieces *pieces;
  FrayWebCanvas *canvas;
  FrayValue *steps; /* A map for each. page.js calls its type Step. */
  GCancellable *cancellable;
} FrayWebPage;

guint fray_web_page_beat_of (const FrayWebPage *page, guint step);
/* The step that shows the beat @index; FRAY_NO_INDEX if that lies outside the page's rounds. */
guint fray_web_page_step_of (const FrayWebPage *page, guint index);
/* The piece that is just this text. */
guint fray_web_page_add_text (const FrayWebPage *page, const char *text);
/* Appends an svg element that the script fills with whichever of @pictures suits the theme. */
void fray_web_append_picture (GString *markup, const char *class_, FrayBox view,
                              const guint pictures[FRAY_WEB_THEMES]);

/* The parts. */
void fray_web_write_stage (const FrayWebPage *page, GString *markup);
void fray_web_write_log (const FrayWebPage *page, GString *markup);
void fray_web_write_diagram (const FrayWebPage *page, GString *markup);
/* fray-web-lesson.c. Each writes nothing for a page that has no such part. */
void fray_web_write_stops (const FrayWebPage *page, GString *markup);
void fray_web_write_notes (const FrayWebPage *page, GString *markup);
