/* Finds a portrait in its pack's folder, and turns it into the URI that a replay holds. */
#include "files/fray-portrait.h"

#include "base/fray-error.h"
#include "base/fray-problem-private.h"
#include "base/fray-system.h"

#include <glib/gi18n.h>

#define LARGEST_FILE_MB 64
#define SVG_TYPE "image/svg+xml"

static FrayPortraitConverter converter;

void
fray_portrait_set_converter (FrayPortraitConverter function)
{
  converter = function;
}

const char *
fray_portrait_format (GBytes *image)
{
  gsize length = 0;
  const char *data = g_bytes_get_data (image, &length);

  if (length >= 4 && memcmp (data, "\x89PNG", 4) == 0)
    return "png";
  if (length >= 3 && memcmp (data, "\xff\xd8\xff", 3) == 0)
    return "jpeg";
  return NULL;
}

void
fray_portrait_refuse_format (const char *name, GError **error)
{
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT, _ ("“%s” cannot be read as a PNG or JPEG image"), name);
}

static char *
make_uri (const char *type, GBytes *image)
{
  g_autofree char *encoded = g_base64_encode (g_bytes_get_data (image, NULL), g_bytes_get_size (image));
  return g_strdup_printf ("data:%s;base64,%s", type, encoded);
}

/* What stands in for a converter in a program that cannot decode images. */
static GBytes *
keep_if_small (GBytes *image, const char *name, GError **error)
{
  if (!fray_portrait_format (image)) {
    fray_portrait_refuse_format (name, error);
    return NULL;
  }
  if (g_bytes_get_size (image) > FRAY_PORTRAIT_LARGEST_COPIED) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT, _ ("the image “%s” is over %d KB; make it smaller"),
                 name, (int) (FRAY_PORTRAIT_LARGEST_COPIED >> 10));
    return NULL;
  }
  return g_bytes_ref (image);
}

static char *
convert_file (const char *path, const char *name, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GBytes) image = g_file_load_bytes (file, NULL, NULL, error);
  g_autofree char *lower_name = g_ascii_strdown (name, -1);

  if (!image)
    return NULL;
  if (g_str_has_suffix (lower_name, ".svg") && g_bytes_get_size (image) <= FRAY_PORTRAIT_LARGEST_COPIED)
    return make_uri (SVG_TYPE, image);

  g_autoptr (GBytes) kept = converter ? converter (image, name, error) : keep_if_small (image, name, error);
  if (!kept)
    return NULL;
  g_autofree char *type = g_strconcat ("image/", fray_portrait_format (kept), NULL);
  return make_uri (type, kept);
}

/* Windows would call a server even to look at a path such as \\server\share\a.png. */
static gboolean
is_on_same_drive (const char *path, const char *other)
{
  const char *rest = g_path_skip_root (other);
  gsize length = rest ? rest - other : 0;

  return g_ascii_strncasecmp (path, other, length) == 0;
}

/* The real path of @name, if that is a file within @folder. */
static char *
find_file (GFile *folder, const char *name, GError **error)
{
  const char *folder_path = folder ? g_file_peek_path (folder) : NULL;
  g_autofree char *root = folder_path ? fray_system_dup_real_path (folder_path) : NULL;

  if (!root) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN,
                 _ ("the pack has no folder in which to find “%s”; save it beside the image"), name);
    return NULL;
  }
  g_autofree char *joined = g_canonicalize_filename (name, root);
  g_autofree char *path = is_on_same_drive (joined, root) ? fray_system_dup_real_path (joined) : NULL;
  g_autoptr (GFile) root_file = g_file_new_for_path (root);
  g_autoptr (GFile) file = g_file_new_for_path (path ? path : joined);

  if (!g_file_has_prefix (file, root_file) && !g_file_equal (file, root_file)) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN,
                 _ ("“%s” leads outside the pack’s folder; copy the image into that folder"), name);
    return NULL;
  }
  if (!path || !g_file_test (path, G_FILE_TEST_IS_REGULAR)) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("there is no file “%s” in the pack’s folder"),
                 name);
    return NULL;
  }
  return g_steal_pointer (&path);
}

/* Every edit checks the pack again and every answer runs the battle again, so each file's URI is kept for as
 * long as the file stays the same. */
typedef struct {
  char *version;
  char *uri;
} Converted;

G_LOCK_DEFINE_STATIC (converted);
static GHashTable *converted; /* By real path. */

static void
converted_free (gpointer data)
{
  Converted *entry = data;

  g_free (entry->version);
  g_free (entry->uri);
  g_free (entry);
}

static char *
recall (const char *path, const char *version)
{
  char *uri = NULL;

  G_LOCK (converted);
  const Converted *entry = converted ? g_hash_table_lookup (converted, path) : NULL;
  if (entry && g_str_equal (entry->version, version))
    uri = g_strdup (entry->uri);
  G_UNLOCK (converted);
  return uri;
}

static void
remember (const char *path, const char *version, const char *uri)
{
  Converted *entry = g_new (Converted, 1);

  *entry = (Converted){ g_strdup (version), g_strdup (uri) };
  G_LOCK (converted);
  if (!converted)
    converted = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, converted_free);
  g_hash_table_insert (converted, g_strdup (path), entry);
  G_UNLOCK (converted);
}

char *
fray_portrait_read (GFile *folder, const char *name, GError **error)
{
  g_autofree char *path = find_file (folder, name, error);

  if (!path)
    return NULL;
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info =
    g_file_query_info (file, G_FILE_ATTRIBUTE_ETAG_VALUE "," G_FILE_ATTRIBUTE_STANDARD_SIZE,
                       G_FILE_QUERY_INFO_NONE, NULL, error);
  if (!info)
    return NULL;
  goffset size = g_file_info_get_size (info);
  if (size > (goffset) LARGEST_FILE_MB << 20) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT, _ ("the image “%s” is over %d MB; make it smaller"),
                 name, LARGEST_FILE_MB);
    return NULL;
  }
  g_autofree char *version = g_strdup_printf ("%s %" G_GOFFSET_FORMAT, g_file_info_get_etag (info), size);
  char *uri = recall (path, version);
  if (uri)
    return uri;
  uri = convert_file (path, name, error);
  if (uri)
    remember (path, version, uri);
  return uri;
}

/* Why the portrait @name will not show, or NULL. */
static char *
find_fault (GFile *folder, const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *uri = fray_portrait_read (folder, name, &error);

  if (!uri)
    return g_strdup (error->message);
  if (g_str_has_prefix (uri, "data:" SVG_TYPE))
    return g_strdup_printf (_ ("“%s” goes into replays, but Fray draws only PNG and JPEG portraits"), name);
  return NULL;
}

void
fray_portraits_check (FrayValue *pack, GFile *folder, GPtrArray *problems)
{
  FRAY_VALUE_EACH (fighter, fray_value_get (pack, "fighters")) {
    const char *id = fray_value_get_string (fighter, "id");
    const char *name = fray_value_get_string (fighter, "portrait");
    char *fault = id && name && *name ? find_fault (folder, name) : NULL;

    if (fault) {
      g_autofree char *path = g_strdup_printf ("fighters.%s.portrait", id);
      fray_problems_add (problems, FALSE, path, fray_value_line (fray_value_get (fighter, "portrait")),
                         fault);
    }
  }
}
