/* The Battle page. Each answer makes a new run, off the main thread, from the answers up to the cursor. */
#pragma once

#include "debug/fray-cursor.h"
#include "model/fray-pack-private.h"

#include <adwaita.h>

#define FRAY_TYPE_BATTLE_PAGE (fray_battle_page_get_type ())
G_DECLARE_FINAL_TYPE (FrayBattlePage, fray_battle_page, FRAY, BATTLE_PAGE, AdwBin)

GtkWidget *fray_battle_page_new (void);
/* The debugger's cursor, which holds the breakpoints. */
FrayCursor *fray_battle_page_get_cursor (FrayBattlePage *page);
/* NULL for none. After an edit, the battle is run again with the same answers, as far as they are legal. */
void fray_battle_page_set_pack (FrayBattlePage *page, FrayPack *pack);
/* @pack is the open one as read again from its file, which counts as an edit. */
void fray_battle_page_reload (GtkWidget *page, FrayPack *pack);
/* Starts an encounter afresh; with NULL, the one that is chosen. */
void fray_battle_page_start (FrayBattlePage *page, const char *encounter);
/* Shows the battle of @seed, with the computer playing every side. Of a campaign, that is the last fight that
 * it comes to. */
void fray_battle_page_watch (FrayBattlePage *page, const char *encounter, const char *seed);
