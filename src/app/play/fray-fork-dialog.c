/* Asks what is to change, and runs the fork. It stays open if that is impossible, and says why. */
#include "app/play/fray-experiment.h"

#include "app/play/fray-fork-private.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-task.h"
#include "replay/fray-words.h"

#include <glib/gi18n.h>

#define NEARBY 40 /* Questions or dice that are listed, either way from the cursor. */

typedef enum { CHOICE, ROLL, STAT, SHUFFLE, PACK, N_PAGES } PageKind;

/* A list of marks, entities or shuffles, and the form for the one that is selected. */
typedef struct {
  GtkToggleButton *tab;
  GtkWidget *widget;
  GtkListBox *list;
  GtkViewport *holder;
} Page;

#define FRAY_TYPE_FORK_DIALOG (fray_fork_dialog_get_type ())
G_DECLARE_FINAL_TYPE (FrayForkDialog, fray_fork_dialog, FRAY, FORK_DIALOG, AdwWindow)

struct _FrayForkDialog {
  AdwWindow parent_instance;
  GtkWidget *parent, *fault, *go, *repeats;
  GtkStack *stack;
  Page pages[N_PAGES];
  FrayBranch *branch;
  const FrayPointMark *mark;
  FrayValue *pack; /* The open one, if it is not the battle's. */
  GFile *folder;
  gboolean wait;
  FrayForked forked;
  GCancellable *cancellable;
};

G_DEFINE_FINAL_TYPE (FrayForkDialog, fray_fork_dialog, ADW_TYPE_WINDOW)

typedef struct {
  FrayFork fork;
  FrayRun *parent;
  FrayValue *pack;
  char *choice, *name;
} Job;

static void
free_job (gpointer data)
{
  Job *job = data;

  fray_value_unref (job->fork.edits);
  g_clear_object (&job->fork.folder);
  fray_run_unref (job->parent);
  fray_value_unref (job->pack);
  g_free (job->choice);
  g_free (job->name);
  g_free (job);
}

static void
run_fork (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;
  g_autoptr (FrayRules) rules = job->pack ? fray_rules_new (job->pack) : NULL;

  job->fork.rules = rules;
  job->fork.choice = job->choice;
  g_autoptr (FrayRun) run = fray_fork_run (job->parent, &job->fork, cancellable, &error);
  g_autoptr (FrayReplay) replay = run ? fray_replay_new (run->replay, cancellable, &error) : NULL;
  if (!replay) {
    g_task_return_error (task, error);
    return;
  }
  FrayBranch *branch = fray_branch_new (g_steal_pointer (&job->name), replay, run);
  branch->given = job->choice ? fray_run_find_mark (job->parent, job->fork.at, NULL)->questions + 1 : 0;
  g_task_return_pointer (task, branch, (GDestroyNotify) fray_branch_free);
}

static void
show_fault (FrayForkDialog *self, const char *text)
{
  gtk_label_set_text (GTK_LABEL (self->fault), text ? text : "");
  gtk_widget_set_visible (self->fault, text != NULL);
}

static void
on_run (GObject *source, GAsyncResult *result, gpointer data)
{
  FrayForkDialog *self = FRAY_FORK_DIALOG (source);
  const Job *job = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  FrayBranch *branch = g_task_propagate_pointer (G_TASK (result), &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "fork.go", TRUE);
  if (!branch) {
    g_autofree char *text = g_strdup_printf (_ ("This fork is impossible: %s"), error->message);
    show_fault (self, text);
    return;
  }
  self->forked (self->parent, branch, job->fork.at);
  gtk_window_destroy (GTK_WINDOW (self));
}

static FrayState
state_at (FrayForkDialog *self, const FrayPointMark *mark)
{
  return fray_state_at (self->branch->replay, mark->seq);
}

static gpointer
get_selected (const Page *page)
{
  GtkListBoxRow *row = page->list ? gtk_list_box_get_selected_row (page->list) : NULL;
  return row ? g_object_get_data (G_OBJECT (row), "item") : NULL;
}

/* The last point before @result. */
static const FrayPointMark *
find_mark_before (FrayForkDialog *self, const FrayResult *result)
{
  const FrayRun *run = self->branch->run;
  guint results_before = result - fray_replay_result (self->branch->replay, 1);
  guint index = 0;

  while (index + 1 < run->marks->len && fray_run_mark (run, index + 1)->seq <= results_before)
    index++;
  return fray_run_mark (run, index);
}

/* The point at which a change of @item, which may be NULL, is made. */
static FrayPoint
find_point (FrayForkDialog *self, PageKind kind, gconstpointer item)
{
  if (!item || kind == STAT)
    return self->mark->at;
  if (kind == SHUFFLE)
    return find_mark_before (self, item)->at;
  return ((const FrayPointMark *) item)->at;
}

static char *
read_edits (PageKind kind, GtkWidget *form, FrayValue *edits)
{
  if (kind == ROLL)
    return fray_roll_form_read (form, edits);
  if (kind == SHUFFLE)
    return fray_shuffle_form_read (form, edits);
  return fray_stat_form_read (form, edits);
}

/* Fills in @job from the page that shows, and gives the change in words; NULL if there is none. */
static char *
read_change (FrayForkDialog *self, Job *job)
{
  PageKind kind = CHOICE;

  while (self->pages[kind].widget != gtk_stack_get_visible_child (self->stack))
    kind++;
  gpointer item = get_selected (&self->pages[kind]);
  GtkWidget *form = item ? gtk_viewport_get_child (self->pages[kind].holder) : NULL;

  job->fork.at = find_point (self, kind, item);
  if (kind == PACK) {
    job->pack = fray_value_ref (self->pack);
    return job->pack ? g_strdup (_ ("The pack as edited")) : NULL;
  }
  if (!form)
    return NULL;
  if (kind == CHOICE) {
    job->choice = fray_choice_form_read (form);
    return fray_experiment_name_answer (state_at (self, item), fray_mark_question (job->parent, item),
                                        job->choice, job->fork.at.round);
  }
  g_autofree char *change = read_edits (kind, form, job->fork.edits);
  g_autofree char *round = fray_words_round (job->fork.at.round);
  return change ? g_strdup_printf ("%s (%s)", change, round) : NULL;
}

static void
go (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayForkDialog *self = FRAY_FORK_DIALOG (widget);
  Job *job = g_new0 (Job, 1);

  job->parent = fray_run_ref (self->branch->run);
  job->fork = (FrayFork){ .edits = fray_value_new_list (),
                          .afresh = !gtk_check_button_get_active (GTK_CHECK_BUTTON (self->repeats)),
                          .wait = self->wait,
                          .trace = TRUE,
                          .folder = self->folder ? g_object_ref (self->folder) : NULL };
  job->name = read_change (self, job);
  show_fault (self, job->name ? NULL : _ ("Nothing has been changed."));
  if (!job->name) {
    free_job (job);
    return;
  }

  g_autoptr (GTask) task = g_task_new (self, self->cancellable, on_run, NULL);
  g_task_set_task_data (task, job, free_job);
  fray_task_run (task, run_fork);
  gtk_widget_action_set_enabled (widget, "fork.go", FALSE);
}

static void
on_selected (GtkListBox *list, GtkListBoxRow *row, FrayForkDialog *self)
{
  const FrayRun *run = self->branch->run;
  PageKind kind = CHOICE;

  if (!row)
    return;
  while (self->pages[kind].list != list)
    kind++;
  /* A row is selected again whenever the focus comes back to it, and its form may be half filled. */
  GtkWidget *old = gtk_viewport_get_child (self->pages[kind].holder);
  if (old && g_object_get_data (G_OBJECT (old), "row") == row)
    return;
  gpointer item = get_selected (&self->pages[kind]);
  GtkWidget *form = NULL;

  if (kind == CHOICE)
    form = fray_choice_form_new (state_at (self, item), fray_mark_question (run, item));
  else if (kind == ROLL)
    form = fray_roll_form_new (item);
  else if (kind == SHUFFLE)
    form = fray_shuffle_form_new (item);
  else
    form = fray_stat_form_new (state_at (self, self->mark), item, fray_rules_get_pack (run->rules));
  g_object_set_data_full (G_OBJECT (form), "row", g_object_ref (row), g_object_unref);
  gtk_viewport_set_child (self->pages[kind].holder, fray_widget_add_classes (form, "fork-form"));
  show_fault (self, NULL);
}

static GtkListBoxRow *
add_row (const Page *page, gconstpointer item, const char *title, const char *caption)
{
  GtkWidget *lines = fray_column_box_new (0);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", lines, "tooltip-text", title, NULL);

  fray_box_add (lines, fray_label_new (title, NULL));
  fray_box_add (lines, fray_label_new (caption, "caption dim-label"));
  fray_widget_set_name (row, title);
  g_object_set_data (G_OBJECT (row), "item", (gpointer) item);
  gtk_list_box_append (page->list, row);
  return GTK_LIST_BOX_ROW (row);
}

static gboolean
belongs (const FrayRun *run, const FrayPointMark *mark, PageKind kind)
{
  return kind == CHOICE ? fray_mark_question (run, mark) != NULL
                        : mark->kind == FRAY_POINT_CHANCE || mark->kind == FRAY_POINT_ROLL;
}

/* The round and the point; then a question's answer, or the action that dice are rolled in or after. */
static char *
caption_mark (FrayForkDialog *self, const FrayPointMark *mark)
{
  const FrayRun *run = self->branch->run;
  const FrayRunQuestion *question = fray_mark_question (run, mark);
  g_autofree char *round = fray_words_round (mark->at.round);
  g_autofree char *at = fray_point_text (mark->at);
  g_autofree char *more = question ? g_strdup (question->answer) : NULL;

  for (guint depth = 0; !question && !more && mark->at.step > 0;) {
    mark--;
    depth += mark->kind == FRAY_POINT_ACTION_END;
    if (mark->kind == FRAY_POINT_ACTION && depth == 0)
      more = fray_mark_describe (run, self->branch->replay, mark);
    depth -= mark->kind == FRAY_POINT_ACTION && depth > 0;
  }
  return g_strjoin (" · ", round, at, more, NULL);
}

/* Selects the latest of this round, which led to what is shown; or else the next. */
static void
list_marks (FrayForkDialog *self, PageKind kind)
{
  const FrayRun *run = self->branch->run;
  const FrayPointMark *first = fray_run_mark (run, 0), *mark = self->mark, *chosen = NULL;
  GtkListBoxRow *selected = NULL;

  for (guint before = 0; mark > first && before < NEARBY; mark--)
    before += belongs (run, mark, kind);
  for (guint after = 0; mark < first + run->marks->len && after < NEARBY; mark++) {
    if (!belongs (run, mark, kind))
      continue;
    g_autofree char *title = fray_mark_describe (run, self->branch->replay, mark);
    g_autofree char *caption = caption_mark (self, mark);
    GtkListBoxRow *row = add_row (&self->pages[kind], mark, title, caption);
    after += mark > self->mark;
    if (!chosen || mark <= self->mark || (after == 1 && chosen->at.round < self->mark->at.round)) {
      chosen = mark;
      selected = row;
    }
  }
  gtk_list_box_select_row (self->pages[kind].list, selected);
}

static void
list_owners (FrayForkDialog *self)
{
  static const FrayEntityKind kinds[] = { FRAY_ENTITY_FIGHTER, FRAY_ENTITY_SIDE, FRAY_ENTITY_BATTLE,
                                          FRAY_ENTITY_OTHER, FRAY_ENTITY_CARD };
  const Page *page = &self->pages[STAT];
  FrayState state = state_at (self, self->mark);

  for (guint k = 0; k < G_N_ELEMENTS (kinds); k++) {
    const GPtrArray *entities = fray_replay_entities (state.replay, kinds[k]);
    for (guint i = 0; i < entities->len; i++) {
      const FrayEntity *entity = entities->pdata[i];
      if (!fray_stat_form_has_fields (state, entity, fray_rules_get_pack (self->branch->run->rules)))
        continue;
      g_autofree char *name = fray_words_target (state, entity->id);
      add_row (page, entity, *name ? name : _ ("Battle"), entity->id);
    }
  }
  gtk_list_box_select_row (page->list, gtk_list_box_get_row_at_index (page->list, 0));
}

/* The seq of each shuffle that an edit can force: the first of its zone after a point. */
static GArray *
find_shuffles (FrayForkDialog *self)
{
  const FrayReplay *replay = self->branch->replay;
  const FrayRun *run = self->branch->run;
  g_autoptr (GHashTable) zones = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *found = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint seq = 1, marks_passed = 0; seq <= replay->results->len; seq++) {
    const FrayResult *result = fray_replay_result (replay, seq);
    for (; marks_passed < run->marks->len && fray_run_mark (run, marks_passed)->seq < seq; marks_passed++)
      g_hash_table_remove_all (zones);
    if (result->type == FRAY_RESULT_SHUFFLE &&
        g_hash_table_add (zones, (gpointer) fray_value_get_string (result->value, "zone")))
      g_array_append_val (found, seq);
  }
  return found;
}

/* Selects the latest before the cursor, or else the first. */
static void
list_shuffles (FrayForkDialog *self, const GArray *shuffles)
{
  const Page *page = &self->pages[SHUFFLE];
  guint latest = 0;

  while (latest + 1 < shuffles->len && g_array_index (shuffles, guint, latest + 1) <= self->mark->seq)
    latest++;
  for (guint i = latest - MIN (latest, NEARBY); i < MIN (shuffles->len, latest + NEARBY); i++) {
    guint seq = g_array_index (shuffles, guint, i);
    const FrayResult *result = fray_replay_result (self->branch->replay, seq);
    g_autofree char *title = fray_words_result (self->branch->replay, seq, 1);
    g_autofree char *round = fray_words_round (find_mark_before (self, result)->at.round);
    GtkListBoxRow *row = add_row (page, result, title, round);
    if (i == latest)
      gtk_list_box_select_row (page->list, row);
  }
}

static void
focus_page (const Page *page)
{
  GtkListBoxRow *row = page->list ? gtk_list_box_get_selected_row (page->list) : NULL;

  if (row)
    gtk_widget_grab_focus (GTK_WIDGET (row));
}

/* The selected row has no place until its page has been laid out. */
static gboolean
scroll_once_sized (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  const Page *page = data;
  GtkListBoxRow *row = gtk_list_box_get_selected_row (page->list);
  GtkAdjustment *scroll = gtk_list_box_get_adjustment (page->list);
  graphene_rect_t bounds;

  if (row && gtk_widget_get_height (GTK_WIDGET (row)) == 0)
    return G_SOURCE_CONTINUE;
  if (row && scroll && gtk_widget_compute_bounds (GTK_WIDGET (row), GTK_WIDGET (page->list), &bounds))
    gtk_adjustment_set_value (scroll, bounds.origin.y - gtk_adjustment_get_page_size (scroll) / 3);
  return G_SOURCE_REMOVE;
}

static void
on_tab_toggled (GtkToggleButton *tab, FrayForkDialog *self)
{
  for (Page *page = self->pages; page < self->pages + N_PAGES; page++) {
    if (page->tab != tab || !gtk_toggle_button_get_active (tab))
      continue;
    gtk_stack_set_visible_child (self->stack, page->widget);
    show_fault (self, NULL);
    focus_page (page);
    if (page->list)
      gtk_widget_add_tick_callback (page->widget, scroll_once_sized, page, NULL);
  }
}

static void
add_page (FrayForkDialog *self, GtkWidget *tabs, PageKind kind, const char *title, const char *hint)
{
  Page *page = &self->pages[kind];

  page->tab = GTK_TOGGLE_BUTTON (fray_box_add (tabs, gtk_toggle_button_new_with_mnemonic (title)));
  gtk_toggle_button_set_group (page->tab, kind == CHOICE ? NULL : self->pages[CHOICE].tab);
  g_signal_connect (page->tab, "toggled", G_CALLBACK (on_tab_toggled), self);
  page->widget = fray_widget_hide_when_unmapped (fray_column_box_new (0));
  gtk_stack_add_child (self->stack, page->widget);
  fray_box_add (page->widget, fray_wrapped_label_new (hint, "fork-form"));
}

static void
add_list (FrayForkDialog *self, PageKind kind, const char *name, const char *if_empty)
{
  Page *page = &self->pages[kind];
  GtkWidget *halves = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "vexpand", TRUE, NULL);

  page->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_BROWSE, NULL);
  page->holder = g_object_new (GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, NULL);
  fray_widget_set_name (fray_widget_add_classes (GTK_WIDGET (page->list), "places"), name);
  gtk_list_box_set_placeholder (page->list, fray_wrapped_label_new (if_empty, "placeholder dim-label"));
  g_signal_connect_object (page->list, "row-selected", G_CALLBACK (on_selected), self, 0);
  fray_list_box_leave_by_tab (page->list);
  GtkWidget *view = g_object_new (GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "child", page->list, NULL);
  fray_box_add (halves, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "hscrollbar-policy",
                                      GTK_POLICY_NEVER, NULL));
  fray_box_add (halves, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", page->holder, NULL));
  fray_box_add (page->widget, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  fray_box_add (page->widget, halves);
}

static const char *
explain_pack (FrayForkDialog *self, gboolean is_open)
{
  if (self->pack)
    return _ (
      "Plays this battle again from its start under the pack as it is now, with the same seed, and with the "
      "same answers as far as they are legal. If an edit matters before this point, the battles part there.");
  return is_open ? _ ("This battle already follows the pack as it is now.")
                 : _ ("Open a pack, to play this battle under its rules.");
}

static void
add_pages (FrayForkDialog *self, GtkWidget *tabs, gboolean has_pack)
{
  g_autofree char *at = fray_point_text (self->mark->at);
  g_autofree char *hint = g_strdup_printf (
    _ (
      "Sets stats at the cursor, which is point %s. What you enter is the base value: modifiers still apply to it."),
    at);

  add_page (self, tabs, CHOICE, _ ("_Choice"),
            _ ("Gives a question another answer, whichever side was asked."));
  add_list (self, CHOICE, _ ("Questions"), _ ("No question is asked in this battle."));
  list_marks (self, CHOICE);
  add_page (self, tabs, ROLL, _ ("_Roll"),
            _ ("Forces one throw of the dice. The later ones draw what they would have drawn."));
  add_list (self, ROLL, _ ("Rolls"), _ ("No dice are rolled in this battle."));
  list_marks (self, ROLL);
  add_page (self, tabs, STAT, _ ("_Stat"), hint);
  add_list (self, STAT, _ ("Owners of Stats"), _ ("Nothing here has a stat that can be set."));
  list_owners (self);

  g_autoptr (GArray) shuffles = find_shuffles (self);
  if (shuffles->len > 0) {
    add_page (self, tabs, SHUFFLE, _ ("S_huffle"),
              _ ("Forces which cards one shuffle puts on top. Later dice do not shift."));
    add_list (self, SHUFFLE, _ ("Shuffles"), "");
    list_shuffles (self, shuffles);
  }
  add_page (self, tabs, PACK, _ ("_Pack"), explain_pack (self, has_pack));
}

static void
fill (FrayForkDialog *self, gboolean has_pack)
{
  GtkWidget *content = fray_column_box_new (0),
            *tabs = fray_widget_add_classes (fray_row_box_new (0), "linked");
  AdwHeaderBar *header = g_object_new (ADW_TYPE_HEADER_BAR, "show-start-title-buttons", FALSE,
                                       "show-end-title-buttons", FALSE, "title-widget", tabs, NULL);

  self->go = g_object_new (GTK_TYPE_BUTTON, "label", _ ("_Fork"), "use-underline", TRUE, "action-name",
                           "fork.go", NULL);
  adw_header_bar_pack_start (
    header, g_object_new (GTK_TYPE_BUTTON, "label", _ ("Cancel"), "action-name", "window.close", NULL));
  adw_header_bar_pack_end (header, fray_widget_add_classes (self->go, "suggested-action"));
  fray_box_add (content, GTK_WIDGET (header));
  self->stack = GTK_STACK (fray_box_add (content, g_object_new (GTK_TYPE_STACK, "vexpand", TRUE, NULL)));
  self->fault = fray_box_add (content, fray_wrapped_label_new ("", "notice"));
  gtk_label_set_lines (GTK_LABEL (self->fault), 4);
  gtk_label_set_ellipsize (GTK_LABEL (self->fault), PANGO_ELLIPSIZE_END);
  fray_box_add (content, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  self->repeats = g_object_new (GTK_TYPE_CHECK_BUTTON, "label",
                                _ ("Repeat people’s _later answers where they are still legal"),
                                "use-underline", TRUE, "active", TRUE, NULL);
  fray_box_add (content, fray_widget_add_classes (self->repeats, "fork-form"));
  add_pages (self, tabs, has_pack);
  adw_window_set_content (ADW_WINDOW (self), content);
  gtk_window_set_default_widget (GTK_WINDOW (self), self->go);
}

void
fray_fork_dialog_show (GtkWidget *parent, const FrayBranch *branch, const FrayPointMark *mark, FrayPack *pack,
                       gboolean wait, FrayForked forked)
{
  FrayForkDialog *self = g_object_new (FRAY_TYPE_FORK_DIALOG, "title", _ ("Fork the Battle"), "modal", TRUE,
                                       "transient-for", gtk_widget_get_root (parent), "destroy-with-parent",
                                       TRUE, "default-width", 760, "default-height", 500, NULL);
  PageKind first = belongs (branch->run, mark, ROLL) ? ROLL : CHOICE;

  self->parent = parent;
  self->branch = fray_branch_new (NULL, branch->replay, branch->run);
  self->mark = mark;
  self->wait = wait;
  self->forked = forked;
  if (pack && fray_fork_packs_differ (fray_pack_get_root (pack), fray_rules_get_pack (branch->run->rules)))
    self->pack = fray_value_ref (fray_pack_get_root (pack));
  if (pack && fray_pack_get_file (pack))
    self->folder = g_file_get_parent (fray_pack_get_file (pack));
  fill (self, pack != NULL);
  while (first < STAT && !get_selected (&self->pages[first]))
    first++;
  gtk_toggle_button_set_active (self->pages[first].tab, TRUE);
  gtk_window_present (GTK_WINDOW (self));
}

/* A fork that is being run holds the dialog alive after it has closed, so it ends here and not in dispose. */
static void
fray_fork_dialog_unrealize (GtkWidget *widget)
{
  g_cancellable_cancel (FRAY_FORK_DIALOG (widget)->cancellable);
  GTK_WIDGET_CLASS (fray_fork_dialog_parent_class)->unrealize (widget);
}

static void
fray_fork_dialog_finalize (GObject *object)
{
  FrayForkDialog *self = FRAY_FORK_DIALOG (object);

  fray_branch_free (self->branch);
  fray_value_unref (self->pack);
  g_clear_object (&self->folder);
  g_object_unref (self->cancellable);
  G_OBJECT_CLASS (fray_fork_dialog_parent_class)->finalize (object);
}

static void
fray_fork_dialog_class_init (FrayForkDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fray_fork_dialog_finalize;
  widget_class->unrealize = fray_fork_dialog_unrealize;
  gtk_widget_class_install_action (widget_class, "fork.go", NULL, go);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, GDK_CONTROL_MASK, "fork.go", NULL);
}

/* A check button would take Enter for itself. */
static gboolean
on_key (GtkWindow *window, guint key)
{
  return (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) &&
         GTK_IS_CHECK_BUTTON (gtk_window_get_focus (window)) &&
         gtk_widget_activate_action (GTK_WIDGET (window), "fork.go", NULL);
}

static void
fray_fork_dialog_init (FrayForkDialog *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  self->cancellable = g_cancellable_new ();
}
