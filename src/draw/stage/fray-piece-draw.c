/* Draws each kind of piece. A fighter shows as much as its box has room for. */
#include "draw/stage/fray-piece-draw.h"

#include "draw/paint/fray-emblem.h"
#include "draw/paint/fray-glyph.h"
#include "draw/stage/fray-board-draw.h"
#include "replay/fray-words.h"

#include <glib/gi18n.h>
#include <math.h>

#define CHIP 15
#define PLAIN_LINE 12 /* The least height of a bar or a chip with words, in a plain scene. */
#define MAX_PIPS 10
#define LEAST_TAGGED_PAWN 30 /* A tag would hide a smaller one. */
#define READINGS_WIDTH 118   /* Enough for a name, and for a bar with its figures. */

typedef enum {
  SHAPE_TALL, /* The emblem stands above a plate. */
  SHAPE_WIDE, /* It is at one end of the plate. */
  SHAPE_BARE, /* In a plain scene, there is only the plate. */
  SHAPE_TINY, /* It has only thin bars. */
} Shape;

static Shape
shape_of (const FrayScene *scene, const FrayPiece *piece)
{
  FrayBox box = piece->box;

  if (box.height >= 128 && box.width >= 84)
    return SHAPE_TALL;
  if (scene->is_plain && box.width >= 60 && box.width < 140 && box.height >= 28)
    return SHAPE_BARE;
  return box.width >= 108 && box.height >= 30 ? SHAPE_WIDE : SHAPE_TINY;
}

static FrayBox
plate_of (const FrayScene *scene, const FrayPiece *piece)
{
  const FrayTrack *bars[FRAY_SCENE_MAX_BARS];
  FrayBox box = piece->box;
  double height = 45 + 15.0 * fray_scene_list_bars (scene->state, piece->entity, bars);

  height = MIN (height, box.height);
  return (FrayBox){ box.x,
                    box.y + round ((box.height - height) * (shape_of (scene, piece) == SHAPE_TALL ? 1 : 0.5)),
                    box.width, height };
}

/* On a wide plate the emblem is at the end that faces the enemy. At a card table it is always on the left. */
static double
wide_emblem_x (const FrayScene *scene, const FrayPiece *piece, double side)
{
  if (piece->align > 0)
    return piece->box.x + 2;
  if (scene->is_table)
    return piece->box.x;
  return piece->box.x + (piece->box.width - side - 2);
}

FrayBox
fray_piece_emblem_box (const FrayScene *scene, const FrayPiece *piece)
{
  FrayBox box = piece->box;
  FrayBox plate = plate_of (scene, piece);
  double side = 0;

  if (piece->kind == FRAY_PIECE_TOKEN)
    return box;
  if (piece->kind == FRAY_PIECE_PAWN)
    return fray_pawn_get_emblem_box (scene, piece);
  switch (shape_of (scene, piece)) {
  case SHAPE_TALL:
    side = MIN (box.width * (fray_scene_is_boss (scene, piece->entity) ? 0.9 : 0.66),
                box.height - plate.height - 8);
    return (FrayBox){ box.x + (box.width - side) / 2, plate.y - side - 6, side, side };
  case SHAPE_WIDE:
    /* It takes what the readings can spare, and may then be taller than the plate. */
    side = MIN (box.height - 2, CLAMP (box.width - READINGS_WIDTH, box.width * 0.29, box.width * 0.42));
    return (FrayBox){ wide_emblem_x (scene, piece, side), plate.y + (plate.height - side) / 2, side, side };
  default:
    side = MAX (MIN (box.width, box.height - (box.height >= 58 ? 23 : 9)), 2);
    return (FrayBox){ box.x + (box.width - side) / 2, box.y, side, side };
  }
}

/* Green, amber or red. */
static FrayColor
health_color (double fill)
{
  if (fill > 0.5)
    return fray_color_from_hex (0x26a269);
  return fray_color_from_hex (fill > 0.25 ? 0xd99000 : 0xe01b24);
}

static FrayColor
color_bar (const FrayBrush *brush, const FrayTrack *bar, guint index, double fill)
{
  static const guint32 others[FRAY_SCENE_MAX_BARS] = { 0x3584e4, 0x3584e4, 0xc88800 };
  const FrayReplay *replay = brush->scene->state.replay;
  FrayColor color = fray_color_from_hex (others[index]);

  if (g_strcmp0 (bar->id, fray_replay_health (replay)) == 0)
    color = health_color (fill);
  return fray_color_parse (fray_value_get_string (fray_replay_look_up (replay, "stats", bar->id), "color"),
                           color);
}

static void
note_reading (const FrayBrush *brush, FrayBox box, const FrayEntity *fighter, const char *id)
{
  g_array_append_vals (brush->readings, &(FrayReading){ box, fighter->id, id }, 1);
}

/* A bar without its words. */
typedef struct {
  const FrayPalette *palette;
  FrayColor color;
  double fill, shown, pips;
  double offset; /* Of its left end from a whole pixel, on which the pips stand. */
} Track;

/* The empty track, then the part that is being lost or gained, then the fill, a gloss and the pips. */
static void
draw_track (cairo_t *cr, double width, double height, gconstpointer data)
{
  const Track *track = data;
  FrayBox box = { 0, 0, width, height };
  guint32 empty = track->palette->dark || track->palette->high_contrast ? 0x08080c : 0x55555f;

  fray_paint_round (cr, box, 4);
  cairo_clip (cr);
  fray_paint_fill (cr, box, 0, fray_color_mix (fray_color_from_hex (empty), track->color, 0.15));
  fray_paint_fill (cr, (FrayBox){ 0, 0, width * MAX (track->fill, track->shown), height }, 0,
                   fray_color_from_hex (track->shown > track->fill ? 0xffb0a0 : 0xc8f7d4));
  fray_paint_fill (cr, (FrayBox){ 0, 0, ceil (width * MIN (track->fill, track->shown)), height }, 0,
                   track->color);
  fray_paint_fill (cr, (FrayBox){ 0, 0, width, height * 0.4 }, 0, (FrayColor){ 1, 1, 1, 0.1 });
  for (guint i = 1; i < track->pips; i++)
    fray_paint_fill (
      cr, (FrayBox){ round (track->offset + width * i / track->pips) - track->offset, 0, 1, height }, 0,
      fray_color_fade (track->palette->paper, 0.7));
}

/* Bars are most of a web page's shapes, and few of them change from one step to the next. */
static void
stamp_track (const FrayBrush *brush, FrayBox box, const Track *track)
{
  g_autofree char *key = g_strdup_printf (
    "bar %d %ld %ld %ld %ld %ld %ld", track->palette->dark, lround (track->color.red * 255),
    lround (track->color.green * 255), lround (track->color.blue * 255),
    lround (track->fill * box.width * 10), lround (track->shown * box.width * 10), lround (track->pips * 10));

  fray_paint_stamp (brush->cr, brush->layout, key, box, draw_track, track);
}

void
fray_piece_draw_bar (const FrayBrush *brush, const FrayEntity *fighter, const FrayTrack *bar, guint index,
                     FrayBox box, const FrayPose *pose)
{
  cairo_t *cr = brush->cr;
  FrayState state = brush->scene->state;
  FrayValue *maximum = fray_state_maximum (state, fighter, bar->id);
  double pips = fray_value_number (maximum, 0);
  double fill = fray_scene_fill_of (state, fighter, bar);
  double shown = pose->fills ? pose->fills[index] : fill;
  FrayColor color = color_bar (brush, bar, index, fill);

  /* The figures on it are white. */
  if (brush->palette->high_contrast && box.height >= 10)
    color = fray_color_mix (color, (FrayColor){ 0, 0, 0, 1 }, 0.3);
  note_reading (brush, box, fighter, bar->id);
  stamp_track (brush, box,
               &(Track){ brush->palette, color, fill, shown, pips <= MAX_PIPS ? MAX (pips, 0) : 0,
                         box.x - floor (box.x) });
  if (box.height < 10)
    return;

  g_autofree char *name = fray_words_stat (state.replay, bar->id);
  g_autofree char *value = fray_words_value (state, bar->id, fray_state_read (state, bar, NULL));
  g_autofree char *most = fray_words_value (state, bar->id, maximum);
  g_autofree char *text = maximum ? g_strdup_printf ("%s/%s", value, most) : g_strdup (value);
  FrayTextStyle style = { fray_brush_limit_size (brush, MIN (box.height - 2, 10)), { 1, 1, 1, 1 }, TRUE, 1 };
  FrayBox inner = { box.x + 4, box.y, box.width - 8, box.height };
  gboolean fits = fray_paint_measure (brush->layout, text, style, G_MAXINT, 0) <= inner.width;

  inner.width -= fray_paint_text (cr, brush->layout, fits ? text : value, inner, style) + 4;
  style = (FrayTextStyle){ style.size, style.color };
  if (fray_paint_measure (brush->layout, name, style, G_MAXINT, 0) <= inner.width)
    fray_paint_text (cr, brush->layout, name, inner, style);
}

static FrayColor
color_chip (const FrayPalette *palette, const FrayChip *chip)
{
  if (!chip->nature)
    return fray_color_parse (chip->color, fray_color_mix (palette->ink, palette->paper, 0.4));
  if (g_str_equal (chip->nature, "good"))
    return palette->good;
  return g_str_equal (chip->nature, "bad") ? palette->bad : palette->accent;
}

/* The emblem of an effect or a badge, or NULL. */
static const char *
find_chip_glyph (const FrayBrush *brush, const FrayChip *chip)
{
  FrayValue *row =
    fray_replay_look_up (brush->scene->state.replay, chip->nature ? "effects" : "stats", chip->id);
  const char *glyph = fray_value_get_string (row, "emblem");

  return fray_glyph_exists (glyph) ? glyph : NULL;
}

/* A good effect points up, a bad one down, and any other is round. */
static void
draw_nature (cairo_t *cr, const FrayChip *chip, double x, double middle, FrayColor color)
{
  int up = g_str_equal (chip->nature, "good") - g_str_equal (chip->nature, "bad");

  if (!up) {
    fray_paint_fill (cr, (FrayBox){ x, middle - 3, 6, 6 }, 3, color);
    return;
  }
  cairo_move_to (cr, x - 0.5, middle + 3 * up);
  cairo_rel_line_to (cr, 7, 0);
  cairo_rel_line_to (cr, -3.5, -6 * up);
  fray_paint_color (cr, color);
  cairo_fill (cr);
}

/* Draws what stands for a chip without words, from @x: its emblem, or else an effect's nature. Returns the
 * width that it takes, which may be 0. With no @cr, it only measures. */
static double
draw_sign (cairo_t *cr, const FrayBrush *brush, const FrayChip *chip, double x, FrayBox row)
{
  const char *glyph = row.height >= 11 ? find_chip_glyph (brush, chip) : NULL;
  FrayColor color = color_chip (brush->palette, chip);

  if (glyph) {
    if (cr)
      fray_glyph_draw (cr, glyph, (FrayBox){ x, row.y + 2, row.height - 4, row.height - 4 }, color);
    return row.height - 2;
  }
  if (cr && chip->nature)
    draw_nature (cr, chip, x, row.y + row.height / 2, color);
  return chip->nature ? 8 : 0;
}

/* Effects that do not fit show only their signs. */
static void
draw_chips (const FrayBrush *brush, const FrayEntity *fighter, FrayBox row)
{
  g_autoptr (GArray) chips = fray_scene_list_chips (brush->scene->state, fighter);
  double right = row.x + row.width;

  for (guint i = 0; i < chips->len && row.x + 7 <= right; i++) {
    const FrayChip *chip = &g_array_index (chips, FrayChip, i);
    FrayColor color = color_chip (brush->palette, chip);
    FrayTextStyle style = { fray_brush_limit_size (brush, MIN (row.height - 3, 10)),
                            fray_color_mix (color, brush->palette->ink, chip->nature ? 0.15 : 0.55),
                            chip->nature != NULL, 0.5 };
    double sign = draw_sign (NULL, brush, chip, 0, row);
    double width = row.height >= 11
                     ? sign + fray_paint_measure (brush->layout, chip->text, style, G_MAXINT, 0) + 9
                     : G_MAXINT;

    /* The first always shows, and gives up its sign before its words. */
    if (i == 0 && row.height >= 11 && width > row.width) {
      width = MIN (width - sign, row.width);
      sign = 0;
    }
    if (row.x + width <= right) {
      FrayBox box = { row.x, row.y, width, row.height };
      note_reading (brush, box, fighter, chip->id);
      fray_paint_fill (brush->cr, box, CHIP, fray_color_fade (color, 0.2));
      fray_paint_text (brush->cr, brush->layout, chip->text,
                       (FrayBox){ box.x + 2 + sign, box.y, width - 4 - sign, box.height }, style);
      if (sign > 0)
        draw_sign (brush->cr, brush, chip, box.x + 4, row);
      row.x += width + 2;
    } else if (chip->nature && row.x + sign <= right + 2) {
      row.x += draw_sign (brush->cr, brush, chip, row.x, row);
    }
  }
}

static void
draw_name (const FrayBrush *brush, const FrayPiece *piece, FrayBox box, double align)
{
  FrayState state = brush->scene->state;
  double level = fray_value_get_number (fray_state_get (state, piece->entity, FRAY_ASPECT_LOOK), "level", 1);
  FrayTextStyle style = { CLAMP (box.height - 4, 10, box.width > 130 ? 14 : 12), brush->palette->ink, TRUE,
                          align };
  const char *name = fray_value_string (fray_state_get (state, piece->entity, FRAY_ASPECT_NAME));

  /* In large type a name has little room, and is better a little smaller than cut short. */
  if (brush->scene->is_plain && name) {
    style = fray_brush_shrink (brush, name, box, style);
    style.bold = fray_brush_fits (brush, name, box, style);
  }
  double taken = fray_paint_text (brush->cr, brush->layout, name, box, style);

  if (level > 1 && align == 0 && box.width - taken > 34) {
    g_autofree char *text = g_strdup_printf (_ ("Lv %.0f"), level);
    fray_paint_text (
      brush->cr, brush->layout, text, box,
      (FrayTextStyle){ 10, fray_color_fade (brush->palette->ink, fray_palette_strength (brush->palette, 0.6)),
                       FALSE, 1 });
  }
}

/* The name, the bars and the chips, shrunk to fit. */
static void
draw_readings (const FrayBrush *brush, const FrayPiece *piece, FrayBox box, const FrayPose *pose)
{
  const FrayTrack *bars[FRAY_SCENE_MAX_BARS];
  guint count = fray_scene_list_bars (brush->scene->state, piece->entity, bars);
  double name = box.height >= 60 ? 19 : 15;
  double chips = box.height >= 42 ? MIN (CHIP, round (box.height * 0.26)) : 0;

  /* In a plain scene every bar's figures come before the chips, which show with their words or not at all. */
  if (brush->scene->is_plain && box.height - name - chips < count * (PLAIN_LINE + 2)) {
    name = PLAIN_LINE + 1;
    chips = box.height - name - count * (PLAIN_LINE + 1) >= PLAIN_LINE ? PLAIN_LINE : 0;
  }
  double room = box.height - name - chips;
  double y = box.y + name;

  draw_name (brush, piece, (FrayBox){ box.x, box.y, box.width, name }, 0);
  for (guint i = 0; i < count; i++) {
    /* Health keeps its figures when the others must go thin. */
    double share = (box.y + name + room - y) / (count - i);
    if (i == 0)
      share = MAX (room / count, MIN (room - 5 * (count - 1), 14));
    double pitch = floor (MIN (15, share));
    double gap = brush->scene->is_plain && pitch < PLAIN_LINE + 2 ? 1 : 2;
    fray_piece_draw_bar (brush, piece->entity, bars[i], i,
                         (FrayBox){ box.x, y, box.width, MAX (pitch - gap, 2) }, pose);
    y += pitch;
  }
  if (chips > 0)
    draw_chips (brush, piece->entity, (FrayBox){ box.x, y + 1, box.width, chips });
}

static void
draw_tiny (const FrayBrush *brush, const FrayPiece *piece, FrayBox emblem, const FrayPose *pose)
{
  const FrayTrack *bars[FRAY_SCENE_MAX_BARS];
  guint count = MIN (fray_scene_list_bars (brush->scene->state, piece->entity, bars), 2);
  double width = MIN (piece->box.width - 2, MAX (emblem.width * 1.3, 30));
  FrayBox bar = { emblem.x + (emblem.width - width) / 2, round (emblem.y + emblem.height), width, 4 };

  for (guint i = 0; i < count; i++)
    fray_piece_draw_bar (brush, piece->entity, bars[i], i, (FrayBox){ bar.x, bar.y + i * 5, width, 4 - i },
                         pose);
  if (piece->box.height >= 58)
    draw_name (brush, piece, (FrayBox){ piece->box.x, bar.y + 9, piece->box.width, 14 }, 0.5);
  draw_chips (brush, piece->entity, (FrayBox){ bar.x, bar.y - 8, width, 7 });
}

static void
draw_mark (const FrayBrush *brush, FrayBox box, double radius, FrayMark mark)
{
  const FrayPalette *palette = brush->palette;
  FrayColor color = palette->accent;
  double width = palette->high_contrast ? 3 : 2;

  switch (mark) {
  case FRAY_MARK_NONE:
    return;
  case FRAY_MARK_REFUSED:
    fray_paint_fill (brush->cr, box, radius,
                     fray_color_fade (palette->paper, 1 - fray_palette_strength (palette, 0.5)));
    return;
  case FRAY_MARK_ACTING:
    color = palette->high_contrast ? palette->gold : fray_color_from_hex (0xe5a50a);
    break;
  case FRAY_MARK_PICKABLE:
    cairo_set_dash (brush->cr, (double[]){ 6, 3 }, 2, 0);
    break;
  case FRAY_MARK_PICKED:
    fray_paint_fill (brush->cr, box, radius, fray_color_fade (palette->accent, 0.25));
    width = 4;
    break;
  }
  fray_paint_outline (brush->cr, fray_box_inset (box, -1), radius + 1, color, width);
  cairo_set_dash (brush->cr, NULL, 0, 0);
}

static void
draw_plate (const FrayBrush *brush, FrayBox box, double radius)
{
  fray_paint_fill (brush->cr, (FrayBox){ box.x, box.y + 1.5, box.width, box.height }, radius,
                   (FrayColor){ 0, 0, 0, 0.12 });
  fray_paint_fill (
    brush->cr, box, radius,
    fray_color_fade (
      fray_color_mix (brush->palette->paper, brush->palette->ink, brush->palette->dark ? 0.11 : 0), 0.94));
  if (brush->palette->high_contrast)
    fray_paint_outline (brush->cr, box, radius, fray_color_fade (brush->palette->ink, 0.6), 1);
}

static gboolean
is_down (const FrayBrush *brush, const FrayEntity *fighter)
{
  const char *place = fray_state_place (brush->scene->state, fighter);
  return g_str_equal (place, "fallen") || g_str_equal (place, "gone");
}

static FrayColor
team_color (const FrayBrush *brush, const FrayEntity *fighter)
{
  return fray_team_color (fray_team_of (brush->scene->state, fighter));
}

/* The tint is deepest at the camp's own edge of the stage, where a stripe closes it off. */
static void
draw_ground (const FrayBrush *brush, const FrayPiece *piece)
{
  FrayColor color = team_color (brush, piece->entity);
  FrayBox box = piece->box;
  double outer = piece->align > 0 ? box.x + box.width : box.x;
  double inner = piece->align > 0 ? box.x : box.x + box.width;
  cairo_pattern_t *tint = cairo_pattern_create_linear (outer, 0, inner, 0);

  cairo_pattern_add_color_stop_rgba (tint, 0, color.red, color.green, color.blue,
                                     brush->palette->dark ? 0.2 : 0.13);
  cairo_pattern_add_color_stop_rgba (tint, 1, color.red, color.green, color.blue, 0);
  cairo_set_source (brush->cr, tint);
  fray_paint_round (brush->cr, box, 12);
  cairo_fill (brush->cr);
  cairo_pattern_destroy (tint);
  fray_paint_fill (brush->cr, (FrayBox){ outer - 1.5, box.y + 10, 3, MAX (box.height - 20, 0) }, 2, color);
}

static void
draw_fighter (const FrayBrush *brush, const FrayPiece *piece, const FrayPose *pose)
{
  FrayBox emblem = fray_piece_emblem_box (brush->scene, piece);
  FrayBox plate = plate_of (brush->scene, piece);
  FrayBox inner = fray_box_inset (plate, plate.height >= 60 ? 5 : 2);
  Shape shape = shape_of (brush->scene, piece);

  if (shape == SHAPE_TINY) {
    draw_tiny (brush, piece, emblem, pose);
    draw_mark (brush, piece->box, 6, pose->mark);
    return;
  }
  if (shape == SHAPE_TALL) {
    double width = emblem.width * 0.8 * pose->scale;
    fray_paint_fill (brush->cr,
                     (FrayBox){ emblem.x + (emblem.width - width) / 2 + pose->dx, plate.y - 10, width, 7 }, 7,
                     (FrayColor){ 0, 0, 0, 0.13 });
    inner = (FrayBox){ inner.x + 3, inner.y - 1, inner.width - 6, inner.height };
  } else if (shape == SHAPE_BARE) {
    inner = (FrayBox){ plate.x + 4, inner.y, plate.width - 8, inner.height };
  } else {
    inner.x = emblem.x < plate.x + 4 ? emblem.x + emblem.width + 3 : plate.x + 6;
    inner.width = plate.width - emblem.width - (brush->scene->is_table ? 5 : 11);
  }
  /* An emblem that is taller than the plate stands on its end. */
  if (shape == SHAPE_WIDE && emblem.height > plate.height - 4) {
    plate.x += piece->align > 0 ? emblem.width / 2 : 0;
    plate.width -= emblem.width / 2;
  }
  if (!brush->scene->is_table) {
    FrayColor color = team_color (brush, piece->entity);

    draw_plate (brush, plate, 9);
    fray_paint_fill (brush->cr, plate, 9, fray_color_fade (color, brush->palette->high_contrast ? 0 : 0.09));
    fray_paint_outline (brush->cr, plate, 9, fray_color_fade (color, 0.7), 1.5);
  }
  draw_readings (brush, piece, inner, pose);
  if (brush->scene->is_table)
    return;
  /* A fallen fighter is dimmed as a refused one is. */
  gboolean is_dimmed = pose->mark == FRAY_MARK_NONE && is_down (brush, piece->entity);
  draw_mark (brush, plate, 9, is_dimmed ? FRAY_MARK_REFUSED : pose->mark);
}

void
fray_piece_draw_emblem (const FrayBrush *brush, const FrayPiece *piece, const FrayPose *pose)
{
  cairo_t *cr = brush->cr;
  FrayBox box = fray_piece_emblem_box (brush->scene, piece);
  double opacity = pose->opacity * (is_down (brush, piece->entity) ? 0.3 : 1);
  gboolean is_grouped = opacity < 1 || pose->flash > 0;
  FrayEmblem emblem = fray_emblem_of_fighter (brush->scene->state, piece->entity, brush->portraits);

  if (piece->kind == FRAY_PIECE_FIGHTER && shape_of (brush->scene, piece) == SHAPE_BARE)
    return;
  emblem.faces_left = piece->align > 0;
  if (piece->kind == FRAY_PIECE_PAWN && box.width < LEAST_TAGGED_PAWN)
    *emblem.tag = '\0';
  /* An initial would only repeat the name beside it. */
  if (piece->kind == FRAY_PIECE_FIGHTER && shape_of (brush->scene, piece) != SHAPE_TINY &&
      !g_ascii_isdigit (*emblem.tag))
    *emblem.tag = '\0';
  box = fray_box_inset ((FrayBox){ box.x + pose->dx, box.y + pose->dy, box.width, box.height },
                        box.width * (1 - pose->scale) / 2);
  cairo_save (cr);
  if (is_grouped) {
    cairo_rectangle (cr, floor (box.x) - 2, floor (box.y) - 2, ceil (box.width) + 5, ceil (box.height) + 5);
    cairo_clip (cr);
    cairo_push_group (cr);
  }
  fray_emblem_draw (cr, brush->layout, &emblem, box);
  if (is_grouped) {
    /* SVG has no such operator, so an export, in which nothing flashes, must not meet it. */
    if (pose->flash > 0) {
      cairo_set_operator (cr, CAIRO_OPERATOR_ATOP);
      fray_paint_color (cr, (FrayColor){ 1, 0.92, 0.88, pose->flash * 0.85 });
      cairo_paint (cr);
    }
    cairo_pop_group_to_source (cr);
    cairo_paint_with_alpha (cr, opacity);
  }
  cairo_restore (cr);
}

static void
draw_token (const FrayBrush *brush, const FrayPiece *piece, const FrayPose *pose)
{
  const FrayTrack *bars[FRAY_SCENE_MAX_BARS];
  FrayBox box = piece->box;

  fray_piece_draw_emblem (brush, piece, &(FrayPose){ .scale = 1, .opacity = 1 });
  if (!is_down (brush, piece->entity) && fray_scene_list_bars (brush->scene->state, piece->entity, bars) > 0)
    fray_piece_draw_bar (brush, piece->entity, bars[0], 0,
                         (FrayBox){ box.x + 2, box.y + box.height - 2, box.width - 4, 3 }, pose);
  if (piece->strong || pose->mark > FRAY_MARK_ACTING)
    draw_mark (brush, fray_box_inset (box, -1), 6,
               pose->mark > FRAY_MARK_ACTING ? pose->mark : FRAY_MARK_ACTING);
}

static void
draw_banner (const FrayBrush *brush, const FrayPiece *piece)
{
  const FrayPalette *palette = brush->palette;
  gboolean is_outcome = piece->kind == FRAY_PIECE_OUTCOME;
  FrayTextStyle style = { is_outcome ? 13 : 11, palette->ink, piece->strong,
                          is_outcome && piece->strong ? 0.5 : 0 };
  FrayBox inner = { piece->box.x + 12, piece->box.y, piece->box.width - 20, piece->box.height };

  if (is_outcome && piece->strong) {
    double large_width =
      fray_paint_measure (brush->layout, piece->text, (FrayTextStyle){ 18, palette->ink, TRUE }, G_MAXINT, 0);
    style.size = large_width > inner.width ? 13 : 18;
    style.wrap = TRUE;
  }
  draw_plate (brush, piece->box, is_outcome ? 10 : 5);
  if (piece->entity && piece->entity->kind == FRAY_ENTITY_FIGHTER) {
    FrayEmblem emblem = fray_emblem_of_fighter (brush->scene->state, piece->entity, brush->portraits);
    double side = piece->box.height - 2;

    fray_emblem_draw (brush->cr, NULL, &emblem, (FrayBox){ piece->box.x + 2, piece->box.y + 1, side, side });
    inner = (FrayBox){ piece->box.x + side + 6, inner.y, piece->box.width - side - 10, inner.height };
  }
  if (brush->scene->is_plain)
    style = fray_brush_shrink (brush, piece->text, inner, style);
  fray_paint_text (brush->cr, brush->layout, piece->text, inner, style);
  if (piece->strong)
    draw_mark (brush, piece->box, is_outcome ? 10 : 5, FRAY_MARK_ACTING);
}

/* In a plain scene, one that is too long for a line takes two. */
static void
draw_caption (const FrayBrush *brush, const FrayPiece *piece)
{
  FrayTextStyle style = { piece->strong ? 13 : 11, fray_color_fade (brush->palette->ink, 0.85), piece->strong,
                          piece->align, brush->scene->is_plain };
  FrayBox box = { piece->box.x, piece->box.y - 1, piece->box.width, piece->box.height + 2 };

  if (brush->scene->is_plain)
    style = fray_brush_shrink (brush, piece->text, box, style);
  fray_paint_text (brush->cr, brush->layout, piece->text, box, style);
}

void
fray_piece_draw (const FrayBrush *brush, const FrayPiece *piece, const FrayPose *pose)
{
  switch (piece->kind) {
  case FRAY_PIECE_GROUND:
    draw_ground (brush, piece);
    break;
  case FRAY_PIECE_PANEL:
    draw_plate (brush, piece->box, 9);
    if (is_down (brush, piece->entity))
      fray_paint_fill (brush->cr, piece->box, 9, (FrayColor){ 0.4, 0.4, 0.4, 0.3 });
    draw_mark (brush, piece->box, 9, pose->mark);
    break;
  case FRAY_PIECE_FIGHTER:
    draw_fighter (brush, piece, pose);
    break;
  case FRAY_PIECE_TOKEN:
    draw_token (brush, piece, pose);
    break;
  case FRAY_PIECE_PAWN:
    fray_pawn_draw_base (brush, piece, pose);
    break;
  case FRAY_PIECE_INTENT:
  case FRAY_PIECE_GAUGE:
    fray_sign_draw (brush, piece);
    break;
  case FRAY_PIECE_ICON:
  case FRAY_PIECE_CARD:
  case FRAY_PIECE_PILE:
    fray_card_draw (brush, piece);
    /* In a hand that fills the stage, it is enough that the cards which cannot be picked are dimmed. */
    if (pose->mark != FRAY_MARK_PICKABLE || brush->scene->is_table || brush->palette->high_contrast)
      draw_mark (brush, piece->box, 4, pose->mark);
    break;
  case FRAY_PIECE_CAPTION:
    draw_caption (brush, piece);
    break;
  default:
    draw_banner (brush, piece);
  }
}
