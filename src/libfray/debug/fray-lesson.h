/* The lessons built into the programs. Each is a plan, from which its replay is made when it is wanted, so it
 * always matches its sample. docs/lessons.md describes a plan. Safe on any thread. */
#pragma once

#include "base/fray-value.h"

/* Their ids, simplest first. */
const char *const *fray_lessons_list (void);
/* The plan of this id, or NULL. */
FrayValue *fray_lesson_load (const char *id);
/* The replay of @plan, with its bookmarks. Fails if the battle does not run, or never comes to one of them.
 */
FrayValue *fray_lesson_make (FrayValue *plan, GError **error);
