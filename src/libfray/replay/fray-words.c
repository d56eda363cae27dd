/* The names of things, values and moments. */
#include "base/fray-json.h"
#include "replay/fray-format.h"
#include "replay/fray-words-private.h"
#include "schema/fray-place.h"
#include "schema/fray-trait.h"

#include <glib/gi18n.h>

void
fray_words_join (GString *text, const char *separator, char *part)
{
  if (text->len > 0 && *part)
    g_string_append (text, separator);
  g_string_append (text, part);
  g_free (part);
}

void
fray_words_append_remark (GString *text, const char *remark)
{
  g_autofree char *before = g_strdup (text->str);
  g_string_printf (text, _ ("%s (%s)"), before, remark);
}

const char *
fray_words_comma (void)
{
  /* Translators: stands between the members of a list. */
  return C_ ("list separator", ", ");
}

char *
fray_words_card_marks (FrayState state, const FrayEntity *card)
{
  GString *marks = g_string_new (NULL);

  for (guint i = 0; i < card->stats->len; i++) {
    const FrayTrack *track = card->stats->pdata[i];
    FrayValue *value = fray_state_read (state, track, NULL);
    const char *symbol =
      fray_value_text (fray_value_get (fray_replay_choice (state.replay, track->id, value), "symbol"), NULL);
    FrayValue *row = fray_replay_look_up (state.replay, "stats", track->id);
    const char *show = fray_value_get_string (row, "show");
    gboolean is_rank = !show && !fray_value_get_bool (row, "quiet") && fray_value_number (value, 0) != 0;

    if (fray_value_kind (value) != FRAY_VALUE_NULL && (symbol || is_rank || g_strcmp0 (show, "badge") == 0))
      fray_words_join (marks, "", symbol ? g_strdup (symbol) : fray_words_value (state, track->id, value));
  }
  return g_string_free (marks, FALSE);
}

char *
fray_words_card (FrayState state, const FrayEntity *card)
{
  const char *kind = fray_value_get_string (fray_state_get (state, card, FRAY_ASPECT_LOOK), "kind");

  if (!kind)
    return g_strdup (_ ("a card"));
  GString *name = g_string_new (fray_replay_name (state.replay, "cards", kind));
  fray_words_join (name, " ", fray_words_card_marks (state, card));
  return g_string_free (name, FALSE);
}

/* The name of an id that is no target: a team, another choice, or a row of the glossary. */
static const char *
name_other (const FrayReplay *replay, const char *id)
{
  static const char *const lists[] = {
    "skills", "items", "cards", "effects", "fighters", "zones", "terrain"
  };

  FRAY_VALUE_EACH (choice, fray_value_get (fray_value_get (replay->root, "glossary"), "choices")) {
    FrayValue *row = fray_value_find (fray_value_get (choice, "values"), id);
    if (row)
      return fray_value_name (row);
  }
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    if (fray_replay_look_up (replay, lists[i], id))
      return fray_replay_name (replay, lists[i], id);
  return id ? id : "";
}

/* The name of a skill or an item of @owner. @id is what follows the slash in a target, such as "ring.2". */
static char *
name_held (const FrayReplay *replay, const FrayEntity *owner, const char *id)
{
  g_autofree char *item = g_strndup (id, strcspn (id, "."));
  gboolean is_skill = owner->kind != FRAY_ENTITY_SIDE && fray_replay_look_up (replay, "skills", id);

  if (is_skill || !fray_replay_look_up (replay, "items", item))
    return g_strdup (fray_replay_name (replay, "skills", id));
  if (!id[strlen (item)])
    return g_strdup (fray_replay_name (replay, "items", item));
  return g_strdup_printf ("%s %s", fray_replay_name (replay, "items", item), id + strlen (item) + 1);
}

char *
fray_words_target (FrayState state, const char *id)
{
  const FrayEntity *entity = fray_replay_target (state.replay, id);

  if (!entity)
    return g_strdup (name_other (state.replay, id));
  state.seq = MAX (state.seq, entity->born);
  switch (entity->kind) {
  case FRAY_ENTITY_BATTLE:
    return g_strdup (_ ("Battle"));
  case FRAY_ENTITY_SIDE:
    return g_strdup (fray_value_name (entity->value));
  case FRAY_ENTITY_FIGHTER:
    return g_strdup (fray_value_string (fray_state_get (state, entity, FRAY_ASPECT_NAME)));
  case FRAY_ENTITY_CARD:
    return fray_words_card (state, entity);
  default:
    break;
  }
  if (!entity->owner)
    return g_strdup (id);
  g_autofree char *owner = fray_words_target (state, entity->owner->id);
  g_autofree char *held = name_held (state.replay, entity->owner, id + strlen (entity->owner->id) + 1);
  /* Translators: a fighter, then something that it has. */
  return g_strdup_printf (_ ("%s’s %s"), owner, held);
}

char *
fray_words_zone (FrayState state, const char *id)
{
  const FrayEntity *zone = fray_replay_zone (state.replay, id);
  const char *kind = zone ? fray_value_get_string (zone->value, "kind") : NULL;
  const char *name = fray_replay_name (state.replay, "zones", kind ? kind : id);

  if (!zone || !zone->owner)
    return g_strdup (name);
  g_autofree char *owner = fray_words_target (state, zone->owner->id);
  return g_strdup_printf (_ ("%s’s %s"), owner, name);
}

char *
fray_words_stat (const FrayReplay *replay, const char *stat)
{
  if (stat && g_str_has_prefix (stat, "max_") && !fray_replay_look_up (replay, "stats", stat) &&
      fray_replay_look_up (replay, "stats", stat + strlen ("max_")))
    return g_strdup_printf (_ ("Max %s"), fray_replay_name (replay, "stats", stat + strlen ("max_")));
  return g_strdup (fray_replay_name (replay, "stats", stat));
}

char *
fray_words_value (FrayState state, const char *stat, const FrayValue *value)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  const char *id = fray_value_string (value);
  FrayValue *choice = id ? fray_replay_choice (state.replay, stat, value) : NULL;
  const FrayEntity *entity = fray_replay_target (state.replay, id);
  const char *label =
    fray_stat_value_label (fray_replay_look_up (state.replay, "stats", stat), fray_value_number (value, 0));

  if (choice)
    return g_strdup (fray_value_name (choice));
  if (label)
    return g_strdup (label);
  /* A card's own stats are part of its name, so one that names a card must not be named in turn. */
  if (entity && entity->kind == FRAY_ENTITY_CARD)
    return g_strdup (
      fray_replay_name (state.replay, "cards",
                        fray_value_get_string (fray_state_get (state, entity, FRAY_ASPECT_LOOK), "kind")));
  if (id)
    return entity && entity->kind == FRAY_ENTITY_OTHER ? g_strdup (id) : fray_words_target (state, id);
  if (fray_value_kind (value) == FRAY_VALUE_NUMBER)
    return g_strdup (fray_number_show (fray_value_number (value, 0), buffer));
  if (fray_value_kind (value) == FRAY_VALUE_BOOL)
    return g_strdup (fray_value_bool (value) ? _ ("yes") : _ ("no"));
  if (fray_value_length (value) == 0)
    return g_strdup (_ ("none"));

  GString *text = g_string_new (NULL);
  if (fray_value_kind (value) == FRAY_VALUE_LIST) {
    FRAY_VALUE_EACH (item, (FrayValue *) value)
      fray_words_join (text, fray_words_comma (), fray_words_value (state, stat, item));
    return g_string_free (text, FALSE);
  }
  g_autoptr (FrayValue) sorted = fray_format_sort_keys (value);
  FRAY_VALUE_EACH (item, sorted) {
    fray_words_join (text, fray_words_comma (), g_strdup (fray_value_key_at (sorted, item_index)));
    fray_words_join (text, " ", fray_words_value (state, stat, item));
  }
  return g_string_free (text, FALSE);
}

void
fray_words_tell_apart (char *texts[2], const FrayValue *one, const FrayValue *other)
{
  const FrayValue *values[] = { one, other };

  if (!g_str_equal (texts[0], texts[1]) || fray_value_equal (one, other))
    return;
  for (guint i = 0; i < 2; i++) {
    if (!values[i])
      continue;
    g_autofree char *shown = texts[i];
    char *exact = fray_json_write_line (values[i]);
    if (fray_value_kind (values[i]) == FRAY_VALUE_NUMBER) {
      texts[i] = exact;
    } else {
      texts[i] = g_strdup_printf (_ ("%s (%s)"), shown, exact);
      g_free (exact);
    }
  }
}

char *
fray_words_bars (FrayState state, const FrayEntity *entity)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < entity->stats->len; i++) {
    const FrayTrack *track = entity->stats->pdata[i];
    FrayValue *value = fray_state_read (state, track, NULL);
    FrayValue *maximum = fray_state_maximum (state, entity, track->id);

    if (!value || fray_value_number (maximum, 1) <= 0 ||
        !g_str_equal (fray_replay_stat_show (state.replay, entity, track->id), "bar"))
      continue;
    fray_words_join (text, fray_words_comma (), fray_words_stat (state.replay, track->id));
    fray_words_join (text, " ", fray_words_value (state, track->id, value));
    if (maximum)
      fray_words_join (text, "/", fray_words_value (state, track->id, maximum));
  }
  return g_string_free (text, FALSE);
}

static gboolean
is_kind (const FrayAction *action, const char *kind)
{
  return g_strcmp0 (fray_value_get_string (action->value, "kind"), kind) == 0;
}

static gboolean
is_of_terrain (const FrayReplay *replay, const FrayAction *action)
{
  FrayValue *row = fray_replay_look_up (replay, "terrain", fray_value_get_string (action->value, "uses"));

  return row && row == fray_replay_used (replay, action);
}

char *
fray_words_used (const FrayReplay *replay, guint index)
{
  const FrayAction *action = fray_replay_action (replay, index);
  FrayValue *row = fray_replay_used (replay, action);
  const char *uses = fray_value_get_string (action->value, "uses");
  const char *kind = fray_value_get_string (action->value, "kind");

  if (uses && g_str_has_prefix (uses, FRAY_TRAIT_PREFIX))
    /* Translators: the triggers that a fighter has itself, as in “Troll’s trait triggers”. */
    return g_strdup (_ ("trait"));
  if (row || uses)
    return g_strdup (row ? fray_value_name (row) : uses);
  if (is_kind (action, "swap"))
    return g_strdup (_ ("swap"));
  if (is_kind (action, "flee"))
    return g_strdup (_ ("flee"));
  if (is_kind (action, "turn"))
    return g_strdup (_ ("turn"));
  if (is_kind (action, "extra_effect"))
    return g_strdup (_ ("extra effect"));
  return g_strdup (kind ? kind : _ ("action"));
}

char *
fray_words_action (const FrayReplay *replay, guint index)
{
  const FrayAction *action = fray_replay_action (replay, index);
  FrayState state = fray_state_at (replay, action->begin);
  const char *actor_id = fray_value_get_string (action->value, "actor");
  g_autofree char *actor = fray_words_target (state, actor_id);
  g_autofree char *used = fray_words_used (replay, index);
  g_autoptr (GString) targets = g_string_new (NULL);

  FRAY_VALUE_EACH (target, fray_value_get (action->value, "targets"))
    if (g_strcmp0 (fray_value_string (target), actor_id) != 0)
      fray_words_join (targets, fray_words_comma (), fray_words_target (state, fray_value_string (target)));
  if (is_kind (action, "effect_ticked"))
    return g_strdup_printf (_ ("%s takes effect"), used);
  if (is_kind (action, "extra_effect"))
    return fray_value_get (action->value, "uses") ? g_strdup_printf (_ ("%s has a further effect"), used)
                                                  : g_strdup (_ ("A further effect follows"));
  if (!actor_id)
    return g_steal_pointer (&used);
  if (is_kind (action, "passive") && is_of_terrain (replay, action))
    /* Translators: a terrain, and the fighter that stands on it. */
    return g_strdup_printf (_ ("%s triggers under %s"), used, actor);
  if (is_kind (action, "passive"))
    return g_strdup_printf (_ ("%s’s %s triggers"), actor, used);
  if (is_kind (action, "flee"))
    return g_strdup_printf (_ ("%s flees"), actor);
  if (is_kind (action, "turn"))
    return g_strdup_printf (_ ("%s’s turn"), actor);
  if (is_kind (action, "swap"))
    return targets->len > 0 ? g_strdup_printf (_ ("%s swaps with %s"), actor, targets->str)
                            : g_strdup_printf (_ ("%s swaps"), actor);
  if (is_kind (action, "skill") && !fray_value_get (action->value, "uses"))
    return targets->len > 0 ? g_strdup_printf (_ ("%s acts on %s"), actor, targets->str)
                            : g_strdup_printf (_ ("%s acts"), actor);
  return targets->len > 0 ? g_strdup_printf (_ ("%s uses %s on %s"), actor, used, targets->str)
                          : g_strdup_printf (_ ("%s uses %s"), actor, used);
}

char *
fray_words_round (guint number)
{
  return number > 0 ? g_strdup_printf (_ ("Round %u"), number) : g_strdup (_ ("Set-up"));
}

char *
fray_words_phase (FrayState state, const FrayValue *phase)
{
  const char *name = fray_value_text (fray_value_get (phase, "name"), NULL);

  return name ? g_strdup (name) : fray_words_value (state, NULL, fray_value_get (phase, "phase"));
}

char *
fray_words_when (FrayState state, guint round)
{
  const FrayEntity *battle = fray_replay_target (state.replay, "battle");
  GString *text = g_string_new (NULL);

  fray_words_join (text, "", fray_words_round (round));
  FRAY_VALUE_EACH (phase, fray_state_get (state, battle, FRAY_ASPECT_PHASES)) {
    g_autofree char *name = fray_words_phase (state, phase);
    g_autofree char *who = fray_words_target (state, fray_value_get_string (phase, "target"));
    g_string_append_printf (text, " › %s", name);
    if (*who && phase_index == 0)
      fray_words_append_remark (text, who);
  }
  return g_string_free (text, FALSE);
}
