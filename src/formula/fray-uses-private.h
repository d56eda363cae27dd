/* What finding, renaming and completing share. */
#pragma once

#include "formula/fray-checker-private.h"
#include "formula/fray-uses.h"

/* Adds child @index of @container to @path as the checker spells it, and gives the length to cut back to. */
gsize fray_uses_push (GString *path, FrayValue *container, guint index);

/* Whether the word from byte @start to @end of a test's @choice stands for the thing at @definition. */
gboolean fray_uses_choice_means (const FrayRules *rules, const char *choice, guint start, guint end,
                                 const char *definition);
