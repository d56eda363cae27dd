/* A popover that picks one of many by typing or clicking. */
#pragma once

#include "model/fray-row-private.h"

#include <gtk/gtk.h>

typedef struct {
  char *id, *title;
  char *help; /* May be NULL. */
} FrayPickerOption;

/* An array of FrayPickerOption that owns them. */
GPtrArray *fray_options_new (void);
/* @title and @help may be NULL. */
void fray_options_add (GPtrArray *options, const char *id, const char *title, const char *help);
/* Adds the rows of a list, by id and name, with the abstract ones last. */
void fray_options_add_rows (GPtrArray *options, FrayValue *rows);

/* Whether what was typed is an option too, when no option is called exactly that. Enter takes the first. */
typedef enum {
  FRAY_NEW_NAMES_NONE,
  FRAY_NEW_NAMES_FIRST, /* For making a name. */
  FRAY_NEW_NAMES_LAST,  /* For referring to one: after the options whose names match. */
} FrayNewNames;

typedef void (*FrayPicked) (GtkWidget *parent, const char *id, gpointer data);

/* Takes @options. The popover points at @area of @parent, or with NULL at all of it. @picked runs after the
 * popover has closed, and not at all if nothing was picked. */
void fray_picker_show (GtkWidget *parent, const GdkRectangle *area, const char *title, GPtrArray *options,
                       FrayNewNames new_names, FrayPicked picked, gpointer data);
/* The same for the rows of @table, one of a pack's tables. It follows the table while it is open, and fills
 * in the parameters that the rows' descriptions quote. The options @before and @after the rows may be NULL.
 */
void fray_picker_show_rows (GtkWidget *parent, const GdkRectangle *area, const char *title, GPtrArray *before,
                            FrayRowList *table, GPtrArray *after, FrayPicked picked, gpointer data);
/* The same for a row to extend. Here the abstract rows come first, and there they come last. */
void fray_picker_show_bases (GtkWidget *parent, const GdkRectangle *area, const char *title,
                             FrayRowList *table, GPtrArray *after, FrayPicked picked, gpointer data);

/* Gives the options for what has been typed, the best first; or NULL while they are not known yet. */
typedef GPtrArray *(*FrayPickerSearch) (const char *typed, gpointer data);

/* The same for options that the caller searches. Returns the popover. */
GtkWidget *fray_picker_show_search (GtkWidget *parent, const GdkRectangle *area, const char *title,
                                    FrayPickerSearch search, FrayPicked picked, gpointer data);
/* Call it once the options are known. */
void fray_picker_search_again (GtkWidget *popover);
