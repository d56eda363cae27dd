/* The pack as a document: its immutable root, edits to that, and saving. It is for the main thread; other
 * threads take a reference to the root. The property "root" is notified after each edit, once the rows have
 * emitted their own signals. */
#pragma once

#include "files/fray-file.h"
#include "model/fray-pack.h"

FrayPack *fray_pack_new (const FrayFile *source);

/* Borrowed; immutable. */
FrayValue *fray_pack_get_root (FrayPack *pack);
/* The root as it was opened or last saved. Borrowed. */
FrayValue *fray_pack_get_saved_root (FrayPack *pack);
/* The comments of each of the two roots. Borrowed; NULL when there are none. */
FrayComments *fray_pack_get_comments (FrayPack *pack);
FrayComments *fray_pack_get_saved_comments (FrayPack *pack);

/* Makes @root (taken) the pack, as one undoable command called @label. An equal root changes nothing. The
 * comments follow what they describe. */
void fray_pack_edit (FrayPack *pack, FrayValue *root, const char *label);
/* The same for a @root that brings its own @comments (taken; may be NULL). */
void fray_pack_edit_with_comments (FrayPack *pack, FrayValue *root, FrayComments *comments,
                                   const char *label);

/* For an owner that checks the pack on another thread: makes @problems the contents of its list of problems.
 * From then on the pack no longer checks itself. */
void fray_pack_set_problems (FrayPack *pack, GPtrArray *problems);

/* Makes the last two edits one step of undo, with the name of the first. */
void fray_pack_join_last_edits (FrayPack *pack);

/* What undo or redo would take back or do again, or NULL when there is nothing. */
const char *fray_pack_get_undo_label (FrayPack *pack);
const char *fray_pack_get_redo_label (FrayPack *pack);

/* Notes that the pack, as it stands, has been written to @file. */
void fray_pack_mark_saved (FrayPack *pack, GFile *file);
/* Saves atomically, off the main thread. Only on success does @file become the pack's, and the pack clean. */
void fray_pack_save_async (FrayPack *pack, GFile *file, GAsyncReadyCallback callback, gpointer data);
gboolean fray_pack_save_finish (FrayPack *pack, GAsyncResult *result, GError **error);
