/* The observer that writes a replay. It sorts the engine's notes, and keeps the rounds and the open actions.
 * fray-record-results.c writes the results that go in them. */
#include "record/fray-recorder-private.h"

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
  if (recorder->has_stopped)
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
  recorder->is_in_wrapper = FALSE;
  fray_trace_add (recorder, battle, FRAY_NONE, (FrayMoment){ FRAY_MOMENT_ACTION_END });
}

static void
begin_action (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  static const char *const kinds[] = { "skill", "item", "card", "effect_ticked", "passive" };
  const FrayActionHead *head = note->data;
  const FrayBoundRow *row = note->other.bits ? fray_row_of (battle, note->other) : NULL;

  if (recorder->is_in_wrapper)
    close_action (recorder, battle);
  if (recorder->open->len == DEEPEST_ACTION) {
    recorder->too_deep++;
    return;
  }

  /* What the rules leave out follows from the thing that is used. */
  const char *kind = head->kind;
  const char *cue = head->cue;
  if (!kind)
    kind = row ? kinds[row->base - FRAY_BASE_SKILL] : "skill";
  if (!cue && row)
    cue = fray_value_string (fray_kind_get (row->kind, "cue"));

  FrayValue *action = open_action (recorder, battle, kind);
  fray_record_id (battle, action, "actor", note->subject);
  fray_value_add_string (action, "uses", row ? row->kind->id : NULL);
  if (note->value.bits && fray_object_kind (battle, note->value) == FRAY_OBJECT_LIST)
    fray_value_add (action, "targets", fray_inspect_value (battle, FRAY_LIST_T (FIGHTER), note->value));
  else if (note->value.bits)
    fray_value_append (fray_value_add (action, "targets", fray_value_new_list ()),
                       fray_inspect_value (battle, FRAY_T (FIGHTER), note->value));
  fray_value_add_string (action, "cue", cue);
  add_contents (recorder, action);
}

static void
begin_round (FrayRecorder *recorder, FrayBattle *battle)
{
  FrayValue *round = fray_value_append (recorder->rounds, fray_value_new_map ());

  if (recorder->is_in_wrapper)
    close_action (recorder, battle);
  fray_value_add_number (round, "index", fray_battle_get_round (battle));
  recorder->actions = fray_value_add (round, "actions", fray_value_new_list ());
  fray_trace_add (recorder, battle, FRAY_NONE,
                  (FrayMoment){ FRAY_MOMENT_ROUND, .index = fray_battle_get_round (battle) });
}

FrayValue *
fray_recorder_add_result (FrayRecorder *recorder, FrayBattle *battle, const char *type, FrayCell source,
                          FrayCell target)
{
  if (!recorder->actions)
    begin_round (recorder, battle);
  if (recorder->open->len == 0) {
    add_contents (recorder, open_action (recorder, battle, "rule"));
    recorder->is_in_wrapper = TRUE;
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
on_note (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
  FrayRecorder *recorder = (FrayRecorder *) observer;

  if (recorder->runs_away && !recorder->has_stopped &&
      fray_battle_get_round (battle) >= recorder->last_round && recorder->notes_left-- == 0) {
    recorder->has_stopped = TRUE;
    observer->traces = FALSE;
  }
  if (recorder->has_stopped)
    return;
  switch (note->kind) {
  case FRAY_NOTE_WALK:
    recorder->walk.path = NULL;
    return;
  case FRAY_NOTE_QUESTION:
    recorder->walk.path = NULL;
    fray_record_question (recorder, battle);
    return;
  case FRAY_NOTE_ANSWER:
    fray_record_answer (recorder, battle);
    return;
  case FRAY_NOTE_ENTRY:
    fray_stat_traces_enter (recorder->stat_traces, battle, note);
    return;
  case FRAY_NOTE_STRATEGY_LINE:
  case FRAY_NOTE_TRIED_ANSWER:
  case FRAY_NOTE_AREA:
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
    fray_record_indirect_changes (recorder, battle);
    if (recorder->too_deep > 0)
      recorder->too_deep--;
    else
      close_action (recorder, battle);
    return;
  case FRAY_NOTE_SETTLED:
    break;
  default:
    if (fray_record_result (recorder, battle, note))
      break;
    fray_trace_note (recorder, battle, note);
    return;
  }
  fray_record_indirect_changes (recorder, battle);
  fray_face_recorder_note (recorder->faces, battle, note, recorder->seq);
}

/* A replay's entry has no effects, so those that a stage begins with are its first results. */
static void
record_carried_effects (FrayRecorder *recorder, FrayBattle *battle)
{
  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
    FRAY_EACH (battle, effect, FRAY_AT (battle, *fighter)[FRAY_FIGHTER_EFFECTS])
      on_note (&recorder->observer, battle, &(FrayNote){ FRAY_NOTE_ADDED, *fighter, *effect });
}

void
fray_recorder_init_for_questions (FrayRecorder *recorder, FrayBattle *battle, FrayRun *run,
                                  const FrayRunRequest *request)
{
  const FrayProgram *program = battle->program;

  *recorder = (FrayRecorder){ { on_note, keep_text, request->trace }, run, request };
  recorder->open = g_ptr_array_new ();
  recorder->texts = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_value_unref);
  recorder->note_ids = g_hash_table_new (NULL, NULL);
  recorder->indirect_stats = g_ptr_array_new ();
  recorder->known = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) fray_value_unref);
  recorder->scratch = g_string_new (NULL);
  g_ptr_array_add (recorder->texts, NULL);
  for (guint i = 0; i < program->rules->stats->len; i++)
    if (program->stats[i].formula || program->stats[i].modified)
      g_ptr_array_add (recorder->indirect_stats, program->rules->stats->pdata[i]);
  recorder->secrets = fray_secret_keeper_new (battle, recorder->indirect_stats);
  if (request->trace) {
    run->trace = fray_trace_new (recorder);
    recorder->stat_traces = fray_stat_traces_new (recorder, battle);
  }

  battle->observer = &recorder->observer;
}

void
fray_recorder_init (FrayRecorder *recorder, FrayBattle *battle, FrayRun *run, const FrayRunRequest *request)
{
  fray_recorder_init_for_questions (recorder, battle, run, request);
  fray_recorder_known_stats (recorder, battle, FRAY_REFERENCE (FRAY_BATTLE_OFFSET), FRAY_OWNER_BATTLE);
  FRAY_EACH (battle, side, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES])
    fray_recorder_known_stats (recorder, battle, *side, FRAY_OWNER_SIDE);
  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
    fray_recorder_known_stats (recorder, battle, *fighter, FRAY_OWNER_FIGHTER);
  fray_record_entry (recorder, battle, run->replay);
  fray_secret_keeper_mask_entry (recorder->secrets, battle, run->replay);
  recorder->faces = fray_face_recorder_new (battle, run->replay);
  recorder->rounds = fray_value_add (run->replay, "rounds", fray_value_new_list ());
  record_carried_effects (recorder, battle);
}

void
fray_recorder_finish (FrayRecorder *recorder, FrayBattle *battle)
{
  if (recorder->run->status != FRAY_RUN_FINISHED)
    return;
  fray_record_indirect_changes (recorder, battle);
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
  g_ptr_array_unref (recorder->indirect_stats);
  g_hash_table_unref (recorder->known);
  fray_value_unref (recorder->ranking);
  g_clear_pointer (&recorder->faces, fray_face_recorder_free);
  g_clear_pointer (&recorder->secrets, fray_secret_keeper_free);
  g_clear_pointer (&recorder->stat_traces, fray_stat_traces_free);
  fray_tracer_clear (recorder);
  g_string_free (recorder->scratch, TRUE);
}
