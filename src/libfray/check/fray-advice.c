/* Warnings about parts of a pack that are valid, but are unlikely to do what their author meant. */
#include "check/fray-checker-private.h"
#include "check/fray-flow.h"
#include "check/fray-slips.h"

static void
warn (FrayChecker *c, FraySpot spot, const char *message)
{
  fray_problems_add (c->rules->problems, FALSE, spot.path, spot.line, g_strdup (message));
}

typedef struct {
  gboolean by_question, by_rule;
} Callers;

static Callers
find_callers (const FrayRules *rules, const FraySelector *selector)
{
  Callers callers = { 0 };

  for (guint i = 0; i < rules->functions->len; i++) {
    const FrayFunction *function = rules->functions->pdata[i];
    if (!g_ptr_array_find (function->callees, &selector->any, NULL))
      continue;
    if (g_str_has_prefix (function->path, "questions."))
      callers.by_question = TRUE;
    else
      callers.by_rule = TRUE;
  }
  return callers;
}

/* Whether some step in @value might shorten an effect. */
static gboolean
counts_down (FrayValue *value)
{
  const char *what = fray_value_get_string (value, "what");

  if (g_strcmp0 (fray_value_get_string (value, "do"), "count_down") == 0 || (what && strstr (what, "rounds")))
    return TRUE;
  FRAY_VALUE_EACH (child, value)
    if (fray_value_length (child) > 0 && counts_down (child))
      return TRUE;
  return FALSE;
}

/* Warns only about the first row that has @key, since one change fixes them all. */
static void
warn_first (FrayChecker *c, const char *key, const char *message)
{
  for (guint i = 0; i < c->rules->kinds->len; i++) {
    const FrayKind *kind = c->rules->kinds->pdata[i];
    if (kind->base != FRAY_BASE_TEMPLATE && fray_value_get (kind->value, key)) {
      warn (c, fray_spot (c, FRAY_SPOT_OF (kind), key), message);
      return;
    }
  }
}

static gboolean
has_key (FrayValue *value, const char *key)
{
  FRAY_VALUE_EACH (child, value)
    if (has_key (child, key))
      return TRUE;
  return fray_value_get (value, key) != NULL;
}

/* Adds to @words those of every string in @value, apart from what names or describes a row. */
static void
collect_words (FrayValue *value, GHashTable *words)
{
  const char *text = fray_value_string (value);

  for (gsize length = 0; text && *text; text += MAX (length, 1)) {
    length = strcspn (text, " \t\n()[]{}+-*/^<>=!,.:@#");
    if (length > 0)
      g_hash_table_add (words, g_strndup (text, length));
  }
  FRAY_VALUE_EACH (child, value)
    if (fray_word_index ("id name description", fray_value_key_at (value, child_index), -1) < 0)
      collect_words (child, words);
}

static void
advise_on_cards (FrayChecker *c)
{
  FraySpot cards = fray_spot (c, c->pack, "cards");
  g_autoptr (GHashTable) words = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gboolean has_copies = FALSE;

  FRAY_VALUE_EACH (card, cards.value) {
    has_copies |= fray_value_length (fray_value_get (card, "copies")) > 0;
    if (fray_value_length (fray_value_get (card, "copies")) > 0 || fray_value_get_bool (card, "abstract"))
      continue;
    if (g_hash_table_size (words) == 0)
      collect_words (c->pack.value, words);
    if (!g_hash_table_contains (words, fray_value_get_string (card, "id")))
      warn (c, fray_spot (c, fray_spot_at (c, cards, card_index), "copies"),
            _ ("this card is in no battle; give it “copies”, or bring it in with a “create” step"));
  }
  for (guint i = 0; has_copies && i < c->rules->encounters->len; i++) {
    const FrayEncounterRow *encounter = c->rules->encounters->pdata[i];
    if (fray_value_get (encounter->whole, "deck") || has_key (encounter->whole, "zones"))
      return;
  }
  if (has_copies)
    warn (c, fray_spot (c, FRAY_SPOT_OF ((const FrayEncounterRow *) c->rules->encounters->pdata[0]), "deck"),
          _ ("no card is in play; set “deck” to the zone in which the cards start"));
}

/* What tells apart the places in which a number can be kept: a stat, a pool's maximum, or an effect's
 * parameter or variable. @node reads or writes one. */
static const void *
storage_of (const FrayNode *node)
{
  gboolean is_member =
    node->kind == FRAY_NODE_MEMBER || (node->kind == FRAY_NODE_OP && node->op == FRAY_OP_SET_MEMBER);
  gboolean is_maximum = !is_member && node->index;

  return is_maximum ? &((const FrayStat *) node->data)->max_id : node->data;
}

static void
add_write (GHashTable *writes, const void *storage, FraySource value)
{
  GArray *values = g_hash_table_lookup (writes, storage);

  if (!values) {
    values = g_array_new (FALSE, FALSE, sizeof (FraySource));
    g_hash_table_insert (writes, (gpointer) storage, values);
  }
  g_array_append_val (values, value);
}

static gboolean
keeps_its_value (const FrayNode *node)
{
  if (node->kind != FRAY_NODE_OP)
    return FALSE;
  /* Damage follows from the attack, but the health that it leaves is no copy of that. */
  if (node->op == FRAY_OP_CHANGE)
    return node->index || !((const FrayStat *) node->data)->pool;
  return node->op == FRAY_OP_SET_STAT || node->op == FRAY_OP_SET_MEMBER;
}

/* With @started, what @function returns is the first value of that storage. */
static void
gather_writes (GHashTable *writes, const FrayFunction *function, const FrayNode *node, const void *started)
{
  if (keeps_its_value (node))
    add_write (writes, storage_of (node), (FraySource){ function, node->args[1] });
  if (started && node->kind == FRAY_NODE_RETURN && node->count > 0)
    add_write (writes, started, (FraySource){ function, node->args[0] });
  for (guint i = 0; i < node->count; i++)
    gather_writes (writes, function, node->args[i], started);
}

/* A table from each storage to an array of the FraySource of every value that is written to it. */
static GHashTable *
find_writes (const FrayRules *rules)
{
  GHashTable *writes = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);

  for (guint i = 0; i < rules->functions->len; i++) {
    const FrayFunction *function = rules->functions->pdata[i];
    if (function->body)
      gather_writes (writes, function, function->body, NULL);
  }
  for (guint i = 0; i < rules->stats->len; i++) {
    const FrayStat *stat = rules->stats->pdata[i];
    if (stat->entry && stat->entry->body)
      gather_writes (writes, stat->entry, stat->entry->body,
                     stat->pool ? (const void *) &stat->max_id : stat);
    if (stat->start && stat->start->body)
      gather_writes (writes, stat->start, stat->start->body, stat);
  }
  return writes;
}

/* The search for a read of a stat, with its modifiers, that flows into a step that sets that stat. */
typedef struct {
  GHashTable *writes; /* See find_writes(). */
  const FrayNode *set, *read;
  GHashTable *followed; /* The storages whose writes have been added to `sources`. */
  GArray *sources;      /* Of FraySource: what is still to be searched. */
} ModifiedRead;

static gboolean
find_modified_read (FraySource source, void *data)
{
  ModifiedRead *found = data;
  const FrayNode *node = source.node;

  /* The step's own formula has a second argument, by which it reads the base. */
  if (fray_node_reads_modified (node) && node->data == found->set->data && node->count == 1)
    found->read = node;
  if ((node->kind == FRAY_NODE_STAT || node->kind == FRAY_NODE_MEMBER) &&
      g_hash_table_add (found->followed, (gpointer) storage_of (node))) {
    const GArray *values = g_hash_table_lookup (found->writes, storage_of (node));
    if (values)
      g_array_append_vals (found->sources, values->data, values->len);
  }
  return !found->read;
}

/* The read by which @set makes its stat's modifiers permanent, or NULL. */
static const FrayNode *
find_baked_read (FrayFlow *flow, GHashTable *writes, FraySource set)
{
  g_autoptr (GHashTable) followed = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) sources = g_array_new (FALSE, FALSE, sizeof (FraySource));
  ModifiedRead found = { writes, set.node, NULL, followed, sources };
  gboolean may_go_on = TRUE;

  /* Any other step that sets this stat gets a warning of its own. */
  g_hash_table_add (followed, (gpointer) storage_of (set.node));
  g_array_append_vals (sources, &(FraySource){ set.function, set.node->args[1] }, 1);
  flow->data = &found;
  while (may_go_on && sources->len > 0 && !found.read) {
    gsize count = 0;
    g_autofree FraySource *next = g_array_steal (sources, &count);
    may_go_on = fray_flow_search (flow, next, count);
  }
  flow->data = NULL;
  return found.read;
}

static void
advise_on_sets (FrayChecker *c, FrayFlow *flow, GHashTable *writes, const FrayFunction *function,
                const FrayNode *node)
{
  for (guint i = 0; i < node->count; i++)
    advise_on_sets (c, flow, writes, function, node->args[i]);
  if (node->kind != FRAY_NODE_OP || node->op != FRAY_OP_SET_STAT)
    return;

  const FrayStat *stat = node->data;
  const char *id = node->index ? stat->max_id : stat->id;
  if (stat->modifiers->len == 0 || stat->pool != node->index)
    return;
  const FrayNode *read = find_baked_read (flow, writes, (FraySource){ function, node });
  if (read)
    fray_problems_add (
      c->rules->problems, FALSE, node->site->path, node->site->line,
      g_strdup_printf (
        _ ("this makes the modifiers of “%s” permanent, since %s reads it with them; use base() there"), id,
        read->site->path));
}

void
fray_advise (FrayChecker *c)
{
  const FrayRules *rules = c->rules;

  if (fray_problems_count_errors (rules->problems) > 0)
    return;
  fray_warn_of_slips (c);
  /* Until a pack can be played, much is missing on purpose. */
  if (rules->encounters->len == 0)
    return;
  Callers targets = find_callers (rules, rules->targets), usable = find_callers (rules, rules->requirements);
  if (!usable.by_question && !usable.by_rule)
    warn_first (
      c, "requires",
      _ ("nothing checks these requirements; turn on “using” in the question that offers this row"));
  if (!targets.by_question && !targets.by_rule)
    warn_first (c, "targets",
                _ ("nothing reads these targets; turn on “using” in the question that offers this row"));
  for (guint i = 0; !targets.by_rule && i < rules->kinds->len; i++) {
    const FrayKind *kind = rules->kinds->pdata[i];
    if (fray_value_get (kind->value, "targets") && !fray_kind_get (kind, "aim") &&
        !fray_value_get_bool (kind->value, "abstract"))
      warn (c, fray_spot (c, FRAY_SPOT_OF (kind), "targets"),
            _ ("nobody is asked to pick one of these targets until “aim” is turned on"));
  }
  if (!counts_down (c->pack.value))
    warn_first (c, "duration",
                _ ("no effect ever wears off, since no rule has a “count down” step; add one where "
                   "time passes, such as “count down who.effects”"));
  advise_on_cards (c);

  FrayFlow flow = { rules, FRAY_FLOW_NUMBERS, find_modified_read };
  g_autoptr (GHashTable) writes = find_writes (rules);
  for (guint i = 0; i < rules->functions->len; i++) {
    const FrayFunction *function = rules->functions->pdata[i];
    if (function->body)
      advise_on_sets (c, &flow, writes, function, function->body);
  }
}
