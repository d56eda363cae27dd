/* Warnings of likely slips: formulas and rows that are valid, but cannot do what they seem to say.
 *
 * A false alarm is worse than a miss. So nothing is assumed of a constant or a parameter that an encounter,
 * a row or `--set` could change, and tests and `expect` steps are left alone, since they probe the impossible
 * on purpose. The search reads each node once, and the rest of the pack only when it needs to. */
#pragma once

#include "check/fray-checker-private.h"

/* The numbers that a pack gives a stat: its default, and those in rows and encounters. */
typedef struct {
  double lowest, highest;
  gboolean has_fraction, has_percentage;
} FrayGivenValues;

typedef struct {
  FrayChecker *checker;
  const FrayFunction *function; /* The one being searched. */
  gboolean is_per_part;         /* Whether there is a copy of it for each part of a stat. */
  guint warnings;
  /* Each of these is made on first use. */
  FrayGivenValues *given;  /* By the stat's index. */
  GHashTable *percentages; /* From a FrayMember to whether every row writes it as a percentage. */
  GHashTable *tagged;      /* From a tag to a bit for the FrayBase of each row that has it. */
} FraySlips;

/* fray-slips.c. The pack must have no errors. */
void fray_warn_of_slips (FrayChecker *c);
/* Takes @message. */
void fray_slip_warn (FraySlips *slips, const FrayNode *node, char *message);
/* Whether @node stands for some part of a formula's text. */
gboolean fray_slip_has_text (const FrayNode *node);
/* That text, which lives as long as the rules. */
const char *fray_slip_text (FraySlips *slips, const FrayNode *node);
/* Whether the author wrote @node as an operator between its two arguments. */
gboolean fray_slip_is_infix (const FrayNode *node);
const FrayGivenValues *fray_slip_given_values (FraySlips *slips, const FrayStat *stat);

/* fray-slip-percentages.c. The first gives whether it warned. */
gboolean fray_slip_check_percentage (FraySlips *slips, const FrayNode *node);
void fray_slip_check_stat_percentages (FraySlips *slips, const FrayStat *stat);

/* fray-slip-conditions.c. @parent may be NULL. */
void fray_slip_check_condition (FraySlips *slips, const FrayNode *node, const FrayNode *parent);
