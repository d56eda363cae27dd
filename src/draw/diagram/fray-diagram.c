/* Which beats have rows, and which lifelines have columns. */
#include "draw/diagram/fray-diagram.h"

#define MIN_COLUMN 58
#define STEADY_COLUMN 66
#define STEADY_REACH 200 /* Rows either way. */

struct FrayDiagram {
  FrayTimeline *timeline;
  GArray *rows;        /* Of guint: beats, rising. */
  GHashTable *toggled; /* The beats that are not folded as they began. */
  GHashTable *hidden;  /* Lifelines. */
};

static gboolean
is_question (const FrayBeat *beat)
{
  return beat->kind == FRAY_BEAT_ASK || beat->kind == FRAY_BEAT_CONSULT;
}

gboolean
fray_diagram_can_fold (const FrayDiagram *diagram, guint index)
{
  const FrayBeat *beat = fray_timeline_beat (diagram->timeline, index);

  if (is_question (beat))
    return beat->checks > 0;
  if (beat->idle)
    return beat->end > index;
  /* A call that holds only its return has nothing to hide, and one that spans rounds would hide too much. */
  return fray_beat_opens (beat) && beat->end > index + 1 &&
         fray_timeline_beat (diagram->timeline, beat->end)->round == beat->round;
}

gboolean
fray_diagram_is_folded (const FrayDiagram *diagram, guint index)
{
  const FrayBeat *beat = fray_timeline_beat (diagram->timeline, index);
  gboolean starts_folded = is_question (beat) || beat->idle;
  gboolean is_toggled = g_hash_table_contains (diagram->toggled, GUINT_TO_POINTER (index));

  return starts_folded != is_toggled;
}

static guint
skip_checks (const FrayTimeline *timeline, guint index)
{
  while (index + 1 < timeline->beats->len && fray_timeline_beat (timeline, index)->offered)
    index++;
  return index;
}

static gboolean
is_hidden (const FrayDiagram *diagram, const FrayBeat *beat)
{
  return !fray_beat_is_divider (beat) &&
         (g_hash_table_contains (diagram->hidden, GUINT_TO_POINTER (beat->from)) ||
          g_hash_table_contains (diagram->hidden, GUINT_TO_POINTER (beat->to)));
}

static void
list_rows (FrayDiagram *diagram)
{
  const FrayTimeline *timeline = diagram->timeline;
  gboolean any_toggled = g_hash_table_size (diagram->toggled) > 0;

  g_array_set_size (diagram->rows, 0);
  for (guint i = 0; i < timeline->beats->len; i++) {
    const FrayBeat *beat = fray_timeline_beat (timeline, i);

    if (beat->offered && !beat[-1].offered && fray_diagram_is_folded (diagram, skip_checks (timeline, i))) {
      i = skip_checks (timeline, i);
      beat = fray_timeline_beat (timeline, i);
    }
    if (fray_diagram_count_hidden (diagram) == 0 || !is_hidden (diagram, beat))
      g_array_append_val (diagram->rows, i);
    if ((any_toggled || beat->idle) && !is_question (beat) && fray_diagram_is_folded (diagram, i))
      i = beat->end;
  }
}

FrayDiagram *
fray_diagram_new (FrayTimeline *timeline)
{
  FrayDiagram *diagram = g_new0 (FrayDiagram, 1);

  diagram->timeline = fray_timeline_ref (timeline);
  diagram->rows = g_array_new (FALSE, FALSE, sizeof (guint));
  diagram->toggled = g_hash_table_new (NULL, NULL);
  diagram->hidden = g_hash_table_new (NULL, NULL);
  list_rows (diagram);
  return diagram;
}

static void
add_to_set (gpointer key, gpointer value, gpointer set)
{
  g_hash_table_add (set, key);
}

FrayDiagram *
fray_diagram_copy (const FrayDiagram *diagram)
{
  FrayDiagram *copy = fray_diagram_new (diagram->timeline);

  g_hash_table_foreach (diagram->toggled, add_to_set, copy->toggled);
  g_hash_table_foreach (diagram->hidden, add_to_set, copy->hidden);
  list_rows (copy);
  return copy;
}

void
fray_diagram_free (FrayDiagram *diagram)
{
  g_hash_table_unref (diagram->toggled);
  g_hash_table_unref (diagram->hidden);
  g_array_unref (diagram->rows);
  fray_timeline_unref (diagram->timeline);
  g_free (diagram);
}

FrayTimeline *
fray_diagram_get_timeline (const FrayDiagram *diagram)
{
  return diagram->timeline;
}

guint
fray_diagram_count_rows (const FrayDiagram *diagram)
{
  return diagram->rows->len;
}

guint
fray_diagram_beat_at (const FrayDiagram *diagram, guint row)
{
  return g_array_index (diagram->rows, guint, row);
}

static const FrayBeat *
beat_on (const FrayDiagram *diagram, guint row)
{
  return fray_timeline_beat (diagram->timeline, fray_diagram_beat_at (diagram, row));
}

guint
fray_diagram_row_of (const FrayDiagram *diagram, guint beat)
{
  guint low = 0;

  for (guint high = diagram->rows->len; low + 1 < high;) {
    guint middle = (low + high) / 2;
    if (fray_diagram_beat_at (diagram, middle) <= beat)
      low = middle;
    else
      high = middle;
  }
  /* The checks of a folded question come before it, and share its row. */
  if (fray_diagram_beat_at (diagram, low) < beat && low + 1 < diagram->rows->len &&
      beat + beat_on (diagram, low + 1)->checks >= fray_diagram_beat_at (diagram, low + 1) &&
      fray_diagram_is_folded (diagram, fray_diagram_beat_at (diagram, low + 1)))
    return low + 1;
  return low;
}

guint
fray_diagram_find_round (const FrayDiagram *diagram, guint round)
{
  guint row = fray_diagram_row_of (
    diagram, MIN (fray_timeline_find_round (diagram->timeline, round), diagram->timeline->beats->len - 1));

  return row + (beat_on (diagram, row)->round < round);
}

static gboolean
mark_folded (FrayDiagram *diagram, guint beat, gboolean folded)
{
  if (!fray_diagram_can_fold (diagram, beat) || fray_diagram_is_folded (diagram, beat) == folded)
    return FALSE;
  if (!g_hash_table_remove (diagram->toggled, GUINT_TO_POINTER (beat)))
    g_hash_table_add (diagram->toggled, GUINT_TO_POINTER (beat));
  return TRUE;
}

void
fray_diagram_set_folded (FrayDiagram *diagram, guint beat, gboolean folded)
{
  if (mark_folded (diagram, beat, folded))
    list_rows (diagram);
}

gboolean
fray_diagram_reveal (FrayDiagram *diagram, guint index)
{
  const FrayTimeline *timeline = diagram->timeline;
  const FrayBeat *beat = fray_timeline_beat (timeline, index);
  gboolean opened = beat->offered && mark_folded (diagram, skip_checks (timeline, index), FALSE);

  /* A folded call shows the value that it returns. */
  guint inner =
    beat->kind == FRAY_BEAT_RETURN ? fray_timeline_beat (timeline, beat->parent)->parent : beat->parent;
  for (guint above = inner; above != FRAY_NO_INDEX; above = fray_timeline_beat (timeline, above)->parent)
    if (!is_question (fray_timeline_beat (timeline, above)))
      opened |= mark_folded (diagram, above, FALSE);
  if (opened)
    list_rows (diagram);
  return opened;
}

void
fray_diagram_hide_lifeline (FrayDiagram *diagram, guint lifeline)
{
  if (lifeline == FRAY_NO_INDEX)
    g_hash_table_remove_all (diagram->hidden);
  else if (lifeline != FRAY_BATTLE_LIFELINE)
    g_hash_table_add (diagram->hidden, GUINT_TO_POINTER (lifeline));
  list_rows (diagram);
}

guint
fray_diagram_count_hidden (const FrayDiagram *diagram)
{
  return g_hash_table_size (diagram->hidden);
}

char *
fray_diagram_label (const FrayDiagram *diagram, guint row)
{
  guint index = fray_diagram_beat_at (diagram, row);
  const FrayBeat *beat = beat_on (diagram, row);
  g_autofree char *label = fray_timeline_label (diagram->timeline, index);

  if (beat->kind != FRAY_BEAT_CALL || !fray_diagram_is_folded (diagram, index) ||
      !fray_timeline_returns (diagram->timeline, index))
    return g_steal_pointer (&label);
  g_autofree char *value = fray_timeline_label (diagram->timeline, beat->end);
  return g_strdup_printf ("%s = %s", label, value);
}

char *
fray_diagram_describe (const FrayDiagram *diagram, guint row)
{
  guint index = fray_diagram_beat_at (diagram, row);
  const FrayBeat *beat = beat_on (diagram, row);
  g_autofree char *label = fray_diagram_label (diagram, row);

  if (fray_beat_is_divider (beat))
    return g_steal_pointer (&label);
  g_autofree char *from = fray_timeline_lifeline_name (diagram->timeline, beat->from, index);
  g_autofree char *to = fray_timeline_lifeline_name (diagram->timeline, beat->to, index);
  gboolean returns = beat->kind == FRAY_BEAT_RETURN || beat->kind == FRAY_BEAT_ASK;
  return g_strdup_printf ("%s %s %s: %s", from, returns ? "⇢" : "→", to, label);
}

static void
mark_used (const FrayDiagram *diagram, guint first, guint end, guint8 *used)
{
  for (guint row = first; row < MIN (end, diagram->rows->len); row++) {
    const FrayBeat *beat = beat_on (diagram, row);
    if (!fray_beat_is_divider (beat))
      used[beat->from] = used[beat->to] = TRUE;
  }
}

static GArray *
list_used (const FrayDiagram *diagram, guint8 *used)
{
  /* Those that call come before those that are called. */
  static const FrayLifelineKind order[] = { FRAY_LIFELINE_SCREEN,   FRAY_LIFELINE_BATTLE,
                                            FRAY_LIFELINE_STRATEGY, FRAY_LIFELINE_OTHER,
                                            FRAY_LIFELINE_THING,    FRAY_LIFELINE_FIGHTER,
                                            FRAY_LIFELINE_SIDE };
  const GArray *all = diagram->timeline->lifelines;
  GArray *lifelines = g_array_new (FALSE, FALSE, sizeof (guint));

  used[FRAY_BATTLE_LIFELINE] = TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (order); i++)
    for (guint lifeline = 0; lifeline < all->len; lifeline++)
      if (used[lifeline] && g_array_index (all, FrayLifeline, lifeline).kind == order[i])
        g_array_append_val (lifelines, lifeline);
  return lifelines;
}

GArray *
fray_diagram_lifelines (const FrayDiagram *diagram, guint first, guint count)
{
  g_autofree guint8 *used = g_new0 (guint8, diagram->timeline->lifelines->len);

  mark_used (diagram, first, first + count, used);
  return list_used (diagram, used);
}

GArray *
fray_diagram_steady_lifelines (const FrayDiagram *diagram, guint first, guint count, guint anchor,
                               double width)
{
  g_autofree guint8 *used = g_new0 (guint8, diagram->timeline->lifelines->len);
  guint round = beat_on (diagram, anchor)->round;
  guint start = anchor;
  guint end = anchor;

  while (start > 0 && anchor - start < STEADY_REACH && beat_on (diagram, start - 1)->round == round)
    start--;
  while (end < diagram->rows->len && end - anchor < STEADY_REACH && beat_on (diagram, end)->round == round)
    end++;
  mark_used (diagram, first, first + count, used);
  mark_used (diagram, start, end, used);
  g_autoptr (GArray) lifelines = list_used (diagram, used);
  if (FRAY_DIAGRAM_GUTTER + lifelines->len * STEADY_COLUMN <= width)
    return g_steal_pointer (&lifelines);
  return fray_diagram_lifelines (diagram, first, count);
}

double
fray_diagram_least_width (guint count)
{
  return FRAY_DIAGRAM_GUTTER + count * MIN_COLUMN;
}
