/* The Design page: the sidebar of tables, the table beside the inspector, and search. */
#include "app/design/fray-design-page-private.h"

#include "app/balance/fray-live-rate.h"
#include "app/design/fray-inspector.h"
#include "app/design/fray-language-button.h"
#include "app/design/fray-marking-window.h"
#include "app/design/fray-sidebar.h"
#include "app/editing/fray-place-list.h"
#include "app/editing/fray-query.h"
#include "app/kit/fray-recipe-button.h"
#include "app/table/fray-import-window.h"
#include "app/table/fray-sheet-dialogs.h"
#include "app/table/fray-table-view.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-task.h"
#include "model/fray-search.h"

#include <glib/gi18n.h>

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

/* The encounter or campaign that the cursor was last on; or else the one of its id, as after a reload; or
 * else the first encounter. */
static FrayRow *
find_encounter (FrayDesignPage *self)
{
  FrayPack *pack = fray_editor_get_pack (self->editor);
  FrayRow *at_cursor = fray_table_view_get_row (FRAY_TABLE_VIEW (self->view));

  if (!pack)
    return NULL;
  if (at_cursor && (g_strcmp0 (self->table, "encounters") == 0 || g_strcmp0 (self->table, "campaigns") == 0))
    return g_object_ref (at_cursor);
  if (self->encounter && fray_row_get_pack (self->encounter) == pack)
    return g_object_ref (self->encounter);

  FrayRowList *encounters = fray_pack_get_table (pack, "encounters");
  FrayRow *same = fray_row_list_lookup (encounters, fray_design_page_get_encounter (self));
  if (!same)
    same =
      fray_row_list_lookup (fray_pack_get_table (pack, "campaigns"), fray_design_page_get_encounter (self));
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

  if (pack && !self->table)
    row = fray_pack_get_row (pack);
  update_encounter (self);
  fray_inspector_set_row (FRAY_INSPECTOR (self->inspector), row);
}

static void
update_middle (FrayDesignPage *self)
{
  gboolean searching = self->searching;
  gtk_stack_set_visible_child (GTK_STACK (self->middle), searching ? self->results_pane : self->view);
  gtk_widget_set_visible (self->middle, searching || self->table);
}

static void
end_search (FrayDesignPage *self)
{
  fray_task_cancel_latest (self);
  self->searching = FALSE;
  update_middle (self);
}

/* How many thousandths of the width the grid takes: at first, little where the inspector is the work. */
static int
get_share (FrayDesignPage *self)
{
  static const struct {
    const char *table;
    int share;
  } first_shares[] = {
    { "fighters", 670 }, { "skills", 550 },     { "encounters", 330 }, { "campaigns", 330 }, { "stats", 600 },
    { "rules", 300 },    { "strategies", 330 }, { "tables", 400 },     { "tests", 600 },     { "zones", 600 },
  };

  if (g_hash_table_contains (self->shares, self->table))
    return GPOINTER_TO_INT (g_hash_table_lookup (self->shares, self->table));
  for (guint i = 0; i < G_N_ELEMENTS (first_shares); i++)
    if (g_str_equal (first_shares[i].table, self->table))
      return first_shares[i].share;
  return 500;
}

/* The page has no width until it is first shown. */
static void
share_width (FrayDesignPage *self)
{
  int width = gtk_widget_get_width (self->paned);

  if (!self->needs_share || width == 0 || !self->table)
    return;
  self->needs_share = FALSE;
  fray_paned_set_position (GTK_PANED (self->paned), (get_share (self) * width + 500) / 1000);
}

static void
select_table (FrayDesignPage *self, const char *table)
{
  int width = gtk_widget_get_width (self->paned);

  fray_editor_flush (self->editor);
  if (width > 0 && !self->needs_share && self->table) {
    int share = (1000 * gtk_paned_get_position (GTK_PANED (self->paned)) + width / 2) / width;
    g_hash_table_insert (self->shares, (gpointer) self->table, GINT_TO_POINTER (share));
  }
  fray_sidebar_set_table (FRAY_SIDEBAR (self->sidebar), table);
  self->table = fray_sidebar_get_table (FRAY_SIDEBAR (self->sidebar));
  self->needs_share = TRUE;
  share_width (self);
  fray_table_view_set_table (FRAY_TABLE_VIEW (self->view),
                             fray_editor_get_pack (self->editor) ? self->table : NULL);
  end_search (self);
  on_moved (self);
}

static gboolean
grab_focus (GtkWidget *widget)
{
  FrayDesignPage *self = FRAY_DESIGN_PAGE (widget);
  if (self->searching)
    return gtk_widget_grab_focus (self->search_entry);
  return self->table ? gtk_widget_grab_focus (self->view) : gtk_widget_grab_focus (self->inspector);
}

static void
on_table_selected (FrayDesignPage *self)
{
  select_table (self, fray_sidebar_get_table (FRAY_SIDEBAR (self->sidebar)));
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
  g_autofree char *key = g_strndup (route, strcspn (route, "."));

  select_table (self, key);
  if (self->table && fray_table_view_show (FRAY_TABLE_VIEW (self->view), route))
    gtk_widget_grab_focus (self->view);
  else
    fray_editor_reveal (self->editor, route);
}

/* The pack may be another object, after a reload. */
static void
on_changed (FrayDesignPage *self)
{
  /* They are of the pack as it was, and would slow down typing. The next check starts them again. */
  fray_design_status_stop_tests (self);
  update_encounter (self);
}

static void
on_checked (FrayDesignPage *self)
{
  fray_design_status_run_tests (self);
  fray_design_status_update (self);
}

static void
on_reset (FrayDesignPage *self)
{
  g_clear_object (&self->encounter);
  fray_design_status_forget_tests (self);
  fray_design_status_bind (self);
  fray_design_status_update (self);
  gtk_editable_set_text (GTK_EDITABLE (self->search_entry), "");
  select_table (self, "fighters");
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
  if (self->table)
    fray_import_window_show (self->editor, GTK_WIDGET (self), self->table, sheet);
  return self->table != NULL;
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
  int direction = g_str_has_suffix (action, "next-table") ? 1 : -1;

  select_table (self, fray_sidebar_get_neighbour (FRAY_SIDEBAR (self->sidebar), direction));
  gtk_widget_grab_focus (widget);
}

static void
switch_pane (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayDesignPage *self = FRAY_DESIGN_PAGE (widget);
  gtk_widget_grab_focus (gtk_widget_get_focus_child (self->paned) == self->middle ? self->inspector : widget);
}

static void
mark_packs (GtkWidget *widget, const char *action, GVariant *parameter)
{
  fray_marking_window_ask (FRAY_DESIGN_PAGE (widget)->editor, widget);
}

/* The commands of the table work from anywhere on the page. */
static void
to_table (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayDesignPage *self = FRAY_DESIGN_PAGE (widget);
  const char *table = self->table, *verb = strchr (action, '.') + 1;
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
  g_clear_pointer (&self->shares, g_hash_table_unref);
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
  gtk_widget_class_bind_template_child (widget_class, FrayDesignPage, side);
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
  gtk_widget_class_bind_template_callback (widget_class, fray_design_status_toggled);
  gtk_widget_class_install_action (widget_class, "design.run-tests", NULL, fray_design_status_rerun_tests);
  gtk_widget_class_install_action (widget_class, "design.mark-packs", NULL, mark_packs);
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
  self->shares = g_hash_table_new (g_str_hash, g_str_equal);
  self->sidebar = fray_box_add (self->side, fray_sidebar_new (self->editor));
  GtkWidget *recipes = fray_box_add (self->side, fray_recipe_button_new (self->editor, _ ("Add by Recipe…")));
  g_object_set (recipes, "margin-start", 6, "margin-end", 6, "margin-top", 6, "margin-bottom", 6, NULL);
  fray_box_add (self->side, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  fray_box_add (fray_box_add (self->side, fray_widget_add_classes (fray_row_box_new (0), "language-bar")),
                fray_language_button_new (self->editor));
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

  g_signal_connect_object (self->paned, "notify::max-position", G_CALLBACK (share_width), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->sidebar, "selected", G_CALLBACK (on_table_selected), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->sidebar, "activated", G_CALLBACK (on_table_activated), self,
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
