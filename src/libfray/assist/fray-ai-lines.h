/* A strategy's line as a row of a fighter's AI table: a skill, a condition and a target.
 *
 * The pack holds only ordinary lines, such as
 *
 *   { "question": "command", "if": "option = mend and who.hp < 50% * who.max_hp", "weight": 3 }
 *
 * so the usual conditions and targets are recognised by their text. Any other is a formula of the user's. */
#pragma once

#include "base/fray-value.h"

/* A usual condition or target. */
typedef struct {
  char *formula; /* Empty for "Always" and "Random". */
  char *title;
} FrayAiPreset;

/* The row of the question that a table answers: that of the first line of @strategy that is about skills, or
 * else the pack's likeliest. NULL if no question has skills for options. @strategy may be NULL. */
FrayValue *fray_ai_find_question (FrayValue *pack, FrayValue *strategy);
/* Whether a target is picked together with the skill of this id. For NULL, with any skill. */
gboolean fray_ai_picks_target (FrayValue *pack, FrayValue *question, const char *skill);
/* The ids of the skills that @fighter has or learns, and can use. They are borrowed. */
GPtrArray *fray_ai_list_skills (FrayValue *pack, FrayValue *fighter);

/* Splits the `if` of a line. @skill is NULL if it is not about one skill, and @condition is the rest. */
void fray_ai_split (FrayValue *pack, FrayValue *line, char **skill, char **condition);
/* The reverse: a new value for `if`, or NULL for none. */
FrayValue *fray_ai_join (const char *skill, const char *condition);

/* Both give new arrays of FrayAiPreset. Where a condition has a number, it is @number; or if that is NaN, the
 * condition is listed once for each of some usual numbers. */
GArray *fray_ai_list_conditions (FrayValue *pack, gboolean has_target, double number);
GArray *fray_ai_list_targets (FrayValue *pack);
/* The title of a @formula that is among those, whatever its number; or NULL. */
char *fray_ai_name_condition (FrayValue *pack, const char *formula);
char *fray_ai_name_target (FrayValue *pack, const char *formula);
