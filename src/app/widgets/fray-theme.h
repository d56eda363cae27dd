/* Light, dark and high contrast, for the style sheets and for what draws itself. */
#pragma once

#include "draw/paint/fray-paint.h"

#include <adwaita.h>

/* Call once, after GTK has started. */
void fray_theme_load_styles (void);
const FrayPalette *fray_theme_palette (void);
GdkRGBA fray_theme_rgba (FrayColor color);
/* Has @widget drawn again whenever the palette changes. */
void fray_theme_follow (GtkWidget *widget);
