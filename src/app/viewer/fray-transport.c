/* The playback controls: the step buttons, play and pause, the speed and the scrubber. */
#include "app/viewer/fray-transport.h"

#include "app/viewer/fray-curves.h"
#include "app/widgets/fray-keys.h"
#include "app/widgets/fray-widgets.h"
#include "replay/fray-words.h"

#include <glib/gi18n.h>
#include <math.h>

#define SLOWEST 0.25       /* Each further speed is twice the one before. */
#define LONGEST_FRAME 0.25 /* In seconds: after a stall, or a time on another page, nothing is skipped. */

struct _FrayTransport {
  GtkBox parent_instance;
  GtkButton *play;
  GtkRange *scrubber;
  GtkWidget *call_stepper;
  FrayCanvas *curves;
  GtkDropDown *speed;
  FrayCursor *cursor;
  guint tick;
  gint64 last_frame;
};

G_DEFINE_FINAL_TYPE (FrayTransport, fray_transport, GTK_TYPE_BOX)

static const struct {
  const char *name, *back, *forward;
  gboolean is_by_line;
  int size; /* A FrayLineStep, or else a FrayStep. */
} steps[] = {
  { "line", "comma", "period|F11", TRUE, FRAY_LINE_INTO },
  { "over", "<Alt>comma", "<Alt>period", TRUE, FRAY_LINE_OVER },
  { "out", "<Alt>bracketleft", "<Alt>bracketright|<Shift>F11", TRUE, FRAY_LINE_OUT },
  { "call", "less", "greater", FALSE, FRAY_STEP_CALL },
  { "action", "bracketleft", "bracketright", FALSE, FRAY_STEP_ACTION },
  { "round", "braceleft", "braceright", FALSE, FRAY_STEP_ROUND },
};

static void
step (GtkWidget *widget, const char *name, GVariant *size)
{
  FrayCursor *cursor = FRAY_TRANSPORT (widget)->cursor;
  gboolean forward = g_str_equal (name, "transport.forward");

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++) {
    if (!g_str_equal (g_variant_get_string (size, NULL), steps[i].name))
      continue;
    if (steps[i].is_by_line)
      fray_cursor_step_line (cursor, steps[i].size, forward);
    else
      fray_cursor_step (cursor, steps[i].size, forward);
    return;
  }
  fray_cursor_seek (cursor, forward ? G_MAXUINT : 0);
}

static void
toggle_play (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayCursor *cursor = FRAY_TRANSPORT (widget)->cursor;

  if (fray_cursor_is_playing (cursor))
    fray_cursor_pause (cursor);
  else
    fray_cursor_play (cursor);
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  FrayTransport *self = FRAY_TRANSPORT (widget);
  gint64 now = gdk_frame_clock_get_frame_time (clock);
  double seconds = CLAMP ((double) (now - self->last_frame) / G_USEC_PER_SEC, 0, LONGEST_FRAME);

  self->last_frame = now;
  fray_cursor_advance (self->cursor,
                       ldexp (seconds * SLOWEST, (int) gtk_drop_down_get_selected (self->speed)));
  return G_SOURCE_CONTINUE;
}

static void
on_played (FrayTransport *self)
{
  gboolean playing = fray_cursor_is_playing (self->cursor);

  if (playing == (self->tick != 0))
    return;
  gtk_button_set_icon_name (self->play,
                            playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->play), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  playing ? _ ("Pause") : _ ("Play"), -1);
  self->last_frame = g_get_monotonic_time ();
  if (!playing)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->tick);
  self->tick = playing ? gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL) : 0;
}

static void
on_scrubbed (FrayTransport *self)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);
  guint wanted = (guint) round (gtk_range_get_value (self->scrubber));
  gboolean forward = wanted > fray_cursor_get_position (self->cursor);

  if (!timeline)
    return;
  /* The checks of a question's options are reached only by opening them. */
  while (wanted + 1 < timeline->beats->len && fray_timeline_beat (timeline, wanted)->offered)
    wanted = forward ? wanted + 1 : wanted - 1;
  fray_cursor_seek (self->cursor, wanted);
}

static void
on_moved (FrayTransport *self)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);
  guint last = timeline ? timeline->beats->len - 1 : 0;
  g_autofree char *round = timeline ? fray_words_when (fray_cursor_get_state (self->cursor),
                                                       fray_cursor_get_beat (self->cursor)->round)
                                    : fray_words_round (0);

  g_signal_handlers_block_by_func (self->scrubber, on_scrubbed, self);
  gtk_adjustment_configure (gtk_range_get_adjustment (self->scrubber),
                            fray_cursor_get_position (self->cursor), 0, last, 1, MAX (last / 20, 1), 0);
  g_signal_handlers_unblock_by_func (self->scrubber, on_scrubbed, self);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->scrubber), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, round,
                                  -1);
}

/* Names the round and the phases under the pointer. */
static gboolean
on_scrubber_tooltip (GtkWidget *scrubber, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip,
                     FrayTransport *self)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);

  if (!timeline || by_keyboard || fray_cursor_hides_future (self->cursor))
    return FALSE;
  double share = CLAMP ((double) x / MAX (gtk_widget_get_width (scrubber), 1), 0, 1);
  const FrayBeat *beat = fray_timeline_beat (timeline, (guint) (share * (timeline->beats->len - 1)));
  g_autofree char *text = fray_words_when (fray_state_at (timeline->replay, beat->seq), beat->round);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

void
fray_transport_set_cursor (FrayTransport *self, FrayCursor *cursor)
{
  self->cursor = g_object_ref (cursor);
  fray_canvas_set_cursor (self->curves, cursor);
  g_signal_connect_swapped (cursor, "moved", G_CALLBACK (on_moved), self);
  g_signal_connect_swapped (cursor, "played", G_CALLBACK (on_played), self);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self->scrubber), TRUE);
  g_signal_connect (self->scrubber, "query-tooltip", G_CALLBACK (on_scrubber_tooltip), self);
  g_signal_connect_swapped (self->scrubber, "value-changed", G_CALLBACK (on_scrubbed), self);
}

void
fray_transport_offer_calls (FrayTransport *self, gboolean offered)
{
  gtk_widget_set_visible (self->call_stepper, offered);
}

static void
fray_transport_unmap (GtkWidget *widget)
{
  if (FRAY_TRANSPORT (widget)->cursor)
    fray_cursor_pause (FRAY_TRANSPORT (widget)->cursor);
  GTK_WIDGET_CLASS (fray_transport_parent_class)->unmap (widget);
}

static void
fray_transport_dispose (GObject *object)
{
  FrayTransport *self = FRAY_TRANSPORT (object);

  if (self->cursor)
    g_signal_handlers_disconnect_by_data (self->cursor, self);
  g_clear_object (&self->cursor);
  G_OBJECT_CLASS (fray_transport_parent_class)->dispose (object);
}

static void
fray_transport_class_init (FrayTransportClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fray_transport_dispose;
  widget_class->unmap = fray_transport_unmap;
  g_type_ensure (FRAY_TYPE_CURVES);
  gtk_widget_class_set_template_from_resource (widget_class, "/fray/ui/fray-transport.ui");
  gtk_widget_class_bind_template_child (widget_class, FrayTransport, play);
  gtk_widget_class_bind_template_child (widget_class, FrayTransport, scrubber);
  gtk_widget_class_bind_template_child (widget_class, FrayTransport, call_stepper);
  gtk_widget_class_bind_template_child (widget_class, FrayTransport, curves);
  gtk_widget_class_bind_template_child (widget_class, FrayTransport, speed);
  gtk_widget_class_install_action (widget_class, "transport.back", "s", step);
  gtk_widget_class_install_action (widget_class, "transport.forward", "s", step);
  gtk_widget_class_install_action (widget_class, "transport.play", NULL, toggle_play);
}

static void
fray_transport_init (FrayTransport *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  gtk_widget_init_template (widget);
  fray_widget_set_name (self->speed, _ ("Speed"));
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++) {
    fray_keys_add (widget, steps[i].back, "transport.back", g_variant_new_string (steps[i].name));
    fray_keys_add (widget, steps[i].forward, "transport.forward", g_variant_new_string (steps[i].name));
  }
  fray_keys_add (widget, "Home", "transport.back", g_variant_new_string ("all"));
  fray_keys_add (widget, "End", "transport.forward", g_variant_new_string ("all"));
  fray_keys_add (widget, "p", "transport.play", NULL);
}
