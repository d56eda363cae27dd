/* Which stat is health, and in which order stats and items are shown. Neither depends on the order of a map's
 * keys, which a database or a JSON library may change. */
#include "replay/fray-replay-private.h"

typedef struct {
  GHashTable *positions; /* From an id to its position in the glossary, from 1. */
  const char *first;     /* Of those that the glossary lacks; may be NULL. */
} Order;

/* A pool's maximum goes with the pool. */
static const char *
pool_of (const Order *order, const char *id)
{
  if (g_str_has_prefix (id, "max_") && !g_hash_table_contains (order->positions, id))
    return id + strlen ("max_");
  return id;
}

static guint
rank_of (const Order *order, const char *id)
{
  guint position = GPOINTER_TO_UINT (g_hash_table_lookup (order->positions, id));

  if (position > 0)
    return position;
  return g_strcmp0 (id, order->first) == 0 ? G_MAXUINT - 1 : G_MAXUINT;
}

/* The glossary's order, then health, then the alphabet's. */
static int
compare_ids (const Order *order, const char *a, const char *b)
{
  const char *pool_a = pool_of (order, a);
  const char *pool_b = pool_of (order, b);
  guint rank_a = rank_of (order, pool_a);
  guint rank_b = rank_of (order, pool_b);

  if (rank_a != rank_b)
    return rank_a < rank_b ? -1 : 1;
  if (!g_str_equal (pool_a, pool_b))
    return strcmp (pool_a, pool_b);
  return (pool_a != a) - (pool_b != b);
}

static int
compare_tracks (gconstpointer a, gconstpointer b, gpointer order)
{
  return compare_ids (order, (*(const FrayTrack *const *) a)->id, (*(const FrayTrack *const *) b)->id);
}

static GHashTable *
find_positions (const FrayReplay *replay, const char *list)
{
  GHashTable *positions = g_hash_table_new (g_str_hash, g_str_equal);

  FRAY_VALUE_EACH (row, fray_value_get (fray_value_get (replay->root, "glossary"), list))
    if (fray_value_get_string (row, "id"))
      g_hash_table_insert (positions, (gpointer) fray_value_get_string (row, "id"),
                           GUINT_TO_POINTER (row_index + 1));
  return positions;
}

static gboolean
is_named_as_health (const char *stat)
{
  return g_ascii_strcasecmp (stat, "hp") == 0 || g_ascii_strcasecmp (stat, "health") == 0;
}

/* The stat that most results of this type are about, unless one of those stats is named as health: a shield
 * may well take more blows. */
static const char *
find_most_changed (const FrayReplay *replay, FrayResultType type)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  const char *best = NULL;
  guint most = 0;

  for (guint seq = 1; seq <= replay->results->len; seq++) {
    const FrayResult *result = fray_replay_result (replay, seq);
    if (result->type != type)
      continue;
    const char *stat = fray_value_get_string (result->value, "stat");
    if (is_named_as_health (stat))
      return stat;
    guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, stat)) + 1;
    g_hash_table_insert (counts, (gpointer) stat, GUINT_TO_POINTER (count));
    if (count > most) {
      most = count;
      best = stat;
    }
  }
  return best;
}

static gboolean
is_likelier_health (const Order *order, const char *stat, const char *other)
{
  if (is_named_as_health (stat) != is_named_as_health (other))
    return is_named_as_health (stat);
  return compare_ids (order, stat, other) < 0;
}

static const char *
find_first_pool (const FrayReplay *replay, const Order *order)
{
  const GPtrArray *fighters = fray_replay_entities (replay, FRAY_ENTITY_FIGHTER);
  const char *best = NULL;

  for (guint i = 0; i < fighters->len && !best; i++) {
    const FrayEntity *fighter = fighters->pdata[i];
    for (guint k = 0; k < fighter->stats->len; k++) {
      const char *stat = ((const FrayTrack *) fighter->stats->pdata[k])->id;
      if (fray_state_maximum (fray_state_at (replay, G_MAXUINT), fighter, stat) &&
          (!best || is_likelier_health (order, stat, best)))
        best = stat;
    }
  }
  return best;
}

static const char *
find_health (const FrayReplay *replay, const Order *order)
{
  FRAY_VALUE_EACH (row, fray_value_get (fray_value_get (replay->root, "glossary"), "stats"))
    if (fray_value_get_bool (row, "health"))
      return fray_value_get_string (row, "id");

  const char *stat = find_most_changed (replay, FRAY_RESULT_DAMAGE);
  if (!stat)
    stat = find_most_changed (replay, FRAY_RESULT_HEAL);
  return stat ? stat : find_first_pool (replay, order);
}

void
fray_history_order_stats (FrayReplay *replay)
{
  g_autoptr (GHashTable) stat_positions = find_positions (replay, "stats");
  g_autoptr (GHashTable) item_positions = find_positions (replay, "items");
  Order stats = { stat_positions };
  Order items = { item_positions };

  replay->history->health = find_health (replay, &stats);
  stats.first = replay->history->health;
  for (FrayEntityKind kind = 0; kind < FRAY_N_ENTITY_KINDS; kind++) {
    const GPtrArray *entities = fray_replay_entities (replay, kind);
    for (guint i = 0; i < entities->len; i++) {
      const FrayEntity *entity = entities->pdata[i];
      g_ptr_array_sort_with_data (entity->stats, compare_tracks, &stats);
      g_ptr_array_sort_with_data (entity->items, compare_tracks, &items);
    }
  }
}
