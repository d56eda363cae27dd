/* Opening and saving a pack. */
#pragma once

#include "model/fray-pack.h"

G_BEGIN_DECLS

FRAY_API FrayPack *fray_pack_new_from_sample (const char *id, GError **error);
FRAY_API FrayPack *fray_pack_new_from_file (GFile *file, GError **error);
FRAY_API FrayPack *fray_pack_new_from_data (const guint8 *data, gsize length, GError **error);

FRAY_API gboolean fray_pack_save_to_file (FrayPack *pack, GFile *file, GError **error);
FRAY_API gboolean fray_pack_overwrite_file (FrayPack *pack, GFile *file, GError **error);

G_END_DECLS
