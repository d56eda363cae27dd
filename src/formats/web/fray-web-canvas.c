/* Draws on cairo's SVG surface. Cairo would write each letter as a shape, so a text is only marked there, by
 * a stroke. That gives it its place among the shapes, and the clip and the transform that are in force. A
 * stamp is marked in the same way, and drawn once, as a definition. */
#include "formats/web/fray-web-canvas.h"

#include "draw/diagram/fray-export-private.h"
#include "formats/web/fray-web-svg.h"

#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <math.h>

struct FrayWebCanvas {
  FrayDiversion diversion;
  GArray *marks;      /* Of FrayWebMark, for the picture that is being drawn. */
  GHashTable *stamps; /* From a key and a size to the piece that ends a use of that stamp. */
  FrayWebSvg svg;
  PangoLayout *layout;
  GError *error; /* The first. */
};

static int
compare_runs (gconstpointer a, gconstpointer b)
{
  return ((const PangoGlyphItem *) a)->item->offset - ((const PangoGlyphItem *) b)->item->offset;
}

/* What @line shows, which ends in an ellipsis where it was cut short. */
static void
append_line (GString *markup, PangoLayoutLine *line)
{
  g_autoptr (GSList) runs = g_slist_sort (g_slist_copy (line->runs), compare_runs);

  for (GSList *run = runs; run; run = run->next) {
    const PangoItem *item = ((PangoGlyphItem *) run->data)->item;
    g_autofree char *text = g_strndup (pango_layout_get_text (line->layout) + item->offset, item->length);

    fray_web_append_text (markup, item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS ? "…" : text);
  }
}

static void
append_color (GString *markup, const char *attribute, FrayColor color)
{
  double channels[] = { color.red, color.green, color.blue, color.alpha };

  g_string_append_printf (markup, " %s='#", attribute);
  for (guint i = 0; i < (color.alpha < 1 ? 4 : 3); i++)
    g_string_append_printf (markup, "%02x", (guint) lround (CLAMP (channels[i], 0, 1) * 255));
  g_string_append_c (markup, '\'');
}

/* The reader's font may not be ours, so each line is given the length that it was laid out with. */
static guint
describe_line (FrayWebPieces *pieces, PangoLayoutLine *line, int width, FrayTextStyle style)
{
  g_autoptr (GString) markup = g_string_new (NULL);
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (guint));

  g_string_append_printf (markup, " lengthAdjust='spacingAndGlyphs' font-size='%ld'",
                          MAX (lround (style.size), 1));
  if (style.bold)
    g_string_append (markup, " font-weight='bold'");
  append_color (markup, "fill", style.color);
  if (style.outline.alpha > 0) {
    append_color (markup, "stroke", style.outline);
    g_string_append_printf (markup, " stroke-width='%d' stroke-linejoin='round' paint-order='stroke'",
                            FRAY_TEXT_OUTLINE);
  }
  /* Its look and its words recur apart. */
  fray_web_pieces_append (pieces, parts, markup->str);
  g_string_printf (markup, " textLength='%d'>", PANGO_PIXELS (width));
  append_line (markup, line);
  fray_web_pieces_append (pieces, parts, g_string_append (markup, "</text>")->str);
  return fray_web_pieces_join (pieces, parts);
}

/* The stroke crosses @box, so that cairo drops it only if what it stands for would be out of sight. */
static void
add_mark (FrayWebCanvas *canvas, cairo_t *cr, FrayBox box, FrayWebMark mark)
{
  cairo_save (cr);
  cairo_new_path (cr);
  cairo_set_source_rgb (cr, 0, 0, 0);
  cairo_set_line_width (cr, 1);
  cairo_set_miter_limit (cr, FRAY_WEB_FIRST_MARK + canvas->marks->len);
  cairo_move_to (cr, box.x, box.y);
  cairo_rel_line_to (cr, box.width, box.height);
  cairo_stroke (cr);
  cairo_restore (cr);
  g_array_append_val (canvas->marks, mark);
}

static void
mark_text (FrayDiversion *diversion, cairo_t *cr, PangoLayout *layout, double x, double y,
           FrayTextStyle style)
{
  FrayWebCanvas *canvas = (FrayWebCanvas *) diversion;
  g_autoptr (PangoLayoutIter) lines = pango_layout_get_iter (layout);

  do {
    PangoRectangle extents;
    pango_layout_iter_get_line_extents (lines, NULL, &extents);

    /* From the start of its baseline, upwards. */
    FrayBox box = { x + pango_units_to_double (extents.x),
                    y + pango_units_to_double (pango_layout_iter_get_baseline (lines)),
                    pango_units_to_double (extents.width), -style.size };
    guint rest =
      describe_line (canvas->svg.pieces, pango_layout_iter_get_line_readonly (lines), extents.width, style);
    add_mark (canvas, cr, box, (FrayWebMark){ "text", rest });
  } while (pango_layout_iter_next_line (lines));
}

typedef struct {
  FrayBox box;
  FrayStampFunc draw;
  gconstpointer data;
} Stamp;

static void
draw_stamp (cairo_t *cr, PangoLayout *layout, gpointer data)
{
  const Stamp *stamp = data;

  stamp->draw (cr, stamp->box.width, stamp->box.height, stamp->data);
}

/* Returns the piece that ends a use of it. */
static guint
define_stamp (FrayWebCanvas *canvas, Stamp *stamp)
{
  FrayWebPieces *pieces = canvas->svg.pieces;
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (guint));
  guint picture =
    fray_web_canvas_draw (canvas, ceil (stamp->box.width), ceil (stamp->box.height), draw_stamp, stamp);

  fray_web_pieces_append (pieces, parts, ">");
  g_array_append_val (parts, picture);
  fray_web_pieces_append (pieces, parts, "</g>");

  guint content = fray_web_pieces_join (pieces, parts);
  g_autofree char *rest = g_strdup_printf (" href='#d%u'/>", content);
  fray_web_svg_define (&canvas->svg, "g", content);
  return fray_web_pieces_add (pieces, rest);
}

static void
mark_stamp (FrayDiversion *diversion, cairo_t *cr, const char *key, FrayBox box, FrayStampFunc draw,
            gconstpointer data)
{
  FrayWebCanvas *canvas = (FrayWebCanvas *) diversion;
  g_autofree char *name =
    g_strdup_printf ("%ld %ld %s", lround (box.width * 10), lround (box.height * 10), key);
  gpointer rest = NULL;

  if (!g_hash_table_lookup_extended (canvas->stamps, name, NULL, &rest)) {
    rest = GUINT_TO_POINTER (define_stamp (canvas, &(Stamp){ box, draw, data }));
    g_hash_table_insert (canvas->stamps, g_steal_pointer (&name), rest);
  }
  add_mark (canvas, cr, box, (FrayWebMark){ "use", GPOINTER_TO_UINT (rest) });
}

FrayWebCanvas *
fray_web_canvas_new (FrayWebPieces *pieces)
{
  FrayWebCanvas *canvas = g_new0 (FrayWebCanvas, 1);

  canvas->svg = (FrayWebSvg){
    .pieces = pieces,
    .definitions = g_array_new (FALSE, FALSE, sizeof (guint)),
    .defined = g_hash_table_new (NULL, NULL),
    .paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .images = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  canvas->layout = fray_export_layout_new ();
  canvas->stamps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  canvas->diversion = (FrayDiversion){ mark_text, mark_stamp };
  fray_paint_divert (canvas->layout, &canvas->diversion);
  return canvas;
}

void
fray_web_canvas_free (FrayWebCanvas *canvas)
{
  g_array_unref (canvas->svg.definitions);
  g_hash_table_unref (canvas->svg.defined);
  g_hash_table_unref (canvas->svg.paths);
  g_hash_table_unref (canvas->stamps);
  g_hash_table_unref (canvas->svg.images);
  g_object_unref (canvas->layout);
  g_clear_error (&canvas->error);
  g_free (canvas);
}

PangoLayout *
fray_web_canvas_get_layout (FrayWebCanvas *canvas)
{
  return canvas->layout;
}

void
fray_web_canvas_share_image (FrayWebCanvas *canvas, cairo_surface_t *image)
{
  const unsigned char *known = NULL;
  unsigned long length = 0;

  cairo_surface_get_mime_data (image, CAIRO_MIME_TYPE_URI, &known, &length);
  if (known)
    return;

  g_autoptr (GByteArray) png = g_byte_array_new ();
  cairo_surface_write_to_png_stream (image, fray_paint_collect, png);
  g_autofree char *encoded = g_base64_encode (png->data, png->len);
  g_autofree char *data = g_strconcat ("data:image/png;base64,", encoded, NULL);
  char *uri = g_strdup_printf ("image:%u", g_hash_table_size (canvas->svg.images));

  g_hash_table_insert (canvas->svg.images, g_strdup (uri),
                       GUINT_TO_POINTER (fray_web_pieces_add (canvas->svg.pieces, data)));
  cairo_surface_set_mime_data (image, CAIRO_MIME_TYPE_URI, (unsigned char *) uri, strlen (uri), g_free, uri);
}

guint
fray_web_canvas_draw (FrayWebCanvas *canvas, double width, double height, FrayWebDraw draw, gpointer data)
{
  g_autoptr (GByteArray) svg = g_byte_array_new ();
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  cairo_surface_t *surface = cairo_svg_surface_create_for_stream (fray_paint_collect, svg, width, height);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (FrayWebMark));
  /* A stamp is drawn in the middle of another picture. */
  GArray *outer_marks = canvas->marks;

  canvas->marks = marks;
  draw (cr, canvas->layout, data);
  canvas->marks = outer_marks;
  cairo_status_t status = cairo_status (cr);
  cairo_destroy (cr);
  cairo_surface_finish (surface);
  if (!status)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);

  if (status && !canvas->error)
    g_set_error (&canvas->error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("cannot draw the page: %s"),
                 cairo_status_to_string (status));
  if (!canvas->error)
    fray_web_svg_read (&canvas->svg, svg, marks, numbers, &canvas->error);
  return fray_web_pieces_join (canvas->svg.pieces, numbers);
}

gboolean
fray_web_canvas_finish (FrayWebCanvas *canvas, guint *definitions, GError **error)
{
  if (canvas->error) {
    g_propagate_error (error, g_steal_pointer (&canvas->error));
    return FALSE;
  }
  *definitions = fray_web_pieces_join (canvas->svg.pieces, canvas->svg.definitions);
  return TRUE;
}
