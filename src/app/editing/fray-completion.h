/* The list of what may be typed at a cursor, for steps, parameters and formulas alike. It never takes the
 * keyboard from the text. */
#pragma once

#include "app/editing/fray-editor.h"
#include "assist/fray-assist.h"

#include <gtk/gtk.h>

typedef struct FrayCompleter FrayCompleter;

/* What it needs of the widget that holds the text. Each gets the widget's own data. */
typedef struct {
  /* Where @byte is drawn, in the parent's coordinates. */
  GdkRectangle (*locate) (gpointer data, guint byte);
  void (*replace) (gpointer data, FraySpan word, const char *text);
} FrayCompleterClient;

typedef enum {
  FRAY_COMPLETE_TYPED, /* Only names that go on from what has been typed. */
  FRAY_COMPLETE_ASKED, /* All that fits, and near misses too. */
  FRAY_COMPLETE_BLANK, /* All that fits; but Tab passes them by, unless one has been selected. */
} FrayCompleteReason;

/* It lives as long as @parent, which shows the list and needs a layout manager. */
FrayCompleter *fray_completer_new (GtkWidget *parent, const FrayCompleterClient *client, gpointer data);
/* Looks on another thread for what may stand at byte @at, and then shows it. */
void fray_completer_start (FrayCompleter *self, const FrayTypedText *typed, guint at,
                           FrayCompleteReason reason);
void fray_completer_stop (FrayCompleter *self);
/* Asks again where the list belongs, if it shows. */
void fray_completer_move (FrayCompleter *self);
/* Whether it has taken @key. */
gboolean fray_completer_handle_key (FrayCompleter *self, guint key);

/* Where the formula is in the pack at present. */
typedef const char *(*FrayRouteFunc) (gpointer data);

/* Gives @entry, which is in a box, a list of its own. */
void fray_completer_attach (GtkEntry *entry, FrayEditor *editor, FraySyntax syntax, FrayRouteFunc get_route,
                            gpointer data);
