/* Shows one page of the manual. Its links activate the action "help.follow" with their address. */
#pragma once

#include "app/help/fray-manual.h"

#include <adwaita.h>

#define FRAY_TYPE_HELP_PAGE (fray_help_page_get_type ())
G_DECLARE_FINAL_TYPE (FrayHelpPage, fray_help_page, FRAY, HELP_PAGE, AdwBin)

/* Scrolls to the place, and with @mark also marks it. */
void fray_help_page_show (FrayHelpPage *self, FrayManualPlace place, gboolean mark);
/* The first block that is in view. */
FrayManualPlace fray_help_page_get_place (FrayHelpPage *self);
