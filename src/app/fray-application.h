/* The application: its command line, style sheets and shortcuts. */
#pragma once

#include <adwaita.h>

#define FRAY_TYPE_APPLICATION (fray_application_get_type ())
G_DECLARE_FINAL_TYPE (FrayApplication, fray_application, FRAY, APPLICATION, AdwApplication)

FrayApplication *fray_application_new (void);
