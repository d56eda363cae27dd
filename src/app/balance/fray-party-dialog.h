/* A dialog that gives one party to many encounters, and finds the level at which it wins each. */
#pragma once

#include "app/editing/fray-editor.h"

#include <adwaita.h>

/* @encounter, which may be NULL, is the one whose party is offered first. */
void fray_party_dialog_show (GtkWindow *parent, FrayEditor *editor, const char *encounter);
