/* What the files that parse and print steps share. */
#pragma once

#include "syntax/fray-pattern.h"
#include "syntax/fray-steps-text.h"

typedef struct {
  char *message;
  FraySpan span;
} FraySyntaxError;

/* Parses the step at which @scanner stands, without any steps that it holds, and leaves @scanner after it: at
 * the end of the line, or after the colon of a block. Notes in @origins where its values were written. Gives
 * NULL and fills in @error if it does not parse. */
FrayValue *fray_parse_step (FrayScanner *scanner, GHashTable *origins, FraySyntaxError *error);

/* A place at which the parser looked for one of a verb's words. */
typedef struct {
  FraySpan token; /* What stood there. */
  const FrayPart *word;
  gboolean is_passed; /* It was that word, and the step has it. */
} FrayWordDue;

/* As fray_parse_step(), for a step that is being typed: gives as much of it as can be read, perhaps an empty
 * map, and leaves @scanner where that ends. Adds FrayWordDues to @words. */
FrayValue *fray_parse_partial_step (FrayScanner *scanner, GHashTable *origins, GArray *words,
                                    gboolean *is_whole);

/* The message for finding the token in hand where @wanted should stand. */
char *fray_describe_unexpected (const FrayScanner *scanner, const char *wanted);

GHashTable *fray_origins_new (void);
/* Returns @value. */
FrayValue *fray_origins_note (GHashTable *origins, FrayValue *value, FrayOrigin origin);

/* A formula's text as a value: a number or a truth value where it is no more than that. */
FrayValue *fray_formula_from_text (const char *text, gsize length);
/* Appends @value as a field of this @kind is written. */
void fray_print_value (GString *text, FrayFieldKind kind, FrayValue *value);
/* Appends the line of @step, without the steps that it holds. */
void fray_print_head (GString *text, FrayValue *step);
/* Whether a line can say all that @step does, but for the steps that it holds. */
gboolean fray_step_has_text_form (FrayValue *step);
/* Whether two lists of steps mean the same, as the formulas 5 and "5" do. */
gboolean fray_steps_mean_the_same (FrayValue *one, FrayValue *other);
