/* The Battle page: it plays a FraySession, and shows each of its runs in the panes. A campaign has a session
 * for each fight that has been reached. */
#include "app/play/fray-battle-page.h"

#include "app/play/fray-battle-setup.h"
#include "app/play/fray-campaign-bar.h"
#include "app/play/fray-experiment.h"
#include "app/play/fray-question-panel.h"
#include "app/viewer/fray-panes.h"
#include "app/widgets/fray-keys.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-error.h"
#include "model/fray-route.h"
#include "record/fray-campaign-run.h"
#include "record/fray-fork.h"
#include "session/fray-session-private.h"

#include <glib/gi18n.h>

/* Why a run is made, in rising order of how much of the last one it drops. */
typedef enum {
  CAUSE_NONE,
  CAUSE_EDIT,
  CAUSE_ANSWER,
  CAUSE_TAKE_BACK,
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
  FrayValue *root;      /* The pack's, before its next edit. */
  FraySession *session; /* The battle on show, or NULL. */
  char *change;       /* How the run being made departs from that battle, or NULL if it goes on from there. */
  Cause cause;        /* Of the run that is being made or shown. */
  Cause due;          /* Of one that waits until the page is shown. */
  gboolean is_edited; /* The pack has changed since the run was made. */
  gboolean is_held;   /* The run is kept out of sight, while the pack as edited cannot be played. */
  gboolean asking;    /* Whether to start afresh, and lose bookmarks. */
  GCancellable *running; /* NULL when no run is being made. */
  FrayCampaignBar *bar;
  GPtrArray *fights;     /* The session of each fight so far. An encounter by itself is one fight. */
  guint destination;     /* The number, from 1, of the fight that a start is to show; 0 to begin afresh. */
  gboolean runs_to_last; /* A start goes on by itself to the last fight that the campaign comes to. */
};

G_DEFINE_FINAL_TYPE (FrayBattlePage, fray_battle_page, ADW_TYPE_BIN)

/* NULL when there is no battle. */
static FrayRun *
get_run (FrayBattlePage *self)
{
  return self->session ? fray_session_get_run (self->session) : NULL;
}

static FrayRun *
get_fight (FrayBattlePage *self, guint index)
{
  return fray_session_get_run (self->fights->pdata[index]);
}

/* Whether fight @index began with what the one before it now leaves. */
static gboolean
follows_on (FrayBattlePage *self, guint index)
{
  FrayRunRequest began = { 0 };
  FrayValue *left = get_fight (self, index - 1)->carry;

  fray_run_request_follow (&began, get_fight (self, index)->replay);
  return left && fray_value_equal (left, began.carried);
}

/* Keeps the session on show as its fight. If that has gone another way, the later ones never happened. */
static void
note_fight (FrayBattlePage *self)
{
  guint number = fray_session_get_stage (self->session);

  if (number > self->fights->len)
    g_ptr_array_add (self->fights, g_object_ref (self->session));
  else if (number < self->fights->len && (self->cause == CAUSE_EDIT || !follows_on (self, number)))
    g_ptr_array_set_size (self->fights, (int) number);
  fray_campaign_bar_show (self->bar, get_run (self), self->fights->len);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "battle.next-fight", get_run (self)->carry != NULL);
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
  self->is_held = self->session != NULL;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "battle.finish", FALSE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "battle.next-fight", FALSE);
  fray_campaign_bar_show (self->bar, NULL, 0);
  fray_panes_show_message (self->panes, title, told, place);
}

static void
drop_battle (FrayBattlePage *self)
{
  g_clear_object (&self->session);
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
uncover_battle (FrayBattlePage *self)
{
  stop_running (self);
  self->is_held = FALSE;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "battle.finish", TRUE);
}

static void
show_failure (FrayBattlePage *self, const GError *error, const char *place)
{
  const char *title = _ ("The Battle Cannot Start");

  if (g_error_matches (error, FRAY_ERROR, FRAY_ERROR_REFUSED))
    title = _ ("A Side May Not Enter");
  /* The next edit may put the pack right, and then the battle goes on. */
  if (self->cause == CAUSE_EDIT)
    cover_battle (self, title, error->message, place);
  else
    show_message (self, title, error->message, place);
}

/* Where the cursor is to stand in the run that has just been made. */
static FrayArrival
choose_arrival (FrayBattlePage *self)
{
  switch (self->cause) {
  case CAUSE_EDIT:
    return self->is_held ? FRAY_ARRIVE_END : FRAY_ARRIVE_SAME;
  case CAUSE_ANSWER:
    return FRAY_ARRIVE_QUESTION;
  case CAUSE_TAKE_BACK:
  case CAUSE_FINISH:
    return FRAY_ARRIVE_END;
  default:
    return FRAY_ARRIVE_START;
  }
}

static void
show_run (FrayBattlePage *self)
{
  FrayRun *run = get_run (self);
  FrayReplay *replay = fray_session_get_replay (self->session);
  FrayValue *people = fray_value_get (fray_value_get (run->replay, "inputs"), "people");
  FrayArrival arrival = choose_arrival (self);

  uncover_battle (self);
  note_fight (self);
  self->destination = 0;
  self->runs_to_last = FALSE;
  if (self->cause == CAUSE_EDIT || self->cause == CAUSE_START)
    self->is_edited = FALSE;
  gtk_widget_set_visible (self->question, fray_value_length (people) > 0);
  fray_battle_setup_list_sides (self->setup, replay);
  if (self->cause == CAUSE_START) {
    gboolean has_one_player = fray_value_length (people) == 1;
    fray_panes_set_viewer (self->panes,
                           has_one_player ? fray_value_string (fray_value_at (people, 0)) : NULL);
    fray_experiment_clear (self->experiment);
    fray_battle_setup_remember (self->setup);
  }
  fray_experiment_put (self->experiment, replay, run, self->change, fray_session_get_given (self->session));
  fray_panes_tell_failure (self->panes, run, TRUE);
  fray_panes_show (self->panes, replay, run, arrival);
}

static void go_to_fight (FrayBattlePage *self, guint number);

static void
on_played (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (FrayBattlePage) self = data;
  FraySession *session = FRAY_SESSION (source);
  g_autoptr (GError) error = NULL;
  g_autofree char *place = NULL;

  if (!fray_session_play_finish (session, result, &place, &error)) {
    if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
      show_failure (self, error, place);
    return;
  }
  /* The old battle was given a bookmark while this one was being made. */
  if (self->cause == CAUSE_START && fray_experiment_has_unsaved (self->experiment)) {
    go_to_fight (self, self->destination);
    return;
  }
  if (self->cause == CAUSE_START)
    g_ptr_array_set_size (self->fights, (int) fray_session_get_stage (session) - 1);
  g_set_object (&self->session, session);
  if (self->runs_to_last && get_run (self)->carry) {
    note_fight (self);
    go_to_fight (self, self->fights->len + 1);
    return;
  }
  show_run (self);
}

/* Where portraits are. NULL for a pack that has no file. */
static GFile *
find_folder (FrayBattlePage *self)
{
  GFile *file = fray_pack_get_file (self->pack);
  return file ? g_file_get_parent (file) : NULL;
}

/* Comes before each call that ends in on_played(). */
static void
begin_running (FrayBattlePage *self, Cause cause, const char *change)
{
  g_autoptr (GFile) folder = find_folder (self);

  stop_running (self);
  self->due = CAUSE_NONE;
  self->cause = cause;
  g_free (self->change);
  self->change = g_strdup (change);
  self->running = g_cancellable_new ();
  fray_panes_set_busy (self->panes, TRUE);
  /* The pack may have been saved elsewhere since the last run. */
  if (self->session)
    fray_session_set_folder (self->session, folder);
}

/* The battle that the toolbar asks for. If there is none, the page says why. */
static FrayMatch *
read_match (FrayBattlePage *self)
{
  g_autoptr (GError) error = NULL;

  self->due = CAUSE_NONE;
  if (!self->pack) {
    show_message (self, _ ("No Pack Is Open"), _ ("Open a pack or a sample to play its encounters."), NULL);
    return NULL;
  }
  FrayMatch *match = fray_battle_setup_read (self->setup, fray_pack_get_root (self->pack), &error);
  if (match)
    match->folder = find_folder (self);
  else if (error)
    show_message (self, _ ("The Battle Cannot Start"), error->message, NULL);
  else
    show_message (self, _ ("Nothing to Fight"), _ ("This pack has no encounter yet."), "encounters");
  return match;
}

static void
show_earlier_fight (FrayBattlePage *self)
{
  self->due = CAUSE_NONE;
  self->cause = CAUSE_START;
  g_clear_pointer (&self->change, g_free);
  g_set_object (&self->session, self->fights->pdata[self->destination - 1]);
  show_run (self);
}

/* Makes @match, which is of a campaign's beginning, that of the fight @number. */
static void
lead_to_fight (FrayBattlePage *self, FrayMatch *match, guint number)
{
  if (number > 1 && number - 1 <= self->fights->len && get_fight (self, number - 2)->carry)
    fray_match_lead_on (match, get_fight (self, number - 2));
}

static void
run_afresh (FrayBattlePage *self)
{
  if (self->destination > 0 && self->destination <= self->fights->len) {
    show_earlier_fight (self);
    return;
  }
  FrayMatch *match = read_match (self);

  if (!match)
    return;
  lead_to_fight (self, match, self->destination);
  begin_running (self, CAUSE_START, NULL);
  fray_session_start_async (match, self->running, on_played, g_object_ref (self));
}

static void
run_edited (FrayBattlePage *self)
{
  FrayMatch *match = read_match (self);

  if (!match)
    return;
  lead_to_fight (self, match, fray_session_get_stage (self->session));
  begin_running (self, CAUSE_EDIT, _ ("The pack as edited"));
  fray_session_change_pack_async (self->session, match, self->running, on_played, g_object_ref (self));
}

/* The person has chosen not to start afresh. */
static void
keep_battle (FrayBattlePage *self)
{
  self->due = CAUSE_NONE;
  self->destination = 0;
  self->runs_to_last = FALSE;
  if (!self->session)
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
    run_afresh (self);
  } else {
    keep_battle (self);
  }
}

static void
run_if_due (FrayBattlePage *self)
{
  if (self->due == CAUSE_NONE || self->asking || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  if (self->due == CAUSE_EDIT && self->session) {
    run_edited (self);
  } else if (fray_experiment_has_unsaved (self->experiment)) {
    self->asking = TRUE;
    fray_experiment_guard (self->experiment, on_start_guarded, g_object_ref (self));
  } else {
    run_afresh (self);
  }
}

/* @number is a `destination`. */
static void
go_to_fight (FrayBattlePage *self, guint number)
{
  stop_running (self);
  self->due = CAUSE_START;
  self->destination = number;
  run_if_due (self);
}

static void
restart (FrayBattlePage *self)
{
  self->runs_to_last = FALSE;
  go_to_fight (self, 0);
}

static void
on_edited (FrayBattlePage *self)
{
  gboolean is_kept = fray_battle_setup_list_encounters (self->setup, self->pack);
  g_autoptr (FrayValue) before = self->root;

  self->root = fray_value_ref (fray_pack_get_root (self->pack));
  /* Saving a moment as a test must leave the battle as it is. */
  if (self->session && !self->is_held && !fray_fork_packs_differ (before, self->root))
    return;

  /* An undo may have brought back the encounter of a battle that is held for its bookmarks. */
  if (self->is_held && self->due == CAUSE_NONE && fray_experiment_has_unsaved (self->experiment))
    is_kept = fray_battle_setup_revert (self->setup);
  if (!is_kept)
    self->destination = 0;
  self->is_edited = TRUE;
  gboolean is_starting = self->running && self->cause == CAUSE_START;
  self->due = MAX (self->due, is_kept && !is_starting ? CAUSE_EDIT : CAUSE_START);
  run_if_due (self);
}

static void
on_answered (FrayBattlePage *self, const char *answer)
{
  FrayCursor *cursor = fray_panes_get_cursor (self->panes);

  /* The battle on show is about to be replaced, so the question is no longer asked. */
  if (self->running || fray_cursor_get_timeline (cursor)->run != get_run (self))
    return;
  const FrayBeat *beat = fray_cursor_get_beat (cursor);
  guint index = beat->question;
  const FrayRunQuestion *question = get_run (self)->questions->pdata[index];
  g_autofree char *change = NULL;

  /* To answer a question again is to fork the battle. */
  if (question->answer)
    change = fray_experiment_name_answer (fray_cursor_get_state (cursor), question, answer, beat->round);
  fray_cursor_pause (cursor);
  begin_running (self, CAUSE_ANSWER, change);
  fray_session_choose_async (self->session, index, answer, self->running, on_played, g_object_ref (self));
}

/* The battle is run again without its last answer. That is no fork, unless it would lose a bookmark. */
static void
on_taken_back (FrayBattlePage *self)
{
  FrayCursor *cursor = fray_panes_get_cursor (self->panes);

  if (self->running || fray_cursor_get_timeline (cursor)->run != get_run (self))
    return;
  gboolean has_bookmarks = fray_value_length (fray_cursor_get_bookmarks (cursor)) > 0;

  begin_running (self, CAUSE_TAKE_BACK, has_bookmarks ? _ ("Move taken back") : NULL);
  fray_session_choose_async (self->session, fray_cursor_get_beat (cursor)->question - 1, NULL, self->running,
                             on_played, g_object_ref (self));
}

static void
on_switched (FrayBattlePage *self)
{
  uncover_battle (self);
  fray_session_switch (self->session, fray_experiment_get_run (self->experiment),
                       fray_experiment_get_replay (self->experiment),
                       fray_experiment_get_given (self->experiment));
  self->cause = CAUSE_NONE;
  note_fight (self);
}

static gboolean
reaches_breakpoint (FrayCursor *cursor)
{
  return fray_breakpoints_find (fray_cursor_get_breakpoints (cursor), fray_cursor_get_timeline (cursor),
                                fray_cursor_get_exact (cursor), G_MAXUINT, NULL)
           .beat != FRAY_NO_INDEX;
}

/* Goes on to the next breakpoint, or to where a person is next needed, playing what lies between. */
static void
on_shown (FrayBattlePage *self)
{
  FrayCursor *cursor = fray_panes_get_cursor (self->panes);
  gboolean goes_on = self->cause == CAUSE_ANSWER ||
                     (self->cause == CAUSE_START && get_run (self)->status != FRAY_RUN_FINISHED);

  if (self->cause == CAUSE_START && reaches_breakpoint (cursor)) {
    fray_cursor_continue (cursor, TRUE);
    return;
  }
  if (!goes_on || fray_cursor_get_playback (cursor) == FRAY_PLAYBACK_ENDED)
    return;
  if (self->cause == CAUSE_ANSWER && fray_battle_setup_get_pauses (self->setup))
    fray_cursor_step (cursor, FRAY_STEP_CALL, TRUE);
  else if (fray_canvas_may_animate (GTK_WIDGET (self)) && get_run (self)->status != FRAY_RUN_FAILED)
    fray_cursor_play (cursor);
  else if (reaches_breakpoint (cursor))
    fray_cursor_continue (cursor, TRUE);
  else
    fray_cursor_seek (cursor, G_MAXUINT);
}

static void
restart_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  restart (FRAY_BATTLE_PAGE (widget));
}

static void
next_fight_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayBattlePage *self = FRAY_BATTLE_PAGE (widget);

  if (!self->session || self->running)
    return;
  go_to_fight (self, fray_session_get_stage (self->session) + 1);
  fray_question_panel_focus_next (FRAY_QUESTION_PANEL (self->question));
}

static void
show_fight_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayBattlePage *self = FRAY_BATTLE_PAGE (widget);
  guint number = g_variant_get_uint32 (parameter);

  if (self->session && number != fray_session_get_stage (self->session) && number <= self->fights->len)
    go_to_fight (self, number);
}

static void
show_place_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gtk_widget_activate_action_variant (widget, "win.show-place", parameter);
}

static void
finish_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayBattlePage *self = FRAY_BATTLE_PAGE (widget);

  if (self->session && get_run (self)->status == FRAY_RUN_WAITING && !self->running) {
    begin_running (self, CAUSE_FINISH, NULL);
    fray_session_play_out_async (self->session, self->running, on_played, g_object_ref (self));
  } else {
    fray_cursor_seek (fray_panes_get_cursor (self->panes), G_MAXUINT);
  }
}

FrayCursor *
fray_battle_page_get_cursor (FrayBattlePage *self)
{
  return fray_panes_get_cursor (self->panes);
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
  g_ptr_array_set_size (self->fights, 0);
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
  self->runs_to_last = TRUE;
  go_to_fight (self, 0);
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
  g_clear_object (&self->session);
  g_ptr_array_unref (self->fights);
  g_free (self->change);
  G_OBJECT_CLASS (fray_battle_page_parent_class)->finalize (object);
}

static void
fray_battle_page_class_init (FrayBattlePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fray_battle_page_finalize;
  widget_class->unroot = fray_battle_page_unroot;
  gtk_widget_class_install_action (widget_class, "battle.restart", NULL, restart_action);
  gtk_widget_class_install_action (widget_class, "battle.finish", NULL, finish_action);
  gtk_widget_class_install_action (widget_class, "battle.next-fight", NULL, next_fight_action);
  gtk_widget_class_install_action (widget_class, "battle.show-fight", "u", show_fight_action);
  gtk_widget_class_install_action (widget_class, "battle.show-place", "s", show_place_action);
}

static void
fray_battle_page_init (FrayBattlePage *self)
{
  self->panes = g_object_new (FRAY_TYPE_PANES, NULL);
  self->setup = g_object_new (FRAY_TYPE_BATTLE_SETUP, NULL);
  self->question = fray_question_panel_new (fray_panes_get_stage (self->panes));
  self->experiment = fray_experiment_new (self->panes, GTK_WIDGET (self->setup), TRUE);
  fray_panes_set_prompt (self->panes, self->question);
  self->fights = g_ptr_array_new_with_free_func (g_object_unref);
  self->bar = fray_campaign_bar_new (fray_panes_get_cursor (self->panes));
  gtk_box_append (GTK_BOX (self->experiment), GTK_WIDGET (self->bar));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->experiment));
  g_signal_connect_object (self->experiment, "switched", G_CALLBACK (on_switched), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->setup, "changed", G_CALLBACK (restart), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->question, "answered", G_CALLBACK (on_answered), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->question, "taken-back", G_CALLBACK (on_taken_back), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->panes, "shown", G_CALLBACK (on_shown), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (run_if_due), NULL);
  fray_keys_add (GTK_WIDGET (self), "<Control><Shift>r", "battle.restart", NULL);
  fray_keys_add (GTK_WIDGET (self), "<Control>End", "battle.finish", NULL);
  fray_keys_add (GTK_WIDGET (self), "<Control>Return", "battle.next-fight", NULL);
  fray_battle_page_set_pack (self, NULL);
}
