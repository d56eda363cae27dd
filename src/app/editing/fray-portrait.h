/* Portraits, which are images in the pack's own folder. */
#pragma once

#include "app/editing/fray-editor.h"

#include <adwaita.h>

/* Lets the person choose an image, copies it beside the pack if it is elsewhere, and names it at @route. */
void fray_portrait_choose (FrayEditor *editor, GtkWidget *parent, const char *route);
/* Gives @avatar the emblem or the portrait of @fighter, which may be NULL. Images load off the main thread.
 */
void fray_portrait_show (FrayEditor *editor, AdwAvatar *avatar, FrayValue *fighter);
