/* Precompiled for every file of the window. */
#include <gtk/gtk.h>
