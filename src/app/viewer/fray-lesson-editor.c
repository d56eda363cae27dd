/* Fills the dialog from a bookmark, and makes a new bookmark from it. Whatever the dialog does not show is
 * kept: other languages, and keys of the file's own. */
#include "app/viewer/fray-lesson-editor.h"

#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-widgets.h"
#include "debug/fray-bookmarks.h"
#include "debug/fray-call-stack.h"
#include "debug/fray-lesson-question.h"

#include <glib/gi18n.h>

#define MAX_REVEALS 60 /* How many of the next steps are offered as the one that shows the answer. */

/* In the order of the drop-down. */
typedef enum { ASKS_NOTHING, ASKS_NUMBER, ASKS_CHOICE } Kind;

typedef struct {
  FrayCursor *cursor;
  FrayTimeline *timeline; /* As it was when the dialog opened. */
  FrayValue *old, *panes;
  FrayPosition position;
  GArray *reveals; /* The FrayPosition of each item of `reveal`. */
  GtkBuilder *builder;
  GtkWidget *dialog;
} Editor;

static gpointer
field (const Editor *editor, const char *id)
{
  return gtk_builder_get_object (editor->builder, id);
}

static char *
read_field (const Editor *editor, const char *id)
{
  gpointer widget = field (editor, id);
  GtkTextIter start, end;

  if (GTK_IS_EDITABLE (widget))
    return g_strdup (gtk_editable_get_text (widget));
  gtk_text_buffer_get_bounds (gtk_text_view_get_buffer (widget), &start, &end);
  return g_strchomp (gtk_text_iter_get_text (&start, &end));
}

static void
write_field (const Editor *editor, const char *id, const char *text)
{
  gpointer widget = field (editor, id);

  if (GTK_IS_EDITABLE (widget))
    gtk_editable_set_text (widget, text ? text : "");
  else
    gtk_text_buffer_set_text (gtk_text_view_get_buffer (widget), text ? text : "", -1);
}

static gboolean
read_number (const Editor *editor, const char *id, double *number)
{
  return fray_prediction_read_number (gtk_editable_get_text (field (editor, id)), number);
}

static Kind
get_kind (const Editor *editor)
{
  return gtk_drop_down_get_selected (field (editor, "kind"));
}

/* Making the bookmark. */

/* Shown text that reads as @text, and keeps the other languages of @old. NULL for an empty one. */
static FrayValue *
retype (FrayValue *old, const char *text)
{
  const char *shown = fray_value_text (old, NULL);

  if (!*text)
    return NULL;
  if (fray_value_kind (old) != FRAY_VALUE_MAP || !shown)
    return fray_value_new_string (text);

  FrayValue *languages = fray_value_copy (old);
  FRAY_VALUE_EACH (each, old)
    if (fray_value_string (each) == shown)
      fray_value_replace_at (languages, each_index, fray_value_new_string (text));
  return languages;
}

/* Takes @item. With NULL, it removes the key. */
static void
set_key (FrayValue *map, const char *key, FrayValue *item)
{
  if (item)
    fray_value_put (map, key, item);
  else if (fray_value_get (map, key))
    fray_value_remove_at (map, fray_value_index (map, key));
}

/* From the field that is named as the key is. */
static void
set_text (const Editor *editor, FrayValue *map, const char *key)
{
  g_autofree char *text = read_field (editor, key);

  set_key (map, key, retype (fray_value_get (map, key), text));
}

/* A line that reads as one of the choices @old keeps that one's other languages. */
static FrayValue *
make_choices (const Editor *editor, FrayValue *old)
{
  g_autofree char *text = read_field (editor, "choices");
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  FrayValue *choices = fray_value_new_list ();

  for (guint i = 0; lines[i]; i++) {
    FrayValue *same = NULL;

    if (!*g_strstrip (lines[i]))
      continue;
    FRAY_VALUE_EACH (choice, old)
      if (g_strcmp0 (fray_value_text (choice, NULL), lines[i]) == 0)
        same = choice;
    fray_value_append (choices, retype (same, lines[i]));
  }
  return choices;
}

static FrayValue *
make_question (const Editor *editor)
{
  FrayValue *old = fray_value_get (editor->old, "question");
  FrayValue *question =
    fray_value_kind (old) == FRAY_VALUE_MAP ? fray_value_copy (old) : fray_value_new_map ();
  gboolean is_choice = get_kind (editor) == ASKS_CHOICE;
  FrayPosition reveal =
    g_array_index (editor->reveals, FrayPosition, gtk_drop_down_get_selected (field (editor, "reveal")));
  double answer = 0, tolerance = 0;

  read_number (editor, "answer", &answer);
  read_number (editor, "tolerance", &tolerance);
  set_key (question, "choices", is_choice ? make_choices (editor, fray_value_get (old, "choices")) : NULL);
  set_key (question, "answer", fray_value_new_number (answer));
  set_key (question, "tolerance", !is_choice && tolerance > 0 ? fray_value_new_number (tolerance) : NULL);
  set_text (editor, question, "explanation");
  /* An unchanged place may be more exact than this timeline can say. */
  if (!fray_value_get (old, "reveal") ||
      fray_position_compare (reveal, fray_bookmark_locate_end (editor->timeline, editor->old)) != 0)
    set_key (question, "reveal", fray_bookmark_new (editor->timeline, reveal));
  return question;
}

static FrayValue *
make_bookmark (const Editor *editor)
{
  FrayValue *bookmark =
    editor->old ? fray_value_copy (editor->old) : fray_bookmark_new (editor->timeline, editor->position);
  gboolean remembers = gtk_check_button_get_active (field (editor, "remembers"));

  set_text (editor, bookmark, "title");
  set_text (editor, bookmark, "caption");
  set_key (bookmark, "panes", remembers ? fray_value_ref (editor->panes) : NULL);
  set_key (bookmark, "question", get_kind (editor) == ASKS_NOTHING ? NULL : make_question (editor));
  return bookmark;
}

/* The dialog. */

/* What the question still needs, or NULL. */
static char *
find_lack (const Editor *editor)
{
  g_autoptr (FrayValue) choices = make_choices (editor, NULL);
  guint count = fray_value_length (choices);
  double answer = 0, tolerance = 0;
  gboolean has_answer = read_number (editor, "answer", &answer);

  if (get_kind (editor) == ASKS_NUMBER) {
    if (!has_answer)
      return g_strdup (_ ("Give the answer as a number."));
    if (*gtk_editable_get_text (field (editor, "tolerance")) &&
        (!read_number (editor, "tolerance", &tolerance) || tolerance < 0))
      return g_strdup (_ ("Give the tolerance as a number that is 0 or more."));
  } else if (get_kind (editor) == ASKS_CHOICE) {
    if (count < 2 || count > FRAY_MAX_CHOICES)
      return g_strdup_printf (_ ("Give from 2 to %u choices, one on each line."), FRAY_MAX_CHOICES);
    if (!has_answer || answer < 1 || answer > count || answer != (guint) answer)
      return g_strdup_printf (_ ("Give the answer as the number of its line, from 1 to %u."), count);
  }
  return NULL;
}

static void
on_changed (Editor *editor)
{
  g_autofree char *lack = find_lack (editor);

  gtk_widget_set_visible (field (editor, "question_box"), get_kind (editor) != ASKS_NOTHING);
  gtk_widget_set_visible (field (editor, "choices_box"), get_kind (editor) == ASKS_CHOICE);
  gtk_widget_set_visible (field (editor, "tolerance_box"), get_kind (editor) == ASKS_NUMBER);
  gtk_widget_set_visible (field (editor, "lack"), lack != NULL);
  gtk_label_set_text (field (editor, "lack"), lack ? lack : "");
  fray_dialogs_enable_response (editor->dialog, "keep", !lack);
}

static char *
describe_position (const Editor *editor, FrayPosition position)
{
  if (fray_position_compare (position, editor->position) == 0)
    return g_strdup (_ ("Stay here"));
  if (position.moment == FRAY_NO_INDEX)
    return fray_timeline_label (editor->timeline, position.beat);

  g_autoptr (FrayCallStack) stack = fray_call_stack_new (editor->timeline, position, FRAY_NO_INDEX);
  const char *line =
    stack->current >= 0 ? g_array_index (stack->listing->lines, FrayListingLine, stack->current).text : "";
  return g_strdup_printf (_ ("Line: %s"), line);
}

static void
offer_reveal (Editor *editor, GtkStringList *labels, FrayPosition position)
{
  gtk_string_list_take (labels, describe_position (editor, position));
  g_array_append_val (editor->reveals, position);
}

/* At first, the answer shows at the next row of the diagram. */
static void
list_reveals (Editor *editor)
{
  const FrayTimeline *timeline = editor->timeline;
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);
  FrayPosition at = editor->position;
  FrayPosition wanted = fray_position_at_beat (fray_timeline_step (timeline, at.beat, FRAY_STEP_CALL, TRUE));
  guint selected = FRAY_NO_INDEX;

  if (fray_bookmark_question (editor->old))
    wanted = fray_bookmark_locate_end (timeline, editor->old);
  while (editor->reveals->len < MAX_REVEALS) {
    if (fray_position_compare (at, wanted) == 0)
      selected = editor->reveals->len;
    offer_reveal (editor, labels, at);
    if (at.beat + 1 == timeline->beats->len)
      break;
    at = fray_position_step (timeline, at, FRAY_LINE_INTO, TRUE);
  }
  if (selected == FRAY_NO_INDEX) {
    selected = editor->reveals->len;
    offer_reveal (editor, labels, wanted);
  }
  gtk_drop_down_set_model (field (editor, "reveal"), G_LIST_MODEL (labels));
  gtk_drop_down_set_selected (field (editor, "reveal"), selected);
}

static void
write_number (const Editor *editor, const FrayValue *question, const char *key)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  double number = 0;

  if (fray_value_to_number (fray_value_get (question, key), &number))
    write_field (editor, key, fray_number_format (number, digits));
}

static void
fill (Editor *editor, gboolean is_opening)
{
  FrayValue *question = fray_value_get (editor->old, "question");
  g_autoptr (GString) choices = g_string_new (NULL);

  gtk_widget_set_visible (field (editor, "title_box"), is_opening);
  write_field (editor, "title", fray_value_text (fray_value_get (editor->old, "title"), NULL));
  write_field (editor, "caption", fray_bookmark_caption (editor->old));
  gtk_check_button_set_active (field (editor, "remembers"),
                               !editor->old || fray_value_get (editor->old, "panes"));
  for (guint number = 1; number <= fray_question_count_choices (question); number++)
    g_string_append_printf (choices, "%s%s", number > 1 ? "\n" : "", fray_question_choice (question, number));
  write_field (editor, "choices", choices->str);
  write_number (editor, question, "answer");
  write_number (editor, question, "tolerance");
  write_field (editor, "explanation", fray_question_explanation (question));
  if (question)
    gtk_drop_down_set_selected (field (editor, "kind"), choices->len > 0 ? ASKS_CHOICE : ASKS_NUMBER);
  list_reveals (editor);
  fray_widget_set_name (field (editor, "kind"), _ ("Ask for"));
  fray_widget_set_name (field (editor, "reveal"), _ ("Then go to"));
}

static void
watch_fields (Editor *editor, gboolean watches)
{
  const struct {
    gpointer object;
    const char *signal;
  } watched[] = { { field (editor, "kind"), "notify::selected" },
                  { field (editor, "answer"), "changed" },
                  { field (editor, "tolerance"), "changed" },
                  { gtk_text_view_get_buffer (field (editor, "choices")), "changed" } };

  for (guint i = 0; i < G_N_ELEMENTS (watched); i++)
    if (watches)
      g_signal_connect_swapped (watched[i].object, watched[i].signal, G_CALLBACK (on_changed), editor);
    else
      g_signal_handlers_disconnect_by_data (watched[i].object, editor);
}

static void
on_answered (GtkWidget *parent, const char *response, gpointer data)
{
  Editor *editor = data;

  watch_fields (editor, FALSE);
  if (!g_str_equal (response, "cancel")) {
    g_autoptr (FrayValue) bookmark = g_str_equal (response, "keep") ? make_bookmark (editor) : NULL;
    g_autoptr (FrayValue) bookmarks = fray_bookmarks_replace (
      editor->timeline, fray_cursor_get_bookmarks (editor->cursor), editor->old, bookmark);

    /* Its author knows the answer, and must be able to go on. */
    if (fray_bookmark_question (bookmark))
      fray_cursor_predict (editor->cursor, bookmark, "");
    fray_cursor_set_bookmarks (editor->cursor, bookmarks);
  }
  g_object_unref (editor->cursor);
  fray_timeline_unref (editor->timeline);
  fray_value_unref (editor->old);
  fray_value_unref (editor->panes);
  g_array_unref (editor->reveals);
  g_object_unref (editor->builder);
  g_free (editor);
}

static gboolean
accept (GtkWidget *dialog, GVariant *arguments, gpointer lack)
{
  /* With its default button disabled, a window would activate whatever has the focus. */
  if (!gtk_widget_get_visible (lack))
    gtk_widget_activate_action (dialog, "default.activate", NULL);
  return TRUE;
}

/* Enter begins a new line of a caption, and a text view would take Ctrl+Enter for that too. */
static void
add_accept_key (const Editor *editor)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut (
    GTK_SHORTCUT_CONTROLLER (keys),
    gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("<Control>Return"),
                      gtk_callback_action_new (accept, field (editor, "lack"), NULL)));
  gtk_widget_add_controller (editor->dialog, keys);
}

void
fray_lesson_editor_show (GtkWidget *parent, FrayCursor *cursor, FrayValue *bookmark, FrayValue *panes)
{
  const FrayResponse responses[] = {
    { "cancel", _ ("_Cancel") },
    { "keep", _ ("_Set Bookmark"), ADW_RESPONSE_SUGGESTED },
    { bookmark ? "remove" : NULL, _ ("_Remove"), ADW_RESPONSE_DESTRUCTIVE },
    { NULL },
  };
  Editor *editor = g_new0 (Editor, 1);
  FrayValue *first = fray_value_at (fray_cursor_get_bookmarks (cursor), 0);

  editor->cursor = g_object_ref (cursor);
  editor->timeline = fray_timeline_ref (fray_cursor_get_timeline (cursor));
  editor->old = fray_value_ref (bookmark);
  editor->panes = fray_value_ref (panes);
  editor->position =
    bookmark ? fray_bookmark_locate (editor->timeline, bookmark) : fray_cursor_get_exact (cursor);
  editor->reveals = g_array_new (FALSE, FALSE, sizeof (FrayPosition));
  editor->builder = gtk_builder_new_from_resource ("/fray/ui/fray-lesson-editor.ui");

  gboolean is_opening = fray_value_get (bookmark, "title") ||
                        (editor->position.beat == 0 && editor->position.moment == FRAY_NO_INDEX &&
                         (!bookmark || bookmark == first));
  fill (editor, is_opening);
  editor->dialog = fray_dialogs_ask (
    parent, _ ("Bookmark"),
    is_opening ? _ ("With a title, this caption is the lesson’s introduction. Ctrl+Enter sets the bookmark.")
               : _ ("Put code between `backticks`. Ctrl+Enter sets the bookmark."),
    field (editor, "form"), responses, on_answered, editor);
  add_accept_key (editor);
  watch_fields (editor, TRUE);
  on_changed (editor);
  gtk_widget_grab_focus (field (editor, "caption"));
}
