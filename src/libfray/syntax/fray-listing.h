/* What the debugger shows of a rule: its title, its conditions, and the lines of its steps as they are
 * written. */
#pragma once

#include "base/fray-value.h"

typedef struct {
  guint number; /* In the text of the steps, from 1; 0 for a condition or a lone formula. */
  guint depth;  /* Of nesting, from 0. */
  char *text;   /* Plain text. */
  char
    *path; /* Of its step, or of the formula or requirement that it shows; NULL for a comment or "else:". */
} FrayListingLine;

typedef struct {
  char *title;     /* Such as "Chop: apply_hit (user, target)". */
  char *overrides; /* Such as "overrides attack.apply_hit", or NULL. */
  GArray *lines;   /* Of FrayListingLine. */
} FrayListing;

/* Lists the body at @path in @pack, which is a pack's tree: a rule, a trigger, an answer, a row with steps, a
 * list of requirements or a lone formula. Whatever else is there gives no lines. */
FrayListing *fray_listing_new (FrayValue *pack, const char *path);
void fray_listing_free (FrayListing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayListing, fray_listing_free)

/* The index of the innermost line whose path is @path or leads to it, or -1. */
int fray_listing_find (const FrayListing *listing, const char *path);
