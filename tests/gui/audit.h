/* Finds what would keep someone from using a view: without sight, without a pointer, or on a small screen. */
#pragma once

#include <adwaita.h>

#define AUDIT_WIDTH 1280
#define AUDIT_HEIGHT 720

/* @top is a window or an open popover. Each adds a line to @faults for each fault. */
void audit_names (GtkWidget *top, GString *faults);
void audit_fit (GtkWidget *top, GString *faults);
/* Presses @key, Tab or shift+Tab, until the focus has gone round. */
void audit_reach (GtkWidget *top, const char *key, GString *faults);

/* @top and all that shows in it, parents first. */
GPtrArray *audit_list_shown (GtkWidget *top);
/* The first widget that shows and has @kind as its type or as a style class; or NULL. */
gpointer audit_find (gpointer top, const char *kind);
/* The same, once there is one. */
gpointer audit_await (gpointer top, const char *kind);
/* The accessible name that was given to it, or "". */
char *audit_dup_name (GtkWidget *widget);

/* These two add to a set of keys, spelled as by gtk_accelerator_name(). */
void audit_collect_bound_keys (GtkWidget *top, GHashTable *keys);
void audit_collect_listed_keys (GtkWidget *top, GHashTable *keys);
/* Offers a key to the widget's own handlers, and gives whether one took it. */
gboolean audit_offer_key (GtkWidget *widget, const char *key);
