/* Two lines: the value's path with a button to pick one, and the ends and the step of its range. */
#include "app/balance/fray-range-fields.h"

#include "app/balance/fray-study-fields.h"
#include "app/widgets/fray-picker.h"
#include "app/widgets/fray-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

struct _FrayRangeFields {
  GtkBox parent_instance;
  GtkEditable *path, *from, *to, *step;
  GtkWidget *pick;
  FrayListTunables list;
  gpointer data;
};

G_DEFINE_FINAL_TYPE (FrayRangeFields, fray_range_fields, GTK_TYPE_BOX)

static void
suggest_range (FrayValue *tunable, double *from, double *to)
{
  FrayValue *stat = fray_value_get (tunable, "stat");
  double value = fray_value_get_number (tunable, "value", 0);
  double half = value == floor (value) ? trunc (value / 2) : value / 2, twice = value != 0 ? value * 2 : 1;

  *from = MIN (half, twice);
  *to = MAX (half, twice);
  if (g_str_has_suffix (fray_value_get_string (tunable, "id"), ".level")) {
    *from = MAX (*from, 1);
    *to = MAX (*to, 10);
  }
  /* The limits are for what `entry` makes of the value. */
  double least = MAX (*from, fray_value_get_number (stat, "min", -INFINITY));
  double most = MIN (*to, fray_value_get_number (stat, "max", INFINITY));
  if (least < most && !fray_value_get (stat, "entry")) {
    *from = least;
    *to = most;
  }
}

void
fray_range_fields_choose (FrayRangeFields *self, FrayValue *tunable)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  double from = 0, to = 0;

  if (tunable)
    suggest_range (tunable, &from, &to);
  gtk_editable_set_text (self->path, tunable ? fray_value_get_string (tunable, "id") : "");
  gtk_editable_set_text (self->from, tunable ? fray_number_format (from, digits) : "");
  gtk_editable_set_text (self->to, tunable ? fray_number_format (to, digits) : "");
  gtk_editable_set_text (self->step, "");
}

static void
on_picked (GtkWidget *button, const char *path, gpointer data)
{
  FrayRangeFields *self = data;
  g_autoptr (FrayValue) tunables = self->list (self->data);

  fray_range_fields_choose (self, fray_value_find (tunables, path));
}

static void
on_pick (FrayRangeFields *self)
{
  g_autoptr (FrayValue) tunables = self->list (self->data);
  GPtrArray *options = fray_options_new ();

  FRAY_VALUE_EACH (tunable, tunables)
    fray_options_add (options, fray_value_get_string (tunable, "id"), fray_value_name (tunable),
                      fray_value_get_string (tunable, "id"));
  fray_picker_show (self->pick, NULL, _ ("Value to Vary"), options, FRAY_NEW_NAMES_NONE, on_picked, self);
}

const char *
fray_range_fields_get_path (FrayRangeFields *self)
{
  return gtk_editable_get_text (self->path);
}

char *
fray_range_fields_read (FrayRangeFields *self)
{
  g_autofree char *from = fray_study_field_read_text (self->from);
  g_autofree char *to = fray_study_field_read_text (self->to);
  g_autofree char *step = fray_study_field_read_text (self->step);

  if (!*fray_range_fields_get_path (self) || !*from)
    return NULL;
  return g_strconcat (fray_range_fields_get_path (self), "=", from, *to ? ":" : "", to, *step ? ":" : "",
                      step, NULL);
}

FrayRangeFields *
fray_range_fields_new (const char *title, const char *placeholder, gboolean is_removable,
                       FrayListTunables list, gpointer data)
{
  FrayRangeFields *self = g_object_new (FRAY_TYPE_RANGE_FIELDS, "orientation", GTK_ORIENTATION_VERTICAL,
                                        "spacing", 10, "hexpand", TRUE, NULL);
  GtkWidget *line = fray_box_add (self, fray_row_box_new (6)),
            *ends = fray_box_add (self, fray_row_box_new (6));

  self->list = list;
  self->data = data;
  self->path = fray_study_add_field (line, title, placeholder);
  self->pick = fray_study_add_icon_button (line, "edit-find-symbolic", _ ("Pick a Value"));
  g_signal_connect_swapped (self->pick, "clicked", G_CALLBACK (on_pick), self);
  if (is_removable)
    fray_study_add_remove_button (line, _ ("Remove This Value"), GTK_WIDGET (self));
  self->from = fray_study_add_field (ends, _ ("From"), NULL);
  self->to = fray_study_add_field (ends, _ ("To"), NULL);
  self->step = fray_study_add_field (ends, _ ("Step"), _ ("auto"));
  return self;
}

static void
fray_range_fields_class_init (FrayRangeFieldsClass *klass)
{
}

static void
fray_range_fields_init (FrayRangeFields *self)
{
}
