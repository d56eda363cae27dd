/* Gives every definition of the pack its name, type and place in memory, so that bodies can refer to any of
 * them in any order. What the shape check has already reported is skipped. */
#include "check/fray-checker-private.h"
#include "check/fray-stat-parts.h"
#include "schema/fray-schema.h"

#define CALLABLES (FRAY_KINDS (RULE) | FRAY_KINDS (TABLE) | FRAY_KINDS (RECORD))

void
fray_declare_rows (FrayChecker *c, const char *table, gsize size, GPtrArray *into,
                   void (*each) (FrayChecker *, void *))
{
  FraySpot rows = fray_spot (c, c->pack, table);
  gboolean defines_types = into == c->rules->records || into == c->rules->choices || into == c->rules->stats;
  guint most = defines_types ? FRAY_MAX_TYPES : FRAY_MAX_ROWS;

  if (g_str_equal (table, "terrain"))
    most = FRAY_MAX_TERRAINS;
  FRAY_VALUE_EACH (row, rows.value) {
    FraySpot spot = fray_spot_at (c, rows, row_index);
    if (!fray_value_get_string (row, "id"))
      continue;
    fray_go (c, spot);
    if (row_index >= most) {
      fray_error (c, _ ("a table may have at most %u rows; remove some"), most);
      return;
    }
    FrayDefinition *definition = fray_alloc (c, size);
    *definition = (FrayDefinition){ fray_value_get_string (row, "id"), spot.path, row, into ? into->len : 0 };
    if (fray_is_keyword (definition->id))
      fray_error (c, _ ("“%s” is a word of the formula language; pick another id"), definition->id);
    if (into)
      g_ptr_array_add (into, definition);
    each (c, definition);
  }
}

FraySignature
fray_declare_signature (FrayChecker *c, FraySpot row, const char *params, guint first)
{
  FraySpot list = fray_spot (c, row, params), defaults = fray_spot (c, row, "defaults");
  guint count = fray_value_kind (list.value) == FRAY_VALUE_LIST ? fray_value_length (list.value) : 0;

  if (count > FRAY_MAX_PARAMS) {
    fray_go (c, list);
    fray_error (c, _ ("there may be at most %d of these; use fewer"), FRAY_MAX_PARAMS);
    count = FRAY_MAX_PARAMS;
  }
  FraySignature signature = { FRAY_NEW (c, FrayParam, first + count), first, FRAY_T (VOID) };
  /* All rows' rules of one name share their parameters. */
  const char *group =
    first > 0 ? fray_string (c, "methods.%s.params", fray_value_get_string (row.value, "id")) : list.path;
  for (guint i = 0; i < count; i++) {
    FraySpot spot = fray_spot_at (c, list, i);
    const char *name = fray_value_get_string (spot.value, "id");
    if (!name)
      continue;
    FrayParam param = { name, fray_check_type (c, fray_spot (c, spot, "type"), FRAY_T (ERROR)),
                        fray_value_get (defaults.value, name), fray_define_local (c, group, name) };
    signature.params[signature.count++] = param;
    fray_go (c, fray_spot (c, spot, "id"));
    fray_mention (c, param.definition, 0, name);
    if (fray_is_keyword (name) || fray_word_index ("do if as on self", name, -1) >= 0)
      fray_error (c, _ ("“%s” has a meaning of its own in steps or formulas; pick another name"), name);
  }
  FRAY_VALUE_EACH (value, defaults.value) {
    fray_go (c, fray_spot_at (c, defaults, value_index));
    if (!fray_value_find (list.value, fray_value_key_at (defaults.value, value_index)))
      fray_error (c, _ ("this default is for no parameter of the rule; remove it, or add the parameter"));
  }
  signature.result = fray_check_type (c, fray_spot (c, row, "returns"), FRAY_T (VOID));
  return signature;
}

static void
start_function (FrayChecker *c, FrayFunction *function)
{
  function->assigned = fray_keep (c, g_byte_array_new (), (GDestroyNotify) g_byte_array_unref);
  function->lifeline = FRAY_ON_BATTLE;
}

FrayFunction *
fray_function_new (FrayChecker *c, const char *id, FraySpot spot, FrayType result, guint count,
                   const FrayParam *params)
{
  FrayFunction *function = FRAY_NEW (c, FrayFunction, 1);
  *function = (FrayFunction){ id, spot.path, spot.value, c->rules->functions->len,
                              .signature = { FRAY_NEW (c, FrayParam, count), count, result } };
  if (count > 0)
    memcpy (function->signature.params, params, count * sizeof (FrayParam));
  start_function (c, function);
  g_ptr_array_add (c->rules->functions, function);
  return function;
}

static void
refuse_clash (FrayChecker *c, const char *id, const char *path, guint kinds)
{
  for (FraySymbol *other = g_hash_table_lookup (c->rules->symbols, id); other && other->path;
       other = other->next) {
    /* The shape check reports an id that stands twice in one table. */
    if ((kinds & (1U << other->kind)) && strcmp (other->path, path) != 0)
      fray_error (c, _ ("“%s” already names %s; pick another id"), id, other->path);
  }
}

static void
refuse_builtin_type (FrayChecker *c, const char *id)
{
  if (fray_word_index ("number flag pool choice fighter template side zone thing skill item card effect", id,
                       -1) >= 0)
    fray_error (c, _ ("“%s” is a built-in type; pick another id"), id);
}

static FrayType
define_choice (FrayChecker *c, FrayChoice *choice)
{
  FrayType type = { FRAY_BASE_CHOICE, 0, choice->index };

  if (choice->path)
    refuse_clash (c, choice->id, choice->path, FRAY_KINDS (CHOICE));
  refuse_builtin_type (c, choice->id);
  fray_define (c, choice->id, FRAY_SYMBOL_CHOICE, choice, choice->path, type);
  FRAY_VALUE_EACH (value, choice->values) {
    const char *id = fray_short_id (value, "id");
    if (!id)
      continue;
    const char *path = choice->path ? fray_string (c, "%s.values.%s", choice->path, id) : NULL;
    fray_define (c, id, FRAY_SYMBOL_VALUE, choice, path, type)->index = value_index + 1;
    if (fray_is_keyword (id))
      fray_error (c, _ ("“%s” is a word of the formula language; pick another id"), id);
  }
  return type;
}

static void
declare_choice (FrayChecker *c, void *definition)
{
  FrayChoice *choice = definition;
  choice->values = fray_value_get (choice->value, "values");
  define_choice (c, choice);
}

static FrayType
add_choice (FrayChecker *c, FrayChoice like)
{
  FrayChoice *choice = FRAY_NEW (c, FrayChoice, 1);
  *choice = like;
  choice->index = c->rules->choices->len;
  g_ptr_array_add (c->rules->choices, choice);
  return define_choice (c, choice);
}

static void
declare_places (FrayChecker *c)
{
  FrayValue *values = fray_keep (c, fray_value_new_list (), (GDestroyNotify) fray_value_unref);
  g_auto (GStrv) words = g_strsplit (FRAY_PLACES, " ", -1);
  for (guint i = 0; words[i]; i++)
    fray_value_append (values, fray_value_new_string (words[i]));
  add_choice (c, (FrayChoice){ .id = "place", .values = values });
}

static void
declare_stat (FrayChecker *c, void *definition)
{
  FrayStat *stat = definition;
  const char *kind = fray_value_get_string (stat->value, "kind");

  stat->pool = g_strcmp0 (kind, "pool") == 0;
  stat->owner = fray_word_index ("fighter side battle skill card", fray_stat_value_owner (stat->value), 0);
  stat->min = fray_value_get_number (stat->value, "min", stat->pool ? 0 : -G_MAXDOUBLE);
  stat->max = fray_value_get_number (stat->value, "max", G_MAXDOUBLE);
  stat->rounding = 1 + fray_word_index ("down up nearest", fray_value_get_string (stat->value, "round"), -1);
  stat->health = fray_value_get_bool (stat->value, "health");
  stat->reset = fray_value_get_string (stat->value, "reset");
  stat->hidden = -1;
  stat->modifiers = fray_kept_pointers (c);
  stat->type = FRAY_T (NUMBER);
  if (g_strcmp0 (kind, "choice") == 0)
    stat->type = add_choice (
      c, (FrayChoice){ stat->id, stat->path, stat->value, .values = fray_value_get (stat->value, "values") });
  refuse_clash (c, stat->id, stat->path, FRAY_KINDS (MAXIMUM));
  fray_define (c, stat->id, FRAY_SYMBOL_STAT, stat, stat->path, stat->type);
  if (stat->pool) {
    stat->max_id = fray_string (c, "max_%s", stat->id);
    refuse_clash (c, stat->max_id, stat->path, FRAY_KINDS (STAT));
    fray_define (c, stat->max_id, FRAY_SYMBOL_MAXIMUM, stat, stat->path, stat->type);
  }
  if (stat->min > stat->max)
    fray_error (c, _ ("this stat’s “min” is above its “max”; lower the one, or raise the other"));
}

/* Declares the rows of "stats", which it gives, and then puts each, or else its parts, among the rules'
 * stats. A row may have a part for each value of a choice that a later row defines. */
static GPtrArray *
declare_stats (FrayChecker *c)
{
  GPtrArray *rows = c->rules->stats;

  fray_declare_rows (c, "stats", sizeof (FrayStat), rows, declare_stat);
  c->rules->stats = fray_kept_pointers (c);
  for (guint i = 0; i < rows->len; i++) {
    FrayStat *stat = rows->pdata[i];
    if (!fray_declare_parts (c, stat))
      fray_add_stat (c, stat);
  }
  return rows;
}

/* The default and the secrecy of a stat that has no parts, or is one. */
static void
complete_stat (FrayChecker *c, FrayStat *stat, int *hidden)
{
  FraySpot row = FRAY_SPOT_OF (stat), fallback = fray_spot (c, row, "default");

  if (stat->whole && fray_value_kind (fallback.value) == FRAY_VALUE_MAP)
    fallback = fray_spot (c, fallback, fray_part_id (stat));
  stat->fallback =
    fallback.value ? fray_check_literal (c, fallback, stat->type) : fray_whole (c, stat->type, 0);
  fray_go (c, row);
  if (fray_value_get_bool (stat->value, "hidden")) {
    if (stat->owner != FRAY_OWNER_FIGHTER || stat->pool)
      fray_error (c, _ ("only a fighter’s stat can be hidden, and not a pool; turn off “hidden”"));
    else if (*hidden == FRAY_MAX_HIDDEN_STATS)
      fray_error (c, _ ("at most %d stats may be hidden; turn off “hidden” for some"), FRAY_MAX_HIDDEN_STATS);
    else
      stat->hidden = (*hidden)++;
  }
  if (stat->health && !stat->pool)
    fray_error (c, _ ("only a pool can be health; set “kind” to pool, or turn off “health”"));
  if (stat->health && !c->rules->health)
    c->rules->health = stat;
  if (!fray_value_get_bool (stat->value, "team"))
    return;
  if (!FRAY_IS (stat->type, CHOICE) || stat->owner != FRAY_OWNER_FIGHTER || c->rules->team)
    fray_error (c, _ ("only one stat can be the team, and it must be a fighter’s choice; turn off "
                      "“team” here, or change the stat’s “kind” and “owner”"));
  else if (fray_value_length (((FrayChoice *) c->rules->choices->pdata[stat->type.of])->values) >
           FRAY_MAX_SIDES)
    fray_error (c, _ ("there may be at most %d teams; remove some of this choice’s values"), FRAY_MAX_SIDES);
  else
    c->rules->team = stat;
}

/* The type that @key of a @row of @table names, or else the schema's default. */
static FrayType
check_type_or_default (FrayChecker *c, FraySpot row, const char *table, const char *key)
{
  FraySpot spot = fray_spot (c, row, key);

  if (!fray_value_string (spot.value))
    spot.value = fray_field_default (fray_shape_field (fray_schema_table (table), key));
  return fray_check_type (c, spot, FRAY_T (ERROR));
}

static void
type_stat (FrayChecker *c, FrayStat *stat, int *hidden)
{
  FraySpot row = FRAY_SPOT_OF (stat), fallback = fray_spot (c, row, "default");

  if (!stat->pool && !FRAY_IS (stat->type, CHOICE))
    stat->type = check_type_or_default (c, row, "stats", "kind");
  if (!stat->parts) {
    complete_stat (c, stat, hidden);
    return;
  }
  for (guint i = 0; i < stat->parts->len; i++) {
    FrayStat *part = stat->parts->pdata[i];
    part->type = stat->type;
    complete_stat (c, part, hidden);
  }
  if (fallback.value)
    fray_check_stat_value (c, stat, fallback);
  /* What is read where none picks the part. */
  gboolean has_one_default = fallback.value && fray_value_kind (fallback.value) != FRAY_VALUE_MAP;
  stat->fallback =
    has_one_default ? fray_check_literal (c, fallback, stat->type) : fray_whole (c, stat->type, 0);
}

static void
declare_zone (FrayChecker *c, void *definition)
{
  FrayZone *zone = definition;
  const char *owner = fray_schema_word (fray_value_get (zone->value, "owner"), "zones.owner");
  const char *visible = fray_schema_word (fray_value_get (zone->value, "visible"), "zones.visible");

  zone->of_fighter = g_str_equal (owner, "fighter");
  zone->active = fray_value_get_bool (zone->value, "active");
  zone->visible = fray_word_index ("all owner nobody", visible, 0);
  zone->capacity =
    (guint) CLAMP (fray_value_get_number (zone->value, "capacity", FRAY_MAX_CARDS), 0, FRAY_MAX_CARDS);
  zone->position = c->rules->sizes[zone->of_fighter ? FRAY_OWNER_FIGHTER : FRAY_OWNER_BATTLE]++;
  if (zone->index == FRAY_MAX_STATS)
    fray_error (c, _ ("a pack may have at most %d zones; remove some"), FRAY_MAX_STATS);
  if (zone->active && !zone->of_fighter)
    fray_error (c, _ ("only a fighter’s zone can be active; set “owner” to fighter, or turn off “active”"));
  refuse_clash (c, zone->id, zone->path, FRAY_KINDS (STAT));
  fray_define (c, zone->id, FRAY_SYMBOL_ZONE, zone, zone->path, FRAY_T (ZONE));
}

static void
declare_record (FrayChecker *c, void *definition)
{
  FrayRecord *record = definition;
  g_autofree char *table = g_strndup (record->path, strcspn (record->path, "."));
  record->kind = fray_word_index ("records events queries questions", table, 0);
  if (record->kind <= FRAY_RECORD_EVENT)
    refuse_builtin_type (c, record->id);
  refuse_clash (c, record->id, record->path, FRAY_KINDS (RECORD) | FRAY_KINDS (CHOICE));
  fray_define (c, record->id, FRAY_SYMBOL_RECORD, record, record->path,
               (FrayType){ FRAY_BASE_RECORD, 0, record->index });
}

/* The parameters of @record are keys of a step of @verb, so they cannot be named as that verb's own keys are,
 * nor by any word of @reserved. */
static void
refuse_reserved_params (FrayChecker *c, const FrayRecord *record, const char *verb, const char *reserved)
{
  for (guint i = 0; i < record->signature.count; i++) {
    const char *name = record->signature.params[i].name;

    fray_go (c, FRAY_SPOT_OF (record));
    if (fray_word_index (reserved, name, -1) >= 0 || fray_shape_field (fray_schema_verb (verb), name))
      fray_error (c, _ ("“%s” has a meaning of its own in “%s”; pick another name"), name, verb);
  }
}

static void
type_record (FrayChecker *c, FrayRecord *record)
{
  FraySpot row = FRAY_SPOT_OF (record);

  record->signature =
    fray_declare_signature (c, row, record->kind <= FRAY_RECORD_EVENT ? "fields" : "params", 0);
  if (record->kind == FRAY_RECORD_QUESTION)
    record->signature.result = fray_check_type (c, fray_spot (c, row, "options"), FRAY_T (ERROR));
  if (record->kind == FRAY_RECORD_QUERY) {
    if (FRAY_IS (record->signature.result, VOID))
      record->signature.result = check_type_or_default (c, row, "queries", "returns");
    record->function = fray_function_new (c, record->id, row, record->signature.result,
                                          record->signature.count, record->signature.params);
  }
  if (record->kind == FRAY_RECORD_QUESTION) {
    g_autoptr (GArray) params = g_array_new (FALSE, FALSE, sizeof (FrayParam));
    g_array_append_vals (
      params,
      (FrayParam[]){ { "who", FRAY_T (FIGHTER) }, { "options", fray_type_list (record->signature.result) } },
      2);
    g_array_append_vals (params, record->signature.params, record->signature.count);
    record->function =
      fray_function_new (c, record->id, row, FRAY_T (VOID), params->len, (FrayParam *) params->data);
    record->prompt =
      fray_function_new (c, record->id, row, FRAY_T (TEXT), params->len, (FrayParam *) params->data);
  }
  record->listeners.callees = fray_kept_pointers (c);
  record->shows = fray_value_get_bool (record->value, "shows");
  record->weight_range = fray_value_get_number (record->value, "weight_range", 0);
  if (record->kind == FRAY_RECORD_EVENT)
    refuse_reserved_params (c, record, "emit", "");
  else if (record->kind == FRAY_RECORD_QUESTION)
    refuse_reserved_params (c, record, "ask", "option options target");
}

static int
compare_keys (const void *a, const void *b)
{
  double left = ((const FrayTableLevel *) a)->key, right = ((const FrayTableLevel *) b)->key;
  return (left > right) - (left < right);
}

static FrayNode *
read_result (FrayChecker *c, const FrayLookUpTable *table, FraySpot spot)
{
  double number = 0;

  fray_go (c, spot);
  if (fray_value_kind (spot.value) == FRAY_VALUE_MAP)
    return fray_error (c, _ ("this must be one result, since the table has no more keys"));
  if (FRAY_IS (table->signature.result, NUMBER) && !fray_value_to_number (spot.value, &number))
    return fray_error (c, _ ("this must be a number; for a table of anything else, set its “returns”"));
  return fray_check_literal (c, spot, table->signature.result);
}

static void
read_level (FrayChecker *c, const FrayLookUpTable *table, guint depth, FraySpot spot, FrayTableLevel *level)
{
  fray_go (c, spot);
  if (depth == table->signature.count) {
    level->result = table->results->len;
    g_ptr_array_add (table->results, read_result (c, table, spot));
    return;
  }
  if (fray_value_kind (spot.value) != FRAY_VALUE_MAP) {
    if (spot.value)
      fray_error (
        c, _ ("this must list the values of the table’s key %u, each with its result, as in { \"fire\": 2 }"),
        depth + 1);
    return;
  }
  level->entries = FRAY_NEW (c, FrayTableLevel, fray_value_length (spot.value));
  g_autoptr (GHashTable) spellings = g_hash_table_new (g_double_hash, g_double_equal);
  FRAY_VALUE_EACH (value, spot.value) {
    FraySpot entry = fray_spot_at (c, spot, value_index);
    g_autoptr (FrayValue) key = fray_value_new_string (fray_value_key_at (spot.value, value_index));
    const FraySymbol *symbol = NULL;
    FrayNode literal;
    char *message =
      fray_rules_read_literal (c->rules, key, table->signature.params[depth].type, &literal, &symbol);
    fray_go (c, entry);
    if (message) {
      fray_report (c, message);
      continue;
    }
    if (symbol)
      fray_mention (c, symbol->path, 0, "");
    FrayTableLevel *made = &level->entries[level->count++];
    /* Adding 0 makes -0 the same key as 0. */
    made->key = (literal.kind == FRAY_NODE_NUMBER ? literal.number : literal.index) + 0.0;
    const char *earlier = g_hash_table_lookup (spellings, &made->key);
    if (earlier)
      fray_error (c, _ ("“%s” and “%s” are the same key; keep one of them"), earlier,
                  fray_value_string (key));
    g_hash_table_insert (spellings, &made->key, (gpointer) fray_value_key_at (spot.value, value_index));
    read_level (c, table, depth + 1, entry, made);
  }
  qsort (level->entries, level->count, sizeof (FrayTableLevel), compare_keys);
}

static void
declare_table (FrayChecker *c, void *definition)
{
  FrayLookUpTable *table = definition;
  FraySpot row = FRAY_SPOT_OF (table), keys = fray_spot (c, row, "keys");
  guint count = fray_value_length (keys.value);

  refuse_clash (c, table->id, table->path, CALLABLES);
  if (count > FRAY_MAX_TABLE_KEYS)
    fray_error (c, _ ("a table may have at most %d keys; split it into several tables"), FRAY_MAX_TABLE_KEYS);
  count = MIN (count, FRAY_MAX_TABLE_KEYS);
  table->signature = (FraySignature){ FRAY_NEW (c, FrayParam, count), count, FRAY_T (NUMBER) };
  for (guint i = 0; i < count; i++) {
    FraySpot key = fray_spot_at (c, keys, i);
    FrayType type = fray_check_type (c, key, FRAY_T (ERROR));
    if (!FRAY_IS (type, NUMBER) && !FRAY_IS (type, CHOICE))
      type = fray_mismatch (c, _ ("a choice or a number"), type)->type;
    table->signature.params[i] =
      (FrayParam){ fray_value_string (key.value) ? fray_value_string (key.value) : "", type };
  }
  table->signature.result = check_type_or_default (c, row, "tables", "returns");
  table->results = fray_kept_pointers (c);

  FraySpot fallback = fray_spot (c, row, "default");
  g_ptr_array_add (table->results, fallback.value ? read_result (c, table, fallback) : NULL);
  read_level (c, table, 0, fray_spot (c, row, "values"), &table->top);
  fray_define (c, table->id, FRAY_SYMBOL_TABLE, table, table->path, table->signature.result);
}

static void
declare_rule (FrayChecker *c, void *definition)
{
  FrayFunction *rule = definition;
  refuse_clash (c, rule->id, rule->path, CALLABLES);
  if (fray_schema_verb (rule->id) != fray_schema_verb (NULL))
    fray_error (c, _ ("“%s” is a built-in verb; pick another id"), rule->id);
  start_function (c, rule);
  rule->signature = fray_declare_signature (c, FRAY_SPOT_OF (rule), "params", 0);
  fray_define (c, rule->id, FRAY_SYMBOL_RULE, rule, rule->path, rule->signature.result);
}

static void
declare_strategy (FrayChecker *c, void *definition)
{
  FrayStrategy *strategy = definition;
  strategy->priorities = fray_kept_array (c, sizeof (FrayPriority));
  if (fray_word_index ("person random look_ahead", strategy->id, -1) >= 0)
    fray_error (c, _ ("the strategy “%s” is built in; pick another id"), strategy->id);
  if (fray_value_get_number (strategy->value, "playouts", 0) > FRAY_MAX_PLAYOUTS) {
    fray_go (c, fray_spot (c, FRAY_SPOT_OF (strategy), "playouts"));
    fray_error (c, _ ("there may be at most %d of these; use fewer"), FRAY_MAX_PLAYOUTS);
    fray_go (c, FRAY_SPOT_OF (strategy));
  }
  fray_define (c, strategy->id, FRAY_SYMBOL_STRATEGY, strategy, strategy->path, FRAY_T (VOID));
}

static void
declare_constants (FrayChecker *c)
{
  FraySpot all = fray_spot (c, c->pack, "constants");

  for (guint i = 0; fray_value_key_at (all.value, i); i++) {
    FraySpot spot = fray_spot_at (c, all, i);
    FrayConstant *constant = FRAY_NEW (c, FrayConstant, 1);
    *constant = (FrayConstant){ fray_value_key_at (all.value, i), spot.path, spot.value, i,
                                fray_check_literal (c, spot, FRAY_ANY) };
    g_ptr_array_add (c->rules->constants, constant);
    fray_define (c, constant->id, FRAY_SYMBOL_CONSTANT, constant, spot.path, constant->literal->type);
  }
}

void
fray_declare (FrayChecker *c)
{
  static const char *const record_tables[] = { "records", "events", "queries", "questions" };
  static const guint first_stats[] = { FRAY_FIGHTER_STATS, FRAY_SIDE_STATS,  FRAY_BATTLE_STATS,
                                       FRAY_THING_STATS,   FRAY_THING_STATS, FRAY_THING_STATS };
  FrayRules *rules = c->rules;
  GPtrArray **lists[] = { &rules->choices,    &rules->stats, &rules->constants, &rules->zones,
                          &rules->records,    &rules->kinds, &rules->functions, &rules->strategies,
                          &rules->encounters, &rules->tests, &rules->measures };
  int hidden = 0;

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    *lists[i] = fray_kept_pointers (c);
  for (guint owner = 0; owner < FRAY_OWNERS; owner++) {
    rules->owned[owner] = fray_kept_pointers (c);
    rules->sizes[owner] = first_stats[owner];
  }

  /* Names first, since a type or a literal may be any of them. */
  fray_declare_rows (c, "choices", sizeof (FrayChoice), rules->choices, declare_choice);
  GPtrArray *stat_rows = declare_stats (c);
  fray_declare_rows (c, "zones", sizeof (FrayZone), rules->zones, declare_zone);
  for (guint i = 0; i < G_N_ELEMENTS (record_tables); i++)
    fray_declare_rows (c, record_tables[i], sizeof (FrayRecord), rules->records, declare_record);
  fray_declare_kind_names (c);
  declare_places (c);

  for (guint i = 0; i < stat_rows->len; i++)
    type_stat (c, stat_rows->pdata[i], &hidden);
  for (guint i = 0; i < rules->records->len; i++)
    type_record (c, rules->records->pdata[i]);
  declare_constants (c);
  fray_declare_rows (c, "tables", sizeof (FrayLookUpTable), NULL, declare_table);
  fray_declare_rows (c, "rules", sizeof (FrayFunction), rules->functions, declare_rule);
  fray_declare_rows (c, "strategies", sizeof (FrayStrategy), rules->strategies, declare_strategy);
  fray_declare_kinds (c);
  fray_declare_encounters (c);
}
