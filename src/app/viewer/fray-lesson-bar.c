/* Shows the caption of the last bookmark passed, goes between bookmarks, and edits them. */
#include "app/viewer/fray-lesson-bar.h"

#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-keys.h"
#include "debug/fray-bookmarks.h"
#include "debug/fray-why.h"

#include <glib/gi18n.h>

struct _FrayLessonBar {
  GtkBox parent_instance;
  GtkLabel *caption, *count;
  FrayCursor *cursor;
  guint passed; /* Kept, since several bookmarks may fall on one beat. */
};

G_DEFINE_FINAL_TYPE (FrayLessonBar, fray_lesson_bar, GTK_TYPE_BOX)

/* The last one passed, if it stands at the cursor. */
static FrayValue *
get_current (FrayLessonBar *self)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);
  FrayValue *bookmark = fray_value_at (fray_cursor_get_bookmarks (self->cursor), self->passed - 1);

  if (!timeline || !bookmark)
    return NULL;
  return fray_bookmark_find (timeline, bookmark) == fray_cursor_get_position (self->cursor) ? bookmark : NULL;
}

static void
update (FrayLessonBar *self)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);
  FrayValue *bookmarks = fray_cursor_get_bookmarks (self->cursor);

  gtk_widget_set_visible (GTK_WIDGET (self), timeline && fray_value_length (bookmarks) > 0);
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  if (!get_current (self))
    self->passed = fray_bookmarks_count_passed (timeline, bookmarks, fray_cursor_get_position (self->cursor));
  g_autofree char *count = g_strdup_printf (_ ("%u of %u"), self->passed, fray_value_length (bookmarks));
  gtk_label_set_text (self->count, count);
  gtk_label_set_text (self->caption, fray_bookmark_caption (fray_value_at (bookmarks, self->passed - 1)));
  gtk_widget_set_opacity (GTK_WIDGET (self->caption), get_current (self) ? 1 : 0.55);
}

static void
go_to_bookmark (GtkWidget *widget, const char *name, GVariant *forward)
{
  FrayLessonBar *self = FRAY_LESSON_BAR (widget);
  guint passed = self->passed;

  /* Going back from between two bookmarks lands on the last one passed. */
  if (g_variant_get_boolean (forward))
    passed++;
  else if (get_current (self))
    passed--;
  FrayValue *bookmark = fray_value_at (fray_cursor_get_bookmarks (self->cursor), passed - 1);

  if (!bookmark)
    return;
  self->passed = passed;
  fray_cursor_seek (self->cursor, fray_bookmark_find (fray_cursor_get_timeline (self->cursor), bookmark));
  if (fray_why_matters (fray_cursor_get_timeline (self->cursor), fray_cursor_get_position (self->cursor)))
    fray_cursor_ask_why (self->cursor, NULL, NULL);
  else if (fray_cursor_get_beat (self->cursor)->kind == FRAY_BEAT_CALL)
    gtk_widget_activate_action (widget, "panes.rule", NULL);
}

static void
on_captioned (GtkWidget *parent, const char *response, gpointer data)
{
  FrayLessonBar *self = FRAY_LESSON_BAR (parent);
  const FrayTimeline *timeline = self->cursor ? fray_cursor_get_timeline (self->cursor) : NULL;
  g_autoptr (GtkEntryBuffer) buffer = data;

  if (!timeline || g_str_equal (response, "cancel"))
    return;
  g_autoptr (FrayValue) bookmarks = fray_bookmarks_set (
    timeline, fray_cursor_get_bookmarks (self->cursor), fray_cursor_get_position (self->cursor),
    g_str_equal (response, "keep") ? gtk_entry_buffer_get_text (buffer) : NULL);
  fray_cursor_set_bookmarks (self->cursor, bookmarks);
}

void
fray_lesson_bar_edit (FrayLessonBar *self)
{
  FrayValue *current = get_current (self);
  const FrayResponse responses[] = {
    { "cancel", _ ("_Cancel") },
    { "keep", _ ("_Set Bookmark"), ADW_RESPONSE_SUGGESTED },
    { current ? "remove" : NULL, _ ("_Remove"), ADW_RESPONSE_DESTRUCTIVE },
    { NULL },
  };
  GtkEntryBuffer *buffer = gtk_entry_buffer_new (fray_bookmark_caption (current), -1);
  GtkWidget *entry =
    g_object_new (GTK_TYPE_ENTRY, "buffer", buffer, "activates-default", TRUE, "width-chars", 40, NULL);

  fray_cursor_pause (self->cursor);
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Caption"), -1);
  fray_dialogs_ask (GTK_WIDGET (self), _ ("Bookmark"),
                    _ ("Give this place a caption. Export the replay to keep its bookmarks."), entry,
                    responses, on_captioned, buffer);
  gtk_widget_grab_focus (entry);
}

void
fray_lesson_bar_set_cursor (FrayLessonBar *self, FrayCursor *cursor)
{
  self->cursor = g_object_ref (cursor);
  g_signal_connect_swapped (cursor, "moved", G_CALLBACK (update), self);
}

static void
fray_lesson_bar_dispose (GObject *object)
{
  FrayLessonBar *self = FRAY_LESSON_BAR (object);

  if (self->cursor)
    g_signal_handlers_disconnect_by_data (self->cursor, self);
  g_clear_object (&self->cursor);
  G_OBJECT_CLASS (fray_lesson_bar_parent_class)->dispose (object);
}

static void
fray_lesson_bar_class_init (FrayLessonBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fray_lesson_bar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/fray/ui/fray-lesson-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, FrayLessonBar, caption);
  gtk_widget_class_bind_template_child (widget_class, FrayLessonBar, count);
  gtk_widget_class_install_action (widget_class, "lesson.walk", "b", go_to_bookmark);
}

static void
fray_lesson_bar_init (FrayLessonBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  fray_keys_add (GTK_WIDGET (self), "n", "lesson.walk", g_variant_new_boolean (TRUE));
  fray_keys_add (GTK_WIDGET (self), "<Shift>n", "lesson.walk", g_variant_new_boolean (FALSE));
}
