/* The comments of a JSON file, each tied to the value that it describes.
 *
 * They are a tree of their own, in the shape of one root's. So no code that edits a pack has to know of them,
 * and none reaches a replay or a checksum. After each edit, fray_comments_carry() gives the tree for the new
 * root. Like values they are immutable and safe on any thread, and NULL stands for none. */
#pragma once

#include "base/fray-value.h"

typedef struct FrayComments FrayComments;

FrayComments *fray_comments_ref (FrayComments *comments);
void fray_comments_unref (FrayComments *comments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayComments, fray_comments_unref)

/* The comments of @old, moved to where their values are in @edited.
 *
 * A row or step that was deleted takes its comments along, and brings them back if it is then pasted. Those
 * of a deleted key stay in its map, and those that a blank line sets apart stay in their list. */
FrayComments *fray_comments_carry (FrayComments *comments, FrayValue *old, FrayValue *edited);
