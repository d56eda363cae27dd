/* Paths as the editor keeps them. A route is a path in which every part of a list is a position, "#3", so
 * that it survives a rename and tells rows with one id apart. */
#pragma once

#include "schema/fray-place.h"

/* Remembers each list's ids, for turning many paths of one root into routes. */
GHashTable *fray_route_cache_new (void);
/* @cache may be NULL. Parts that name nothing stay as they are. */
char *fray_route_from_path (FrayValue *root, const char *path, GHashTable *cache);
/* With ids where rows have them, as the checker writes paths. */
char *fray_route_to_path (FrayValue *root, const char *route);
/* For people: "Skills › Chop › Steps, line 1". */
char *fray_route_describe (FrayValue *root, const char *route);
/* @message, with each path that heads a cause put as the editor shows it: "Rules › Hit › Steps, line 2: …".
 */
char *fray_route_retell (FrayValue *root, const char *message);

char *fray_route_item (const char *list, guint index);
/* @parent may be empty. */
char *fray_route_key (const char *parent, const char *key);
/* Empty for a route of one part. */
char *fray_route_parent (const char *route);
const char *fray_route_last (const char *route);
/* The position that its last part gives, or -1. */
int fray_route_index (const char *route);
/* Whether @route is @ancestor or below it. */
gboolean fray_route_within (const char *route, const char *ancestor);
