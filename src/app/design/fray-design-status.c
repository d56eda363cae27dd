/* The Design page's status bar and its list: the pack's problems, and the tests that fail. */
#include "app/design/fray-design-page-private.h"

#include "app/editing/fray-place-list.h"
#include "app/editing/fray-query.h"
#include "app/editing/fray-test-job.h"
#include "app/table/fray-table-view.h"
#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-task.h"

#include <glib/gi18n.h>

void
fray_design_status_bind (FrayDesignPage *self)
{
  FrayPack *pack = fray_editor_get_pack (self->editor);
  gpointer problems = pack ? fray_pack_get_problems (pack) : NULL;
  guint n_before_failures = g_list_model_get_n_items (G_LIST_MODEL (self->problem_lists)) - 1;

  g_list_store_splice (self->problem_lists, 0, n_before_failures, &problems, pack ? 1 : 0);
}

static guint
count_listed (FrayDesignPage *self)
{
  return g_list_model_get_n_items (self->listed);
}

/* The open list shows the problems. While it is closed, the first one stands beside its button. */
static void
update_problems_summary (FrayDesignPage *self)
{
  g_autoptr (FrayProblem) first = g_list_model_get_item (self->listed, 0);
  guint rest = count_listed (self) - MIN (count_listed (self), MOST_PLACES);
  g_autofree char *rest_text = fray_place_list_describe_rest (rest);

  g_object_set (self->more_problems, "visible", rest > 0, "label", rest_text, NULL);
  fray_container_clear (self->first_problem);
  if (first && !gtk_widget_get_visible (self->problems_pane)) {
    g_autofree char *where = fray_route_describe (fray_editor_get_root (self->editor), first->path);
    g_autofree char *text = g_strdup_printf ("%s: %s", where, first->message);
    GtkWidget *button = fray_box_add (
      self->first_problem, g_object_new (GTK_TYPE_BUTTON, "child", fray_label_new (text, "dim-label"),
                                         "has-frame", FALSE, "tooltip-text", text, NULL));
    fray_widget_set_name (button, text);
    gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", first->path);
    gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.show-place");
  }
}

/* A closed list has no rows to keep up. */
void
fray_design_status_toggled (FrayDesignPage *self)
{
  gboolean open = gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->problems_toggle));
  g_autoptr (GtkSliceListModel) first_ones = NULL;

  if (open)
    first_ones = gtk_slice_list_model_new (g_object_ref (self->listed), 0, MOST_PLACES);
  fray_place_list_bind (self->problems, self->editor, G_LIST_MODEL (first_ones));
  gtk_widget_set_visible (self->problems_pane, open);
  update_problems_summary (self);
}

/* The tick waits for the tests of the very pack that is being edited. */
void
fray_design_status_update_icon (FrayDesignPage *self)
{
  FrayValue *root = fray_editor_get_root (self->editor);
  gboolean untested = fray_value_length (fray_value_get (root, "tests")) > 0 && self->tested != root;
  const char *icon = "object-select-symbolic", *style = "success", *name = _ ("All is well");

  if (fray_editor_has_errors (self->editor)) {
    icon = "dialog-error-symbolic";
    style = "error";
    name = _ ("The pack cannot run");
  } else if (count_listed (self) > 0) {
    icon = "dialog-warning-symbolic";
    style = "warning";
    name = _ ("Something needs a look");
  } else if (!fray_editor_get_rules (self->editor) || untested) {
    icon = "content-loading-symbolic";
    style = "dim-label";
    name = _ ("Checking…");
  }
  gtk_image_set_from_icon_name (GTK_IMAGE (self->problems_icon), icon);
  gtk_widget_set_css_classes (self->problems_icon, (const char *[]){ style, NULL });
  fray_widget_set_name (self->problems_icon, name);
}

void
fray_design_status_update (FrayDesignPage *self)
{
  guint failures = g_list_model_get_n_items (G_LIST_MODEL (self->failures));
  guint problems = count_listed (self) - failures;
  g_autoptr (GString) text = g_string_new (NULL);

  if (problems > 0)
    g_string_append_printf (text, ngettext ("%u problem", "%u problems", problems), problems);
  if (problems > 0 && failures > 0)
    g_string_append (text, " · ");
  if (failures > 0)
    g_string_append_printf (text, ngettext ("%u test fails", "%u tests fail", failures), failures);
  if (text->len == 0)
    g_string_append (text, fray_editor_get_rules (self->editor) ? _ ("No problems") : _ ("Checking…"));
  gtk_label_set_text (GTK_LABEL (self->problems_label), text->str);
  fray_widget_set_name (self->problems_toggle, text->str);
  fray_design_status_update_icon (self);
  self->next_problem = 0;
  update_problems_summary (self);
}

/* The page's own task is its search, so that of the tests belongs to the icon. */
void
fray_design_status_stop_tests (FrayDesignPage *self)
{
  fray_task_cancel_latest (self->problems_icon);
}

void
fray_design_status_forget_tests (FrayDesignPage *self)
{
  fray_design_status_stop_tests (self);
  g_clear_pointer (&self->tested, fray_value_unref);
  g_list_store_remove_all (self->failures);
  fray_table_view_set_test_results (FRAY_TABLE_VIEW (self->view), NULL, NULL);
}

static void
on_tested (GObject *icon, GAsyncResult *result, gpointer data)
{
  FrayDesignPage *self =
    FRAY_DESIGN_PAGE (gtk_widget_get_ancestor (GTK_WIDGET (icon), FRAY_TYPE_DESIGN_PAGE));
  g_autoptr (FrayValue) report = g_task_propagate_pointer (G_TASK (result), NULL);
  FrayValue *results = fray_value_get (report, "tests");
  g_autoptr (GPtrArray) failures = fray_test_job_list_failures (fray_query_get_root (result), results);
  guint n_before = g_list_model_get_n_items (G_LIST_MODEL (self->failures));

  fray_value_unref (self->tested);
  self->tested = fray_value_ref (fray_query_get_root (result));
  fray_table_view_set_test_results (FRAY_TABLE_VIEW (self->view), self->tested, results);
  /* What is the same is left alone, since someone may be in it. */
  if (n_before == 0 && failures->len == 0) {
    fray_design_status_update_icon (self);
    return;
  }
  g_list_store_splice (self->failures, 0, n_before, failures->pdata, failures->len);
  fray_design_status_update (self);
}

/* Of the pack that was last checked. Until they end, the last failures stay listed. */
void
fray_design_status_run_tests (FrayDesignPage *self)
{
  FrayRules *rules = fray_editor_get_rules (self->editor);
  FrayValue *pack = rules ? fray_rules_get_pack (rules) : NULL;

  fray_design_status_stop_tests (self);
  if (fray_value_length (fray_value_get (pack, "tests")) == 0 || fray_editor_has_errors (self->editor))
    fray_design_status_forget_tests (self);
  else if (pack != self->tested && gtk_widget_get_mapped (GTK_WIDGET (self)))
    fray_test_job_start (self->problems_icon, pack, on_tested);
}

void
fray_design_status_rerun_tests (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayDesignPage *self = FRAY_DESIGN_PAGE (widget);

  fray_editor_flush (self->editor);
  if (fray_editor_has_errors (self->editor))
    fray_dialogs_toast (widget, _ ("The tests run when the pack has no errors"));
  fray_design_status_forget_tests (self);
  fray_design_status_update (self);
  fray_design_status_run_tests (self);
}

void
fray_design_status_next_problem (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayDesignPage *self = FRAY_DESIGN_PAGE (widget);

  if (count_listed (self) == 0)
    return;

  g_autoptr (FrayProblem) problem =
    g_list_model_get_item (self->listed, self->next_problem++ % count_listed (self));
  fray_editor_show (self->editor, problem->path);
}
