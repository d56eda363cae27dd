/* The one error domain. Every message names the place and the cause, and is translated. */
#pragma once

#include "base/fray-api.h"

G_BEGIN_DECLS

#define FRAY_ERROR (fray_error_quark ())

/**
 * FrayError:
 * @FRAY_ERROR_SYNTAX: Text does not parse.
 * @FRAY_ERROR_FORMAT: A file parses, but is of another kind, of a newer version, or malformed.
 * @FRAY_ERROR_LIMIT: Something is past a documented limit.
 * @FRAY_ERROR_UNKNOWN: A path or an id names nothing.
 * @FRAY_ERROR_PACK: The pack has errors, so it cannot run.
 * @FRAY_ERROR_INPUT: A choice or a forced roll is illegal, or input is left over.
 * @FRAY_ERROR_REFUSED: An entry requirement is not met.
 * @FRAY_ERROR_RULE: A rule failed in battle.
 * @FRAY_ERROR_DIFFERS: A replay does not verify.
 * @FRAY_ERROR_NO_MEMORY: The system has no memory to give to a battle.
 *
 * What can go wrong. A file that cannot be read or written gives a `G_IO_ERROR` instead.
 */
typedef enum {
  FRAY_ERROR_SYNTAX,
  FRAY_ERROR_FORMAT,
  FRAY_ERROR_LIMIT,
  FRAY_ERROR_UNKNOWN,
  FRAY_ERROR_PACK,
  FRAY_ERROR_INPUT,
  FRAY_ERROR_REFUSED,
  FRAY_ERROR_RULE,
  FRAY_ERROR_DIFFERS,
  FRAY_ERROR_NO_MEMORY,
} FrayError;

FRAY_API GQuark fray_error_quark (void);

G_END_DECLS
