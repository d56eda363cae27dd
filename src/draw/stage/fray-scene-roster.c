/* The layout that needs the least room: only the fighters, as plates in rows, side after side. A plain scene
 * falls back on it, so that its figures keep their size however crowded it is. */
#include "draw/stage/fray-scene-cards.h"

#include <math.h>

/* The least cell has a name and one bar. The ideal one has room for another bar, and for chips. */
#define LEAST_WIDTH 66
#define LEAST_HEIGHT 33
#define IDEAL_WIDTH 110
#define IDEAL_HEIGHT 58
#define MOST_WIDTH 180
#define MOST_HEIGHT 84
#define GAP 3
#define HAND_WIDTH 18 /* Of the count of a fighter's cards. */

/* The number of columns that gives @count the best cells, or 0 if they do not fit. */
static guint
choose_columns (guint count, FrayBox area)
{
  guint best = 0;
  double best_score = 0;

  for (guint columns = 1; columns <= count && area.width / columns >= LEAST_WIDTH; columns++) {
    double height = area.height / ceil ((double) count / columns);
    double score = MIN (area.width / columns / IDEAL_WIDTH, height / IDEAL_HEIGHT);

    if (height >= LEAST_HEIGHT && score > best_score) {
      best = columns;
      best_score = score;
    }
  }
  return best;
}

gboolean
fray_scene_has_room_for_roster (guint count, FrayBox area)
{
  return count == 0 || choose_columns (count, area) > 0;
}

static int
compare_sides (gconstpointer a, gconstpointer b)
{
  const FrayEntity *one = *(const FrayEntity **) a, *other = *(const FrayEntity **) b;

  return (int) one->owner->index - (int) other->owner->index;
}

static GPtrArray *
list_fighters (const FrayScene *scene, gboolean with_fallen)
{
  const GPtrArray *fighters = fray_replay_entities (scene->state.replay, FRAY_ENTITY_FIGHTER);
  GPtrArray *listed = g_ptr_array_new ();

  for (guint i = 0; i < fighters->len; i++) {
    const char *place = fray_state_place (scene->state, fighters->pdata[i]);
    if (g_str_equal (place, "field") || (with_fallen && g_str_equal (place, "fallen")))
      g_ptr_array_add (listed, fighters->pdata[i]);
  }
  g_ptr_array_sort (listed, compare_sides);
  return listed;
}

/* With @counts_hand, the size of its hand stands at its right, if that leaves room for its figures. */
static void
lay_cell (FrayScene *scene, const FrayEntity *fighter, FrayBox box, gboolean counts_hand)
{
  g_autoptr (GPtrArray) hands = fray_scene_list_zones (scene, fighter, "hand");

  if (counts_hand && hands->len > 0 && box.width - HAND_WIDTH >= LEAST_WIDTH - GAP) {
    box.width -= HAND_WIDTH;
    fray_scene_add (scene, FRAY_PIECE_PILE,
                    (FrayBox){ box.x + box.width, round (box.y + box.height / 2 - 12), HAND_WIDTH - 1, 24 },
                    hands->pdata[0], NULL);
  }
  fray_scene_add (scene, FRAY_PIECE_FIGHTER, box, fighter, NULL)->align = fighter->owner->index > 0;
}

gboolean
fray_scene_lay_roster (FrayScene *scene, FrayBox area)
{
  g_autoptr (GPtrArray) everyone = list_fighters (scene, TRUE);
  g_autoptr (GPtrArray) standing = list_fighters (scene, FALSE);
  FrayBox roomy = { 0, 0, area.width, area.height * LEAST_HEIGHT / IDEAL_HEIGHT };
  /* The fallen stay only while there is room to spare. */
  const GPtrArray *shown = choose_columns (everyone->len, roomy) > 0 ? everyone : standing;
  guint columns = choose_columns (shown->len, area);

  if (columns == 0)
    return FALSE;
  double width = MIN (area.width / columns, MOST_WIDTH);
  double height = floor (MIN (area.height / ceil ((double) shown->len / columns), MOST_HEIGHT));
  double left = area.x + (area.width - columns * width + GAP) / 2;

  for (guint i = 0; i < shown->len; i++) {
    guint row = i / columns;
    FrayBox box = { round (left + i % columns * width), area.y + row * height, floor (width) - GAP,
                    height - GAP };
    lay_cell (scene, shown->pdata[i], box, scene->is_table);
  }
  /* Nobody has a seat, so each has a plate of its own. */
  scene->is_table = FALSE;
  return TRUE;
}
