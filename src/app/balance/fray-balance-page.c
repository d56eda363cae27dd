/* The Balance page runs the form's study on another thread, and keeps the latest result of each kind. */
#include "app/balance/fray-balance-page.h"

#include "app/balance/fray-result-view.h"
#include "app/balance/fray-side-strategies.h"
#include "app/balance/fray-study-form.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-task.h"
#include "model/fray-route.h"

#include <glib/gi18n.h>

#define TICK_MS 100

struct _FrayBalancePage {
  GtkBox parent_instance;
  FrayPack *pack;
  FrayStudyForm *form;
  GtkWidget *strategies, *bar;
  GtkWidget *view_box; /* Holds all the views, since one that leaves the window loses its buttons' actions. */
  GtkWidget *views[FRAY_N_STUDIES]; /* A result or a message for each kind, or NULL. */
  char *encounter;                  /* That they are about. */
  char *suggested;                  /* The encounter that another page last had. */
  GTask *task;                      /* NULL when nothing runs. */
  guint ticker;
};

G_DEFINE_FINAL_TYPE (FrayBalancePage, fray_balance_page, GTK_TYPE_BOX)

static GtkWidget *
message_new (const char *icon, const char *title, const char *text)
{
  GtkWidget *box = fray_column_box_new (18), *label = fray_box_add (box, fray_wrapped_label_new (text, NULL));

  g_object_set (label, "halign", GTK_ALIGN_CENTER, "selectable", TRUE, NULL);
  return g_object_new (ADW_TYPE_STATUS_PAGE, "icon-name", icon, "title", title, "child", box, NULL);
}

static void
show_view (FrayBalancePage *self)
{
  FrayStudyKind kind = fray_study_form_get_kind (self->form);
  if (!self->views[kind])
    self->views[kind] =
      fray_box_add (self->view_box, message_new ("view-list-symbolic", fray_study_kind_get_title (kind),
                                                 self->encounter ? fray_study_kind_get_help (kind)
                                                                 : _ ("This pack has no encounter yet.")));
  for (guint i = 0; i < FRAY_N_STUDIES; i++)
    if (self->views[i])
      g_object_set (self->views[i], "visible", i == kind, "vexpand", TRUE, NULL);
}

static void
drop_view (FrayBalancePage *self, FrayStudyKind kind)
{
  if (!self->views[kind])
    return;
  /* GTK moves the focus on only with the next frame (in 4.8.3 and 4.18.6 alike), and a key before that would
   * be lost. */
  if (gtk_widget_get_focus_child (self->view_box) == self->views[kind])
    gtk_widget_child_focus (GTK_WIDGET (self->form), GTK_DIR_TAB_FORWARD);
  gtk_box_remove (GTK_BOX (self->view_box), g_steal_pointer (&self->views[kind]));
}

static void
set_view (FrayBalancePage *self, FrayStudyKind kind, GtkWidget *view)
{
  drop_view (self, kind);
  self->views[kind] = fray_box_add (self->view_box, view);
  show_view (self);
}

static void
stop (FrayBalancePage *self)
{
  if (self->task)
    g_cancellable_cancel (g_task_get_cancellable (self->task));
  g_clear_object (&self->task);
  g_clear_handle_id (&self->ticker, g_source_remove);
  gtk_widget_set_visible (self->bar, FALSE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "balance.cancel", FALSE);
}

static gboolean
on_tick (gpointer data)
{
  FrayBalancePage *self = data;
  const FrayStudy *study = g_task_get_task_data (self->task);
  double done = (double) study->progress.done, total = (double) study->progress.total;
  g_autofree char *text =
    g_strdup_printf (_ ("%s: %.0f battles"), fray_study_kind_get_title (study->kind), done);

  g_object_set (self->bar, "fraction", done / MAX (MAX (total, done), 1), "text", text, "visible", TRUE,
                NULL);
  return G_SOURCE_CONTINUE;
}

static GtkWidget *
failure_new (const FrayStudy *study, const GError *error)
{
  gboolean failed = study && study->progress.failed;
  g_autofree char *cause = fray_route_retell (study ? study->root : NULL, error->message);
  GtkWidget *page = message_new ("dialog-warning-symbolic",
                                 failed ? _ ("A Rule Failed") : _ ("This Cannot Be Measured"), cause);

  /* The other studies fail in a changed pack, which the message gives. */
  if (failed && study->kind == FRAY_STUDY_SIMULATE) {
    g_autofree char *seed = g_strdup_printf ("%" G_GUINT64_FORMAT, study->progress.failed_seed);
    fray_box_add (adw_status_page_get_child (ADW_STATUS_PAGE (page)),
                  g_object_new (GTK_TYPE_BUTTON, "label", _ ("Open That Battle"), "halign", GTK_ALIGN_CENTER,
                                "action-target", g_variant_new ("(ss)", study->encounter, seed),
                                "action-name", "win.watch-battle", NULL));
  }
  return page;
}

static void
on_done (GObject *source, GAsyncResult *task, gpointer data)
{
  FrayBalancePage *self = FRAY_BALANCE_PAGE (source);
  const FrayStudy *study = g_task_get_task_data (G_TASK (task));
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) result = g_task_propagate_pointer (G_TASK (task), &error);

  if (G_TASK (task) != self->task)
    return;
  set_view (self, study->kind,
            result ? fray_result_view_new (self->pack, study->root, result) : failure_new (study, error));
  stop (self);
}

static void
work (GTask *task, gpointer source, gpointer study, GCancellable *cancellable)
{
  GError *error = NULL;
  FrayValue *result = fray_study_run (study, cancellable, &error);

  if (result)
    g_task_return_pointer (task, result, (GDestroyNotify) fray_value_unref);
  else
    g_task_return_error (task, error);
}

static void
run (FrayBalancePage *self)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  FrayStudy *study = self->encounter ? fray_study_form_read (self->form, &error) : NULL;

  stop (self);
  if (error)
    set_view (self, fray_study_form_get_kind (self->form), failure_new (NULL, error));
  if (!study)
    return;
  self->task = g_task_new (self, cancellable, on_done, NULL);
  g_task_set_task_data (self->task, study, (GDestroyNotify) fray_study_free);
  fray_task_run (self->task, work);
  self->ticker = g_timeout_add (TICK_MS, on_tick, self);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "balance.cancel", TRUE);
}

/* A plain simulation needs no choices, so it runs unasked. */
static void
simulate_if_due (FrayBalancePage *self)
{
  GtkWidget *view = self->views[FRAY_STUDY_SIMULATE];

  if (gtk_widget_get_mapped (GTK_WIDGET (self)) && !self->task &&
      fray_study_form_get_kind (self->form) == FRAY_STUDY_SIMULATE &&
      !(FRAY_IS_RESULT_VIEW (view) && fray_result_view_is_current (FRAY_RESULT_VIEW (view))))
    run (self);
}

static void
forget (FrayBalancePage *self)
{
  for (guint i = 0; i < FRAY_N_STUDIES; i++)
    drop_view (self, i);
  g_clear_pointer (&self->encounter, g_free);
}

static void
on_form_changed (FrayBalancePage *self)
{
  if (g_strcmp0 (self->encounter, fray_study_form_get_encounter (self->form)) != 0) {
    stop (self);
    forget (self);
    self->encounter = g_strdup (fray_study_form_get_encounter (self->form));
  }
  fray_side_strategies_show (self->strategies, self->pack, self->encounter);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "balance.run", self->encounter != NULL);
  show_view (self);
  simulate_if_due (self);
}

static void
on_edited (FrayBalancePage *self)
{
  fray_side_strategies_show (self->strategies, self->pack, self->encounter);
  /* A simulation that is running is of the pack before this edit. */
  if (self->task && ((FrayStudy *) g_task_get_task_data (self->task))->kind == FRAY_STUDY_SIMULATE)
    stop (self);
  simulate_if_due (self);
}

void
fray_balance_page_suggest (GtkWidget *page, const char *encounter)
{
  FrayBalancePage *self = FRAY_BALANCE_PAGE (page);

  if (g_strcmp0 (encounter, self->suggested) == 0)
    return;
  g_free (self->suggested);
  self->suggested = g_strdup (encounter);
  fray_study_form_choose_encounter (self->form, encounter);
}

void
fray_balance_page_set_pack (GtkWidget *page, FrayPack *pack)
{
  FrayBalancePage *self = FRAY_BALANCE_PAGE (page);

  stop (self);
  forget (self);
  g_clear_pointer (&self->suggested, g_free);
  if (self->pack)
    g_signal_handlers_disconnect_by_data (self->pack, self);
  g_set_object (&self->pack, pack);
  if (pack)
    g_signal_connect_object (pack, "notify::root", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  fray_study_form_set_pack (self->form, pack);
}

static void
activate (GtkWidget *widget, const char *name, GVariant *parameter)
{
  if (g_str_equal (name, "balance.run"))
    run (FRAY_BALANCE_PAGE (widget));
  else
    stop (FRAY_BALANCE_PAGE (widget));
}

GtkWidget *
fray_balance_page_new (void)
{
  return g_object_new (FRAY_TYPE_BALANCE_PAGE, NULL);
}

/* A study holds the page alive after its window has gone, so it ends here. */
static void
fray_balance_page_unroot (GtkWidget *widget)
{
  stop (FRAY_BALANCE_PAGE (widget));
  GTK_WIDGET_CLASS (fray_balance_page_parent_class)->unroot (widget);
}

static void
fray_balance_page_dispose (GObject *object)
{
  forget (FRAY_BALANCE_PAGE (object));
  g_clear_object (&FRAY_BALANCE_PAGE (object)->pack);
  g_clear_pointer (&FRAY_BALANCE_PAGE (object)->suggested, g_free);
  G_OBJECT_CLASS (fray_balance_page_parent_class)->dispose (object);
}

static void
fray_balance_page_class_init (FrayBalancePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fray_balance_page_dispose;
  widget_class->unroot = fray_balance_page_unroot;
  gtk_widget_class_install_action (widget_class, "balance.run", NULL, activate);
  gtk_widget_class_install_action (widget_class, "balance.cancel", NULL, activate);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, GDK_CONTROL_MASK, "balance.run", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "balance.cancel", NULL);
}

static GtkWidget *
scroller_new (gpointer child)
{
  GtkWidget *viewport = g_object_new (GTK_TYPE_VIEWPORT, "child", child, "scroll-to-focus", TRUE,
                                      "vscroll-policy", GTK_SCROLL_NATURAL, NULL);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy", GTK_POLICY_NEVER,
                       "vexpand", TRUE, NULL);
}

static void
fray_balance_page_init (FrayBalancePage *self)
{
  GtkWidget *sidebar =
    fray_box_add (self, g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "width-request",
                                      310, "hexpand", FALSE, NULL));

  self->form = g_object_new (FRAY_TYPE_STUDY_FORM, NULL);
  GtkWidget *controls = fray_column_box_new (0);
  fray_box_add (controls, GTK_WIDGET (self->form));
  self->strategies = fray_box_add (controls, fray_side_strategies_new ());
  fray_box_add (sidebar, scroller_new (controls));
  self->bar = fray_box_add (sidebar, g_object_new (GTK_TYPE_PROGRESS_BAR, "show-text", TRUE, "margin-start",
                                                   12, "margin-end", 12, NULL));
  fray_widget_set_name (self->bar, _ ("Progress"));
  GtkWidget *buttons =
    fray_box_add (sidebar, g_object_new (GTK_TYPE_BOX, "spacing", 6, "homogeneous", TRUE, "margin-start", 12,
                                         "margin-end", 12, "margin-top", 12, "margin-bottom", 12, NULL));
  fray_box_add (buttons,
                g_object_new (GTK_TYPE_BUTTON, "label", _ ("Stop"), "action-name", "balance.cancel", NULL));
  fray_widget_add_classes (fray_box_add (buttons, g_object_new (GTK_TYPE_BUTTON, "label", _ ("Measure"),
                                                                "action-name", "balance.run", NULL)),
                           "suggested-action");
  fray_box_add (self, gtk_separator_new (GTK_ORIENTATION_VERTICAL));
  self->view_box = fray_column_box_new (0);
  gtk_widget_set_hexpand (fray_box_add (self, scroller_new (self->view_box)), TRUE);
  g_signal_connect_object (self->form, "changed", G_CALLBACK (on_form_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (simulate_if_due), NULL);
  fray_balance_page_set_pack (GTK_WIDGET (self), NULL);
}
