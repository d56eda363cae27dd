/* What the variables of a call stack refer to, as boxes of fields to read. A box has only the fields that
 * matter there: a fighter's bars, effects and whichever stats the chosen rule names, and a thing's
 * parameters. A list has its members, and a record its fields. */
#pragma once

#include "debug/fray-call-stack.h"

typedef struct {
  char *name, *text;
  gboolean is_changed;         /* By the result at the stack's position. */
  const FrayReference *object; /* That a list's member or a record's field refers to, or NULL. */
} FrayObjectField;

typedef struct {
  char *title;
  GArray *fields; /* Of FrayObjectField. */
} FrayObjectBox;

FrayObjectBox *fray_object_box_new (const FrayCallStack *stack, const FrayReference *object);
/* The constants that the chosen rule names, and the parameters that it reads from a row, as in
 * `stunned.rate`. It may have no fields. */
FrayObjectBox *fray_object_box_new_for_constants (const FrayCallStack *stack);
/* The battle's own stats that the chosen rule names. It may have no fields. */
FrayObjectBox *fray_object_box_new_for_battle (const FrayCallStack *stack);
void fray_object_box_free (FrayObjectBox *box);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayObjectBox, fray_object_box_free)

/* Whether two references are to one object. */
gboolean fray_reference_equal (const FrayReference *one, const FrayReference *other);
