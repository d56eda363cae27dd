/* What the files that make a project's rows share. */
#pragma once

#include "formats/rpgmaker/fray-rpg-rows.h"

#define FRAY_RPG_N_PARAMS 8
#define FRAY_RPG_TOP_LEVEL 99

/* The codes of the traits that decide what an actor can wear. */
enum {
  FRAY_RPG_TRAIT_WEAPON_TYPE = 51,
  FRAY_RPG_TRAIT_ARMOR_TYPE = 52,
  FRAY_RPG_TRAIT_SEAL_SLOT = 54,
  FRAY_RPG_TRAIT_SLOT_TYPE = 55,
};

/* The lists of names in System.json. Their members become values of the pack's choices. */
typedef enum {
  FRAY_RPG_ELEMENTS,
  FRAY_RPG_SKILL_TYPES,
  FRAY_RPG_WEAPON_TYPES,
  FRAY_RPG_ARMOR_TYPES,
  FRAY_RPG_EQUIP_TYPES,
  FRAY_RPG_N_TYPE_LISTS,
} FrayRpgTypeList;

/* How the pack names one of the eight params. */
typedef struct {
  const char *id;     /* As a value of the choice `param`. */
  const char *stat;   /* In a fighter's `stats`. */
  const char *added;  /* The stat that bonuses add to. */
  const char *scaled; /* The stat that rates multiply. */
} FrayRpgParam;

/* A row that is being made. */
typedef struct {
  FrayRpgRows *rows;
  const FrayRpgData *data;
  FrayRpgTable table;
  guint id;
  FrayValue *source; /* The project's row. */
  FrayValue *row;    /* The pack's. */
} FrayRpgDraft;

/* fray-rpg-rows.c. Every text that these give lasts until the conversion ends. */

const char *fray_rpg_rows_format (FrayRpgRows *rows, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* @number as a formula writes it. */
const char *fray_rpg_rows_number (FrayRpgRows *rows, double number);
/* The id of a member of @list, which will be in the pack even if it has no name. */
const char *fray_rpg_rows_type (FrayRpgRows *rows, FrayRpgTypeList list, double number);
void fray_rpg_rows_report_number (FrayRpgRows *rows, const FrayRpgNumber *number);

/* NULL if there is no such row, or no such param. */
FrayValue *fray_rpg_data_row (const FrayRpgData *data, FrayRpgTable table, double id);
const FrayRpgParam *fray_rpg_param (double number);
/* A field that holds a code or an id. It is 0 unless that is a whole number from 0 up. */
int fray_rpg_code (const FrayValue *row, const char *field);
/* The word at a position that a file gave, or else the first. */
const char *fray_rpg_word_at (const char *const *words, gsize count, double position);
#define FRAY_RPG_WORD_AT(words, position) fray_rpg_word_at (words, G_N_ELEMENTS (words), position)

/* As fray_rpg_rows_refer(), but a missing row is reported as a slip of @draft's. */
const char *fray_rpg_draft_need (FrayRpgDraft *draft, FrayRpgTable table, double id);
/* Takes the text @message. */
void fray_rpg_draft_slip (FrayRpgDraft *draft, FrayValue *message);
/* Reports that the project's @field stands at @path within the pack's row. */
void fray_rpg_draft_place (FrayRpgDraft *draft, const char *field, const char *path);
void fray_rpg_draft_place_within (FrayRpgDraft *draft, const char *field, const char *path,
                                  const char *before);
/* The row's list or map @key, which is made if need be. */
FrayValue *fray_rpg_draft_list (FrayRpgDraft *draft, const char *key);
FrayValue *fray_rpg_draft_map (FrayRpgDraft *draft, const char *key);

/* fray-rpg-traits.c */

void fray_rpg_add_traits (FrayRpgDraft *draft);
/* @how is "add" or "multiply". @field is where the project has @value, or NULL. Gives the modifier, borrowed.
 */
FrayValue *fray_rpg_add_modifier (FrayRpgDraft *draft, const char *stat, const char *how, double value,
                                  const char *field);

/* fray-rpg-abilities.c */

void fray_rpg_make_skill (FrayRpgDraft *draft);
void fray_rpg_make_item (FrayRpgDraft *draft);
void fray_rpg_make_gear (FrayRpgDraft *draft);
void fray_rpg_make_state (FrayRpgDraft *draft);

/* fray-rpg-battlers.c */

int fray_rpg_top_level (FrayValue *actor);
void fray_rpg_make_actor (FrayRpgDraft *draft);
void fray_rpg_make_class (FrayRpgDraft *draft);
void fray_rpg_make_enemy (FrayRpgDraft *draft);

/* fray-rpg-gear.c */

/* The ids of what the actor of @draft wears, given an id for each slot in @equips. */
FrayValue *fray_rpg_list_worn_gear (FrayRpgDraft *draft, FrayValue *equips, gboolean is_test_party);

/* fray-rpg-troops.c */

#define FRAY_RPG_TEST_PARTY "test_party"

gboolean fray_rpg_troop_has_members (const FrayRpgData *data, FrayValue *troop);
void fray_rpg_make_troop (FrayRpgDraft *draft);
/* The encounter that every troop extends. It is @model, one of the sample's, with the project's fighters. */
FrayValue *fray_rpg_make_test_party (FrayRpgRows *rows, const FrayRpgData *data, FrayValue *model);
