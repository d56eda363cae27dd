/* Walks the rules in search of slips, and warns of what nothing uses: levels, triggers and answers. */
#include "check/fray-slips.h"

#include "check/fray-flow.h"
#include "check/fray-growth.h"
#include "check/fray-stat-parts.h"

#include <math.h>

/* Placing a warning in its text reads its table, so a pack with thousands of slips gets the first only. */
#define MOST_WARNINGS 100

/* What the rules make use of. */
typedef struct {
  GHashTable *called; /* Of FrayFunction: what fray_node_callee() gives. */
  gboolean reads_level;
  GPtrArray *levels; /* Of FrayNode: each step that creates a fighter at a level, or sets one. */
} Usage;

static FrayProblem *
warn_at (FraySlips *slips, const char *path, guint line, char *message)
{
  if (slips->warnings++ < MOST_WARNINGS)
    return fray_problems_add (slips->checker->rules->problems, FALSE, path, line, message);
  g_free (message);
  return NULL;
}

void
fray_slip_warn (FraySlips *slips, const FrayNode *node, char *message)
{
  FrayProblem *problem = warn_at (slips, node->site->path, node->site->line, message);

  if (!problem || !fray_slip_has_text (node))
    return;
  problem->start = node->start;
  problem->end = node->end;
  problem->column = 1 + g_utf8_strlen (node->site->source, node->start);
}

gboolean
fray_slip_has_text (const FrayNode *node)
{
  return node->site->source && node->end > node->start;
}

const char *
fray_slip_text (FraySlips *slips, const FrayNode *node)
{
  if (!fray_slip_has_text (node))
    return "";
  return fray_string (slips->checker, "%.*s", node->end - node->start, node->site->source + node->start);
}

gboolean
fray_slip_is_infix (const FrayNode *node)
{
  if (node->count != 2)
    return FALSE;

  const FrayNode *left = node->args[0], *right = node->args[1];
  return left->site == node->site && right->site == node->site && fray_slip_has_text (left) &&
         left->end <= right->start;
}

static void
add_given_value (FrayGivenValues *given, const FrayValue *value)
{
  const char *text = fray_value_string (value);
  double number = 0;

  fray_value_to_number (value, &number);
  given->lowest = MIN (given->lowest, number);
  given->highest = MAX (given->highest, number);
  given->has_fraction |= number != floor (number);
  given->has_percentage |= text && strchr (text, '%');
}

/* Every map under the key "stats", at any depth, gives values to stats. */
static void
gather_given_values (FraySlips *slips, FrayValue *value)
{
  FrayValue *stats = fray_value_get (value, "stats");

  for (guint i = 0; fray_value_key_at (stats, i); i++) {
    const FrayStat *stat =
      fray_rules_find_definition (slips->checker->rules, fray_value_key_at (stats, i), FRAY_SYMBOL_STAT);
    for (guint k = 0; stat && k < fray_stat_count_parts (stat); k++) {
      const FrayStat *part = fray_stat_get_part (stat, k);
      FrayValue *given = fray_stat_given (part, stats);
      if (given)
        add_given_value (&slips->given[part->index], given);
    }
  }
  FRAY_VALUE_EACH (child, value)
    if (child != stats && fray_value_length (child) > 0)
      gather_given_values (slips, child);
}

const FrayGivenValues *
fray_slip_given_values (FraySlips *slips, const FrayStat *stat)
{
  const GPtrArray *stats = slips->checker->rules->stats;

  if (!slips->given) {
    slips->given = FRAY_NEW (slips->checker, FrayGivenValues, stats->len);
    for (guint i = 0; i < stats->len; i++) {
      const FrayStat *each = stats->pdata[i];
      FrayValue *fallback = fray_value_get (each->value, "default");
      if (each->whole && fray_value_kind (fallback) == FRAY_VALUE_MAP)
        fallback = fray_value_get (fallback, fray_part_id (each));
      slips->given[i] = (FrayGivenValues){ INFINITY, -INFINITY };
      add_given_value (&slips->given[i], fallback);
    }
    gather_given_values (slips, slips->checker->pack.value);
  }
  return &slips->given[stat->index];
}

static void
note_usage (Usage *usage, const FrayNode *node)
{
  if (fray_node_callee (node))
    g_hash_table_add (usage->called, fray_node_callee (node));
  if (node->kind == FRAY_NODE_FIELD && node->index == FRAY_FIGHTER_LEVEL &&
      FRAY_IS (node->args[0]->type, FIGHTER))
    usage->reads_level = TRUE;
}

static void
note_given_level (Usage *usage, const FrayNode *node)
{
  gboolean is_given = fray_node_is_operation (node, FRAY_OP_SET_LEVEL);

  if (fray_node_is_operation (node, FRAY_OP_CREATE_FIGHTER) && node->index)
    is_given = node->args[3]->kind != FRAY_NODE_NUMBER || node->args[3]->number != 1;
  if (is_given)
    g_ptr_array_add (usage->levels, (gpointer) node);
}

/* Whether @node is an `expect`, or an `if` that holds nothing else, as in `if hp < 0: expect no`. */
static gboolean
is_assertion (const FrayNode *node)
{
  if (node->kind == FRAY_NODE_IF)
    return node->count == 2 && is_assertion (node->args[1]);
  /* Each step follows a LINE. */
  if (node->kind == FRAY_NODE_BLOCK)
    return node->count == 2 && is_assertion (node->args[1]);
  return fray_node_is_operation (node, FRAY_OP_EXPECT);
}

/* With @is_exempt, it only notes what is used. */
static void
search (FraySlips *slips, Usage *usage, const FrayNode *node, const FrayNode *parent, gboolean is_exempt)
{
  is_exempt |= node->kind == FRAY_NODE_IF && is_assertion (node);
  note_usage (usage, node);
  if (!is_exempt) {
    note_given_level (usage, node);
    /* What is always no for one part of a stat may be yes for another. */
    if (!fray_slip_check_percentage (slips, node) && !slips->is_per_part)
      fray_slip_check_condition (slips, node, parent);
  }

  gboolean read_level = usage->reads_level;
  for (guint i = 0; i < node->count; i++)
    search (slips, usage, node->args[i], node, is_exempt);
  /* To raise a level reads it, and makes nothing depend on it. */
  if (fray_node_is_operation (node, FRAY_OP_SET_LEVEL))
    usage->reads_level = read_level;
}

static void
warn_of_listeners (FraySlips *slips, const Usage *usage, const FrayRecord *record)
{
  gboolean is_event = record->kind == FRAY_RECORD_EVENT;

  if (g_hash_table_contains (usage->called, is_event ? &record->listeners : record->function))
    return;
  for (guint i = 0; i < record->listeners.callees->len; i++) {
    const FrayFunction *listener = record->listeners.callees->pdata[i];
    FraySpot spot = fray_spot (slips->checker, FRAY_SPOT_OF (listener), is_event ? "on" : "query");
    char *message = NULL;

    if (is_event)
      message = g_strdup_printf (
        _ ("this trigger never runs, since no step emits “%s”; add the step “emit %s(…)” where it happens"),
        record->id, record->id);
    else
      message = g_strdup_printf (
        _ ("this answer is never used, since no formula asks “%s”; write “%s(…)” where the result matters"),
        record->id, record->id);
    warn_at (slips, spot.path, spot.line, message);
  }
}

/* @template is the fighter that is given the level, if that is known. */
static char *
describe_unread_level (const FrayRules *rules, const FrayKind *template)
{
  if (fray_rules_find (rules, "level", FRAY_SYMBOL_STAT))
    return g_strdup (
      _ ("this level changes nothing, since formulas read the stat “level” in its place; set that stat"));
  if (template)
    return g_strdup_printf (
      _ ("this level changes nothing for “%s”, which has no growth and learns no skill; "
         "give that fighter or a stat a “growth”, such as “value + 2 * (level - 1)”"),
      template->id);
  return g_strdup (
    _ ("this level changes nothing, since no fighter grows or learns a skill; give a fighter or "
       "a stat a “growth”, such as “value + 2 * (level - 1)”"));
}

static gboolean
any_template_grows (const FrayRules *rules)
{
  for (guint i = 0; i < rules->kinds->len; i++) {
    const FrayKind *kind = rules->kinds->pdata[i];
    if (kind->base == FRAY_BASE_TEMPLATE && fray_template_grows (rules, kind))
      return TRUE;
  }
  return FALSE;
}

/* Where @encounter, or the nearest that it extends, gives the side @id its @key. */
static FraySpot
find_side_key (FrayChecker *c, const FrayEncounterRow *encounter, const char *id, const char *key)
{
  for (; encounter; encounter = encounter->parent)
    FRAY_VALUE_EACH (side, fray_value_get (encounter->value, "sides"))
      if (g_strcmp0 (fray_value_get_string (side, "id"), id) == 0 && fray_value_get (side, key))
        return fray_spot (c, fray_spot_at (c, fray_spot (c, FRAY_SPOT_OF (encounter), "sides"), side_index),
                          key);
  return c->pack;
}

/* Adds to @warned each template that it warns of, up to @most, and skips those that are there. */
static void
warn_of_side_levels (FraySlips *slips, const FrayEncounterRow *encounter, FrayValue *side, GHashTable *warned,
                     guint most)
{
  FrayChecker *c = slips->checker;
  const char *id = fray_value_get_string (side, "id");

  FRAY_VALUE_EACH (entrant, fray_value_get (side, "fighters")) {
    FrayKind *template =
      fray_rules_find_kind (c->rules, fray_short_id (entrant, "fighter"), FRAY_BASE_TEMPLATE);

    if (!template || fray_entrant_level (side, entrant) == 1 || fray_template_grows (c->rules, template) ||
        g_hash_table_size (warned) == most || !g_hash_table_add (warned, template))
      continue;

    FraySpot spot = find_side_key (c, encounter, id, "level");
    if (fray_value_get (entrant, "level"))
      spot =
        fray_spot (c, fray_spot_at (c, find_side_key (c, encounter, id, "fighters"), entrant_index), "level");
    warn_at (slips, spot.path, spot.line, describe_unread_level (c->rules, template));
  }
}

/* For a pack in which no formula reads a level. Each fighter is warned of once; and where none grows, only
 * the first, since one change may fix them all. */
static void
warn_of_levels (FraySlips *slips, const Usage *usage)
{
  const FrayRules *rules = slips->checker->rules;
  g_autoptr (GHashTable) warned = g_hash_table_new (NULL, NULL);
  gboolean any_grows = any_template_grows (rules);

  for (guint i = 0; i < rules->encounters->len; i++) {
    const FrayEncounterRow *encounter = rules->encounters->pdata[i];
    FRAY_VALUE_EACH (side, fray_value_get (encounter->whole, "sides"))
      warn_of_side_levels (slips, encounter, side, warned, any_grows ? G_MAXUINT : 1);
  }
  for (guint i = 0; i < usage->levels->len; i++) {
    const FrayNode *step = usage->levels->pdata[i];
    const FrayKind *template = step->args[0]->kind == FRAY_NODE_ROW ? step->args[0]->data : NULL;

    if (template ? !fray_template_grows (rules, template) : !any_grows)
      fray_slip_warn (slips, step->args[step->count - 1], describe_unread_level (rules, template));
  }
}

static void
warn_of_unused (FraySlips *slips, const Usage *usage)
{
  const FrayRules *rules = slips->checker->rules;

  for (guint i = 0; i < rules->records->len; i++)
    warn_of_listeners (slips, usage, rules->records->pdata[i]);
  if (!usage->reads_level)
    warn_of_levels (slips, usage);
}

/* The formulas and modifiers of a stat with "per" are checked once for each part, with its choice fixed. */
static GHashTable *
find_functions_of_parts (const FrayRules *rules)
{
  GHashTable *functions = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < rules->stats->len; i++) {
    const FrayStat *stat = rules->stats->pdata[i];
    if (!stat->whole)
      continue;
    g_hash_table_add (functions, stat->formula);
    g_hash_table_add (functions, stat->entry);
    g_hash_table_add (functions, stat->start);
    g_hash_table_add (functions, stat->growth ? stat->growth->formula : NULL);
    for (guint k = 0; k < stat->modifiers->len; k++)
      g_hash_table_add (functions, stat->modifiers->pdata[k]);
  }
  return functions;
}

void
fray_warn_of_slips (FrayChecker *c)
{
  const FrayRules *rules = c->rules;
  g_autoptr (GHashTable) called = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) levels = g_ptr_array_new ();
  g_autoptr (GHashTable) of_parts = find_functions_of_parts (rules);
  Usage usage = { .called = called, .levels = levels };
  FraySlips slips = { .checker = c };

  for (guint i = 0; i < rules->functions->len; i++) {
    slips.function = rules->functions->pdata[i];
    slips.is_per_part = g_hash_table_contains (of_parts, slips.function);
    if (slips.function->body)
      search (&slips, &usage, slips.function->body, NULL, g_str_has_prefix (slips.function->path, "tests."));
  }
  for (guint i = 0; i < rules->stats->len; i++)
    fray_slip_check_stat_percentages (&slips, rules->stats->pdata[i]);
  /* Until a pack can be played, much is missing on purpose. */
  if (rules->encounters->len > 0)
    warn_of_unused (&slips, &usage);
  g_clear_pointer (&slips.percentages, g_hash_table_unref);
  g_clear_pointer (&slips.tagged, g_hash_table_unref);
}
