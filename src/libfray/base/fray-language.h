/* The language of the running program. Only words follow the locale; numbers never do. */
#pragma once

#include <glib.h>

/* Call first in main(). */
void fray_language_init (void);

/* The reader's languages, the best first. */
const char *const *fray_language_names (void);
/* Stands for them where a language must be named. */
extern const char fray_readers_language[];

/* The language that Fray's words are in, as "zh-cn". Pictures choose their fonts by it, not by the locale. */
const char *fray_language_tag (void);

/* Between the two, the library speaks English on this thread, for work whose result depends on the words. */
void fray_english_begin (void);
void fray_english_end (void);
/* Whether this thread is between the two. */
gboolean fray_english_is_on (void);
