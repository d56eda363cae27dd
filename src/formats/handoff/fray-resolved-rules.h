/* The parts of resolved data that a sheet cannot have. */
#pragma once

#include "base/fray-value.h"

/* Gives each row of @data, which is the caller's own and has the resolved values of @pack, the rules,
 * triggers and so on that it inherits. Each row within a row gets its defaults. */
void fray_resolved_add_rules (FrayValue *data, FrayValue *pack);
