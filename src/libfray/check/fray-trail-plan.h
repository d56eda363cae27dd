/* Where a battle must take notes, to learn whose secrets went into an effect's parameter or a record's field.
 *
 * The rules tell which *kind* of secret such a value may come from (fray-secret-origins.h). Only the battle
 * can tell whether it was the owner's or a foe's. So it keeps a *trail*: a set of the secrets that it has
 * lately read, each as a numbered read in the rules and the side that the secret belonged to. A write takes
 * from the trail the sides of those reads that can flow into it. vm/fray-trail.c does this work. */
#pragma once

#include "check/fray-secret-origins.h"

/* A read of a secret, or of a parameter or a field that may come from one. */
typedef struct {
  guint number;
  /* If it may decide whether some write happens, the trail keeps it for good, by this number from 1. Or 0. */
  guint lasting_number;
  gboolean is_anyones;   /* Its object does not tell whose secret it is. */
  const void *stored_as; /* Of a parameter its FrayMember, and of a field its FrayRecord. */
} FrayNotedRead;

/* Both are lists of FrayNotedRead. */
typedef struct {
  GPtrArray *reads; /* All that may flow into it, or decide whether it happens. */
  /* Those that decide only other writes to the same place. One of those may have been skipped for this. */
  GPtrArray *rival_tests;
} FrayNotedWrite;

typedef struct FrayTrailPlan {
  GHashTable *reads;  /* From the node of the object that is read to its FrayNotedRead. */
  GHashTable *selves; /* The same, from the body of a card's trigger that does not show the card. */
  GHashTable *writes; /* From a node to its FrayNotedWrite. */
  /* From a `stored_as` to the reads that decide whether it is changed later. A value that was left alone
   * tells of those too. */
  GHashTable *tests_of_changes;
  GHashTable *variables; /* The nodes that define, set or use a variable which keeps a trail of its own. */
  GHashTable *scopes;    /* The statements after which the trail goes back to what it was. */
} FrayTrailPlan;

/* What a TRAIL instruction does, by its `number`. */
typedef enum {
  FRAY_TRAIL_SAVE,    /* Gives the trail. */
  FRAY_TRAIL_RESTORE, /* Gives it too, and goes back to one that was saved. */
  FRAY_TRAIL_ADD,     /* Adds one that was saved. */
  FRAY_TRAIL_READ,    /* Of an object; the instruction's data is the FrayNotedRead. */
  FRAY_TRAIL_WRITE,   /* To a record. */
} FrayTrailStep;

/* For the parameters and fields in @masked_reads (fray-masked-reads.h), which may be NULL. Gives NULL if
 * there are none, or if the rules are too large to follow. It needs a deep stack. */
FrayTrailPlan *fray_trail_plan_new (const FrayRules *rules, GHashTable *masked_reads);
void fray_trail_plan_free (FrayTrailPlan *plan);

/* The `stored_as` of what @node reads or writes, which is a parameter or a field. */
const void *fray_find_stored_as (const FrayRules *rules, const FrayNode *node);
