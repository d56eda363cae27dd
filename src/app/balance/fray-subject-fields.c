/* A drop-down of encounters, and a button that picks a statistic or takes a typed path. */
#include "app/balance/fray-subject-fields.h"

#include "app/balance/fray-study-fields.h"
#include "app/widgets/fray-picker.h"
#include "app/widgets/fray-row-drop-down.h"
#include "app/widgets/fray-widgets.h"
#include "balance/fray-statistic-names.h"
#include "balance/fray-statistic.h"

#include <glib/gi18n.h>

struct _FraySubjectFields {
  GtkBox parent_instance;
  FrayPack *pack;
  FrayRowDropDown *encounters;
  GtkWidget *label; /* Of the statistic. */
  char *encounter, *statistic;
  gboolean is_typed; /* The statistic is none of those on offer. */
  gboolean win_rates_only;
};

G_DEFINE_FINAL_TYPE (FraySubjectFields, fray_subject_fields, GTK_TYPE_BOX)

static guint encounter_signal, statistic_signal;

const char *
fray_subject_fields_get_encounter (FraySubjectFields *self)
{
  return self->encounter;
}

static gboolean
is_allowed (FraySubjectFields *self, const char *path)
{
  g_autofree char *winner = path ? fray_statistic_get_winner (path) : NULL;
  return winner || !self->win_rates_only;
}

const char *
fray_subject_fields_get_statistic (FraySubjectFields *self)
{
  return is_allowed (self, self->statistic) ? self->statistic : NULL;
}

static FrayValue *
list_statistics (FraySubjectFields *self)
{
  return fray_statistics_list (self->pack ? fray_pack_get_root (self->pack) : NULL, self->encounter);
}

/* A statistic that was picked is dropped once the encounter no longer has it. */
static void
show_statistic (FraySubjectFields *self)
{
  g_autoptr (FrayValue) statistics = list_statistics (self);
  gboolean has_gone = self->statistic && !self->is_typed && !fray_value_find (statistics, self->statistic);

  if (has_gone)
    g_clear_pointer (&self->statistic, g_free);
  const char *path = fray_subject_fields_get_statistic (self);
  FrayValue *shown = path ? fray_value_find (statistics, path) : fray_value_at (statistics, 0);
  gtk_label_set_text (GTK_LABEL (self->label), shown ? fray_value_name (shown) : path);
  if (has_gone)
    g_signal_emit (self, statistic_signal, 0);
}

void
fray_subject_fields_choose_statistic (FraySubjectFields *self, const char *path)
{
  g_autoptr (FrayValue) statistics = list_statistics (self);

  g_free (self->statistic);
  self->statistic = g_strdup (path);
  self->is_typed = path && !fray_value_find (statistics, path);
  show_statistic (self);
  g_signal_emit (self, statistic_signal, 0);
}

void
fray_subject_fields_set_win_rates_only (FraySubjectFields *self, gboolean only)
{
  self->win_rates_only = only;
  show_statistic (self);
}

static void
on_statistic_picked (GtkWidget *button, const char *path, gpointer self)
{
  fray_subject_fields_choose_statistic (self, path);
}

static void
pick_statistic (GtkWidget *button, FraySubjectFields *self)
{
  g_autoptr (FrayValue) statistics = list_statistics (self);
  GPtrArray *options = fray_options_new ();

  FRAY_VALUE_EACH (statistic, statistics) {
    const char *path = fray_value_get_string (statistic, "id");
    if (is_allowed (self, path))
      fray_options_add (options, path, fray_value_name (statistic), path);
  }
  fray_picker_show (button, NULL, _ ("Statistic"), options,
                    self->win_rates_only ? FRAY_NEW_NAMES_NONE : FRAY_NEW_NAMES_LAST, on_statistic_picked,
                    self);
}

/* The chosen encounter may also have been renamed or deleted. */
static void
follow_encounter (FraySubjectFields *self)
{
  const char *chosen = fray_row_drop_down_get_id (self->encounters);

  if (g_strcmp0 (chosen, self->encounter) == 0)
    return;
  g_free (self->encounter);
  self->encounter = g_strdup (chosen);
  show_statistic (self);
  g_signal_emit (self, encounter_signal, 0);
}

/* The names are looked up only while they show, so that an edit on another page costs nothing here. */
static void
on_edited (FraySubjectFields *self)
{
  follow_encounter (self);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    show_statistic (self);
}

void
fray_subject_fields_choose_encounter (FraySubjectFields *self, const char *id)
{
  if (!fray_row_drop_down_has (self->encounters, id))
    return;
  fray_row_drop_down_choose (self->encounters, id);
  follow_encounter (self);
}

static void
drop_pack (FraySubjectFields *self)
{
  if (self->pack)
    g_signal_handlers_disconnect_by_data (self->pack, self);
  g_clear_object (&self->pack);
  g_clear_pointer (&self->encounter, g_free);
  g_clear_pointer (&self->statistic, g_free);
}

void
fray_subject_fields_set_pack (FraySubjectFields *self, FrayPack *pack)
{
  drop_pack (self);
  g_set_object (&self->pack, pack);
  fray_row_drop_down_set_battles (self->encounters, pack);
  fray_row_drop_down_choose (self->encounters, NULL);
  if (pack)
    g_signal_connect_object (pack, "notify::root", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  self->encounter = g_strdup (fray_row_drop_down_get_id (self->encounters));
  fray_subject_fields_choose_statistic (self, NULL);
  g_signal_emit (self, encounter_signal, 0);
}

static void
fray_subject_fields_init (FraySubjectFields *self)
{
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10, "hexpand", TRUE, NULL);
  self->encounters = g_object_new (FRAY_TYPE_ROW_DROP_DOWN, NULL);
  fray_row_drop_down_set_name (self->encounters, _ ("Encounter"));
  fray_study_add_titled (GTK_WIDGET (self), _ ("Encounter"), GTK_WIDGET (self->encounters));
  g_signal_connect_object (self->encounters, "chosen", G_CALLBACK (follow_encounter), self,
                           G_CONNECT_SWAPPED);

  self->label = fray_label_new ("", NULL);
  gtk_label_set_max_width_chars (GTK_LABEL (self->label), 1);
  GtkWidget *button = fray_choice_button_new (self->label, _ ("Statistic"));
  fray_study_add_titled (GTK_WIDGET (self), _ ("Statistic"), button);
  g_signal_connect (button, "clicked", G_CALLBACK (pick_statistic), self);
  g_signal_connect (self, "map", G_CALLBACK (show_statistic), NULL);
}

static void
fray_subject_fields_dispose (GObject *object)
{
  drop_pack (FRAY_SUBJECT_FIELDS (object));
  G_OBJECT_CLASS (fray_subject_fields_parent_class)->dispose (object);
}

static guint
add_signal (const char *name)
{
  return g_signal_new (name, FRAY_TYPE_SUBJECT_FIELDS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                       0);
}

static void
fray_subject_fields_class_init (FraySubjectFieldsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = fray_subject_fields_dispose;
  encounter_signal = add_signal ("encounter-changed");
  statistic_signal = add_signal ("statistic-changed");
}
