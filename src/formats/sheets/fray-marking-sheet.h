/* The marks of a class as a sheet. */
#pragma once

#include "base/fray-value.h"
#include "formats/sheets/fray-sheet.h"

/* A line for each pack of @marking, which fray_marking_join() gave, and a column of 1s and 0s for each test.
 */
GBytes *fray_marking_write_sheet (FrayValue *marking, FraySheetFormat format, GError **error);
