/* The buttons that step and play, and the scrubber. It also gives playback its time. */
#pragma once

#include "debug/fray-cursor.h"

#include <gtk/gtk.h>

#define FRAY_TYPE_TRANSPORT (fray_transport_get_type ())
G_DECLARE_FINAL_TYPE (FrayTransport, fray_transport, FRAY, TRANSPORT, GtkBox)

/* Once, before it is shown. */
void fray_transport_set_cursor (FrayTransport *transport, FrayCursor *cursor);
/* Whether it has the buttons that step by one call. */
void fray_transport_offer_calls (FrayTransport *transport, gboolean offered);
