/* The Design page: the sidebar of tables, the table beside the inspector, and search. */
#include "app/design/fray-design-page-private.h"

#include "app/balance/fray-live-rate.h"
#include "app/design/fray-inspector.h"
#include "app/editing/fray-place-list.h"
#include "app/editing/fray-query.h"
#include "app/table/fray-import-window.h"
#include "app/table/fray-sheet-dialogs.h"
#include "app/table/fray-table-view.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-task.h"
#include "model/fray-search.h"

#include <glib/gi18n.h>

/* The sidebar. @share is how much of the width the grid takes at first: little where the inspector is the
 * work. */
static const struct {
  const char *key;
  double share;
  gboolean starts_group;
} tables[] = {
  { NULL },
  { "fighters", 0.67, TRUE },
  { "skills", 0.55 },
  { "effects", 0.5 },
  { "items", 0.5 },
  { "cards", 0.5 },
  { "encounters", 0.33 },
  { "stats", 0.6, TRUE },
  { "rules", 0.3 },
  { "strategies", 0.33 },
  { "tables", 0.4 },
  { "tests", 0.33 },
  { "choices", 0.5, TRUE },
  { "zones", 0.6 },
  { "records", 0.5 },
  { "events", 0.5 },
  { "queries", 0.5 },
  { "questions", 0.5 },
};

G_STATIC_ASSERT (G_N_ELEMENTS (tables) == N_SIDEBAR_LINES);

G_DEFINE_FINAL_TYPE (FrayDesignPage, fray_design_page, GTK_TYPE_BOX)

FrayEditor *
fray_design_page_get_editor (FrayDesignPage *self)
{
  return self->editor;
}

const char *
fray_design_page_get_encounter (FrayDesignPage *self)
{
  return self->encounter ? fray_row_get_id (self->encounter) : NULL;
}

/* The encounter that the cursor was last on; or else the one of its id, as after a reload; or else the first.
 */
static FrayRow *
find_encounter (FrayDesignPage *self)
{
  FrayPack *pack = fray_editor_get_pack (self->editor);
  FrayRow *at_cursor = fray_table_view_get_row (FRAY_TABLE_VIEW (self->view));

  if (!pack)
    return NULL;
  if (at_cursor && g_strcmp0 (tables[self->table].key, "encounters") == 0)
    return g_object_ref (at_cursor);
  if (self->encounter && fray_row_get_pack (self->encounter) == pack)
    return g_object_ref (self->encounter);

  FrayRowList *encounters = fray_pack_get_table (pack, "encounters");
  FrayRow *same = fray_row_list_lookup (encounters, fray_design_page_get_encounter (self));
  return same ? same : fray_row_list_dup_row (encounters, 0);
}

static void
update_encounter (FrayDesignPage *self)
{
  g_autoptr (FrayRow) encounter = find_encounter (self);

  g_set_object (&self->encounter, encounter);
  g_binding_group_set_source (self->encounter_bindings, encounter);
  if (!encounter)
    gtk_label_set_text (GTK_LABEL (self->run_label), "");
  fray_live_rate_follow (FRAY_LIVE_RATE (self->live_rate), self->editor,
                         fray_design_page_get_encounter (self));
}

static void
on_moved (FrayDesignPage *self)
{
  FrayPack *pack = fray_editor_get_pack (self->editor);
  FrayRow *row = fray_table_view_get_row (FRAY_TABLE_VIEW (self->view));

  if (pack && !tables[self->table].key)
    row = fray_pack_get_row (pack);
  update_encounter (self);
  fray_inspector_set_row (FRAY_INSPECTOR (self->inspector), row);
}

static void
update_middle (FrayDesignPage *self)
{
  gboolean searching = self->searching;
  gtk_stack_set_visible_child (GTK_STACK (self->middle), searching ? self->results_pane : self->view);
  gtk_widget_set_visible (self->middle, searching || tables[self->table].key);
}

static void
end_search (FrayDesignPage *self)
{
  fray_task_cancel_latest (self);
  self->searching = FALSE;
  update_middle (self);
}

static void
select_table (FrayDesignPage *self, guint table)
{
  int width = gtk_widget_get_width (self->paned);

  fray_editor_flush (self->editor);
  if (width > 0 && !self->needs_share && tables[self->table].key)
    self->shares[self->table] = (double) gtk_paned_get_position (GTK_PANED (self->paned)) / width;
  self->table = table;
  self->needs_share = width == 0;
  if (width > 0 && tables[table].key)
    fray_paned_set_position (GTK_PANED (self->paned), (int) (self->shares[table] * width + 0.5));
  gtk_list_box_select_row (GTK_LIST_BOX (self->sidebar),
                           gtk_list_box_get_row_at_index (GTK_LIST_BOX (self->sidebar), (int) table));
  fray_table_view_set_table (FRAY_TABLE_VIEW (self->view),
                             fray_editor_get_pack (self->editor) ? tables[table].key : NULL);
  end_search (self);
  on_moved (self);
}

/* The page has no width until it is first shown. */
static void
on_paned_sized (FrayDesignPage *self)
{
  int width = gtk_widget_get_width (self->paned);
  if (self->needs_share && width > 0) {
    self->needs_share = FALSE;
    fray_paned_set_position (GTK_PANED (self->paned), (int) (self->shares[self->table] * width));
  }
}

static gboolean
grab_focus (GtkWidget *widget)
{
  FrayDesignPage *self = FRAY_DESIGN_PAGE (widget);
  if (self->searching)
    return gtk_widget_grab_focus (self->search_entry);
  return tables[self->table].key ? gtk_widget_grab_focus (self->view)
                                 : gtk_widget_grab_focus (self->inspector);
}

static void
on_table_selected (FrayDesignPage *self, GtkListBoxRow *row)
{
  if (row && (guint) gtk_list_box_row_get_index (row) != self->table)
    select_table (self, gtk_list_box_row_get_index (row));
}

static gboolean
focus_later (gpointer self)
{
  gtk_widget_grab_focus (self);
  return G_SOURCE_REMOVE;
}

/* The list takes the focus itself after a click has been handled. */
static void
on_table_activated (FrayDesignPage *self)
{
  end_search (self);
  g_idle_add_full (G_PRIORITY_HIGH, focus_later, g_object_ref (self), g_object_unref);
}

static void
on_show (FrayDesignPage *self, const char *route)
{
  guint table = G_N_ELEMENTS (tables) - 1;

  while (table > 0 && !fray_route_within (route, tables[table].key))
    table--;
  select_table (self, table);
  if (table > 0 && fray_table_view_show (FRAY_TABLE_VIEW (self->view), route))
    gtk_widget_grab_focus (self->view);
  else
    fray_editor_reveal (self->editor, route);
}

/* The sidebar counts the rows of each of the pack's lists. */
static void
bind_lists (FrayDesignPage *self)
{
  FrayPack *pack = fray_editor_get_pack (self->editor);

  for (guint i = 1; i < G_N_ELEMENTS (tables); i++)
    g_binding_group_set_source (self->list_bindings[i],
                                pack ? fray_pack_get_table (pack, tables[i].key) : NULL);
}

/* The pack may be another object, after a reload. */
static void
on_changed (FrayDesignPage *self)
{
  /* They are of the pack as it was, and would slow down typing. The next check starts them again. */
  fray_design_status_stop_tests (self);
  bind_lists (self);
  update_encounter (self);
}

/* Marks the tables that have problems. */
static void
update_sidebar (FrayDesignPage *self)
{
  for (guint i = 1; i < G_N_ELEMENTS (tables); i++) {
    GtkWidget *count = gtk_widget_get_last_child (
      gtk_list_box_row_get_child (gtk_list_box_get_row_at_index (GTK_LIST_BOX (self->sidebar), (int) i)));
    GtkWidget *sign = gtk_widget_get_prev_sibling (count);
    const FrayProblem *problem = fray_editor_find_problem (self->editor, tables[i].key);

    g_object_set (sign, "visible", problem != NULL, "icon-name",
                  problem && problem->is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic", NULL);
    gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_ancestor (count, GTK_TYPE_LIST_BOX_ROW)),
                                    GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                    problem ? problem->message : _ (fray_schema_table (tables[i].key)->help),
                                    -1);
    fray_widget_set_class (sign, "error", problem && problem->is_error);
    fray_widget_set_class (sign, "warning", problem && !problem->is_error);
  }
}

static void
on_checked (FrayDesignPage *self)
{
  fray_design_status_run_tests (self);
  fray_design_status_update (self);
  update_sidebar (self);
}

static void
on_reset (FrayDesignPage *self)
{
  g_clear_object (&self->encounter);
  bind_lists (self);
  fray_design_status_forget_tests (self);
  fray_design_status_bind (self);
  fray_design_status_update (self);
  gtk_editable_set_text (GTK_EDITABLE (self->search_entry), "");
  select_table (self, 1);
}

static void
find_text (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const FrayQuery *query = data;

  if (!g_task_return_error_if_cancelled (task))
    g_task_return_pointer (task, fray_search (query->root, query->arguments[0]),
                           (GDestroyNotify) g_ptr_array_unref);
}

static void
on_searched (GObject *page, GAsyncResult *result, gpointer data)
{
  FrayDesignPage *self = FRAY_DESIGN_PAGE (page);
  g_autoptr (GPtrArray) found = g_task_propagate_pointer (G_TASK (result), NULL);

  fray_place_list_fill (self->results, fray_query_get_root (result), found, MOST_PLACES);
  update_middle (self);
  if (self->jump_to_result && found->len > 0)
    fray_editor_show (self->editor, ((FrayProblem *) found->pdata[0])->path);
}

static void
search (FrayDesignPage *self, gboolean jump)
{
  g_free (self->searched);
  self->searched = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->search_entry)));
  self->searching = *self->searched && fray_editor_get_pack (self->editor);
  self->jump_to_result = jump;
  if (!self->searching) {
    end_search (self);
    return;
  }
  g_autoptr (GTask) task = fray_task_new_latest (self, on_searched);
  fray_query_attach (task, fray_editor_get_root (self->editor), (const char *[]){ self->searched, NULL });
  fray_task_run (task, find_text);
}

/* The entry reports a change after a pause, by when Enter may have searched already. */
static void
on_search_changed (FrayDesignPage *self)
{
  if (g_strcmp0 (self->searched, gtk_editable_get_text (GTK_EDITABLE (self->search_entry))) != 0)
    search (self, FALSE);
}

static void
on_search_activated (FrayDesignPage *self)
{
  search (self, TRUE);
}

static void
on_search_stopped (FrayDesignPage *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->search_entry), "");
  end_search (self);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

gboolean
fray_design_page_import (FrayDesignPage *self, GFile *sheet)
{
  if (tables[self->table].key)
    fray_import_window_show (self->editor, GTK_WIDGET (self), tables[self->table].key, sheet);
  return tables[self->table].key != NULL;
}

void
fray_design_page_search (FrayDesignPage *self)
{
  gtk_widget_grab_focus (self->search_entry);
  gtk_editable_select_region (GTK_EDITABLE (self->search_entry), 0, -1);
  search (self, FALSE);
}

static void
on_refresh (FrayDesignPage *self)
{
  if (self->searching)
    search (self, FALSE);
}

static void
switch_table (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayDesignPage *self = FRAY_DESIGN_PAGE (widget);
  guint count = G_N_ELEMENTS (tables);
  select_table (self, (self->table + (g_str_has_suffix (action, "next-table") ? 1 : count - 1)) % count);
  gtk_widget_grab_focus (widget);
}

static void
switch_pane (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayDesignPage *self = FRAY_DESIGN_PAGE (widget);
  gtk_widget_grab_focus (gtk_widget_get_focus_child (self->paned) == self->middle ? self->inspector : widget);
}

/* The commands of the table work from anywhere on the page. */
static void
to_table (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayDesignPage *self = FRAY_DESIGN_PAGE (widget);
  const char *table = tables[self->table].key, *verb = strchr (action, '.') + 1;
  g_autofree char *own = g_strconcat ("table.", verb, NULL);

  if (!table)
    return;
  end_search (self);
  if (g_str_equal (verb, "import"))
    fray_sheet_dialogs_import (self->editor, widget, table);
  else if (g_str_equal (verb, "export"))
    fray_sheet_dialogs_export (self->editor, widget, table);
  else
    gtk_widget_activate_action (self->view, own, NULL);
}

static void
add_separator (GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
  if (tables[gtk_list_box_row_get_index (row)].starts_group && !gtk_list_box_row_get_header (row))
    gtk_list_box_row_set_header (row, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
}

static gboolean
count_to_text (GBinding *binding, const GValue *count, GValue *text, gpointer data)
{
  if (g_value_get_uint (count) > 0)
    g_value_take_string (text, g_strdup_printf ("%u", g_value_get_uint (count)));
  else
    g_value_set_static_string (text, "");
  return TRUE;
}

static void
fill_sidebar (FrayDesignPage *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (tables); i++) {
    const char *title = tables[i].key ? fray_schema_table_title (tables[i].key) : _ ("Game");
    GtkWidget *box = fray_row_box_new (6);
    gtk_widget_set_hexpand (fray_box_add (box, fray_label_new (title, NULL)), TRUE);
    fray_box_add (box, g_object_new (GTK_TYPE_IMAGE, "pixel-size", 12, "visible", FALSE, "accessible-role",
                                     GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
    GtkWidget *count =
      fray_box_add (box, fray_widget_add_classes (gtk_label_new (""), "count caption numeric"));
    self->list_bindings[i] = g_binding_group_new ();
    g_binding_group_bind_full (self->list_bindings[i], "n-items", count, "label", G_BINDING_SYNC_CREATE,
                               count_to_text, NULL, NULL, NULL);
    gtk_list_box_append (GTK_LIST_BOX (self->sidebar), box);
    fray_widget_set_name (gtk_widget_get_parent (box), title);
    gtk_widget_set_tooltip_text (gtk_widget_get_parent (box),
                                 tables[i].key ? _ (fray_schema_table (tables[i].key)->help)
                                               : _ ("The pack’s name, languages and constants"));
    self->shares[i] = tables[i].share;
  }
  fray_list_box_leave_by_tab (self->sidebar);
  gtk_list_box_set_header_func (GTK_LIST_BOX (self->sidebar), add_separator, NULL, NULL);
}

static void
dispose (GObject *object)
{
  FrayDesignPage *self = FRAY_DESIGN_PAGE (object);
  fray_task_cancel_latest (self);
  if (self->editor) {
    fray_design_status_stop_tests (self);
    fray_place_list_bind (self->problems, NULL, NULL);
  }
  g_clear_object (&self->editor);
  g_clear_object (&self->encounter);
  g_clear_object (&self->encounter_bindings);
  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    g_clear_object (&self->list_bindings[i]);
  g_clear_pointer (&self->tested, fray_value_unref);
  g_clear_object (&self->listed);
  g_clear_object (&self->problem_lists);
  g_clear_object (&self->failures);
  g_clear_pointer (&self->searched, g_free);
  G_OBJECT_CLASS (fray_design_page_parent_class)->dispose (object);
}

static void
fray_design_page_class_init (FrayDesignPageClass *klass)
{
  static const struct {
    const char *action;
    GtkWidgetActionActivateFunc run;
    guint key;
    GdkModifierType modifiers;
  } actions[] = {
    { "design.next-problem", fray_design_status_next_problem, GDK_KEY_F4 },
    { "design.next-table", switch_table, GDK_KEY_Page_Down, GDK_ALT_MASK },
    { "design.previous-table", switch_table, GDK_KEY_Page_Up, GDK_ALT_MASK },
    { "design.switch-pane", switch_pane, GDK_KEY_F7 },
    { "design.add", to_table, GDK_KEY_n, GDK_CONTROL_MASK },
    { "design.filter", to_table, GDK_KEY_f, GDK_CONTROL_MASK },
    { "design.import", to_table, GDK_KEY_i, GDK_CONTROL_MASK },
    { "design.export", to_table, GDK_KEY_e, GDK_CONTROL_MASK },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = dispose;
  widget_class->grab_focus = grab_focus;
  widget_class->focus = fray_widget_focus_children;
  g_type_ensure (FRAY_TYPE_LIVE_RATE);
  gtk_widget_class_set_template_from_resource (widget_class, "/fray/ui/fray-design-page.ui");
  gtk_widget_class_bind_template_child (widget_class, FrayDesignPage, search_entry);
  gtk_widget_class_bind_template_child (widget_class, FrayDesignPage, sidebar);
  gtk_widget_class_bind_template_child (widget_class, FrayDesignPage, paned);
  gtk_widget_class_bind_template_child (widget_class, FrayDesignPage, problems_toggle);
  gtk_widget_class_bind_template_child (widget_class, FrayDesignPage, problems_icon);
  gtk_widget_class_bind_template_child (widget_class, FrayDesignPage, problems_label);
  gtk_widget_class_bind_template_child (widget_class, FrayDesignPage, first_problem);
  gtk_widget_class_bind_template_child (widget_class, FrayDesignPage, problems_pane);
  gtk_widget_class_bind_template_child (widget_class, FrayDesignPage, run_label);
  gtk_widget_class_bind_template_child (widget_class, FrayDesignPage, live_rate);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_table_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_table_activated);
  gtk_widget_class_bind_template_callback (widget_class, fray_design_status_toggled);
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++) {
    gtk_widget_class_install_action (widget_class, actions[i].action, NULL, actions[i].run);
    gtk_widget_class_add_binding_action (widget_class, actions[i].key, actions[i].modifiers,
                                         actions[i].action, NULL);
  }
}

static void
fray_design_page_init (FrayDesignPage *self)
{
  self->editor = fray_editor_new ();
  self->failures = g_list_store_new (FRAY_TYPE_PROBLEM);
  self->problem_lists = g_list_store_new (G_TYPE_LIST_MODEL);
  g_list_store_append (self->problem_lists, self->failures);
  self->listed =
    G_LIST_MODEL (gtk_flatten_list_model_new (G_LIST_MODEL (g_object_ref (self->problem_lists))));
  self->needs_share = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  fill_sidebar (self);
  self->encounter_bindings = g_binding_group_new ();
  g_binding_group_bind (self->encounter_bindings, "name", self->run_label, "label", G_BINDING_SYNC_CREATE);

  self->view = fray_table_view_new (self->editor);
  self->inspector = fray_inspector_new (self->editor);
  self->results = fray_place_list_new (_ ("Search Results"), _ ("Nothing found"));
  self->results_pane =
    fray_widget_add_classes (g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->results,
                                           "hscrollbar-policy", GTK_POLICY_NEVER, NULL),
                             "view");
  GtkWidget *problems_box = fray_column_box_new (0);
  self->problems =
    fray_box_add (problems_box, fray_place_list_new (_ ("Problems"), _ ("The pack is ready to run")));
  gtk_widget_set_vexpand (self->problems, TRUE);
  gtk_widget_set_vexpand (self->problems_pane, FALSE);
  self->more_problems = fray_box_add (problems_box, fray_label_new (NULL, "dim-label toolbar"));
  self->middle = gtk_stack_new ();
  gtk_stack_add_child (GTK_STACK (self->middle), self->view);
  gtk_stack_add_child (GTK_STACK (self->middle), self->results_pane);
  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (self->problems_pane), problems_box);
  g_object_set (self->paned, "start-child", self->middle, "end-child", self->inspector, NULL);

  g_signal_connect_object (self->paned, "notify::max-position", G_CALLBACK (on_paned_sized), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->view, "moved", G_CALLBACK (on_moved), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (fray_design_status_run_tests), NULL);
  g_signal_connect (self, "unmap", G_CALLBACK (fray_design_status_stop_tests), NULL);
  fray_editor_follow (self->editor, "changed", self, G_CALLBACK (on_changed));
  fray_editor_follow (self->editor, "changed", self, G_CALLBACK (fray_design_status_update_icon));
  fray_editor_follow (self->editor, "reset", self, G_CALLBACK (on_reset));
  fray_editor_follow (self->editor, "reloaded", self, G_CALLBACK (fray_design_status_bind));
  fray_editor_follow (self->editor, "refresh", self, G_CALLBACK (on_refresh));
  fray_editor_follow (self->editor, "checked", self, G_CALLBACK (on_checked));
  fray_editor_follow (self->editor, "show", self, G_CALLBACK (on_show));
}

GtkWidget *
fray_design_page_new (void)
{
  return g_object_new (FRAY_TYPE_DESIGN_PAGE, NULL);
}
