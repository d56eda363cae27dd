/* Present, on a screen of 1440 by 900, and the panes that a lesson uses. */
#include "app/stage/fray-canvas.h"
#include "audit.h"
#include "debug/fray-bookmarks.h"
#include "draw/stage/fray-scene.h"
#include "driver.h"
#include "files/fray-file.h"
#include "replay/fray-faces.h"

#include <math.h>

#define BACK_ROW_SIZE 20 /* Pixels. */

static FrayCursor *cursor;

static gboolean
is_at (const char *label)
{
  g_autofree char *here =
    fray_timeline_label (fray_cursor_get_timeline (cursor), fray_cursor_get_position (cursor));

  return g_str_equal (here, label);
}

static void
go_to (const char *label)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (cursor);

  for (guint i = 0; i < timeline->beats->len; i++) {
    g_autofree char *there = fray_timeline_label (timeline, i);
    if (g_str_equal (there, label)) {
      fray_cursor_seek (cursor, i);
      return;
    }
  }
  g_error ("no row says “%s”", label);
}

/* The first widget in @top whose accessible name matches @pattern, or NULL. */
static GtkWidget *
find_named (gpointer top, const char *pattern)
{
  g_autoptr (GPtrArray) widgets = audit_list_shown (top);

  for (guint i = 0; i < widgets->len; i++) {
    g_autofree char *name = audit_dup_name (widgets->pdata[i]);
    if (g_pattern_match_simple (pattern, name))
      return widgets->pdata[i];
  }
  return NULL;
}

static void
click (GtkWindow *window, const char *pattern)
{
  graphene_rect_t bounds;
  graphene_point_t middle;

  WAIT_FOR (find_named (window, pattern));
  driver_lay_out (window);
  g_assert_true (gtk_widget_compute_bounds (find_named (window, pattern), GTK_WIDGET (window), &bounds));
  graphene_rect_get_center (&bounds, &middle);
  driver_point (GTK_NATIVE (window), middle, "click 1");
}

/* Shows a battle of @sample in Present, on the whole screen. */
static GtkWindow *
present (const char *sample)
{
  GtkWindow *window = driver_open (sample);

  gtk_widget_activate_action (GTK_WIDGET (window), "win.run", NULL);
  cursor = fray_canvas_get_cursor (audit_await (window, "FrayStage"));
  WAIT_FOR (fray_cursor_get_timeline (cursor));
  driver_press ("End alt+Return");
  WAIT_FOR (gtk_window_is_fullscreen (window) && gtk_widget_get_height (GTK_WIDGET (window)) > 850);
  click (window, "Present");
  WAIT_FOR (fray_cursor_get_presenting (cursor));
  return window;
}

static void
run (GtkWindow *window, const char *encounter)
{
  const FrayReplay *replay = fray_cursor_get_timeline (cursor)->replay;

  if (g_strcmp0 (fray_value_get_string (replay->root, "encounter"), encounter) == 0)
    return;
  gtk_widget_activate_action (GTK_WIDGET (window), "win.run-encounter", "s", encounter);
  WAIT_FOR (fray_cursor_get_timeline (cursor) &&
            g_strcmp0 (fray_value_get_string (fray_cursor_get_timeline (cursor)->replay->root, "encounter"),
                       encounter) == 0);
}

/* Gets each text that a canvas draws. */
typedef struct {
  FrayDiversion diversion;
  double least;   /* The size of the smallest, in pixels. */
  GString *whole; /* Those that are not cut short, a line for each. */
} Texts;

static void
note_text (FrayDiversion *diversion, cairo_t *cr, PangoLayout *laid_out, double x, double y,
           FrayTextStyle style)
{
  Texts *texts = (Texts *) diversion;
  cairo_matrix_t matrix;

  cairo_get_matrix (cr, &matrix);
  texts->least = MIN (texts->least, round (style.size) * matrix.yy);
  if (!pango_layout_is_ellipsized (laid_out))
    g_string_append_printf (texts->whole, "%s\n", pango_layout_get_text (laid_out));
}

static void
skip_stamp (FrayDiversion *diversion, cairo_t *cr, const char *key, FrayBox box, FrayStampFunc draw,
            gconstpointer data)
{
  g_assert_false (g_str_has_suffix (key, "backdrop"));
}

/* Adds to @whole the texts that the canvas of the type @kind draws whole. Gives the size of its smallest
 * text. */
static double
read_canvas (gpointer window, const char *kind, GString *whole)
{
  FrayCanvas *canvas = audit_await (window, kind);
  Texts texts = { { note_text, skip_stamp }, G_MAXDOUBLE, whole };
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_A8, 1440, 900);
  cairo_t *cr = cairo_create (surface);

  /* The dividers take two frames to find their places. */
  for (guint i = 0; i < 3; i++)
    driver_lay_out (window);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (canvas), NULL);
  fray_paint_divert (layout, &texts.diversion);
  FRAY_CANVAS_GET_CLASS (canvas)->draw (canvas, cr, layout);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return texts.least;
}

/* The same, and checks that @wanted is among them. */
static double
measure_canvas (gpointer window, const char *kind, const char *wanted)
{
  g_autoptr (GString) whole = g_string_new ("\n");
  g_autofree char *line = g_strconcat ("\n", wanted, "\n", NULL);
  double least = read_canvas (window, kind, whole);

  if (!strstr (whole->str, line))
    g_error ("%s has no whole “%s” among:%s", kind, wanted, whole->str);
  return least;
}

static void
assert_widgets_are_large (gpointer window)
{
  driver_lay_out (window);
  g_autoptr (GPtrArray) widgets = audit_list_shown (window);
  g_autoptr (GString) faults = g_string_new (NULL);
  GtkRequisition least;

  for (guint i = 0; i < widgets->len; i++) {
    GtkWidget *widget = widgets->pdata[i];
    const PangoFontDescription *font =
      pango_context_get_font_description (gtk_widget_get_pango_context (widget));

    if (GTK_IS_LABEL (widget) && pango_font_description_get_size (font) < BACK_ROW_SIZE * PANGO_SCALE)
      g_string_append_printf (faults, "“%s” is small\n", gtk_label_get_text (GTK_LABEL (widget)));
    if (GTK_IS_IMAGE (widget) && gtk_widget_get_ancestor (widget, GTK_TYPE_BUTTON) &&
        gtk_widget_get_height (widget) < BACK_ROW_SIZE)
      g_string_append_printf (faults, "%s is small\n", gtk_image_get_icon_name (GTK_IMAGE (widget)));
  }
  g_assert_cmpstr (faults->str, ==, "");
  gtk_widget_get_preferred_size (window, &least, NULL);
  g_assert_cmpint (least.width, <=, 1440);
  g_assert_cmpint (least.height, <=, 900);
}

static void
test_a_duel_reads_from_the_back_row (void)
{
  GtkWindow *window = present ("duel");
  guint beats = fray_cursor_get_timeline (cursor)->beats->len;

  audit_await (window, "option");
  audit_await (window, "current");
  assert_widgets_are_large (window);

  /* The options leave before and after their room. */
  driver_press ("a");
  WAIT_FOR (find_named (window, "After*: Impike: *"));
  g_assert_cmpfloat (measure_canvas (window, "FrayStage", "33/33"), >=, BACK_ROW_SIZE);
  driver_press ("a 2");
  WAIT_FOR (fray_cursor_get_timeline (cursor)->beats->len > beats);
  go_to ("targeted_skill.apply_effect(Impike, Galecrest)");
  g_assert_cmpfloat (measure_canvas (window, "FrayStage", "29/33"), >=, BACK_ROW_SIZE);
  measure_canvas (window, "FrayDiagramPane", "targeted_skill.apply_effect(Impike, Galecrest)");
  g_assert_cmpfloat (measure_canvas (window, "FrayCurves", "1"), >=, BACK_ROW_SIZE);

  /* All grows with the zoom, and the call then takes more lines. */
  driver_press ("ctrl+plus ctrl+plus ctrl+plus");
  g_assert_cmpfloat (measure_canvas (window, "FrayStage", "Impike"), >, 1.15 * BACK_ROW_SIZE);
  measure_canvas (window, "FrayDiagramPane", "targeted_skill.apply_effect(Impike, Galecrest)");

  /* At a call, the rule shows from its title on, wherever the last one was scrolled to. */
  gtk_widget_activate_action (audit_find (window, "FrayPanes"), "panes.rule", NULL);
  GtkAdjustment *rule = gtk_scrolled_window_get_vadjustment (
    audit_find (audit_await (window, "FrayNotesView"), "GtkScrolledWindow"));
  WAIT_FOR (gtk_adjustment_get_upper (rule) > gtk_adjustment_get_page_size (rule));
  gtk_adjustment_set_value (rule, gtk_adjustment_get_upper (rule));
  driver_press ("period comma");
  WAIT_FOR (gtk_adjustment_get_value (rule) == 0);

  driver_press ("ctrl+0 o Next Next Next Next");
  g_assert_cmpfloat (measure_canvas (window, "FrayPictureView", "self"), >=, BACK_ROW_SIZE);
  g_assert_cmpfloat (measure_canvas (window, "FrayStage", "29/33"), >=, BACK_ROW_SIZE);
  assert_widgets_are_large (window);

  /* The clicker has passed two lines and a roll, and is at the third line. */
  FrayPosition position = fray_cursor_get_exact (cursor);
  g_assert_cmpuint (fray_position_count_lines (fray_cursor_get_timeline (cursor), position), ==, 2);
  click (window, "basic_skill.use, line 2*");
  WAIT_FOR (find_named (window, "pay(user, cost)"));
  g_assert_cmpint (fray_position_compare (position, fray_cursor_get_exact (cursor)), ==, 0);
  driver_press ("Prior Prior Prior Prior");
  g_assert_true (is_at ("targeted_skill.apply_effect(Impike, Galecrest)"));

  /* The model has paid for Stun, and the view does not know yet. */
  gtk_widget_activate_action (audit_find (window, "FrayPanes"), "view.held", NULL);
  WAIT_FOR (find_named (window, "Impike: HP 225/225, Energy 33/33*") &&
            find_named (window, "Impike · hp = 225 · energy = 29*"));

  go_to ("pay(4)");
  driver_press ("a");
  WAIT_FOR (find_named (window, "Before: Impike: *33/33*") && find_named (window, "After: Impike: *29/33*"));
  g_assert_cmpfloat (measure_canvas (window, "FrayStage", "29/33"), >=, BACK_ROW_SIZE);

  /* While a lesson waits for a prediction, After would give it away. */
  g_autoptr (FrayValue) stops = fray_value_new_list ();
  FrayValue *stop = fray_bookmark_new (fray_cursor_get_timeline (cursor), fray_cursor_get_exact (cursor));
  FrayValue *question = fray_value_new_map ();
  fray_value_add_number (question, "answer", 29);
  fray_value_add (stop, "question", question);
  g_autofree char *caption = g_strnfill (300, 'm');
  fray_value_add (stop, "caption", fray_value_new_string (caption));
  fray_value_append (stops, stop);
  fray_cursor_set_bookmarks (cursor, stops);
  WAIT_FOR (!find_named (window, "After: *"));

  /* A caption of several lines pushes nothing out of the bar, and the stage keeps its size. */
  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment (
    audit_find (audit_await (window, "FrayLessonBar"), "GtkScrolledWindow"));
  driver_lay_out (window);
  WAIT_FOR (gtk_adjustment_get_upper (scroll) <= gtk_adjustment_get_page_size (scroll));
  g_assert_cmpfloat (measure_canvas (window, "FrayStage", "33/33"), >=, BACK_ROW_SIZE);
  gtk_window_destroy (window);
}

/* Checks the size of all the stage's text, and that each fighter on the field shows its health. */
static void
assert_stage_is_large (gpointer window)
{
  FrayState state = fray_cursor_get_state (cursor);
  const GPtrArray *fighters = fray_replay_entities (state.replay, FRAY_ENTITY_FIGHTER);
  g_autoptr (GString) whole = g_string_new ("\n");

  g_assert_cmpfloat (read_canvas (window, "FrayStage", whole), >=, BACK_ROW_SIZE);
  for (guint i = 0; i < fighters->len; i++) {
    FrayValue *health = fray_state_stat (state, fighters->pdata[i], fray_replay_health (state.replay));
    g_autofree char *alone = g_strdup_printf ("\n%.0f\n", fray_value_number (health, 0));
    g_autofree char *of_most = g_strdup_printf ("\n%.0f/", fray_value_number (health, 0));

    if (g_str_equal (fray_state_place (state, fighters->pdata[i]), "field") && !strstr (whole->str, alone) &&
        !strstr (whole->str, of_most))
      g_error ("the health of fighter %u is not among:%s", i, whole->str);
  }
}

/* The round, the outcome, and the names of the sides with their holdings. */
static void
assert_captions_are_whole (gpointer window)
{
  GtkWidget *stage = audit_await (window, "FrayStage");
  const FrayTimeline *timeline = fray_cursor_get_timeline (cursor);
  FrayBox box = { 0, 0, gtk_widget_get_width (stage) / 2.0, gtk_widget_get_height (stage) / 2.0 };
  FrayScene *scene = fray_scene_new_plain (timeline, fray_cursor_get_position (cursor), box, NULL);

  for (guint i = 0; i < scene->pieces->len; i++) {
    const FrayPiece *piece = &g_array_index (scene->pieces, FrayPiece, i);
    if (piece->kind == FRAY_PIECE_CAPTION || piece->kind == FRAY_PIECE_OUTCOME)
      measure_canvas (window, "FrayStage", piece->text);
  }
  fray_scene_free (scene);
}

static void
assert_encounter_is_large (GtkWindow *window, const char *encounter)
{
  g_test_message ("%s", encounter);
  run (window, encounter);
  /* The stage may be at a person's question, which takes some of its room. */
  fray_cursor_seek (cursor, fray_cursor_get_timeline (cursor)->beats->len - 1);
  assert_stage_is_large (window);
  assert_captions_are_whole (window);
  assert_widgets_are_large (window);
  if (fray_cursor_get_beat (cursor)->kind == FRAY_BEAT_END) {
    g_autofree char *outcome =
      fray_timeline_label (fray_cursor_get_timeline (cursor), fray_cursor_get_position (cursor));
    measure_canvas (window, "FrayDiagramPane", outcome);
  }

  guint beats = fray_cursor_get_timeline (cursor)->beats->len;
  if (!fray_cursor_get_question (cursor))
    fray_cursor_seek (
      cursor, fray_timeline_step (fray_cursor_get_timeline (cursor), beats / 3, FRAY_STEP_ACTION, TRUE) - 1);
  assert_stage_is_large (window);
  assert_captions_are_whole (window);
  fray_cursor_set_panes (cursor, FRAY_PANE_STAGE | FRAY_PANE_OBJECTS);
  assert_stage_is_large (window);
  fray_cursor_set_panes (cursor,
                         FRAY_PANE_STAGE | FRAY_PANE_BEFORE_AFTER | FRAY_PANE_DIAGRAM | FRAY_PANE_RULE);
  assert_stage_is_large (window);
  fray_cursor_set_panes (cursor, FRAY_PANES_USUAL);
}

/* Its first encounter or, with -m thorough, all that can be played alone. */
static void
test_a_sample_reads_from_the_back_row (gconstpointer sample)
{
  g_autoptr (FrayValue) pack = fray_samples_load (sample);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  GtkWindow *window = present (sample);

  FRAY_VALUE_EACH (encounter, fray_value_get (pack, "encounters")) {
    const char *id = fray_value_get_string (encounter, "id");
    if (encounter_index > 0 && !g_test_thorough () && !g_str_equal (id, "eight_players"))
      continue;
    g_autoptr (FrayRun) trial = fray_run_new (rules, &(FrayRunRequest){ id }, NULL, NULL);
    if (trial)
      assert_encounter_is_large (window, id);
  }
  gtk_window_destroy (window);
}

static void
test_a_hand_shows_its_rules_text (void)
{
  GtkWindow *window = present ("deck");
  FrayState state = fray_cursor_get_state (cursor);
  const FrayRunQuestion *question = fray_cursor_get_question (cursor);

  g_assert_cmpuint (question->options->len, >=, 5);
  for (guint i = 0; i < question->options->len; i++) {
    const FrayRunOption *option = &g_array_index (question->options, FrayRunOption, i);
    FrayFace face = fray_face_of_card (state, fray_replay_target (state.replay, option->subject));
    g_assert_cmpfloat (measure_canvas (window, "FrayStage", face.description), >=, BACK_ROW_SIZE);
  }
  gtk_window_destroy (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_autoptr (GApplication) app = driver_start ();
  g_auto (GStrv) samples = fray_samples_list ();

  g_test_add_func ("/present/a-duel-reads-from-the-back-row", test_a_duel_reads_from_the_back_row);
  g_test_add_func ("/present/a-hand-shows-its-rules-text", test_a_hand_shows_its_rules_text);
  for (char **sample = samples; *sample; sample++) {
    g_autofree char *path = g_strconcat ("/present/sample/", *sample, NULL);
    g_test_add_data_func (path, *sample, test_a_sample_reads_from_the_back_row);
  }
  return g_test_run ();
}
