/* A game's server may number its sides, its fighters and its cards each from 1, where Fray has one set of ids
 * for them all. So a side or a card that shares its id gets another: `side.1`, `card.1`. */
#pragma once

#include "base/fray-value.h"

/* Each maps an id, as the file has it, to the row that gives it. */
typedef struct {
  GHashTable *fighters, *sides, *cards;
} FrayServerIds;

/* @root is a replay as it was read, in any state of repair. */
void fray_server_ids_init (FrayServerIds *ids, FrayValue *root);
void fray_server_ids_clear (FrayServerIds *ids);

/* A string as it is, or a number as its digits; NULL for anything else. */
const char *fray_id_text (const FrayValue *value, char buffer[G_ASCII_DTOSTR_BUF_SIZE]);

/* Each gives the new id, or NULL where @id stays. */
char *fray_server_ids_rename_side (const FrayServerIds *ids, const char *id);
char *fray_server_ids_rename_card (const FrayServerIds *ids, const char *id);
/* For an id that may be of any kind: it is of the one that has @stat. If that does not settle it, or @stat is
 * NULL, it is the first of a fighter, a side and a card, and @is_ambiguous is set. */
char *fray_server_ids_rename_target (const FrayServerIds *ids, const char *id, const char *stat,
                                     gboolean *is_ambiguous);
