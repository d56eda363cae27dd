/* Steps as text and as a tree. docs/steps.md has the syntax.
 *
 * The text is what a pack holds and what people edit. The tree, a list of maps, is what the checker reads and
 * what a path leads through. Parsing needs no pack: it only cuts a line into its formulas, which the checker
 * then reads, and it keeps an argument that is given in order under the key "1", "2" and so on. All is safe
 * on any thread. */
#pragma once

#include "base/fray-value.h"
#include "schema/fray-schema.h"
#include "syntax/fray-scanner.h"

#define FRAY_MAX_BLOCK_DEPTH 200 /* Each "else if" counts too. */
#define FRAY_MAX_STEP_KEYS 100

/* Where a value of the tree was written. */
typedef struct {
  FraySpan
    value;      /* For a step: all of it but its indented steps. For a line that does not parse: the fault. */
  FraySpan key; /* Empty unless the key was written too, as that of an argument is. */
  FrayFieldKind kind;
} FrayOrigin;

typedef struct {
  char *text;
  FrayValue *tree;     /* A line that does not parse is a step too: see FRAY_KEY_ERROR. */
  GHashTable *origins; /* From each step and each value in it to its FrayOrigin. */
} FrayParsed;

FrayParsed *fray_steps_parse (const char *text);
void fray_parsed_free (FrayParsed *parsed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayParsed, fray_parsed_free)

/* Where the value at @path in the steps was written, such as "2.then.0.by"; or else the nearest that holds
 * it. NULL if there is none. */
const FrayOrigin *fray_parsed_find (const FrayParsed *parsed, const char *path);

/* The text of a list of @steps, with no newline at its end. Parsing it gives steps that mean the same,
 * whatever is wrong with them: one that the syntax cannot say is written as a line of JSON. A string in a
 * list of steps is a line of text already.
 *
 * @comments, which may be NULL, leads from a step to a list of the lines that go above it, and from a list of
 * steps to those at its end. */
char *fray_steps_print (FrayValue *steps, GHashTable *comments);

/* The text for @edited, which was made from the steps of @text. Only the values that differ are written
 * afresh. If steps or keys have come or gone, all is printed afresh, with its comments. */
char *fray_steps_update (const char *text, FrayValue *edited);

/* A pack holds a text as a list of its lines. */
FrayValue *fray_lines_from_text (const char *text);
/* The text of the value of a key such as "steps", whether that holds lines, maps or both. */
char *fray_steps_to_text (FrayValue *steps);
