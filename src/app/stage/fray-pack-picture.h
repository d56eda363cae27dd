/* A game's poster, as a widget. */
#pragma once

#include "base/fray-value.h"

#include <gtk/gtk.h>

/* Refs @pack, the root of one. It takes the width that it is given, and is hidden from accessibility tools.
 */
GtkWidget *fray_pack_picture_new (FrayValue *pack);
