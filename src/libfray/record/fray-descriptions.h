/* Descriptions as a battle tells them, with the parameters that they quote filled in. */
#pragma once

#include "base/fray-value.h"

#include <gio/gio.h>

/* The glossary rows (id, name and description) of the skills, items, cards or effects that @table names, as a
 * new list. NULL if the pack has errors. Checks the pack anew, so call it off the main thread. */
FrayValue *fray_descriptions_fill_in (FrayValue *pack, const char *table, GCancellable *cancellable);
