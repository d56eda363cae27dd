/* A popover that picks one of many by typing or clicking. */
#pragma once

#include "model/fray-value.h"

#include <gtk/gtk.h>

typedef struct {
  char *id, *title;
  char *help; /* May be NULL. */
} FrayPickerOption;

/* An array of FrayPickerOption that owns them. */
GPtrArray *fray_options_new (void);
/* @title and @help may be NULL. */
void fray_options_add (GPtrArray *options, const char *id, const char *title, const char *help);
/* Adds the rows of a list, by id and name. */
void fray_options_add_rows (GPtrArray *options, FrayValue *rows);

typedef void (*FrayPicked) (GtkWidget *parent, const char *id, gpointer data);

/* Takes @options. With @allow_new, what was typed is an option too. @area is within @parent, or NULL for all
 * of it. @picked runs after the popover has closed, and not at all if nothing was picked. */
void fray_picker_show (GtkWidget *parent, const GdkRectangle *area, const char *title, GPtrArray *options,
                       gboolean allow_new, FrayPicked picked, gpointer data);
