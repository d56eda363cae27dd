/* This mirrors what the recorder writes and replay/fray-redactor.c then keeps. A result that it overlooks
 * makes look-ahead forget something; one that it sees, and a view does not, is a leak. */
#include "vm/fray-witness.h"

#include "check/fray-wordings.h"
#include "vm/fray-board.h"
#include "vm/fray-card-memory.h"
#include "vm/fray-masks.h"
#include "vm/fray-past.h"
#include "vm/fray-result-note.h"
#include "vm/fray-secrets.h"
#include "vm/fray-streams.h"

#define DEEPEST_VALUE 4
#define HIDDEN_TEXT 1 /* The number of a text that the side does not get to read. */

static guint64
mix (guint64 hash, guint64 part)
{
  hash ^= part;
  return fray_split_mix (&hash);
}

static FrayCell
side_of (const FrayWitness *witness, const FrayBattle *battle)
{
  return fray_side_at (battle, witness->side);
}

static guint64
hash_wording (const FrayBattle *battle, const void *key)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (battle->program->wordings, key));
}

/* A card that was created has another number in a view, since its own tells how many were created unseen. */
static guint64
hash_face (const FrayBattle *battle, FrayCell thing)
{
  const FrayCell *object = FRAY_AT (battle, thing);
  const FrayBoundRow *row = fray_row_of (battle, thing);
  guint64 number = object[FRAY_THING_SERIAL].bits;

  if (row->base == FRAY_BASE_CARD &&
      number > FRAY_AT (battle->program->start, row->prototype)[FRAY_THING_SERIAL].bits)
    number = G_MAXUINT32;
  return mix (object[FRAY_THING_ROW].bits, number << 32);
}

/* By what it is, since where an object lies in the heap differs between runs. */
static guint64
hash_object (const FrayWitness *witness, const FrayBattle *battle, FrayCell cell, guint depth)
{
  if (cell.bits >> 48 != FRAY_REFERENCE_TAG)
    return cell.number == 0 ? 0 : cell.bits;

  const FrayCell *object = FRAY_AT (battle, cell);
  FrayObjectKind kind = fray_object_kind (battle, cell);
  guint64 hash = kind;
  switch (kind) {
  case FRAY_OBJECT_LIST:
    FRAY_EACH (battle, member, cell)
      hash = mix (hash, depth < DEEPEST_VALUE ? hash_object (witness, battle, *member, depth + 1) : 0);
    return hash;
  case FRAY_OBJECT_RECORD:
    for (guint i = FRAY_RECORD_FIELDS; i < (guint32) object->bits && depth < DEEPEST_VALUE; i++)
      hash = mix (hash, hash_object (witness, battle, object[i], depth + 1));
    return hash;
  case FRAY_OBJECT_FIGHTER:
    return mix (mix (hash, object[FRAY_FIGHTER_ROW].bits), object[FRAY_FIGHTER_SERIAL].bits);
  case FRAY_OBJECT_SIDE:
    return mix (mix (hash, 0), object[FRAY_SIDE_INDEX].bits);
  case FRAY_OBJECT_ZONE:
    return mix (mix (hash, object[FRAY_ZONE_INDEX].bits),
                hash_object (witness, battle, object[FRAY_ZONE_OWNER], depth));
  case FRAY_OBJECT_THING:
    if (fray_card_is_hidden_from (battle, cell, side_of (witness, battle)))
      return hash;
    return hash_face (battle, cell);
  default:
    return hash;
  }
}

static guint64
hash_cells (const FrayWitness *witness, const FrayBattle *battle, const FrayCell *cells, guint count)
{
  guint64 hash = 0;
  for (guint i = 0; i < count; i++)
    hash = mix (hash, hash_object (witness, battle, cells[i], 0));
  return hash;
}

#define HASH(...)                                                                                            \
  hash_cells (witness, battle, (const FrayCell[]){ __VA_ARGS__ },                                            \
              G_N_ELEMENTS (((const FrayCell[]){ __VA_ARGS__ })))

/* A card that comes into sight shows its stats too. */
static guint64
hash_card (const FrayWitness *witness, const FrayBattle *battle, FrayCell card)
{
  guint n_stats = battle->program->rules->sizes[FRAY_OWNER_CARD] - FRAY_THING_STATS;
  return mix (hash_face (battle, card),
              hash_cells (witness, battle, FRAY_AT (battle, card) + FRAY_THING_STATS, n_stats));
}

/* The next edit that is to be made again; or NULL. */
static const FrayPastEdit *
find_next_edit (const FrayWitness *witness)
{
  const GPtrArray *edits = witness->real->edits;
  guint index = witness->real->pasts[witness->side].first_edit + witness->edits_made;

  return edits && index < edits->len ? edits->pdata[index] : NULL;
}

/* Another run may have more or fewer hidden points than the real one, so with @is_before_sight, an edit is
 * due however few there have been. */
static gboolean
is_edit_due (const FrayWitness *witness, const FrayBattle *battle, gboolean is_before_sight)
{
  if (!find_next_edit (witness) || witness->is_editing)
    return FALSE;
  if (!witness->compares)
    return !is_before_sight && find_next_edit (witness)->point <= battle->s.points;
  if (witness->edits_made >= witness->testimony->edit_times->len)
    return FALSE;

  FrayEditTime time = g_array_index (witness->testimony->edit_times, FrayEditTime, witness->edits_made);
  if (time.seen != witness->seen)
    return time.seen < witness->seen;
  return is_before_sight || time.points <= battle->s.points - witness->points_at_sight;
}

static void
make_due_edits (FrayWitness *witness, FrayBattle *battle, gboolean is_before_sight)
{
  while (is_edit_due (witness, battle, is_before_sight)) {
    const FrayPastEdit *edit = find_next_edit (witness);
    FrayEditTime now = { witness->seen, battle->s.points - witness->points_at_sight };

    if (!witness->compares)
      g_array_append_val (witness->testimony->edit_times, now);
    witness->edits_made++;
    witness->is_editing = TRUE;
    edit->repeat (battle, edit->data);
    witness->is_editing = FALSE;
  }
}

static void
add_sight (FrayWitness *witness, guint64 hash)
{
  GArray *sights = witness->testimony->sights;

  if (!witness->compares)
    g_array_append_val (sights, hash);
  else if (witness->seen >= sights->len || g_array_index (sights, guint64, witness->seen) != hash)
    witness->differs = TRUE;
  witness->seen++;
}

static void
see (FrayWitness *witness, FrayBattle *battle, guint64 hash)
{
  make_due_edits (witness, battle, TRUE);
  witness->points_at_sight = battle->s.points;
  for (guint i = 0; i < witness->n_unshown; i++)
    add_sight (witness, witness->unshown[i]);
  witness->n_unshown = 0;
  witness->revealed = 0;
  add_sight (witness, hash);
}

static void
begin_action (FrayWitness *witness, FrayBattle *battle, const FrayNote *note)
{
  guint64 row = note->other.bits ? FRAY_AT (battle, note->other)[FRAY_THING_ROW].bits : 0;
  guint64 hash = HASH (note->subject, FRAY_WHOLE (row), note->value);

  if (witness->n_unshown == 0)
    witness->hid_a_result = FALSE;
  if (witness->n_unshown == FRAY_WITNESS_DEPTH)
    see (witness, battle, hash);
  else
    witness->unshown[witness->n_unshown++] = hash;
}

static void
end_action (FrayWitness *witness, FrayBattle *battle)
{
  if (witness->n_unshown > 0 && witness->hid_a_result)
    witness->n_unshown--;
  else if (witness->n_unshown > 0)
    see (witness, battle, FRAY_NOTE_ACTION_END);
}

/* A replay has an effect's variables, but not its parameters. */
static guint64
hash_held (const FrayWitness *witness, const FrayBattle *battle, const FrayNote *note)
{
  const FrayCell *thing = FRAY_AT (battle, note->other);
  const FrayKind *kind = fray_row_of (battle, note->other)->kind;
  guint64 hash = HASH (note->subject, note->other, thing[FRAY_THING_ROUNDS], thing[FRAY_THING_COUNT],
                       thing[FRAY_THING_SOURCE]);

  for (guint i = 0; kind->base == FRAY_BASE_EFFECT && i < kind->members->len; i++)
    if (!g_array_index (kind->members, FrayMemberValue, i).literal)
      hash = mix (hash, HASH (thing[FRAY_THING_STATS + i]));
  return hash;
}

static guint64
hash_move (const FrayWitness *witness, const FrayBattle *battle, const FrayNote *note)
{
  FrayCell from = note->value, to = note->other, side = side_of (witness, battle);
  gboolean is_seen = (from.bits && fray_zone_visible (battle, from, side)) ||
                     (to.bits && fray_zone_visible (battle, to, side));

  return mix (HASH (from, to), is_seen ? hash_card (witness, battle, note->subject) : 0);
}

static guint64
hash_noted_result (const FrayWitness *witness, const FrayBattle *battle, const FrayNote *note)
{
  const FrayNotedResult *result = note->data;
  guint64 hash = HASH (FRAY_WHOLE (g_str_hash (result->type)), note->subject);

  for (const FrayNotedKey *key = result->keys; key->key; key++)
    hash = mix (hash, HASH (key->value));
  return hash;
}

/* @note is about a stat. */
static gboolean
is_about_masked_pool (const FrayBattle *battle, const FrayNote *note)
{
  return note->index != TRUE && fray_pool_is_masked (battle->program, note->data);
}

static gboolean
is_hidden_result (const FrayWitness *witness, const FrayBattle *battle, const FrayNote *note)
{
  const FrayStat *stat = note->data;

  if (note->kind == FRAY_NOTE_SAY)
    return note->text == HIDDEN_TEXT;
  if (note->kind != FRAY_NOTE_STAT)
    return FALSE;
  if (is_about_masked_pool (battle, note) && fray_pool_note_is_unseen (battle, note, witness->side))
    return TRUE;
  return fray_stat_is_secret (stat) &&
         !fray_side_knows (battle, side_of (witness, battle), &(FraySecret){ note->subject, stat });
}

static guint64
hash_stat_result (const FrayWitness *witness, const FrayBattle *battle, const FrayNote *note)
{
  const FrayStat *stat = note->data;
  FrayCell value = FRAY_AT (battle, note->subject)[stat->position + (note->index == TRUE)];
  double amount = note->amount;

  if (is_about_masked_pool (battle, note)) {
    FraySeenChange seen = fray_pool_change_as_seen (battle, note->subject, stat, witness->side);
    value.number = seen.after;
    amount = seen.amount;
  }
  return HASH (note->subject, note->other, FRAY_WHOLE (stat->index), FRAY_NUMBER (amount), value);
}

/* FALSE for a note that makes no result. */
static gboolean
hash_result (const FrayWitness *witness, const FrayBattle *battle, const FrayNote *note, guint64 *hash)
{
  const FrayCell *subject = FRAY_AT (battle, note->subject);

  switch (note->kind) {
  case FRAY_NOTE_STAT:
  case FRAY_NOTE_REVEAL:
    *hash =
      note->data ? hash_stat_result (witness, battle, note) : hash_card (witness, battle, note->subject);
    return TRUE;
  case FRAY_NOTE_ADDED:
  case FRAY_NOTE_CHANGED:
  case FRAY_NOTE_REMOVED:
    *hash = hash_held (witness, battle, note);
    return TRUE;
  case FRAY_NOTE_RESULT:
    *hash = hash_noted_result (witness, battle, note);
    return TRUE;
  case FRAY_NOTE_PLACE:
  case FRAY_NOTE_CREATE:
  case FRAY_NOTE_BECOME:
    *hash = HASH (note->subject, subject[FRAY_FIGHTER_SIDE], subject[FRAY_FIGHTER_PLACE],
                  subject[FRAY_FIGHTER_SLOT], subject[FRAY_FIGHTER_LEVEL], subject[FRAY_FIGHTER_CELL]);
    return TRUE;
  case FRAY_NOTE_STEP:
  case FRAY_NOTE_WARP:
    *hash = HASH (note->subject, subject[FRAY_FIGHTER_CELL]);
    return TRUE;
  case FRAY_NOTE_TERRAIN:
    *hash = HASH (note->value, fray_board_terrain_at (battle, note->value)->row->prototype);
    return TRUE;
  case FRAY_NOTE_MOVE:
    *hash = hash_move (witness, battle, note);
    return TRUE;
  case FRAY_NOTE_PHASE:
    *hash = mix (HASH (note->subject, FRAY_WHOLE (note->index)), hash_wording (battle, note->node->data));
    return TRUE;
  case FRAY_NOTE_SAY:
    *hash = HASH (note->subject, FRAY_WHOLE (note->text));
    return TRUE;
  case FRAY_NOTE_ROUND:
  case FRAY_NOTE_MISS:
    *hash = HASH (note->subject, note->other);
    return TRUE;
  default:
    return FALSE;
  }
}

static void
on_note (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
  FrayWitness *witness = (FrayWitness *) observer;
  guint64 hash = 0;

  if (note->kind == FRAY_NOTE_ACTION)
    begin_action (witness, battle, note);
  else if (note->kind == FRAY_NOTE_ACTION_END)
    end_action (witness, battle);
  else if (is_hidden_result (witness, battle, note))
    witness->hid_a_result = TRUE;
  else if (hash_result (witness, battle, note, &hash))
    see (witness, battle, mix (hash, note->kind));
  if (note->kind == FRAY_NOTE_REVEAL && !note->data)
    witness->revealed = hash_face (battle, note->subject);
  if (fray_note_is_point (note->kind))
    make_due_edits (witness, battle, FALSE);
  /* An edit owns memory, so the battle must not be left from within one. */
  if (witness->differs && !witness->is_editing)
    fray_finish (battle);
}

/* A text gives names, so two fighters or cards that are called the same look the same in it. */
static guint64
hash_label (const FrayWitness *witness, const FrayBattle *battle, FrayType type, FrayCell value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  guint64 hash = 0;

  if (type.depth > 0) {
    type.depth--;
    FRAY_EACH (battle, member, value)
      hash = mix (hash, hash_label (witness, battle, type, *member));
    return hash;
  }
  if (type.base == FRAY_BASE_NUMBER)
    return g_str_hash (fray_number_show (value.number, digits));
  if (!value.bits || !(FRAY_IS_THING (type) || FRAY_IS (type, FIGHTER)))
    return HASH (value);

  const FrayCell *object = FRAY_AT (battle, value);
  if (FRAY_IS (type, FIGHTER))
    hash = hash_wording (
      battle, FRAY_ENTRANT_KEY (fray_side_index (battle, value), object[FRAY_FIGHTER_NUMBER].bits));
  return hash ? hash : object[FRAY_THING_ROW].bits;
}

static gboolean
may_read (const FrayWitness *witness, FrayBattle *battle, const FrayNode *text, const FrayCell *values)
{
  g_autoptr (GArray) secrets = fray_text_secrets (battle, witness->real->secret_origins, text, values);

  for (guint i = 0; i < secrets->len; i++) {
    const FraySecret *secret = &g_array_index (secrets, FraySecret, i);
    gboolean just_shown = secret->owner.bits &&
                          fray_object_kind (battle, secret->owner) == FRAY_OBJECT_THING &&
                          hash_face (battle, secret->owner) == witness->revealed;
    if (!just_shown && !fray_side_knows (battle, side_of (witness, battle), secret))
      return FALSE;
  }
  return TRUE;
}

/* A text's number is its hash. */
static guint
on_text (FrayObserver *observer, FrayBattle *battle, const FrayNode *node, const FrayCell *values)
{
  FrayWitness *witness = (FrayWitness *) observer;
  const FrayMessage *message = node->data;

  if (!message->saved || !message->text || !may_read (witness, battle, node, values))
    return HIDDEN_TEXT;

  guint64 hash = hash_wording (battle, message);
  for (guint i = 0; values && i < fray_text_count_formulas (node); i++)
    hash = mix (hash, hash_label (witness, battle, node->args[i]->type, values[i]));
  return MAX ((guint32) hash, HIDDEN_TEXT + 1);
}

void
fray_witness_init (FrayWitness *witness, const FrayBattle *real, guint side, FrayTestimony *testimony,
                   gboolean compares)
{
  *witness = (FrayWitness){ { on_note, on_text }, side, real, testimony, compares };
  witness->points_at_sight = real->pasts[side].start->s.points;
}

void
fray_witness_question (FrayWitness *witness, FrayBattle *battle)
{
  const FrayMachine *s = &battle->s;
  const FrayRecord *question = ((const FrayAsk *) s->pc->data)->question;
  guint64 hash = HASH (FRAY_WHOLE (question->index), s->asked, s->params, FRAY_WHOLE (s->optional),
                       FRAY_WHOLE (s->fewest), FRAY_WHOLE (s->most));

  for (const FrayOffer *offer = battle->offers; offer < battle->offers + s->offers; offer++) {
    if (offer->refusal)
      continue;
    hash = mix (hash, HASH (offer->value, offer->target));
    if (question->shows && FRAY_IS_THING (question->signature.result) && offer->value.bits)
      hash = mix (hash, hash_card (witness, battle, offer->value));
  }
  see (witness, battle, hash);
}

/* Calls @hash for the battle, each side and each fighter, with each of its stats. */
static guint64
hash_each_stat (const FrayWitness *witness, FrayBattle *battle,
                guint64 (*hash) (const FrayWitness *, FrayBattle *, FrayCell owner, const FrayStat *))
{
  const GPtrArray *stats = battle->program->rules->stats;
  guint64 all = 0;

  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    if (stat->owner == FRAY_OWNER_BATTLE)
      all = mix (all, hash (witness, battle, FRAY_REFERENCE (FRAY_BATTLE_OFFSET), stat));
    if (stat->owner == FRAY_OWNER_SIDE)
      FRAY_EACH (battle, side, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES])
        all = mix (all, hash (witness, battle, *side, stat));
    if (stat->owner == FRAY_OWNER_FIGHTER)
      FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
        all = mix (all, hash (witness, battle, *fighter, stat));
  }
  return all;
}

static guint64
hash_seen_stat (const FrayWitness *witness, FrayBattle *battle, FrayCell owner, const FrayStat *stat)
{
  const FrayBoundStat *bound = &battle->program->stats[stat->index];
  FrayCell side = side_of (witness, battle), value = FRAY_NONE;

  if ((!bound->formula && !bound->modified) || fray_stat_is_hidden_from (battle, owner, stat->hidden, side))
    return 0;
  fray_read_stat_as (battle, owner, stat, side, &value);
  return HASH (value);
}

guint64
fray_witness_hash_stats (const FrayWitness *witness, FrayBattle *battle)
{
  return hash_each_stat (witness, battle, hash_seen_stat);
}

static guint64
hash_kept_record (const FrayWitness *witness, FrayBattle *battle, FrayCell owner, const FrayStat *stat)
{
  if (stat->formula || stat->type.base != FRAY_BASE_RECORD)
    return 0;
  return HASH (FRAY_AT (battle, owner)[stat->position]);
}

/* Adds @cards up, so that their order counts for nothing but where the side knows it. */
static guint64
hash_unseen_cards (const FrayWitness *witness, const FrayBattle *battle, FrayCell cards)
{
  FrayCell side = side_of (witness, battle);
  guint64 sum = 0;

  FRAY_EACH (battle, card, cards) {
    FrayCell zone = FRAY_AT (battle, *card)[FRAY_THING_ZONE];
    guint position = 0;

    if (zone.bits && fray_zone_visible (battle, zone, side))
      continue;
    if (zone.bits && fray_card_memory (battle, *card, side)->knowledge.bits == FRAY_CARD_PLACE_KNOWN)
      while (fray_items (battle, FRAY_AT (battle, zone)[FRAY_ZONE_CARDS])[position].bits != card->bits)
        position++;
    sum += mix (hash_card (witness, battle, *card), position);
  }
  return sum;
}

/* Mixes the variables of @items into @hash. */
static guint64
hash_items (const FrayWitness *witness, const FrayBattle *battle, FrayCell items, guint64 hash)
{
  guint count = battle->program->rules->sizes[FRAY_OWNER_ITEM] - FRAY_THING_STATS;

  FRAY_EACH (battle, item, count > 0 ? items : FRAY_NONE)
    hash = mix (hash, hash_cells (witness, battle, FRAY_AT (battle, *item) + FRAY_THING_STATS, count));
  return hash;
}

guint64
fray_witness_hash_held_state (const FrayWitness *witness, FrayBattle *battle)
{
  guint n_skill_stats = battle->program->rules->sizes[FRAY_OWNER_SKILL] - FRAY_THING_STATS;
  guint64 hash = hash_each_stat (witness, battle, hash_kept_record);

  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE]) {
    FRAY_EACH (battle, effect, FRAY_AT (battle, *fighter)[FRAY_FIGHTER_EFFECTS])
      hash = mix (hash, hash_cells (witness, battle, FRAY_AT (battle, *effect) + FRAY_THING_STATS,
                                    fray_row_of (battle, *effect)->kind->members->len));
    FRAY_EACH (battle, skill, FRAY_AT (battle, *fighter)[FRAY_FIGHTER_SKILLS])
      hash =
        mix (hash, hash_cells (witness, battle, FRAY_AT (battle, *skill) + FRAY_THING_STATS, n_skill_stats));
    hash = hash_items (witness, battle, FRAY_AT (battle, *fighter)[FRAY_FIGHTER_EQUIPMENT], hash);
  }
  FRAY_EACH (battle, side, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES])
    hash = hash_items (witness, battle, FRAY_AT (battle, *side)[FRAY_SIDE_ITEMS], hash);
  return hash + hash_unseen_cards (witness, battle, FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS]) +
         hash_unseen_cards (witness, battle, FRAY_GLOBALS (battle)[FRAY_BATTLE_LOST_CARDS]);
}
