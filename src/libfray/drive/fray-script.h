/* Inputs given beforehand: answers, forced rolls and edits, as the command line and test rows write them. */
#pragma once

#include "drive/fray-points.h"

typedef struct {
  GStrv choices;
  GArray *chances; /* Of gboolean. */
  GArray *rolls;   /* Of double. */
  /* Once the choices run out, the strategies answer; but: */
  guint64 waiting_sides; /* A question to a side with its bit here stops the battle. */
  gboolean passes;       /* An optional question is passed. */
  gboolean strict;       /* Input left over is an error. */

  /* The rest needs an observed program. */
  FrayValue *edits;    /* May be NULL. */
  GArray *edit_points; /* The FrayPoint of each. */
  gboolean stops;      /* The battle stops at `until`. */
  FrayPoint until;
  /* Unless NULL, gets a FrayPointMark for each point. Not owned. */
  GArray *marks;

  /* With `marks`: fills in the `seq`, `moment` and `index` that the battle's observer has come to, or
   * gives FALSE if it keeps no more. */
  gboolean (*locate) (const void *observer, FrayPointMark *mark);
} FrayScript;

/* Each list ends with NULL, or is NULL. Fails on a chance that is not yes or no, or a roll that is not whole.
 */
FrayScript *fray_script_new (const char *const *choices, const char *const *chances, const char *const *rolls,
                             GError **error);
/* From the `choices`, `chances`, `rolls`, `edits` and `until` of a test row or of a replay's inputs. */
FrayScript *fray_script_read (FrayValue *inputs, GError **error);
/* Refs @edits, which may be NULL. Fails if they are malformed. */
gboolean fray_script_set_edits (FrayScript *script, FrayValue *edits, GError **error);
void fray_script_free (FrayScript *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayScript, fray_script_free)

/* Plays @battle from its start until it is over or stops. FALSE if a rule fails or the input is wrong. */
gboolean fray_script_play (const FrayScript *script, FrayBattle *battle, GError **error);

/* While @battle waits: the choice that the side's strategy would make; NULL if the strategy fails. */
char *fray_battle_advise (FrayBattle *battle);
/* While it waits: whether @choice answers this very question. If not, @error lists the legal ones. */
gboolean fray_battle_allows (FrayBattle *battle, const char *choice, GError **error);

/* The members of a list in a file as such words: numbers and truth values too. */
GStrv fray_script_words (FrayValue *list);
