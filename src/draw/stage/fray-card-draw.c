/* Cards look the same in light and dark, as paper ones do. Their size decides how much they say. */
#include "draw/stage/fray-piece-draw.h"

#include "replay/fray-words.h"

#define FACE 0xfdf9ee
#define INK 0x2b2620
#define BACK 0x7a2e35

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

static void
draw_face (const FrayBrush *brush, const FrayEntity *card, const char *kind, FrayBox box, gboolean tinted)
{
  FrayState state = brush->scene->state;
  const char *name = fray_replay_name (state.replay, "cards", kind);
  g_autofree char *marks = fray_words_card_marks (state, card);
  FrayTextStyle mark_style = { box.height > 50 ? 13 : 9, color_marks (state, card), TRUE };
  FrayTextStyle name_style = { 9, fray_color_from_hex (INK) };
  FrayColor tint = fray_color_nth (g_str_hash (kind) % 32);

  fray_paint_fill (
    brush->cr, box, 4,
    fray_color_mix (fray_color_from_hex (FACE), fray_color_from_hex (0x9fc0e8), tinted ? 0.25 : 0));
  if (box.height < 22) {
    double taken = fray_paint_text (brush->cr, brush->layout, marks,
                                    (FrayBox){ box.x + 3, box.y, box.width - 4, box.height }, mark_style);
    fray_paint_text (brush->cr, brush->layout, name,
                     (FrayBox){ box.x + taken + 5, box.y, box.width - taken - 6, box.height }, name_style);
    return;
  }
  FrayBox top = { box.x + 3, box.y + 1, box.width - 4, mark_style.size + 4 };
  FrayBox body = { box.x + 2, top.y + top.height, box.width - 4, box.height - top.height - 3 };
  fray_paint_fill (brush->cr, body, 3, fray_color_fade (tint, 0.22));
  fray_paint_text (brush->cr, brush->layout, marks, top, mark_style);
  name_style = (FrayTextStyle){ box.height > 50 ? 13 : 9, name_style.color, box.height > 50, 0.5 };
  while (name_style.size > 9 && fray_paint_measure (brush->layout, name, name_style, G_MAXINT, 0) >
                                  body.width * (strchr (name, ' ') ? 1.4 : 1))
    name_style = (FrayTextStyle){ name_style.size - 1, name_style.color, name_style.size > 11, 0.5 };
  name_style.wrap = box.height > 50;
  fray_paint_text (brush->cr, brush->layout, name, body, name_style);
}

static void
draw_card (const FrayBrush *brush, const FrayEntity *card, FrayBox box, gboolean tinted)
{
  const char *kind =
    fray_value_get_string (fray_state_get (brush->scene->state, card, FRAY_ASPECT_LOOK), "kind");

  if (kind)
    draw_face (brush, card, kind, box, tinted);
  else
    draw_back (brush->cr, box);
  fray_paint_outline (brush->cr, box, 4, (FrayColor){ 0, 0, 0, 0.35 }, 1);
}

static void
draw_pile (const FrayBrush *brush, const FrayPiece *piece)
{
  FrayState state = brush->scene->state;
  FrayValue *cards = fray_state_get (state, piece->entity, FRAY_ASPECT_CARDS);
  const char *kind = fray_value_get_string (piece->entity->value, "kind");
  FrayValue *row = fray_replay_look_up (state.replay, "zones", kind ? kind : piece->entity->id);
  guint count = fray_value_length (cards);
  g_autofree char *text = g_strdup_printf ("%s %u", row ? fray_value_name (row) : piece->entity->id, count);
  FrayBox box = piece->box;
  FrayBox tag = { box.x - 3, box.y + box.height - 14, box.width + 6, 15 };
  FrayTextStyle style = { 9, { 1, 1, 1, 1 }, TRUE, 0.5 };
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
  if (count > 0)
    draw_card (brush, shown, box, FALSE);
  if (fray_paint_measure (brush->layout, text, style, G_MAXINT, 0) > tag.width)
    g_snprintf (text, strlen (text) + 1, "%u", count);
  fray_paint_fill (brush->cr, tag, 7, (FrayColor){ 0.1, 0.1, 0.12, 0.85 });
  fray_paint_text (brush->cr, brush->layout, text, tag, style);
}

void
fray_card_draw (const FrayBrush *brush, const FrayPiece *piece)
{
  if (piece->kind == FRAY_PIECE_PILE)
    draw_pile (brush, piece);
  else
    draw_card (brush, piece->entity, piece->box, piece->strong);
}
