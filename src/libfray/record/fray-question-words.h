/* A question in words, with the one asked named as the log names it. Every string is newly allocated. */
#pragma once

#include "record/fray-run.h"
#include "replay/fray-state.h"

/* The name of the fighter that is asked. It is that of its side if the prompt has {who.side} and no {who}. */
char *fray_question_name_asked (const FrayRun *run, FrayState state, const FrayRunQuestion *question);
/* The prompt, with "Guard 2" for a {who} that is the second Guard. */
char *fray_question_word_prompt (const FrayRun *run, FrayState state, const FrayRunQuestion *question);
