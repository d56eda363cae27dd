/* What the parts of an experiment share. */
#pragma once

#include "app/play/fray-experiment.h"
#include "model/fray-pack-private.h"
#include "record/fray-fork.h"
#include "replay/fray-state.h"

#include <adwaita.h>

/* One way that the battle went. */
typedef struct {
  char *name;
  FrayReplay *replay;
  FrayRun *run; /* NULL if it only plays as recorded. */
  guint given;
  FrayValue *bookmarks; /* While another is shown. */
  FrayDraft *draft;     /* NULL unless it has unsaved bookmarks. */
} FrayBranch;

/* Takes @name. */
FrayBranch *fray_branch_new (char *name, FrayReplay *replay, FrayRun *run);
void fray_branch_free (FrayBranch *branch);
/* A drop-down for their names, which it cuts short where there is no room. */
GtkWidget *fray_branch_chooser_new (const char *name);
void fray_branch_chooser_fill (GtkDropDown *chooser, const GPtrArray *branches);

/* fray-unsaved-dialog.c. Offers to export @branch with @bookmarks. @answered runs once, and is allowed to go
 * on if they were exported or given up. */
void fray_unsaved_dialog_show (FrayPanes *panes, const FrayBranch *branch, FrayValue *bookmarks,
                               gboolean names_timeline, FrayGuarded answered, gpointer data);

/* fray-fork-dialog.c. @forked gets a new branch, named after its change, to keep. @pack may be NULL. */
typedef void (*FrayForked) (GtkWidget *parent, FrayBranch *branch, FrayPoint at);
void fray_fork_dialog_show (GtkWidget *parent, const FrayBranch *branch, const FrayPointMark *mark,
                            FrayPack *pack, gboolean wait, FrayForked forked);

/* The forms at the right of that dialog. A reader that adds to @edits gives them in words, or NULL for none.
 */
/* fray-fork-cells.c: the choice's form for a question of cells. Its data "cells" is the field with the
 * answer. */
gboolean fray_cell_form_suits (FrayState state, const FrayRunQuestion *question);
GtkWidget *fray_cell_form_new (FrayState state, const FrayRunQuestion *question);

/* fray-fork-choices.c */
GtkWidget *fray_choice_form_new (FrayState state, const FrayRunQuestion *question);
char *fray_choice_form_read (GtkWidget *form); /* Gives the choice. */
GtkWidget *fray_roll_form_new (const FrayPointMark *mark);
char *fray_roll_form_read (GtkWidget *form, FrayValue *edits);
GtkWidget *fray_shuffle_form_new (const FrayResult *shuffle);
char *fray_shuffle_form_read (GtkWidget *form, FrayValue *edits);
/* fray-fork-stats.c */
GtkWidget *fray_stat_form_new (FrayState state, const FrayEntity *entity, FrayValue *pack);
gboolean fray_stat_form_has_fields (FrayState state, const FrayEntity *entity, FrayValue *pack);
char *fray_stat_form_read (GtkWidget *form, FrayValue *edits);

/* fray-compare-window.c. Copies @branches. An index past the last leaves that side empty. */
void fray_compare_window_show (GtkWidget *parent, const GPtrArray *branches, guint left, guint right);

/* fray-test-dialog.c. @mark is NULL for the end. */
void fray_test_dialog_show (GtkWidget *parent, FrayRun *run, const FrayPointMark *mark, FrayPack *pack);
