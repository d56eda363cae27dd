/* The editor of steps, driven through its buffer: undo, changes from outside, problems and breakpoints. Needs
 * a display. tests/gui/test_steps.py uses real keys. */
#include "app/code/fray-code-private.h"
#include "app/form/fray-form.h"
#include "base/fray-json.h"
#include "schema/fray-path.h"

#include <adwaita.h>

#define STEPS "let 甲 = 1\nif 甲 > 0:\n  change who.hp by -甲\nchange who.hp by 甲"

static const char game[] =
  "{ 'format': 'fray-pack', 'version': 2, 'id': 'game', 'stats': [ { 'id': 'hp', 'kind': 'pool' } ],"
  "  'rules': [ { 'id': 'hit', 'params': 'who: fighter', 'steps': ["
  "    'let 甲 = 1', 'if 甲 > 0:', '  change who.hp by -甲', 'change who.hp by 甲' ] } ] }";

typedef struct {
  FrayPack *pack;
  FrayEditor *editor;
  FrayCursor *cursor;
  GtkWidget *window, *form;
  FrayCodeEditor *code;
  GtkTextBuffer *buffer;
} Fixture;

static void
settle (void)
{
  while (g_main_context_iteration (NULL, FALSE))
    continue;
}

static FrayPack *
game_new (const char *from, const char *to)
{
  g_autoptr (GString) json = g_string_new (game);

  g_string_replace (json, from, to, 1);
  g_autoptr (FrayValue) root = fray_json_parse_text (g_strdelimit (json->str, "'", '"'), NULL);
  return fray_pack_new (&(FrayFile){ .root = root });
}

static void
go_to (Fixture *fixture, const char *route)
{
  settle ();
  fixture->code = FRAY_CODE_EDITOR (
    gtk_widget_get_ancestor (fray_form_reveal (fixture->form, route), FRAY_TYPE_CODE_EDITOR));
  fixture->buffer = GTK_TEXT_BUFFER (fixture->code->buffer);
}

static void
set_up (Fixture *fixture, gconstpointer data)
{
  fixture->pack = game_new ("game", "game");
  fixture->editor = fray_editor_new ();
  fixture->cursor = fray_cursor_new ();
  fray_line_breakpoints_set_cursor (fray_editor_get_breakpoints (fixture->editor), fixture->cursor);
  fray_editor_set_pack (fixture->editor, fixture->pack, FALSE);
  fixture->form = fray_form_new (fixture->editor, "rules.#0");
  fixture->window = g_object_new (GTK_TYPE_WINDOW, "child", fixture->form, NULL);
  gtk_window_present (GTK_WINDOW (fixture->window));
  go_to (fixture, "rules.#0.steps");
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  gtk_window_destroy (GTK_WINDOW (fixture->window));
  g_object_unref (fixture->editor);
  g_object_unref (fixture->cursor);
  g_object_unref (fixture->pack);
}

static void
put_cursor (Fixture *fixture, int line, int column)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_line_offset (fixture->buffer, &iter, line, column);
  gtk_text_buffer_place_cursor (fixture->buffer, &iter);
}

/* Key by key, with "\b" for Backspace. */
static void
type (Fixture *fixture, const char *keys)
{
  for (const char *key = keys; *key; key = g_utf8_next_char (key)) {
    GtkTextIter cursor = fray_code_buffer_get_cursor (fixture->code->buffer);

    if (*key == '\b')
      gtk_text_buffer_backspace (fixture->buffer, &cursor, TRUE, TRUE);
    else
      gtk_text_buffer_insert_interactive_at_cursor (fixture->buffer, key,
                                                    (int) (g_utf8_next_char (key) - key), TRUE);
    settle ();
  }
}

/* In the pack and in the buffer alike. */
static void
assert_steps (Fixture *fixture, const char *expected)
{
  g_autofree char *stored = fray_steps_to_text (fray_editor_get (fixture->editor, "rules.#0.steps"));
  g_autofree char *shown = NULL;

  settle ();
  g_object_get (fixture->buffer, "text", &shown, NULL);
  g_assert_cmpstr (stored, ==, expected);
  g_assert_cmpstr (shown, ==, expected);
}

static void
assert_cursor (Fixture *fixture, int line, int column)
{
  settle ();

  GtkTextIter cursor = fray_code_buffer_get_cursor (fixture->code->buffer);
  g_assert_cmpint (gtk_text_iter_get_line (&cursor), ==, line);
  g_assert_cmpint (gtk_text_iter_get_line_offset (&cursor), ==, column);
}

static void
test_a_run_of_typing_is_one_step_of_undo (Fixture *fixture, gconstpointer data)
{
  put_cursor (fixture, 3, 99);
  type (fixture, " + 2\n# 你好吗\b\b");
  put_cursor (fixture, 0, 0);
  type (fixture, "# ");
  assert_steps (fixture, "# " STEPS " + 2\n# 你");

  fray_pack_undo (fixture->pack);
  assert_steps (fixture, STEPS " + 2\n# 你");
  fray_pack_undo (fixture->pack);
  assert_steps (fixture, STEPS " + 2\n# 你好吗");
  assert_cursor (fixture, 4, 5);
  fray_pack_undo (fixture->pack);
  assert_steps (fixture, STEPS " + 2");
  fray_pack_undo (fixture->pack);
  assert_steps (fixture, STEPS);
  g_assert_null (fray_pack_get_undo_label (fixture->pack));
  g_assert_false (fray_pack_get_modified (fixture->pack));

  fray_pack_redo (fixture->pack);
  assert_steps (fixture, STEPS " + 2");
}

static void
test_a_run_ends_at_a_save_and_at_any_other_edit (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GFile) file = g_file_new_for_path ("nowhere.fray.json");

  put_cursor (fixture, 3, 99);
  type (fixture, "\n\n#a");
  fray_pack_mark_saved (fixture->pack, file);
  type (fixture, "b");
  fray_editor_set (fixture->editor, "name", fray_value_new_string ("Other"));
  type (fixture, "c");

  fray_pack_undo (fixture->pack);
  assert_steps (fixture, STEPS "\n\n#ab");
  g_assert_nonnull (fray_editor_get (fixture->editor, "name"));
  fray_pack_undo (fixture->pack);
  fray_pack_undo (fixture->pack);
  assert_steps (fixture, STEPS "\n\n#a");
  g_assert_false (fray_pack_get_modified (fixture->pack));
}

static void
reload (Fixture *fixture, const char *from, const char *to)
{
  g_object_unref (fixture->pack);
  fixture->pack = game_new (from, to);
  fray_editor_set_pack (fixture->editor, fixture->pack, TRUE);
}

static void
test_changes_from_outside_leave_the_cursor_be (Fixture *fixture, gconstpointer data)
{
  put_cursor (fixture, 2, 9);
  /* These two letters differ only in their last byte. */
  fray_editor_set (
    fixture->editor, "rules.#0.steps",
    fray_lines_from_text ("let 申 = 1\nif 申 > 0:\n  change who.hp by -申\nchange who.hp by 申"));
  assert_steps (fixture, "let 申 = 1\nif 申 > 0:\n  change who.hp by -申\nchange who.hp by 申");
  assert_cursor (fixture, 2, 9);
  fray_pack_undo (fixture->pack);
  settle ();

  reload (fixture, "'let", "'# New.', 'let");
  assert_steps (fixture, "# New.\n" STEPS);
  assert_cursor (fixture, 3, 9);
  type (fixture, "x");
  g_assert_cmpstr (fray_value_string (fray_editor_get (fixture->editor, "rules.#0.steps.3")), ==,
                   "  change xwho.hp by -甲");
}

static void
test_a_route_leads_to_its_line_and_column (Fixture *fixture, gconstpointer data)
{
  go_to (fixture, "rules.#0.steps.#1.then.0.by");
  assert_cursor (fixture, 2, 19);
  go_to (fixture, "rules.#0.steps.@12");
  assert_cursor (fixture, 1, 0);
  /* The first is inside a letter, and the second past the end. */
  go_to (fixture, "rules.#0.steps.@5");
  assert_cursor (fixture, 0, 4);
  go_to (fixture, "rules.#0.steps.@9999");
  assert_cursor (fixture, 3, 18);
}

static gboolean
shows_cursor (Fixture *fixture)
{
  GdkRectangle cursor, shown;

  gtk_text_view_get_cursor_locations (fixture->code->view, NULL, &cursor, NULL);
  gtk_text_view_get_visible_rect (fixture->code->view, &shown);
  return shown.y > 0 && cursor.y >= shown.y && cursor.y < shown.y + shown.height;
}

static void
test_a_long_text_opens_at_its_cursor (Fixture *fixture, gconstpointer data)
{
  g_autofree char *lines = g_strnfill (500, '\n');
  gint64 deadline = g_get_monotonic_time () + 60 * G_TIME_SPAN_SECOND;

  fray_editor_set (fixture->editor, "rules.#0.steps", fray_lines_from_text (lines));
  settle ();
  fixture->form = fray_form_new (fixture->editor, "rules.#0");
  gtk_window_set_child (GTK_WINDOW (fixture->window), fixture->form);
  fixture->code = FRAY_CODE_EDITOR (
    gtk_widget_get_ancestor (fray_form_reveal (fixture->form, "rules.#0.steps.@400"), FRAY_TYPE_CODE_EDITOR));
  while (!shows_cursor (fixture)) {
    g_assert_cmpint (g_get_monotonic_time (), <, deadline);
    g_usleep (1000);
    settle ();
  }
}

/* The first text with an error's underline, once the pack as it is has been checked; or NULL. */
static char *
dup_underlined (Fixture *fixture)
{
  GtkTextIter start, end;

  while (!fray_editor_get_rules (fixture->editor) ||
         fray_rules_get_pack (fray_editor_get_rules (fixture->editor)) !=
           fray_editor_get_root (fixture->editor))
    g_main_context_iteration (NULL, TRUE);
  gtk_text_buffer_get_start_iter (fixture->buffer, &start);
  if (!gtk_text_iter_forward_to_tag_toggle (&start, fixture->code->error_tag))
    return NULL;
  end = start;
  gtk_text_iter_forward_to_tag_toggle (&end, fixture->code->error_tag);
  return gtk_text_iter_get_text (&start, &end);
}

static void
assert_underlined (Fixture *fixture, const char *expected)
{
  g_autofree char *found = dup_underlined (fixture);

  g_assert_cmpstr (found, ==, expected);
}

static void
test_a_problem_is_underlined_until_it_is_mended (Fixture *fixture, gconstpointer data)
{
  assert_underlined (fixture, NULL);
  put_cursor (fixture, 3, 99);
  type (fixture, " + 乙");
  assert_underlined (fixture, "乙");
  g_assert_true (g_str_has_prefix (gtk_label_get_text (GTK_LABEL (fixture->code->message)), "Line 4: "));

  g_autofree char *route = g_strdup (fray_editor_find_problem (fixture->editor, "rules.#0")->path);
  go_to (fixture, route);
  assert_cursor (fixture, 3, 21);
  put_cursor (fixture, 3, 99);
  type (fixture, "\b甲");
  assert_underlined (fixture, NULL);
}

static void
test_parameters_are_one_line_with_its_problems (Fixture *fixture, gconstpointer data)
{
  go_to (fixture, "rules.#0.params");
  put_cursor (fixture, 0, 99);
  type (fixture, ",\nn: numbr");
  g_assert_cmpstr (fray_value_string (fray_editor_get (fixture->editor, "rules.#0.params")), ==,
                   "who: fighter, n: numbr");
  assert_underlined (fixture, "numbr");
  type (fixture, "\ber = oops");
  assert_underlined (fixture, "oops");

  gtk_text_buffer_set_text (fixture->buffer, "", -1);
  g_assert_null (fray_editor_get (fixture->editor, "rules.#0.params"));
}

/* @expected has the paths of the cursor's breakpoints, set apart by spaces. */
static void
assert_breakpoints (Fixture *fixture, const char *expected)
{
  const GArray *breakpoints = fray_cursor_get_breakpoints (fixture->cursor);
  g_auto (GStrv) paths = g_strsplit (expected, " ", -1);

  g_assert_cmpuint (breakpoints->len, ==, g_strv_length (paths));
  for (guint i = 0; paths[i]; i++)
    g_assert_cmpuint (fray_breakpoints_index (breakpoints, FRAY_BREAK_LINE, paths[i]), !=, FRAY_NO_INDEX);
}

static FrayLineState
state_of (Fixture *fixture, guint line)
{
  settle ();
  return fray_line_breakpoints_get (fray_editor_get_breakpoints (fixture->editor),
                                    fray_code_buffer_get_row (fixture->code->buffer), line);
}

static void
test_breakpoints_follow_their_steps (Fixture *fixture, gconstpointer data)
{
  fray_code_toggle_breakpoint (fixture->code, 2);
  fray_cursor_set_breakpoint (fixture->cursor, FRAY_BREAK_LINE, "rules.hit.steps.2", TRUE);
  assert_breakpoints (fixture, "rules.hit.steps.1.then.0 rules.hit.steps.2");
  g_assert_cmpint (state_of (fixture, 3), ==, FRAY_LINE_STOPS);

  /* While this is typed, the "if" below it is part of its line and does not parse. */
  put_cursor (fixture, 1, 0);
  type (fixture, "let b = 2\n");
  g_assert_cmpint (state_of (fixture, 2), ==, FRAY_LINE_PLAIN);
  g_assert_cmpint (state_of (fixture, 3), ==, FRAY_LINE_STOPS);
  g_assert_true (fray_row_rename (fray_code_buffer_get_row (fixture->code->buffer), "jab", NULL));
  assert_breakpoints (fixture, "rules.jab.steps.2.then.0 rules.jab.steps.3");

  put_cursor (fixture, 4, 0);
  type (fixture, "# ");
  assert_breakpoints (fixture, "rules.jab.steps.2.then.0");
  g_assert_cmpint (state_of (fixture, 4), ==, FRAY_LINE_IDLE);
  while (fray_pack_get_undo_label (fixture->pack))
    fray_pack_undo (fixture->pack);
  assert_breakpoints (fixture, "rules.hit.steps.1.then.0 rules.hit.steps.2");

  reload (fixture, "'let 甲 = 1', 'if 甲 > 0:', '  change who.hp by -甲',", "");
  assert_breakpoints (fixture, "rules.hit.steps.0");
  fray_cursor_remove_breakpoint (fixture->cursor, 0);
  g_assert_cmpint (state_of (fixture, 0), ==, FRAY_LINE_PLAIN);
}

static void
add_test (const char *path, void (*test) (Fixture *fixture, gconstpointer data))
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

static void
count_activation (guint *count)
{
  (*count)++;
}

static void
test_the_menus_undo_is_the_packs (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();
  g_autoptr (GSimpleAction) undo = g_simple_action_new ("undo", NULL);
  GtkWidget *view = GTK_WIDGET (fixture->code->view);
  guint count = 0;

  g_signal_connect_swapped (undo, "activate", G_CALLBACK (count_activation), &count);
  g_action_map_add_action (G_ACTION_MAP (group), G_ACTION (undo));
  gtk_widget_insert_action_group (fixture->window, "win", G_ACTION_GROUP (group));
  gtk_widget_activate_action (view, "text.undo", NULL);
  g_assert_cmpuint (count, ==, 0);
  gtk_text_buffer_insert_at_cursor (fixture->buffer, "#", -1);
  settle ();
  gtk_widget_activate_action (view, "text.undo", NULL);
  g_assert_cmpuint (count, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  adw_init ();
  add_test ("/code/a-run-of-typing-is-one-step-of-undo", test_a_run_of_typing_is_one_step_of_undo);
  add_test ("/code/a-run-ends-at-a-save-and-at-any-other-edit",
            test_a_run_ends_at_a_save_and_at_any_other_edit);
  add_test ("/code/changes-from-outside-leave-the-cursor-be", test_changes_from_outside_leave_the_cursor_be);
  add_test ("/code/a-route-leads-to-its-line-and-column", test_a_route_leads_to_its_line_and_column);
  add_test ("/code/a-long-text-opens-at-its-cursor", test_a_long_text_opens_at_its_cursor);
  add_test ("/code/a-problem-is-underlined-until-it-is-mended",
            test_a_problem_is_underlined_until_it_is_mended);
  add_test ("/code/parameters-are-one-line-with-its-problems",
            test_parameters_are_one_line_with_its_problems);
  add_test ("/code/breakpoints-follow-their-steps", test_breakpoints_follow_their_steps);
  g_test_add ("/code/the-menus-undo-is-the-packs", Fixture, NULL, set_up, test_the_menus_undo_is_the_packs,
              tear_down);
  return g_test_run ();
}
