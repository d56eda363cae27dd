/* A battle's values as people and files see them. None of this runs in an unobserved battle. */
#pragma once

#include "vm/fray-vm-private.h"

/* The row of a choice's value, borrowed; NULL for none. */
FrayValue *fray_inspect_choice (const FrayBattle *battle, FrayType type, FrayCell cell);
/* The encounter's row for a fighter, borrowed; NULL for one made in battle. */
FrayValue *fray_inspect_entrant (const FrayBattle *battle, FrayCell fighter);
/* The row whose "name" is this object's, borrowed; NULL if it has none. */
FrayValue *fray_inspect_row (const FrayBattle *battle, FrayCell object);

/* The id of a fighter, template, side, zone or the battle; of a card ("gem.3"); or of any other thing's
 * kind. NULL for none. */
char *fray_inspect_id (const FrayBattle *battle, FrayCell object);
/* The same, but a fighter's skill is "player.1/chop". */
char *fray_inspect_owner_id (const FrayBattle *battle, FrayCell object);
/* A value as a replay holds it. */
FrayValue *fray_inspect_value (const FrayBattle *battle, FrayType type, FrayCell cell);
/* Appends a value as people read it, in @language (NULL: the user's). */
void fray_inspect_label (const FrayBattle *battle, GString *text, FrayType type, FrayCell cell,
                         const char *language);
/* The message of a TEXT node, filled in: in every language if it is saved. Without @values, the failure. */
FrayValue *fray_inspect_message (const FrayBattle *battle, const FrayNode *node, const FrayCell *values);

/* A stat's effective value. Changes nothing; if its formula fails, gives its base. */
FrayValue *fray_inspect_stat (FrayBattle *battle, FrayCell owner, const FrayStat *stat, gboolean maximum);
/* What @side sees of a derived or modified stat, or of a pool's maximum: null for one derived from a secret.
 */
FrayValue *fray_inspect_stat_as (FrayBattle *battle, FrayCell owner, const FrayStat *stat, FrayCell side);
/* A map of all the stats of @owner. */
FrayValue *fray_inspect_stats (FrayBattle *battle, FrayCell owner, FrayOwner kind);
/* A map from the ids of the items of @side to their counts. */
FrayValue *fray_inspect_items (const FrayBattle *battle, FrayCell side);
const char *fray_inspect_place (const FrayBattle *battle, FrayCell fighter);
/* Runs code that gives text, such as a row's badge; gives the observer's number for it, or 0. */
guint fray_inspect_text (FrayBattle *battle, const FrayCode *code, FrayCell thing);
/* Calls @each for every zone: the battle's, then each fighter's. With @fighter, for that one's alone. */
void fray_inspect_zones (FrayBattle *battle, FrayCell fighter, void (*each) (FrayBattle *, FrayCell, void *),
                         void *data);

/* Whether @card is what @name says: "gem", "gem.3", or "gem:red:7" with values of its stats. */
gboolean fray_inspect_card_matches (const FrayBattle *battle, FrayCell card, const char *name);

/* Whether @name is the id or the name of what @fighter was made from: a slip for the fighter's own id. */
gboolean fray_fighter_is_called (const FrayBattle *battle, FrayCell fighter, const char *name);

/* While it waits: what each offer is called in a choice, without its target; and one of them with it. */
GPtrArray *fray_offer_subjects (const FrayBattle *battle);
char *fray_offer_id (const FrayBattle *battle, const GPtrArray *subjects, guint index);
/* The choice that the offers' picks make. */
char *fray_picked_choice (const FrayBattle *battle);
