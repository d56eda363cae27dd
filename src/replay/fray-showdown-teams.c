/* Who is who in a Showdown log, through previews, switches and disguises.
 *
 * A log tells of a fighter only as it appears, so its row in `sides` is filled in then. */
#include "replay/fray-showdown-private.h"

static guint
level_of (const char *details)
{
  const char *level = strstr (details, ", L");
  return level ? (guint) MIN (g_ascii_strtoull (level + 3, NULL, 10), G_MAXINT) : 100;
}

static Fighter *
add_fighter (Reader *reader, Side *side, const char *details)
{
  if (side->count == MAX_TEAM) {
    REFUSE (reader, _ ("a side may have at most %d fighters"), MAX_TEAM);
    return NULL;
  }
  Fighter *fighter = &side->team[side->count++];
  g_autofree char *id = g_strdup_printf ("%s.%u", fray_value_get_string (side->value, "id"), side->count);

  fighter->id = g_string_chunk_insert (reader->strings, id);
  fighter->species = g_string_chunk_insert_len (reader->strings, details, (gssize) strcspn (details, ","));
  fighter->level = level_of (details);
  fighter->entry = fray_value_append (fray_sd_list_in (side->value, "fighters"), fray_value_new_map ());
  fray_value_add_string (fighter->entry, "id", id);
  fray_value_add_string (fighter->entry, "template", fighter->species);
  fray_value_add_string (fighter->entry, "name", fighter->species);
  fray_value_add_number (fighter->entry, "level", fighter->level);
  fray_value_add_string (fighter->entry, "place", "bench");
  fray_sd_set_entry_hp (fighter, 100);
  return fighter;
}

/* The one fighter that can be behind the name of a team-mate of another level, or NULL. */
static Fighter *
see_through (Side *side, const char *name, guint level)
{
  Fighter *found = NULL;
  gboolean is_borrowed = FALSE;

  for (Fighter *one = side->team; one < side->team + side->count; one++) {
    gboolean bears_name = g_str_equal (one->name ? one->name : one->species, name);

    if (one->level != level)
      is_borrowed |= bears_name;
    else if (found || bears_name)
      return NULL;
    else
      found = one;
  }
  return is_borrowed && side->previewed ? found : NULL;
}

/* Who comes on. Names need not differ, and the preview may hide the form that follows a species' hyphen. */
static Fighter *
identify (Reader *reader, Side *side, const char *name, const char *details)
{
  Fighter *best = NULL;
  guint best_score = 0;

  for (Fighter *one = side->team; one < side->team + side->count; one++) {
    gsize stem = strcspn (details, ",-"), whole = strcspn (details, ",");
    gboolean is_kin = strcspn (one->species, "-") == stem && strncmp (one->species, details, stem) == 0;
    gboolean is_same = strlen (one->species) == whole && strncmp (one->species, details, whole) == 0;
    gboolean fits = one->level == level_of (details) && (one->name ? g_str_equal (one->name, name) : is_kin);
    guint score = 1 + is_same + 2 * (one->name != NULL) + 4 * !one->fallen;

    for (guint slot = 0; slot < SLOTS; slot++)
      fits &= side->active[slot] != one;
    if (fits && score > best_score) {
      best = one;
      best_score = score;
    }
  }
  Fighter *masked = best ? NULL : see_through (side, name, level_of (details));
  if (masked)
    best = masked;
  if (best)
    best->seen_through = masked != NULL;
  return best ? best : add_fighter (reader, side, details);
}

/* What befell @disguise since it came on really befell @fighter. */
static void
unmask (Reader *reader, Fighter *disguise, Fighter *fighter, gboolean is_first)
{
  guint hp = disguise->hp;

  if (is_first)
    fray_sd_set_entry_hp (fighter, disguise->max_hp);
  if (fighter->hp != hp)
    fray_sd_add_change (reader, "change", fighter, "hp", &fighter->hp, hp);
  fray_sd_set_status (reader, fighter, disguise->status);
  if (hp != disguise->hp_before)
    fray_sd_add_change (reader, "change", disguise, "hp", &disguise->hp, disguise->hp_before);
  fray_sd_set_status (reader, disguise, disguise->status_before);
}

void
fray_sd_read_switch (Reader *reader)
{
  Fighter **slot = fray_sd_find_slot (reader, fray_sd_field (reader, 1));
  gboolean unmasks = g_str_equal (fray_sd_field (reader, 0), "replace");

  if (!slot)
    return;
  Side *side = fray_sd_find_side (reader, fray_sd_field (reader, 1));
  const char *name = fray_sd_bare (fray_sd_field (reader, 1));
  guint known = side->count;
  Fighter *old = *slot;
  if (old && old->fallen)
    old = *slot = NULL;
  if (old && unmasks && old->seen_through)
    return;
  Fighter *fighter = identify (reader, side, name, fray_sd_field (reader, 2));
  if (!fighter)
    return;
  gboolean is_first = !fighter->seen;
  fighter->seen = TRUE;
  if (!fighter->seen_through) {
    fighter->name = g_string_chunk_insert_const (reader->strings, name);
    fray_value_put (fighter->entry, "name", fray_value_new_string (name));
  }

  /* Those that lead are on the field from the start. */
  gboolean leads = reader->turn == 0 && is_first && !old;
  if (leads) {
    fray_value_put (fighter->entry, "place", fray_value_new_string ("field"));
    fray_value_add_number (fighter->entry, "slot", (double) (slot - side->active + 1));
  } else if (old && !unmasks) {
    fray_sd_begin_action (reader, "swap", old, "swap");
    fray_value_append (fray_sd_list_in (reader->action, "targets"), fray_value_new_string (fighter->id));
  } else if (!unmasks) {
    fray_sd_begin_action (reader, "rule", fighter, "enter");
  }
  if (old)
    fray_sd_set_place (reader, old, unmasks && old->was_new ? "gone" : "bench", 0);
  if (old && unmasks)
    unmask (reader, old, fighter, is_first);
  fighter->hp_before = fighter->hp;
  fighter->status_before = fighter->status;
  fighter->was_new = side->count > known;
  if (!unmasks || *fray_sd_field (reader, 3))
    fray_sd_set_condition (reader, fighter, fray_sd_field (reader, 3), is_first, FALSE);
  if (is_first)
    fighter->hp_before = fighter->max_hp;
  if (!leads)
    fray_sd_set_place (reader, fighter, "field", slot - side->active + 1);
  *slot = fighter;
}

void
fray_sd_read_swap (Reader *reader)
{
  Fighter **slot = fray_sd_find_slot (reader, fray_sd_field (reader, 1));
  guint64 to = 0;

  if (!slot || !g_ascii_string_to_unsigned (fray_sd_field (reader, 2), 10, 0, SLOTS - 1, &to, NULL)) {
    REFUSE (reader, _ ("expected a position from 0 to %d, not “%s”"), SLOTS - 1, fray_sd_field (reader, 2));
    return;
  }
  Fighter **active = fray_sd_find_side (reader, fray_sd_field (reader, 1))->active;
  Fighter *other = active[to];
  active[to] = *slot;
  *slot = other;
  for (guint i = 0; i < SLOTS; i++)
    if (active[i] && !active[i]->fallen && (i == to || &active[i] == slot))
      fray_sd_set_place (reader, active[i], "field", i + 1);
}

void
fray_sd_read_preview (Reader *reader)
{
  Side *side = fray_sd_find_side (reader, fray_sd_field (reader, 1));

  if (side && add_fighter (reader, side, fray_sd_field (reader, 2)))
    side->previewed = TRUE;
}
