/* Names the loops that a battle was in when it passed the work limit. */
#pragma once

#include "vm/fray-battle.h"

/* Appends a line for each, innermost first, with the loop as it is written and its place. */
void fray_append_running_loops (const FrayBattle *battle, GString *text);
