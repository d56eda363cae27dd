/* What the files behind fray-words.h share. */
#pragma once

#include "replay/fray-words.h"

/* Takes @part. */
void fray_words_join (GString *text, const char *separator, char *part);
void fray_words_append_remark (GString *text, const char *remark);
const char *fray_words_comma (void);
char *fray_words_card (FrayState state, const FrayEntity *card);
/* "excess 70", for a `damage` or `heal` that a limit cut short; otherwise NULL. */
char *fray_words_excess (FrayState state, const FrayResult *result);
