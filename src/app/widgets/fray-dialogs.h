/* Every file chooser, message dialog and toast, since newer GTKs replace these classes.
 *
 * @parent is any widget in the window; it is kept alive until the callback, which always runs once. If its
 * window has closed, another stands in.
 * All text is shown as it is, never as markup. */
#pragma once

#include <adwaita.h>

/* Lists of these end with a NULL name. */
typedef struct {
  const char *name;     /* Translated. */
  const char *patterns; /* Set apart by spaces: "*.csv *.tsv". */
} FrayFileFilter;

/* @file is borrowed, and NULL when the person cancelled. */
typedef void (*FrayFileChosen) (GtkWidget *parent, GFile *file, gpointer data);

void fray_dialogs_open (GtkWidget *parent, const char *title, const FrayFileFilter *filters,
                        FrayFileChosen chosen, gpointer data);
void fray_dialogs_open_folder (GtkWidget *parent, const char *title, FrayFileChosen chosen, gpointer data);
/* Whether a sandbox's document portal shows @file alone, in a folder that it made up. @file may be NULL. */
gboolean fray_dialogs_folder_is_hidden (GFile *file);
/* A name that is typed with no ending gets that of @suggested_name. */
void fray_dialogs_save (GtkWidget *parent, const char *title, const char *suggested_name,
                        const FrayFileFilter *filters, FrayFileChosen chosen, gpointer data);
/* The same with a check box labelled @option, which starts as *@checked and is stored there for @chosen. */
void fray_dialogs_save_with_option (GtkWidget *parent, const char *title, const char *suggested_name,
                                    const FrayFileFilter *filters, const char *option, gboolean *checked,
                                    FrayFileChosen chosen, gpointer data);

/* Lists of these end with a NULL id. Escape gives the first, and Enter the suggested one. */
typedef struct {
  const char *id;
  const char *label; /* Translated, with a mnemonic. */
  AdwResponseAppearance appearance;
} FrayResponse;

typedef void (*FrayAnswered) (GtkWidget *parent, const char *response, gpointer data);

/* @body, @extra (a widget below the body) and @answered may be NULL. Returns the dialog, which owns itself.
 */
GtkWidget *fray_dialogs_ask (GtkWidget *parent, const char *heading, const char *body, GtkWidget *extra,
                             const FrayResponse *responses, FrayAnswered answered, gpointer data);
void fray_dialogs_enable_response (GtkWidget *dialog, const char *response, gboolean enabled);
void fray_dialogs_error (GtkWidget *parent, const char *heading, const char *message);
void fray_dialogs_about (GtkWidget *parent);

/* Replaces the toast that is showing. */
void fray_dialogs_toast (GtkWidget *parent, const char *text);
/* The same with a button, which invokes the floating closure @clicked. */
void fray_dialogs_toast_with_button (GtkWidget *parent, const char *text, const char *button,
                                     GClosure *clicked);
