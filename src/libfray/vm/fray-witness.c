#include "vm/fray-witness.h"

#include "inspect/fray-inspect.h"
#include "vm/fray-result-note.h"
#include "vm/fray-secrets.h"
#include "vm/fray-streams.h"

#define DEEPEST_VALUE 4
#define HIDDEN_TEXT 1

static guint64
mix (guint64 hash, guint64 part)
{
  hash ^= part;
  return fray_split_mix (&hash);
}

static FrayCell
side_of (const FrayWitness *witness, const FrayBattle *battle)
{
  return fray_items (battle, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES])[witness->side];
}

static guint64
hash_face (const FrayBattle *battle, FrayCell thing)
{
  const FrayCell *object = FRAY_AT (battle, thing);
  return mix (object[FRAY_THING_ROW].bits, object[FRAY_THING_SERIAL].bits << 32);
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
    return fray_card_is_hidden_from (battle, cell, side_of (witness, battle)) ? hash
                                                                              : hash_face (battle, cell);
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

static void
add_sight (FrayWitness *witness, guint64 hash)
{
  if (!witness->compares)
    g_array_append_val (witness->sights, hash);
  else if (witness->seen >= witness->sights->len ||
           g_array_index (witness->sights, guint64, witness->seen) != hash)
    witness->differs = TRUE;
  witness->seen++;
}

static void
see (FrayWitness *witness, guint64 hash)
{
  for (guint i = 0; i < witness->n_unshown; i++)
    add_sight (witness, witness->unshown[i]);
  witness->n_unshown = 0;
  witness->revealed = 0;
  add_sight (witness, hash);
}

static void
begin_action (FrayWitness *witness, const FrayBattle *battle, const FrayNote *note)
{
  guint64 row = note->other.bits ? FRAY_AT (battle, note->other)[FRAY_THING_ROW].bits : 0;
  guint64 hash = HASH (note->subject, FRAY_WHOLE (row), note->value);

  if (witness->n_unshown == 0)
    witness->hid_a_result = FALSE;
  if (witness->n_unshown == FRAY_WITNESS_DEPTH)
    see (witness, hash);
  else
    witness->unshown[witness->n_unshown++] = hash;
}

static void
end_action (FrayWitness *witness)
{
  if (witness->n_unshown > 0 && witness->hid_a_result)
    witness->n_unshown--;
  else if (witness->n_unshown > 0)
    see (witness, FRAY_NOTE_ACTION_END);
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

  return mix (HASH (from, to), is_seen ? hash_face (battle, note->subject) : 0);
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

static gboolean
is_hidden_result (const FrayWitness *witness, const FrayBattle *battle, const FrayNote *note)
{
  const FrayStat *stat = note->data;

  if (note->kind == FRAY_NOTE_SAY)
    return note->text == HIDDEN_TEXT;
  return note->kind == FRAY_NOTE_STAT && fray_stat_is_secret (stat) &&
         !fray_side_knows (battle, side_of (witness, battle), &(FraySecret){ note->subject, stat });
}

/* FALSE for a note that makes no result. */
static gboolean
hash_result (const FrayWitness *witness, const FrayBattle *battle, const FrayNote *note, guint64 *hash)
{
  const FrayCell *subject = FRAY_AT (battle, note->subject);
  const FrayStat *stat = note->data;

  switch (note->kind) {
  case FRAY_NOTE_STAT:
  case FRAY_NOTE_REVEAL:
    if (!stat)
      *hash = hash_face (battle, note->subject);
    else
      *hash = HASH (note->subject, note->other, FRAY_WHOLE (stat->index), FRAY_NUMBER (note->amount),
                    subject[stat->position + (note->index == TRUE)]);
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
                  subject[FRAY_FIGHTER_SLOT], subject[FRAY_FIGHTER_LEVEL]);
    return TRUE;
  case FRAY_NOTE_MOVE:
    *hash = hash_move (witness, battle, note);
    return TRUE;
  case FRAY_NOTE_PHASE: {
    const char *id = fray_value_get_string (note->node->data, "id");
    *hash = HASH (note->subject, FRAY_WHOLE (note->index), FRAY_WHOLE (id ? g_str_hash (id) : 0));
    return TRUE;
  }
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
    end_action (witness);
  else if (is_hidden_result (witness, battle, note))
    witness->hid_a_result = TRUE;
  else if (hash_result (witness, battle, note, &hash))
    see (witness, mix (hash, note->kind));
  if (note->kind == FRAY_NOTE_REVEAL && !note->data)
    witness->revealed = hash;
  if (witness->differs)
    fray_finish (battle);
}

/* A text's number is its hash. */
static guint
on_text (FrayObserver *observer, FrayBattle *battle, const FrayNode *node, const FrayCell *values)
{
  FrayWitness *witness = (FrayWitness *) observer;
  const FrayMessage *message = node->data;

  if (!message->saved || !message->text)
    return HIDDEN_TEXT;

  g_autoptr (GArray) secrets = fray_text_secrets (battle, witness->origins, node, values);
  for (guint i = 0; i < secrets->len; i++) {
    const FraySecret *secret = &g_array_index (secrets, FraySecret, i);
    gboolean just_shown = secret->owner.bits &&
                          fray_object_kind (battle, secret->owner) == FRAY_OBJECT_THING &&
                          hash_face (battle, secret->owner) == witness->revealed;
    if (!just_shown && !fray_side_knows (battle, side_of (witness, battle), secret))
      return HIDDEN_TEXT;
  }
  g_autoptr (FrayValue) text = fray_inspect_message (battle, node, values);
  const char *words = fray_value_text (text, "en");
  return MAX (g_str_hash (words ? words : ""), HIDDEN_TEXT + 1);
}

void
fray_witness_init (FrayWitness *witness, guint side, GHashTable *origins, GArray *sights)
{
  *witness = (FrayWitness){ { on_note, on_text }, side, origins, sights };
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
      hash = mix (hash, hash_face (battle, offer->value));
  }
  see (witness, hash);
}

guint64
fray_witness_effects (const FrayWitness *witness, const FrayBattle *battle)
{
  guint64 hash = 0;

  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
    FRAY_EACH (battle, effect, FRAY_AT (battle, *fighter)[FRAY_FIGHTER_EFFECTS])
      hash = mix (hash, hash_cells (witness, battle, FRAY_AT (battle, *effect) + FRAY_THING_STATS,
                                    fray_row_of (battle, *effect)->kind->members->len));
  return hash;
}
