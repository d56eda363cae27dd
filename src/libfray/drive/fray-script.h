/* Inputs given beforehand: answers, forced rolls and edits, as the command line and test rows write them. */
#pragma once

#include "drive/fray-points.h"

typedef struct {
  GStrv choices;
  GArray *chances, *rolls; /* Of FrayForced. The rolls include the shuffles. */
  /* Once the choices run out, the strategies answer; but: */
  guint64 waiting_sides; /* A question to a side with its bit here stops the battle. */
  gboolean passes;       /* An optional question is passed. */
  gboolean strict;       /* Input left over is an error, unless a campaign's next stage is to have it. */
  guint *choices_used;   /* Unless NULL, gets how many of the choices a battle has used. Not owned. */

  /* The rest needs an observed program. */
  FrayValue *edits;    /* May be NULL. */
  GArray *edit_points; /* The FrayPoint of each. */
  GArray *edit_dice;   /* The FrayForced of each, which is empty if it sets a stat. */
  gboolean stops;      /* The battle stops at `until`. */
  FrayPoint until;
  /* Unless NULL, gets a FrayPointMark for each point. Not owned. */
  GArray *marks;

  /* With `marks`: fills in the `seq`, `moment` and `index` that the battle's observer has come to, or
   * gives FALSE if it keeps no more. */
  gboolean (*locate) (const void *observer, FrayPointMark *mark);
} FrayScript;

/* Each list ends with NULL, or is NULL. Fails on a malformed chance, roll or shuffle (fray-forced-text.h). */
FrayScript *fray_script_new (const char *const *choices, const char *const *chances, const char *const *rolls,
                             GError **error);
/* From the `choices`, `chances`, `rolls`, `edits` and `until` of a test row or of a replay's inputs. */
FrayScript *fray_script_read (FrayValue *inputs, GError **error);
/* Refs @edits, which may be NULL. Fails if they are malformed. */
gboolean fray_script_set_edits (FrayScript *script, FrayValue *edits, GError **error);
void fray_script_free (FrayScript *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayScript, fray_script_free)

/* Whether a chance or a roll says what it is for, which only an observed program can tell. */
gboolean fray_script_names_rolls (const FrayScript *script);
/* A new list of the script's chances, or of its rolls, that @battle has used, as a file holds them. */
FrayValue *fray_script_list_used_chances (const FrayScript *script, const FrayBattle *battle);
FrayValue *fray_script_list_used_rolls (const FrayScript *script, const FrayBattle *battle);

/* Fails if @battle is over, and the shuffle that an edit forced never came. */
gboolean fray_script_check_shuffle_came (const FrayBattle *battle, GError **error);

/* Plays @battle from its start until it is over or stops. FALSE if a rule fails or the input is wrong. */
gboolean fray_script_play (const FrayScript *script, FrayBattle *battle, GError **error);

/* Takes from @script what @battle has used of it, which leaves the rest for a campaign's next stage. */
void fray_script_drop_used (FrayScript *script, const FrayBattle *battle, guint choices_used);

/* While @battle waits: the choice that the side's strategy would make; NULL if the strategy fails. */
char *fray_battle_advise (FrayBattle *battle);
/* While it waits: whether @choice answers this very question. If not, @error lists the legal ones. */
gboolean fray_battle_allows (FrayBattle *battle, const char *choice, GError **error);

/* The members of a list in a file as such words: numbers and truth values too. */
GStrv fray_script_words (FrayValue *list);
