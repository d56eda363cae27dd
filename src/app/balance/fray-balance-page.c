/* The Balance page runs one study at a time on another thread, and shows its result as it comes in.
 *
 * Two kinds run unasked, and give way to any that is asked for. A simulation does while it is on show. The
 * overview does from when it is first looked at, after every edit, even while another page is in front. */
#include "app/balance/fray-balance-page.h"

#include "app/balance/fray-result-stack.h"
#include "app/balance/fray-side-strategies.h"
#include "app/balance/fray-study-form.h"
#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-widgets.h"

#include <glib/gi18n.h>

#define TICK_MS 100
#define TICKS_PER_PARTIAL 4
/* While another page is in front, the overview waits for such a pause in the editing, and takes one thread.
 */
#define PAUSE_MS 2000

struct _FrayBalancePage {
  GtkBox parent_instance;
  FrayPack *pack;
  FrayStudyForm *form;
  FrayResultStack *results;
  GtkWidget *strategies, *bar;
  char *suggested; /* The encounter that another page last had. */

  GTask *task; /* NULL when nothing runs. */
  gboolean is_asked;
  guint ticker, ticks;

  /* The overview that is kept fresh; NULL until it is first looked at, and once it has been stopped. Its
   * `earlier` and `earlier_overview` are what was last measured. */
  FrayStudy *overview;
  gboolean overview_is_due;
  guint pause;

  gboolean report_audits;
};

G_DEFINE_FINAL_TYPE (FrayBalancePage, fray_balance_page, GTK_TYPE_BOX)

static void run_what_is_due (FrayBalancePage *self);

static FrayStudy *
get_running (FrayBalancePage *self)
{
  return self->task ? g_task_get_task_data (self->task) : NULL;
}

static gboolean
is_overview (const FrayStudy *study)
{
  return study && study->kind == FRAY_STUDY_OVERVIEW && !study->report_file;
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

static void
keep (FrayBalancePage *self, const FrayStudy *study, FrayValue *result, const GError *error)
{
  fray_result_stack_put (self->results, study, result, error);
  if (!result || !is_overview (study) || !self->overview)
    return;
  fray_value_unref (self->overview->earlier);
  fray_value_unref (self->overview->earlier_overview);
  self->overview->earlier = fray_value_ref (study->root);
  self->overview->earlier_overview = fray_value_ref (result);
}

static gboolean
on_tick (gpointer data)
{
  FrayBalancePage *self = data;
  FrayStudy *study = g_task_get_task_data (self->task);
  double done = (double) study->progress.done, total = (double) study->progress.total;
  g_autofree char *text =
    g_strdup_printf (_ ("%s: %.0f battles"),
                     study->report_file ? _ ("Report") : fray_study_kind_get_title (study->kind), done);

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return G_SOURCE_CONTINUE;
  g_object_set (self->bar, "fraction", done / MAX (MAX (total, done), 1), "text", text, "visible", TRUE,
                NULL);
  /* The first is likely to be of very few battles, and a quick study should not flicker. */
  self->ticks++;
  g_autoptr (FrayValue) partial =
    self->ticks % TICKS_PER_PARTIAL == 1 ? fray_progress_take_partial (&study->progress) : NULL;
  if (partial && self->ticks > 1)
    keep (self, study, partial, NULL);
  return G_SOURCE_CONTINUE;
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
  if (!study->report_file)
    keep (self, study, result, error);
  else if (result)
    fray_dialogs_toast (GTK_WIDGET (self), _ ("The report is saved"));
  else
    fray_dialogs_error (GTK_WIDGET (self), _ ("The Report Was Not Saved"), error->message);
  if (is_overview (study) && study->root == fray_pack_get_root (self->pack))
    self->overview_is_due = FALSE;

  /* A simulation that failed would only fail again. */
  gboolean would_repeat = study->kind == FRAY_STUDY_SIMULATE && !result;
  stop (self);
  if (!would_repeat)
    run_what_is_due (self);
}

/* Takes @study. */
static void
start (FrayBalancePage *self, FrayStudy *study, gboolean is_asked)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  stop (self);
  self->task = g_task_new (self, cancellable, on_done, NULL);
  self->is_asked = is_asked;
  self->ticks = 0;
  self->ticker = g_timeout_add (TICK_MS, on_tick, self);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "balance.cancel", TRUE);
  fray_study_start (study, self->task);
}

static void
refresh_overview (FrayBalancePage *self, gboolean is_asked)
{
  FrayStudy *study = fray_study_new (FRAY_STUDY_OVERVIEW, fray_pack_get_root (self->pack));

  study->encounter = g_strdup (fray_study_form_get_encounter (self->form));
  study->simulation = self->overview->simulation;
  study->own_seed = self->overview->own_seed;
  study->earlier = fray_value_ref (self->overview->earlier);
  study->earlier_overview = fray_value_ref (self->overview->earlier_overview);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    study->simulation.jobs = 1;
  start (self, study, is_asked);
}

/* Runs the form's study, or shows what is wrong with the form. */
static void
run (FrayBalancePage *self, gboolean is_asked)
{
  FrayStudyKind kind = fray_study_form_get_kind (self->form);
  g_autoptr (GError) error = NULL;
  FrayStudy *study = fray_study_form_read (self->form, kind, &error);

  if (!study) {
    g_autoptr (FrayStudy) refused = fray_study_new (kind, fray_pack_get_root (self->pack));
    refused->encounter = g_strdup (fray_study_form_get_encounter (self->form));
    stop (self);
    keep (self, refused, NULL, error);
  } else if (kind == FRAY_STUDY_OVERVIEW) {
    g_clear_pointer (&self->overview, fray_study_free);
    self->overview = study;
    self->overview_is_due = TRUE;
    refresh_overview (self, is_asked);
  } else {
    start (self, study, is_asked);
  }
}

static gboolean
is_running_what_is_shown (FrayBalancePage *self)
{
  const FrayStudy *study = get_running (self);

  return study && study->kind == fray_study_form_get_kind (self->form) &&
         study->root == fray_pack_get_root (self->pack) &&
         g_strcmp0 (study->encounter, fray_study_form_get_encounter (self->form)) == 0 &&
         g_strcmp0 (study->statistic, fray_study_form_get_statistic (self->form)) == 0;
}

static void
run_what_is_due (FrayBalancePage *self)
{
  FrayStudyKind kind = fray_study_form_get_kind (self->form);
  const FrayStudy *running = get_running (self);
  gboolean is_shown = gtk_widget_get_mapped (GTK_WIDGET (self));
  gboolean may_interrupt = !running || !self->is_asked || running->kind == FRAY_STUDY_SIMULATE;

  if (!fray_study_form_get_encounter (self->form) || !may_interrupt || !fray_widget_is_open (self))
    return;
  if (is_shown && kind == FRAY_STUDY_SIMULATE &&
      !fray_result_stack_is_fresh (self->results, fray_study_form_get_statistic (self->form))) {
    if (!is_running_what_is_shown (self))
      run (self, FALSE);
  } else if (running && (self->is_asked || is_overview (running))) {
    return;
  } else if (is_shown && kind == FRAY_STUDY_OVERVIEW && !self->overview) {
    run (self, FALSE);
  } else if (self->overview && self->overview_is_due && (is_shown || !self->pause)) {
    refresh_overview (self, FALSE);
  }
}

static void
on_form_changed (FrayBalancePage *self)
{
  FrayStudyKind kind = fray_study_form_get_kind (self->form);
  const char *encounter = fray_study_form_get_encounter (self->form);

  fray_side_strategies_show (self->strategies, self->pack, kind == FRAY_STUDY_OVERVIEW ? NULL : encounter);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "balance.run", encounter != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "balance.report", encounter != NULL);
  fray_result_stack_show (self->results, kind, encounter);
  run_what_is_due (self);
}

static gboolean
on_pause (gpointer data)
{
  FrayBalancePage *self = data;

  self->pause = 0;
  run_what_is_due (self);
  return G_SOURCE_REMOVE;
}

static void
on_edited (FrayBalancePage *self)
{
  const FrayStudy *running = get_running (self);

  /* These two would be run again at once, so what they have done is of no use. */
  if (is_overview (running) || (running && running->kind == FRAY_STUDY_SIMULATE))
    stop (self);
  self->overview_is_due = TRUE;
  g_clear_handle_id (&self->pause, g_source_remove);
  if (self->overview)
    self->pause = g_timeout_add (PAUSE_MS, on_pause, self);
  on_form_changed (self);
}

/* The threads that it had on this page would slow the one that is now in front. */
static void
on_unmap (FrayBalancePage *self)
{
  if (!is_overview (get_running (self)) || !fray_widget_is_open (self))
    return;
  stop (self);
  g_clear_handle_id (&self->pause, g_source_remove);
  self->pause = g_timeout_add (PAUSE_MS, on_pause, self);
}

static void
stop_all (FrayBalancePage *self)
{
  stop (self);
  g_clear_handle_id (&self->pause, g_source_remove);
  g_clear_pointer (&self->overview, fray_study_free);
}

void
fray_balance_page_show_overview (GtkWidget *page)
{
  fray_study_form_choose_kind (FRAY_BALANCE_PAGE (page)->form, FRAY_STUDY_OVERVIEW);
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

  stop_all (self);
  g_clear_pointer (&self->suggested, g_free);
  if (self->pack)
    g_signal_handlers_disconnect_by_data (self->pack, self);
  g_set_object (&self->pack, pack);
  fray_result_stack_set_pack (self->results, pack);
  fray_study_form_set_pack (self->form, pack);
  /* After the form, which follows the same signal. */
  if (pack)
    g_signal_connect_object (pack, "notify::root", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
}

static void
on_report_file_chosen (GtkWidget *page, GFile *file, gpointer data)
{
  FrayBalancePage *self = FRAY_BALANCE_PAGE (page);
  g_autoptr (GError) error = NULL;

  if (!file || !self->pack || !fray_widget_is_open (self))
    return;
  FrayStudy *study = fray_study_form_read (self->form, FRAY_STUDY_OVERVIEW, &error);
  if (!study) {
    fray_dialogs_error (page, _ ("The Report Was Not Saved"), error->message);
    return;
  }
  study->report_file = g_object_ref (file);
  study->audits = self->report_audits;
  study->progress.is_watched = FALSE;
  start (self, study, TRUE);
}

static void
on_report (GtkWidget *page, const char *action, GVariant *parameter)
{
  FrayBalancePage *self = FRAY_BALANCE_PAGE (page);
  const char *id = fray_value_get_string (fray_pack_get_root (self->pack), "id");
  g_autofree char *name = g_strconcat (id ? id : "pack", "-report.html", NULL);

  fray_dialogs_save_with_option (
    page, _ ("Save a Report"), name, (FrayFileFilter[]){ { "HTML", "*.html" }, { NULL } },
    _ ("Audit each encounter, which takes longer"), &self->report_audits, on_report_file_chosen, NULL);
}

static void
on_run (GtkWidget *page, const char *action, GVariant *parameter)
{
  run (FRAY_BALANCE_PAGE (page), TRUE);
}

static void
on_cancel (GtkWidget *page, const char *action, GVariant *parameter)
{
  FrayBalancePage *self = FRAY_BALANCE_PAGE (page);

  if (is_overview (get_running (self)))
    stop_all (self);
  else
    stop (self);
}

static void
on_simulate (GtkWidget *page, const char *action, GVariant *encounter)
{
  FrayBalancePage *self = FRAY_BALANCE_PAGE (page);

  fray_study_form_choose_encounter (self->form, g_variant_get_string (encounter, NULL));
  fray_study_form_choose_kind (self->form, FRAY_STUDY_SIMULATE);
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
  stop_all (FRAY_BALANCE_PAGE (widget));
  GTK_WIDGET_CLASS (fray_balance_page_parent_class)->unroot (widget);
}

static void
fray_balance_page_dispose (GObject *object)
{
  FrayBalancePage *self = FRAY_BALANCE_PAGE (object);

  g_clear_handle_id (&self->pause, g_source_remove);
  g_clear_object (&self->pack);
  g_clear_pointer (&self->suggested, g_free);
  G_OBJECT_CLASS (fray_balance_page_parent_class)->dispose (object);
}

static void
fray_balance_page_class_init (FrayBalancePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fray_balance_page_dispose;
  widget_class->unroot = fray_balance_page_unroot;
  gtk_widget_class_install_action (widget_class, "balance.run", NULL, on_run);
  gtk_widget_class_install_action (widget_class, "balance.cancel", NULL, on_cancel);
  gtk_widget_class_install_action (widget_class, "balance.report", NULL, on_report);
  gtk_widget_class_install_action (widget_class, "balance.simulate", "s", on_simulate);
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

static GtkWidget *
add_button (GtkWidget *box, const char *label, const char *action)
{
  return fray_box_add (box, g_object_new (GTK_TYPE_BUTTON, "label", label, "action-name", action, NULL));
}

static void
fray_balance_page_init (FrayBalancePage *self)
{
  GtkWidget *sidebar =
    fray_box_add (self, g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "width-request",
                                      310, "hexpand", FALSE, NULL));

  self->report_audits = TRUE;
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
  add_button (buttons, _ ("Report…"), "balance.report");
  add_button (buttons, _ ("Stop"), "balance.cancel");
  fray_widget_add_classes (add_button (buttons, _ ("Measure"), "balance.run"), "suggested-action");
  fray_box_add (self, gtk_separator_new (GTK_ORIENTATION_VERTICAL));
  self->results = fray_result_stack_new (GTK_WIDGET (self->form));
  gtk_widget_set_hexpand (fray_box_add (self, scroller_new (self->results)), TRUE);
  g_signal_connect_object (self->form, "changed", G_CALLBACK (on_form_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (run_what_is_due), NULL);
  g_signal_connect_after (self, "unmap", G_CALLBACK (on_unmap), NULL);
  fray_balance_page_set_pack (GTK_WIDGET (self), NULL);
}
