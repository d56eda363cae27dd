/* The only files that a pack can reach: images in its own folder. */
#pragma once

#include <gio/gio.h>

/* The media type that @name's ending stands for, or NULL if it is no image's. */
const char *fray_portrait_type (const char *name);
/* Reads the image @name below @folder. Refuses one of over @most bytes, and any way out of the folder, links
 * included. Either of the first two may be NULL. */
GBytes *fray_portrait_load (GFile *folder, const char *name, gsize most, GError **error);
