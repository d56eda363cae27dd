/* Encounters, and tests, which are encounters with inputs and expectations. */
#include "check/fray-check-boards.h"
#include "check/fray-check-campaigns.h"
#include "check/fray-stat-parts.h"
#include "schema/fray-literal.h"

void
fray_check_stat_values (FrayChecker *c, FraySpot row)
{
  FrayValue *values = fray_value_get (row.value, "stats");

  for (guint i = 0; fray_value_key_at (values, i); i++) {
    const FrayStat *stat =
      fray_rules_find_definition (c->rules, fray_value_key_at (values, i), FRAY_SYMBOL_STAT);
    FrayValue *value = fray_value_at (values, i);
    /* Most of a large pack is plain numbers, which need no place made for them. */
    if (!stat || (FRAY_IS (stat->type, NUMBER) && fray_value_kind (value) == FRAY_VALUE_NUMBER &&
                  !fray_stat_is_derived (stat)))
      continue;
    fray_check_stat_value (c, stat, fray_spot_at (c, fray_spot (c, row, "stats"), i));
    if (fray_stat_is_derived (stat))
      fray_error (c, _ ("this stat is derived from its “formula”, so it cannot be set; set the stats "
                        "that the formula reads"));
  }
}

/* The map of stats @own over @inherited. A stat with parts keeps those that @own leaves out. */
static FrayValue *
overlay_stats (FrayValue *pack, FrayValue *inherited, FrayValue *own)
{
  if (fray_value_kind (inherited) != FRAY_VALUE_MAP || fray_value_kind (own) != FRAY_VALUE_MAP)
    return fray_value_ref (own);
  FrayValue *whole = fray_value_copy (inherited);

  FRAY_VALUE_EACH (value, own) {
    const char *id = fray_value_key_at (own, value_index);
    if (fray_value_kind (value) != FRAY_VALUE_MAP) {
      fray_value_put (whole, id, fray_value_ref (value));
      continue;
    }
    FrayValue *parts = fray_stat_value_parts (pack, fray_value_find (fray_value_get (pack, "stats"), id));
    FrayValue *merged =
      fray_value_put (whole, id, fray_literal_spread (fray_value_get (inherited, id), parts));
    FRAY_VALUE_EACH (part, value)
      fray_value_put (merged, fray_value_key_at (value, part_index), fray_value_ref (part));
  }
  return whole;
}

FrayValue *
fray_encounter_overlay (FrayValue *pack, FrayValue *inherited, FrayValue *own)
{
  if (fray_value_kind (inherited) != FRAY_VALUE_MAP || fray_value_kind (own) != FRAY_VALUE_MAP)
    return fray_value_ref (own);
  FrayValue *whole = fray_value_copy (inherited);

  FRAY_VALUE_EACH (value, own) {
    const char *key = fray_value_key_at (own, value_index);
    FrayValue *under = fray_value_get (inherited, key);
    if (strcmp (key, "sides") == 0) {
      FrayValue *sides = fray_value_new_list ();
      FRAY_VALUE_EACH (side, value)
        fray_value_append (sides, fray_encounter_overlay (
                                    pack, fray_value_find (under, fray_value_get_string (side, "id")), side));
      fray_value_put (whole, key, sides);
    } else if (strcmp (key, "stats") == 0) {
      fray_value_put (whole, key, overlay_stats (pack, under, value));
    } else if (strcmp (key, "constants") == 0) {
      fray_value_put (whole, key, fray_encounter_overlay (pack, under, value));
    } else {
      fray_value_put (whole, key, fray_value_ref (value));
    }
  }
  return whole;
}

static gboolean
is_test (const FrayEncounterRow *encounter)
{
  return g_str_has_prefix (encounter->path, "tests.");
}

/* The encounter that @test names, or the first stage of the campaign that it names. */
static FrayEncounterRow *
find_tested (const FrayRules *rules, const FrayEncounterRow *test)
{
  const char *id = fray_value_get_string (test->value, "encounter");
  FrayEncounterRow *encounter = fray_rules_find_definition (rules, id, FRAY_SYMBOL_ENCOUNTER);

  return encounter ? encounter : fray_campaign_first_stage (fray_rules_find_campaign (rules, id));
}

static void
inherit (FrayChecker *c, FrayEncounterRow *encounter)
{
  if (encounter->whole)
    return;
  if (is_test (encounter))
    encounter->parent = find_tested (c->rules, encounter);
  else
    encounter->parent = fray_find_parent (c, FRAY_SPOT_OF (encounter), FRAY_SYMBOL_ENCOUNTER, FRAY_BASE_VOID);
  if (encounter->parent)
    inherit (c, encounter->parent);

  FrayValue *whole = fray_encounter_overlay (
    c->pack.value, encounter->parent ? encounter->parent->whole : NULL, encounter->value);
  encounter->whole = fray_keep (c, whole, (GDestroyNotify) fray_value_unref);
}

static void
define_named (FrayChecker *c, const FrayEncounterRow *encounter, const char *name, FrayType type)
{
  const void *only = is_test (encounter) ? encounter : NULL;

  for (const FraySymbol *known = fray_rules_find (c->rules, name, FRAY_SYMBOL_NAMED); known;
       known = known->next)
    if (known->kind == FRAY_SYMBOL_NAMED && fray_type_equal (known->type, type) &&
        (!known->only || known->only == only))
      return;
  if (name)
    fray_define (c, name, FRAY_SYMBOL_NAMED, NULL, fray_string (c, "names.%s", name), type)->only = only;
}

static void
declare_encounter (FrayChecker *c, void *definition)
{
  FrayEncounterRow *encounter = definition;

  fray_define (c, encounter->id, is_test (encounter) ? FRAY_SYMBOL_TEST : FRAY_SYMBOL_ENCOUNTER, encounter,
               encounter->path, FRAY_T (VOID));
  FRAY_VALUE_EACH (side, fray_value_get (encounter->value, "sides")) {
    define_named (c, encounter, fray_value_get_string (side, "id"), FRAY_T (SIDE));
    FRAY_VALUE_EACH (entrant, fray_value_get (side, "fighters"))
      define_named (c, encounter, fray_value_get_string (entrant, "as"), FRAY_T (FIGHTER));
  }
}

void
fray_declare_encounters (FrayChecker *c)
{
  fray_declare_rows (c, "encounters", sizeof (FrayEncounterRow), c->rules->encounters, declare_encounter);
  fray_declare_campaigns (c);
  fray_declare_rows (c, "tests", sizeof (FrayEncounterRow), c->rules->tests, declare_encounter);
}

static void
check_card_names (FrayChecker *c, FraySpot row)
{
  FRAY_VALUE_EACH (cards, fray_value_get (row.value, "zones"))
    FRAY_VALUE_EACH (card, cards) {
      const char *text = fray_value_string (card);
      if (!text)
        continue;
      g_autofree char *name = g_strndup (text, strcspn (text, ".:"));
      const FrayKind *kind = fray_rules_find_kind (c->rules, name, FRAY_BASE_CARD);
      fray_go (c, fray_spot_at (c, fray_spot_at (c, fray_spot (c, row, "zones"), cards_index), card_index));
      if (kind)
        fray_mention (c, kind->path, 0, name);
      else
        fray_unknown (c, _ ("there is no card named “%s”"), name, FRAY_KINDS (KIND), NULL);
    }
}

static void
check_sides (FrayChecker *c, FraySpot sides)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  guint fighters = 0;

  FRAY_VALUE_EACH (value, sides.value) {
    FraySpot side = fray_spot_at (c, sides, value_index), entrants = fray_spot (c, side, "fighters");
    fray_check_strategy_name (c, side, "strategy", TRUE);
    fray_check_strategy_name (c, side, "fallback", FALSE);
    fray_check_stat_values (c, side);
    fighters += fray_value_length (entrants.value);
    FRAY_VALUE_EACH (entrant, entrants.value) {
      fray_check_stat_values (c, fray_spot_at (c, entrants, entrant_index));
      check_card_names (c, fray_spot_at (c, entrants, entrant_index));
      fray_check_strategy_name (c, fray_spot_at (c, entrants, entrant_index), "strategy", FALSE);
      const char *name = fray_value_get_string (entrant, "as");
      fray_go (c, fray_spot_at (c, entrants, entrant_index));
      if (name && !g_hash_table_add (names, (gpointer) name))
        fray_error (c, _ ("another fighter here is already called “%s”; give this one another name in “as”"),
                    name);
    }
    fray_go (c, side);
    if (g_strcmp0 (fray_value_get_string (value, "id"), "battle") == 0)
      fray_error (c, _ ("“battle” names the battle itself; pick another id"));
  }
  fray_go (c, sides);
  if (fray_value_length (sides.value) > FRAY_MAX_SIDES)
    fray_error (c, _ ("a battle may have at most %d sides; remove some"), FRAY_MAX_SIDES);
  if (fighters > FRAY_MAX_FIGHTERS)
    fray_error (c, _ ("a battle may have at most %d fighters"), FRAY_MAX_FIGHTERS);
}

static void
check_setting (FrayChecker *c, const FrayEncounterRow *encounter)
{
  FraySpot row = FRAY_SPOT_OF (encounter), constants = fray_spot (c, row, "constants"),
           winners = fray_spot (c, row, "limit_winners");

  fray_check_stat_values (c, row);
  check_card_names (c, row);
  check_sides (c, fray_spot (c, row, "sides"));
  for (guint i = 0; fray_value_key_at (constants.value, i); i++) {
    const FraySymbol *symbol =
      fray_rules_find (c->rules, fray_value_key_at (constants.value, i), FRAY_SYMBOL_CONSTANT);
    fray_go (c, fray_spot_at (c, constants, i));
    if (symbol)
      fray_mention (c, symbol->path, 0, "");
    if (symbol)
      fray_check_literal (c, fray_spot_at (c, constants, i), symbol->type);
    else
      fray_unknown (c, _ ("there is no constant named “%s”"), fray_value_key_at (constants.value, i),
                    FRAY_KINDS (CONSTANT), NULL);
  }
  FRAY_VALUE_EACH (set, fray_value_get (row.value, "sets")) {
    fray_go (c, fray_spot_at (c, fray_spot (c, row, "sets"), set_index));
    if (fray_value_string (set) && !fray_rules_find (c->rules, fray_value_string (set), FRAY_SYMBOL_SET))
      fray_unknown (c, _ ("no card is of a set named “%s”"), fray_value_string (set), FRAY_KINDS (SET), NULL);
  }
  FRAY_VALUE_EACH (winner, winners.value) {
    fray_go (c, fray_spot_at (c, winners, winner_index));
    if (c->rules->team)
      fray_check_literal (c, fray_spot_at (c, winners, winner_index), c->rules->team->type);
    else if (!fray_value_find (fray_value_get (encounter->whole, "sides"), fray_value_string (winner)))
      fray_error (c, _ ("this encounter has no such side; give the id of one of its sides"));
  }
  fray_go (c, fray_spot (c, row, "round_limit"));
  if (fray_value_get_number (row.value, "round_limit", 0) > FRAY_MAX_ROUNDS)
    fray_error (c, _ ("a battle may have at most %d rounds; lower this limit"), FRAY_MAX_ROUNDS);
  fray_go (c, row);
  if (fray_value_length (fray_value_get (encounter->whole, "sides")) == 0)
    fray_error (c, _ ("a battle needs “sides”; add one for each group of fighters"));
}

static void
check_main (FrayChecker *c, FrayEncounterRow *encounter)
{
  FraySpot row = FRAY_SPOT_OF (encounter), steps = fray_spot (c, row, "steps");

  if (is_test (encounter) && steps.value) {
    fray_begin (c, encounter->main = fray_function_new (c, encounter->id, steps, FRAY_T (VOID), 0, NULL));
    c->function->body = FRAY_DO (c, ENTER, fray_check_steps (c, steps));
    return;
  }
  encounter->main =
    fray_rules_find_definition (c->rules, fray_value_get_string (encounter->whole, "rule"), FRAY_SYMBOL_RULE);
  fray_go (c, fray_spot (c, row, "rule"));
  if (!fray_value_get (encounter->whole, "rule"))
    fray_error (c, _ ("nothing runs this battle; set “rule” to the rule that plays it"));
  else if (encounter->main && encounter->main->signature.count > 0)
    fray_error (c,
                _ ("the rule that runs a battle can have no parameters; pick another rule, or remove them"));
}

/* The stat, maximum or variable that an edit calls @id, or NULL. */
static const FrayStat *
find_edited_stat (const FrayRules *rules, const char *id)
{
  const FrayStat *stat = fray_rules_find_definition (rules, id, FRAY_SYMBOL_STAT);
  const FrayMember *member = fray_rules_find_definition (rules, id, FRAY_SYMBOL_MEMBER);

  if (!stat)
    stat = fray_rules_find_definition (rules, id, FRAY_SYMBOL_MAXIMUM);
  for (FrayOwner owner = 0; !stat && member && owner < FRAY_OWNERS; owner++)
    stat = member->stats[owner];
  return stat;
}

/* Only the battle can tell whether an edit's point and target are there. */
static void
check_edits (FrayChecker *c, FraySpot edits)
{
  FRAY_VALUE_EACH (value, edits.value) {
    FraySpot edit = fray_spot_at (c, edits, value_index);
    const char *id = fray_value_get_string (value, "stat");
    const FrayStat *stat = find_edited_stat (c->rules, id);

    if (!id)
      continue;
    fray_go (c, fray_spot (c, edit, "stat"));
    if (!stat) {
      fray_unknown (c, _ ("there is no stat named “%s”"), id, FRAY_KINDS (STAT), NULL);
      continue;
    }
    fray_mention_stat (c, stat);
    if (FRAY_IS (stat->type, CHOICE) && fray_value_get (value, "value"))
      fray_check_literal (c, fray_spot (c, edit, "value"), stat->type);
  }
}

void
fray_check_encounter (FrayChecker *c, FrayEncounterRow *encounter)
{
  FraySpot row = FRAY_SPOT_OF (encounter), requirements = fray_spot (c, row, "requires"),
           expect = fray_spot (c, row, "expect");

  c->test = is_test (encounter) ? encounter : NULL;
  inherit (c, encounter);
  check_setting (c, encounter);
  fray_check_board (c, encounter);
  check_main (c, encounter);
  if (c->test)
    check_edits (c, fray_spot (c, row, "edits"));
  if (requirements.value) {
    fray_begin (c, encounter->entry = fray_function_new (c, "may_enter", requirements, FRAY_T (FLAG),
                                                         FRAY_PARAMS ({ "side", FRAY_T (SIDE) })));
    c->function->body = FRAY_DO (c, RETURN, fray_check_requirements (c, requirements));
  }
  if (c->test && expect.value) {
    GPtrArray *block = g_ptr_array_new ();
    fray_begin (c, encounter->expect = fray_function_new (c, encounter->id, expect, FRAY_T (VOID), 0, NULL));
    FRAY_VALUE_EACH (formula, expect.value)
      g_ptr_array_add (block, fray_check_expectation (c, fray_spot_at (c, expect, formula_index)));
    c->function->body = fray_block (c, block, FRAY_T (VOID));
  }
  c->test = NULL;
}

void
fray_check_encounters (FrayChecker *c)
{
  for (guint i = 0; i < c->rules->encounters->len; i++)
    fray_check_encounter (c, c->rules->encounters->pdata[i]);
  fray_check_campaigns (c);
  for (guint i = 0; i < c->rules->tests->len; i++) {
    fray_check_encounter (c, c->rules->tests->pdata[i]);
    fray_check_campaign_test (c, c->rules->tests->pdata[i]);
  }
  fray_check_forced_dice (c);
}
