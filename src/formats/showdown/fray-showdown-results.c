/* The actions and results that a Showdown line adds to the replay. */
#include "formats/showdown/fray-showdown-private.h"

#define MAX_STATUSES 64

/* In one pass, so that a name with braces in it stays as it is. */
static FrayValue *
fill_text (const char *pattern, const char *who, const char *what, const char *more)
{
  const char *const blanks[][2] = { { "{who}", who }, { "{what}", what }, { "{more}", more } };
  g_autoptr (GString) text = g_string_new (NULL);

  while (*pattern) {
    guint i = 0;

    while (i < G_N_ELEMENTS (blanks) && !g_str_has_prefix (pattern, blanks[i][0]))
      i++;
    if (i < G_N_ELEMENTS (blanks)) {
      g_string_append (text, blanks[i][1]);
      pattern += strlen (blanks[i][0]);
    } else {
      g_string_append_c (text, *pattern++);
    }
  }
  return fray_value_new_string (text->str);
}

FrayValue *
fray_sd_fill_words (const Words *words, const char *who, const char *what, const char *more)
{
  FrayValue *text = fray_value_new_map ();

  fray_value_add (text, "en", fill_text (words->english, who, what, more));
  fray_value_add (text, "zh_CN", fill_text (words->chinese, who, what, more));
  return text;
}

FrayValue *
fray_sd_list_in (FrayValue *map, const char *key)
{
  FrayValue *list = fray_value_get (map, key);
  return list ? list : fray_value_add (map, key, fray_value_new_list ());
}

void
fray_sd_begin_action (Reader *reader, const char *kind, const Fighter *actor, const char *cue)
{
  reader->action = fray_value_append (reader->actions, fray_value_new_map ());
  reader->mover = reader->critical = NULL;
  fray_value_add_string (reader->action, "kind", kind);
  fray_value_add_string (reader->action, "actor", actor ? actor->id : NULL);
  fray_value_add_string (reader->action, "cue", cue);
}

FrayValue *
fray_sd_add_result (Reader *reader, const char *type, const Fighter *target)
{
  if (!reader->action)
    fray_sd_begin_action (reader, "rule", NULL, NULL);
  FrayValue *result = fray_value_append (fray_sd_list_in (reader->action, "results"), fray_value_new_map ());
  fray_value_add_string (result, "type", type);
  fray_value_add_string (result, "target", target ? target->id : NULL);
  return result;
}

void
fray_sd_add_sentence (Reader *reader, const Words *words, const Fighter *fighter, const char *what,
                      const char *more)
{
  fray_value_add (fray_sd_add_result (reader, "log", fighter), "text",
                  fray_sd_fill_words (words, fray_value_name (fighter->entry), what, more));
}

void
fray_sd_add_note (FrayValue *result, const Words *words)
{
  fray_value_add (result, "note", fray_sd_fill_words (words, "", "", ""));
  fray_value_add_string (result, "note_id", words->id);
}

static FrayValue *
add_change (Reader *reader, const char *type, const Fighter *fighter, const char *stat, guint *value,
            guint after)
{
  double gain = (double) after - *value;
  FrayValue *result = fray_sd_add_result (reader, type, fighter);

  fray_value_add_string (result, "stat", stat);
  fray_value_add_number (result, "amount", g_str_equal (type, "change") ? gain : ABS (gain));
  fray_value_add_number (result, "before", *value);
  fray_value_add_number (result, "after", after);
  *value = after;
  return result;
}

void
fray_sd_set_status (Reader *reader, Fighter *fighter, const char *status)
{
  FrayValue *effects = fray_value_get (fray_value_get (reader->root, "glossary"), "effects");

  if (fighter->status == status)
    return;
  if (fighter->status)
    fray_value_add_string (fray_sd_add_result (reader, "effect_removed", fighter), "effect", fighter->status);
  fighter->status = status;
  if (!status)
    return;
  fray_value_add_string (fray_sd_add_result (reader, "effect_added", fighter), "effect", status);
  /* A modded server may have statuses of its own. */
  if (!fray_value_find (effects, status)) {
    if (fray_value_length (effects) == MAX_STATUSES)
      REFUSE (reader->lines, _ ("a log may have at most %d kinds of status"), MAX_STATUSES);
    fray_value_add_string (fray_value_append (effects, fray_value_new_map ()), "id", status);
  }
}

void
fray_sd_set_place (Reader *reader, Fighter *fighter, Place place, guint slot)
{
  static const char *const names[] = { "bench", "field", "fallen" };
  FrayValue *result = fray_sd_add_result (reader, "place", fighter);

  fighter->place = place;
  fighter->moved_at = reader->lines->number;
  fray_value_add_string (result, "place", names[place]);
  if (place == PLACE_FIELD)
    fray_value_add_number (result, "slot", slot + 1);
}

static void
add_blow (Reader *reader, Fighter *fighter, guint hp)
{
  static const Words critical = { "critical", "Critical", "暴击" };
  gboolean is_damage = hp < fighter->hp;
  const char *from = fray_sd_tag (reader->lines, "[from]");
  const Fighter *source =
    from ? fray_sd_find_fighter (reader, fray_sd_tag (reader->lines, "[of]")) : reader->mover;
  FrayValue *result = add_change (reader, is_damage ? "damage" : "heal", fighter, "hp", &fighter->hp, hp);

  fray_value_add_string (result, "source", source ? source->id : NULL);
  if (from) {
    fray_value_add_string (result, "note", fray_sd_bare (from));
  } else if (is_damage && reader->critical == fighter) {
    fray_sd_add_note (result, &critical);
    reader->critical = NULL;
  }
}

void
fray_sd_set_condition (Reader *reader, Fighter *fighter, Condition condition, gboolean is_blow)
{
  guint max_hp = condition.max_hp > 0 ? condition.max_hp : fighter->max_hp;

  /* With a new maximum, the two figures are on different scales. */
  is_blow &= max_hp == fighter->max_hp;
  /* In this order, health is never above its maximum. */
  if (max_hp > fighter->max_hp)
    add_change (reader, "change", fighter, "max_hp", &fighter->max_hp, max_hp);
  if (condition.hp != fighter->hp && is_blow)
    add_blow (reader, fighter, condition.hp);
  else if (condition.hp != fighter->hp)
    add_change (reader, "change", fighter, "hp", &fighter->hp, condition.hp);
  if (max_hp < fighter->max_hp)
    add_change (reader, "change", fighter, "max_hp", &fighter->max_hp, max_hp);

  /* At 0 the status lasts until the fall. */
  if (condition.hp == 0)
    return;
  if (fighter->place == PLACE_FALLEN)
    fray_sd_set_place (reader, fighter, PLACE_BENCH, 0);
  fray_sd_set_status (reader, fighter, condition.status);
}
