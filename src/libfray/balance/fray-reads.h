/* Whether a change to a pack can matter to an encounter at all, so that the lab says so instead of measuring
 * nothing. It is told from the rules, with no battle run. In doubt, a value counts as read. */
#pragma once

#include "check/fray-rules.h"

/* Whether @a and @b differ only in what @encounter never reads. */
gboolean fray_reads_are_equal (FrayRules *a, FrayRules *b, const char *encounter);

/* Fails if it makes no difference to @encounter which of the list @values is at @path. The error names what
 * overrides the value, if anything does. */
gboolean fray_reads_check (FrayValue *pack, const char *encounter, const char *path, FrayValue *values,
                           GError **error);
/* The same for any number near @number. */
gboolean fray_reads_check_number (FrayValue *pack, const char *encounter, const char *path, double number,
                                  GError **error);
