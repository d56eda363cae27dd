/* The text form of a verb, as the table of verbs gives it. The parser, the printer and the editor all read
 * it.
 *
 *   change {what} by {by} [caused by {source}]
 *
 * A word or a sign stands for itself, and rounds|round for either, of which the first is printed. {key} is
 * the value of that key of the step, and {+key} makes that key true. () is the arguments of a call. A
 * [clause] may be left out, and clauses that stand together may be typed in any order, with or without
 * commas. */
#pragma once

#include "schema/fray-schema.h"

typedef enum {
  FRAY_PART_END,
  FRAY_PART_WORD,
  FRAY_PART_VALUE,
  FRAY_PART_FLAG,
  FRAY_PART_ARGUMENTS,
  FRAY_PART_CLAUSE_BEGIN,
  FRAY_PART_CLAUSE_END,
} FrayPartKind;

typedef struct {
  FrayPartKind kind;
  const char *const *words; /* Of a word: its spellings, ended by NULL. */
  const FrayField *field;   /* Of a value or a flag. */
} FrayPart;

/* The parts of a built-in verb's pattern, ended by FRAY_PART_END. Static, and safe on any thread. */
const FrayPart *fray_pattern_of (const FrayShape *verb);
/* The part after the clause that begins at @clause. */
const FrayPart *fray_pattern_skip_clause (const FrayPart *clause);
/* The key that holds the indented steps of @verb, or NULL if it has none. */
const char *fray_pattern_body_key (const FrayShape *verb);
