/* Where the panes go: the three dividers, the tabs, the log's place, and the Play view. The cursor says which
 * panes show, and fray_panes_arrange() makes the window agree with it. */
#include "app/viewer/fray-panes-private.h"

#include "app/storage/fray-settings.h"
#include "app/viewer/fray-breakpoint-view.h"
#include "app/viewer/fray-notes-view.h"
#include "app/viewer/fray-picture-view.h"
#include "app/viewer/fray-row-view.h"
#include "app/widgets/fray-widgets.h"
#include "draw/stage/fray-scene.h"
#include "replay/fray-replay-board.h"

#include <glib/gi18n.h>

#define LEFT_SHARE 0.53 /* Of the width. */
#define LEFT_SHARE_PLAYING 0.7
#define LEFT_SHARE_BESIDE_PICTURE 0.34
#define BEFORE_AFTER_SHARE 0.48 /* Of the height. */
/* In a presentation, before and after take these heights in pixels, up to that share. */
#define LARGE_HALVES_HEIGHT 330
#define CROWDED_HALVES_HEIGHT 600 /* With cards, or more fighters than FEW_FIGHTERS. */
#define FEW_FIGHTERS 4
#define LARGE_HALVES_SHARE 0.8
/* And a card table takes the width of three seats, or of four if it has more than six. */
#define THREE_SEATS_SHARE 0.6
#define FOUR_SEATS_SHARE 0.68
#define OPTIONS_WIDTH 420 /* Beside before and after. */
#define LARGE_WIDTH 1600  /* From this width, the Play view has larger text around the stage. */
#define STAGE_SHARE 0.74  /* Of the height that it shares with the log. */
/* The diagram's share of the room that it shares with the tabs. */
#define DIAGRAM_SHARE 0.6
#define DIAGRAM_SHARE_EVEN 0.5
#define DIAGRAM_SHARE_WITH_PICTURE 0.34

#define PICTURE_TABS (FRAY_PANE_OBJECTS | FRAY_PANE_CLASSES)
#define CALLS_TABS (FRAY_PANE_RULE | PICTURE_TABS)              /* Only the diagram of calls has them. */
#define WORKING_TABS (FRAY_PANE_TOTALS | FRAY_PANE_BREAKPOINTS) /* A presentation has no room for them. */

static gboolean
is_play_view (FrayPanes *self)
{
  return gtk_toggle_button_get_active (self->play_view);
}

/* Gives the start of @paned a share of its length. A GtkPaned then keeps that share as it is resized. */
static void
divide (GtkPaned *paned, double share)
{
  int length =
    gtk_widget_get_size (GTK_WIDGET (paned), gtk_orientable_get_orientation (GTK_ORIENTABLE (paned)));

  if (length > 0)
    fray_paned_set_position (paned, (int) (length * share));
}

static gboolean
presents_halves (FrayPanes *self)
{
  return fray_cursor_get_presenting (self->cursor) && (self->layout.panes & FRAY_PANE_BEFORE_AFTER);
}

static double
choose_first_share (FrayPanes *self)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);
  guint fighters = timeline ? fray_replay_entities (timeline->replay, FRAY_ENTITY_FIGHTER)->len : 0;

  if (presents_halves (self)) {
    double wanted =
      self->has_tall_stage || fighters > FEW_FIGHTERS ? CROWDED_HALVES_HEIGHT : LARGE_HALVES_HEIGHT;
    double share = wanted / MAX (gtk_widget_get_height (GTK_WIDGET (self->halves)), 1);
    return CLAMP (share, BEFORE_AFTER_SHARE, LARGE_HALVES_SHARE);
  }
  if (is_play_view (self))
    return LEFT_SHARE_PLAYING;
  if (self->layout.panes & FRAY_PANE_BEFORE_AFTER)
    return BEFORE_AFTER_SHARE;
  if (self->layout.panes & PICTURE_TABS)
    return LEFT_SHARE_BESIDE_PICTURE;
  if (!self->has_tall_stage || !fray_cursor_get_presenting (self->cursor))
    return LEFT_SHARE;
  return fighters > 6 ? FOUR_SEATS_SHARE : THREE_SEATS_SHARE;
}

static double
choose_diagram_share (FrayPanes *self)
{
  if (self->layout.panes & PICTURE_TABS)
    return DIAGRAM_SHARE_WITH_PICTURE;
  return self->layout.log_in_tab ? DIAGRAM_SHARE_EVEN : DIAGRAM_SHARE;
}

/* A GtkPaned that shows one child keeps neither its share nor the length that it was a share of. So the
 * shares are set after the frame in which a new layout is laid out: first the outer one, and a frame later
 * the two whose lengths depend on it. */
static void
divide_after_paint (GdkFrameClock *clock, FrayPanes *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self->halves)) ||
      gtk_widget_get_width (GTK_WIDGET (self->halves)) == 0)
    return;
  divide (self->halves, choose_first_share (self));
  divide (self->left, STAGE_SHARE);
  divide (self->right, choose_diagram_share (self));
  if (--self->frames_to_divide == 0)
    g_signal_handlers_disconnect_by_func (clock, divide_after_paint, self);
  else
    gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
}

static void
divide_later (FrayPanes *self)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (self));

  self->frames_to_divide = 2;
  if (!clock)
    return;
  g_signal_handlers_disconnect_by_func (clock, divide_after_paint, self);
  g_signal_connect_object (clock, "after-paint", G_CALLBACK (divide_after_paint), self, 0);
  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
}

static gboolean
has_tall_stage (const FrayTimeline *timeline)
{
  return fray_scene_shows_cards (timeline->replay) || fray_replay_grid (timeline->replay);
}

/* What can be shown of the cursor's panes. Of the tabs, none is in it if the log's is on top. */
static FrayPanesLayout
choose_layout (FrayPanes *self, const FrayTimeline *timeline)
{
  FrayPaneSet panes =
    is_play_view (self) ? FRAY_PANE_STAGE | FRAY_PANE_LOG : fray_cursor_get_panes (self->cursor);
  gboolean presenting = fray_cursor_get_presenting (self->cursor);
  /* Each of these needs all of the stage's height. */
  gboolean log_in_tab =
    has_tall_stage (timeline) || is_play_view (self) || presenting || (panes & FRAY_PANE_BEFORE_AFTER);

  if ((panes & CALLS_TABS) && timeline->detail != FRAY_DETAIL_CALLS)
    panes = (panes & ~CALLS_TABS) | (log_in_tab ? FRAY_PANE_LOG : FRAY_PANE_STATE);
  /* In large type, there is room for two of the stage, the diagram and a picture. */
  if (presenting && (panes & PICTURE_TABS) && (panes & (FRAY_PANE_STAGE | FRAY_PANE_BEFORE_AFTER)))
    panes &= ~FRAY_PANE_DIAGRAM;
  return (FrayPanesLayout){ panes & ~FRAY_PANE_HELD, log_in_tab, is_play_view (self) };
}

static void
place_log (FrayPanes *self, gboolean in_tab)
{
  AdwBin *from = in_tab ? self->log_below : self->log_tab;
  g_autoptr (GtkWidget) log = g_object_ref (self->log_scroller);

  if (adw_bin_get_child (from) != log)
    return;
  adw_bin_set_child (from, NULL);
  adw_bin_set_child (in_tab ? self->log_tab : self->log_below, log);
}

static void
offer_tab (FrayPanes *self, FrayPane tab, gboolean offered)
{
  GtkWidget *child = gtk_stack_get_child_by_name (self->inspector, fray_pane_get_word (tab));

  gtk_stack_page_set_visible (gtk_stack_get_page (self->inspector, child), offered);
}

static void
show_tabs (FrayPanes *self, const FrayTimeline *timeline)
{
  FrayPaneSet on_top = self->layout.panes & FRAY_PANES_TABS;
  FrayPaneSet offered = FRAY_PANES_TABS | (self->layout.log_in_tab ? FRAY_PANE_LOG : 0);
  gboolean presenting = fray_cursor_get_presenting (self->cursor);

  if (timeline->detail != FRAY_DETAIL_CALLS)
    offered &= ~CALLS_TABS;
  if (presenting)
    offered &= ~WORKING_TABS | on_top;
  if (!on_top)
    on_top = self->layout.log_in_tab ? FRAY_PANE_LOG : FRAY_PANE_STATE;
  /* The one on top comes first, since a stack whose top page goes would show none. */
  offer_tab (self, on_top, TRUE);
  gtk_stack_set_visible_child_name (self->inspector, fray_pane_get_word (on_top));
  for (FrayPaneSet tab = FRAY_PANE_LOG; tab <= FRAY_PANE_BREAKPOINTS; tab <<= 1)
    offer_tab (self, tab, (offered & tab) != 0);
  gtk_widget_set_visible (self->breakpoint_buttons, !presenting);
}

static void
set_vertical (gpointer orientable, gboolean is_vertical)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (orientable),
                                  is_vertical ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
}

/* Before and after need the room of the options, except where a person must answer. */
static void
show_prompt (FrayPanes *self)
{
  gboolean has_halves = (self->layout.panes & FRAY_PANE_BEFORE_AFTER) != 0;

  gtk_widget_set_visible (GTK_WIDGET (self->prompt), !has_halves || fray_cursor_get_question (self->cursor));
}

static void
show_panes (FrayPanes *self)
{
  FrayPaneSet panes = self->layout.panes;
  gboolean has_halves = (panes & FRAY_PANE_BEFORE_AFTER) != 0;
  gboolean has_stage = has_halves || (panes & FRAY_PANE_STAGE);
  gboolean has_log_below = (panes & FRAY_PANE_LOG) && !self->layout.log_in_tab;
  gboolean has_diagram = (panes & FRAY_PANE_DIAGRAM) != 0;
  gboolean has_tabs = (panes & FRAY_PANES_TABS) || ((panes & FRAY_PANE_LOG) && self->layout.log_in_tab);

  show_prompt (self);
  /* Below before and after, large options would take most of their height. */
  set_vertical (self->stage_box, !presents_halves (self));
  gtk_widget_set_size_request (GTK_WIDGET (self->prompt), presents_halves (self) ? OPTIONS_WIDTH : -1, -1);
  gtk_widget_set_visible (self->stage_box, has_stage);
  gtk_widget_set_visible (GTK_WIDGET (self->log_below), has_log_below);
  gtk_widget_set_visible (GTK_WIDGET (self->left), has_stage || has_log_below);
  gtk_widget_set_visible (self->diagram_box, has_diagram);
  gtk_widget_set_visible (self->tabs_box, has_tabs);
  gtk_widget_set_visible (GTK_WIDGET (self->right), has_diagram || has_tabs);
  /* Before and after take the whole width. Whenever the diagram and the tabs have it, they stand side by
   * side. */
  set_vertical (self->halves, has_halves);
  set_vertical (self->right, !has_halves && (has_stage || has_log_below));
}

/* Going from one list's tab to another's, or from one picture's to the other's, moves no divider. */
static FrayPaneSet
outline_of (FrayPanesLayout layout)
{
  FrayPaneSet outline = layout.panes & ~FRAY_PANES_TABS;

  if (layout.panes & PICTURE_TABS)
    return outline | FRAY_PANE_OBJECTS;
  if ((layout.panes & FRAY_PANES_TABS) || (layout.log_in_tab && (layout.panes & FRAY_PANE_LOG)))
    return outline | FRAY_PANE_RULE;
  return outline;
}

void
fray_panes_arrange (FrayPanes *self)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);
  FrayPanesLayout old = self->layout;

  if (!timeline)
    return;
  self->layout = choose_layout (self, timeline);
  self->is_arranging = TRUE;
  place_log (self, self->layout.log_in_tab);
  show_tabs (self, timeline);
  show_panes (self);
  self->is_arranging = FALSE;
  if (outline_of (old) != outline_of (self->layout) || old.log_in_tab != self->layout.log_in_tab ||
      old.is_play_view != self->layout.is_play_view)
    divide_later (self);
}

/* For a change that the window makes by itself, which does not end the Play view. */
static void
set_panes (FrayPanes *self, FrayPaneSet panes)
{
  self->asked_panes = fray_pane_set_settle (panes);
  fray_cursor_set_panes (self->cursor, panes);
}

void
fray_panes_update_layout (FrayPanes *self, const FrayTimeline *timeline)
{
  gboolean is_tall = has_tall_stage (timeline);
  FrayPaneSet panes = fray_cursor_get_panes (self->cursor);
  FrayPaneSet log_on_top = FRAY_PANES_USUAL & ~FRAY_PANES_TABS;

  /* A card table or a map begins with the log on top of the tabs, unless a person has chosen otherwise. */
  if (is_tall != self->has_tall_stage && panes == (is_tall ? FRAY_PANES_USUAL : log_on_top))
    set_panes (self, is_tall ? log_on_top : FRAY_PANES_USUAL);
  self->has_tall_stage = is_tall;
  fray_panes_arrange (self);
}

static void
on_arranged (FrayPanes *self)
{
  FrayPaneSet panes = fray_cursor_get_panes (self->cursor);
  gboolean are_others = panes != self->asked_panes;

  self->asked_panes = panes;
  if (are_others)
    gtk_toggle_button_set_active (self->play_view, FALSE);
  fray_panes_arrange (self);
}

static void
on_tab_chosen (FrayPanes *self)
{
  FrayPaneSet tab = fray_pane_from_word (gtk_stack_get_visible_child_name (self->inspector));

  if (!self->is_arranging && self->cursor && tab)
    fray_panes_open_tab (self, tab);
}

void
fray_panes_open_tab (FrayPanes *self, FrayPane tab)
{
  gtk_toggle_button_set_active (self->play_view, FALSE);
  set_panes (self, (fray_cursor_get_panes (self->cursor) & ~FRAY_PANES_TABS) | tab);
}

static gboolean
choose_text_size (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  FrayPanes *self = FRAY_PANES (widget);
  gboolean is_large = is_play_view (self) && gtk_widget_get_width (widget) >= LARGE_WIDTH;

  fray_widget_set_class (self, "large", is_large);
  fray_row_view_set_large (FRAY_ROW_VIEW (self->log), is_large);
  return G_SOURCE_REMOVE;
}

/* No size may change while sizes are being given out. */
static void
choose_text_size_later (GtkWidget *panes)
{
  gtk_widget_add_tick_callback (panes, choose_text_size, NULL, NULL);
}

static void
on_play_view_toggled (FrayPanes *self)
{
  FrayPaneSet panes = fray_cursor_get_panes (self->cursor);

  gtk_widget_set_visible (self->tab_bar, !is_play_view (self));
  fray_transport_offer_calls (self->transport, !is_play_view (self));
  if (is_play_view (self)) {
    /* Its filter would go on hiding lines of the log, with nothing to say so. */
    gtk_widget_set_visible (GTK_WIDGET (self->find), FALSE);
    set_panes (self, (panes & ~(FRAY_PANE_BEFORE_AFTER | FRAY_PANE_HELD)) | FRAY_PANE_STAGE);
  }
  fray_panes_arrange (self);
  choose_text_size_later (GTK_WIDGET (self));
}

static void
on_mapped (FrayPanes *self)
{
  if (self->frames_to_divide > 0)
    divide_later (self);
}

/* A lesson's caption or question may have taken some of the height. */
static void
on_halves_resized (FrayPanes *self)
{
  choose_text_size_later (GTK_WIDGET (self));
  if (self->cursor && presents_halves (self))
    divide_later (self);
}

static void
add_tab (FrayPanes *self, FrayPane tab, const char *title, GtkWidget *child)
{
  gtk_stack_add_titled (self->inspector, child, fray_pane_get_word (tab), title);
}

void
fray_panes_init_layout (FrayPanes *self)
{
  FrayCursor *cursor = self->cursor;

  add_tab (self, FRAY_PANE_RULE, _ ("Rule"), fray_notes_view_new (cursor, FRAY_NOTES_RULE));
  add_tab (self, FRAY_PANE_OBJECTS, _ ("Objects"),
           fray_picture_view_new (cursor, FRAY_PANE_OBJECTS, _ ("Objects")));
  add_tab (self, FRAY_PANE_CLASSES, _ ("Classes"),
           fray_picture_view_new (cursor, FRAY_PANE_CLASSES, _ ("Classes")));
  add_tab (self, FRAY_PANE_WHY, _ ("Why"), fray_notes_view_new (cursor, FRAY_NOTES_WHY));
  add_tab (self, FRAY_PANE_STATE, _ ("State"), fray_notes_view_new (cursor, FRAY_NOTES_STATE));
  add_tab (self, FRAY_PANE_TOTALS, _ ("Totals"), fray_notes_view_new (cursor, FRAY_NOTES_TOTALS));
  add_tab (self, FRAY_PANE_BREAKPOINTS, _ ("Breakpoints"), fray_breakpoint_view_new (cursor));
  self->asked_panes = fray_cursor_get_panes (cursor);
  g_signal_connect_object (cursor, "arranged", G_CALLBACK (on_arranged), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (cursor, "moved", G_CALLBACK (show_prompt), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->inspector, "notify::visible-child-name", G_CALLBACK (on_tab_chosen), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->halves, "map", G_CALLBACK (on_mapped), self);
  g_signal_connect_swapped (self->halves, "notify::max-position", G_CALLBACK (on_halves_resized), self);
  g_signal_connect_swapped (self->present, "toggled", G_CALLBACK (divide_later), self);
  g_signal_connect_swapped (self->play_view, "toggled", G_CALLBACK (on_play_view_toggled), self);
  fray_settings_bind ("play-view", self->play_view, "active");
}
