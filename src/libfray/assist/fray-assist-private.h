/* What highlighting, completion, help and the list of steps share. */
#pragma once

#include "assist/fray-assist.h"
#include "check/fray-checker-private.h"
#include "syntax/fray-syntax-private.h"

/* The name that stands where the cursor is, when the text before it is parsed and checked. */
#define FRAY_CURSOR "_"

/* fray-typed-text.c */

/* One step of a text that is being typed. */
typedef struct {
  guint indent;       /* Of its line. */
  gboolean is_inline; /* It follows the colon of the step before. */
  FraySpan else_word; /* Empty unless its line begins with "else". */
  FraySpan span;      /* As far as it could be read. */
  FrayValue *value; /* The same, without the steps that it holds. NULL for an "else" that no step follows. */
  gboolean is_whole;
} FrayTypedStep;

/* A text of steps in which each line is read by itself, so that no fault spoils another line. */
typedef struct {
  GArray *steps;       /* Of FrayTypedStep. */
  GArray *words;       /* Of FrayWordDue. */
  GHashTable *origins; /* From each value in a step to its FrayOrigin. */
} FrayTypedSteps;

FrayTypedSteps *fray_typed_steps_read (const char *text);
void fray_typed_steps_free (FrayTypedSteps *steps);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayTypedSteps, fray_typed_steps_free)
/* A list of steps to check: @steps, nested by their indentation, with @last in place of the last. */
FrayValue *fray_typed_steps_nest (const FrayTypedSteps *steps, FrayValue *last);
/* A step that does nothing with the string @formula but have it checked. */
FrayValue *fray_step_for_probe (FrayValue *formula);
/* The built-in verb of @step; NULL if it is a call, or nothing at all. */
const FrayShape *fray_step_verb (FrayValue *step);
/* Whether the steps of @typed may have this @verb, or a call. */
gboolean fray_may_use_verb (const FrayTypedText *typed, const FrayShape *verb);

/* The letters, digits and _ around byte @at, which may be past the end or inside a character. */
FraySpan fray_word_at (const char *text, guint at);
char *fray_span_copy (const char *text, FraySpan span);

/* Checks the pack of @typed with @value in the text's place. @probe may be NULL. */
FrayRules *fray_typed_text_check (const FrayTypedText *typed, FrayValue *value, gboolean mentions,
                                  FrayProbe *probe);
/* A probe for the last FRAY_CURSOR in the string @value. Clear it. */
FrayProbe fray_probe_at_cursor (FrayValue *value);
GArray *fray_known_names_new (void);
void fray_probe_clear (FrayProbe *probe);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FrayProbe, fray_probe_clear)

/* fray-closers.c. Both append what a text lacks at its end, and give FALSE if it ends in a comment or in text
 * for people. A built-in function gets the further arguments that it needs. */

gboolean fray_append_closers (GString *closers, FrayScanner scanner);
gboolean fray_append_message_closers (GString *closers, const char *message);

/* fray-explain.c. Help is in the user's language, borrowed, and may be NULL. */

/* "count down" */
char *fray_verb_words (const FrayPart *first);
/* "change … by … [caused by …]" */
char *fray_verb_usage (const FrayShape *verb);
/* The help for the value that the verb's @word leads to, or that it follows. */
const char *fray_verb_word_help (const FrayShape *verb, const FrayPart *word);
const char *fray_row_help (FrayValue *row);
const char *fray_known_name_help (const FrayKnownName *name);
/* "victim: fighter" */
char *fray_name_usage (const FrayRules *rules, const char *name, FrayType type);
char *fray_symbol_usage (const FrayRules *rules, const FraySymbol *symbol);
const char *fray_symbol_help (const FrayRules *rules, const FraySymbol *symbol);
/* The parameters or fields that are given in brackets after @symbol; none if it takes no brackets. */
FraySignature fray_symbol_signature (const FraySymbol *symbol);
/* The rule, event or question to which @step gives arguments, or NULL. @row is where it stands, or NULL. */
const FraySymbol *fray_step_callee (const FrayRules *rules, FrayValue *step, const FrayKind *row);
/* The built-in type number @index, and its help; NULL past the last. */
const char *fray_builtin_type_describe (guint index, const char **help);

/* fray-proposals.c */

/* Gathers the proposals that match what has been typed. */
typedef struct {
  char *prefix;  /* The part of the word before the cursor, */
  char *word;    /* and all of it. Both are in lower case. */
  char follower; /* The byte after the word. */
  GPtrArray *found;
  GHashTable *seen;
  gboolean is_second_best; /* Those that are added now go after those that match as well. */
} FrayProposals;

void fray_proposals_init (FrayProposals *proposals, const char *text, FraySpan word, guint at);
/* Gives the FrayProposals, best first, and clears @proposals. */
GPtrArray *fray_proposals_finish (FrayProposals *proposals);
/* Takes @usage. @suffix is inserted after @text, unless the text there has it. The first meaning of a name
 * hides later ones, but a call never hides a value. */
void fray_propose (FrayProposals *proposals, FrayProposalKind kind, const char *text, const char *suffix,
                   char *usage, const char *help);
void fray_propose_symbol (FrayProposals *proposals, const FrayRules *rules, FrayProposalKind kind,
                          const FraySymbol *symbol, const char *suffix);
/* Every FraySymbol of the kinds in the mask, by name. */
GPtrArray *fray_list_symbols (const FrayRules *rules, guint kinds);

/* fray-propose-arguments.c */

/* The parameters and variables of the effect that @step applies, but for those in the map @given. */
void fray_propose_members (FrayProposals *proposals, const FrayRules *rules, FrayValue *step,
                           FrayValue *given);
void fray_propose_step_arguments (FrayProposals *proposals, const FrayRules *rules, FrayValue *step,
                                  const FrayKind *row);
/* For the name in a formula that @probe looks at. Gives TRUE if only an argument's name can stand there. */
gboolean fray_propose_call_arguments (FrayProposals *proposals, const FrayRules *rules,
                                      const FrayProbe *probe);

/* fray-propose-values.c */

/* Proposes what may stand at the name in a formula that @probe has looked at. @field is the verb's key whose
 * whole value that is, or NULL. */
void fray_propose_values (FrayProposals *proposals, const FrayRules *rules, const FrayProbe *probe,
                          const FrayField *field);
/* Proposes the rows and the values of choices that a parameter of this @type may have for a default. */
void fray_propose_literals (FrayProposals *proposals, const FrayRules *rules, FrayType type);
