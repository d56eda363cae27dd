/* The error domain. */
#include "base/fray-error.h"

G_DEFINE_QUARK (fray_error, fray_error)
