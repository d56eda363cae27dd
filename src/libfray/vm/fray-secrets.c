/* A text tells the cards that it names, the stats that it reads outright, and whatever the rules say that its
 * other formulas may come from (fray-secret-origins.h). */
#include "vm/fray-secrets.h"

#include "vm/fray-masks.h"

typedef struct {
  FrayBattle *battle;
  GHashTable *cache;
  GArray *secrets;
} Finder;

GHashTable *
fray_origins_cache_new (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
}

static void
add (Finder *finder, FraySecret secret)
{
  g_array_append_val (finder->secrets, secret);
}

static void
add_cards (Finder *finder, FrayType type, FrayCell cell)
{
  if (type.depth > 0) {
    FRAY_EACH (finder->battle, member, cell)
      add_cards (finder, (FrayType){ type.base, type.depth - 1, type.of }, *member);
  } else if (FRAY_IS_THING (type) && fray_is_card_in_play (finder->battle, cell)) {
    add (finder, (FraySecret){ cell });
  }
}

/* Deep in a formula, or behind a variable, it is not known whose stat or zone is read. */
static void
add_origins (Finder *finder, const FrayNode *part)
{
  const FrayRules *rules = finder->battle->program->rules;
  GArray *origins = g_hash_table_lookup (finder->cache, part);

  if (!origins) {
    /* A TEXT instruction names the function that it was written in. */
    FraySource source = { finder->battle->s.pc->data, part };
    if (part->kind == FRAY_NODE_STAT)
      origins = fray_find_stat_origins (rules, part->data);
    else
      origins = fray_find_secret_origins (rules, source);
    if (!origins) {
      finder->battle->owner->out_of_memory = TRUE;
      return;
    }
    g_hash_table_insert (finder->cache, (gpointer) part, origins);
  }
  for (guint i = 0; i < origins->len; i++) {
    const FraySecretOrigin *origin = &g_array_index (origins, FraySecretOrigin, i);
    add (finder, (FraySecret){ .stat = origin->stat, .zone = origin->zone });
  }
}

/* Naming a fighter, a side or a card in play tells only that. Any other value tells what it was made from. */
static gboolean
tells_its_origins (const FrayNode *part)
{
  gboolean is_kind =
    part->kind == FRAY_NODE_FIELD && part->index == FRAY_THING_KIND && FRAY_IS_THING (part->args[0]->type);
  return part->type.base <= FRAY_BASE_RECORD || is_kind;
}

/* @part reads a stat of @owner. */
static void
add_stat (Finder *finder, const FrayNode *part, FrayCell owner)
{
  const FrayStat *stat = part->data;

  if (fray_stat_is_secret (stat))
    add (finder, (FraySecret){ owner, stat });
  if (stat->formula || fray_node_reads_modified (part) || stat->type.base == FRAY_BASE_RECORD ||
      fray_pool_is_masked (finder->battle->program, stat))
    add_origins (finder, part);
}

GArray *
fray_text_secrets (FrayBattle *battle, GHashTable *cache, const FrayNode *text, const FrayCell *values)
{
  Finder finder = { battle, cache, g_array_new (FALSE, FALSE, sizeof (FraySecret)) };
  guint count = fray_text_count_formulas (text);

  /* After the formulas come the owners of those that are stats. */
  for (guint i = 0, owner = count; values && i < count; i++) {
    const FrayNode *part = text->args[i];

    add_cards (&finder, part->type, values[i]);
    if (part->kind == FRAY_NODE_STAT) {
      if (owner < text->count && !FRAY_IS (part->args[0]->type, TEMPLATE))
        add_stat (&finder, part, values[owner]);
      owner++;
    } else if (tells_its_origins (part)) {
      add_origins (&finder, part);
    }
  }
  return finder.secrets;
}

gboolean
fray_side_knows (const FrayBattle *battle, FrayCell side, const FraySecret *secret)
{
  const FrayCell *globals = FRAY_GLOBALS (battle);
  const FrayStat *stat = secret->stat;

  if (stat && stat->owner == FRAY_OWNER_FIGHTER) {
    if (secret->owner.bits)
      return !fray_stat_is_hidden_from (battle, secret->owner, stat->hidden, side);
    FRAY_EACH (battle, fighter, globals[FRAY_BATTLE_EVERYONE])
      if (fray_stat_is_hidden_from (battle, *fighter, stat->hidden, side))
        return FALSE;
    return TRUE;
  }
  if (secret->owner.bits)
    return !fray_card_is_hidden_from (battle, secret->owner, side);
  FRAY_EACH (battle, card, globals[FRAY_BATTLE_CARDS])
    if (fray_card_is_hidden_from (battle, *card, side) &&
        (stat || fray_zone_of (battle, FRAY_AT (battle, *card)[FRAY_THING_ZONE]) == secret->zone))
      return FALSE;
  return TRUE;
}

typedef struct {
  FrayCell owner, viewer;
  const FrayStat *stat;
  FrayCell value;
  gboolean is_known;
} Reading;

static void
read_stat (FrayBattle *battle, void *data)
{
  Reading *reading = data;
  const FrayCode *formula = battle->program->stats[reading->stat->index].formula;

  battle->s.viewer = reading->viewer;
  battle->s.read_a_secret = FALSE;
  if (formula)
    reading->value = fray_evaluate (battle, formula, 1, &reading->owner);
  else
    reading->value = fray_stat_get (battle, reading->owner, reading->stat, reading->stat->pool);
  reading->is_known = !formula || !battle->s.read_a_secret;
}

gboolean
fray_read_stat_as (FrayBattle *battle, FrayCell owner, const FrayStat *stat, FrayCell viewer, FrayCell *value)
{
  Reading reading = { owner, viewer, stat };

  fray_try (battle, TRUE, read_stat, &reading);
  if (reading.is_known)
    *value = reading.value;
  return reading.is_known;
}
