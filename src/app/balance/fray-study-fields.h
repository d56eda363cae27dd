/* The titled controls of which the Balance page's form is made, and reading what was typed in them. */
#pragma once

#include <gtk/gtk.h>

/* Adds @control to the box @line, under @title. Returns @control. */
GtkWidget *fray_study_add_titled (GtkWidget *line, const char *title, GtkWidget *control);
/* The same, where the title is also the name that assistive technology gives it. */
GtkWidget *fray_study_add_control (GtkWidget *line, const char *title, GtkWidget *control);
/* The same for a new entry, in which Enter activates "balance.run". */
GtkEditable *fray_study_add_field (GtkWidget *line, const char *title, const char *placeholder);
void fray_study_field_retitle (GtkEditable *field, const char *title, const char *placeholder);
/* Adds a button that sits level with the controls of @line. */
GtkWidget *fray_study_add_icon_button (GtkWidget *line, const char *icon, const char *name);
/* Adds such a button that takes @group out of the box that it is in. */
void fray_study_add_remove_button (GtkWidget *line, const char *name, GtkWidget *group);

/* Full-width digits count as digits. */
char *fray_study_field_read_text (GtkEditable *field);
/* Both leave the number alone when the field is empty. */
gboolean fray_study_field_read_whole (GtkEditable *field, guint64 least, guint64 most, guint64 *number,
                                      GError **error);
gboolean fray_study_field_read_percent (GtkEditable *field, double *share, GError **error);
