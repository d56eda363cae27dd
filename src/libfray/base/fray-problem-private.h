/* Making and reading problems, and suggesting what a misspelt name meant. */
#pragma once

#include "base/fray-problem.h"

struct _FrayProblem {
  GObject parent_instance;
  gboolean is_error; /* Otherwise a warning: the pack still runs. */
  char *path;        /* As `--set` takes it: skills.chop.steps.0.power */
  guint line;        /* In the file that the pack was read from, or 0. */
  guint start, end;  /* The bytes at fault within a formula; equal when it is the whole value. */
  guint column;      /* Of `start`, in characters from 1; 0 when it is the whole value. */
  char *message;
  /* Where it lies in steps or parameters that are written as text, `column` counts in the line, and these are
   * the bytes at fault in the whole text. */
  gboolean in_text;
  guint text_start, text_end;
};

/* An array of FrayProblem that owns them. */
GPtrArray *fray_problems_new (void);
/* Takes @message. */
FrayProblem *fray_problems_add (GPtrArray *problems, gboolean is_error, const char *path, guint line,
                                char *message);
guint fray_problems_count_errors (const GPtrArray *problems);

/* Finds the name that a misspelt one was most likely meant to be: offer it every candidate. */
typedef struct {
  const char *wrong;
  const char *best;
  guint distance;
} FraySuggestion;

void fray_suggestion_offer (FraySuggestion *suggestion, const char *candidate);
/* Takes @message, and returns it with "; did you mean …?" added if a candidate was close. */
char *fray_suggestion_finish (const FraySuggestion *suggestion, char *message);
