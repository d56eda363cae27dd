/* What a replay records, in plain words of the user's language. Every string is newly allocated. */
#pragma once

#include "replay/fray-state.h"

/* The name of the fighter, side, card or fighter's skill with this id, as it is in @state. */
char *fray_words_target (FrayState state, const char *id);
/* Such as "Hand (Ada)". */
char *fray_words_zone (FrayState state, const char *id);
/* A card's symbols, numbers and badges, such as "♠7"; empty when it has none. */
char *fray_words_card_marks (FrayState state, const FrayEntity *card);
/* The name of a stat, with `max_` ones named after their pool. */
char *fray_words_stat (const FrayReplay *replay, const char *stat);
/* A value of @stat (which may be NULL). */
char *fray_words_value (FrayState state, const char *stat, const FrayValue *value);
/* Each of @entity's stats that is shown as a bar: "HP 12/30, Mana 4/9". */
char *fray_words_bars (FrayState state, const FrayEntity *entity);
/* One of a fighter's effects, with its stacks, rounds left and variables. */
char *fray_words_effect (FrayState state, FrayValue *effect);

/* What a `damage` or `heal` at @seq did, to float over its target: "−30 Critical (excess 70)". */
char *fray_words_amount (const FrayReplay *replay, guint seq);
/* Where two values differ but their @texts read the same, spells each out in full. Replaces the texts. */
void fray_words_tell_apart (char *texts[2], const FrayValue *one, const FrayValue *other);

/* The name of what an action uses, or failing that of its kind. */
char *fray_words_used (const FrayReplay *replay, guint index);
/* "Ada uses Spark on Bo". */
char *fray_words_action (const FrayReplay *replay, guint index);
/* A sentence for the result at @seq. Cards that move together are told at once: @count results from there. */
char *fray_words_result (const FrayReplay *replay, guint seq, guint count);
/* The same in a few words, for a place where its target is plain already. */
char *fray_words_result_brief (const FrayReplay *replay, guint seq, guint count);
/* "Round 2", or "Set-up" for 0. */
char *fray_words_round (guint number);
/* That, with the phases that are open: "Round 2 › Turn (Ada) › Draw". */
char *fray_words_when (FrayState state, guint round);
/* The name of a phase, from its result. */
char *fray_words_phase (FrayState state, const FrayValue *phase);
/* Who won and why; NULL while unfinished. */
char *fray_words_outcome (const FrayReplay *replay);
/* One row of the outcome's ranking. */
char *fray_words_rank (const FrayReplay *replay, const FrayValue *row);
