/* An enemy's picture is a file of its own. An actor's is one cell of a sheet, which is cut out. The name of
 * such a portrait tells the sheet and the cell: "img/cut/faces/3/Hero.png" is cell 3 of "img/faces/Hero.png".
 */
#include "formats/rpgmaker/fray-rpg-pictures.h"

#include "base/fray-system.h"
#include "draw/paint/fray-image.h"
#include "files/fray-file.h"
#include "files/fray-portrait.h"

#define MOST_BYTES ((gsize) 64 << 20)
#define LARGEST_SHEET 4096
#define STANDING_CELL 1

typedef struct {
  const char *folder;
  int columns, rows;
} Sheet;

static const Sheet battlers = { "sv_actors", 9, 6 }, faces = { "faces", 4, 2 };

/* Whether @name is a file below the `img` of @folder, and no link or name leads out of that. */
static gboolean
is_picture (const char *folder, const char *name)
{
  g_autofree char *root = fray_system_dup_real_path (folder);
  g_autofree char *own_name = g_strdelimit (g_strdup (name), "/", G_DIR_SEPARATOR);
  g_autofree char *path = root ? g_build_filename (root, own_name, NULL) : NULL;
  g_autofree char *real = path ? fray_system_dup_real_path (path) : NULL;

  return real && g_str_has_prefix (name, "img/") && g_str_equal (real, path) &&
         g_file_test (real, G_FILE_TEST_IS_REGULAR);
}

/* @name may be NULL. */
static char *
find_file (const FrayRpgProject *project, const char *folder, const char *name)
{
  g_autofree char *path = name && *name ? g_strdup_printf ("img/%s/%s.png", folder, name) : NULL;

  return path && is_picture (project->folder, path) ? g_steal_pointer (&path) : NULL;
}

static char *
make_cut_folder (const Sheet *sheet, int cell)
{
  return g_strdup_printf ("img/cut/%s/%d/", sheet->folder, cell);
}

static char *
find_cell (const FrayRpgProject *project, const Sheet *sheet, const char *name, double cell)
{
  g_autofree char *file = find_file (project, sheet->folder, name);

  if (!file || cell < 0 || cell >= sheet->columns * sheet->rows)
    return NULL;
  g_autofree char *folder = make_cut_folder (sheet, (int) cell);
  return g_strconcat (folder, name, ".png", NULL);
}

char *
fray_rpg_find_portrait (const FrayRpgProject *project, FrayRpgTable table, FrayValue *battler)
{
  const char *name = fray_value_get_string (battler, "battlerName");
  gboolean is_side_view = fray_value_get_bool (project->data.system, "optSideView");

  if (table == FRAY_RPG_ENEMIES)
    return find_file (project, is_side_view ? "sv_enemies" : "enemies", name);

  /* In front view, the game shows an actor only by its face. */
  g_autofree char *figure = find_cell (project, &battlers, name, STANDING_CELL);
  g_autofree char *face = find_cell (project, &faces, fray_value_get_string (battler, "faceName"),
                                     fray_value_get_number (battler, "faceIndex", 0));
  if (figure && (is_side_view || !face))
    return g_steal_pointer (&figure);
  return g_steal_pointer (&face);
}

/* Where a portrait comes from. */
typedef struct {
  char *file;
  const Sheet *sheet; /* NULL if it is the whole file. */
  int cell;
} Source;

static Source
find_source (const char *portrait)
{
  const Sheet *sheets[] = { &battlers, &faces };

  for (guint i = 0; i < G_N_ELEMENTS (sheets); i++)
    for (int cell = 0; cell < sheets[i]->columns * sheets[i]->rows; cell++) {
      g_autofree char *folder = make_cut_folder (sheets[i], cell);
      if (g_str_has_prefix (portrait, folder))
        return (Source){ g_strdup_printf ("img/%s/%s", sheets[i]->folder, portrait + strlen (folder)),
                         sheets[i], cell };
    }
  return (Source){ g_strdup (portrait) };
}

/* A PNG of the cell, or NULL if @image cannot be read. */
static GBytes *
cut_out (GBytes *image, const Source *source)
{
  const Sheet *sheet = source->sheet;
  g_autofree char *encoded = g_base64_encode (g_bytes_get_data (image, NULL), g_bytes_get_size (image));
  g_autofree char *uri = g_strconcat ("data:image/png;base64,", encoded, NULL);
  g_autoptr (GdkPixbuf) whole = fray_portrait_decode (uri, LARGEST_SHEET);
  int width = whole ? gdk_pixbuf_get_width (whole) / sheet->columns : 0;
  int height = whole ? gdk_pixbuf_get_height (whole) / sheet->rows : 0;
  char *data = NULL;
  gsize length = 0;

  if (width == 0 || height == 0)
    return NULL;
  g_autoptr (GdkPixbuf) cell = gdk_pixbuf_new_subpixbuf (
    whole, source->cell % sheet->columns * width, source->cell / sheet->columns * height, width, height);
  if (!gdk_pixbuf_save_to_buffer (cell, &data, &length, "png", NULL, NULL))
    return NULL;
  return g_bytes_new_take (data, length);
}

/* A file that is no picture is passed over. The pack's check then names the portrait that it lacks. */
static gboolean
write_portrait (const char *folder, const Source *source, GFile *destination, GError **error)
{
  g_autoptr (GFile) file = g_file_new_build_filename (folder, source->file, NULL);
  g_autoptr (GFile) parent = g_file_get_parent (destination);
  g_autoptr (GBytes) whole = fray_file_read (file, source->file, MOST_BYTES, NULL, NULL, error);

  if (!whole)
    return FALSE;
  g_autoptr (GBytes) image = source->sheet ? cut_out (whole, source) : g_bytes_ref (whole);
  if (!image || !fray_portrait_format (image))
    return TRUE;
  if (!g_file_query_exists (parent, NULL) && !g_file_make_directory_with_parents (parent, NULL, error))
    return FALSE;
  return fray_file_replace (destination, g_bytes_get_data (image, NULL), g_bytes_get_size (image), error);
}

gboolean
fray_rpg_copy_pictures (const char *folder, FrayValue *pack, GFile *pack_file, GError **error)
{
  g_autoptr (GFile) pack_folder = g_file_get_parent (pack_file);

  FRAY_VALUE_EACH (fighter, fray_value_get (pack, "fighters")) {
    const char *name = fray_value_get_string (fighter, "portrait");
    if (!name)
      continue;
    Source source = find_source (name);
    g_autofree char *file = source.file;
    g_autoptr (GFile) destination = g_file_resolve_relative_path (pack_folder, name);
    if (is_picture (folder, file) && !g_file_query_exists (destination, NULL) &&
        !write_portrait (folder, &source, destination, error))
      return FALSE;
  }
  return TRUE;
}
