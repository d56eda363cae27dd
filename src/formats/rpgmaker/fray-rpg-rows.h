/* Turns the rows of an RPG Maker project into rows of the sample `classic`.
 *
 * This knows the project's file format and that pack's vocabulary. The rules of battle are in the pack.
 * It reads no file and never fails: a field that is missing or of the wrong kind counts as RPG Maker's
 * default. A row with no name is left out, unless another row refers to it. */
#pragma once

#include "formats/rpgmaker/fray-rpg-words.h"

typedef enum {
  FRAY_RPG_ACTORS,
  FRAY_RPG_CLASSES,
  FRAY_RPG_SKILLS,
  FRAY_RPG_ITEMS,
  FRAY_RPG_WEAPONS,
  FRAY_RPG_ARMORS,
  FRAY_RPG_ENEMIES,
  FRAY_RPG_STATES,
  FRAY_RPG_TROOPS,
  FRAY_RPG_COMMON_EVENTS,
  FRAY_RPG_N_TABLES,
} FrayRpgTable;

/* A project's files, as read. All are borrowed. */
typedef struct {
  FrayValue *system;
  FrayValue *tables[FRAY_RPG_N_TABLES];
} FrayRpgData;

/* Where one of the project's numbers went. At @path the pack has that number, or a text that has it after
 * @before. The numbers of one text are reported in their order. */
typedef struct {
  FrayRpgTable table;
  guint id;
  const char *field; /* Within the project's row, such as "params.2" or "traits.0.value". */
  const char *path;  /* Within the pack, such as "fighters.enemy_3.stats.atk". */
  const char *before;
} FrayRpgNumber;

typedef struct FrayRpgRows FrayRpgRows;

/* Any of these may be NULL. What they are given lasts only for the call. */
typedef struct {
  /* @row has been made from @source, and may still be added to: a formula, pages, steps, a portrait. */
  void (*row_made) (FrayRpgRows *rows, FrayRpgTable table, guint id, FrayValue *source, FrayValue *row,
                    gpointer user_data);
  void (*number_placed) (const FrayRpgNumber *number, gpointer user_data);
  /* The project has a mistake of its own, such as gear that its actor cannot wear. @message is a text. */
  void (*slip_found) (FrayRpgTable table, guint id, FrayValue *message, gpointer user_data);
} FrayRpgHooks;

/* Gives @classic's system rows with the project's rows in place of its content. The caller alone holds the
 * pack's top map, and may add to it. */
FrayValue *fray_rpg_rows_convert (FrayValue *classic, const FrayRpgData *data, const FrayRpgHooks *hooks,
                                  gpointer user_data);

/* For `row_made`: the pack's id of a project's row, such as "state_4", or NULL if there is no such row.
 * The row will be in the pack even if it has no name. The text lasts until the conversion ends. */
const char *fray_rpg_rows_refer (FrayRpgRows *rows, FrayRpgTable table, double id);

/* For `row_made`: takes @row, and adds it to the end of the pack's table @key, such as "skills". */
void fray_rpg_rows_add (FrayRpgRows *rows, const char *key, FrayValue *row);

/* "actor", "skill", "common_event": a row's id in the pack is this, an underscore and its number. */
const char *fray_rpg_table_prefix (FrayRpgTable table);
/* The pack's table that holds such rows, such as "fighters". */
const char *fray_rpg_table_key (FrayRpgTable table);
