/* What one use of a skill would do. It runs as a test row, once for each way that its dice can fall; or,
 * where there are too many ways, with a sample of seeds. */
#include "drive/fray-preview.h"

#include "base/fray-error.h"
#include "compile/fray-program.h"
#include "schema/fray-place.h"
#include "vm/fray-forced.h"

#define MOST_RUNS 20000
#define MOST_ROLLS 64 /* In one run. */
#define SAMPLES 5000
#define TEST_ID "fray_preview"

/* What the test calls each of its fighters. */
static const char *const names[] = {
  [FRAY_AIM_ENEMY] = TEST_ID "_enemy",
  [FRAY_AIM_HURT_ALLY] = TEST_ID "_hurt",
  [FRAY_AIM_FALLEN_ALLY] = TEST_ID "_fallen",
  [FRAY_AIM_USER] = TEST_ID "_user",
};

/* What one run came to. */
typedef struct {
  FrayObserver observer;
  guint target;       /* The field of the battle that holds it. */
  gboolean has_begun; /* Until the row is used, the scene is being set. */
  gboolean missed;
  double damage, healing;
  gboolean rolled; /* Then `roll` is the first that was not forced. */
  FrayNote roll;
  FrayCell *weights; /* A copy of those of `roll`, which the caller frees; or NULL. */
} Watcher;

typedef struct {
  FrayBattle *battle;
  FrayPreview *preview;
  GError **error;
  FrayForced chances[MOST_ROLLS], rolls[MOST_ROLLS];
  guint n_chances, n_rolls, runs;
} Search;

static void
watch (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
  Watcher *watcher = (Watcher *) observer;
  gboolean on_target = note->subject.bits == FRAY_GLOBALS (battle)[watcher->target].bits;

  if ((note->kind == FRAY_NOTE_CHANCE || note->kind == FRAY_NOTE_ROLL) && !note->index && !watcher->rolled) {
    watcher->rolled = TRUE;
    watcher->roll = *note;
    watcher->weights =
      g_memdup2 (note->cells, (note->cells ? (gsize) note->other.number : 0) * sizeof (FrayCell));
  }
  watcher->has_begun |= note->kind == FRAY_NOTE_ACTION;
  if (!watcher->has_begun)
    return;
  watcher->missed |= note->kind == FRAY_NOTE_MISS && on_target;
  if (note->kind != FRAY_NOTE_STAT || !((const FrayStat *) note->data)->health || note->index)
    return;
  if (note->amount > 0)
    watcher->healing += note->amount;
  else if (on_target)
    watcher->damage -= note->amount;
}

static guint
no_text (FrayObserver *observer, FrayBattle *battle, const FrayNode *node, const FrayCell *values)
{
  return 0;
}

static gboolean
run (Search *search, guint64 seed, Watcher *watcher)
{
  FrayBattle *battle = search->battle;

  *watcher =
    (Watcher){ { watch, no_text },
               fray_program_named (battle->program, FRAY_BASE_FIGHTER, names[search->preview->aim]) };
  fray_battle_reset (battle, seed);
  fray_battle_force (battle, search->chances, search->n_chances, search->rolls, search->n_rolls);
  battle->observer = &watcher->observer;
  gboolean failed = fray_battle_play (battle) == FRAY_BATTLE_FAILED;
  battle->observer = NULL;
  if (failed) {
    g_clear_pointer (&watcher->weights, g_free);
    g_propagate_error (search->error, fray_battle_get_failure (battle, NULL));
  }
  return !failed;
}

static void
count (FrayPreview *preview, const Watcher *watcher, double weight)
{
  gboolean first = preview->hit_chance == 0;

  preview->mean_damage += weight * watcher->damage;
  if (watcher->missed)
    return;
  preview->hit_chance += weight;
  preview->least_damage = first ? watcher->damage : MIN (preview->least_damage, watcher->damage);
  preview->least_healing = first ? watcher->healing : MIN (preview->least_healing, watcher->healing);
  preview->most_damage = MAX (preview->most_damage, watcher->damage);
  preview->most_healing = MAX (preview->most_healing, watcher->healing);
}

/* How likely @roll is to fall in this one of its @ways. For a chance, way 1 is yes. */
static double
find_odds (const FrayNote *roll, const FrayCell *weights, guint way, double ways)
{
  double yes = CLAMP (roll->amount, 0, 1), total = 0;

  if (roll->kind == FRAY_NOTE_CHANCE)
    return way == 1 ? yes : 1 - yes;
  if (!weights)
    return 1 / ways;
  for (guint i = 0; i < ways; i++)
    total += MAX (weights[i].number, 0);
  return MAX (weights[way].number, 0) / total;
}

/* Runs with the rolls forced so far, and then once more for each way that the next one can fall. */
static gboolean
explore (Search *search, double weight)
{
  Watcher watcher;

  if (weight <= 0)
    return TRUE;
  search->preview->exact &= ++search->runs <= MOST_RUNS && search->n_chances + search->n_rolls < MOST_ROLLS;
  if (!search->preview->exact)
    return TRUE;
  if (!run (search, 1, &watcher))
    return FALSE;
  if (!watcher.rolled) {
    count (search->preview, &watcher, weight);
    return TRUE;
  }
  gboolean chance = watcher.roll.kind == FRAY_NOTE_CHANCE, worked = TRUE;
  guint *depth = chance ? &search->n_chances : &search->n_rolls, at = (*depth)++;
  double ways = chance ? 2 : watcher.roll.other.number - watcher.roll.amount + 1;
  g_autofree FrayCell *weights = watcher.weights;
  for (guint way = 0; way < ways && worked && search->preview->exact; way++) {
    if (chance)
      search->chances[at].said.value = way;
    else
      search->rolls[at].said.value = watcher.roll.amount + way;
    worked = explore (search, weight * find_odds (&watcher.roll, weights, way, ways));
  }
  (*depth)--;
  return worked;
}

static FrayValue *
add_side (FrayValue *sides, FrayValue *lender, const char *id)
{
  FrayValue *side = fray_value_append (sides, fray_value_new_map ());

  fray_value_add_string (side, "id", lender ? fray_value_get_string (lender, "id") : id);
  return fray_value_add (side, "fighters", fray_value_new_list ());
}

static FrayValue *
add_entrant (FrayValue *entrants, const char *fighter, FrayAim role)
{
  FrayValue *entrant = fray_value_append (entrants, fray_value_new_map ());

  fray_value_add_string (entrant, "fighter", fighter);
  fray_value_add_string (entrant, "as", names[role]);
  return entrant;
}

/* Takes @line. */
static void
add_line (FrayValue *steps, char *line)
{
  fray_value_append (steps, fray_value_new_string (line));
  g_free (line);
}

/* Leaves the fighter in @role with this @share of its health. */
static void
add_wound (FrayValue *steps, FrayValue *pack, FrayAim role, const char *share)
{
  FRAY_VALUE_EACH (stat, fray_value_get (pack, "stats")) {
    const char *id = fray_value_get_string (stat, "id");
    if (id && fray_value_get_bool (stat, "health") && !fray_value_get (stat, "per"))
      add_line (steps, g_strdup_printf ("set %s.%s to ceil(%s.max_%s * %s)", names[role], id, names[role], id,
                                        share));
  }
}

/* The pack with one test row in place of its own. It has the user, an enemy, and those allies whose roles are
 * among the bits of @roles. *@steps gets its list of lines, to be added to. */
static FrayValue *
with_test (FrayValue *pack, const FrayPreviewRequest *request, guint roles, FrayValue **steps)
{
  FrayValue *copy = fray_value_copy (pack);
  FrayValue *test =
    fray_value_append (fray_value_put (copy, "tests", fray_value_new_list ()), fray_value_new_map ());
  FrayValue *encounters = fray_value_get (pack, "encounters");
  FrayLineage lineage = fray_lineage_of (encounters, fray_value_find (encounters, request->encounter));
  FrayValue *lent = fray_lineage_get (&lineage, "sides");
  const char *ally = request->ally ? request->ally : request->user;

  if (fray_value_length (lent) < 2)
    lent = NULL;
  fray_value_add_string (test, "id", TEST_ID);
  fray_value_add_string (test, "encounter", request->encounter);
  fray_value_add (test, "requires", fray_value_new_list ());
  fray_value_add (test, "limit_winners", fray_value_new_list ());
  *steps = fray_value_add (test, "steps", fray_value_new_list ());

  FrayValue *sides = fray_value_add (test, "sides", fray_value_new_list ());
  FrayValue *allies = add_side (sides, fray_value_at (lent, 0), "users");
  add_entrant (allies, request->user, FRAY_AIM_USER);
  add_entrant (add_side (sides, fray_value_at (lent, 1), "targets"), request->enemy, FRAY_AIM_ENEMY);
  if (roles & 1U << FRAY_AIM_HURT_ALLY) {
    add_entrant (allies, ally, FRAY_AIM_HURT_ALLY);
    add_wound (*steps, pack, FRAY_AIM_HURT_ALLY, "25%");
  }
  if (roles & 1U << FRAY_AIM_FALLEN_ALLY) {
    fray_value_add_string (add_entrant (allies, ally, FRAY_AIM_FALLEN_ALLY), "place", "fallen");
    add_wound (*steps, pack, FRAY_AIM_FALLEN_ALLY, "0");
  }
  return copy;
}

/* Asks the row for its targets in a battle that has a fighter in each role. That battle ends at the first
 * role among them, and the round tells which. */
static FrayAim
find_aim (FrayValue *pack, const FrayPreviewRequest *request)
{
  FrayValue *steps = NULL;
  g_autoptr (FrayValue) tested = with_test (pack, request, G_MAXUINT, &steps);

  for (guint role = 0; role < G_N_ELEMENTS (names); role++) {
    add_line (steps, g_strdup_printf ("if contains(%s.%s.targets(%s), %s): return", request->table,
                                      request->row, names[FRAY_AIM_USER], names[role]));
    add_line (steps, g_strdup ("next round"));
  }

  g_autoptr (FrayRules) rules = fray_rules_new (tested);
  g_autoptr (FrayProgram) program = fray_program_new (rules, TEST_ID, FRAY_PROGRAM_TEST, NULL);
  g_autoptr (FrayBattle) battle = program ? fray_battle_new (program, 1, NULL) : NULL;
  if (!battle || fray_battle_play (battle) == FRAY_BATTLE_FAILED ||
      fray_battle_get_round (battle) >= G_N_ELEMENTS (names))
    return FRAY_AIM_ENEMY;
  return fray_battle_get_round (battle);
}

/* Whether “use” would run any steps of the row. */
static gboolean
has_use (FrayValue *rows, FrayValue *row)
{
  FrayLineage lineage = fray_lineage_of (rows, row);
  gboolean has_steps = FALSE;

  for (guint i = 0; i < lineage.length; i++) {
    const char *meaning = fray_value_get_string (lineage.rows[i], "steps_define");
    if (has_steps && g_strcmp0 (meaning, "use") == 0)
      return TRUE;
    /* The steps of the rows below it are another rule. */
    has_steps = (has_steps && !meaning) || fray_value_get (lineage.rows[i], "steps");
    if (fray_value_find (fray_value_get (lineage.rows[i], "rules"), "use"))
      return TRUE;
  }
  return has_steps;
}

gboolean
fray_preview (FrayValue *pack, const FrayPreviewRequest *request, FrayPreview *preview,
              GCancellable *cancellable, GError **error)
{
  FrayValue *rows = fray_value_get (pack, request->table), *row = fray_value_find (rows, request->row);
  if (row && !has_use (rows, row)) {
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_INPUT,
                         _ ("The verb “use” runs no steps of it, so there is nothing to preview."));
    return FALSE;
  }

  FrayLineage lineage = fray_lineage_of (rows, row);
  gboolean may_have_targets = fray_lineage_get (&lineage, "targets") || fray_lineage_get (&lineage, "rules");
  FrayAim aim = may_have_targets ? find_aim (pack, request) : FRAY_AIM_ENEMY;
  FrayValue *steps = NULL;
  g_autoptr (FrayValue) tested = with_test (pack, request, 1U << aim, &steps);
  add_line (steps, g_strdup_printf ("use %s.%s by %s on %s", request->table, request->row,
                                    names[FRAY_AIM_USER], names[aim]));

  g_autoptr (FrayRules) rules = fray_rules_new (tested);
  g_autoptr (FrayProgram) program =
    fray_program_new (rules, TEST_ID, FRAY_PROGRAM_OBSERVED | FRAY_PROGRAM_TEST, error);
  if (!program)
    return FALSE;

  g_autoptr (FrayBattle) battle = fray_battle_new (program, 1, error);
  if (!battle)
    return FALSE;

  Search search = { battle, preview, error };
  Watcher watcher;
  *preview = (FrayPreview){ aim, .exact = TRUE };
  if (!explore (&search, 1))
    return FALSE;
  if (!preview->exact)
    *preview = (FrayPreview){ aim };
  for (guint i = 0; !preview->exact && i < SAMPLES; i++) {
    if (g_cancellable_set_error_if_cancelled (cancellable, error) || !run (&search, i, &watcher))
      return FALSE;
    count (preview, &watcher, 1.0 / SAMPLES);
    g_free (watcher.weights);
  }
  return TRUE;
}
