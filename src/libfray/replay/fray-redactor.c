/* Keeps track of what the viewer has come to know. Each
 * result is left out, or copied with the values that the replay's `seen_as` gives for that side.
 *
 * A zone that the viewer cannot see into holds stand-ins, with ids that say nothing. A card takes a new
 * stand-in as it goes in, and whichever card comes out takes the place of the top one. So what is written
 * depends only on how many cards the zone holds, and no card can be followed through it. */
#include "replay/fray-redactor.h"

#include "base/fray-error.h"
#include "replay/fray-redact.h"
#include "replay/fray-state.h"

#include <glib/gi18n.h>

/* Before this version of the engine, a replay did not say what a stat or a reason gives away. */
#define FIRST_ENGINE_WITH_SEEN_AS 2

struct FrayRedactor {
  const FrayReplay *replay;
  const FrayEntity *side;
  GHashTable *stand_ins; /* From an unseen zone to the FrayValue list of what it seems to hold. */
  GHashTable *seen;      /* From each card whose face was shown to its row. */
  FrayValue *seen_cards; /* The same rows, in the order in which they were shown. */
  GHashTable *revealed;  /* The hidden tracks that everyone knows. */
  GHashTable *faces;     /* From a target to the last of its faces that was shown. */
  guint made;            /* Stand-ins so far. */
};

static const char *
visibility (const FrayReplay *replay, const FrayEntity *zone)
{
  const char *kind = fray_value_get_string (zone->value, "kind");
  const FrayValue *definition = fray_replay_look_up (replay, "zones", kind ? kind : zone->id);
  const char *visible = fray_value_get_string (definition, "visible");

  return visible ? visible : "all";
}

static gboolean
is_hidden_stat (const FrayReplay *replay, const char *stat)
{
  if (stat && g_str_has_prefix (stat, "max_") && !fray_replay_look_up (replay, "stats", stat))
    stat += strlen ("max_");
  return fray_value_get_bool (fray_replay_look_up (replay, "stats", stat), "hidden");
}

gboolean
fray_replay_has_secrets (const FrayReplay *replay)
{
  const GPtrArray *zones = fray_replay_entities (replay, FRAY_ENTITY_ZONE);

  if (fray_value_get (replay->root, "viewer"))
    return FALSE;
  for (guint i = 0; i < zones->len; i++)
    if (!g_str_equal (visibility (replay, zones->pdata[i]), "all"))
      return TRUE;
  FRAY_VALUE_EACH (stat, fray_value_get (fray_value_get (replay->root, "glossary"), "stats"))
    if (fray_value_get_bool (stat, "hidden"))
      return TRUE;
  return FALSE;
}

static gboolean
owns (const FrayRedactor *viewer, const FrayEntity *entity)
{
  while (entity && entity != viewer->side)
    entity = entity->owner;
  return entity != NULL;
}

static gboolean
sees_into (const FrayRedactor *viewer, const FrayEntity *zone)
{
  if (!zone)
    return FALSE;

  const char *visible = visibility (viewer->replay, zone);
  return g_str_equal (visible, "all") || (g_str_equal (visible, "owner") && owns (viewer, zone));
}

static const FrayEntity *
zone_of (const FrayRedactor *viewer, const FrayEntity *card, guint seq)
{
  FrayValue *id = fray_state_get (fray_state_at (viewer->replay, seq), card, FRAY_ASPECT_PLACE);
  return fray_replay_zone (viewer->replay, fray_value_string (id));
}

/* Whether @entity, which may be NULL, is a card that lies where the viewer cannot see it at @seq. */
static gboolean
is_unseen_card (const FrayRedactor *viewer, const FrayEntity *entity, guint seq)
{
  return entity && entity->kind == FRAY_ENTITY_CARD && !sees_into (viewer, zone_of (viewer, entity, seq));
}

gboolean
fray_replay_lacks_seen_as (const FrayReplay *replay)
{
  FrayValue *inputs = fray_value_get (replay->root, "inputs");
  return fray_value_get_number (inputs, "engine", FIRST_ENGINE_WITH_SEEN_AS) < FIRST_ENGINE_WITH_SEEN_AS;
}

/* Where the replay does not say, any derived stat may tell a secret. */
static gboolean
may_tell_secrets (const FrayReplay *replay, const char *stat)
{
  FrayValue *stats = fray_value_get (fray_value_get (replay->root, "pack"), "stats");
  return stat && fray_replay_lacks_seen_as (replay) &&
         fray_value_get (fray_value_find (stats, stat), "formula");
}

static gboolean
knows_stat (const FrayRedactor *viewer, const FrayEntity *entity, const char *stat)
{
  if (may_tell_secrets (viewer->replay, stat))
    return FALSE;
  if (!is_hidden_stat (viewer->replay, stat) || owns (viewer, entity))
    return TRUE;
  return entity && g_hash_table_contains (viewer->revealed, fray_track_find (entity->stats, stat));
}

static void
drop_key (FrayValue *map, const char *key)
{
  if (fray_value_get (map, key))
    fray_value_remove_at (map, fray_value_index (map, key));
}

/* What the viewer sees in place of the keys of @map, or NULL. */
static FrayValue *
seen_as (const FrayRedactor *viewer, const FrayValue *map)
{
  return fray_value_get (fray_value_get (map, "seen_as"), viewer->side->id);
}

/* A copy of the row that gives @entity, less the stats that the viewer does not know. */
static FrayValue *
copy_row (const FrayRedactor *viewer, FrayValue *row, const FrayEntity *entity)
{
  FrayValue *copy = fray_value_copy (row);
  FrayValue *stats = fray_value_get (row, "stats");

  drop_key (copy, "seen_as");
  if (fray_value_kind (stats) != FRAY_VALUE_MAP)
    return copy;
  FrayValue *known = fray_value_put (copy, "stats", fray_value_new_map ());
  FRAY_VALUE_EACH (value, stats) {
    const char *stat = fray_value_key_at (stats, value_index);
    FrayValue *instead = fray_value_get (fray_value_get (seen_as (viewer, row), "stats"), stat);
    gboolean is_unknown = instead && fray_value_kind (instead) == FRAY_VALUE_NULL;

    if (knows_stat (viewer, entity, stat) && !is_unknown)
      fray_value_add (known, stat, fray_value_ref (instead ? instead : value));
  }
  return copy;
}

static FrayValue *
copy_target (const FrayRedactor *viewer, FrayValue *row)
{
  return copy_row (viewer, row, fray_replay_target (viewer->replay, fray_value_get_string (row, "id")));
}

static FrayValue *
new_stand_in (FrayRedactor *viewer)
{
  g_autofree char *id = g_strdup_printf ("?%u", ++viewer->made);
  return fray_value_new_string (id);
}

/* Notes that the face of a card is known from @seq on. */
static void
see_card (FrayRedactor *viewer, const char *id, guint seq)
{
  const FrayEntity *card = fray_replay_target (viewer->replay, id);
  FrayState state = fray_state_at (viewer->replay, seq);

  if (!card || card->kind != FRAY_ENTITY_CARD || g_hash_table_contains (viewer->seen, card))
    return;
  FrayValue *row = fray_value_new_map ();
  fray_value_add_string (row, "id", id);
  fray_value_add_string (row, "kind",
                         fray_value_get_string (fray_state_get (state, card, FRAY_ASPECT_LOOK), "kind"));
  FrayValue *stats = fray_value_add (row, "stats", fray_value_new_map ());
  for (guint i = 0; i < card->stats->len; i++) {
    const FrayTrack *track = card->stats->pdata[i];
    if (knows_stat (viewer, card, track->id))
      fray_value_add (stats, track->id, fray_value_ref (fray_state_read (state, track, NULL)));
  }
  g_hash_table_insert (viewer->seen, (gpointer) card, fray_value_append (viewer->seen_cards, row));
}

/* Makes the `cards` of @copy, which are all that @zone holds, what the viewer takes them for. */
static void
hide_cards (FrayRedactor *viewer, FrayValue *copy, const FrayEntity *zone, guint seq)
{
  FrayValue *cards = fray_value_get (copy, "cards");

  if (sees_into (viewer, zone)) {
    FRAY_VALUE_EACH (card, cards)
      see_card (viewer, fray_value_string (card), seq);
    return;
  }
  FrayValue *stand_ins = fray_value_new_list ();
  for (guint i = fray_value_length (cards); i > 0; i--)
    fray_value_append (stand_ins, new_stand_in (viewer));
  g_hash_table_insert (viewer->stand_ins, (gpointer) zone, stand_ins);
  fray_value_put (copy, "cards", fray_value_copy (stand_ins));
}

static void
hide_zones (FrayRedactor *viewer, FrayValue *holder, guint seq)
{
  g_autoptr (FrayValue) zones = fray_value_ref (fray_value_get (holder, "zones"));

  if (!zones)
    return;

  FrayValue *copies = fray_value_put (holder, "zones", fray_value_new_list ());
  FRAY_VALUE_EACH (zone, zones)
    hide_cards (viewer, fray_value_append (copies, fray_value_copy (zone)),
                fray_replay_zone (viewer->replay, fray_value_get_string (zone, "id")), seq);
}

/* Rewrites @move so that a card goes by a stand-in while it is out of sight. */
static void
hide_move (FrayRedactor *viewer, FrayValue *move, guint seq)
{
  g_autoptr (FrayValue) card = fray_value_ref (fray_value_get (move, "card"));
  const FrayEntity *from = fray_replay_zone (viewer->replay, fray_value_get_string (move, "from"));
  const FrayEntity *to = fray_replay_zone (viewer->replay, fray_value_get_string (move, "to"));
  FrayValue *from_stand_ins = g_hash_table_lookup (viewer->stand_ins, from);
  FrayValue *to_stand_ins = g_hash_table_lookup (viewer->stand_ins, to);
  gboolean is_seen = sees_into (viewer, from) || sees_into (viewer, to);

  drop_key (move, "kind");
  drop_key (move, "stats");
  if (is_seen)
    see_card (viewer, fray_value_string (card), seq);
  if (fray_value_length (from_stand_ins) > 0) {
    fray_value_put (move, "card", fray_value_ref (fray_value_at (from_stand_ins, 0)));
    fray_value_remove_at (from_stand_ins, 0);
    if (is_seen)
      fray_value_put (move, "as", fray_value_ref (card));
  } else if (!is_seen) {
    fray_value_put (move, "card", new_stand_in (viewer));
  }
  if (to_stand_ins) {
    FrayValue *name = fray_value_get (move, "card");
    if (is_seen)
      name = fray_value_put (move, "as", new_stand_in (viewer));
    fray_value_put (move, "index", fray_value_new_number (fray_value_length (to_stand_ins)));
    fray_value_append (to_stand_ins, fray_value_ref (name));
  }
}

/* Whether @value names, anywhere in it, a card whose face the viewer cannot see at @seq. */
static gboolean
names_unseen_card (const FrayRedactor *viewer, FrayValue *value, guint seq)
{
  const FrayEntity *card = fray_replay_target (viewer->replay, fray_value_string (value));

  FRAY_VALUE_EACH (item, value)
    if (names_unseen_card (viewer, item, seq))
      return TRUE;
  if (!card || card->kind != FRAY_ENTITY_CARD)
    return FALSE;
  const FrayEntity *zone = zone_of (viewer, card, seq);
  return !g_hash_table_contains (viewer->seen, card) || (zone && !sees_into (viewer, zone));
}

/* @result is about a stat. */
static gboolean
may_see_change (const FrayRedactor *viewer, const FrayValue *result, guint seq)
{
  const FrayEntity *target = fray_replay_target (viewer->replay, fray_value_get_string (result, "target"));
  const char *stat = fray_value_get_string (result, "stat");

  if (is_unseen_card (viewer, target, seq))
    return FALSE;
  if (!stat)
    return TRUE;
  return knows_stat (viewer, target, stat) &&
         !names_unseen_card (viewer, fray_value_get (result, "after"), seq);
}

static gboolean
knows_everyones (const FrayRedactor *viewer, const char *stat, guint seq)
{
  for (FrayEntityKind kind = 0; kind < FRAY_N_ENTITY_KINDS; kind++) {
    const GPtrArray *entities = fray_replay_entities (viewer->replay, kind);
    for (guint i = 0; i < entities->len; i++) {
      const FrayEntity *entity = entities->pdata[i];
      if (!fray_state_stat (fray_state_at (viewer->replay, seq), entity, stat))
        continue;
      if (!knows_stat (viewer, entity, stat) || is_unseen_card (viewer, entity, seq))
        return FALSE;
    }
  }
  return TRUE;
}

/* Whether the viewer sees all the cards in zones of @kind. */
static gboolean
sees_all_in (const FrayRedactor *viewer, const char *kind, guint seq)
{
  const GPtrArray *zones = fray_replay_entities (viewer->replay, FRAY_ENTITY_ZONE);

  for (guint i = 0; i < zones->len; i++) {
    const FrayEntity *zone = zones->pdata[i];
    if (g_strcmp0 (fray_value_get_string (zone->value, "kind"), kind) != 0 || sees_into (viewer, zone))
      continue;
    if (fray_value_length (fray_state_get (fray_state_at (viewer->replay, seq), zone, FRAY_ASPECT_CARDS)) > 0)
      return FALSE;
  }
  return TRUE;
}

static gboolean
is_just_shown (const FrayRedactor *viewer, const FrayEntity *card, guint seq)
{
  if (seq <= 1)
    return FALSE;

  const FrayResult *last = fray_replay_result (viewer->replay, seq - 1);
  return last->type == FRAY_RESULT_REVEAL &&
         g_strcmp0 (fray_value_get_string (last->value, "card"), card->id) == 0;
}

/* Whether the viewer knows all that the text of @line tells: each is a card, a stat of one target, a stat
 * that may be anyone's, or what lies in zones of a kind. */
static gboolean
may_read (const FrayRedactor *viewer, const FrayValue *line, guint seq)
{
  FRAY_VALUE_EACH (secret, fray_value_get (line, "tells")) {
    const FrayEntity *target = fray_replay_target (viewer->replay, fray_value_get_string (secret, "target"));
    const char *stat = fray_value_get_string (secret, "stat");
    const char *zone = fray_value_get_string (secret, "zone");

    if (zone && !sees_all_in (viewer, zone, seq))
      return FALSE;
    if (is_unseen_card (viewer, target, seq) && !is_just_shown (viewer, target, seq))
      return FALSE;
    if (target && !knows_stat (viewer, target, stat))
      return FALSE;
    if (!target && stat && !knows_everyones (viewer, stat, seq))
      return FALSE;
  }
  return TRUE;
}

/* A copy of @result with the values that the viewer sees. */
static FrayValue *
copy_result (const FrayRedactor *viewer, const FrayResult *result, const FrayEntity *target, guint seq)
{
  FrayValue *copy = fray_value_copy (result->value);
  FrayValue *instead = seen_as (viewer, result->value);
  FrayValue *fighter = fray_value_get (copy, "fighter");

  for (guint i = 0; fray_value_key_at (instead, i); i++)
    fray_value_put (copy, fray_value_key_at (instead, i), fray_value_ref (fray_value_at (instead, i)));
  if (fray_value_kind (fighter) == FRAY_VALUE_MAP)
    fray_value_put (copy, "fighter", copy_row (viewer, fighter, target));
  if (!may_read (viewer, result->value, seq)) {
    drop_key (copy, "note");
    drop_key (copy, "note_id");
  }
  if (names_unseen_card (viewer, fray_value_get (copy, "vars"), seq))
    drop_key (copy, "vars");
  if (names_unseen_card (viewer, fray_value_get (copy, "before"), seq))
    drop_key (copy, "before");
  drop_key (copy, "seen_as");
  drop_key (copy, "tells");
  /* It may be a card that lies face down. */
  drop_key (copy, "cause");
  return copy;
}

static gboolean
is_left_out (const FrayRedactor *viewer, const FrayResult *result, const FrayEntity *target, guint seq)
{
  if (result->type == FRAY_RESULT_MODIFIED && fray_replay_lacks_seen_as (viewer->replay) &&
      !owns (viewer, target))
    return TRUE;
  if (g_strcmp0 (fray_value_get_string (seen_as (viewer, result->value), "type"), "hidden") == 0)
    return TRUE;
  if (fray_value_get (result->value, "stat") && !may_see_change (viewer, result->value, seq))
    return TRUE;
  return fray_value_get (result->value, "text") && !may_read (viewer, result->value, seq);
}

FrayValue *
fray_redactor_hide_result (FrayRedactor *viewer, guint seq)
{
  const FrayResult *result = fray_replay_result (viewer->replay, seq);
  const FrayEntity *target =
    fray_replay_target (viewer->replay, fray_value_get_string (result->value, "target"));
  const char *stat = fray_value_get_string (result->value, "stat");
  const FrayTrack *track = target ? fray_track_find (target->stats, stat) : NULL;

  if (result->type == FRAY_RESULT_REVEAL) {
    see_card (viewer, fray_value_get_string (result->value, "card"), seq);
    if (track)
      g_hash_table_add (viewer->revealed, (gpointer) track);
  } else if (result->type == FRAY_RESULT_CONCEAL) {
    g_hash_table_remove (viewer->revealed, track);
  } else if (is_left_out (viewer, result, target, seq)) {
    return NULL;
  }

  FrayValue *copy = copy_result (viewer, result, target, seq);
  if (result->type == FRAY_RESULT_MODIFIED &&
      fray_value_equal (fray_value_get (copy, "before"), fray_value_get (copy, "after"))) {
    fray_value_unref (copy);
    return NULL;
  }
  if (result->type == FRAY_RESULT_CONCEAL && !knows_stat (viewer, target, stat))
    fray_value_put (copy, "after", fray_value_new_null ());
  if (result->type == FRAY_RESULT_MOVE)
    hide_move (viewer, copy, seq);
  else if (result->type == FRAY_RESULT_SHUFFLE)
    hide_cards (viewer, copy, fray_replay_zone (viewer->replay, fray_value_get_string (copy, "zone")), seq);
  else if (result->type == FRAY_RESULT_CREATE)
    hide_zones (viewer, copy, seq);
  return copy;
}

/* When @entity, which may be NULL, last moved, if it is a card. */
static guint
last_moved (const FrayRedactor *viewer, const FrayEntity *entity, guint seq)
{
  guint moved = 0;

  if (entity && entity->kind == FRAY_ENTITY_CARD)
    fray_state_read (fray_state_at (viewer->replay, seq), &entity->aspects[FRAY_ASPECT_PLACE], &moved);
  return moved;
}

/* The badge and description that the viewer reads on @face. */
static FrayValue *
read_face (const FrayRedactor *viewer, const FrayValue *face)
{
  const FrayValue *seen = seen_as (viewer, face) ? seen_as (viewer, face) : face;
  FrayValue *texts = fray_value_new_map ();

  fray_value_add (texts, "badge", fray_value_ref (fray_value_get (seen, "badge")));
  fray_value_add (texts, "description", fray_value_ref (fray_value_get (seen, "description")));
  return texts;
}

/* A face that tells the viewer nothing new is left out, since it would show that a secret had changed. */
FrayValue *
fray_redactor_hide_face (FrayRedactor *viewer, FrayValue *face, guint seq)
{
  const char *target = fray_value_get_string (face, "target");
  const FrayEntity *entity = fray_replay_target (viewer->replay, target);

  if (!target || is_unseen_card (viewer, entity, seq))
    return NULL;
  FrayValue *earlier = g_hash_table_lookup (viewer->faces, target);
  g_autoptr (FrayValue) old_texts = read_face (viewer, earlier);
  g_autoptr (FrayValue) texts = read_face (viewer, face);
  gboolean still_holds = fray_value_get_number (earlier, "seq", -1) >= last_moved (viewer, entity, seq);
  if (still_holds && fray_value_equal (texts, old_texts))
    return NULL;
  g_hash_table_replace (viewer->faces, (gpointer) target, fray_value_ref (face));
  fray_value_insert_at (texts, 0, "target", fray_value_new_string (target));
  return g_steal_pointer (&texts);
}

static void
hide_sides (const FrayRedactor *viewer, FrayValue *root)
{
  FrayValue *sides = fray_value_put (root, "sides", fray_value_new_list ());

  FRAY_VALUE_EACH (side, fray_value_get (viewer->replay->root, "sides")) {
    FrayValue *copy = fray_value_append (sides, copy_target (viewer, side));
    FrayValue *fighters = fray_value_put (copy, "fighters", fray_value_new_list ());
    FRAY_VALUE_EACH (fighter, fray_value_get (side, "fighters"))
      fray_value_append (fighters, copy_target (viewer, fighter));
  }
}

FrayValue *
fray_redactor_hide_entry (FrayRedactor *viewer)
{
  FrayValue *root = copy_row (viewer, viewer->replay->root, fray_replay_target (viewer->replay, "battle"));

  drop_key (root, "seed");
  drop_key (root, "inputs");
  drop_key (root, "pack");
  drop_key (root, "bookmarks");
  fray_value_put (root, "viewer", fray_value_new_string (viewer->side->id));
  hide_sides (viewer, root);
  hide_zones (viewer, root, 0);
  return root;
}

FrayValue *
fray_redactor_hide_outcome (const FrayRedactor *viewer, FrayValue *outcome)
{
  FrayValue *copy = fray_value_copy (outcome);

  if (fray_replay_lacks_seen_as (viewer->replay) || !may_read (viewer, outcome, viewer->replay->results->len))
    drop_key (copy, "reason");
  drop_key (copy, "tells");
  return copy;
}

FrayValue *
fray_redactor_get_card (const FrayRedactor *viewer, const FrayEntity *card)
{
  return g_hash_table_lookup (viewer->seen, card);
}

FrayValue *
fray_redactor_get_seen_cards (const FrayRedactor *viewer)
{
  return viewer->seen_cards;
}

FrayRedactor *
fray_redactor_new (const FrayReplay *replay, const char *side_id, GError **error)
{
  const FrayEntity *side = fray_replay_target (replay, side_id);

  if (!side || side->kind != FRAY_ENTITY_SIDE) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("there is no side “%s”"), side_id);
    return NULL;
  }
  FrayRedactor *viewer = g_new (FrayRedactor, 1);
  *viewer = (FrayRedactor){
    .replay = replay,
    .side = side,
    .stand_ins = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) fray_value_unref),
    .seen = g_hash_table_new (NULL, NULL),
    .seen_cards = fray_value_new_list (),
    .revealed = g_hash_table_new (NULL, NULL),
    .faces = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) fray_value_unref),
  };
  return viewer;
}

void
fray_redactor_free (FrayRedactor *viewer)
{
  g_hash_table_unref (viewer->stand_ins);
  g_hash_table_unref (viewer->seen);
  fray_value_unref (viewer->seen_cards);
  g_hash_table_unref (viewer->revealed);
  g_hash_table_unref (viewer->faces);
  g_free (viewer);
}
