/* Watches one trial of an answer, and sums trials up in a forecast. */
#include "record/fray-forecast-trial.h"

#include "inspect/fray-inspect.h"
#include "vm/fray-board.h"

#define MOST_REACTIONS 64 /* Questions that are answered in one trial. */

/* What one trial has done to a fighter. */
typedef struct {
  char *fighter;
  gboolean is_hit, is_missed, has_fallen;
  double change;
  GPtrArray *effects; /* Their ids. */
} Fate;

typedef struct {
  FrayObserver observer;
  FrayTrial *trial;
  FrayForecast *forecast;
  GArray *fates;
  gboolean is_gathering; /* The options of a later question, whose areas are not this answer's. */
  guint depth;           /* Of calls that have begun since the answer, and not yet returned. */
  gboolean has_acted;    /* An action or a walk has begun. */
} Watcher;

/* Branches of the dice. */

FrayDiceBranch *
fray_dice_branch_new (void)
{
  FrayDiceBranch *branch = g_new (FrayDiceBranch, 1);

  *branch = (FrayDiceBranch){ g_array_new (FALSE, FALSE, sizeof (FrayForced)),
                              g_array_new (FALSE, FALSE, sizeof (FrayForced)), 1 };
  return branch;
}

void
fray_dice_branch_free (FrayDiceBranch *branch)
{
  g_array_unref (branch->chances);
  g_array_unref (branch->rolls);
  g_free (branch);
}

/* That of the dice of @note giving @value. A chance gives 1 for yes. */
static double
get_probability (const FrayNote *note, double value)
{
  double total = 0;

  if (note->kind == FRAY_NOTE_CHANCE)
    return value > 0 ? CLAMP (note->amount, 0, 1) : 1 - CLAMP (note->amount, 0, 1);
  if (!note->cells)
    return 1 / (note->other.number - note->amount + 1);
  for (guint i = 0; i < note->other.number; i++)
    total += MAX (note->cells[i].number, 0);
  return MAX (note->cells[(guint) value - 1].number, 0) / total;
}

static void
settle (FrayDiceBranch *branch, const FrayNote *note, double value)
{
  FrayForced forced = { .said.value = value };

  g_array_append_val (note->kind == FRAY_NOTE_CHANCE ? branch->chances : branch->rolls, forced);
  branch->probability *= get_probability (note, value);
}

/* The dice of @note were not forced, so the battle has used up the branch, which may now grow. */
static void
branch_off (FrayTrial *trial, const FrayNote *note)
{
  gboolean is_chance = note->kind == FRAY_NOTE_CHANCE;
  double lowest = is_chance ? 0 : note->amount, highest = is_chance ? 1 : note->other.number;
  double fallen = is_chance ? (double) note->value.bits : note->value.number;

  if (trial->untried->length + highest - lowest > trial->room) {
    trial->is_uncounted = TRUE;
    return;
  }
  for (guint i = 0; i <= highest - lowest; i++) {
    if (lowest + i == fallen || get_probability (note, lowest + i) <= 0)
      continue;
    FrayDiceBranch *other = g_new (FrayDiceBranch, 1);

    *other = (FrayDiceBranch){ g_array_copy (trial->branch->chances), g_array_copy (trial->branch->rolls),
                               trial->branch->probability };
    settle (other, note, lowest + i);
    g_queue_push_tail (trial->untried, other);
  }
  settle (trial->branch, note, fallen);
}

/* Watching. */

static void
clear_fate (gpointer data)
{
  Fate *fate = data;

  g_free (fate->fighter);
  g_ptr_array_unref (fate->effects);
}

static Fate *
find_fate (Watcher *watcher, FrayBattle *battle, FrayCell fighter)
{
  g_autofree char *id = fray_inspect_id (battle, fighter);

  for (guint i = 0; i < watcher->fates->len; i++)
    if (g_strcmp0 (g_array_index (watcher->fates, Fate, i).fighter, id) == 0)
      return &g_array_index (watcher->fates, Fate, i);

  Fate fate = { g_steal_pointer (&id), .effects = g_ptr_array_new_with_free_func (g_free) };
  g_array_append_val (watcher->fates, fate);
  return &g_array_index (watcher->fates, Fate, watcher->fates->len - 1);
}

static void
watch_stat (Watcher *watcher, FrayBattle *battle, const FrayNote *note)
{
  const FrayStat *stat = note->data;

  if (!stat->health || stat->owner != FRAY_OWNER_FIGHTER || note->index)
    return;
  Fate *fate = find_fate (watcher, battle, note->subject);
  double left = FRAY_AT (battle, note->subject)[stat->position].number;

  /* Damage of 0 arrives as -0. */
  fate->is_hit |= signbit (note->amount) != 0;
  fate->change += note->amount;
  if (left > 0 || note->value.number > 0)
    fate->has_fallen = left <= 0;
}

static void
watch_effect (Watcher *watcher, FrayBattle *battle, const FrayNote *note)
{
  if (fray_row_of (battle, note->other)->base != FRAY_BASE_EFFECT)
    return;
  GPtrArray *effects = find_fate (watcher, battle, note->subject)->effects;
  g_autofree char *id = fray_inspect_id (battle, note->other);

  if (!g_ptr_array_find_with_equal_func (effects, id, g_str_equal, NULL))
    g_ptr_array_add (effects, g_steal_pointer (&id));
}

static void
append_tiles (GArray *tiles, const FrayCell *cells, guint count)
{
  for (guint i = 0; i < count; i++) {
    FrayTile tile = fray_tile_of (cells[i]);
    g_array_append_val (tiles, tile);
  }
}

static void
watch_board (Watcher *watcher, FrayBattle *battle, const FrayNote *note)
{
  FrayForecast *forecast = watcher->forecast;

  if (forecast->path->len > 0 || watcher->is_gathering)
    return;
  if (note->kind == FRAY_NOTE_WALK && note->index > 0) {
    append_tiles (forecast->path, &FRAY_AT (battle, note->subject)[FRAY_FIGHTER_CELL], 1);
    append_tiles (forecast->path, note->cells, note->index);
  } else if (note->kind == FRAY_NOTE_AREA && forecast->area->len == 0) {
    append_tiles (forecast->area, fray_items (battle, note->value), fray_count (battle, note->value));
  }
}

static void
on_note (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
  Watcher *watcher = (Watcher *) observer;
  FrayTrial *trial = watcher->trial;

  watcher->has_acted |= note->kind == FRAY_NOTE_ACTION || note->kind == FRAY_NOTE_WALK;
  switch (note->kind) {
  case FRAY_NOTE_CALL:
    watcher->depth++;
    break;
  case FRAY_NOTE_RETURN:
    /* The rule that has acted on the answer is done. What follows, such as the next turn, is not its doing.
     */
    if (watcher->depth > 0)
      watcher->depth--;
    else if (watcher->has_acted && battle->s.action_depth == 0)
      fray_finish (battle);
    break;
  case FRAY_NOTE_CHANCE:
  case FRAY_NOTE_ROLL:
    trial->has_rolled = TRUE;
    if (trial->branch && !trial->is_uncounted && !note->index)
      branch_off (trial, note);
    break;
  case FRAY_NOTE_OFFER:
  case FRAY_NOTE_OFFER_END:
    watcher->is_gathering = note->kind == FRAY_NOTE_OFFER;
    break;
  case FRAY_NOTE_WALK:
  case FRAY_NOTE_AREA:
    watch_board (watcher, battle, note);
    break;
  case FRAY_NOTE_STAT:
    watch_stat (watcher, battle, note);
    break;
  case FRAY_NOTE_MISS:
    if (note->subject.bits)
      find_fate (watcher, battle, note->subject)->is_missed = TRUE;
    break;
  case FRAY_NOTE_ADDED:
    watch_effect (watcher, battle, note);
    break;
  case FRAY_NOTE_PLACE:
    if (FRAY_AT (battle, note->subject)[FRAY_FIGHTER_PLACE].bits == FRAY_PLACE_FALLEN)
      find_fate (watcher, battle, note->subject)->has_fallen = TRUE;
    break;
  case FRAY_NOTE_PHASE:
  case FRAY_NOTE_ROUND:
    /* A phase within an action is a part of it. */
    if (battle->s.action_depth == 0)
      fray_finish (battle);
    break;
  default:
    break;
  }
}

guint
fray_trial_ignore_text (FrayObserver *observer, FrayBattle *battle, const FrayNode *node,
                        const FrayCell *values)
{
  return 1;
}

/* Summing up. */

static void
clear_effect (gpointer data)
{
  g_free (((FrayLikelyEffect *) data)->id);
}

static void
free_prospect (gpointer data)
{
  FrayProspect *prospect = data;

  g_free (prospect->fighter);
  g_array_unref (prospect->changes);
  g_array_unref (prospect->effects);
  g_free (prospect);
}

FrayForecast *
fray_forecast_new (void)
{
  FrayForecast *forecast = g_new0 (FrayForecast, 1);

  forecast->path = g_array_new (FALSE, FALSE, sizeof (FrayTile));
  forecast->area = g_array_new (FALSE, FALSE, sizeof (FrayTile));
  forecast->prospects = g_ptr_array_new_with_free_func (free_prospect);
  return forecast;
}

void
fray_forecast_free (FrayForecast *forecast)
{
  g_array_unref (forecast->path);
  g_array_unref (forecast->area);
  g_ptr_array_unref (forecast->prospects);
  g_free (forecast);
}

static FrayProspect *
find_prospect (FrayForecast *forecast, const char *fighter)
{
  for (guint i = 0; i < forecast->prospects->len; i++)
    if (g_str_equal (((FrayProspect *) forecast->prospects->pdata[i])->fighter, fighter))
      return forecast->prospects->pdata[i];

  FrayProspect *prospect = g_new0 (FrayProspect, 1);
  prospect->fighter = g_strdup (fighter);
  prospect->changes = g_array_new (FALSE, FALSE, sizeof (FrayHealthChange));
  prospect->effects = g_array_new (FALSE, FALSE, sizeof (FrayLikelyEffect));
  g_array_set_clear_func (prospect->effects, clear_effect);
  g_ptr_array_add (forecast->prospects, prospect);
  return prospect;
}

static void
add_change (GArray *changes, double amount, double weight)
{
  guint i = 0;

  while (i < changes->len && g_array_index (changes, FrayHealthChange, i).amount < amount)
    i++;
  if (i == changes->len || g_array_index (changes, FrayHealthChange, i).amount != amount)
    g_array_insert_vals (changes, i, &(FrayHealthChange){ amount }, 1);
  g_array_index (changes, FrayHealthChange, i).chance += weight;
}

static void
add_effect (GArray *effects, const char *id, double weight)
{
  guint i = 0;

  while (i < effects->len && !g_str_equal (g_array_index (effects, FrayLikelyEffect, i).id, id))
    i++;
  if (i == effects->len)
    g_array_append_vals (effects, &(FrayLikelyEffect){ g_strdup (id) }, 1);
  g_array_index (effects, FrayLikelyEffect, i).chance += weight;
}

static void
add_fate (FrayForecast *forecast, const Fate *fate, double weight)
{
  FrayProspect *prospect = find_prospect (forecast, fate->fighter);

  prospect->is_attacked |= fate->is_hit || fate->is_missed;
  prospect->hit += fate->is_hit ? weight : 0;
  prospect->fall += fate->has_fallen ? weight : 0;
  if (fate->change != 0)
    add_change (prospect->changes, fate->change, weight);
  for (guint i = 0; i < fate->effects->len; i++)
    add_effect (prospect->effects, fate->effects->pdata[i], weight);
}

void
fray_forecast_finish (FrayForecast *forecast, double total)
{
  for (guint i = 0; i < forecast->prospects->len; i++) {
    FrayProspect *prospect = forecast->prospects->pdata[i];

    prospect->hit /= total;
    prospect->fall /= total;
    for (guint k = 0; k < prospect->changes->len; k++)
      g_array_index (prospect->changes, FrayHealthChange, k).chance /= total;
    for (guint k = 0; k < prospect->effects->len; k++)
      g_array_index (prospect->effects, FrayLikelyEffect, k).chance /= total;
  }
}

/* Whether the question that @copy waits at is asked by a trigger, or of another side in the middle of an
 * action. The forecast then goes on, with the answer that the computer would give. */
static gboolean
is_reaction (const FrayBattle *copy, guint side)
{
  return FRAY_GLOBALS (copy)[FRAY_BATTLE_TRIGGERED].bits ||
         (copy->s.action_depth > 0 && fray_side_index (copy, copy->s.asked) != side);
}

gboolean
fray_trial_run (FrayTrial *trial, FrayBattle *copy, FrayForecast *forecast)
{
  g_autoptr (GArray) fates = g_array_new (FALSE, FALSE, sizeof (Fate));
  Watcher watcher = { { on_note, fray_trial_ignore_text, .traces = TRUE }, trial, forecast, fates };
  const FrayDiceBranch *branch = trial->branch;
  guint side = fray_side_index (copy, copy->s.asked);
  gint64 budget = copy->s.budget;

  g_array_set_clear_func (fates, clear_fate);
  if (branch)
    fray_battle_force (copy, (const FrayForced *) branch->chances->data, branch->chances->len,
                       (const FrayForced *) branch->rolls->data, branch->rolls->len);
  copy->observer = &watcher.observer;
  for (guint i = 0; i < MOST_REACTIONS && fray_battle_run (copy) == FRAY_BATTLE_WAITING; i++) {
    if (!is_reaction (copy, side))
      break;
    /* A strategy may draw, and not with the dice. */
    trial->has_rolled = trial->is_uncounted = TRUE;
    fray_battle_decide (copy);
  }
  copy->observer = NULL;
  trial->effort = MAX (budget - copy->s.budget, 0) + copy->s.top / FRAY_SHORT_LIST;

  for (guint i = 0; i < fates->len; i++)
    add_fate (forecast, &g_array_index (fates, Fate, i), branch ? branch->probability : 1);
  return copy->s.status != FRAY_BATTLE_FAILED;
}
