/* The tree of comments, for the code that reads, carries and writes it. */
#pragma once

#include "base/fray-comments.h"

/* Where a comment stands, in relation to its value. */
typedef enum {
  FRAY_COMMENTS_BEFORE,  /* On the lines above it. */
  FRAY_COMMENTS_OPENING, /* After its opening bracket, on that line. */
  FRAY_COMMENTS_CLOSING, /* On the lines above its closing bracket. */
  FRAY_COMMENTS_AFTER,   /* After it, on its last line. */
  FRAY_COMMENTS_BELOW,   /* On the lines below it. Only the root has these. */
  FRAY_COMMENTS_PLACES,
} FrayCommentsPlace;

/* The comments of one value. A value with none at it or in it has NULL instead. */
struct FrayComments {
  /* Each is NULL or a list of strings: whole comments with their slashes, and "" for a blank line. */
  FrayValue *at[FRAY_COMMENTS_PLACES];
  /* NULL, or an entry for each child of the value, as far as the last that has any. */
  GPtrArray *children;
  /* In the root: from each row or step that was last deleted to its comments. May be NULL. */
  GHashTable *deleted;
};

/* The comments in @text, which is known to be sound JSON in UTF-8. */
FrayComments *fray_comments_read (const char *text);

/* These accept NULL, and give what is borrowed. */
FrayValue *fray_comments_at (const FrayComments *comments, FrayCommentsPlace place);
FrayComments *fray_comments_child (const FrayComments *comments, guint index);
/* Whether any stands between the value's brackets. */
gboolean fray_comments_any_inside (const FrayComments *comments);

/* Building: only on comments that nobody else holds yet. Each makes *@comments if it is NULL and there is
 * something to add. */
FrayComments *fray_comments_ensure (FrayComments **comments);
void fray_comments_add (FrayComments **comments, FrayCommentsPlace place, FrayValue *lines);
/* Takes @child. */
void fray_comments_set_child (FrayComments **comments, guint index, FrayComments *child);
