/* The card has a row for each fighter: its health, with what is at stake shaded by how likely it is to go,
 * and its chances in words. */
#include "draw/stage/fray-forecast-draw.h"

#include "draw/paint/fray-emblem.h"
#include "replay/fray-words.h"

#include <glib/gi18n.h>
#include <math.h>

#define LEAST_WIDTH 190
#define MOST_WIDTH 330
#define PADDING 8
#define HEAD 22
#define ROW 44
#define EMBLEM 34
#define CERTAIN (1 - 1e-9)

/* Nothing that may fail is "100%", and nothing that may happen is "0%". */
static char *
word_chance (const FrayForecast *forecast, double chance)
{
  double percent = round (chance * 100);

  if (chance > 0 && chance < CERTAIN)
    percent = CLAMP (percent, 1, 99);
  return g_strdup_printf ("%s%.0f%%", forecast->is_exact ? "" : "~", percent);
}

/* "6–9", of the changes that have the sign of @sign; NULL if none has. */
static char *
word_range (const FrayProspect *prospect, int sign)
{
  char low[G_ASCII_DTOSTR_BUF_SIZE], high[G_ASCII_DTOSTR_BUF_SIZE];
  double least = G_MAXDOUBLE, most = 0;

  for (guint i = 0; i < prospect->changes->len; i++) {
    double amount = g_array_index (prospect->changes, FrayHealthChange, i).amount * sign;

    if (amount > 0) {
      least = MIN (least, amount);
      most = MAX (most, amount);
    }
  }
  if (most == 0)
    return NULL;
  if (least == most)
    return g_strdup (fray_number_show (most, high));
  return g_strdup_printf ("%s–%s", fray_number_show (least, low), fray_number_show (most, high));
}

/* Takes @value, and does nothing if that is NULL. */
static void
append_figure (GString *text, const char *name, char *value)
{
  if (value)
    g_string_append_printf (text, "%s%s %s", text->len > 0 ? " · " : "", name, value);
  g_free (value);
}

static char *
word_prospect (const FrayForecast *forecast, const FrayProspect *prospect, const FrayReplay *replay)
{
  GString *text = g_string_new (NULL);

  if (prospect->is_attacked)
    append_figure (text, C_ ("forecast", "Is hit"), word_chance (forecast, prospect->hit));
  append_figure (text, C_ ("forecast", "Damage"), word_range (prospect, -1));
  append_figure (text, C_ ("forecast", "Healing"), word_range (prospect, 1));
  if (prospect->is_attacked || prospect->fall > 0)
    append_figure (text, C_ ("forecast", "Falls"), word_chance (forecast, prospect->fall));
  for (guint i = 0; i < prospect->effects->len; i++) {
    const FrayLikelyEffect *effect = &g_array_index (prospect->effects, FrayLikelyEffect, i);

    append_figure (text, fray_replay_name (replay, "effects", effect->id),
                   word_chance (forecast, effect->chance));
  }
  return g_string_free (text, FALSE);
}

/* Those of fighters that @state has, with something to say. One that the answer would create is not yet
 * there.
 */
static GPtrArray *
list_prospects (const FrayForecast *forecast, FrayState state)
{
  GPtrArray *listed = g_ptr_array_new ();

  for (guint i = 0; i < forecast->prospects->len; i++) {
    FrayProspect *prospect = forecast->prospects->pdata[i];
    const FrayEntity *fighter = fray_replay_target (state.replay, prospect->fighter);
    g_autofree char *words = word_prospect (forecast, prospect, state.replay);

    if (fighter && fighter->kind == FRAY_ENTITY_FIGHTER && fighter->born <= state.seq && *words)
      g_ptr_array_add (listed, prospect);
  }
  return listed;
}

char *
fray_forecast_describe (const FrayForecast *forecast, FrayState state)
{
  g_autoptr (GPtrArray) prospects = list_prospects (forecast, state);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < prospects->len; i++) {
    const FrayProspect *prospect = prospects->pdata[i];
    g_autofree char *name = fray_words_target (state, prospect->fighter);
    g_autofree char *words = word_prospect (forecast, prospect, state.replay);

    if (i > 0)
      g_string_append_c (text, '\n');
    g_string_append_printf (text, _ ("%s: %s"), name, words);
  }
  return g_string_free (text, FALSE);
}

/* Fills the part of @bar from the health @from to @to. */
static void
fill_span (cairo_t *cr, FrayBox bar, double maximum, double from, double to, FrayColor color)
{
  double left = CLAMP (MIN (from, to) / maximum, 0, 1), right = CLAMP (MAX (from, to) / maximum, 0, 1);

  fray_paint_fill (cr, (FrayBox){ bar.x + left * bar.width, bar.y, (right - left) * bar.width, bar.height },
                   0, color);
}

static void
draw_stakes (const FrayBrush *brush, const FrayProspect *prospect, double health, double maximum, FrayBox bar)
{
  const GArray *changes = prospect->changes;
  FrayColor track = fray_color_mix (brush->palette->paper, brush->palette->ink, 0.18);
  FrayColor kept = fray_color_from_hex (0x26a269);
  double chance = 0;

  cairo_save (brush->cr);
  fray_paint_round (brush->cr, bar, 3);
  cairo_clip (brush->cr);
  fray_paint_fill (brush->cr, bar, 0, track);
  fill_span (brush->cr, bar, maximum, 0, health, kept);
  /* From the greatest loss to the least, each more likely to be reached than the last. */
  for (guint i = 0; i < changes->len && g_array_index (changes, FrayHealthChange, i).amount < 0; i++) {
    chance += g_array_index (changes, FrayHealthChange, i).chance;
    fill_span (brush->cr, bar, maximum, health + g_array_index (changes, FrayHealthChange, i).amount, health,
               fray_color_mix (fray_color_from_hex (0xf9d45c), fray_color_from_hex (0xe01b24), chance));
  }
  chance = 0;
  for (guint i = changes->len; i > 0 && g_array_index (changes, FrayHealthChange, i - 1).amount > 0; i--) {
    chance += g_array_index (changes, FrayHealthChange, i - 1).chance;
    fill_span (brush->cr, bar, maximum, health,
               health + g_array_index (changes, FrayHealthChange, i - 1).amount,
               fray_color_mix (track, fray_color_from_hex (0x57e389), 0.3 + 0.7 * chance));
  }
  cairo_restore (brush->cr);
}

static FrayTextStyle
get_words_style (const FrayBrush *brush)
{
  return (FrayTextStyle){ 11, brush->palette->ink };
}

static void
draw_row (const FrayBrush *brush, const FrayForecast *forecast, const FrayProspect *prospect, FrayBox row)
{
  FrayState state = brush->scene->state;
  const FrayEntity *fighter = fray_replay_target (state.replay, prospect->fighter);
  FrayEmblem emblem = fray_emblem_of_fighter (state, fighter, brush->portraits);
  const char *stat = fray_replay_health (state.replay);
  double maximum = stat ? fray_value_number (fray_state_maximum (state, fighter, stat), 0) : 0;
  g_autofree char *name = fray_words_target (state, fighter->id);
  g_autofree char *words = word_prospect (forecast, prospect, state.replay);
  FrayBox line = { row.x + EMBLEM + 6, row.y + 1, row.width - EMBLEM - 6, 16 };
  double health = 0;

  fray_emblem_draw (brush->cr, NULL, &emblem,
                    (FrayBox){ row.x, row.y + (ROW - EMBLEM) / 2.0, EMBLEM, EMBLEM });
  fray_paint_text (brush->cr, brush->layout, words, (FrayBox){ line.x, row.y + 26, line.width, 16 },
                   get_words_style (brush));
  if (maximum > 0 && fray_value_to_number (fray_state_stat (state, fighter, stat), &health)) {
    char left[G_ASCII_DTOSTR_BUF_SIZE], most[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *figures =
      g_strdup_printf ("%s/%s", fray_number_show (health, left), fray_number_show (maximum, most));

    draw_stakes (brush, prospect, health, maximum, (FrayBox){ line.x, row.y + 18, line.width, 7 });
    line.width -= fray_paint_text (brush->cr, brush->layout, figures, line,
                                   (FrayTextStyle){ 11, brush->palette->ink, FALSE, 1 }) +
                  6;
  }
  fray_paint_text (brush->cr, brush->layout, name, line, (FrayTextStyle){ 12, brush->palette->ink, TRUE });
}

static double
choose_width (const FrayBrush *brush, const FrayForecast *forecast, const GPtrArray *prospects)
{
  double width = LEAST_WIDTH;

  for (guint i = 0; i < prospects->len; i++) {
    g_autofree char *words = word_prospect (forecast, prospects->pdata[i], brush->scene->state.replay);

    width = MAX (width, fray_paint_measure (brush->layout, words, get_words_style (brush), G_MAXINT, 0) +
                          EMBLEM + 2 * PADDING + 10);
  }
  return MIN (width, MIN (MOST_WIDTH, brush->scene->box.width - 8));
}

/* Beside @subject where there is more room or, if that is too little, above it or below. */
static FrayBox
place_card (FrayBox card, FrayBox subject, FrayBox room)
{
  double left = subject.x - room.x, right = room.x + room.width - subject.x - subject.width;
  double above = subject.y - room.y, below = room.y + room.height - subject.y - subject.height;

  if (MAX (left, right) >= card.width || MAX (above, below) < card.height) {
    card.x = left > right ? subject.x - card.width : subject.x + subject.width;
    card.y = subject.y + (subject.height - card.height) / 2;
  } else {
    card.x = subject.x + (subject.width - card.width) / 2;
    card.y = above > below ? subject.y - card.height : subject.y + subject.height;
  }
  card.x = round (MAX (MIN (card.x, room.x + room.width - card.width), room.x));
  card.y = round (MAX (MIN (card.y, room.y + room.height - card.height), room.y));
  return card;
}

void
fray_forecast_draw (const FrayBrush *brush, const FrayForecast *forecast, const char *title, FrayBox subject)
{
  const FrayPalette *palette = brush->palette;
  g_autoptr (GPtrArray) prospects = list_prospects (forecast, brush->scene->state);
  FrayBox room = fray_box_inset (brush->scene->box, 4);
  guint count = MIN (prospects->len, (guint) MAX ((room.height - HEAD - PADDING - 20) / ROW, 1));

  if (count == 0)
    return;
  room.height -= 20; /* The strip at the foot. */
  FrayBox card =
    place_card ((FrayBox){ 0, 0, choose_width (brush, forecast, prospects), HEAD + count * ROW + PADDING },
                fray_box_inset (subject, -PADDING), room);
  FrayBox line = { card.x + PADDING, card.y + 3, card.width - 2 * PADDING, HEAD - 2 };

  fray_paint_fill (brush->cr, (FrayBox){ card.x - 1, card.y + 1, card.width + 2, card.height + 2 }, 10,
                   (FrayColor){ 0, 0, 0, 0.28 });
  fray_paint_fill (brush->cr, card, 9,
                   fray_color_mix (palette->paper, palette->ink, palette->dark ? 0.08 : 0));
  fray_paint_outline (brush->cr, card, 9,
                      fray_color_fade (palette->ink, fray_palette_strength (palette, 0.3)), 1);
  if (count < prospects->len) {
    g_autofree char *more = g_strdup_printf ("+%u", prospects->len - count);
    line.width -=
      fray_paint_text (brush->cr, brush->layout, more, line, (FrayTextStyle){ 11, palette->ink, FALSE, 1 });
  }
  fray_paint_text (brush->cr, brush->layout, title, line, (FrayTextStyle){ 12, palette->accent, TRUE });
  for (guint i = 0; i < count; i++)
    draw_row (brush, forecast, prospects->pdata[i],
              (FrayBox){ card.x + PADDING, card.y + HEAD + 2 + i * ROW, card.width - 2 * PADDING, ROW });
}
