/* Turns the lines of a Showdown log into rounds, actions and results. */
#include "replay/fray-showdown-private.h"

#define MAX_FIELDS 16

static void
read_move (Reader *reader)
{
  Fighter *actor = fray_sd_need_fighter (reader, 1);
  const Fighter *target = fray_sd_find_fighter (reader, fray_sd_field (reader, 3));
  g_auto (GStrv) spread =
    g_strsplit (fray_sd_tag (reader, "[spread]") ? fray_sd_tag (reader, "[spread]") : "", ",", SIDES * SLOTS);

  fray_sd_begin_action (reader, "skill", actor, target && target != actor ? "ranged" : "effect");
  reader->mover = actor;
  fray_value_add_string (reader->action, "uses", fray_sd_field (reader, 2));
  if (target && !*spread)
    fray_value_append (fray_sd_list_in (reader->action, "targets"), fray_value_new_string (target->id));
  for (GStrv at = spread; *at; at++) {
    target = fray_sd_find_fighter (reader, *at);
    if (target)
      fray_value_append (fray_sd_list_in (reader->action, "targets"), fray_value_new_string (target->id));
  }
}

static void
read_health (Reader *reader)
{
  Fighter *fighter = fray_sd_need_fighter (reader, 1);

  if (fighter)
    fray_sd_set_condition (reader, fighter, fray_sd_field (reader, 2), FALSE, TRUE);
  /* Older logs set two fighters' health on one line. */
  fighter = g_str_equal (fray_sd_field (reader, 0), "-sethp")
              ? fray_sd_find_fighter (reader, fray_sd_field (reader, 3))
              : NULL;
  if (fighter)
    fray_sd_set_condition (reader, fighter, fray_sd_field (reader, 4), FALSE, TRUE);
}

static void
read_status (Reader *reader)
{
  Fighter *fighter = fray_sd_need_fighter (reader, 1);

  if (fighter)
    fray_sd_set_status (
      reader, fighter, g_str_equal (fray_sd_field (reader, 0), "-status") ? fray_sd_field (reader, 2) : NULL);
}

static void
read_team_cure (Reader *reader)
{
  Side *side = fray_sd_find_side (reader, fray_sd_field (reader, 1));

  for (guint i = 0; side && i < side->count; i++)
    fray_sd_set_status (reader, &side->team[i], NULL);
}

static void
read_faint (Reader *reader)
{
  Fighter *fighter = fray_sd_need_fighter (reader, 1);

  if (!fighter)
    return;
  if (fighter->hp > 0)
    fray_sd_add_change (reader, "damage", fighter, "hp", &fighter->hp, 0);
  fray_sd_begin_action (reader, "rule", fighter, "fall");
  fray_sd_set_status (reader, fighter, NULL);
  fray_sd_set_place (reader, fighter, "fallen", 0);
  fighter->fallen = TRUE;
  reader->action = NULL;
}

static void
read_miss (Reader *reader)
{
  const Fighter *source = fray_sd_find_fighter (reader, fray_sd_field (reader, 1));
  const Fighter *target = fray_sd_find_fighter (reader, fray_sd_field (reader, 2));

  if (source && target)
    fray_value_add_string (fray_sd_add_result (reader, "miss", target), "source", source->id);
  else
    fray_sd_keep_line (reader);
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
  FrayValue *round = fray_value_append (fray_sd_list_in (reader->root, "rounds"), fray_value_new_map ());

  fray_value_add_number (round, "index", reader->turn);
  reader->actions = fray_sd_list_in (round, "actions");
  read_break (reader);
}

static void
read_turn (Reader *reader)
{
  guint64 turn = 0;

  if (!g_ascii_string_to_unsigned (fray_sd_field (reader, 1), 10, (guint64) reader->turn + 1, G_MAXINT, &turn,
                                   NULL))
    REFUSE (reader, _ ("expected a turn after %u, not “%s”"), reader->turn, fray_sd_field (reader, 1));
  reader->turn = turn;
  begin_round (reader);
}

static void
read_player (Reader *reader)
{
  Side *side = fray_sd_find_side (reader, fray_sd_field (reader, 1));

  /* A player who leaves is told with no name. */
  if (side && *fray_sd_field (reader, 2))
    fray_value_put (side->value, "name", fray_value_new_string (fray_sd_field (reader, 2)));
}

static void
read_tier (Reader *reader)
{
  fray_value_put (reader->root, "name", fray_value_new_string (fray_sd_field (reader, 1)));
}

static void
read_end (Reader *reader)
{
  FrayValue *outcome = fray_value_put (reader->root, "outcome", fray_value_new_map ());
  FrayValue *winners = fray_sd_list_in (outcome, "winners");

  fray_value_add_number (outcome, "rounds", reader->turn);
  if (g_str_equal (fray_sd_field (reader, 0), "tie"))
    return;
  for (const Side *side = reader->sides; side < reader->sides + SIDES; side++)
    if (g_strcmp0 (fray_value_get_string (side->value, "name"), fray_sd_field (reader, 1)) == 0)
      fray_value_append (winners, fray_value_ref (fray_value_get (side->value, "id")));
  if (fray_value_length (winners) != 1)
    REFUSE (reader, _ ("the winner “%s” is not the name of one player"), fray_sd_field (reader, 1));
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
  const Fighter *fighter = fray_sd_find_fighter (reader, fray_sd_field (reader, 1));

  if (g_str_equal (fray_sd_field (reader, 0), "cant"))
    read_break (reader);
  for (guint i = 0; fighter && i < G_N_ELEMENTS (sentences); i++)
    if (g_str_equal (fray_sd_field (reader, 0), sentences[i].id)) {
      fray_value_add (fray_sd_add_result (reader, "log", fighter), "text",
                      words_text (&sentences[i], fray_value_name (fighter->entry),
                                  fray_sd_bare (fray_sd_field (reader, 2)), fray_sd_field (reader, 3)));
      return;
    }
  fray_sd_keep_line (reader);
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
    { "poke", 2, fray_sd_read_preview },
    { "tier", 1, read_tier },
    { "turn", 1, read_turn },
    { "switch", 3, fray_sd_read_switch },
    { "drag", 3, fray_sd_read_switch },
    { "replace", 2, fray_sd_read_switch },
    { "swap", 2, fray_sd_read_swap },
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
      fray_sd_keep_line (reader);
    return;
  }
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++) {
    if (!g_str_equal (fray_sd_field (reader, 0), kinds[i].kind) ||
        (!*kinds[i].kind && *fray_sd_field (reader, 1)))
      continue;
    if (kinds[i].arguments > 0 && !*fray_sd_field (reader, kinds[i].arguments))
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
    reader->sides[i].value =
      fray_value_append (fray_sd_list_in (reader->root, "sides"), fray_value_new_map ());
    fray_value_add_string (reader->sides[i].value, "id", i == 0 ? "p1" : "p2");
  }
  FrayValue *glossary = fray_value_add (reader->root, "glossary", fray_value_new_map ());
  FrayValue *row = fray_value_append (fray_sd_list_in (glossary, "stats"), fray_value_new_map ());
  fray_value_add_string (row, "id", "hp");
  fray_value_add (row, "name", words_text (&(Words){ "hp", { "HP", "生命" } }, "", "", ""));
  fray_value_add_string (row, "kind", "pool");
  fray_value_add_string (row, "show", "bar");
  fray_value_add (row, "health", fray_value_new_bool (TRUE));
  for (guint i = 0; i < G_N_ELEMENTS (statuses); i++) {
    row = fray_value_append (fray_sd_list_in (glossary, "effects"), fray_value_new_map ());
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
