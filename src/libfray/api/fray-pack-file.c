/* Opening and saving a pack, for programs. They cannot be asked as the window asks, so a save that would lose
 * someone's work fails instead. */
#include "api/fray-pack-file.h"

#include "model/fray-pack-private.h"
#include "session/fray-arguments.h"
#include "session/fray-pack-rules.h"

/* The pack is checked now, while a game is loading, so that its first battle starts as soon as any other. */
static FrayPack *
load (const FrayFile *source)
{
  FrayPack *pack = fray_pack_new (source);

  fray_rules_unref (fray_pack_check (pack));
  return pack;
}

/**
 * fray_pack_new_from_sample:
 * @id: a sample's id, such as `duel`
 * @error: where to put an error
 *
 * Opens one of the packs that are built into the library.
 *
 * Returns: (transfer full): the pack, or `NULL` if there is no such sample
 */
FrayPack *
fray_pack_new_from_sample (const char *id, GError **error)
{
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  if (!fray_check_text_argument (id, "id", error))
    return NULL;

  g_autoptr (FrayFile) source = fray_file_open_sample (id, error);
  return source ? load (source) : NULL;
}

/**
 * fray_pack_new_from_file:
 * @file: a pack's file
 * @error: where to put an error
 *
 * Opens a pack. One with mistakes in its rows still opens, and lists them in [property@Fray.Pack:problems].
 *
 * Returns: (transfer full): the pack, or `NULL` if the file cannot be read or is not a pack
 */
FrayPack *
fray_pack_new_from_file (GFile *file, GError **error)
{
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  if (!fray_check_argument (G_IS_FILE (file), "file", error))
    return NULL;

  g_autoptr (FrayFile) source = fray_file_open_location (file, FRAY_FILE_PACK, error);
  return source ? load (source) : NULL;
}

/**
 * fray_pack_new_from_data:
 * @data: (array length=length): the contents of a pack's file
 * @length: how many bytes that is
 * @error: where to put an error
 *
 * Opens a pack from memory, as [ctor@Fray.Pack.new_from_file] does from a file. It keeps no pointer to @data.
 * The pack has no folder, so its replays have no portraits.
 *
 * Returns: (transfer full): the pack, or `NULL` if @data is not a pack
 */
FrayPack *
fray_pack_new_from_data (const guint8 *data, gsize length, GError **error)
{
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  if (!fray_check_argument (data != NULL || length == 0, "data", error))
    return NULL;

  g_autoptr (GBytes) bytes = g_bytes_new_static (data ? data : (const guint8 *) "", length);
  g_autoptr (FrayFile) source = fray_file_open_bytes (bytes, "pack", FRAY_FILE_PACK, error);
  return source ? load (source) : NULL;
}

/* Whether @file still holds the pack as it was opened or last saved, comments included. */
static gboolean
holds_saved_pack (FrayPack *pack, GFile *file)
{
  g_autoptr (FrayFile) found = fray_file_open_location (file, FRAY_FILE_PACK, NULL);
  if (!found)
    return FALSE;

  g_autofree char *found_text = fray_file_pack_text_with_comments (found->root, found->comments);
  g_autofree char *saved_text =
    fray_file_pack_text_with_comments (fray_pack_get_saved_root (pack), fray_pack_get_saved_comments (pack));
  return g_str_equal (found_text, saved_text);
}

static gboolean
write_pack (FrayPack *pack, GFile *file, gboolean may_replace_pack, GError **error)
{
  g_autofree char *text =
    fray_file_pack_text_with_comments (fray_pack_get_root (pack), fray_pack_get_comments (pack));
  gboolean is_written = may_replace_pack ? fray_file_replace_forced (file, text, strlen (text), error)
                                         : fray_file_replace (file, text, strlen (text), error);

  if (is_written)
    fray_pack_mark_saved (pack, file);
  return is_written;
}

/**
 * fray_pack_save_to_file:
 * @pack: a pack
 * @file: where to write
 * @error: where to put an error
 *
 * Saves the pack with its comments, and makes @file its [property@Fray.Pack:file]. After a failure or a
 * crash, the old file or the new one is whole. Links are followed, and permissions are kept.
 *
 * It fails with `G_IO_ERROR_EXISTS` if @file holds another pack, or is the pack's own but has been changed
 * since it was opened or saved. [method@Fray.Pack.overwrite_file] saves all the same.
 *
 * Returns: whether it succeeded
 */
gboolean
fray_pack_save_to_file (FrayPack *pack, GFile *file, GError **error)
{
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  if (!fray_check_argument (FRAY_IS_PACK (pack), "pack", error) ||
      !fray_check_argument (G_IS_FILE (file), "file", error))
    return FALSE;

  GFile *own = fray_pack_get_file (pack);
  gboolean is_own = own && g_file_equal (own, file) && holds_saved_pack (pack, file);
  return write_pack (pack, file, is_own, error);
}

/**
 * fray_pack_overwrite_file:
 * @pack: a pack
 * @file: where to write
 * @error: where to put an error
 *
 * Like [method@Fray.Pack.save_to_file], but replaces whatever @file holds.
 *
 * Returns: whether it succeeded
 */
gboolean
fray_pack_overwrite_file (FrayPack *pack, GFile *file, GError **error)
{
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  if (!fray_check_argument (FRAY_IS_PACK (pack), "pack", error) ||
      !fray_check_argument (G_IS_FILE (file), "file", error))
    return FALSE;

  return write_pack (pack, file, TRUE, error);
}
