/* What the files of the window share. fray-window.c has its pages and actions. */
#pragma once

#include "app/editing/fray-editor.h"
#include "app/fray-window.h"
#include "app/play/fray-experiment.h"
#include "app/storage/fray-restore.h"

typedef void (*FrayWindowNext) (FrayWindow *self);

/* A pack or replay that has been read, and is yet to be shown. */
typedef struct {
  FrayFile *file;
  FrayDraft *draft;     /* The draft being restored, or NULL. */
  FrayRestore *restore; /* What that draft comes back as, if it is of a pack. */
  gboolean file_wins;   /* At its conflicts. */
  char *place;          /* To show in it, or NULL. */
  FrayRun *test_run;    /* If it is the replay of a test; otherwise NULL. */
  char *verdict;        /* What came of that test. */
  char *project;        /* The folder of the RPG Maker project that it was imported from, or NULL. */
} FrayOpened;

struct _FrayWindow {
  AdwApplicationWindow parent_instance;

  GtkStack *screens;
  AdwViewStack *pages;
  GtkWidget *welcome, *switcher, *app_title, *document_title, *stop_button, *pack_buttons, *undo_button,
    *redo_button;

  FrayEditor *editor;
  FrayPack *pack; /* NULL when none is open. */
  char *origin;   /* Its path, or its sample's name. */
  char *project;  /* The folder of its RPG Maker project, once that is known. */
  char *replay_name;
  gboolean closed;

  GCancellable *opening;
  FrayOpened *opened;

  FrayDraft *draft;
  GFileMonitor *monitor;
  char *etag;          /* Of the file as it was opened or last saved. */
  char *declined_etag; /* Of the change on disk that the person has been asked about. */
  guint watch_timer;
  gboolean busy; /* Saving, or asking about the file. */
  FrayWindowNext after_save;
};

/* fray-window.c */
void fray_window_set_pack (FrayWindow *self, const FrayFile *file, gboolean same_document);
/* NULL closes the replay. */
void fray_window_set_replay (FrayWindow *self, const FrayOpened *opened);
/* The timelines of the page "battle" or "replay". */
FrayExperiment *fray_window_get_experiment (FrayWindow *self, const char *page);
void fray_window_show_page (FrayWindow *self, const char *name);

/* fray-window-open.c */
typedef enum {
  FRAY_OPEN_FILE,
  FRAY_OPEN_SAMPLE,
  FRAY_OPEN_KIT,
  FRAY_OPEN_TEST,
  FRAY_OPEN_DRAFT,
  FRAY_OPEN_RELOAD,
  FRAY_OPEN_CHANGED_BATTLE
} FrayOpenKind;
void fray_window_open (FrayWindow *self, FrayOpenKind kind, const char *name);
/* Shows, as a replay, a battle of the open pack after @changes such as `--set` takes. The pack stays as it
 * is. */
void fray_window_open_changed_battle (FrayWindow *self, const char *encounter, guint64 seed,
                                      const char *const *changes);
/* Shows a test of the open pack in the debugger. It runs on the pack at the URI @student, unless that is "".
 */
void fray_window_debug_test (FrayWindow *self, const char *id, const char *student);
void fray_window_stop_opening (FrayWindow *self);
void fray_window_choose_and_open (FrayWindow *self);
void fray_window_choose_and_open_project (FrayWindow *self);
/* Shows @place of @pack, such as a replay holds, on the Design page. Unless a pack of the same id is open,
 * that opens a copy of @pack. */
void fray_window_show_place_in (FrayWindow *self, FrayValue *pack, const char *place);
void fray_opened_free (FrayOpened *opened);

/* fray-window-save.c */
void fray_window_save (FrayWindow *self, gboolean choose_file);
/* Runs @next once nothing would be lost by it, which may be never. */
void fray_window_guard (FrayWindow *self, FrayWindowNext next);
/* Follows the pack's file on disk from now on. */
void fray_window_watch (FrayWindow *self, const char *etag);
/* Looks for a change that was not announced, as none is through a portal or from another machine. */
void fray_window_look_at_file (FrayWindow *self);
void fray_window_set_draft (FrayWindow *self, FrayDraft *draft);
void fray_window_keep_draft (FrayWindow *self);

/* fray-window-bookmarks.c */
/* Runs @next, which drops the open pack, the replay or both, once no edit or bookmark would be lost by it. */
void fray_window_guard_files (FrayWindow *self, FrayFileKind dropped, FrayWindowNext next);

/* fray-window-drop.c */
void fray_window_accept_drops (FrayWindow *self);

/* fray-window-project.c */
/* Says what an import brought, and what it did not. @replaced is as for fray_rpg_import_again(), or NULL. */
void fray_window_show_import (FrayWindow *self, FrayValue *replaced);
void fray_window_show_caveats (FrayWindow *self);
/* Puts the project's pictures beside the pack, if that has a file. */
void fray_window_copy_pictures (FrayWindow *self);
/* Writes back after a preview, or else imports again. It asks for the project's folder if it must. */
void fray_window_use_project (FrayWindow *self, gboolean writes_back);

/* fray-window-hand-off.c */
/* Asks where to write the export @id of the open pack, for another engine. */
void fray_window_hand_off (FrayWindow *self, const char *id);

/* fray-window-folder.c */
/* Asks the person for the pack's folder, which a sandbox hides. */
void fray_window_ask_for_folder (FrayWindow *self);
/* Asks for the pack's folder if it has portraits that a sandbox hides. */
void fray_window_reach_portraits (FrayWindow *self);
