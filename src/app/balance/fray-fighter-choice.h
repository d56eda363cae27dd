/* A button that picks some of a pack's fighters, for a matrix or a pool. With none ticked, it means them all.
 */
#pragma once

#include "model/fray-pack-private.h"

#include <gtk/gtk.h>

#define FRAY_TYPE_FIGHTER_CHOICE (fray_fighter_choice_get_type ())
G_DECLARE_FINAL_TYPE (FrayFighterChoice, fray_fighter_choice, FRAY, FIGHTER_CHOICE, GtkBox)

/* @title is its name for assistive technology. */
GtkWidget *fray_fighter_choice_new (const char *title);
/* Follows @pack, which may be NULL, and forgets what was chosen. */
void fray_fighter_choice_set_pack (FrayFighterChoice *choice, FrayPack *pack);
/* The ids, in the order of the pack; NULL for all. */
GStrv fray_fighter_choice_dup_ids (FrayFighterChoice *choice);
