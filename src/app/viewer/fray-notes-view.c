/* The Rule, Why, State and Totals tabs: a list of notes about the place at the cursor. */
#include "app/viewer/fray-notes-view.h"

#include "app/widgets/fray-widgets.h"
#include "base/fray-task.h"
#include "debug/fray-call-stack.h"
#include "debug/fray-why.h"

#include <glib/gi18n.h>

#define MAX_ROWS 400
#define INDENT 18

struct _FrayNotesView {
  AdwBin parent_instance;
  FrayNotesKind kind;
  FrayCursor *cursor;
  GtkListBox *list;
  GtkLabel *placeholder;
  GtkScrolledWindow *scroller;
  guint count;       /* Of the rows in use. */
  GtkWidget *marked; /* The current line's row, or NULL. */
  guint timeout;
  GArray *choice; /* Why the computer chose as it did at the cursor, once that is known; or NULL. */
};

G_DEFINE_FINAL_TYPE (FrayNotesView, fray_notes_view, ADW_TYPE_BIN)

static gboolean
toggle_breakpoint (GtkWidget *row, GVariant *arguments, gpointer data)
{
  FrayNotesView *self = FRAY_NOTES_VIEW (gtk_widget_get_ancestor (row, FRAY_TYPE_NOTES_VIEW));
  const char *place = g_object_get_data (G_OBJECT (row), "place");
  guint index = fray_breakpoints_index (fray_cursor_get_breakpoints (self->cursor), FRAY_BREAK_LINE, place);

  if (index != FRAY_NO_INDEX)
    fray_cursor_remove_breakpoint (self->cursor, index);
  else if (place && self->kind == FRAY_NOTES_RULE)
    fray_cursor_set_breakpoint (self->cursor, FRAY_BREAK_LINE, place, TRUE);
  return TRUE;
}

static void
on_margin_pressed (GtkGesture *click, int presses, double x, double y, GtkWidget *row)
{
  gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
  toggle_breakpoint (row, NULL, NULL);
}

/* A link's address is its span's target and id, set apart by a slash. */
static gboolean
on_link (GtkWidget *label, const char *address)
{
  FrayNotesView *self = FRAY_NOTES_VIEW (gtk_widget_get_ancestor (label, FRAY_TYPE_NOTES_VIEW));
  const char *slash = strchr (address, '/');
  g_autofree char *target = g_uri_unescape_segment (address, slash, NULL);
  g_autofree char *id = g_uri_unescape_string (slash + 1, NULL);

  fray_cursor_ask_why (self->cursor, target, id);
  return TRUE;
}

static void
append_escaped (GString *markup, const char *text, gssize length)
{
  g_autofree char *escaped = g_markup_escape_text (text, length);
  g_string_append (markup, escaped);
}

static void
set_text (GtkLabel *label, const FrayWhyNote *note)
{
  g_autoptr (GString) markup = g_string_new (NULL);
  guint done = 0;

  for (guint i = 0; note->spans && i < note->spans->len; i++) {
    const FrayWhyNoteSpan *span = &g_array_index (note->spans, FrayWhyNoteSpan, i);
    append_escaped (markup, note->text + done, span->start - done);
    g_string_append_uri_escaped (g_string_append (markup, "<a href='"), span->target, NULL, FALSE);
    g_string_append_uri_escaped (g_string_append_c (markup, '/'), span->id, NULL, FALSE);
    append_escaped (g_string_append (markup, "'>"), note->text + span->start, span->end - span->start);
    g_string_append (markup, "</a>");
    done = span->end;
  }
  append_escaped (markup, note->text + done, -1);
  if (!g_str_equal (gtk_label_get_label (label), markup->str))
    gtk_label_set_markup (label, markup->str);
}

static GtkListBoxRow *
new_row (void)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *keys = gtk_shortcut_controller_new ();
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);

  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "width-chars", 2, "xalign", 1.0, "yalign", 0.0,
                                               "css-classes", (const char *[]){ "line-number", NULL }, NULL));
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                               PANGO_WRAP_WORD_CHAR, "hexpand", TRUE, NULL));
  g_signal_connect (gtk_widget_get_last_child (box), "activate-link", G_CALLBACK (on_link), NULL);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_IMAGE, "icon-name", "document-edit-symbolic", "pixel-size", 12,
                                "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  gtk_widget_set_tooltip_text (gtk_widget_get_first_child (box), _ ("Set or Clear a Breakpoint (F9)"));
  g_signal_connect (click, "pressed", G_CALLBACK (on_margin_pressed), row);
  gtk_widget_add_controller (gtk_widget_get_first_child (box), GTK_EVENT_CONTROLLER (click));
  gtk_shortcut_controller_add_shortcut (
    GTK_SHORTCUT_CONTROLLER (keys),
    gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_F9, 0),
                      gtk_callback_action_new (toggle_breakpoint, NULL, NULL)));
  gtk_widget_add_controller (row, keys);
  return GTK_LIST_BOX_ROW (row);
}

/* Rows are used again from move to move, which keeps the focus and the scrolling where they were. */
static GtkWidget *
add_row (FrayNotesView *self, const FrayWhyNote *note, guint number, guint depth)
{
  static const char *const styles[] = { [FRAY_WHY_HEADING] = "note-heading",
                                        [FRAY_WHY_STEP] = "note-step",
                                        [FRAY_WHY_FORMULA] = "note-formula",
                                        [FRAY_WHY_DETAIL] = "note-detail",
                                        [FRAY_WHY_SEE_ALL] = "note-offer" };
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, (int) self->count++);
  g_autofree char *digits = g_strdup_printf ("%u", number);

  if (!row) {
    row = new_row ();
    gtk_list_box_append (self->list, GTK_WIDGET (row));
  }
  GtkWidget *margin = gtk_widget_get_first_child (gtk_list_box_row_get_child (row));
  GtkWidget *label = gtk_widget_get_next_sibling (margin);
  gtk_label_set_text (GTK_LABEL (margin), digits);
  gtk_widget_set_visible (margin, number > 0);
  set_text (GTK_LABEL (label), note);
  gtk_widget_set_visible (gtk_widget_get_next_sibling (label), note->place && note->kind <= FRAY_WHY_STEP);
  gtk_widget_set_tooltip_text (GTK_WIDGET (row), note->place && number == 0 ? _ ("Show in Design") : NULL);
  gtk_widget_set_margin_start (label, (int) MIN (depth, 12) * INDENT);
  gtk_widget_set_css_classes (GTK_WIDGET (row), (const char *[]){ styles[note->kind], NULL });
  if (number > 0 && note->place &&
      fray_breakpoints_index (fray_cursor_get_breakpoints (self->cursor), FRAY_BREAK_LINE, note->place) !=
        FRAY_NO_INDEX)
    gtk_widget_add_css_class (GTK_WIDGET (row), "breakpoint");
  /* Setting it again brings back its style. */
  gtk_list_box_row_set_activatable (row, FALSE);
  gtk_list_box_row_set_activatable (row, note->place || note->beat != FRAY_NO_INDEX ||
                                           note->kind == FRAY_WHY_SEE_ALL);
  g_object_set_data_full (G_OBJECT (row), "place", g_strdup (note->place), g_free);
  g_object_set_data (G_OBJECT (row), "beat", GUINT_TO_POINTER (note->beat));
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, note->text,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, "", -1);
  return GTK_WIDGET (row);
}

static void
add_rule (FrayNotesView *self, const FrayTimeline *timeline)
{
  g_autoptr (FrayCallStack) stack = fray_call_stack_new (timeline, fray_cursor_get_exact (self->cursor),
                                                         fray_cursor_get_frame (self->cursor));
  const FrayListing *listing = stack->listing;

  if (!listing)
    return;
  const char *place =
    fray_timeline_moment (timeline, fray_call_stack_frame (stack, stack->chosen)->call)->place;
  add_row (self, &(FrayWhyNote){ FRAY_WHY_HEADING, listing->title, place, FRAY_NO_INDEX }, 0, 0);
  if (listing->overrides)
    add_row (self, &(FrayWhyNote){ FRAY_WHY_STEP, listing->overrides, NULL, FRAY_NO_INDEX }, 0, 0);
  for (guint i = 0; i < MIN (listing->lines->len, MAX_ROWS); i++) {
    const FrayListingLine *listed = &g_array_index (listing->lines, FrayListingLine, i);
    GtkWidget *row =
      add_row (self, &(FrayWhyNote){ FRAY_WHY_FORMULA, listed->text, listed->path, FRAY_NO_INDEX },
               listed->number, listed->depth);
    if ((int) i == stack->current)
      self->marked = row;
  }
  if (self->marked) {
    gtk_widget_add_css_class (self->marked, "current");
    gtk_accessible_update_property (GTK_ACCESSIBLE (self->marked), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                    _ ("Current line"), -1);
  }
}

/* Takes @notes. */
static void
add_notes (FrayNotesView *self, GArray *notes)
{
  for (guint i = 0; i < MIN (notes->len, MAX_ROWS); i++) {
    const FrayWhyNote *note = &g_array_index (notes, FrayWhyNote, i);
    guint depth = note->kind != FRAY_WHY_HEADING;

    if (self->kind == FRAY_NOTES_STATE)
      depth += note->kind == FRAY_WHY_STEP || note->kind == FRAY_WHY_FORMULA;
    else
      depth = self->kind == FRAY_NOTES_WHY && note->kind >= FRAY_WHY_DETAIL;
    add_row (self, note, 0, depth);
  }
  g_array_unref (notes);
}

typedef struct {
  FrayTimeline *timeline;
  guint beat;
} Choice;

static void
choice_free (gpointer data)
{
  fray_timeline_unref (((Choice *) data)->timeline);
  g_free (data);
}

static void
explain_choice (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Choice *choice = data;

  if (!g_task_return_error_if_cancelled (task))
    g_task_return_pointer (task, fray_why_explain_choice (choice->timeline, choice->beat, cancellable),
                           (GDestroyNotify) g_array_unref);
}

static gboolean fill (gpointer data);

static void
on_choice_explained (GObject *source, GAsyncResult *result, gpointer data)
{
  FrayNotesView *self = FRAY_NOTES_VIEW (source);

  self->choice = g_task_propagate_pointer (G_TASK (result), NULL);
  fill (self);
}

/* The reasons are worked out on another thread, and the list is filled again when they come. */
static void
add_choice (FrayNotesView *self, const FrayTimeline *timeline, guint position)
{
  if (self->choice) {
    add_notes (self, g_steal_pointer (&self->choice));
    return;
  }

  g_autoptr (GTask) task = fray_task_new_latest (self, on_choice_explained);
  Choice choice = { fray_timeline_ref ((FrayTimeline *) timeline), position };
  g_task_set_task_data (task, g_memdup2 (&choice, sizeof choice), choice_free);
  fray_task_run (task, explain_choice);
  add_row (self, &(FrayWhyNote){ FRAY_WHY_DETAIL, _ ("Asking the computer why…"), NULL, FRAY_NO_INDEX }, 0,
           0);
}

static void
add_rows (FrayNotesView *self, const FrayTimeline *timeline)
{
  guint position = fray_cursor_get_position (self->cursor);
  const char *target = NULL;
  const char *id = fray_cursor_get_why (self->cursor, &target);

  switch (self->kind) {
  case FRAY_NOTES_RULE:
    add_rule (self, timeline);
    break;
  case FRAY_NOTES_WHY:
    /* Why tells how a call comes out, which a question at that call may be asking. */
    if (!id && position == fray_cursor_get_limit (self->cursor) &&
        fray_beat_opens (fray_cursor_get_beat (self->cursor))) {
      add_row (self,
               &(FrayWhyNote){ FRAY_WHY_DETAIL,
                               _ ("This would give away the answer to the lesson’s question."),
                               .beat = FRAY_NO_INDEX },
               0, 0);
      break;
    }
    if (!id && fray_why_has_choice (timeline, position))
      add_choice (self, timeline, position);
    add_notes (self, id ? fray_why_explain_one (timeline, position, target, id)
                        : fray_why_explain (timeline, position));
    break;
  case FRAY_NOTES_STATE:
    add_notes (self, fray_why_changes (timeline, fray_cursor_get_previous (self->cursor), position));
    add_notes (self, fray_why_state_exact (timeline, fray_cursor_get_exact (self->cursor)));
    break;
  default:
    add_notes (self, fray_why_totals (timeline, position));
  }
}

/* Runs after a frame's layout, when the marked row has its place. */
static void
reveal_marked (GdkFrameClock *clock, FrayNotesView *self)
{
  graphene_rect_t bounds;

  g_signal_handlers_disconnect_by_func (clock, reveal_marked, self);
  if (self->marked && gtk_widget_compute_bounds (self->marked, GTK_WIDGET (self->list), &bounds))
    gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (self->scroller), bounds.origin.y - 30,
                               bounds.origin.y + bounds.size.height + 24);
}

static gboolean
fill (gpointer data)
{
  FrayNotesView *self = data;
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (self));
  GtkListBoxRow *spare = NULL;

  self->timeout = 0;
  self->count = 0;
  self->marked = NULL;
  if (timeline)
    add_rows (self, timeline);
  /* A rule that has only just been called is read from its title. */
  if (self->kind == FRAY_NOTES_WHY || (self->kind == FRAY_NOTES_RULE && !self->marked))
    gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  while ((spare = gtk_list_box_get_row_at_index (self->list, (int) self->count)))
    gtk_list_box_remove (self->list, GTK_WIDGET (spare));

  gtk_label_set_text (
    self->placeholder,
    self->kind == FRAY_NOTES_RULE
      ? _ ("No rule is running here")
      : _ ("Click a number, a roll, an action or a refused option to see how it came about"));
  if (self->marked && clock) {
    g_signal_handlers_disconnect_by_func (clock, reveal_marked, self);
    g_signal_connect_object (clock, "after-paint", G_CALLBACK (reveal_marked), self, 0);
    gtk_widget_queue_draw (GTK_WIDGET (self));
  }
  return G_SOURCE_REMOVE;
}

static void
queue_fill (FrayNotesView *self)
{
  fray_task_cancel_latest (self);
  if (!self->timeout && self->cursor && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->timeout = g_timeout_add (30, fill, self);
}

/* A frame of the call stack is only chosen, so time stays where it is. */
static void
go_to_beat (FrayNotesView *self, const FrayTimeline *timeline, guint index)
{
  const FrayBeat *beat = index < timeline->beats->len ? fray_timeline_beat (timeline, index) : NULL;

  if (self->kind != FRAY_NOTES_STATE || !beat || beat->kind != FRAY_BEAT_CALL) {
    fray_cursor_seek (self->cursor, index);
    return;
  }
  fray_cursor_set_frame (self->cursor, beat->moment);
  fray_cursor_set_panes (self->cursor,
                         (fray_cursor_get_panes (self->cursor) & ~FRAY_PANES_TABS) | FRAY_PANE_OBJECTS);
}

static void
on_row_activated (FrayNotesView *self, GObject *row)
{
  const char *place = g_object_get_data (row, "place");
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);

  if (gtk_widget_has_css_class (GTK_WIDGET (row), "note-offer"))
    gtk_widget_activate_action (GTK_WIDGET (self), "panes.see-all", NULL);
  else if (place && timeline && timeline->run)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.show-battle-place", "s", place);
  else if (!place && timeline)
    go_to_beat (self, timeline, GPOINTER_TO_UINT (g_object_get_data (row, "beat")));
}

GtkWidget *
fray_notes_view_new (FrayCursor *cursor, FrayNotesKind kind)
{
  const char *names[] = { _ ("Rule"), _ ("Why"), _ ("State"), _ ("Totals") };
  FrayNotesView *self = g_object_new (FRAY_TYPE_NOTES_VIEW, NULL);

  self->kind = kind;
  self->cursor = g_object_ref (cursor);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->list), GTK_ACCESSIBLE_PROPERTY_LABEL, names[kind],
                                  -1);
  g_signal_connect_object (cursor, "moved", G_CALLBACK (queue_fill), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (cursor, "asked", G_CALLBACK (queue_fill), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

static void
fray_notes_view_dispose (GObject *object)
{
  FrayNotesView *self = FRAY_NOTES_VIEW (object);

  self->marked = NULL;
  fray_task_cancel_latest (self);
  g_clear_pointer (&self->choice, g_array_unref);
  g_clear_handle_id (&self->timeout, g_source_remove);
  g_clear_object (&self->cursor);
  G_OBJECT_CLASS (fray_notes_view_parent_class)->dispose (object);
}

static void
fray_notes_view_class_init (FrayNotesViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = fray_notes_view_dispose;
}

static void
fray_notes_view_init (FrayNotesView *self)
{
  self->placeholder = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER, "margin-top",
                                    24, "margin-start", 12, "margin-end", 12, "css-classes",
                                    (const char *[]){ "dim-label", NULL }, NULL);
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "css-classes",
                             (const char *[]){ "notes", NULL }, NULL);
  self->scroller =
    g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "child", self->list, NULL);
  fray_list_box_leave_by_tab (self->list);
  gtk_list_box_set_placeholder (self->list, GTK_WIDGET (self->placeholder));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->scroller));
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (on_row_activated), self);
  g_signal_connect (self, "map", G_CALLBACK (queue_fill), NULL);
}
