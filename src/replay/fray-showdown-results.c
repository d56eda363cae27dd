/* What the fields of a Showdown line name, and the results that a line adds to the replay. */
#include "replay/fray-showdown-private.h"

const char *
fray_sd_field (const Reader *reader, guint index)
{
  return index < g_strv_length (reader->fields) ? reader->fields[index] : "";
}

const char *
fray_sd_tag (const Reader *reader, const char *name)
{
  for (GStrv at = reader->fields; *at; at++)
    if (g_str_has_prefix (*at, name))
      return *at + strlen (name) + strspn (*at + strlen (name), " ");
  return NULL;
}

const char *
fray_sd_bare (const char *text)
{
  const char *colon = text ? strstr (text, ": ") : NULL;
  return colon ? colon + 2 : text;
}

Side *
fray_sd_find_side (Reader *reader, const char *text)
{
  if (text[0] == 'p' && (text[1] == '1' || text[1] == '2'))
    return &reader->sides[text[1] - '1'];
  REFUSE (reader, _ ("expected the side p1 or p2, not “%s”"), text);
  return NULL;
}

Fighter **
fray_sd_find_slot (Reader *reader, const char *text)
{
  Side *side = fray_sd_find_side (reader, text);

  if (side && text[2] >= 'a' && text[2] < 'a' + SLOTS && text[3] == ':')
    return &side->active[text[2] - 'a'];
  REFUSE (reader, _ ("expected a position and a name, such as “p1a: Name”, not “%s”"), text);
  return NULL;
}

Fighter *
fray_sd_find_fighter (Reader *reader, const char *text)
{
  if (!text || text[0] != 'p' || (text[1] != '1' && text[1] != '2'))
    return NULL;
  Side *side = &reader->sides[text[1] - '1'];
  if (text[2] >= 'a' && text[2] < 'a' + SLOTS)
    return side->active[text[2] - 'a'];
  for (guint i = 0; i < side->count; i++)
    if (g_strcmp0 (side->team[i].name, fray_sd_bare (text)) == 0)
      return &side->team[i];
  return NULL;
}

Fighter *
fray_sd_need_fighter (Reader *reader, guint index)
{
  Fighter *fighter = fray_sd_find_fighter (reader, fray_sd_field (reader, index));

  if (!fighter)
    REFUSE (reader, _ ("“%s” is not a fighter that has entered the battle"), fray_sd_field (reader, index));
  return fighter;
}

void
fray_sd_begin_action (Reader *reader, const char *kind, const Fighter *actor, const char *cue)
{
  reader->action = fray_value_append (reader->actions, fray_value_new_map ());
  reader->mover = NULL;
  fray_value_add_string (reader->action, "kind", kind);
  fray_value_add_string (reader->action, "actor", actor ? actor->id : NULL);
  fray_value_add_string (reader->action, "cue", cue);
}

FrayValue *
fray_sd_list_in (FrayValue *map, const char *key)
{
  FrayValue *list = fray_value_get (map, key);
  return list ? list : fray_value_add (map, key, fray_value_new_list ());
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
fray_sd_keep_line (Reader *reader)
{
  fray_value_add_string (
    fray_sd_add_result (reader, "log", fray_sd_find_fighter (reader, fray_sd_field (reader, 1))), "text",
    reader->line);
}

FrayValue *
fray_sd_add_change (Reader *reader, const char *type, const Fighter *fighter, const char *stat, guint *value,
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
  if (g_strcmp0 (fighter->status, status) == 0)
    return;
  if (fighter->status)
    fray_value_add_string (fray_sd_add_result (reader, "effect_removed", fighter), "effect", fighter->status);
  fighter->status = status ? g_string_chunk_insert_const (reader->strings, status) : NULL;
  if (status)
    fray_value_add_string (fray_sd_add_result (reader, "effect_added", fighter), "effect", status);
}

void
fray_sd_set_place (Reader *reader, const Fighter *fighter, const char *place, guint slot)
{
  FrayValue *result = fray_sd_add_result (reader, "place", fighter);

  fray_value_add_string (result, "place", place);
  if (slot > 0)
    fray_value_add_number (result, "slot", slot);
}

void
fray_sd_set_entry_hp (Fighter *fighter, guint hp)
{
  FrayValue *stats = fray_value_put (fighter->entry, "stats", fray_value_new_map ());

  fighter->hp = fighter->max_hp = hp;
  fray_value_add_number (stats, "hp", hp);
  fray_value_add_number (stats, "max_hp", hp);
}

void
fray_sd_set_condition (Reader *reader, Fighter *fighter, const char *text, gboolean is_first,
                       gboolean is_blow)
{
  char *end = NULL;
  guint64 hp = g_ascii_strtoull (text, &end, 10);
  guint64 most = *end == '/' ? g_ascii_strtoull (end + 1, &end, 10) : fighter->max_hp;

  end += strspn (end, "gyr"); /* The colour of the bar. */
  if (!g_ascii_isdigit (*text) || (*end && *end != ' ') || hp > most || most == 0 || most > G_MAXINT ||
      (hp > 0 && !strchr (text, '/'))) {
    REFUSE (reader, _ ("expected health such as “61/100” or “0 fnt”, not “%s”"), text);
    return;
  }
  if (is_first)
    fray_sd_set_entry_hp (fighter, most);
  if (most != fighter->max_hp) {
    is_blow = FALSE; /* The two figures are on different scales. */
    fray_sd_add_change (reader, "change", fighter, "max_hp", &fighter->max_hp, most);
  }
  if (hp != fighter->hp && is_blow) {
    const char *from = fray_sd_tag (reader, "[from]");
    const Fighter *source =
      from ? fray_sd_find_fighter (reader, fray_sd_tag (reader, "[of]")) : reader->mover;
    FrayValue *result =
      fray_sd_add_change (reader, hp < fighter->hp ? "damage" : "heal", fighter, "hp", &fighter->hp, hp);
    fray_value_add_string (result, "source", source ? source->id : NULL);
    fray_value_add_string (result, "note", fray_sd_bare (from));
  } else if (hp != fighter->hp) {
    fray_sd_add_change (reader, "change", fighter, "hp", &fighter->hp, hp);
  }
  if (hp > 0 && fighter->fallen) {
    fighter->fallen = FALSE;
    fray_sd_set_place (reader, fighter, "bench", 0);
  }
  end += strspn (end, " ");
  if (hp > 0 && (*end || !is_blow))
    fray_sd_set_status (reader, fighter, *end ? end : NULL);
}
