/* Troop pages and common events as steps of the sample `classic`. */
#pragma once

#include "formats/rpgmaker/fray-rpg-rows.h"

/* Both add a caveat to @row for each command that they cannot follow. */
/* Makes a row for each page of @troop that can run and does something, and lists them in its encounter @row.
 */
void fray_rpg_add_pages (FrayRpgRows *rows, FrayValue *troop, FrayValue *row);
/* Gives the rule @row the steps of a common event. */
void fray_rpg_add_event_steps (FrayRpgRows *rows, FrayValue *event, FrayValue *row);
