/* Places in a pack. A path follows the JSON with dots between its parts: fighters.knight.stats.strength.
 * In a list, a part is a row's id or else a position from 0; "#3" is always a position. */
#pragma once

#include "base/fray-value.h"

/* The position that @part spells, as "3" or "#3", or -1. */
int fray_path_position (const char *part);

/* The value at @path, borrowed, or NULL. */
FrayValue *fray_path_get (FrayValue *root, const char *path);

/* A new root with @value (taken) at @path, or with nothing there if @value is NULL. Makes maps on the way
 * where they are missing; fails if a row on the way is. */
FrayValue *fray_path_set (FrayValue *root, const char *path, FrayValue *value, GError **error);

/* The same for a value that a person typed: JSON, or else bare @text. A path that the pack has no place for
 * is an error with a suggestion. fray_path_assign() is this for a path that may lead into steps. */
FrayValue *fray_path_set_from_text (FrayValue *pack, const char *path, const char *text, GError **error);

/* For "rat.hp", a fighter's id or name and a stat, the path "fighters.rat.stats.hp"; or else a copy of @path.
 */
char *fray_path_expand (FrayValue *pack, const char *path);
