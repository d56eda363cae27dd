/* The only files that a pack can reach: images in its own folder. Any thread may call these. */
#pragma once

#include "base/fray-value.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

/* The most pixels, across or down, that a portrait in a replay may claim. Decoding costs time and memory by
 * the pixel, however small the file. */
#define FRAY_PORTRAIT_LARGEST_SIDE 4096

/* The image @name below @folder as a replay holds it: a `data:` URI, scaled down if the image is large.
 * Refuses any way out of the folder, links included. @folder may be NULL. */
char *fray_portrait_read (GFile *folder, const char *name, GError **error);
/* The picture in a PNG or JPEG `data:` URI, scaled down to fit a square of @side; or NULL. */
GdkPixbuf *fray_portrait_decode (const char *uri, int side);

/* Adds a warning to @problems for each fighter of @pack whose portrait will not show. @folder may be NULL. */
void fray_portraits_check (FrayValue *pack, GFile *folder, GPtrArray *problems);
