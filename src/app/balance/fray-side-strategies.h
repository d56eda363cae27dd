/* Who plays each side of an encounter when the lab runs it. Choosing edits the pack. */
#pragma once

#include "model/fray-pack-private.h"

#include <gtk/gtk.h>

GtkWidget *fray_side_strategies_new (void);
/* Either of @pack and @encounter may be NULL. Call it again after an edit. */
void fray_side_strategies_show (GtkWidget *strategies, FrayPack *pack, const char *encounter);
