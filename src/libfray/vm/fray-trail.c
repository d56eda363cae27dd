/* The trail is the machine's `trail`, with a bit for each pair of a read and a side. Where there are more
 * pairs than bits, several share one, and a value then counts as made from more sides' secrets than it was.
 *
 * It comes and goes with scopes, and has few enough bits to fit in a register without looking like a
 * reference. The reads that last are also kept in `lasting_trail`. */
#include "vm/fray-trail.h"

#include "check/fray-trail-plan.h"

#define PASSING_BITS 48
#define LASTING_BITS 64

/* A @side of one past the last stands for a secret that no side sees. */
static guint64
find_bit (const FrayBattle *battle, const FrayNotedRead *read, guint side, gboolean is_lasting)
{
  guint pair = (is_lasting ? read->lasting_number : read->number) * (battle->program->n_sides + 1) + side;
  return G_GUINT64_CONSTANT (1) << pair % (is_lasting ? LASTING_BITS : PASSING_BITS);
}

/* The sides that the trail has for any of @reads, which may be NULL. */
static guint64
find_sides_on_trail (const FrayBattle *battle, const GPtrArray *reads, gboolean is_lasting)
{
  guint n_sides = battle->program->n_sides;
  guint64 trail = is_lasting ? battle->s.lasting_trail : battle->s.trail, sides = 0;

  for (guint i = 0; reads && i < reads->len; i++)
    for (guint side = 0; side <= n_sides; side++)
      if (trail & find_bit (battle, reads->pdata[i], side, is_lasting))
        sides |= side < n_sides ? FRAY_MASK_BIT (side) : FRAY_ALL_SIDES;
  return sides;
}

/* Of an effect or a record. */
static FrayCell *
find_noted_sides (const FrayBattle *battle, FrayCell object)
{
  gboolean is_record = fray_object_kind (battle, object) == FRAY_OBJECT_RECORD;
  return FRAY_AT (battle, object) + (is_record ? FRAY_RECORD_SIDES_READ : FRAY_EFFECT_SIDES_READ);
}

static guint64
find_sides_of_stored (const FrayBattle *battle, FrayCell object, const void *stored_as)
{
  const GPtrArray *tests = g_hash_table_lookup (battle->program->trail_plan->tests_of_changes, stored_as);
  return find_noted_sides (battle, object)->bits | find_sides_on_trail (battle, tests, TRUE);
}

guint64
fray_find_sides_behind (const FrayBattle *battle, FrayCell object, const FrayNode *read)
{
  /* A battle that nobody watches makes no text, so it notes none of the reads for one. */
  if (!battle->program->trail_plan || read->type.base == FRAY_BASE_TEXT)
    return FRAY_ALL_SIDES;
  return find_sides_of_stored (battle, object, fray_find_stored_as (battle->program->rules, read));
}

/* A mask of the sides whose secret it is. @owner is a fighter, a card or a zone. */
static guint64
find_sides_of_secret (const FrayBattle *battle, FrayCell owner)
{
  const FrayCell *object = FRAY_AT (battle, owner);

  if (fray_object_kind (battle, owner) == FRAY_OBJECT_FIGHTER)
    return FRAY_MASK_BIT (fray_side_index (battle, owner));
  if (fray_object_kind (battle, owner) == FRAY_OBJECT_THING) {
    gboolean is_row = object[FRAY_THING_KIND].bits == owner.bits;

    if (is_row || fray_row_of (battle, owner)->base != FRAY_BASE_CARD)
      return 0;
    return object[FRAY_THING_ZONE].bits ? find_sides_of_secret (battle, object[FRAY_THING_ZONE])
                                        : FRAY_ALL_SIDES;
  }

  FrayVisibility visible = fray_zone_of (battle, owner)->visible;
  if (visible == FRAY_VISIBLE_OWNER && object[FRAY_ZONE_OWNER].bits)
    return find_sides_of_secret (battle, object[FRAY_ZONE_OWNER]);
  return visible == FRAY_VISIBLE_ALL ? 0 : FRAY_ALL_SIDES;
}

static gboolean
is_effect_or_record (const FrayBattle *battle, FrayCell object)
{
  FrayObjectKind kind = fray_object_kind (battle, object);
  return kind == FRAY_OBJECT_RECORD ||
         (kind == FRAY_OBJECT_THING && fray_row_of (battle, object)->base == FRAY_BASE_EFFECT);
}

static void
note_read (FrayBattle *battle, const FrayNotedRead *read, FrayCell object)
{
  guint n_sides = battle->program->n_sides;
  guint64 sides = FRAY_ALL_SIDES;

  if (!read->is_anyones && is_effect_or_record (battle, object))
    sides = find_sides_of_stored (battle, object, read->stored_as);
  else if (!read->is_anyones)
    sides = find_sides_of_secret (battle, object);
  for (guint side = 0; side <= n_sides; side++) {
    if (side < n_sides ? !(sides & FRAY_MASK_BIT (side)) : sides != FRAY_ALL_SIDES)
      continue;
    battle->s.trail |= find_bit (battle, read, side, FALSE);
    if (read->lasting_number)
      battle->s.lasting_trail |= find_bit (battle, read, side, TRUE);
  }
}

void
fray_trail_note_write (FrayBattle *battle, FrayCell object, const FrayNode *write)
{
  const FrayNotedWrite *noted = g_hash_table_lookup (battle->program->trail_plan->writes, write);

  if (noted && object.bits)
    find_noted_sides (battle, object)->bits |= find_sides_on_trail (battle, noted->reads, FALSE) |
                                               find_sides_on_trail (battle, noted->rival_tests, TRUE);
}

FRAY_OPERATION (trail)
{
  guint64 before = battle->s.trail;
  FrayCell operand = FRAY_IN (0);

  /* What a strategy or a message reads goes into no value, and must not make a watched battle differ. */
  if (battle->s.viewer.bits || battle->guard.pc)
    return FRAY_WHOLE (before);
  if (instruction->number == FRAY_TRAIL_RESTORE)
    battle->s.trail = operand.bits;
  else if (instruction->number == FRAY_TRAIL_ADD)
    battle->s.trail |= operand.bits;
  else if (instruction->number == FRAY_TRAIL_READ && operand.bits)
    note_read (battle, instruction->data, operand);
  else if (instruction->number == FRAY_TRAIL_WRITE)
    fray_trail_note_write (battle, operand, instruction->node);
  return FRAY_WHOLE (before);
}
