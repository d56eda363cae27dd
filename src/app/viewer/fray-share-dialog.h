/* The dialog that exports a battle, or some of its rounds, as a web page, a handout or a replay. */
#pragma once

#include "debug/fray-cursor.h"

#include <gtk/gtk.h>

typedef struct {
  FrayReplay *replay; /* With nothing hidden. */
  FrayRun *run;       /* That gives its calls, or NULL. */
  const char *viewer; /* The id of the side whose view is to be written, or NULL for everything. */
  FrayValue *bookmarks;
  guint round; /* At the cursor. */
} FrayShared;

typedef enum {
  FRAY_SHARE_ROUNDS, /* A replay, at first of the cursor's round. The others are at first of the whole battle.
                      */
  FRAY_SHARE_PAGE,
  FRAY_SHARE_HANDOUT,
} FrayShareForm;

void fray_share_dialog_show (GtkWidget *parent, const FrayShared *shared, FrayShareForm form);
