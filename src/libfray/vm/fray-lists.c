/* Operations on lists and records. Each takes from the budget in step with its work. */
#include "vm/fray-vm-private.h"

#define DEEPEST_COMPARISON 256

/* Some consecutive members of a list. */
typedef struct {
  FrayCell list;
  guint from, count;
} Span;

static FrayCell
join (FrayBattle *battle, Span first, Span second)
{
  FrayCell list = fray_list_new (battle, first.count + second.count);
  FrayCell *items = fray_items (battle, list);

  memcpy (items, fray_items (battle, first.list) + first.from, first.count * sizeof (FrayCell));
  memcpy (items + first.count, fray_items (battle, second.list) + second.from,
          second.count * sizeof (FrayCell));
  return list;
}

static FrayCell
slice (FrayBattle *battle, FrayCell list, guint from, guint count)
{
  if (count == fray_count (battle, list))
    return list;
  return join (battle, (Span){ list, from, count }, (Span){ FRAY_NONE });
}

static gboolean same_contents (FrayBattle *battle, FrayType type, FrayCell a, FrayCell b, guint depth);

/* @how is the sameness of @type. */
static inline gboolean
is_same (FrayBattle *battle, FraySameness how, FrayType type, FrayCell a, FrayCell b, guint depth)
{
  switch (how) {
  case FRAY_SAME_NUMBER:
    return a.number == b.number;
  case FRAY_SAME_THING:
    return fray_same_thing (battle, a, b);
  case FRAY_SAME_CONTENTS:
    return a.bits == b.bits || (a.bits && b.bits && same_contents (battle, type, a, b, depth + 1));
  default:
    return a.bits == b.bits;
  }
}

/* Compares two lists, or two records. An event is something that happened, so no other is the same. */
static gboolean
same_contents (FrayBattle *battle, FrayType type, FrayCell a, FrayCell b, guint depth)
{
  if (depth > DEEPEST_COMPARISON)
    fray_fail_with_advice (battle, _ ("Compare the fields that matter, one by one."),
                           _ ("records that hold each other more than %d deep cannot be compared"),
                           DEEPEST_COMPARISON);
  if (type.depth > 0) {
    FrayType member = { type.base, type.depth - 1, type.of };
    guint count = fray_count (battle, a);
    gboolean same = count == fray_count (battle, b);

    fray_charge (battle, count / FRAY_SHORT_LIST);
    for (guint i = 0; same && i < count; i++)
      same = is_same (battle, fray_type_sameness (member), member, fray_items (battle, a)[i],
                      fray_items (battle, b)[i], depth);
    return same;
  }

  const FrayRecord *record = battle->program->rules->records->pdata[type.of];
  gboolean same = record->kind == FRAY_RECORD_PLAIN;
  /* A list's search pays for the records in it, but not for those that they hold. */
  fray_charge (battle, depth > 1);
  for (guint i = 0; same && i < record->signature.count; i++) {
    FrayType field = record->signature.params[i].type;
    same = is_same (battle, fray_type_sameness (field), field, FRAY_AT (battle, a)[FRAY_RECORD_FIELDS + i],
                    FRAY_AT (battle, b)[FRAY_RECORD_FIELDS + i], depth);
  }
  return same;
}

FRAY_OPERATION (same_record)
{
  FrayType type = instruction->node->args[0]->type;
  return FRAY_WHOLE (is_same (battle, FRAY_SAME_CONTENTS, type, FRAY_IN (0), FRAY_IN (1), 0));
}

/* From 1; 0 if it is not there. The first argument of @search is a list of such members. */
static inline guint
position (FrayBattle *battle, FrayCell list, FrayCell member, const FrayNode *search)
{
  const FrayCell *items = fray_items (battle, list);
  guint count = fray_count (battle, list);
  FrayType type = search->args[0]->type;

  type.depth--;
  fray_charge (battle, count / FRAY_SHORT_LIST);
  for (guint i = 0; i < count; i++)
    if (is_same (battle, search->index, type, items[i], member, 0))
      return i + 1;
  return 0;
}

FRAY_OPERATION (list_new) { return fray_list_begin (battle, (guint) FRAY_IN (0).number); }

FRAY_OPERATION (list_join)
{
  FrayCell a = FRAY_IN (0), b = FRAY_IN (1);
  if (!a.bits || !b.bits)
    return a.bits ? a : b;
  return join (battle, (Span){ a, 0, fray_count (battle, a) }, (Span){ b, 0, fray_count (battle, b) });
}

/* Copies to @rest the members of @list whose bits are not among those of @unwanted, and counts them. */
static guint
copy_others (const FrayBattle *battle, FrayCell list, FrayCell unwanted, FrayCell *rest)
{
  const FrayCell *first = fray_items (battle, unwanted), *end = first + fray_count (battle, unwanted);
  FrayCell *next = rest;

  /* Which members go is hard to foresee, so no branch depends on it. Most often one does. */
  if (end == first + 1) {
    guint64 gone = first->bits;
    FRAY_EACH_IN_PLACE (battle, member, list) {
      *next = *member;
      next += member->bits != gone;
    }
    return next - rest;
  }
  FRAY_EACH_IN_PLACE (battle, member, list) {
    gboolean stays = TRUE;
    for (const FrayCell *other = first; other < end; other++)
      stays &= other->bits != member->bits;
    *next = *member;
    next += stays;
  }
  return next - rest;
}

FRAY_OPERATION (list_without)
{
  FrayCell list = FRAY_IN (0), unwanted = FRAY_IN (1);
  FrayCell rest = fray_list_new (battle, fray_count (battle, list));
  guint count = 0;

  /* The usual case: fighters, and so few to leave out that looking among them costs no step. */
  if (instruction->node->index == FRAY_SAME_BITS && fray_count (battle, unwanted) < FRAY_SHORT_LIST) {
    count = copy_others (battle, list, unwanted, fray_items (battle, rest));
  } else {
    FRAY_EACH_IN_PLACE (battle, member, list)
      if (!position (battle, unwanted, *member, instruction->node))
        fray_items (battle, rest)[count++] = *member;
  }
  FRAY_AT (battle, rest)[FRAY_LIST_COUNT].bits = count;
  return count > 0 ? rest : FRAY_NONE;
}

FRAY_OPERATION (list_index)
{
  return FRAY_NUMBER (position (battle, FRAY_IN (0), FRAY_IN (1), instruction->node));
}

FRAY_OPERATION (list_at)
{
  guint count = fray_count (battle, FRAY_IN (0));
  double at = FRAY_IN (1).number;
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (at < 1 || at > count || at != fray_floor (at))
    fray_fail_with_advice (battle, _ ("Members are numbered from 1. Test “count(list)” first."),
                           _ ("a list of %u has no member %s"), count, fray_number_format (at, buffer));
  return fray_items (battle, FRAY_IN (0))[(guint) at - 1];
}

FRAY_OPERATION (list_slice)
{
  guint all = fray_count (battle, FRAY_IN (0));
  guint count = (guint) CLAMP (FRAY_IN (1).number, 0, all);
  gboolean drops_them = instruction->node->index;

  if (drops_them)
    return slice (battle, FRAY_IN (0), count, all - count);
  return slice (battle, FRAY_IN (0), 0, count);
}

FRAY_OPERATION (list_rotate)
{
  FrayCell list = FRAY_IN (0);
  guint at = position (battle, list, FRAY_IN (1), instruction->node);

  if (at <= 1)
    return list;
  guint skipped = at - 1;
  return join (battle, (Span){ list, skipped, fray_count (battle, list) - skipped },
               (Span){ list, 0, skipped });
}

FRAY_OPERATION (list_reverse)
{
  guint count = fray_count (battle, FRAY_IN (0));
  FrayCell reversed = fray_list_new (battle, count);
  FRAY_EACH (battle, member, FRAY_IN (0))
    fray_items (battle, reversed)[--count] = *member;
  return reversed;
}

/* Writes the positions @from[start..middle) and @from[middle..end), each in order of their @keys, to @to as
 * one run. */
static void
merge (const FrayCell *keys, const FrayCell *from, FrayCell *to, guint start, guint middle, guint end)
{
  guint left = start, right = middle;

  for (guint i = start; i < end; i++) {
    gboolean takes_left = right == end;
    if (left < middle && right < end)
      takes_left = keys[from[left].bits].number <= keys[from[right].bits].number;
    to[i] = takes_left ? from[left++] : from[right++];
  }
}

/* A stable sort that counts the members that go before each. No branch depends on a key, which makes it the
 * quickest for a short list. */
static FrayCell
sort_short_list (FrayBattle *battle, FrayCell list, FrayCell key_list)
{
  guint count = fray_count (battle, list);
  FrayCell sorted = fray_list_new (battle, count);
  const FrayCell *keys = fray_items (battle, key_list);
  const FrayCell *members = fray_items (battle, list);
  FrayCell *places = fray_items (battle, sorted);
  guint taken = 0; /* A bit for each place. */

  for (guint i = 0; i < count; i++) {
    guint place = 0;
    for (guint k = 0; k < count; k++)
      place += keys[k].number < keys[i].number;
    /* Of equal keys, each takes the next free place. */
    place += (guint) __builtin_ctz (~taken >> place);
    taken |= 1U << place;
    places[place] = members[i];
  }
  return sorted;
}

/* A stable merge sort of the positions, by their keys. */
FRAY_OPERATION (list_sort)
{
  guint count = fray_count (battle, FRAY_IN (0));
  if (count < 2)
    return FRAY_IN (0);
  if (count < FRAY_SHORT_LIST)
    return sort_short_list (battle, FRAY_IN (0), FRAY_IN (1));

  FrayCell sorted = fray_list_new (battle, count);
  FrayCell positions = fray_list_new (battle, count);
  FrayCell spare = fray_list_new (battle, count);
  FrayCell *from = fray_items (battle, positions), *to = fray_items (battle, spare);
  const FrayCell *keys = fray_items (battle, FRAY_IN (1));

  for (guint i = 0; i < count; i++)
    from[i].bits = i;
  for (guint width = 1; width < count; width *= 2) {
    for (guint start = 0; start < count; start += 2 * width)
      merge (keys, from, to, start, MIN (start + width, count), MIN (start + 2 * width, count));
    FrayCell *merged = to;
    to = from;
    from = merged;
  }
  for (guint i = 0; i < count; i++)
    fray_items (battle, sorted)[i] = fray_items (battle, FRAY_IN (0))[from[i].bits];
  return sorted;
}

FRAY_OPERATION (list_range)
{
  double from = -fray_floor (-FRAY_IN (0).number), size = fray_floor (FRAY_IN (1).number) - from + 1;
  FrayCell list = fray_list_new (battle, (guint) CLAMP (size, 0, FRAY_MAX_LIST + 1));
  for (guint i = 0; i < fray_count (battle, list); i++)
    fray_items (battle, list)[i].number = from + i;
  return list;
}

FRAY_OPERATION (list_flatten)
{
  guint count = 0;

  FRAY_EACH (battle, part, FRAY_IN (0))
    count += fray_count (battle, *part);
  FrayCell list = fray_list_new (battle, count);
  FrayCell *next = fray_items (battle, list);
  FRAY_EACH (battle, part, FRAY_IN (0))
    FRAY_EACH (battle, member, *part)
      *next++ = *member;
  return list;
}

FRAY_OPERATION (record_new) { return fray_record_new (battle, instruction->data); }
