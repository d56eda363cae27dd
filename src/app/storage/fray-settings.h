/* The person's preferences, in GSettings. The keys are in data/settings. */
#pragma once

#include <gio/gio.h>

/* NULL if the schema is not installed. g_settings_new() would abort then, and no preference is worth that. */
GSettings *fray_settings_open (void);
/* Gives @property of @object the value of @key, and keeps the two alike from then on. */
void fray_settings_bind (const char *key, gpointer object, const char *property);
