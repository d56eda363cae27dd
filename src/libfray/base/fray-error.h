/* The one error domain. Every message names the place and the cause, and is translated. */
#pragma once

#include <glib.h>

#define FRAY_ERROR (fray_error_quark ())

typedef enum {
  FRAY_ERROR_SYNTAX,  /* Text that does not parse. */
  FRAY_ERROR_FORMAT,  /* It parses, but is another kind of file, a newer version or malformed. */
  FRAY_ERROR_LIMIT,   /* Past a documented limit. */
  FRAY_ERROR_UNKNOWN, /* A path or id that names nothing. */
  FRAY_ERROR_PACK,    /* The pack has errors, so it cannot run. */
  FRAY_ERROR_INPUT,   /* An illegal choice or forced roll, or input left over. */
  FRAY_ERROR_REFUSED, /* An entry requirement is not met. */
  FRAY_ERROR_RULE,    /* A rule failed in battle. */
  FRAY_ERROR_DIFFERS, /* A replay does not verify. */
} FrayError;

GQuark fray_error_quark (void);
