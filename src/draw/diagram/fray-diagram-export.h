/* Diagrams as files. docs/sharing.md describes them. Safe on any thread. */
#pragma once

#include "draw/diagram/fray-diagram.h"

#include <gio/gio.h>

typedef enum {
  FRAY_EXPORT_SVG,
  FRAY_EXPORT_PNG,
  FRAY_EXPORT_PDF,
  FRAY_EXPORT_PLANTUML,
  FRAY_EXPORT_MERMAID,  /* One diagram or, where Mermaid would refuse one so long, several in a row. */
  FRAY_EXPORT_MARKDOWN, /* The same diagrams, each in a code block. */
} FrayExportFormat;

/* Such as ".svg". */
const char *fray_export_suffix (FrayExportFormat format);
/* The format that the end of @name stands for. */
gboolean fray_export_find_format (const char *name, FrayExportFormat *format, GError **error);

/* The rows of the rounds numbered @first_round to @last_round. Fails if there is none of them. */
gboolean fray_export_find_rounds (const FrayDiagram *diagram, guint first_round, guint last_round,
                                  guint *first, guint *end, GError **error);
/* The rows of @diagram from @first up to @end, at least one. Fails if that is too large for @format. */
GBytes *fray_export_sequence (const FrayDiagram *diagram, guint first, guint end, FrayExportFormat format,
                              GError **error);
/* The rows of @pack that extend or are extended, and what each overrides. Fails if there are none. */
GBytes *fray_export_classes (FrayValue *pack, FrayExportFormat format, GError **error);

/* Writes what one of those two gave to @file. Of several Mermaid diagrams, each after the first gets a file
 * beside it, and those left from a longer export are deleted. Without @force it fails, having written
 * nothing, if one of those names is some other file's. Returns the number of files, or 0 on failure. */
guint fray_export_save (GBytes *bytes, FrayExportFormat format, GFile *file, gboolean force, GError **error);
/* How many diagrams Mermaid source holds. */
guint fray_export_count_parts (GBytes *bytes);
/* A sentence that tells where the @count parts of the diagram in @file are. */
char *fray_export_describe_parts (GFile *file, guint count);
