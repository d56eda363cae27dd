/* The fields' titles follow the statistic, since a win rate's target is a percentage. */
#include "app/balance/fray-goal-fields.h"

#include "app/balance/fray-study-fields.h"
#include "app/widgets/fray-widgets.h"
#include "balance/fray-statistic.h"

#include <glib/gi18n.h>

struct _FrayGoalFields {
  GtkBox parent_instance;
  FraySubjectFields *subject;
  GtkEditable *target, *tolerance, *setting;
};

G_DEFINE_FINAL_TYPE (FrayGoalFields, fray_goal_fields, GTK_TYPE_BOX)

static void
retitle (FrayGoalFields *self)
{
  const char *statistic = fray_subject_fields_get_statistic (self->subject);
  g_autofree char *winner = statistic ? fray_statistic_get_winner (statistic) : NULL;
  gboolean is_win_rate = !statistic || winner;

  fray_study_field_retitle (self->target, is_win_rate ? _ ("Target win rate, %") : _ ("Target"),
                            is_win_rate ? "50" : NULL);
  fray_study_field_retitle (self->tolerance, is_win_rate ? _ ("Tolerance, points") : _ ("Tolerance"),
                            is_win_rate ? "1" : _ ("auto"));
}

/* Gives the last line. */
static GtkWidget *
add_fields (FrayGoalFields *self, FraySubjectFields *subject)
{
  GtkWidget *numbers = fray_box_add (self, fray_row_box_new (6)),
            *line = fray_box_add (self, fray_row_box_new (6));

  self->subject = subject;
  self->target = fray_study_add_field (numbers, "", NULL);
  self->tolerance = fray_study_add_field (numbers, "", NULL);
  self->setting = fray_study_add_field (line, _ ("At level, or with PATH=VALUE"), _ ("as it is"));
  g_signal_connect_object (subject, "statistic-changed", G_CALLBACK (retitle), self, G_CONNECT_SWAPPED);
  retitle (self);
  return line;
}

FrayGoalFields *
fray_goal_fields_new (FraySubjectFields *subject)
{
  FrayGoalFields *self = g_object_new (FRAY_TYPE_GOAL_FIELDS, NULL);

  add_fields (self, subject);
  return self;
}

FrayGoalFields *
fray_goal_fields_new_after (FrayGoalFields *last, FrayPack *pack)
{
  FrayGoalFields *self = g_object_new (FRAY_TYPE_GOAL_FIELDS, NULL);
  FraySubjectFields *subject = g_object_new (FRAY_TYPE_SUBJECT_FIELDS, NULL);

  fray_box_add (self, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  fray_box_add (self, GTK_WIDGET (subject));
  fray_subject_fields_set_pack (subject, pack);
  fray_subject_fields_choose_encounter (subject, fray_goal_fields_get_encounter (last));
  fray_subject_fields_choose_statistic (subject, fray_subject_fields_get_statistic (last->subject));
  fray_study_add_remove_button (add_fields (self, subject), _ ("Remove This Goal"), GTK_WIDGET (self));
  gtk_editable_set_text (self->tolerance, gtk_editable_get_text (last->tolerance));
  return self;
}

const char *
fray_goal_fields_get_encounter (FrayGoalFields *self)
{
  return fray_subject_fields_get_encounter (self->subject);
}

static void
add_typed (FrayValue *goal, const char *key, GtkEditable *field)
{
  g_autofree char *text = fray_study_field_read_text (field);
  fray_value_add_string (goal, key, text);
}

FrayValue *
fray_goal_fields_read (FrayGoalFields *self)
{
  FrayValue *goal = fray_value_new_map ();

  fray_value_add_string (goal, "encounter", fray_goal_fields_get_encounter (self));
  fray_value_add_string (goal, "statistic", fray_subject_fields_get_statistic (self->subject));
  add_typed (goal, "target", self->target);
  add_typed (goal, "tolerance", self->tolerance);
  add_typed (goal, "setting", self->setting);
  return goal;
}

static void
fray_goal_fields_class_init (FrayGoalFieldsClass *klass)
{
}

static void
fray_goal_fields_init (FrayGoalFields *self)
{
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10, "hexpand", TRUE, NULL);
}
