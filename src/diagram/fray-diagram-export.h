/* Diagrams as files. docs/sharing.md describes them. Safe on any thread. */
#pragma once

#include "diagram/fray-diagram.h"

typedef enum {
  FRAY_EXPORT_SVG,
  FRAY_EXPORT_PNG,
  FRAY_EXPORT_PDF,
  FRAY_EXPORT_PLANTUML,
  FRAY_EXPORT_MERMAID,
} FrayExportFormat;

/* Such as ".svg". */
const char *fray_export_suffix (FrayExportFormat format);
/* The format that the end of @name stands for. */
gboolean fray_export_find_format (const char *name, FrayExportFormat *format, GError **error);

/* The sequence diagram of the rounds numbered @first to @last. Fails if there is none of them, or if it is
 * too large for @format. */
GBytes *fray_export_sequence (FrayTimeline *timeline, guint first, guint last, FrayExportFormat format,
                              GError **error);
/* The rows of @pack that extend or are extended, and what each overrides. Fails if there are none. */
GBytes *fray_export_classes (FrayValue *pack, FrayExportFormat format, GError **error);
