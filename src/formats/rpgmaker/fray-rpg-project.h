/* An RPG Maker MV or MZ project on disk: finding it and reading it. All is safe on any thread. */
#pragma once

#include "formats/rpgmaker/fray-rpg-rows.h"

#include <gio/gio.h>

typedef struct {
  char *folder; /* That holds `data`, `img` and `js`. */
  char *data_folder;
  FrayRpgData data;
  GBytes *bytes[FRAY_RPG_N_TABLES]; /* Of each table's file, as it was read. */
  FrayValue
    *plugins; /* The list in js/plugins.js. NULL if there is no such file; no list if it is damaged. */
} FrayRpgProject;

/* Whether @path is meant as a project: any folder, or a file that only RPG Maker has. */
gboolean fray_rpg_is_project (const char *path);

/* @path is the project's folder, its `data` or `www`, its project file, or a file of `data`. The error names
 * a file that is missing or damaged, and the project of an older RPG Maker. */
FrayRpgProject *fray_rpg_project_open (const char *path, GError **error);
void fray_rpg_project_free (FrayRpgProject *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayRpgProject, fray_rpg_project_free)

/* Such as "Enemies.json". */
const char *fray_rpg_table_file_name (FrayRpgTable table);
