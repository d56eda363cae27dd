/* A replay as lines to read. A line's text is made only when it is asked for. */
#pragma once

#include "replay/fray-state.h"

typedef enum {
  FRAY_LOG_FIGHTER, /* As at entry. `index` is among the fighters. */
  FRAY_LOG_ROUND,   /* `index` is into the rounds. */
  FRAY_LOG_ACTION,  /* `index` is into the actions. */
  FRAY_LOG_RESULT,  /* `index` is the seq of the first result that it tells; `seq` is that of the last. */
  FRAY_LOG_OUTCOME,
  FRAY_LOG_RANK, /* `index` is into the ranking. */
} FrayLogKind;

typedef struct {
  FrayLogKind kind;
  guint index;
  guint depth; /* 0 for a round; what an action holds is one deeper than the action. */
  guint seq;   /* The results that have happened, once this line is told. */
  guint entry; /* How many of the replay's entries have, likewise; one more than all, for the outcome. */
} FrayLogLine;

/* A new array of FrayLogLine. Quiet stats, changes that change nothing, and phases in which nothing happens,
 * have no line. */
GArray *fray_log_lines (const FrayReplay *replay);
/* Plain text on one line, in the user's language. */
char *fray_log_line_text (const FrayReplay *replay, const FrayLogLine *line);
/* The fighter that a line introduces, or whose action it heads; or NULL. */
const FrayEntity *fray_log_line_subject (const FrayReplay *replay, const FrayLogLine *line);
/* The whole log, indented, each line ended by a newline. */
char *fray_log_text (const FrayReplay *replay);

/* Whether the result at @seq is worth a line. */
gboolean fray_log_tells (const FrayReplay *replay, guint seq);
/* Whether the result at @seq moves a card the same way as the one before, so that one line tells both. */
gboolean fray_log_continues (const FrayReplay *replay, guint seq);
/* Whether an action has a line of its own. Those that only wrap their results have none. */
gboolean fray_log_heads (const FrayAction *action);
