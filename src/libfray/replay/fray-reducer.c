/* Folds a replay's results, once, into the tracks of its entities, refusing any that names what is not there.
 * What each type of result does is in its FrayResultClass.
 *
 * A track's values are never altered: a change to a list makes a new list. */
#include "replay/fray-reducer.h"

#include "replay/fray-board-private.h"
#include "replay/fray-result-class.h"

#include <glib/gi18n.h>

#define MAX_TRACKS 1024 /* Stats, or items, of one entity. */

gboolean
fray_reducer_refuse (FrayReducer *reducer, FrayFaultLevel level, const FrayValue *holder, const char *key,
                     char *cause)
{
  const FrayResult *result = reducer->seq > 0 ? fray_replay_result (reducer->replay, reducer->seq) : NULL;
  g_autofree char *above =
    result ? fray_replay_path (reducer->replay, result->action, (int) result->position) : NULL;
  const char *within = reducer->place->str;
  g_autofree char *path = NULL;

  if (above)
    path = g_strconcat (above, within, NULL);
  else if (*within)
    path = g_strdup (within + 1);
  fray_faults_add (reducer->faults, level, holder, path, key, cause);
  return FALSE;
}

gboolean
fray_reducer_check_limit (FrayReducer *reducer, const FrayValue *holder, const char *key, guint count,
                          guint limit)
{
  return count <= limit ||
         fray_reducer_refuse (reducer, FRAY_FAULT_LIMIT, holder, key,
                              g_strdup_printf (_ ("there may be at most %u of these"), limit));
}

FrayState
fray_reducer_state (const FrayReducer *reducer)
{
  return (FrayState){ reducer->replay, reducer->seq };
}

FrayValue *
fray_reducer_keep (FrayReducer *reducer, FrayValue *value)
{
  g_ptr_array_add (reducer->history->made, value);
  return value;
}

void
fray_reducer_write_track (FrayReducer *reducer, FrayTrack *track, FrayValue *value)
{
  FrayChange change = { reducer->seq, value };

  if (!track->changes)
    track->changes = g_array_new (FALSE, FALSE, sizeof (FrayChange));
  g_array_append_val (track->changes, change);
}

void
fray_reducer_set_aspect (FrayReducer *reducer, FrayEntity *entity, FrayAspect aspect, FrayValue *value)
{
  fray_reducer_write_track (reducer, &entity->aspects[aspect], value);
}

FrayValue *
fray_reducer_edit_aspect (FrayReducer *reducer, FrayEntity *entity, FrayAspect aspect)
{
  FrayValue *old = fray_state_get (fray_reducer_state (reducer), entity, aspect);
  gboolean is_list = fray_value_kind (old) == FRAY_VALUE_LIST;
  FrayValue *list = fray_reducer_keep (reducer, is_list ? fray_value_copy (old) : fray_value_new_list ());

  fray_reducer_set_aspect (reducer, entity, aspect, list);
  return list;
}

static void
free_track (gpointer data)
{
  g_array_unref (((FrayTrack *) data)->changes);
  g_free (data);
}

gboolean
fray_reducer_set_track (FrayReducer *reducer, GPtrArray *tracks, const char *id, FrayValue *value)
{
  FrayTrack *track = (FrayTrack *) fray_track_find (tracks, id);

  if (!track) {
    track = g_new0 (FrayTrack, 1);
    track->id = id;
    g_ptr_array_add (tracks, track);
  }
  fray_reducer_write_track (reducer, track, value);
  return fray_reducer_check_limit (reducer, value, "stats", tracks->len, MAX_TRACKS);
}

gboolean
fray_reducer_set_tracks (FrayReducer *reducer, GPtrArray *tracks, const FrayValue *holder, const char *key)
{
  FrayValue *map = fray_value_get (holder, key);

  for (guint i = 0; fray_value_key_at (map, i); i++)
    if (!fray_reducer_set_track (reducer, tracks, fray_value_key_at (map, i), fray_value_at (map, i)))
      return FALSE;
  return TRUE;
}

static void
free_entity (gpointer data)
{
  FrayEntity *entity = data;

  for (FrayAspect aspect = 0; aspect < FRAY_N_ASPECTS; aspect++)
    g_clear_pointer (&entity->aspects[aspect].changes, g_array_unref);
  g_ptr_array_unref (entity->stats);
  g_ptr_array_unref (entity->items);
  g_free (entity);
}

FrayEntity *
fray_reducer_add_entity (FrayReducer *reducer, FrayEntityKind kind, const char *id, FrayValue *value)
{
  GHashTable *ids = kind == FRAY_ENTITY_ZONE ? reducer->history->zones : reducer->history->targets;

  if (!id || g_hash_table_contains (ids, id)) {
    if (id)
      FRAY_REDUCER_REFUSE (reducer, value, "id", _ ("the id “%s” is already taken"), id);
    else
      FRAY_REDUCER_REFUSE (reducer, value, "id", "%s", _ ("an id is needed here"));
    return NULL;
  }
  FrayEntity *entity = g_new0 (FrayEntity, 1);
  *entity = (FrayEntity){ kind, id, reducer->history->entities[kind]->len, reducer->seq, value };
  entity->stats = g_ptr_array_new_with_free_func (free_track);
  entity->items = g_ptr_array_new_with_free_func (free_track);
  g_ptr_array_add (reducer->history->entities[kind], entity);
  g_hash_table_insert (ids, (gpointer) id, entity);
  if (kind == FRAY_ENTITY_CARD)
    fray_reducer_set_aspect (reducer, entity, FRAY_ASPECT_LOOK, value);
  return fray_reducer_set_tracks (reducer, entity->stats, value, "stats") ? entity : NULL;
}

FrayEntity *
fray_reducer_need_entity (FrayReducer *reducer, const FrayValue *holder, const char *key, FrayEntityKind kind)
{
  const char *id = fray_value_get_string (holder, key);
  const FrayEntity *entity = kind == FRAY_ENTITY_ZONE ? fray_replay_zone (reducer->replay, id)
                                                      : fray_replay_target (reducer->replay, id);

  if (entity && entity->kind == kind)
    return (FrayEntity *) entity;
  if (!id) {
    FRAY_REDUCER_REFUSE (reducer, holder, key, "%s", _ ("an id is needed here"));
    return NULL;
  }
  char *cause = NULL;
  if (kind == FRAY_ENTITY_ZONE)
    cause = g_strdup_printf (_ ("there is no zone “%s”"), id);
  else if (kind == FRAY_ENTITY_SIDE)
    cause = g_strdup_printf (_ ("there is no side “%s”"), id);
  else
    cause = g_strdup_printf (_ ("there is no fighter “%s”"), id);
  fray_reducer_refuse (reducer, FRAY_FAULT_UNREADABLE, holder, key,
                       fray_replay_suggest (reducer->replay, reducer->faults, kind, id, cause));
  return NULL;
}

FrayEntity *
fray_reducer_need_card (FrayReducer *reducer, const FrayValue *holder, const char *key, const char *id)
{
  FrayEntity *card = (FrayEntity *) fray_replay_target (reducer->replay, id);

  if (id && !card)
    return fray_reducer_add_entity (reducer, FRAY_ENTITY_CARD, id, NULL);
  if (card && card->kind == FRAY_ENTITY_CARD)
    return card;
  FRAY_REDUCER_REFUSE (reducer, holder, key, "%s", _ ("this must be the id of a card"));
  return NULL;
}

gboolean
fray_reducer_set_skill_stats (FrayReducer *reducer, FrayEntity *fighter, const char *skill,
                              const FrayValue *holder, const char *key)
{
  if (!fray_value_get (holder, key))
    return TRUE;

  g_autofree char *id = g_strconcat (fighter->id, "/", skill, NULL);
  FrayEntity *entity = (FrayEntity *) fray_replay_target (reducer->replay, id);
  if (!entity) {
    entity = fray_reducer_add_entity (
      reducer, FRAY_ENTITY_OTHER, fray_value_string (fray_reducer_keep (reducer, fray_value_new_string (id))),
      NULL);
    entity->owner = fighter;
  }
  return fray_reducer_set_tracks (reducer, entity->stats, holder, key);
}

/* Sets the stats of the skills or items that @row, which gives @owner, has under @key. */
static gboolean
set_held_stats (FrayReducer *reducer, FrayEntity *owner, const FrayValue *row, const char *key)
{
  FrayValue *stats = fray_value_get (row, key);

  if (!fray_reducer_check_limit (reducer, row, key, fray_value_length (stats), FRAY_REPLAY_MAX_LIST))
    return FALSE;

  g_autoptr (FrayValue) sorted = fray_format_sort_keys (stats);
  for (guint i = 0; i < fray_value_length (sorted); i++) {
    const char *id = fray_value_key_at (sorted, i);
    const char *held = fray_replay_skill_of (owner->id, id);
    if (held && !fray_reducer_set_skill_stats (reducer, owner, held, stats, id))
      return FALSE;
  }
  return TRUE;
}

static gboolean
set_skills (FrayReducer *reducer, FrayEntity *fighter, const FrayValue *look)
{
  FrayValue *skills = fray_value_get (look, "skills");

  fray_reducer_set_aspect (reducer, fighter, FRAY_ASPECT_SKILLS, skills);
  return fray_reducer_check_limit (reducer, look, "skills", fray_value_length (skills),
                                   FRAY_REPLAY_MAX_LIST) &&
         set_held_stats (reducer, fighter, look, "skill_stats") &&
         set_held_stats (reducer, fighter, look, "item_stats");
}

gboolean
fray_reducer_set_look (FrayReducer *reducer, FrayEntity *fighter, FrayValue *look)
{
  const char *name = fray_value_text (fray_value_get (look, "name"), NULL);
  const char *template = fray_value_get_string (look, "template");
  guint earlier = 0;

  if (!name)
    name = template ? fray_replay_name (reducer->replay, "fighters", template) : fighter->id;
  GPtrArray *bearers = g_hash_table_lookup (reducer->names, name);
  if (!bearers) {
    bearers = g_ptr_array_new ();
    g_hash_table_insert (reducer->names, (gpointer) name, bearers);
  }
  if (!g_ptr_array_find (bearers, fighter, &earlier)) {
    earlier = bearers->len;
    g_ptr_array_add (bearers, fighter);
  }
  g_autofree char *numbered = earlier > 0 ? g_strdup_printf ("%s %u", name, earlier + 1) : g_strdup (name);
  fray_reducer_set_aspect (reducer, fighter, FRAY_ASPECT_NAME,
                           fray_reducer_keep (reducer, fray_value_new_string (numbered)));
  fray_reducer_set_aspect (reducer, fighter, FRAY_ASPECT_LOOK, look);
  return set_skills (reducer, fighter, look);
}

gboolean
fray_reducer_add_fighter (FrayReducer *reducer, FrayEntity *side, const char *id, FrayValue *value)
{
  FrayEntity *fighter = fray_reducer_add_entity (reducer, FRAY_ENTITY_FIGHTER, id, value);

  if (!fighter ||
      !fray_reducer_check_limit (reducer, value, NULL, fighter->index + 1, FRAY_REPLAY_MAX_FIGHTERS))
    return FALSE;
  fighter->owner = side;
  fray_reducer_set_aspect (reducer, fighter, FRAY_ASPECT_PLACE, fray_value_get (value, "place"));
  fray_reducer_set_aspect (reducer, fighter, FRAY_ASPECT_SLOT, fray_value_get (value, "slot"));
  if (reducer->history->board)
    fray_reducer_set_aspect (reducer, fighter, FRAY_ASPECT_CELL, fray_value_get (value, "at"));
  return fray_reducer_set_look (reducer, fighter, value);
}

gboolean
fray_reducer_fill_zone (FrayReducer *reducer, FrayEntity *zone, const FrayValue *holder)
{
  FrayValue *cards = fray_value_get (holder, "cards");
  FrayValue *id = fray_reducer_keep (reducer, fray_value_new_string (zone->id));

  if (!fray_reducer_check_limit (reducer, holder, "cards", fray_value_length (cards), FRAY_REPLAY_MAX_LIST))
    return FALSE;
  FRAY_VALUE_EACH (name, cards) {
    FrayEntity *card = fray_reducer_need_card (reducer, holder, "cards", fray_value_string (name));
    if (!card)
      return FALSE;
    if (!fray_value_equal (fray_state_get (fray_reducer_state (reducer), card, FRAY_ASPECT_PLACE), id))
      fray_reducer_set_aspect (reducer, card, FRAY_ASPECT_PLACE, id);
  }
  fray_reducer_set_aspect (
    reducer, zone, FRAY_ASPECT_CARDS,
    fray_value_length (cards) > 0 ? cards : fray_reducer_keep (reducer, fray_value_new_list ()));
  return TRUE;
}

void
fray_reducer_add_zones (FrayReducer *reducer, const FrayValue *holder)
{
  FRAY_VALUE_EACH (value, fray_value_get (holder, "zones")) {
    g_string_printf (reducer->place, ".zones.%u", value_index);
    FrayEntity *zone =
      fray_reducer_add_entity (reducer, FRAY_ENTITY_ZONE, fray_value_get_string (value, "id"), value);
    if (zone && fray_reducer_fill_zone (reducer, zone, value) && fray_value_get_string (value, "owner"))
      zone->owner = fray_reducer_need_entity (reducer, value, "owner", FRAY_ENTITY_FIGHTER);
    if (reducer->faults->halted)
      break;
  }
  g_string_truncate (reducer->place, 0);
}

static void
add_side (FrayReducer *reducer, FrayValue *value, guint index)
{
  g_string_printf (reducer->place, ".sides.%u", index);
  FrayEntity *side =
    fray_reducer_add_entity (reducer, FRAY_ENTITY_SIDE, fray_value_get_string (value, "id"), value);

  if (side && fray_reducer_check_limit (reducer, value, NULL, index + 1, FRAY_REPLAY_MAX_LIST) &&
      fray_reducer_set_tracks (reducer, side->items, value, "items"))
    set_held_stats (reducer, side, value, "item_stats");
  FRAY_VALUE_EACH (fighter, fray_value_get (value, "fighters")) {
    if (reducer->faults->halted)
      break;
    g_string_printf (reducer->place, ".sides.%u.fighters.%u", index, fighter_index);
    fray_reducer_add_fighter (reducer, side, fray_value_get_string (fighter, "id"), fighter);
  }
}

static void
read_entry (FrayReducer *reducer)
{
  FrayValue *root = reducer->replay->root;

  fray_reducer_add_entity (reducer, FRAY_ENTITY_BATTLE, "battle", root);
  fray_reducer_add_board (reducer);
  FRAY_VALUE_EACH (side, fray_value_get (root, "sides"))
    if (!reducer->faults->halted)
      add_side (reducer, side, side_index);
  FRAY_VALUE_EACH (card, fray_value_get (root, "cards")) {
    if (reducer->faults->halted)
      return;
    g_string_printf (reducer->place, ".cards.%u", card_index);
    fray_reducer_add_entity (reducer, FRAY_ENTITY_CARD, fray_value_get_string (card, "id"), card);
  }
  fray_reducer_add_zones (reducer, root);
}

gboolean
fray_reducer_remove_from (FrayValue *list, const FrayValue *wanted)
{
  FRAY_VALUE_EACH (item, list)
    if (fray_value_equal (item, wanted)) {
      fray_value_remove_at (list, item_index);
      return TRUE;
    }
  return FALSE;
}

static void
fold_result (FrayReducer *reducer)
{
  const FrayResult *result = fray_replay_result (reducer->replay, reducer->seq);
  const FrayResultClass *class_ = fray_result_class (result->type);

  if (class_->fold)
    class_->fold (reducer, result);
}

void
fray_replay_append_result (FrayReplay *replay, FrayValue *value)
{
  g_auto (FrayFaults) faults = { 0 };
  g_autoptr (GString) place = g_string_new (NULL);
  guint seq = replay->results->len + 1;
  FrayReducer reducer = { replay, replay->history, seq, replay->history->names, place, &faults };
  FrayResult result = { .value = fray_reducer_keep (&reducer, fray_value_ref (value)),
                        .type = fray_format_result_type (fray_value_get_string (value, "type"),
                                                         replay->history->board != NULL),
                        .number = seq };

  g_array_append_val (replay->results, result);
  fold_result (&reducer);
}

void
fray_history_build (FrayReplay *replay, FrayFaults *faults, GCancellable *cancellable)
{
  FrayHistory *history = g_new0 (FrayHistory, 1);
  g_autoptr (GString) place = g_string_new (NULL);
  GHashTable *names =
    g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  FrayReducer reducer = { replay, history, 0, names, place, faults };

  replay->history = history;
  history->names = names;
  history->targets = g_hash_table_new (g_str_hash, g_str_equal);
  history->zones = g_hash_table_new (g_str_hash, g_str_equal);
  history->faces = fray_faces_index (replay);
  history->made = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_value_unref);
  for (FrayEntityKind kind = 0; kind < FRAY_N_ENTITY_KINDS; kind++)
    history->entities[kind] = g_ptr_array_new_with_free_func (free_entity);
  read_entry (&reducer);
  for (reducer.seq = 1; reducer.seq <= replay->results->len && !faults->halted; reducer.seq++) {
    fold_result (&reducer);
    faults->halted |= g_cancellable_is_cancelled (cancellable);
  }
  if (!faults->halted)
    fray_history_order_stats (replay);
}

void
fray_history_free (FrayHistory *history)
{
  for (FrayEntityKind kind = 0; kind < FRAY_N_ENTITY_KINDS; kind++)
    g_ptr_array_unref (history->entities[kind]);
  g_clear_pointer (&history->board, fray_board_history_free);
  g_ptr_array_unref (history->made);
  g_hash_table_unref (history->faces);
  g_hash_table_unref (history->names);
  g_hash_table_unref (history->zones);
  g_hash_table_unref (history->targets);
  g_free (history);
}
