/* A drop-down that lists one of a pack's tables by name, or its encounters and campaigns.
 *
 * It follows the table. The chosen row stays chosen when it is renamed or moved, and when it is deleted the
 * first takes its place. It emits "chosen" only when the person picks a row. */
#pragma once

#include "model/fray-row-private.h"

#include <adwaita.h>

#define FRAY_TYPE_ROW_DROP_DOWN (fray_row_drop_down_get_type ())
G_DECLARE_FINAL_TYPE (FrayRowDropDown, fray_row_drop_down, FRAY, ROW_DROP_DOWN, AdwBin)

/* The name that assistive technology gives it. */
void fray_row_drop_down_set_name (FrayRowDropDown *drop_down, const char *name);
/* @rows may be NULL. The row with the id that was chosen is chosen again, or else the first. */
void fray_row_drop_down_set_rows (FrayRowDropDown *drop_down, FrayRowList *rows);
/* The same for all that can be played in @pack, which may be NULL: its encounters, and then its campaigns. */
void fray_row_drop_down_set_battles (FrayRowDropDown *drop_down, FrayPack *pack);
/* Whether it lists a row of @id, which may be NULL. */
gboolean fray_row_drop_down_has (FrayRowDropDown *drop_down, const char *id);
/* That of the chosen row, or NULL. It lasts until the next edit. */
const char *fray_row_drop_down_get_id (FrayRowDropDown *drop_down);
/* Chooses the row of @id, which may be NULL; or else the first. */
void fray_row_drop_down_choose (FrayRowDropDown *drop_down, const char *id);
