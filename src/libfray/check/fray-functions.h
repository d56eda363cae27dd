/* The built-in functions of formulas, for help and completion. */
#pragma once

#include <glib.h>

/* Gives function @index's name, how it is called and its untranslated help; FALSE past the last. */
gboolean fray_function_describe (guint index, const char **name, const char **usage, const char **help);
