/* Indexes a replay's `faces` as a track for each target, and reads them. */
#include "replay/fray-faces.h"

#include "replay/fray-replay-private.h"

static void
free_track (gpointer data)
{
  g_array_unref (((FrayTrack *) data)->changes);
  g_free (data);
}

GHashTable *
fray_faces_index (const FrayReplay *replay)
{
  GHashTable *tracks = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_track);
  guint seq = 0;

  FRAY_VALUE_EACH (face, fray_value_get (replay->root, "faces")) {
    const char *target = fray_value_get_string (face, "target");
    if (!target)
      continue;

    FrayTrack *track = g_hash_table_lookup (tracks, target);
    if (!track) {
      track = g_new (FrayTrack, 1);
      *track = (FrayTrack){ target, g_array_new (FALSE, FALSE, sizeof (FrayChange)) };
      g_hash_table_insert (tracks, (gpointer) target, track);
    }
    /* One that is out of order comes late. The check reports it. */
    seq = (guint) CLAMP (fray_value_get_number (face, "seq", seq), seq, G_MAXINT);
    g_array_append_vals (track->changes, &(FrayChange){ seq, face }, 1);
  }
  return tracks;
}

/* The row of `faces` that holds for @target in @state, or NULL. */
static FrayValue *
find_face (FrayState state, const char *target)
{
  const FrayEntity *entity = fray_replay_target (state.replay, target);
  guint written = 0;
  guint moved = 0;
  FrayValue *face =
    fray_state_read (state, g_hash_table_lookup (state.replay->history->faces, target), &written);

  if (entity && entity->kind == FRAY_ENTITY_CARD)
    fray_state_read (state, &entity->aspects[FRAY_ASPECT_PLACE], &moved);
  return written >= moved ? face : NULL;
}

static const char *
read_text (const FrayValue *face, const FrayValue *row, const char *key)
{
  return fray_value_text (fray_value_get (fray_value_get (face, key) ? face : row, key), NULL);
}

static FrayFace
read_face (FrayState state, const char *target, const char *list, const char *kind)
{
  FrayValue *row = fray_replay_look_up (state.replay, list, kind);
  FrayValue *face = find_face (state, target);

  return (FrayFace){ row, fray_replay_name (state.replay, list, kind), read_text (face, row, "badge"),
                     read_text (face, row, "description") };
}

FrayFace
fray_face_of_card (FrayState state, const FrayEntity *card)
{
  const char *kind = fray_value_get_string (fray_state_get (state, card, FRAY_ASPECT_LOOK), "kind");

  return kind ? read_face (state, card->id, "cards", kind) : (FrayFace){ 0 };
}

FrayFace
fray_face_of_intent (FrayState state, const FrayEntity *fighter, const char *stat)
{
  static const char *const lists[] = { "skills", "items", "cards", "effects" };
  const char *id = fray_value_string (fray_state_stat (state, fighter, stat));
  const FrayEntity *card = fray_replay_target (state.replay, id);
  const char *list = lists[0];

  if (!id)
    return (FrayFace){ 0 };
  if (card && card->kind == FRAY_ENTITY_CARD)
    return fray_face_of_card (state, card);
  for (guint i = G_N_ELEMENTS (lists); i > 0; i--)
    if (fray_replay_look_up (state.replay, lists[i - 1], id))
      list = lists[i - 1];

  g_autofree char *held = g_strconcat (fighter->id, "/", id, NULL);
  return read_face (state, held, list, id);
}
