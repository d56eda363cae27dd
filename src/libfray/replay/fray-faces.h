/* What a card or a fighter's skill says at a moment: its badge and description, with that moment's numbers.
 * They come from the replay's `faces` where it has them, and otherwise from its glossary. */
#pragma once

#include "replay/fray-state.h"

/* All are borrowed from the replay, and may be NULL. The texts are in the user's language. */
typedef struct {
  FrayValue *row; /* In the glossary. */
  const char *name, *badge, *description;
} FrayFace;

/* All NULL for a card that is unseen. */
FrayFace fray_face_of_card (FrayState state, const FrayEntity *card);
/* What the stat @stat of @fighter holds, as an intent: a skill, item, card or effect. All NULL for none. */
FrayFace fray_face_of_intent (FrayState state, const FrayEntity *fighter, const char *stat);
