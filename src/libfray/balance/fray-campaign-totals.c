/* Counts a campaign's stages, and gives them as the JSON that users read. */
#include "balance/fray-campaign-totals.h"

#include "balance/fray-simulate.h"
#include "vm/fray-carry.h"
#include "vm/fray-vm-private.h"

static void
clear_left (gpointer data)
{
  FrayLeftTotal *left = data;
  g_free (left->group);
  g_free (left->id);
}

static void
clear_stage (gpointer data)
{
  FrayStageTotal *stage = data;
  g_free (stage->encounter);
  g_clear_pointer (&stage->left, g_array_unref);
}

GArray *
fray_left_totals_new (void)
{
  GArray *left = g_array_new (FALSE, TRUE, sizeof (FrayLeftTotal));
  g_array_set_clear_func (left, clear_left);
  return left;
}

static void
add_left (GArray *all, const char *group, const char *id)
{
  FrayLeftTotal left = { g_strdup (group), g_strdup (id) };
  g_array_append_val (all, left);
}

/* One that a round or a phase resets tells nothing of how worn the side is. */
static gboolean
is_lasting_pool (const FrayStat *stat)
{
  return stat->pool && stat->carries && !stat->reset &&
         (stat->owner == FRAY_OWNER_FIGHTER || stat->owner == FRAY_OWNER_SIDE);
}

/* In the order in which fray_stage_totals_count_arrival() fills them. */
static GArray *
list_left (const FrayProgram *program)
{
  const FrayBattle *start = program->start;
  const GPtrArray *stats = program->rules->stats;
  GArray *left = fray_left_totals_new ();

  add_left (left, "", "fighters");
  add_left (left, "", "level");
  add_left (left, "", "cards");
  for (guint i = 0; i < stats->len; i++)
    if (is_lasting_pool (stats->pdata[i]))
      add_left (left, "pools", ((const FrayStat *) stats->pdata[i])->id);
  FRAY_EACH_IN_PLACE (start, item, FRAY_AT (start, fray_battle_get_party (start))[FRAY_SIDE_ITEMS])
    add_left (left, "items", fray_row_of (start, *item)->kind->id);
  return left;
}

GArray *
fray_stage_totals_new (const FrayProgram *program)
{
  const FrayCampaignRow *campaign = program ? program->encounter->campaign : NULL;
  GArray *stages = g_array_new (FALSE, TRUE, sizeof (FrayStageTotal));

  g_array_set_clear_func (stages, clear_stage);
  for (guint i = 0; campaign && i < campaign->stages->len; i++) {
    const FrayEncounterRow *row = campaign->stages->pdata[i];
    FrayStageTotal stage = { g_strdup (row->id), .first_loss = FRAY_NO_BATTLE, .left = list_left (program) };
    g_array_append_val (stages, stage);
  }
  return stages;
}

static gboolean
can_fight (const FrayBattle *battle, FrayCell fighter)
{
  return FRAY_AT (battle, fighter)[FRAY_FIGHTER_PLACE].bits < FRAY_PLACE_FALLEN;
}

typedef struct {
  const FrayStat *pool;
  double share;
} Reading;

/* All that the side has of a pool, over all that it could have. The fallen and the gone have none. */
static void
read_share (FrayBattle *battle, void *data)
{
  Reading *reading = data;
  const FrayStat *pool = reading->pool;
  FrayCell side = fray_battle_get_party (battle);
  double left = 0, most = 0;

  if (pool->owner == FRAY_OWNER_SIDE) {
    left = FRAY_AT (battle, side)[pool->position].number;
    most = FRAY_AT (battle, side)[pool->position + 1].number;
  } else {
    /* Each part is divided, so that the sum stays a number. */
    FRAY_EACH (battle, fighter, FRAY_AT (battle, side)[FRAY_SIDE_MEMBERS]) {
      most += MAX (fray_stat_get (battle, *fighter, pool, TRUE).number, 0) / FRAY_MAX_FIGHTERS;
      if (can_fight (battle, *fighter))
        left += MAX (FRAY_AT (battle, *fighter)[pool->position].number, 0) / FRAY_MAX_FIGHTERS;
    }
  }
  reading->share = most > 0 ? CLAMP (left / most, 0, 1) : 0;
}

static guint
count_cards (const FrayBattle *battle, FrayCell fighter)
{
  const GPtrArray *zones = battle->program->rules->zones;
  guint count = 0;

  for (guint i = 0; i < zones->len; i++) {
    const FrayZone *zone = zones->pdata[i];
    if (zone->of_fighter)
      count +=
        fray_count (battle, FRAY_AT (battle, FRAY_AT (battle, fighter)[zone->position])[FRAY_ZONE_CARDS]);
  }
  return count;
}

void
fray_stage_totals_count_arrival (FrayTotals *totals, FrayBattle *battle)
{
  const GPtrArray *stats = battle->program->rules->stats;
  FrayLeftTotal *next =
    (FrayLeftTotal *) FRAY_STAGE_TOTAL (totals, battle->program->encounter->stage)->left->data;
  FrayCell side = fray_battle_get_party (battle), members = FRAY_AT (battle, side)[FRAY_SIDE_MEMBERS];
  double fighters = 0, level = 0, cards = 0;

  FRAY_EACH_IN_PLACE (battle, fighter, members) {
    fighters += can_fight (battle, *fighter);
    level += FRAY_AT (battle, *fighter)[FRAY_FIGHTER_LEVEL].number / fray_count (battle, members);
    cards += count_cards (battle, *fighter);
  }
  fray_sum_add (&next++->sum, fighters);
  fray_sum_add (&next++->sum, level);
  fray_sum_add (&next++->sum, cards);
  for (guint i = 0; i < stats->len; i++) {
    Reading reading = { stats->pdata[i] };
    if (!is_lasting_pool (reading.pool))
      continue;
    fray_try (battle, TRUE, read_share, &reading);
    fray_sum_add (&next++->sum, reading.share);
  }
  FRAY_EACH_IN_PLACE (battle, item, FRAY_AT (battle, side)[FRAY_SIDE_ITEMS])
    fray_sum_add (&next++->sum, FRAY_AT (battle, *item)[FRAY_THING_COUNT].number);
}

void
fray_stage_totals_count (FrayTotals *totals, const FrayBattle *battle, guint64 index)
{
  FrayStageTotal *stage = FRAY_STAGE_TOTAL (totals, battle->program->encounter->stage);

  stage->reached++;
  stage->rounds += fray_battle_get_round (battle);
  if (fray_battle_party_has_won (battle))
    stage->wins++;
  else
    stage->first_loss = MIN (stage->first_loss, index);
}

gboolean
fray_stage_totals_match (const FrayTotals *one, const FrayTotals *other)
{
  if (one->stages->len != other->stages->len)
    return FALSE;
  for (guint i = 0; i < one->stages->len; i++)
    if (FRAY_STAGE_TOTAL (one, i)->left->len != FRAY_STAGE_TOTAL (other, i)->left->len)
      return FALSE;
  return TRUE;
}

void
fray_stage_totals_add (FrayTotals *to, const FrayTotals *from)
{
  for (guint i = 0; i < from->stages->len; i++) {
    FrayStageTotal *sum = FRAY_STAGE_TOTAL (to, i);
    const FrayStageTotal *added = FRAY_STAGE_TOTAL (from, i);

    sum->reached += added->reached;
    sum->wins += added->wins;
    sum->rounds += added->rounds;
    sum->first_loss = MIN (sum->first_loss, added->first_loss);
    for (guint k = 0; k < sum->left->len; k++)
      fray_sum_merge (&g_array_index (sum->left, FrayLeftTotal, k).sum,
                      &g_array_index (added->left, FrayLeftTotal, k).sum);
  }
}

/* What a statistic's path calls stage @index: its encounter, or "lair#2" for the second stage of that. */
static char *
name_stage (const FrayTotals *totals, guint index)
{
  const char *encounter = FRAY_STAGE_TOTAL (totals, index)->encounter;
  guint number = 1;

  for (guint i = 0; i < index; i++)
    number += g_str_equal (FRAY_STAGE_TOTAL (totals, i)->encounter, encounter);
  return number > 1 ? g_strdup_printf ("%s#%u", encounter, number) : g_strdup (encounter);
}

static double
ratio (guint64 part, guint64 whole)
{
  return (double) part / (double) MAX (whole, 1);
}

void
fray_stage_totals_summarize (const FrayTotals *totals, FrayValue *result)
{
  g_autofree char *deadliest = NULL;
  guint64 most_losses = 0;

  if (totals->stages->len == 0)
    return;
  FrayValue *list = fray_value_add (result, "stages", fray_value_new_list ());
  for (guint i = 0; i < totals->stages->len; i++) {
    const FrayStageTotal *stage = FRAY_STAGE_TOTAL (totals, i);
    FrayValue *item = fray_value_append (list, fray_value_new_map ());
    g_autofree char *id = name_stage (totals, i);
    guint64 losses = stage->reached - stage->wins;
    double low, high;

    fray_value_add_string (item, "id", id);
    fray_value_add_string (item, "encounter", stage->encounter);
    fray_value_add_number (item, "reached", stage->reached);
    fray_value_add_number (item, "wins", stage->wins);
    fray_value_add_number (item, "losses", losses);
    fray_value_add_number (item, "reach_rate", ratio (stage->reached, totals->battles));
    fray_value_add_number (item, "win_rate", ratio (stage->wins, stage->reached));
    fray_wilson_interval (stage->wins, stage->reached, &low, &high);
    fray_interval_add (item, low, high);
    fray_value_add_number (fray_value_add (item, "rounds", fray_value_new_map ()), "mean",
                           ratio (stage->rounds, stage->reached));
    if (losses > most_losses) {
      most_losses = losses;
      g_free (deadliest);
      deadliest = g_steal_pointer (&id);
    }
  }
  fray_value_add_string (result, "deadliest_stage", deadliest);
}

static void
detail_left (const FrayStageTotal *stage, FrayValue *map)
{
  for (guint i = 0; i < stage->left->len; i++) {
    const FrayLeftTotal *left = &g_array_index (stage->left, FrayLeftTotal, i);
    FrayValue *group = *left->group ? fray_value_get (map, left->group) : map;

    if (!group)
      group = fray_value_add (map, left->group, fray_value_new_map ());
    if (fray_value_kind (group) == FRAY_VALUE_MAP)
      fray_value_put (group, left->id, fray_value_new_number (fray_sum_mean (&left->sum, stage->reached)));
  }
}

void
fray_stage_totals_detail (const FrayTotals *totals, guint64 seed, FrayValue *result)
{
  FRAY_VALUE_EACH (item, fray_value_get (result, "stages")) {
    const FrayStageTotal *stage = FRAY_STAGE_TOTAL (totals, item_index);

    if (stage->reached > 0)
      detail_left (stage, fray_value_add (item, "left", fray_value_new_map ()));
    if (stage->first_loss != FRAY_NO_BATTLE)
      fray_value_add (item, "seed", fray_whole_to_value (fray_batch_seed (seed, stage->first_loss)));
  }
}
