/* The strip of the Battle page that shows where a campaign has got to. It has a button for each fight, and
 * Next Fight. They run the actions "battle.show-fight", with the fight's number from 1, and
 * "battle.next-fight". */
#pragma once

#include "debug/fray-cursor.h"
#include "record/fray-run.h"

#include <gtk/gtk.h>

#define FRAY_TYPE_CAMPAIGN_BAR (fray_campaign_bar_get_type ())
G_DECLARE_FINAL_TYPE (FrayCampaignBar, fray_campaign_bar, FRAY, CAMPAIGN_BAR, GtkBox)

/* It tells how a fight has ended only once @cursor has come to that. */
FrayCampaignBar *fray_campaign_bar_new (FrayCursor *cursor);
/* @run is the fight on show, and so many have been @reached. With NULL, or a run of no campaign, it hides. */
void fray_campaign_bar_show (FrayCampaignBar *bar, FrayRun *run, guint reached);
