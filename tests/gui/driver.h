/* What the tests share that run the window in their own process. Input goes through the X server. */
#pragma once

#include <adwaita.h>

/* Lets the window work until @condition holds, and fails if that takes too long. */
#define WAIT_FOR(condition)                                                                                  \
  for (gint64 deadline = driver_deadline (); !(condition); driver_run (5))                                   \
  g_assert_cmpint (g_get_monotonic_time (), <, deadline)

gint64 driver_deadline (void);
/* Starts the application, with no window. It is also g_application_get_default(). */
GApplication *driver_start (void);
/* Lets the window work for so long, whether or not it then has finished. */
void driver_run (guint milliseconds);
/* Returns when the window or popover has had a frame. */
void driver_lay_out (gpointer top);
/* Takes @command. */
void driver_xdotool (char *command);
/* Moves the pointer to @point of a window or popover. @then is more words for xdotool, or "". */
void driver_point (GtkNative *native, graphene_point_t point, const char *then);
/* Keys as xdotool names them. Returns when the window has had them all. */
void driver_press (const char *keys);
/* Actions that went nowhere would test nothing, and a grab that is never let go is a fault of its own. */
void driver_assert_gets_keys (GtkWindow *window);
/* Gives a new window once it shows the sample or the file. */
GtkWindow *driver_open (const char *name);
/* Gives a reference to a window other than @window, once one is active. */
gpointer driver_await_dialog (gpointer window);
/* A replay of the sample's first encounter. Gives its path. */
char *driver_write_replay (const char *sample);
/* Whether its class is one of Fray's. */
gboolean driver_is_ours (gpointer object);
