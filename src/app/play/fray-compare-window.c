/* Two timelines side by side: their stages, their logs line against line, and what differs in their states.
 */
#include "app/stage/fray-stage.h"

#include "app/play/fray-fork-private.h"
#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-task.h"
#include "replay/fray-diff.h"

#include <glib/gi18n.h>

#define MOST_DIFFERENCES 200 /* Of the states, that are listed. */

typedef struct {
  GtkDropDown *chooser;
  GtkWidget *outcome;
  FrayCursor *cursor;
} Side;

#define FRAY_TYPE_COMPARE_WINDOW (fray_compare_window_get_type ())
G_DECLARE_FINAL_TYPE (FrayCompareWindow, fray_compare_window, FRAY, COMPARE_WINDOW, AdwWindow)

struct _FrayCompareWindow {
  AdwWindow parent_instance;
  Side sides[2];
  GtkWidget *summary, *body, *lines, *states;
  GtkSingleSelection *selection;
  GPtrArray *branches;
  guint picked[2]; /* Among them; past the last for none. */
  FrayDiff *diff;
  GCancellable *comparing, *opening;
  guint ticks; /* Since the lines were set. */
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (FrayCompareWindow, fray_compare_window, ADW_TYPE_WINDOW)

typedef struct {
  FrayReplay *replays[2];
  FrayTimeline *timelines[2];
} Job;

static void
free_job (gpointer data)
{
  Job *job = data;

  for (guint i = 0; i < 2; i++) {
    fray_replay_unref (job->replays[i]);
    g_clear_pointer (&job->timelines[i], fray_timeline_unref);
  }
  g_free (job);
}

static const FrayDiffRow *
row_at (FrayCompareWindow *self, guint index)
{
  return self->diff && index < self->diff->rows->len ? &g_array_index (self->diff->rows, FrayDiffRow, index)
                                                     : NULL;
}

static void
list_states (FrayCompareWindow *self, FrayState left, FrayState right)
{
  g_autoptr (FrayValue) differences = fray_diff_states (left, right);

  fray_container_clear (self->states);
  fray_box_add (self->states, fray_wrapped_label_new (fray_value_length (differences) > 0
                                                        ? _ ("What differs at this line")
                                                        : _ ("The states are the same at this line"),
                                                      "heading"));
  for (guint i = 0; i < MIN (fray_value_length (differences), MOST_DIFFERENCES); i++) {
    g_auto (GStrv) words = fray_diff_words (left, right, fray_value_at (differences, i));
    g_autofree char *text = g_strdup_printf ("%s: %s | %s", words[0], words[1], words[2]);
    GtkWidget *label = fray_box_add (self->states, fray_wrapped_label_new (text, NULL));
    gtk_label_set_lines (GTK_LABEL (label), 3);
    gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_END);
    gtk_widget_set_tooltip_text (label, text);
  }
  if (fray_value_length (differences) > MOST_DIFFERENCES)
    fray_box_add (self->states, fray_label_new ("…", NULL));
}

static void
on_line_selected (FrayCompareWindow *self)
{
  const FrayDiffRow *row = row_at (self, gtk_single_selection_get_selected (self->selection));

  if (!row)
    return;
  for (guint i = 0; i < 2; i++) {
    FrayCursor *cursor = self->sides[i].cursor;
    fray_cursor_seek (cursor, fray_timeline_find_entry (fray_cursor_get_timeline (cursor), row->entry[i]));
  }
  list_states (self, fray_state_at (self->diff->replays[0], row->seq[0]),
               fray_state_at (self->diff->replays[1], row->seq[1]));
}

static void
go_to (FrayCompareWindow *self, guint index)
{
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->lines));

  if (!row_at (self, index))
    return;
  gtk_single_selection_set_selected (self->selection, index);
  on_line_selected (self);
  /* What follows it matters most, so it goes near the top. All lines have one height. */
  gtk_adjustment_set_value (scroll, gtk_adjustment_get_upper (scroll) * (index - MIN (index, 2)) /
                                      self->diff->rows->len);
}

/* To the start of the next or the previous run of lines that differ. */
static void
step (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayCompareWindow *self = FRAY_COMPARE_WINDOW (widget);
  guint index = gtk_single_selection_get_selected (self->selection);
  guint by = g_str_equal (name, "compare.next") ? 1 : G_MAXUINT;

  do
    index += by;
  while (row_at (self, index) &&
         !(row_at (self, index)->differs && !(index > 0 && row_at (self, index - 1)->differs)));
  go_to (self, index);
}

/* The arrow keys would otherwise start from the line that last had the focus. */
static gboolean
on_key (FrayCompareWindow *self, guint key, guint code, GdkModifierType modifiers)
{
  guint index = gtk_single_selection_get_selected (self->selection) + (key == GDK_KEY_Down ? 1 : G_MAXUINT);

  if (key != GDK_KEY_Down && key != GDK_KEY_Up)
    return FALSE;
  if (row_at (self, index)) {
    gtk_single_selection_set_selected (self->selection, index);
    gtk_widget_activate_action (self->lines, "list.scroll-to-item", "u", index);
  }
  return TRUE;
}

static gboolean
go_to_first_once_sized (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  FrayCompareWindow *self = data;

  /* The first tick comes before the new lines are laid out. */
  if (gtk_widget_get_height (widget) == 0 || self->ticks++ == 0)
    return G_SOURCE_CONTINUE;
  go_to (self, self->diff ? self->diff->first_row : 0);
  return G_SOURCE_REMOVE;
}

static void
set_diff (FrayCompareWindow *self, FrayDiff *diff)
{
  guint count = diff ? diff->rows->len : 0;
  /* The model only counts the rows. */
  g_autofree const char **blanks = g_new0 (const char *, count + 1);

  for (guint i = 0; i < count; i++)
    blanks[i] = "";
  g_autoptr (GtkStringList) model = gtk_string_list_new (blanks);
  gtk_single_selection_set_model (self->selection, NULL);
  g_clear_pointer (&self->diff, fray_diff_free);
  self->diff = diff;
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (model));
  gtk_widget_set_visible (self->body, diff != NULL);
}

static void
compare (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  for (guint i = 0; i < 2; i++)
    job->timelines[i] = fray_timeline_new (job->replays[i], NULL, FRAY_DETAIL_ACTIONS);
  g_task_return_pointer (task, fray_diff_new (job->replays[0], job->replays[1]),
                         (GDestroyNotify) fray_diff_free);
}

static void
on_compared (GObject *source, GAsyncResult *result, gpointer data)
{
  FrayCompareWindow *self = FRAY_COMPARE_WINDOW (source);
  const Job *job = g_task_get_task_data (G_TASK (result));
  FrayDiff *diff = g_task_propagate_pointer (G_TASK (result), NULL);

  if (!diff)
    return;
  g_autofree char *summary = diff->same
                               ? g_strdup (_ ("The two battles are the same."))
                               : g_strdup_printf (_ ("They first differ in round %u: “%s” against “%s”."),
                                                  diff->round, diff->first[0], diff->first[1]);
  gtk_label_set_text (GTK_LABEL (self->summary), summary);
  for (guint i = 0; i < 2; i++)
    fray_cursor_set_timeline (self->sides[i].cursor, job->timelines[i], 0);
  set_diff (self, diff);
  self->ticks = 0;
  gtk_widget_add_tick_callback (self->lines, go_to_first_once_sized, self, NULL);
  gtk_widget_grab_focus (self->lines);
}

static void
update (FrayCompareWindow *self)
{
  const FrayBranch *both[2];

  g_cancellable_cancel (self->comparing);
  g_clear_object (&self->comparing);
  self->updating = TRUE;
  for (guint i = 0; i < 2; i++) {
    both[i] = self->picked[i] < self->branches->len ? self->branches->pdata[self->picked[i]] : NULL;
    g_autofree char *outcome = both[i] ? fray_diff_outcome (both[i]->replay) : NULL;
    gtk_label_set_text (GTK_LABEL (self->sides[i].outcome), outcome ? outcome : "");
    gtk_widget_set_visible (GTK_WIDGET (self->sides[i].chooser), both[i] != NULL);
    if (both[i])
      gtk_drop_down_set_selected (self->sides[i].chooser, self->picked[i]);
  }
  self->updating = FALSE;
  gtk_label_set_text (GTK_LABEL (self->summary),
                      both[0] && both[1] ? _ ("Comparing…")
                                         : _ ("Open a replay to compare with, or fork the battle first."));
  if (!both[0] || !both[1]) {
    set_diff (self, NULL);
    return;
  }
  Job *job = g_new0 (Job, 1);
  *job = (Job){ { fray_replay_ref (both[0]->replay), fray_replay_ref (both[1]->replay) } };
  self->comparing = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (self, self->comparing, on_compared, NULL);
  g_task_set_task_data (task, job, free_job);
  fray_task_run (task, compare);
}

static void
list_branches (FrayCompareWindow *self)
{
  self->updating = TRUE;
  for (guint i = 0; i < 2; i++)
    fray_branch_chooser_fill (self->sides[i].chooser, self->branches);
  update (self);
}

static void
on_chosen (FrayCompareWindow *self, GParamSpec *spec, GtkDropDown *chooser)
{
  if (self->updating)
    return;
  self->picked[chooser == self->sides[1].chooser] = gtk_drop_down_get_selected (chooser);
  update (self);
}

static void
read_replay (GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
  GError *error = NULL;
  g_autoptr (FrayFile) file = fray_file_open (path, FRAY_FILE_REPLAY, cancellable, &error);
  g_autoptr (FrayReplay) replay = file ? fray_replay_new (file->root, cancellable, &error) : NULL;

  if (replay)
    g_task_return_pointer (task, fray_branch_new (g_filename_display_basename (path), replay, NULL),
                           (GDestroyNotify) fray_branch_free);
  else
    g_task_return_error (task, error);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer side)
{
  FrayCompareWindow *self = FRAY_COMPARE_WINDOW (source);
  g_autoptr (GError) error = NULL;
  FrayBranch *branch = g_task_propagate_pointer (G_TASK (result), &error);

  if (branch) {
    self->picked[GPOINTER_TO_UINT (side)] = self->branches->len;
    g_ptr_array_add (self->branches, branch);
    list_branches (self);
  } else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    fray_dialogs_error (GTK_WIDGET (self), _ ("Could Not Open the Replay"), error->message);
  }
}

static void
on_file_chosen (GtkWidget *parent, GFile *file, gpointer side)
{
  if (!file)
    return;
  g_autoptr (GTask) task = g_task_new (parent, FRAY_COMPARE_WINDOW (parent)->opening, on_read, side);
  g_task_set_task_data (task, g_file_peek_path (file) ? g_file_get_path (file) : g_file_get_uri (file),
                        g_free);
  fray_task_run (task, read_replay);
}

static void
open_replay (GtkWidget *widget, const char *name, GVariant *side)
{
  const FrayFileFilter filters[] = { { _ ("Replays"), "*.json" }, { NULL } };

  fray_dialogs_open (widget, _ ("Compare With a Replay"), filters, on_file_chosen,
                     GUINT_TO_POINTER (g_variant_get_uint32 (side) > 0));
}

static void
set_up_line (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *line = fray_row_box_new (6),
            *halves = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "hexpand", TRUE, "spacing", 6, NULL);

  gtk_label_set_width_chars (GTK_LABEL (fray_box_add (line, gtk_label_new (""))), 2);
  for (guint i = 0; i < 2; i++)
    fray_box_add (halves, fray_label_new ("", NULL));
  fray_box_add (line, halves);
  gtk_list_item_set_child (item, line);
}

static void
bind_line (FrayCompareWindow *self, GtkListItem *item)
{
  const FrayDiffRow *row = row_at (self, gtk_list_item_get_position (item));
  GtkWidget *line = gtk_list_item_get_child (item),
            *label = gtk_widget_get_first_child (gtk_widget_get_last_child (line));

  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (line)), row->differs ? "≠" : "");
  fray_widget_set_class (line, "differs", row->differs);
  for (guint i = 0; i < 2; i++, label = gtk_widget_get_next_sibling (label)) {
    gtk_label_set_text (GTK_LABEL (label), row->text[i] ? row->text[i] : "");
    gtk_widget_set_tooltip_text (label, row->text[i]);
    gtk_widget_set_margin_start (label, (int) MIN (row->depth[i], 6) * 10);
    fray_widget_set_class (label, "round", row->depth[i] == 0);
  }
}

static GtkWidget *
new_lower_half (FrayCompareWindow *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkWidget *box = fray_row_box_new (0);

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_line), NULL);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_line), self);
  self->selection = gtk_single_selection_new (NULL);
  g_signal_connect_object (self->selection, "notify::selected", G_CALLBACK (on_line_selected), self,
                           G_CONNECT_SWAPPED);
  self->lines =
    fray_widget_add_classes (gtk_list_view_new (GTK_SELECTION_MODEL (self->selection), factory), "compared");
  fray_widget_set_name (self->lines, _ ("Both Logs"));
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (self->lines, keys);
  self->states = fray_widget_add_classes (fray_column_box_new (3), "fork-form compared-states");
  fray_box_add (box, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->lines, "hexpand", TRUE,
                                   "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  fray_box_add (box, gtk_separator_new (GTK_ORIENTATION_VERTICAL));
  fray_widget_set_name (
    fray_box_add (box, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->states, "width-request", 280,
                                     "hexpand", FALSE, "hscrollbar-policy", GTK_POLICY_NEVER, NULL)),
    _ ("Differences"));
  return box;
}

static void
add_side (FrayCompareWindow *self, guint index, GtkWidget *heads, GtkWidget *stages)
{
  Side *side = &self->sides[index];
  GtkWidget *head = fray_box_add (heads, fray_row_box_new (6));
  GtkWidget *open =
    fray_icon_button_new ("document-open-symbolic",
                          index == 0 ? _ ("Open a Replay on the Left") : _ ("Open a Replay on the Right"));
  GtkWidget *stage = fray_box_add (stages, g_object_new (FRAY_TYPE_STAGE, NULL));

  gtk_actionable_set_action_name (GTK_ACTIONABLE (open), "compare.open");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (open), "u", index);
  fray_box_add (head, open);
  side->chooser = GTK_DROP_DOWN (
    fray_box_add (head, fray_branch_chooser_new (index == 0 ? _ ("Left Timeline") : _ ("Right Timeline"))));
  g_signal_connect_object (side->chooser, "notify::selected", G_CALLBACK (on_chosen), self,
                           G_CONNECT_SWAPPED);
  side->outcome = fray_box_add (head, fray_label_new ("", "dim-label"));
  side->cursor = fray_cursor_new ();
  fray_canvas_set_cursor (FRAY_CANVAS (stage), side->cursor);
  fray_widget_set_name (stage, index == 0 ? _ ("Left Stage") : _ ("Right Stage"));
}

void
fray_compare_window_show (GtkWidget *parent, const GPtrArray *branches, guint left, guint right)
{
  GtkWidget *root = GTK_WIDGET (gtk_widget_get_root (parent));
  FrayCompareWindow *self =
    g_object_new (FRAY_TYPE_COMPARE_WINDOW, "title", _ ("Compare Timelines"), "transient-for", root,
                  "destroy-with-parent", TRUE, "default-width", MAX (gtk_widget_get_width (root) - 40, 900),
                  "default-height", MAX (gtk_widget_get_height (root) - 30, 600), NULL);

  for (guint i = 0; i < branches->len; i++) {
    const FrayBranch *branch = branches->pdata[i];
    g_ptr_array_add (self->branches, fray_branch_new (g_strdup (branch->name), branch->replay, NULL));
  }
  self->picked[0] = left < branches->len ? left : G_MAXUINT;
  self->picked[1] = right < branches->len ? right : G_MAXUINT;
  list_branches (self);
  gtk_window_present (GTK_WINDOW (self));
}

/* Work holds the window alive after it has closed, so it ends here and not in dispose. */
static void
fray_compare_window_unrealize (GtkWidget *widget)
{
  FrayCompareWindow *self = FRAY_COMPARE_WINDOW (widget);

  self->updating = TRUE;
  g_cancellable_cancel (self->comparing);
  g_cancellable_cancel (self->opening);
  GTK_WIDGET_CLASS (fray_compare_window_parent_class)->unrealize (widget);
}

static void
fray_compare_window_finalize (GObject *object)
{
  FrayCompareWindow *self = FRAY_COMPARE_WINDOW (object);

  for (guint i = 0; i < 2; i++)
    g_object_unref (self->sides[i].cursor);
  g_ptr_array_unref (self->branches);
  g_clear_pointer (&self->diff, fray_diff_free);
  g_clear_object (&self->comparing);
  g_object_unref (self->opening);
  G_OBJECT_CLASS (fray_compare_window_parent_class)->finalize (object);
}

static void
fray_compare_window_class_init (FrayCompareWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fray_compare_window_finalize;
  widget_class->unrealize = fray_compare_window_unrealize;
  gtk_widget_class_install_action (widget_class, "compare.open", "u", open_replay);
  gtk_widget_class_install_action (widget_class, "compare.next", NULL, step);
  gtk_widget_class_install_action (widget_class, "compare.previous", NULL, step);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_n, 0, "compare.next", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_n, GDK_SHIFT_MASK, "compare.previous", NULL);
}

static void
add_step_button (GtkWidget *header, const char *icon, const char *name, const char *action)
{
  GtkWidget *button = fray_icon_button_new (icon, name);

  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  adw_header_bar_pack_start (ADW_HEADER_BAR (header), button);
}

static void
fray_compare_window_init (FrayCompareWindow *self)
{
  GtkWidget *content = fray_column_box_new (0), *header = fray_box_add (content, adw_header_bar_new ());
  GtkWidget *heads =
    fray_box_add (content, g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 6, NULL));
  GtkWidget *stages =
    g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 6, "height-request", 160, NULL);

  self->branches = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_branch_free);
  self->opening = g_cancellable_new ();
  add_step_button (header, "go-up-symbolic", _ ("Previous Difference"), "compare.previous");
  add_step_button (header, "go-down-symbolic", _ ("Next Difference"), "compare.next");
  fray_widget_add_classes (heads, "pane-bar");
  for (guint i = 0; i < 2; i++)
    add_side (self, i, heads, stages);
  self->summary = fray_box_add (content, fray_wrapped_label_new ("", "lesson"));
  self->body = fray_box_add (
    content, g_object_new (GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "vexpand", TRUE,
                           "start-child", stages, "end-child", new_lower_half (self), "position", 310,
                           "shrink-start-child", FALSE, "shrink-end-child", FALSE, NULL));
  adw_window_set_content (ADW_WINDOW (self), content);
}
