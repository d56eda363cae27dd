/* The recorder changes nothing that it wrote before a question, and adds only to the ends of its lists. So a
 * cursor can walk the replay while it grows, and the events need no memory of their own. */
#include "session/fray-event-stream.h"

#include "drive/fray-edit-injector.h"
#include "record/fray-recorder-private.h"
#include "record/fray-run-private.h"

#define RUNAWAY_NOTES 3000

/* An action that the cursor is in, and how many of its results and sub-actions it has passed. */
typedef struct {
  FrayValue *action;
  guint results, sub_actions;
} Visit;

struct FrayEventStream {
  FrayRecorder recorder;
  FrayRun *run;
  FrayBattle *battle;
  FrayEditInjector injector;
  gboolean is_closed;

  /* The cursor: what it has passed. */
  gboolean has_started;
  guint rounds, actions; /* The latter are those of the last round. */
  guint seq, faces;
  GArray *visits; /* Of Visit, outermost first. */
};

FrayEventStream *
fray_event_stream_new (const FrayProgram *program, FrayRules *rules, const FrayRunRequest *request,
                       const FrayScript *script, GError **error)
{
  FrayBattle *battle = fray_battle_new (program, request->seed, error);
  if (!battle)
    return NULL;

  FrayEventStream *stream = g_new0 (FrayEventStream, 1);
  stream->battle = battle;
  stream->run = fray_run_new_empty (rules);
  stream->visits = g_array_new (FALSE, FALSE, sizeof (Visit));
  fray_recorder_init (&stream->recorder, battle, stream->run, request);
  fray_edit_injector_begin (&stream->injector, battle, script);
  return stream;
}

void
fray_event_stream_free (FrayEventStream *stream)
{
  fray_edit_injector_end (&stream->injector, stream->battle, NULL);
  fray_recorder_clear (&stream->recorder);
  fray_battle_free (stream->battle);
  fray_run_unref (stream->run);
  g_array_unref (stream->visits);
  g_free (stream);
}

/* The recorder hears of the question just as it does in a run, so that both make the same record. */
static gboolean
give_answer (FrayBattle *battle, const char *answer, GError **error)
{
  FRAY_NOTE (battle, FRAY_NOTE_QUESTION, battle->s.asked);
  return fray_battle_check_memory (battle, error) && fray_battle_choose (battle, answer, NULL, error);
}

gboolean
fray_event_stream_follow (FrayEventStream *stream, const char *answer, gboolean runs_away, GError **error)
{
  stream->recorder.runs_away = runs_away;
  stream->recorder.notes_left = RUNAWAY_NOTES;
  if (answer && !give_answer (stream->battle, answer, error))
    return FALSE;
  if (fray_battle_run (stream->battle) == FRAY_BATTLE_OVER && !stream->recorder.has_stopped) {
    stream->run->status = FRAY_RUN_FINISHED;
    fray_recorder_finish (&stream->recorder, stream->battle);
  }
  return fray_battle_check_memory (stream->battle, error);
}

void
fray_event_stream_close (FrayEventStream *stream)
{
  stream->is_closed = TRUE;
}

FrayValue *
fray_event_stream_get_outcome (const FrayEventStream *stream)
{
  return fray_value_get (stream->run->replay, "outcome");
}

FrayValue *
fray_event_new (const char *type)
{
  FrayValue *event = fray_value_new_map ();

  fray_value_add_string (event, "type", type);
  return event;
}

FrayValue *
fray_event_new_error (const char *message, gboolean fatal)
{
  FrayValue *event = fray_event_new ("error");

  fray_value_add_string (event, "message", message);
  if (fatal)
    fray_value_add (event, "fatal", fray_value_new_bool (TRUE));
  return event;
}

/* Adds to @map what @from has, but for the parts that come as events of their own. */
static FrayValue *
add_own_keys (FrayValue *map, FrayValue *from)
{
  static const char *const parts[] = {
    "rounds", "faces", "outcome", "actions", "results", "sub_actions", NULL
  };

  FRAY_VALUE_EACH (value, from)
    if (!g_strv_contains (parts, fray_value_key_at (from, value_index)))
      fray_value_add (map, fray_value_key_at (from, value_index), fray_value_ref (value));
  return map;
}

static FrayValue *
read_start (FrayEventStream *stream)
{
  FrayValue *event = fray_event_new ("start");
  FrayValue *entry =
    add_own_keys (fray_value_add (event, "replay", fray_value_new_map ()), stream->run->replay);

  fray_value_add (entry, "rounds", fray_value_new_list ());
  stream->has_started = TRUE;
  return event;
}

static FrayValue *
enter_action (FrayEventStream *stream, FrayValue *action)
{
  Visit visit = { action };

  g_array_append_val (stream->visits, visit);
  return add_own_keys (fray_event_new ("action"), action);
}

static FrayValue *
read_in_action (FrayEventStream *stream)
{
  guint depth = stream->visits->len - 1;
  Visit *visit = &g_array_index (stream->visits, Visit, depth);
  FrayValue *sub_action = fray_value_at (fray_value_get (visit->action, "sub_actions"), visit->sub_actions);
  FrayValue *result = fray_value_at (fray_value_get (visit->action, "results"), visit->results);
  const GPtrArray *open = stream->recorder.open;

  if (sub_action && fray_value_get_number (sub_action, "after_seq", 0) <= stream->seq) {
    visit->sub_actions++;
    return enter_action (stream, sub_action);
  }
  if (result) {
    visit->results++;
    stream->seq++;
    return fray_value_ref (result);
  }
  if (!stream->is_closed && depth < open->len && open->pdata[depth] == visit->action)
    return NULL;
  g_array_set_size (stream->visits, depth);
  return fray_event_new ("action_end");
}

static FrayValue *
read_in_round (FrayEventStream *stream)
{
  FrayValue *rounds = stream->recorder.rounds;
  FrayValue *round = stream->rounds > 0 ? fray_value_at (rounds, stream->rounds - 1) : NULL;
  FrayValue *action = fray_value_at (fray_value_get (round, "actions"), stream->actions);

  if (action) {
    stream->actions++;
    return enter_action (stream, action);
  }
  if (stream->rounds == fray_value_length (rounds))
    return NULL;
  stream->actions = 0;
  return add_own_keys (fray_event_new ("round"), fray_value_at (rounds, stream->rounds++));
}

FrayValue *
fray_event_stream_read (FrayEventStream *stream)
{
  FrayValue *face = fray_value_at (fray_value_get (stream->run->replay, "faces"), stream->faces);

  if (!stream->has_started)
    return read_start (stream);
  if (face && fray_value_get_number (face, "seq", 0) <= stream->seq) {
    stream->faces++;
    return add_own_keys (fray_event_new ("face"), face);
  }
  return stream->visits->len > 0 ? read_in_action (stream) : read_in_round (stream);
}
