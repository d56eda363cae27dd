/* A project's pictures as portraits. Only plain files within its `img` are ever read. */
#pragma once

#include "formats/rpgmaker/fray-rpg-project.h"

/* The portrait of a row of Actors or Enemies, such as "img/enemies/Bat.png", or NULL if it has no picture. */
char *fray_rpg_find_portrait (const FrayRpgProject *project, FrayRpgTable table, FrayValue *battler);
/* Writes the portraits of @pack that the project at @folder has, and that the folder of @pack_file lacks. */
gboolean fray_rpg_copy_pictures (const char *folder, FrayValue *pack, GFile *pack_file, GError **error);
