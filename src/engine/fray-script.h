/* Inputs given beforehand: answers and forced rolls, as the command line and test rows write them. */
#pragma once

#include "engine/fray-battle.h"

typedef struct {
  GStrv choices;
  GArray *chances; /* Of gboolean. */
  GArray *rolls;   /* Of double. */
  /* Once the choices run out, the strategies answer; but: */
  guint64 waiting_sides; /* A question to a side with its bit here stops the battle. */
  gboolean passes;       /* An optional question is passed. */
  gboolean strict;       /* Input left over is an error. */
} FrayScript;

/* Each list ends with NULL, or is NULL. Fails on a chance that is not yes or no, or a roll that is not whole.
 */
FrayScript *fray_script_new (const char *const *choices, const char *const *chances, const char *const *rolls,
                             GError **error);
void fray_script_free (FrayScript *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayScript, fray_script_free)

/* Plays @battle from its start until it is over or stops. FALSE if a rule fails or the input is wrong. */
gboolean fray_script_play (const FrayScript *script, FrayBattle *battle, GError **error);

/* The members of a list in a file as such words: numbers and truth values too. */
GStrv fray_script_words (FrayValue *list);
