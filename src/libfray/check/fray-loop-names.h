/* Names the loops around a place in the rules, for a battle that passes the work limit there. */
#pragma once

#include "check/fray-rules-private.h"

/* Appends a line for each loop that holds @node, innermost first, with the loop as it is written and its
 * place.
 * @shown gathers the loops over several calls, so that none is named twice and only the first few are. */
void fray_append_loops_around (const FrayRules *rules, const FrayNode *node, GPtrArray *shown, GString *text);
