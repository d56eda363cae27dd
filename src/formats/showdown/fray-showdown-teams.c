/* The replay's sides and fighters, and their coming and going. */
#include "formats/showdown/fray-showdown-private.h"

#define UNKNOWN_HP 100

static void
set_entry_hp (Fighter *fighter, guint hp)
{
  FrayValue *stats = fray_value_put (fighter->entry, "stats", fray_value_new_map ());

  fighter->hp = fighter->max_hp = hp;
  fray_value_add_number (stats, "hp", hp);
  fray_value_add_number (stats, "max_hp", hp);
}

void
fray_sd_add_side (Reader *reader, guint index, const Team *team)
{
  Side *side = &reader->sides[index];
  g_autofree char *side_id = g_strdup_printf ("p%u", index + 1);

  side->team = team;
  if (team->members->len == 0)
    return;
  side->value = fray_value_append (fray_sd_list_in (reader->root, "sides"), fray_value_new_map ());
  fray_value_add_string (side->value, "id", side_id);
  fray_value_add_string (side->value, "name", side_id);
  for (guint i = 0; i < team->members->len; i++) {
    const Member *member = &g_array_index (team->members, Member, i);
    g_autofree char *id = g_strdup_printf ("%s.%u", side_id, i + 1);
    Fighter *fighter = &side->fighters[i];

    fighter->id = fray_sd_intern (reader->lines, id);
    fighter->name = member->look.name;
    fighter->entry = fray_value_append (fray_sd_list_in (side->value, "fighters"), fray_value_new_map ());
    fray_value_add_string (fighter->entry, "id", id);
    fray_value_add_string (fighter->entry, "template", member->look.species);
    fray_value_add_string (fighter->entry, "name", fighter->name ? fighter->name : member->look.species);
    if (member->look.level > 0)
      fray_value_add_number (fighter->entry, "level", member->look.level);
    fray_value_add_string (fighter->entry, "place", "bench");
    set_entry_hp (fighter, member->entry_max_hp > 0 ? member->entry_max_hp : UNKNOWN_HP);
  }
}

char *
fray_sd_name_pair (const Reader *reader, guint index)
{
  return g_strdup_printf ("%s & %s", fray_value_name (reader->sides[index].value),
                          fray_value_name (reader->sides[(index + 2) % MAX_SIDES].value));
}

void
fray_sd_add_pairs (Reader *reader)
{
  static const Words words = { "team", "Team", "队伍" };
  static const char *const pairs[] = { "p1_p3", "p2_p4" };
  FrayValue *glossary = fray_value_get (reader->root, "glossary");
  FrayValue *stat = fray_value_append (fray_sd_list_in (glossary, "stats"), fray_value_new_map ());
  FrayValue *choice = fray_value_append (fray_sd_list_in (glossary, "choices"), fray_value_new_map ());

  fray_value_add_string (stat, "id", words.id);
  fray_value_add (stat, "name", fray_sd_fill_words (&words, "", "", ""));
  fray_value_add_string (stat, "kind", "choice");
  fray_value_add_string (stat, "choice", words.id);
  fray_value_add_string (stat, "show", "badge");
  fray_value_add (stat, "team", fray_value_new_bool (TRUE));
  fray_value_add_string (choice, "id", words.id);
  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++) {
    FrayValue *value = fray_value_append (fray_sd_list_in (choice, "values"), fray_value_new_map ());
    g_autofree char *name = fray_sd_name_pair (reader, i);

    fray_value_add_string (value, "id", pairs[i]);
    fray_value_add_string (value, "name", name);
  }
  for (guint i = 0; i < MAX_SIDES; i++)
    FRAY_VALUE_EACH (fighter, fray_value_get (reader->sides[i].value, "fighters"))
      fray_value_add_string (fray_value_get (fighter, "stats"), words.id, pairs[i % 2]);
}

/* The sighting that the first pass made of @name on the current line, or NULL. */
static const Sighting *
find_sighting (const Reader *reader, Side *side, const char *name)
{
  const GArray *sightings = side->team->sightings;

  for (guint i = side->next_sighting; i < sightings->len; i++) {
    const Sighting *sighting = &g_array_index (sightings, Sighting, i);

    if (sighting->line > reader->lines->number)
      break;
    if (sighting->line < reader->lines->number)
      side->next_sighting = i + 1;
    else if (sighting->shown.name == name)
      return sighting;
  }
  return NULL;
}

/* A line that changes nothing about a fighter off the field is about the one that has just left it. */
static Fighter *
find_by_name (Side *side, const char *name)
{
  Fighter *found = NULL;

  for (guint i = 0; i < side->team->members->len; i++) {
    Fighter *fighter = &side->fighters[i];

    if (fighter->name != name && fighter->shown_name != name)
      continue;
    if (!found || found->place == PLACE_FIELD ||
        (fighter->place != PLACE_FIELD && fighter->moved_at > found->moved_at))
      found = fighter;
  }
  return found;
}

Fighter *
fray_sd_find_fighter (Reader *reader, const char *text)
{
  Mention mention;

  if (!fray_sd_parse_mention (reader->lines, text, &mention))
    return NULL;
  Side *side = &reader->sides[mention.side];
  if (mention.slot >= 0)
    return side->active[mention.slot];
  const Sighting *sighting = find_sighting (reader, side, mention.name);
  return sighting ? &side->fighters[sighting->member] : find_by_name (side, mention.name);
}

Fighter *
fray_sd_need_fighter (Reader *reader, guint index)
{
  const char *text = fray_sd_field (reader->lines, index);
  Fighter *fighter = fray_sd_find_fighter (reader, text);

  if (!fighter)
    REFUSE (reader->lines, _ ("“%s” is not a fighter that has entered the battle"), text);
  return fighter;
}

/* A fighter's row is changed in place only while no result has touched it. */
static gboolean
is_untouched (const Fighter *fighter)
{
  return !fighter->shown_name && !fighter->status && fighter->hp == fighter->max_hp && fighter->moved_at == 0;
}

void
fray_sd_read_switch (Reader *reader)
{
  static const Words disguise = { "", "{who} is disguised as {what}", "{who}伪装成了{what}" };
  Mention mention;

  if (!fray_sd_need_position (reader->lines, fray_sd_field (reader->lines, 1), &mention))
    return;
  Side *side = &reader->sides[mention.side];
  const Sighting *stay = find_sighting (reader, side, mention.name);
  Fighter *fighter = &side->fighters[stay->member];
  Fighter *old = side->active[mention.slot];
  gboolean is_first = is_untouched (fighter);
  gboolean leads = reader->turn == 0 && is_first && !old;

  if (is_first && stay->first.max_hp > 0)
    set_entry_hp (fighter, stay->first.max_hp);
  if (leads) {
    fighter->place = PLACE_FIELD;
    fray_value_put (fighter->entry, "place", fray_value_new_string ("field"));
    fray_value_add_number (fighter->entry, "slot", mention.slot + 1);
  } else if (old && old->place == PLACE_FIELD) {
    fray_sd_begin_action (reader, "swap", old, "swap");
    fray_value_append (fray_sd_list_in (reader->action, "targets"), fray_value_new_string (fighter->id));
    fray_sd_set_place (reader, old, PLACE_BENCH, 0);
  } else {
    fray_sd_begin_action (reader, "rule", fighter, "enter");
  }
  fray_sd_set_condition (reader, fighter, stay->first, FALSE);
  if (!leads)
    fray_sd_set_place (reader, fighter, PLACE_FIELD, mention.slot);
  if (stay->is_disguised)
    fray_sd_add_sentence (reader, &disguise, fighter, mention.name, "");

  /* One that was revived may come on in another slot than the one in which it fell. */
  for (guint slot = 0; slot < MAX_SLOTS; slot++)
    if (side->active[slot] == fighter)
      side->active[slot] = NULL;
  side->active[mention.slot] = fighter;
  fighter->shown_name = mention.name;
}

void
fray_sd_read_swap (Reader *reader)
{
  Mention mention;
  guint to = 0;

  if (!fray_sd_need_swap (reader->lines, &mention, &to))
    return;
  Fighter **active = reader->sides[mention.side].active;
  Fighter *other = active[to];
  active[to] = active[mention.slot];
  active[mention.slot] = other;
  for (guint slot = 0; slot < MAX_SLOTS; slot++)
    if ((slot == to || slot == (guint) mention.slot) && active[slot] && active[slot]->place == PLACE_FIELD)
      fray_sd_set_place (reader, active[slot], PLACE_FIELD, slot);
}
