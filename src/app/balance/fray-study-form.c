/* The Balance page's controls, and reading a study from them. Each line of the form is shown for some kinds
 * of study. */
#include "app/balance/fray-study-form.h"

#include "app/balance/fray-fighter-choice.h"
#include "app/balance/fray-goal-fields.h"
#include "app/balance/fray-range-fields.h"
#include "app/balance/fray-study-fields.h"
#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-error.h"

#include <glib/gi18n.h>

#define IN(kind) (1U << FRAY_STUDY_##kind)
#define IN_ALL ((1U << FRAY_N_STUDIES) - 1)

#define EACH_CHILD(child, box)                                                                               \
  for (gpointer child = gtk_widget_get_first_child (GTK_WIDGET (box)); (child);                              \
       (child) = gtk_widget_get_next_sibling (child))

struct _FrayStudyForm {
  GtkBox parent_instance;
  FrayPack *pack;
  FrayValue *opened; /* Its root when it came here. */
  char *earlier_file;
  FrayStudyKind kind;
  GtkToggleButton *toggles[FRAY_N_STUDIES];
  FraySubjectFields *subject;
  FrayRangeFields *range, *second_range;
  FrayGoalFields *goal;
  GtkWidget *more_ranges, *more_goals; /* Tune's, after the first. */
  GtkWidget *keep_teams, *earlier;
  GtkEditable *battles, *error, *seed, *step, *party_size;
  FrayFighterChoice *rows, *columns, *pool;
};

G_DEFINE_FINAL_TYPE (FrayStudyForm, fray_study_form, GTK_TYPE_BOX)

static guint changed_signal;

FrayStudyKind
fray_study_form_get_kind (FrayStudyForm *self)
{
  return self->kind;
}

const char *
fray_study_form_get_encounter (FrayStudyForm *self)
{
  return fray_subject_fields_get_encounter (self->subject);
}

const char *
fray_study_form_get_statistic (FrayStudyForm *self)
{
  return fray_subject_fields_get_statistic (self->subject);
}

void
fray_study_form_choose_kind (FrayStudyForm *self, FrayStudyKind kind)
{
  gtk_toggle_button_set_active (self->toggles[kind], TRUE);
}

void
fray_study_form_choose_encounter (FrayStudyForm *self, const char *id)
{
  fray_subject_fields_choose_encounter (self->subject, id);
}

static FrayValue *
get_root (FrayStudyForm *self)
{
  return self->pack ? fray_pack_get_root (self->pack) : NULL;
}

/* Those of the form's encounter, and then those of Tune's other goals. */
static FrayValue *
list_tunables (gpointer data)
{
  FrayStudyForm *self = data;
  FrayValue *tunables = fray_tunables_list (get_root (self), fray_study_form_get_encounter (self), FALSE);

  if (self->kind != FRAY_STUDY_TUNE)
    return tunables;
  EACH_CHILD (goal, self->more_goals)
  {
    g_autoptr (FrayValue) more =
      fray_tunables_list (get_root (self), fray_goal_fields_get_encounter (goal), FALSE);
    FRAY_VALUE_EACH (tunable, more)
      if (!fray_value_find (tunables, fray_value_get_string (tunable, "id")))
        fray_value_append (tunables, fray_value_ref (tunable));
  }
  return tunables;
}

static void
choose_first_value (FrayStudyForm *self)
{
  g_autoptr (FrayValue) tunables = list_tunables (self);
  fray_range_fields_choose (self->range, fray_value_at (tunables, 0));
}

static void
emit_changed (FrayStudyForm *self)
{
  g_signal_emit (self, changed_signal, 0);
}

/* A value that the new encounter has too is kept, with its range. */
static void
on_encounter_changed (FrayStudyForm *self)
{
  g_autoptr (FrayValue) tunables = list_tunables (self);

  if (!fray_value_find (tunables, fray_range_fields_get_path (self->range)))
    fray_range_fields_choose (self->range, fray_value_at (tunables, 0));
  if (!fray_value_find (tunables, fray_range_fields_get_path (self->second_range)))
    fray_range_fields_choose (self->second_range, NULL);
  emit_changed (self);
}

static void
set_earlier (FrayStudyForm *self, GFile *file)
{
  g_free (self->earlier_file);
  self->earlier_file = file ? g_file_get_path (file) : NULL;
  g_autofree char *name = self->earlier_file ? g_filename_display_basename (self->earlier_file) : NULL;
  gtk_label_set_text (GTK_LABEL (self->earlier), name ? name : _ ("The pack as it was opened"));
}

void
fray_study_form_set_pack (FrayStudyForm *self, FrayPack *pack)
{
  g_set_object (&self->pack, pack);
  fray_value_unref (self->opened);
  self->opened = fray_value_ref (get_root (self));
  set_earlier (self, NULL);
  fray_container_clear (self->more_ranges);
  fray_container_clear (self->more_goals);
  fray_range_fields_choose (self->range, NULL);
  fray_range_fields_choose (self->second_range, NULL);
  fray_fighter_choice_set_pack (self->rows, pack);
  fray_fighter_choice_set_pack (self->columns, pack);
  fray_fighter_choice_set_pack (self->pool, pack);
  fray_subject_fields_set_pack (self->subject, pack);
}

/* A range after the first may be left empty. */
static gboolean
read_range (FrayRangeFields *fields, FrayStudy *study, GError **error)
{
  char *range = fray_range_fields_read (fields);

  if (range)
    g_ptr_array_add (study->ranges, range);
  if (range || (study->ranges->len > 0 && !*fray_range_fields_get_path (fields)))
    return TRUE;
  g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("Pick a value to vary, and give its range."));
  return FALSE;
}

static gboolean
read_tuning (FrayStudyForm *self, FrayStudy *study, GError **error)
{
  if (!read_range (self->range, study, error))
    return FALSE;
  EACH_CHILD (range, self->more_ranges)
  if (!read_range (range, study, error))
    return FALSE;
  fray_value_append (study->goals, fray_goal_fields_read (self->goal));
  EACH_CHILD (goal, self->more_goals)
  fray_value_append (study->goals, fray_goal_fields_read (goal));
  return TRUE;
}

/* Reads the controls that only the study's kind has. */
static gboolean
read_own_fields (FrayStudyForm *self, FrayStudy *study, GError **error)
{
  switch (study->kind) {
  case FRAY_STUDY_SIMULATE:
    return fray_study_field_read_percent (self->error, &study->simulation.target_error, error);
  case FRAY_STUDY_MATRIX:
    study->keep_teams = gtk_check_button_get_active (GTK_CHECK_BUTTON (self->keep_teams));
    study->rows = fray_fighter_choice_dup_ids (self->rows);
    study->columns = fray_fighter_choice_dup_ids (self->columns);
    return TRUE;
  case FRAY_STUDY_LINE_UPS:
    study->pool = fray_fighter_choice_dup_ids (self->pool);
    return fray_study_field_read_whole (self->party_size, 1, FRAY_MOST_CELLS, &study->party_size, error);
  case FRAY_STUDY_SWEEP:
    return read_range (self->range, study, error) && read_range (self->second_range, study, error);
  case FRAY_STUDY_STATS:
    return fray_study_field_read_percent (self->step, &study->step, error);
  case FRAY_STUDY_TUNE:
    return read_tuning (self, study, error);
  default:
    return TRUE;
  }
}

FrayStudy *
fray_study_form_read (FrayStudyForm *self, FrayStudyKind kind, GError **error)
{
  g_autoptr (FrayStudy) study = fray_study_new (kind, get_root (self));
  FraySimulation *simulation = &study->simulation;

  study->encounter = g_strdup (fray_study_form_get_encounter (self));
  study->statistic = g_strdup (fray_study_form_get_statistic (self));
  study->own_seed = !*gtk_editable_get_text (self->seed);
  study->earlier_file = g_strdup (self->earlier_file);
  study->earlier = fray_value_ref (self->opened);
  if (!read_own_fields (self, study, error))
    return NULL;
  g_ptr_array_add (study->ranges, NULL);
  if (simulation->target_error > 0)
    simulation->battles = FRAY_MOST_BATTLES;
  if (!fray_study_field_read_whole (self->battles, 1, FRAY_MOST_BATTLES, &simulation->battles, error) ||
      !fray_study_field_read_whole (self->seed, 0, G_MAXUINT64, &simulation->seed, error))
    return NULL;
  return g_steal_pointer (&study);
}

static void
on_toggled (FrayStudyForm *self, GtkToggleButton *toggle)
{
  if (!gtk_toggle_button_get_active (toggle))
    return;
  for (FrayStudyKind kind = 0; kind < FRAY_N_STUDIES; kind++)
    if (self->toggles[kind] == toggle)
      self->kind = kind;
  fray_subject_fields_set_win_rates_only (self->subject, self->kind == FRAY_STUDY_AUDIT ||
                                                           self->kind == FRAY_STUDY_LINE_UPS);
  /* A game that is being made has nothing to vary at first. */
  if (self->pack && !*fray_range_fields_get_path (self->range))
    choose_first_value (self);
  EACH_CHILD (line, self)
  gtk_widget_set_visible (line,
                          (GPOINTER_TO_UINT (g_object_get_data (line, "kinds")) >> self->kind & 1) != 0);
  g_autofree char *usual = g_strdup_printf ("%" G_GUINT64_FORMAT, fray_study_kind_get_battles (self->kind));
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->battles), usual);
  emit_changed (self);
}

static void
on_earlier_chosen (GtkWidget *form, GFile *file, gpointer data)
{
  set_earlier (FRAY_STUDY_FORM (form), file);
}

static void
on_choose_earlier (GtkWidget *form)
{
  const char *packs = _ ("Packs");
  fray_dialogs_open (form, _ ("Choose the Earlier Version"),
                     (FrayFileFilter[]){ { packs, "*.json" }, { NULL } }, on_earlier_chosen, NULL);
}

static void
on_add_range (FrayStudyForm *self)
{
  FrayRangeFields *range = fray_range_fields_new (_ ("Another value"), NULL, TRUE, list_tunables, self);

  gtk_widget_child_focus (fray_box_add (self->more_ranges, GTK_WIDGET (range)), GTK_DIR_TAB_FORWARD);
}

static void
on_add_goal (FrayStudyForm *self)
{
  GtkWidget *last = gtk_widget_get_last_child (self->more_goals);
  FrayGoalFields *goal = fray_goal_fields_new_after (last ? FRAY_GOAL_FIELDS (last) : self->goal, self->pack);

  gtk_widget_child_focus (fray_box_add (self->more_goals, GTK_WIDGET (goal)), GTK_DIR_TAB_FORWARD);
}

/* Adds @line, to be shown for the kinds of study in @mask. */
static gpointer
add_for (FrayStudyForm *self, guint mask, gpointer line)
{
  g_object_set_data (line, "kinds", GUINT_TO_POINTER (mask));
  return fray_box_add (self, line);
}

static GtkWidget *
add_line (FrayStudyForm *self, guint mask)
{
  return add_for (self, mask, fray_row_box_new (6));
}

/* A box for more of Tune's goals or values, and after it the button that adds one. */
static GtkWidget *
add_list (FrayStudyForm *self, const char *label, GCallback on_add)
{
  GtkWidget *group = add_for (self, IN (TUNE), fray_column_box_new (3));
  GtkWidget *list = fray_box_add (group, fray_column_box_new (10));
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "has-frame", FALSE, NULL);

  fray_box_add (fray_box_add (group, fray_row_box_new (0)), button);
  g_signal_connect_swapped (button, "clicked", on_add, self);
  return list;
}

static FrayFighterChoice *
add_fighter_choice (FrayStudyForm *self, guint mask, const char *title)
{
  return FRAY_FIGHTER_CHOICE (
    fray_study_add_titled (add_line (self, mask), title, fray_fighter_choice_new (title)));
}

static void
add_toggles (FrayStudyForm *self)
{
  GtkGrid *grid = add_for (self, IN_ALL,
                           g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "row-spacing", 3,
                                         "column-spacing", 3, "hexpand", TRUE, NULL));

  for (FrayStudyKind i = 0; i < FRAY_N_STUDIES; i++) {
    self->toggles[i] =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", fray_study_kind_get_title (i), "tooltip-text",
                    fray_study_kind_get_help (i), "has-frame", FALSE, "group", self->toggles[0], NULL);
    g_signal_connect_object (self->toggles[i], "toggled", G_CALLBACK (on_toggled), self, G_CONNECT_SWAPPED);
    gtk_grid_attach (grid, GTK_WIDGET (self->toggles[i]), i % 3, i / 3, 1, 1);
  }
}

static void
fray_study_form_init (FrayStudyForm *self)
{
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10, "margin-start", 12,
                "margin-end", 12, "margin-top", 12, "margin-bottom", 6, NULL);
  add_toggles (self);
  self->subject = add_for (self, IN_ALL & ~IN (OVERVIEW), g_object_new (FRAY_TYPE_SUBJECT_FIELDS, NULL));
  self->goal = add_for (self, IN (TUNE), fray_goal_fields_new (self->subject));
  self->more_goals = add_list (self, _ ("Add a Goal"), G_CALLBACK (on_add_goal));
  self->range = add_for (self, IN (SWEEP) | IN (TUNE),
                         fray_range_fields_new (_ ("Value to vary"), NULL, FALSE, list_tunables, self));
  self->second_range = add_for (
    self, IN (SWEEP), fray_range_fields_new (_ ("Second value"), _ ("none"), FALSE, list_tunables, self));
  self->more_ranges = add_list (self, _ ("Add a Value"), G_CALLBACK (on_add_range));
  self->step = fray_study_add_field (add_line (self, IN (STATS)), _ ("Move each down and up by, %"), "10");
  self->pool = add_fighter_choice (self, IN (LINE_UPS), _ ("Pool of fighters"));
  self->party_size =
    fray_study_add_field (add_line (self, IN (LINE_UPS)), _ ("Party size"), _ ("as it is now"));
  self->rows = add_fighter_choice (self, IN (MATRIX), _ ("Rows, for the first side"));
  self->columns = add_fighter_choice (self, IN (MATRIX), _ ("Columns, for the second side"));
  self->keep_teams =
    add_for (self, IN (MATRIX), gtk_check_button_new_with_label (_ ("Keep the rest of each side")));
  self->earlier = fray_label_new ("", NULL);
  g_signal_connect_swapped (
    fray_study_add_titled (add_line (self, IN (COMPARE)), _ ("Earlier version"),
                           fray_choice_button_new (self->earlier, _ ("Earlier version"))),
    "clicked", G_CALLBACK (on_choose_earlier), self);
  GtkWidget *line = add_line (self, IN_ALL);
  self->battles = fray_study_add_field (line, _ ("Battles"), NULL);
  self->seed = fray_study_add_field (line, _ ("Seed"), _ ("auto"));
  self->error =
    fray_study_add_field (add_line (self, IN (SIMULATE)), _ ("Or until the error is at most, %"), NULL);
  g_signal_connect_object (self->subject, "encounter-changed", G_CALLBACK (on_encounter_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->subject, "statistic-changed", G_CALLBACK (emit_changed), self,
                           G_CONNECT_SWAPPED);
  fray_study_form_choose_kind (self, FRAY_STUDY_SIMULATE);
}

static void
fray_study_form_dispose (GObject *object)
{
  FrayStudyForm *self = FRAY_STUDY_FORM (object);

  g_clear_object (&self->pack);
  g_clear_pointer (&self->opened, fray_value_unref);
  g_clear_pointer (&self->earlier_file, g_free);
  G_OBJECT_CLASS (fray_study_form_parent_class)->dispose (object);
}

static void
fray_study_form_class_init (FrayStudyFormClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = fray_study_form_dispose;
  changed_signal =
    g_signal_new ("changed", FRAY_TYPE_STUDY_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}
