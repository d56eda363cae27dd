/* Which of an encounter's numbers matter most. Each is moved down and up by the same share of itself, on
 * paired seeds. One that cannot move by just that share has its result scaled, so all weights compare. */
#include "balance/fray-batch.h"
#include "balance/fray-lab.h"
#include "balance/fray-paired-run.h"
#include "balance/fray-reads.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
  FrayRules *rules;
  FraySimulation simulation;
  double share;
  FrayValue *result, *weighed, *skipped;
  GCancellable *cancellable;
} Ranking;

/* The ways to move a value, each for when the rules fail with the one before. */
typedef enum { MOVE_EXACTLY, MOVE_WHOLE, MOVE_WHOLE_OUTWARD, N_MOVES } Move;

typedef struct {
  const char *path;
  double value, from, to;
} Span;

static Span
span_of (const Ranking *ranking, FrayValue *tunable, Move move)
{
  FrayValue *stat = fray_value_get (tunable, "stat");
  double value = fray_value_get_number (tunable, "value", 0), step = fabs (value) * ranking->share;
  /* The engine would round a fraction, and so move it further or less far than was meant. */
  gboolean rounds = fray_value_get (stat, "round") || fray_value_get (stat, "labels");

  if (value == floor (value) && (move != MOVE_EXACTLY || (rounds && !fray_value_get (stat, "entry"))))
    step = MAX (round (step), 1);
  Span span = { fray_value_get_string (tunable, "id"), value, fray_tidy_number (value - step),
                fray_tidy_number (value + step) };
  if (move == MOVE_WHOLE_OUTWARD && value > 0)
    span.from = value;
  if (move == MOVE_WHOLE_OUTWARD && value < 0)
    span.to = value;
  /* The limits are for what `entry` makes of the value. */
  if (!fray_value_get (stat, "entry")) {
    span.from = MAX (span.from, MIN (fray_value_get_number (stat, "min", -INFINITY), value));
    span.to = MIN (span.to, MAX (fray_value_get_number (stat, "max", INFINITY), value));
  }
  return span;
}

static double
weight_of (FrayValue *entry)
{
  return fabs (fray_value_get_number (entry, "weight", 0));
}

static void
add_weight (Ranking *ranking, const Span *span, const FrayPairedRun *pair)
{
  FrayValue *entry = fray_value_new_map ();
  double scale = fray_tidy_number (2 * ranking->share * fabs (span->value) / (span->to - span->from));
  guint place = 0;

  fray_value_add_string (entry, "path", span->path);
  fray_value_add_number (entry, "value", span->value);
  fray_value_add_number (entry, "from", span->from);
  fray_value_add_number (entry, "to", span->to);
  fray_paired_run_describe (pair, entry);
  fray_value_add_number (entry, "weight", scale * fray_value_get_number (entry, "difference", 0));
  FrayValue *interval = fray_value_new_list ();
  FRAY_VALUE_EACH (end, fray_value_get (entry, "interval"))
    fray_value_append (interval, fray_value_new_number (scale * fray_value_number (end, 0)));
  fray_value_add_unless_empty (entry, "weight_interval", interval);
  while (place < fray_value_length (ranking->weighed) &&
         weight_of (fray_value_at (ranking->weighed, place)) >= weight_of (entry))
    place++;
  fray_value_insert_at (ranking->weighed, place, NULL, entry);
}

static gboolean
skip (Ranking *ranking, const Span *span, const char *reason)
{
  FrayValue *entry = fray_value_append (ranking->skipped, fray_value_new_map ());

  fray_value_add_string (entry, "path", span->path);
  fray_value_add_number (entry, "value", span->value);
  fray_value_add_string (entry, "reason", reason);
  return TRUE;
}

static gboolean
weigh_span (Ranking *ranking, const Span *span, GError **error)
{
  g_autoptr (FrayRules) lowered = fray_variant_with_number (ranking->rules, span->path, span->from, error);
  g_autoptr (FrayRules) raised =
    lowered ? fray_variant_with_number (ranking->rules, span->path, span->to, error) : NULL;
  g_auto (FrayPairedRun) pair = { ranking->result, { lowered, raised }, &ranking->simulation };
  gboolean is_sound = raised != NULL;
  char digits[2][G_ASCII_DTOSTR_BUF_SIZE];

  if (raised && fray_reads_are_equal (lowered, raised, ranking->simulation.encounter))
    return skip (ranking, span, "unread");
  while (is_sound && !fray_paired_run_is_done (&pair))
    is_sound = fray_paired_run_advance (&pair, ranking->cancellable, error);
  if (!is_sound) {
    g_prefix_error (error, _ ("with %s changed from %s to %s: "), span->path,
                    fray_number_format (span->from, digits[0]), fray_number_format (span->to, digits[1]));
    return FALSE;
  }
  add_weight (ranking, span, &pair);
  return TRUE;
}

/* If the rules fail however it moves, the error is that of the last way, which stays nearest to the pack. */
static gboolean
weigh (Ranking *ranking, FrayValue *tunable, GError **error)
{
  Span span = span_of (ranking, tunable, MOVE_EXACTLY);
  g_autoptr (GError) failure = NULL;

  if (span.value == 0)
    return skip (ranking, &span, "zero");
  if (span.from == span.to)
    return skip (ranking, &span, "fixed");
  for (Move move = MOVE_EXACTLY; move < N_MOVES; move++) {
    span = span_of (ranking, tunable, move);
    if (span.from == span.to)
      continue;
    g_clear_error (&failure);
    if (ranking->simulation.progress)
      ranking->simulation.progress->failed = FALSE;
    if (weigh_span (ranking, &span, &failure))
      return TRUE;
    if (g_cancellable_is_cancelled (ranking->cancellable))
      break;
  }
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

/* The lists are copied, since they are still growing. */
static void
show_so_far (const Ranking *ranking)
{
  if (!fray_progress_wants_partial (ranking->simulation.progress))
    return;
  FrayValue *partial = fray_value_copy (ranking->result);
  fray_value_put (partial, "stats", fray_value_copy (ranking->weighed));
  fray_value_put (partial, "skipped", fray_value_copy (ranking->skipped));
  fray_progress_give_partial (ranking->simulation.progress, partial);
}

FrayValue *
fray_rank_stats (FrayRules *rules, const FraySimulation *simulation, double share, GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (FrayValue) result = fray_plan_new ("stats", rules, simulation, error);
  g_autoptr (FrayValue) tunables =
    fray_tunables_list (fray_rules_get_pack (rules), simulation->encounter, TRUE);
  Ranking ranking = { rules, *simulation, share, result, .cancellable = cancellable };

  if (!result)
    return NULL;
  fray_value_add_number (result, "step", share);
  ranking.weighed = fray_value_add (result, "stats", fray_value_new_list ());
  ranking.skipped = fray_value_add (result, "skipped", fray_value_new_list ());
  FRAY_VALUE_EACH (tunable, tunables) {
    fray_batch_expect (simulation, 2 * (guint64) (fray_value_length (tunables) - tunable_index));
    if (g_cancellable_set_error_if_cancelled (cancellable, error) || !weigh (&ranking, tunable, error))
      return NULL;
    show_so_far (&ranking);
  }
  return g_steal_pointer (&result);
}
