/* Changes numbers in the text of a project's JSON file, and leaves every other byte as it is. */
#pragma once

#include <glib.h>

typedef struct {
  guint row;
  const char *field; /* Within the row, such as "params.2". */
  /* If the field is a string, the bytes to replace, counted with its escapes read. A number has a length of
   * 0, and is replaced whole. */
  guint start, length;
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
} FrayRpgPatch;

/* @bytes, a list of rows, after @patches, of which no two overlap. NULL if it is not plain JSON in UTF-8. */
GBytes *fray_rpg_patch (GBytes *bytes, const GArray *patches);
