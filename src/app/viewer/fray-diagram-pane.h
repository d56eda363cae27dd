/* The sequence diagram, scrolled to the cursor. Its actions are diagram.fold (whether to fold or open the
 * current row) and diagram.hide (whether to hide the lifeline that the current arrow points to, or bring all
 * back). A click on a head hides its lifeline. */
#pragma once

#include "app/viewer/fray-row-view.h"

#define FRAY_TYPE_DIAGRAM_PANE (fray_diagram_pane_get_type ())
G_DECLARE_FINAL_TYPE (FrayDiagramPane, fray_diagram_pane, FRAY, DIAGRAM_PANE, FrayRowView)
