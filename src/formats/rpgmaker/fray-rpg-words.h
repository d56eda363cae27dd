/* What an import writes into the pack is in every language, so that the file is the same in any locale. */
#pragma once

#include "base/fray-value.h"

/* In the table, {1} and {2} stand for the texts that are filled in. */
typedef enum {
  FRAY_RPG_SAY_TEST_PARTY,
  FRAY_RPG_SAY_STOCK_RULES,
  /* Caveats. */
  FRAY_RPG_SAY_PLUGIN,
  FRAY_RPG_SAY_PLUGINS_UNREAD,
  FRAY_RPG_SAY_ACTIVE_TIME,
  FRAY_RPG_SAY_NOTE_TAGS,
  FRAY_RPG_SAY_UNSET,
  FRAY_RPG_SAY_FORMULA,
  FRAY_RPG_SAY_PASSED_OVER,
  /* Slips. */
  FRAY_RPG_SAY_SYNTAX_ERROR,
  FRAY_RPG_SAY_XOR,
  FRAY_RPG_SAY_STARTING_GEAR,
  FRAY_RPG_SAY_TEST_GEAR,
  FRAY_RPG_SAY_MISSING_ROW,
  FRAY_RPG_SAY_NEEDED_ROW,
  /* Why a formula is not translated. */
  FRAY_RPG_SAY_TOO_LONG,
  FRAY_RPG_SAY_UNKNOWN,
  FRAY_RPG_SAY_ENDS_EARLY,
  FRAY_RPG_SAY_MISPLACED,
  /* Where a command is, and what it is. */
  FRAY_RPG_SAY_PAGE,
  FRAY_RPG_SAY_COMMON_EVENT,
  FRAY_RPG_SAY_PLUGIN_COMMAND,
  FRAY_RPG_SAY_SCRIPT,
  FRAY_RPG_SAY_CONDITION,
  FRAY_RPG_SAY_LOOP,
} FrayRpgWords;

/* Each gives a new text, which is a string or a map by language. */

/* Takes the texts @first and @second, which may be NULL. */
FrayValue *fray_rpg_say (FrayRpgWords words, FrayValue *first, FrayValue *second);
/* Such as: the command “Change Items”. */
FrayValue *fray_rpg_say_command (int code);
FrayValue *fray_rpg_say_number (double number);
/* The project's own @text on one line, and cut short if it is long. */
FrayValue *fray_rpg_quote (const char *text);

/* Takes @text, and adds it to the "caveats" of @row, which is the caller's own, unless it has the same
 * already. */
void fray_rpg_add_caveat (FrayValue *row, FrayValue *text);
