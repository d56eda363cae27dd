/* Campaigns: their stages, and which stats, zones and rows last from one stage to the next. */
#include "check/fray-check-campaigns.h"

#include "check/fray-board-rows.h"
#include "check/fray-stat-parts.h"

const FrayCampaignRow *
fray_rules_find_campaign (const FrayRules *rules, const char *id)
{
  return fray_rules_find_definition (rules, id, FRAY_SYMBOL_CAMPAIGN);
}

FrayEncounterRow *
fray_campaign_first_stage (const FrayCampaignRow *campaign)
{
  return campaign && campaign->stages->len > 0 ? campaign->stages->pdata[0] : NULL;
}

gboolean
fray_type_can_carry (FrayType type)
{
  return type.depth == 0 && type.base != FRAY_BASE_TEXT && type.base != FRAY_BASE_CELL &&
         type.base != FRAY_BASE_RECORD && type.base != FRAY_BASE_BATTLE && type.base != FRAY_BASE_SIDE &&
         type.base != FRAY_BASE_ZONE;
}

/* What a row's `lasts` says, or @usually if it has none. */
static gboolean
lasts_the_campaign (FrayValue *lasts, gboolean usually)
{
  return fray_value_string (lasts) ? g_str_equal (fray_value_string (lasts), "campaign") : usually;
}

static void
mark_stat (FrayChecker *c, FrayStat *stat)
{
  gboolean usually = stat->owner == FRAY_OWNER_CARD || (stat->pool && stat->owner != FRAY_OWNER_BATTLE);

  if (stat->variable)
    return;
  FrayValue *lasts = fray_value_get (stat->value, "lasts");
  stat->carries = lasts_the_campaign (lasts, usually) && fray_type_can_carry (stat->type) && !stat->formula;
  if (stat->carries || !lasts_the_campaign (lasts, FALSE))
    return;
  fray_go (c, fray_spot (c, FRAY_SPOT_OF (stat), "lasts"));
  if (stat->formula)
    fray_error (c, _ ("this stat is derived from its “formula”, so it has nothing to carry over; let the "
                      "stats that the formula reads last"));
  else
    fray_error (c, _ ("only a number, a flag, a choice, a fighter or the name of a row can carry over to the "
                      "next battle; change this stat’s “kind”, or remove “lasts”"));
}

static void
mark_what_carries (FrayChecker *c)
{
  const FrayRules *rules = c->rules;

  for (guint i = 0; i < rules->stats->len; i++)
    mark_stat (c, rules->stats->pdata[i]);
  for (guint i = 0; i < rules->zones->len; i++) {
    FrayZone *zone = rules->zones->pdata[i];
    zone->carries = lasts_the_campaign (fray_value_get (zone->value, "lasts"), zone->of_fighter);
  }
  for (guint i = 0; i < rules->kinds->len; i++) {
    FrayKind *kind = rules->kinds->pdata[i];
    if (kind->base == FRAY_BASE_EFFECT || kind->base == FRAY_BASE_CARD)
      kind->carries = lasts_the_campaign (fray_kind_get (kind, "lasts"), kind->base == FRAY_BASE_CARD);
  }
}

static void
declare_campaign (FrayChecker *c, void *definition)
{
  FrayCampaignRow *campaign = definition;

  campaign->side = fray_value_get_string (campaign->value, "side");
  campaign->stages = fray_kept_pointers (c);
  campaign->contenders = fray_kept_pointers (c);
  if (fray_rules_find (c->rules, campaign->id, FRAY_SYMBOL_ENCOUNTER))
    fray_error (c, _ ("“%s” already names an encounter, and commands take either; pick another id"),
                campaign->id);
  fray_define (c, campaign->id, FRAY_SYMBOL_CAMPAIGN, campaign, campaign->path, FRAY_T (VOID));
}

void
fray_declare_campaigns (FrayChecker *c)
{
  fray_declare_rows (c, "campaigns", sizeof (FrayCampaignRow), NULL, declare_campaign);
}

static FrayValue *
find_side (const FrayEncounterRow *encounter, const char *id)
{
  return fray_value_find (fray_value_get (encounter->whole, "sides"), id);
}

static void
report_missing_side (FrayChecker *c, const FrayCampaignRow *campaign, const FrayEncounterRow *encounter)
{
  g_autoptr (GString) known = g_string_new (NULL);

  FRAY_VALUE_EACH (side, fray_value_get (encounter->whole, "sides"))
    if (fray_value_get_string (side, "id"))
      g_string_append_printf (known, "%s%s", known->len > 0 ? ", " : "", fray_value_get_string (side, "id"));
  fray_error (c,
              _ ("the encounter “%s” has no side “%s”, which the campaign follows; add that side to it, or "
                 "follow one that every stage has. Its sides are: %s"),
              encounter->id, campaign->side, known->str);
}

/* The names in @party, which is the campaign's side, stand in every stage. */
static void
check_names_are_free (FrayChecker *c, const FrayEncounterRow *encounter, FrayValue *party)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);

  FRAY_VALUE_EACH (entrant, fray_value_get (party, "fighters"))
    if (fray_value_get_string (entrant, "as"))
      g_hash_table_add (taken, (gpointer) fray_value_get_string (entrant, "as"));
  FRAY_VALUE_EACH (side, fray_value_get (encounter->whole, "sides")) {
    if (g_strcmp0 (fray_value_get_string (side, "id"), fray_value_get_string (party, "id")) == 0)
      continue;
    FRAY_VALUE_EACH (entrant, fray_value_get (side, "fighters")) {
      const char *name = fray_value_get_string (entrant, "as");
      if (name && g_hash_table_contains (taken, name))
        fray_error (c,
                    _ ("a fighter of “%s” is called “%s”, as is one who comes from the first stage; give one "
                       "of them another name in “as”"),
                    encounter->id, name);
    }
  }
}

static FrayNode *
call (FrayChecker *c, const FrayFunction *rule)
{
  return fray_with_data (FRAY_LEAF (c, CALL, rule->signature.result), rule);
}

/* The rule that runs the stage at @spot, given the encounter's own. */
static FrayFunction *
make_main_rule (FrayChecker *c, FraySpot spot, FrayFunction *own)
{
  FraySpot name = fray_spot (c, spot, "before");
  const FrayFunction *before =
    fray_rules_find_definition (c->rules, fray_value_string (name.value), FRAY_SYMBOL_RULE);

  if (!before || !own || own->signature.count > 0)
    return own;
  fray_go (c, name);
  if (before->signature.count > 0) {
    fray_error (c, _ ("a rule that runs before a stage can have no parameters; pick another rule, or remove "
                      "them"));
    return own;
  }
  FrayFunction *both = fray_function_new (c, "stage", (FraySpot){ "" }, FRAY_T (VOID), 0, NULL);
  fray_begin (c, both);
  both->body = FRAY_DO (c, BLOCK, call (c, before), call (c, own));
  return both;
}

/* Adds a copy of @like to the stages of @campaign. Takes @whole. */
static FrayEncounterRow *
add_stage (FrayChecker *c, FrayCampaignRow *campaign, const FrayEncounterRow *like, FrayValue *whole)
{
  FrayEncounterRow *stage = FRAY_NEW (c, FrayEncounterRow, 1);

  *stage = *like;
  stage->whole = fray_keep (c, whole, (GDestroyNotify) fray_value_unref);
  stage->campaign = campaign;
  stage->stage = campaign->stages->len;
  g_ptr_array_add (campaign->stages, stage);
  return stage;
}

/* All of @encounter, with @party in place of its own side of that id. */
static FrayValue *
bring_party (const FrayCampaignRow *campaign, const FrayEncounterRow *encounter, FrayValue *party)
{
  FrayValue *whole = fray_value_copy (encounter->whole);
  FrayValue *sides = fray_value_put (whole, "sides", fray_value_copy (fray_value_get (whole, "sides")));

  fray_value_replace_at (sides, fray_value_index (sides, campaign->side),
                         fray_party_take_cells (party, find_side (encounter, campaign->side)));
  if (fray_value_get (campaign->value, "seed"))
    fray_value_put (whole, "seed", fray_value_ref (fray_value_get (campaign->value, "seed")));
  return whole;
}

/* A stage that is wrong is left out. The shape check reports a name that is of no row. */
static void
check_stage (FrayChecker *c, FrayCampaignRow *campaign, FraySpot spot)
{
  const FrayEncounterRow *encounter =
    fray_rules_find_definition (c->rules, fray_short_id (spot.value, "encounter"), FRAY_SYMBOL_ENCOUNTER);
  const FrayEncounterRow *first = fray_campaign_first_stage (campaign);

  if (!encounter)
    return;
  fray_go (c, fray_value_string (spot.value) ? spot : fray_spot (c, spot, "encounter"));
  if (!find_side (encounter, campaign->side)) {
    report_missing_side (c, campaign, encounter);
    return;
  }
  FrayValue *party = find_side (first ? first : encounter, campaign->side);
  if (!first && fray_value_length (fray_value_get (party, "fighters")) == 0)
    fray_error (c, _ ("the side “%s” has no fighters in “%s”, where the campaign takes them from; add some"),
                campaign->side, encounter->id);
  check_names_are_free (c, encounter, party);

  FrayEncounterRow *stage = add_stage (c, campaign, encounter, bring_party (campaign, encounter, party));
  stage->main = make_main_rule (c, spot, encounter->main);
}

static void
add_contender (FrayCampaignRow *campaign, const char *id)
{
  if (id && campaign->contenders->len <= FRAY_MAX_SIDES &&
      !g_ptr_array_find_with_equal_func (campaign->contenders, id, g_str_equal, NULL))
    g_ptr_array_add (campaign->contenders, (gpointer) id);
}

static void
list_contenders (FrayChecker *c, FrayCampaignRow *campaign)
{
  const FrayStat *team = c->rules->team;

  if (team) {
    FRAY_VALUE_EACH (value, ((FrayChoice *) c->rules->choices->pdata[team->type.of])->values)
      add_contender (campaign, fray_short_id (value, "id"));
    return;
  }
  add_contender (campaign, campaign->side);
  for (guint i = 0; i < campaign->stages->len; i++)
    FRAY_VALUE_EACH (side, fray_value_get (((FrayEncounterRow *) campaign->stages->pdata[i])->whole, "sides"))
      add_contender (campaign, fray_value_get_string (side, "id"));
  fray_go (c, FRAY_SPOT_OF (campaign));
  if (campaign->contenders->len > FRAY_MAX_SIDES)
    fray_error (c, _ ("a campaign may have at most %d different sides; give its enemies the same id"),
                FRAY_MAX_SIDES);
}

static void
check_campaign (FrayChecker *c, FrayCampaignRow *campaign)
{
  FraySpot stages = fray_spot (c, FRAY_SPOT_OF (campaign), "stages");
  guint count = fray_value_length (stages.value);

  fray_go (c, stages);
  if (count == 0)
    fray_error (c, _ ("a campaign needs “stages”; add one for each of its encounters"));
  if (count > FRAY_MAX_STAGES)
    fray_error (c, _ ("a campaign may have at most %d stages; split it in two"), FRAY_MAX_STAGES);
  if (!campaign->side || count > FRAY_MAX_STAGES)
    return;
  for (guint i = 0; i < count; i++)
    check_stage (c, campaign, fray_spot_at (c, stages, i));
  list_contenders (c, campaign);
}

void
fray_check_campaigns (FrayChecker *c)
{
  mark_what_carries (c);
  FRAY_VALUE_EACH (row, fray_value_get (c->pack.value, "campaigns")) {
    FrayCampaignRow *campaign =
      fray_rules_find_definition (c->rules, fray_value_get_string (row, "id"), FRAY_SYMBOL_CAMPAIGN);
    /* The shape check reports a second row with the same id. */
    if (campaign && campaign->value == row && campaign->stages->len == 0)
      check_campaign (c, campaign);
  }
}

/* @test over @stage. Unlike a test of one encounter, it leaves out no side by not listing it. */
static FrayValue *
apply_test (FrayChecker *c, const FrayEncounterRow *test, const FrayEncounterRow *stage)
{
  g_autoptr (FrayValue) own = fray_value_copy (test->value);
  FrayValue *sides = fray_value_put (own, "sides", fray_value_new_list ());

  FRAY_VALUE_EACH (side, fray_value_get (stage->whole, "sides")) {
    FrayValue *changes =
      fray_value_find (fray_value_get (test->value, "sides"), fray_value_get_string (side, "id"));
    fray_value_append (sides, fray_value_ref (changes ? changes : side));
  }
  return fray_encounter_overlay (c->pack.value, stage->whole, own);
}

static gboolean
has_side (const FrayCampaignRow *campaign, const char *id)
{
  for (guint i = 0; i < campaign->stages->len; i++)
    if (find_side (campaign->stages->pdata[i], id))
      return TRUE;
  return FALSE;
}

static void
check_test_keys (FrayChecker *c, const FrayEncounterRow *test, const FrayCampaignRow *campaign)
{
  static const char *const for_one_battle[] = { "rule", "steps", "edits", "until" };
  FraySpot sides = fray_spot (c, FRAY_SPOT_OF (test), "sides");

  for (guint i = 0; i < G_N_ELEMENTS (for_one_battle); i++) {
    FraySpot key = fray_spot (c, FRAY_SPOT_OF (test), for_one_battle[i]);
    fray_go (c, key);
    if (key.value)
      fray_error (c,
                  _ ("“%s” is for one battle, but this test is of a campaign; remove it, or test one of "
                     "the campaign’s encounters"),
                  for_one_battle[i]);
  }
  FRAY_VALUE_EACH (side, sides.value) {
    fray_go (c, fray_spot_at (c, sides, side_index));
    if (!has_side (campaign, fray_value_get_string (side, "id")))
      fray_error (c, _ ("no stage of the campaign has this side; give the id of one that does"));
  }
}

void
fray_check_campaign_test (FrayChecker *c, FrayEncounterRow *test)
{
  const FrayCampaignRow *tested = test->parent ? test->parent->campaign : NULL;

  if (!tested)
    return;
  check_test_keys (c, test, tested);

  FrayCampaignRow *own = FRAY_NEW (c, FrayCampaignRow, 1);
  *own = *tested;
  own->stages = fray_kept_pointers (c);
  for (guint i = 0; i < tested->stages->len; i++) {
    const FrayEncounterRow *like = tested->stages->pdata[i];
    FrayEncounterRow *stage = add_stage (c, own, like, apply_test (c, test, like));
    stage->expect = test->expect;
    if (test->entry)
      stage->entry = test->entry;
  }
  test->campaign = own;
}
