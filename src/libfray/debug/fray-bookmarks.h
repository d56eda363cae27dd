/* A replay's bookmarks: places with captions, in order. docs/battles.md gives their form in the file. */
#pragma once

#include "debug/fray-timeline.h"

#define FRAY_MAX_BOOKMARKS 1000

/* The beat at which @bookmark stands. */
guint fray_bookmark_find (const FrayTimeline *timeline, const FrayValue *bookmark);
/* Never NULL. */
const char *fray_bookmark_caption (const FrayValue *bookmark);

/* How many of @bookmarks (a list, or NULL) stand at the beat @index or before it. */
guint fray_bookmarks_count_passed (const FrayTimeline *timeline, FrayValue *bookmarks, guint index);
/* A new list, in which the bookmark at the beat @index has @caption; with NULL, there is none there. */
FrayValue *fray_bookmarks_set (const FrayTimeline *timeline, FrayValue *bookmarks, guint index,
                               const char *caption);
