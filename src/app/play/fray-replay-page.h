/* The Replay page. It shows a replay as recorded at once, and with its calls when it has been verified. */
#pragma once

#include "app/storage/fray-draft.h"
#include "model/fray-pack-private.h"
#include "record/fray-run.h"

#include <adwaita.h>

#define FRAY_TYPE_REPLAY_PAGE (fray_replay_page_get_type ())
G_DECLARE_FINAL_TYPE (FrayReplayPage, fray_replay_page, FRAY, REPLAY_PAGE, AdwBin)

GtkWidget *fray_replay_page_new (void);
/* NULL for none. One that cannot be played is reported with all its problems, and the one that was open
 * stays. @draft is the one that @file was read from, or NULL. */
void fray_replay_page_set_file (FrayReplayPage *page, const FrayFile *file, FrayDraft *draft);
/* The same for @file, the replay of a test's traced @run. It shows at its end, under the @notice. */
void fray_replay_page_set_test (FrayReplayPage *page, const FrayFile *file, FrayRun *run, const char *notice);
/* The open pack, to fork with and to save tests in; NULL for none. */
void fray_replay_page_set_pack (GtkWidget *page, FrayPack *pack);
