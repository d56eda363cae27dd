/* The formats, and a cairo surface for each that is a picture. */
#include "draw/diagram/fray-export-picture.h"

#include "base/fray-error.h"
#include "base/fray-language.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <math.h>

#define MAX_PNG_SIDE 32767 /* Cairo's own limit. */
#define MAX_PNG_PIXELS 100e6
#define MAX_SIDE 500000 /* Keeps an SVG to some tens of megabytes. */

static const char *const suffixes[] = { ".svg", ".png", ".pdf", ".puml", ".mmd", ".md" };

const char *
fray_export_suffix (FrayExportFormat format)
{
  return suffixes[format];
}

gboolean
fray_export_find_format (const char *name, FrayExportFormat *format, GError **error)
{
  g_autofree char *shown = g_utf8_make_valid (name, -1);
  g_autofree char *lower = g_ascii_strdown (name, -1);

  for (*format = 0; *format < G_N_ELEMENTS (suffixes); ++*format)
    if (g_str_has_suffix (lower, suffixes[*format]))
      return TRUE;
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT,
               _ ("%s: a diagram’s name must end in .svg, .png, .pdf, .puml, .mmd or .md"), shown);
  return FALSE;
}

PangoLayout *
fray_export_layout_new (void)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  PangoFontDescription *font = pango_font_description_from_string ("Sans");
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_round_glyph_positions (context, FALSE);
  pango_context_set_font_description (context, font);
  pango_context_set_language (context, pango_language_from_string (fray_language_tag ()));
  cairo_font_options_destroy (options);
  pango_font_description_free (font);
  PangoLayout *layout = pango_layout_new (context);
  g_object_unref (context);
  return layout;
}

static gboolean
fits_png (double width, double height)
{
  return MAX (width, height) <= MAX_PNG_SIDE && width * height <= MAX_PNG_PIXELS;
}

gboolean
fray_picture_begin (FrayPicture *picture, FrayExportFormat format, double width, double height,
                    GError **error)
{
  gboolean is_doubled = format == FRAY_EXPORT_PNG && fits_png (2 * width, 2 * height);
  double scale = is_doubled ? 2 : 1;
  cairo_surface_t *surface = NULL;

  if (format == FRAY_EXPORT_PNG ? !fits_png (width, height) : MAX (width, height) > MAX_SIDE) {
    g_set_error (
      error, FRAY_ERROR, FRAY_ERROR_LIMIT,
      _ ("a diagram of %.0f × %.0f pixels is too large for %s; export less of it, or use another format"),
      width, height, suffixes[format]);
    return FALSE;
  }
  *picture = (FrayPicture){ .bytes = g_byte_array_new (), .format = format };
  if (format == FRAY_EXPORT_PNG)
    surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) ceil (width * scale),
                                          (int) ceil (height * scale));
  else if (format == FRAY_EXPORT_PDF)
    surface = cairo_pdf_surface_create_for_stream (fray_paint_collect, picture->bytes, width, height);
  else
    surface = cairo_svg_surface_create_for_stream (fray_paint_collect, picture->bytes, width, height);
  picture->cr = cairo_create (surface);
  cairo_surface_destroy (surface);
  cairo_scale (picture->cr, scale, scale);
  fray_paint_color (picture->cr, fray_palette_get (FALSE)->paper);
  cairo_paint (picture->cr);
  return TRUE;
}

GBytes *
fray_picture_finish (FrayPicture *picture, GError **error)
{
  cairo_surface_t *surface = cairo_get_target (picture->cr);
  cairo_status_t status = cairo_status (picture->cr);

  if (!status && picture->format == FRAY_EXPORT_PNG)
    status = cairo_surface_write_to_png_stream (surface, fray_paint_collect, picture->bytes);
  cairo_surface_finish (surface);
  if (!status)
    status = cairo_surface_status (surface);
  cairo_destroy (picture->cr);
  g_autoptr (GBytes) bytes = g_byte_array_free_to_bytes (picture->bytes);
  if (!status)
    return g_steal_pointer (&bytes);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("cannot draw the diagram: %s"),
               cairo_status_to_string (status));
  return NULL;
}
