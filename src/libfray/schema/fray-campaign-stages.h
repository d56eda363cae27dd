/* Campaigns in a pack as it is written, which may have errors. All that these give is borrowed. */
#pragma once

#include "base/fray-value.h"

/* The row of the campaign @id, or NULL. @pack and @id may be NULL. */
FrayValue *fray_pack_value_find_campaign (FrayValue *pack, const char *id);
/* The row of the encounter or the campaign @id, or NULL. */
FrayValue *fray_pack_value_find_battle (FrayValue *pack, const char *id);
/* The id of the encounter of a campaign's @stage, or NULL. */
const char *fray_stage_encounter (FrayValue *stage);
/* A new array of the ids of the encounters that @id is made of, in order and each once. For anything but a
 * campaign, that is just @id. */
GPtrArray *fray_pack_value_list_encounters (FrayValue *pack, const char *id);
/* The first of those, or NULL. */
const char *fray_pack_value_first_encounter (FrayValue *pack, const char *id);
