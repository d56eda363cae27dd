/* Makes a script's edits in the middle of a battle.
 *
 * An edit names the point at which it happens (fray-points.h). The injector observes the battle, counts the
 * points as their notes go by, and passes each note on to the battle's real observer. At an edit's point it
 * sets a stat, or has the dice forced. */
#include "drive/fray-edit-injector.h"

#include "base/fray-error.h"
#include "vm/fray-forced.h"

static int
kind_of (const FrayNote *note)
{
  switch (note->kind) {
  case FRAY_NOTE_ROUND:
    return FRAY_POINT_ROUND;
  case FRAY_NOTE_PHASE:
    return note->index ? FRAY_POINT_PHASE : -1;
  case FRAY_NOTE_OFFER:
    return FRAY_POINT_OPTIONS;
  case FRAY_NOTE_ACTION:
    return FRAY_POINT_ACTION;
  case FRAY_NOTE_ACTION_END:
    return FRAY_POINT_ACTION_END;
  case FRAY_NOTE_CHANCE:
    return FRAY_POINT_CHANCE;
  case FRAY_NOTE_ROLL:
    return FRAY_POINT_ROLL;
  case FRAY_NOTE_STAT:
    return FRAY_POINT_CHANGE;
  default:
    return -1;
  }
}

static void
pass_on (FrayEditInjector *injector, FrayBattle *battle, const FrayNote *note)
{
  if (!injector->inner || !note)
    return;
  injector->inner->note (injector->inner, battle, note);
  injector->observer.traces = injector->inner->traces;
}

static guint
pass_text_on (FrayObserver *observer, FrayBattle *battle, const FrayNode *node, const FrayCell *values)
{
  FrayObserver *inner = ((FrayEditInjector *) observer)->inner;
  return inner ? inner->text (inner, battle, node, values) : 0;
}

/* The script's edit @index, with its point; NULL past the last. */
static FrayValue *
edit_at (const FrayEditInjector *injector, guint index, FrayPoint *at)
{
  const GArray *points = injector->script->edit_points;

  if (index >= points->len)
    return NULL;
  *at = g_array_index (points, FrayPoint, index);
  return fray_value_at (injector->script->edits, index);
}

static const FrayForced *
edit_dice (const FrayEditInjector *injector, guint index)
{
  return &g_array_index (injector->script->edit_dice, FrayForced, index);
}

/* All dice are points, so whatever is rolled before the next note is the next point's. */
static void
force_next (FrayEditInjector *injector, FrayBattle *battle)
{
  FrayPoint next = { injector->at.round, injector->at.step + 1 }, at = { 0 };
  FrayValue *edit = NULL;

  for (guint i = injector->edits; (edit = edit_at (injector, i, &at)) && fray_point_compare (at, next) == 0;
       i++) {
    FrayValue *roll = fray_value_get (edit, "roll");
    if (roll && fray_value_kind (roll) == FRAY_VALUE_BOOL)
      fray_edit_next_chance (battle, edit_dice (injector, i));
    else if (roll)
      fray_edit_next_roll (battle, edit_dice (injector, i));
  }
}

static void
refuse (FrayEditInjector *injector, FrayPoint at, const char *cause)
{
  g_autofree char *text = fray_point_text (at);
  GError *error = g_error_new (FRAY_ERROR, FRAY_ERROR_INPUT, _ ("at point %s: %s"), text, cause);

  g_clear_error (&injector->error);
  injector->error = error;
}

static void
refuse_missed (FrayEditInjector *injector, FrayPoint at)
{
  refuse (injector, at,
          _ ("the battle never comes to this point; “fray-cli points” lists those that it has"));
}

static const char *
check_dice (FrayValue *roll, FrayPointKind kind)
{
  gboolean is_chance = fray_value_kind (roll) == FRAY_VALUE_BOOL;

  if (kind == FRAY_POINT_CHANCE)
    return is_chance ? NULL : _ ("these dice give yes or no, not a number");
  if (kind == FRAY_POINT_ROLL)
    return is_chance ? _ ("these dice give a whole number, not yes or no") : NULL;
  return _ ("no dice are rolled here; “fray-cli points” lists where they are");
}

static void
make_edits (FrayEditInjector *injector, FrayBattle *battle, FrayPointKind kind)
{
  FrayPoint at = { 0 };

  for (FrayValue *edit = NULL; !injector->error && (edit = edit_at (injector, injector->edits, &at)) &&
                               fray_point_compare (at, injector->at) <= 0;
       injector->edits += !injector->error) {
    FrayValue *roll = fray_value_get (edit, "roll");

    if (fray_point_compare (at, injector->at) < 0)
      refuse_missed (injector, at);
    else if (roll && check_dice (roll, kind))
      refuse (injector, at, check_dice (roll, kind));
    else if (fray_value_get (edit, "shuffle"))
      fray_edit_next_shuffle (battle, edit_dice (injector, injector->edits));
    else if (!roll && !fray_edit_stat (battle, edit, injector->inner, &injector->stat_error))
      refuse (injector, at, injector->stat_error->message);
  }
}

static void
add_mark (FrayEditInjector *injector, FrayBattle *battle, const FrayNote *note, FrayPointMark mark)
{
  const FrayScript *script = injector->script;
  FrayPointMark now = mark;

  if (!script->locate (injector->inner, &now))
    return;
  mark.seq = now.seq;
  mark.questions = battle->s.questions;
  mark.chances = script->chances->len - battle->s.n_chances;
  mark.rolls = script->rolls->len - battle->s.n_rolls;
  mark.edits = injector->edits;
  mark.place = note && note->node && *note->node->site->path ? note->node->site->path : NULL;
  if (note && (mark.kind == FRAY_POINT_CHANCE || mark.kind == FRAY_POINT_ROLL)) {
    gboolean is_roll = mark.kind == FRAY_POINT_ROLL;
    mark.lowest = is_roll ? note->amount : 0;
    mark.highest = is_roll ? note->other.number : CLAMP (note->amount, 0, 1);
    mark.value = is_roll ? note->value.number : (double) note->value.bits;
  }
  g_array_append_val (script->marks, mark);
}

static void
arrive_at_point (FrayEditInjector *injector, FrayBattle *battle, FrayPointKind kind, const FrayNote *note)
{
  const FrayScript *script = injector->script;
  /* An edit must count when options are checked, and is no part of the action that follows. */
  gboolean edits_first = kind == FRAY_POINT_OPTIONS || kind == FRAY_POINT_ACTION;
  FrayPointMark mark = { .at = injector->at, .kind = kind };

  if (edits_first)
    make_edits (injector, battle, kind);
  if (script->marks)
    script->locate (injector->inner, &mark);
  pass_on (injector, battle, note);
  if (!edits_first)
    make_edits (injector, battle, kind);
  if (script->marks && !injector->error)
    add_mark (injector, battle, note, mark);
  if (script->stops && !injector->error && fray_point_compare (injector->at, script->until) > 0)
    refuse_missed (injector, script->until);
  injector->stopped = script->stops && fray_point_compare (injector->at, script->until) == 0;
  /* Failing is the only way out of the middle of a rule. */
  if (injector->error || injector->stopped)
    fray_fail (battle, "%s", injector->error ? injector->error->message : "");
  force_next (injector, battle);
}

/* The question's options were checked from the latest such point. */
static void
mark_question (GArray *marks, guint asked)
{
  for (guint i = marks ? marks->len : 0; i > 0; i--) {
    FrayPointMark *mark = &g_array_index (marks, FrayPointMark, i - 1);
    if (mark->questions + 1 != asked)
      return;
    if (mark->kind == FRAY_POINT_OPTIONS) {
      mark->kind = FRAY_POINT_QUESTION;
      return;
    }
  }
}

static void
on_note (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
  FrayEditInjector *injector = (FrayEditInjector *) observer;
  int kind = kind_of (note);

  if (kind < 0) {
    if (note->kind == FRAY_NOTE_QUESTION)
      mark_question (injector->script->marks, battle->s.questions);
    pass_on (injector, battle, note);
    return;
  }
  injector->at.step++;
  if (kind == FRAY_POINT_ROUND)
    injector->at = (FrayPoint){ fray_battle_get_round (battle), 0 };
  arrive_at_point (injector, battle, kind, note);
}

static void
start (FrayBattle *battle, void *injector)
{
  arrive_at_point (injector, battle, FRAY_POINT_ROUND, NULL);
}

void
fray_edit_injector_begin (FrayEditInjector *injector, FrayBattle *battle, const FrayScript *script)
{
  FrayObserver *inner = battle->observer;

  *injector = (FrayEditInjector){ { on_note, pass_text_on, inner && inner->traces }, inner, script };
  fray_battle_force (battle, (const FrayForced *) script->chances->data, script->chances->len,
                     (const FrayForced *) script->rolls->data, script->rolls->len);
  if (!script->marks && !script->stops && script->edit_points->len == 0)
    return;
  battle->observer = &injector->observer;
  fray_try (battle, FALSE, start, injector);
}

gboolean
fray_edit_injector_end (FrayEditInjector *injector, FrayBattle *battle, GError **error)
{
  FrayPoint at = injector->script->until;

  battle->observer = injector->inner;
  g_clear_error (&injector->stat_error);
  if (injector->stopped)
    battle->s.status = FRAY_BATTLE_READY;
  /* A battle that waits may come to them yet. */
  if (!injector->error && battle->s.status != FRAY_BATTLE_FAILED &&
      (battle->s.status != FRAY_BATTLE_WAITING || injector->script->strict) &&
      (edit_at (injector, injector->edits, &at) || (injector->script->stops && !injector->stopped)))
    refuse_missed (injector, at);
  if (!injector->error)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&injector->error));
  return FALSE;
}
