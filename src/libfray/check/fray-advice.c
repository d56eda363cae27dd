/* Warnings about what is sound, but is unlikely to do what was meant. */
#include "check/fray-checker-private.h"
#include "check/fray-flow.h"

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
    if (g_ptr_array_find (function->callees, &selector->any, NULL))
      *(g_str_has_prefix (function->path, "questions.") ? &callers.by_question : &callers.by_rule) = TRUE;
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

/* Of those that give @key, only the first row is named, since one change mends them all. */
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
gather_words (FrayValue *value, GHashTable *words)
{
  const char *text = fray_value_string (value);

  for (gsize length = 0; text && *text; text += MAX (length, 1)) {
    length = strcspn (text, " \t\n()[]{}+-*/^<>=!,.:@#");
    if (length > 0)
      g_hash_table_add (words, g_strndup (text, length));
  }
  FRAY_VALUE_EACH (child, value)
    if (fray_word_index ("id name description", fray_value_key_at (value, child_index), -1) < 0)
      gather_words (child, words);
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
      gather_words (c->pack.value, words);
    if (!g_hash_table_contains (words, fray_value_get_string (card, "id")))
      warn (c, fray_spot (c, fray_spot_at (c, cards, card_index), "copies"),
            _ ("this card is in no battle until it has “copies”, or a rule creates it"));
  }
  for (guint i = 0; has_copies && i < c->rules->encounters->len; i++) {
    const FrayEncounter *encounter = c->rules->encounters->pdata[i];
    if (fray_value_get (encounter->whole, "deck") || has_key (encounter->whole, "zones"))
      return;
  }
  if (has_copies)
    warn (c, fray_spot (c, FRAY_SPOT_OF ((const FrayEncounter *) c->rules->encounters->pdata[0]), "deck"),
          _ ("no card is in play; set “deck” to the zone in which the cards start"));
}

/* A step that sets a stat, and a read of that stat with its modifiers that flows into it. */
typedef struct {
  const FrayNode *set, *read;
} Baking;

static gboolean
find_modified_read (FraySource source, void *data)
{
  Baking *baking = data;
  const FrayNode *node = source.node;

  /* The step's own formula has a second argument, by which it reads the base. */
  if (fray_node_reads_modified (node) && node->data == baking->set->data && node->count == 1)
    baking->read = node;
  return !baking->read;
}

static void
advise_on_sets (FrayChecker *c, FrayFlow *flow, const FrayFunction *function, const FrayNode *node)
{
  for (guint i = 0; i < node->count; i++)
    advise_on_sets (c, flow, function, node->args[i]);
  if (node->kind != FRAY_NODE_OP || node->op != FRAY_OP_SET_STAT)
    return;

  const FrayStat *stat = node->data;
  const char *id = node->index ? stat->max_id : stat->id;
  Baking baking = { node };
  if (stat->modifiers->len == 0 || stat->pool != node->index)
    return;
  flow->data = &baking;
  fray_flow_search (flow, &(FraySource){ function, node->args[1] }, 1);
  flow->data = NULL;
  if (baking.read)
    fray_problems_add (
      c->rules->problems, FALSE, node->site->path, node->site->line,
      g_strdup_printf (
        _ ("this makes the modifiers of “%s” permanent, since %s reads it with them; use base() there"), id,
        baking.read->site->path));
}

void
fray_advise (FrayChecker *c)
{
  const FrayRules *rules = c->rules;

  /* Until a pack can be played, much is missing on purpose. */
  if (rules->encounters->len == 0 || fray_problems_count_errors (rules->problems) > 0)
    return;
  Callers targets = find_callers (rules, rules->targets), usable = find_callers (rules, rules->requirements);
  if (!usable.by_question && !usable.by_rule)
    warn_first (c, "requires",
                _ ("nothing checks this; turn on “using” in the question that offers the row"));
  if (!targets.by_question && !targets.by_rule)
    warn_first (c, "targets", _ ("nothing reads this; turn on “using” in the question that offers the row"));
  for (guint i = 0; !targets.by_rule && i < rules->kinds->len; i++) {
    const FrayKind *kind = rules->kinds->pdata[i];
    if (fray_value_get (kind->value, "targets") && !fray_kind_get (kind, "aim") &&
        !fray_value_get_bool (kind->value, "abstract"))
      warn (c, fray_spot (c, FRAY_SPOT_OF (kind), "targets"),
            _ ("nobody is asked to pick one of these until “aim” is turned on"));
  }
  if (!counts_down (c->pack.value))
    warn_first (c, "duration", _ ("no effect ever wears off, since no rule has a “count_down” step"));
  advise_on_cards (c);

  FrayFlow flow = { rules, FRAY_FLOW_NUMBERS, find_modified_read };
  for (guint i = 0; i < rules->functions->len; i++) {
    const FrayFunction *function = rules->functions->pdata[i];
    if (function->body)
      advise_on_sets (c, &flow, function, function->body);
  }
}
