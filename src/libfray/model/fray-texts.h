/* The shown texts of a pack, one language at a time. */
#pragma once

#include "base/fray-value.h"

/* The languages of the pack's own name, its main one first; never empty. */
GStrv fray_languages_list (FrayValue *root);
/* The one of those that the user reads. */
char *fray_languages_pick (FrayValue *root);
/* Shown text in just @language, borrowed, or NULL. A bare string is in the main language. */
FrayValue *fray_text_get (FrayValue *root, FrayValue *text, const char *language);
/* @text with @words (taken; NULL removes) in @language. NULL when nothing is left. */
FrayValue *fray_text_with (FrayValue *root, FrayValue *text, const char *language, FrayValue *words);
/* A new text with nothing but what @text shows to a reader of @language; NULL if @text is. */
FrayValue *fray_text_only (FrayValue *root, FrayValue *text, const char *language);

/* The code of a widely used language, or NULL past the last. */
const char *fray_language_common (guint index);
/* What such a language calls itself; for any other, @code. */
const char *fray_language_title (const char *code);
