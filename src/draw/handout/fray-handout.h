/* A lesson as a PDF to print: its stops, with blanks for its questions, and then an answer key on pages of
 * its own. docs/lessons.md describes it. Safe on any thread. */
#pragma once

#include "debug/fray-timeline.h"

#include <gio/gio.h>

/* It has code if @timeline has calls. Fails if none of @bookmarks lies within those rounds. */
GBytes *fray_handout_new (FrayTimeline *timeline, FrayValue *bookmarks, guint first_round, guint last_round,
                          GCancellable *cancellable, GError **error);
