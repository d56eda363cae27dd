/* The editor of one growth curve: a choice of its kind, and then a formula, or points on a chart.
 *
 * A fighter's curve begins at the number in its row, so the chart's first point edits that. A stat's own
 * curve is in multiples of each fighter's number, which are shown as percentages. */
#include "app/form/fray-form-levels.h"

#include "app/widgets/fray-curve-chart.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>
#include <math.h>

#define USUAL_GAIN 0.05 /* Of the value at level 1, for each level of a new curve. */
#define USUAL_TOP 50

typedef struct {
  FrayBinding *binding;
  gboolean is_default; /* It is a stat's own curve. */
  GtkWidget *kind, *formula, *point, *hint;
  FrayCurveChart *chart;
  GArray *line; /* As last shown, or NULL. */
} Curve;

static Curve *
curve_of (GtkWidget *widget)
{
  return g_object_get_data (G_OBJECT (widget), "curve");
}

static void
curve_free (gpointer data)
{
  g_clear_pointer (&((Curve *) data)->line, g_array_unref);
  g_free (data);
}

/* The row of the stat that grows. */
static FrayValue *
find_stat (Curve *self)
{
  if (self->is_default)
    return fray_row_get_value (self->binding->row);
  return fray_value_find (fray_value_get (fray_binding_root (self->binding), "stats"),
                          fray_route_last (self->binding->path));
}

/* The route of the fighter's own number for that stat. */
static char *
dup_number_route (Curve *self)
{
  g_autofree char *row = fray_row_dup_route (self->binding->row);
  return g_strjoin (".", row, "stats", fray_route_last (self->binding->path), NULL);
}

/* The value at level 1, unless a point gives another. */
static double
get_first_value (Curve *self)
{
  if (self->is_default)
    return 100;

  g_autofree char *route = dup_number_route (self);
  FrayValue *own = fray_editor_get (self->binding->editor, route);
  return fray_value_number (own ? own : fray_value_get (find_stat (self), "default"), 0);
}

/* Points. */

static int
compare_points (gconstpointer a, gconstpointer b)
{
  return (int) ((const FrayChartPoint *) a)->level - (int) ((const FrayChartPoint *) b)->level;
}

static GArray *
read_points (Curve *self)
{
  FrayValue *curve = fray_binding_value (self->binding);
  GArray *points = g_array_new (FALSE, FALSE, sizeof (FrayChartPoint));

  if (fray_value_kind (curve) != FRAY_VALUE_MAP)
    return points;
  if (!fray_value_get (curve, "1"))
    g_array_append_vals (points, &(FrayChartPoint){ 1, get_first_value (self) }, 1);
  FRAY_VALUE_EACH (value, curve) {
    int level = fray_path_position (fray_value_key_at (curve, value_index));
    double number = fray_value_number (value, 0);
    if (level > 0)
      g_array_append_vals (
        points, &(FrayChartPoint){ level, self->is_default ? round (number * 1e8) / 1e6 : number }, 1);
  }
  g_array_sort (points, compare_points);
  return points;
}

static void
put_point (Curve *self, FrayValue *curve, FrayChartPoint point)
{
  char level[G_ASCII_DTOSTR_BUF_SIZE], number[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *percentage = g_strconcat (fray_number_format (point.value, number), "%", NULL);

  fray_value_put (curve, fray_number_format (point.level, level),
                  self->is_default ? fray_value_new_string (percentage)
                                   : fray_value_new_number (point.value));
}

static void
on_edited (Curve *self)
{
  FrayBinding *binding = self->binding;
  const GArray *points = fray_curve_chart_get_points (self->chart);
  FrayChartPoint first = g_array_index (points, FrayChartPoint, 0);

  if (!fray_binding_is_in_pack (binding))
    return;

  FrayValue *old = fray_binding_value (binding), *curve = fray_value_new_map ();
  gboolean has_moved = first.value != get_first_value (self);
  gboolean has_own_first = fray_value_get (old, "1") || (self->is_default && has_moved);
  for (guint i = !has_own_first; i < points->len; i++)
    put_point (self, curve, g_array_index (points, FrayChartPoint, i));
  FRAY_VALUE_EACH (value, old)
    if (fray_key_is_users (fray_value_key_at (old, value_index)))
      fray_value_put (curve, fray_value_key_at (old, value_index), fray_value_ref (value));

  g_autoptr (FrayValue) root =
    fray_path_set (fray_binding_root (binding), fray_binding_route (binding), curve, NULL);
  if (root && has_moved && !has_own_first) {
    g_autofree char *route = dup_number_route (self);
    g_autoptr (FrayValue) with_curve = g_steal_pointer (&root);
    root = fray_path_set (with_curve, route, fray_value_new_number (first.value), NULL);
  }
  fray_editor_edit (binding->editor, g_steal_pointer (&root), _ ("Change a curve"));
}

/* An entry for the selected point, so that its value can be typed. */
static void
show_selected (Curve *self)
{
  FrayBinding *binding = self->binding;
  const FrayChartPoint *point = fray_curve_chart_get_selected (self->chart);

  gtk_widget_set_visible (self->point, point != NULL);
  if (!point || !fray_binding_is_in_pack (binding))
    return;

  gboolean is_the_rows =
    point->level == 1 && !self->is_default && !fray_value_get (fray_binding_value (binding), "1");
  g_autofree char *route = is_the_rows
                             ? dup_number_route (self)
                             : g_strdup_printf ("%s.%u", fray_binding_route (binding), point->level);
  if (!fray_binding_is_stale (binding, route))
    return;

  g_autofree char *title = g_strdup_printf (_ ("At level %u"), point->level);
  fray_container_clear (self->point);
  fray_box_add (self->point, fray_form_line_new (title, NULL,
                                                 fray_form_entry_new (binding->editor, route, title,
                                                                      &(FrayInputKind){ FRAY_FIELD_NUMBER },
                                                                      NULL, FALSE)));
}

/* Kinds of curve. */

/* What it gains with each level, on average; or if it does not grow yet, a usual amount. */
static double
find_gain (Curve *self)
{
  double first = get_first_value (self), gain = 0;

  if (self->line && self->line->len > 1)
    gain = (g_array_index (self->line, double, self->line->len - 1) - first) / (self->line->len - 1);
  if (gain == 0)
    gain = first != 0 ? first * USUAL_GAIN : 1;
  return first == floor (first) && fabs (gain) >= 1 ? round (gain) : round (gain * 1000) / 1000;
}

static FrayValue *
formula_new (Curve *self)
{
  char gain[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *text = NULL;

  fray_number_format (find_gain (self), gain);
  if (self->is_default)
    text = g_strdup_printf ("value + %s%% * value * (level - 1)", gain);
  else
    text = g_strdup_printf ("value + %s * (level - 1)", gain);
  return fray_value_new_string (text);
}

static FrayValue *
points_new (Curve *self)
{
  FrayValue *curve = fray_value_new_map ();
  double first = get_first_value (self), value = first + find_gain (self) * (USUAL_TOP - 1);

  put_point (
    self, curve,
    (FrayChartPoint){ USUAL_TOP, first == floor (first) ? round (value) : round (value * 1000) / 1000 });
  return curve;
}

static void
on_kind_picked (GtkWidget *button, const char *id, gpointer data)
{
  Curve *self = data;
  FrayBinding *binding = self->binding;
  FrayValue *old = fray_binding_value (binding);
  gboolean has_points = fray_value_kind (old) == FRAY_VALUE_MAP;
  g_autofree char *parent = fray_route_parent (fray_binding_route (binding));

  if (g_str_equal (id, "points") && !has_points) {
    fray_binding_set (binding, points_new (self));
  } else if (g_str_equal (id, "formula") && (!old || has_points)) {
    fray_binding_set (binding, formula_new (self));
  } else if (g_str_equal (id, "none") && old) {
    gboolean is_the_last =
      !self->is_default && fray_value_length (fray_editor_get (binding->editor, parent)) == 1;
    fray_editor_set (binding->editor, is_the_last ? parent : fray_binding_route (binding), NULL);
  } else if (g_str_equal (id, "everyone")) {
    g_autofree char *path = g_strjoin (".", "stats", fray_row_value_id (find_stat (self)), "growth", NULL);
    fray_editor_show (binding->editor, path);
  }
}

static const char *
name_no_curve (Curve *self)
{
  if (!self->is_default && fray_value_get (find_stat (self), "growth"))
    return _ ("The stat’s curve");
  return _ ("No growth");
}

static void
on_kind_clicked (Curve *self, GtkWidget *button)
{
  GPtrArray *options = fray_options_new ();

  fray_editor_flush (self->binding->editor);
  fray_options_add (options, "points", _ ("Points"), _ ("Drag its value at some levels on a chart"));
  fray_options_add (options, "formula", _ ("Formula"),
                    _ ("Work it out from “level” and its “value” at level 1"));
  fray_options_add (options, "none", name_no_curve (self), NULL);
  if (!self->is_default)
    fray_options_add (options, "everyone", _ ("One curve for every fighter…"),
                      _ ("Go to the stat’s own curve"));
  fray_picker_show (button, NULL, _ ("Curve"), options, FRAY_NEW_NAMES_NONE, on_kind_picked, self);
}

static void
refresh (FrayBinding *binding)
{
  Curve *self = curve_of (binding->widget);
  FrayValue *curve = fray_binding_value (binding);
  gboolean has_points = fray_value_kind (curve) == FRAY_VALUE_MAP, has_formula = curve && !has_points;
  g_autoptr (GArray) points = read_points (self);
  const char *kind = has_points ? _ ("Points") : _ ("Formula");

  gtk_label_set_text (GTK_LABEL (self->kind), curve ? kind : name_no_curve (self));
  if (!has_formula)
    fray_container_clear (self->formula);
  else if (!gtk_widget_get_first_child (self->formula))
    fray_box_add (self->formula,
                  fray_form_entry_new (binding->editor, fray_binding_route (binding), _ ("Growth formula"),
                                       &(FrayInputKind){ FRAY_FIELD_FORMULA }, NULL, FALSE));
  gtk_widget_set_visible (self->formula, has_formula);
  gtk_widget_set_visible (GTK_WIDGET (self->chart), curve || fray_value_get (find_stat (self), "growth"));
  gtk_widget_set_visible (self->hint, has_points);
  fray_curve_chart_set_points (self->chart, points);
  show_selected (self);

  /* A formula's entry shows its own problem. */
  const FrayProblem *problem =
    has_points ? fray_editor_find_problem (binding->editor, fray_binding_route (binding)) : NULL;
  gtk_label_set_text (
    GTK_LABEL (self->hint),
    problem ? problem->message
            : _ ("Drag a point, or click to add one. The arrow keys, Insert and Delete work too."));
  fray_widget_set_class (self->hint, "dim-label", !problem);
  fray_widget_set_class (self->hint, "warning", problem != NULL);
}

void
fray_form_curve_show (GtkWidget *widget, GArray *line, guint level)
{
  Curve *self = curve_of (widget);

  g_clear_pointer (&self->line, g_array_unref);
  self->line = g_array_ref (line);
  fray_curve_chart_set_line (self->chart, line);
  fray_curve_chart_mark_level (self->chart, level);
}

GtkWidget *
fray_form_curve_new (FrayEditor *editor, const char *route)
{
  GtkWidget *widget = fray_column_box_new (4);
  Curve *self = g_new0 (Curve, 1);

  g_object_set_data_full (G_OBJECT (widget), "curve", self, curve_free);
  self->binding = fray_binding_new (widget, editor, route, NULL, NULL);
  self->binding->shows_whole_pack = self->binding->shows_problems = TRUE;
  self->is_default = fray_route_within (route, "stats");
  self->kind = fray_label_new (NULL, NULL);

  GtkWidget *button = fray_choice_button_new (self->kind, _ ("Curve"));
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_kind_clicked), self);
  fray_box_add (widget, fray_form_line_new (_ ("Curve"), NULL, button));
  self->formula = fray_box_add (widget, fray_column_box_new (0));
  self->chart = FRAY_CURVE_CHART (fray_box_add (widget, fray_curve_chart_new (self->is_default ? "%" : "")));
  fray_widget_set_name (self->chart, _ ("Growth chart"));
  g_signal_connect_swapped (self->chart, "edited", G_CALLBACK (on_edited), self);
  g_signal_connect_swapped (self->chart, "selected", G_CALLBACK (show_selected), self);
  self->hint = fray_box_add (widget, fray_wrapped_label_new (NULL, "caption"));
  self->point = fray_box_add (widget, fray_column_box_new (0));
  return fray_binding_start (self->binding, refresh);
}
