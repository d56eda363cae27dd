/* One player's hand against a line of enemies, as in a deck-builder. The hand lies along the bottom, between
 * its piles. Above it stand its side, on the left, and everyone else, on the right.
 *
 * A plain scene has a roster, then a line with the piles, and then the cards, which are wide for their text.
 */
#include "draw/stage/fray-scene-cards.h"

#include <math.h>

#define GAP 8
#define ICON 28
#define TALLEST_CARD 190
#define NARROWEST_CARD 56
#define WIDEST_FIGHTER 170
#define WIDEST_BOSS 230
#define MOST_WITH_FALLEN 4 /* In a longer line, the fallen make room. */
#define MAX_SHOWN 32       /* In one line. */
/* In a plain scene. */
#define ROSTER_HEIGHT 76
#define PILES_HEIGHT 20
#define WIDEST_PILE 120
#define IDEAL_CARD_WIDTH 125
#define IDEAL_CARD_HEIGHT 54

static gboolean
has_cards (const FrayScene *scene, const FrayEntity *fighter)
{
  const GPtrArray *zones = fray_replay_entities (scene->state.replay, FRAY_ENTITY_ZONE);

  for (guint i = 0; i < zones->len; i++) {
    const FrayEntity *zone = zones->pdata[i];
    if (zone->owner == fighter && fray_value_length (fray_state_get (scene->state, zone, FRAY_ASPECT_CARDS)))
      return TRUE;
  }
  return FALSE;
}

/* Whose hand is shown: one who has cards, if possible of the side @near, and then if possible the actor. */
static const FrayEntity *
find_player (const FrayScene *scene, const char *near)
{
  const GPtrArray *fighters = fray_replay_entities (scene->state.replay, FRAY_ENTITY_FIGHTER);
  const char *actor = fray_scene_get_actor (scene);
  const FrayEntity *best = NULL;
  int best_score = -1;

  for (guint i = 0; i < fighters->len && i < 2 * MAX_SHOWN; i++) {
    const FrayEntity *fighter = fighters->pdata[i];
    gboolean is_near = near ? g_str_equal (fighter->owner->id, near) : fighter->owner->index == 0;
    int score = 4 * has_cards (scene, fighter) + 2 * is_near + (g_strcmp0 (fighter->id, actor) == 0);

    if (fighter->born <= scene->state.seq && score > best_score) {
      best = fighter;
      best_score = score;
    }
  }
  return best;
}

static gboolean
is_at (const FrayScene *scene, const FrayEntity *fighter, const char *place)
{
  return g_str_equal (fray_state_place (scene->state, fighter), place);
}

/* The fighters of @side, or else of all the other sides. */
static GPtrArray *
list_line (const FrayScene *scene, const FrayEntity *side, gboolean others)
{
  const GPtrArray *fighters = fray_replay_entities (scene->state.replay, FRAY_ENTITY_FIGHTER);
  GPtrArray *line = g_ptr_array_new ();

  for (guint i = 0; i < fighters->len; i++) {
    const FrayEntity *fighter = fighters->pdata[i];
    if ((fighter->owner != side) == others &&
        (is_at (scene, fighter, "field") || is_at (scene, fighter, "fallen")))
      g_ptr_array_add (line, (gpointer) fighter);
  }
  for (guint i = line->len; i > 0 && line->len > MOST_WITH_FALLEN; i--)
    if (is_at (scene, line->pdata[i - 1], "fallen"))
      g_ptr_array_remove_index (line, i - 1);
  g_ptr_array_set_size (line, (int) MIN (line->len, MAX_SHOWN));
  return line;
}

static double
wanted_width (const FrayScene *scene, const FrayEntity *fighter)
{
  return GAP + (fray_scene_is_boss (scene, fighter) ? WIDEST_BOSS : WIDEST_FIGHTER);
}

static double
measure_line (const FrayScene *scene, const GPtrArray *line)
{
  double width = 0;

  for (guint i = 0; i < line->len; i++)
    width += wanted_width (scene, line->pdata[i]);
  return width;
}

/* Stands them side by side from the left of @area, at @scale times the width that they want. */
static void
lay_line (FrayScene *scene, const GPtrArray *line, FrayBox area, double scale, gboolean faces_left)
{
  for (guint i = 0; i < line->len; i++) {
    double width = wanted_width (scene, line->pdata[i]) * scale;
    FrayBox box = { round (area.x + GAP * scale / 2), area.y, floor (width - GAP * scale), area.height };

    fray_scene_add (scene, FRAY_PIECE_FIGHTER, box, line->pdata[i], NULL)->align = faces_left;
    area.x += width;
  }
}

/* Returns the space between the two lines. */
static FrayBox
lay_fighters (FrayScene *scene, const FrayEntity *side, FrayBox area, double least_between)
{
  g_autoptr (GPtrArray) left = list_line (scene, side, FALSE);
  g_autoptr (GPtrArray) right = list_line (scene, side, TRUE);
  double left_width = measure_line (scene, left);
  double right_width = measure_line (scene, right);
  double scale = CLAMP ((area.width - least_between) / MAX (left_width + right_width, 1), 0.05, 1);
  double spare = area.width - (left_width + right_width) * scale;
  double margin = MAX (spare - least_between, 0) * 0.3;
  FrayBox between = { area.x + margin + left_width * scale, area.y, spare - 2 * margin, area.height };

  area.x += margin;
  lay_line (scene, left, area, scale, FALSE);
  area.x = between.x + between.width;
  lay_line (scene, right, area, scale, TRUE);
  return between;
}

/* Adds a piece, with no box yet, for each stat of @player that shows as an orb. Returns the index of the
 * first. */
static guint
add_orbs (FrayScene *scene, const FrayEntity *player)
{
  guint first = scene->pieces->len;

  for (guint i = 0; i < player->stats->len; i++) {
    const FrayTrack *track = player->stats->pdata[i];
    if (g_str_equal (fray_replay_stat_show (scene->state.replay, player, track->id), "orb") &&
        fray_value_kind (fray_state_read (scene->state, track, NULL)) == FRAY_VALUE_NUMBER)
      fray_scene_add (scene, FRAY_PIECE_GAUGE, (FrayBox){ 0 }, player, g_strdup (track->id))->strong = TRUE;
  }
  return first;
}

/* From the top of @column. */
static void
lay_orbs (FrayScene *scene, const FrayEntity *player, FrayBox column)
{
  guint first = add_orbs (scene, player);
  double side = MIN (column.width, column.height);

  column.height = floor (MIN (side, column.width / MAX (scene->pieces->len - first, 1)));
  fray_scene_spread (scene, first, column, column.height, 0.5);
}

/* The first pile is at the left of @band, below the orbs. The others are at its right, one above another. */
static void
lay_piles (FrayScene *scene, const FrayEntity *player, FrayBox band, double width)
{
  g_autoptr (GPtrArray) piles = fray_scene_list_zones (scene, player, "pile");

  g_ptr_array_extend_and_steal (piles, fray_scene_list_zones (scene, NULL, "pile"));
  double pitch = (band.height + GAP) / MAX (piles->len - 1.0, 2);
  for (guint i = 0; i < piles->len && pitch > 2 * GAP; i++) {
    FrayBox box = { band.x, 0, width, floor (pitch - GAP) };
    box.y = round (band.y + band.height - box.height);
    if (i > 0) {
      box.x += band.width - width;
      box.y -= round ((i - 1) * pitch);
    }
    fray_scene_add (scene, FRAY_PIECE_PILE, box, piles->pdata[i], NULL);
  }
  lay_orbs (scene, player, (FrayBox){ band.x, band.y, width, (band.height - GAP) / 2 });
}

/* At the right of the strip along the top, or below it if the turn order is there. */
static void
lay_icons (FrayScene *scene, const FrayEntity *player, FrayBox area)
{
  FrayBox strip = { area.x + area.width * 0.6, 3, area.width * 0.4 - 2, ICON };

  for (guint i = 0; i < scene->pieces->len; i++)
    if (g_array_index (scene->pieces, FrayPiece, i).kind == FRAY_PIECE_TOKEN)
      strip.y = area.y;

  guint first = fray_scene_add_cards (scene, player, "icons");
  fray_scene_add_cards (scene, NULL, "icons");
  fray_scene_spread (scene, first, strip, ICON, 1);

  /* The round's words leave them room. */
  for (guint i = 0; first < scene->pieces->len && i < first; i++) {
    FrayPiece *piece = &g_array_index (scene->pieces, FrayPiece, i);
    if (piece->kind == FRAY_PIECE_CAPTION && piece->box.y == strip.y)
      piece->box.width = g_array_index (scene->pieces, FrayPiece, first).box.x - piece->box.x - 2;
  }
}

/* Cards grow narrower so that none covers another. Those that would be too narrow lie small, in two rows. */
static void
fit_cards (FrayScene *scene, guint first, FrayBox area)
{
  guint count = scene->pieces->len - first;
  double width = MIN (floor (area.width / MAX (count, 1)) - 3, floor (area.height * FRAY_CARD_SHAPE));

  if (width >= NARROWEST_CARD || count < 3) {
    fray_scene_spread (scene, first, area, MAX (width, 1), 0.5);
    return;
  }
  guint across = (count + 1) / 2;
  double pitch = MIN (area.width / across, area.height / 2);
  for (guint i = 0; i < count; i++) {
    guint row = i / across;
    g_array_index (scene->pieces, FrayPiece, first + i).box =
      (FrayBox){ round (area.x + (area.width - across * pitch) / 2 + i % across * pitch),
                 round (area.y + row * area.height / 2), MAX (floor (pitch) - 3, 1),
                 floor (area.height / 2) - 3 };
  }
}

/* The orbs and then the piles, in one line. */
static void
lay_plain_piles (FrayScene *scene, const FrayEntity *player, FrayBox line)
{
  g_autoptr (GPtrArray) piles = fray_scene_list_zones (scene, player, "pile");
  guint first = add_orbs (scene, player);
  double taken = (scene->pieces->len - first) * (line.height + GAP);

  fray_scene_spread (scene, first, line, line.height, 0);
  line.x += taken;
  line.width -= taken;
  first = scene->pieces->len;
  g_ptr_array_extend_and_steal (piles, fray_scene_list_zones (scene, NULL, "pile"));
  for (guint i = 0; i < piles->len; i++)
    fray_scene_add (scene, FRAY_PIECE_PILE, (FrayBox){ 0 }, piles->pdata[i], NULL);
  fray_scene_spread (scene, first, fray_box_inset (line, 1),
                     CLAMP (floor (line.width / MAX (piles->len, 1)) - 5, 1, WIDEST_PILE), 0);
}

/* The pieces from @first on, in the grid whose cells are nearest to the ideal. */
static void
fit_plain_cards (FrayScene *scene, guint first, FrayBox area)
{
  guint count = scene->pieces->len - first, columns = 1;
  double best_score = 0;

  for (guint tried = 1; tried <= count; tried++) {
    double score = MIN (area.width / tried / IDEAL_CARD_WIDTH,
                        area.height / ceil ((double) count / tried) / IDEAL_CARD_HEIGHT);
    if (score > best_score) {
      columns = tried;
      best_score = score;
    }
  }
  double width = MIN (area.width / columns, 1.5 * IDEAL_CARD_WIDTH);
  double height = MIN (area.height / MAX (ceil ((double) count / columns), 1), 1.5 * IDEAL_CARD_HEIGHT);
  for (guint i = 0; i < count; i++) {
    guint row = i / columns;
    g_array_index (scene->pieces, FrayPiece, first + i).box =
      (FrayBox){ round (area.x + i % columns * width), round (area.y + row * height),
                 MAX (floor (width) - 2, 1), MAX (floor (height) - 2, 1) };
  }
}

/* Returns FALSE, with nothing done, if the fighters do not fit. */
static gboolean
lay_plain_hand (FrayScene *scene, const FrayEntity *player, FrayBox area)
{
  double most = area.height - FRAY_LEAST_HAND_HEIGHT;
  FrayBox field = { area.x, area.y, area.width, MIN (ROSTER_HEIGHT, most) };

  if (!fray_scene_lay_roster (scene, field)) {
    field.height = most;
    if (!fray_scene_lay_roster (scene, field))
      return FALSE;
  }
  lay_icons (scene, player, area);
  FrayBox line = { area.x + 2, field.y + field.height, area.width - 2, PILES_HEIGHT };
  lay_plain_piles (scene, player, line);

  /* The cards that are being played, or are on offer, come after the hand. */
  guint first = fray_scene_add_cards (scene, player, "hand");
  const GPtrArray *fighters = fray_replay_entities (scene->state.replay, FRAY_ENTITY_FIGHTER);
  guint in_hand = scene->pieces->len;
  for (guint i = 0; i < fighters->len && i < 2 * MAX_SHOWN; i++)
    fray_scene_add_cards (scene, fighters->pdata[i], "row");
  fray_scene_add_cards (scene, NULL, "row");
  for (guint i = first; i < scene->pieces->len; i++)
    g_array_index (scene->pieces, FrayPiece, i).strong = i >= in_hand;
  double top = line.y + line.height + 3;
  fit_plain_cards (scene, first, (FrayBox){ line.x, top, line.width, area.y + area.height - top });
  return TRUE;
}

void
fray_scene_lay_hand (FrayScene *scene, FrayBox area, const char *near)
{
  const FrayEntity *player = find_player (scene, near);
  double card = round (MIN (MIN (area.height * 0.41, area.width * 0.27), TALLEST_CARD));
  double pile = round (MAX (card * 0.44, 24));
  FrayBox band = { area.x + 2, area.y + area.height - card - 2, area.width - 6, card };
  FrayBox hand = { band.x + pile + GAP + 4, band.y, band.width - 2 * (pile + GAP + 4), card };
  FrayBox field = { area.x, area.y, area.width, area.height - card - GAP - 6 };
  double played = round (MIN (card * 0.85, field.height));

  if (!player || (scene->is_plain && lay_plain_hand (scene, player, area)))
    return;
  FrayBox between = lay_fighters (scene, player->owner, field, played * FRAY_CARD_SHAPE * 0.7);
  lay_icons (scene, player, area);
  lay_piles (scene, player, band, pile);

  /* Cards that nobody owns, such as rewards, take the hand's place while that is empty. */
  guint first = fray_scene_add_cards (scene, player, "hand");
  gboolean is_hand_empty = first == scene->pieces->len;
  if (is_hand_empty)
    fray_scene_add_cards (scene, NULL, "row");
  fit_cards (scene, first, hand);

  const GPtrArray *fighters = fray_replay_entities (scene->state.replay, FRAY_ENTITY_FIGHTER);
  first = scene->pieces->len;
  for (guint i = 0; i < fighters->len && i < 2 * MAX_SHOWN; i++)
    fray_scene_add_cards (scene, fighters->pdata[i], "row");
  if (!is_hand_empty)
    fray_scene_add_cards (scene, NULL, "row");
  double width = round (played * FRAY_CARD_SHAPE);
  double overhang = MAX (width - between.width, 0) / 2;
  fray_scene_spread (scene, first,
                     (FrayBox){ between.x - overhang, round (field.y + (field.height - played) * 0.3),
                                between.width + 2 * overhang, played },
                     width, 0.5);
}
