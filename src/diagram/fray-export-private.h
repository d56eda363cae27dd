/* What the writers of sequence and class diagrams share. */
#pragma once

#include "diagram/fray-diagram-export.h"

/* Appends @text so that PlantUML or Mermaid shows it as it is. */
void fray_export_escape (GString *out, FrayExportFormat format, const char *text);
/* The rows from @first up to @end as PlantUML or Mermaid. */
GBytes *fray_export_sequence_text (const FrayDiagram *diagram, guint first, guint end,
                                   FrayExportFormat format);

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
