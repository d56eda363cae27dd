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
