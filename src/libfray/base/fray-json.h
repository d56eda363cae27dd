/* The one JSON reader and the one writer. docs/packs.md says what they accept and what they refuse. */
#pragma once

#include "base/fray-comments.h"

#include <gio/gio.h>

#define FRAY_JSON_MAX_DEPTH 256
#define FRAY_JSON_MAX_KEYS 200000 /* Different ones, in one document. */

/* Reads UTF-8 or UTF-16 JSON, giving each value its line. An error begins "NAME:LINE:COLUMN: ".
 * *@comments, unless that is NULL, gets the text's comments if it has any. Safe on any thread. */
FrayValue *fray_json_parse (GBytes *bytes, const char *name, FrayComments **comments,
                            GCancellable *cancellable, GError **error);
/* The same for UTF-8 text. */
FrayValue *fray_json_parse_text (const char *text, GError **error);

/* Laid out for version control: keys as they stand, shortest numbers, short rows on one line, a last newline.
 */
char *fray_json_write (const FrayValue *value);
/* On one line, with no newline: for messages. */
char *fray_json_write_line (const FrayValue *value);
/* As fray_json_write(), but the values in the set @spread begin a line, and their children do too.
 * @comments are those of @value. Either may be NULL. */
char *fray_json_write_spread (const FrayValue *value, GHashTable *spread, const FrayComments *comments);
