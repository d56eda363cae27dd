#include "app/play/fray-battle-page.h"

#include "app/play/fray-battle-setup.h"
#include "app/play/fray-experiment.h"
#include "app/play/fray-question-panel.h"
#include "app/viewer/fray-panes.h"
#include "app/widgets/fray-keys.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-error.h"
#include "base/fray-task.h"
#include "model/fray-route.h"
#include "record/fray-fork.h"

#include <glib/gi18n.h>

/* Why a run is made, in rising order of how much of the last one it drops. */
typedef enum {
  CAUSE_NONE,
  CAUSE_EDIT,
  CAUSE_ANSWER,
  CAUSE_FINISH,
  CAUSE_START,
} Cause;

struct _FrayBattlePage {
  AdwBin parent_instance;
  FrayPanes *panes;
  FrayExperiment *experiment;
  FrayBattleSetup *setup;
  GtkWidget *question;
  FrayPack *pack;
  FrayValue *root;       /* The pack's, before its next edit. */
  FrayRun *run;          /* The latest, or NULL. */
  Cause cause;           /* Of the run that is being made or shown. */
  Cause due;             /* Of one that waits until the page is shown. */
  gboolean is_edited;    /* The pack has changed since the run was made. */
  gboolean is_held;      /* The run is kept out of sight, while the pack as edited cannot be played. */
  gboolean asking;       /* Whether to start afresh, and lose bookmarks. */
  GCancellable *running; /* NULL when no run is being made. */
};

G_DEFINE_FINAL_TYPE (FrayBattlePage, fray_battle_page, ADW_TYPE_BIN)

typedef struct {
  FrayMatch *match;
  FrayRun *run;
  FrayReplay *replay;
  char *place;
  char *change; /* How it departs from the battle on show, or NULL if it goes on from there. */
} Job;

static void
free_job (gpointer data)
{
  Job *job = data;

  fray_match_free (job->match);
  g_clear_pointer (&job->run, fray_run_unref);
  g_clear_pointer (&job->replay, fray_replay_unref);
  g_free (job->place);
  g_free (job->change);
  g_free (job);
}

static void
run_match (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;

  job->run = fray_match_run (job->match, &job->place, cancellable, &error);
  job->replay = job->run ? fray_replay_new (job->run->replay, cancellable, &error) : NULL;
  if (job->replay)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
stop_running (FrayBattlePage *self)
{
  g_cancellable_cancel (self->running);
  g_clear_object (&self->running);
  fray_panes_set_busy (self->panes, FALSE);
}

static void
cover_battle (FrayBattlePage *self, const char *title, const char *text, const char *place)
{
  g_autofree char *told =
    text && self->pack ? fray_route_retell (fray_pack_get_root (self->pack), text) : g_strdup (text);

  stop_running (self);
  self->is_held = self->run != NULL;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "battle.finish", FALSE);
  fray_panes_show_message (self->panes, title, told, place);
}

static void
drop_battle (FrayBattlePage *self)
{
  g_clear_pointer (&self->run, fray_run_unref);
  fray_experiment_clear (self->experiment);
}

/* A battle with unsaved bookmarks is kept behind the message. */
static void
show_message (FrayBattlePage *self, const char *title, const char *text, const char *place)
{
  if (!fray_experiment_has_unsaved (self->experiment))
    drop_battle (self);
  cover_battle (self, title, text, place);
}

static void
take_run (FrayBattlePage *self, FrayRun *run)
{
  stop_running (self);
  g_clear_pointer (&self->run, fray_run_unref);
  self->run = fray_run_ref (run);
  self->is_held = FALSE;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "battle.finish", TRUE);
}

static void restart (FrayBattlePage *self);

static void
on_run (GObject *source, GAsyncResult *result, gpointer data)
{
  static const FrayArrival arrivals[] = { [CAUSE_EDIT] = FRAY_ARRIVE_SAME,
                                          [CAUSE_ANSWER] = FRAY_ARRIVE_QUESTION,
                                          [CAUSE_FINISH] = FRAY_ARRIVE_END,
                                          [CAUSE_START] = FRAY_ARRIVE_START };
  FrayBattlePage *self = FRAY_BATTLE_PAGE (source);
  const Job *job = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  if (!g_task_propagate_boolean (G_TASK (result), &error)) {
    const char *title = g_error_matches (error, FRAY_ERROR, FRAY_ERROR_REFUSED)
                          ? _ ("A Side May Not Enter")
                          : _ ("The Battle Cannot Start");
    if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
      (self->cause == CAUSE_EDIT ? cover_battle : show_message) (self, title, error->message, job->place);
    return;
  }
  /* The old battle was given a bookmark while this one was being made. */
  if (self->cause == CAUSE_START && fray_experiment_has_unsaved (self->experiment)) {
    restart (self);
    return;
  }
  FrayValue *people = fray_value_get (fray_value_get (job->run->replay, "inputs"), "people");
  FrayArrival arrival = self->is_held && self->cause == CAUSE_EDIT ? FRAY_ARRIVE_END : arrivals[self->cause];
  take_run (self, job->run);
  if (self->cause == CAUSE_EDIT || self->cause == CAUSE_START)
    self->is_edited = FALSE;
  gtk_widget_set_visible (self->question, fray_value_length (people) > 0);
  fray_battle_setup_list_sides (self->setup, job->replay);
  if (self->cause == CAUSE_START)
    fray_panes_set_viewer (
      self->panes, fray_value_length (people) == 1 ? fray_value_string (fray_value_at (people, 0)) : NULL);
  if (self->cause == CAUSE_START) {
    fray_experiment_clear (self->experiment);
    fray_battle_setup_remember (self->setup);
  }
  fray_experiment_put (self->experiment, job->replay, job->run, job->change,
                       job->match->choices ? g_strv_length (job->match->choices) : 0);
  fray_panes_tell_failure (self->panes, job->run, TRUE);
  fray_panes_show (self->panes, job->replay, job->run, arrival);
}

/* The edits that @run has made by the time that it asks its question @index. */
static FrayValue *
list_edits (const FrayRun *run, guint index)
{
  guint count = 0;

  for (guint i = 0; i < run->marks->len && fray_run_mark (run, i)->questions <= index; i++)
    count = fray_run_mark (run, i)->edits;
  return fray_edits_first (fray_value_get (fray_value_get (run->replay, "inputs"), "edits"), count);
}

/* A fork keeps its edits. Unless the pack has just been edited, a timeline also keeps its own pack. */
static void
follow_timeline (FrayMatch *match, const FrayRun *run, Cause cause)
{
  match->edits = list_edits (run, cause == CAUSE_ANSWER ? g_strv_length (match->choices) - 1 : G_MAXUINT);
  if (cause == CAUSE_EDIT)
    return;
  fray_value_unref (match->pack);
  match->pack = fray_value_ref (fray_rules_get_pack (run->rules));
}

/* Takes @choices, which are NULL for the script's own. @change is as in a Job. */
static void
start_run (FrayBattlePage *self, Cause cause, GStrv choices, const char *change)
{
  g_auto (GStrv) given = choices;
  g_autoptr (GError) error = NULL;
  FrayMatch *match =
    self->pack ? fray_battle_setup_read (self->setup, fray_pack_get_root (self->pack), &error) : NULL;

  self->due = CAUSE_NONE;
  if (!match) {
    if (error)
      show_message (self, _ ("The Battle Cannot Start"), error->message, NULL);
    else if (self->pack)
      show_message (self, _ ("Nothing to Fight"), _ ("This pack has no encounter yet."), "encounters");
    else
      show_message (self, _ ("No Pack Is Open"), _ ("Open a pack or a sample to play its encounters."), NULL);
    return;
  }
  if (given) {
    g_strfreev (match->choices);
    match->choices = g_steal_pointer (&given);
  }
  if (cause != CAUSE_START && self->run)
    follow_timeline (match, self->run, cause);
  match->folder =
    fray_pack_get_file (self->pack) ? g_file_get_parent (fray_pack_get_file (self->pack)) : NULL;
  match->unattended = cause == CAUSE_FINISH;
  match->earlier = cause == CAUSE_EDIT ? fray_run_ref (self->run) : NULL;
  stop_running (self);
  self->cause = cause;
  self->running = g_cancellable_new ();
  fray_panes_set_busy (self->panes, TRUE);

  g_autoptr (GTask) task = g_task_new (self, self->running, on_run, NULL);
  Job *job = g_new0 (Job, 1);
  job->match = match;
  job->change = g_strdup (change);
  g_task_set_task_data (task, job, free_job);
  fray_task_run (task, run_match);
}

/* The answers that an edit keeps: the first @count, and all up to the last that a person gave, so that the
 * computer thinks again after that. */
static GStrv
list_kept_choices (const FrayRun *run, guint count)
{
  for (guint i = 0; i < run->questions->len; i++) {
    const FrayRunQuestion *question = run->questions->pdata[i];
    if (question->for_person && question->answer)
      count = MAX (count, i + 1);
  }
  return count > 0 ? fray_match_choices (run, count, NULL) : NULL;
}

static void
run_edited (FrayBattlePage *self)
{
  start_run (self, CAUSE_EDIT, list_kept_choices (self->run, fray_experiment_get_given (self->experiment)),
             _ ("The pack as edited"));
}

/* The person has chosen not to start afresh. */
static void
keep_battle (FrayBattlePage *self)
{
  self->due = CAUSE_NONE;
  if (!self->run)
    return;
  if (!fray_battle_setup_revert (self->setup)) {
    cover_battle (self, _ ("The Encounter Is Gone"),
                  _ ("Undo the edit to get this battle back, or press Restart to export its bookmarks."),
                  NULL);
    return;
  }
  fray_battle_setup_list_sides (self->setup, fray_experiment_get_replay (self->experiment));
  if (self->is_held || self->is_edited)
    run_edited (self);
}

static void
on_start_guarded (gboolean allowed, gpointer data)
{
  g_autoptr (FrayBattlePage) self = data;

  self->asking = FALSE;
  if (!fray_widget_is_open (self))
    return;
  if (allowed) {
    drop_battle (self);
    cover_battle (self, "", NULL, NULL);
    start_run (self, CAUSE_START, NULL, NULL);
  } else {
    keep_battle (self);
  }
}

static void
run_if_due (FrayBattlePage *self)
{
  if (self->due == CAUSE_NONE || self->asking || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  if (self->due == CAUSE_EDIT && self->run) {
    run_edited (self);
  } else if (fray_experiment_has_unsaved (self->experiment)) {
    self->asking = TRUE;
    fray_experiment_guard (self->experiment, on_start_guarded, g_object_ref (self));
  } else {
    start_run (self, CAUSE_START, NULL, NULL);
  }
}

static void
restart (FrayBattlePage *self)
{
  stop_running (self);
  self->due = CAUSE_START;
  run_if_due (self);
}

static void
on_edited (FrayBattlePage *self)
{
  gboolean is_kept = fray_battle_setup_list_encounters (self->setup, self->pack);
  g_autoptr (FrayValue) before = self->root;

  self->root = fray_value_ref (fray_pack_get_root (self->pack));
  /* Saving a moment as a test must leave the battle as it is. */
  if (self->run && !self->is_held && !fray_fork_packs_differ (before, self->root))
    return;

  /* An undo may have brought back the encounter of a battle that is held for its bookmarks. */
  if (self->is_held && self->due == CAUSE_NONE && fray_experiment_has_unsaved (self->experiment))
    is_kept = fray_battle_setup_revert (self->setup);
  self->is_edited = TRUE;
  self->due =
    MAX (self->due, is_kept && !(self->running && self->cause == CAUSE_START) ? CAUSE_EDIT : CAUSE_START);
  run_if_due (self);
}

static void
on_answered (FrayBattlePage *self, const char *answer)
{
  FrayCursor *cursor = fray_panes_get_cursor (self->panes);

  /* The battle on show is about to be replaced, so the question is no longer asked. */
  if (self->running || fray_cursor_get_timeline (cursor)->run != self->run)
    return;
  const FrayBeat *beat = fray_cursor_get_beat (cursor);
  const FrayRunQuestion *question = self->run->questions->pdata[beat->question];
  g_autofree char *change = question->answer ? fray_experiment_name_answer (fray_cursor_get_state (cursor),
                                                                            question, answer, beat->round)
                                             : NULL;

  fray_cursor_pause (cursor);
  start_run (self, CAUSE_ANSWER, fray_match_choices (self->run, beat->question, answer), change);
}

static void
on_switched (FrayBattlePage *self)
{
  take_run (self, fray_experiment_get_run (self->experiment));
  self->cause = CAUSE_NONE;
}

/* Goes on to where a person is next needed, playing what lies between. */
static void
on_shown (FrayBattlePage *self)
{
  FrayCursor *cursor = fray_panes_get_cursor (self->panes);
  gboolean goes_on =
    self->cause == CAUSE_ANSWER || (self->cause == CAUSE_START && self->run->status != FRAY_RUN_FINISHED);

  if (!goes_on || fray_cursor_get_playback (cursor) == FRAY_PLAYBACK_ENDED)
    return;
  if (self->cause == CAUSE_ANSWER && fray_battle_setup_get_pauses (self->setup))
    fray_cursor_step (cursor, FRAY_STEP_CALL, TRUE);
  else if (fray_canvas_may_animate (GTK_WIDGET (self)) && self->run->status != FRAY_RUN_FAILED)
    fray_cursor_play (cursor);
  else
    fray_cursor_seek (cursor, G_MAXUINT);
}

static void
activate (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayBattlePage *self = FRAY_BATTLE_PAGE (widget);

  if (g_str_equal (name, "battle.restart"))
    restart (self);
  else if (g_str_equal (name, "battle.show-place"))
    gtk_widget_activate_action_variant (widget, "win.show-place", parameter);
  else if (self->run && self->run->status == FRAY_RUN_WAITING && !self->running)
    start_run (self, CAUSE_FINISH, fray_match_choices (self->run, G_MAXUINT, NULL), NULL);
  else
    fray_cursor_seek (fray_panes_get_cursor (self->panes), G_MAXUINT);
}

static void
follow_pack (FrayBattlePage *self, FrayPack *pack)
{
  if (self->pack)
    g_signal_handlers_disconnect_by_data (self->pack, self);
  g_set_object (&self->pack, pack);
  fray_experiment_set_pack (self->experiment, pack);
  if (pack)
    g_signal_connect_object (pack, "notify::root", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
}

void
fray_battle_page_reload (GtkWidget *page, FrayPack *pack)
{
  follow_pack (FRAY_BATTLE_PAGE (page), pack);
  on_edited (FRAY_BATTLE_PAGE (page));
}

void
fray_battle_page_set_pack (FrayBattlePage *self, FrayPack *pack)
{
  follow_pack (self, pack);
  fray_value_unref (self->root);
  self->root = pack ? fray_value_ref (fray_pack_get_root (pack)) : NULL;
  drop_battle (self);
  cover_battle (self, "", NULL, NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->setup), pack != NULL);
  fray_battle_setup_list_encounters (self->setup, pack);
  fray_battle_setup_choose (self->setup, NULL);
  fray_battle_setup_clear_script (self->setup);
  restart (self);
}

void
fray_battle_page_start (FrayBattlePage *self, const char *encounter)
{
  if (encounter) {
    fray_battle_setup_choose (self->setup, encounter);
    fray_battle_setup_clear_script (self->setup);
  }
  restart (self);
  fray_question_panel_focus_next (FRAY_QUESTION_PANEL (self->question));
}

void
fray_battle_page_watch (FrayBattlePage *self, const char *encounter, const char *seed)
{
  fray_battle_setup_watch (self->setup, encounter, seed);
  restart (self);
}

GtkWidget *
fray_battle_page_new (void)
{
  return g_object_new (FRAY_TYPE_BATTLE_PAGE, NULL);
}

/* A run holds the page alive after its window has gone, so it ends here and not in dispose. */
static void
fray_battle_page_unroot (GtkWidget *widget)
{
  stop_running (FRAY_BATTLE_PAGE (widget));
  GTK_WIDGET_CLASS (fray_battle_page_parent_class)->unroot (widget);
}

static void
fray_battle_page_finalize (GObject *object)
{
  FrayBattlePage *self = FRAY_BATTLE_PAGE (object);

  g_clear_object (&self->pack);
  fray_value_unref (self->root);
  g_clear_pointer (&self->run, fray_run_unref);
  G_OBJECT_CLASS (fray_battle_page_parent_class)->finalize (object);
}

static void
fray_battle_page_class_init (FrayBattlePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fray_battle_page_finalize;
  widget_class->unroot = fray_battle_page_unroot;
  gtk_widget_class_install_action (widget_class, "battle.restart", NULL, activate);
  gtk_widget_class_install_action (widget_class, "battle.finish", NULL, activate);
  gtk_widget_class_install_action (widget_class, "battle.show-place", "s", activate);
}

static void
fray_battle_page_init (FrayBattlePage *self)
{
  self->panes = g_object_new (FRAY_TYPE_PANES, NULL);
  self->setup = g_object_new (FRAY_TYPE_BATTLE_SETUP, NULL);
  self->question = fray_question_panel_new (fray_panes_get_stage (self->panes));
  self->experiment = fray_experiment_new (self->panes, GTK_WIDGET (self->setup), TRUE);
  fray_panes_set_prompt (self->panes, self->question);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->experiment));
  g_signal_connect_object (self->experiment, "switched", G_CALLBACK (on_switched), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->setup, "changed", G_CALLBACK (restart), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->question, "answered", G_CALLBACK (on_answered), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->panes, "shown", G_CALLBACK (on_shown), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (run_if_due), NULL);
  fray_keys_add (GTK_WIDGET (self), "<Control><Shift>r", "battle.restart", NULL);
  fray_keys_add (GTK_WIDGET (self), "<Control>End", "battle.finish", NULL);
  fray_battle_page_set_pack (self, NULL);
}
