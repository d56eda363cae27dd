/* Writes the numbers that were changed in a pack back into the project that it came from. A plan is made
 * first, which writes nothing and serves as the preview. All is safe on any thread. */
#pragma once

#include "formats/rpgmaker/fray-rpg-project.h"

typedef struct {
  FrayRpgProject *project;
  /* Each is a list of lines for people. */
  FrayValue *changes;   /* What is to be written. */
  FrayValue *left;      /* The edits that cannot go back. */
  FrayValue *conflicts; /* Values that changed in RPG Maker too. With any, nothing may be written. */
  gboolean is_behind;   /* The project has other changes, which the pack lacks. */
  GBytes *bytes[FRAY_RPG_N_TABLES]; /* What each file becomes; NULL if it stays. */
  FrayValue *pack;                  /* What the pack becomes, since its record must follow the project. */
  char *backup;                     /* The folder with the old files, once they have been replaced. */
} FrayRpgPlan;

/* @path is as for fray_rpg_project_open(). */
FrayRpgPlan *fray_rpg_plan_new (FrayValue *pack, const char *path, GError **error);
void fray_rpg_plan_free (FrayRpgPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayRpgPlan, fray_rpg_plan_free)

/* The preview. */
char *fray_rpg_plan_describe (const FrayRpgPlan *plan);
/* Backs the files up, and then replaces all of them or none. Fails on a conflict, and if a file has changed
 * since the plan was made. */
gboolean fray_rpg_plan_write (FrayRpgPlan *plan, GError **error);
/* Puts the old files back. */
gboolean fray_rpg_plan_undo (const FrayRpgPlan *plan, GError **error);
