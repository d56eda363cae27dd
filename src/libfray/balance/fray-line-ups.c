/* The search for the best and worst parties, by successive halving. Every party plays a few battles. Then the
 * better half of the contenders play twice as many, and so on, so each heat costs about the same. The worst
 * are found in the same way.
 *
 * A party that comes out on top has been lucky, so the figures that are reported come from fresh seeds. A
 * member's worth comes from the first heat, in which every party took part, each on seeds of its own. */
#include "balance/fray-audit.h"

#include "balance/fray-batch.h"
#include "balance/fray-changes.h"
#include "balance/fray-endings.h"
#include "balance/fray-lab.h"
#include "base/fray-error.h"

#include <glib/gi18n.h>
#include <math.h>

#define FINALISTS 4 /* At each end. */
#define FEWEST_IN_FIRST_HEAT 16
#define FIRST_HEAT_SIZE 4 /* In all, it has at least so many times the battles of a finalist. */

typedef struct {
  FrayValue *members; /* Their ids. */
  guint index;
  gboolean is_refused; /* The encounter does not let it enter. */
  guint battles, wins;
  guint first_wins; /* In the first heat. */
  guint fresh_wins;
} Party;

typedef struct {
  FrayRules *rules;
  FrayTrials trials;
  const char *encounter; /* In which the party enters. */
  FrayValue *side;       /* Whose places it takes. */
  FrayValue *pool;
  guint battles, first_battles;
  GPtrArray *parties;
  guint64 played;
  FrayValue *result;
} Race;

static void
free_party (gpointer party)
{
  fray_value_unref (((Party *) party)->members);
  g_free (party);
}

/* Adds every party that begins with @members, and takes the rest from position @next of the pool on. */
static void
add_parties (Race *race, FrayValue *members, guint next, guint size)
{
  guint wanted = size - fray_value_length (members);

  if (wanted == 0) {
    Party party = { fray_value_ref (members), race->parties->len };
    g_ptr_array_add (race->parties, g_memdup2 (&party, sizeof party));
    return;
  }
  for (guint i = next; i + wanted <= fray_value_length (race->pool); i++) {
    g_autoptr (FrayValue) more = fray_value_copy (members);
    fray_value_append (more, fray_value_ref (fray_value_at (race->pool, i)));
    add_parties (race, more, i + 1, size);
  }
}

/* Each member gets all that the encounter gives its place. Any beyond the last place are like the last. */
static FrayValue *
list_entrants (const Race *race, const Party *party)
{
  static const char *const unshared[] = { "as", "slot", "at" };
  FrayValue *places = fray_value_get (race->side, "fighters"), *entrants = fray_value_new_list ();
  guint count = fray_value_length (places);

  FRAY_VALUE_EACH (member, party->members) {
    FrayValue *entrant = fray_entrant_copy (fray_value_at (places, MIN (member_index, count - 1)));
    fray_value_put (entrant, "fighter", fray_value_ref (member));
    for (guint i = 0; member_index >= count && i < G_N_ELEMENTS (unshared); i++)
      if (fray_value_get (entrant, unshared[i]))
        fray_value_remove_at (entrant, fray_value_index (entrant, unshared[i]));
    fray_value_append (entrants, entrant);
  }
  return entrants;
}

static FrayValue *
list_changes (const Race *race, const Party *party)
{
  FrayValue *changes = fray_value_new_list ();

  fray_changes_set_side (changes, race->rules, race->encounter, fray_value_get_string (race->side, "id"),
                         "fighters", list_entrants (race, party));
  return changes;
}

/* Plays @count battles from index @first. */
static gboolean
play_party (const Race *race, const Party *party, guint64 first, guint count, guint *wins, GError **error)
{
  g_autoptr (FrayValue) changes = list_changes (race, party);
  g_auto (FrayVersion) version = { fray_changes_apply (fray_rules_get_pack (race->rules), changes, error),
                                   first, .jobs = 1 };

  if (version.rules && fray_version_play (&version, &race->trials, count, NULL, error)) {
    *wins += fray_version_count_wins (&version, 0);
    return TRUE;
  }
  g_autofree char *name = fray_line_ups_name_party (NULL, party->members);
  g_prefix_error (error, _ ("with %s: "), name);
  return FALSE;
}

typedef struct {
  const Race *race;
  const GPtrArray *parties;
  guint battles; /* That each is to have had by the end. */
} Heat;

static gboolean
run_in_heat (gpointer data, guint index, GError **error)
{
  const Heat *heat = data;
  Party *party = heat->parties->pdata[index];
  guint64 first = ((guint64) party->index << 32) + party->battles;

  if (party->battles >= heat->battles)
    return TRUE;
  if (play_party (heat->race, party, first, heat->battles - party->battles, &party->wins, error)) {
    party->battles = heat->battles;
    return TRUE;
  }
  party->is_refused = g_error_matches (*error, FRAY_ERROR, FRAY_ERROR_REFUSED);
  if (party->is_refused)
    g_clear_error (error);
  return party->is_refused;
}

static gboolean
run_heat (Race *race, const GPtrArray *parties, guint battles, GError **error)
{
  guint64 before = 0, after = 0;

  for (guint i = 0; i < parties->len; i++)
    before += ((Party *) parties->pdata[i])->battles;
  if (!fray_trials_spread (&race->trials, parties->len, run_in_heat, &(Heat){ race, parties, battles },
                           error))
    return FALSE;
  for (guint i = 0; i < parties->len; i++)
    after += ((Party *) parties->pdata[i])->battles;
  race->played += after - before;
  return TRUE;
}

/* How much better parties do with a member than without. */
typedef struct {
  double difference, margin;
} Worth;

static Worth
measure_worth (const Race *race, const char *member)
{
  double n = race->first_battles, parties[2] = { 0 }, rates[2] = { 0 }, variances[2] = { 0 };

  for (guint i = 0; i < race->parties->len; i++) {
    const Party *party = race->parties->pdata[i];
    guint has = fray_value_has_string (party->members, member);
    /* Half a battle is added either way, so that a party that always won is not taken for certain. */
    double smoothed = (party->first_wins + 0.5) / (n + 1);
    parties[has]++;
    rates[has] += party->first_wins / n;
    variances[has] += smoothed * (1 - smoothed) / n;
  }
  if (parties[0] == 0 || parties[1] == 0)
    return (Worth){ 0, INFINITY };
  return (Worth){ rates[1] / parties[1] - rates[0] / parties[0],
                  FRAY_Z95 * sqrt (variances[1] / (parties[1] * parties[1]) +
                                   variances[0] / (parties[0] * parties[0])) };
}

static FrayValue *
list_worths (const Race *race)
{
  FrayValue *members = fray_value_new_list ();

  FRAY_VALUE_EACH (id, race->pool) {
    Worth worth = measure_worth (race, fray_value_string (id));
    if (isinf (worth.margin))
      continue;
    FrayValue *member = fray_value_new_map ();
    guint place = 0;
    fray_value_add (member, "id", fray_value_ref (id));
    fray_value_add_number (member, "difference", worth.difference);
    fray_interval_add (member, MAX (worth.difference - worth.margin, -1),
                       MIN (worth.difference + worth.margin, 1));
    while (place < fray_value_length (members) &&
           fray_value_get_number (fray_value_at (members, place), "difference", 0) >= worth.difference)
      place++;
    fray_value_insert_at (members, place, NULL, member);
  }
  return members;
}

static double
add_up_worth (const Party *party, FrayValue *members)
{
  double sum = 0;

  FRAY_VALUE_EACH (id, party->members)
    sum += fray_value_get_number (fray_value_find (members, fray_value_string (id)), "difference", 0);
  return sum;
}

typedef struct {
  int direction; /* 1 for the best first, and -1 for the worst. */
  FrayValue *members;
} Order;

/* Few battles make many ties, which the members' worth breaks. */
static int
compare_parties (gconstpointer first, gconstpointer second, gpointer data)
{
  const Party *a = *(Party *const *) first, *b = *(Party *const *) second;
  const Order *order = data;
  double lead = (double) a->wins * b->battles - (double) b->wins * a->battles;

  if (lead == 0)
    lead = add_up_worth (a, order->members) - add_up_worth (b, order->members);
  if (lead == 0)
    return a->index < b->index ? -1 : 1;
  return lead > 0 ? -order->direction : order->direction;
}

static void
keep_leaders (const Race *race, GPtrArray *contenders, int direction, guint count)
{
  g_ptr_array_sort_with_data (contenders, compare_parties,
                              &(Order){ direction, fray_value_get (race->result, "members") });
  g_ptr_array_set_size (contenders, (int) MIN (count, contenders->len));
}

static FrayValue *
describe_party (const Race *race, const Party *party, guint wins, guint battles)
{
  FrayValue *entry = fray_value_new_map ();
  double low, high;

  fray_wilson_interval (wins, battles, &low, &high);
  fray_value_add (entry, "fighters", fray_value_ref (party->members));
  fray_value_add_number (entry, "wins", wins);
  fray_value_add_number (entry, "battles", battles);
  fray_value_add_number (entry, "win_rate", (double) wins / battles);
  fray_interval_add (entry, low, high);
  fray_value_add (entry, "changes", list_changes (race, party));
  return entry;
}

static const char *const end_keys[] = { "best", "worst" };

/* The leaders so far, with the figures of the race itself. */
static void
hand_out (const Race *race, GPtrArray *const ends[2])
{
  FrayProgress *progress = race->trials.simulation->progress;

  if (!fray_progress_wants_partial (progress))
    return;
  FrayValue *partial = fray_value_copy (race->result);
  for (guint end = 0; end < 2; end++) {
    FrayValue *list = fray_value_add (partial, end_keys[end], fray_value_new_list ());
    for (guint i = 0; i < MIN (ends[end]->len, FINALISTS); i++) {
      const Party *party = ends[end]->pdata[i];
      fray_value_append (list, describe_party (race, party, party->wins, party->battles));
    }
  }
  fray_value_add_number (partial, "played", (double) race->played);
  fray_progress_give_partial (progress, partial);
}

/* A heat's size at each end, from the last one's. */
static guint
count_survivors (guint contenders)
{
  return MIN (contenders, MAX ((contenders + 1) / 2, FINALISTS));
}

static guint64
estimate_battles (const Race *race)
{
  guint contenders = race->parties->len;
  guint64 total = (guint64) contenders * race->first_battles + 2ULL * FINALISTS * race->battles;

  for (guint battles = race->first_battles; battles < race->battles; battles *= 2) {
    contenders = count_survivors (contenders);
    total += 2ULL * contenders * (MIN (2 * battles, race->battles) - battles);
  }
  return total;
}

static gboolean
run_first_heat (Race *race, GError **error)
{
  guint all = race->parties->len;

  race->first_battles = MAX (FIRST_HEAT_SIZE * race->battles / all, FEWEST_IN_FIRST_HEAT);
  race->first_battles = MIN (race->first_battles, race->battles);
  fray_trials_expect (&race->trials, estimate_battles (race));
  if (!run_heat (race, race->parties, race->first_battles, error))
    return FALSE;
  for (guint i = all; i > 0; i--) {
    Party *party = race->parties->pdata[i - 1];
    party->first_wins = party->wins;
    /* If none may enter, the encounter is to say why. */
    if (party->is_refused && race->parties->len == 1)
      return play_party (race, party, 0, 1, &party->wins, error);
    if (party->is_refused)
      g_ptr_array_remove_index (race->parties, i - 1);
  }
  fray_value_add_number (race->result, "parties", race->parties->len);
  fray_value_add_number (race->result, "refused", all - race->parties->len);
  fray_value_add (race->result, "members", list_worths (race));
  return TRUE;
}

static gboolean
run_fresh (gpointer data, guint index, GError **error)
{
  const Heat *heat = data;
  Party *party = heat->parties->pdata[index];

  return play_party (heat->race, party, FRAY_FRESH_BATTLES, heat->battles, &party->fresh_wins, error);
}

/* The parties of both ends. In a small pool, some are in both. */
static GPtrArray *
join_ends (GPtrArray *const ends[2])
{
  GPtrArray *both = g_ptr_array_copy (ends[0], NULL, NULL);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < ends[0]->len; i++)
    g_hash_table_add (seen, ends[0]->pdata[i]);
  for (guint i = 0; i < ends[1]->len; i++)
    if (!g_hash_table_contains (seen, ends[1]->pdata[i]))
      g_ptr_array_add (both, ends[1]->pdata[i]);
  return both;
}

static gboolean
run_finals (Race *race, GPtrArray *const ends[2], GError **error)
{
  /* No party is both among the best and among the worst. */
  keep_leaders (race, ends[0], 1, MIN (FINALISTS, (race->parties->len + 1) / 2));
  for (guint i = 0; i < ends[0]->len; i++)
    g_ptr_array_remove (ends[1], ends[0]->pdata[i]);
  keep_leaders (race, ends[1], -1, FINALISTS);

  g_autoptr (GPtrArray) finalists = join_ends (ends);
  if (!fray_trials_spread (&race->trials, finalists->len, run_fresh,
                           &(Heat){ race, finalists, race->battles }, error))
    return FALSE;
  for (guint end = 0; end < 2; end++) {
    FrayValue *list = fray_value_add (race->result, end_keys[end], fray_value_new_list ());
    for (guint i = 0; i < ends[end]->len; i++) {
      const Party *party = ends[end]->pdata[i];
      fray_value_append (list, describe_party (race, party, party->fresh_wins, race->battles));
    }
  }
  fray_value_add_number (race->result, "played",
                         (double) race->played + (double) finalists->len * race->battles);
  return TRUE;
}

static gboolean
run_race (Race *race, GError **error)
{
  if (!run_first_heat (race, error))
    return FALSE;

  g_autoptr (GPtrArray) best = g_ptr_array_new ();
  g_autoptr (GPtrArray) worst = g_ptr_array_new ();
  GPtrArray *const ends[] = { best, worst };
  g_ptr_array_extend (best, race->parties, NULL, NULL);
  g_ptr_array_extend (worst, race->parties, NULL, NULL);
  for (guint battles = race->first_battles; battles < race->battles; battles *= 2) {
    keep_leaders (race, best, 1, count_survivors (best->len));
    keep_leaders (race, worst, -1, count_survivors (worst->len));
    hand_out (race, ends);
    g_autoptr (GPtrArray) contenders = join_ends (ends);
    if (!run_heat (race, contenders, MIN (2 * battles, race->battles), error))
      return FALSE;
  }
  return run_finals (race, ends, error);
}

static gboolean
check_pool (const Race *race, guint size, GError **error)
{
  guint count = fray_value_length (race->pool);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  double parties = 1;

  for (guint i = 0; i < count; i++) {
    const char *id = fray_value_string (fray_value_at (race->pool, i));
    if (g_hash_table_add (seen, (gpointer) id))
      continue;
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("“%s” is in the pool twice"), id);
    return FALSE;
  }
  if (size < 1 || size > count) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("a party of %u cannot be made from a pool of %u"),
                 size, count);
    return FALSE;
  }
  for (guint i = 0; i < MIN (size, count - size); i++)
    parties = parties * (count - i) / (i + 1);
  if (parties > FRAY_MOST_CELLS) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT,
                 _ ("%u of %u fighters make %.6g parties, and there may be at most %d; name a smaller pool"),
                 size, count, parties, FRAY_MOST_CELLS);
    return FALSE;
  }
  return TRUE;
}

/* Finds the side @id, or with NULL the first, in the first of @encounters that has it. */
static gboolean
find_side (Race *race, FrayValue *encounters, const char *id)
{
  FRAY_VALUE_EACH (encounter, encounters) {
    FrayValue *sides = fray_value_get (encounter, "sides");
    race->encounter = fray_value_get_string (encounter, "id");
    race->side = id ? fray_value_find (sides, id) : fray_value_at (sides, 0);
    if (race->side)
      return TRUE;
  }
  return FALSE;
}

/* The head of the result. A party takes the places of a side, even where it is teams that win. If a team is
 * named, that is the first side. */
static FrayValue *
make_plan (Race *race, FrayValue *encounters, GError **error)
{
  FraySimulation simulation = *race->trials.simulation;
  const char *wanted = simulation.side ? simulation.side : race->trials.campaign_side;

  if (find_side (race, encounters, wanted))
    simulation.side = NULL;
  FrayValue *plan = fray_plan_new ("line-ups", race->rules, &simulation, error);
  if (!plan)
    return NULL;
  if (simulation.statistic)
    wanted = fray_value_get_string (plan, "side");
  if (find_side (race, encounters, wanted))
    fray_value_put (plan, "side", fray_value_ref (fray_value_get (race->side, "id")));
  else
    find_side (race, encounters, NULL);
  return plan;
}

FrayValue *
fray_line_ups (FrayRules *rules, const FraySimulation *simulation, const char *const *wanted, guint size,
               GCancellable *cancellable, GError **error)
{
  if (simulation->battles > FRAY_MOST_SEARCH_BATTLES) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT, _ ("line-ups take at most %d battles for each party"),
                 FRAY_MOST_SEARCH_BATTLES);
    return NULL;
  }
  const char *watched[2] = { NULL };
  g_autoptr (FrayValue) encounters = fray_list_whole_encounters (rules, simulation->encounter);
  g_autoptr (GPtrArray) parties = g_ptr_array_new_with_free_func (free_party);
  Race race = {
    .rules = rules,
    .trials = { simulation, watched, fray_find_campaign_side (rules, simulation->encounter), cancellable },
    .battles = (guint) simulation->battles,
    .parties = parties,
  };
  g_autoptr (FrayValue) result = race.result = make_plan (&race, encounters, error);
  g_autoptr (FrayValue) pool = race.pool =
    result ? fray_list_fighters (fray_rules_get_pack (rules), wanted, error) : NULL;

  if (size == 0)
    size = fray_value_length (fray_value_get (race.side, "fighters"));
  if (!pool || !check_pool (&race, size, error))
    return NULL;
  watched[0] = fray_value_get_string (result, "side");
  fray_value_add (result, "pool", fray_value_ref (pool));
  fray_value_add_number (result, "size", size);
  g_autoptr (FrayValue) nobody = fray_value_new_list ();
  add_parties (&race, nobody, 0, size);
  return run_race (&race, error) ? g_steal_pointer (&result) : NULL;
}
