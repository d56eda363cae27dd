/* What the files of FrayPanes share. fray-panes.c makes the timeline and shows it. */
#pragma once

#include "app/viewer/fray-find-bar.h"
#include "app/viewer/fray-lesson-bar.h"
#include "app/viewer/fray-panes.h"
#include "app/viewer/fray-transport.h"

/* What the window shows now. */
typedef struct {
  FrayPaneSet panes;
  gboolean log_in_tab, is_play_view;
} FrayPanesLayout;

struct _FrayPanes {
  GtkBox parent_instance;
  AdwBin *tools, *prompt, *log_below, *log_tab;
  GtkWidget *spinner, *viewer_box, *export_view, *notice, *notice_link, *message_link, *battle, *log_scroller;
  GtkWidget *stage_box, *diagram_box, *tabs_box, *tab_bar, *breakpoint_buttons;
  GtkLabel *notice_text;
  AdwStatusPage *message;
  GtkStack *body, *inspector;
  GtkDropDown *viewers;
  GtkPaned *halves, *left, *right;
  GtkToggleButton *calls, *actions, *present, *play_view, *find_toggle;
  FrayCanvas *stage, *log, *diagram;
  FrayTransport *transport;
  FrayLessonBar *lesson;
  FrayFindBar *find;

  FrayCursor *cursor;
  FrayReplay *replay; /* With nothing hidden. NULL while a message is shown. */
  FrayRun *run;
  GHashTable *saved; /* The set of bookmarks that a file holds. Lists of them share their members. */
  char *viewer;
  FrayDetail detail;    /* As the person last chose it. */
  FrayArrival arrival;  /* Of the timeline that is being made. */
  GCancellable *making; /* NULL when none is. */
  gboolean is_new;      /* That timeline is of another battle, and not only another view. */
  gboolean asks_again;  /* Why is to answer the same question in that timeline. */
  gboolean updating;    /* The controls are being set, not used. */

  GSimpleActionGroup *view_actions;
  FrayPanesLayout layout;
  FrayPaneSet asked_panes; /* The cursor's, when it last said. */
  gboolean is_arranging;   /* The tabs are being set, not chosen. */
  gboolean has_tall_stage; /* A card table or a map. */
  guint frames_to_divide;  /* How many more frames the dividers are to be set after. */
};

/* The id of the side whose view is shown, or NULL when nothing is hidden. */
const char *fray_panes_get_viewer (FrayPanes *self);
/* Notes that a file holds @bookmarks. */
void fray_panes_mark_saved (FrayPanes *self, FrayValue *bookmarks);

/* fray-panes-layout.c */
void fray_panes_init_layout (FrayPanes *self);
/* Shows the tabs that @timeline needs, and puts the log where it fits. */
void fray_panes_update_layout (FrayPanes *self, const FrayTimeline *timeline);
/* Shows the panes that the cursor has, as far as its timeline allows. */
void fray_panes_arrange (FrayPanes *self);
/* Brings up a tab. That ends the Play view, which has none. */
void fray_panes_open_tab (FrayPanes *self, FrayPane tab);

/* fray-panes-view.c */
void fray_panes_class_install_view (GtkWidgetClass *widget_class);
void fray_panes_init_view (FrayPanes *self);

/* fray-panes-actions.c */
void fray_panes_class_install_actions (GtkWidgetClass *widget_class);
void fray_panes_init_actions (FrayPanes *self);
void fray_panes_update_actions (FrayPanes *self);
