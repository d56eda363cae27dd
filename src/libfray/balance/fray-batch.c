/* Threads take battles in blocks, and each keeps totals of its own until it is done. Here a "battle" is a
 * whole run of a campaign too; see fray-lane.h. */
#include "balance/fray-batch.h"

#include "balance/fray-lane.h"
#include "base/fray-error.h"

#include <glib/gi18n.h>
#include <pthread.h>

#define LARGEST_BLOCK 256
#define BLOCKS_PER_THREAD 32
#define SLOW_BLOCK_US 100000

typedef struct {
  const FraySimulation *simulation;
  GCancellable *cancellable;
  guint versions; /* 1, or 2 for a pair. */
  FrayStages *stages[2];
  guint64 block;

  pthread_mutex_t lock; /* Guards the rest. Not a GMutex, which ThreadSanitizer cannot see into. */
  guint64 next;
  guint64 end; /* Comes down to the first battle that fails. */
  GError *failure;
  guint failed_version;
  FrayTotals *totals[2];
} Batch;

static gboolean
take_block (Batch *batch, guint64 *from, guint64 *to)
{
  pthread_mutex_lock (&batch->lock);
  *from = batch->next;
  *to = batch->next = MIN (*from + batch->block, MAX (batch->end, *from));
  pthread_mutex_unlock (&batch->lock);
  return *from < *to && !g_cancellable_is_cancelled (batch->cancellable);
}

static void
note_failure (Batch *batch, guint version, guint64 index, const GError *failure)
{
  pthread_mutex_lock (&batch->lock);
  if (index < batch->end) {
    batch->end = index;
    batch->failed_version = version;
    g_clear_error (&batch->failure);
    batch->failure = g_error_copy (failure);
  }
  pthread_mutex_unlock (&batch->lock);
}

static gboolean
play (Batch *batch, FrayLane *const *lanes, guint64 index)
{
  guint64 seed = fray_batch_seed (batch->simulation->seed, index), winners[2] = { 0 };

  for (guint v = 0; v < batch->versions; v++) {
    GError *failure = NULL;
    const FrayOutcome *outcome = fray_lane_play (lanes[v], seed, index, &failure);
    if (!outcome) {
      note_failure (batch, v, index, failure);
      g_error_free (failure);
      return FALSE;
    }
    winners[v] = outcome->winners;
    if (batch->simulation->on_ending)
      batch->simulation->on_ending (outcome->battle, index, batch->simulation->ending_data);
  }
  for (guint v = 0; batch->versions == 2 && v < 2; v++) {
    guint64 only = winners[v] & ~winners[!v];
    for (guint i = 0; only; i++, only >>= 1)
      FRAY_CONTENDER (fray_lane_get_totals (lanes[v]), i)->only_wins += only & 1;
  }
  return TRUE;
}

static gpointer
work (gpointer data)
{
  Batch *batch = data;
  FrayProgress *progress = batch->simulation->progress;
  FrayLane *lanes[2] = { 0 };
  gboolean slow = TRUE; /* Then each battle is reported; quick ones would fight over the counter. */

  for (guint v = 0; v < batch->versions; v++) {
    g_autoptr (GError) failure = NULL;
    lanes[v] = fray_lane_new (batch->stages[v], batch->simulation->brief, batch->cancellable, &failure);
    /* As a failure of the first battle, it leaves no block for any thread to take. */
    if (!lanes[v])
      note_failure (batch, v, 0, failure);
  }
  for (guint64 from, to; take_block (batch, &from, &to);) {
    guint64 index = from;
    gint64 began = g_get_monotonic_time ();
    for (; index < to && play (batch, lanes, index); index++)
      if (progress && slow)
        progress->done += batch->versions;
    if (progress && !slow)
      progress->done += (index - from) * batch->versions;
    slow = g_get_monotonic_time () - began > SLOW_BLOCK_US;
    if (index < to)
      break;
  }

  pthread_mutex_lock (&batch->lock);
  for (guint v = 0; v < batch->versions; v++) {
    if (lanes[v])
      fray_lane_add_to (lanes[v], batch->totals[v]);
    g_clear_pointer (&lanes[v], fray_lane_free);
  }
  pthread_mutex_unlock (&batch->lock);
  return NULL;
}

static FrayStages *
compile (FrayRules *rules, const FraySimulation *simulation, FrayProgramFlags flags, GError **error)
{
  return fray_stages_new (rules, simulation->encounter, flags | (simulation->is_test ? FRAY_PROGRAM_TEST : 0),
                          error);
}

/* The fast program has inlined the rules that a message should name, so the battle is run once more. */
static void
explain_failure (Batch *batch, FrayRules *rules, GError **error)
{
  const FraySimulation *simulation = batch->simulation;
  guint64 seed = fray_batch_seed (simulation->seed, batch->end);
  g_autoptr (FrayStages) stages = compile (rules, simulation, FRAY_PROGRAM_OBSERVED, NULL);
  g_autoptr (FrayLane) lane = stages ? fray_lane_new (stages, TRUE, NULL, NULL) : NULL;
  g_autofree char *number = g_strdup_printf ("%" G_GUINT64_FORMAT, batch->end + 1);
  GError *failure = NULL;

  if (!lane || fray_lane_play (lane, seed, batch->end, &failure))
    failure = g_error_copy (batch->failure);
  g_propagate_prefixed_error (error, failure, _ ("battle %s failed: "), number);
  if (batch->versions == 2)
    g_prefix_error (error, "%s",
                    batch->failed_version ? _ ("after the change, ") : _ ("before the change, "));
  if (simulation->progress) {
    simulation->progress->failed = TRUE;
    simulation->progress->failed_seed = seed;
  }
}

static gboolean
have_same_contenders (const FrayTotals *one, const FrayTotals *other)
{
  if (one->contenders->len != other->contenders->len)
    return FALSE;
  for (guint i = 0; i < one->contenders->len; i++)
    if (!g_str_equal (FRAY_CONTENDER (one, i)->id, FRAY_CONTENDER (other, i)->id))
      return FALSE;
  return TRUE;
}

static gboolean
prepare (Batch *batch, FrayRules *const *rules, GError **error)
{
  for (guint v = 0; v < batch->versions; v++) {
    batch->stages[v] = compile (rules[v], batch->simulation, FRAY_PROGRAM_FAST, error);
    if (!batch->stages[v])
      return FALSE;
    batch->totals[v] = fray_totals_new (batch->stages[v]->stages[0]);
  }
  if (batch->versions == 2 && !have_same_contenders (batch->totals[0], batch->totals[1])) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT,
                 _ ("“%s” does not have the same sides in both versions"), batch->simulation->encounter);
    return FALSE;
  }
  return TRUE;
}

static gboolean
spread (Batch *batch, FrayRules *const *rules, GError **error)
{
  guint64 jobs = batch->simulation->jobs > 0 ? batch->simulation->jobs : g_get_num_processors (),
          count = batch->end - batch->next;
  g_autoptr (GPtrArray) threads = g_ptr_array_new ();

  batch->block = CLAMP (count / (jobs * BLOCKS_PER_THREAD), 1, LARGEST_BLOCK);
  pthread_mutex_init (&batch->lock, NULL);
  /* Where the system allows fewer threads, those that there are do it all. */
  for (GThread *thread;
       threads->len + 1 < MIN (jobs, count) && (thread = g_thread_try_new ("battles", work, batch, NULL));)
    g_ptr_array_add (threads, thread);
  work (batch);
  for (guint i = 0; i < threads->len; i++)
    g_thread_join (threads->pdata[i]);
  pthread_mutex_destroy (&batch->lock);

  if (g_cancellable_set_error_if_cancelled (batch->cancellable, error))
    return FALSE;
  if (g_error_matches (batch->failure, FRAY_ERROR, FRAY_ERROR_NO_MEMORY))
    fray_set_no_memory_error (error);
  else if (batch->failure)
    explain_failure (batch, rules[batch->failed_version], error);
  return !batch->failure;
}

static gboolean
run (Batch *batch, FrayRules *const *rules, FrayTotals **totals, GError **error)
{
  gboolean done = prepare (batch, rules, error) && spread (batch, rules, error);

  for (guint v = 0; v < batch->versions; v++) {
    if (done)
      totals[v] = g_steal_pointer (&batch->totals[v]);
    g_clear_pointer (&batch->totals[v], fray_totals_free);
    g_clear_pointer (&batch->stages[v], fray_stages_free);
  }
  g_clear_error (&batch->failure);
  return done;
}

FrayTotals *
fray_batch_run (FrayRules *rules, const FraySimulation *simulation, guint64 from, guint64 to,
                GCancellable *cancellable, GError **error)
{
  FrayTotals *totals = NULL;
  run (&(Batch){ simulation, cancellable, 1, .next = from, .end = to }, &rules, &totals, error);
  return totals;
}

/* The index of the battle that the simulation's shard begins with (@edge 0), or that follows it (1). */
static guint64
shard_edge (const FraySimulation *simulation, guint edge)
{
  if (simulation->shards == 0)
    return simulation->battles * edge;
  return simulation->battles * (simulation->shard - 1 + edge) / simulation->shards;
}

gboolean
fray_batch_run_pair (FrayRules *const rules[2], const FraySimulation *simulation, FrayTotals *totals[2],
                     GCancellable *cancellable, GError **error)
{
  Batch batch = { simulation, cancellable, 2, .next = shard_edge (simulation, 0),
                  .end = shard_edge (simulation, 1) };
  return run (&batch, rules, totals, error);
}

FrayTotals *
fray_batch_run_shard (FrayRules *rules, const FraySimulation *simulation, GCancellable *cancellable,
                      GError **error)
{
  return fray_batch_run (rules, simulation, shard_edge (simulation, 0), shard_edge (simulation, 1),
                         cancellable, error);
}

void
fray_batch_expect (const FraySimulation *simulation, guint64 batches)
{
  if (simulation->progress)
    simulation->progress->total =
      simulation->progress->done + batches * (shard_edge (simulation, 1) - shard_edge (simulation, 0));
}
