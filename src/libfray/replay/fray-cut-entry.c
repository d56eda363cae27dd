/* Writes a state in mid-battle as a replay's entry.
 *
 * Stats, places, the board, skills, items, cards and zones go into the entry's own keys. Effects, open phases
 * and what has been revealed have none, and become results of the set-up. A side's view can be made of the
 * cut as of the whole, so what each side takes a stat to be is carried over too. */
#include "replay/fray-cut-private.h"
#include "replay/fray-redact.h"
#include "replay/fray-replay-board.h"

typedef struct {
  FrayState state;
  gboolean has_secrets;
  GHashTable *seen; /* From a track to a map of what the sides that are mistaken about it take it to be. */
  GHashTable *revealed; /* The set of hidden tracks that everyone knows. */
  GHashTable *held;     /* From a fighter or a side to an array of the entities of its skills and items. */
  FrayValue *results;
} Writer;

static FrayValue *
find_seen (const Writer *writer, const FrayTrack *track)
{
  if (!g_hash_table_contains (writer->seen, track))
    g_hash_table_insert (writer->seen, (gpointer) track, fray_value_new_map ());
  return g_hash_table_lookup (writer->seen, track);
}

/* Takes in the `seen_as` of the row that first gives @entity. */
static void
read_seen_row (const Writer *writer, const FrayEntity *entity)
{
  FrayValue *sides = fray_value_get (entity->value, "seen_as");

  FRAY_VALUE_EACH (seen, sides) {
    FrayValue *stats = fray_value_get (seen, "stats");
    for (guint i = 0; fray_value_key_at (stats, i); i++) {
      const FrayTrack *track = fray_track_find (entity->stats, fray_value_key_at (stats, i));
      if (track)
        fray_value_put (find_seen (writer, track), fray_value_key_at (sides, seen_index),
                        fray_value_ref (fray_value_at (stats, i)));
    }
  }
}

/* A side that does not see the result at @seq goes on believing what it did before. */
static void
read_seen_result (const Writer *writer, guint seq, const FrayTrack *track)
{
  const FrayResult *result = fray_replay_result (writer->state.replay, seq);
  FrayValue *sides = fray_value_get (result->value, "seen_as");
  FrayValue *before = fray_state_read (fray_state_at (writer->state.replay, seq - 1), track, NULL);
  FrayValue *beliefs = fray_value_new_map ();

  FRAY_VALUE_EACH (seen, sides) {
    const char *side = fray_value_key_at (sides, seen_index);
    FrayValue *belief = fray_value_get (seen, result->type == FRAY_RESULT_REVEAL ? "value" : "after");

    if (g_strcmp0 (fray_value_get_string (seen, "type"), "hidden") == 0) {
      belief = fray_value_get (find_seen (writer, track), side);
      belief = belief ? belief : before;
    }
    fray_value_add (beliefs, side, fray_value_ref (belief));
  }
  g_hash_table_insert (writer->seen, (gpointer) track, beliefs);
}

static void
read_secrets (const Writer *writer)
{
  const FrayReplay *replay = writer->state.replay;

  for (FrayEntityKind kind = FRAY_ENTITY_BATTLE; kind <= FRAY_ENTITY_FIGHTER; kind++)
    for (guint i = 0; i < fray_replay_entities (replay, kind)->len; i++)
      read_seen_row (writer, fray_replay_entities (replay, kind)->pdata[i]);
  for (guint seq = 1; seq <= writer->state.seq; seq++) {
    const FrayResult *result = fray_replay_result (replay, seq);
    const FrayEntity *target = fray_replay_target (replay, fray_value_get_string (result->value, "target"));
    const FrayTrack *track =
      target ? fray_track_find (target->stats, fray_value_get_string (result->value, "stat")) : NULL;

    if (track && result->type == FRAY_RESULT_REVEAL)
      g_hash_table_add (writer->revealed, (gpointer) track);
    if (track && result->type == FRAY_RESULT_CONCEAL)
      g_hash_table_remove (writer->revealed, track);
    else if (track)
      read_seen_result (writer, seq, track);
  }
}

static FrayValue *
add_result (const Writer *writer, const char *type, const FrayEntity *target)
{
  FrayValue *result = fray_value_append (writer->results, fray_value_new_map ());

  fray_value_add_string (result, "type", type);
  fray_value_add_string (result, "target", target->id);
  return result;
}

static gboolean
names_a_card (const FrayReplay *replay, FrayValue *value)
{
  const FrayEntity *entity = fray_replay_target (replay, fray_value_string (value));

  FRAY_VALUE_EACH (item, value)
    if (names_a_card (replay, item))
      return TRUE;
  return entity && entity->kind == FRAY_ENTITY_CARD;
}

/* An early engine did not record what each side sees of a derived or modified stat. A view then leaves out
 * the `modified` results of other sides, and the stats that have a formula in the pack, which a cut does not
 * have. */
static gboolean
is_unaccounted_for (const FrayReplay *replay, const FrayTrack *track, guint written)
{
  FrayValue *declared =
    fray_value_find (fray_value_get (fray_value_get (replay->root, "pack"), "stats"), track->id);

  if (!fray_replay_lacks_seen_as (replay))
    return FALSE;
  return fray_value_get (declared, "formula") ||
         (written > 0 && fray_replay_result (replay, written)->type == FRAY_RESULT_MODIFIED);
}

/* A view hides some values in a result that it would not hide in the entry. For such a one this gives the
 * type of result to use, and otherwise NULL. */
static const char *
choose_result (const Writer *writer, const FrayEntity *entity, const FrayTrack *track)
{
  const FrayReplay *replay = writer->state.replay;
  gboolean is_hidden = fray_value_get_bool (fray_replay_look_up (replay, "stats", track->id), "hidden");
  guint written = 0;
  FrayValue *value = fray_state_read (writer->state, track, &written);

  if (!writer->has_secrets || !value)
    return NULL;
  if (is_unaccounted_for (replay, track, written))
    return "modified";
  if (written > entity->born &&
      (names_a_card (replay, value) || (is_hidden && entity->kind == FRAY_ENTITY_OTHER)))
    return "change";
  return NULL;
}

/* The map at @key of @map, which is added if it is not there. */
static FrayValue *
ensure_map (FrayValue *map, const char *key)
{
  return fray_value_get (map, key) ? fray_value_get (map, key)
                                   : fray_value_add (map, key, fray_value_new_map ());
}

static void
add_reveal (const Writer *writer, const FrayEntity *entity, const FrayTrack *track, FrayValue *value)
{
  FrayValue *reveal = add_result (writer, "reveal", entity);
  FrayValue *beliefs = g_hash_table_lookup (writer->seen, track);

  fray_value_add_string (reveal, "stat", track->id);
  fray_value_add (reveal, "value", fray_value_ref (value));
  FRAY_VALUE_EACH (belief, beliefs)
    fray_value_add (ensure_map (ensure_map (reveal, "seen_as"), fray_value_key_at (beliefs, belief_index)),
                    "value", fray_value_ref (belief));
}

static FrayValue *
list_stats (const Writer *writer, const FrayEntity *entity)
{
  FrayValue *stats = fray_value_new_map ();

  for (guint i = 0; i < entity->stats->len; i++) {
    const FrayTrack *track = entity->stats->pdata[i];
    FrayValue *value = fray_state_read (writer->state, track, NULL);
    const char *type = choose_result (writer, entity, track);

    if (type) {
      FrayValue *change = add_result (writer, type, entity);
      fray_value_add_string (change, "stat", track->id);
      fray_value_add (change, "after", fray_value_ref (value));
      fray_value_add (stats, track->id, fray_value_new_null ());
    } else {
      fray_value_add (stats, track->id, fray_value_ref (value));
    }
    if (value && g_hash_table_contains (writer->revealed, track))
      add_reveal (writer, entity, track, value);
  }
  return stats;
}

/* Takes @container. */
static void
put_unless_empty (FrayValue *row, const char *key, FrayValue *container)
{
  if (fray_value_length (container) > 0) {
    fray_value_put (row, key, container);
  } else {
    fray_cut_drop_key (row, key);
    fray_value_unref (container);
  }
}

/* Gives @row the stats of @entity, and what each side takes them for. */
static void
put_stats (const Writer *writer, const FrayEntity *entity, FrayValue *row)
{
  FrayValue *seen_as = fray_value_new_map ();

  put_unless_empty (row, "stats", list_stats (writer, entity));
  for (guint i = 0; i < entity->stats->len; i++) {
    const FrayTrack *track = entity->stats->pdata[i];
    FrayValue *beliefs = g_hash_table_lookup (writer->seen, track);

    FRAY_VALUE_EACH (belief, beliefs)
      fray_value_add (ensure_map (ensure_map (seen_as, fray_value_key_at (beliefs, belief_index)), "stats"),
                      track->id, fray_value_ref (belief));
  }
  put_unless_empty (row, "seen_as", seen_as);
}

/* Gives @row, which has its skills and equipment already, the stats of those that @owner still has. */
static void
put_held_stats (const Writer *writer, const FrayEntity *owner, FrayValue *row)
{
  const GPtrArray *held = g_hash_table_lookup (writer->held, owner);
  FrayValue *skills = fray_value_new_map ();
  FrayValue *items = fray_value_new_map ();

  for (guint i = 0; held && i < held->len; i++) {
    const FrayEntity *thing = held->pdata[i];
    const char *name = thing->id + strlen (owner->id) + strlen ("/");
    /* A second item of one kind is "ring.2". */
    g_autofree char *kind = g_strndup (name, strcspn (name, "."));

    if (fray_value_has_string (fray_value_get (row, "skills"), name))
      fray_value_add_unless_empty (skills, thing->id, list_stats (writer, thing));
    else if (owner->kind == FRAY_ENTITY_SIDE ||
             fray_value_has_string (fray_value_get (row, "equipment"), kind))
      fray_value_add_unless_empty (items, thing->id, list_stats (writer, thing));
  }
  put_unless_empty (row, "skill_stats", skills);
  put_unless_empty (row, "item_stats", items);
}

static void
put_aspect (const Writer *writer, const FrayEntity *entity, FrayAspect aspect, FrayValue *row,
            const char *key)
{
  fray_value_put (row, key, fray_value_ref (fray_state_get (writer->state, entity, aspect)));
}

static FrayValue *
write_fighter (const Writer *writer, const FrayEntity *fighter)
{
  FrayValue *row = fray_value_copy (fray_state_get (writer->state, fighter, FRAY_ASPECT_LOOK));

  fray_value_put (row, "id", fray_value_new_string (fighter->id));
  /* What a fighter has become does not repeat its level. */
  if (!fray_value_get (row, "level"))
    fray_value_add (row, "level", fray_value_ref (fray_value_get (fighter->value, "level")));
  fray_value_put (row, "place", fray_value_new_string (fray_state_place (writer->state, fighter)));
  put_aspect (writer, fighter, FRAY_ASPECT_SLOT, row, "slot");
  put_aspect (writer, fighter, FRAY_ASPECT_CELL, row, "at");
  put_aspect (writer, fighter, FRAY_ASPECT_SKILLS, row, "skills");
  put_stats (writer, fighter, row);
  put_held_stats (writer, fighter, row);
  FRAY_VALUE_EACH (effect, fray_state_get (writer->state, fighter, FRAY_ASPECT_EFFECTS)) {
    FrayValue *result = add_result (writer, "effect_added", fighter);
    FRAY_VALUE_EACH (value, effect)
      fray_value_put (result, fray_value_key_at (effect, value_index), fray_value_ref (value));
  }
  return row;
}

static FrayValue *
write_side (const Writer *writer, const FrayEntity *side)
{
  FrayValue *row = fray_value_copy (side->value);
  FrayValue *items = fray_value_new_map ();

  for (guint i = 0; i < side->items->len; i++) {
    const FrayTrack *track = side->items->pdata[i];
    fray_value_add (items, track->id, fray_value_ref (fray_state_read (writer->state, track, NULL)));
  }
  put_unless_empty (row, "items", items);
  put_stats (writer, side, row);
  put_held_stats (writer, side, row);
  fray_value_put (row, "fighters", fray_value_new_list ());
  return row;
}

/* NULL for a card that a view shows only the back of. */
static FrayValue *
write_card (const Writer *writer, const FrayEntity *card)
{
  FrayValue *look = fray_state_get (writer->state, card, FRAY_ASPECT_LOOK);

  if (!look)
    return NULL;

  /* The look of a card that was made in battle is the move that made it. */
  FrayValue *row = look == card->value ? fray_value_copy (look) : fray_value_new_map ();
  fray_value_put (row, "id", fray_value_new_string (card->id));
  fray_value_put (row, "kind", fray_value_ref (fray_value_get (look, "kind")));
  put_unless_empty (row, "stats", list_stats (writer, card));
  return row;
}

static FrayValue *
write_zone (const Writer *writer, const FrayEntity *zone)
{
  FrayValue *row = fray_value_copy (zone->value);

  put_aspect (writer, zone, FRAY_ASPECT_CARDS, row, "cards");
  return row;
}

/* Those that exist by now. */
static GPtrArray *
list_born (const Writer *writer, FrayEntityKind kind)
{
  const GPtrArray *all = fray_replay_entities (writer->state.replay, kind);
  GPtrArray *born = g_ptr_array_new ();

  for (guint i = 0; i < all->len && ((const FrayEntity *) all->pdata[i])->born <= writer->state.seq; i++)
    g_ptr_array_add (born, all->pdata[i]);
  return born;
}

static FrayValue *
write_all (const Writer *writer, FrayEntityKind kind,
           FrayValue *(*write) (const Writer *, const FrayEntity *) )
{
  g_autoptr (GPtrArray) entities = list_born (writer, kind);
  FrayValue *rows = fray_value_new_list ();

  for (guint i = 0; i < entities->len; i++)
    fray_value_append (rows, write (writer, entities->pdata[i]));
  return rows;
}

static void
find_held (const Writer *writer)
{
  g_autoptr (GPtrArray) things = list_born (writer, FRAY_ENTITY_OTHER);

  for (guint i = 0; i < things->len; i++) {
    FrayEntity *thing = things->pdata[i];
    if (!thing->owner)
      continue;
    if (!g_hash_table_contains (writer->held, thing->owner))
      g_hash_table_insert (writer->held, thing->owner, g_ptr_array_new ());
    g_ptr_array_add (g_hash_table_lookup (writer->held, thing->owner), thing);
  }
}

FrayValue *
fray_cut_write_entry (FrayState state, FrayValue *root)
{
  const FrayEntity *battle = fray_replay_target (state.replay, "battle");
  g_autoptr (GHashTable) seen = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) fray_value_unref);
  g_autoptr (GHashTable) revealed = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) held = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  Writer writer = { state, fray_replay_has_secrets (state.replay),
                    seen,  revealed,
                    held,  fray_value_new_list () };
  g_autoptr (GPtrArray) fighters = list_born (&writer, FRAY_ENTITY_FIGHTER);

  read_secrets (&writer);
  find_held (&writer);
  put_stats (&writer, battle, root);
  fray_value_put (root, "board", fray_state_board (state));

  FrayValue *sides = fray_value_put (root, "sides", write_all (&writer, FRAY_ENTITY_SIDE, write_side));
  for (guint i = 0; i < fighters->len; i++) {
    const FrayEntity *fighter = fighters->pdata[i];
    fray_value_append (fray_value_get (fray_value_at (sides, fighter->owner->index), "fighters"),
                       write_fighter (&writer, fighter));
  }
  put_unless_empty (root, "cards", write_all (&writer, FRAY_ENTITY_CARD, write_card));
  put_unless_empty (root, "zones", write_all (&writer, FRAY_ENTITY_ZONE, write_zone));
  FRAY_VALUE_EACH (phase, fray_state_get (state, battle, FRAY_ASPECT_PHASES))
    fray_value_append (writer.results, fray_value_copy (phase));
  return writer.results;
}
