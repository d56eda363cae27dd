/* Draws the call stack as a column of frames, the objects as a column of boxes, and arrows between them. */
#include "debug/fray-objects.h"
#include "draw/debugger/fray-drawing-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define ROW FRAY_DRAWING_ROW
#define HEAD 19
#define GAP 5
#define ARROWS 40 /* The width between the columns. */
#define MAX_FRAME_WIDTH 300
#define MAX_FRAMES 24 /* Around the chosen one. */
#define MAX_OBJECTS 40
#define MAX_FOLLOWED 4      /* Members or fields. */
#define WIDTH_FOR_THREE 720 /* Columns: the code, the frames and the objects. */
#define WIDTH_FOR_TWO 470   /* The code above the frames, and the objects beside both. */

typedef struct {
  const FrayReference *reference;
  FrayBox box;
} Object;

typedef struct {
  double x, y;
  guint object;
  gboolean is_strong;
  gboolean is_from_object; /* It leaves the left edge of a list or a record. */
} Arrow;

typedef struct {
  const FrayDrawing *drawing;
  const FrayCallStack *stack;
  GArray *objects, *arrows;
} Picture;

/* Its index, or FRAY_NO_INDEX. */
static guint
find_object (const Picture *picture, const FrayReference *reference)
{
  for (guint i = 0; i < picture->objects->len; i++)
    if (fray_reference_equal (g_array_index (picture->objects, Object, i).reference, reference))
      return i;
  return FRAY_NO_INDEX;
}

/* Adds it if it is new. Returns its index, or FRAY_NO_INDEX if there are too many. */
static guint
add_object (const Picture *picture, const FrayReference *reference)
{
  guint index = find_object (picture, reference);

  if (index != FRAY_NO_INDEX || picture->objects->len == MAX_OBJECTS)
    return index;
  g_array_append_vals (picture->objects, &(Object){ reference }, 1);
  return picture->objects->len - 1;
}

static double
height_of (guint rows)
{
  return HEAD + rows * ROW + (rows > 0 ? 3 : 0);
}

static FrayBox
row_of (FrayBox box, guint index)
{
  return (FrayBox){ box.x + 6, box.y + HEAD + 1 + index * ROW, box.width - 12, ROW };
}

/* An empty box, with @title and @remark along its top. @remark may be NULL. */
static void
draw_box (const FrayDrawing *drawing, FrayBox box, const char *title, const char *remark, FrayColor color,
          gboolean is_strong)
{
  FrayTextStyle style = fray_drawing_get_style (drawing, is_strong);
  FrayTextStyle faint = { style.size, fray_drawing_get_faint (drawing), FALSE, 1 };
  FrayBox head = { box.x + 6, box.y, box.width - 12, HEAD };

  fray_paint_fill (drawing->cr, (FrayBox){ box.x, box.y, box.width, HEAD }, 4,
                   fray_color_mix (drawing->palette->paper, color, 0.2));
  fray_paint_outline (drawing->cr, box, 4, color, is_strong ? 1.5 : 1);
  double taken = fray_paint_text (drawing->cr, drawing->layout, title, head, style);
  if (remark && taken + fray_paint_measure (drawing->layout, remark, faint, G_MAXINT, 0) + 6 < head.width)
    fray_paint_text (drawing->cr, drawing->layout, remark, head, faint);
}

/* A name at the left of @row, and its value at the right. A short value has its room first. */
static void
draw_pair (const FrayDrawing *drawing, FrayBox row, const char *name, const char *text, gboolean is_marked)
{
  FrayTextStyle value = { FRAY_DRAWING_TEXT_SIZE, drawing->palette->ink, is_marked, 1 };
  FrayTextStyle label = { value.size, fray_drawing_get_faint (drawing) };
  double wanted = MIN (fray_paint_measure (drawing->layout, text, value, G_MAXINT, 0), row.width / 2);
  FrayBox left = { row.x, row.y, row.width - wanted - 6, row.height };

  if (is_marked)
    fray_paint_fill (drawing->cr, (FrayBox){ row.x - 3, row.y, row.width + 6, row.height }, 3,
                     fray_color_fade (drawing->palette->good, 0.22));
  double taken = fray_paint_text (drawing->cr, drawing->layout, name, left, label) + 6;
  fray_paint_text (drawing->cr, drawing->layout, text,
                   (FrayBox){ row.x + taken, row.y, row.width - taken, row.height }, value);
}

/* Whether the frame at @index has a row for what a call returns. */
static gboolean
has_result (const FrayCallStack *stack, guint index)
{
  return index == 0 && stack->result;
}

static guint
count_rows (const FrayCallStack *stack, guint index)
{
  return fray_call_stack_frame (stack, index)->variables->len + has_result (stack, index);
}

/* The number of the line at which @frame is, in words; or NULL. */
static char *
name_line (const FrayCallStack *stack, const FrayStackFrame *frame)
{
  const FrayMoment *line = fray_timeline_moment (stack->timeline, frame->line);
  const char *place = fray_timeline_moment (stack->timeline, frame->call)->place;

  if (!line || !place)
    return NULL;
  g_autoptr (FrayListing) listing =
    fray_listing_new (fray_rules_get_tree (stack->timeline->run->rules), place);
  int index = fray_listing_find (listing, line->place);
  guint number = index < 0 ? 0 : g_array_index (listing->lines, FrayListingLine, index).number;
  return number > 0 ? g_strdup_printf (_ ("line %u"), number) : NULL;
}

/* The lists and records of the other frames would crowd the picture, and stay as text. */
static gboolean
has_box (const Picture *picture, guint frame, const FrayVariable *variable)
{
  return variable->object && (variable->object->id || frame == picture->stack->chosen);
}

static void
draw_variables (const Picture *picture, guint index, FrayBox box, GString *words)
{
  const FrayDrawing *drawing = picture->drawing;
  const GArray *variables = fray_call_stack_frame (picture->stack, index)->variables;

  for (guint i = 0; i < variables->len; i++) {
    const FrayVariable *variable = &g_array_index (variables, FrayVariable, i);
    guint object =
      has_box (picture, index, variable) ? add_object (picture, variable->object) : FRAY_NO_INDEX;
    FrayBox row = row_of (box, i);

    if (object != FRAY_NO_INDEX) {
      row.width -= 10;
      Arrow arrow = { row.x + row.width + 8, row.y + ROW / 2.0, object, index == picture->stack->chosen };
      g_array_append_val (picture->arrows, arrow);
    }
    if (drawing->cr)
      draw_pair (drawing, row, variable->name, variable->text, FALSE);
    g_string_append_printf (words, " · %s = %s", variable->name, variable->text);
  }
  if (!has_result (picture->stack, index))
    return;
  const char *name = picture->stack->position.moment == FRAY_NO_INDEX ? _ ("returns") : _ ("the call gave");
  if (drawing->cr)
    draw_pair (drawing, row_of (box, variables->len), name, picture->stack->result, TRUE);
  g_string_append_printf (words, " · %s %s", name, picture->stack->result);
}

/* Returns its height. */
static double
draw_frame (const Picture *picture, guint index, FrayBox box, gboolean is_open)
{
  const FrayDrawing *drawing = picture->drawing;
  const FrayStackFrame *frame = fray_call_stack_frame (picture->stack, index);
  const FrayMoment *call = fray_timeline_moment (picture->stack->timeline, frame->call);
  g_autofree char *title =
    call->owner ? g_strconcat (call->owner, ".", call->name, NULL) : g_strdup (call->name);
  g_autofree char *line = name_line (picture->stack, frame);
  gboolean is_chosen = index == picture->stack->chosen;
  GString *words = g_string_new (title);

  box.height = height_of (is_open ? count_rows (picture->stack, index) : 0);
  if (drawing->cr)
    draw_box (drawing, box, title, line,
              is_chosen ? drawing->palette->accent : fray_drawing_get_faint (drawing), is_chosen);
  if (line)
    g_string_append_printf (words, ", %s", line);
  if (is_open)
    draw_variables (picture, index, box, words);
  fray_drawing_add_region (drawing,
                           (FrayRegion){ box, g_string_free (words, FALSE), frame->call, is_chosen });
  return box.height;
}

/* Returns its height. */
static double
draw_left_out (const Picture *picture, guint count, FrayBox box)
{
  if (count == 0)
    return 0;
  g_autofree char *text = g_strdup_printf (ngettext ("%u more call", "%u more calls", count), count);
  return fray_drawing_add_paragraph (picture->drawing, text, box,
                                     fray_drawing_get_style (picture->drawing, FALSE)) +
         GAP;
}

/* The running frame is on top. Returns the bottom of the last. */
static double
draw_frames (const Picture *picture, FrayBox column)
{
  const FrayCallStack *stack = picture->stack;
  guint first = stack->chosen - MIN (stack->chosen, MAX_FRAMES / 2);
  guint end = MIN (first + MAX_FRAMES, stack->frames->len);
  double spare =
    column.height - (end - first) * (HEAD + GAP) - (height_of (count_rows (stack, stack->chosen)) - HEAD);

  column.y += draw_left_out (picture, first, column);
  for (guint i = first; i < end; i++) {
    if (i != stack->chosen)
      spare -= height_of (count_rows (stack, i)) - HEAD;
    column.y += draw_frame (picture, i, column, i == stack->chosen || spare >= 0) + GAP;
  }
  return column.y + draw_left_out (picture, stack->frames->len - end, column) - GAP;
}

/* Returns @box with its height. */
static FrayBox
draw_object (const FrayDrawing *drawing, const FrayObjectBox *object, FrayBox box, FrayColor color)
{
  GString *words = g_string_new (object->title);

  box.height = height_of (object->fields->len);
  if (drawing->cr)
    draw_box (drawing, box, object->title, NULL, color, TRUE);
  for (guint i = 0; i < object->fields->len; i++) {
    const FrayObjectField *field = &g_array_index (object->fields, FrayObjectField, i);

    if (drawing->cr)
      draw_pair (drawing, row_of (box, i), field->name, field->text, field->is_changed);
    g_string_append_printf (words, " · %s = %s", field->name, field->text);
  }
  fray_drawing_add_region (drawing, (FrayRegion){ box, g_string_free (words, FALSE), FRAY_NO_INDEX });
  return box;
}

/* The colours are those of the lifelines. */
static FrayColor
color_of (const Picture *picture, const FrayReference *reference)
{
  const FrayTimeline *timeline = picture->stack->timeline;
  const FrayEntity *entity =
    reference->place || !reference->id ? NULL : fray_replay_target (timeline->replay, reference->id);
  guint seq = fray_timeline_beat (timeline, picture->stack->position.beat)->seq;

  if (entity && entity->kind == FRAY_ENTITY_FIGHTER)
    return fray_color_of_fighter (fray_state_at (timeline->replay, seq), entity);
  return picture->drawing->palette->gold;
}

/* Adds an arrow from each field of @object that refers to another. Those of a long list bring no new boxes.
 */
static void
follow_fields (const Picture *picture, const FrayObjectBox *object, FrayBox box)
{
  for (guint i = 0; i < object->fields->len; i++) {
    const FrayReference *reference = g_array_index (object->fields, FrayObjectField, i).object;
    guint index = FRAY_NO_INDEX;

    if (reference)
      index = object->fields->len <= MAX_FOLLOWED ? add_object (picture, reference)
                                                  : find_object (picture, reference);
    if (index != FRAY_NO_INDEX)
      g_array_append_vals (picture->arrows,
                           &(Arrow){ box.x, row_of (box, i).y + ROW / 2.0, index, TRUE, TRUE }, 1);
  }
}

/* What no variable refers to comes first. Returns the bottom of the last box. */
static double
draw_objects (const Picture *picture, FrayBox column)
{
  g_autoptr (FrayObjectBox) constants = fray_object_box_new_for_constants (picture->stack);
  g_autoptr (FrayObjectBox) battle = fray_object_box_new_for_battle (picture->stack);
  FrayColor faint = fray_drawing_get_faint (picture->drawing);

  if (constants->fields->len > 0)
    column.y += draw_object (picture->drawing, constants, column, faint).height + GAP;
  if (battle->fields->len > 0)
    column.y += draw_object (picture->drawing, battle, column, faint).height + GAP;
  for (guint i = 0; i < picture->objects->len; i++) {
    Object *object = &g_array_index (picture->objects, Object, i);
    g_autoptr (FrayObjectBox) box = fray_object_box_new (picture->stack, object->reference);

    object->box = draw_object (picture->drawing, box, column, color_of (picture, object->reference));
    column.y += object->box.height + GAP;
    follow_fields (picture, box, object->box);
  }
  return column.y - GAP;
}

/* It runs level as far as the gap between the columns, and bends only there, where nothing is in its way. */
static void
draw_arrow (const Picture *picture, const Arrow *arrow)
{
  const Object *object = &g_array_index (picture->objects, Object, arrow->object);
  FrayColor color = color_of (picture, object->reference);
  cairo_t *cr = picture->drawing->cr;
  double x = object->box.x, y = object->box.y + HEAD / 2.0;

  if (!arrow->is_strong)
    color = fray_color_fade (color, fray_palette_strength (picture->drawing->palette, 0.4));
  fray_paint_fill (cr, (FrayBox){ arrow->x - 3, arrow->y - 3, 6, 6 }, 3, color);
  cairo_move_to (cr, arrow->x, arrow->y);
  if (arrow->is_from_object) {
    cairo_curve_to (cr, x - ARROWS * 0.8, arrow->y, x - ARROWS * 0.8, y, x - 7, y);
  } else {
    cairo_line_to (cr, x - ARROWS, arrow->y);
    cairo_curve_to (cr, x - ARROWS * 0.4, arrow->y, x - ARROWS * 0.8, y, x - 7, y);
  }
  cairo_set_line_width (cr, arrow->is_strong ? 1.8 : 1);
  cairo_stroke (cr);
  cairo_move_to (cr, x, y);
  cairo_rel_line_to (cr, -8, -4);
  cairo_rel_line_to (cr, 0, 8);
  cairo_fill (cr);
}

static double
choose_object_width (double width)
{
  return CLAMP (round (width * 0.36), 110, 190);
}

/* The frames go in @frames and the objects in @objects, which is at least ARROWS further right. */
static double
draw_columns (const FrayDrawing *drawing, const FrayCallStack *stack, FrayBox frames, FrayBox objects)
{
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (Object));
  g_autoptr (GArray) arrows = g_array_new (FALSE, FALSE, sizeof (Arrow));
  Picture picture = { drawing, stack, found, arrows };

  if (stack->frames->len == 0)
    return 0;
  double frames_bottom = draw_frames (&picture, frames);
  double objects_bottom = draw_objects (&picture, objects);
  for (guint i = 0; drawing->cr && i < arrows->len; i++)
    draw_arrow (&picture, &g_array_index (arrows, Arrow, i));
  return MAX (frames_bottom, objects_bottom);
}

static double
draw_side_by_side (const FrayDrawing *drawing, const FrayCallStack *stack, FrayBox box)
{
  double object_width = choose_object_width (box.width);
  FrayBox frames = { box.x, box.y, MIN (box.width - object_width - ARROWS, MAX_FRAME_WIDTH), box.height };

  return draw_columns (drawing, stack, frames,
                       (FrayBox){ box.x + frames.width + ARROWS, box.y, object_width });
}

double
fray_objects_draw (const FrayDrawing *drawing, const FrayCallStack *stack, double width, double room)
{
  return draw_side_by_side (drawing, stack, (FrayBox){ 0, 0, width, room });
}

double
fray_code_and_objects_draw (const FrayDrawing *drawing, const FrayCallStack *stack, double width, double room)
{
  if (width >= WIDTH_FOR_THREE) {
    double code_width = MAX (round (width * 0.46), width - 540);
    double code_height = fray_code_draw (drawing, stack, code_width);
    double height =
      draw_side_by_side (drawing, stack, (FrayBox){ code_width + 10, 0, width - code_width - 10, room });
    return MAX (code_height, height);
  }
  if (width < WIDTH_FOR_TWO) {
    double top = fray_code_draw (drawing, stack, width) + 2 * GAP;
    return draw_side_by_side (drawing, stack, (FrayBox){ 0, top, width, room - top });
  }
  FrayBox objects = { width - round (width * 0.27), 0, round (width * 0.27) };
  double top = fray_code_draw (drawing, stack, objects.x - ARROWS + 10) + 2 * GAP;
  return draw_columns (drawing, stack,
                       (FrayBox){ 0, top, MIN (objects.x - ARROWS, MAX_FRAME_WIDTH), room - top }, objects);
}
