/* Turns the lines of a Showdown log into rounds, actions and results.
 *
 * A log tells of a fighter only as it appears, so its row in `sides` is filled in then. */
#include "replay/fray-showdown.h"

#include "model/fray-error.h"

#include <glib/gi18n.h>

#define SIDES 2
#define SLOTS 3
#define MAX_TEAM 64
#define MAX_FIELDS 16

typedef struct {
  FrayValue *entry; /* Its row in `sides`. */
  const char *id;
  const char *name; /* NULL while it is known from the preview alone. */
  const char *species, *status;
  guint level, hp, max_hp;
  gboolean seen, fallen;
  gboolean seen_through; /* It is on the field in a disguise that its level gave away. */
  /* As it last came on, since it may turn out to have been another in disguise. */
  guint hp_before;
  const char *status_before;
  gboolean was_new;
} Fighter;

typedef struct {
  FrayValue *value;
  Fighter team[MAX_TEAM], *active[SLOTS];
  guint count;
  gboolean previewed; /* So the whole team is known. */
} Side;

typedef struct {
  Side sides[SIDES];
  FrayValue *root, *actions;
  FrayValue *action; /* The open one, or NULL. */
  Fighter *mover;    /* Whose move that is, or NULL. */
  guint turn;
  const char *line;
  GStrv fields; /* The line's kind, then its arguments. */
  GStringChunk *strings;
  GError *error;
} Reader;

#define REFUSE(reader, ...)                                                                                  \
  g_set_error ((reader)->error ? NULL : &(reader)->error, FRAY_ERROR, FRAY_ERROR_FORMAT, __VA_ARGS__)

static const char *
field (const Reader *reader, guint index)
{
  return index < g_strv_length (reader->fields) ? reader->fields[index] : "";
}

/* What follows a tag such as "[from]", or NULL. */
static const char *
tag (const Reader *reader, const char *name)
{
  for (GStrv at = reader->fields; *at; at++)
    if (g_str_has_prefix (*at, name))
      return *at + strlen (name) + strspn (*at + strlen (name), " ");
  return NULL;
}

/* "item: Bell" and "p1a: Ada" without their first part. */
static const char *
bare (const char *text)
{
  const char *colon = text ? strstr (text, ": ") : NULL;
  return colon ? colon + 2 : text;
}

static Side *
find_side (Reader *reader, const char *text)
{
  if (text[0] == 'p' && (text[1] == '1' || text[1] == '2'))
    return &reader->sides[text[1] - '1'];
  REFUSE (reader, _ ("expected the side p1 or p2, not “%s”"), text);
  return NULL;
}

static Fighter **
find_slot (Reader *reader, const char *text)
{
  Side *side = find_side (reader, text);

  if (side && text[2] >= 'a' && text[2] < 'a' + SLOTS && text[3] == ':')
    return &side->active[text[2] - 'a'];
  REFUSE (reader, _ ("expected a position and a name, such as “p1a: Name”, not “%s”"), text);
  return NULL;
}

/* The fighter of "p1a: Name" or "p1: Name", or NULL. */
static Fighter *
find_fighter (Reader *reader, const char *text)
{
  if (!text || text[0] != 'p' || (text[1] != '1' && text[1] != '2'))
    return NULL;
  Side *side = &reader->sides[text[1] - '1'];
  if (text[2] >= 'a' && text[2] < 'a' + SLOTS)
    return side->active[text[2] - 'a'];
  for (guint i = 0; i < side->count; i++)
    if (g_strcmp0 (side->team[i].name, bare (text)) == 0)
      return &side->team[i];
  return NULL;
}

static Fighter *
need_fighter (Reader *reader, guint index)
{
  Fighter *fighter = find_fighter (reader, field (reader, index));

  if (!fighter)
    REFUSE (reader, _ ("“%s” is not a fighter that has entered the battle"), field (reader, index));
  return fighter;
}

static void
begin_action (Reader *reader, const char *kind, const Fighter *actor, const char *cue)
{
  reader->action = fray_value_append (reader->actions, fray_value_new_map ());
  reader->mover = NULL;
  fray_value_add_string (reader->action, "kind", kind);
  fray_value_add_string (reader->action, "actor", actor ? actor->id : NULL);
  fray_value_add_string (reader->action, "cue", cue);
}

static FrayValue *
list_in (FrayValue *map, const char *key)
{
  FrayValue *list = fray_value_get (map, key);
  return list ? list : fray_value_add (map, key, fray_value_new_list ());
}

static FrayValue *
add_result (Reader *reader, const char *type, const Fighter *target)
{
  if (!reader->action)
    begin_action (reader, "rule", NULL, NULL);
  FrayValue *result = fray_value_append (list_in (reader->action, "results"), fray_value_new_map ());
  fray_value_add_string (result, "type", type);
  fray_value_add_string (result, "target", target ? target->id : NULL);
  return result;
}

static void
keep_line (Reader *reader)
{
  fray_value_add_string (add_result (reader, "log", find_fighter (reader, field (reader, 1))), "text",
                         reader->line);
}

static FrayValue *
add_change (Reader *reader, const char *type, const Fighter *fighter, const char *stat, guint *value,
            guint after)
{
  double gain = (double) after - *value;
  FrayValue *result = add_result (reader, type, fighter);

  fray_value_add_string (result, "stat", stat);
  fray_value_add_number (result, "amount", g_str_equal (type, "change") ? gain : ABS (gain));
  fray_value_add_number (result, "before", *value);
  fray_value_add_number (result, "after", after);
  *value = after;
  return result;
}

static void
set_status (Reader *reader, Fighter *fighter, const char *status)
{
  if (g_strcmp0 (fighter->status, status) == 0)
    return;
  if (fighter->status)
    fray_value_add_string (add_result (reader, "effect_removed", fighter), "effect", fighter->status);
  fighter->status = status ? g_string_chunk_insert_const (reader->strings, status) : NULL;
  if (status)
    fray_value_add_string (add_result (reader, "effect_added", fighter), "effect", status);
}

/* A @slot of 0 is none. */
static void
set_place (Reader *reader, const Fighter *fighter, const char *place, guint slot)
{
  FrayValue *result = add_result (reader, "place", fighter);

  fray_value_add_string (result, "place", place);
  if (slot > 0)
    fray_value_add_number (result, "slot", slot);
}

static void
set_entry_hp (Fighter *fighter, guint hp)
{
  FrayValue *stats = fray_value_put (fighter->entry, "stats", fray_value_new_map ());

  fighter->hp = fighter->max_hp = hp;
  fray_value_add_number (stats, "hp", hp);
  fray_value_add_number (stats, "max_hp", hp);
}

/* Reads "61/100 par" or "0 fnt". With @is_first, its maximum is the one that the fighter began with. */
static void
set_condition (Reader *reader, Fighter *fighter, const char *text, gboolean is_first, gboolean is_blow)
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
    set_entry_hp (fighter, most);
  if (most != fighter->max_hp) {
    is_blow = FALSE; /* The two figures are on different scales. */
    add_change (reader, "change", fighter, "max_hp", &fighter->max_hp, most);
  }
  if (hp != fighter->hp && is_blow) {
    const char *from = tag (reader, "[from]");
    const Fighter *source = from ? find_fighter (reader, tag (reader, "[of]")) : reader->mover;
    FrayValue *result =
      add_change (reader, hp < fighter->hp ? "damage" : "heal", fighter, "hp", &fighter->hp, hp);
    fray_value_add_string (result, "source", source ? source->id : NULL);
    fray_value_add_string (result, "note", bare (from));
  } else if (hp != fighter->hp) {
    add_change (reader, "change", fighter, "hp", &fighter->hp, hp);
  }
  if (hp > 0 && fighter->fallen) {
    fighter->fallen = FALSE;
    set_place (reader, fighter, "bench", 0);
  }
  end += strspn (end, " ");
  if (hp > 0 && (*end || !is_blow))
    set_status (reader, fighter, *end ? end : NULL);
}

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
  fighter->entry = fray_value_append (list_in (side->value, "fighters"), fray_value_new_map ());
  fray_value_add_string (fighter->entry, "id", id);
  fray_value_add_string (fighter->entry, "template", fighter->species);
  fray_value_add_string (fighter->entry, "name", fighter->species);
  fray_value_add_number (fighter->entry, "level", fighter->level);
  fray_value_add_string (fighter->entry, "place", "bench");
  set_entry_hp (fighter, 100);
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
    set_entry_hp (fighter, disguise->max_hp);
  if (fighter->hp != hp)
    add_change (reader, "change", fighter, "hp", &fighter->hp, hp);
  set_status (reader, fighter, disguise->status);
  if (hp != disguise->hp_before)
    add_change (reader, "change", disguise, "hp", &disguise->hp, disguise->hp_before);
  set_status (reader, disguise, disguise->status_before);
}

static void
read_switch (Reader *reader)
{
  Fighter **slot = find_slot (reader, field (reader, 1));
  gboolean unmasks = g_str_equal (field (reader, 0), "replace");

  if (!slot)
    return;
  Side *side = find_side (reader, field (reader, 1));
  const char *name = bare (field (reader, 1));
  guint known = side->count;
  Fighter *old = *slot;
  if (old && old->fallen)
    old = *slot = NULL;
  if (old && unmasks && old->seen_through)
    return;
  Fighter *fighter = identify (reader, side, name, field (reader, 2));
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
    begin_action (reader, "swap", old, "swap");
    fray_value_append (list_in (reader->action, "targets"), fray_value_new_string (fighter->id));
  } else if (!unmasks) {
    begin_action (reader, "rule", fighter, "enter");
  }
  if (old)
    set_place (reader, old, unmasks && old->was_new ? "gone" : "bench", 0);
  if (old && unmasks)
    unmask (reader, old, fighter, is_first);
  fighter->hp_before = fighter->hp;
  fighter->status_before = fighter->status;
  fighter->was_new = side->count > known;
  if (!unmasks || *field (reader, 3))
    set_condition (reader, fighter, field (reader, 3), is_first, FALSE);
  if (is_first)
    fighter->hp_before = fighter->max_hp;
  if (!leads)
    set_place (reader, fighter, "field", slot - side->active + 1);
  *slot = fighter;
}

static void
read_swap (Reader *reader)
{
  Fighter **slot = find_slot (reader, field (reader, 1));
  guint64 to = 0;

  if (!slot || !g_ascii_string_to_unsigned (field (reader, 2), 10, 0, SLOTS - 1, &to, NULL)) {
    REFUSE (reader, _ ("expected a position from 0 to %d, not “%s”"), SLOTS - 1, field (reader, 2));
    return;
  }
  Fighter **active = find_side (reader, field (reader, 1))->active;
  Fighter *other = active[to];
  active[to] = *slot;
  *slot = other;
  for (guint i = 0; i < SLOTS; i++)
    if (active[i] && !active[i]->fallen && (i == to || &active[i] == slot))
      set_place (reader, active[i], "field", i + 1);
}

static void
read_move (Reader *reader)
{
  Fighter *actor = need_fighter (reader, 1);
  const Fighter *target = find_fighter (reader, field (reader, 3));
  g_auto (GStrv) spread =
    g_strsplit (tag (reader, "[spread]") ? tag (reader, "[spread]") : "", ",", SIDES * SLOTS);

  begin_action (reader, "skill", actor, target && target != actor ? "ranged" : "effect");
  reader->mover = actor;
  fray_value_add_string (reader->action, "uses", field (reader, 2));
  if (target && !*spread)
    fray_value_append (list_in (reader->action, "targets"), fray_value_new_string (target->id));
  for (GStrv at = spread; *at; at++) {
    target = find_fighter (reader, *at);
    if (target)
      fray_value_append (list_in (reader->action, "targets"), fray_value_new_string (target->id));
  }
}

static void
read_health (Reader *reader)
{
  Fighter *fighter = need_fighter (reader, 1);

  if (fighter)
    set_condition (reader, fighter, field (reader, 2), FALSE, TRUE);
  /* Older logs set two fighters' health on one line. */
  fighter = g_str_equal (field (reader, 0), "-sethp") ? find_fighter (reader, field (reader, 3)) : NULL;
  if (fighter)
    set_condition (reader, fighter, field (reader, 4), FALSE, TRUE);
}

static void
read_status (Reader *reader)
{
  Fighter *fighter = need_fighter (reader, 1);

  if (fighter)
    set_status (reader, fighter, g_str_equal (field (reader, 0), "-status") ? field (reader, 2) : NULL);
}

static void
read_team_cure (Reader *reader)
{
  Side *side = find_side (reader, field (reader, 1));

  for (guint i = 0; side && i < side->count; i++)
    set_status (reader, &side->team[i], NULL);
}

static void
read_faint (Reader *reader)
{
  Fighter *fighter = need_fighter (reader, 1);

  if (!fighter)
    return;
  if (fighter->hp > 0)
    add_change (reader, "damage", fighter, "hp", &fighter->hp, 0);
  begin_action (reader, "rule", fighter, "fall");
  set_status (reader, fighter, NULL);
  set_place (reader, fighter, "fallen", 0);
  fighter->fallen = TRUE;
  reader->action = NULL;
}

static void
read_miss (Reader *reader)
{
  const Fighter *source = find_fighter (reader, field (reader, 1));
  const Fighter *target = find_fighter (reader, field (reader, 2));

  if (source && target)
    fray_value_add_string (add_result (reader, "miss", target), "source", source->id);
  else
    keep_line (reader);
}

static void
read_break (Reader *reader)
{
  reader->action = NULL;
  reader->mover = NULL;
}

static void
begin_round (Reader *reader)
{
  FrayValue *round = fray_value_append (list_in (reader->root, "rounds"), fray_value_new_map ());

  fray_value_add_number (round, "index", reader->turn);
  reader->actions = list_in (round, "actions");
  read_break (reader);
}

static void
read_turn (Reader *reader)
{
  guint64 turn = 0;

  if (!g_ascii_string_to_unsigned (field (reader, 1), 10, (guint64) reader->turn + 1, G_MAXINT, &turn, NULL))
    REFUSE (reader, _ ("expected a turn after %u, not “%s”"), reader->turn, field (reader, 1));
  reader->turn = turn;
  begin_round (reader);
}

static void
read_player (Reader *reader)
{
  Side *side = find_side (reader, field (reader, 1));

  /* A player who leaves is told with no name. */
  if (side && *field (reader, 2))
    fray_value_put (side->value, "name", fray_value_new_string (field (reader, 2)));
}

static void
read_preview (Reader *reader)
{
  Side *side = find_side (reader, field (reader, 1));

  if (side && add_fighter (reader, side, field (reader, 2)))
    side->previewed = TRUE;
}

static void
read_tier (Reader *reader)
{
  fray_value_put (reader->root, "name", fray_value_new_string (field (reader, 1)));
}

static void
read_end (Reader *reader)
{
  FrayValue *outcome = fray_value_put (reader->root, "outcome", fray_value_new_map ());
  FrayValue *winners = list_in (outcome, "winners");

  fray_value_add_number (outcome, "rounds", reader->turn);
  if (g_str_equal (field (reader, 0), "tie"))
    return;
  for (const Side *side = reader->sides; side < reader->sides + SIDES; side++)
    if (g_strcmp0 (fray_value_get_string (side->value, "name"), field (reader, 1)) == 0)
      fray_value_append (winners, fray_value_ref (fray_value_get (side->value, "id")));
  if (fray_value_length (winners) != 1)
    REFUSE (reader, _ ("the winner “%s” is not the name of one player"), field (reader, 1));
}

/* What goes into the replay is written in every language, so that the file is the same in any locale. */
static const char *const languages[] = { "en", "zh_CN" };

typedef struct {
  const char *id;
  const char *texts[G_N_ELEMENTS (languages)];
} Words;

static FrayValue *
words_text (const Words *words, const char *who, const char *what, const char *more)
{
  FrayValue *all = fray_value_new_map ();

  for (guint i = 0; i < G_N_ELEMENTS (languages); i++) {
    g_autoptr (GString) text = g_string_new (words->texts[i]);
    g_string_replace (text, "{more}", more, 1);
    g_string_replace (text, "{what}", what, 1);
    g_string_replace (text, "{who}", who, 1);
    fray_value_add_string (all, languages[i], text->str);
  }
  return all;
}

/* Keeps the line in words, if its kind is a common one. */
static void
read_other (Reader *reader)
{
  /* clang-format off */
  static const Words sentences[] = {
    { "-crit", { "{who} takes a critical hit", "{who}被击中要害" } },
    { "-supereffective", { "{who} is weak to it", "对{who}效果绝佳" } },
    { "-resisted", { "{who} resists it", "对{who}效果不好" } },
    { "-immune", { "{who} is immune", "对{who}没有效果" } },
    { "-boost", { "{who}: {what} +{more}", "{who}：{what} +{more}" } },
    { "-unboost", { "{who}: {what} −{more}", "{who}：{what} −{more}" } },
    { "-ability", { "{who} shows {what}", "{who}展现了 {what}" } },
    { "-start", { "{who}: {what} begins", "{who}：{what} 开始" } },
    { "-end", { "{who}: {what} ends", "{who}：{what} 结束" } },
    { "-enditem", { "{who} loses {what}", "{who}失去了 {what}" } },
    { "cant", { "{who} cannot move: {what}", "{who}无法行动：{what}" } },
  };
  /* clang-format on */
  const Fighter *fighter = find_fighter (reader, field (reader, 1));

  if (g_str_equal (field (reader, 0), "cant"))
    read_break (reader);
  for (guint i = 0; fighter && i < G_N_ELEMENTS (sentences); i++)
    if (g_str_equal (field (reader, 0), sentences[i].id)) {
      fray_value_add (add_result (reader, "log", fighter), "text",
                      words_text (&sentences[i], fray_value_name (fighter->entry), bare (field (reader, 2)),
                                  field (reader, 3)));
      return;
    }
  keep_line (reader);
}

static void
read_line (Reader *reader, const char *line)
{
  static const struct {
    const char *kind;
    guint arguments;
    void (*read) (Reader *reader); /* NULL for what tells nothing of the battle. */
  } kinds[] = {
    { "", 0, read_break },
    { "upkeep", 0, read_break },
    { "player", 1, read_player },
    { "poke", 2, read_preview },
    { "tier", 1, read_tier },
    { "turn", 1, read_turn },
    { "switch", 3, read_switch },
    { "drag", 3, read_switch },
    { "replace", 2, read_switch },
    { "swap", 2, read_swap },
    { "move", 2, read_move },
    { "-damage", 2, read_health },
    { "-heal", 2, read_health },
    { "-sethp", 2, read_health },
    { "-status", 2, read_status },
    { "-curestatus", 1, read_status },
    { "-cureteam", 1, read_team_cure },
    { "-miss", 1, read_miss },
    { "faint", 1, read_faint },
    { "win", 1, read_end },
    { "tie", 0, read_end },
    { "request" },
    { "t:" },
    { "clearpoke" },
    { "teampreview" },
    { "teamsize" },
    { "gametype" },
    { "gen" },
    { "start" },
  };
  g_auto (GStrv) fields = g_strsplit (*line == '|' ? line + 1 : "", "|", MAX_FIELDS);

  reader->line = line;
  reader->fields = fields;
  if (*line != '|') {
    if (*line)
      keep_line (reader);
    return;
  }
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++) {
    if (!g_str_equal (field (reader, 0), kinds[i].kind) || (!*kinds[i].kind && *field (reader, 1)))
      continue;
    if (kinds[i].arguments > 0 && !*field (reader, kinds[i].arguments))
      REFUSE (reader, _ ("this “%s” line is cut short"), kinds[i].kind);
    else if (kinds[i].read)
      kinds[i].read (reader);
    return;
  }
  read_other (reader);
}

static void
begin_replay (Reader *reader)
{
  static const Words statuses[] = { { "brn", { "Burn", "灼伤" } },      { "frz", { "Freeze", "冰冻" } },
                                    { "par", { "Paralysis", "麻痹" } }, { "psn", { "Poison", "中毒" } },
                                    { "slp", { "Sleep", "睡眠" } },     { "tox", { "Bad poison", "剧毒" } } };

  fray_value_add_string (reader->root, "format", FRAY_REPLAY_FORMAT);
  fray_value_add_number (reader->root, "version", FRAY_REPLAY_VERSION);
  for (guint i = 0; i < SIDES; i++) {
    reader->sides[i].value = fray_value_append (list_in (reader->root, "sides"), fray_value_new_map ());
    fray_value_add_string (reader->sides[i].value, "id", i == 0 ? "p1" : "p2");
  }
  FrayValue *glossary = fray_value_add (reader->root, "glossary", fray_value_new_map ());
  FrayValue *row = fray_value_append (list_in (glossary, "stats"), fray_value_new_map ());
  fray_value_add_string (row, "id", "hp");
  fray_value_add (row, "name", words_text (&(Words){ "hp", { "HP", "生命" } }, "", "", ""));
  fray_value_add_string (row, "kind", "pool");
  fray_value_add_string (row, "show", "bar");
  fray_value_add (row, "health", fray_value_new_bool (TRUE));
  for (guint i = 0; i < G_N_ELEMENTS (statuses); i++) {
    row = fray_value_append (list_in (glossary, "effects"), fray_value_new_map ());
    fray_value_add_string (row, "id", statuses[i].id);
    fray_value_add (row, "name", words_text (&statuses[i], "", "", ""));
    fray_value_add_string (row, "nature", "bad");
  }
  begin_round (reader);
}

FrayValue *
fray_showdown_convert (const char *const *lines, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayValue) root = fray_value_new_map ();
  g_autoptr (GStringChunk) strings = g_string_chunk_new (1024);
  g_autofree Reader *reader = g_new0 (Reader, 1);
  guint skips = 0; /* A bit for each line to come. */

  reader->root = root;
  reader->strings = strings;
  begin_replay (reader);
  for (guint i = 0; lines[i]; i++) {
    g_autofree char *line = g_strstrip (g_strdup (lines[i]));
    gboolean is_skipped = skips & 1;

    skips >>= 1;
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return NULL;
    /* A split line comes in several views, of which the exact one is the first of two or the last of four. */
    if (!g_utf8_validate (line, -1, NULL))
      REFUSE (reader, "%s", _ ("this is not text in UTF-8"));
    else if (g_str_has_prefix (line, "|split|"))
      skips = 2;
    else if (g_str_equal (line, "|split"))
      skips = 7;
    else if (!is_skipped)
      read_line (reader, line);
    if (reader->error) {
      g_propagate_prefixed_error (error, reader->error, _ ("line %u: "), i + 1);
      return NULL;
    }
  }
  if (reader->sides[0].count > 0 && reader->sides[1].count > 0)
    return g_steal_pointer (&root);
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT,
               _ ("line %u: the log ends before both sides have a fighter"), g_strv_length ((GStrv) lines));
  return NULL;
}
