/* Many battles of one of a pack's encounters. */
#pragma once

#include "model/fray-pack.h"

G_BEGIN_DECLS

FRAY_API JsonNode *fray_pack_simulate (FrayPack *pack, const char *encounter, guint64 battles, guint64 seed,
                                       GCancellable *cancellable, GError **error);

G_END_DECLS
