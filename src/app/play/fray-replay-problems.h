/* The Problems list of the Replay page, and the button that shows it and counts them.
 *
 * Signal: "chosen", with the path of the problem that the person picked. */
#pragma once

#include <adwaita.h>

#define FRAY_TYPE_REPLAY_PROBLEMS (fray_replay_problems_get_type ())
G_DECLARE_FINAL_TYPE (FrayReplayProblems, fray_replay_problems, FRAY, REPLAY_PROBLEMS, GtkBox)

/* For the page to put in its toolbar. */
GtkWidget *fray_replay_problems_get_toggle (FrayReplayProblems *self);
/* @problems are FrayProblems, or NULL while no replay is open. The list opens if there are any. */
void fray_replay_problems_set (FrayReplayProblems *self, const GPtrArray *problems);

/* A list that is only to be read, for a dialog. */
GtkWidget *fray_replay_problems_list_new (const GPtrArray *problems);
