/* Keeps a battle's timelines and their bookmarks, and switches between them. */
#include "app/play/fray-experiment.h"

#include "app/play/fray-fork-private.h"
#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-keys.h"
#include "app/widgets/fray-widgets.h"
#include "replay/fray-diff.h"

#include <glib/gi18n.h>

#define MOST_BRANCHES 32

struct _FrayExperiment {
  GtkBox parent_instance;
  FrayPanes *panes;
  GtkWidget *strip, *outcome;
  GtkDropDown *chooser;
  FrayPack *pack;
  GPtrArray *branches;
  char *origin;
  FrayValue *drafted_bookmarks; /* The cursor's, when the drafts were last updated. */
  guint current, previous;      /* The latter is what to compare with. */
  guint made;                   /* Forks so far. */
  guint arrival;                /* The moment at which a new fork is to be shown, or FRAY_NO_INDEX. */
  gboolean playable, updating;
  gboolean asking; /* About unsaved bookmarks. */
};

G_DEFINE_FINAL_TYPE (FrayExperiment, fray_experiment, GTK_TYPE_BOX)

static guint switched_signal;

static FrayBranch *
get_current (FrayExperiment *self)
{
  return self->current < self->branches->len ? self->branches->pdata[self->current] : NULL;
}

FrayRun *
fray_experiment_get_run (FrayExperiment *self)
{
  return get_current (self) ? get_current (self)->run : NULL;
}

FrayReplay *
fray_experiment_get_replay (FrayExperiment *self)
{
  return get_current (self) ? get_current (self)->replay : NULL;
}

guint
fray_experiment_get_given (FrayExperiment *self)
{
  return get_current (self) ? get_current (self)->given : 0;
}

static void
update_strip (FrayExperiment *self)
{
  g_autofree char *outcome = get_current (self) ? fray_diff_outcome (get_current (self)->replay) : NULL;

  self->updating = TRUE;
  gtk_drop_down_set_selected (self->chooser, self->current);
  self->updating = FALSE;
  gtk_label_set_text (GTK_LABEL (self->outcome), outcome ? outcome : "");
  gtk_widget_set_visible (self->strip, self->branches->len > 1);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "experiment.fork", outcome != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "experiment.test", outcome != NULL);
}

static void
list_branches (FrayExperiment *self)
{
  self->updating = TRUE;
  fray_branch_chooser_fill (self->chooser, self->branches);
  update_strip (self);
}

static void
discard_draft (FrayBranch *branch)
{
  if (branch->draft)
    fray_draft_discard (branch->draft);
  g_clear_object (&branch->draft);
}

void
fray_experiment_discard_drafts (FrayExperiment *self)
{
  for (guint i = 0; i < self->branches->len; i++)
    discard_draft (self->branches->pdata[i]);
}

void
fray_experiment_clear (FrayExperiment *self)
{
  fray_experiment_discard_drafts (self);
  g_ptr_array_set_size (self->branches, 0);
  self->current = self->previous = self->made = 0;
  self->arrival = FRAY_NO_INDEX;
  fray_cursor_set_bookmarks (fray_panes_get_cursor (self->panes), NULL);
  list_branches (self);
}

static FrayValue *
get_bookmarks (FrayExperiment *self, guint index)
{
  const FrayBranch *branch = self->branches->pdata[index];

  if (index == self->current)
    return fray_cursor_get_bookmarks (fray_panes_get_cursor (self->panes));
  return branch->bookmarks;
}

static GHashTable *
new_bookmark_set (void)
{
  return g_hash_table_new_full (NULL, NULL, (GDestroyNotify) fray_value_unref, NULL);
}

static void
add_bookmarks (GHashTable *set, FrayValue *bookmarks)
{
  FRAY_VALUE_EACH (bookmark, bookmarks)
    g_hash_table_add (set, fray_value_ref (bookmark));
}

/* Whether the timeline @index has a bookmark that is neither in a file nor in the set @ignored. */
static gboolean
has_unsaved (FrayExperiment *self, guint index, GHashTable *ignored)
{
  FRAY_VALUE_EACH (bookmark, get_bookmarks (self, index))
    if (!fray_panes_is_saved (self->panes, bookmark) && !g_hash_table_contains (ignored, bookmark))
      return TRUE;
  return FALSE;
}

/* Such a timeline, the current one before all; or FRAY_NO_INDEX. */
static guint
find_unsaved (FrayExperiment *self, GHashTable *ignored)
{
  for (guint i = 0; i < self->branches->len; i++) {
    guint index = (self->current + i) % self->branches->len;
    if (has_unsaved (self, index, ignored))
      return index;
  }
  return FRAY_NO_INDEX;
}

gboolean
fray_experiment_has_unsaved (FrayExperiment *self)
{
  g_autoptr (GHashTable) none = new_bookmark_set ();
  return find_unsaved (self, none) != FRAY_NO_INDEX;
}

static void
on_draft_failed (FrayExperiment *self, const char *message)
{
  if (fray_widget_is_open (self))
    fray_dialogs_toast (GTK_WIDGET (self), message);
}

/* Takes @draft. */
static void
give_draft (FrayExperiment *self, FrayBranch *branch, FrayDraft *draft)
{
  branch->draft = draft;
  g_signal_connect_object (draft, "failed", G_CALLBACK (on_draft_failed), self, G_CONNECT_SWAPPED);
}

/* A fork inherits bookmarks, so a timeline needs a draft only if no earlier one has all of its unsaved ones.
 */
static void
update_drafts (FrayExperiment *self)
{
  g_autoptr (GHashTable) drafted = new_bookmark_set ();

  if (!fray_widget_is_open (self))
    return;
  fray_value_unref (self->drafted_bookmarks);
  self->drafted_bookmarks = fray_value_ref (fray_cursor_get_bookmarks (fray_panes_get_cursor (self->panes)));
  for (guint i = 0; i < self->branches->len; i++) {
    FrayBranch *branch = self->branches->pdata[i];

    if (!has_unsaved (self, i, drafted)) {
      discard_draft (branch);
      continue;
    }
    if (!branch->draft)
      give_draft (self, branch, fray_draft_new (FRAY_FILE_REPLAY));
    fray_draft_keep_replay (branch->draft, branch->replay->root, get_bookmarks (self, i), self->origin);
    add_bookmarks (drafted, get_bookmarks (self, i));
  }
}

static void
on_cursor_moved (FrayExperiment *self, FrayCursor *cursor)
{
  if (fray_cursor_get_bookmarks (cursor) != self->drafted_bookmarks)
    update_drafts (self);
}

void
fray_experiment_set_origin (FrayExperiment *self, const char *origin)
{
  g_free (self->origin);
  self->origin = g_strdup (origin);
  update_drafts (self);
}

void
fray_experiment_adopt_draft (FrayExperiment *self, FrayDraft *draft)
{
  fray_panes_mark_unsaved (self->panes);
  give_draft (self, get_current (self), g_object_ref (draft));
  update_drafts (self);
}

typedef struct {
  FrayExperiment *experiment;
  GHashTable *asked; /* The bookmarks that the person has been asked about. */
  FrayGuarded guarded;
  gpointer data;
} Guard;

static void
ask_next (gboolean goes_on, gpointer data)
{
  Guard *guard = data;
  FrayExperiment *self = guard->experiment;
  gboolean allowed = goes_on && fray_widget_is_open (self);
  guint index = allowed ? find_unsaved (self, guard->asked) : FRAY_NO_INDEX;

  self->asking = index != FRAY_NO_INDEX;
  if (self->asking) {
    add_bookmarks (guard->asked, get_bookmarks (self, index));
    fray_cursor_pause (fray_panes_get_cursor (self->panes));
    fray_unsaved_dialog_show (self->panes, self->branches->pdata[index], get_bookmarks (self, index),
                              self->branches->len > 1, ask_next, guard);
    return;
  }
  guard->guarded (allowed, guard->data);
  g_object_unref (self);
  g_hash_table_unref (guard->asked);
  g_free (guard);
}

void
fray_experiment_guard (FrayExperiment *self, FrayGuarded guarded, gpointer data)
{
  if (self->asking || !fray_experiment_has_unsaved (self)) {
    guarded (!self->asking, data);
    return;
  }
  Guard *guard = g_new (Guard, 1);
  *guard = (Guard){ g_object_ref (self), new_bookmark_set (), guarded, data };
  ask_next (TRUE, guard);
}

static void
make_current (FrayExperiment *self, guint index)
{
  FrayCursor *cursor = fray_panes_get_cursor (self->panes);

  fray_value_unref (get_current (self)->bookmarks);
  get_current (self)->bookmarks = fray_value_ref (fray_cursor_get_bookmarks (cursor));
  self->previous = self->current;
  self->current = index;
  fray_cursor_set_bookmarks (cursor, get_current (self)->bookmarks);
}

/* A caption holds only for as long as the battle is the one that it was written for. */
static FrayValue *
inherit_bookmarks (FrayExperiment *self, FrayReplay *replay)
{
  FrayValue *all = fray_cursor_get_bookmarks (fray_panes_get_cursor (self->panes));
  FrayValue *kept = fray_value_new_list ();
  guint shared = all ? fray_diff_count_shared (get_current (self)->replay, replay) : 0;

  FRAY_VALUE_EACH (bookmark, all) {
    /* A question may have another answer in the fork. */
    FrayValue *reveal = fray_value_get (fray_value_get (bookmark, "question"), "reveal");

    if (fray_value_get_number (bookmark, "seq", 0) <= shared &&
        fray_value_get_number (reveal, "seq", 0) <= shared)
      fray_value_append (kept, fray_value_ref (bookmark));
  }
  return kept;
}

/* Drops the oldest fork that is not in use, and does not hold the only copy of an unsaved bookmark. */
static void
drop_old_fork (FrayExperiment *self)
{
  for (guint index = 1; index < self->current; index++) {
    g_autoptr (GHashTable) elsewhere = new_bookmark_set ();

    for (guint other = 0; other < self->branches->len; other++)
      if (other != index)
        add_bookmarks (elsewhere, get_bookmarks (self, other));
    if (index != self->previous && !has_unsaved (self, index, elsewhere)) {
      discard_draft (self->branches->pdata[index]);
      g_ptr_array_remove_index (self->branches, index);
      self->previous -= self->previous > index;
      self->current--;
      return;
    }
  }
}

/* Takes @branch, which is named after its change. */
static void
add_fork (FrayExperiment *self, FrayBranch *branch)
{
  g_autofree char *change = branch->name;

  branch->name = g_strdup_printf (_ ("Fork %u: %s"), ++self->made, change);
  branch->bookmarks = inherit_bookmarks (self, branch->replay);
  if (fray_value_length (branch->bookmarks) < fray_value_length (get_bookmarks (self, self->current))) {
    g_autofree char *text =
      g_strdup_printf (_ ("The later bookmarks stay with the timeline “%s”"), get_current (self)->name);
    fray_dialogs_toast (GTK_WIDGET (self), text);
  }
  g_ptr_array_add (self->branches, branch);
  make_current (self, self->branches->len - 1);
  if (self->branches->len > MOST_BRANCHES)
    drop_old_fork (self);
  update_drafts (self);
  list_branches (self);
}

void
fray_experiment_put (FrayExperiment *self, FrayReplay *replay, FrayRun *run, const char *change, guint given)
{
  FrayBranch *old = get_current (self), *branch = fray_branch_new (NULL, replay, run);

  branch->given = given;
  self->arrival = FRAY_NO_INDEX;
  if (!old) {
    branch->name = g_strdup (_ ("Original"));
    g_ptr_array_add (self->branches, branch);
    list_branches (self);
  } else if (change && !(fray_value_equal (fray_value_get (old->replay->root, "rounds"),
                                           fray_value_get (replay->root, "rounds")) &&
                         fray_value_equal (fray_value_get (old->replay->root, "sides"),
                                           fray_value_get (replay->root, "sides")))) {
    branch->name = g_strdup (change);
    add_fork (self, branch);
  } else {
    branch->name = g_steal_pointer (&old->name);
    branch->draft = g_steal_pointer (&old->draft);
    self->branches->pdata[self->current] = branch;
    fray_branch_free (old);
    update_drafts (self);
    update_strip (self);
  }
}

static void
show_current (FrayExperiment *self)
{
  const FrayBranch *branch = get_current (self);
  const FrayRun *run = branch->run;

  fray_cursor_pause (fray_panes_get_cursor (self->panes));
  g_signal_emit (self, switched_signal, 0);
  fray_panes_tell_failure (self->panes, run, self->playable);
  fray_panes_show (self->panes, branch->replay, branch->run, FRAY_ARRIVE_SAME);
}

static void
on_chosen (FrayExperiment *self)
{
  guint index = gtk_drop_down_get_selected (self->chooser);

  if (self->updating || index == self->current || index >= self->branches->len)
    return;
  make_current (self, index);
  self->arrival = FRAY_NO_INDEX;
  update_strip (self);
  show_current (self);
}

static void
on_forked (GtkWidget *widget, FrayBranch *branch, FrayPoint at)
{
  FrayExperiment *self = FRAY_EXPERIMENT (widget);
  const FrayPointMark *mark = fray_run_find_mark (branch->run, at, NULL);

  if (!get_current (self)) {
    fray_branch_free (branch);
    return;
  }
  branch->given =
    mark ? MAX (branch->given, MIN (mark->questions, get_current (self)->given)) : branch->given;
  self->arrival = mark ? mark->moment : FRAY_NO_INDEX;
  add_fork (self, branch);
  show_current (self);
}

/* A new fork stands at its point, ready to be played on. */
static void
on_shown (FrayExperiment *self)
{
  FrayCursor *cursor = fray_panes_get_cursor (self->panes);
  const FrayTimeline *timeline = fray_cursor_get_timeline (cursor);
  guint beat = 1;

  if (self->arrival == FRAY_NO_INDEX)
    return;
  while (beat + 1 < timeline->beats->len && (fray_timeline_beat (timeline, beat)->moment < self->arrival ||
                                             fray_timeline_beat (timeline, beat)->offered))
    beat++;
  /* An arrow that waits for a person is three beats long. */
  if (fray_timeline_beat (timeline, beat)->kind == FRAY_BEAT_ASK)
    beat = fray_timeline_beat (timeline, beat)->end;
  self->arrival = FRAY_NO_INDEX;
  fray_cursor_seek (cursor, beat);
}

/* The latest point at @beat; or the next, if more has happened since. */
static const FrayPointMark *
find_mark (const FrayRun *run, const FrayBeat *beat)
{
  guint index = 0;

  while (beat->kind != FRAY_BEAT_START && index + 1 < run->marks->len &&
         fray_run_mark (run, index + 1)->moment <= beat->moment)
    index++;
  return fray_run_mark (run,
                        index + (index + 1 < run->marks->len && fray_run_mark (run, index)->seq < beat->seq));
}

/* The beat at the cursor, if the battle there can be run again; otherwise says why not. */
static const FrayBeat *
stop_at_cursor (FrayExperiment *self)
{
  FrayCursor *cursor = fray_panes_get_cursor (self->panes);
  const FrayTimeline *timeline = fray_cursor_get_timeline (cursor);

  if (timeline && timeline->run && timeline->run == fray_experiment_get_run (self) &&
      timeline->run->marks->len > 0) {
    fray_cursor_pause (cursor);
    return fray_cursor_get_beat (cursor);
  }
  fray_dialogs_toast (GTK_WIDGET (self), fray_experiment_get_run (self)
                                           ? _ ("The battle is not ready yet")
                                           : _ ("This needs a replay that is verified against its pack"));
  return NULL;
}

static void
fork_here (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayExperiment *self = FRAY_EXPERIMENT (widget);
  const FrayBeat *beat = stop_at_cursor (self);
  const FrayBranch *branch = get_current (self);

  if (beat)
    fray_fork_dialog_show (widget, branch, find_mark (branch->run, beat), self->pack,
                           self->playable || branch->run->status == FRAY_RUN_WAITING, on_forked);
}

static void
save_test (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayExperiment *self = FRAY_EXPERIMENT (widget);
  const FrayBeat *beat = stop_at_cursor (self);
  FrayRun *run = fray_experiment_get_run (self);

  if (beat && !self->pack)
    fray_dialogs_toast (widget, _ ("Open the pack that is to hold the test"));
  else if (beat)
    fray_test_dialog_show (widget, run, beat->kind == FRAY_BEAT_END ? NULL : find_mark (run, beat),
                           self->pack);
}

static void
compare (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayExperiment *self = FRAY_EXPERIMENT (widget);

  fray_cursor_pause (fray_panes_get_cursor (self->panes));
  fray_compare_window_show (widget, self->branches, MIN (self->previous, self->current),
                            self->branches->len > 1 ? MAX (self->previous, self->current) : G_MAXUINT);
}

static void
next_timeline (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayExperiment *self = FRAY_EXPERIMENT (widget);

  if (self->branches->len > 1)
    gtk_drop_down_set_selected (self->chooser, (self->current + 1) % self->branches->len);
}

void
fray_experiment_set_pack (FrayExperiment *self, FrayPack *pack)
{
  g_set_object (&self->pack, pack);
}

static GtkWidget *
new_buttons (void)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  GtkWidget *box = fray_widget_add_classes (fray_row_box_new (0), "linked");
  GtkWidget *more = g_object_new (GTK_TYPE_MENU_BUTTON, "tooltip-text", _ ("Compare, or Save as Test"), NULL);

  g_menu_append (menu, _ ("_Compare Timelines…"), "experiment.compare");
  g_menu_append (menu, _ ("Save as _Test…"), "experiment.test");
  gtk_menu_button_set_menu_model (GTK_MENU_BUTTON (more), G_MENU_MODEL (menu));
  fray_widget_set_name (more, _ ("More Experiments"));
  fray_box_add (box, g_object_new (GTK_TYPE_BUTTON, "label", _ ("Fork…"), "action-name", "experiment.fork",
                                   "tooltip-text", _ ("Try Another Choice, Roll, Stat or Pack From Here (F)"),
                                   NULL));
  fray_box_add (box, more);
  return box;
}

FrayExperiment *
fray_experiment_new (FrayPanes *panes, GtkWidget *tools, gboolean playable)
{
  FrayExperiment *self = g_object_new (FRAY_TYPE_EXPERIMENT, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  GtkWidget *row = fray_row_box_new (6);

  self->panes = panes;
  self->playable = playable;
  fray_box_add (row, tools);
  fray_box_add (row, new_buttons ());
  fray_panes_set_tools (panes, row);
  gtk_widget_set_vexpand (GTK_WIDGET (panes), TRUE);
  gtk_box_prepend (GTK_BOX (self), GTK_WIDGET (panes));
  g_signal_connect_object (panes, "shown", G_CALLBACK (on_shown), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (panes, "saved", G_CALLBACK (update_drafts), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (fray_panes_get_cursor (panes), "moved", G_CALLBACK (on_cursor_moved), self,
                           G_CONNECT_SWAPPED);
  fray_experiment_clear (self);
  return self;
}

static void
fray_experiment_finalize (GObject *object)
{
  FrayExperiment *self = FRAY_EXPERIMENT (object);

  g_clear_object (&self->pack);
  g_ptr_array_unref (self->branches);
  g_free (self->origin);
  fray_value_unref (self->drafted_bookmarks);
  G_OBJECT_CLASS (fray_experiment_parent_class)->finalize (object);
}

static void
fray_experiment_class_init (FrayExperimentClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fray_experiment_finalize;
  gtk_widget_class_install_action (widget_class, "experiment.fork", NULL, fork_here);
  gtk_widget_class_install_action (widget_class, "experiment.compare", NULL, compare);
  gtk_widget_class_install_action (widget_class, "experiment.test", NULL, save_test);
  gtk_widget_class_install_action (widget_class, "experiment.next", NULL, next_timeline);
  switched_signal =
    g_signal_new ("switched", FRAY_TYPE_EXPERIMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fray_experiment_init (FrayExperiment *self)
{
  self->origin = g_strdup ("");
  self->branches = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_branch_free);
  self->strip = fray_box_add (self, fray_widget_add_classes (fray_row_box_new (8), "pane-bar timelines"));
  fray_box_add (self->strip, fray_label_new (_ ("Timeline"), "dim-label"));
  self->chooser = GTK_DROP_DOWN (fray_box_add (self->strip, fray_branch_chooser_new (_ ("Shown Timeline"))));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->chooser), _ ("Switch Timelines (Shift+F)"));
  self->outcome = fray_box_add (self->strip, fray_label_new ("", NULL));
  gtk_widget_set_hexpand (self->outcome, TRUE);
  fray_box_add (self->strip,
                g_object_new (GTK_TYPE_BUTTON, "label", _ ("Compare…"), "action-name", "experiment.compare",
                              "tooltip-text", _ ("Compare Two Timelines Side by Side (D)"), NULL));
  fray_box_add (self->strip,
                g_object_new (GTK_TYPE_BUTTON, "label", _ ("Save as Test…"), "action-name", "experiment.test",
                              "tooltip-text", _ ("Add This Moment to the Pack’s Tests (T)"), NULL));
  g_signal_connect_object (self->chooser, "notify::selected", G_CALLBACK (on_chosen), self,
                           G_CONNECT_SWAPPED);
  fray_keys_add (GTK_WIDGET (self), "f", "experiment.fork", NULL);
  fray_keys_add (GTK_WIDGET (self), "<Shift>f", "experiment.next", NULL);
  fray_keys_add (GTK_WIDGET (self), "d", "experiment.compare", NULL);
  fray_keys_add (GTK_WIDGET (self), "t", "experiment.test", NULL);
}
