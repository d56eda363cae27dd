#include "drive/fray-edit-injector.h"

#include "base/fray-error.h"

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
pass_on (FrayEditInjector *relay, FrayBattle *battle, const FrayNote *note)
{
  if (!relay->inner || !note)
    return;
  relay->inner->note (relay->inner, battle, note);
  relay->observer.traces = relay->inner->traces;
}

static guint
pass_text_on (FrayObserver *observer, FrayBattle *battle, const FrayNode *node, const FrayCell *values)
{
  FrayObserver *inner = ((FrayEditInjector *) observer)->inner;
  return inner ? inner->text (inner, battle, node, values) : 0;
}

/* The script's edit @index, with its point; NULL past the last. */
static FrayValue *
edit_at (const FrayEditInjector *relay, guint index, FrayPoint *at)
{
  const GArray *points = relay->script->edit_points;

  if (index >= points->len)
    return NULL;
  *at = g_array_index (points, FrayPoint, index);
  return fray_value_at (relay->script->edits, index);
}

/* Leaves the script's last @n_chances and @n_rolls forced. */
static void
force_rest (const FrayScript *script, FrayBattle *battle, guint n_chances, guint n_rolls)
{
  fray_battle_force (
    battle, n_chances ? &g_array_index (script->chances, gboolean, script->chances->len - n_chances) : NULL,
    n_chances, n_rolls ? &g_array_index (script->rolls, double, script->rolls->len - n_rolls) : NULL,
    n_rolls);
}

/* All dice are points, so whatever is rolled before the next note is the next point's. */
static void
force_next (FrayEditInjector *relay, FrayBattle *battle)
{
  FrayPoint next = { relay->at.round, relay->at.step + 1 }, at = { 0 };
  FrayValue *edit = NULL, *roll = NULL;

  for (guint i = relay->edits; (edit = edit_at (relay, i, &at)) && fray_point_compare (at, next) == 0; i++)
    roll = fray_value_get (edit, "roll") ? fray_value_get (edit, "roll") : roll;
  if (!roll)
    return;
  gboolean is_chance = fray_value_kind (roll) == FRAY_VALUE_BOOL;
  relay->forcing = TRUE;
  relay->chance = fray_value_bool (roll);
  relay->roll = fray_value_number (roll, 0);
  relay->n_chances = battle->s.n_chances;
  relay->n_rolls = battle->s.n_rolls;
  fray_battle_force (battle, &relay->chance, is_chance, &relay->roll, !is_chance);
}

/* The edit has taken the place of what the script had for these dice. */
static void
stop_forcing (FrayEditInjector *relay, FrayBattle *battle, int kind)
{
  if (relay->forcing)
    force_rest (relay->script, battle, relay->n_chances - (kind == FRAY_POINT_CHANCE && relay->n_chances > 0),
                relay->n_rolls - (kind == FRAY_POINT_ROLL && relay->n_rolls > 0));
  relay->forcing = FALSE;
}

static void
refuse (FrayEditInjector *relay, FrayPoint at, const char *cause)
{
  g_autofree char *text = fray_point_text (at);
  GError *error = g_error_new (FRAY_ERROR, FRAY_ERROR_INPUT, _ ("at point %s: %s"), text, cause);

  g_clear_error (&relay->error);
  relay->error = error;
}

static void
refuse_missed (FrayEditInjector *relay, FrayPoint at)
{
  refuse (relay, at, _ ("the battle never comes to this point"));
}

static const char *
check_dice (FrayValue *roll, FrayPointKind kind)
{
  gboolean is_chance = fray_value_kind (roll) == FRAY_VALUE_BOOL;

  if (kind == FRAY_POINT_CHANCE)
    return is_chance ? NULL : _ ("these dice give yes or no, not a number");
  if (kind == FRAY_POINT_ROLL)
    return is_chance ? _ ("these dice give a whole number, not yes or no") : NULL;
  return _ ("no dice are rolled here");
}

static void
make_edits (FrayEditInjector *relay, FrayBattle *battle, FrayPointKind kind)
{
  FrayPoint at = { 0 };

  for (FrayValue *edit = NULL; !relay->error && (edit = edit_at (relay, relay->edits, &at)) &&
                               fray_point_compare (at, relay->at) <= 0;
       relay->edits += !relay->error) {
    FrayValue *roll = fray_value_get (edit, "roll");

    if (fray_point_compare (at, relay->at) < 0)
      refuse_missed (relay, at);
    else if (roll && check_dice (roll, kind))
      refuse (relay, at, check_dice (roll, kind));
    else if (!roll && !fray_edit_stat (battle, edit, relay->inner, &relay->error))
      refuse (relay, at, relay->error->message);
  }
}

static void
add_mark (FrayEditInjector *relay, FrayBattle *battle, const FrayNote *note, FrayPointMark mark)
{
  const FrayScript *script = relay->script;
  FrayPointMark now = mark;

  if (!script->locate (relay->inner, &now))
    return;
  mark.seq = now.seq;
  mark.questions = battle->s.questions;
  mark.chances = script->chances->len - battle->s.n_chances;
  mark.rolls = script->rolls->len - battle->s.n_rolls;
  mark.edits = relay->edits;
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
reach (FrayEditInjector *relay, FrayBattle *battle, FrayPointKind kind, const FrayNote *note)
{
  const FrayScript *script = relay->script;
  /* An edit must count when options are checked, and is no part of the action that follows. */
  gboolean edits_first = kind == FRAY_POINT_OPTIONS || kind == FRAY_POINT_ACTION;
  FrayPointMark mark = { .at = relay->at, .kind = kind };

  stop_forcing (relay, battle, (int) kind);
  if (edits_first)
    make_edits (relay, battle, kind);
  if (script->marks)
    script->locate (relay->inner, &mark);
  pass_on (relay, battle, note);
  if (!edits_first)
    make_edits (relay, battle, kind);
  if (script->marks && !relay->error)
    add_mark (relay, battle, note, mark);
  if (script->stops && !relay->error && fray_point_compare (relay->at, script->until) > 0)
    refuse_missed (relay, script->until);
  relay->stopped = script->stops && fray_point_compare (relay->at, script->until) == 0;
  /* Failing is the only way out of the middle of a rule. */
  if (relay->error || relay->stopped)
    fray_fail (battle, "%s", relay->error ? relay->error->message : "");
  force_next (relay, battle);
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
hear (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
  FrayEditInjector *relay = (FrayEditInjector *) observer;
  int kind = kind_of (note);

  if (kind < 0) {
    if (note->kind == FRAY_NOTE_QUESTION)
      mark_question (relay->script->marks, battle->s.questions);
    pass_on (relay, battle, note);
    return;
  }
  relay->at.step++;
  if (kind == FRAY_POINT_ROUND)
    relay->at = (FrayPoint){ fray_battle_get_round (battle), 0 };
  reach (relay, battle, kind, note);
}

static void
start (FrayBattle *battle, void *relay)
{
  reach (relay, battle, FRAY_POINT_ROUND, NULL);
}

void
fray_edit_injector_begin (FrayEditInjector *relay, FrayBattle *battle, const FrayScript *script)
{
  FrayObserver *inner = battle->observer;

  *relay = (FrayEditInjector){ { hear, pass_text_on, inner && inner->traces }, inner, script };
  force_rest (script, battle, script->chances->len, script->rolls->len);
  if (!script->marks && !script->stops && script->edit_points->len == 0)
    return;
  battle->observer = &relay->observer;
  fray_try (battle, FALSE, start, relay);
}

gboolean
fray_edit_injector_end (FrayEditInjector *relay, FrayBattle *battle, GError **error)
{
  FrayPoint at = relay->script->until;

  stop_forcing (relay, battle, -1);
  battle->observer = relay->inner;
  if (relay->stopped)
    battle->s.status = FRAY_BATTLE_READY;
  /* A battle that waits may come to them yet. */
  if (!relay->error && battle->s.status != FRAY_BATTLE_FAILED &&
      (battle->s.status != FRAY_BATTLE_WAITING || relay->script->strict) &&
      (edit_at (relay, relay->edits, &at) || (relay->script->stops && !relay->stopped)))
    refuse_missed (relay, at);
  if (!relay->error)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&relay->error));
  return FALSE;
}
