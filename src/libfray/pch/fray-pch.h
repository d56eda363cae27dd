/* Precompiled for every file of the library. */
#include <gio/gio.h>
