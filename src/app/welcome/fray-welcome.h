/* The first page: abandoned drafts, the built-in samples and recent files. It reads them each time it is
 * shown. */
#pragma once

#include <adwaita.h>

#define FRAY_TYPE_WELCOME (fray_welcome_get_type ())
G_DECLARE_FINAL_TYPE (FrayWelcome, fray_welcome, FRAY, WELCOME, AdwBin)
