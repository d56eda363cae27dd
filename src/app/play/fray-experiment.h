/* The timelines of one battle, around the panes that show one of them: forking, switching, comparing, and
 * saving a moment as a test. Emits "switched" when it has had the panes show another. */
#pragma once

#include "app/storage/fray-draft.h"
#include "app/viewer/fray-panes.h"
#include "model/fray-pack-private.h"
#include "replay/fray-state.h"

#define FRAY_TYPE_EXPERIMENT (fray_experiment_get_type ())
G_DECLARE_FINAL_TYPE (FrayExperiment, fray_experiment, FRAY, EXPERIMENT, GtkBox)

/* Holds @panes, and gives them @tools and its own button. With @playable, a fork waits for people's answers.
 */
FrayExperiment *fray_experiment_new (FrayPanes *panes, GtkWidget *tools, gboolean playable);
/* The open pack, or NULL. */
void fray_experiment_set_pack (FrayExperiment *self, FrayPack *pack);

/* Whether any timeline has a bookmark that no file holds. */
gboolean fray_experiment_has_unsaved (FrayExperiment *self);
/* Asks the person about each such timeline. @guarded runs once, at once if there is none, and says whether
 * the timelines may be cleared. */
typedef void (*FrayGuarded) (gboolean allowed, gpointer data);
void fray_experiment_guard (FrayExperiment *self, FrayGuarded guarded, gpointer data);
/* Drops all timelines, with their bookmarks and drafts. */
void fray_experiment_clear (FrayExperiment *self);

/* A timeline with unsaved bookmarks keeps a draft. @origin is the file or sample that its battle came from.
 */
void fray_experiment_set_origin (FrayExperiment *self, const char *origin);
/* Says that the current timeline was read from @draft, so its bookmarks are still unsaved. */
void fray_experiment_adopt_draft (FrayExperiment *self, FrayDraft *draft);
void fray_experiment_discard_drafts (FrayExperiment *self);

/* Notes what the page is about to show. It takes the current timeline's place, unless @change says how it
 * came to differ and it does. @run may be NULL. A person decided on its first @given answers. */
void fray_experiment_put (FrayExperiment *self, FrayReplay *replay, FrayRun *run, const char *change,
                          guint given);

/* Of the current timeline: borrowed, or NULL; and 0 if there is none. */
FrayRun *fray_experiment_get_run (FrayExperiment *self);
FrayReplay *fray_experiment_get_replay (FrayExperiment *self);
guint fray_experiment_get_given (FrayExperiment *self);

/* The change that @answer makes, in words, for a question that is asked in @state. */
char *fray_experiment_name_answer (FrayState state, const FrayRunQuestion *question, const char *answer,
                                   guint round);
