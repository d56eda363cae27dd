/* Splits one step's text into tokens, and finds where a formula in it ends. */
#pragma once

#include <glib.h>

/* Bytes of a text, from `start` up to `end`. */
typedef struct {
  guint start, end;
} FraySpan;

typedef enum {
  FRAY_TOKEN_END, /* Of the step: its line ends here, or a comment begins. */
  FRAY_TOKEN_WORD,
  FRAY_TOKEN_NUMBER, /* Anything that begins with a digit, such as 0.5 or 2d6. */
  FRAY_TOKEN_TAG,    /* #name. Where no formula needs a value, this too begins a comment. */
  FRAY_TOKEN_STRING,
  FRAY_TOKEN_OPEN_STRING, /* One whose line ends before its closing quote. */
  FRAY_TOKEN_SIGN,        /* Any other character. */
} FrayTokenKind;

/* To look ahead or to back up, copy it. */
typedef struct {
  const char *text;
  guint indent; /* Of the step's first line. */
  FrayTokenKind kind;
  FraySpan token; /* The one in hand. */
  guint last_end; /* Of the token before it. */
} FrayScanner;

/* How far the line that begins at byte @line is indented, in spaces. *@first gets the byte after that. */
guint fray_text_indent (const char *text, guint line, guint *first);
/* The byte of the newline, or of the NUL, that ends the line in which byte @at stands. */
guint fray_text_line_end (const char *text, guint at);
/* Whether the character at @at may be part of a name. */
gboolean fray_text_is_in_word (const char *at);

/* A scanner with the token at or after byte @at in hand. */
FrayScanner fray_scanner_new (const char *text, guint at, guint indent);
/* A step goes on in the next line if that is indented further, and this one ends in a comma, an opening
 * bracket or an operator. */
void fray_scanner_advance (FrayScanner *scanner);

gboolean fray_scanner_is_at (const FrayScanner *scanner, const char *token);
/* Passes the token in hand if it is @token. */
gboolean fray_scanner_accept (FrayScanner *scanner, const char *token);
gboolean fray_scanner_is_at_end (const FrayScanner *scanner);
gboolean fray_scanner_is_at_name (const FrayScanner *scanner);
char *fray_scanner_copy_token (const FrayScanner *scanner);
/* What the string in hand says, without its quotes and escapes. */
char *fray_scanner_read_string (const FrayScanner *scanner);
/* Appends @string as fray_scanner_read_string() reads it. */
void fray_text_append_string (GString *text, const char *string);

/* Passes a formula, sound or not, and gives its span, which is empty if none stands here. It ends at a word
 * that stands where an operator would, so no word is reserved: in "place to at fallen", "to" is a name. */
FraySpan fray_scanner_skip_formula (FrayScanner *scanner);

/* The lines that one step takes, without those of the steps that it holds. */
typedef struct {
  FraySpan span;        /* From the start of the first to the end of the last. */
  gboolean opens_block; /* It ends in a colon, but for any comment. */
} FrayStepLines;

/* Those among which byte @at of @text stands. */
FrayStepLines fray_text_find_step_lines (const char *text, guint at);
