/* A JSON value, immutable once shared.
 *
 * Packs and replays are trees of these. An edit makes a new root that shares all it did not change, so an
 * undo step and a snapshot for another thread each cost one reference. Maps keep their order. Every getter
 * accepts NULL or a value of the wrong kind and answers "nothing", so look-ups chain without checks. */
#pragma once

#include <glib-object.h>

typedef enum {
  FRAY_VALUE_NULL,
  FRAY_VALUE_BOOL,
  FRAY_VALUE_NUMBER,
  FRAY_VALUE_STRING,
  FRAY_VALUE_LIST,
  FRAY_VALUE_MAP,
} FrayValueKind;

typedef struct FrayValue FrayValue;

#define FRAY_TYPE_VALUE (fray_value_get_type ())
GType fray_value_get_type (void);

/* Both accept NULL, and are safe on any thread. */
FrayValue *fray_value_ref (FrayValue *value);
void fray_value_unref (FrayValue *value);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayValue, fray_value_unref)

FrayValue *fray_value_new_null (void);
FrayValue *fray_value_new_bool (gboolean truth);
FrayValue *fray_value_new_number (double number);
FrayValue *fray_value_new_string (const char *text);
FrayValue *fray_value_new_list (void);
FrayValue *fray_value_new_map (void);

/* Building: only on a container that nobody else holds yet. Each takes @item, returns it borrowed, and does
 * nothing when it is NULL. `add` trusts that the key is new; `put` replaces it if not. */
FrayValue *fray_value_append (FrayValue *list, FrayValue *item);
FrayValue *fray_value_add (FrayValue *map, const char *key, FrayValue *item);
FrayValue *fray_value_put (FrayValue *map, const char *key, FrayValue *item);
void fray_value_add_string (FrayValue *map, const char *key, const char *text);
void fray_value_add_number (FrayValue *map, const char *key, double number);
/* Takes @container. */
void fray_value_add_unless_empty (FrayValue *map, const char *key, FrayValue *container);
/* Takes @item. @key is for maps. */
void fray_value_insert_at (FrayValue *container, guint index, const char *key, FrayValue *item);
void fray_value_replace_at (FrayValue *container, guint index, FrayValue *item);
void fray_value_remove_at (FrayValue *container, guint index);
void fray_value_set_line (FrayValue *value, guint line);
/* A container of one's own to build on, sharing the children of @container. */
FrayValue *fray_value_copy (FrayValue *container);

FrayValueKind fray_value_kind (const FrayValue *value);
/* The line of the file that the value was read from, or 0. */
guint fray_value_line (const FrayValue *value);
gboolean fray_value_bool (const FrayValue *value);
const char *fray_value_string (const FrayValue *value);
/* A number, or a string that holds just a number or a percentage. */
gboolean fray_value_to_number (const FrayValue *value, double *number);
double fray_value_number (const FrayValue *value, double fallback);

/* Children are borrowed. */
guint fray_value_length (const FrayValue *container);
FrayValue *fray_value_at (const FrayValue *container, guint index);
const char *fray_value_key_at (const FrayValue *map, guint index);
FrayValue *fray_value_get (const FrayValue *map, const char *key);
const char *fray_value_get_string (const FrayValue *map, const char *key);
double fray_value_get_number (const FrayValue *map, const char *key, double fallback);
gboolean fray_value_get_bool (const FrayValue *map, const char *key);
/* The index of a map's key, or of the row of a list whose "id" is @key; -1 when there is none. */
int fray_value_index (const FrayValue *container, const char *key);
/* The child at fray_value_index(). */
FrayValue *fray_value_find (const FrayValue *container, const char *key);
gboolean fray_value_has_string (const FrayValue *list, const char *text);

/* Deep equality. The order of a map's keys does not count. */
gboolean fray_value_equal (const FrayValue *a, const FrayValue *b);

/* Shown text is a string or a map by language. Gives @language's (NULL: the user's), else English, else the
 * first; NULL when @text is neither. */
const char *fray_value_text (const FrayValue *text, const char *language);
/* A row's name for the user, or failing that its id. Never NULL. */
const char *fray_value_name (const FrayValue *row);
/* Whether @name is the row's id, its template or its name in any language, whatever the case. */
gboolean fray_value_is_called (const FrayValue *row, const char *name);

/* The shortest text that reads back as @number, in any locale. */
const char *fray_number_format (double number, char buffer[G_ASCII_DTOSTR_BUF_SIZE]);
/* The same for reading by eye: at most four decimals. */
const char *fray_number_show (double number, char buffer[G_ASCII_DTOSTR_BUF_SIZE]);

/* Runs the next statement for each child of a list or map, as @item, with its position in `item_index`. */
#define FRAY_VALUE_EACH(item, container)                                                                     \
  for (guint item##_index = 0, item##_more = 1; item##_more; item##_more = 0)                                \
    for (FrayValue *item##_all = (container), *(item); ((item) = fray_value_at (item##_all, item##_index));  \
         item##_index++)
