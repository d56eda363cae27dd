/* An answer to a question, as a person builds it pick by pick: a subject, then its target if it takes one. */
#pragma once

#include "record/fray-run.h"

typedef struct {
  const FrayRunQuestion *question; /* Borrowed. */
  GPtrArray *picked;               /* Of FrayRunOption, in the order of picking. */
  const FrayRunOption *aiming;     /* The first option of the subject that waits for its target, or NULL. */
} FrayAnswer;

FrayAnswer *fray_answer_new (const FrayRunQuestion *question);
void fray_answer_free (FrayAnswer *answer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayAnswer, fray_answer_free)

/* A new array of the options to pick from now: one for each subject (a legal one, if it has any) or,
 * while aiming, one for each target. */
GPtrArray *fray_answer_list (const FrayAnswer *answer);
/* What an option of that list stands for: the id of its subject or, while aiming, of its target. */
const char *fray_answer_id_of (const FrayAnswer *answer, const FrayRunOption *option);
/* From 1, the place of an option's subject among those picked; 0 if it is not picked. */
guint fray_answer_place_of (const FrayAnswer *answer, const FrayRunOption *option);

/* Picks an option of that list, or takes back one that is picked. FALSE, changing nothing, when it is refused
 * or as many as allowed are picked. */
gboolean fray_answer_pick (FrayAnswer *answer, const FrayRunOption *option);
/* Stops aiming or else takes back the last pick. FALSE if there was nothing to take back. */
gboolean fray_answer_back (FrayAnswer *answer);

/* As a choice names it, or NULL while it is not a whole answer. */
char *fray_answer_text (const FrayAnswer *answer);
