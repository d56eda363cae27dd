/* A replay's bookmarks: places with captions, in order. They are the stops of a lesson. docs/lessons.md
 * gives their form in the file. */
#pragma once

#include "debug/fray-position.h"
#include "replay/fray-lesson-limits.h"

/* A map that holds only a place: @position. */
FrayValue *fray_bookmark_new (const FrayTimeline *timeline, FrayPosition position);
/* The beat at which @bookmark stands. */
guint fray_bookmark_find (const FrayTimeline *timeline, const FrayValue *bookmark);
/* That beat, or the line or return after it. */
FrayPosition fray_bookmark_locate (const FrayTimeline *timeline, const FrayValue *bookmark);
/* The last position that @bookmark speaks of: where its question's answer shows, or else its own. */
FrayPosition fray_bookmark_locate_end (const FrayTimeline *timeline, const FrayValue *bookmark);
/* Never NULL. */
const char *fray_bookmark_caption (const FrayValue *bookmark);

/* The lesson's title, or NULL. The first bookmark holds it, and that one's caption is the introduction. */
const char *fray_bookmarks_title (const FrayValue *bookmarks);
/* How many of @bookmarks (a list, or NULL) stand at @position or before it. */
guint fray_bookmarks_count_passed (const FrayTimeline *timeline, FrayValue *bookmarks, FrayPosition position);
/* A new list, with @bookmark in place of @old. With no @old it is added where it belongs, and with no
 * @bookmark @old is removed. Refs @bookmark. */
FrayValue *fray_bookmarks_replace (const FrayTimeline *timeline, FrayValue *bookmarks, const FrayValue *old,
                                   FrayValue *bookmark);

/* Splits a caption at its backticks. The parts are plain text and code by turns, beginning with plain text.
 */
GStrv fray_caption_split (const char *caption);
