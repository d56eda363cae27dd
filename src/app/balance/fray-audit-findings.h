/* The findings of an audit, as a list. Each has buttons for its row and its example battle. */
#pragma once

#include "base/fray-value.h"

#include <gtk/gtk.h>

GtkWidget *fray_audit_findings_new (FrayValue *result);
