/* The answers of the Why tab, for a beat, a stat or a refused option. This file gives the headings and what
 * the replay and the pack say; fray-why-formulas.c adds the formulas. */
#include "debug/fray-why-private.h"
#include "replay/fray-words.h"
#include "schema/fray-literal.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

#define MAX_REFUSALS 12
#define MAX_EARLIER 8
#define MAX_RANKS 12

static void
clear_note (gpointer data)
{
  FrayWhyNote *note = data;

  g_free (note->text);
  g_clear_pointer (&note->spans, g_array_unref);
}

GArray *
fray_notes_new (void)
{
  GArray *notes = g_array_new (FALSE, FALSE, sizeof (FrayWhyNote));
  g_array_set_clear_func (notes, clear_note);
  return notes;
}

FrayWhyNote *
fray_notes_add (GArray *notes, FrayWhyNoteKind kind, const char *place, char *text)
{
  FrayWhyNote note = { kind, text, place, FRAY_NO_INDEX };

  g_array_append_val (notes, note);
  return &g_array_index (notes, FrayWhyNote, notes->len - 1);
}

guint
fray_why_frame (const FrayTimeline *timeline, guint index)
{
  while (index != FRAY_NO_INDEX && fray_timeline_beat (timeline, index)->kind != FRAY_BEAT_CALL)
    index = fray_timeline_beat (timeline, index)->parent;
  return index;
}

/* An idle call is drawn with its value, so it is the value that is asked about. */
static guint
find_subject (const FrayTimeline *timeline, guint index)
{
  const FrayBeat *beat = fray_timeline_beat (timeline, index);
  return beat->idle && fray_timeline_returns (timeline, index) ? beat->end : index;
}

gboolean
fray_why_matters (const FrayTimeline *timeline, guint index)
{
  const FrayBeat *beat = fray_timeline_beat (timeline, find_subject (timeline, index));

  if (beat->kind == FRAY_BEAT_RESULT)
    return fray_replay_result (timeline->replay, beat->seq)->type <= FRAY_RESULT_PLACE;
  return beat->kind == FRAY_BEAT_END || beat->kind == FRAY_BEAT_ROLL || beat->kind == FRAY_BEAT_RETURN;
}

guint
fray_why_find_result (const FrayTimeline *timeline, guint seq)
{
  guint low = 0;

  if (!fray_timeline_shows_trace (timeline))
    return FRAY_NO_INDEX;
  for (guint high = timeline->run->trace->moments->len - 1; low < high;) {
    guint middle = (low + high) / 2;
    if (fray_timeline_moment (timeline, middle)->seq < seq)
      low = middle + 1;
    else
      high = middle;
  }
  return fray_timeline_moment (timeline, low)->kind == FRAY_MOMENT_RESULT ? low : FRAY_NO_INDEX;
}

static void
add_no_trace (GArray *notes, const FrayTimeline *timeline)
{
  if (!fray_value_get (timeline->replay->root, "viewer") || !timeline->run) {
    fray_notes_add (notes, FRAY_WHY_DETAIL, NULL,
                    g_strdup (_ ("Formulas need a replay that holds its pack and verifies.")));
    return;
  }
  fray_notes_add (
    notes, FRAY_WHY_DETAIL, NULL,
    g_strdup (_ ("This is one side’s view, and formulas would give away what is hidden from it.")));
  fray_notes_add (notes, FRAY_WHY_SEE_ALL, NULL, g_strdup (_ ("View Everything, With Formulas")));
}

/* The modifiers that the trace gives from the moment @first on, for this stat. Returns how many notes. */
static guint
add_modifiers (GArray *notes, const FrayTimeline *timeline, guint first, const char *target, const char *stat)
{
  const FrayTrace *trace = timeline->run->trace;
  guint count = notes->len;

  for (guint i = first; i < trace->moments->len; i++) {
    const FrayMoment *moment = fray_timeline_moment (timeline, i);
    if (moment->kind != FRAY_MOMENT_MODIFIER || !moment->flag)
      break;
    if (g_strcmp0 (moment->name, stat) == 0 &&
        g_strcmp0 (g_array_index (trace->lifelines, FrayLifeline, moment->lifeline).id, target) == 0)
      fray_why_add_modifier (notes, timeline, moment);
  }
  return notes->len - count;
}

/* Adds @format, filled with what the pack has at @list.@id.@key, if it has anything. */
static gboolean
add_from_pack (GArray *notes, const FrayTimeline *timeline, const char *format, const char *list,
               const char *id, const char *key)
{
  g_autofree char *place = g_strjoin (".", list, id ? id : "", key, NULL);
  FrayValue *value = fray_path_get (fray_rules_get_tree (timeline->run->rules), place);

  if (!value)
    return FALSE;
  g_autofree char *shown = fray_words_value (fray_state_at (timeline->replay, 0), NULL, value);
  g_autoptr (GString) text = g_string_new (format);
  g_string_replace (text, "%s", fray_value_string (value) ? fray_value_string (value) : shown, 1);
  fray_notes_add (notes, FRAY_WHY_DETAIL, g_intern_string (place), g_strdup (text->str));
  return TRUE;
}

/* The same for the value of @stat at @key. If @stat is a part, such as "save[dex]", this adds what a map
 * there gives to that part. */
static gboolean
add_stat_from_pack (GArray *notes, const FrayTimeline *timeline, const char *format, const char *list,
                    const char *id, const char *key, const char *stat)
{
  g_autofree char *place = g_strjoin (".", list, id ? id : "", key, NULL);
  FrayValue *value = fray_path_get (fray_rules_get_tree (timeline->run->rules), place);

  if (fray_value_kind (value) != FRAY_VALUE_MAP)
    return add_from_pack (notes, timeline, format, list, id, key);
  g_autofree char *keys = fray_stat_id_to_path (stat);
  g_autofree char *part = g_strconcat (key, strchr (keys, '.'), NULL);
  return add_from_pack (notes, timeline, format, list, id, part);
}

/* Adds the formula @key of @stat, with the values that it had for @target at the result @seq. A @seq of 0
 * means the first time that it was worked out. If the trace has no such values, it adds the formula's text in
 * @format. */
static gboolean
add_stat_formula (GArray *notes, const FrayTimeline *timeline, const char *format, const char *target,
                  const char *stat, const char *key, guint seq)
{
  const GArray *stat_traces = timeline->run->trace->stat_traces->moments;
  g_autofree char *row = g_strndup (stat, strcspn (stat, "["));
  g_autofree char *place = g_strjoin (".", "stats", row, key, NULL);
  guint found = FRAY_NO_INDEX;

  for (guint i = 0; i < stat_traces->len; i++) {
    const FrayMoment *head = &g_array_index (stat_traces, FrayMoment, i);
    if (head->kind != FRAY_MOMENT_CALL)
      continue;
    if ((seq > 0 && head->seq > seq) || (seq == 0 && found != FRAY_NO_INDEX))
      break;
    if ((seq == 0 || head->seq + head->flag == seq) && g_strcmp0 (head->text, target) == 0 &&
        g_str_equal (head->place, place) && g_strcmp0 (head->owner, stat) == 0)
      found = i;
    i = head->index;
  }
  return (found != FRAY_NO_INDEX && fray_why_add_stat_trace (notes, timeline, found) > 0) ||
         add_from_pack (notes, timeline, format, "stats", row, key);
}

/* The pool whose maximum @id is, or else @id. */
static const char *
find_stat (const FrayReplay *replay, const char *id)
{
  gboolean is_maximum = g_str_has_prefix (id, "max_") && !fray_replay_look_up (replay, "stats", id);
  return is_maximum ? id + strlen ("max_") : id;
}

/* The seq of the “become” of the same step that the change at @seq is a part of, or 0. */
static guint
find_become (const FrayTimeline *timeline, guint seq)
{
  guint line = fray_timeline_moment (timeline, fray_why_find_result (timeline, seq))->link;

  while (--seq > 0) {
    const FrayMoment *moment = fray_timeline_moment (timeline, fray_why_find_result (timeline, seq));
    if (!moment || moment->link != line)
      break;
    if (g_strcmp0 (fray_value_get_string (fray_replay_result (timeline->replay, seq)->value, "type"),
                   "become") == 0)
      return seq;
  }
  return 0;
}

/* A stat's limits and rounding may leave it elsewhere than the amount would. */
static void
add_limit (GArray *notes, const FrayResult *result)
{
  double amount = 0, before = 0, after = 0;
  char wanted[G_ASCII_DTOSTR_BUF_SIZE], got[G_ASCII_DTOSTR_BUF_SIZE];

  if (!fray_value_to_number (fray_value_get (result->value, "amount"), &amount) ||
      !fray_value_to_number (fray_value_get (result->value, "before"), &before) ||
      !fray_value_to_number (fray_value_get (result->value, "after"), &after))
    return;
  fray_number_show (before + (result->type == FRAY_RESULT_DAMAGE ? -amount : amount), wanted);
  if (!g_str_equal (wanted, fray_number_show (after, got)))
    fray_notes_add (
      notes, FRAY_WHY_DETAIL, NULL,
      g_strdup_printf (_ ("It would be %s; the stat’s limits and rounding make it %s"), wanted, got));
}

static void
add_result (GArray *notes, const FrayTimeline *timeline, guint seq)
{
  const FrayResult *result = fray_replay_result (timeline->replay, seq);
  const char *stat = fray_value_get_string (result->value, "stat");
  guint moment = fray_why_find_result (timeline, seq);

  if (fray_value_get_bool (result->value, "edited")) {
    fray_notes_add (notes, FRAY_WHY_DETAIL, NULL,
                    g_strdup (_ ("It was set by hand in a fork, and not by a rule")));
    return;
  }
  if (moment == FRAY_NO_INDEX) {
    add_limit (notes, result);
    if (fray_log_heads (fray_replay_action (timeline->replay, result->action)))
      fray_notes_add (notes, FRAY_WHY_DETAIL, NULL, fray_words_action (timeline->replay, result->action));
    add_no_trace (notes, timeline);
    return;
  }
  const char *target = fray_value_get_string (result->value, "target");
  guint modifiers = add_modifiers (notes, timeline, moment + 1, target, stat);
  if (result->type == FRAY_RESULT_MODIFIED) {
    if (!add_stat_formula (notes, timeline, _ ("It is derived: %s"), target, stat, "formula", seq) &&
        modifiers == 0)
      fray_notes_add (notes, FRAY_WHY_DETAIL, NULL,
                      g_strdup (_ ("No modifier applies any more, so it is back at its base")));
    return;
  }
  if (modifiers == 0)
    add_limit (notes, result);

  guint become = stat ? find_become (timeline, seq) : 0;
  if (become > 0) {
    add_stat_formula (notes, timeline, _ ("On entry it becomes %s"), target,
                      find_stat (timeline->replay, stat), "entry", become);
    add_stat_formula (notes, timeline, _ ("It starts at %s"), target, stat, "start", become);
  }

  guint line = fray_timeline_moment (timeline, moment)->link, count = notes->len;
  fray_why_add_formulas (notes, timeline, moment);
  const char *place = line == FRAY_NO_INDEX ? NULL : fray_timeline_moment (timeline, line)->place;
  const char *first = count < notes->len ? g_array_index (notes, FrayWhyNote, count).place : NULL;
  /* The step that wrote it is named even if it has no formula to tell. */
  if (place && !(first && g_str_has_prefix (first, place)))
    g_array_insert_vals (
      notes, count,
      &(FrayWhyNote){ FRAY_WHY_STEP, fray_why_name_step (timeline, line), place, FRAY_NO_INDEX }, 1);
}

static guint
find_refusal (const FrayTimeline *timeline, guint question, guint option)
{
  while (question > 0 && fray_timeline_moment (timeline, question)->kind != FRAY_MOMENT_OFFER_END)
    question--;
  for (guint i = fray_timeline_moment (timeline, question)->index; i < question; i++)
    if (fray_timeline_moment (timeline, i)->kind == FRAY_MOMENT_REFUSAL &&
        fray_timeline_moment (timeline, i)->index == option)
      return i;
  return FRAY_NO_INDEX;
}

static gboolean
stands_for (const FrayRunOption *option, const char *id)
{
  return !id || g_str_equal (option->id, id) || g_str_equal (option->subject, id) ||
         g_strcmp0 (option->target, id) == 0;
}

static void
add_refusals (GArray *notes, const FrayTimeline *timeline, const FrayBeat *beat, const char *id)
{
  const FrayMoment *asked = fray_timeline_moment (timeline, beat->moment);
  const char *viewer = fray_value_get_string (timeline->replay->root, "viewer");
  guint number = beat->question == FRAY_NO_INDEX ? asked->index : beat->question;
  guint n_listed = 0;
  const FrayRunQuestion *question =
    number < timeline->run->questions->len ? timeline->run->questions->pdata[number] : NULL;

  /* Another side's options tell what it holds. */
  if (!question ||
      (fray_value_get (timeline->replay->root, "viewer") && g_strcmp0 (viewer, question->side) != 0))
    return;
  for (guint i = 0; i < question->options->len && n_listed < MAX_REFUSALS; i++) {
    const FrayRunOption *option = &g_array_index (question->options, FrayRunOption, i);
    if (!option->refusal || !stands_for (option, id))
      continue;
    g_autofree char *target = fray_words_target (fray_state_at (timeline->replay, beat->seq), option->target);
    g_autofree char *name = g_strjoin (" → ", option->label, *target ? target : NULL, NULL);
    guint moment =
      fray_timeline_shows_trace (timeline) ? find_refusal (timeline, beat->moment, i) : FRAY_NO_INDEX;

    fray_notes_add (notes, FRAY_WHY_HEADING, NULL,
                    g_strdup_printf (_ ("%s is refused: %s"), name,
                                     *option->refusal ? option->refusal : _ ("Not allowed now")));
    if (moment != FRAY_NO_INDEX)
      fray_why_add_refusal (notes, timeline, moment);
    n_listed++;
  }
  if (n_listed > 0 && !fray_timeline_shows_trace (timeline))
    add_no_trace (notes, timeline);
}

static void
add_outcome (GArray *notes, const FrayTimeline *timeline, guint index)
{
  FrayValue *ranking = fray_value_get (fray_value_get (timeline->replay->root, "outcome"), "ranking");

  fray_notes_add (notes, FRAY_WHY_HEADING, NULL, fray_timeline_label (timeline, index));
  if (!fray_timeline_shows_trace (timeline)) {
    add_no_trace (notes, timeline);
    return;
  }
  guint last = timeline->run->trace->moments->len - 1;
  fray_why_add_formulas (notes, timeline, last);
  for (guint i = 0; ranking && i < last; i++) {
    const FrayMoment *moment = fray_timeline_moment (timeline, i);
    if (moment->kind != FRAY_MOMENT_RANK || moment->index >= MAX_RANKS)
      continue;
    fray_notes_add (notes, FRAY_WHY_HEADING, NULL,
                    fray_words_rank (timeline->replay, fray_value_at (ranking, moment->index)));
    fray_why_add_formulas (notes, timeline, i);
  }
}

static gboolean
is_question (const FrayBeat *beat)
{
  return beat->question != FRAY_NO_INDEX || beat->kind == FRAY_BEAT_CONSULT;
}

/* Leads from a result to the start of its action, if the computer chose that. */
static void
add_link_to_choice (GArray *notes, const FrayTimeline *timeline, guint index)
{
  guint action = fray_timeline_beat (timeline, index)->action;

  if (action == FRAY_NO_INDEX || fray_why_has_choice (timeline, index))
    return;

  guint first = index;
  while (first > 0 && fray_timeline_beat (timeline, first - 1)->action != FRAY_NO_INDEX &&
         fray_timeline_beat (timeline, first - 1)->action >= action)
    first--;
  if (fray_why_has_choice (timeline, first))
    fray_notes_add (notes, FRAY_WHY_HEADING, NULL, g_strdup (_ ("Why the computer chose this…")))->beat =
      first;
}

GArray *
fray_why_explain (const FrayTimeline *timeline, guint index)
{
  index = find_subject (timeline, index);
  const FrayBeat *beat = fray_timeline_beat (timeline, index);
  GArray *notes = fray_notes_new ();

  if (is_question (beat)) {
    add_refusals (notes, timeline, beat, NULL);
  } else if (beat->kind == FRAY_BEAT_END) {
    add_outcome (notes, timeline, index);
  } else if (beat->kind == FRAY_BEAT_RESULT) {
    fray_notes_add (notes, FRAY_WHY_HEADING, NULL,
                    fray_words_result (timeline->replay, beat->seq - beat->count + 1, beat->count));
    add_result (notes, timeline, beat->seq);
    add_link_to_choice (notes, timeline, index);
  } else if (beat->kind == FRAY_BEAT_ACTION && fray_value_get (timeline->replay->root, "viewer")) {
    add_no_trace (notes, timeline);
  } else if (beat->moment != FRAY_NO_INDEX && fray_timeline_shows_trace (timeline) &&
             beat->kind >= FRAY_BEAT_FAILURE && beat->kind != FRAY_BEAT_ANSWER) {
    const FrayMoment *moment = fray_timeline_moment (timeline, beat->moment);
    g_autofree char *label = fray_timeline_label (timeline, index);
    g_autofree char *call =
      beat->kind == FRAY_BEAT_RETURN ? fray_timeline_label (timeline, beat->parent) : NULL;

    fray_notes_add (notes, FRAY_WHY_HEADING, NULL,
                    call ? g_strdup_printf ("%s = %s", call, label) : g_strdup (label));
    if (moment->kind != FRAY_MOMENT_ANSWER)
      fray_why_add_formulas (notes, timeline, beat->moment);
  }
  return notes;
}

/* The seq of the last result up to @seq that changed the stat, item or effect @id of @target; or 0. */
static guint
find_change (const FrayReplay *replay, guint seq, const char *target, const char *id)
{
  static const char *const keys[] = { "stat", "item", "effect" };

  for (; seq > 0; seq--) {
    const FrayResult *result = fray_replay_result (replay, seq);
    if (result->type == FRAY_RESULT_REVEAL ||
        g_strcmp0 (fray_value_get_string (result->value, "target"), target) != 0)
      continue;
    for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
      if (g_strcmp0 (fray_value_get_string (result->value, keys[i]), id) == 0)
        return seq;
  }
  return 0;
}

/* Names the curve that the row @stat follows for a fighter that has this @look. */
static void
add_growth (GArray *notes, const FrayTimeline *timeline, FrayValue *look, const char *stat)
{
  FrayValue *pack = fray_rules_get_tree (timeline->run->rules);
  const char *template = fray_value_get_string (look, "template");
  g_autofree char *own = g_strjoin (".", "fighters", template ? template : "", "growth", stat, NULL);
  g_autofree char *usual = g_strjoin (".", "stats", stat, "growth", NULL);
  const char *place = fray_path_get (pack, own) ? own : usual;
  FrayValue *curve = fray_path_get (pack, place);
  double level = fray_value_get_number (look, "level", 1);

  if (!curve)
    return;
  fray_notes_add (notes, FRAY_WHY_DETAIL, g_intern_string (place),
                  fray_value_string (curve)
                    ? g_strdup_printf (_ ("It grows to level %g by %s"), level, fray_value_string (curve))
                    : g_strdup_printf (_ ("It grows to level %g along its curve"), level));
}

static void
add_entry (GArray *notes, const FrayTimeline *timeline, const FrayEntity *entity, const char *id)
{
  FrayState state = fray_state_at (timeline->replay, entity->born);
  FrayValue *value = fray_state_stat (state, entity, id);
  g_autofree char *who = fray_words_target (state, entity->id);
  g_autofree char *name =
    value ? fray_words_stat (state.replay, id) : g_strdup (fray_replay_name (state.replay, "items", id));
  FrayValue *value_or_count =
    value ? value : fray_state_read (state, fray_track_find (entity->items, id), NULL);
  g_autofree char *shown = fray_words_value (state, id, value_or_count);
  const char *stat = find_stat (state.replay, id);
  g_autofree char *row = g_strndup (stat, strcspn (stat, "["));
  g_autofree char *key = g_strconcat ("stats.", row, NULL);
  g_autofree char *maximum = g_strconcat ("max_", stat, NULL);

  fray_notes_add (notes, FRAY_WHY_HEADING, NULL,
                  g_strdup_printf (_ ("%s began with %s %s"), who, name, shown));
  if (!fray_timeline_shows_trace (timeline)) {
    /* If a change is listed above, its notes already say that there is no trace. */
    if (notes->len == 1)
      add_no_trace (notes, timeline);
    return;
  }
  if (!add_stat_from_pack (
        notes, timeline, _ ("Its template gives %s"), "fighters",
        fray_value_get_string (fray_state_get (state, entity, FRAY_ASPECT_LOOK), "template"), key, stat))
    add_stat_from_pack (notes, timeline, _ ("The stat’s default is %s"), "stats", row, "default", stat);
  add_growth (notes, timeline, fray_state_get (state, entity, FRAY_ASPECT_LOOK), row);
  add_stat_formula (notes, timeline, _ ("On entry it becomes %s"), entity->id, stat, "entry", 0);
  add_stat_formula (notes, timeline, _ ("It is derived: %s"), entity->id, stat, "formula", 0);
  add_modifiers (notes, timeline, 0, entity->id, stat);
  add_modifiers (notes, timeline, 0, entity->id, maximum);
  if (stat == id)
    add_stat_formula (notes, timeline, _ ("It starts at %s"), entity->id, stat, "start", 0);
}

static void
add_change (GArray *notes, const FrayTimeline *timeline, FrayWhyNoteKind kind, guint seq)
{
  g_autofree char *change = fray_words_result (timeline->replay, seq, 1);
  g_autofree char *round = fray_words_round (
    fray_replay_round_of (timeline->replay, fray_replay_result (timeline->replay, seq)->action));

  fray_notes_add (notes, kind, NULL, g_strdup_printf ("%s · %s", round, change))->beat =
    fray_timeline_find_seq (timeline, seq);
}

GArray *
fray_why_explain_one (const FrayTimeline *timeline, guint index, const char *target, const char *id)
{
  const FrayBeat *beat = fray_timeline_beat (timeline, index);
  const FrayEntity *entity = fray_replay_target (timeline->replay, target);
  guint seq = entity ? find_change (timeline->replay, beat->seq, target, id) : 0;
  GArray *notes = fray_notes_new ();

  if (!target && is_question (beat))
    add_refusals (notes, timeline, beat, id);
  if (seq > 0) {
    add_change (notes, timeline, FRAY_WHY_HEADING, seq);
    add_result (notes, timeline, seq);
    seq = find_change (timeline->replay, seq - 1, target, id);
  }
  if (seq > 0)
    fray_notes_add (notes, FRAY_WHY_HEADING, NULL, g_strdup (_ ("Before that")));
  for (guint i = 0; seq > 0 && i < MAX_EARLIER; i++) {
    add_change (notes, timeline, FRAY_WHY_DETAIL, seq);
    seq = find_change (timeline->replay, seq - 1, target, id);
  }
  if (entity && (fray_state_stat (fray_state_at (timeline->replay, entity->born), entity, id) ||
                 fray_track_find (entity->items, id)))
    add_entry (notes, timeline, entity, id);
  return notes;
}
