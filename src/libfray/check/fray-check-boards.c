/* Checks boards: their maps, the cells of their entrants, and the formulas by which fighters move on them. */
#include "check/fray-check-boards.h"

#include "check/fray-board-rows.h"
#include "check/fray-cell-values.h"

#define LONGEST_CHARACTER 6 /* In bytes. */

gboolean
fray_rules_have_terrain (const FrayRules *rules)
{
  return fray_value_length (fray_value_get (rules->pack, "terrain")) > 0;
}

gboolean
fray_read_cell_name (const FrayRules *rules, const char *text, FrayType wanted, FrayNode *literal)
{
  gboolean may_be_meant =
    wanted.base == FRAY_BASE_ERROR && g_ascii_isupper (*text) && fray_rules_have_terrain (rules);
  FrayTile tile;

  if (!(FRAY_IS (wanted, CELL) || may_be_meant) || !fray_tile_parse (text, &tile))
    return FALSE;
  *literal = (FrayNode){ .kind = FRAY_NODE_WHOLE,
                         .type = FRAY_T (CELL),
                         .index = (int) fray_cell_value_from_tile (tile) };
  return TRUE;
}

/* Formulas. */

const FrayFunction *
fray_terrain_cost (const FrayKind *terrain)
{
  while (terrain && !terrain->cost)
    terrain = terrain->parent;
  return terrain ? terrain->cost : NULL;
}

/* The function of the formula at @spot, or NULL if there is none. It belongs to @owner, if that is not NULL.
 */
static FrayFunction *
check_function (FrayChecker *c, FraySpot spot, const FrayKind *owner, FrayType result, guint count,
                const FrayParam *params)
{
  if (!spot.value)
    return NULL;

  const char *dot = strrchr (spot.path, '.');
  FrayFunction *function = fray_function_new (c, dot ? dot + 1 : spot.path, spot, result, count, params);

  function->owner = owner;
  function->has_self = owner != NULL;
  function->always_costs = TRUE;
  fray_begin (c, function);
  function->body = FRAY_DO (c, RETURN, fray_check_pure (c, spot, result));
  return function;
}

void
fray_check_movement (FrayChecker *c)
{
  FrayRules *rules = c->rules;
  const FrayParam who = { "who", FRAY_T (FIGHTER) };

  for (guint i = 0; i < rules->kinds->len; i++) {
    FrayKind *kind = rules->kinds->pdata[i];
    if (kind->base != FRAY_BASE_TERRAIN)
      continue;
    kind->cost = check_function (
      c, fray_spot (c, FRAY_SPOT_OF (kind), "cost"), kind, FRAY_T (NUMBER),
      FRAY_PARAMS ({ "self", FRAY_T (TERRAIN) }, who, { "cell", FRAY_T (CELL) }, { "from", FRAY_T (CELL) }));
    if (kind->cost)
      g_ptr_array_add (rules->movement.callees, kind->cost);
  }
  rules->can_pass = check_function (c, fray_spot (c, c->pack, "can_pass"), NULL, FRAY_T (FLAG),
                                    FRAY_PARAMS (who, { "other", FRAY_T (FIGHTER) }));
  if (rules->can_pass)
    g_ptr_array_add (rules->movement.callees, rules->can_pass);
  rules->threat = check_function (c, fray_spot (c, c->pack, "threat"), NULL, FRAY_LIST_T (CELL), 1, &who);
}

/* Maps. */

/* The id that @legend gives the character at @text, or NULL. */
static FrayValue *
look_up_character (FrayValue *legend, const char *text)
{
  char key[LONGEST_CHARACTER + 1];

  return fray_value_get (legend, g_utf8_strncpy (key, text, 1));
}

static int
count_cells (const FrayValue *row)
{
  return fray_value_string (row) ? (int) MIN (g_utf8_strlen (fray_value_string (row), -1), G_MAXINT) : 0;
}

static gboolean
is_side_length (guint length)
{
  return length >= 1 && length <= FRAY_MAX_BOARD_SIDE;
}

FrayBoardMap *
fray_board_map_new (const FrayRules *rules, FrayValue *board)
{
  FrayValue *rows = fray_value_get (board, "rows"), *legend = fray_value_get (board, "legend");
  int width = count_cells (fray_value_at (rows, 0));

  if (!is_side_length (width) || !is_side_length (fray_value_length (rows)))
    return NULL;

  g_autofree FrayBoardMap *map = g_new (FrayBoardMap, 1);
  const FrayKind **next = map->terrain;

  map->grid = (FrayGeometry){ fray_geometry_shape_from_word (fray_value_get_string (board, "shape")), width,
                              (int) fray_value_length (rows) };
  FRAY_VALUE_EACH (row, rows) {
    if (count_cells (row) != width)
      return NULL;
    for (const char *at = fray_value_string (row); *at; at = g_utf8_next_char (at)) {
      *next =
        fray_rules_find_kind (rules, fray_value_string (look_up_character (legend, at)), FRAY_BASE_TERRAIN);
      if (!*next++)
        return NULL;
    }
  }
  return g_steal_pointer (&map);
}

/* Makes the character in @column, from 0, of the map's row at @spot the place of the problems that follow. */
static void
go_to_column (FrayChecker *c, FraySpot spot, int column)
{
  const char *text = fray_value_string (spot.value), *at = g_utf8_offset_to_pointer (text, column);

  fray_go (c, spot);
  c->start = at - text;
  c->end = g_utf8_next_char (at) - text;
}

/* The index of the first row of the commonest length, so that the odd row is blamed even if it is the first.
 */
static guint
find_usual_row (FrayValue *rows)
{
  guint best = 0, most = 0;

  FRAY_VALUE_EACH (row, rows) {
    int width = count_cells (row);
    guint count = 0;

    FRAY_VALUE_EACH (other, is_side_length (width) ? rows : NULL)
      count += count_cells (other) == width;
    if (count > most) {
      best = row_index;
      most = count;
    }
  }
  return best;
}

/* Reports the first fault of the row at @index of @rows, which should be as long as the one at @usual. */
static void
check_map_row (FrayChecker *c, FraySpot rows, guint index, guint usual, FrayValue *legend)
{
  FraySpot spot = fray_spot_at (c, rows, index);
  const char *text = fray_value_string (spot.value);
  int length = count_cells (spot.value), width = count_cells (fray_value_at (rows.value, usual));

  if (length != width) {
    fray_go (c, spot);
    if (length > 0)
      go_to_column (c, spot, MIN (width, length - 1));
    fray_error (c, _ ("row %u ends at column %d, but row %u ends at column %d; make all rows equally long"),
                index + 1, length, usual + 1, width);
    return;
  }
  for (int column = 0; column < width && fray_value_kind (legend) == FRAY_VALUE_MAP;
       column++, text = g_utf8_next_char (text)) {
    if (look_up_character (legend, text))
      continue;
    g_autofree char *character = g_utf8_substring (text, 0, 1);
    go_to_column (c, spot, column);
    fray_error (c, _ ("row %u, column %d: “%s” is not in the legend; add it there, or use one that is"),
                index + 1, column + 1, character);
    return;
  }
}

/* The shape check has reported what is not of the right kind, and each id in the legend that names no row. */
static void
check_map (FrayChecker *c, FraySpot board)
{
  FraySpot rows = fray_spot (c, board, "rows");
  FrayValue *first = fray_value_at (rows.value, 0);

  if (fray_value_kind (rows.value) != FRAY_VALUE_LIST || (first && !fray_value_string (first)))
    return;
  fray_go (c, rows);
  if (!is_side_length (count_cells (first)) || !is_side_length (fray_value_length (rows.value))) {
    fray_error (c, _ ("this map is %d wide and %u high, but each must be from 1 to %d"), count_cells (first),
                fray_value_length (rows.value), FRAY_MAX_BOARD_SIDE);
    return;
  }

  guint usual = find_usual_row (rows.value);
  FRAY_VALUE_EACH (row, rows.value)
    if (fray_value_string (row))
      check_map_row (c, rows, row_index, usual, fray_value_get (board.value, "legend"));
}

/* Entrants. */

gboolean
fray_entrant_tile (const FrayValue *entrant, FrayTile *tile)
{
  FrayValue *at = fray_value_get (entrant, "at");
  double x = fray_value_number (fray_value_at (at, 0), -1), y = fray_value_number (fray_value_at (at, 1), -1);

  if (x < 0 || y < 0)
    return FALSE;
  *tile = (FrayTile){ (int) MIN (x, G_MAXINT - 1), (int) MIN (y, G_MAXINT - 1) };
  return TRUE;
}

FrayValue *
fray_party_take_cells (FrayValue *party, FrayValue *own_side)
{
  FrayValue *copy = fray_value_copy (party), *entrants = fray_value_get (party, "fighters");

  if (fray_value_kind (entrants) != FRAY_VALUE_LIST)
    return copy;

  FrayValue *placed = fray_value_put (copy, "fighters", fray_value_copy (entrants));
  FRAY_VALUE_EACH (entrant, entrants) {
    FrayValue *at =
      fray_value_get (fray_value_at (fray_value_get (own_side, "fighters"), entrant_index), "at");
    if (at == fray_value_get (entrant, "at"))
      continue;

    gboolean is_map = fray_value_kind (entrant) == FRAY_VALUE_MAP;
    FrayValue *moved = is_map ? fray_value_copy (entrant) : fray_value_new_map ();
    if (!is_map)
      fray_value_add (moved, "fighter", fray_value_ref (entrant));
    if (at)
      fray_value_put (moved, "at", fray_value_ref (at));
    else
      fray_value_remove_at (moved, fray_value_index (moved, "at"));
    fray_value_replace_at (placed, entrant_index, moved);
  }
  return copy;
}

typedef struct {
  FrayBoardMap *map;
  const char *occupants[FRAY_MAX_TILES]; /* As a replay names them. */
  guint standing;
} Seating;

/* Problems go to the current place. @name is how a replay names the entrant. */
static void
check_entrant (FrayChecker *c, Seating *seating, FrayValue *entrant, const char *name)
{
  const FrayGeometry *grid = &seating->map->grid;
  const char *place = fray_schema_word (fray_value_get (entrant, "place"), "encounters.sides.fighters.place");
  gboolean is_standing = g_str_equal (place, "field");
  FrayTile tile;

  seating->standing += is_standing;
  if (!fray_entrant_tile (entrant, &tile))
    return;
  if (!fray_geometry_contains (grid, tile)) {
    fray_error (
      c,
      _ (
        "row %d, column %d: %s is outside the board, which is %d wide and %d high; “at” is [x, y], counted from 0"),
      tile.y + 1, tile.x + 1, name, grid->width, grid->height);
    return;
  }

  const FrayKind *terrain = seating->map->terrain[fray_geometry_index (grid, tile)];
  const char **occupant = &seating->occupants[fray_geometry_index (grid, tile)];
  if (fray_value_bool (fray_kind_get (terrain, "blocks")))
    fray_error (c, _ ("row %d, column %d: %s stands in “%s”, which blocks; move it, or change the map"),
                tile.y + 1, tile.x + 1, name, terrain->id);
  else if (is_standing && *occupant)
    fray_error (c, _ ("row %d, column %d: %s stands on the same cell as %s; move one of them"), tile.y + 1,
                tile.x + 1, name, *occupant);
  else if (is_standing)
    *occupant = name;
}

/* Where a problem with entrant @index of the side @id goes: at its `at`, if the encounter at @row gives that
 * entrant itself, or else at its board. */
static FraySpot
find_entrant_spot (FrayChecker *c, FraySpot row, const char *id, guint index)
{
  FraySpot sides = fray_spot (c, row, "sides");

  if (!fray_value_get (fray_value_find (sides.value, id), "fighters"))
    return fray_value_get (row.value, "board") ? fray_spot (c, row, "board") : row;

  FraySpot entrants = fray_spot (c, fray_spot_at (c, sides, fray_value_index (sides.value, id)), "fighters");
  return fray_spot (c, fray_spot_at (c, entrants, index), "at");
}

static guint
count_open_cells (const FrayBoardMap *map)
{
  guint count = 0;

  for (int i = 0; i < map->grid.width * map->grid.height; i++)
    count += !fray_value_bool (fray_kind_get (map->terrain[i], "blocks"));
  return count;
}

void
fray_check_board (FrayChecker *c, const FrayEncounterRow *encounter)
{
  FraySpot row = FRAY_SPOT_OF (encounter);
  FrayValue *board = fray_value_get (encounter->whole, "board");

  /* What it only inherits has been checked where it is written. */
  if (!board || (!fray_value_get (row.value, "board") && !fray_value_get (row.value, "sides")))
    return;
  check_map (c, fray_spot (c, row, "board"));

  g_autofree FrayBoardMap *map = fray_board_map_new (c->rules, board);
  if (!map)
    return;

  g_autofree Seating *seating = g_new0 (Seating, 1);
  seating->map = map;
  FRAY_VALUE_EACH (side, fray_value_get (encounter->whole, "sides")) {
    const char *id = fray_value_get_string (side, "id");
    FRAY_VALUE_EACH (entrant, id ? fray_value_get (side, "fighters") : NULL) {
      fray_go (c, find_entrant_spot (c, row, id, entrant_index));
      check_entrant (c, seating, entrant, fray_string (c, "%s.%u", id, entrant_index + 1));
    }
  }
  fray_go (c, row);
  if (seating->standing > count_open_cells (map))
    fray_error (c, _ ("the board has room for %u of the %u fighters on the field; make it larger"),
                count_open_cells (map), seating->standing);
}
