/* What the two files of the Design page share. */
#pragma once

#include "app/design/fray-design-page.h"

#define MOST_PLACES 100 /* In a list of problems or of search results. */

struct _FrayDesignPage {
  GtkBox parent_instance;
  GtkWidget *search_entry, *side, *paned, *problems_toggle, *problems_icon, *problems_label, *first_problem,
    *problems_pane, *run_label, *live_rate;
  GtkWidget *sidebar, *middle, *view, *results_pane, *results, *inspector, *problems, *more_problems;

  FrayEditor *editor;
  const char *table;  /* NULL while the game as a whole shows. */
  GHashTable *shares; /* By table: the thousandths of the width that its grid was last given. */
  gboolean needs_share;
  FrayRow *encounter; /* That which Run would play; NULL when there is none. */
  GBindingGroup *encounter_bindings;
  guint next_problem;
  gboolean searching;
  char *searched;
  gboolean jump_to_result;
  FrayValue *tested;         /* The pack whose tests last ran to their end, or NULL. */
  GListStore *failures;      /* The FrayProblems of those that failed. */
  GListStore *problem_lists; /* The pack's problems, if there is a pack, and then `failures`. */
  GListModel *listed;        /* The contents of both. */
};

/* fray-design-status.c */

void fray_design_status_bind (FrayDesignPage *self);
void fray_design_status_toggled (FrayDesignPage *self);
void fray_design_status_update_icon (FrayDesignPage *self);
void fray_design_status_update (FrayDesignPage *self);
void fray_design_status_stop_tests (FrayDesignPage *self);
void fray_design_status_forget_tests (FrayDesignPage *self);
void fray_design_status_run_tests (FrayDesignPage *self);
void fray_design_status_rerun_tests (GtkWidget *widget, const char *action, GVariant *parameter);
void fray_design_status_next_problem (GtkWidget *widget, const char *action, GVariant *parameter);
