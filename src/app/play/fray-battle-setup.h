/* The Battle page's toolbar: the encounter, the seed, who commands each side, and the script.
 * Emits "changed" when the person alters any of them. */
#pragma once

#include "model/fray-pack.h"
#include "record/fray-match.h"
#include "replay/fray-replay.h"

#include <gtk/gtk.h>

#define FRAY_TYPE_BATTLE_SETUP (fray_battle_setup_get_type ())
G_DECLARE_FINAL_TYPE (FrayBattleSetup, fray_battle_setup, FRAY, BATTLE_SETUP, GtkBox)

/* Lists the encounters of @pack (may be NULL) from now on. Returns whether the chosen one has the id that it
 * had at the last call, or when it was chosen: an edit may have renamed or deleted it. */
gboolean fray_battle_setup_list_encounters (FrayBattleSetup *setup, FrayPack *pack);
/* Chooses an encounter, or with NULL the first, with its own commanders. Does not emit "changed". */
void fray_battle_setup_choose (FrayBattleSetup *setup, const char *encounter);
/* Empties the script. Does not emit "changed". */
void fray_battle_setup_clear_script (FrayBattleSetup *setup);
/* Chooses an encounter and a seed, with no script and no side commanded. Does not emit "changed". */
void fray_battle_setup_watch (FrayBattleSetup *setup, const char *encounter, const char *seed);
/* Notes the settings with which a battle starts; and puts them back, when the next does not start after all.
 * Reverting does not emit "changed", and gives FALSE if that encounter has gone from the pack. */
void fray_battle_setup_remember (FrayBattleSetup *setup);
gboolean fray_battle_setup_revert (FrayBattleSetup *setup);
/* Lists the sides of the battle that is shown. */
void fray_battle_setup_list_sides (FrayBattleSetup *setup, const FrayReplay *replay);

/* A new match of @pack, from its beginning. NULL if there is no encounter, or with @error if the seed is bad.
 */
FrayMatch *fray_battle_setup_read (FrayBattleSetup *setup, FrayValue *pack, GError **error);
/* Whether the battle is to wait after each answer, to be stepped through. */
gboolean fray_battle_setup_get_pauses (FrayBattleSetup *setup);
