/* Caveats: what a pack, or a row of it, says that it does not model. A result that may depend on one is
 * marked with it wherever it is shown. */
#pragma once

#include "check/fray-rules.h"

/* A new list of all the caveats of @pack. Each is a map of its "text" and, unless it is the pack's own, the
 * "path" and the "name" of its row. */
FrayValue *fray_caveats_list (FrayValue *pack);
/* Gives @result the "caveats" that an encounter or a campaign can meet, and their "caveat_label", unless
 * there are none. With a NULL @encounter, it gives all. */
void fray_caveats_mark (FrayValue *result, FrayRules *rules, const char *encounter);

/* Such as "Fire: its formula is not followed". */
char *fray_caveat_describe (FrayValue *caveat);
/* The label of a marked @result, such as "Under stock rules", or NULL if it is not marked. Borrowed. */
const char *fray_caveats_get_label (FrayValue *result);
/* One line with that label and the first few caveats, or NULL. It takes an overview too. */
char *fray_caveats_summarize (FrayValue *result);
