/* The Design page: the list of tables, one table, the inspector for its current row, and the problems. */
#pragma once

#include "app/editing/fray-editor.h"

#include <gtk/gtk.h>

#define FRAY_TYPE_DESIGN_PAGE (fray_design_page_get_type ())
G_DECLARE_FINAL_TYPE (FrayDesignPage, fray_design_page, FRAY, DESIGN_PAGE, GtkBox)

GtkWidget *fray_design_page_new (void);
/* Borrowed. The page shows whichever pack it is given. */
FrayEditor *fray_design_page_get_editor (FrayDesignPage *page);
/* The id of the encounter that was last looked at, else of the first; NULL when there is none. */
const char *fray_design_page_get_encounter (FrayDesignPage *page);
void fray_design_page_search (FrayDesignPage *page);
/* Shows how the sheet would go into the table that is showing. FALSE if that is no table of rows. */
gboolean fray_design_page_import (FrayDesignPage *page, GFile *sheet);
