/* Turns zones into pieces, for the table and the hand alike. */
#include "draw/stage/fray-scene-cards.h"

#include "replay/fray-words.h"

#include <math.h>

#define MAX_CARDS 40 /* Spread from one zone. */

static const char *
show_of (const FrayScene *scene, const FrayEntity *zone)
{
  const char *kind = fray_value_get_string (zone->value, "kind");
  const char *show = fray_value_get_string (
    fray_replay_look_up (scene->state.replay, "zones", kind ? kind : zone->id), "show");

  if (show)
    return show;
  return zone->owner ? "hand" : "pile";
}

GPtrArray *
fray_scene_list_zones (const FrayScene *scene, const FrayEntity *owner, const char *show)
{
  const GPtrArray *zones = fray_replay_entities (scene->state.replay, FRAY_ENTITY_ZONE);
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < zones->len; i++) {
    const FrayEntity *zone = zones->pdata[i];
    if (zone->owner == owner && zone->born <= scene->state.seq && g_str_equal (show_of (scene, zone), show))
      g_ptr_array_add (found, (gpointer) zone);
  }
  return found;
}

guint
fray_scene_add_cards (FrayScene *scene, const FrayEntity *owner, const char *show)
{
  g_autoptr (GPtrArray) zones = fray_scene_list_zones (scene, owner, show);
  FrayPieceKind kind = g_str_equal (show, "icons") ? FRAY_PIECE_ICON : FRAY_PIECE_CARD;
  guint first = scene->pieces->len;

  for (guint i = 0; i < zones->len; i++) {
    const FrayEntity *zone = zones->pdata[i];
    FRAY_VALUE_EACH (id, fray_state_get (scene->state, zone, FRAY_ASPECT_CARDS))
      if (id_index < MAX_CARDS)
        fray_scene_add (scene, kind, (FrayBox){ 0 },
                        fray_replay_target (scene->state.replay, fray_value_string (id)),
                        fray_words_zone (scene->state, zone->id))
          ->strong = i % 2 == 1;
  }
  return first;
}

void
fray_scene_spread (FrayScene *scene, guint first, FrayBox area, double width, double align)
{
  guint count = scene->pieces->len - first;
  double room = MAX (area.width - width, 0);
  double pitch = MIN (width + MAX (3, round (width * 0.05)), room / MAX (count - 1.0, 1));
  double left = area.x + (room - (count - 1.0) * pitch) * align;

  for (guint i = 0; i < count; i++)
    g_array_index (scene->pieces, FrayPiece, first + i).box =
      (FrayBox){ round (left + i * pitch), area.y, width, area.height };
}
