/* A value of the pack to vary, and its range. */
#pragma once

#include "base/fray-value.h"

#include <gtk/gtk.h>

#define FRAY_TYPE_RANGE_FIELDS (fray_range_fields_get_type ())
G_DECLARE_FINAL_TYPE (FrayRangeFields, fray_range_fields, FRAY, RANGE_FIELDS, GtkBox)

/* Gives a new list of the values to pick from, as fray_tunables_list() does. */
typedef FrayValue *(*FrayListTunables) (gpointer data);

FrayRangeFields *fray_range_fields_new (const char *title, const char *placeholder, gboolean is_removable,
                                        FrayListTunables list, gpointer data);
/* Fills in @tunable, which may be NULL, with a range from half to double its value. */
void fray_range_fields_choose (FrayRangeFields *fields, FrayValue *tunable);
const char *fray_range_fields_get_path (FrayRangeFields *fields);
/* "PATH=FROM:TO[:STEP]"; NULL if no value or no range has been given. */
char *fray_range_fields_read (FrayRangeFields *fields);
