/* Decodes portraits, which the library does not. Any thread may call this. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

/* The picture in a PNG or JPEG `data:` URI, scaled down to fit a square of @side; or NULL. */
GdkPixbuf *fray_portrait_decode (const char *uri, int side);
