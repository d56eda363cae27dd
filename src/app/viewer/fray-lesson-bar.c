/* Shows the last bookmark passed, asks its question, and goes between bookmarks. */
#include "app/viewer/fray-lesson-bar.h"

#include "app/viewer/fray-lesson-editor.h"
#include "app/widgets/fray-keys.h"
#include "app/widgets/fray-widgets.h"
#include "debug/fray-bookmarks.h"
#include "debug/fray-lesson-question.h"
#include "debug/fray-why.h"
#include "draw/paint/fray-caption.h"

#include <glib/gi18n.h>

#define PASSED_OPACITY 0.55

struct _FrayLessonBar {
  GtkBox parent_instance;
  GtkLabel *count, *title, *caption, *verdict, *explanation;
  GtkWidget *text, *asking, *number_box, *number, *choices, *next;
  FrayCursor *cursor;
  guint passed;          /* Kept, since several bookmarks may fall on one beat. */
  FrayValue *bookmarks;  /* In which that was counted. */
  FrayValue *listed;     /* The question whose choices are the buttons, or NULL. */
  FrayPaneSet own_panes; /* As they were before a stop first changed them; otherwise 0. */
};

G_DEFINE_FINAL_TYPE (FrayLessonBar, fray_lesson_bar, GTK_TYPE_BOX)

/* The last bookmark passed, or NULL. */
static FrayValue *
get_shown (FrayLessonBar *self)
{
  return fray_value_at (fray_cursor_get_bookmarks (self->cursor), self->passed - 1);
}

/* The same, if the cursor is at it, or on the way to where its answer shows. */
static FrayValue *
get_current (FrayLessonBar *self)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);
  FrayPosition position = fray_cursor_get_exact (self->cursor);
  FrayValue *bookmark = get_shown (self);

  if (!timeline || !bookmark ||
      fray_position_compare (position, fray_bookmark_locate (timeline, bookmark)) < 0)
    return NULL;
  return fray_position_compare (position, fray_bookmark_locate_end (timeline, bookmark)) <= 0 ? bookmark
                                                                                              : NULL;
}

static gboolean
is_unanswered (FrayLessonBar *self, FrayValue *bookmark)
{
  return fray_bookmark_question (bookmark) && !fray_cursor_get_prediction (self->cursor, bookmark);
}

/* Showing. */

/* Hides a label that has nothing to say. */
static void
set_caption (GtkLabel *label, const char *caption)
{
  g_autoptr (PangoAttrList) attributes = NULL;
  g_autofree char *text = fray_caption_format (caption, &attributes);

  gtk_label_set_text (label, text);
  gtk_label_set_attributes (label, attributes);
  gtk_widget_set_visible (GTK_WIDGET (label), *text != '\0');
}

static void
offer_choices (FrayLessonBar *self, FrayValue *question)
{
  if (question == self->listed)
    return;
  fray_value_unref (self->listed);
  self->listed = fray_value_ref (question);
  gtk_editable_set_text (GTK_EDITABLE (self->number), "");
  gtk_widget_remove_css_class (self->number, "error");
  fray_container_clear (self->choices);
  for (guint number = 1; number <= fray_question_count_choices (question); number++) {
    GtkWidget *label = fray_wrapped_label_new ("", NULL);
    GtkWidget *button = fray_box_add (self->choices, g_object_new (GTK_TYPE_BUTTON, "child", label, NULL));
    g_autofree char *prediction = g_strdup_printf ("%u", number);

    set_caption (GTK_LABEL (label), fray_question_choice (question, number));
    fray_widget_set_name (button, gtk_label_get_text (GTK_LABEL (label)));
    gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", prediction);
    gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "lesson.predict");
  }
}

static void
show_question (FrayLessonBar *self, FrayValue *bookmark)
{
  FrayValue *question = fray_bookmark_question (bookmark);
  const char *prediction = question ? fray_cursor_get_prediction (self->cursor, bookmark) : NULL;
  FrayVerdict verdict = fray_question_judge (question, prediction ? prediction : "");
  g_autofree char *told = prediction ? fray_question_tell (question, verdict) : NULL;

  offer_choices (self, prediction ? NULL : question);
  gtk_widget_set_visible (self->asking, question && !prediction);
  gtk_widget_set_visible (self->choices, fray_question_count_choices (question) > 0);
  gtk_widget_set_visible (self->number_box, fray_question_count_choices (question) == 0);
  set_caption (self->verdict, told ? told : "");
  set_caption (self->explanation, prediction ? fray_question_explanation (question) : "");
  fray_widget_set_class (self->verdict, "success", verdict == FRAY_VERDICT_RIGHT);
  fray_widget_set_class (self->verdict, "error", verdict == FRAY_VERDICT_WRONG);
}

/* A scrolled window asks only for the height that its text has unwrapped, which would cut off the last lines.
 */
static gboolean
fit_text (GtkWidget *text, GdkFrameClock *clock, gpointer unused)
{
  int width = gtk_widget_get_width (gtk_widget_get_parent (text));
  int least_width = 0, height = 0;

  gtk_widget_set_size_request (text, -1, -1);
  gtk_widget_measure (text, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
  if (width < least_width)
    return G_SOURCE_REMOVE;
  gtk_widget_measure (text, GTK_ORIENTATION_VERTICAL, width, NULL, &height, NULL, NULL);
  gtk_widget_set_size_request (
    text, -1, height - gtk_widget_get_margin_top (text) - gtk_widget_get_margin_bottom (text));
  return G_SOURCE_REMOVE;
}

/* No size may change while sizes are being given out. */
static void
fit_text_later (GtkWidget *text)
{
  gtk_widget_add_tick_callback (text, fit_text, NULL, NULL);
}

static void
update (FrayLessonBar *self)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);
  FrayValue *bookmarks = fray_cursor_get_bookmarks (self->cursor);
  const char *title = fray_bookmarks_title (bookmarks);
  FrayPosition position = fray_cursor_get_exact (self->cursor);

  gtk_widget_set_visible (GTK_WIDGET (self), timeline && fray_value_length (bookmarks) > 0);
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  gboolean is_recounted = !get_current (self) || bookmarks != self->bookmarks;
  if (is_recounted)
    self->passed = fray_bookmarks_count_passed (timeline, bookmarks, position);
  fray_value_unref (self->bookmarks);
  self->bookmarks = fray_value_ref (bookmarks);
  /* Where stops share a beat, none is shown that comes after an open question, or the introduction. */
  if (title && position.beat == 0 && position.moment == FRAY_NO_INDEX && is_recounted)
    self->passed = MIN (self->passed, 1);
  for (guint i = 0; i + 1 < self->passed; i++)
    if (is_unanswered (self, fray_value_at (bookmarks, i)))
      self->passed = i + 1;

  g_autofree char *count = g_strdup_printf (_ ("%u of %u"), self->passed, fray_value_length (bookmarks));
  gtk_label_set_text (self->count, count);
  gtk_label_set_text (self->title, title ? title : "");
  gtk_widget_set_visible (GTK_WIDGET (self->title), title && self->passed <= 1);
  set_caption (self->caption, fray_bookmark_caption (get_shown (self)));
  show_question (self, get_shown (self));
  gtk_widget_set_opacity (self->text, get_current (self) ? 1 : PASSED_OPACITY);
  fit_text_later (self->text);
}

/* Moving. */

/* Brings up the panes that @bookmark remembers, or else those that suit the cursor's beat. */
static void
arrange_panes (FrayLessonBar *self, FrayValue *bookmark)
{
  FrayPaneSet panes = fray_pane_set_from_value (fray_value_get (bookmark, "panes"));
  gboolean matters =
    fray_why_matters (fray_cursor_get_timeline (self->cursor), fray_cursor_get_position (self->cursor));

  if (panes && !self->own_panes)
    self->own_panes = fray_cursor_get_panes (self->cursor);
  if (panes)
    fray_cursor_set_panes (self->cursor, panes);
  if (panes & FRAY_PANE_WHY || (!panes && matters))
    fray_cursor_ask_why (self->cursor, NULL, NULL);
  else if (!panes && fray_cursor_get_beat (self->cursor)->kind == FRAY_BEAT_CALL)
    gtk_widget_activate_action (GTK_WIDGET (self), "panes.rule", NULL);
}

void
fray_lesson_bar_begin (FrayLessonBar *self)
{
  FrayValue *bookmark = get_current (self);

  if (fray_value_get (bookmark, "panes")) {
    arrange_panes (self, bookmark);
  } else if (self->own_panes && fray_value_length (fray_cursor_get_bookmarks (self->cursor)) == 0) {
    fray_cursor_set_panes (self->cursor, self->own_panes);
    self->own_panes = 0;
  }
}

/* @number counts from 1. */
static void
go_to_stop (FrayLessonBar *self, guint number)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);
  FrayValue *bookmark = fray_value_at (fray_cursor_get_bookmarks (self->cursor), number - 1);

  if (!bookmark)
    return;
  self->passed = number;
  fray_cursor_seek_exact (self->cursor, fray_bookmark_locate (timeline, bookmark));
  arrange_panes (self, bookmark);
  if (is_unanswered (self, bookmark))
    gtk_widget_child_focus (self->asking, GTK_DIR_TAB_FORWARD);
}

/* Takes @prediction for the question that is shown, and goes to where its answer shows. */
static void
answer (FrayLessonBar *self, const char *prediction)
{
  FrayValue *bookmark = get_shown (self);

  if (!is_unanswered (self, bookmark))
    return;
  /* The focus must not stay in the field, which would take the next N for a letter. */
  gtk_widget_grab_focus (self->next);
  fray_cursor_predict (self->cursor, bookmark, prediction);
  fray_cursor_seek_exact (self->cursor,
                          fray_bookmark_locate_end (fray_cursor_get_timeline (self->cursor), bookmark));
}

static void
walk (GtkWidget *widget, const char *name, GVariant *forward)
{
  FrayLessonBar *self = FRAY_LESSON_BAR (widget);

  if (!gtk_widget_get_visible (widget))
    return;
  /* A presenter's clicker has only this, with which to show an answer. */
  if (g_variant_get_boolean (forward) && is_unanswered (self, get_shown (self)))
    answer (self, "");
  else if (g_variant_get_boolean (forward))
    go_to_stop (self, self->passed + 1);
  /* Going back from between two bookmarks lands on the last one passed. */
  else
    go_to_stop (self, get_current (self) ? self->passed - 1 : self->passed);
}

static void
predict (GtkWidget *widget, const char *name, GVariant *prediction)
{
  g_autofree char *text = g_variant_dup_string (prediction, NULL);

  answer (FRAY_LESSON_BAR (widget), text);
}

static void
on_number_given (FrayLessonBar *self)
{
  g_autofree char *text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->number)));
  double number = 0;

  if (fray_prediction_read_number (text, &number)) {
    answer (self, text);
  } else {
    gtk_widget_add_css_class (self->number, "error");
    gtk_widget_grab_focus (self->number);
  }
}

/* Opens every question again, or gives every one up. */
static void
set_all_open (GtkWidget *widget, const char *name, GVariant *open)
{
  FrayLessonBar *self = FRAY_LESSON_BAR (widget);

  FRAY_VALUE_EACH (bookmark, fray_cursor_get_bookmarks (self->cursor)) {
    if (bookmark_index >= FRAY_MAX_BOOKMARKS || !fray_bookmark_question (bookmark))
      continue;
    if (g_variant_get_boolean (open))
      fray_cursor_predict (self->cursor, bookmark, NULL);
    else if (is_unanswered (self, bookmark))
      fray_cursor_predict (self->cursor, bookmark, "");
  }
}

/* Editing. */

static void
edit (FrayLessonBar *self, FrayValue *bookmark)
{
  g_autoptr (FrayValue) panes = fray_pane_set_to_value (fray_cursor_get_panes (self->cursor));

  fray_cursor_pause (self->cursor);
  fray_lesson_editor_show (GTK_WIDGET (self), self->cursor, bookmark, panes);
}

static gboolean
stands_at (const FrayTimeline *timeline, const FrayValue *bookmark, FrayPosition position)
{
  return bookmark && fray_position_compare (fray_bookmark_locate (timeline, bookmark), position) == 0;
}

void
fray_lesson_bar_edit (FrayLessonBar *self)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);
  FrayValue *bookmarks = fray_cursor_get_bookmarks (self->cursor);
  FrayPosition position = fray_cursor_get_exact (self->cursor);
  FrayValue *bookmark = get_shown (self);

  /* The one that is shown may be a question whose answer shows here. */
  if (!stands_at (timeline, bookmark, position))
    bookmark = fray_value_at (bookmarks, fray_bookmarks_count_passed (timeline, bookmarks, position) - 1);
  /* The window holds still at what the bookmark will show, which is always the running frame. */
  fray_cursor_set_frame (self->cursor, FRAY_NO_INDEX);
  edit (self, stands_at (timeline, bookmark, position) ? bookmark : NULL);
}

static void
edit_shown (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayLessonBar *self = FRAY_LESSON_BAR (widget);

  if (get_shown (self))
    edit (self, get_shown (self));
}

static void
edit_opening (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayLessonBar *self = FRAY_LESSON_BAR (widget);
  FrayValue *bookmarks = fray_cursor_get_bookmarks (self->cursor);
  FrayValue *first = fray_value_at (bookmarks, 0);

  if (fray_bookmarks_title (bookmarks) ||
      stands_at (fray_cursor_get_timeline (self->cursor), first, fray_position_at_beat (0))) {
    go_to_stop (self, 1);
    edit (self, first);
  } else {
    fray_cursor_seek (self->cursor, 0);
    edit (self, NULL);
  }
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
  g_clear_pointer (&self->bookmarks, fray_value_unref);
  g_clear_pointer (&self->listed, fray_value_unref);
  G_OBJECT_CLASS (fray_lesson_bar_parent_class)->dispose (object);
}

#define BIND(member) gtk_widget_class_bind_template_child (widget_class, FrayLessonBar, member)

static void
fray_lesson_bar_class_init (FrayLessonBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fray_lesson_bar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/fray/ui/fray-lesson-bar.ui");
  BIND (count);
  BIND (next);
  BIND (text);
  BIND (title);
  BIND (caption);
  BIND (asking);
  BIND (number_box);
  BIND (number);
  BIND (choices);
  BIND (verdict);
  BIND (explanation);
  gtk_widget_class_bind_template_callback (widget_class, on_number_given);
  gtk_widget_class_install_action (widget_class, "lesson.walk", "b", walk);
  gtk_widget_class_install_action (widget_class, "lesson.predict", "s", predict);
  gtk_widget_class_install_action (widget_class, "lesson.open-all", "b", set_all_open);
  gtk_widget_class_install_action (widget_class, "lesson.edit", NULL, edit_shown);
  gtk_widget_class_install_action (widget_class, "lesson.edit-opening", NULL, edit_opening);
}

static void
fray_lesson_bar_init (FrayLessonBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  GtkScrollable *viewport = GTK_SCROLLABLE (gtk_widget_get_parent (self->text));
  g_signal_connect_object (gtk_scrollable_get_hadjustment (viewport), "changed", G_CALLBACK (fit_text_later),
                           self->text, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_scrollable_get_vadjustment (viewport), "changed", G_CALLBACK (fit_text_later),
                           self->text, G_CONNECT_SWAPPED);
  fray_keys_add (GTK_WIDGET (self), "n", "lesson.walk", g_variant_new_boolean (TRUE));
  fray_keys_add (GTK_WIDGET (self), "<Shift>n", "lesson.walk", g_variant_new_boolean (FALSE));
}
