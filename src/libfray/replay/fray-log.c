/* Decides which of a replay's actions and results get a line in the log, and puts the lines into words. */
#include "replay/fray-log.h"

#include "replay/fray-replay-board.h"
#include "replay/fray-words.h"

#include <glib/gi18n.h>

/* Whether the result at @seq sets a stat or an item's count to what it already is. */
static gboolean
changes_nothing (const FrayReplay *replay, guint seq)
{
  FrayValue *result = fray_replay_result (replay, seq)->value;
  FrayValue *before = fray_value_get (result, "before");
  FrayValue *after = fray_value_get (result, "after");

  if (after && !before)
    before = fray_state_stat (fray_state_at (replay, seq - 1),
                              fray_replay_target (replay, fray_value_get_string (result, "target")),
                              fray_value_get_string (result, "stat"));
  return before && after && fray_value_equal (before, after);
}

/* Whether the result before the one at @seq changed another stat of its target, as when a shield takes a
 * blow. */
static gboolean
was_absorbed (const FrayReplay *replay, guint seq)
{
  const FrayResult *result = fray_replay_result (replay, seq);
  const FrayResult *previous = seq > 1 ? result - 1 : NULL;

  return previous && previous->type == FRAY_RESULT_CHANGE && previous->action == result->action &&
         fray_value_equal (fray_value_get (previous->value, "target"),
                           fray_value_get (result->value, "target")) &&
         fray_log_tells (replay, seq - 1);
}

/* A result that changes nothing is news only for its note, or as a blow that did no harm. */
static gboolean
is_idle (const FrayReplay *replay, guint seq)
{
  const FrayResult *result = fray_replay_result (replay, seq);

  if (result->type == FRAY_RESULT_UNKNOWN || !changes_nothing (replay, seq))
    return FALSE;
  if (fray_value_get (result->value, "note") || fray_value_get_bool (result->value, "edited"))
    return FALSE;
  return result->type != FRAY_RESULT_DAMAGE || was_absorbed (replay, seq);
}

gboolean
fray_log_tells (const FrayReplay *replay, guint seq)
{
  const FrayResult *result = fray_replay_result (replay, seq);
  const char *stat = fray_value_get_string (result->value, "stat");

  if (result->type == FRAY_RESULT_PHASE_END || result->type == FRAY_RESULT_HIDDEN ||
      result->type == FRAY_RESULT_CONCEAL || is_idle (replay, seq))
    return FALSE;
  /* An effect's last count is followed at once by its going. */
  if (result->type == FRAY_RESULT_EFFECT_CHANGED)
    return fray_value_get_number (result->value, "rounds", 1) > 0;
  return result->type == FRAY_RESULT_REVEAL ||
         !fray_value_get_bool (fray_replay_look_up (replay, "stats", stat), "quiet");
}

gboolean
fray_log_continues (const FrayReplay *replay, guint seq)
{
  const FrayResult *result = fray_replay_result (replay, seq);

  if (seq <= 1 || result->type != FRAY_RESULT_MOVE)
    return FALSE;
  const FrayResult *previous = result - 1;
  if (previous->type != FRAY_RESULT_MOVE || previous->action != result->action)
    return FALSE;
  return fray_value_equal (fray_value_get (result->value, "from"),
                           fray_value_get (previous->value, "from")) &&
         fray_value_equal (fray_value_get (result->value, "to"), fray_value_get (previous->value, "to"));
}

gboolean
fray_log_heads (const FrayAction *action)
{
  static const char *const wrappers[] = { "rule", "effect_added", "effect_removed", "hidden", NULL };
  const char *kind = fray_value_get_string (action->value, "kind");

  return !kind || !g_strv_contains (wrappers, kind);
}

static FrayLogLine *
last_line (GArray *lines)
{
  return lines->len > 0 ? &g_array_index (lines, FrayLogLine, lines->len - 1) : NULL;
}

/* Whether the result at @seq is more of the walk that @last tells, after results that the log passes over. */
static gboolean
continues_walk (const FrayReplay *replay, const FrayLogLine *last, guint seq)
{
  const FrayResult *walk = fray_replay_result (replay, last->seq), *result = fray_replay_result (replay, seq);

  return walk->type == FRAY_RESULT_WALK && result->type == FRAY_RESULT_WALK &&
         walk->action == result->action && fray_value_length (fray_value_get (result->value, "path")) > 0 &&
         fray_value_equal (fray_value_get (walk->value, "target"), fray_value_get (result->value, "target"));
}

static void
add_result (const FrayReplay *replay, GArray *lines, FrayLogLine line)
{
  FrayLogLine *last = last_line (lines);
  gboolean follows_result = last && last->kind == FRAY_LOG_RESULT;

  if (follows_result && (fray_log_continues (replay, line.seq) || continues_walk (replay, last, line.seq))) {
    last->seq = line.seq;
    last->entry = line.entry;
  } else if (fray_log_tells (replay, line.seq)) {
    g_array_append_val (lines, line);
  } else if (follows_result && fray_replay_result (replay, line.seq)->type == FRAY_RESULT_PHASE_END) {
    FrayState before = fray_state_at (replay, line.seq - 1);
    FrayValue *open = fray_state_get (before, fray_replay_target (replay, "battle"), FRAY_ASPECT_PHASES);
    if (fray_value_at (open, fray_value_length (open) - 1) == fray_replay_result (replay, last->seq)->value)
      g_array_set_size (lines, lines->len - 1);
  }
}

/* Set-up is named only when there is something to tell of it. */
static void
drop_empty_set_up (const FrayReplay *replay, GArray *lines)
{
  const FrayLogLine *last = last_line (lines);

  if (last && last->kind == FRAY_LOG_ROUND &&
      g_array_index (replay->rounds, FrayRound, last->index).number == 0)
    g_array_set_size (lines, lines->len - 1);
}

static void
add_line (GArray *lines, FrayLogLine line)
{
  g_array_append_val (lines, line);
}

GArray *
fray_log_lines (const FrayReplay *replay)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (FrayLogLine));
  const GPtrArray *fighters = fray_replay_entities (replay, FRAY_ENTITY_FIGHTER);
  FrayValue *outcome = fray_value_get (replay->root, "outcome");
  guint depth = 1;
  guint seq = 0;

  for (guint i = 0; i < fighters->len && ((const FrayEntity *) fighters->pdata[i])->born == 0; i++)
    add_line (lines, (FrayLogLine){ FRAY_LOG_FIGHTER, i });
  for (guint i = 0; i < replay->entries->len; i++) {
    FrayEntry entry = g_array_index (replay->entries, FrayEntry, i);

    if (entry.kind == FRAY_ENTRY_ROUND) {
      drop_empty_set_up (replay, lines);
      add_line (lines, (FrayLogLine){ FRAY_LOG_ROUND, entry.index, 0, seq, i + 1 });
    } else if (entry.kind == FRAY_ENTRY_RESULT) {
      seq = entry.index + 1;
      add_result (replay, lines, (FrayLogLine){ FRAY_LOG_RESULT, seq, depth, seq, i + 1 });
    } else if (fray_log_heads (fray_replay_action (replay, entry.index))) {
      if (entry.kind == FRAY_ENTRY_ACTION)
        add_line (lines, (FrayLogLine){ FRAY_LOG_ACTION, entry.index, depth++, seq, i + 1 });
      else
        depth--;
    }
  }
  if (fray_value_kind (outcome) == FRAY_VALUE_MAP)
    add_line (lines, (FrayLogLine){ FRAY_LOG_OUTCOME, 0, 0, seq, replay->entries->len + 1 });
  FRAY_VALUE_EACH (row, fray_value_get (outcome, "ranking"))
    add_line (lines, (FrayLogLine){ FRAY_LOG_RANK, row_index, 1, seq, replay->entries->len + 1 });
  return lines;
}

static char *
introduce (const FrayReplay *replay, const FrayEntity *fighter)
{
  FrayState state = fray_state_at (replay, 0);
  g_autofree char *name = fray_words_target (state, fighter->id);
  g_autofree char *bars = fray_words_bars (state, fighter);
  const char *side = fray_value_name (fighter->owner->value);
  FrayTile cell;

  if (fray_state_cell_of (state, fighter, &cell)) {
    char where[FRAY_TILE_NAME_SIZE];

    fray_tile_name (cell, where);
    return *bars ? g_strdup_printf (_ ("%s (%s) at %s: %s"), name, side, where, bars)
                 : g_strdup_printf (_ ("%s (%s) at %s"), name, side, where);
  }
  return *bars ? g_strdup_printf (_ ("%s (%s): %s"), name, side, bars)
               : g_strdup_printf (_ ("%s (%s)"), name, side);
}

static char *
tell (const FrayReplay *replay, const FrayLogLine *line)
{
  switch (line->kind) {
  case FRAY_LOG_FIGHTER:
    return introduce (replay, fray_replay_entities (replay, FRAY_ENTITY_FIGHTER)->pdata[line->index]);
  case FRAY_LOG_ROUND:
    return fray_words_round (g_array_index (replay->rounds, FrayRound, line->index).number);
  case FRAY_LOG_ACTION:
    return fray_words_action (replay, line->index);
  case FRAY_LOG_RESULT:
    return fray_words_result (replay, line->index, line->seq - line->index + 1);
  case FRAY_LOG_OUTCOME:
    return fray_words_outcome (replay);
  default:
    return fray_words_rank (
      replay,
      fray_value_at (fray_value_get (fray_value_get (replay->root, "outcome"), "ranking"), line->index));
  }
}

char *
fray_log_line_text (const FrayReplay *replay, const FrayLogLine *line)
{
  char *text = tell (replay, line);

  /* A name from a file must not break a line, or send commands to a terminal. */
  for (char *at = text; *at; at++)
    if (g_ascii_iscntrl (*at))
      *at = ' ';
  return text;
}

const FrayEntity *
fray_log_line_subject (const FrayReplay *replay, const FrayLogLine *line)
{
  if (line->kind == FRAY_LOG_FIGHTER)
    return fray_replay_entities (replay, FRAY_ENTITY_FIGHTER)->pdata[line->index];
  if (line->kind != FRAY_LOG_ACTION)
    return NULL;

  const FrayEntity *actor = fray_replay_target (
    replay, fray_value_get_string (fray_replay_action (replay, line->index)->value, "actor"));
  return actor && actor->kind == FRAY_ENTITY_FIGHTER ? actor : NULL;
}

char *
fray_log_text (const FrayReplay *replay)
{
  g_autoptr (GArray) lines = fray_log_lines (replay);
  GString *log = g_string_new (NULL);

  for (guint i = 0; i < lines->len; i++) {
    const FrayLogLine *line = &g_array_index (lines, FrayLogLine, i);
    g_autofree char *text = fray_log_line_text (replay, line);
    g_string_append_printf (log, "%*s%s\n", (int) line->depth * 2, "", text);
  }
  return g_string_free (log, FALSE);
}
