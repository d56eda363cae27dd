/* A search through the rules (fray-flow.h) that collects each hidden stat and unseen zone that it meets. */
#include "check/fray-secret-origins.h"

#include "base/fray-deep-stack.h"

typedef struct {
  const FrayRules *rules;
  FraySource start;
  const FrayNode *passed_over; /* A read of a stat that is no origin itself. */
  gboolean is_stored;
  GArray *origins;
} Finder;

gboolean
fray_rules_have_secrets (const FrayRules *rules)
{
  for (guint i = 0; i < rules->stats->len; i++)
    if (((const FrayStat *) rules->stats->pdata[i])->hidden >= 0)
      return TRUE;
  for (guint i = 0; i < rules->zones->len; i++)
    if (((const FrayZone *) rules->zones->pdata[i])->visible != FRAY_VISIBLE_ALL)
      return TRUE;
  return FALSE;
}

static void
add_origin (Finder *finder, FraySecretOrigin origin)
{
  if (origin.stat ? !fray_stat_is_secret (origin.stat) : origin.zone->visible == FRAY_VISIBLE_ALL)
    return;
  for (guint i = 0; i < finder->origins->len; i++) {
    const FraySecretOrigin *other = &g_array_index (finder->origins, FraySecretOrigin, i);
    if (other->stat == origin.stat && other->zone == origin.zone)
      return;
  }
  g_array_append_val (finder->origins, origin);
}

static void
add_active_zones (Finder *finder)
{
  for (guint i = 0; i < finder->rules->zones->len; i++) {
    const FrayZone *zone = finder->rules->zones->pdata[i];

    if (zone->active)
      add_origin (finder, (FraySecretOrigin){ .zone = zone });
  }
}

/* Whether @node is a zone of the battle or of a fighter, named outright. */
static gboolean
names_a_zone (const FrayNode *node)
{
  return node && node->kind == FRAY_NODE_FIELD && !FRAY_IS_THING (node->args[0]->type) &&
         !FRAY_IS (node->args[0]->type, RECORD);
}

const FrayZone *
fray_find_named_zone (const FrayRules *rules, const FrayNode *node)
{
  for (guint i = 0; names_a_zone (node) && i < rules->zones->len; i++) {
    const FrayZone *zone = rules->zones->pdata[i];
    if (node->index == (int) zone->position && FRAY_IS (node->args[0]->type, FIGHTER) == zone->of_fighter)
      return zone;
  }
  return NULL;
}

/* The zone that @node names, or all of them where that is not plain. */
static void
add_zone (Finder *finder, const FrayNode *node)
{
  const FrayZone *named = fray_find_named_zone (finder->rules, node);

  for (guint i = 0; i < finder->rules->zones->len; i++)
    if (!named || named == finder->rules->zones->pdata[i])
      add_origin (finder, (FraySecretOrigin){ .zone = finder->rules->zones->pdata[i] });
}

static gboolean
belongs_to_a_card (const GPtrArray *functions)
{
  for (guint i = 0; functions && i < functions->len; i++)
    if (((const FrayFunction *) functions->pdata[i])->owner->base == FRAY_BASE_CARD)
      return TRUE;
  return FALSE;
}

/* Whether the cards that a fighter holds go into the value of @node. */
static gboolean
reads_held_cards (const FrayRules *rules, const FrayNode *node)
{
  if (fray_node_is_operation (node, FRAY_OP_HELD) || fray_node_is_operation (node, FRAY_OP_HELD_KIND))
    return node->type.base == FRAY_BASE_CARD || node->type.base == FRAY_BASE_THING;
  if (node->kind == FRAY_NODE_FIELD && FRAY_IS (node->args[0]->type, RECORD)) {
    const FrayRecord *record = rules->records->pdata[node->args[0]->type.of];
    return record->kind == FRAY_RECORD_QUERY && belongs_to_a_card (record->listeners.callees);
  }
  if (node->kind != FRAY_NODE_STAT)
    return FALSE;
  const FrayStat *stat = node->data;
  gboolean reads_pool = stat->pool && !node->index;
  return (reads_pool || fray_node_reads_modified (node)) && belongs_to_a_card (stat->modifiers);
}

gboolean
fray_reads_a_secret (const FrayRules *rules, const FrayNode *node)
{
  return fray_node_is_operation (node, FRAY_OP_ZONE_CARDS) ||
         (node->kind == FRAY_NODE_STAT && fray_stat_is_secret (node->data)) || reads_held_cards (rules, node);
}

static gboolean
contains_shown_action (const FrayNode *node)
{
  if (node->kind == FRAY_NODE_ACTION)
    return !((const FrayActionHead *) node->data)->quiet;
  for (guint i = 0; i < node->count; i++)
    if (contains_shown_action (node->args[i]))
      return TRUE;
  return FALSE;
}

gboolean
fray_is_unshown_card_trigger (const FrayRules *rules, const FrayFunction *function)
{
  if (!function || !function->has_self || !function->owner || function->owner->base != FRAY_BASE_CARD)
    return FALSE;
  return function->purity == FRAY_ACTS &&
         !fray_rules_find_definition (rules, function->id, FRAY_SYMBOL_SELECTOR) &&
         !contains_shown_action (function->body);
}

gboolean
fray_counts_a_zone (const FrayNode *node)
{
  return (fray_node_is_operation (node, FRAY_OP_LIST_COUNT) || node->kind == FRAY_NODE_COMPARE) &&
         fray_node_is_operation (node->args[0], FRAY_OP_ZONE_CARDS);
}

/* An answer is its fighter's own, whatever went into the question. HEARD only skips an event that nobody
 * would hear. */
gboolean
fray_tells_no_secret (const FrayNode *node)
{
  return fray_counts_a_zone (node) || fray_node_is_operation (node, FRAY_OP_ASK) ||
         fray_node_is_operation (node, FRAY_OP_HEARD);
}

static gboolean
visit (FraySource source, void *data)
{
  const FrayNode *node = source.node;
  Finder *finder = data;

  if (fray_tells_no_secret (node))
    return FALSE;
  if (node->kind == FRAY_NODE_STAT && node != finder->passed_over)
    add_origin (finder, (FraySecretOrigin){ .stat = node->data });
  if (fray_node_is_operation (node, FRAY_OP_ZONE_CARDS))
    add_zone (finder, node->args[0]);
  if (reads_held_cards (finder->rules, node) ||
      (finder->is_stored && fray_is_unshown_card_trigger (finder->rules, source.function)))
    add_active_zones (finder);
  return TRUE;
}

static void
search (void *data)
{
  Finder *finder = data;
  FrayFlow flow = { finder->rules, FRAY_FLOW_TESTS, visit, finder, .follows_skips = finder->is_stored };

  if (fray_flow_search (&flow, &finder->start, 1))
    return;
  for (guint i = 0; i < finder->rules->stats->len; i++)
    add_origin (finder, (FraySecretOrigin){ .stat = finder->rules->stats->pdata[i] });
  add_zone (finder, NULL);
}

static GArray *
find (Finder *finder)
{
  finder->origins = g_array_new (FALSE, FALSE, sizeof (FraySecretOrigin));
  if (fray_rules_have_secrets (finder->rules) && !fray_call_on_deep_stack (search, finder))
    g_clear_pointer (&finder->origins, g_array_unref);
  return finder->origins;
}

GArray *
fray_find_secret_origins (const FrayRules *rules, FraySource source)
{
  return find (&(Finder){ rules, source });
}

GArray *
fray_find_stat_origins (const FrayRules *rules, const FrayStat *stat)
{
  FrayNode read = { .kind = FRAY_NODE_STAT, .type = stat->type, .index = stat->pool, .data = stat };
  return find (&(Finder){ rules, { NULL, &read }, .passed_over = &read });
}

GArray *
fray_find_stored_origins (const FrayRules *rules, FraySource source)
{
  return find (&(Finder){ rules, source, .is_stored = TRUE });
}

/* Whether a value of @type may contain a record of the type @wanted. @tried has a flag for each record. */
static gboolean
may_contain (const FrayRules *rules, FrayType type, FrayType wanted, guint8 *tried)
{
  if (type.base != FRAY_BASE_RECORD || tried[type.of])
    return FALSE;
  if (type.of == wanted.of)
    return TRUE;

  const FraySignature *fields = &((const FrayRecord *) rules->records->pdata[type.of])->signature;
  tried[type.of] = TRUE;
  for (guint i = 0; i < fields->count; i++)
    if (may_contain (rules, fields->params[i].type, wanted, tried))
      return TRUE;
  return FALSE;
}

gboolean
fray_record_is_kept (const FrayRules *rules, FrayType record)
{
  g_autofree guint8 *tried = g_new0 (guint8, rules->records->len + 1);

  for (guint i = 0; i < rules->stats->len; i++) {
    const FrayStat *stat = rules->stats->pdata[i];
    if (!stat->formula && may_contain (rules, stat->type, record, tried))
      return TRUE;
  }
  for (guint i = 0; i < rules->kinds->len; i++) {
    const FrayKind *row = rules->kinds->pdata[i];
    for (guint k = 0; row->base == FRAY_BASE_EFFECT && k < row->members->len; k++)
      if (may_contain (rules, g_array_index (row->members, FrayMemberValue, k).member->type, record, tried))
        return TRUE;
  }
  return FALSE;
}
