/* The fixed words of the pack format, such as "bench" and "refresh", as people read them. */
#pragma once

#include "schema/fray-schema.h"

/* @word in the reader's language. One that is not of the format, or NULL, comes back as it is. */
const char *fray_vocabulary_show (const char *word);
/* The same for one of a field's @words, which tell what it means if it has two senses. */
const char *fray_vocabulary_show_among (const char *words, const char *word);
/* The help of @field in the reader's language, with its default if it has one; or NULL. It lasts for ever. */
const char *fray_field_help (const FrayField *field);
