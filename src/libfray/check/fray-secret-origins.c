/* Which secrets a formula's value may come from. */
#include "check/fray-secret-origins.h"

#include "base/fray-deep-stack.h"

typedef struct {
  const FrayRules *rules;
  FraySource start;
  const FrayNode *passed_over; /* A read of a stat that is no origin itself. */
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

/* The zone that @node names, or all of them where that is not plain. */
static void
add_zone (Finder *finder, const FrayNode *node)
{
  for (guint i = 0; i < finder->rules->zones->len; i++) {
    const FrayZone *zone = finder->rules->zones->pdata[i];
    gboolean is_named = node && node->kind == FRAY_NODE_FIELD && !FRAY_IS_THING (node->args[0]->type) &&
                        !FRAY_IS (node->args[0]->type, RECORD);
    if (!is_named ||
        (node->index == (int) zone->position && FRAY_IS (node->args[0]->type, FIGHTER) == zone->of_fighter))
      add_origin (finder, (FraySecretOrigin){ .zone = zone });
  }
}

static gboolean
is_operation (const FrayNode *node, FrayOperation op)
{
  return node->kind == FRAY_NODE_OP && node->op == op;
}

static gboolean
belongs_to_a_card (const GPtrArray *functions)
{
  for (guint i = 0; i < functions->len; i++)
    if (((const FrayFunction *) functions->pdata[i])->owner->base == FRAY_BASE_CARD)
      return TRUE;
  return FALSE;
}

/* Whether the cards that a fighter holds go into the value of @node. */
static gboolean
reads_held_cards (const FrayRules *rules, const FrayNode *node)
{
  if (is_operation (node, FRAY_OP_HELD) || is_operation (node, FRAY_OP_HELD_KIND))
    return node->type.base == FRAY_BASE_CARD || node->type.base == FRAY_BASE_THING;
  if (node->kind == FRAY_NODE_FIELD && FRAY_IS (node->args[0]->type, RECORD)) {
    const FrayRecord *record = rules->records->pdata[node->args[0]->type.of];
    return record->kind == FRAY_RECORD_QUERY && belongs_to_a_card (record->listeners.callees);
  }
  return fray_node_reads_modified (node) && belongs_to_a_card (((const FrayStat *) node->data)->modifiers);
}

static gboolean
visit (FraySource source, void *data)
{
  const FrayNode *node = source.node;
  Finder *finder = data;

  /* Everyone can count the cards of a zone. */
  if ((is_operation (node, FRAY_OP_LIST_COUNT) || node->kind == FRAY_NODE_COMPARE) &&
      is_operation (node->args[0], FRAY_OP_ZONE_CARDS))
    return FALSE;
  /* An answer is its fighter's own, whatever went into the question. */
  if (is_operation (node, FRAY_OP_ASK))
    return FALSE;
  if (node->kind == FRAY_NODE_STAT && node != finder->passed_over)
    add_origin (finder, (FraySecretOrigin){ .stat = node->data });
  if (is_operation (node, FRAY_OP_ZONE_CARDS))
    add_zone (finder, node->args[0]);
  if (reads_held_cards (finder->rules, node))
    add_active_zones (finder);
  return TRUE;
}

static void
search (void *data)
{
  Finder *finder = data;
  FrayFlow flow = { finder->rules, FRAY_FLOW_TESTS, visit, finder };

  if (fray_flow_search (&flow, &finder->start, 1))
    return;
  for (guint i = 0; i < finder->rules->stats->len; i++)
    add_origin (finder, (FraySecretOrigin){ .stat = finder->rules->stats->pdata[i] });
  add_zone (finder, NULL);
}

static GArray *
find (const FrayRules *rules, FraySource start, const FrayNode *passed_over)
{
  Finder finder = { rules, start, passed_over, g_array_new (FALSE, FALSE, sizeof (FraySecretOrigin)) };

  if (fray_rules_have_secrets (rules))
    fray_call_on_deep_stack (search, &finder);
  return finder.origins;
}

GArray *
fray_find_secret_origins (const FrayRules *rules, FraySource source)
{
  return find (rules, source, NULL);
}

GArray *
fray_find_stat_origins (const FrayRules *rules, const FrayStat *stat)
{
  FrayNode read = { .kind = FRAY_NODE_STAT, .type = stat->type, .index = stat->pool, .data = stat };
  return find (rules, (FraySource){ NULL, &read }, &read);
}
