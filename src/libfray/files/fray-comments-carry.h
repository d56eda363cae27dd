/* Keeps a pack's comments with what they describe, through an edit. */
#pragma once

#include "base/fray-comments.h"

/* The comments of @old, moved to where their values are in @edited.
 *
 * A row or step that was deleted takes its comments along, and brings them back if it is then pasted. Those
 * of a deleted key stay in its map, and those that a blank line sets apart stay in their list. */
FrayComments *fray_comments_carry (FrayComments *comments, FrayValue *old, FrayValue *edited);
