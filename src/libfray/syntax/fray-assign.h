/* Reads and sets a value of a pack by a path that a person gave, as `--set` does. Such a path may lead into
 * text, where it counts steps and not lines, and it may name an argument that the step gives by its position.
 */
#pragma once

#include "base/fray-value.h"

/* A new root after "PATH=VALUE". A path that the pack has no place for is an error with a suggestion, so a
 * typo never passes as a change. */
FrayValue *fray_path_assign (FrayValue *pack, const char *assignment, GError **error);

/* Whether @pack has a number at @path, which then goes to *@number. */
gboolean fray_path_read_number (FrayValue *pack, const char *path, double *number);

/* The parameters, as rows, of the rule, event or question that the step at @path of @tree gives arguments
 * for; or NULL. Borrowed. */
FrayValue *fray_step_find_params (FrayValue *tree, const char *path);
/* @path, or if it names an argument that its step in @tree gives by position, the path of that. */
char *fray_path_find_argument (FrayValue *tree, const char *path);
