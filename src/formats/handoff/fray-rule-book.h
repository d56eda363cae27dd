/* A pack's rules and content as one HTML file to print, in the user's language. It needs no network and no
 * script. */
#pragma once

#include "base/fray-value.h"

/* @pack, @top_level and @notes are as for fray_resolved_data_new(). */
char *fray_rule_book_new (FrayValue *pack, guint top_level, GPtrArray *notes, GError **error);
