/* The engine's notes as rounds, actions and results. */
#include "record/fray-recorder-private.h"
#include "vm/fray-result-note.h"

#define DEEPEST_ACTION 32

FrayValue *
fray_recorder_text (const FrayRecorder *recorder, guint number)
{
  return number < recorder->texts->len ? recorder->texts->pdata[number] : NULL;
}

static guint
keep_text (FrayObserver *observer, FrayBattle *battle, const FrayNode *node, const FrayCell *values)
{
  FrayRecorder *recorder = (FrayRecorder *) observer;
  if (recorder->deaf)
    return 0;
  fray_secret_keeper_note_text (recorder->secrets, battle, recorder->texts->len, node, values);
  gboolean is_note = values && !((const FrayMessage *) node->data)->text && node->count > 0;
  if (is_note)
    g_hash_table_insert (
      recorder->note_ids, GUINT_TO_POINTER (recorder->texts->len),
      (gpointer) fray_short_id (fray_inspect_choice (battle, node->args[0]->type, values[0]), "id"));
  g_ptr_array_add (recorder->texts, fray_inspect_message (battle, node, values));
  return recorder->texts->len - 1;
}

/* A note has its text for people, and its id for programs. */
static void
add_note (FrayRecorder *recorder, FrayValue *result, guint text)
{
  fray_value_add (result, "note", fray_value_ref (fray_recorder_text (recorder, text)));
  fray_value_add_string (result, "note_id",
                         g_hash_table_lookup (recorder->note_ids, GUINT_TO_POINTER (text)));
  fray_secret_keeper_add_tells (recorder->secrets, result, text);
}

static FrayValue *
open_action (FrayRecorder *recorder, FrayBattle *battle, const char *kind)
{
  FrayValue *parent = recorder->open->len > 0 ? recorder->open->pdata[recorder->open->len - 1] : NULL;
  FrayValue *action = fray_value_append (parent ? fray_value_get (parent, "sub_actions") : recorder->actions,
                                         fray_value_new_map ());

  fray_value_add_string (action, "kind", kind);
  g_ptr_array_add (recorder->open, action);
  fray_trace_add (recorder, battle, FRAY_NONE,
                  (FrayMoment){ FRAY_MOMENT_ACTION, .index = recorder->n_actions++ });
  return action;
}

static void
add_contents (FrayRecorder *recorder, FrayValue *action)
{
  fray_value_add_number (action, "after_seq", recorder->seq);
  fray_value_add (action, "results", fray_value_new_list ());
  fray_value_add (action, "sub_actions", fray_value_new_list ());
}

static void
close_action (FrayRecorder *recorder, FrayBattle *battle)
{
  g_ptr_array_set_size (recorder->open, (int) recorder->open->len - 1);
  recorder->loose = FALSE;
  fray_trace_add (recorder, battle, FRAY_NONE, (FrayMoment){ FRAY_MOMENT_ACTION_END });
}

static void
begin_action (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  static const char *const kinds[] = { "skill", "item", "card", "effect_ticked" };
  const FrayActionHead *head = note->data;
  const FrayBoundRow *row = note->other.bits ? fray_row_of (battle, note->other) : NULL;

  if (recorder->loose)
    close_action (recorder, battle);
  if (recorder->open->len == DEEPEST_ACTION) {
    recorder->too_deep++;
    return;
  }
  FrayValue *action =
    open_action (recorder, battle, head->kind ? head->kind : kinds[row ? row->base - FRAY_BASE_SKILL : 0]);
  fray_record_id (battle, action, "actor", note->subject);
  fray_value_add_string (action, "uses", row ? row->kind->id : NULL);
  if (note->value.bits && fray_object_kind (battle, note->value) == FRAY_OBJECT_LIST)
    fray_value_add (action, "targets", fray_inspect_value (battle, FRAY_LIST_T (FIGHTER), note->value));
  else if (note->value.bits)
    fray_value_append (fray_value_add (action, "targets", fray_value_new_list ()),
                       fray_inspect_value (battle, FRAY_T (FIGHTER), note->value));
  fray_value_add_string (
    action, "cue", head->cue || !row ? head->cue : fray_value_string (fray_kind_get (row->kind, "cue")));
  add_contents (recorder, action);
}

static void
begin_round (FrayRecorder *recorder, FrayBattle *battle)
{
  FrayValue *round = fray_value_append (recorder->rounds, fray_value_new_map ());

  if (recorder->loose)
    close_action (recorder, battle);
  fray_value_add_number (round, "index", fray_battle_get_round (battle));
  recorder->actions = fray_value_add (round, "actions", fray_value_new_list ());
  fray_trace_add (recorder, battle, FRAY_NONE,
                  (FrayMoment){ FRAY_MOMENT_ROUND, .index = fray_battle_get_round (battle) });
}

/* @target is who or what it happens to. The caller adds the rest. */
static FrayValue *
add_result (FrayRecorder *recorder, FrayBattle *battle, const char *type, FrayCell source, FrayCell target)
{
  if (!recorder->actions)
    begin_round (recorder, battle);
  if (recorder->open->len == 0) {
    add_contents (recorder, open_action (recorder, battle, "rule"));
    recorder->loose = TRUE;
  }
  FrayValue *result = fray_value_append (
    fray_value_get (recorder->open->pdata[recorder->open->len - 1], "results"), fray_value_new_map ());
  g_autofree char *id = fray_inspect_owner_id (battle, target);

  fray_value_add_number (result, "seq", ++recorder->seq);
  fray_value_add_string (result, "type", type);
  fray_record_id (battle, result, "source", source);
  fray_value_add_string (result, "target", id);
  fray_trace_add (recorder, battle, target, (FrayMoment){ FRAY_MOMENT_RESULT });
  return result;
}

/* The map of what the replay knows of @owner's stats; NULL for a skill or card, whose stats never drift. */
static FrayValue *
known_stats (FrayRecorder *recorder, FrayBattle *battle, FrayCell owner, FrayOwner kind)
{
  if (kind > FRAY_OWNER_BATTLE)
    return NULL;
  guint64 number =
    kind == FRAY_OWNER_BATTLE
      ? 0
      : FRAY_AT (battle, owner)[kind == FRAY_OWNER_SIDE ? FRAY_SIDE_INDEX : FRAY_FIGHTER_SERIAL].bits;
  gpointer key = GSIZE_TO_POINTER (number * FRAY_OWNERS + kind);
  FrayValue *stats = g_hash_table_lookup (recorder->known, key);

  if (!stats)
    g_hash_table_insert (recorder->known, key, stats = fray_inspect_stats (battle, owner, kind));
  return stats;
}

static void
add_change (FrayValue *result, FrayValue *known, const char *stat, FrayValue *before, FrayValue *after)
{
  fray_value_add (result, "before", before);
  fray_value_add (result, "after", after);
  if (known)
    fray_value_put (known, stat, fray_value_ref (after));
}

/* Names the thing that moved health where no action does, as in a quiet trigger. */
static void
add_cause (FrayRecorder *recorder, FrayBattle *battle, FrayValue *result)
{
  FrayCell cause = FRAY_GLOBALS (battle)[FRAY_BATTLE_CAUSE];
  const FrayKind *kind = cause.bits ? fray_row_of (battle, cause)->kind : NULL;
  const char *used = NULL;

  for (guint i = recorder->open->len; i > 0 && !used; i--)
    used = fray_value_get_string (recorder->open->pdata[i - 1], "uses");
  if (kind && g_strcmp0 (kind->id, used) != 0)
    fray_value_add_string (result, "cause", kind->id);
}

/* Records a stat if it is no longer what the replay has. */
static void
compare_stat (FrayRecorder *recorder, FrayBattle *battle, FrayCell owner, const FrayStat *stat,
              gboolean maximum, const char *type)
{
  const char *id = maximum ? stat->max_id : stat->id;
  FrayValue *known = known_stats (recorder, battle, owner, stat->owner), *before = fray_value_get (known, id);
  g_autoptr (FrayValue) now = fray_inspect_stat (battle, owner, stat, maximum);
  gboolean is_masked = fray_secret_keeper_masks (recorder->secrets, stat, maximum);

  if (fray_value_equal (before, now) &&
      !(is_masked && fray_secret_keeper_sees_change (recorder->secrets, battle, owner, stat)))
    return;
  FrayValue *result = add_result (recorder, battle, is_masked ? "modified" : type, FRAY_NONE, owner);
  fray_value_add_string (result, "stat", id);
  add_change (result, known, id, fray_value_ref (before), g_steal_pointer (&now));
  if (stat->health && !maximum)
    add_cause (recorder, battle, result);
  if (is_masked)
    fray_secret_keeper_mask_result (recorder->secrets, battle, result, owner, stat);
  fray_mask_pool_result (battle, result,
                         &(FrayNote){ FRAY_NOTE_STAT, owner, .index = maximum, .data = stat });
  fray_stat_traces_derive (recorder->stat_traces, battle, owner, stat);
  fray_trace_modifiers (recorder, battle, owner, stat);
}

/* Any change may flip a modifier's condition or move a derived stat. */
static void
catch_drift (FrayRecorder *recorder, FrayBattle *battle)
{
  for (guint i = 0; i < recorder->drifting->len; i++) {
    const FrayStat *stat = recorder->drifting->pdata[i];
    if (stat->owner == FRAY_OWNER_BATTLE)
      compare_stat (recorder, battle, FRAY_REFERENCE (FRAY_BATTLE_OFFSET), stat, FALSE, "modified");
    else
      FRAY_EACH (
        battle, owner,
        FRAY_GLOBALS (battle)[stat->owner == FRAY_OWNER_SIDE ? FRAY_BATTLE_SIDES : FRAY_BATTLE_EVERYONE])
        compare_stat (recorder, battle, *owner, stat, stat->pool, "modified");
  }
}

static void
record_stat (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  const FrayStat *stat = note->data;
  gboolean maximum = note->index == TRUE, health = stat->health && !note->index;
  const char *id = maximum ? stat->max_id : stat->id,
             *type = stat == battle->program->rules->team ? "team" : "change";
  FrayValue *known = known_stats (recorder, battle, note->subject, stat->owner);

  /* Damage of 0 arrives as -0. */
  if (health)
    type = signbit (note->amount) ? "damage" : "heal";
  FrayValue *result = add_result (recorder, battle, type, note->other, note->subject);
  fray_value_add_string (result, "stat", id);
  if (FRAY_IS (stat->type, NUMBER))
    fray_value_add_number (result, "amount", health ? fabs (note->amount) : note->amount);
  add_change (result, known, id,
              known ? fray_value_ref (fray_value_get (known, id))
                    : fray_inspect_value (battle, stat->type, note->value),
              fray_inspect_stat (battle, note->subject, stat, maximum));
  add_note (recorder, result, note->text);
  if (stat->health && !maximum)
    add_cause (recorder, battle, result);
  if (fray_secret_keeper_masks (recorder->secrets, stat, maximum))
    fray_secret_keeper_mask_result (recorder->secrets, battle, result, note->subject, stat);
  fray_mask_pool_result (battle, result, note);
  if (stat->pool == maximum)
    fray_trace_modifiers (recorder, battle, note->subject, stat);
  if (!note->node)
    fray_value_add (result, "edited", fray_value_new_bool (TRUE));
}

static void
record_held (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  const FrayKind *kind = fray_row_of (battle, note->other)->kind;
  const FrayCell *effect = FRAY_AT (battle, note->other);
  gboolean added = note->kind == FRAY_NOTE_ADDED, removed = note->kind == FRAY_NOTE_REMOVED;
  FrayValue *vars = NULL;

  if (kind->base == FRAY_BASE_SKILL) {
    FrayValue *change =
      add_result (recorder, battle, added ? "skill_added" : "skill_removed", FRAY_NONE, note->subject);
    fray_value_add_string (change, "skill", kind->id);
    if (added)
      fray_value_add_unless_empty (change, "stats",
                                   fray_inspect_stats (battle, note->other, FRAY_OWNER_SKILL));
    return;
  }
  FrayValue *result = add_result (recorder, battle,
                                  added     ? "effect_added"
                                  : removed ? "effect_removed"
                                            : "effect_changed",
                                  added ? effect[FRAY_THING_SOURCE] : FRAY_NONE, note->subject);
  fray_value_add_string (result, "effect", kind->id);
  fray_value_add_number (result, "instance", (double) effect[FRAY_THING_SERIAL].bits);
  if (removed) {
    fray_value_add (result, "expired", fray_value_new_bool (note->index));
    return;
  }
  if (effect[FRAY_THING_ROUNDS].number > 0)
    fray_value_add_number (result, "rounds", effect[FRAY_THING_ROUNDS].number);
  fray_value_add_number (result, "stacks", effect[FRAY_THING_COUNT].number);
  for (guint i = 0; i < kind->members->len; i++) {
    const FrayMemberValue *member = &g_array_index (kind->members, FrayMemberValue, i);
    if (member->literal)
      continue;
    if (!vars)
      vars = fray_value_add (result, "vars", fray_value_new_map ());
    fray_value_add (vars, member->member->id,
                    fray_inspect_value (battle, member->member->type, effect[FRAY_THING_STATS + i]));
  }
}

static void
record_fighter (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  const FrayCell *fighter = FRAY_AT (battle, note->subject);
  GPtrArray *stats = battle->program->rules->owned[FRAY_OWNER_FIGHTER];
  FrayValue *result = add_result (recorder, battle,
                                  note->kind == FRAY_NOTE_PLACE    ? "place"
                                  : note->kind == FRAY_NOTE_CREATE ? "create"
                                                                   : "become",
                                  FRAY_NONE, note->subject);

  if (note->kind == FRAY_NOTE_PLACE) {
    fray_value_add_string (result, "place", fray_inspect_place (battle, note->subject));
    fray_value_add_number (result, "slot", fighter[FRAY_FIGHTER_SLOT].number);
  } else if (note->kind == FRAY_NOTE_CREATE) {
    fray_record_id (battle, result, "side", fighter[FRAY_FIGHTER_SIDE]);
    fray_value_add (result, "fighter", fray_record_fighter (recorder, battle, note->subject, TRUE));
    fray_secret_keeper_mask_row (recorder->secrets, battle, fray_value_get (result, "fighter"), note->subject,
                                 FRAY_OWNER_FIGHTER);
    fray_value_add (result, "zones", fray_record_zones (battle, note->subject));
    known_stats (recorder, battle, note->subject, FRAY_OWNER_FIGHTER);
    fray_stat_traces_derive (recorder->stat_traces, battle, note->subject, NULL);
  } else {
    fray_value_add (result, "fighter", fray_record_fighter (recorder, battle, note->subject, FALSE));
    for (guint i = 0; i < stats->len; i++) {
      const FrayStat *stat = stats->pdata[i];
      if (stat->pool)
        compare_stat (recorder, battle, note->subject, stat, TRUE, "change");
      compare_stat (recorder, battle, note->subject, stat, FALSE,
                    stat == battle->program->rules->team ? "team" : "change");
    }
  }
}

static void
record_card (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  FrayCell zone = note->kind == FRAY_NOTE_MOVE ? FRAY_NONE : FRAY_AT (battle, note->subject)[FRAY_THING_ZONE];
  FrayValue *result = add_result (recorder, battle, note->kind == FRAY_NOTE_MOVE ? "move" : "reveal",
                                  FRAY_NONE, zone.bits ? FRAY_AT (battle, zone)[FRAY_ZONE_OWNER] : FRAY_NONE);

  fray_record_id (battle, result, "card", note->subject);
  if (note->kind != FRAY_NOTE_MOVE)
    return;
  fray_record_id (battle, result, "from", note->value);
  fray_record_id (battle, result, "to", note->other);
  if (note->other.bits)
    fray_value_add_number (result, "index", note->index);
  if (note->value.bits)
    return;
  fray_value_add_string (result, "kind", fray_row_of (battle, note->subject)->kind->id);
  fray_value_add (result, "stats", fray_inspect_stats (battle, note->subject, FRAY_OWNER_CARD));
}

static void
record_rank (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  if (!recorder->ranking)
    recorder->ranking = fray_value_new_list ();
  FrayValue *row = fray_value_append (recorder->ranking, fray_value_new_map ());
  fray_trace_add (recorder, battle, FRAY_NONE,
                  (FrayMoment){ FRAY_MOMENT_RANK, .index = fray_value_length (recorder->ranking) - 1 });
  fray_value_add_number (row, "rank", fray_value_length (recorder->ranking));
  fray_record_id (battle, row, "who", note->subject);
  fray_value_add_number (row, "score", note->amount);
  if (note->index)
    fray_value_add_number (row, "reward", note->value.number);
}

static void
record_noted_result (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  const FrayNotedResult *noted = note->data;
  FrayValue *result = add_result (recorder, battle, noted->type, FRAY_NONE, note->subject);

  for (const FrayNotedKey *key = noted->keys; key->key; key++)
    fray_value_add (result, key->key, fray_inspect_value (battle, key->type, key->value));
}

/* The results that are a type and a key or two. */
static void
record_simple (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  FrayValue *text = fray_recorder_text (recorder, note->text), *result = NULL,
            *step = (FrayValue *) note->node->data;

  switch (note->kind) {
  case FRAY_NOTE_MISS:
    add_note (recorder, add_result (recorder, battle, "miss", note->other, note->subject), note->text);
    break;
  case FRAY_NOTE_SAY:
    result = add_result (recorder, battle, "log", FRAY_NONE, note->subject);
    fray_value_add (result, "text", fray_value_ref (text));
    fray_secret_keeper_add_tells (recorder->secrets, result, note->text);
    break;
  case FRAY_NOTE_PHASE:
    result = add_result (recorder, battle, note->index ? "phase" : "phase_end", FRAY_NONE, note->subject);
    fray_value_add (result, "phase", fray_value_ref (fray_value_get (step, "id")));
    if (note->index)
      fray_value_add (result, "name", fray_value_ref (fray_value_get (step, "name")));
    break;
  case FRAY_NOTE_CONCEAL:
    result = add_result (recorder, battle, "conceal", FRAY_NONE, note->subject);
    fray_value_add_string (result, "stat", ((const FrayStat *) note->data)->id);
    break;
  default:
    result = add_result (recorder, battle, "reveal", FRAY_NONE, note->subject);
    fray_value_add_string (result, "stat", ((const FrayStat *) note->data)->id);
    fray_value_add (result, "value", fray_inspect_stat (battle, note->subject, note->data, FALSE));
    if (fray_secret_keeper_masks (recorder->secrets, note->data, FALSE))
      fray_secret_keeper_mask_result (recorder->secrets, battle, result, note->subject, note->data);
  }
}

static void
hear (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
  FrayRecorder *recorder = (FrayRecorder *) observer;

  if (recorder->runs_away && !recorder->deaf && fray_battle_get_round (battle) >= recorder->last_round &&
      recorder->notes_left-- == 0) {
    recorder->deaf = TRUE;
    observer->traces = FALSE;
  }
  if (recorder->deaf)
    return;
  switch (note->kind) {
  case FRAY_NOTE_QUESTION:
    fray_record_question (recorder, battle);
    return;
  case FRAY_NOTE_ANSWER:
    fray_record_answer (recorder, battle);
    return;
  case FRAY_NOTE_ENTRY:
    fray_stat_traces_enter (recorder->stat_traces, battle, note);
    return;
  case FRAY_NOTE_RANK:
    record_rank (recorder, battle, note);
    return;
  case FRAY_NOTE_FINISH:
    recorder->reason = note->text;
    return;
  case FRAY_NOTE_ROUND:
    begin_round (recorder, battle);
    break;
  case FRAY_NOTE_ACTION:
    if (!recorder->actions)
      begin_round (recorder, battle);
    begin_action (recorder, battle, note);
    break;
  case FRAY_NOTE_ACTION_END:
    catch_drift (recorder, battle);
    if (recorder->too_deep > 0)
      recorder->too_deep--;
    else
      close_action (recorder, battle);
    return;
  case FRAY_NOTE_STAT:
    record_stat (recorder, battle, note);
    break;
  case FRAY_NOTE_ADDED:
  case FRAY_NOTE_CHANGED:
  case FRAY_NOTE_REMOVED:
    record_held (recorder, battle, note);
    break;
  case FRAY_NOTE_PLACE:
  case FRAY_NOTE_CREATE:
  case FRAY_NOTE_BECOME:
    record_fighter (recorder, battle, note);
    break;
  case FRAY_NOTE_MOVE:
  case FRAY_NOTE_REVEAL:
    if (note->data)
      record_simple (recorder, battle, note);
    else
      record_card (recorder, battle, note);
    break;
  case FRAY_NOTE_CONCEAL:
  case FRAY_NOTE_MISS:
  case FRAY_NOTE_SAY:
  case FRAY_NOTE_PHASE:
    record_simple (recorder, battle, note);
    break;
  case FRAY_NOTE_RESULT:
    record_noted_result (recorder, battle, note);
    break;
  case FRAY_NOTE_SETTLED:
    break;
  default:
    fray_trace_note (recorder, battle, note);
    return;
  }
  catch_drift (recorder, battle);
}

void
fray_recorder_init (FrayRecorder *recorder, FrayBattle *battle, FrayRun *run, const FrayRunRequest *request)
{
  const FrayProgram *program = battle->program;

  *recorder = (FrayRecorder){ { hear, keep_text, request->trace }, run, request };
  recorder->open = g_ptr_array_new ();
  recorder->texts = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_value_unref);
  recorder->note_ids = g_hash_table_new (NULL, NULL);
  recorder->drifting = g_ptr_array_new ();
  recorder->known = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) fray_value_unref);
  recorder->scratch = g_string_new (NULL);
  g_ptr_array_add (recorder->texts, NULL);
  for (guint i = 0; i < program->rules->stats->len; i++)
    if (program->stats[i].formula || program->stats[i].modified)
      g_ptr_array_add (recorder->drifting, program->rules->stats->pdata[i]);
  recorder->secrets = fray_secret_keeper_new (battle, recorder->drifting);
  if (request->trace) {
    run->trace = fray_trace_new (recorder);
    recorder->stat_traces = fray_stat_traces_new (recorder, battle);
  }

  battle->observer = &recorder->observer;
  known_stats (recorder, battle, FRAY_REFERENCE (FRAY_BATTLE_OFFSET), FRAY_OWNER_BATTLE);
  FRAY_EACH (battle, side, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES])
    known_stats (recorder, battle, *side, FRAY_OWNER_SIDE);
  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
    known_stats (recorder, battle, *fighter, FRAY_OWNER_FIGHTER);
  fray_record_entry (recorder, battle, run->replay);
  fray_secret_keeper_mask_entry (recorder->secrets, battle, run->replay);
  recorder->rounds = fray_value_add (run->replay, "rounds", fray_value_new_list ());
}

void
fray_recorder_finish (FrayRecorder *recorder, FrayBattle *battle)
{
  if (recorder->run->status != FRAY_RUN_FINISHED)
    return;
  catch_drift (recorder, battle);
  while (recorder->open->len > 0)
    close_action (recorder, battle);

  FrayValue *outcome = fray_value_add (recorder->run->replay, "outcome", fray_value_new_map ());
  FrayValue *winners = fray_value_add (outcome, "winners", fray_value_new_list ());
  for (guint i = 0; fray_program_get_contender (battle->program, i); i++)
    if (fray_battle_get_winners (battle) >> i & 1)
      fray_value_append (winners, fray_value_new_string (fray_program_get_contender (battle->program, i)));
  fray_value_add_number (outcome, "rounds", fray_battle_get_round (battle));
  fray_value_add (outcome, "reason", fray_value_ref (fray_recorder_text (recorder, recorder->reason)));
  fray_secret_keeper_add_tells (recorder->secrets, outcome, recorder->reason);
  fray_value_add (outcome, "ranking", g_steal_pointer (&recorder->ranking));
  fray_trace_add (recorder, battle, FRAY_NONE, (FrayMoment){ FRAY_MOMENT_END });
}

void
fray_recorder_clear (FrayRecorder *recorder)
{
  g_ptr_array_unref (recorder->open);
  g_ptr_array_unref (recorder->texts);
  g_hash_table_unref (recorder->note_ids);
  g_ptr_array_unref (recorder->drifting);
  g_hash_table_unref (recorder->known);
  fray_value_unref (recorder->ranking);
  g_clear_pointer (&recorder->secrets, fray_secret_keeper_free);
  g_clear_pointer (&recorder->stat_traces, fray_stat_traces_free);
  fray_tracer_clear (recorder);
  g_string_free (recorder->scratch, TRUE);
}
