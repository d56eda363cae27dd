/* An encounter's excerpt of a pack is the pack without all that the encounter is sure not to read, and with
 * overridden and inherited values settled. Two packs with equal excerpts give the same battles. */
#include "balance/fray-reads.h"

#include "balance/fray-batch.h"
#include "balance/fray-lab.h"
#include "balance/fray-stat-owners.h"
#include "base/fray-deep-stack.h"
#include "base/fray-error.h"
#include "check/fray-growth.h"
#include "check/fray-stat-parts.h"
#include "compile/fray-campaign.h"
#include "compile/fray-program.h"
#include "schema/fray-literal.h"
#include "schema/fray-path.h"
#include "syntax/fray-assign.h"
#include "syntax/fray-pack-tree.h"

typedef struct {
  const FrayProgram *program;
  const FrayRules *rules;
  GHashTable *read;   /* The functions, stats, constants, tables, strategies and rows. */
  GHashTable *params; /* From a row to the set of parameters read of it and its heirs; from NULL, of any. */
  GHashTable *templates; /* Those that a rule names, and so may make a fighter from. */
  GPtrArray *functions;  /* Those that are read, in the order in which they were found. */
  FrayStatOwners *owners;
  gboolean any_template;
  gboolean makes_fighters; /* A rule creates a fighter, or has one become another. */
} Reads;

static gboolean
is_read (const Reads *reads, gconstpointer definition)
{
  return g_hash_table_contains (reads->read, definition);
}

static void
read_function (Reads *reads, const FrayFunction *function)
{
  if (function && g_hash_table_add (reads->read, (gpointer) function))
    g_ptr_array_add (reads->functions, (gpointer) function);
}

static void
read_stat (Reads *reads, const FrayStat *stat)
{
  g_hash_table_add (reads->read, (gpointer) stat);
  read_function (reads, stat->entry);
  read_function (reads, stat->start);
  read_function (reads, stat->formula);
}

static void
read_param (Reads *reads, const FrayFunction *function, const FrayNode *node)
{
  const FrayNode *thing = node->args[0];
  const FrayKind *owner = NULL;

  if (thing->kind == FRAY_NODE_ROW)
    owner = thing->data;
  else if (function->has_self && thing->kind == FRAY_NODE_LOCAL && thing->index == 0)
    owner = function->owner;

  GHashTable *members = g_hash_table_lookup (reads->params, owner);
  if (!members) {
    members = g_hash_table_new (NULL, NULL);
    g_hash_table_insert (reads->params, (gpointer) owner, members);
  }
  g_hash_table_add (members, (gpointer) node->data);
}

static void
walk (Reads *reads, const FrayFunction *function, const FrayNode *node)
{
  /* Words change no battle. */
  if (!node || node->kind == FRAY_NODE_TEXT || node->kind == FRAY_NODE_OBSERVED)
    return;
  if (node->type.base == FRAY_BASE_TEMPLATE && node->kind == FRAY_NODE_ROW)
    g_hash_table_add (reads->templates, (gpointer) node->data);
  else if (node->type.base == FRAY_BASE_TEMPLATE)
    reads->any_template = TRUE;

  switch (node->kind) {
  case FRAY_NODE_CALL:
  case FRAY_NODE_INHERITED:
    read_function (reads, node->data);
    break;
  case FRAY_NODE_STAT:
    read_stat (reads, node->data);
    break;
  case FRAY_NODE_MEMBER:
    read_param (reads, function, node);
    break;
  case FRAY_NODE_CONSTANT:
    g_hash_table_add (reads->read, (gpointer) node->data);
    break;
  case FRAY_NODE_OP:
    if (node->op == FRAY_OP_CHANGE)
      read_stat (reads, node->data);
    reads->makes_fighters |= node->op == FRAY_OP_CREATE_FIGHTER || node->op == FRAY_OP_BECOME;
    if (node->op == FRAY_OP_LOOK_UP)
      g_hash_table_add (reads->read, (gpointer) node->data);
    break;
  default:
    break;
  }
  for (guint i = 0; i < node->count; i++)
    walk (reads, function, node->args[i]);
}

/* It walks formulas, and so needs a deep stack. */
static void
find_reads (void *data)
{
  Reads *reads = data;
  const FrayProgram *program = reads->program;
  g_autoptr (GHashTable) of_stats = g_hash_table_new (NULL, NULL);
  GHashTableIter codes, strategies;
  gpointer code, bound;

  for (guint i = 0; i < reads->rules->stats->len; i++) {
    const FrayStat *stat = reads->rules->stats->pdata[i];
    g_hash_table_add (of_stats, stat->entry);
    g_hash_table_add (of_stats, stat->start);
    g_hash_table_add (of_stats, stat->formula);
    if (fray_stat_is_read_by_engine (reads->rules, stat))
      read_stat (reads, stat);
  }
  /* Every stat's own formulas are compiled, but they count only once the stat is read. */
  g_hash_table_iter_init (&codes, program->codes);
  while (g_hash_table_iter_next (&codes, &code, NULL))
    if (!g_hash_table_contains (of_stats, ((FrayCode *) code)->function))
      read_function (reads, ((FrayCode *) code)->function);
  for (guint i = 0; i < reads->functions->len; i++) {
    const FrayFunction *function = reads->functions->pdata[i];
    walk (reads, function, function->body);
  }
  for (guint i = 0; i < program->rows->len; i++)
    for (const FrayKind *kind = ((FrayBoundRow *) program->rows->pdata[i])->kind; kind; kind = kind->parent)
      g_hash_table_add (reads->read, (gpointer) kind);
  g_hash_table_iter_init (&strategies, program->strategies);
  while (g_hash_table_iter_next (&strategies, NULL, &bound))
    for (const FrayStrategy *strategy = ((FrayBoundStrategy *) bound)->row; strategy;
         strategy = strategy->parent)
      g_hash_table_add (reads->read, (gpointer) strategy);
  reads->owners = fray_stat_owners_new (program, reads->functions);
}

/* A new map of what @row has but for its words, the user's own keys, and @keys, which spaces set apart. */
static FrayValue *
without (FrayValue *row, const char *keys)
{
  FrayValue *rest = fray_value_new_map ();

  for (guint i = 0; fray_value_key_at (row, i); i++) {
    const char *key = fray_value_key_at (row, i);
    if (fray_word_index (keys, key, -1) < 0 && fray_word_index ("name description", key, -1) < 0 &&
        !fray_key_is_users (key))
      fray_value_add (rest, key, fray_value_ref (fray_value_at (row, i)));
  }
  return rest;
}

#define ANY_POSITION G_MAXUINT

/* The stats that are read of the side or entrant at @position: as @own gives them, or else the row @kind, or
 * else their defaults. */
static FrayValue *
settle_stats (const Reads *reads, FrayOwner owner, guint position, FrayValue *own, const FrayKind *kind)
{
  const GPtrArray *stats = reads->rules->owned[owner];
  FrayValue *settled = fray_value_new_map ();

  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    if (!is_read (reads, stat))
      continue;
    if (position != ANY_POSITION && !fray_stat_owners_include (reads->owners, stat, position))
      continue;
    FrayValue *value = fray_stat_given (stat, own);
    for (const FrayKind *row = kind; row && !value; row = row->parent)
      value = fray_stat_given (stat, fray_value_get (row->value, "stats"));
    if (!value)
      value = fray_literal_part (fray_value_get (stat->value, "default"), fray_part_id (stat));
    fray_value_add (settled, stat->id, fray_value_ref (value));
  }
  return settled;
}

static gboolean
is_param_read (const Reads *reads, const FrayKind *kind, const FrayMember *member)
{
  GHashTable *members = g_hash_table_lookup (reads->params, kind);

  if (members && g_hash_table_contains (members, member))
    return TRUE;
  return kind && is_param_read (reads, kind->parent, member);
}

static FrayValue *
settle_params (const Reads *reads, const FrayKind *kind)
{
  FrayValue *settled = fray_value_new_map ();

  for (guint i = 0; i < kind->members->len; i++) {
    const FrayMember *member = g_array_index (kind->members, FrayMemberValue, i).member;
    FrayValue *value = NULL;
    for (const FrayKind *row = kind; row && !value; row = row->parent)
      value = fray_value_get (fray_value_get (row->value, "params"), member->id);
    if (is_param_read (reads, kind, member))
      fray_value_add (settled, member->id, fray_value_ref (value));
  }
  return settled;
}

static FrayValue *
excerpt_row (const Reads *reads, const FrayKind *kind)
{
  FrayValue *row = without (kind->value, "stats params"), *stats = fray_value_get (kind->value, "stats");

  /* A row that is only extended has no values but through its heirs. */
  if (!fray_program_row (reads->program, kind))
    return row;
  if (kind->base != FRAY_BASE_TEMPLATE)
    fray_value_add (row, "params", settle_params (reads, kind));
  if (kind->base == FRAY_BASE_SKILL)
    fray_value_add (row, "stats", settle_stats (reads, FRAY_OWNER_SKILL, ANY_POSITION, NULL, kind));
  if (kind->base == FRAY_BASE_CARD)
    fray_value_add (row, "stats", settle_stats (reads, FRAY_OWNER_CARD, ANY_POSITION, NULL, kind));
  if (kind->base == FRAY_BASE_TEMPLATE &&
      (reads->any_template || g_hash_table_contains (reads->templates, kind))) {
    fray_value_add (row, "stats", settle_stats (reads, FRAY_OWNER_FIGHTER, ANY_POSITION, NULL, kind));
    /* `become` takes just the stats that the row lists. */
    FrayValue *listed = fray_value_add (row, "listed", fray_value_new_map ());
    const GPtrArray *all = reads->rules->owned[FRAY_OWNER_FIGHTER];
    for (guint i = 0; i < all->len; i++) {
      const FrayStat *stat = all->pdata[i];
      if (is_read (reads, stat) && fray_stat_given (stat, stats))
        fray_value_add (listed, stat->id, fray_value_new_null ());
    }
  }
  return row;
}

/* Whether a fighter that enters as @template, or with NULL one that is made later, may come to have a curve
 * or a skill to learn. */
static gboolean
may_grow (const Reads *reads, const FrayKind *template)
{
  for (guint i = 0; reads->makes_fighters && i < reads->program->rows->len; i++) {
    const FrayBoundRow *row = reads->program->rows->pdata[i];
    if (row->base == FRAY_BASE_TEMPLATE && fray_template_grows (reads->rules, row->kind) &&
        (reads->any_template || g_hash_table_contains (reads->templates, row->kind)))
      return TRUE;
  }
  return template && fray_template_grows (reads->rules, template);
}

/* @first_entrant is the number of entrants that the sides before it have. */
static FrayValue *
excerpt_side (const Reads *reads, FrayValue *whole, guint index, guint first_entrant)
{
  FrayValue *side = without (whole, "stats fighters level");

  if (reads->makes_fighters &&
      (may_grow (reads, NULL) || fray_stat_owners_include_made_level (reads->owners)))
    fray_value_add_number (side, "level", fray_entrant_level (whole, NULL));
  fray_value_add (side, "stats",
                  settle_stats (reads, FRAY_OWNER_SIDE, index, fray_value_get (whole, "stats"), NULL));
  FrayValue *fighters = fray_value_add (side, "fighters", fray_value_new_list ());
  FRAY_VALUE_EACH (entrant, fray_value_get (whole, "fighters")) {
    guint position = first_entrant + entrant_index;
    const FrayKind *kind =
      fray_rules_find_kind (reads->rules, fray_short_id (entrant, "fighter"), FRAY_BASE_TEMPLATE);
    FrayValue *fighter = fray_value_append (fighters, without (entrant, "fighter stats level"));
    fray_value_add_string (fighter, "fighter", kind->id);
    fray_value_add (
      fighter, "stats",
      settle_stats (reads, FRAY_OWNER_FIGHTER, position, fray_value_get (entrant, "stats"), kind));
    if (may_grow (reads, kind) || fray_stat_owners_include_level (reads->owners, position))
      fray_value_add_number (fighter, "level", fray_entrant_level (whole, entrant));
    /* A number of the entrant's own does not grow, and a level that it gains goes by the row's. */
    if (fray_template_grows (reads->rules, kind) && fray_value_get (entrant, "stats")) {
      fray_value_add (fighter, "own", fray_value_ref (fray_value_get (entrant, "stats")));
      fray_value_add (fighter, "usual", settle_stats (reads, FRAY_OWNER_FIGHTER, position, NULL, kind));
    }
  }
  return side;
}

static FrayValue *
excerpt_encounter (const Reads *reads)
{
  FrayValue *whole = fray_program_get_encounter (reads->program);
  FrayValue *encounter = without (whole, "extends stats constants sides");

  fray_value_add (
    encounter, "stats",
    settle_stats (reads, FRAY_OWNER_BATTLE, ANY_POSITION, fray_value_get (whole, "stats"), NULL));
  FrayValue *constants = fray_value_add (encounter, "constants", fray_value_new_map ());
  for (guint i = 0; i < reads->rules->constants->len; i++) {
    const FrayConstant *constant = reads->rules->constants->pdata[i];
    FrayValue *value = fray_value_get (fray_value_get (whole, "constants"), constant->id);
    if (!value)
      value = fray_value_get (fray_value_get (reads->rules->pack, "constants"), constant->id);
    if (is_read (reads, constant))
      fray_value_add (constants, constant->id, fray_value_ref (value));
  }
  FrayValue *sides = fray_value_add (encounter, "sides", fray_value_new_list ());
  guint entrants = 0;
  FRAY_VALUE_EACH (side, fray_value_get (whole, "sides")) {
    fray_value_append (sides, excerpt_side (reads, side, side_index, entrants));
    entrants += fray_value_length (fray_value_get (side, "fighters"));
  }
  return encounter;
}

/* Adds the rows of @table that are read, which are @symbol by their ids. */
static void
excerpt_table (const Reads *reads, FrayValue *excerpt, const char *table, FraySymbolKind symbol)
{
  FrayValue *rows = fray_value_add (excerpt, table, fray_value_new_list ());

  FRAY_VALUE_EACH (row, fray_value_get (reads->rules->pack, table))
    if (is_read (reads, fray_rules_find_definition (reads->rules, fray_row_value_id (row), symbol)))
      fray_value_append (rows, without (row, ""));
}

static FrayValue *
excerpt_pack (const Reads *reads)
{
  const FrayRules *rules = reads->rules;
  FrayValue *excerpt = without (
    rules->pack, "version id constants stats fighters skills items cards effects rules tables strategies "
                 "encounters campaigns tests");

  fray_value_add (excerpt, "encounters", excerpt_encounter (reads));
  excerpt_table (reads, excerpt, "rules", FRAY_SYMBOL_RULE);
  excerpt_table (reads, excerpt, "tables", FRAY_SYMBOL_TABLE);
  excerpt_table (reads, excerpt, "strategies", FRAY_SYMBOL_STRATEGY);
  FrayValue *stats = fray_value_add (excerpt, "stats", fray_value_new_list ());
  for (guint i = 0; i < rules->stats->len; i++) {
    const FrayStat *stat = rules->stats->pdata[i];
    /* A default is settled into those who have it. It is read again by a reset, and where none picks a part.
     */
    if (is_read (reads, stat) || is_read (reads, stat->formula))
      fray_value_append (stats, without (stat->value, stat->reset || stat->whole ? "" : "default"));
  }
  FrayValue *rows = fray_value_add (excerpt, "fighters", fray_value_new_list ());
  for (guint i = 0; i < rules->kinds->len; i++)
    if (is_read (reads, rules->kinds->pdata[i]))
      fray_value_append (rows, excerpt_row (reads, rules->kinds->pdata[i]));
  return excerpt;
}

/* NULL if there is no memory to look. */
static FrayValue *
excerpt_stage (const FrayRules *rules, const FrayProgram *program)
{
  g_autoptr (GHashTable) read = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) params =
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);
  g_autoptr (GHashTable) templates = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) functions = g_ptr_array_new ();
  Reads reads = { program, rules, read, params, templates, functions };

  if (!fray_call_on_deep_stack (find_reads, &reads))
    return NULL;
  g_autoptr (FrayValue) excerpt = excerpt_pack (&reads);
  fray_stat_owners_free (reads.owners);
  /* The written rows hold all that the excerpt leaves out. */
  return fray_pack_tree_without_text (excerpt);
}

/* That of each stage, and the campaign itself. NULL if it cannot run, or there is no memory to look. */
static FrayValue *
excerpt_new (FrayRules *rules, const char *encounter)
{
  /* An observed program has code for every function that can run, since it inlines none. */
  g_autoptr (FrayStages) stages = fray_stages_new (rules, encounter, FRAY_PROGRAM_OBSERVED, NULL);
  g_autoptr (FrayValue) excerpts = fray_value_new_list ();

  if (!stages)
    return NULL;
  for (guint i = 0; i < stages->n_stages; i++)
    if (!fray_value_append (excerpts, excerpt_stage (rules, stages->stages[i])))
      return NULL;
  if (stages->row)
    fray_value_append (excerpts, without (stages->row->value, ""));
  return g_steal_pointer (&excerpts);
}

gboolean
fray_reads_are_equal (FrayRules *a, FrayRules *b, const char *encounter)
{
  g_autoptr (FrayValue) first = excerpt_new (a, encounter);
  g_autoptr (FrayValue) second = excerpt_new (b, encounter);

  return first && second && fray_value_equal (first, second);
}

static FrayValue *
excerpt_with (FrayValue *pack, const char *encounter, const char *path, FrayValue *value)
{
  g_autofree char *assignment = fray_variant_assignment (path, value);
  g_autoptr (FrayValue) changed = fray_path_assign (pack, assignment, NULL);
  g_autoptr (FrayRules) rules = changed ? fray_rules_new (changed) : NULL;

  return rules ? excerpt_new (rules, encounter) : NULL;
}

static void
refuse (FrayValue *pack, const char *encounter, const char *path, GError **error)
{
  g_autoptr (FrayValue) tunables = fray_tunables_list (pack, encounter, FALSE);

  FRAY_VALUE_EACH (tunable, tunables) {
    if (g_strcmp0 (fray_value_get_string (tunable, "overrides"), path) != 0)
      continue;
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT,
                 _ ("the encounter “%s” never reads %s, since it has a value of its own. Vary %s instead"),
                 encounter, path, fray_value_get_string (tunable, "id"));
    return;
  }
  g_set_error (
    error, FRAY_ERROR, FRAY_ERROR_INPUT,
    _ ("the encounter “%s” never reads %s, so there is nothing to measure. Either none of its rules "
       "uses that value, or all that would use it have their own"),
    encounter, path);
}

gboolean
fray_reads_check (FrayValue *pack, const char *encounter, const char *path, FrayValue *values, GError **error)
{
  FrayValue *first = fray_value_at (values, 0);
  g_autoptr (FrayValue) excerpt = excerpt_with (pack, encounter, path, first);
  gboolean varied = FALSE;

  /* A value that does not run is for the measuring to report. */
  FRAY_VALUE_EACH (value, excerpt ? values : NULL) {
    if (fray_value_equal (value, first))
      continue;
    g_autoptr (FrayValue) other = excerpt_with (pack, encounter, path, value);
    if (!other || !fray_value_equal (excerpt, other))
      return TRUE;
    varied = TRUE;
    /* Where one number does not matter, none does. */
    if (fray_value_kind (value) == FRAY_VALUE_NUMBER)
      break;
  }
  if (varied)
    refuse (pack, encounter, path, error);
  return !varied;
}

gboolean
fray_reads_check_number (FrayValue *pack, const char *encounter, const char *path, double number,
                         GError **error)
{
  g_autoptr (FrayValue) values = fray_value_new_list ();

  fray_value_append (values, fray_value_new_number (number));
  fray_value_append (values, fray_value_new_number (number == 0 ? 1 : number * 2));
  return fray_reads_check (pack, encounter, path, values, error);
}
