/* Colours, shapes and text for cairo, shared by the diagram and the stage. */
#pragma once

#include "replay/fray-state.h"

#include <pango/pangocairo.h>

typedef struct {
  double red, green, blue, alpha;
} FrayColor;

typedef struct {
  double x, y, width, height;
} FrayBox;

typedef struct {
  gboolean dark;
  FrayColor paper, ink, accent, good, bad, gold;
  gboolean high_contrast;
} FrayPalette;

const FrayPalette *fray_palette_get (gboolean dark);
const FrayPalette *fray_palette_get_high_contrast (gboolean dark);
/* How strongly to draw a faint text or line that is usually at @usual, from 0 to 1. */
double fray_palette_strength (const FrayPalette *palette, double usual);

FrayColor fray_color_from_hex (guint32 rgb);
/* What @text names, as CSS would, or else @fallback. */
FrayColor fray_color_parse (const char *text, FrayColor fallback);
/* @a moved by @share of the way to @b. */
FrayColor fray_color_mix (FrayColor a, FrayColor b, double share);
FrayColor fray_color_fade (FrayColor color, double alpha);
/* One of a row of colours in which neighbours differ most. */
FrayColor fray_color_nth (guint index);
/* A fighter's own colour, or else one made for it. */
FrayColor fray_color_of_fighter (FrayState state, const FrayEntity *fighter);

FrayBox fray_box_inset (FrayBox box, double by);

void fray_paint_color (cairo_t *cr, FrayColor color);
/* Makes the path of a rounded box. */
void fray_paint_round (cairo_t *cr, FrayBox box, double radius);
void fray_paint_fill (cairo_t *cr, FrayBox box, double radius, FrayColor color);
void fray_paint_outline (cairo_t *cr, FrayBox box, double radius, FrayColor color, double width);

typedef struct {
  double size; /* In pixels. */
  FrayColor color;
  gboolean bold;
  double align;      /* From 0, the left of its box, to 1. */
  gboolean wrap;     /* Otherwise it keeps to one line. */
  FrayColor outline; /* For text that lies over anything. Usually clear. */
} FrayTextStyle;

#define FRAY_TEXT_OUTLINE 4 /* The width of its line, half of which is under the letters. */

/* @text as one line that every format can hold, of at most @max_length characters and an ellipsis. */
char *fray_paint_clean_text (const char *text, guint max_length);
/* Sets @text, which is plain, in @layout, cut short to fit @width and @height. Returns the width it takes. */
double fray_paint_measure (PangoLayout *layout, const char *text, FrayTextStyle style, double width,
                           double height);
/* Draws @text centred on the height of @box. Returns the width it takes. */
double fray_paint_text (cairo_t *cr, PangoLayout *layout, const char *text, FrayBox box, FrayTextStyle style);

/* Draws a picture that has no text, from the origin. */
typedef void (*FrayStampFunc) (cairo_t *cr, double width, double height, gconstpointer data);
/* Draws such a picture in @box. @key must tell it from all others of its size, since an export that meets it
 * again and again draws it only once. @layout may be NULL. */
void fray_paint_stamp (cairo_t *cr, PangoLayout *layout, const char *key, FrayBox box, FrayStampFunc draw,
                       gconstpointer data);

/* What an export of many pictures does in place of drawing texts and stamps. */
typedef struct FrayDiversion FrayDiversion;
struct FrayDiversion {
  /* @x and @y are the top left corner of @laid_out. */
  void (*text) (FrayDiversion *self, cairo_t *cr, PangoLayout *laid_out, double x, double y,
                FrayTextStyle style);
  void (*stamp) (FrayDiversion *self, cairo_t *cr, const char *key, FrayBox box, FrayStampFunc draw,
                 gconstpointer data);
};

/* Diverts all that is drawn with @layout. Each text is then laid out only once, so the layout's context must
 * not change. @diversion must outlive @layout. */
void fray_paint_divert (PangoLayout *layout, FrayDiversion *diversion);

/* A cairo_write_func_t that appends to the GByteArray @bytes. */
cairo_status_t fray_paint_collect (void *bytes, const unsigned char *data, unsigned length);
