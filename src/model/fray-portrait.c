#include "model/fray-portrait.h"

#include "model/fray-error.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>

const char *
fray_portrait_type (const char *name)
{
  static const char *const types[][2] = {
    { ".png", "image/png" }, { ".jpg", "image/jpeg" }, { ".jpeg", "image/jpeg" }, { ".svg", "image/svg+xml" }
  };
  const char *ending = name ? strrchr (name, '.') : NULL;

  for (guint i = 0; ending && i < G_N_ELEMENTS (types); i++)
    if (g_ascii_strcasecmp (ending, types[i][0]) == 0)
      return types[i][1];
  return NULL;
}

GBytes *
fray_portrait_load (GFile *folder, const char *name, gsize most, GError **error)
{
  g_autofree char *root =
    folder && g_file_peek_path (folder) ? realpath (g_file_peek_path (folder), NULL) : NULL;
  g_autofree char *joined = root && fray_portrait_type (name) ? g_build_filename (root, name, NULL) : NULL;
  g_autofree char *path = joined ? realpath (joined, NULL) : NULL;
  GStatBuf status;

  if (!path || !g_str_has_prefix (path, root) || (path[strlen (root)] != G_DIR_SEPARATOR && root[1]) ||
      g_stat (path, &status) != 0 || !S_ISREG (status.st_mode)) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN,
                 _ ("“%s” is no PNG, JPEG or SVG image in the pack’s folder"), name ? name : "");
    return NULL;
  }
  if ((gsize) status.st_size > most) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT, _ ("the image “%s” is too large"), name);
    return NULL;
  }
  g_autoptr (GFile) file = g_file_new_for_path (path);
  return g_file_load_bytes (file, NULL, NULL, error);
}
