/* Finds the type of a result from its name, and the class from the type. */
#include "replay/fray-result-class.h"

#define TYPE_NAME(NAME, name) #name,
#define TYPE_CLASS(NAME, name) &fray_result_class_##name,

static const char *const names[] = { FRAY_RESULT_TYPES (TYPE_NAME) };
static const FrayResultClass *const classes[] = { FRAY_RESULT_TYPES (TYPE_CLASS) };

static gboolean
is_of_board (FrayResultType type)
{
  return type == FRAY_RESULT_WALK || type == FRAY_RESULT_WARP || type == FRAY_RESULT_TERRAIN;
}

gboolean
fray_format_needs_board (const char *type_name)
{
  return is_of_board (fray_format_result_type (type_name, TRUE));
}

FrayResultType
fray_format_result_type (const char *name, gboolean has_board)
{
  for (FrayResultType type = 0; name && type < FRAY_RESULT_UNKNOWN; type++)
    if (g_str_equal (name, names[type]))
      return has_board || !is_of_board (type) ? type : FRAY_RESULT_UNKNOWN;
  return FRAY_RESULT_UNKNOWN;
}

const FrayResultClass *
fray_result_class (FrayResultType type)
{
  return type == FRAY_RESULT_UNKNOWN ? &fray_result_class_unknown : classes[type];
}

const FrayFormatKey *
fray_format_result_keys (FrayResultType type)
{
  return fray_result_class (type)->keys;
}
