/* A study's result as widgets, and the actions that save or apply it. */
#include "app/balance/fray-result-view.h"

#include "app/balance/fray-audit-findings.h"
#include "app/balance/fray-chart-view.h"
#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-widgets.h"
#include "balance/fray-lab.h"
#include "base/fray-json.h"
#include "draw/charts/fray-report-charts.h"
#include "files/fray-file.h"

#include <glib/gi18n.h>

#define MOST_OPEN_ROWS 16
#define MOST_ROWS 200
#define BUTTON_HEIGHT 34
#define WIDEST_CELL 44 /* Characters. */

struct _FrayResultView {
  GtkBox parent_instance;
  FrayPack *pack;
  FrayValue *root, *result;
  GtkWidget *outdated;
};

G_DEFINE_FINAL_TYPE (FrayResultView, fray_result_view, GTK_TYPE_BOX)

static gboolean
is_current (FrayResultView *self)
{
  return fray_pack_get_root (self->pack) == self->root;
}

static void
on_edited (FrayResultView *self)
{
  g_autoptr (FrayValue) tuned = NULL;

  /* A pack that has taken the tuned values has become what was measured. */
  if (!is_current (self) && fray_value_get (self->result, "outcome"))
    tuned = fray_tune_apply (self->result, self->root, NULL);
  gboolean is_applied = tuned && fray_value_equal (tuned, fray_pack_get_root (self->pack));
  gtk_widget_set_visible (self->outdated, !is_current (self) && !is_applied);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "result.apply", is_current (self));
}

static void
open_battle (GtkWidget *widget, const char *action, GVariant *seed)
{
  gtk_widget_activate_action (widget, "win.watch-battle", "(ss)",
                              fray_value_get_string (FRAY_RESULT_VIEW (widget)->result, "encounter"),
                              g_variant_get_string (seed, NULL));
}

static void
apply (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayResultView *self = FRAY_RESULT_VIEW (widget);
  const char *path = fray_value_get_string (self->result, "path");
  g_autofree char *name = path ? fray_report_name_path (self->result, self->root, path) : NULL;
  g_autofree char *label = path ? g_strdup_printf (_ ("Tune %s"), name) : g_strdup (_ ("Tune Values"));
  g_autoptr (GError) error = NULL;
  FrayValue *root = fray_tune_apply (self->result, fray_pack_get_root (self->pack), &error);

  if (root)
    fray_pack_edit (self->pack, root, label);
  fray_dialogs_toast (widget, root ? _ ("Applied; Undo takes it back") : error->message);
}

/* @table is a position among the tables, or -1 for all as JSON. */
static void
on_file_chosen (GtkWidget *widget, GFile *file, gpointer table)
{
  FrayValue *result = FRAY_RESULT_VIEW (widget)->result;
  g_autoptr (GPtrArray) tables = fray_report_tables (result, NULL);
  g_autofree char *text = GPOINTER_TO_INT (table) < 0
                            ? fray_json_write (result)
                            : fray_figures_to_csv (tables->pdata[GPOINTER_TO_INT (table)]);
  g_autoptr (GError) error = NULL;

  if (file && !fray_file_replace (file, text, strlen (text), &error))
    fray_dialogs_error (widget, _ ("The Figures Were Not Saved"), error->message);
}

static void export(GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayValue *result = FRAY_RESULT_VIEW (widget)->result;
  int table = g_variant_get_int32 (parameter);
  const char *about =
    fray_value_get_string (result, fray_value_get (result, "encounter") ? "encounter" : "pack");
  g_autofree char *name =
    g_strconcat (about, "-", fray_value_get_string (result, "report"), table < 0 ? ".json" : ".csv", NULL);
  const FrayFileFilter filters[] = { { table < 0 ? "JSON" : "CSV", table < 0 ? "*.json" : "*.csv" },
                                     { NULL } };

  fray_dialogs_save (widget, _ ("Export the Figures"), name, filters, on_file_chosen,
                     GINT_TO_POINTER (table));
}

static GtkWidget *
act (GtkWidget *button, const char *action, GVariant *target)
{
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (button), target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  return button;
}

static void
add_headline (FrayResultView *self)
{
  g_autofree char *text = fray_report_headline (self->result, self->root);
  g_auto (GStrv) lines = g_strsplit (text, "\n", 2);
  GtkWidget *words = fray_box_add (self, fray_column_box_new (4));

  fray_box_add (words, fray_wrapped_label_new (lines[0], "title-2"));
  fray_box_add (words, fray_wrapped_label_new (lines[1], "dim-label"));
  self->outdated = fray_box_add (
    words, fray_wrapped_label_new (_ ("The pack has changed since this was measured."), "warning"));
}

static void
add_buttons (FrayResultView *self)
{
  static const char *const notables[][2] = { { "shortest", N_ ("Shortest Battle") },
                                             { "longest", N_ ("Longest Battle") },
                                             { "closest", N_ ("Closest Battle") } };
  const char *outcome = fray_value_get_string (self->result, "outcome");
  GtkWidget *buttons = fray_box_add (self, fray_row_box_new (6));

  /* In the buttons' place, so that the charts stay where they are when the study ends. */
  if (fray_value_get (self->result, "partial")) {
    gtk_widget_set_size_request (buttons, -1, BUTTON_HEIGHT);
    fray_box_add (buttons,
                  fray_label_new (_ ("Not finished: this is what has been measured so far."), "warning"));
    return;
  }
  if (g_strcmp0 (outcome, "reached") == 0)
    fray_widget_add_classes (
      fray_box_add (buttons, act (gtk_button_new_with_label (_ ("Apply")), "result.apply", NULL)),
      "suggested-action");
  if (g_strcmp0 (outcome, "unconfirmed") == 0 || g_strcmp0 (outcome, "conflict") == 0)
    fray_box_add (buttons, act (gtk_button_new_with_label (_ ("Apply the Nearest")), "result.apply", NULL));
  for (guint i = 0; i < G_N_ELEMENTS (notables); i++) {
    const char *seed = fray_value_get_string (
      fray_value_get (fray_value_get (self->result, "notable"), notables[i][0]), "seed");
    if (seed)
      fray_box_add (buttons, act (gtk_button_new_with_label (_ (notables[i][1])), "result.open",
                                  g_variant_new_string (seed)));
  }
  fray_box_add (
    buttons, act (gtk_button_new_with_label (_ ("Export JSON…")), "result.export", g_variant_new_int32 (-1)));
}

/* A wide chart has a line to itself, as has one that is alone. The rest go into the shorter of two columns,
 * so that each is as tall as it needs to be. */
static void
add_charts (FrayResultView *self)
{
  g_autoptr (GPtrArray) charts = fray_report_charts (self->result, self->root);
  GtkWidget *columns[2] = { NULL };
  int heights[2] = { 0 };

  fray_charts_drop_dull (charts);
  while (charts->len > 0) {
    FrayChart *chart = g_ptr_array_steal_index (charts, 0);
    gboolean has_no_neighbour = !columns[0] && (charts->len == 0 || fray_chart_is_wide (charts->pdata[0]));
    if (fray_chart_is_wide (chart) || has_no_neighbour) {
      fray_box_add (self, fray_chart_view_new (chart));
      continue;
    }
    if (!columns[0]) {
      GtkWidget *pair =
        fray_box_add (self, g_object_new (GTK_TYPE_BOX, "spacing", 12, "homogeneous", TRUE, NULL));
      columns[0] = fray_box_add (pair, fray_column_box_new (12));
      columns[1] = fray_box_add (pair, fray_column_box_new (12));
    }
    guint shorter = heights[1] < heights[0];
    heights[shorter] += fray_chart_get_height (chart) + BUTTON_HEIGHT;
    fray_box_add (columns[shorter], fray_chart_view_new (chart));
  }
}

/* Only once it is opened, since a long table is slow to lay out. */
static void
fill_table (GtkExpander *expander)
{
  const FrayFigures *figures = g_object_get_data (G_OBJECT (expander), "figures");
  guint rows = fray_figures_count_rows (figures);

  if (gtk_expander_get_child (expander))
    return;
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 24, "row-spacing", 4, "margin-start", 20,
                                "margin-top", 6, NULL);
  for (guint row = 0; row <= MIN (rows, MOST_ROWS); row++) {
    FRAY_VALUE_EACH (title, figures->titles) {
      g_autofree char *text =
        row ? fray_figures_show (figures, row - 1, title_index) : g_strdup (fray_value_string (title));
      gboolean is_text = figures->kinds->str[title_index] == 't';
      GtkWidget *label =
        (is_text ? fray_wrapped_label_new : fray_label_new) (text, row ? "numeric" : "dim-label");
      g_object_set (label, "xalign", is_text ? 0.0 : 1.0, "yalign", 0.0, "max-width-chars", WIDEST_CELL,
                    NULL);
      gtk_grid_attach (grid, label, title_index, row, 1, 1);
    }
  }
  if (rows > MOST_ROWS)
    gtk_grid_attach (grid, fray_label_new (_ ("Export the table for the rest."), "dim-label"), 0,
                     MOST_ROWS + 1, figures->kinds->len, 1);
  fray_expander_set_child (expander, GTK_WIDGET (grid));
}

static void
add_tables (FrayResultView *self)
{
  GPtrArray *tables = fray_report_tables (self->result, self->root);

  g_object_set_data_full (G_OBJECT (self), "tables", tables, (GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < tables->len; i++) {
    FrayFigures *figures = tables->pdata[i];
    if (!figures->title || fray_figures_count_rows (figures) == 0)
      continue;
    g_autofree char *name = g_strdup_printf (_ ("Export “%s” as CSV"), figures->title);
    GtkWidget *line = fray_box_add (self, fray_row_box_new (6));
    GtkWidget *expander =
      fray_box_add (line, g_object_new (GTK_TYPE_EXPANDER, "label-widget",
                                        fray_label_new (figures->title, "heading"), "hexpand", TRUE, NULL));
    fray_widget_set_name (expander, figures->title);
    g_object_set_data (G_OBJECT (expander), "figures", figures);
    g_signal_connect (expander, "notify::expanded", G_CALLBACK (fill_table), NULL);
    gtk_expander_set_expanded (GTK_EXPANDER (expander), fray_figures_count_rows (figures) <= MOST_OPEN_ROWS);
    gtk_widget_set_valign (fray_box_add (line, act (fray_icon_button_new ("document-save-symbolic", name),
                                                    "result.export", g_variant_new_int32 (i))),
                           GTK_ALIGN_START);
  }
}

GtkWidget *
fray_result_view_new (FrayPack *pack, FrayValue *root, FrayValue *result)
{
  FrayResultView *self =
    g_object_new (FRAY_TYPE_RESULT_VIEW, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12,
                  "margin-start", 18, "margin-end", 18, "margin-top", 18, "margin-bottom", 18, NULL);

  self->pack = g_object_ref (pack);
  self->root = fray_value_ref (root);
  self->result = fray_value_ref (result);
  add_headline (self);
  add_buttons (self);
  if (fray_value_length (fray_value_get (result, "findings")) > 0)
    fray_box_add (self, fray_audit_findings_new (result));
  add_charts (self);
  if (!fray_value_get (result, "partial"))
    add_tables (self);
  g_signal_connect_object (pack, "notify::root", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  on_edited (self);
  return GTK_WIDGET (self);
}

static void
fray_result_view_finalize (GObject *object)
{
  FrayResultView *self = FRAY_RESULT_VIEW (object);

  g_object_unref (self->pack);
  fray_value_unref (self->root);
  fray_value_unref (self->result);
  G_OBJECT_CLASS (fray_result_view_parent_class)->finalize (object);
}

static void
fray_result_view_class_init (FrayResultViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fray_result_view_finalize;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "result.open", "s", open_battle);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "result.apply", NULL, apply);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "result.export", "i", export);
}

static void
fray_result_view_init (FrayResultView *self)
{
}
