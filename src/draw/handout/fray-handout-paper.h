/* Pages that are filled from the top down. All lengths are in the pixels of Fray's pictures. */
#pragma once

#include "draw/diagram/fray-export-private.h"

/* Within the margins. This is as wide as A4 and as high as Letter allow, so that it prints on either. */
#define FRAY_PAPER_WIDTH 690.0
#define FRAY_PAPER_HEIGHT 960.0

typedef struct {
  cairo_t *cr; /* Whose origin is the top left corner within the margins. NULL only measures. */
  PangoLayout *layout;
  double y;           /* How much of the page is filled. */
  guint page;         /* From 1. */
  const char *footer; /* Beside the page's number. */
  FrayPicture picture;
} FrayPaper;

gboolean fray_paper_begin (FrayPaper *paper, const char *title, GError **error);
GBytes *fray_paper_finish (FrayPaper *paper, GError **error);
/* A paper that only measures, with the fonts of @paper. It has one endless page, and needs no finishing. */
FrayPaper fray_paper_for_measuring (const FrayPaper *paper);

void fray_paper_turn (FrayPaper *paper);
/* Turns the page, unless @height is left on it, or it is empty. */
void fray_paper_make_room (FrayPaper *paper, double height);

typedef struct {
  double size, indent;
  gboolean is_bold;
  gboolean is_caption; /* Backticks mark its code. */
  const char *label;   /* Stands in the indent, before the first line; or NULL. */
} FrayParagraph;

/* Adds @text, over as many lines and pages as it needs. */
void fray_paper_add_text (FrayPaper *paper, const char *text, FrayParagraph paragraph);
