/* Two camps that face each other. The boss's side, or else the last, stands on the right and the others on
 * the left. Whoever is not in a formation is a token in the strip below its camp. */
#include "draw/stage/fray-scene.h"

#include <glib/gi18n.h>
#include <math.h>

#define FOOT 28
#define GAP 24
/* In a plain scene, the least room for a camp's name and holdings, and for a fighter's figures. */
#define LEAST_CAMP_WIDTH 150
#define LEAST_FIGHTER_WIDTH 62
#define LEAST_FIGHTER_HEIGHT 42
#define MAX_SHOWN 256 /* In one formation. */

typedef struct {
  const FrayEntity *side;
  GPtrArray *standing; /* Those on the field, and the fallen who are not yet replaced. */
  gboolean on_field;
  guint latest; /* The seq at which one of its fighters last changed place. */
} Formation;

static gboolean
is_at (const FrayScene *scene, const FrayEntity *fighter, const char *place)
{
  return g_str_equal (fray_state_place (scene->state, fighter), place);
}

/* From 1; 0 when it has none. */
static guint
slot_of (const FrayScene *scene, const FrayEntity *fighter)
{
  double slot = fray_value_number (fray_state_get (scene->state, fighter, FRAY_ASPECT_SLOT), 0);
  return slot >= 1 && slot <= MAX_SHOWN ? (guint) slot : 0;
}

static guint
placed_at (const FrayScene *scene, const FrayEntity *fighter)
{
  guint seq = 0;

  fray_state_read (scene->state, &fighter->aspects[FRAY_ASPECT_PLACE], &seq);
  return seq;
}

/* The fallen lie where they fell until another of their side comes on, other than a summoned one. */
static gboolean
is_replaced (const FrayScene *scene, const FrayEntity *fallen, const GPtrArray *allies)
{
  guint fell = placed_at (scene, fallen);
  FrayState then = fray_state_at (scene->state.replay, fell);

  for (guint i = 0; i < allies->len; i++) {
    const FrayEntity *other = allies->pdata[i];
    gboolean came_later =
      !g_str_equal (fray_state_place (then, other), "field") && placed_at (scene, other) > fell;
    gboolean has_its_slot = slot_of (scene, other) == slot_of (scene, fallen);

    if (came_later && (other->born <= fell || has_its_slot))
      return TRUE;
    /* In a replay that begins in mid-battle, it may have fallen and been replaced before the start. */
    if (fell == 0 && has_its_slot && slot_of (scene, fallen) > 0 && is_at (scene, other, "field"))
      return TRUE;
  }
  return FALSE;
}

static void
clear_formation (gpointer data)
{
  g_ptr_array_unref (((Formation *) data)->standing);
}

static GArray *
list_formations (const FrayScene *scene)
{
  const GPtrArray *sides = fray_replay_entities (scene->state.replay, FRAY_ENTITY_SIDE);
  const GPtrArray *fighters = fray_replay_entities (scene->state.replay, FRAY_ENTITY_FIGHTER);
  GArray *formations = g_array_new (FALSE, FALSE, sizeof (Formation));

  g_array_set_clear_func (formations, clear_formation);
  for (guint i = 0; i < sides->len; i++) {
    Formation formation = { sides->pdata[i], g_ptr_array_new () };
    g_array_append_val (formations, formation);
  }
  for (guint i = 0; i < fighters->len; i++) {
    const FrayEntity *fighter = fighters->pdata[i];
    Formation *formation = &g_array_index (formations, Formation, fighter->owner->index);

    formation->on_field |= is_at (scene, fighter, "field");
    formation->latest = MAX (formation->latest, placed_at (scene, fighter));
    if ((is_at (scene, fighter, "field") || is_at (scene, fighter, "fallen")) &&
        formation->standing->len < MAX_SHOWN)
      g_ptr_array_add (formation->standing, (gpointer) fighter);
  }
  for (guint i = 0; i < formations->len; i++) {
    GPtrArray *standing = g_array_index (formations, Formation, i).standing;
    for (guint j = 0; j < standing->len;)
      if (is_at (scene, standing->pdata[j], "fallen") && is_replaced (scene, standing->pdata[j], standing))
        g_ptr_array_remove_index (standing, j);
      else
        j++;
  }
  return formations;
}

/* How many to stand abreast so that each of @count has the most useful room. */
static guint
choose_rank_size (guint count, FrayBox area)
{
  guint best = 1;
  double best_score = 0;

  for (guint size = 1; size <= count; size++) {
    double width = area.width / ceil ((double) count / size);
    double height = area.height / size;
    double score = MAX (MIN (width / 2.2, height), MIN (width, height / 1.1) * 0.62);
    if (score > best_score) {
      best = size;
      best_score = score;
    }
  }
  return best;
}

/* Gives each fighter a cell from 0: its slot where that is free. Returns how many cells there are. */
static guint
assign_cells (const FrayScene *scene, const GPtrArray *fighters, gboolean by_slot, guint *cells)
{
  gboolean taken[2 * MAX_SHOWN] = { FALSE };
  guint count = 0;

  for (guint i = 0; i < fighters->len; i++) {
    guint slot = by_slot ? slot_of (scene, fighters->pdata[i]) : 0;
    cells[i] = slot > 0 ? slot - 1 : 0;
    while (taken[cells[i]])
      cells[i]++;
    taken[cells[i]] = TRUE;
    count = MAX (count, cells[i] + 1);
  }
  return count;
}

static void
add_fighter (FrayScene *scene, const FrayEntity *fighter, FrayBox cell, gboolean faces_left)
{
  double width = MIN (cell.width, fray_scene_is_boss (scene, fighter) ? 300 : 250);
  double height = MIN (cell.height, fray_scene_is_boss (scene, fighter) ? 330 : 250);
  FrayBox box = { round (cell.x + (cell.width - width) / 2), round (cell.y + (cell.height - height) * 0.7),
                  floor (width), floor (height) };

  fray_scene_add (scene, FRAY_PIECE_FIGHTER, fray_box_inset (box, height > 56 ? 3 : 1), fighter, NULL)
    ->align = faces_left;
}

static void
lay_ranks (FrayScene *scene, const GPtrArray *fighters, guint front, FrayBox area, gboolean faces_left)
{
  guint cells[MAX_SHOWN];
  guint count = assign_cells (scene, fighters, front > 0 && fighters->len > 1, cells);
  guint size = MIN (front, count);

  if (count == 0)
    return;
  if (size == 0 || area.height / size < 40 || area.width / ceil ((double) count / size) < 44)
    size = choose_rank_size (count, area);
  guint ranks = (count + size - 1) / size;
  for (guint i = 0; i < fighters->len; i++) {
    guint rank = cells[i] / size;
    guint abreast = MIN (count - rank * size, size);
    FrayBox cell = { 0, 0, area.width / ranks, area.height / size };

    cell.x = area.x + (faces_left ? rank : ranks - 1 - rank) * cell.width;
    cell.y = area.y + (cells[i] % size + (size - abreast) / 2.0) * cell.height;
    add_fighter (scene, fighters->pdata[i], cell, faces_left);
  }
}

static void
lay_formation (FrayScene *scene, const Formation *formation, FrayBox area, gboolean faces_left)
{
  g_autoptr (GPtrArray) ranks = g_ptr_array_new ();
  const FrayEntity *boss = NULL;
  double front = fray_value_get_number (formation->side->value, "front", 0);

  for (guint i = 0; i < formation->standing->len; i++)
    if (!boss && fray_scene_is_boss (scene, formation->standing->pdata[i]))
      boss = formation->standing->pdata[i];
    else
      g_ptr_array_add (ranks, formation->standing->pdata[i]);
  if (boss) {
    FrayBox rear = { area.x, area.y, ranks->len > 0 ? area.width * 0.52 : area.width, area.height };
    area.width -= rear.width;
    if (faces_left)
      rear.x += area.width;
    else
      area.x += rear.width;
    add_fighter (scene, boss, rear, faces_left);
  }
  lay_ranks (scene, ranks, boss ? 0 : (guint) CLAMP (front, 0, MAX_SHOWN), area, faces_left);
}

static const char *
name_place (const char *place)
{
  if (g_str_equal (place, "bench"))
    return _ ("Bench");
  if (g_str_equal (place, "waiting"))
    return _ ("Waiting");
  return g_str_equal (place, "fallen") ? _ ("Fallen") : NULL;
}

/* The names and holdings of the @shown formations, then their benches, from the outer edge inwards. */
static void
lay_foot (FrayScene *scene, const GPtrArray *shown, FrayBox foot, gboolean faces_left)
{
  const GPtrArray *fighters = fray_replay_entities (scene->state.replay, FRAY_ENTITY_FIGHTER);
  g_autoptr (GPtrArray) benched = g_ptr_array_new ();
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < shown->len && i < MAX_SHOWN; i++) {
    const Formation *formation = shown->pdata[i];
    g_string_append_printf (text, "%s%s", i > 0 ? " · " : "", fray_value_name (formation->side->value));
    fray_scene_append_holdings (scene, text, formation->side);
    for (guint j = 0; j < fighters->len && benched->len < MAX_SHOWN; j++) {
      const FrayEntity *fighter = fighters->pdata[j];
      if (fighter->owner == formation->side && name_place (fray_state_place (scene->state, fighter)) &&
          !g_ptr_array_find (formation->standing, fighter, NULL))
        g_ptr_array_add (benched, (gpointer) fighter);
    }
  }

  double room = foot.width * (scene->is_plain ? 0.2 : 0.6);
  double pitch = MIN (FOOT + 2, room / MAX (benched->len, 1));
  double taken = benched->len > 0 ? (benched->len - 1) * pitch + FOOT + 6 : 0;
  for (guint i = 0; i < benched->len; i++) {
    double x = faces_left ? foot.x + foot.width - FOOT - (benched->len - 1 - i) * pitch : foot.x + i * pitch;
    fray_scene_add (scene, FRAY_PIECE_TOKEN, (FrayBox){ x, foot.y, FOOT, FOOT }, benched->pdata[i],
                    g_strdup (name_place (fray_state_place (scene->state, benched->pdata[i]))));
  }
  FrayBox rest = { foot.x + (faces_left ? 0 : taken) + 4, foot.y, foot.width - taken - 8, FOOT };
  fray_scene_add (scene, FRAY_PIECE_CAPTION, rest, NULL, g_string_free (text, FALSE))->align = faces_left;
}

static void
lay_camp (FrayScene *scene, const GPtrArray *shown, FrayBox area, gboolean faces_left)
{
  double height = (area.height - FOOT - 2) / MAX (shown->len, 1);

  for (guint i = 0; i < shown->len; i++) {
    const Formation *formation = shown->pdata[i];
    FrayBox own = { area.x, area.y + i * height, area.width, height };
    /* The last one reaches under the strip, so that the camp's name stands on its colour. */
    FrayBox ground = { own.x - 2, own.y, own.width + 4, i + 1 < shown->len ? height - 2 : height + FOOT + 2 };

    if (formation->standing->len > 0)
      fray_scene_add (scene, FRAY_PIECE_GROUND, ground, formation->standing->pdata[0], NULL)->align =
        faces_left;
    lay_formation (scene, formation, own, faces_left);
  }
  lay_foot (scene, shown, (FrayBox){ area.x, area.y + area.height - FOOT, area.width, FOOT }, faces_left);
}

static guint
find_right_side (const FrayScene *scene, guint sides)
{
  const GPtrArray *fighters = fray_replay_entities (scene->state.replay, FRAY_ENTITY_FIGHTER);

  for (guint i = 0; i < fighters->len; i++) {
    const FrayEntity *fighter = fighters->pdata[i];
    if (fray_value_get_bool (fighter->value, "boss"))
      return fighter->owner->index;
  }
  return sides - 1;
}

/* The team that all of a side's fighters are in, or NULL. */
static FrayValue *
find_team (const FrayScene *scene, const FrayEntity *side)
{
  const GPtrArray *fighters = fray_replay_entities (scene->state.replay, FRAY_ENTITY_FIGHTER);
  FrayValue *glossary = fray_value_get (scene->state.replay->root, "glossary");
  const char *stat = NULL;
  FrayValue *team = NULL;

  FRAY_VALUE_EACH (row, fray_value_get (glossary, "stats"))
    if (fray_value_get_bool (row, "team"))
      stat = fray_value_get_string (row, "id");
  for (guint i = 0; stat && i < fighters->len; i++) {
    const FrayEntity *fighter = fighters->pdata[i];
    if (fighter->owner != side)
      continue;
    FrayValue *own = fray_state_stat (scene->state, fighter, stat);
    if (!fray_value_string (own) || (team && !fray_value_equal (team, own)))
      return NULL;
    team = own;
  }
  return team;
}

static void
lay_camps (FrayScene *scene, FrayBox area)
{
  g_autoptr (GArray) formations = list_formations (scene);
  g_autoptr (GPtrArray) left = g_ptr_array_new ();
  g_autoptr (GPtrArray) right = g_ptr_array_new ();
  guint right_side = find_right_side (scene, formations->len);
  FrayValue *right_team =
    formations->len > 2 ? find_team (scene, g_array_index (formations, Formation, right_side).side) : NULL;
  Formation *latest = NULL;

  for (guint i = 0; i < formations->len; i++) {
    Formation *formation = &g_array_index (formations, Formation, i);
    FrayValue *team = right_team ? find_team (scene, formation->side) : NULL;
    /* Allies stand together. */
    if (i == right_side || (team && fray_value_equal (team, right_team)))
      g_ptr_array_add (right, formation);
    else if (formation->on_field || team)
      g_ptr_array_add (left, formation);
    else if (!latest || formation->latest > latest->latest)
      latest = formation;
  }
  if (left->len == 0 && latest)
    g_ptr_array_add (left, latest);
  /* In a free-for-all, the camps are only halves of the stage. */
  while (left->len > right->len + 1)
    g_ptr_array_insert (right, 0, g_ptr_array_steal_index (left, left->len - 1));

  area.width = (area.width - GAP) / 2;
  lay_camp (scene, left, area, FALSE);
  area.x += area.width + GAP;
  lay_camp (scene, right, area, TRUE);
}

/* Of the pieces from @first on. */
static gboolean
have_room_for_figures (const FrayScene *scene, guint first)
{
  for (guint i = first; i < scene->pieces->len; i++) {
    const FrayPiece *piece = &g_array_index (scene->pieces, FrayPiece, i);
    if (piece->kind == FRAY_PIECE_FIGHTER &&
        (piece->box.width < LEAST_FIGHTER_WIDTH || piece->box.height < LEAST_FIGHTER_HEIGHT))
      return FALSE;
  }
  return TRUE;
}

void
fray_scene_lay_formations (FrayScene *scene, FrayBox area)
{
  guint first = scene->pieces->len;

  lay_camps (scene, area);
  if (!scene->is_plain || (area.width >= 2 * LEAST_CAMP_WIDTH + GAP && have_room_for_figures (scene, first)))
    return;

  guint count = scene->pieces->len - first;
  if (fray_scene_lay_roster (scene, area))
    g_array_remove_range (scene->pieces, first, count);
}
