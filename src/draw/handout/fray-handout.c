/* Lays a lesson's stops out on paper.
 *
 * The students' pages keep a question's answer back in three ways. What happens between the question and its
 * answer is only in the key. So are the pictures of a later stop that would show it. And since a later
 * caption or question may tell it all the same, a question ends its page. */
#include "draw/handout/fray-handout.h"

#include "base/fray-error.h"
#include "draw/debugger/fray-debugger-draw.h"
#include "draw/diagram/fray-lesson-diagram.h"
#include "draw/handout/fray-handout-paper.h"
#include "draw/paint/fray-emblem.h"
#include "draw/stage/fray-scene.h"

#include <glib/gi18n.h>
#include <math.h>

#define INDENT 40 /* For the numbers of stops and of rows. */
#define WIDTH (FRAY_PAPER_WIDTH - INDENT)
#define GAP 8
#define TEXT_SIZE 13
#define MAX_ROWS 5        /* Of the diagram, up to a stop. */
#define MAX_LINES 12      /* Of a rule, around the one that runs. */
#define DIAGRAM_SCALE 0.8 /* At the most. */
#define STAGE_SCALE 0.75
#define CODE_SCALE 0.85
#define LOOKUP_WIDTH 330
#define STACK_ROOM 180

typedef struct {
  FrayTimeline *timeline;
  FrayLessonDiagram lesson;
  GHashTable *portraits;
} Handout;

/* Adds what belongs to the stop @index. */
typedef void (*AddPart) (const Handout *handout, FrayPaper *paper, guint index);

static const FrayStop *
stop_at (const Handout *handout, guint index)
{
  return &g_array_index (handout->lesson.stops, FrayStop, index);
}

static guint
row_of (const Handout *handout, FrayPosition position)
{
  return fray_diagram_row_of (handout->lesson.diagram, position.beat);
}

/* Pictures. */

/* Takes room for a picture, at @scale or less if it would not fit a page. If that is to be drawn, this
 * returns TRUE, with the origin at its corner until end_picture(). */
static gboolean
begin_picture (FrayPaper *paper, double height, double scale)
{
  if (height <= 0)
    return FALSE;
  scale = MIN (scale, (FRAY_PAPER_HEIGHT - GAP) / height);
  fray_paper_make_room (paper, GAP + height * scale);
  if (paper->cr) {
    cairo_save (paper->cr);
    cairo_translate (paper->cr, INDENT, paper->y + GAP);
    cairo_scale (paper->cr, scale, scale);
  }
  paper->y += GAP + height * scale;
  return paper->cr != NULL;
}

static void
end_picture (FrayPaper *paper)
{
  cairo_restore (paper->cr);
}

static FrayDrawing
get_drawing (const Handout *handout, const FrayPaper *paper, cairo_t *cr)
{
  return (FrayDrawing){ cr, paper->layout, fray_palette_get (FALSE), .portraits = handout->portraits,
                        .is_plain = TRUE };
}

/* The last few of the rows from @first to that of @position, each with its number. */
static void
add_rows (const Handout *handout, FrayPaper *paper, guint first, FrayPosition position)
{
  const FrayDiagram *diagram = handout->lesson.diagram;
  guint end = row_of (handout, position) + 1;

  first = MIN (MAX (first, end - MIN (end, MAX_ROWS)), end - 1);

  g_autoptr (GArray) lifelines = fray_diagram_lifelines (diagram, first, end - first);
  FrayDiagramView view = fray_export_fit_view (diagram, lifelines, first, end, paper->layout);
  double scale = MIN (DIAGRAM_SCALE, WIDTH / view.width);
  FrayTextStyle style = { 12, fray_color_fade (view.palette->ink, 0.7), FALSE, 1 };

  view.width = WIDTH / scale;
  view.current = position.beat;
  if (!begin_picture (paper, view.height, scale))
    return;
  fray_diagram_draw (diagram, &view, paper->cr, paper->layout);
  for (guint row = first; row < end; row++) {
    g_autofree char *number = g_strdup_printf ("%u", row + 1);
    FrayBox box = { -INDENT - 4, FRAY_DIAGRAM_HEAD_HEIGHT + (double) (row - first) * FRAY_DIAGRAM_ROW_HEIGHT,
                    INDENT, FRAY_DIAGRAM_ROW_HEIGHT };
    fray_paint_text (paper->cr, paper->layout, number, box, style);
  }
  end_picture (paper);
}

static void
shorten_listing (FrayCallStack *stack)
{
  GArray *lines = stack->listing->lines;

  if (lines->len <= MAX_LINES)
    return;
  int first = CLAMP (stack->current - MAX_LINES / 2, 0, (int) lines->len - MAX_LINES);
  g_array_set_size (lines, first + MAX_LINES);
  g_array_remove_range (lines, 0, first);
  stack->current -= first;
}

/* The running rule, and beside it its objects or its classes if @panes has those. Returns the height. */
static double
draw_code (const FrayDrawing *drawing, const FrayCallStack *stack, FrayPaneSet panes)
{
  const double width = WIDTH / CODE_SCALE;

  if (panes & FRAY_PANE_OBJECTS)
    return fray_code_and_objects_draw (drawing, stack, width, STACK_ROOM);
  if (!(panes & FRAY_PANE_CLASSES))
    return fray_code_draw (drawing, stack, width);

  double height = fray_code_draw (drawing, stack, width - LOOKUP_WIDTH - GAP);
  if (drawing->cr)
    cairo_translate (drawing->cr, width - LOOKUP_WIDTH, 0);
  return fmax (height, fray_lookup_draw (drawing, stack, LOOKUP_WIDTH));
}

static void
add_code (const Handout *handout, FrayPaper *paper, const FrayStop *stop)
{
  g_autoptr (FrayCallStack) stack = fray_call_stack_new (handout->timeline, stop->position, FRAY_NO_INDEX);
  FrayDrawing measuring = get_drawing (handout, paper, NULL);
  FrayDrawing drawing = get_drawing (handout, paper, paper->cr);

  if (!stack->listing)
    return;
  shorten_listing (stack);
  if (!begin_picture (paper, draw_code (&measuring, stack, stop->panes), CODE_SCALE))
    return;
  draw_code (&drawing, stack, stop->panes);
  end_picture (paper);
}

/* The stage before and after. */
static void
add_comparison (const Handout *handout, FrayPaper *paper, const FrayStop *stop)
{
  gboolean has_cards = fray_scene_shows_cards (handout->timeline->replay);
  double scale = has_cards ? STAGE_SCALE * STAGE_SCALE : STAGE_SCALE;
  double height = has_cards ? 420 : 240;
  FrayDrawing drawing = get_drawing (handout, paper, paper->cr);

  if (!fray_stop_compares (handout->timeline, stop) || !begin_picture (paper, height, scale))
    return;
  fray_comparison_draw (&drawing, handout->timeline, stop->end, WIDTH / scale, height);
  end_picture (paper);
}

/* Words. */

/* The introduction has no number. */
static guint
number_stop (const Handout *handout, guint index)
{
  return fray_value_get (stop_at (handout, 0)->bookmark, "title") ? index : index + 1;
}

static void
add_caption (const Handout *handout, FrayPaper *paper, guint index)
{
  g_autofree char *label = g_strdup_printf ("%u.", number_stop (handout, index));

  fray_paper_add_text (paper, fray_bookmark_caption (stop_at (handout, index)->bookmark),
                       (FrayParagraph){ TEXT_SIZE, INDENT, .is_caption = TRUE, .label = label });
}

static void
add_blank (FrayPaper *paper, const char *label, double indent)
{
  FrayTextStyle style = { TEXT_SIZE, fray_palette_get (FALSE)->ink };
  FrayBox box = { indent, 0, WIDTH, 30 };

  fray_paper_make_room (paper, box.height + GAP);
  box.y = paper->y + GAP;
  paper->y += box.height + GAP;
  if (paper->cr) {
    box.x += fray_paint_text (paper->cr, paper->layout, label, box, style) + GAP;
    fray_paint_fill (paper->cr, (FrayBox){ box.x, box.y + 24, 220, 0.8 }, 0, style.color);
  }
}

static void
add_question (FrayPaper *paper, const FrayValue *question)
{
  paper->y += GAP;
  for (guint number = 1; number <= fray_question_count_choices (question); number++) {
    char label[] = { (char) ('A' + number - 1), '.', '\0' };

    fray_paper_add_text (paper, fray_question_choice (question, number),
                         (FrayParagraph){ TEXT_SIZE, INDENT + 28, .is_caption = TRUE, .label = label });
    paper->y += 2;
  }
  add_blank (paper, _ ("Your prediction:"), INDENT);
}

/* The first row that no earlier stop speaks of, and from which none up to the stop's own tells an answer. */
static guint
find_first_row (const Handout *handout, guint index)
{
  guint first = handout->lesson.first_row;

  for (guint i = 0; i < index; i++)
    first = MAX (first, row_of (handout, stop_at (handout, i)->end) + 1);

  guint end = row_of (handout, stop_at (handout, index)->position) + 1;
  for (guint row = MAX (first, end - MIN (end, MAX_ROWS)); row < end; row++)
    if (fray_stops_row_tells_answer (handout->timeline, handout->lesson.stops, index,
                                     fray_diagram_beat_at (handout->lesson.diagram, row)))
      first = row + 1;
  return first;
}

static gboolean
has_pictures (const Handout *handout, guint index)
{
  return number_stop (handout, index) > 0 && stop_at (handout, index)->position.beat > 0;
}

static gboolean
shows_earlier_answer (const Handout *handout, guint index)
{
  return fray_stops_show_earlier_answer (handout->timeline, handout->lesson.stops, index);
}

static void
add_pictures (const Handout *handout, FrayPaper *paper, guint index)
{
  const FrayStop *stop = stop_at (handout, index);
  guint first = find_first_row (handout, index);

  /* A question with no row of its own would show the one that answers the question before it. */
  if (!stop->question || first <= row_of (handout, stop->position) || !shows_earlier_answer (handout, index))
    add_rows (handout, paper, first, stop->position);
  add_code (handout, paper, stop);
  if (!stop->question)
    add_comparison (handout, paper, stop);
}

/* A question keeps its pictures, since it cannot be answered without them. */
static gboolean
has_pictures_in_key (const Handout *handout, guint index)
{
  return has_pictures (handout, index) && !stop_at (handout, index)->question &&
         shows_earlier_answer (handout, index);
}

static void
add_stop (const Handout *handout, FrayPaper *paper, guint index)
{
  const FrayStop *stop = stop_at (handout, index);

  if (number_stop (handout, index) > 0)
    add_caption (handout, paper, index);
  else
    fray_paper_add_text (paper, fray_bookmark_caption (stop->bookmark),
                         (FrayParagraph){ TEXT_SIZE, .is_caption = TRUE });
  if (stop->question)
    add_question (paper, stop->question);
  if (has_pictures (handout, index) && !has_pictures_in_key (handout, index))
    add_pictures (handout, paper, index);
  if (stop->question && index + 1 < handout->lesson.stops->len) {
    paper->y += 2 * GAP;
    fray_paper_add_text (paper, _ ("Write your prediction before you turn the page."),
                         (FrayParagraph){ TEXT_SIZE, INDENT, .is_bold = TRUE });
  }
}

static void
add_withheld_stop (const Handout *handout, FrayPaper *paper, guint index)
{
  add_caption (handout, paper, index);
  add_pictures (handout, paper, index);
}

static void
add_answer (const Handout *handout, FrayPaper *paper, guint index)
{
  const FrayStop *stop = stop_at (handout, index);
  g_autofree char *answer = fray_question_describe_answer (stop->question);
  char letter[] = { (char) ('A' + (int) fray_value_get_number (stop->question, "answer", 1) - 1), '.', '\0' };
  gboolean is_choice = fray_question_count_choices (stop->question) > 0;

  add_caption (handout, paper, index);
  paper->y += GAP;
  fray_paper_add_text (paper, answer,
                       (FrayParagraph){ TEXT_SIZE, INDENT + 28, TRUE, TRUE, is_choice ? letter : "=" });
  paper->y += GAP;
  if (*fray_question_explanation (stop->question))
    fray_paper_add_text (paper, fray_question_explanation (stop->question),
                         (FrayParagraph){ TEXT_SIZE, INDENT, .is_caption = TRUE });
  add_rows (handout, paper, row_of (handout, stop->position), stop->end);
  add_comparison (handout, paper, stop);
}

/* The whole. */

/* Keeps a question on one page, and any other part too unless that leaves half a page blank. A line sets it
 * off from the one above. */
static void
add_part (const Handout *handout, FrayPaper *paper, AddPart add, guint index)
{
  FrayPaper measured = fray_paper_for_measuring (paper);

  add (handout, &measured, index);
  double height = measured.y + 3 * GAP;
  if (height > FRAY_PAPER_HEIGHT || !stop_at (handout, index)->question)
    height = MIN (height, FRAY_PAPER_HEIGHT / 2);
  fray_paper_make_room (paper, height);
  if (paper->y > 0) {
    fray_paint_fill (paper->cr, (FrayBox){ 0, paper->y + 1.5 * GAP, FRAY_PAPER_WIDTH, 0.6 }, 0,
                     fray_color_fade (fray_palette_get (FALSE)->ink, 0.4));
    paper->y += 3 * GAP;
  }
  add (handout, paper, index);
}

static gboolean
has_questions (const Handout *handout)
{
  for (guint i = 0; i < handout->lesson.stops->len; i++)
    if (stop_at (handout, i)->question)
      return TRUE;
  return FALSE;
}

static void
add_pages (const Handout *handout, FrayPaper *paper, const char *title, GCancellable *cancellable)
{
  const FrayParagraph heading = { 24, .is_bold = TRUE };
  guint count = handout->lesson.stops->len;

  fray_paper_add_text (paper, title, heading);
  if (has_questions (handout))
    add_blank (paper, _ ("Your name:"), 0);
  for (guint i = 0; i < count && !g_cancellable_is_cancelled (cancellable); i++) {
    if (i > 0 && stop_at (handout, i - 1)->question)
      fray_paper_turn (paper);
    add_part (handout, paper, add_stop, i);
  }
  if (!has_questions (handout))
    return;
  fray_paper_turn (paper);
  paper->footer = _ ("Answer Key");
  fray_paper_add_text (paper, _ ("Answer Key"), heading);
  fray_paper_add_text (paper, title, (FrayParagraph){ TEXT_SIZE });
  for (guint i = 0; i < count && !g_cancellable_is_cancelled (cancellable); i++) {
    if (stop_at (handout, i)->question)
      add_part (handout, paper, add_answer, i);
    else if (has_pictures_in_key (handout, i))
      add_part (handout, paper, add_withheld_stop, i);
  }
}

GBytes *
fray_handout_new (FrayTimeline *timeline, FrayValue *bookmarks, guint first_round, guint last_round,
                  GCancellable *cancellable, GError **error)
{
  const char *title = fray_bookmarks_title (bookmarks);
  g_auto (FrayLessonDiagram) lesson = { 0 };
  g_autoptr (GHashTable) portraits = fray_portraits_new ();
  FrayPaper paper;

  if (!fray_lesson_diagram_init (&lesson, timeline, bookmarks, first_round, last_round, error))
    return NULL;
  if (lesson.stops->len == 0) {
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN,
                         _ ("a handout is made from bookmarks, and these rounds have none; press B in the "
                            "window to add one"));
    return NULL;
  }
  if (!title)
    title = fray_value_text (fray_value_get (timeline->replay->root, "name"), NULL);
  if (!title)
    title = _ ("Lesson");
  if (!fray_paper_begin (&paper, title, error))
    return NULL;
  add_pages (&(Handout){ timeline, lesson, portraits }, &paper, title, cancellable);

  g_autoptr (GBytes) bytes = fray_paper_finish (&paper, error);
  return bytes && !g_cancellable_set_error_if_cancelled (cancellable, error) ? g_steal_pointer (&bytes)
                                                                             : NULL;
}
