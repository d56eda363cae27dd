/* Turns the lines of a Showdown log into rounds, actions and results. */
#include "files/fray-file.h"
#include "formats/showdown/fray-showdown-private.h"

static const char *
field (const Reader *reader, guint index)
{
  return fray_sd_field (reader->lines, index);
}

static void
add_target (Reader *reader, const Fighter *target)
{
  if (target)
    fray_value_append (fray_sd_list_in (reader->action, "targets"), fray_value_new_string (target->id));
}

static void
read_move (Reader *reader)
{
  Fighter *actor = fray_sd_need_fighter (reader, 1);
  const Fighter *target = fray_sd_find_fighter (reader, field (reader, 3));
  const char *spread = fray_sd_tag (reader->lines, "[spread]");
  g_auto (GStrv) positions = g_strsplit (spread ? spread : "", ",", MAX_SIDES * MAX_SLOTS);
  gboolean is_aimed_at_another = target && target != actor;

  fray_sd_begin_action (reader, "skill", actor, is_aimed_at_another ? "ranged" : "effect");
  reader->mover = actor;
  fray_value_add_string (reader->action, "uses", field (reader, 2));
  if (!*positions)
    add_target (reader, target);
  for (GStrv at = positions; *at; at++)
    add_target (reader, fray_sd_find_fighter (reader, *at));
}

/* Of the fighter in the field at @index, from the field after it. */
static void
read_condition (Reader *reader, guint index, gboolean is_blow)
{
  Fighter *fighter = fray_sd_need_fighter (reader, index);
  Condition condition;

  if (fighter && fray_sd_need_condition (reader->lines, field (reader, index + 1), &condition))
    fray_sd_set_condition (reader, fighter, condition, is_blow);
}

static void
read_health (Reader *reader)
{
  read_condition (reader, 1, TRUE);
  /* Older logs set two fighters' health on one line. */
  if (fray_sd_is_kind (reader->lines, "-sethp") && fray_sd_find_fighter (reader, field (reader, 3)))
    read_condition (reader, 3, TRUE);
}

/* A disguise is lifted. The replay has had the true fighter since it came on. */
static void
read_replace (Reader *reader)
{
  Fighter *fighter = fray_sd_need_fighter (reader, 1);
  Condition condition;

  if (fighter && *field (reader, 3) && fray_sd_need_condition (reader->lines, field (reader, 3), &condition))
    fray_sd_set_condition (reader, fighter, condition, FALSE);
}

static void
read_status (Reader *reader)
{
  Fighter *fighter = fray_sd_need_fighter (reader, 1);

  if (fighter)
    fray_sd_set_status (reader, fighter, fray_sd_intern (reader->lines, field (reader, 2)));
}

static void
read_cure (Reader *reader)
{
  Fighter *fighter = fray_sd_need_fighter (reader, 1);

  if (fighter)
    fray_sd_set_status (reader, fighter, NULL);
}

static void
read_team_cure (Reader *reader)
{
  guint index = 0;

  if (!fray_sd_need_side (reader->lines, field (reader, 1), &index))
    return;
  Side *side = &reader->sides[index];
  for (guint i = 0; i < side->team->members->len; i++)
    fray_sd_set_status (reader, &side->fighters[i], NULL);
}

static void
read_faint (Reader *reader)
{
  Fighter *fighter = fray_sd_need_fighter (reader, 1);

  if (!fighter || fighter->place == PLACE_FALLEN)
    return;
  /* Explosion and the like tell of no damage, and it is not the work of the last to move. */
  reader->mover = reader->critical = NULL;
  fray_sd_set_condition (reader, fighter, (Condition){ 0 }, TRUE);
  fray_sd_begin_action (reader, "rule", fighter, "fall");
  fray_sd_set_status (reader, fighter, NULL);
  fray_sd_set_place (reader, fighter, PLACE_FALLEN, 0);
  reader->action = NULL;
}

static void
keep_line (Reader *reader)
{
  /* What these lines call "p1: Name" is a player. */
  gboolean is_about_side = g_str_has_prefix (field (reader, 0), "-side");
  const Fighter *fighter = is_about_side ? NULL : fray_sd_find_fighter (reader, field (reader, 1));

  fray_value_add_string (fray_sd_add_result (reader, "log", fighter), "text", reader->lines->text);
}

static void
read_miss (Reader *reader)
{
  const Fighter *source = fray_sd_find_fighter (reader, field (reader, 1));
  const Fighter *target = fray_sd_find_fighter (reader, field (reader, 2));

  if (source && target)
    fray_value_add_string (fray_sd_add_result (reader, "miss", target), "source", source->id);
  else
    keep_line (reader);
}

static void
read_break (Reader *reader)
{
  reader->action = NULL;
  reader->mover = reader->critical = NULL;
}

static void
begin_round (Reader *reader)
{
  FrayValue *round = fray_value_append (fray_sd_list_in (reader->root, "rounds"), fray_value_new_map ());

  fray_value_add_number (round, "index", reader->turn);
  reader->actions = fray_sd_list_in (round, "actions");
  read_break (reader);
}

static void
read_turn (Reader *reader)
{
  guint64 turn = 0;

  if (!g_ascii_string_to_unsigned (field (reader, 1), 10, (guint64) reader->turn + 1, G_MAXINT, &turn, NULL))
    REFUSE (reader->lines, _ ("expected a turn after %u, not “%s”"), reader->turn, field (reader, 1));
  reader->turn = turn;
  begin_round (reader);
}

static void
read_player (Reader *reader)
{
  guint index = 0;

  /* A player who leaves is told with no name. */
  if (fray_sd_need_side (reader->lines, field (reader, 1), &index) && reader->sides[index].value &&
      *field (reader, 2))
    fray_value_put (reader->sides[index].value, "name", fray_value_new_string (field (reader, 2)));
}

static void
read_tier (Reader *reader)
{
  fray_value_put (reader->root, "name", fray_value_new_string (field (reader, 1)));
}

static void
read_game_type (Reader *reader)
{
  reader->is_multi = g_str_equal (field (reader, 1), "multi");
  for (guint i = 0; i < MAX_SIDES; i++)
    reader->is_multi &= reader->sides[i].value != NULL;
}

/* Whether a `win` line's @winner is the side at @index, or in a multi battle its partner or both. */
static gboolean
is_winner (const Reader *reader, guint index, const char *winner)
{
  guint partner = (index + 2) % MAX_SIDES;

  if (g_strcmp0 (fray_value_get_string (reader->sides[index].value, "name"), winner) == 0)
    return TRUE;
  if (!reader->is_multi)
    return FALSE;
  g_autofree char *pair = fray_sd_name_pair (reader, index);
  g_autofree char *reversed = fray_sd_name_pair (reader, partner);
  return g_str_equal (winner, pair) || g_str_equal (winner, reversed) ||
         g_str_equal (winner, fray_value_name (reader->sides[partner].value));
}

static void
read_end (Reader *reader)
{
  FrayValue *outcome = fray_value_put (reader->root, "outcome", fray_value_new_map ());
  FrayValue *winners = fray_sd_list_in (outcome, "winners");

  if (fray_sd_is_kind (reader->lines, "tie"))
    return;
  for (guint i = 0; i < MAX_SIDES; i++)
    if (is_winner (reader, i, field (reader, 1)))
      fray_value_append (winners, fray_value_ref (fray_value_get (reader->sides[i].value, "id")));
  if (fray_value_length (winners) != (reader->is_multi ? 2 : 1))
    REFUSE (reader->lines, _ ("the winner “%s” is not the name of one player"), field (reader, 1));
}

/* The note for a line which says that a move came to nothing, or NULL. */
static const Words *
find_miss_note (const Reader *reader)
{
  static const Words immune = { "immune", "Immune", "免疫" };
  static const Words blocked = { "blocked", "Blocked", "格挡" };
  static const char *const shields[] = { "Protect",   "Max Guard",     "Wide Guard", "Quick Guard",
                                         "Mat Block", "Crafty Shield", NULL };

  if (fray_sd_is_kind (reader->lines, "-immune"))
    return &immune;
  if (fray_sd_is_kind (reader->lines, "-activate") &&
      g_strv_contains (shields, fray_sd_bare (field (reader, 2))))
    return &blocked;
  return NULL;
}

/* Keeps the line in words, if its kind is a common one. */
static void
read_other (Reader *reader)
{
  static const Words sentences[] = {
    { "-crit", "{who} takes a critical hit", "{who}被击中要害" },
    { "-supereffective", "{who} is weak to it", "对{who}效果绝佳" },
    { "-resisted", "{who} resists it", "对{who}效果不好" },
    { "-immune", "{who} is immune", "对{who}没有效果" },
    { "-boost", "{who}: {what} +{more}", "{who}：{what} +{more}" },
    { "-unboost", "{who}: {what} −{more}", "{who}：{what} −{more}" },
    { "-ability", "{who} shows {what}", "{who}展现了 {what}" },
    { "-start", "{who}: {what} begins", "{who}：{what} 开始" },
    { "-end", "{who}: {what} ends", "{who}：{what} 结束" },
    { "-enditem", "{who} loses {what}", "{who}失去了 {what}" },
    { "cant", "{who} cannot move: {what}", "{who}无法行动：{what}" },
  };
  Fighter *fighter = fray_sd_find_fighter (reader, field (reader, 1));
  const Words *miss_note = fighter && reader->mover ? find_miss_note (reader) : NULL;

  if (miss_note) {
    FrayValue *miss = fray_sd_add_result (reader, "miss", fighter);
    fray_value_add_string (miss, "source", reader->mover->id);
    fray_sd_add_note (miss, miss_note);
    return;
  }
  if (fray_sd_is_kind (reader->lines, "-crit"))
    reader->critical = fighter;
  /* A Substitute took it. */
  else if (g_str_has_suffix (field (reader, 2), "Substitute"))
    reader->critical = NULL;
  if (fray_sd_is_kind (reader->lines, "cant"))
    read_break (reader);
  if (fray_sd_tag (reader->lines, "[silent]"))
    return;
  for (guint i = 0; fighter && i < G_N_ELEMENTS (sentences); i++)
    if (fray_sd_is_kind (reader->lines, sentences[i].id)) {
      fray_sd_add_sentence (reader, &sentences[i], fighter, fray_sd_bare (field (reader, 2)),
                            field (reader, 3));
      return;
    }
  keep_line (reader);
}

static void
read_line (Reader *reader)
{
  static const struct {
    const char *kind;
    guint arguments;
    void (*read) (Reader *reader); /* NULL for what adds nothing to the replay. */
  } kinds[] = {
    { "upkeep", 0, read_break },
    { "player", 1, read_player },
    { "tier", 1, read_tier },
    { "gametype", 0, read_game_type },
    { "turn", 1, read_turn },
    { "switch", 3, fray_sd_read_switch },
    { "drag", 3, fray_sd_read_switch },
    { "replace", 2, read_replace },
    { "swap", 2, fray_sd_read_swap },
    { "move", 2, read_move },
    { "-damage", 2, read_health },
    { "-heal", 2, read_health },
    { "-sethp", 2, read_health },
    { "-status", 2, read_status },
    { "-curestatus", 1, read_cure },
    { "-cureteam", 1, read_team_cure },
    { "-miss", 1, read_miss },
    { "faint", 1, read_faint },
    { "win", 1, read_end },
    { "tie", 0, read_end },
    { "request" },
    { "t:" },
    { "clearpoke" },
    { "poke" },
    { "teampreview" },
    { "teamsize" },
    { "gen" },
    { "start" },
  };
  Lines *lines = reader->lines;

  if (*lines->text == '|' && !*field (reader, 0) && !*field (reader, 1)) {
    read_break (reader);
    return;
  }
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (fray_sd_is_kind (lines, kinds[i].kind)) {
      if (kinds[i].read && fray_sd_need_field (lines, kinds[i].arguments))
        kinds[i].read (reader);
      return;
    }
  read_other (reader);
}

static void
add_glossary (FrayValue *root)
{
  static const Words health = { "hp", "HP", "生命" };
  static const Words statuses[] = {
    { "brn", "Burn", "灼伤" },   { "frz", "Freeze", "冰冻" }, { "par", "Paralysis", "麻痹" },
    { "psn", "Poison", "中毒" }, { "slp", "Sleep", "睡眠" },  { "tox", "Bad poison", "剧毒" },
  };
  FrayValue *glossary = fray_value_add (root, "glossary", fray_value_new_map ());
  FrayValue *row = fray_value_append (fray_sd_list_in (glossary, "stats"), fray_value_new_map ());

  fray_value_add_string (row, "id", health.id);
  fray_value_add (row, "name", fray_sd_fill_words (&health, "", "", ""));
  fray_value_add_string (row, "kind", "pool");
  fray_value_add_string (row, "show", "bar");
  fray_value_add (row, "health", fray_value_new_bool (TRUE));
  for (guint i = 0; i < G_N_ELEMENTS (statuses); i++) {
    row = fray_value_append (fray_sd_list_in (glossary, "effects"), fray_value_new_map ());
    fray_value_add_string (row, "id", statuses[i].id);
    fray_value_add (row, "name", fray_sd_fill_words (&statuses[i], "", "", ""));
    fray_value_add_string (row, "nature", "bad");
  }
}

static FrayValue *
write_replay (Lines lines, const Team teams[MAX_SIDES], GError **error)
{
  g_autoptr (FrayValue) root = fray_value_new_map ();
  g_autofree Reader *reader = g_new0 (Reader, 1);

  reader->lines = &lines;
  reader->root = root;
  fray_value_add_string (root, "format", FRAY_REPLAY_FORMAT);
  fray_value_add_number (root, "version", FRAY_REPLAY_VERSION);
  for (guint i = 0; i < MAX_SIDES; i++)
    fray_sd_add_side (reader, i, &teams[i]);
  add_glossary (root);
  begin_round (reader);
  while (fray_sd_next_line (&lines))
    read_line (reader);
  if (fray_value_get (root, "outcome"))
    fray_value_add_number (fray_value_get (root, "outcome"), "rounds", reader->turn);
  if (reader->is_multi)
    fray_sd_add_pairs (reader);
  if (!reader->sides[0].value || !reader->sides[1].value)
    REFUSE (&lines, "%s", _ ("the log ends before both sides have a fighter"));
  return fray_sd_finish_lines (&lines, error) ? g_steal_pointer (&root) : NULL;
}

static gboolean
find_teams (Lines lines, Team teams[MAX_SIDES], GError **error)
{
  fray_sd_gather_sightings (&lines, teams);
  if (!fray_sd_finish_lines (&lines, error))
    return FALSE;
  for (guint i = 0; i < MAX_SIDES; i++)
    if (!fray_sd_identify (&teams[i], lines.cancellable, error))
      return FALSE;
  return TRUE;
}

FrayValue *
fray_sd_convert (const char *text, GCancellable *cancellable, GError **error)
{
  g_autoptr (GStringChunk) strings = g_string_chunk_new (1024);
  const Lines start = { .rest = text, .strings = strings, .cancellable = cancellable };
  Team teams[MAX_SIDES];

  for (guint i = 0; i < MAX_SIDES; i++)
    fray_sd_team_init (&teams[i]);
  FrayValue *replay = find_teams (start, teams, error) ? write_replay (start, teams, error) : NULL;
  for (guint i = 0; i < MAX_SIDES; i++)
    fray_sd_team_clear (&teams[i]);
  return replay;
}
