/* A battle that people play in the window: what is to be run, and running it.
 *
 * A run stops at a person's question. The match after an answer is this one with more choices, so a match
 * holds nothing of the engine's and can be run on any thread. */
#pragma once

#include "record/fray-run.h"

typedef struct {
  FrayValue *pack;
  GFile *folder;   /* May be NULL. */
  char *encounter; /* Or a campaign. */
  guint64 seed;
  /* Each may be NULL. */
  GStrv people;
  GStrv choices;          /* The answers so far, whichever side gave them. */
  GStrv computer_choices; /* What the computer's sides answer, from their first question on. */
  GStrv chances, rolls;
  FrayValue *edits;
  gboolean unattended; /* Once the choices run out, the fallback strategies play the people's sides. */
  /* The run of another pack that the choices and edits are from, or NULL. They then go only as far as they
   * are legal, and follow an option whose id has changed. */
  FrayRun *earlier;
  /* As in a FrayRunRequest. */
  guint stage;
  FrayValue *carried;
} FrayMatch;

void fray_match_free (FrayMatch *match);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayMatch, fray_match_free)

/* Makes @match the stage after that of @run, which must have a `carry`. Forced dice and scripted answers are
 * for the first stage, so it drops them. */
void fray_match_lead_on (FrayMatch *match, const FrayRun *run);

/* A new list of the answers to the first @count questions of @run, then @next unless it is NULL. */
GStrv fray_match_choices (const FrayRun *run, guint count, const char *next);

/* Runs it with a trace. When it cannot start, @place gets the path in the pack that is at fault, or NULL. */
FrayRun *fray_match_run (const FrayMatch *match, char **place, GCancellable *cancellable, GError **error);
