/* The breakpoints on lines of a pack's steps, as the margins show them.
 *
 * The debugger's cursor knows a breakpoint by its step's path. This knows it by its row and its line, and
 * gives the cursor the new path whenever an edit moves the step. It emits "changed". */
#pragma once

#include "debug/fray-cursor.h"
#include "model/fray-row-private.h"

#define FRAY_TYPE_LINE_BREAKPOINTS (fray_line_breakpoints_get_type ())
G_DECLARE_FINAL_TYPE (FrayLineBreakpoints, fray_line_breakpoints, FRAY, LINE_BREAKPOINTS, GObject)

typedef enum {
  FRAY_LINE_PLAIN,
  FRAY_LINE_STOPS,
  FRAY_LINE_IDLE, /* Its breakpoint is turned off, or no step begins there at present. */
} FrayLineState;

FrayLineBreakpoints *fray_line_breakpoints_new (void);
void fray_line_breakpoints_set_cursor (FrayLineBreakpoints *self, FrayCursor *cursor);
/* @pack may be NULL. With @same_document, the breakpoints move over to it. */
void fray_line_breakpoints_set_pack (FrayLineBreakpoints *self, FrayPack *pack, gboolean same_document);

/* Lines count from 0. */
FrayLineState fray_line_breakpoints_get (FrayLineBreakpoints *self, FrayRow *row, guint line);
/* FALSE if there is none to clear, and no step begins in that line. */
gboolean fray_line_breakpoints_toggle (FrayLineBreakpoints *self, FrayRow *row, guint line);
