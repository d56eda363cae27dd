/* The check of a pack, which takes far longer than starting a battle. So it is kept until the pack is edited.
 */
#pragma once

#include "check/fray-rules.h"
#include "model/fray-pack.h"

/* A new reference. Several threads may call it at once, as long as none edits @pack. */
FrayRules *fray_pack_check (FrayPack *pack);
