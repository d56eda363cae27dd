/* What the writers of sequence and class diagrams share. */
#pragma once

#include "draw/diagram/fray-export-picture.h"

/* Mermaid's default maxTextSize is 50,000. This leaves room for the line that numbers a part. */
#define FRAY_MERMAID_MAX_LENGTH 49900
/* Begins the first line of each part, where there are several. */
#define FRAY_MERMAID_PART_MARK "%% Fray diagram, part "

/* Appends @text so that PlantUML or Mermaid shows it as it is. A very long one is cut short. */
void fray_export_escape (GString *out, FrayExportFormat format, const char *text);
/* The length of @text as Mermaid counts it, in UTF-16 units. */
gsize fray_mermaid_length (const char *text);
/* The source of the diagrams in @parts, which holds strings. */
GBytes *fray_export_join_parts (const GPtrArray *parts, FrayExportFormat format);
/* The rows from @first up to @end as PlantUML or Mermaid. */
GBytes *fray_export_sequence_text (const FrayDiagram *diagram, guint first, guint end,
                                   FrayExportFormat format);

/* The view in which the rows from @first up to @end are whole. */
FrayDiagramView fray_export_fit_view (const FrayDiagram *diagram, const GArray *lifelines, guint first,
                                      guint end, PangoLayout *layout);
