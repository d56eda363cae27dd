/* A pack as it is written, and as a tree.
 *
 * A document, a file and a replay hold a pack as it is written: its steps are lines of text, and its lists of
 * parameters are strings. Whatever reads the rules, or follows a path into them, takes the pack's tree, in
 * which both are maps. To edit the rules by path, edit the tree and write it back. A pack whose steps are
 * maps, as in version 1, is its own tree. */
#pragma once

#include "base/fray-problem-private.h"
#include "base/fray-value.h"
#include "schema/fray-schema.h"

/* The tree of @pack, which shares all else with it. Each row that it changes keeps the written one under
 * FRAY_KEY_WRITTEN, so never save a tree. The tree of a tree is that tree. */
FrayValue *fray_pack_tree (FrayValue *pack);
/* The written pack for a @tree that may have been edited since. Its text changes only where the tree has. */
FrayValue *fray_pack_tree_write_back (FrayValue *tree);
/* A tree, or any part of one, with no FRAY_KEY_WRITTEN in it: what it says, however that was written. */
FrayValue *fray_pack_tree_without_text (FrayValue *tree);

/* Gives each of @problems that lies in a text of @pack the line and the bytes of that text. */
void fray_problems_find_in_text (GPtrArray *problems, FrayValue *pack);

/* Whether @field holds steps or parameters, which are written as text. */
gboolean fray_field_is_written (const FrayField *field);
/* Whether a row of @shape, or a row in it, has such a field. */
gboolean fray_shape_holds_text (const FrayShape *shape);
