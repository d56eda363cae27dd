#include "check/fray-stat-parts.h"

#include "schema/fray-literal.h"

/* The row of a part is a copy of the stat's. Under this key it has the id of the value that picks it. */
#define PART_KEY "x-part"

const char *
fray_part_id (const FrayStat *part)
{
  return fray_value_get_string (part->value, PART_KEY);
}

FrayValue *
fray_stat_given (const FrayStat *stat, FrayValue *stats)
{
  if (!stat->whole)
    return fray_value_get (stats, stat->id);
  return fray_literal_part (fray_value_get (stats, stat->whole->id), fray_part_id (stat));
}

guint
fray_stat_count_parts (const FrayStat *stat)
{
  return stat->parts ? stat->parts->len : 1;
}

const FrayStat *
fray_stat_get_part (const FrayStat *stat, guint index)
{
  return stat->parts ? stat->parts->pdata[index] : stat;
}

gboolean
fray_stat_is_derived (const FrayStat *stat)
{
  return fray_stat_count_parts (stat) > 0 && fray_stat_get_part (stat, 0)->formula;
}

static const FrayChoice *
choice_of (const FrayChecker *c, const FrayStat *whole)
{
  return c->rules->choices->pdata[whole->per.of];
}

void
fray_add_stat (FrayChecker *c, FrayStat *stat)
{
  FrayRules *rules = c->rules;

  stat->index = rules->stats->len;
  stat->position = rules->sizes[stat->owner];
  rules->sizes[stat->owner] += stat->pool ? 2 : 1;
  g_ptr_array_add (rules->stats, stat);
  g_ptr_array_add (rules->owned[stat->owner], stat);
  if (stat->index != FRAY_MAX_STATS)
    return;
  fray_go (c, FRAY_SPOT_OF (stat));
  if (stat->whole || stat->variable)
    fray_error (c,
                _ ("a pack may have at most %d stats, counting one for each value of a “per” and for each "
                   "variable of skills, items or cards"),
                FRAY_MAX_STATS);
  else
    fray_error (c, _ ("a pack may have at most %d stats; remove some"), FRAY_MAX_STATS);
}

static const char *
name_in (FrayValue *row, const char *language)
{
  const char *name = fray_value_text (fray_value_get (row, "name"), language);
  return name ? name : fray_short_id (row, "id");
}

static FrayValue *
name_part_in (FrayChecker *c, FrayValue *stat, FrayValue *value, const char *language)
{
  return fray_value_new_string (
    fray_string (c, "%s (%s)", name_in (stat, language), name_in (value, language)));
}

/* "Save (Dexterity)", in each language that either name has. */
static FrayValue *
name_part (FrayChecker *c, FrayValue *stat, FrayValue *value)
{
  FrayValue *own_names[] = { fray_value_get (stat, "name"), fray_value_get (value, "name") };

  if (!fray_value_key_at (own_names[0], 0) && !fray_value_key_at (own_names[1], 0))
    return name_part_in (c, stat, value, "en");

  FrayValue *names = fray_value_new_map ();
  fray_value_add (names, "en", name_part_in (c, stat, value, "en"));
  for (guint i = 0; i < G_N_ELEMENTS (own_names); i++)
    for (guint k = 0; fray_value_key_at (own_names[i], k); k++) {
      const char *language = fray_value_key_at (own_names[i], k);
      fray_value_put (names, language, name_part_in (c, stat, value, language));
    }
  return names;
}

static void
add_part (FrayChecker *c, FrayStat *whole, FrayValue *value)
{
  FrayStat *part = FRAY_NEW (c, FrayStat, 1);
  const char *value_id = fray_short_id (value, "id");

  *part = *whole;
  part->id = fray_string (c, "%s[%s]", whole->id, value_id);
  part->whole = whole;
  part->parts = NULL;
  part->part = whole->parts->len + 1;
  part->modifiers = fray_kept_pointers (c);
  part->value = fray_keep (c, fray_value_copy (whole->value), (GDestroyNotify) fray_value_unref);
  fray_value_put (part->value, "id", fray_value_new_string (part->id));
  fray_value_put (part->value, "name", name_part (c, whole->value, value));
  fray_value_put (part->value, PART_KEY, fray_value_new_string (value_id));
  fray_define (c, part->id, FRAY_SYMBOL_STAT, part, part->path, part->type);
  if (part->pool) {
    part->max_id = fray_string (c, "max_%s", part->id);
    fray_define (c, part->max_id, FRAY_SYMBOL_MAXIMUM, part, part->path, part->type);
  }
  g_ptr_array_add (whole->parts, part);
  fray_add_stat (c, part);
}

gboolean
fray_declare_parts (FrayChecker *c, FrayStat *stat)
{
  FraySpot per = fray_spot (c, FRAY_SPOT_OF (stat), "per");
  const char *name = fray_value_string (per.value);
  const FraySymbol *choice = fray_rules_find (c->rules, name, FRAY_SYMBOL_CHOICE);

  if (!name)
    return FALSE;
  stat->parts = fray_kept_pointers (c);
  stat->per = FRAY_T (ERROR);
  fray_go (c, per);
  if (!choice) {
    fray_unknown (c, _ ("there is no choice named “%s”"), name, FRAY_KINDS (CHOICE), NULL);
    return TRUE;
  }
  fray_mention (c, choice->path, 0, name);
  if (fray_value_get_bool (stat->value, "team"))
    fray_error (c, _ ("the team is one value, so it takes no “per”; remove “per”, or turn off “team”"));
  stat->per = choice->type;
  FRAY_VALUE_EACH (value, choice_of (c, stat)->values) {
    /* Either has been reported. */
    if (!fray_short_id (value, "id") || c->rules->stats->len > FRAY_MAX_STATS)
      break;
    add_part (c, stat, value);
  }
  return TRUE;
}

/* The value of the choice of @whole that is called @id, or NULL. */
static const FraySymbol *
find_value (const FrayChecker *c, const FrayStat *whole, const char *id)
{
  const FraySymbol *symbol = fray_rules_find (c->rules, id, FRAY_SYMBOL_VALUE);

  while (symbol && (symbol->kind != FRAY_SYMBOL_VALUE || !fray_type_equal (symbol->type, whole->per)))
    symbol = symbol->next;
  return symbol;
}

static void
report_unknown_value (FrayChecker *c, const FrayChoice *choice, const char *id)
{
  FraySuggestion suggestion = { .wrong = id };

  FRAY_VALUE_EACH (value, choice->values)
    fray_suggestion_offer (&suggestion, fray_short_id (value, "id"));
  fray_report (c, fray_suggestion_finish (&suggestion,
                                          g_strdup_printf (_ ("“%s” is not of type “%s”"), id, choice->id)));
}

void
fray_check_stat_value (FrayChecker *c, const FrayStat *stat, FraySpot spot)
{
  if (!stat->parts || fray_value_kind (spot.value) != FRAY_VALUE_MAP) {
    fray_check_literal (c, spot, stat->type);
    return;
  }
  for (guint i = 0; FRAY_IS (stat->per, CHOICE) && i < fray_value_length (spot.value); i++) {
    FraySpot entry = fray_spot_at (c, spot, i);
    const FraySymbol *value = find_value (c, stat, fray_value_key_at (spot.value, i));

    fray_go (c, entry);
    if (value)
      fray_mention (c, value->path, 0, "");
    else
      report_unknown_value (c, choice_of (c, stat), fray_value_key_at (spot.value, i));
    fray_check_literal (c, entry, stat->type);
  }
  fray_go (c, spot);
}

void
fray_mention_stat (FrayChecker *c, const FrayStat *stat)
{
  guint length = strlen (c->site->source), start = length - strlen (stat->id);

  fray_mention (c, stat->path, start, stat->whole ? stat->whole->id : stat->id);
  if (!stat->whole)
    return;
  const char *id = fray_part_id (stat);
  fray_mention (c, find_value (c, stat->whole, id)->path, length - strlen (id) - strlen ("]"), id);
}

void
fray_bind_part (FrayChecker *c, const FrayStat *stat)
{
  if (!stat->whole)
    return;
  const FrayChoice *choice = choice_of (c, stat->whole);
  fray_bind (
    c, (FrayName){ choice->id, fray_whole (c, stat->whole->per, (int) stat->part), TRUE, choice->path });
}

FrayNode *
fray_picks_part (FrayChecker *c, FrayNode *choice, const FrayStat *part)
{
  return fray_compare (c, FRAY_EQUAL, choice, fray_whole (c, part->whole->per, (int) part->part));
}

/* The fighter whose @stat the step being checked sets, or NULL. */
static FrayNode *
find_written_owner (FrayChecker *c, const FrayStat *stat, gboolean maximum)
{
  if (!c->written || c->written->index != maximum)
    return NULL;

  FrayNode *owner = c->written->args[0];
  if (c->written->data == stat)
    return owner;
  if (c->written->data != stat->whole)
    return NULL;
  return FRAY_NODE (c, IF, owner->type, fray_picks_part (c, c->written_part, stat), owner,
                    fray_whole (c, owner->type, 0));
}

FrayNode *
fray_read_stat (FrayChecker *c, FrayNode *owner, const FrayStat *stat, gboolean maximum)
{
  /* A step that sets a stat reads its base, or it would add the modifiers to that for good. */
  FrayNode *written = find_written_owner (c, stat, maximum);
  FrayNode *node =
    written ? FRAY_NODE (c, STAT, stat->type, owner, written) : FRAY_NODE (c, STAT, stat->type, owner);

  return fray_with_index (fray_with_data (node, stat), maximum);
}

gboolean
fray_node_lacks_part (const FrayNode *node)
{
  return node->kind == FRAY_NODE_STAT && ((const FrayStat *) node->data)->parts;
}

FrayNode *
fray_report_missing_part (FrayChecker *c, const FrayNode *read)
{
  const FrayStat *stat = read->data;

  if (!FRAY_IS (stat->per, CHOICE))
    return fray_whole (c, FRAY_T (ERROR), 0);
  const char *choice = choice_of (c, stat)->id, *name = read->index ? stat->max_id : stat->id;
  return fray_error (c, _ ("“%s” has a value for each “%s”; say which, as in %s[%s]"), name, choice, name,
                     stat->parts->len > 0 ? fray_part_id (stat->parts->pdata[0]) : choice);
}

FrayPick
fray_settle_pick (FrayChecker *c, GPtrArray *block, const FrayPick *pick)
{
  FrayPick settled = *pick;

  settled.owner = fray_let (c, block, pick->owner);
  settled.choice = fray_let (c, block, pick->choice);
  return settled;
}

/* With none for the choice, this gives the stat's default, as a table does. */
static FrayNode *
read_picked (FrayChecker *c, const FrayPick *pick, gboolean base)
{
  const FrayStat *stat = pick->stat;
  GPtrArray *block = g_ptr_array_new ();
  FrayPick settled = fray_settle_pick (c, block, pick);
  FrayNode *chain = fray_node_copy (c, stat->fallback);

  for (guint i = stat->parts->len; i-- > 0;) {
    const FrayStat *part = stat->parts->pdata[i];
    /* What keeps secrets goes by the node of a read's owner, so each read has its own. */
    FrayNode *read = fray_read_stat (c, fray_node_copy (c, settled.owner), part, pick->maximum);
    read->op = base;
    chain = FRAY_NODE (c, IF, stat->type, fray_picks_part (c, settled.choice, part), read, chain);
  }
  g_ptr_array_add (block, chain);
  return fray_block (c, block, stat->type);
}

FrayNode *
fray_read_part (FrayChecker *c, const FrayNode *read, FrayNode *choice)
{
  const FrayStat *stat = read->data;

  if (choice->type.base == FRAY_BASE_ERROR || stat->per.base == FRAY_BASE_ERROR)
    return fray_whole (c, FRAY_T (ERROR), 0);
  if (choice->kind == FRAY_NODE_WHOLE && choice->index > 0 && (guint) choice->index <= stat->parts->len)
    return fray_read_stat (c, read->args[0], stat->parts->pdata[choice->index - 1], read->index);

  FrayPick *pick = FRAY_NEW (c, FrayPick, 1);
  *pick = (FrayPick){ stat, read->index, read->args[0], choice };
  return fray_with_data (read_picked (c, pick, FALSE), pick);
}

const FrayPick *
fray_node_pick (const FrayNode *node)
{
  return node->kind == FRAY_NODE_BLOCK ? node->data : NULL;
}

FrayNode *
fray_read_picked_base (FrayChecker *c, const FrayPick *pick)
{
  return read_picked (c, pick, TRUE);
}

FrayNode *
fray_write_picked (FrayChecker *c, const FrayNode *write, FrayNode *choice)
{
  const FrayStat *stat = write->data;
  FrayNode *chain = fray_with_data (FRAY_OP0 (c, NO_PART, write->type), stat);

  for (guint i = stat->parts->len; i-- > 0;) {
    const FrayStat *part = stat->parts->pdata[i];
    chain = FRAY_NODE (c, IF, write->type, fray_picks_part (c, choice, part),
                       fray_with_data (fray_node_copy (c, write), part), chain);
  }
  return chain;
}
