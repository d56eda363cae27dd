/* The Balance page's controls, and reading a study from them. */
#include "app/balance/fray-study-form.h"

#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-picker.h"
#include "app/widgets/fray-row-drop-down.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-error.h"

#include <glib/gi18n.h>
#include <math.h>

#define IN(kind) (1U << FRAY_STUDY_##kind)
#define IN_ALL ((1U << FRAY_N_STUDIES) - 1)

/* clang-format off */
static const struct { const char *title, *help; guint64 battles; } kinds[FRAY_N_STUDIES] = {
  { N_("Simulate"), N_("Who wins, how long it takes, and what does the damage."), FRAY_USUAL_BATTLES },
  { N_("Matrix"), N_("Every fighter against every other, under this encounter’s rules."), FRAY_USUAL_CELL_BATTLES },
  { N_("Sweep"), N_("The win rate over a range of one value, or of two."), FRAY_USUAL_CELL_BATTLES },
  { N_("Compare"), N_("What your edits did, with the same seeds before and after."), FRAY_USUAL_BATTLES },
  { N_("Stats"), N_("Which of the fighters’ stats and skill parameters matter most."), FRAY_USUAL_CELL_BATTLES },
  { N_("Tune"), N_("Find the value that gives the win rate you want."), FRAY_USUAL_BATTLES },
};
/* clang-format on */

enum { PATH, FROM, TO, STEP, N_PARTS };

struct _FrayStudyForm {
  GtkBox parent_instance;
  FrayPack *pack;
  FrayValue *opened; /* Its root when it came here. */
  FrayRowDropDown *encounters;
  char *encounter; /* The id that the other controls were filled for. */
  GStrv side_ids;
  char *earlier_file;
  FrayStudyKind kind;
  GtkToggleButton *toggles[FRAY_N_STUDIES];
  GtkWidget *sides, *keep_teams, *earlier;
  GtkEditable *battles, *error, *seed, *target, *tolerance, *step, *ranges[2][N_PARTS];
};

G_DEFINE_FINAL_TYPE (FrayStudyForm, fray_study_form, GTK_TYPE_BOX)

static guint changed_signal;

const char *
fray_study_kind_get_title (FrayStudyKind kind)
{
  return _ (kinds[kind].title);
}

const char *
fray_study_kind_get_help (FrayStudyKind kind)
{
  return _ (kinds[kind].help);
}

FrayStudyKind
fray_study_form_get_kind (FrayStudyForm *self)
{
  return self->kind;
}

const char *
fray_study_form_get_encounter (FrayStudyForm *self)
{
  return fray_row_drop_down_get_id (self->encounters);
}

static FrayValue *
get_root (FrayStudyForm *self)
{
  return self->pack ? fray_pack_get_root (self->pack) : NULL;
}

static const char *
get_side (FrayStudyForm *self)
{
  guint index = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->sides));
  return self->side_ids && index < g_strv_length (self->side_ids) ? self->side_ids[index] : NULL;
}

static void
list_sides (FrayStudyForm *self)
{
  const char *encounter = fray_study_form_get_encounter (self);
  g_autofree char *chosen = g_strdup (get_side (self));
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  guint index = 0;

  g_strfreev (self->side_ids);
  self->side_ids = fray_tunables_list_sides (get_root (self), encounter);
  for (guint i = 0; self->side_ids[i]; i++) {
    FrayValue *side = fray_tunables_find_side (get_root (self), encounter, self->side_ids[i]);
    gtk_string_list_append (names,
                            fray_value_get (side, "name") ? fray_value_name (side) : self->side_ids[i]);
    if (g_strcmp0 (chosen, self->side_ids[i]) == 0)
      index = i;
  }
  g_object_set (self->sides, "model", names, "selected", index, NULL);
}

static FrayValue *
list_tunables (FrayStudyForm *self)
{
  return fray_tunables_list (get_root (self), fray_study_form_get_encounter (self), FALSE);
}

/* With a range from half to double its value. @tunable may be NULL. */
static void
choose_value (GtkEditable **range, FrayValue *tunable)
{
  const char *path = fray_value_get_string (tunable, "id");
  double value = fray_value_get_number (tunable, "value", 0);
  double half = value == floor (value) ? trunc (value / 2) : value / 2, twice = value != 0 ? value * 2 : 1;
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  gtk_editable_set_text (range[PATH], path ? path : "");
  gtk_editable_set_text (range[FROM], path ? fray_number_format (MIN (half, twice), digits) : "");
  gtk_editable_set_text (range[TO], path ? fray_number_format (MAX (half, twice), digits) : "");
  gtk_editable_set_text (range[STEP], "");
}

static void
choose_first_value (FrayStudyForm *self)
{
  g_autoptr (FrayValue) tunables = list_tunables (self);
  choose_value (self->ranges[0], fray_value_at (tunables, 0));
}

static void
on_encounter_chosen (FrayStudyForm *self)
{
  g_free (self->encounter);
  self->encounter = g_strdup (fray_study_form_get_encounter (self));
  list_sides (self);
  choose_first_value (self);
  choose_value (self->ranges[1], NULL);
  g_signal_emit (self, changed_signal, 0);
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
fray_study_form_choose_encounter (FrayStudyForm *self, const char *id)
{
  if (!self->pack || g_strcmp0 (id, self->encounter) == 0 ||
      fray_row_list_find (fray_pack_get_table (self->pack, "encounters"), id) == FRAY_NO_POSITION)
    return;
  fray_row_drop_down_choose (self->encounters, id);
  on_encounter_chosen (self);
}

/* The chosen encounter may have been renamed or deleted, and the paths to vary with it. */
static void
on_encounters_changed (FrayStudyForm *self)
{
  if (g_strcmp0 (self->encounter, fray_study_form_get_encounter (self)) != 0)
    on_encounter_chosen (self);
  else
    list_sides (self);
}

static void
drop_pack (FrayStudyForm *self)
{
  if (self->pack)
    g_signal_handlers_disconnect_by_data (fray_pack_get_table (self->pack, "encounters"), self);
  g_clear_object (&self->pack);
  g_clear_pointer (&self->opened, fray_value_unref);
}

void
fray_study_form_set_pack (FrayStudyForm *self, FrayPack *pack)
{
  FrayRowList *encounters = pack ? fray_pack_get_table (pack, "encounters") : NULL;

  drop_pack (self);
  g_set_object (&self->pack, pack);
  self->opened = fray_value_ref (get_root (self));
  set_earlier (self, NULL);
  fray_row_drop_down_set_rows (self->encounters, encounters);
  fray_row_drop_down_choose (self->encounters, NULL);
  /* After the drop-down, which follows the same list. */
  if (encounters)
    g_signal_connect_object (encounters, "changed", G_CALLBACK (on_encounters_changed), self,
                             G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  on_encounter_chosen (self);
}

/* Full-width digits count as digits. */
static char *
read_text (GtkEditable *field)
{
  return g_strstrip (g_utf8_normalize (gtk_editable_get_text (field), -1, G_NORMALIZE_NFKC));
}

static gboolean
refuse (GtkEditable *field, const char *wanted, GError **error)
{
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("“%s” takes %s, not “%s”."),
               (char *) g_object_get_data (G_OBJECT (field), "title"), wanted, gtk_editable_get_text (field));
  return FALSE;
}

/* Both leave the number alone when the field is empty. */
static gboolean
read_whole (GtkEditable *field, guint64 least, guint64 most, guint64 *number, GError **error)
{
  g_autofree char *text = read_text (field);
  g_autofree char *wanted =
    g_strdup_printf (_ ("a whole number from %.0f to %.3g"), (double) least, (double) most);
  return !*text || g_ascii_string_to_unsigned (text, 10, least, most, number, NULL) ||
         refuse (field, wanted, error);
}

static gboolean
read_percent (GtkEditable *field, double *share, GError **error)
{
  g_autofree char *text = read_text (field);
  g_autofree char *percent = g_strconcat (text, strchr (text, '%') ? "" : "%", NULL);
  g_autoptr (FrayValue) value = fray_value_new_string (percent);
  return !*text || (fray_value_to_number (value, share) && *share > 0 && *share < 1) ||
         refuse (field, _ ("a percentage between 0 and 100"), error);
}

static char *
read_range (GtkEditable **range)
{
  g_autofree char *from = read_text (range[FROM]);
  g_autofree char *to = read_text (range[TO]);
  g_autofree char *step = read_text (range[STEP]);
  return g_strconcat (gtk_editable_get_text (range[PATH]), "=", from, *to ? ":" : "", to, *step ? ":" : "",
                      step, NULL);
}

FrayStudy *
fray_study_form_read (FrayStudyForm *self, GError **error)
{
  g_autoptr (FrayStudy) study = g_new (FrayStudy, 1);
  FraySimulation *simulation = &study->simulation;

  *study =
    (FrayStudy){ self->kind,
                 fray_value_ref (get_root (self)),
                 g_strdup (fray_study_form_get_encounter (self)),
                 g_strdup (get_side (self)),
                 .own_seed = !*gtk_editable_get_text (self->seed),
                 .ranges = { read_range (self->ranges[0]), *gtk_editable_get_text (self->ranges[1][PATH])
                                                             ? read_range (self->ranges[1])
                                                             : NULL },
                 .target = 0.5,
                 .tolerance = FRAY_USUAL_TOLERANCE,
                 .step = 0.1,
                 .keep_teams = gtk_check_button_get_active (GTK_CHECK_BUTTON (self->keep_teams)),
                 .earlier_file = g_strdup (self->earlier_file),
                 .earlier = fray_value_ref (self->opened) };
  if ((self->kind == FRAY_STUDY_SWEEP || self->kind == FRAY_STUDY_TUNE) &&
      (!*gtk_editable_get_text (self->ranges[0][PATH]) || !*gtk_editable_get_text (self->ranges[0][FROM]))) {
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_INPUT,
                         _ ("Pick a value to vary, and give its range."));
    return NULL;
  }
  if ((self->kind == FRAY_STUDY_SIMULATE && !read_percent (self->error, &simulation->target_error, error)) ||
      (self->kind == FRAY_STUDY_TUNE && !read_percent (self->target, &study->target, error)) ||
      (self->kind == FRAY_STUDY_TUNE && !read_percent (self->tolerance, &study->tolerance, error)) ||
      (self->kind == FRAY_STUDY_STATS && !read_percent (self->step, &study->step, error)))
    return NULL;
  simulation->battles = simulation->target_error > 0 ? FRAY_MOST_BATTLES : kinds[self->kind].battles;
  if (!read_whole (self->battles, 1, FRAY_MOST_BATTLES, &simulation->battles, error) ||
      !read_whole (self->seed, 0, G_MAXUINT64, &simulation->seed, error))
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
  /* A game that is being made has nothing to vary at first. */
  if (self->pack && !*gtk_editable_get_text (self->ranges[0][PATH]))
    choose_first_value (self);
  for (GtkWidget *group = gtk_widget_get_first_child (GTK_WIDGET (self)); group;
       group = gtk_widget_get_next_sibling (group))
    gtk_widget_set_visible (
      group, GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (group), "kinds")) >> self->kind & 1);
  g_autofree char *usual = g_strdup_printf ("%" G_GUINT64_FORMAT, kinds[self->kind].battles);
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->battles), usual);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_value_picked (GtkWidget *button, const char *path, gpointer range)
{
  g_autoptr (FrayValue) tunables =
    list_tunables (FRAY_STUDY_FORM (gtk_widget_get_ancestor (button, FRAY_TYPE_STUDY_FORM)));
  choose_value (range, fray_value_find (tunables, path));
}

static void
on_pick_value (GtkWidget *button, gpointer range)
{
  FrayStudyForm *self = FRAY_STUDY_FORM (gtk_widget_get_ancestor (button, FRAY_TYPE_STUDY_FORM));
  g_autoptr (FrayValue) tunables = list_tunables (self);
  GPtrArray *options = fray_options_new ();

  FRAY_VALUE_EACH (tunable, tunables)
    fray_options_add (options, fray_value_get_string (tunable, "id"), fray_value_name (tunable),
                      fray_value_get_string (tunable, "id"));
  fray_picker_show (button, NULL, _ ("Value to Vary"), options, FRAY_NEW_NAMES_NONE, on_value_picked, range);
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
on_activate (GtkWidget *field)
{
  gtk_widget_activate_action (field, "balance.run", NULL);
}

/* A line of controls, shown for the kinds of study in @mask. */
static GtkWidget *
add_line (FrayStudyForm *self, guint mask)
{
  GtkWidget *line = fray_box_add (self, fray_row_box_new (6));
  g_object_set_data (G_OBJECT (line), "kinds", GUINT_TO_POINTER (mask));
  return line;
}

static GtkWidget *
add_titled (GtkWidget *line, const char *title, GtkWidget *control)
{
  GtkWidget *column = fray_box_add (line, fray_column_box_new (3));

  gtk_widget_set_hexpand (column, TRUE);
  fray_box_add (column, fray_title_new (title, "caption-heading"));
  return fray_box_add (column, control);
}

/* The same, where the title is also the name that assistive technology gives it. */
static GtkWidget *
add_control (GtkWidget *line, const char *title, GtkWidget *control)
{
  fray_widget_set_name (control, title);
  return add_titled (line, title, control);
}

static GtkEditable *
add_field (GtkWidget *line, const char *title, const char *placeholder)
{
  GtkWidget *field = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", placeholder, "width-chars", 4,
                                   "max-width-chars", 4, NULL);

  g_object_set_data (G_OBJECT (field), "title", (gpointer) title);
  g_signal_connect (field, "activate", G_CALLBACK (on_activate), NULL);
  return GTK_EDITABLE (add_control (line, title, field));
}

static void
add_range (FrayStudyForm *self, GtkEditable **range, guint mask, const char *title, const char *placeholder)
{
  GtkWidget *line = add_line (self, mask), *ends = add_line (self, mask);

  range[PATH] = add_field (line, title, placeholder);
  GtkWidget *pick = fray_box_add (line, fray_icon_button_new ("edit-find-symbolic", _ ("Pick a Value")));
  gtk_widget_set_valign (pick, GTK_ALIGN_END);
  g_signal_connect (pick, "clicked", G_CALLBACK (on_pick_value), range);
  range[FROM] = add_field (ends, _ ("From"), NULL);
  range[TO] = add_field (ends, _ ("To"), NULL);
  range[STEP] = add_field (ends, _ ("Step"), _ ("auto"));
}

static void
add_toggles (FrayStudyForm *self)
{
  GtkWidget *grid = fray_box_add (add_line (self, IN_ALL),
                                  g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "row-spacing", 3,
                                                "column-spacing", 3, "hexpand", TRUE, NULL));

  for (guint i = 0; i < FRAY_N_STUDIES; i++) {
    self->toggles[i] = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _ (kinds[i].title), "tooltip-text",
                                     _ (kinds[i].help), "has-frame", FALSE, "group", self->toggles[0], NULL);
    g_signal_connect_object (self->toggles[i], "toggled", G_CALLBACK (on_toggled), self, G_CONNECT_SWAPPED);
    gtk_grid_attach (GTK_GRID (grid), GTK_WIDGET (self->toggles[i]), i % 3, i / 3, 1, 1);
  }
}

static void
fray_study_form_init (FrayStudyForm *self)
{
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10, "margin-start", 12,
                "margin-end", 12, "margin-top", 12, "margin-bottom", 6, NULL);
  add_toggles (self);
  self->encounters = g_object_new (FRAY_TYPE_ROW_DROP_DOWN, NULL);
  fray_row_drop_down_set_name (self->encounters, _ ("Encounter"));
  add_titled (add_line (self, IN_ALL), _ ("Encounter"), GTK_WIDGET (self->encounters));
  self->sides =
    add_control (add_line (self, IN_ALL & ~IN (SIMULATE)), _ ("Win rate of"), gtk_drop_down_new (NULL, NULL));
  GtkWidget *goal = add_line (self, IN (TUNE));
  self->target = add_field (goal, _ ("Target win rate, %"), "50");
  self->tolerance = add_field (goal, _ ("Tolerance, points"), "1");
  add_range (self, self->ranges[0], IN (SWEEP) | IN (TUNE), _ ("Value to vary"), NULL);
  add_range (self, self->ranges[1], IN (SWEEP), _ ("Second value"), _ ("none"));
  self->step = add_field (add_line (self, IN (STATS)), _ ("Move each down and up by, %"), "10");
  self->keep_teams = fray_box_add (add_line (self, IN (MATRIX)),
                                   gtk_check_button_new_with_label (_ ("Keep the rest of each side")));
  self->earlier = fray_label_new ("", NULL);
  g_signal_connect_swapped (add_control (add_line (self, IN (COMPARE)), _ ("Earlier version"),
                                         fray_choice_button_new (self->earlier, _ ("Earlier version"))),
                            "clicked", G_CALLBACK (on_choose_earlier), self);
  GtkWidget *line = add_line (self, IN_ALL);
  self->battles = add_field (line, _ ("Battles"), NULL);
  self->seed = add_field (line, _ ("Seed"), _ ("auto"));
  self->error = add_field (add_line (self, IN (SIMULATE)), _ ("Or until the error is at most, %"), NULL);
  g_signal_connect_object (self->encounters, "chosen", G_CALLBACK (on_encounter_chosen), self,
                           G_CONNECT_SWAPPED);
  gtk_toggle_button_set_active (self->toggles[0], TRUE);
}

static void
fray_study_form_dispose (GObject *object)
{
  FrayStudyForm *self = FRAY_STUDY_FORM (object);

  drop_pack (self);
  g_clear_pointer (&self->encounter, g_free);
  g_clear_pointer (&self->side_ids, g_strfreev);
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
