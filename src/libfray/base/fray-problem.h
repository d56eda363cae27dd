/* Something wrong in a pack, with its place. */
#pragma once

#include "base/fray-api.h"

G_BEGIN_DECLS

#define FRAY_TYPE_PROBLEM (fray_problem_get_type ())
FRAY_API
G_DECLARE_FINAL_TYPE (FrayProblem, fray_problem, FRAY, PROBLEM, GObject)

FRAY_API char *fray_problem_describe (const FrayProblem *problem, const char *file);

G_END_DECLS
