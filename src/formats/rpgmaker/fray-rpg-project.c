#include "formats/rpgmaker/fray-rpg-project.h"

#include "base/fray-error.h"
#include "base/fray-json.h"
#include "files/fray-file.h"

#include <glib/gi18n.h>

#define MOST_BYTES ((gsize) 64 << 20)

static const char *const file_names[FRAY_RPG_N_TABLES] = {
  [FRAY_RPG_ACTORS] = "Actors.json",   [FRAY_RPG_CLASSES] = "Classes.json",
  [FRAY_RPG_SKILLS] = "Skills.json",   [FRAY_RPG_ITEMS] = "Items.json",
  [FRAY_RPG_WEAPONS] = "Weapons.json", [FRAY_RPG_ARMORS] = "Armors.json",
  [FRAY_RPG_ENEMIES] = "Enemies.json", [FRAY_RPG_STATES] = "States.json",
  [FRAY_RPG_TROOPS] = "Troops.json",   [FRAY_RPG_COMMON_EVENTS] = "CommonEvents.json",
};

/* The endings of the files of the RPG Makers that came before MV. */
static const struct {
  const char *name;
  const char *endings[4];
} older_makers[] = {
  { "VX Ace", { ".rvproj2", ".rvdata2", ".rgss3a" } },
  { "VX", { ".rvproj", ".rvdata", ".rgss2a" } },
  { "XP", { ".rxproj", ".rxdata", ".rgssad" } },
  { "2000/2003", { "rpg_rt.ldb", "rpg_rt.lmt", ".r3proj" } },
};

const char *
fray_rpg_table_file_name (FrayRpgTable table)
{
  return file_names[table];
}

/* The older RPG Maker that a file of this @name belongs to, or NULL. */
static const char *
name_older_maker (const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  for (guint i = 0; i < G_N_ELEMENTS (older_makers); i++)
    for (const char *const *ending = older_makers[i].endings; *ending; ending++)
      if (g_str_has_suffix (lower, *ending))
        return older_makers[i].name;
  return NULL;
}

static const char *
find_older_maker_in (const char *folder)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const char *name, *maker = NULL;

  while (listing && !maker && (name = g_dir_read_name (listing)))
    maker = name_older_maker (name);
  return maker;
}

static gboolean
has_file (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

/* Any one file will do, so that a missing one can be named. */
static gboolean
is_data_folder (const char *folder)
{
  for (guint i = 0; i < FRAY_RPG_N_TABLES; i++)
    if (has_file (folder, file_names[i]))
      return TRUE;
  return has_file (folder, "System.json");
}

gboolean
fray_rpg_is_project (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *lower = g_ascii_strdown (name, -1);
  g_autofree char *folder = g_path_get_dirname (path);
  gboolean is_data = g_str_equal (name, "System.json");

  for (guint i = 0; i < FRAY_RPG_N_TABLES; i++)
    is_data |= g_str_equal (name, file_names[i]);
  return g_file_test (path, G_FILE_TEST_IS_DIR) || g_str_has_suffix (lower, ".rpgproject") ||
         g_str_has_suffix (lower, ".rmmzproject") || name_older_maker (name) ||
         (is_data && has_file (folder, "System.json"));
}

static char *
find_data_folder (const char *path, GError **error)
{
  static const char *const places[] = { "data", "www/data", "Data", "." };
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);
  g_autofree char *folder = is_folder ? g_strdup (path) : g_path_get_dirname (path);
  g_autofree char *shown = g_filename_display_name (path);
  g_autofree char *older_data = g_build_filename (folder, "Data", NULL);
  const char *older = is_folder ? NULL : name_older_maker (path);

  if (!g_file_test (path, G_FILE_TEST_EXISTS)) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("%s: there is no such file or folder"), shown);
    return NULL;
  }
  for (guint i = 0; !older && i < G_N_ELEMENTS (places); i++) {
    g_autofree char *place = g_build_filename (folder, places[i], NULL);
    if (is_data_folder (place))
      return g_canonicalize_filename (place, NULL);
  }
  if (!older)
    older = find_older_maker_in (folder);
  if (!older)
    older = find_older_maker_in (older_data);
  if (older)
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT,
                 _ ("%s is a project of RPG Maker %s; Fray reads only those of MV and MZ"), shown, older);
  else if (is_folder)
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT,
                 _ ("%s is a folder, but no project of RPG Maker MV or MZ: it has no data/System.json"),
                 shown);
  else
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT,
                 _ ("%s: the project’s folder “data” is not beside it; open the whole project’s folder"),
                 shown);
  return NULL;
}

/* *@bytes, unless that is NULL, gets the file's. */
static FrayValue *
read_file (const FrayRpgProject *project, const char *name, GBytes **bytes, GError **error)
{
  g_autoptr (GFile) file = g_file_new_build_filename (project->data_folder, name, NULL);
  g_autofree char *shown = g_filename_display_name (g_file_peek_path (file));

  if (!g_file_query_exists (file, NULL)) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("%s is missing; saving the project in RPG Maker writes it again"), shown);
    return NULL;
  }
  g_autoptr (GBytes) text = fray_file_read (file, shown, MOST_BYTES, NULL, NULL, error);
  FrayValue *value = text ? fray_json_parse (text, shown, NULL, NULL, error) : NULL;
  if (text && !value)
    g_prefix_error (error, "%s", _ ("a file of the project is damaged or encrypted: "));
  if (bytes)
    *bytes = g_steal_pointer (&text);
  return value;
}

static gboolean
refuse_damaged (const FrayRpgProject *project, const char *name, FrayValue *place, const char *fault,
                GError **error)
{
  g_autofree char *path = g_build_filename (project->data_folder, name, NULL);
  g_autofree char *shown = g_filename_display_name (path);

  g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT, "%s%s:%u: %s",
               _ ("a file of the project is damaged or encrypted: "), shown, MAX (fray_value_line (place), 1),
               fault);
  return FALSE;
}

/* What a row of each table cannot do without. Its lack shows a damaged file, or another table's. */
static const char *const needed_lists[FRAY_RPG_N_TABLES][4] = {
  [FRAY_RPG_ACTORS] = { "equips", "traits" },
  [FRAY_RPG_CLASSES] = { "params", "learnings", "traits" },
  [FRAY_RPG_SKILLS] = { "effects" },
  [FRAY_RPG_ITEMS] = { "effects" },
  [FRAY_RPG_WEAPONS] = { "params", "traits" },
  [FRAY_RPG_ARMORS] = { "params", "traits" },
  [FRAY_RPG_ENEMIES] = { "params", "actions", "traits" },
  [FRAY_RPG_STATES] = { "traits" },
  [FRAY_RPG_TROOPS] = { "members", "pages" },
  [FRAY_RPG_COMMON_EVENTS] = { "list" },
};

static gboolean
check_table (const FrayRpgProject *project, FrayRpgTable table, GError **error)
{
  FrayValue *rows = project->data.tables[table];

  if (fray_value_kind (rows) != FRAY_VALUE_LIST)
    return refuse_damaged (project, file_names[table], rows, _ ("it is no list of rows"), error);
  FRAY_VALUE_EACH (row, rows)
    for (const char *const *key = needed_lists[table]; *key && fray_value_kind (row) != FRAY_VALUE_NULL;
         key++) {
      if (fray_value_kind (fray_value_get (row, *key)) == FRAY_VALUE_LIST)
        continue;
      g_autofree char *fault = g_strdup_printf (_ ("row %u has no list “%s”"), row_index, *key);
      return refuse_damaged (project, file_names[table], row, fault, error);
    }
  return TRUE;
}

/* The file is a script, but all that it does is to give a variable a list in JSON. */
static FrayValue *
read_plugins (const char *folder)
{
  g_autoptr (GFile) file = g_file_new_build_filename (folder, "js", "plugins.js", NULL);

  if (!g_file_query_exists (file, NULL))
    return NULL;
  g_autoptr (GBytes) bytes = fray_file_read (file, "plugins.js", MOST_BYTES, NULL, NULL, NULL);
  g_autofree char *text = bytes ? g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)) : NULL;
  char *name = text ? strstr (text, "$plugins") : NULL;
  char *start = name ? strchr (name, '[') : NULL;
  char *end = start ? strrchr (start, ']') : NULL;
  FrayValue *plugins = NULL;

  if (end) {
    end[1] = '\0';
    plugins = fray_json_parse_text (start, NULL);
  }
  return plugins ? plugins : fray_value_new_null ();
}

FrayRpgProject *
fray_rpg_project_open (const char *path, GError **error)
{
  g_autoptr (FrayRpgProject) project = g_new0 (FrayRpgProject, 1);

  project->data_folder = find_data_folder (path, error);
  if (!project->data_folder)
    return NULL;
  g_autofree char *name = g_path_get_basename (project->data_folder);
  gboolean is_in_project = g_ascii_strcasecmp (name, "data") == 0;
  project->folder =
    is_in_project ? g_path_get_dirname (project->data_folder) : g_strdup (project->data_folder);

  project->data.system = read_file (project, "System.json", NULL, error);
  if (!project->data.system)
    return NULL;
  if (fray_value_kind (fray_value_get (project->data.system, "equipTypes")) != FRAY_VALUE_LIST) {
    refuse_damaged (project, "System.json", project->data.system, _ ("it has no list “equipTypes”"), error);
    return NULL;
  }
  for (guint i = 0; i < FRAY_RPG_N_TABLES; i++) {
    project->data.tables[i] = read_file (project, file_names[i], &project->bytes[i], error);
    if (!project->data.tables[i] || !check_table (project, i, error))
      return NULL;
  }
  project->plugins = read_plugins (project->folder);
  return g_steal_pointer (&project);
}

void
fray_rpg_project_free (FrayRpgProject *project)
{
  for (guint i = 0; i < FRAY_RPG_N_TABLES; i++) {
    fray_value_unref (project->data.tables[i]);
    g_bytes_unref (project->bytes[i]);
  }
  fray_value_unref (project->data.system);
  fray_value_unref (project->plugins);
  g_free (project->data_folder);
  g_free (project->folder);
  g_free (project);
}
