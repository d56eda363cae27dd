#include "replay/fray-words.h"

#include "model/fray-place.h"

#include <glib/gi18n.h>

/* Takes @part. */
static void
join (GString *text, const char *separator, char *part)
{
  if (text->len > 0 && *part)
    g_string_append (text, separator);
  g_string_append (text, part);
  g_free (part);
}

static void
append_aside (GString *text, const char *aside)
{
  g_autofree char *before = g_strdup (text->str);
  g_string_printf (text, _ ("%s (%s)"), before, aside);
}

static const char *
comma (void)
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
      join (marks, "", symbol ? g_strdup (symbol) : fray_words_value (state, track->id, value));
  }
  return g_string_free (marks, FALSE);
}

static char *
name_card (FrayState state, const FrayEntity *card)
{
  const char *kind = fray_value_get_string (fray_state_get (state, card, FRAY_ASPECT_LOOK), "kind");

  if (!kind)
    return g_strdup (_ ("a card"));
  GString *name = g_string_new (fray_replay_name (state.replay, "cards", kind));
  join (name, " ", fray_words_card_marks (state, card));
  return g_string_free (name, FALSE);
}

/* The name of an id that is no target: a team, another choice, or a row of the glossary. */
static const char *
name_other (const FrayReplay *replay, const char *id)
{
  static const char *const lists[] = { "skills", "items", "cards", "effects", "fighters", "zones" };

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
    return name_card (state, entity);
  default:
    break;
  }
  if (!entity->owner)
    return g_strdup (id);
  g_autofree char *owner = fray_words_target (state, entity->owner->id);
  /* Translators: a fighter, then something that it has. */
  return g_strdup_printf (_ ("%s’s %s"), owner,
                          fray_replay_name (state.replay, "skills", id + strlen (entity->owner->id) + 1));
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
  FRAY_VALUE_EACH (item, (FrayValue *) value) {
    join (text, comma (),
          g_strdup (fray_value_key_at (value, item_index) ? fray_value_key_at (value, item_index) : ""));
    join (text, fray_value_key_at (value, item_index) ? " " : comma (), fray_words_value (state, stat, item));
  }
  return g_string_free (text, FALSE);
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
    join (text, comma (), fray_words_stat (state.replay, track->id));
    join (text, " ", fray_words_value (state, track->id, value));
    if (maximum)
      join (text, "/", fray_words_value (state, track->id, maximum));
  }
  return g_string_free (text, FALSE);
}

static gboolean
is_kind (const FrayAction *action, const char *kind)
{
  return g_strcmp0 (fray_value_get_string (action->value, "kind"), kind) == 0;
}

char *
fray_words_used (const FrayReplay *replay, guint index)
{
  const FrayAction *action = fray_replay_action (replay, index);
  FrayValue *row = fray_replay_used (replay, action);
  const char *uses = fray_value_get_string (action->value, "uses");
  const char *kind = fray_value_get_string (action->value, "kind");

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
      join (targets, comma (), fray_words_target (state, fray_value_string (target)));
  if (is_kind (action, "effect_ticked"))
    return g_strdup_printf (_ ("%s takes effect"), used);
  if (is_kind (action, "extra_effect"))
    return fray_value_get (action->value, "uses") ? g_strdup_printf (_ ("%s has a further effect"), used)
                                                  : g_strdup (_ ("A further effect follows"));
  if (!actor_id)
    return g_steal_pointer (&used);
  if (is_kind (action, "passive"))
    return g_strdup_printf (_ ("%s’s %s triggers"), actor, used);
  if (is_kind (action, "flee"))
    return g_strdup_printf (_ ("%s flees"), actor);
  if (is_kind (action, "turn"))
    return g_strdup_printf (_ ("%s’s turn"), actor);
  if (is_kind (action, "swap"))
    return targets->len > 0 ? g_strdup_printf (_ ("%s swaps with %s"), actor, targets->str)
                            : g_strdup_printf (_ ("%s swaps"), actor);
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

  join (text, "", fray_words_round (round));
  FRAY_VALUE_EACH (phase, fray_state_get (state, battle, FRAY_ASPECT_PHASES)) {
    g_autofree char *name = fray_words_phase (state, phase);
    g_autofree char *who = fray_words_target (state, fray_value_get_string (phase, "target"));
    g_string_append_printf (text, " › %s", name);
    if (*who && phase_index == 0)
      append_aside (text, who);
  }
  return g_string_free (text, FALSE);
}

/* "HP 30 → 19", for a result that sets a stat or an item's count. */
static char *
tell_change (FrayState state, const FrayResult *result)
{
  const char *stat = fray_value_get_string (result->value, "stat");
  FrayValue *old = fray_value_get (result->value, "before");
  const FrayEntity *target =
    fray_replay_target (state.replay, fray_value_get_string (result->value, "target"));
  g_autofree char *name =
    stat ? fray_words_stat (state.replay, stat)
         : g_strdup (fray_replay_name (state.replay, "items", fray_value_get_string (result->value, "item")));

  if (!old)
    old = fray_state_stat (fray_state_at (state.replay, state.seq - 1), target, stat);
  g_autofree char *before = fray_words_value (state, stat, old);
  g_autofree char *after = fray_words_value (state, stat, fray_value_get (result->value, "after"));
  if (fray_value_kind (old) == FRAY_VALUE_NULL)
    return g_strdup_printf (_ ("%s is now %s"), name, after);
  if (g_str_equal (before, after))
    return g_strdup_printf (_ ("%s stays at %s"), name, after);
  return g_strdup_printf ("%s %s → %s", name, before, after);
}

/* "Burning ×2, 3 rounds". */
static char *
tell_effect (FrayState state, const FrayResult *result)
{
  FrayValue *value = result->value;
  GString *text =
    g_string_new (fray_replay_name (state.replay, "effects", fray_value_get_string (value, "effect")));
  g_autoptr (GString) details = g_string_new (NULL);
  double rounds = fray_value_get_number (value, "rounds", -1);
  double stacks = fray_value_get_number (value, "stacks", 1);
  guint count = (guint) CLAMP (rounds, 0, G_MAXINT);
  FrayValue *row = fray_replay_look_up (state.replay, "effects", fray_value_get_string (value, "effect"));
  gboolean in_turns = g_strcmp0 (fray_value_get_string (row, "unit"), "turns") == 0;

  if (result->type == FRAY_RESULT_EFFECT_REMOVED)
    return g_string_free (text, FALSE);
  if (stacks > 1)
    g_string_append_printf (text, " ×%.0f", stacks);
  if (rounds >= 0 && result->type == FRAY_RESULT_EFFECT_ADDED)
    g_string_append_printf (
      details, in_turns ? ngettext ("%u turn", "%u turns", count) : ngettext ("%u round", "%u rounds", count),
      count);
  else if (rounds >= 0)
    g_string_append_printf (details,
                            in_turns ? ngettext ("%u turn left", "%u turns left", count)
                                     : ngettext ("%u round left", "%u rounds left", count),
                            count);
  /* A variable has only an id, in no language; a lone number needs none. */
  FrayValue *vars = fray_value_get (value, "vars");
  gboolean is_lone =
    fray_value_length (vars) == 1 && fray_value_kind (fray_value_at (vars, 0)) == FRAY_VALUE_NUMBER;
  if (fray_value_length (vars) > 0)
    join (details, comma (), fray_words_value (state, NULL, is_lone ? fray_value_at (vars, 0) : vars));
  if (details->len > 0)
    append_aside (text, details->str);
  return g_string_free (text, FALSE);
}

char *
fray_words_effect (FrayState state, FrayValue *effect)
{
  return tell_effect (state, &(FrayResult){ effect, FRAY_RESULT_EFFECT_CHANGED });
}

static char *
tell_cards (FrayState state, guint count)
{
  GString *text = g_string_new (NULL);
  guint unseen = 0;

  for (guint i = 0; i < count; i++) {
    FrayValue *move = fray_replay_result (state.replay, state.seq + i)->value;
    FrayState then = fray_state_at (state.replay, state.seq + i);
    const FrayEntity *card = fray_replay_target (state.replay, fray_value_get_string (move, "card"));

    if (!fray_state_get (then, card, FRAY_ASPECT_LOOK))
      card = fray_replay_target (state.replay, fray_value_get_string (move, "as"));
    if (fray_state_get (then, card, FRAY_ASPECT_LOOK) && i < 8)
      join (text, comma (), name_card (then, card));
    else
      unseen++;
  }
  if (unseen > 0)
    join (text, comma (), g_strdup_printf (ngettext ("%u card", "%u cards", unseen), unseen));
  return g_string_free (text, FALSE);
}

static char *
tell_move (FrayState state, const FrayValue *move, guint count)
{
  g_autofree char *cards = tell_cards (state, count);
  g_autofree char *from = fray_words_zone (state, fray_value_get_string (move, "from"));
  g_autofree char *to = fray_words_zone (state, fray_value_get_string (move, "to"));

  if (!*to)
    return g_strdup_printf (_ ("%s: out of the game"), cards);
  if (!*from)
    return g_strdup_printf (_ ("%s: new in %s"), cards, to);
  return g_strdup_printf (_ ("%s: %s → %s"), cards, from, to);
}

static char *
tell_place (const char *who, const char *place)
{
  if (g_str_equal (place, "fallen"))
    return g_strdup_printf (_ ("%s falls"), who);
  if (g_str_equal (place, "gone"))
    return g_strdup_printf (_ ("%s leaves the battle"), who);
  if (g_str_equal (place, "field"))
    return g_strdup_printf (_ ("%s takes the field"), who);
  if (g_str_equal (place, "bench"))
    return g_strdup_printf (_ ("%s goes to the bench"), who);
  if (g_str_equal (place, "waiting"))
    return g_strdup_printf (_ ("%s waits"), who);
  return g_strdup_printf (_ ("%s: %s"), who, place);
}

static char *
tell_health (FrayState state, const FrayResult *result, const char *who)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *change = tell_change (state, result);
  double amount = 0;

  if (!fray_value_to_number (fray_value_get (result->value, "amount"), &amount))
    return g_strdup_printf (_ ("%s: %s"), who, change);
  return g_strdup_printf (result->type == FRAY_RESULT_DAMAGE ? _ ("%s takes %s damage: %s")
                                                             : _ ("%s heals %s: %s"),
                          who, fray_number_show (amount, buffer), change);
}

static char *
tell_reveal (FrayState state, const FrayValue *value, const char *who)
{
  const char *stat = fray_value_get_string (value, "stat");

  if (!stat) {
    g_autofree char *card = fray_words_target (state, fray_value_get_string (value, "card"));
    return *who ? g_strdup_printf (_ ("%s shows %s"), who, card) : g_strdup_printf (_ ("%s is shown"), card);
  }
  g_autofree char *name = fray_words_stat (state.replay, stat);
  g_autofree char *shown = fray_words_value (state, stat, fray_value_get (value, "value"));
  return g_strdup_printf (_ ("%s’s %s is revealed: %s"), who, name, shown);
}

static char *
tell_unknown (FrayState state, FrayValue *value)
{
  GString *text = g_string_new (fray_value_get_string (value, "type"));
  const char *separator = ": ";

  FRAY_VALUE_EACH (item, value) {
    const char *key = fray_value_key_at (value, item_index);
    if (g_str_equal (key, "type") || g_str_equal (key, "seq"))
      continue;
    join (text, separator, g_strdup (key));
    join (text, " ", fray_words_value (state, NULL, item));
    separator = comma ();
  }
  return g_string_free (text, FALSE);
}

/* The part of a result's sentence that follows "TARGET: ", for the types that are told so. */
static char *
tell_detail (FrayState state, const FrayResult *result)
{
  if (result->type <= FRAY_RESULT_TEAM || result->type == FRAY_RESULT_ITEM)
    return tell_change (state, result);
  if (result->type >= FRAY_RESULT_EFFECT_ADDED && result->type <= FRAY_RESULT_EFFECT_REMOVED)
    return tell_effect (state, result);
  if (result->type == FRAY_RESULT_SKILL_ADDED || result->type == FRAY_RESULT_SKILL_REMOVED)
    return g_strdup (
      fray_replay_name (state.replay, "skills", fray_value_get_string (result->value, "skill")));
  if (result->type == FRAY_RESULT_PHASE || result->type == FRAY_RESULT_PHASE_END)
    return fray_words_phase (state, result->value);
  if (result->type == FRAY_RESULT_SHUFFLE)
    return fray_words_zone (state, fray_value_get_string (result->value, "zone"));
  if (result->type == FRAY_RESULT_LOG)
    return g_strdup (fray_value_text (fray_value_get (result->value, "text"), NULL));
  return result->type == FRAY_RESULT_UNKNOWN ? tell_unknown (state, result->value) : NULL;
}

static char *
tell_result (FrayState state, const FrayResult *result, guint count)
{
  FrayValue *value = result->value;
  const char *target = fray_value_get_string (value, "target");
  g_autofree char *who = fray_words_target (fray_state_at (state.replay, state.seq - 1), target);
  g_autofree char *detail = tell_detail (state, result);

  switch (result->type) {
  case FRAY_RESULT_DAMAGE:
  case FRAY_RESULT_HEAL:
    return tell_health (state, result, who);
  case FRAY_RESULT_MISS:
    detail = fray_words_target (state, fray_value_get_string (value, "source"));
    return *detail ? g_strdup_printf (_ ("%s misses %s"), detail, who)
                   : g_strdup_printf (_ ("%s is missed"), who);
  case FRAY_RESULT_EFFECT_ADDED:
  case FRAY_RESULT_SKILL_ADDED:
    return g_strdup_printf (_ ("%s gains %s"), who, detail);
  case FRAY_RESULT_EFFECT_REMOVED:
  case FRAY_RESULT_SKILL_REMOVED:
    return fray_value_get_bool (value, "expired") ? g_strdup_printf (_ ("%s’s %s wears off"), who, detail)
                                                  : g_strdup_printf (_ ("%s loses %s"), who, detail);
  case FRAY_RESULT_PLACE:
    return tell_place (who, fray_value_get_string (value, "place"));
  case FRAY_RESULT_CREATE:
    return g_strdup_printf (_ ("%s joins the battle"), who);
  case FRAY_RESULT_BECOME:
    detail = fray_words_target (state, target);
    return g_strdup_printf (_ ("%s becomes %s"), who, detail);
  case FRAY_RESULT_MOVE:
    return tell_move (state, value, count);
  case FRAY_RESULT_SHUFFLE:
    return g_strdup_printf (_ ("%s is shuffled"), detail);
  case FRAY_RESULT_REVEAL:
    return tell_reveal (state, value, who);
  case FRAY_RESULT_LOG:
  case FRAY_RESULT_UNKNOWN:
  case FRAY_RESULT_HIDDEN:
    return g_strdup (detail ? detail : "");
  default:
    return *who ? g_strdup_printf (_ ("%s: %s"), who, detail) : g_steal_pointer (&detail);
  }
}

/* Takes @text. */
static char *
add_note (char *text, const FrayResult *result)
{
  const char *note = fray_value_text (fray_value_get (result->value, "note"), NULL);

  if (fray_value_get_bool (result->value, "edited"))
    note = _ ("edited");
  if (!note || result->type == FRAY_RESULT_UNKNOWN)
    return text;
  char *noted = g_strdup_printf (_ ("%s (%s)"), text, note);
  g_free (text);
  return noted;
}

char *
fray_words_result (const FrayReplay *replay, guint seq, guint count)
{
  const FrayResult *result = fray_replay_result (replay, seq);
  return add_note (tell_result (fray_state_at (replay, seq), result, count), result);
}

char *
fray_words_result_brief (const FrayReplay *replay, guint seq, guint count)
{
  const FrayResult *result = fray_replay_result (replay, seq);
  g_autofree char *detail = tell_detail (fray_state_at (replay, seq), result);

  switch (result->type) {
  case FRAY_RESULT_MISS:
    return add_note (g_strdup (_ ("miss")), result);
  case FRAY_RESULT_EFFECT_ADDED:
  case FRAY_RESULT_SKILL_ADDED:
    return g_strdup_printf ("+ %s", detail);
  case FRAY_RESULT_EFFECT_REMOVED:
  case FRAY_RESULT_SKILL_REMOVED:
    return g_strdup_printf ("− %s", detail);
  case FRAY_RESULT_SHUFFLE:
    break;
  default:
    if (detail)
      return add_note (g_steal_pointer (&detail), result);
  }
  return fray_words_result (replay, seq, count);
}

char *
fray_words_outcome (const FrayReplay *replay)
{
  FrayValue *outcome = fray_value_get (replay->root, "outcome");
  FrayValue *winners = fray_value_get (outcome, "winners");
  const char *reason = fray_value_text (fray_value_get (outcome, "reason"), NULL);
  guint count = fray_value_length (winners);

  if (fray_value_kind (outcome) != FRAY_VALUE_MAP)
    return NULL;
  g_autofree char *names = fray_words_value (fray_state_at (replay, G_MAXUINT), NULL, winners);
  GString *text = g_string_new (count > 0 ? NULL : _ ("No winner"));
  if (count > 0)
    g_string_append_printf (text, ngettext ("Winner: %s", "Winners: %s", count), names);
  if (reason)
    append_aside (text, reason);
  return g_string_free (text, FALSE);
}

char *
fray_words_rank (const FrayReplay *replay, const FrayValue *row)
{
  FrayState state = fray_state_at (replay, G_MAXUINT);
  g_autofree char *rank = fray_words_value (state, NULL, fray_value_get (row, "rank"));
  g_autofree char *who = fray_words_value (state, NULL, fray_value_get (row, "who"));
  g_autofree char *score = fray_words_value (state, NULL, fray_value_get (row, "score"));
  g_autofree char *reward = fray_words_value (state, NULL, fray_value_get (row, "reward"));

  if (fray_value_get (row, "reward"))
    return g_strdup_printf (_ ("%s. %s: score %s, reward %s"), rank, who, score, reward);
  return g_strdup_printf (_ ("%s. %s: score %s"), rank, who, score);
}
