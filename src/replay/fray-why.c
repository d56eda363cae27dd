#include "replay/fray-why.h"

#include "replay/fray-words.h"

#include <glib/gi18n.h>

#define MAX_FORMULAS 6
#define MAX_DETAILS 24
#define MAX_MOMENTS 20000 /* How far back a rule's own work is looked for. */

static void
clear_note (gpointer data)
{
  g_free (((FrayNote *) data)->text);
}

static GArray *
new_notes (void)
{
  GArray *notes = g_array_new (FALSE, FALSE, sizeof (FrayNote));
  g_array_set_clear_func (notes, clear_note);
  return notes;
}

/* Takes @text. */
static FrayNote *
add_note (GArray *notes, FrayNoteKind kind, const char *place, char *text)
{
  FrayNote note = { kind, text, place, FRAY_NONE };

  g_array_append_val (notes, note);
  return &g_array_index (notes, FrayNote, notes->len - 1);
}

guint
fray_why_frame (const FrayTimeline *timeline, guint index)
{
  while (index != FRAY_NONE && fray_timeline_beat (timeline, index)->kind != FRAY_BEAT_CALL)
    index = fray_timeline_beat (timeline, index)->parent;
  return index;
}

static gboolean
ends_formula (const FrayMoment *moment)
{
  return moment->kind == FRAY_MOMENT_VALUE && moment->flag;
}

/* The next moment of the same rule, passing over the calls that it makes; NULL where the rule ends. */
static const FrayMoment *
next_own (const FrayTimeline *timeline, const FrayMoment *moment, int direction, guint *budget)
{
  const FrayMoment *first = fray_timeline_moment (timeline, 0);
  const FrayMoment *limit = direction > 0 ? first + timeline->run->trace->moments->len - 1 : first;
  int depth = 0;

  while (moment != limit && *budget > 0) {
    moment += direction;
    --*budget;
    if (moment->kind == FRAY_MOMENT_CALL || moment->kind == FRAY_MOMENT_OFFER)
      depth += direction;
    else if (moment->kind == FRAY_MOMENT_RETURN || moment->kind == FRAY_MOMENT_OFFER_END)
      depth -= direction;
    else if (depth == 0)
      return moment;
    if (depth < 0)
      break;
  }
  return NULL;
}

static gboolean
is_part_of (const FrayMoment *part, const FrayMoment *whole)
{
  return part->kind == FRAY_MOMENT_VALUE && g_strcmp0 (part->name, whole->name) == 0 &&
         part->start < part->end && part->end <= strlen (whole->name);
}

/* Whether a part is a name such as `to.defence`, as against a calculation. */
static gboolean
is_name (const FrayMoment *part)
{
  return strcspn (part->name + part->start, " ()[]+-*/^<>=,%") >= (gsize) (part->end - part->start);
}

/* The formula with each name replaced by its value. A name that had several, as in a filter, stays. */
static char *
fill_in (const FrayMoment *whole, const GPtrArray *parts)
{
  GString *text = g_string_new (NULL);

  for (guint at = 0; whole->name[at];) {
    const FrayMoment *longest = NULL;
    gboolean varies = FALSE;

    for (guint i = 0; i < parts->len; i++) {
      const FrayMoment *part = parts->pdata[i];
      if (!is_part_of (part, whole) || part->start != at || !is_name (part) ||
          (longest && part->end < longest->end))
        continue;
      varies = longest && part->end == longest->end && (varies || g_strcmp0 (part->text, longest->text) != 0);
      longest = part;
    }
    guint end = longest ? longest->end : at + 1;
    if (longest && !varies)
      g_string_append (text, longest->text);
    else
      g_string_append_len (text, whole->name + at, end - at);
    at = end;
  }
  return g_string_free (text, FALSE);
}

static char *
tell_part (const FrayMoment *part, const FrayMoment *whole)
{
  if (part->kind == FRAY_MOMENT_ROLL)
    return g_strdup_printf (part->flag ? _ ("roll %s: %s (forced)") : _ ("roll %s: %s"), part->name,
                            part->text);
  if (part->kind == FRAY_MOMENT_MODIFIER)
    return part->owner ? g_strdup_printf (_ ("%s %s, from %s"), part->name, part->text, part->owner)
                       : g_strdup_printf ("%s %s", part->name, part->text);
  if (!is_part_of (part, whole) || is_name (part))
    return NULL;
  return g_strdup_printf ("%.*s = %s", part->end - part->start, part->name + part->start, part->text);
}

/* @parts are latest first. */
static void
explain_formula (GArray *notes, const FrayMoment *whole, const GPtrArray *parts)
{
  g_autofree char *filled = fill_in (whole, parts);
  guint details = 0;

  if (g_str_equal (filled, whole->name) || g_strcmp0 (filled, whole->text) == 0) {
    add_note (notes, FRAY_NOTE_FORMULA, whole->place, g_strdup_printf ("%s = %s", whole->name, whole->text));
  } else {
    add_note (notes, FRAY_NOTE_FORMULA, whole->place,
              g_strdup_printf ("%s\n= %s\n= %s", whole->name, filled, whole->text));
  }
  for (guint i = parts->len; i > 0 && details < MAX_DETAILS; i--) {
    const FrayMoment *part = parts->pdata[i - 1];
    char *text = tell_part (part, whole);
    if (text) {
      add_note (notes, FRAY_NOTE_DETAIL, part->place ? part->place : whole->place, text);
      details++;
    }
  }
}

/* A formula that only names a fighter, or is a plain number, explains nothing. */
static gboolean
is_telling (const FrayMoment *whole, const GPtrArray *parts)
{
  if (!whole->text || g_strcmp0 (whole->name, whole->text) == 0)
    return FALSE;
  return parts->len > 0 || strpbrk (whole->name, " (-") ||
         g_ascii_isdigit (whole->text[whole->text[0] == '-']);
}

GArray *
fray_why_explain (const FrayTimeline *timeline, guint index)
{
  const FrayBeat *beat = fray_timeline_beat (timeline, index);
  const FrayMoment *moment =
    timeline->detail == FRAY_DETAIL_CALLS ? fray_timeline_moment (timeline, beat->moment) : NULL;
  GArray *notes = new_notes ();
  guint budget = MAX_MOMENTS;
  guint formulas = 0;

  /* A roll happens in the middle of the formula that asks for it. */
  while (beat->kind == FRAY_BEAT_ROLL && moment && !ends_formula (moment))
    moment = next_own (timeline, moment, 1, &budget);
  while (moment && formulas < MAX_FORMULAS) {
    const FrayMoment *whole = moment;
    g_autoptr (GPtrArray) parts = g_ptr_array_new ();

    for (moment = next_own (timeline, moment, -1, &budget); moment && !ends_formula (moment);
         moment = next_own (timeline, moment, -1, &budget))
      if (moment->kind == FRAY_MOMENT_VALUE || moment->kind == FRAY_MOMENT_MODIFIER ||
          moment->kind == FRAY_MOMENT_ROLL)
        g_ptr_array_add (parts, (gpointer) moment);
    if (ends_formula (whole) && is_telling (whole, parts)) {
      explain_formula (notes, whole, parts);
      formulas++;
    }
  }
  return notes;
}

static void
add_change (GArray *notes, const FrayTimeline *timeline, guint index)
{
  guint seq = fray_timeline_beat (timeline, index)->seq;

  if (seq == 0)
    return;
  guint writer = fray_timeline_find_seq (timeline, seq);
  const FrayBeat *beat = fray_timeline_beat (timeline, writer);
  if (beat->kind != FRAY_BEAT_RESULT)
    return;
  add_note (notes, FRAY_NOTE_HEADING, NULL, g_strdup (_ ("Last change")));
  add_note (notes, FRAY_NOTE_DETAIL, NULL,
            fray_words_result (timeline->replay, beat->seq - beat->count + 1, beat->count))
    ->beat = writer;
  if (beat->parent != FRAY_NONE) {
    g_autofree char *label = fray_timeline_label (timeline, beat->parent);
    add_note (notes, FRAY_NOTE_DETAIL, NULL, g_strdup_printf (_ ("Written by %s"), label))->beat =
      beat->parent;
  }
}

static void
add_stack (GArray *notes, const FrayTimeline *timeline, guint index)
{
  const FrayBeat *beat = fray_timeline_beat (timeline, index);
  guint call = fray_beat_opens (beat) ? index : beat->parent;

  if (call != FRAY_NONE)
    add_note (notes, FRAY_NOTE_HEADING, NULL, g_strdup (_ ("Call stack")));
  for (; call != FRAY_NONE; call = fray_timeline_beat (timeline, call)->parent)
    add_note (notes, FRAY_NOTE_DETAIL, NULL, fray_timeline_label (timeline, call))->beat = call;
}

/* Takes @name and @value. */
static void
add_pair (GString *text, char *name, char *value)
{
  g_string_append_printf (text, "%s%s %s", text->len > 0 ? " · " : "", name, value);
  g_free (name);
  g_free (value);
}

static void
add_entity (GArray *notes, FrayState state, const FrayEntity *entity)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < entity->stats->len; i++) {
    const FrayTrack *track = entity->stats->pdata[i];
    FrayValue *value = fray_state_read (state, track, NULL);
    if (value)
      add_pair (text, fray_words_stat (state.replay, track->id), fray_words_value (state, track->id, value));
  }
  for (guint i = 0; i < entity->items->len; i++) {
    const FrayTrack *track = entity->items->pdata[i];
    add_pair (text, g_strdup (fray_replay_name (state.replay, "items", track->id)),
              fray_words_value (state, NULL, fray_state_read (state, track, NULL)));
  }
  FRAY_VALUE_EACH (effect, fray_state_get (state, entity, FRAY_ASPECT_EFFECTS))
    add_pair (text, g_strdup ("+"), fray_words_effect (state, effect));
  FRAY_VALUE_EACH (card, fray_state_get (state, entity, FRAY_ASPECT_CARDS)) {
    g_autofree char *name = fray_words_target (state, fray_value_string (card));
    g_string_append_printf (text, "%s%s", card_index > 0 ? " · " : "", name);
  }
  if (text->len == 0 || entity->born > state.seq)
    return;
  add_note (notes, FRAY_NOTE_HEADING, NULL,
            entity->kind == FRAY_ENTITY_ZONE ? fray_words_zone (state, entity->id)
                                             : fray_words_target (state, entity->id));
  add_note (notes, FRAY_NOTE_DETAIL, NULL, g_strdup (text->str));
}

GArray *
fray_why_state (const FrayTimeline *timeline, guint index)
{
  static const FrayEntityKind kinds[] = { FRAY_ENTITY_FIGHTER, FRAY_ENTITY_SIDE, FRAY_ENTITY_BATTLE,
                                          FRAY_ENTITY_OTHER, FRAY_ENTITY_ZONE };
  FrayState state = fray_state_at (timeline->replay, fray_timeline_beat (timeline, index)->seq);
  GArray *notes = new_notes ();

  add_change (notes, timeline, index);
  add_stack (notes, timeline, index);
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++) {
    const GPtrArray *entities = fray_replay_entities (timeline->replay, kinds[i]);
    for (guint j = 0; j < entities->len; j++)
      add_entity (notes, state, entities->pdata[j]);
  }
  return notes;
}

static int
compare_dealt (gconstpointer a, gconstpointer b, gpointer data)
{
  const FrayState *state = data;
  double first =
    fray_value_number (fray_state_get (*state, *(const FrayEntity *const *) a, FRAY_ASPECT_DEALT), 0);
  double second =
    fray_value_number (fray_state_get (*state, *(const FrayEntity *const *) b, FRAY_ASPECT_DEALT), 0);

  return (first < second) - (first > second);
}

GArray *
fray_why_totals (const FrayTimeline *timeline, guint index)
{
  FrayState state = fray_state_at (timeline->replay, fray_timeline_beat (timeline, index)->seq);
  const GPtrArray *all = fray_replay_entities (timeline->replay, FRAY_ENTITY_FIGHTER);
  g_autoptr (GPtrArray) fighters = g_ptr_array_new ();
  GArray *notes = new_notes ();

  for (guint i = 0; i < all->len; i++)
    if (((const FrayEntity *) all->pdata[i])->born <= state.seq)
      g_ptr_array_add (fighters, all->pdata[i]);
  g_ptr_array_sort_with_data (fighters, compare_dealt, &state);
  for (guint i = 0; i < fighters->len; i++) {
    const FrayEntity *fighter = fighters->pdata[i];
    g_autofree char *name = fray_words_target (state, fighter->id);
    char totals[3][G_ASCII_DTOSTR_BUF_SIZE];

    for (guint j = 0; j < G_N_ELEMENTS (totals); j++)
      fray_number_show (fray_value_number (fray_state_get (state, fighter, FRAY_ASPECT_DEALT + j), 0),
                        totals[j]);
    add_note (
      notes, FRAY_NOTE_DETAIL, NULL,
      g_strdup_printf (_ ("%s: dealt %s, took %s, healed %s"), name, totals[0], totals[1], totals[2]));
  }
  return notes;
}
