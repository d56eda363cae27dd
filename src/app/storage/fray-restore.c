/* Merges a pack's draft with what its file has become since. */
#include "app/storage/fray-restore.h"

#include "files/fray-merge.h"
#include "syntax/fray-upgrade.h"

#include <glib/gi18n.h>

/* Whether @file has just the comments that the same edit would have left, had it been made in the window. */
static gboolean
has_same_comments (const FrayFile *base, const FrayFile *file)
{
  g_autoptr (FrayComments) carried = fray_comments_carry (base->comments, base->root, file->root);
  g_autofree char *expected = fray_file_pack_text_with_comments (file->root, carried);
  g_autofree char *found = fray_file_pack_text_with_comments (file->root, file->comments);

  return g_str_equal (expected, found);
}

/* Takes @root, and gives it the comments of @commented. */
static FrayRestored
with_comments_of (const FrayFile *commented, FrayValue *root)
{
  return (FrayRestored){ root, fray_comments_carry (commented->comments, commented->root, root) };
}

static void
merge (FrayRestore *restore, const FrayFile *base, const FrayFile *drafted, const FrayFile *file)
{
  /* The window moves comments but never edits one. So if the file's were edited, they are the ones to keep.
   */
  const FrayFile *commented = has_same_comments (base, file) ? drafted : file;

  restore->file_has_changed = commented == file || !fray_value_equal (base->root, file->root);
  restore->draft_wins = with_comments_of (
    commented, fray_value_merge (base->root, drafted->root, file->root, restore->conflicts));
  if (restore->conflicts->len > 0)
    restore->file_wins =
      with_comments_of (file, fray_value_merge (base->root, file->root, drafted->root, NULL));
}

/* Takes @file, which may be NULL. The three packs are compared in one version of the format, or else every
 * list of steps would seem to have changed. */
static FrayFile *
upgrade (FrayFile *file)
{
  g_autoptr (FrayValue) root = file ? file->root : NULL;

  if (file)
    file->root = fray_pack_upgrade (root, &file->comments);
  return file;
}

FrayRestore *
fray_restore_new (FrayDraft *draft, const FrayFile *origin, GCancellable *cancellable, GError **error)
{
  g_autofree char *path = fray_draft_dup_path (draft);
  g_autofree char *base_path = fray_draft_dup_base_path (draft);
  g_autoptr (FrayFile) drafted = upgrade (fray_file_open (path, FRAY_FILE_PACK, cancellable, error));
  if (!drafted)
    return NULL;

  g_autoptr (FrayFile) base = upgrade (fray_file_open (base_path, FRAY_FILE_PACK, cancellable, NULL));
  g_autoptr (FrayFile) file = origin ? upgrade (fray_file_copy (origin)) : NULL;
  FrayRestore *restore = g_new0 (FrayRestore, 1);
  restore->conflicts = g_ptr_array_new_with_free_func (g_free);
  if (file && base) {
    merge (restore, base, drafted, file);
  } else if (file) {
    /* With no base, nothing tells whose change a difference is. */
    g_ptr_array_add (restore->conflicts, g_strdup (_ ("the whole pack")));
    restore->draft_wins = with_comments_of (file, fray_value_ref (drafted->root));
    restore->file_wins = with_comments_of (file, fray_value_ref (file->root));
  } else {
    restore->draft_wins = with_comments_of (drafted, fray_value_ref (drafted->root));
  }
  return restore;
}

void
fray_restore_free (FrayRestore *restore)
{
  g_ptr_array_unref (restore->conflicts);
  fray_value_unref (restore->draft_wins.root);
  fray_comments_unref (restore->draft_wins.comments);
  fray_value_unref (restore->file_wins.root);
  fray_comments_unref (restore->file_wins.comments);
  g_free (restore);
}
