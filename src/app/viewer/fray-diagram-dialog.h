/* Asks what of a diagram to export and in which format, then writes it off the main thread. */
#pragma once

#include "draw/diagram/fray-diagram.h"

#include <adwaita.h>

/* @diagram is copied. The rows from @first up to @end are offered first; with none, the round of @beat. */
void fray_diagram_dialog_show (GtkWidget *parent, const FrayDiagram *diagram, guint beat, guint first,
                               guint end);
