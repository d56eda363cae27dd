/* What a replay must say so that one side's view can be made from it alone: which secrets a text tells, and
 * what each side sees in place of a stat that is worked out from secrets. */
#include "record/fray-recorder-private.h"
#include "vm/fray-masks.h"
#include "vm/fray-secrets.h"

struct FraySecretKeeper {
  GHashTable *origins; /* See fray_origins_cache_new(). */
  GHashTable *tells;   /* From the number of a text that the replay may keep to its `tells`. */
  GArray *hidden_from; /* For the number of any other text, a guint64 with a bit for each side. */
  GHashTable *masked;  /* The stats whose formula or modifiers may read a secret. */
  GHashTable *seen;    /* For each owner of one of those, a list of what each side saw last. */
};

FraySecretKeeper *
fray_secret_keeper_new (const FrayBattle *battle, const GPtrArray *drifting)
{
  if (!battle->program->has_secrets)
    return NULL;

  FraySecretKeeper *keeper = g_new (FraySecretKeeper, 1);
  *keeper = (FraySecretKeeper){
    .origins = fray_origins_cache_new (),
    .tells = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) fray_value_unref),
    .hidden_from = g_array_new (FALSE, TRUE, sizeof (guint64)),
    .masked = g_hash_table_new (NULL, NULL),
    .seen = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) fray_value_unref),
  };
  for (guint i = 0; i < drifting->len; i++) {
    g_autoptr (GArray) origins = fray_find_stat_origins (battle->program->rules, drifting->pdata[i]);
    if (!origins)
      battle->owner->out_of_memory = TRUE;
    else if (origins->len > 0)
      g_hash_table_add (keeper->masked, drifting->pdata[i]);
  }
  return keeper;
}

void
fray_secret_keeper_free (FraySecretKeeper *keeper)
{
  g_hash_table_unref (keeper->origins);
  g_hash_table_unref (keeper->tells);
  g_array_unref (keeper->hidden_from);
  g_hash_table_unref (keeper->masked);
  g_hash_table_unref (keeper->seen);
  g_free (keeper);
}

static FrayValue *
write_tells (const FrayBattle *battle, const GArray *secrets)
{
  FrayValue *tells = fray_value_new_list ();

  for (guint i = 0; i < secrets->len; i++) {
    const FraySecret *secret = &g_array_index (secrets, FraySecret, i);
    FrayValue *row = fray_value_append (tells, fray_value_new_map ());
    g_autofree char *id = secret->owner.bits ? fray_inspect_owner_id (battle, secret->owner) : NULL;

    fray_value_add_string (row, "target", id);
    fray_value_add_string (row, "stat", secret->stat ? secret->stat->id : NULL);
    fray_value_add_string (row, "zone", secret->zone ? secret->zone->id : NULL);
  }
  return tells;
}

static guint64
find_ignorant_sides (const FrayBattle *battle, const GArray *secrets)
{
  guint64 sides = 0;

  for (guint side = 0; side < battle->program->n_sides; side++)
    for (guint i = 0; i < secrets->len; i++)
      if (!fray_side_knows (battle, fray_side_at (battle, side), &g_array_index (secrets, FraySecret, i)))
        sides |= G_GUINT64_CONSTANT (1) << side;
  return sides;
}

void
fray_secret_keeper_note_text (FraySecretKeeper *keeper, FrayBattle *battle, guint number,
                              const FrayNode *text, const FrayCell *values)
{
  /* What is filled in for one side has no secrets in it. */
  if (!keeper || battle->s.viewer.bits)
    return;

  g_autoptr (GArray) secrets = fray_text_secrets (battle, keeper->origins, text, values);
  if (((const FrayMessage *) text->data)->saved) {
    if (secrets->len > 0)
      g_hash_table_insert (keeper->tells, GUINT_TO_POINTER (number), write_tells (battle, secrets));
    return;
  }
  /* The reason that a card gives for a refusal tells which card it is. */
  const FrayBoundRow *row = battle->frames[battle->s.frames].code->row;
  if (row && row->base == FRAY_BASE_CARD) {
    FrayCell self = battle->stack[battle->s.base + 1];
    g_array_append_vals (secrets, &(FraySecret){ self }, 1);
  }
  g_array_set_size (keeper->hidden_from, number + 1);
  g_array_index (keeper->hidden_from, guint64, number) = find_ignorant_sides (battle, secrets);
}

void
fray_secret_keeper_add_tells (const FraySecretKeeper *keeper, FrayValue *map, guint text)
{
  if (keeper)
    fray_value_add (map, "tells",
                    fray_value_ref (g_hash_table_lookup (keeper->tells, GUINT_TO_POINTER (text))));
}

gboolean
fray_secret_keeper_hides_text (const FraySecretKeeper *keeper, guint text, guint side)
{
  return keeper && text < keeper->hidden_from->len &&
         g_array_index (keeper->hidden_from, guint64, text) >> side & 1;
}

gboolean
fray_secret_keeper_masks (const FraySecretKeeper *keeper, const FrayStat *stat, gboolean maximum)
{
  return keeper && stat->pool == maximum && g_hash_table_contains (keeper->masked, stat);
}

static gpointer
key_of (const FrayBattle *battle, FrayCell owner, const FrayStat *stat)
{
  guint64 number = 0;

  if (stat->owner == FRAY_OWNER_FIGHTER)
    number = FRAY_AT (battle, owner)[FRAY_FIGHTER_SERIAL].bits;
  else if (stat->owner == FRAY_OWNER_SIDE)
    number = FRAY_AT (battle, owner)[FRAY_SIDE_INDEX].bits;
  return GSIZE_TO_POINTER (number * FRAY_MAX_STATS + stat->index);
}

/* A list of what each side sees. */
static FrayValue *
read_as_each_side (FrayBattle *battle, FrayCell owner, const FrayStat *stat)
{
  FrayValue *values = fray_value_new_list ();

  for (guint i = 0; i < battle->program->n_sides; i++)
    fray_value_append (values, fray_inspect_stat_as (battle, owner, stat, fray_side_at (battle, i)));
  return values;
}

gboolean
fray_secret_keeper_sees_change (const FraySecretKeeper *keeper, FrayBattle *battle, FrayCell owner,
                                const FrayStat *stat)
{
  g_autoptr (FrayValue) now = read_as_each_side (battle, owner, stat);
  return !fray_value_equal (now, g_hash_table_lookup (keeper->seen, key_of (battle, owner, stat)));
}

/* The map at @key of @parent, which is made if there is none. */
static FrayValue *
child_map (FrayValue *parent, const char *key)
{
  FrayValue *child = fray_value_get (parent, key);
  return child ? child : fray_value_add (parent, key, fray_value_new_map ());
}

static FrayValue *
seen_as (const FrayBattle *battle, FrayValue *map, guint side)
{
  return child_map (child_map (map, "seen_as"), battle->program->sides[side].id);
}

void
fray_secret_keeper_mask_result (FraySecretKeeper *keeper, FrayBattle *battle, FrayValue *result,
                                FrayCell owner, const FrayStat *stat)
{
  FrayValue *now = read_as_each_side (battle, owner, stat);
  const FrayValue *before = g_hash_table_lookup (keeper->seen, key_of (battle, owner, stat));
  const struct {
    const char *key;
    const FrayValue *values;
  } parts[] = { { "before", before }, { "after", now }, { "value", now } };

  for (guint side = 0; side < battle->program->n_sides; side++)
    for (guint i = 0; i < G_N_ELEMENTS (parts); i++) {
      FrayValue *truth = fray_value_get (result, parts[i].key), *seen = fray_value_at (parts[i].values, side);
      if (truth && seen && !fray_value_equal (truth, seen))
        fray_value_add (seen_as (battle, result, side), parts[i].key, fray_value_ref (seen));
    }
  g_hash_table_insert (keeper->seen, key_of (battle, owner, stat), now);
}

/* Gives @side another value for @key of @result, unless it is the same. Takes @value. */
static void
mask_key (const FrayBattle *battle, FrayValue *result, guint side, const char *key, FrayValue *value)
{
  FrayValue *truth = fray_value_get (result, key);

  if (truth && !fray_value_equal (truth, value))
    fray_value_add (seen_as (battle, result, side), key, value);
  else
    fray_value_unref (value);
}

void
fray_mask_pool_result (const FrayBattle *battle, FrayValue *result, const FrayNote *note)
{
  const char *type = fray_value_get_string (result, "type");
  gboolean is_blow_or_heal = g_str_equal (type, "damage") || g_str_equal (type, "heal");

  if (note->index == TRUE || !fray_pool_is_masked (battle->program, note->data))
    return;
  for (guint side = 0; side < battle->program->n_sides; side++) {
    FraySeenChange seen = fray_pool_change_as_seen (battle, note->subject, note->data, side);

    if (fray_pool_note_is_unseen (battle, note, side)) {
      mask_key (battle, result, side, "type", fray_value_new_string ("hidden"));
      continue;
    }
    if (is_blow_or_heal) {
      mask_key (battle, result, side, "type",
                fray_value_new_string (signbit (seen.amount) ? "damage" : "heal"));
      seen.amount = fabs (seen.amount);
    }
    mask_key (battle, result, side, "amount", fray_value_new_number (seen.amount));
    mask_key (battle, result, side, "before", fray_value_new_number (seen.before));
    mask_key (battle, result, side, "after", fray_value_new_number (seen.after));
  }
}

static void
mask_pool_in_row (const FrayBattle *battle, FrayValue *row, FrayCell fighter, const FrayStat *pool)
{
  for (guint side = 0; side < battle->program->n_sides; side++) {
    double seen = fray_pool_as_seen (battle, fighter, pool, side);
    if (seen != FRAY_AT (battle, fighter)[pool->position].number)
      fray_value_add_number (child_map (seen_as (battle, row, side), "stats"), pool->id, seen);
  }
}

void
fray_secret_keeper_mask_row (FraySecretKeeper *keeper, FrayBattle *battle, FrayValue *row, FrayCell owner,
                             FrayOwner kind)
{
  const GPtrArray *stats = battle->program->rules->owned[kind];

  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    const char *id = stat->pool ? stat->max_id : stat->id;
    if (!fray_secret_keeper_masks (keeper, stat, stat->pool))
      continue;
    if (fray_pool_is_masked (battle->program, stat))
      mask_pool_in_row (battle, row, owner, stat);
    FrayValue *now = read_as_each_side (battle, owner, stat);
    FRAY_VALUE_EACH (seen, now)
      if (!fray_value_equal (seen, fray_value_get (fray_value_get (row, "stats"), id)))
        fray_value_add (child_map (seen_as (battle, row, seen_index), "stats"), id, fray_value_ref (seen));
    g_hash_table_insert (keeper->seen, key_of (battle, owner, stat), now);
  }
}

void
fray_secret_keeper_mask_entry (FraySecretKeeper *keeper, FrayBattle *battle, FrayValue *replay)
{
  FrayValue *sides = fray_value_get (replay, "sides");

  if (!keeper)
    return;
  fray_secret_keeper_mask_row (keeper, battle, replay, FRAY_REFERENCE (FRAY_BATTLE_OFFSET),
                               FRAY_OWNER_BATTLE);
  FRAY_VALUE_EACH (side, sides) {
    fray_secret_keeper_mask_row (keeper, battle, side, fray_side_at (battle, side_index), FRAY_OWNER_SIDE);
    FRAY_EACH (battle, fighter, FRAY_AT (battle, fray_side_at (battle, side_index))[FRAY_SIDE_MEMBERS]) {
      g_autofree char *id = fray_inspect_id (battle, *fighter);
      fray_secret_keeper_mask_row (keeper, battle, fray_value_find (fray_value_get (side, "fighters"), id),
                                   *fighter, FRAY_OWNER_FIGHTER);
    }
  }
}
