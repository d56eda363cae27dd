/* A pack being edited: its rows as objects, its problems and its undo history. */
#pragma once

#include "model/fray-ability.h"
#include "model/fray-fighter.h"

G_BEGIN_DECLS

#define FRAY_TYPE_PACK (fray_pack_get_type ())
FRAY_API
G_DECLARE_FINAL_TYPE (FrayPack, fray_pack, FRAY, PACK, GObject)

FRAY_API GFile *fray_pack_get_file (FrayPack *pack);
FRAY_API const char *fray_pack_get_title (FrayPack *pack);
FRAY_API gboolean fray_pack_get_modified (FrayPack *pack);

FRAY_API GListModel *fray_pack_get_rows (FrayPack *pack, const char *table);
FRAY_API GListModel *fray_pack_get_problems (FrayPack *pack);
FRAY_API FrayFighter *fray_pack_lookup_fighter (FrayPack *pack, const char *id);
FRAY_API FraySkill *fray_pack_lookup_skill (FrayPack *pack, const char *id);
FRAY_API FrayEffect *fray_pack_lookup_effect (FrayPack *pack, const char *id);
FRAY_API FrayRow *fray_pack_lookup_row (FrayPack *pack, const char *table, const char *id);

FRAY_API void fray_pack_undo (FrayPack *pack);
FRAY_API void fray_pack_redo (FrayPack *pack);

G_END_DECLS
