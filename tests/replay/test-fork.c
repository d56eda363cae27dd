/* Forks of every sample, at points and with changes that a seed picks. */
#include "base/fray-error.h"
#include "base/fray-json.h"
#include "files/fray-file.h"
#include "record/fray-fork.h"
#include "replay/fray-diff.h"

typedef enum { CHOICE, DICE, STAT, N_CHANGES } Change;

/* A run with its index. */
typedef struct {
  FrayRun *run;
  FrayReplay *replay;
} Battle;

static Battle
take (FrayRun *run, GError **error)
{
  g_assert_no_error (*error);
  g_assert_no_error (run->failure);
  return (Battle){ run, fray_replay_new (run->replay, NULL, NULL) };
}

static void
clear_battle (Battle *battle)
{
  fray_run_unref (battle->run);
  fray_replay_unref (battle->replay);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Battle, clear_battle)

static guint
below (GRand *lots, guint count)
{
  return g_rand_int_range (lots, 0, (int) count);
}

static const char *
other_answer (const FrayRunQuestion *question)
{
  for (guint i = 0; question && question->min <= 1 && i < question->options->len; i++) {
    const FrayRunOption *option = &g_array_index (question->options, FrayRunOption, i);
    if (!option->refusal && g_strcmp0 (option->id, question->answer) != 0)
      return option->id;
  }
  return NULL;
}

/* A fighter that has more than 1 health at @mark, or NULL. */
static const FrayEntity *
find_healthy (const Battle *battle, const FrayPointMark *mark)
{
  const GPtrArray *fighters = fray_replay_entities (battle->replay, FRAY_ENTITY_FIGHTER);
  FrayState state = fray_state_at (battle->replay, mark->seq);

  for (guint i = 0; i < fighters->len; i++) {
    const FrayEntity *fighter = fighters->pdata[(i + mark->at.step) % fighters->len];
    if (g_str_equal (fray_state_place (state, fighter), "field") &&
        fray_value_number (fray_state_stat (state, fighter, fray_replay_health (battle->replay)), 0) > 1)
      return fighter;
  }
  return NULL;
}

static gboolean
suits (const Battle *battle, const FrayPointMark *mark, Change change)
{
  if (change == CHOICE)
    return other_answer (fray_mark_question (battle->run, mark)) != NULL;
  if (change == DICE)
    return mark->kind == FRAY_POINT_CHANCE || (mark->kind == FRAY_POINT_ROLL && mark->lowest < mark->highest);
  return find_healthy (battle, mark) != NULL;
}

static const FrayPointMark *
pick_mark (const Battle *battle, GRand *lots, Change change)
{
  guint count = battle->run->marks->len, first = below (lots, count);

  for (guint i = 0; i < count; i++)
    if (suits (battle, fray_run_mark (battle->run, (first + i) % count), change))
      return fray_run_mark (battle->run, (first + i) % count);
  return NULL;
}

static void
assert_same_until (const Battle *parent, const Battle *child, const FrayPointMark *mark, guint seq)
{
  g_autoptr (FrayDiff) diff = fray_diff_new (parent->replay, child->replay);

  for (guint i = 1; i <= seq; i++)
    g_assert_true (fray_value_equal (fray_replay_result (parent->replay, i)->value,
                                     fray_replay_result (child->replay, i)->value));
  for (guint i = 0; i < mark->questions; i++)
    g_assert_cmpstr (((FrayRunQuestion *) parent->run->questions->pdata[i])->answer, ==,
                     ((FrayRunQuestion *) child->run->questions->pdata[i])->answer);
  g_assert_cmpuint (diff->seq, >=, seq);

  /* The rows hold each log whole, and in order. */
  for (guint side = 0; side < 2; side++) {
    g_autofree char *log = fray_log_text (diff->replays[side]);
    const char *rest = log;
    guint told = 0;
    for (guint i = 0; i < diff->rows->len; i++) {
      const FrayDiffRow *row = &g_array_index (diff->rows, FrayDiffRow, i);
      g_assert_true (i >= diff->first_row || !row->differs);
      if (!row->text[side])
        continue;
      rest += strspn (rest, " \n");
      gsize length = strcspn (rest, "\n");
      g_assert_cmpint (strncmp (rest, row->text[side], length), ==, 0);
      /* Lines that read alike but differ have their exact values after them. */
      const char *more = row->text[side] + length;
      g_assert_true (!*more || (row->differs && g_str_has_prefix (more, " [")));
      rest += length;
      told++;
    }
    g_assert_cmpstr (rest, ==, "\n");
    g_assert_cmpuint (told, >, 0);
  }
}

static void
assert_exports_and_verifies (const Battle *battle)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = fray_json_write (battle->run->replay);
  g_autoptr (FrayValue) read = fray_json_parse_text (text, &error);
  g_autoptr (FrayRun) again = fray_run_verify (read, battle->run->rules, FALSE, NULL, &error);
  g_autoptr (FrayValue) folded = fray_state_describe (fray_state_at (battle->replay, G_MAXUINT));

  g_assert_no_error (error);
  /* A replay has a skill's stats only from their first change on. */
  FRAY_VALUE_EACH (stats, fray_value_get (again->state, "stats")) {
    const char *id = fray_value_key_at (fray_value_get (again->state, "stats"), stats_index);
    g_assert_true (strchr (id, '/') ||
                   fray_value_equal (stats, fray_value_get (fray_value_get (folded, "stats"), id)));
  }
}

static void
assert_unchanged_fork_is_same (const Battle *battle, GRand *lots)
{
  g_autoptr (GError) error = NULL;
  FrayFork fork = { fray_run_mark (battle->run, below (lots, battle->run->marks->len))->at };
  g_auto (Battle) same = take (fray_fork_run (battle->run, &fork, NULL, &error), &error);
  g_autoptr (FrayDiff) diff = fray_diff_new (battle->replay, same.replay);

  g_assert_true (fray_value_equal (battle->run->replay, same.run->replay));
  g_assert_true (diff->same);
}

static void
assert_becomes_test (const Battle *battle, const FrayPointMark *mark)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) pack =
    fray_run_add_test (battle->run, mark, fray_rules_get_pack (battle->run->rules), "a_moment", NULL, &error);

  g_assert_no_error (error);
  FrayValue *expect = fray_value_get (fray_value_find (fray_value_get (pack, "tests"), "a_moment"), "expect");
  const FrayEntity *fighter = mark ? find_healthy (battle, mark) : NULL;
  if (!fighter)
    return;
  /* What the replay has there is among the expectations. */
  const char *health = fray_replay_health (battle->replay);
  g_autofree char *wanted = g_strdup_printf (
    ".%s = %.0f", health,
    fray_value_number (fray_state_stat (fray_state_at (battle->replay, mark->seq), fighter, health), 0));
  guint found = 0;
  FRAY_VALUE_EACH (formula, expect)
    found += g_str_has_suffix (fray_value_string (formula), wanted);
  g_assert_cmpuint (found, >, 0);
}

/* Forks @parent at @mark, and checks that the change is made and that nothing changes before it. */
static Battle
fork_and_check (const Battle *parent, const FrayPointMark *mark, Change change)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) edits = fray_value_new_list ();
  const char *health = fray_replay_health (parent->replay),
             *who = change == STAT ? find_healthy (parent, mark)->id : NULL;
  double other = mark->kind == FRAY_POINT_CHANCE ? 1 - mark->value
                 : mark->value == mark->lowest   ? mark->highest
                                                 : mark->lowest;
  g_autofree char *number = g_strdup_printf ("%.0f", other);
  FrayFork fork = { mark->at, change == CHOICE ? other_answer (fray_mark_question (parent->run, mark)) : NULL,
                    edits };

  if (change == DICE)
    fray_value_append (edits, fray_fork_roll (mark->kind == FRAY_POINT_ROLL ? number
                                              : other != 0                  ? "yes"
                                                                            : "no"));
  if (change == STAT)
    fray_value_append (edits, fray_fork_stat (who, health, "1"));
  Battle child = take (fray_fork_run (parent->run, &fork, NULL, &error), &error);
  const FrayPointMark *there = fray_run_find_mark (child.run, mark->at, NULL);

  if (change == CHOICE)
    g_assert_cmpstr (fray_mark_question (child.run, there)->answer, ==, fork.choice);
  else if (change == DICE)
    g_assert_cmpfloat (there->value, ==, other);
  else
    g_assert_cmpfloat (fray_value_number (fray_state_stat (fray_state_at (child.replay, there->seq),
                                                           fray_replay_target (child.replay, who), health),
                                          0),
                       ==, 1);
  /* An edit of the parent's at this very point may be the one that is replaced. */
  assert_same_until (parent, &child, mark,
                     mark->edits > 0 && mark->at.round + mark->at.step == 0 ? 0
                     : mark->edits > 0 && mark[-1].edits < mark->edits      ? mark[-1].seq
                                                                            : mark->seq);
  assert_exports_and_verifies (&child);
  return child;
}

static void
fork_encounter (FrayRules *rules, const char *encounter, GRand *lots, guint made[N_CHANGES])
{
  g_autoptr (GError) error = NULL;
  /* Seeds are as wide as those of a batch, which no JSON number holds. */
  FrayRunRequest request = { encounter, (guint64) g_rand_int (lots) << 32 | g_rand_int (lots) };
  FrayRun *run = fray_run_new (rules, &request, NULL, &error);

  if (g_error_matches (error, FRAY_ERROR, FRAY_ERROR_REFUSED))
    return;
  g_auto (Battle) battle = take (run, &error);
  for (guint i = 0, first = below (lots, N_CHANGES); i < N_CHANGES; i++) {
    Change change = (first + i) % N_CHANGES;
    const FrayPointMark *mark = pick_mark (&battle, lots, change);
    if (!mark)
      continue;
    Battle child = fork_and_check (&battle, mark, change);
    clear_battle (&battle);
    battle = child;
    made[change]++;
  }
  assert_unchanged_fork_is_same (&battle, lots);
  assert_becomes_test (
    &battle, below (lots, 4) > 0 ? fray_run_mark (battle.run, below (lots, battle.run->marks->len)) : NULL);
}

static void
test_sample (gconstpointer id)
{
  g_autoptr (FrayValue) pack = fray_samples_load (id);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_autoptr (GRand) lots = g_rand_new_with_seed (g_str_hash (id));
  FrayValue *encounters = fray_value_get (pack, "encounters");
  guint made[N_CHANGES] = { 0 };

  for (guint i = 0; i < (g_test_thorough () ? 40 : 4); i++)
    fork_encounter (
      rules, fray_value_get_string (fray_value_at (encounters, i % fray_value_length (encounters)), "id"),
      lots, made);
  g_test_message ("%u choices, %u dice, %u stats", made[CHOICE], made[DICE], made[STAT]);
  g_assert_cmpuint (made[STAT], >, 0);
  /* A card game may have no luck but its shuffles. */
  if (!fray_value_get (pack, "zones"))
    g_assert_cmpuint (made[DICE], >, 0);
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) samples = fray_samples_list ();

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; samples[i]; i++) {
    g_autofree char *path = g_strconcat ("/fork/", samples[i], NULL);
    g_test_add_data_func (path, samples[i], test_sample);
  }
  return g_test_run ();
}
