/* What an observer needs in order to look into a strategy's line; see FRAY_NOTE_STRATEGY_LINE. */
#pragma once

#include "vm/fray-vm-private.h"

/* What @line gives @offer, or with NULL passing: its score, or with @weighing its weight. @locals are the
 * values of its strategy's local names. */
double fray_ask_evaluate_line (FrayBattle *battle, const FrayBoundPriority *line, FrayCell locals,
                               const FrayOffer *offer, gboolean weighing);
