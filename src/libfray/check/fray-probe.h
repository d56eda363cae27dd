/* What the checker tells an editor: about one name in the pack, and about the fields of a type. */
#pragma once

#include "check/fray-rules-private.h"

/* A variable or a field. */
typedef struct {
  const char *name;
  FrayType type;
  const char *help; /* Of one that is built in; untranslated. */
  FrayValue *row;   /* Of a stat or a zone. */
} FrayKnownName;

/* Give one to fray_rules_new_full(). What it learns lives as long as the rules. */
typedef struct {
  /* The name to look at. The checker knows the string by its address, so it must be that of a value in the
   * tree that is checked. */
  const char *source;
  guint start, end;

  /* The rest is what the checker found, and stays empty if it never came to the name. */
  const char *definition; /* What the name stands for, if mentions are gathered. */
  gboolean has_type;
  FrayType type;
  gboolean is_in_formula;
  FrayType wanted;        /* FRAY_BASE_ERROR if anything will do. */
  gboolean wants_list;    /* Of anything. */
  gboolean takes_member;  /* One member will do for the list that is wanted. */
  gboolean takes_fighter; /* A fighter will do for the cell that is wanted. */
  gboolean takes_class;   /* A tag will do too, or a word such as "effect". */
  gboolean has_owner;
  FrayType owner; /* Of what stands before the dot. */
  GArray
    *names; /* The FrayKnownNames that need no dot there, the one that wins first. The caller makes it. */
  guint variables; /* How many of them, at the start, are variables and parameters. */
  const FrayKind *row;
  const FrayEncounterRow *test;
  const FrayNode *node;
} FrayProbe;

/* Adds to @names a FrayKnownName for each field that a value of @type has, but for the parameters and
 * variables of rows. */
void fray_list_fields (const FrayRules *rules, FrayType type, GArray *names);
