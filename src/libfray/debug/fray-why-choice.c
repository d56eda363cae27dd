/* Why the computer chose as it did. A run keeps only the answers, so the battle is played again as far as the
 * question, and the strategy is heard there (drive/fray-reasons.h). */
#include "compile/fray-campaign.h"
#include "debug/fray-why-private.h"
#include "drive/fray-reasons.h"
#include "drive/fray-script.h"
#include "record/fray-campaign-run.h"
#include "replay/fray-words.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_QUESTIONS 3 /* That lead to one action. */
#define MOST_LISTED 8    /* Options of one line, or answers that were tried. */

/* Finding the questions. */

/* The actor of the replay's action @index, if that is of a kind that a fighter chooses; or NULL. */
static const char *
find_chooser (const FrayTimeline *timeline, guint index)
{
  FrayValue *action = fray_replay_action (timeline->replay, index)->value;

  if (fray_word_index ("skill item card swap flee", fray_value_get_string (action, "kind"), -1) < 0)
    return NULL;
  return fray_value_get_string (action, "actor");
}

/* The ACTION moment of the action whose first beat is @index; or FRAY_NO_INDEX. */
static guint
find_action_start (const FrayTimeline *timeline, guint index)
{
  const FrayBeat *beat = fray_timeline_beat (timeline, index);
  guint before = index > 0 ? beat[-1].action : FRAY_NO_INDEX;

  /* Actions are numbered as they begin. */
  if (beat->action == FRAY_NO_INDEX || beat->moment == FRAY_NO_INDEX ||
      (before != FRAY_NO_INDEX && before >= beat->action))
    return FRAY_NO_INDEX;
  for (guint i = beat->moment + 1; i-- > 0;)
    if (fray_timeline_moment (timeline, i)->kind == FRAY_MOMENT_ACTION &&
        fray_timeline_moment (timeline, i)->index == beat->action)
      return i;
  return FRAY_NO_INDEX;
}

/* The ANSWER moment in which the computer chose the cell for the `walk` at @seq; or FRAY_NO_INDEX. */
static guint
find_destination (const FrayTimeline *timeline, guint seq)
{
  const char *walker = fray_value_get_string (fray_replay_result (timeline->replay, seq)->value, "target");
  guint start = fray_why_find_result (timeline, seq);

  for (guint i = start; start != FRAY_NO_INDEX && i-- > 0;) {
    const FrayMoment *moment = fray_timeline_moment (timeline, i);
    if (moment->kind == FRAY_MOMENT_ROUND)
      break;
    if (moment->kind != FRAY_MOMENT_ANSWER)
      continue;

    const FrayRunQuestion *question = timeline->run->questions->pdata[moment->index];
    if (!g_str_equal (question->who, walker))
      continue;

    gboolean is_of_cells = question->options->len > 0 &&
                           g_str_equal (g_array_index (question->options, FrayRunOption, 0).kind, "cell");
    return is_of_cells && !question->for_person ? i : FRAY_NO_INDEX;
  }
  return FRAY_NO_INDEX;
}

/* Puts in @found the ANSWER moments of the computer's choices that led to the beat @index, the latest first.
 * For an action, those are its actor's since its last action of this round. Returns how many. */
static guint
find_answers (const FrayTimeline *timeline, guint index, guint found[MOST_QUESTIONS])
{
  const FrayBeat *beat = fray_timeline_beat (timeline, index);
  guint count = 0;

  if (!fray_timeline_shows_trace (timeline))
    return 0;
  if (beat->kind == FRAY_BEAT_RETURN && beat->parent != FRAY_NO_INDEX)
    beat = fray_timeline_beat (timeline, beat->parent);
  if (beat->kind == FRAY_BEAT_CONSULT) {
    const FrayMoment *next = beat->moment + 1 < timeline->run->trace->moments->len
                               ? fray_timeline_moment (timeline, beat->moment + 1)
                               : NULL;
    found[0] = beat->moment + 1;
    return next && next->kind == FRAY_MOMENT_ANSWER;
  }

  if (beat->kind == FRAY_BEAT_RESULT &&
      fray_replay_result (timeline->replay, beat->seq)->type == FRAY_RESULT_WALK) {
    found[0] = find_destination (timeline, beat->seq);
    if (found[0] != FRAY_NO_INDEX)
      return 1;
  }

  guint start = find_action_start (timeline, index);
  const char *actor =
    start != FRAY_NO_INDEX ? find_chooser (timeline, fray_timeline_beat (timeline, index)->action) : NULL;
  for (guint i = start; actor && i-- > 0 && count < MOST_QUESTIONS;) {
    const FrayMoment *moment = fray_timeline_moment (timeline, i);
    if (moment->kind == FRAY_MOMENT_ROUND || (moment->kind == FRAY_MOMENT_ACTION &&
                                              g_strcmp0 (find_chooser (timeline, moment->index), actor) == 0))
      break;
    if (moment->kind != FRAY_MOMENT_ANSWER)
      continue;

    const FrayRunQuestion *question = timeline->run->questions->pdata[moment->index];
    if (!question->for_person && g_str_equal (question->who, actor))
      found[count++] = i;
  }
  return count;
}

gboolean
fray_why_has_choice (const FrayTimeline *timeline, guint index)
{
  guint found[MOST_QUESTIONS];
  return find_answers (timeline, index, found) > 0;
}

/* Hearing the strategy. */

static FrayReasons *
ask_again (const FrayRun *run, guint question, GCancellable *cancellable, GError **error)
{
  FrayRunRequest request = { NULL };
  g_autoptr (FrayScript) script = fray_script_read (fray_value_get (run->replay, "inputs"), error);

  fray_run_request_follow (&request, run->replay);

  g_autoptr (FrayProgram) program =
    script ? fray_program_new_carrying (run->rules, request.encounter, request.stage, request.carried, error)
           : NULL;
  guint64 seed = g_ascii_strtoull (fray_value_get_string (run->replay, "seed"), NULL, 10);
  g_autoptr (FrayBattle) battle = program ? fray_battle_new (program, seed, error) : NULL;

  if (!battle)
    return NULL;
  for (guint i = g_strv_length (script->choices); i-- > question;)
    g_clear_pointer (&script->choices[i], g_free);
  script->waiting_sides = G_MAXUINT64;
  fray_battle_set_cancellable (battle, cancellable);

  g_autoptr (FrayReasoner) reasoner = fray_reasoner_new (battle, NULL, NULL);
  return fray_script_play (script, battle, error) ? fray_reasoner_explain (reasoner, error) : NULL;
}

/* Telling it. */

static void
add_detail (GArray *notes, char *text)
{
  fray_notes_add (notes, FRAY_WHY_DETAIL, NULL, text);
}

static const char *
name_strategy (const FrayReasons *reasons)
{
  if (reasons->strategy)
    return fray_value_name (reasons->strategy);
  return reasons->looks_ahead ? _ ("Look ahead") : _ ("Random");
}

static void
add_strategy (GArray *notes, const FrayReasons *reasons)
{
  const char *name = name_strategy (reasons), *id = fray_value_get_string (reasons->strategy, "id");
  g_autofree char *place = id ? g_strconcat ("strategies.", id, NULL) : NULL;
  char *text = NULL;

  if (reasons->owner == FRAY_STRATEGY_OF_SIDE)
    text = g_strdup_printf (_ ("It plays by its side’s strategy, %s"), name);
  else if (reasons->owner == FRAY_STRATEGY_OF_TEMPLATE)
    text = g_strdup_printf (_ ("It plays by its own strategy, %s"), name);
  else
    text = g_strdup_printf (_ ("It plays by the strategy that the encounter gives it, %s"), name);
  fray_notes_add (notes, FRAY_WHY_STEP, g_intern_string (place), text);
}

static char *
show_percentage (double chance)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  return g_strconcat (fray_number_show (round (chance * 1000) / 10, number), "%", NULL);
}

static gboolean
is_picked (const FrayReasons *reasons, guint option)
{
  if (option == reasons->options->len)
    return g_str_equal (reasons->choice, "pass");
  return g_array_index (reasons->options, FrayReasonOption, option).is_picked;
}

/* What was picked comes first, and then the rest from the highest value down. */
static int
compare_options (gconstpointer a, gconstpointer b, gpointer data)
{
  const FrayReasons *reasons = ((gconstpointer *) data)[0];
  const FrayReasonLine *line = ((gconstpointer *) data)[1];
  guint one = *(const guint *) a, other = *(const guint *) b;

  if (is_picked (reasons, one) != is_picked (reasons, other))
    return is_picked (reasons, one) ? -1 : 1;
  return (line->values[one] < line->values[other]) - (line->values[one] > line->values[other]);
}

static void
add_options (GArray *notes, const FrayReasons *reasons, const FrayReasonLine *line, double weight)
{
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (guint));
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i <= reasons->options->len; i++)
    if (!isnan (line->values[i]))
      g_array_append_val (taken, i);
  g_array_sort_with_data (taken, compare_options, (gconstpointer[]){ reasons, line });
  for (guint i = 0; i < MIN (taken->len, MOST_LISTED); i++) {
    guint option = g_array_index (taken, guint, i);
    g_autofree char *label = fray_reasons_label (reasons, option);
    g_autofree char *chance = show_percentage (line->chance * line->values[option] / weight);
    g_autofree char *text = NULL;

    if (line->is_weighted && line->chance > 0)
      text = g_strdup_printf (_ ("%s: %s"), label, chance);
    else if (!line->is_weighted && fray_value_get (line->row, "score"))
      text = g_strdup_printf (_ ("%s scores %s"), label, fray_number_show (line->values[option], number));
    add_detail (notes, g_strconcat (text ? text : label, is_picked (reasons, option) ? " ✓" : "", NULL));
  }
  if (taken->len > MOST_LISTED)
    add_detail (notes, g_strdup_printf (ngettext ("and %u more", "and %u more", taken->len - MOST_LISTED),
                                        taken->len - MOST_LISTED));
}

static void
add_line (GArray *notes, const FrayReasons *reasons, const FrayReasonLine *line)
{
  const FrayStrategy *strategy =
    fray_rules_find_definition (reasons->rules, line->strategy, FRAY_SYMBOL_STRATEGY);
  const char *place = g_intern_string (line->path), *test = fray_value_get_string (line->row, "if");
  g_autofree char *name =
    strategy->value == reasons->strategy
      ? g_strdup_printf (_ ("Line %u"), line->index + 1)
      : g_strdup_printf (_ ("Line %u of %s"), line->index + 1, fray_value_name (strategy->value));
  g_autofree char *chance = show_percentage (line->chance);
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  double weight = 0;

  if (line->obstacle) {
    fray_notes_add (notes, FRAY_WHY_STEP, place,
                    g_strdup_printf (_ ("%s does not apply: %s"), name, line->obstacle));
    return;
  }
  for (guint i = 0; i <= reasons->options->len; i++)
    weight += fmax (line->values[i], 0);
  if (line->is_weighted && line->chance > 0)
    fray_notes_add (notes, FRAY_WHY_STEP, place,
                    g_strdup_printf (_ ("%s has a weight of %s, and so a chance of %s"), name,
                                     fray_number_show (weight, number), chance));
  else
    fray_notes_add (notes, FRAY_WHY_STEP, place, g_strdup_printf (_ ("%s applies"), name));
  if (test)
    fray_notes_add (notes, FRAY_WHY_FORMULA, NULL, g_strdup (test));
  add_options (notes, reasons, line, weight);
}

static void
add_fallback (GArray *notes, const FrayReasons *reasons)
{
  guint count = reasons->passing > 0;

  for (guint i = 0; i < reasons->options->len; i++)
    count += g_array_index (reasons->options, FrayReasonOption, i).chance > 0;
  if (reasons->lines->len > 0 && reasons->passing == 1) {
    add_detail (notes, g_strdup (_ ("No line applies, so it passes")));
    return;
  }
  if (reasons->lines->len > 0)
    add_detail (notes, g_strdup (_ ("No line applies")));
  add_detail (notes, g_strdup_printf (
                       ngettext ("It has %u option", "It picks one of %u options at random", count), count));
}

static int
compare_trials (gconstpointer a, gconstpointer b)
{
  double one = ((const FrayReasonTrial *) a)->score, other = ((const FrayReasonTrial *) b)->score;
  return (one < other) - (one > other);
}

static void
add_trials (GArray *notes, GArray *trials)
{
  guint playouts = g_array_index (trials, FrayReasonTrial, 0).playouts;
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  fray_notes_add (
    notes, FRAY_WHY_STEP, NULL,
    g_strdup_printf (ngettext ("It plays each answer out %u time, and takes the best score",
                               "It plays each answer out %u times, and takes the best score", playouts),
                     playouts));
  g_array_sort (trials, compare_trials);
  for (guint i = 0; i < MIN (trials->len, MOST_LISTED); i++) {
    const FrayReasonTrial *trial = &g_array_index (trials, FrayReasonTrial, i);
    add_detail (notes,
                g_strdup_printf (_ ("%s wins %u of %u, and scores %s"), trial->label, trial->wins, playouts,
                                 fray_number_show (round (trial->score * 1000) / 1000, number)));
  }
  add_detail (notes, g_strdup (_ ("A win scores 1 and a loss −1, plus half its side’s lead in health")));
}

static void
add_reasons (GArray *notes, FrayReasons *reasons)
{
  gboolean looked_ahead = reasons->trials->len > 1;

  add_strategy (notes, reasons);
  if (looked_ahead) {
    add_trials (notes, reasons->trials);
    return;
  }
  for (guint i = 0; i < reasons->lines->len; i++)
    add_line (notes, reasons, &g_array_index (reasons->lines, FrayReasonLine, i));
  if (reasons->no_line_applies)
    add_fallback (notes, reasons);
}

static void
add_choice (GArray *notes, const FrayTimeline *timeline, const FrayMoment *answer, GCancellable *cancellable)
{
  const FrayRunQuestion *question = timeline->run->questions->pdata[answer->index];
  g_autofree char *who = fray_words_target (fray_state_at (timeline->replay, question->seq), question->who);
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayReasons) reasons = ask_again (timeline->run, answer->index, cancellable, &error);

  fray_notes_add (notes, FRAY_WHY_HEADING, NULL, g_strdup_printf (_ ("%s chose %s"), who, answer->text));
  if (!reasons) {
    add_detail (notes, g_strdup (error->message));
    return;
  }
  if (!g_str_equal (reasons->choice, question->answer))
    add_detail (notes,
                g_strdup (_ ("That answer was given to it, as by a script or a fork. Left to itself, it "
                             "would have chosen like this:")));
  add_reasons (notes, reasons);
}

GArray *
fray_why_explain_choice (const FrayTimeline *timeline, guint index, GCancellable *cancellable)
{
  GArray *notes = fray_notes_new ();
  guint found[MOST_QUESTIONS];

  for (guint i = find_answers (timeline, index, found); i-- > 0;)
    add_choice (notes, timeline, fray_timeline_moment (timeline, found[i]), cancellable);
  return notes;
}
