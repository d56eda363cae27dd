/* A drawing as the bytes of an SVG, PNG or PDF file. Safe on any thread. */
#pragma once

#include "draw/diagram/fray-diagram-export.h"

/* A layout of this thread's own, whose text measures the same at any scale. */
PangoLayout *fray_export_layout_new (void);

typedef struct {
  cairo_t *cr;
  GByteArray *bytes;
  FrayExportFormat format;
} FrayPicture;

gboolean fray_picture_begin (FrayPicture *picture, FrayExportFormat format, double width, double height,
                             GError **error);
GBytes *fray_picture_finish (FrayPicture *picture, GError **error);
