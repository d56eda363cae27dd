/* The manual that is built into the program: pages of blocks, as tools/write-manual.py describes them. */
#pragma once

#include "base/fray-value.h"

/* Borrows its page from the manual. */
typedef struct {
  FrayValue *page;
  guint block;
} FrayManualPlace;

/* The list of pages. */
FrayValue *fray_manual_load (void);
FrayValue *fray_manual_block (FrayManualPlace place);
/* The heading that @place stands under, which may be itself. */
FrayValue *fray_manual_heading (FrayManualPlace place);
/* Follows "manual:PAGE" or "manual:PAGE#ANCHOR". The page is NULL for any other address. */
FrayManualPlace fray_manual_follow (FrayValue *manual, const char *address);
/* The FrayManualPlace of each block that has all of the words, whatever their case; the best first. */
GArray *fray_manual_search (FrayValue *manual, const char *words);
