/* A battle as one web page, which needs no server and no network. docs/sharing.md describes it.
 *
 * All is worked out here, by the code that the window uses: the state, the words, and the pictures of the
 * stage and the diagram. The page holds only the results, and no replay. Its script shows them and steps
 * through them. Safe on any thread. */
#pragma once

#include "debug/fray-timeline.h"

#include <gio/gio.h>

/* A page has a step for each row of its diagram and each stop, and at most this many. */
#define FRAY_WEB_MAX_STEPS 6000

/* For another thread to read, with g_atomic_int_get(). */
typedef struct {
  int done, total;
} FrayWebProgress;

typedef struct {
  /* At the detail of calls, the page also shows the rules and their variables. For one side's view, give a
   * timeline of that view alone. */
  FrayTimeline *timeline;
  FrayValue *bookmarks; /* The stops of a lesson, or NULL. */
  guint first_round, last_round;
  FrayWebProgress *progress; /* Or NULL. */
} FrayWebRequest;

/* The number of steps that the page would have; 0 if the battle has none of those rounds. */
guint fray_web_page_count_steps (const FrayWebRequest *request);
/* The HTML. Fails if the battle has none of those rounds, or they have too many steps. */
GBytes *fray_web_page_new (const FrayWebRequest *request, GCancellable *cancellable, GError **error);
