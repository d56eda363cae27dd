/* Finds the type of a result from its name, and the class from the type. */
#include "replay/fray-result-class.h"

#define TYPE_NAME(NAME, name) #name,
#define TYPE_CLASS(NAME, name) &fray_result_class_##name,

static const char *const names[] = { FRAY_RESULT_TYPES (TYPE_NAME) };
static const FrayResultClass *const classes[] = { FRAY_RESULT_TYPES (TYPE_CLASS) };

FrayResultType
fray_format_result_type (const char *name)
{
  for (FrayResultType type = 0; name && type < FRAY_RESULT_UNKNOWN; type++)
    if (g_str_equal (name, names[type]))
      return type;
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
