#include "balance/fray-endings.h"

#include "balance/fray-batch.h"
#include "vm/fray-streams.h"

#include <math.h>
#include <pthread.h>

void
fray_version_clear (FrayVersion *version)
{
  g_clear_pointer (&version->rules, fray_rules_unref);
  g_clear_pointer (&version->endings, g_array_unref);
}

/* The contender that side @index fights for. It may be no contender's index. */
static guint
find_contender_of_side (const FrayBattle *battle, guint index)
{
  const FrayStat *team = battle->program->rules->team;
  FrayCell side = fray_items (battle, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES])[index];
  FrayCell members = FRAY_AT (battle, side)[FRAY_SIDE_MEMBERS];

  if (!team)
    return index;
  if (fray_count (battle, members) == 0)
    return G_MAXUINT;
  return (guint) FRAY_AT (battle, fray_items (battle, members)[0])[team->position].bits - 1;
}

static gboolean
has_won (const FrayBattle *battle, const char *id)
{
  const FrayProgram *program = battle->program;
  guint contender = G_MAXUINT;

  for (guint i = 0; i < program->n_sides; i++)
    if (g_str_equal (id, program->sides[i].id))
      contender = find_contender_of_side (battle, i);
  for (guint i = 0; program->rules->team && i < program->n_contenders; i++)
    if (g_str_equal (id, fray_program_get_contender (program, i)))
      contender = i;
  return contender < program->n_contenders && (fray_battle_get_winners (battle) >> contender & 1);
}

static guint64
mix (guint64 digest, guint64 bits)
{
  guint64 state = digest ^ bits;
  return fray_split_mix (&state);
}

static guint64
digest_battle (FrayBattle *battle)
{
  guint64 digest = mix (0, fray_battle_get_winners (battle));

  digest = mix (digest, fray_battle_get_round (battle));
  digest = mix (digest, fray_battle_get_actions (battle));
  for (guint i = 0; i < battle->program->n_contenders; i++)
    digest = mix (digest, FRAY_NUMBER (fray_battle_get_health (battle, i)).bits);
  return digest;
}

typedef struct {
  const FrayTrials *trials;
  FrayVersion *version;
} Playing;

static void
note_ending (FrayBattle *battle, guint64 index, gpointer data)
{
  const Playing *playing = data;
  const FrayTrials *trials = playing->trials;
  FrayEnding ending = { 0, digest_battle (battle) };

  for (guint i = 0; trials->watched[i]; i++) {
    gboolean is_opponent = trials->campaign_side && !g_str_equal (trials->watched[i], trials->campaign_side);
    gboolean won =
      is_opponent ? !has_won (battle, trials->campaign_side) : has_won (battle, trials->watched[i]);
    ending.winners |= (guint64) won << i;
  }
  g_array_index (playing->version->endings, FrayEnding, index - playing->version->first) = ending;
  if (trials->simulation->progress)
    trials->simulation->progress->done++;
}

gboolean
fray_version_play (FrayVersion *version, const FrayTrials *trials, guint count, FrayTotals **tally,
                   GError **error)
{
  Playing playing = { trials, version };
  FraySimulation simulation = { .encounter = trials->simulation->encounter,
                                .battles = count,
                                .seed = trials->simulation->seed,
                                .jobs = version->jobs,
                                .brief = tally == NULL,
                                .on_ending = note_ending,
                                .ending_data = &playing };

  if (!version->endings)
    version->endings = g_array_new (FALSE, TRUE, sizeof (FrayEnding));
  guint played = version->endings->len;
  if (count <= played)
    return TRUE;
  g_array_set_size (version->endings, count);
  g_autoptr (FrayTotals) totals = fray_batch_run (version->rules, &simulation, version->first + played,
                                                  version->first + count, trials->cancellable, error);
  if (!totals) {
    g_array_set_size (version->endings, played);
    return FALSE;
  }
  if (tally)
    *tally = g_steal_pointer (&totals);
  return TRUE;
}

gboolean
fray_version_won (const FrayVersion *version, guint battle, guint watched)
{
  return g_array_index (version->endings, FrayEnding, battle).winners >> watched & 1;
}

guint
fray_version_count_wins (const FrayVersion *version, guint watched)
{
  guint wins = 0;

  for (guint i = 0; i < version->endings->len; i++)
    wins += fray_version_won (version, i, watched);
  return wins;
}

gboolean
fray_version_ends_alike (const FrayVersion *version, const FrayVersion *other)
{
  return memcmp (version->endings->data, other->endings->data, version->endings->len * sizeof (FrayEnding)) ==
         0;
}

FrayPairs
fray_pairs_count (const FrayVersion *before, const FrayVersion *after, guint watched)
{
  FrayPairs pairs = { MIN (before->endings->len, after->endings->len) };

  for (guint i = 0; i < pairs.battles; i++) {
    gboolean won_before = fray_version_won (before, i, watched);
    gboolean won_after = fray_version_won (after, i, watched);
    pairs.gained += won_after && !won_before;
    pairs.lost += won_before && !won_after;
  }
  return pairs;
}

double
fray_pairs_difference (FrayPairs pairs)
{
  return ((double) pairs.gained - pairs.lost) / MAX (pairs.battles, 1);
}

double
fray_pairs_bound (FrayPairs pairs, double z)
{
  return fray_paired_bound (z, pairs.gained, pairs.lost, pairs.battles);
}

void
fray_trials_expect (const FrayTrials *trials, guint64 battles)
{
  FrayProgress *progress = trials->simulation->progress;

  if (progress)
    progress->total = progress->done + battles;
}

typedef struct {
  GCancellable *cancellable;
  FrayTrialWork work;
  gpointer data;

  pthread_mutex_t lock; /* Guards the rest. */
  guint next;
  guint end; /* Comes down to the first index that fails. */
  GError *failure;
} Spread;

static gboolean
take_index (Spread *spread, guint *index)
{
  pthread_mutex_lock (&spread->lock);
  *index = spread->next++;
  gboolean is_due = *index < spread->end;
  pthread_mutex_unlock (&spread->lock);
  return is_due && !g_cancellable_is_cancelled (spread->cancellable);
}

static gpointer
work_through (gpointer data)
{
  Spread *spread = data;

  for (guint index; take_index (spread, &index);) {
    g_autoptr (GError) failure = NULL;
    if (spread->work (spread->data, index, &failure))
      continue;
    pthread_mutex_lock (&spread->lock);
    if (index < spread->end) {
      spread->end = index;
      g_clear_error (&spread->failure);
      spread->failure = g_steal_pointer (&failure);
    }
    pthread_mutex_unlock (&spread->lock);
  }
  return NULL;
}

gboolean
fray_trials_spread (const FrayTrials *trials, guint count, FrayTrialWork work, gpointer data, GError **error)
{
  guint jobs = trials->simulation->jobs > 0 ? trials->simulation->jobs : g_get_num_processors ();
  Spread spread = { trials->cancellable, work, data, .end = count };
  g_autoptr (GPtrArray) threads = g_ptr_array_new ();

  pthread_mutex_init (&spread.lock, NULL);
  while (threads->len + 1 < MIN (jobs, count)) {
    GThread *thread = g_thread_try_new ("trials", work_through, &spread, NULL);
    if (!thread)
      break;
    g_ptr_array_add (threads, thread);
  }
  work_through (&spread);
  for (guint i = 0; i < threads->len; i++)
    g_thread_join (threads->pdata[i]);
  pthread_mutex_destroy (&spread.lock);

  g_autoptr (GError) failure = spread.failure;
  if (g_cancellable_set_error_if_cancelled (trials->cancellable, error))
    return FALSE;
  if (!failure)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}
