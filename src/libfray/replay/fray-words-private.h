/* What the files behind fray-words.h share. */
#pragma once

#include "replay/fray-words.h"

/* Takes @part. */
void fray_words_join (GString *text, const char *separator, char *part);
void fray_words_append_aside (GString *text, const char *aside);
const char *fray_words_comma (void);
char *fray_words_card (FrayState state, const FrayEntity *card);
