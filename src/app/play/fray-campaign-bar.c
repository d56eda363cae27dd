/* All that it shows comes from the run, so it is right even for a pack that has changed since. */
#include "app/play/fray-campaign-bar.h"

#include "app/widgets/fray-widgets.h"
#include "record/fray-campaign-run.h"
#include "schema/fray-campaign-stages.h"

#include <glib/gi18n.h>

#define WIDEST_NAME 18 /* Characters. */

struct _FrayCampaignBar {
  GtkBox parent_instance;
  FrayCursor *cursor;
  FrayRun *run;
  GtkWidget *title, *fights, *outcome, *next;
};

G_DEFINE_FINAL_TYPE (FrayCampaignBar, fray_campaign_bar, GTK_TYPE_BOX)

static gboolean
is_at_end (FrayCampaignBar *self)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);

  return timeline && timeline->run == self->run && fray_cursor_get_beat (self->cursor)->kind == FRAY_BEAT_END;
}

static void
update_outcome (FrayCampaignBar *self)
{
  gboolean has_ended = self->run && is_at_end (self);
  g_autofree char *end = has_ended ? fray_campaign_describe_end (self->run) : NULL;

  gtk_label_set_text (GTK_LABEL (self->outcome), end ? end : "");
  gtk_widget_set_visible (self->next, end == NULL);
}

static GtkWidget *
fight_button_new (guint number)
{
  GtkWidget *label = fray_label_new (NULL, NULL);

  /* A long campaign scrolls, and its names keep their room. */
  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_NONE);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE, NULL);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", number);
  return button;
}

static void
update_fight (GtkWidget *button, guint number, const char *name, gboolean is_shown, gboolean is_reached)
{
  gboolean is_long = g_utf8_strlen (name, -1) > WIDEST_NAME;
  g_autofree char *start = g_utf8_substring (name, 0, MIN (g_utf8_strlen (name, -1), WIDEST_NAME));
  g_autofree char *text = g_strdup_printf ("%u. %s%s", number, start, is_long ? "…" : "");
  g_autofree char *whole = g_strdup_printf (_ ("Fight %u: %s"), number, name);

  gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))), text);
  fray_widget_set_name (button, whole);
  gtk_widget_set_tooltip_text (button, whole);
  gtk_button_set_has_frame (GTK_BUTTON (button), is_shown);
  fray_widget_set_class (button, "heading", is_shown);
  gtk_accessible_update_state (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_STATE_SELECTED, is_shown, -1);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), is_reached ? "battle.show-fight" : NULL);
  gtk_widget_set_sensitive (button, is_reached);
}

/* The buttons are kept, since one of them may have the focus. */
static void
list_fights (FrayCampaignBar *self, FrayValue *campaign, guint reached)
{
  FrayValue *pack = fray_rules_get_pack (self->run->rules);
  FrayValue *row = fray_pack_value_find_campaign (pack, fray_value_get_string (campaign, "id"));
  guint shown = (guint) fray_value_get_number (campaign, "stage", 0);
  GtkWidget *button = gtk_widget_get_first_child (self->fights);

  FRAY_VALUE_EACH (stage, fray_value_get (row, "stages")) {
    FrayValue *encounter =
      fray_value_find (fray_value_get (pack, "encounters"), fray_stage_encounter (stage));
    guint number = stage_index + 1;

    if (!button)
      button = fray_box_add (self->fights, fight_button_new (number));
    update_fight (button, number, fray_value_name (encounter), number == shown, number <= reached);
    button = gtk_widget_get_next_sibling (button);
  }
  while (button) {
    GtkWidget *next = gtk_widget_get_next_sibling (button);
    gtk_box_remove (GTK_BOX (self->fights), button);
    button = next;
  }
}

void
fray_campaign_bar_show (FrayCampaignBar *self, FrayRun *run, guint reached)
{
  FrayValue *campaign = run ? fray_value_get (run->replay, "campaign") : NULL;
  g_autoptr (FrayRun) old = self->run;

  self->run = campaign ? fray_run_ref (run) : NULL;
  gtk_widget_set_visible (GTK_WIDGET (self), campaign != NULL);
  if (!campaign)
    return;
  gtk_label_set_text (GTK_LABEL (self->title), fray_value_name (campaign));
  list_fights (self, campaign, reached);
  update_outcome (self);
}

FrayCampaignBar *
fray_campaign_bar_new (FrayCursor *cursor)
{
  FrayCampaignBar *self = g_object_new (FRAY_TYPE_CAMPAIGN_BAR, "spacing", 8, "visible", FALSE, NULL);

  self->cursor = g_object_ref (cursor);
  g_signal_connect_object (cursor, "moved", G_CALLBACK (update_outcome), self, G_CONNECT_SWAPPED);
  return self;
}

static void
fray_campaign_bar_dispose (GObject *object)
{
  FrayCampaignBar *self = FRAY_CAMPAIGN_BAR (object);

  if (self->cursor)
    g_signal_handlers_disconnect_by_data (self->cursor, self);
  g_clear_object (&self->cursor);
  g_clear_pointer (&self->run, fray_run_unref);
  G_OBJECT_CLASS (fray_campaign_bar_parent_class)->dispose (object);
}

static void
fray_campaign_bar_class_init (FrayCampaignBarClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = fray_campaign_bar_dispose;
}

static void
fray_campaign_bar_init (FrayCampaignBar *self)
{
  fray_widget_add_classes (GTK_WIDGET (self), "pane-bar timelines");
  self->title = fray_box_add (self, fray_label_new (NULL, "dim-label"));
  self->fights = fray_row_box_new (2);
  fray_box_add (self, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->fights, "vscrollbar-policy",
                                    GTK_POLICY_NEVER, "hexpand", TRUE, "focusable", FALSE, NULL));
  self->outcome = fray_box_add (self, fray_label_new (NULL, "heading"));
  self->next = fray_box_add (self, g_object_new (GTK_TYPE_BUTTON, "label", _ ("Next Fight"), "action-name",
                                                 "battle.next-fight", "tooltip-text",
                                                 _ ("Go On With What Is Left (Ctrl+Enter)"), NULL));
}
