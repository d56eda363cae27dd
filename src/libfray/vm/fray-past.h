/* What a battle keeps of its past for the sides that look ahead, so that fray-rewind.c can run it again: a
 * copy of the battle from before a secret, and all that has come from outside the rules since. Only a program
 * with held secrets keeps anything (fray_keeps_past()). */
#pragma once

#include "vm/fray-vm-private.h"

/* For one side. */
struct FrayPast {
  FrayBattle *start;  /* At the oldest secret that may not have been shown. */
  gboolean begun;     /* There is one. */
  GPtrArray *answers; /* The picks of each question since; see fray_ask_get_picks(). */
  guint first_edit;   /* Of the battle's edits, the first one since. */
  /* What fray-rewind.c has found out about each event since, as far as it has examined them. */
  GByteArray *standings;
  guint events_when_examined; /* How many there were when it last examined each on its own. */
};

typedef void (*FrayEditFunc) (FrayBattle *battle, const void *data);

/* A change from outside the rules, as a fork makes. */
typedef struct {
  guint point; /* The machine's `points` when it was made. */
  FrayEditFunc repeat;
  const void *data;
} FrayPastEdit;

/* At a SECRET instruction, or at a question whose picks have been made. */
void fray_past_note (FrayBattle *battle);
/* Whether what happens there is a secret from the side of this index. */
gboolean fray_is_secret_from (const FrayBattle *battle, guint side);

/* An observer has changed @battle. @repeat does the same to a copy; @data must last as long as the battle
 * runs. */
void fray_past_note_edit (FrayBattle *battle, FrayEditFunc repeat, const void *data);
/* The dice of @battle have just been forced. */
void fray_past_note_forced_dice (FrayBattle *battle);

void fray_past_copy (FrayBattle *to, const FrayBattle *from);
void fray_past_free (FrayBattle *battle);
