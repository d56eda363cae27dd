/* A card table. One seat is at the near edge with its hand spread beside it; the others go round
 * anticlockwise. The middle holds the zones that nobody owns, and the pending chain. Where seats round a
 * table would be too small for their figures, and in a plain scene, they stand in a grid with the middle
 * below.
 */
#include "draw/stage/fray-scene-cards.h"

#include "replay/fray-words.h"

#include <math.h>

#define GAP 4
#define FIGURE 50 /* The height of a seat's fighter, where there is room. */
#define STRIP 15  /* That of a card lying before a seat. */
#define LINK 21
/* The least seat that shows a name, and a bar with its figures. */
#define LEAST_SEAT_WIDTH 114
#define LEAST_SEAT_HEIGHT (FIGURE + 6)
#define LEAST_TABLE_WIDTH 460
#define LEAST_MIDDLE (2 * LINK) /* Below a grid. */
#define MOST_MIDDLE (4 * LINK)

/* Lays the pieces from @first on, and then the cards that lie before @fighter, as strips. */
static void
lay_strips (FrayScene *scene, const FrayEntity *fighter, guint first, FrayBox area)
{
  g_autoptr (GPtrArray) piles = fray_scene_list_zones (scene, fighter, "pile");

  fray_scene_add_cards (scene, fighter, "row");
  fray_scene_add_cards (scene, fighter, "icons");
  for (guint i = 0; i < piles->len; i++)
    if (fray_value_length (fray_state_get (scene->state, piles->pdata[i], FRAY_ASPECT_CARDS)) > 0)
      fray_scene_add (scene, FRAY_PIECE_PILE, (FrayBox){ 0 }, piles->pdata[i], NULL);

  guint count = scene->pieces->len - first;
  guint rows = MAX ((guint) ((area.height + 1) / (STRIP + 1)), 1);
  guint columns = MAX ((count + rows - 1) / rows, 1);
  for (guint i = 0; i < count; i++) {
    guint row = i / columns;
    g_array_index (scene->pieces, FrayPiece, first + i).box =
      (FrayBox){ round (area.x + i % columns * area.width / columns), area.y + row * (STRIP + 1),
                 floor (area.width / columns) - 1, STRIP };
  }
}

/* With @hand, the hand is spread there; otherwise it is small and within the seat. */
static void
lay_seat (FrayScene *scene, const FrayEntity *fighter, FrayBox box, const FrayBox *hand)
{
  FrayBox inner = fray_box_inset (box, 3);
  double figure = MIN (FIGURE, inner.height);
  double rest = inner.height - figure - 2;
  double held = hand ? 0 : CLAMP (rest - STRIP - 2, MIN (rest, 14), 34);

  fray_scene_add (scene, FRAY_PIECE_PANEL, box, fighter, NULL);
  fray_scene_add (scene, FRAY_PIECE_FIGHTER, (FrayBox){ inner.x, inner.y, inner.width, figure }, fighter,
                  NULL);
  if (hand)
    fray_scene_spread (scene, fray_scene_add_cards (scene, fighter, "hand"), *hand,
                       round (hand->height * FRAY_CARD_SHAPE), 0);
  else if (held > 6)
    fray_scene_spread (scene, fray_scene_add_cards (scene, fighter, "hand"),
                       (FrayBox){ inner.x + 1, inner.y + figure + 1, inner.width - 2, held },
                       MAX (round (held * 1.1), 18), 0);
  if (rest - held >= STRIP)
    lay_strips (scene, fighter, scene->pieces->len,
                (FrayBox){ inner.x + 1, inner.y + figure + held + 3, inner.width - 1, rest - held - 1 });
}

/* The open actions, the latest on top. */
static void
lay_chain (FrayScene *scene, FrayBox area)
{
  const FrayReplay *replay = scene->state.replay;
  guint room = (guint) MAX (area.height / LINK, 1);
  guint count = 0;

  for (guint index = scene->beat->action; index != FRAY_NO_INDEX && count < room;
       index = (guint) fray_replay_action (replay, index)->parent) {
    const FrayAction *action = fray_replay_action (replay, index);
    if (!fray_log_heads (action))
      continue;
    FrayBox box = { area.x + count * 3, area.y + count * LINK, area.width - count * 6, LINK - 1 };
    fray_scene_add (scene, FRAY_PIECE_LINK, box,
                    fray_replay_target (replay, fray_value_get_string (action->value, "actor")),
                    fray_words_action (replay, index))
      ->strong = count == 0;
    count++;
  }
}

static void
lay_middle (FrayScene *scene, FrayBox area)
{
  g_autoptr (GPtrArray) piles = fray_scene_list_zones (scene, NULL, "pile");
  double height = round (CLAMP (area.height * 0.42, 44, 92));
  double width = round (height * FRAY_CARD_SHAPE);
  double x = area.x;

  for (guint i = 0; i < piles->len && x + width < area.x + area.width; i++) {
    fray_scene_add (scene, FRAY_PIECE_PILE, (FrayBox){ x, area.y, width, height }, piles->pdata[i], NULL);
    x += width + 8;
  }
  guint first = fray_scene_add_cards (scene, NULL, "row");
  fray_scene_add_cards (scene, NULL, "hand");
  fray_scene_add_cards (scene, NULL, "icons");
  fray_scene_spread (scene, first, (FrayBox){ x + 6, area.y, area.x + area.width - x - 6, height }, width, 0);
  lay_chain (scene, (FrayBox){ area.x, area.y + height + 8, area.width, area.height - height - 8 });
}

static GPtrArray *
list_seated (const FrayScene *scene, const char *near)
{
  const GPtrArray *fighters = fray_replay_entities (scene->state.replay, FRAY_ENTITY_FIGHTER);
  GPtrArray *seated = g_ptr_array_new ();
  guint first = 0;

  for (guint i = fighters->len; i > 0; i--)
    if (g_strcmp0 (((const FrayEntity *) fighters->pdata[i - 1])->owner->id, near) == 0)
      first = i - 1;
  for (guint i = 0; i < fighters->len && seated->len < 64; i++) {
    const FrayEntity *fighter = fighters->pdata[(first + i) % fighters->len];
    if (fighter->born <= scene->state.seq)
      g_ptr_array_add (seated, (gpointer) fighter);
  }
  return seated;
}

/* How many of the @others sit down each side of the table. The rest sit across from the near seat. */
static guint
count_seats_beside (guint others)
{
  if (others < 3)
    return 0;
  /* Six sit two to an edge. */
  if (others == 6)
    return 2;
  return (others + 1) / 4;
}

/* A seat of the grid. All its cards are strips, below its fighter. */
static void
lay_cell (FrayScene *scene, const FrayEntity *fighter, FrayBox box)
{
  FrayBox figure = { box.x + 3, box.y + 1, box.width - 6, MIN (FIGURE, box.height - 2) };
  FrayBox cards = { figure.x, figure.y + figure.height, figure.width, box.height - figure.height - 3 };

  fray_scene_add (scene, FRAY_PIECE_PANEL, box, fighter, NULL);
  fray_scene_add (scene, FRAY_PIECE_FIGHTER, figure, fighter, NULL);
  lay_strips (scene, fighter, fray_scene_add_cards (scene, fighter, "hand"), cards);
}

/* The piles, and beside them the cards that nobody owns above the pending chain. */
static void
lay_low_middle (FrayScene *scene, FrayBox area)
{
  g_autoptr (GPtrArray) piles = fray_scene_list_zones (scene, NULL, "pile");
  double height = MIN (area.height - 3, 48), width = round (height * FRAY_CARD_SHAPE);

  for (guint i = 0; i < piles->len && area.width > 4 * width; i++) {
    fray_scene_add (scene, FRAY_PIECE_PILE, (FrayBox){ area.x + 3, area.y, width, height }, piles->pdata[i],
                    NULL);
    area.x += width + 10;
    area.width -= width + 10;
  }
  guint first = fray_scene_add_cards (scene, NULL, "row");
  fray_scene_add_cards (scene, NULL, "hand");
  fray_scene_add_cards (scene, NULL, "icons");
  guint count = scene->pieces->len - first;
  if (count > 0) {
    fray_scene_spread (scene, first, (FrayBox){ area.x, area.y, area.width, STRIP },
                       CLAMP (floor (area.width / count) - 3, 30, 110), 0);
    area.y += STRIP + 2;
    area.height -= STRIP + 2;
  }
  lay_chain (scene, area);
}

/* The fewest columns in which @count seats each have a line of cards, or 0 if @area is too small. */
static guint
count_columns (guint count, FrayBox area)
{
  for (guint columns = 1; columns <= count && (area.width + GAP) / columns - GAP >= LEAST_SEAT_WIDTH;
       columns++) {
    guint rows = (count + columns - 1) / columns;
    if (rows * (LEAST_SEAT_HEIGHT + STRIP + 2) + LEAST_MIDDLE <= area.height)
      return columns;
  }
  return 0;
}

static void
lay_grid (FrayScene *scene, const GPtrArray *seated, guint columns, FrayBox area)
{
  guint rows = (seated->len + columns - 1) / columns;
  double spare = area.height - LEAST_MIDDLE - rows * (LEAST_SEAT_HEIGHT + STRIP + 2);
  double middle = MIN (LEAST_MIDDLE + floor (spare / 2), MOST_MIDDLE);
  double across = (area.width + GAP) / columns, down = floor ((area.height - middle) / rows);

  lay_low_middle (scene, (FrayBox){ area.x, area.y + rows * down, area.width, area.height - rows * down });
  for (guint i = 0; i < seated->len; i++) {
    guint row = i / columns;
    lay_cell (scene, seated->pdata[i],
              (FrayBox){ round (area.x + i % columns * across), area.y + row * down, floor (across - GAP),
                         down - GAP });
  }
}

void
fray_scene_lay_table (FrayScene *scene, FrayBox area, const char *near)
{
  g_autoptr (GPtrArray) seated = list_seated (scene, near);
  guint others = MAX (seated->len, 1) - 1;
  guint beside = count_seats_beside (others);
  guint across = others - 2 * beside;
  double height = floor (MIN (area.height / MAX (beside + 2, 3.5) - GAP, 136));
  double width = floor (MIN (area.width / MAX (across, 3.8) - GAP, 210));
  double flank = area.height - 2 * (height + GAP);
  FrayBox seat = { area.x, area.y + area.height - height, width, height };
  FrayBox hand = { seat.x + width + 8, seat.y + MAX (height - 104, 2), area.width - width - 10,
                   MIN (height - 2, 104) };
  double inset = beside > 0 ? width + 12 : area.width * 0.15;
  guint columns = count_columns (seated->len, area);
  gboolean is_cramped = area.width < LEAST_TABLE_WIDTH || height < LEAST_SEAT_HEIGHT + STRIP;

  if (columns > 0 && (is_cramped || scene->is_plain)) {
    lay_grid (scene, seated, columns, area);
    return;
  }
  if (scene->is_plain && fray_scene_lay_roster (scene, area))
    return;
  lay_middle (scene, (FrayBox){ area.x + inset, area.y + height + 10, area.width - 2 * inset, flank - 10 });
  for (guint i = 0; i < seated->len; i++) {
    if (i > beside + across) {
      seat.x = area.x;
      seat.y = area.y + height + GAP + (i - beside - across - 0.5) * flank / beside - (height + GAP) / 2;
    } else if (i > beside) {
      seat.x = area.x + area.width / 2 +
               ((across + 1) / 2.0 - (i - beside)) * MIN (width * 1.25, area.width / across) - width / 2;
      seat.y = area.y;
    } else if (i > 0) {
      seat.x = area.x + area.width - width;
      seat.y = area.y + height + GAP + (beside - i + 0.5) * flank / beside - (height + GAP) / 2;
    }
    lay_seat (scene, seated->pdata[i], (FrayBox){ round (seat.x), round (seat.y), width, height },
              i == 0 ? &hand : NULL);
  }
}
