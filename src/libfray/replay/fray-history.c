/* Folds a replay's results, once, into the tracks of its entities, refusing any that names what is not there.
 *
 * A track's values are never altered: a change to a list makes a new list. */
#include "replay/fray-format.h"
#include "replay/fray-replay-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_TRACKS 1024 /* Stats, or items, of one entity. */

typedef struct {
  FrayReplay *replay;
  FrayHistory *history;
  guint seq;
  GHashTable *names; /* From a name to the GPtrArray of the fighters that have borne it. */
  GString *place;    /* What is being read, after the result's own path if there is one. */
  FrayFaults *faults;
} Folder;

static gboolean
refuse_with (Folder *folder, FrayFaultLevel level, const FrayValue *holder, const char *key, char *cause)
{
  const FrayResult *result = folder->seq > 0 ? fray_replay_result (folder->replay, folder->seq) : NULL;
  g_autofree char *above =
    result ? fray_replay_path (folder->replay, result->action, (int) result->position) : NULL;
  const char *within = folder->place->str;
  g_autofree char *path = NULL;

  if (above)
    path = g_strconcat (above, within, NULL);
  else if (*within)
    path = g_strdup (within + 1);
  fray_faults_add (folder->faults, level, holder, path, key, cause);
  return FALSE;
}

#define REFUSE(folder, holder, key, ...)                                                                     \
  refuse_with (folder, FRAY_FAULT_UNREADABLE, holder, key, g_strdup_printf (__VA_ARGS__))

static gboolean
check_limit (Folder *folder, const FrayValue *holder, const char *key, guint count, guint limit)
{
  return count <= limit || refuse_with (folder, FRAY_FAULT_LIMIT, holder, key,
                                        g_strdup_printf (_ ("there may be at most %u of these"), limit));
}

static FrayState
now (const Folder *folder)
{
  return (FrayState){ folder->replay, folder->seq };
}

static FrayValue *
keep (Folder *folder, FrayValue *value)
{
  g_ptr_array_add (folder->history->made, value);
  return value;
}

static void
write_track (Folder *folder, FrayTrack *track, FrayValue *value)
{
  FrayChange change = { folder->seq, value };

  if (!track->changes)
    track->changes = g_array_new (FALSE, FALSE, sizeof (FrayChange));
  g_array_append_val (track->changes, change);
}

static void
set_aspect (Folder *folder, FrayEntity *entity, FrayAspect aspect, FrayValue *value)
{
  write_track (folder, &entity->aspects[aspect], value);
}

/* A copy of a list aspect, which is its value from now on, to be altered at once. */
static FrayValue *
edit_aspect (Folder *folder, FrayEntity *entity, FrayAspect aspect)
{
  FrayValue *old = fray_state_get (now (folder), entity, aspect);
  gboolean is_list = fray_value_kind (old) == FRAY_VALUE_LIST;
  FrayValue *list = keep (folder, is_list ? fray_value_copy (old) : fray_value_new_list ());

  set_aspect (folder, entity, aspect, list);
  return list;
}

static void
free_track (gpointer data)
{
  g_array_unref (((FrayTrack *) data)->changes);
  g_free (data);
}

static gboolean
set_track (Folder *folder, GPtrArray *tracks, const char *id, FrayValue *value)
{
  FrayTrack *track = (FrayTrack *) fray_track_find (tracks, id);

  if (!track) {
    track = g_new0 (FrayTrack, 1);
    track->id = id;
    g_ptr_array_add (tracks, track);
  }
  write_track (folder, track, value);
  return check_limit (folder, value, "stats", tracks->len, MAX_TRACKS);
}

static gboolean
set_tracks (Folder *folder, GPtrArray *tracks, const FrayValue *holder, const char *key)
{
  FrayValue *map = fray_value_get (holder, key);

  for (guint i = 0; fray_value_key_at (map, i); i++)
    if (!set_track (folder, tracks, fray_value_key_at (map, i), fray_value_at (map, i)))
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

/* Adds an entity with the stats of @value. NULL when @id is missing or taken. */
static FrayEntity *
add_entity (Folder *folder, FrayEntityKind kind, const char *id, FrayValue *value)
{
  GHashTable *ids = kind == FRAY_ENTITY_ZONE ? folder->history->zones : folder->history->targets;

  if (!id || g_hash_table_contains (ids, id)) {
    REFUSE (folder, value, "id", id ? _ ("the id “%s” is already taken") : "%s",
            id ? id : _ ("an id is needed here"));
    return NULL;
  }
  FrayEntity *entity = g_new0 (FrayEntity, 1);
  *entity = (FrayEntity){ kind, id, folder->history->entities[kind]->len, folder->seq, value };
  entity->stats = g_ptr_array_new_with_free_func (free_track);
  entity->items = g_ptr_array_new_with_free_func (free_track);
  g_ptr_array_add (folder->history->entities[kind], entity);
  g_hash_table_insert (ids, (gpointer) id, entity);
  if (kind == FRAY_ENTITY_CARD)
    set_aspect (folder, entity, FRAY_ASPECT_LOOK, value);
  return set_tracks (folder, entity->stats, value, "stats") ? entity : NULL;
}

/* The entity of this kind that @key of @holder names; an error if there is none. */
static FrayEntity *
need (Folder *folder, const FrayValue *holder, const char *key, FrayEntityKind kind)
{
  const char *id = fray_value_get_string (holder, key);
  const FrayEntity *entity = kind == FRAY_ENTITY_ZONE ? fray_replay_zone (folder->replay, id)
                                                      : fray_replay_target (folder->replay, id);

  if (entity && entity->kind == kind)
    return (FrayEntity *) entity;
  if (!id) {
    REFUSE (folder, holder, key, "%s", _ ("an id is needed here"));
    return NULL;
  }
  char *cause = NULL;
  if (kind == FRAY_ENTITY_ZONE)
    cause = g_strdup_printf (_ ("there is no zone “%s”"), id);
  else if (kind == FRAY_ENTITY_SIDE)
    cause = g_strdup_printf (_ ("there is no side “%s”"), id);
  else
    cause = g_strdup_printf (_ ("there is no fighter “%s”"), id);
  refuse_with (folder, FRAY_FAULT_UNREADABLE, holder, key,
               fray_replay_suggest (folder->replay, folder->faults, kind, id, cause));
  return NULL;
}

/* A card that the file has not listed is one whose face is not known. */
static FrayEntity *
need_card (Folder *folder, const FrayValue *holder, const char *key, const char *id)
{
  FrayEntity *card = (FrayEntity *) fray_replay_target (folder->replay, id);

  if (id && !card)
    return add_entity (folder, FRAY_ENTITY_CARD, id, NULL);
  if (card && card->kind == FRAY_ENTITY_CARD)
    return card;
  REFUSE (folder, holder, key, "%s", _ ("this must be the id of a card"));
  return NULL;
}

/* Gives @fighter's @skill the map of stats at @key of @holder, if there is one. */
static gboolean
set_skill_stats (Folder *folder, FrayEntity *fighter, const char *skill, const FrayValue *holder,
                 const char *key)
{
  if (!fray_value_get (holder, key))
    return TRUE;

  g_autofree char *id = g_strconcat (fighter->id, "/", skill, NULL);
  FrayEntity *entity = (FrayEntity *) fray_replay_target (folder->replay, id);
  if (!entity) {
    entity = add_entity (folder, FRAY_ENTITY_OTHER,
                         fray_value_string (keep (folder, fray_value_new_string (id))), NULL);
    entity->owner = fighter;
  }
  return set_tracks (folder, entity->stats, holder, key);
}

static gboolean
set_skills (Folder *folder, FrayEntity *fighter, const FrayValue *look)
{
  FrayValue *skills = fray_value_get (look, "skills");
  FrayValue *stats = fray_value_get (look, "skill_stats");

  set_aspect (folder, fighter, FRAY_ASPECT_SKILLS, skills);
  if (!check_limit (folder, look, "skills", fray_value_length (skills), FRAY_REPLAY_MAX_LIST) ||
      !check_limit (folder, look, "skill_stats", fray_value_length (stats), FRAY_REPLAY_MAX_LIST))
    return FALSE;

  g_autoptr (FrayValue) sorted = fray_format_sort_keys (stats);
  for (guint i = 0; i < fray_value_length (sorted); i++) {
    const char *id = fray_value_key_at (sorted, i);
    const char *skill = fray_replay_skill_of (fighter->id, id);
    if (skill && !set_skill_stats (folder, fighter, skill, stats, id))
      return FALSE;
  }
  return TRUE;
}

static gboolean
set_look (Folder *folder, FrayEntity *fighter, FrayValue *look)
{
  const char *name = fray_value_text (fray_value_get (look, "name"), NULL);
  const char *template = fray_value_get_string (look, "template");
  guint earlier = 0;

  if (!name)
    name = template ? fray_replay_name (folder->replay, "fighters", template) : fighter->id;
  GPtrArray *bearers = g_hash_table_lookup (folder->names, name);
  if (!bearers) {
    bearers = g_ptr_array_new ();
    g_hash_table_insert (folder->names, (gpointer) name, bearers);
  }
  if (!g_ptr_array_find (bearers, fighter, &earlier)) {
    earlier = bearers->len;
    g_ptr_array_add (bearers, fighter);
  }
  g_autofree char *numbered = earlier > 0 ? g_strdup_printf ("%s %u", name, earlier + 1) : g_strdup (name);
  set_aspect (folder, fighter, FRAY_ASPECT_NAME, keep (folder, fray_value_new_string (numbered)));
  set_aspect (folder, fighter, FRAY_ASPECT_LOOK, look);
  return set_skills (folder, fighter, look);
}

static gboolean
add_fighter (Folder *folder, FrayEntity *side, const char *id, FrayValue *value)
{
  FrayEntity *fighter = add_entity (folder, FRAY_ENTITY_FIGHTER, id, value);

  if (!fighter || !check_limit (folder, value, NULL, fighter->index + 1, FRAY_REPLAY_MAX_FIGHTERS))
    return FALSE;
  fighter->owner = side;
  set_aspect (folder, fighter, FRAY_ASPECT_PLACE, fray_value_get (value, "place"));
  set_aspect (folder, fighter, FRAY_ASPECT_SLOT, fray_value_get (value, "slot"));
  return set_look (folder, fighter, value);
}

/* Makes the `cards` of @holder all that @zone holds. */
static gboolean
fill_zone (Folder *folder, FrayEntity *zone, const FrayValue *holder)
{
  FrayValue *cards = fray_value_get (holder, "cards");
  FrayValue *id = keep (folder, fray_value_new_string (zone->id));

  if (!check_limit (folder, holder, "cards", fray_value_length (cards), FRAY_REPLAY_MAX_LIST))
    return FALSE;
  FRAY_VALUE_EACH (name, cards) {
    FrayEntity *card = need_card (folder, holder, "cards", fray_value_string (name));
    if (!card)
      return FALSE;
    if (!fray_value_equal (fray_state_get (now (folder), card, FRAY_ASPECT_PLACE), id))
      set_aspect (folder, card, FRAY_ASPECT_PLACE, id);
  }
  set_aspect (folder, zone, FRAY_ASPECT_CARDS,
              fray_value_length (cards) > 0 ? cards : keep (folder, fray_value_new_list ()));
  return TRUE;
}

static void
add_zones (Folder *folder, const FrayValue *holder)
{
  FRAY_VALUE_EACH (value, fray_value_get (holder, "zones")) {
    g_string_printf (folder->place, ".zones.%u", value_index);
    FrayEntity *zone = add_entity (folder, FRAY_ENTITY_ZONE, fray_value_get_string (value, "id"), value);
    if (zone && fill_zone (folder, zone, value) && fray_value_get_string (value, "owner"))
      zone->owner = need (folder, value, "owner", FRAY_ENTITY_FIGHTER);
    if (folder->faults->halted)
      break;
  }
  g_string_truncate (folder->place, 0);
}

static void
add_side (Folder *folder, FrayValue *value, guint index)
{
  g_string_printf (folder->place, ".sides.%u", index);
  FrayEntity *side = add_entity (folder, FRAY_ENTITY_SIDE, fray_value_get_string (value, "id"), value);

  if (side && check_limit (folder, value, NULL, index + 1, FRAY_REPLAY_MAX_LIST))
    set_tracks (folder, side->items, value, "items");
  FRAY_VALUE_EACH (fighter, fray_value_get (value, "fighters")) {
    if (folder->faults->halted)
      break;
    g_string_printf (folder->place, ".sides.%u.fighters.%u", index, fighter_index);
    add_fighter (folder, side, fray_value_get_string (fighter, "id"), fighter);
  }
}

static void
read_entry (Folder *folder)
{
  FrayValue *root = folder->replay->root;

  add_entity (folder, FRAY_ENTITY_BATTLE, "battle", root);
  FRAY_VALUE_EACH (side, fray_value_get (root, "sides"))
    if (!folder->faults->halted)
      add_side (folder, side, side_index);
  FRAY_VALUE_EACH (card, fray_value_get (root, "cards")) {
    if (folder->faults->halted)
      return;
    g_string_printf (folder->place, ".cards.%u", card_index);
    add_entity (folder, FRAY_ENTITY_CARD, fray_value_get_string (card, "id"), card);
  }
  add_zones (folder, root);
}

static void
add_to_total (Folder *folder, const FrayEntity *entity, FrayAspect aspect, double amount)
{
  double total = fray_value_number (fray_state_get (now (folder), entity, aspect), 0) + amount;

  if (entity && isfinite (total))
    set_aspect (folder, (FrayEntity *) entity, aspect, keep (folder, fray_value_new_number (total)));
}

/* Counts what health really changed by, so overkill adds nothing. */
static void
tally (Folder *folder, const FrayResult *result, const FrayEntity *target, const char *stat)
{
  const FrayEntity *source =
    fray_replay_target (folder->replay, fray_value_get_string (result->value, "source"));
  double after = fray_value_get_number (result->value, "after", 0);
  double gain = after - fray_value_number (fray_state_stat (now (folder), target, stat), after);

  if (result->type == FRAY_RESULT_HEAL) {
    add_to_total (folder, source ? source : target, FRAY_ASPECT_HEALED, gain);
    return;
  }
  add_to_total (folder, target, FRAY_ASPECT_TAKEN, -gain);
  add_to_total (folder, source == target ? NULL : source, FRAY_ASPECT_DEALT, -gain);
}

static gboolean
fold_stat (Folder *folder, const FrayResult *result, const char *after_key)
{
  const char *id = fray_value_get_string (result->value, "target");
  const char *stat = fray_value_get_string (result->value, "stat");
  FrayValue *after = fray_value_get (result->value, after_key);
  FrayEntity *target = (FrayEntity *) fray_replay_target (folder->replay, id);

  if (!id || !stat || !after)
    return TRUE;
  if (!target) {
    g_autofree char *first = g_strndup (id, strcspn (id, "/"));
    FrayEntity *owner = (FrayEntity *) fray_replay_target (folder->replay, first);
    if (!owner && result->type != FRAY_RESULT_UNKNOWN)
      return refuse_with (
        folder, FRAY_FAULT_UNREADABLE, result->value, "target",
        fray_replay_suggest (folder->replay, folder->faults, FRAY_N_ENTITY_KINDS, id,
                             g_strdup_printf (_ ("there is no fighter, side or card “%s”"), id)));
    target = add_entity (folder, FRAY_ENTITY_OTHER, id, NULL);
    if (!target)
      return FALSE;
    target->owner = owner;
  }
  if (result->type <= FRAY_RESULT_HEAL)
    tally (folder, result, target, stat);
  return set_track (folder, target->stats, stat, after);
}

static int
find_effect (FrayValue *effects, const FrayValue *result)
{
  FRAY_VALUE_EACH (effect, effects)
    if (fray_value_equal (fray_value_get (effect, "effect"), fray_value_get (result, "effect")) &&
        (!fray_value_get (result, "instance") ||
         fray_value_equal (fray_value_get (effect, "instance"), fray_value_get (result, "instance"))))
      return (int) effect_index;
  return -1;
}

static gboolean
fold_effect (Folder *folder, FrayEntity *fighter, const FrayResult *result)
{
  static const char *const changing[] = { "rounds", "stacks", "vars" };
  FrayValue *effects = edit_aspect (folder, fighter, FRAY_ASPECT_EFFECTS);
  int index = find_effect (effects, result->value);

  if (result->type == FRAY_RESULT_EFFECT_ADDED) {
    if (index < 0)
      fray_value_append (effects, fray_value_ref (result->value));
    else
      fray_value_replace_at (effects, index, fray_value_ref (result->value));
    return check_limit (folder, result->value, "effect", fray_value_length (effects), FRAY_REPLAY_MAX_LIST);
  }
  if (index < 0)
    return REFUSE (folder, result->value, "effect", _ ("“%s” does not have this effect"), fighter->id);
  if (result->type == FRAY_RESULT_EFFECT_REMOVED) {
    fray_value_remove_at (effects, index);
    return TRUE;
  }
  FrayValue *changed = fray_value_copy (fray_value_at (effects, index));
  for (guint i = 0; i < G_N_ELEMENTS (changing); i++)
    fray_value_put (changed, changing[i], fray_value_ref (fray_value_get (result->value, changing[i])));
  fray_value_replace_at (effects, index, changed);
  return TRUE;
}

static gboolean
remove_equal (FrayValue *list, const FrayValue *wanted)
{
  FRAY_VALUE_EACH (item, list)
    if (fray_value_equal (item, wanted)) {
      fray_value_remove_at (list, item_index);
      return TRUE;
    }
  return FALSE;
}

static gboolean
fold_fighter (Folder *folder, const FrayResult *result)
{
  FrayValue *value = result->value;
  FrayEntity *fighter = need (folder, value, "target", FRAY_ENTITY_FIGHTER);

  if (!fighter)
    return FALSE;
  switch (result->type) {
  case FRAY_RESULT_MISS:
    return TRUE;
  case FRAY_RESULT_PLACE:
    set_aspect (folder, fighter, FRAY_ASPECT_PLACE, fray_value_get (value, "place"));
    if (fray_value_get (value, "slot"))
      set_aspect (folder, fighter, FRAY_ASPECT_SLOT, fray_value_get (value, "slot"));
    return TRUE;
  case FRAY_RESULT_BECOME:
    return set_look (folder, fighter, fray_value_get (value, "fighter"));
  case FRAY_RESULT_SKILL_ADDED:
  case FRAY_RESULT_SKILL_REMOVED: {
    FrayValue *skills = edit_aspect (folder, fighter, FRAY_ASPECT_SKILLS);
    remove_equal (skills, fray_value_get (value, "skill"));
    if (result->type == FRAY_RESULT_SKILL_ADDED)
      fray_value_append (skills, fray_value_ref (fray_value_get (value, "skill")));
    return check_limit (folder, value, "skill", fray_value_length (skills), FRAY_REPLAY_MAX_LIST) &&
           set_skill_stats (folder, fighter, fray_value_get_string (value, "skill"), value, "stats");
  }
  default:
    return fold_effect (folder, fighter, result);
  }
}

static gboolean
fold_move (Folder *folder, FrayValue *move)
{
  FrayValue *name = fray_value_get (move, "card");
  FrayEntity *card = need_card (folder, move, "card", fray_value_string (name));

  if (!card)
    return FALSE;
  if (fray_value_get_string (move, "kind")) {
    set_aspect (folder, card, FRAY_ASPECT_LOOK, move);
    if (!set_tracks (folder, card->stats, move, "stats"))
      return FALSE;
  }
  if (fray_value_get_string (move, "from")) {
    FrayEntity *from = need (folder, move, "from", FRAY_ENTITY_ZONE);
    if (!from)
      return FALSE;
    if (!remove_equal (edit_aspect (folder, from, FRAY_ASPECT_CARDS), name))
      return REFUSE (folder, move, "from", _ ("the card “%s” is not in “%s”"), card->id, from->id);
  }
  if (fray_value_get (move, "as")) {
    set_aspect (folder, card, FRAY_ASPECT_PLACE, NULL);
    name = fray_value_get (move, "as");
    card = need_card (folder, move, "as", fray_value_string (name));
    if (!card)
      return FALSE;
  }
  set_aspect (folder, card, FRAY_ASPECT_PLACE, fray_value_get (move, "to"));
  if (!fray_value_get_string (move, "to"))
    return TRUE;

  FrayEntity *to = need (folder, move, "to", FRAY_ENTITY_ZONE);
  if (!to)
    return FALSE;
  FrayValue *cards = edit_aspect (folder, to, FRAY_ASPECT_CARDS);
  guint length = fray_value_length (cards);
  double index = fray_value_get_number (move, "index", length);
  if (index < 0 || index > length)
    return REFUSE (folder, move, "index", _ ("this must be from 0 to %u"), length);
  fray_value_insert_at (cards, (guint) index, NULL, fray_value_ref (name));
  return check_limit (folder, move, "to", length + 1, FRAY_REPLAY_MAX_LIST);
}

static gboolean
fold_phase (Folder *folder, const FrayResult *result)
{
  FrayValue *phases =
    edit_aspect (folder, folder->history->entities[FRAY_ENTITY_BATTLE]->pdata[0], FRAY_ASPECT_PHASES);

  if (result->type == FRAY_RESULT_PHASE)
    fray_value_append (phases, fray_value_ref (result->value));
  else if (fray_value_length (phases) > 0)
    fray_value_remove_at (phases, fray_value_length (phases) - 1);
  return check_limit (folder, result->value, "phase", fray_value_length (phases), FRAY_REPLAY_MAX_LIST);
}

static gboolean
fold (Folder *folder, const FrayResult *result)
{
  FrayValue *value = result->value;
  FrayEntity *entity = NULL;

  switch (result->type) {
  case FRAY_RESULT_MISS:
  case FRAY_RESULT_EFFECT_ADDED:
  case FRAY_RESULT_EFFECT_CHANGED:
  case FRAY_RESULT_EFFECT_REMOVED:
  case FRAY_RESULT_SKILL_ADDED:
  case FRAY_RESULT_SKILL_REMOVED:
  case FRAY_RESULT_PLACE:
  case FRAY_RESULT_BECOME:
    return fold_fighter (folder, result);
  case FRAY_RESULT_ITEM:
    entity = need (folder, value, "target", FRAY_ENTITY_SIDE);
    return entity && set_track (folder, entity->items, fray_value_get_string (value, "item"),
                                fray_value_get (value, "after"));
  case FRAY_RESULT_CREATE:
    entity = need (folder, value, "side", FRAY_ENTITY_SIDE);
    if (!entity || !add_fighter (folder, entity, fray_value_get_string (value, "target"),
                                 fray_value_get (value, "fighter")))
      return FALSE;
    add_zones (folder, value);
    return TRUE;
  case FRAY_RESULT_MOVE:
    return fold_move (folder, value);
  case FRAY_RESULT_SHUFFLE:
    entity = need (folder, value, "zone", FRAY_ENTITY_ZONE);
    return entity && fill_zone (folder, entity, value);
  case FRAY_RESULT_PHASE:
  case FRAY_RESULT_PHASE_END:
    return fold_phase (folder, result);
  case FRAY_RESULT_HIDDEN:
    return TRUE;
  case FRAY_RESULT_REVEAL:
    return fold_stat (folder, result, "value");
  default:
    return fold_stat (folder, result, "after");
  }
}

void
fray_history_build (FrayReplay *replay, FrayFaults *faults, GCancellable *cancellable)
{
  FrayHistory *history = g_new0 (FrayHistory, 1);
  g_autoptr (GString) place = g_string_new (NULL);
  g_autoptr (GHashTable) names =
    g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  Folder folder = { replay, history, 0, names, place, faults };

  replay->history = history;
  history->targets = g_hash_table_new (g_str_hash, g_str_equal);
  history->zones = g_hash_table_new (g_str_hash, g_str_equal);
  history->made = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_value_unref);
  for (FrayEntityKind kind = 0; kind < FRAY_N_ENTITY_KINDS; kind++)
    history->entities[kind] = g_ptr_array_new_with_free_func (free_entity);
  read_entry (&folder);
  for (folder.seq = 1; folder.seq <= replay->results->len && !faults->halted; folder.seq++) {
    fold (&folder, fray_replay_result (replay, folder.seq));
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
  g_ptr_array_unref (history->made);
  g_hash_table_unref (history->zones);
  g_hash_table_unref (history->targets);
  g_free (history);
}
