/* The built-in functions of formulas, for help and completion. */
#pragma once

#include <glib.h>

/* Gives function @index's name, how it is called and its untranslated help; FALSE past the last. */
gboolean fray_function_describe (guint index, const char **name, const char **usage, const char **help);

/* What a function's result can be, whatever its arguments are. */
typedef enum {
  FRAY_GIVES_NUMBER,
  FRAY_GIVES_FLAG,
  FRAY_GIVES_THING,
  FRAY_GIVES_CELL,
  FRAY_GIVES_LIST,
  FRAY_GIVES_MEMBER, /* Of a list, so anything but a list, as a rule. */
  FRAY_GIVES_ANY,
} FrayGives;

FrayGives fray_function_gives (guint index);
gboolean fray_function_needs_board (guint index);
guint fray_function_fewest_arguments (guint index);
