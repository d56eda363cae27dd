/* The short form of a list of parameters or fields: "who: fighter, amount: number = 1". */
#pragma once

#include "syntax/fray-steps-text.h"

/* Its tree is a map of "rows", each with an id and a type, and of "defaults". A fault ends the rows with one
 * that has FRAY_KEY_ERROR. */
FrayParsed *fray_params_parse (const char *text, gboolean allow_defaults);

/* NULL if the short form cannot say all that @rows and @defaults, which may be NULL, do. */
char *fray_params_print (FrayValue *rows, FrayValue *defaults);
