/* The signs by a fighter: its intents, and gauges for the stats that show as icons. A fighter that stands
 * tall has its intents over its head and its gauges beside it. Any other has small ones on its top edge. */
#include "draw/stage/fray-piece-draw.h"
#include "draw/stage/fray-scene-cards.h"
#include "replay/fray-faces.h"
#include "replay/fray-words.h"

#include <math.h>

#define TALL_ENOUGH 128 /* For a fighter's emblem to stand above its plate. */
#define WIDE_ENOUGH 84
#define INTENT 36
#define INTENT_WIDTH 150
#define GAUGE 34
#define SMALL 18
#define LEAST_PLATE 28 /* The height of a name and a bar. */
#define SMALL_INTENT_WIDTH 52
#define MAX_SIGNS 3 /* Of each kind. */

static gboolean
has_orb (const FrayScene *scene, const FrayEntity *fighter, const char *stat)
{
  for (guint i = 0; i < scene->pieces->len; i++) {
    const FrayPiece *piece = &g_array_index (scene->pieces, FrayPiece, i);
    if (piece->kind == FRAY_PIECE_GAUGE && piece->entity == fighter && g_str_equal (piece->text, stat))
      return TRUE;
  }
  return FALSE;
}

/* An orb that the layout found no place for is a gauge too. */
static gboolean
wants_gauge (const FrayScene *scene, const FrayEntity *fighter, const FrayTrack *track)
{
  const char *show = fray_replay_stat_show (scene->state.replay, fighter, track->id);

  if (!g_str_equal (show, "icon") && !g_str_equal (show, "orb"))
    return FALSE;
  return fray_value_number (fray_state_read (scene->state, track, NULL), 0) != 0 &&
         !has_orb (scene, fighter, track->id);
}

static gboolean
is_intent (const FrayScene *scene, const FrayEntity *fighter, const FrayTrack *track)
{
  return g_str_equal (fray_replay_stat_show (scene->state.replay, fighter, track->id), "intent");
}

static gboolean
wants_intent (const FrayScene *scene, const FrayEntity *fighter, const FrayTrack *track)
{
  return is_intent (scene, fighter, track) && fray_value_string (fray_state_read (scene->state, track, NULL));
}

/* Adds a piece with no box yet for each stat that is @wanted. Returns the index of the first. */
static guint
add_signs (FrayScene *scene, const FrayEntity *fighter, FrayPieceKind kind,
           gboolean (*wanted) (const FrayScene *, const FrayEntity *, const FrayTrack *))
{
  guint first = scene->pieces->len;

  if (!g_str_equal (fray_state_place (scene->state, fighter), "field"))
    return first;
  for (guint i = 0; i < fighter->stats->len && scene->pieces->len < first + MAX_SIGNS; i++) {
    const FrayTrack *track = fighter->stats->pdata[i];
    if (wanted (scene, fighter, track))
      fray_scene_add (scene, kind, (FrayBox){ 0 }, fighter, g_strdup (track->id));
  }
  return first;
}

static gboolean
may_have_intent (const FrayScene *scene, const FrayEntity *fighter)
{
  for (guint i = 0; i < fighter->stats->len; i++)
    if (is_intent (scene, fighter, fighter->stats->pdata[i]))
      return TRUE;
  return FALSE;
}

static gboolean
may_have_signs (const FrayScene *scene, const FrayEntity *fighter)
{
  for (guint i = 0; i < fighter->stats->len; i++) {
    const FrayTrack *track = fighter->stats->pdata[i];
    if (g_str_equal (fray_replay_stat_show (scene->state.replay, fighter, track->id), "icon"))
      return TRUE;
  }
  return may_have_intent (scene, fighter);
}

static void
lay_small_signs (FrayScene *scene, const FrayPiece *figure)
{
  FrayBox edge = { figure->box.x, figure->box.y - 2, figure->box.width, SMALL };
  guint first = add_signs (scene, figure->entity, FRAY_PIECE_INTENT, wants_intent);
  double width = scene->is_plain ? MAX (edge.width - SMALL - 8, SMALL_INTENT_WIDTH) : SMALL_INTENT_WIDTH;

  fray_scene_spread (scene, first, edge, MIN (width, edge.width), 1);
  if (first < scene->pieces->len)
    edge.width = MAX (g_array_index (scene->pieces, FrayPiece, first).box.x - edge.x - 2, SMALL);
  fray_scene_spread (scene, add_signs (scene, figure->entity, FRAY_PIECE_GAUGE, wants_gauge), edge, SMALL, 1);
}

static void
lay_large_signs (FrayScene *scene, const FrayPiece *figure, double headroom)
{
  FrayBox emblem = fray_piece_emblem_box (scene, figure);
  FrayBox box = figure->box;
  guint first = add_signs (scene, figure->entity, FRAY_PIECE_INTENT, wants_intent);

  fray_scene_spread (scene, first, (FrayBox){ box.x, round (emblem.y) - headroom, box.width, headroom - 4 },
                     floor (MIN (INTENT_WIDTH, box.width / MAX (scene->pieces->len - first, 1))), 0.5);

  /* They stand between the fighter and its enemies. */
  double side = round (CLAMP ((box.width - emblem.width) / 2, SMALL + 4, GAUGE));
  double x = figure->align > 0 ? MAX (emblem.x - side - 2, box.x)
                               : MIN (emblem.x + emblem.width + 2, box.x + box.width - side);
  first = add_signs (scene, figure->entity, FRAY_PIECE_GAUGE, wants_gauge);
  for (guint i = first; i < scene->pieces->len; i++)
    g_array_index (scene->pieces, FrayPiece, i).box =
      (FrayBox){ round (x), round (emblem.y + emblem.height - (i - first + 1) * (side + 1)), side, side };
}

void
fray_scene_lay_signs (FrayScene *scene)
{
  for (guint i = 0, count = scene->pieces->len; i < count; i++) {
    FrayPiece *piece = &g_array_index (scene->pieces, FrayPiece, i);
    if (piece->kind != FRAY_PIECE_FIGHTER)
      continue;

    /* The room is kept even with no intent, so that the fighter holds still as intents come and go. */
    double least = may_have_intent (scene, piece->entity) ? SMALL + 4 : 0;
    double spare = floor (piece->box.height - TALL_ENOUGH);
    double headroom = least > 0 ? MIN (spare, INTENT + 4) : 0;
    gboolean is_tall = spare >= least && piece->box.width >= WIDE_ENOUGH;
    if (is_tall) {
      piece->box.y += headroom;
      piece->box.height -= headroom;
    }
    FrayPiece figure = *piece; /* Adding pieces moves them. */
    /* A plain plate fills its box, so it moves down from under its signs. */
    if (scene->is_plain && !is_tall && piece->box.height >= SMALL + LEAST_PLATE &&
        may_have_signs (scene, piece->entity)) {
      piece->box.y += SMALL - 2;
      piece->box.height -= SMALL - 2;
    }
    if (is_tall)
      lay_large_signs (scene, &figure, headroom);
    else
      lay_small_signs (scene, &figure);
  }
}

char *
fray_scene_word_gauge (const FrayScene *scene, const FrayPiece *piece)
{
  FrayState state = scene->state;
  FrayValue *maximum = fray_state_maximum (state, piece->entity, piece->text);
  g_autofree char *value =
    fray_words_value (state, piece->text, fray_state_stat (state, piece->entity, piece->text));
  g_autofree char *most = maximum ? fray_words_value (state, piece->text, maximum) : NULL;

  return g_strjoin ("/", value, most, NULL);
}

/* A gauge or an intent, without whose it is. */
static char *
word_sign (const FrayScene *scene, const FrayPiece *piece)
{
  g_autofree char *stat = fray_words_stat (scene->state.replay, piece->text);
  g_autofree char *value = NULL;

  if (piece->kind == FRAY_PIECE_GAUGE) {
    value = fray_scene_word_gauge (scene, piece);
  } else {
    FrayFace intent = fray_face_of_intent (scene->state, piece->entity, piece->text);
    value = g_strjoin (" ", intent.name ? intent.name : "?", intent.badge, NULL);
  }
  return g_strdup_printf ("%s: %s", stat, value);
}

char *
fray_scene_name_sign (const FrayScene *scene, const FrayPiece *piece)
{
  FrayState state = scene->state;
  g_autofree char *entity = fray_words_target (state, piece->entity->id);

  if (piece->kind == FRAY_PIECE_CARD || piece->kind == FRAY_PIECE_ICON) {
    const char *badge = fray_face_of_card (state, piece->entity).badge;
    return badge ? g_strdup_printf ("%s: %s (%s)", piece->text, entity, badge)
                 : g_strdup_printf ("%s: %s", piece->text, entity);
  }

  g_autofree char *sign = word_sign (scene, piece);
  return g_strdup_printf ("%s · %s", entity, sign);
}

void
fray_scene_append_signs (const FrayScene *scene, GString *text, const FrayEntity *fighter)
{
  for (guint i = 0; i < fighter->stats->len; i++) {
    const FrayTrack *track = fighter->stats->pdata[i];
    gboolean is_gauge = wants_gauge (scene, fighter, track);

    if (!is_gauge && !wants_intent (scene, fighter, track))
      continue;
    g_autofree char *stat = g_strdup (track->id);
    g_autofree char *sign = word_sign (scene, &(FrayPiece){ is_gauge ? FRAY_PIECE_GAUGE : FRAY_PIECE_INTENT,
                                                            .entity = fighter, .text = stat });
    g_string_append_printf (text, "\n%s", sign);
  }
}

/* @description, and then a line for each effect that it names, so that a player need not know them. */
static char *
explain (const FrayReplay *replay, const char *description)
{
  GString *text = g_string_new (description);

  FRAY_VALUE_EACH (effect, fray_value_get (fray_value_get (replay->root, "glossary"), "effects")) {
    const char *name = fray_value_text (fray_value_get (effect, "name"), NULL);
    const char *meaning = fray_value_text (fray_value_get (effect, "description"), NULL);

    if (description && name && *name && meaning && strstr (description, name))
      g_string_append_printf (text, "\n%s: %s", name, meaning);
  }
  return g_string_free (text, FALSE);
}

char *
fray_scene_detail_sign (const FrayScene *scene, const FrayPiece *piece)
{
  FrayState state = scene->state;
  FrayValue *stat = NULL;

  switch (piece->kind) {
  case FRAY_PIECE_ICON:
  case FRAY_PIECE_CARD:
    return explain (state.replay, fray_face_of_card (state, piece->entity).description);
  case FRAY_PIECE_INTENT:
    return explain (state.replay, fray_face_of_intent (state, piece->entity, piece->text).description);
  case FRAY_PIECE_GAUGE:
    stat = fray_replay_look_up (state.replay, "stats", piece->text);
    return explain (state.replay, fray_value_text (fray_value_get (stat, "description"), NULL));
  default:
    return g_strdup ("");
  }
}
