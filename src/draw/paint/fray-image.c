/* Decodes portraits, and scales large ones down for the library to put into replays. */
#include "draw/paint/fray-image.h"

#include "base/fray-error.h"
#include "files/fray-portrait.h"

#include <glib/gi18n.h>

/* The most pixels, across or down. Decoding costs time and memory by the pixel, however small the file. */
#define LARGEST_FILE_SIDE 10000
#define LARGEST_SIDE_IN_REPLAY 4096
/* A small file goes into a replay as it is up to this size, and any other is scaled down. */
#define LARGEST_COPIED_SIDE 1024
#define SCALED_SIDE 384

typedef struct {
  int largest_side, wanted_side;
  int side; /* The longer side of the image, as it is in the file. */
} Sizes;

static void
choose_size (GdkPixbufLoader *loader, int width, int height, Sizes *sizes)
{
  sizes->side = MAX (width, height);
  if (sizes->side > sizes->largest_side) {
    gdk_pixbuf_loader_set_size (loader, 0, 0);
  } else if (sizes->side > sizes->wanted_side) {
    int scaled_width = width * sizes->wanted_side / sizes->side;
    int scaled_height = height * sizes->wanted_side / sizes->side;
    gdk_pixbuf_loader_set_size (loader, MAX (scaled_width, 1), MAX (scaled_height, 1));
  }
}

static GdkPixbuf *
decode (GBytes *image, Sizes *sizes)
{
  const char *format = fray_portrait_format (image);
  g_autoptr (GdkPixbufLoader) loader = format ? gdk_pixbuf_loader_new_with_type (format, NULL) : NULL;

  if (!loader)
    return NULL;
  g_signal_connect (loader, "size-prepared", G_CALLBACK (choose_size), sizes);
  gboolean written = gdk_pixbuf_loader_write_bytes (loader, image, NULL);
  if (!gdk_pixbuf_loader_close (loader, NULL) || !written || !gdk_pixbuf_loader_get_pixbuf (loader))
    return NULL;
  return gdk_pixbuf_apply_embedded_orientation (gdk_pixbuf_loader_get_pixbuf (loader));
}

GdkPixbuf *
fray_portrait_decode (const char *uri, int side)
{
  gsize length = 0;

  if (!g_str_has_prefix (uri, "data:image/png;base64,") && !g_str_has_prefix (uri, "data:image/jpeg;base64,"))
    return NULL;
  guchar *data = g_base64_decode (strchr (uri, ',') + 1, &length);
  g_autoptr (GBytes) image = g_bytes_new_take (data, length);
  return decode (image, &(Sizes){ LARGEST_SIDE_IN_REPLAY, side });
}

static GBytes *
encode (GdkPixbuf *picture, GError **error)
{
  const char *format = gdk_pixbuf_get_has_alpha (picture) ? "png" : "jpeg";
  char *data = NULL;
  gsize length = 0;

  if (!gdk_pixbuf_save_to_buffer (picture, &data, &length, format, error, NULL))
    return NULL;
  return g_bytes_new_take (data, length);
}

static GBytes *
convert_portrait (GBytes *image, const char *name, GError **error)
{
  Sizes sizes = { LARGEST_FILE_SIDE, SCALED_SIDE };
  g_autoptr (GdkPixbuf) picture = decode (image, &sizes);

  if (sizes.side > LARGEST_FILE_SIDE) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT,
                 _ ("the image “%s” is over %d pixels wide or high; make it smaller"), name,
                 LARGEST_FILE_SIDE);
    return NULL;
  }
  if (!picture) {
    fray_portrait_refuse_format (name, error);
    return NULL;
  }
  if (g_bytes_get_size (image) <= FRAY_PORTRAIT_LARGEST_COPIED && sizes.side <= LARGEST_COPIED_SIDE)
    return g_bytes_ref (image);
  return encode (picture, error);
}

/* This runs before main(), so every program that can draw also converts its portraits. */
__attribute__ ((constructor)) static void
install_converter (void)
{
  fray_portrait_set_converter (convert_portrait);
}
