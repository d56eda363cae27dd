#include "vm/fray-levels.h"

#include "check/fray-growth.h"
#include "vm/fray-result-note.h"

/* The fighter's own curve, or else the stat's, or NULL. */
static const FrayBoundCurve *
find_curve (const FrayBattle *battle, const FrayBoundRow *template, const FrayStat *stat)
{
  for (guint i = 0; i < template->n_curves; i++)
    if (template->curves[i].curve->stat == stat)
      return &template->curves[i];
  return stat->growth ? &battle->program->stats[stat->index].growth : NULL;
}

static double
follow_curve (FrayBattle *battle, const FrayBoundCurve *bound, double level, double value)
{
  if (bound->code)
    return fray_evaluate (battle, bound->code, 2, (FrayCell[]){ FRAY_NUMBER (level), FRAY_NUMBER (value) })
      .number;

  double result = fray_finite (battle, fray_curve_interpolate (bound->curve, level, value));
  return fray_result (battle->program->rules, result, MAX (fabs (result), fabs (value)));
}

/* @value, moved by as much as @to differs from @from. */
static double
shift (FrayBattle *battle, double value, double from, double to)
{
  const FrayRules *rules = battle->program->rules;

  if (from == to)
    return value;
  return value == from ? to : fray_finite (battle, fray_sum (rules, value, fray_sum (rules, to, -from)));
}

/* NULL for a fighter that was created in the battle, or has become another template. */
static const FrayBoundEntrant *
unchanged_entrant_of (const FrayBattle *battle, FrayCell fighter)
{
  const FrayBoundEntrant *entrant = fray_entrant_of (battle, fighter);
  return entrant && entrant->template == fray_row_of (battle, fighter)->kind ? entrant : NULL;
}

static gboolean
gives (const FrayBoundEntrant *entrant, const FrayStat *stat, FrayCell value)
{
  for (guint i = 0; entrant && i < entrant->stats.count; i++)
    if (entrant->stats.values[i].stat == stat)
      return entrant->stats.values[i].value.number == value.number;
  return FALSE;
}

FrayCell
fray_grow (FrayBattle *battle, FrayCell fighter, const FrayStat *stat, FrayCell value)
{
  const FrayBoundRow *template = fray_row_of (battle, fighter);
  const FrayBoundCurve *curve = find_curve (battle, template, stat);
  double level = FRAY_AT (battle, fighter)[FRAY_FIGHTER_LEVEL].number;

  if (!curve)
    return value;

  const FrayBoundEntrant *entrant = unchanged_entrant_of (battle, fighter);
  if (!gives (entrant, stat, value))
    return FRAY_NUMBER (follow_curve (battle, curve, level, value.number));

  double usual = FRAY_AT (battle, template->prototype)[stat->position].number;
  double at_entry = follow_curve (battle, curve, entrant->level, usual);
  return FRAY_NUMBER (shift (battle, value.number, at_entry, follow_curve (battle, curve, level, usual)));
}

static gboolean
list_has (const FrayBattle *battle, FrayCell list, FrayCell kind)
{
  FRAY_EACH_IN_PLACE (battle, thing, list)
    if (fray_same_thing (battle, *thing, kind))
      return TRUE;
  return FALSE;
}

FrayCell
fray_skills_at_level (FrayBattle *battle, FrayCell template, double level)
{
  FrayCell skills = fray_object (battle, template)[FRAY_FIGHTER_SKILLS];
  const FrayBoundRow *row = fray_row_of (battle, template);

  for (guint i = 0; i < row->n_learnt && row->learnt[i].level <= level; i++)
    if (!list_has (battle, skills, row->learnt[i].skill->prototype))
      skills =
        fray_list_insert (battle, skills, fray_count (battle, skills), row->learnt[i].skill->prototype);
  return skills;
}

/* A copy of @fighter, in no list, with the stats that it would enter with at @level. */
static FrayCell
enter_copy (FrayBattle *battle, FrayCell fighter, double level)
{
  const GPtrArray *stats = battle->program->rules->owned[FRAY_OWNER_FIGHTER];
  const FrayBoundEntrant *entrant = unchanged_entrant_of (battle, fighter);
  FrayCell copy = fray_object_copy (battle, fighter), template = fray_row_of (battle, fighter)->prototype;

  fray_put (battle, copy, FRAY_FIGHTER_LEVEL, FRAY_NUMBER (level));
  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    FrayStatValue usual = { stat, FRAY_AT (battle, template)[stat->position] };
    fray_fill_stats (battle, copy, &(FrayStatValues){ &usual, 1 });
  }
  if (entrant)
    fray_fill_stats (battle, copy, &entrant->stats);
  for (guint i = 0; i < stats->len; i++)
    fray_fighter_enter_stat (battle, copy, stats->pdata[i], FALSE);
  return copy;
}

static void
move_stats (FrayBattle *battle, FrayCell fighter, FrayCell before, FrayCell after)
{
  const GPtrArray *stats = battle->program->rules->owned[FRAY_OWNER_FIGHTER];

  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    guint position = stat->position + stat->pool;
    FrayCell from = FRAY_AT (battle, before)[position], to = FRAY_AT (battle, after)[position];
    FrayCell value = FRAY_AT (battle, fighter)[position];

    if (!stat->entry && !find_curve (battle, fray_row_of (battle, fighter), stat))
      continue;
    if (FRAY_IS (stat->type, NUMBER))
      value.number = shift (battle, value.number, from.number, to.number);
    else if (from.bits != to.bits)
      value = to;
    fray_stat_set (battle, fighter, stat, stat->pool, value, FRAY_NONE);
  }
}

static void
move_skills (FrayBattle *battle, FrayCell fighter, double from, double to)
{
  const FrayBoundRow *template = fray_row_of (battle, fighter);

  for (guint i = 0; i < template->n_learnt; i++) {
    FrayCell skill = template->learnt[i].skill->prototype;
    double level = template->learnt[i].level;

    if (from < level && level <= to)
      fray_grant_skill (battle, fighter, skill);
    if (to < level && level <= from &&
        !list_has (battle, FRAY_AT (battle, template->prototype)[FRAY_FIGHTER_SKILLS], skill))
      fray_take_skill (battle, fighter, skill);
  }
}

void
fray_fighter_set_level (FrayBattle *battle, FrayCell fighter, double level)
{
  FrayCell old = fray_object (battle, fighter)[FRAY_FIGHTER_LEVEL];

  if (level < 0 || level > FRAY_MAX_LEVEL || level != fray_floor (level))
    fray_fail (battle, _ ("a level must be a whole number from 0 to %d"), FRAY_MAX_LEVEL);
  if (level == old.number)
    return;

  battle->s.muted++;
  FrayCell before = enter_copy (battle, fighter, old.number);
  FrayCell after = enter_copy (battle, fighter, level);
  battle->s.muted--;

  fray_put (battle, fighter, FRAY_FIGHTER_LEVEL, FRAY_NUMBER (level));
  FRAY_RECORD_RESULT (battle, "level", fighter, { "before", FRAY_T (NUMBER), old },
                      { "after", FRAY_T (NUMBER), FRAY_NUMBER (level) });
  move_stats (battle, fighter, before, after);
  move_skills (battle, fighter, old.number, level);
  fray_cut_pools (battle, fighter);
}

FRAY_OPERATION (set_level)
{
  fray_fighter_set_level (battle, FRAY_IN (0), FRAY_IN (1).number);
  return FRAY_NONE;
}
