/* Checks what a replay has outside its rounds: the glossary, the entry state, the faces, the outcome and the
 * bookmarks. */
#include "replay/fray-board-private.h"
#include "replay/fray-lesson-limits.h"
#include "replay/fray-replay-check-private.h"
#include "replay/fray-server-ids.h"

#include <glib/gi18n.h>

static void
check_glossary (FrayReplayChecker *checker)
{
  static const char *const lists[] = { "stats",   "skills", "items",   "cards",  "fighters",
                                       "effects", "zones",  "choices", "terrain" };
  FrayValue *glossary = fray_value_get (checker->replay->root, "glossary");

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    FRAY_VALUE_EACH (row, fray_value_get (glossary, lists[i])) {
      const char *id = fray_value_get_string (row, "id");

      fray_checker_visit (checker, row, "glossary.%s.%u", lists[i], row_index);
      if (id && fray_replay_look_up (checker->replay, lists[i], id) != row)
        FRAY_CHECKER_ERROR (checker, "id", _ ("a later row has the same id, “%s”"), id);
    }
}

static void
need_rows (FrayReplayChecker *checker, const char *key, const char *list)
{
  FRAY_VALUE_EACH (id, fray_value_get (checker->holder, key)) {
    g_autofree char *member = g_strdup_printf ("%s.%u", key, id_index);
    fray_checker_need_row (checker, member, fray_value_string (id), list);
  }
}

void
fray_checker_check_fighter (FrayReplayChecker *checker, const char *id)
{
  FrayValue *skills = fray_value_get (checker->holder, "skills");
  FrayValue *skill_stats = fray_value_get (checker->holder, "skill_stats");

  fray_checker_need_row (checker, "template", fray_value_get_string (checker->holder, "template"),
                         "fighters");
  need_rows (checker, "skills", "skills");
  need_rows (checker, "equipment", "items");
  fray_checker_check_stats (checker);
  fray_checker_check_start (checker, fray_replay_target (checker->replay, id));
  if (!id || fray_value_length (skills) > FRAY_REPLAY_MAX_LIST)
    return;
  for (guint i = 0; fray_value_key_at (skill_stats, i); i++) {
    const char *skill = fray_replay_skill_of (id, fray_value_key_at (skill_stats, i));
    g_autofree char *key = g_strconcat ("skill_stats.", fray_value_key_at (skill_stats, i), NULL);

    if (!skill)
      FRAY_CHECKER_ERROR (checker, key, _ ("this key must be “%s/” and the id of a skill"), id);
    else if (skills && !fray_value_has_string (skills, skill))
      FRAY_CHECKER_ERROR (checker, key, _ ("the fighter has no skill “%s”"), skill);
  }
}

static void
check_side (FrayReplayChecker *checker, FrayValue *side, guint index)
{
  FrayValue *items = fray_value_get (side, "items");

  fray_checker_visit (checker, side, "sides.%u", index);
  fray_checker_check_stats (checker);
  fray_checker_visit (checker, items, "sides.%u.items", index);
  for (guint i = 0; fray_value_key_at (items, i); i++) {
    const char *item = fray_value_key_at (items, i);

    if (fray_value_number (fray_value_at (items, i), 0) < 0)
      FRAY_CHECKER_ERROR (checker, item, "%s", _ ("an item’s count cannot be below 0"));
    fray_checker_need_row (checker, item, item, "items");
  }
  FRAY_VALUE_EACH (fighter, fray_value_get (side, "fighters")) {
    fray_checker_visit (checker, fighter, "sides.%u.fighters.%u", index, fighter_index);
    fray_checker_check_fighter (checker, fray_value_get_string (fighter, "id"));
  }
}

static void
check_cards_and_zones (FrayReplayChecker *checker)
{
  FrayValue *root = checker->replay->root;
  g_autoptr (GHashTable) placed = g_hash_table_new (g_str_hash, g_str_equal);
  /* A replay that lists no cards has only faceless ones, and a view has stand-ins. */
  gboolean lists_all = fray_value_length (fray_value_get (root, "cards")) > 0 && !checker->is_view;

  FRAY_VALUE_EACH (card, fray_value_get (root, "cards")) {
    fray_checker_visit (checker, card, "cards.%u", card_index);
    fray_checker_need_row (checker, "kind", fray_value_get_string (card, "kind"), "cards");
    fray_checker_check_stats (checker);
  }
  FRAY_VALUE_EACH (zone, fray_value_get (root, "zones")) {
    fray_checker_visit (checker, zone, "zones.%u", zone_index);
    fray_checker_need_row (checker, "kind", fray_value_get_string (zone, "kind"), "zones");
    FRAY_VALUE_EACH (name, fray_value_get (zone, "cards")) {
      const char *id = fray_value_string (name);
      const FrayEntity *card = fray_replay_target (checker->replay, id);
      g_autofree char *key = g_strdup_printf ("cards.%u", name_index);

      if (id && !g_hash_table_add (placed, (gpointer) id))
        FRAY_CHECKER_ERROR (checker, key, _ ("the card “%s” is in two places"), id);
      else if (card && !card->value && lists_all)
        FRAY_CHECKER_ERROR (checker, key, _ ("there is no card “%s”"), id);
    }
  }
}

static void
check_faces (FrayReplayChecker *checker)
{
  const FrayReplay *replay = checker->replay;
  guint earlier = 0;

  FRAY_VALUE_EACH (face, fray_value_get (replay->root, "faces")) {
    const char *target = fray_value_get_string (face, "target");
    double seq = fray_value_get_number (face, "seq", earlier);

    fray_checker_visit (checker, face, "faces.%u", face_index);
    if (seq < earlier || seq > replay->results->len)
      FRAY_CHECKER_ERROR (checker, "seq", _ ("this must be from %u to %u"), earlier, replay->results->len);
    else
      earlier = (guint) seq;

    /* A skill goes by its fighter's id, a slash and its own. */
    g_autofree char *owner = target ? g_strndup (target, strcspn (target, "/")) : NULL;
    if (!fray_replay_target (replay, target))
      fray_checker_need_entity (checker, "target", owner, FRAY_N_ENTITY_KINDS);
  }
}

void
fray_checker_check_entry (FrayReplayChecker *checker)
{
  FrayValue *root = checker->replay->root;
  FrayValue *inputs = fray_value_get (root, "inputs");

  fray_checker_visit (checker, root, "%s", "");
  fray_checker_check_stats (checker);
  fray_checker_need_entity (checker, "viewer", fray_value_get_string (root, "viewer"), FRAY_ENTITY_SIDE);
  check_glossary (checker);
  fray_checker_check_board (checker);
  FRAY_VALUE_EACH (side, fray_value_get (root, "sides"))
    check_side (checker, side, side_index);
  check_cards_and_zones (checker);
  check_faces (checker);
  FRAY_VALUE_EACH (side, fray_value_get (inputs, "people")) {
    fray_checker_visit (checker, side, "inputs.people.%u", side_index);
    fray_checker_need_entity (checker, NULL, fray_value_string (side), FRAY_ENTITY_SIDE);
  }
}

static void
add_team (GHashTable *teams, const FrayValue *value)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  const char *id = fray_id_text (value, buffer);

  if (id)
    g_hash_table_add (teams, g_strdup (id));
}

/* The ids of all the teams that the replay tells of: in the glossary, at entry or in a result. */
static GHashTable *
find_teams (const FrayReplay *replay)
{
  GHashTable *teams = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const GPtrArray *fighters = fray_replay_entities (replay, FRAY_ENTITY_FIGHTER);

  FRAY_VALUE_EACH (row, fray_value_get (fray_value_get (replay->root, "glossary"), "stats")) {
    if (!fray_value_get_bool (row, "team"))
      continue;
    const char *stat = fray_value_get_string (row, "id");
    const char *choice = fray_value_get_string (row, "choice");
    FRAY_VALUE_EACH (
      value, fray_value_get (fray_replay_look_up (replay, "choices", choice ? choice : stat), "values"))
      add_team (teams, fray_value_get (value, "id"));
    for (guint i = 0; i < fighters->len; i++)
      add_team (teams, fray_state_stat (fray_state_at (replay, G_MAXUINT), fighters->pdata[i], stat));
    break;
  }
  for (guint seq = 1; seq <= replay->results->len; seq++) {
    const FrayResult *result = fray_replay_result (replay, seq);
    if (result->type == FRAY_RESULT_TEAM) {
      add_team (teams, fray_value_get (result->value, "before"));
      add_team (teams, fray_value_get (result->value, "after"));
    }
  }
  return teams;
}

static void
check_winners (FrayReplayChecker *checker, FrayValue *winners)
{
  g_autoptr (GHashTable) teams = find_teams (checker->replay);

  FRAY_VALUE_EACH (winner, winners) {
    const char *id = fray_value_string (winner);
    const FrayEntity *side = fray_replay_target (checker->replay, id);

    if (!id || (side && side->kind == FRAY_ENTITY_SIDE) || g_hash_table_contains (teams, id))
      continue;
    fray_checker_visit (checker, winner, "outcome.winners.%u", winner_index);
    fray_checker_report (checker, FRAY_FAULT_ERROR, NULL,
                         fray_replay_suggest (checker->replay, checker->faults, FRAY_ENTITY_SIDE, id,
                                              g_strdup_printf (_ ("there is no side or team “%s”"), id)));
  }
}

/* A server that numbers its rounds from 0 may give their count. */
static void
check_round_count (FrayReplayChecker *checker, FrayValue *outcome)
{
  const GArray *rounds = checker->replay->rounds;
  guint last = rounds->len > 0 ? g_array_index (rounds, FrayRound, rounds->len - 1).number : 0;
  double stated = fray_value_get_number (outcome, "rounds", last);

  fray_checker_visit (checker, outcome, "outcome");
  if (stated != last && stated != rounds->len)
    FRAY_CHECKER_ERROR (checker, "rounds", _ ("the last round is round %u"), last);
}

/* Warns unless the number at @key of @holder, if it has one, is a whole one from @least to @most. */
static void
check_range (FrayReplayChecker *checker, FrayValue *holder, const char *key, guint least, guint most)
{
  double number = fray_value_get_number (holder, key, least);

  if (number < least || number > most || number != (guint) number)
    fray_checker_report (checker, FRAY_FAULT_WARNING, key,
                         g_strdup_printf (_ ("this must be from %u to %u"), least, most));
}

/* These are only warnings, since the battle is sound whatever a lesson says of it. */
static void
check_bookmark (FrayReplayChecker *checker, FrayValue *bookmark, guint index)
{
  FrayValue *question = fray_value_get (bookmark, "question");
  FrayValue *reveal = fray_value_get (question, "reveal");
  guint choices = fray_value_length (fray_value_get (question, "choices"));
  guint results = checker->replay->results->len;

  fray_checker_visit (checker, bookmark, "bookmarks.%u", index);
  check_range (checker, bookmark, "seq", 0, results);
  if (index > 0 && fray_value_get (bookmark, "title"))
    fray_checker_report (checker, FRAY_FAULT_WARNING, "title",
                         g_strdup (_ ("a lesson’s title is not shown unless it is on the first bookmark")));
  if (!question)
    return;
  fray_checker_visit (checker, question, "bookmarks.%u.question", index);
  if (choices > FRAY_MAX_CHOICES)
    fray_checker_report (checker, FRAY_FAULT_WARNING, "choices",
                         g_strdup_printf (_ ("a question can have at most %u choices"), FRAY_MAX_CHOICES));
  if (choices > 0)
    check_range (checker, question, "answer", 1, choices);
  if (!reveal)
    return;
  fray_checker_visit (checker, reveal, "bookmarks.%u.question.reveal", index);
  check_range (checker, reveal, "seq", (guint) CLAMP (fray_value_get_number (bookmark, "seq", 0), 0, results),
               results);
}

void
fray_checker_check_outcome (FrayReplayChecker *checker)
{
  const FrayReplay *replay = checker->replay;
  FrayValue *outcome = fray_value_get (replay->root, "outcome");

  check_winners (checker, fray_value_get (outcome, "winners"));
  check_round_count (checker, outcome);
  FRAY_VALUE_EACH (row, fray_value_get (outcome, "ranking")) {
    fray_checker_visit (checker, row, "outcome.ranking.%u", row_index);
    fray_checker_need_entity (checker, "who", fray_value_get_string (row, "who"), FRAY_N_ENTITY_KINDS);
  }
  FRAY_VALUE_EACH (bookmark, fray_value_get (replay->root, "bookmarks"))
    check_bookmark (checker, bookmark, bookmark_index);
}
