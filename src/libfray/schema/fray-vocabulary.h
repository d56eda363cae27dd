/* The fixed words of the pack format, such as "bench" and "refresh", as people read them. */
#pragma once

/* @word in the reader's language. One that is not of the format, or NULL, comes back as it is. */
const char *fray_vocabulary_show (const char *word);
