/* The Balance page: a form, and the latest result of each kind of study for each encounter. */
#pragma once

#include "model/fray-pack-private.h"

#include <adwaita.h>

#define FRAY_TYPE_BALANCE_PAGE (fray_balance_page_get_type ())
G_DECLARE_FINAL_TYPE (FrayBalancePage, fray_balance_page, FRAY, BALANCE_PAGE, GtkBox)

GtkWidget *fray_balance_page_new (void);
/* NULL for none. */
void fray_balance_page_set_pack (GtkWidget *page, FrayPack *pack);
void fray_balance_page_show_overview (GtkWidget *page);
/* Turns to @encounter, unless it was the last suggested: the user may have chosen another here since. */
void fray_balance_page_suggest (GtkWidget *page, const char *encounter);
