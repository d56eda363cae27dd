/* Cards look the same in light and dark, as paper ones do. Their size decides how much they say. */
#include "draw/stage/fray-piece-draw.h"

#include "draw/paint/fray-glyph.h"
#include "replay/fray-faces.h"
#include "replay/fray-words.h"

#include <math.h>

#define FACE 0xfdf9ee
#define INK 0x2b2620
#define BACK 0x7a2e35
#define FRAME 0x5d5648 /* Of a card that has no type with a colour. */
#define BADGE 0xf6b73c
#define WHITE ((FrayColor){ 1, 1, 1, 1 })
#define BLACK ((FrayColor){ 0, 0, 0, 1 })
/* The size of the smallest card that shows its emblem and rules text. */
#define FULL_FACE_WIDTH 56
#define FULL_FACE_HEIGHT 96
#define SMALL_TEXT 9
#define SMALLEST_TEXT 8
#define TITLE_HEIGHT 15 /* Of a card that is only words. */

/* The colour of the card's first stat whose value has a colour and a symbol, such as a suit. */
static FrayColor
color_marks (FrayState state, const FrayEntity *card)
{
  for (guint i = 0; i < card->stats->len; i++) {
    const FrayTrack *track = card->stats->pdata[i];
    FrayValue *choice = fray_replay_choice (state.replay, track->id, fray_state_read (state, track, NULL));
    if (fray_value_get (choice, "color") && fray_value_get (choice, "symbol"))
      return fray_color_parse (fray_value_get_string (choice, "color"), fray_color_from_hex (INK));
  }
  return fray_color_from_hex (INK);
}

/* A card's type is the value of its first stat that has a colour and no symbol. NULL if it has none. */
static FrayValue *
find_type (FrayState state, const FrayEntity *card)
{
  for (guint i = 0; i < card->stats->len; i++) {
    const FrayTrack *track = card->stats->pdata[i];
    FrayValue *choice = fray_replay_choice (state.replay, track->id, fray_state_read (state, track, NULL));
    if (fray_value_get (choice, "color") && !fray_value_get (choice, "symbol"))
      return choice;
  }
  return NULL;
}

static FrayColor
color_frame (FrayState state, const FrayEntity *card)
{
  return fray_color_parse (fray_value_get_string (find_type (state, card), "color"),
                           fray_color_from_hex (FRAME));
}

/* A tint sets the cards of one zone apart from those of the zone beside it. */
static FrayColor
color_face (gboolean tinted)
{
  return fray_color_mix (fray_color_from_hex (FACE), fray_color_from_hex (0x9fc0e8), tinted ? 0.25 : 0);
}

/* A disc, or a pill for a longer text, from the left of @box. Returns its width. */
static double
draw_badge (const FrayBrush *brush, const char *badge, FrayBox box)
{
  FrayTextStyle style = { fray_brush_limit_size (brush, round (box.height * 0.62)), fray_color_from_hex (INK),
                          TRUE, 0.5 };
  double text = fray_paint_measure (brush->layout, badge, style, G_MAXINT, 0);

  box.width = MIN (MAX (box.height, ceil (text) + 6), box.width);
  fray_paint_fill (brush->cr, box, box.height, fray_color_from_hex (BADGE));
  fray_paint_outline (brush->cr, box, box.height, fray_color_fade (BLACK, 0.45), 1);
  fray_paint_text (brush->cr, brush->layout, badge, box, fray_brush_shrink (brush, badge, box, style));
  return box.width;
}

/* The emblem on a dark ground, with the card's marks and the name of its type. */
static void
draw_art (const FrayBrush *brush, const FrayEntity *card, const char *emblem, FrayBox box)
{
  FrayState state = brush->scene->state;
  FrayValue *type = find_type (state, card);
  FrayColor frame = color_frame (state, card);
  g_autofree char *marks = fray_words_card_marks (state, card);

  fray_paint_fill (brush->cr, box, 3, fray_color_mix (frame, BLACK, 0.5));
  if (type && box.height >= 44) {
    box.height -= 10;
    fray_paint_text (brush->cr, brush->layout, fray_value_name (type),
                     (FrayBox){ box.x, box.y + box.height - 2, box.width, 11 },
                     (FrayTextStyle){ SMALLEST_TEXT, fray_color_mix (frame, WHITE, 0.75), FALSE, 0.5 });
  }
  fray_glyph_draw (brush->cr, emblem, fray_box_inset (box, 3), fray_color_mix (frame, WHITE, 0.78));
  if (!*marks)
    return;

  FrayTextStyle style = { 11, color_marks (state, card), TRUE, 0.5 };
  FrayBox corner = { box.x, box.y, fray_paint_measure (brush->layout, marks, style, box.width - 4, 0) + 5,
                     15 };
  fray_paint_fill (brush->cr, corner, 3, fray_color_from_hex (FACE));
  fray_paint_text (brush->cr, brush->layout, marks, corner, style);
}

/* From the top: its badge and name, its emblem, and its rules text. */
static void
draw_full_face (const FrayBrush *brush, const FrayEntity *card, const FrayFace *face, FrayBox box)
{
  double head = round (CLAMP (MIN (box.height * 0.14, box.width * 0.24), 16, 24));
  FrayBox title = { box.x + 3, box.y + 2, box.width - 6, head };
  FrayBox body = { box.x + 3, title.y + head + 2, box.width - 6, box.height - head - 7 };
  FrayBox art = { body.x, body.y, body.width, round (body.height * 0.42) };
  FrayTextStyle name_style = { MIN (head - 6, 13), WHITE, TRUE, 0.5 };
  FrayTextStyle text_style = { CLAMP (round (box.width / 8), 9, 12), fray_color_from_hex (INK), FALSE, 0.5,
                               TRUE };

  fray_paint_fill (brush->cr, box, 4, color_frame (brush->scene->state, card));
  if (face->badge) {
    double taken = draw_badge (brush, face->badge, (FrayBox){ title.x - 1, title.y, title.width / 2, head });
    title.x += taken;
    title.width -= taken;
  }
  /* A long name takes two small lines. */
  name_style = fray_brush_shrink (brush, face->name, title, name_style);
  name_style.wrap = name_style.size <= SMALLEST_TEXT;
  fray_paint_text (brush->cr, brush->layout, face->name,
                   (FrayBox){ title.x, title.y - 3, title.width, head + 6 }, name_style);
  if (!face->description) {
    draw_art (brush, card, fray_value_get_string (face->row, "emblem"), body);
    return;
  }

  /* The emblem gives way to a text that would otherwise be very small. */
  FrayBox text = { body.x + 2, art.y + art.height + 3, body.width - 4, body.height - art.height - 4 };
  if (fray_brush_shrink (brush, face->description, text, text_style).size < SMALLEST_TEXT + 1) {
    double given = MAX (art.height - 18, 0);
    art.height -= given;
    text.y -= given;
    text.height += given;
  }
  draw_art (brush, card, fray_value_get_string (face->row, "emblem"), art);
  fray_paint_fill (brush->cr, (FrayBox){ body.x, text.y - 1, body.width, text.height + 2 }, 3,
                   fray_color_from_hex (FACE));
  fray_paint_text (brush->cr, brush->layout, face->description, text,
                   fray_brush_shrink (brush, face->description, text, text_style));
}

/* In a plain scene: its badge and name, and below them its rules text if there is room for a line. */
static void
draw_worded_face (const FrayBrush *brush, const FrayEntity *card, const FrayFace *face, FrayBox box,
                  gboolean tinted)
{
  g_autofree char *marks = fray_words_card_marks (brush->scene->state, card);
  g_autofree char *name = g_strjoin (" ", face->name, *marks ? marks : NULL, NULL);
  FrayBox title = { box.x + 1, box.y + 1, box.width - 3, MIN (TITLE_HEIGHT, box.height - 2) };
  FrayBox body = { box.x + 1, title.y + title.height, box.width - 2, box.height - title.height - 2 };
  FrayBox text = { body.x + 2, body.y, body.width - 4, body.height };
  FrayTextStyle name_style = { 12, WHITE, TRUE, 0.5 };
  FrayTextStyle text_style = { 12, fray_color_from_hex (INK), FALSE, 0.5, TRUE };

  fray_paint_fill (brush->cr, box, 4, color_frame (brush->scene->state, card));
  if (face->badge) {
    double taken = draw_badge (brush, face->badge, (FrayBox){ title.x, title.y, title.width, title.height });
    title.x += taken;
    title.width -= taken;
  }
  fray_paint_text (brush->cr, brush->layout, name, title, fray_brush_shrink (brush, name, title, name_style));
  if (!face->description || body.height < FRAY_SCENE_PLAIN_TEXT + 2)
    return;
  fray_paint_fill (brush->cr, body, 3, color_face (tinted));
  fray_paint_text (brush->cr, brush->layout, face->description, text,
                   fray_brush_shrink (brush, face->description, text, text_style));
}

static void
draw_back (cairo_t *cr, FrayBox box)
{
  FrayColor trim = fray_color_fade (fray_color_from_hex (0xf0d9a0), 0.75);
  double reach = MIN (box.width, box.height) * 0.22;

  fray_paint_fill (cr, box, 4, fray_color_from_hex (BACK));
  fray_paint_outline (cr, fray_box_inset (box, box.height > 40 ? 4 : 2), 2, trim, 1);
  /* Rings, since any pointed shape would pass for a suit. */
  for (guint ring = 1; ring <= 2; ring++) {
    cairo_arc (cr, box.x + box.width / 2, box.y + box.height / 2, reach * ring / 2, 0, 2 * G_PI);
    cairo_stroke (cr);
  }
}

/* A card in one line. One that is too narrow for its marks keeps the first of them, such as its suit. */
static void
draw_strip (const FrayBrush *brush, const char *marks, FrayTextStyle mark_style, const char *name,
            FrayBox box)
{
  FrayBox rest = { box.x + 2, box.y, box.width - 3, box.height };
  g_autofree char *first = g_utf8_substring (marks, 0, *marks != '\0');

  double taken =
    fray_paint_text (brush->cr, brush->layout,
                     fray_brush_fits (brush, marks, rest, mark_style) ? marks : first, rest, mark_style) +
    3;
  rest = (FrayBox){ rest.x + taken, rest.y, rest.width - taken, rest.height };
  /* With less room, it would be only an ellipsis. */
  if (rest.width >= 2 * mark_style.size)
    fray_paint_text (brush->cr, brush->layout, name, rest,
                     (FrayTextStyle){ mark_style.size, fray_color_from_hex (INK) });
}

static void
draw_small_face (const FrayBrush *brush, const FrayEntity *card, const FrayFace *face, FrayBox box,
                 gboolean tinted)
{
  FrayState state = brush->scene->state;
  const char *name = face->name;
  const char *kind = fray_value_get_string (fray_state_get (state, card, FRAY_ASPECT_LOOK), "kind");
  g_autofree char *card_marks = fray_words_card_marks (state, card);
  const char *marks = *card_marks || !face->badge ? card_marks : face->badge;
  double small = fray_brush_limit_size (brush, SMALL_TEXT);
  FrayTextStyle mark_style = { box.height > 50 ? 13 : small, color_marks (state, card), TRUE };
  FrayTextStyle name_style = { small, fray_color_from_hex (INK) };
  FrayColor tint = fray_color_nth (g_str_hash (kind) % 32);

  fray_paint_fill (brush->cr, box, 4, color_face (tinted));
  if (box.height < 22) {
    draw_strip (brush, marks, mark_style, name, box);
    return;
  }
  FrayBox top = { box.x + 3, box.y + 1, box.width - 4, mark_style.size + 4 };
  FrayBox body = { box.x + 2, top.y + top.height, box.width - 4, box.height - top.height - 3 };
  fray_paint_fill (brush->cr, body, 3, fray_color_fade (tint, 0.22));
  fray_paint_text (brush->cr, brush->layout, marks, top, mark_style);
  name_style = (FrayTextStyle){ box.height > 50 ? 13 : small, name_style.color, box.height > 50, 0.5 };
  while (name_style.size > small && fray_paint_measure (brush->layout, name, name_style, G_MAXINT, 0) >
                                      body.width * (strchr (name, ' ') ? 1.4 : 1))
    name_style = (FrayTextStyle){ name_style.size - 1, name_style.color, name_style.size > 11, 0.5 };
  name_style.wrap = box.height > 50;
  fray_paint_text (brush->cr, brush->layout, name, body, name_style);
}

static void
draw_card (const FrayBrush *brush, const FrayEntity *card, FrayBox box, gboolean tinted)
{
  FrayFace face = fray_face_of_card (brush->scene->state, card);
  /* Around a table there is room only for names, unless the pack gives its cards more to show. */
  gboolean has_more = face.badge || fray_value_get (face.row, "emblem") || !brush->scene->is_table;

  if (!face.name)
    draw_back (brush->cr, box);
  else if (brush->scene->is_plain && !brush->scene->is_table)
    draw_worded_face (brush, card, &face, box, tinted);
  else if (has_more && !brush->scene->is_plain && box.height >= FULL_FACE_HEIGHT &&
           box.width >= FULL_FACE_WIDTH)
    draw_full_face (brush, card, &face, box);
  else
    draw_small_face (brush, card, &face, box, tinted);
  fray_paint_outline (brush->cr, box, 4, (FrayColor){ 0, 0, 0, 0.35 }, 1);
}

/* A card as a medal, such as a relic. Where that cannot be told from others, it is a small card instead. */
static void
draw_icon (const FrayBrush *brush, const FrayPiece *piece)
{
  FrayState state = brush->scene->state;
  FrayFace face = fray_face_of_card (state, piece->entity);
  const char *emblem = fray_value_get_string (face.row, "emblem");
  FrayBox box = piece->box;

  if (!fray_glyph_exists (emblem) || box.width != box.height) {
    draw_card (brush, piece->entity, box, piece->strong);
    return;
  }
  FrayColor frame = color_frame (state, piece->entity);
  fray_paint_fill (brush->cr, box, box.height, fray_color_mix (frame, WHITE, 0.35));
  fray_paint_fill (brush->cr, fray_box_inset (box, 2), box.height, fray_color_mix (frame, BLACK, 0.5));
  fray_glyph_draw (brush->cr, emblem, fray_box_inset (box, box.height * 0.19),
                   fray_color_mix (frame, WHITE, 0.8));
  if (face.badge)
    draw_badge (brush, face.badge, (FrayBox){ box.x + 4, box.y + box.height - 7, box.width - 2, 13 });
}

/* The zone's name and its count, or only the count if both do not fit. */
static void
draw_pile_tag (const FrayBrush *brush, const char *name, guint count, FrayBox box)
{
  g_autofree char *number = g_strdup_printf ("%u", count);
  g_autofree char *text = g_strdup_printf ("%s %s", name, number);
  FrayBox tag = { box.x - 3, box.y + box.height - 14, box.width + 6, 15 };
  FrayTextStyle style = { fray_brush_limit_size (brush, SMALL_TEXT), WHITE, TRUE, 0.5 };
  gboolean fits = fray_paint_measure (brush->layout, text, style, G_MAXINT, 0) <= tag.width;

  fray_paint_fill (brush->cr, tag, 7, (FrayColor){ 0.1, 0.1, 0.12, 0.85 });
  fray_paint_text (brush->cr, brush->layout, fits ? text : number, tag, style);
}

/* Beside a hand, what matters of a pile is its size. */
static void
draw_pile_size (const FrayBrush *brush, const char *name, guint count, gboolean is_face_up, FrayBox box)
{
  g_autofree char *number = g_strdup_printf ("%u", count);
  FrayColor color = fray_color_from_hex (is_face_up ? FRAME : BACK);
  FrayBox caption = { box.x + 1, box.y + box.height - 17, box.width - 2, 14 };

  if (count == 0)
    color = fray_color_from_hex (0x6b6b72);
  fray_paint_fill (brush->cr, box, 4, color);
  fray_paint_outline (brush->cr, box, 4, fray_color_fade (WHITE, 0.35), 1);
  if (box.height >= 36) {
    fray_paint_text (brush->cr, brush->layout, name, caption,
                     fray_brush_shrink (brush, name, caption, (FrayTextStyle){ 10, WHITE, FALSE, 0.5 }));
    box.height -= 14;
  }
  FrayTextStyle style = { fray_brush_limit_size (brush, CLAMP (box.height * 0.5, SMALL_TEXT, 24)), WHITE,
                          TRUE, 0.5 };
  g_autofree char *both = g_strdup_printf ("%s %s", name, number);
  gboolean is_line = box.width > 2 * box.height && fray_brush_fits (brush, both, box, style);
  fray_paint_text (brush->cr, brush->layout, is_line ? both : number, box, style);
}

static void
draw_pile (const FrayBrush *brush, const FrayPiece *piece)
{
  FrayState state = brush->scene->state;
  FrayValue *cards = fray_state_get (state, piece->entity, FRAY_ASPECT_CARDS);
  const char *kind = fray_value_get_string (piece->entity->value, "kind");
  FrayValue *row = fray_replay_look_up (state.replay, "zones", kind ? kind : piece->entity->id);
  guint count = fray_value_length (cards);
  const char *name = row ? fray_value_name (row) : piece->entity->id;
  FrayBox box = piece->box;
  const FrayEntity *shown = NULL;
  guint latest = 0;

  /* A face-up pile shows the card that came last, whichever end it went to. */
  gboolean is_face_up = g_strcmp0 (fray_value_get_string (row, "visible"), "nobody") != 0;
  FRAY_VALUE_EACH (id, is_face_up ? cards : NULL) {
    const FrayEntity *card = fray_replay_target (state.replay, fray_value_string (id));
    guint came = 0;
    fray_state_read (state, &card->aspects[FRAY_ASPECT_PLACE], &came);
    if (!shown || came > latest) {
      shown = card;
      latest = came;
    }
  }
  if (count == 0)
    fray_paint_outline (brush->cr, box, 4, fray_color_fade (brush->palette->ink, 0.3), 1);
  if (count > 1)
    fray_paint_fill (brush->cr, (FrayBox){ box.x + 2, box.y + 2, box.width, box.height }, 4,
                     (FrayColor){ 0, 0, 0, 0.3 });
  if (!brush->scene->is_table) {
    draw_pile_size (brush, name, count, is_face_up, box);
    return;
  }
  if (count > 0)
    draw_card (brush, shown, box, FALSE);
  draw_pile_tag (brush, name, count, box);
}

void
fray_card_draw (const FrayBrush *brush, const FrayPiece *piece)
{
  if (piece->kind == FRAY_PIECE_PILE)
    draw_pile (brush, piece);
  else if (piece->kind == FRAY_PIECE_ICON)
    draw_icon (brush, piece);
  else
    draw_card (brush, piece->entity, piece->box, piece->strong);
}
