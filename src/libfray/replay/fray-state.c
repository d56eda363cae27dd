/* Reads the tracks that fray-reducer.c made. */
#include "replay/fray-board-private.h"

const GPtrArray *
fray_replay_entities (const FrayReplay *replay, FrayEntityKind kind)
{
  return replay->history->entities[kind];
}

const FrayEntity *
fray_replay_target (const FrayReplay *replay, const char *id)
{
  return id ? g_hash_table_lookup (replay->history->targets, id) : NULL;
}

const FrayEntity *
fray_replay_zone (const FrayReplay *replay, const char *id)
{
  return id ? g_hash_table_lookup (replay->history->zones, id) : NULL;
}

const char *
fray_replay_skill_of (const char *fighter, const char *target)
{
  if (!fighter || !g_str_has_prefix (target, fighter) || target[strlen (fighter)] != '/')
    return NULL;
  return target + strlen (fighter) + 1;
}

char *
fray_replay_suggest (const FrayReplay *replay, const FrayFaults *faults, FrayEntityKind kind, const char *id,
                     char *message)
{
  FraySuggestion suggestion = { id };

  /* Among numbered ids every one is near another, and a guess would mislead. */
  if (!fray_faults_want_suggestions (faults) || id[strspn (id, "0123456789")] == '\0')
    return message;
  for (FrayEntityKind each = 0; each < FRAY_N_ENTITY_KINDS; each++) {
    const GPtrArray *entities = fray_replay_entities (replay, each);
    gboolean is_wanted = kind == FRAY_N_ENTITY_KINDS ? each <= FRAY_ENTITY_CARD : each == kind;

    for (guint i = 0; is_wanted && i < MIN (entities->len, FRAY_REPLAY_MAX_FIGHTERS); i++)
      fray_suggestion_offer (&suggestion, ((const FrayEntity *) entities->pdata[i])->id);
  }
  return fray_suggestion_finish (&suggestion, message);
}

const char *
fray_replay_health (const FrayReplay *replay)
{
  return replay->history->health;
}

const FrayTrack *
fray_track_find (const GPtrArray *tracks, const char *id)
{
  for (guint i = 0; id && i < tracks->len; i++) {
    const FrayTrack *track = tracks->pdata[i];
    if (track->id[0] == id[0] && g_str_equal (track->id, id))
      return track;
  }
  return NULL;
}

static const FrayTrack *
find_maximum (const FrayEntity *entity, const char *stat)
{
  for (guint i = 0; entity && stat && i < entity->stats->len; i++) {
    const FrayTrack *track = entity->stats->pdata[i];
    if (g_str_has_prefix (track->id, "max_") && g_str_equal (track->id + strlen ("max_"), stat))
      return track;
  }
  return NULL;
}

const char *
fray_replay_stat_show (const FrayReplay *replay, const FrayEntity *entity, const char *stat)
{
  const char *show = fray_value_get_string (fray_replay_look_up (replay, "stats", stat), "show");

  if (show)
    return show;
  return find_maximum (entity, stat) ? "bar" : "none";
}

FrayState
fray_state_at (const FrayReplay *replay, guint seq)
{
  return (FrayState){ replay, MIN (seq, replay->results->len) };
}

FrayValue *
fray_state_read (FrayState state, const FrayTrack *track, guint *written)
{
  guint low = 0;
  guint high = track && track->changes ? track->changes->len : 0;

  while (low < high) {
    guint middle = (low + high) / 2;
    if (g_array_index (track->changes, FrayChange, middle).seq <= state.seq)
      low = middle + 1;
    else
      high = middle;
  }
  FrayChange change = low > 0 ? g_array_index (track->changes, FrayChange, low - 1) : (FrayChange){ 0 };
  if (written)
    *written = change.seq;
  return change.value;
}

FrayValue *
fray_state_get (FrayState state, const FrayEntity *entity, FrayAspect aspect)
{
  return entity ? fray_state_read (state, &entity->aspects[aspect], NULL) : NULL;
}

FrayValue *
fray_state_stat (FrayState state, const FrayEntity *entity, const char *stat)
{
  return entity ? fray_state_read (state, fray_track_find (entity->stats, stat), NULL) : NULL;
}

FrayValue *
fray_state_maximum (FrayState state, const FrayEntity *entity, const char *stat)
{
  return fray_state_read (state, find_maximum (entity, stat), NULL);
}

const char *
fray_state_place (FrayState state, const FrayEntity *fighter)
{
  const char *place = fray_value_string (fray_state_get (state, fighter, FRAY_ASPECT_PLACE));

  if (!fighter || fighter->born > state.seq)
    return "";
  return place ? place : "field";
}

static FrayValue *
describe_tracks (FrayState state, const GPtrArray *tracks)
{
  FrayValue *map = fray_value_new_map ();

  for (guint i = 0; i < tracks->len; i++) {
    const FrayTrack *track = tracks->pdata[i];
    fray_value_add (map, track->id, fray_value_ref (fray_state_read (state, track, NULL)));
  }
  return map;
}

static FrayValue *
describe_effects (FrayState state, const FrayEntity *fighter)
{
  FrayValue *list = fray_value_new_list ();

  FRAY_VALUE_EACH (effect, fray_state_get (state, fighter, FRAY_ASPECT_EFFECTS)) {
    FrayValue *row = fray_value_append (list, fray_value_new_map ());
    fray_value_add_string (row, "effect", fray_value_get_string (effect, "effect"));
    fray_value_add (row, "rounds", fray_value_ref (fray_value_get (effect, "rounds")));
    fray_value_add_number (row, "stacks", fray_value_get_number (effect, "stacks", 1));
  }
  return list;
}

FrayValue *
fray_state_describe (FrayState state)
{
  FrayValue *all = fray_value_new_map ();
  FrayValue *stats = fray_value_add (all, "stats", fray_value_new_map ());
  FrayValue *places = fray_value_add (all, "places", fray_value_new_map ());
  FrayValue *effects = fray_value_add (all, "effects", fray_value_new_map ());
  FrayValue *items = fray_value_add (all, "items", fray_value_new_map ());
  FrayValue *zones = fray_value_add (all, "zones", fray_value_new_map ());

  for (FrayEntityKind kind = 0; kind < FRAY_N_ENTITY_KINDS; kind++) {
    const GPtrArray *entities = fray_replay_entities (state.replay, kind);
    for (guint i = 0; i < entities->len; i++) {
      const FrayEntity *entity = entities->pdata[i];
      if (entity->born > state.seq)
        break;
      fray_value_add_unless_empty (stats, entity->id, describe_tracks (state, entity->stats));
      fray_value_add_unless_empty (items, entity->id, describe_tracks (state, entity->items));
      fray_value_add_unless_empty (effects, entity->id, describe_effects (state, entity));
      if (kind == FRAY_ENTITY_FIGHTER)
        fray_value_add_string (places, entity->id, fray_state_place (state, entity));
      if (kind == FRAY_ENTITY_ZONE)
        fray_value_add (zones, entity->id,
                        fray_value_ref (fray_state_get (state, entity, FRAY_ASPECT_CARDS)));
    }
  }
  fray_state_describe_board (state, all);
  return all;
}
