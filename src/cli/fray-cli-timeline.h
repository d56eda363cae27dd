/* The options by which diagram and convert choose the part of a battle to show, and in how much detail. */
#pragma once

#include "debug/fray-timeline.h"

/* Reads “N” or “N-M”, where N is from @least to @most. */
gboolean fray_cli_span (const char *option, const char *text, guint64 least, guint64 most, guint64 *first,
                        guint64 *last, GError **error);
/* Whether @detail, which may be NULL, is something that --detail takes. */
gboolean fray_cli_check_detail (const char *detail, GError **error);
/* With no @detail, it has calls if the replay @root verifies. */
FrayTimeline *fray_cli_make_timeline (FrayValue *root, const char *detail, GError **error);
