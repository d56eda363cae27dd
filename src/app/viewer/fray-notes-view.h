/* One of the lists beside the diagram, each of which follows the cursor while it is shown. */
#pragma once

#include "debug/fray-cursor.h"

#include <adwaita.h>

#define FRAY_TYPE_NOTES_VIEW (fray_notes_view_get_type ())
G_DECLARE_FINAL_TYPE (FrayNotesView, fray_notes_view, FRAY, NOTES_VIEW, AdwBin)

typedef enum {
  FRAY_NOTES_RULE, /* The running rule's text, with its current line marked. */
  FRAY_NOTES_WHY,
  FRAY_NOTES_STATE,
  FRAY_NOTES_TOTALS,
} FrayNotesKind;

/* A row that stands for a place in the pack shows it on the Design page, and a stat asks why. A
 * click on the number of a line, or F9 on its row, sets or clears a breakpoint. */
GtkWidget *fray_notes_view_new (FrayCursor *cursor, FrayNotesKind kind);
