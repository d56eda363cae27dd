/* Screens the skills, items and cards of each side. Each is banned for that side, and each that can be picked
 * is also favoured: used whenever it can be. */
#include "balance/fray-audit-private.h"

#include "balance/fray-lab.h"
#include "balance/fray-report.h"
#include "schema/fray-lineage.h"

#include <math.h>

#define LEAST_GAIN 0.02    /* That is worth confirming. */
#define PROMISING_Z 1.3    /* A gain is confirmed if it stands out this far. */
#define CLEAR_Z 3          /* A loss is taken as real if it stands out this far. */
#define DOMINANT_LOSS 0.1  /* The least that a side loses without a dominant thing. */
#define DOMINANT_RATIO 1.5 /* To what it loses without any other. */
#define ROUT_LOSS 0.8      /* The least that it loses without a dominant thing that is its only weapon. */
#define SMALL_LOSS 0.04    /* The most that it may seem to lose without a useless thing. */
#define RARE_SHARE 0.05    /* Of the side's uses. */
#define MOST_ONE_SKILLS 3  /* For each side. */

typedef struct {
  guint side;
  const char *table, *row;
  gboolean is_passive; /* It works by being held. */
  gboolean is_gained;  /* Someone uses it who does not enter with it. */
  gboolean is_learnt;  /* Someone may use it who does not have it from an entrant's list. */
  gboolean is_dealt;   /* An entrant begins with this card. */
  FrayUsage usage;

  const char *skipped; /* Why it could not be banned, or NULL. */
  FrayValue *ban, *favour;
  FrayPairs banned, favoured; /* `favoured` has no battles if that was not tried. */
  double uses_if_favoured;
  double damage_if_banned; /* By the whole side. */
} Thing;

typedef struct {
  FrayAudit *audit;
  GArray *things;
} Screening;

#define THING(screening, index) (&g_array_index ((screening)->things, Thing, index))

static void
clear_thing (gpointer data)
{
  fray_value_unref (((Thing *) data)->ban);
  fray_value_unref (((Thing *) data)->favour);
}

static gboolean
is_of_a_thing (const FrayAccount *account)
{
  return *account->table && !g_str_equal (account->table, "effects") &&
         !g_str_equal (account->table, "terrain");
}

FrayUsage
fray_usage_count (const FrayTotals *tally, const char *side, const char *table, const char *row)
{
  FrayUsage usage = { 0 };

  for (guint i = 0; i < tally->accounts->len; i++) {
    const FrayAccount *account = &g_array_index (tally->accounts, FrayAccount, i);
    if (!g_str_equal (account->side, side) || !is_of_a_thing (account))
      continue;
    if (table && !(g_str_equal (account->table, table) && g_str_equal (account->row, row)))
      continue;
    usage.uses += (double) account->counts[FRAY_COUNT_USES] / (double) tally->battles;
    usage.triggers += (double) account->counts[FRAY_COUNT_TRIGGERS] / (double) tally->battles;
    usage.damage += fray_sum_mean (&account->amounts[FRAY_AMOUNT_DAMAGE], tally->battles);
  }
  return usage;
}

/* Gives the entry, which may be an old one; or NULL for a row that the computer never picks. */
static Thing *
add_thing (Screening *screening, guint side, const char *table, const char *id)
{
  const FrayAudit *audit = screening->audit;
  FrayValue *rows = fray_value_get (audit->pack, table), *row = id ? fray_value_find (rows, id) : NULL;
  FrayLineage lineage = fray_lineage_of (rows, row);

  if (!row || fray_value_bool (fray_lineage_get (&lineage, "person_only")))
    return NULL;
  /* The things of one side are together, at the end. */
  for (guint i = screening->things->len; i > 0 && THING (screening, i - 1)->side == side; i--)
    if (g_str_equal (THING (screening, i - 1)->table, table) &&
        g_str_equal (THING (screening, i - 1)->row, id))
      return THING (screening, i - 1);
  Thing thing = { side, table, fray_value_get_string (row, "id"),
                  .usage = fray_usage_count (audit->tally, fray_audit_side_id (audit, side), table, id) };
  gboolean works_in_a_zone = g_str_equal (table, "cards") && (fray_lineage_get (&lineage, "modifiers") ||
                                                              fray_lineage_get (&lineage, "triggers") ||
                                                              fray_lineage_get (&lineage, "answers"));
  thing.is_passive = thing.usage.uses == 0 && (thing.usage.triggers > 0 || works_in_a_zone);
  g_array_append_val (screening->things, thing);
  return THING (screening, screening->things->len - 1);
}

static void
add_tallied_things (Screening *screening, guint side)
{
  const FrayAudit *audit = screening->audit;

  for (guint i = 0; i < audit->tally->accounts->len; i++) {
    const FrayAccount *account = &g_array_index (audit->tally->accounts, FrayAccount, i);
    if (!g_str_equal (account->side, fray_audit_side_id (audit, side)) || !is_of_a_thing (account))
      continue;
    Thing *thing = add_thing (screening, side, account->table, account->row);
    if (!thing)
      continue;
    thing->is_passive |= thing->usage.uses == 0 && account->own >= FRAY_OWN_TRIGGERED;
    if (g_str_equal (account->table, "skills") && account->counts[FRAY_COUNT_USES] > 0) {
      g_autoptr (FrayValue) template = fray_value_new_string (account->template);
      thing->is_gained |= account->own == FRAY_OWN_NOT;
      thing->is_learnt |=
        strchr (account->fighter, '/') != NULL ||
        !fray_value_has_string (fray_audit_get_of_entrant (audit, template, "skills"), account->row);
    }
  }
}

static void
add_things_of_entrant (Screening *screening, guint side, FrayValue *entrant)
{
  FRAY_VALUE_EACH (id, fray_audit_get_of_entrant (screening->audit, entrant, "equipment")) {
    Thing *thing = add_thing (screening, side, "items", fray_value_string (id));
    if (thing)
      thing->is_passive = thing->usage.uses == 0;
  }
  FRAY_VALUE_EACH (zone, fray_value_get (entrant, "zones")) {
    FRAY_VALUE_EACH (card, zone) {
      g_autofree char *id = fray_audit_dup_card_id (card);
      Thing *thing = add_thing (screening, side, "cards", id);
      if (thing)
        thing->is_dealt = TRUE;
    }
  }
}

/* A side that begins with cards of its own only gains the others. Otherwise the cards of a shared deck are
 * anyone's who plays cards at all. */
static void
add_cards_of_deck (Screening *screening, guint side, FrayValue *encounter)
{
  gboolean plays_cards = FALSE, has_own_cards = FALSE;

  for (guint i = 0; i < screening->things->len; i++)
    has_own_cards |= THING (screening, i)->side == side && THING (screening, i)->is_dealt;
  for (guint i = 0; i < screening->things->len; i++) {
    Thing *thing = THING (screening, i);
    if (thing->side != side || !g_str_equal (thing->table, "cards"))
      continue;
    plays_cards = TRUE;
    thing->is_gained = has_own_cards && !thing->is_dealt;
  }
  if (!plays_cards || has_own_cards || !fray_value_get (encounter, "deck"))
    return;
  FRAY_VALUE_EACH (card, fray_value_get (screening->audit->pack, "cards")) {
    FRAY_VALUE_EACH (copy, fray_value_get (card, "copies")) {
      const char *set = fray_value_get_string (copy, "set");
      if (!set || fray_value_has_string (fray_value_get (encounter, "sets"), set))
        add_thing (screening, side, "cards", fray_value_get_string (card, "id"));
    }
  }
}

static FrayValue *
find_side (const FrayAudit *audit, FrayValue *encounter, guint side)
{
  return fray_value_find (fray_value_get (encounter, "sides"), fray_audit_side_id (audit, side));
}

static gboolean
have_the_same (FrayValue *a, FrayValue *b, const char *key)
{
  FrayValue *first = fray_value_get (a, key), *second = fray_value_get (b, key);

  return first && second ? fray_value_equal (first, second) : first == second;
}

static FrayValue *
list_nameless_entrants (FrayValue *side)
{
  FrayValue *entrants = fray_value_new_list ();

  FRAY_VALUE_EACH (entrant, fray_value_get (side, "fighters")) {
    FrayValue *copy = fray_value_append (entrants, fray_entrant_copy (entrant));
    fray_value_put (copy, "name", fray_value_new_null ());
    fray_value_put (copy, "as", fray_value_new_null ());
  }
  return entrants;
}

/* Whether an earlier side has just what this one has, so that each finding would come twice. */
static gboolean
repeats_a_side (const FrayAudit *audit, guint side)
{
  FrayValue *encounter = fray_value_at (audit->encounters, 0), *own = find_side (audit, encounter, side);
  g_autoptr (FrayValue) entrants = list_nameless_entrants (own);

  for (guint i = 0; !audit->trials.campaign_side && i < side; i++) {
    FrayValue *other = find_side (audit, encounter, i);
    g_autoptr (FrayValue) others = list_nameless_entrants (other);
    if (fray_value_equal (entrants, others) && have_the_same (own, other, "items") &&
        have_the_same (own, other, "level") &&
        g_str_equal (fray_audit_get_strategy (own), fray_audit_get_strategy (other)))
      return TRUE;
  }
  return FALSE;
}

static void
list_things (Screening *screening, guint side)
{
  add_tallied_things (screening, side);
  FRAY_VALUE_EACH (encounter, screening->audit->encounters) {
    FrayValue *row = find_side (screening->audit, encounter, side), *items = fray_value_get (row, "items");
    FRAY_VALUE_EACH (count, items)
      if (fray_value_number (count, 0) > 0)
        add_thing (screening, side, "items", fray_value_key_at (items, count_index));
    FRAY_VALUE_EACH (entrant, fray_value_get (row, "fighters"))
      add_things_of_entrant (screening, side, entrant);
    if (row)
      add_cards_of_deck (screening, side, encounter);
  }
}

static gboolean
screen_ban (const FrayAudit *audit, Thing *thing, GError **error)
{
  const char *side = fray_audit_side_id (audit, thing->side);
  guint count = audit->screened.endings->len;
  g_auto (FrayVersion) banned = { .jobs = 1 };
  g_autoptr (FrayTotals) tally = NULL;

  thing->ban = fray_value_new_list ();
  /* A card that is played stays in the deck, since a thinner deck would be a change of its own. */
  if (thing->is_passive || !g_str_equal (thing->table, "cards"))
    fray_audit_take_away (audit, thing->ban, side, thing->table, thing->row);
  if (!thing->is_passive && (thing->is_gained || thing->is_learnt || fray_value_length (thing->ban) == 0))
    fray_audit_forbid (audit, thing->ban, side, thing->table, thing->row);
  thing->skipped = "cannot_ban";
  if (fray_value_length (thing->ban) == 0)
    return FALSE;
  thing->skipped = "fails";
  if (!fray_audit_try (audit, &banned, thing->ban, count / 4, &tally, error))
    return FALSE;
  /* The rules may hand it out again, or use it without asking. */
  FrayUsage left = fray_usage_count (tally, side, thing->table, thing->row);
  if (left.uses + left.triggers > (thing->usage.uses + thing->usage.triggers) / 2) {
    thing->skipped = "cannot_ban";
    return FALSE;
  }
  if (!fray_audit_try (audit, &banned, thing->ban, count, NULL, error))
    return FALSE;
  thing->skipped = NULL;
  thing->damage_if_banned = fray_usage_count (tally, side, NULL, NULL).damage;
  thing->banned = fray_pairs_count (&audit->screened, &banned, thing->side);
  return TRUE;
}

static gboolean
is_clear_loss (FrayPairs pairs)
{
  return pairs.battles > 0 && fray_pairs_bound (pairs, CLEAR_Z) < 0;
}

static void
screen_favour (const FrayAudit *audit, Thing *thing, GError **error)
{
  const char *side = fray_audit_side_id (audit, thing->side);
  guint count = audit->screened.endings->len;
  g_auto (FrayVersion) favoured = { .jobs = 1 };
  g_autoptr (FrayTotals) tally = NULL;

  thing->favour = fray_value_new_list ();
  if (!thing->is_passive)
    fray_audit_favour (audit, thing->favour, side, thing->table, thing->row);
  if (fray_value_length (thing->favour) == 0 ||
      !fray_audit_try (audit, &favoured, thing->favour, count / 4, &tally, error))
    return;
  thing->uses_if_favoured = fray_usage_count (tally, side, thing->table, thing->row).uses;
  thing->favoured = fray_pairs_count (&audit->screened, &favoured, thing->side);
  if (!is_clear_loss (thing->favoured) &&
      fray_audit_try (audit, &favoured, thing->favour, count, NULL, error))
    thing->favoured = fray_pairs_count (&audit->screened, &favoured, thing->side);
}

static gboolean
screen_thing (gpointer data, guint index, GError **error)
{
  const Screening *screening = data;
  Thing *thing = THING (screening, index);

  screen_ban (screening->audit, thing, error);
  if (!*error)
    screen_favour (screening->audit, thing, error);
  return !*error;
}

static gboolean
is_promising_gain (FrayPairs pairs)
{
  return fray_pairs_difference (pairs) >= LEAST_GAIN && fray_pairs_bound (pairs, -PROMISING_Z) > 0;
}

/* The side leans on it far more than on anything else. It is no fault that a side needs its only weapon,
 * unless that wins nearly every time. */
static gboolean
seems_dominant (const Screening *screening, const Thing *thing)
{
  const FrayAudit *audit = screening->audit;
  FrayUsage all = fray_usage_count (audit->tally, fray_audit_side_id (audit, thing->side), NULL, NULL);
  double loss = -fray_pairs_difference (thing->banned), next_loss = 0;
  guint others = 0;

  for (guint i = 0; i < screening->things->len; i++) {
    const Thing *other = THING (screening, i);
    if (other == thing || other->side != thing->side)
      continue;
    others++;
    next_loss = MAX (next_loss, -fray_pairs_difference (other->banned));
  }
  gboolean is_only_weapon = thing->usage.damage > 0 && thing->damage_if_banned == 0;
  gboolean does_most_damage = thing->usage.damage > all.damage / 2 && loss >= next_loss;
  return loss >= (is_only_weapon ? ROUT_LOSS : DOMINANT_LOSS) && others > 0 &&
         (loss >= DOMINANT_RATIO * next_loss || does_most_damage);
}

/* The side does as well without it. That is also true of each of two equally good skills, so one that can be
 * picked must be rarely picked, and worse than the rest when it is. */
static gboolean
seems_useless (const FrayAudit *audit, const Thing *thing)
{
  FrayUsage all = fray_usage_count (audit->tally, fray_audit_side_id (audit, thing->side), NULL, NULL);

  if (fray_audit_is_foregone (audit, thing->side) ||
      fray_pairs_bound (thing->banned, -PROMISING_Z) < -SMALL_LOSS)
    return FALSE;
  if (thing->is_passive)
    return TRUE;
  /* What is gained in battle may be rare only because the side seldom has it. */
  if (thing->is_gained || thing->usage.uses >= RARE_SHARE * all.uses)
    return FALSE;
  if (fray_value_length (thing->favour) == 0)
    return TRUE;
  return is_clear_loss (thing->favoured) || (thing->favoured.battles > 0 && thing->uses_if_favoured == 0);
}

static gboolean
seems_better_favoured (const Screening *screening, const Thing *thing)
{
  guint better = 0;

  for (guint i = 0; i < screening->things->len; i++) {
    const Thing *other = THING (screening, i);
    better += other->side == thing->side &&
              fray_pairs_difference (other->favoured) > fray_pairs_difference (thing->favoured);
  }
  return is_promising_gain (thing->favoured) && better < MOST_ONE_SKILLS;
}

static void
report_thing (FrayAudit *audit, const Thing *thing, const char *path)
{
  FrayValue *things = fray_value_get (audit->result, "things"), *entry = fray_value_new_map ();
  double difference = fray_pairs_difference (thing->banned);
  guint place = 0;

  fray_value_add_string (entry, "path", path);
  fray_value_add_string (entry, "name", fray_report_name_row (audit->pack, thing->table, thing->row));
  fray_value_add_string (entry, "side", fray_audit_side_id (audit, thing->side));
  fray_value_add_number (entry, "uses", fray_tidy_number (thing->usage.uses));
  fray_value_add_number (entry, "difference", difference);
  fray_interval_add (entry, fray_pairs_bound (thing->banned, -FRAY_Z95),
                     fray_pairs_bound (thing->banned, FRAY_Z95));
  while (place < fray_value_length (things) &&
         fabs (fray_value_get_number (fray_value_at (things, place), "difference", 0)) >= fabs (difference))
    place++;
  fray_value_insert_at (things, place, NULL, entry);
}

static void
make_claims (const Screening *screening, const Thing *thing)
{
  FrayAudit *audit = screening->audit;
  g_autofree char *path = g_strjoin (".", thing->table, thing->row, NULL);
  const char *name = fray_report_name_row (audit->pack, thing->table, thing->row);

  if (seems_better_favoured (screening, thing))
    fray_audit_add_claim (audit, FRAY_FINDING_ONE_SKILL, thing->side, path, name, thing->favour);
  if (thing->skipped) {
    fray_audit_skip (audit, path, thing->side, thing->skipped);
    return;
  }
  report_thing (audit, thing, path);
  if (is_promising_gain (thing->banned)) {
    fray_audit_add_claim (audit, FRAY_FINDING_HARMFUL, thing->side, path, name, thing->ban);
  } else if (seems_dominant (screening, thing)) {
    fray_audit_add_claim (audit, FRAY_FINDING_DOMINANT, thing->side, path, name, thing->ban)->direction = -1;
  } else if (seems_useless (audit, thing)) {
    FrayClaim *claim =
      fray_audit_add_claim (audit, FRAY_FINDING_USELESS, thing->side, path, name, thing->ban);
    fray_value_add (claim->finding, "passive", fray_value_new_bool (thing->is_passive));
    fray_value_add_number (claim->finding, "uses", fray_tidy_number (thing->usage.uses));
  }
}

gboolean
fray_audit_screen_things (FrayAudit *audit, GError **error)
{
  g_autoptr (GArray) things = g_array_new (FALSE, TRUE, sizeof (Thing));
  Screening screening = { audit, things };

  g_array_set_clear_func (things, clear_thing);
  for (guint side = 0; side < audit->n_sides; side++)
    if (!repeats_a_side (audit, side))
      list_things (&screening, side);
  /* As a rule, what follows takes about twice as many again. */
  fray_trials_expect (&audit->trials, (guint64) things->len * audit->screened.endings->len * 5);
  if (!fray_trials_spread (&audit->trials, things->len, screen_thing, &screening, error))
    return FALSE;
  for (guint i = 0; i < things->len; i++)
    make_claims (&screening, THING (&screening, i));
  return TRUE;
}
