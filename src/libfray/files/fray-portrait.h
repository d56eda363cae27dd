/* The only files that a pack can reach: images in its own folder. Any thread may call these. */
#pragma once

#include "base/fray-value.h"

#include <gio/gio.h>

/* The most bytes of an image that go into a replay as they are. */
#define FRAY_PORTRAIT_LARGEST_COPIED ((gsize) 256 << 10)

/* The image @name below @folder as a replay holds it: a `data:` URI.
 * Refuses any way out of the folder, links included. @folder may be NULL. */
char *fray_portrait_read (GFile *folder, const char *name, GError **error);

/* Adds a warning to @problems for each fighter of @pack whose portrait will not show. @folder may be NULL. */
void fray_portraits_check (FrayValue *pack, GFile *folder, GPtrArray *problems);

/* The library decodes no image. A program that can do so sets a converter as it starts, which gives a PNG or
 * JPEG that is small enough for a replay. Without one, a large image is refused. */
typedef GBytes *(*FrayPortraitConverter) (GBytes *image, const char *name, GError **error);
void fray_portrait_set_converter (FrayPortraitConverter function);

/* "png", "jpeg" or NULL. The bytes tell, since an image is often saved under the other ending. */
const char *fray_portrait_format (GBytes *image);
/* Sets the error of an image that is neither. */
void fray_portrait_refuse_format (const char *name, GError **error);
