/* Answers as text: "chop", "fire@enemy.2", "a+b", "pass", and "enemy.1:parry" to say who gives it. */
#include "base/fray-error.h"
#include "drive/fray-script.h"
#include "inspect/fray-inspect.h"
#include "vm/fray-board.h"

#define LEGAL_SHOWN 40

static FrayType
option_type (const FrayBattle *battle)
{
  return ((const FrayAsk *) battle->s.pc->data)->question->signature.result;
}

static void
append_id (GString *id, FrayValue *value)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  switch (fray_value_kind (value)) {
  case FRAY_VALUE_BOOL:
    g_string_append (id, fray_value_bool (value) ? "yes" : "no");
    break;
  case FRAY_VALUE_STRING:
    g_string_append (id, fray_value_string (value));
    break;
  case FRAY_VALUE_NUMBER:
    /* A plus would join two options. */
    for (const char *digit = fray_number_format (fray_value_number (value, 0), buffer); *digit; digit++)
      if (*digit != '+')
        g_string_append_c (id, *digit);
    break;
  default:
    FRAY_VALUE_EACH (part, value) {
      if (fray_value_kind (part) != FRAY_VALUE_NUMBER && !fray_value_string (part) &&
          !fray_value_bool (part) && fray_value_length (part) == 0)
        continue;
      if (id->len > 0 && id->str[id->len - 1] != '/')
        g_string_append_c (id, '/');
      append_id (id, part);
    }
  }
}

static char *
plain_id (const FrayBattle *battle, const FrayOffer *offer)
{
  GString *id = g_string_new (NULL);

  if (fray_offer_is_blind (battle, offer)) {
    FrayCell zone = FRAY_AT (battle, offer->value)[FRAY_THING_ZONE];
    const FrayCell *cards = fray_items (battle, FRAY_AT (battle, zone)[FRAY_ZONE_CARDS]);
    g_autofree char *zone_id = fray_inspect_id (battle, zone);
    guint position = 1;
    while (cards[position - 1].bits != offer->value.bits)
      position++;
    g_string_append_printf (id, "%s.%u", zone_id, position);
  } else {
    g_autoptr (FrayValue) value = fray_inspect_value (battle, option_type (battle), offer->value);
    append_id (id, value);
  }
  return g_string_free (id->len > 0 ? id : g_string_append (id, "none"), FALSE);
}

GPtrArray *
fray_offer_subjects (const FrayBattle *battle)
{
  GPtrArray *ids = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  /* Options that would share an id, or take that of passing, are told apart as "burn", "burn~2". */
  g_hash_table_insert (seen, g_strdup ("pass"), GUINT_TO_POINTER (1));
  for (const FrayOffer *offer = battle->offers; offer < battle->offers + battle->s.offers; offer++) {
    if (offer > battle->offers && offer->target.bits && offer[-1].value.bits == offer->value.bits) {
      g_ptr_array_add (ids, g_strdup (ids->pdata[ids->len - 1]));
      continue;
    }
    char *id = plain_id (battle, offer);
    gboolean legal = FALSE;
    for (const FrayOffer *same = offer;
         same < battle->offers + battle->s.offers &&
         (same == offer || (same->target.bits && same->value.bits == offer->value.bits));
         same++)
      legal |= !same->refusal;
    /* Refused options do not count, since only an observed battle lists them. */
    guint count = GPOINTER_TO_UINT (g_hash_table_lookup (seen, id)) + legal;
    g_ptr_array_add (ids, count > 1 ? g_strdup_printf ("%s~%u", id, count) : g_strdup (id));
    g_hash_table_insert (seen, id, GUINT_TO_POINTER (count));
  }
  return ids;
}

char *
fray_offer_id (const FrayBattle *battle, const GPtrArray *subjects, guint index)
{
  g_autofree char *target = fray_inspect_id (battle, battle->offers[index].target);
  return g_strconcat (subjects->pdata[index], target ? "@" : NULL, target, NULL);
}

char *
fray_picked_choice (const FrayBattle *battle)
{
  g_autoptr (GPtrArray) subjects = fray_offer_subjects (battle);
  g_auto (GStrv) ids = g_new0 (char *, battle->s.picks + 1);
  guint next = 0;

  for (guint i = 0; battle->s.picks > 0 && i < battle->s.offers; i++)
    if (battle->offers[i].pick)
      ids[((const FrayAsk *) battle->s.pc->data)->ordered ? battle->offers[i].pick - 1U : next++] =
        fray_offer_id (battle, subjects, i);
  return battle->s.picks > 0 ? g_strjoinv ("+", ids) : g_strdup ("pass");
}

/* Whether @name is this fighter: its id, its side's, or what the encounter calls it. */
static gboolean
identifies (const FrayBattle *battle, const char *name, FrayCell fighter)
{
  g_autofree char *id = fray_inspect_id (battle, fighter);
  g_autofree char *side = fray_inspect_id (battle, FRAY_AT (battle, fighter)[FRAY_FIGHTER_SIDE]);
  return strcmp (name, id) == 0 || g_strcmp0 (name, side) == 0 ||
         g_strcmp0 (name, fray_value_get_string (fray_inspect_entrant (battle, fighter), "as")) == 0;
}

gboolean
fray_fighter_is_called (const FrayBattle *battle, FrayCell fighter, const char *name)
{
  return fray_value_is_called (fray_row_of (battle, fighter)->kind->value, name) ||
         fray_value_is_called (fray_inspect_row (battle, fighter), name);
}

/* A template or a shown name will do too, where it can mean nobody else. */
static gboolean
names_fighter (const FrayBattle *battle, const char *name, FrayCell fighter)
{
  if (!fighter.bits || identifies (battle, name, fighter))
    return fighter.bits != 0;
  if (!fray_fighter_is_called (battle, fighter, name))
    return FALSE;
  FRAY_EACH (battle, other, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
    if (other->bits != fighter.bits &&
        (identifies (battle, name, *other) || fray_fighter_is_called (battle, *other, name)))
      return FALSE;
  return TRUE;
}

static gboolean
loosely_names (const FrayBattle *battle, const char *name, const FrayOffer *offer)
{
  FrayTile tile;

  if (FRAY_IS (option_type (battle), FIGHTER))
    return names_fighter (battle, name, offer->value);
  if (FRAY_IS (option_type (battle), CELL))
    return fray_tile_parse (name, &tile) && fray_cell_of (tile).bits == offer->value.bits;
  return FRAY_IS_THING (option_type (battle)) && offer->value.bits &&
         fray_row_of (battle, offer->value)->base == FRAY_BASE_CARD && !fray_offer_is_blind (battle, offer) &&
         fray_inspect_card_matches (battle, offer->value, name);
}

/* The open offer that @text names. A card's kind names its first copy, and a lone target goes without saying.
 */
static FrayOffer *
find_offer (FrayBattle *battle, const GPtrArray *subjects, const char *text)
{
  const char *at = strchr (text, '@');
  g_autofree char *subject = at ? g_strndup (text, at - text) : g_strdup (text);

  for (guint loose = 0; loose < 2; loose++) {
    FrayOffer *found = NULL;
    for (guint i = 0; i < battle->s.offers; i++) {
      FrayOffer *offer = &battle->offers[i];
      if (offer->refusal || offer->taken ||
          !(loose ? loosely_names (battle, subject, offer) : strcmp (subjects->pdata[i], subject) == 0))
        continue;
      if (at ? names_fighter (battle, at + 1, offer->target) : !offer->target.bits)
        return offer;
      if (at || (found && found->value.bits != offer->value.bits))
        continue;
      if (found)
        return NULL;
      found = offer;
    }
    if (found)
      return found;
  }
  return NULL;
}

static gboolean
pick_all (FrayBattle *battle, const GPtrArray *subjects, const char *choice)
{
  g_auto (GStrv) parts = g_strsplit (choice, "+", -1);

  if (strcmp (choice, "pass") == 0)
    return battle->s.optional;
  for (guint i = 0; parts[i]; i++) {
    FrayOffer *offer = i < battle->s.most ? find_offer (battle, subjects, g_strstrip (parts[i])) : NULL;
    if (!offer)
      return FALSE;
    fray_offer_pick (battle, offer);
  }
  return battle->s.picks >= battle->s.fewest;
}

/* The legal choice that @choice would be, had it given a fighter's id in place of a name that several
 * bear; or NULL. */
static char *
respell (const FrayBattle *battle, const GPtrArray *subjects, const char *choice)
{
  const char *at = strchr (choice, '@');
  g_autofree char *subject = g_strndup (choice, strcspn (choice, "@"));

  for (guint i = 0; i < battle->s.offers; i++) {
    const FrayOffer *offer = &battle->offers[i];
    FrayCell fighter = at ? offer->target : offer->value;
    gboolean fits = at ? strcmp (subjects->pdata[i], subject) == 0 : FRAY_IS (option_type (battle), FIGHTER);

    if (fits && !offer->refusal && fighter.bits &&
        fray_fighter_is_called (battle, fighter, at ? at + 1 : choice))
      return fray_offer_id (battle, subjects, i);
  }
  return NULL;
}

static void
refuse_choice (const FrayBattle *battle, const GPtrArray *subjects, const char *choice, GError **error)
{
  g_autoptr (GString) legal = g_string_new (NULL);
  g_autofree char *who = fray_inspect_id (battle, battle->s.asked);
  const FrayRecord *question = ((const FrayAsk *) battle->s.pc->data)->question;
  const char *pass_label = fray_value_text (fray_value_get (question->value, "pass_label"), NULL);
  guint shown = 0;

  for (guint i = 0; i < battle->s.offers && shown <= LEGAL_SHOWN; i++) {
    if (battle->offers[i].refusal)
      continue;
    g_autofree char *id = fray_offer_id (battle, subjects, i);
    g_string_append_printf (legal, "%s%s", shown > 0 ? ", " : "", shown < LEGAL_SHOWN ? id : "…");
    shown++;
  }
  if (battle->s.most > 1)
    g_string_append_printf (legal, _ (" (%u to %u of them, joined by +)"), battle->s.fewest, battle->s.most);
  if (battle->s.optional)
    g_string_append (legal, ", pass");
  if (battle->s.optional && pass_label && *pass_label)
    g_string_append_printf (legal, _ (" (%s)"), pass_label);
  g_autofree char *meant = respell (battle, subjects, choice);
  g_autofree char *message = fray_suggestion_finish (
    &(FraySuggestion){ choice, meant },
    g_strdup_printf (_ ("“%s” is not a legal answer when %s is asked %s in round %u; the legal ones are: %s"),
                     choice, who, question->id, fray_battle_get_round (battle), legal->str));
  g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_INPUT, message);
}

/* Whether the part of @choice before its first colon names someone, and not a card with a stat after it. */
static gboolean
split_speaker (const FrayBattle *battle, const char *choice, gboolean *is_asked)
{
  g_autofree char *name = g_strndup (choice, strcspn (choice, ":"));
  gboolean someone = FALSE;

  if (!strchr (choice, ':'))
    return FALSE;
  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
    someone |= names_fighter (battle, name, *fighter);
  *is_asked = names_fighter (battle, name, battle->s.asked);
  return someone;
}

static void
resume (FrayBattle *battle, void *unused)
{
  fray_ask_resume (battle);
}

/* Makes the picks of @choice, or none if it does not fit. */
static gboolean
pick_choice (FrayBattle *battle, const GPtrArray *subjects, const char *choice, gboolean *addressed)
{
  gboolean is_asked = TRUE;

  *addressed = split_speaker (battle, choice, &is_asked);
  if ((!*addressed || is_asked) &&
      pick_all (battle, subjects, *addressed ? strchr (choice, ':') + 1 : choice))
    return TRUE;
  fray_ask_forget_picks (battle);
  return FALSE;
}

gboolean
fray_battle_allows (FrayBattle *battle, const char *choice, GError **error)
{
  g_autoptr (GPtrArray) subjects = fray_offer_subjects (battle);
  gboolean addressed = FALSE, fits = pick_choice (battle, subjects, choice, &addressed);

  fray_ask_forget_picks (battle);
  if (!fits)
    refuse_choice (battle, subjects, choice, error);
  return fits;
}

static void
think (FrayBattle *battle, void *choice)
{
  fray_ask_decide (battle);
  *(char **) choice = fray_picked_choice (battle);
}

char *
fray_battle_advise (FrayBattle *battle)
{
  char *choice = NULL;

  fray_try (battle, TRUE, think, &choice);
  fray_ask_forget_picks (battle);
  return choice;
}

gboolean
fray_battle_choose (FrayBattle *battle, const char *choice, gboolean *used, GError **error)
{
  g_autoptr (GPtrArray) subjects = fray_offer_subjects (battle);
  gboolean addressed = FALSE, fits = pick_choice (battle, subjects, choice, &addressed);

  if (used)
    *used = fits;
  if (!fits && !(addressed && battle->s.optional)) {
    refuse_choice (battle, subjects, choice, error);
    return FALSE;
  }
  fray_try (battle, FALSE, resume, NULL);
  return TRUE;
}
