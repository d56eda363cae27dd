/* Small widget helpers. They keep labels plain text and give every control a name. */
#pragma once

#include <adwaita.h>

/* Whether it is in a window that has not been closed. A task may keep a closed one alive. */
gboolean fray_widget_is_open (gpointer widget);
void fray_widget_set_name (gpointer widget, const char *name);
/* For a page of a stack, which GTK offers to accessibility tools even while another page shows. Seen in 4.8.3
 * and 4.10.1, gone in 4.12.1. Returns @page. */
GtkWidget *fray_widget_hide_when_unmapped (GtkWidget *page);
/* @classes are set apart by spaces, and may be NULL. */
GtkWidget *fray_widget_add_classes (GtkWidget *widget, const char *classes);
void fray_widget_set_class (gpointer widget, const char *css_class, gboolean on);

/* Aligned to the start, and cut short where there is no room. */
GtkWidget *fray_label_new (const char *text, const char *classes);
GtkWidget *fray_wrapped_label_new (const char *text, const char *classes);
/* The same as fray_label_new(), for beside a button in nested boxes. It reports no baseline, from which
 * GTK 4.8.3 would work out two different heights for the line, and warn. Later releases were not checked. */
GtkWidget *fray_title_new (const char *text, const char *classes);
/* A flat button with @name as its tooltip. */
GtkWidget *fray_icon_button_new (const char *icon, const char *name);
/* A button that looks like a drop-down, and shows @label. */
GtkWidget *fray_choice_button_new (GtkWidget *label, const char *name);
GtkWidget *fray_row_box_new (int spacing);
GtkWidget *fray_column_box_new (int spacing);
/* Returns @child. */
GtkWidget *fray_box_add (gpointer box, GtkWidget *child);
/* In place of gtk_expander_set_child(). A folded expander takes its child out of the window, yet GTK
 * looks in it for the focus, unless it is hidden as well. Seen from 4.8.3 to 4.22.4. */
void fray_expander_set_child (GtkExpander *expander, GtkWidget *child);
/* The `focus` of a container that has its own `grab_focus`. GTK's would call that, and so skip what comes
 * before its target, and never let Shift+Tab out. The same in 4.8.3 and 4.18.6. */
gboolean fray_widget_focus_children (GtkWidget *widget, GtkDirectionType direction);
/* Has Tab leave a GtkListBox, rather than go through all its rows and select each. */
void fray_list_box_leave_by_tab (gpointer list);
/* Empties a GtkBox, GtkListBox or GtkGrid. */
void fray_container_clear (gpointer container);

/* Pops @menu up at a point of @parent, whose actions it uses. */
void fray_widget_popup_menu (GtkWidget *parent, GMenuModel *menu, double x, double y);
/* Shows @popover on @parent, and frees it when it has closed. @parent needs a layout manager, or must present
 * it. */
void fray_widget_popup (GtkWidget *parent, GtkWidget *popover);

/* Has @keys, such as "<Control>d", run @action while the focus is in @widget and nothing there takes them. */
void fray_widget_add_shortcut (GtkWidget *widget, const char *keys, const char *action);

/* In place of gtk_paned_set_position(), which asks for too little: if a scrollbar then comes or goes while a
 * widget elsewhere is resized, GTK leaves all between them unpainted for a frame, and warns. Seen in 4.8.3,
 * and the function is unchanged in 4.18.6. */
void fray_paned_set_position (GtkPaned *paned, int position);
