/* What an editor needs to know about a text that is being typed: a row's steps, a list of parameters, or one
 * formula or message. The text may be half typed, and need not be in the pack yet.
 *
 * Places are bytes of the text. All is safe on any thread. A function that takes a FrayTypedText checks the
 * whole pack, so call it off the main thread. The others read only the text, and may run at each keystroke.
 */
#pragma once

#include "syntax/fray-steps-text.h"

typedef enum {
  FRAY_SYNTAX_STEPS,
  FRAY_SYNTAX_PARAMS,  /* Or fields. */
  FRAY_SYNTAX_FORMULA, /* One, as in an entry of a form. */
  FRAY_SYNTAX_MESSAGE, /* Text with {formulas} in it, and no quotes around it. */
} FraySyntax;

/* A text, and where it belongs. It takes the place of what the pack has there, if anything. */
typedef struct {
  FrayValue *pack;  /* As it is written, not its tree. */
  const char *path; /* "rules.strike.steps", "rules.strike.params", "skills.chop.triggers.0.if" */
  FraySyntax syntax;
  const char *text;
} FrayTypedText;

/* Highlighting. */

typedef enum {
  FRAY_STYLE_VERB,     /* The first word of a step, "else" too. */
  FRAY_STYLE_CLAUSE,   /* The verb's other words. */
  FRAY_STYLE_OPERATOR, /* and, or, not, is, in */
  FRAY_STYLE_LITERAL,  /* yes, no, none */
  FRAY_STYLE_NAME,
  FRAY_STYLE_CALL, /* A name before "(". */
  FRAY_STYLE_KEY,  /* The name of an argument or a parameter, before ":"; or an @x- key. */
  FRAY_STYLE_TYPE,
  FRAY_STYLE_NUMBER,
  FRAY_STYLE_STRING,
  FRAY_STYLE_BRACE, /* Around a formula in a string. */
  FRAY_STYLE_TAG,
  FRAY_STYLE_COMMENT,
  FRAY_STYLE_LANGUAGE,
  FRAY_N_STYLES,
} FrayStyle;

typedef struct {
  FraySpan span;
  FrayStyle style;
} FrayHighlight;

/* The FrayHighlights of @text, in order and never overlapping. Signs and spaces have none. */
GArray *fray_highlight (FraySyntax syntax, const char *text);

/* Completion. */

typedef enum {
  FRAY_PROPOSAL_CLAUSE,   /* One of the verb's other words. */
  FRAY_PROPOSAL_ARGUMENT, /* "amount: " */
  FRAY_PROPOSAL_LOCAL,    /* A variable, a parameter, or a field of the row or the battle. */
  FRAY_PROPOSAL_FIELD,    /* "hp" after a dot; or "user.hp". */
  FRAY_PROPOSAL_VERB,
  FRAY_PROPOSAL_NAME, /* A row, a choice's value, an event, a side or an entrant. */
  FRAY_PROPOSAL_CONSTANT,
  FRAY_PROPOSAL_TAG,  /* "#piercing" */
  FRAY_PROPOSAL_RULE, /* A rule, table, query or record, which is called. */
  FRAY_PROPOSAL_FUNCTION,
  FRAY_PROPOSAL_TYPE,
  FRAY_PROPOSAL_WORD, /* A word of formulas, a place or a cue. */
} FrayProposalKind;

typedef struct {
  FrayProposalKind kind;
  char *text;   /* To show in the list. */
  char *insert; /* To put in the text, such as "clamp(" or "by ". */
  char *usage;  /* "clamp(x, lowest, highest)", "change … by …", "fighter"; or NULL. */
  char *help;   /* In the user's language; or NULL. */
} FrayProposal;

/* The FrayProposals for a cursor at byte @at, best first. Each replaces *@word, the whole word at the cursor,
 * which may be empty. They are filtered already: first those that begin with the part before the cursor, then
 * those that contain it, or else near misses, so that a misspelt name can be mended. */
GPtrArray *fray_complete (const FrayTypedText *typed, guint at, FraySpan *word);

/* Hover, go to definition and rename. */

typedef struct {
  FraySpan word;
  char *usage; /* Code: a verb's form, a signature, or "victim: fighter". Never NULL. */
  char *help;  /* In the user's language; or NULL. */
  /* The rest is NULL or empty for what is built in. */
  char *definition; /* For fray_rename() and fray_uses_find(), on a pack that holds this text. */
  char *path;       /* Where it is defined, to go there. */
  FraySpan defined; /* The name in its definition, if that is in this text. */
} FrayMeaning;

/* What the word at byte @at means, or NULL. A cursor just after a word is at it too. */
FrayMeaning *fray_meaning_at (const FrayTypedText *typed, guint at);
void fray_meaning_free (FrayMeaning *meaning);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayMeaning, fray_meaning_free)

/* Lines and steps. Lines count from 0, and a path starts in the steps: "2.then.0". */

/* The path of the first step that is written on @line, or NULL if it has none, as a comment has not. */
char *fray_step_at_line (const FrayParsed *steps, guint line);
/* The line on which the step or value at @path begins, or -1. */
int fray_line_of_path (const FrayParsed *steps, const char *path);

/* Steps to insert. */

typedef struct {
  char *name;    /* In the user's language. */
  FraySpan span; /* Of its first value in the intent's text. */
} FrayBlank;

typedef struct {
  char *title, *sentence, *words; /* In the user's language; the words are those to search, English too. */
  char *text;                     /* A block goes on in a line that is indented by two spaces. */
  GArray *blanks;                 /* FrayBlanks, in order. */
  gboolean is_rule;               /* Of the pack; otherwise it is built in. */
} FrayIntent;

/* Every FrayIntent for a new step on a line of its own at byte @at, with first values from the names in
 * scope there. */
GPtrArray *fray_intents_list (const FrayTypedText *typed, guint at);
/* Those of @intents that match @query, best first, borrowed. An empty query matches all. It is quick. */
GPtrArray *fray_intents_search (const GPtrArray *intents, const char *query);
