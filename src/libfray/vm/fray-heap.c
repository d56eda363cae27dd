/* The battle's heap, where its objects live, and the collector that keeps it small.
 *
 * The heap is one array of cells, filled from the bottom up. To allocate is to move `top`. An object is a
 * header cell, which gives its size and kind, followed by its fields (check/fray-layout.h):
 *
 *     | the empty list | the battle | prototypes | fighters, lists, records... | free |
 *     0                                          floor                         top
 *
 * Everything below `floor` is permanent, and never changes its offset. Above it, most objects die young:
 * lists never change once made, so that anyone may share one, and adding a member makes a new list.
 *
 * That suits a copying collector, whose cost follows what is alive, however much garbage there is. This one
 * is Cheney's. It copies the objects that the roots refer to into the spare array, and then scans the copies,
 * copying what they refer to in turn, until the scan catches up. An object that has been copied has its
 * header replaced by its new reference, so that it is copied only once. Last, the copies go back to `floor`
 * in one piece, which keeps the heap a single run of cells that one memcpy() can snapshot.
 *
 * The collector knows nothing of types. A reference has a tag that no number, count or header has, so any
 * cell can be looked at safely. It runs only between instructions, when every reference is in a register, in
 * the heap or in the current question; so C code need not register the cells that it holds. */
#include "vm/fray-vm-private.h"

#define MOST_LIVE_CELLS (FRAY_HEAP_CELLS / 4)
#define LEAST_BETWEEN_COLLECTIONS 2048 /* Cells. */
#define ROOMY_ALLOWANCE 12288          /* The same, where nothing copies the heap. */

typedef struct {
  FrayCell *heap, *spare;
  guint floor;
  guint top; /* Where the next copy will lie, once the copies are back in the heap. */
} Collection;

static gboolean
is_reference (FrayCell cell)
{
  return cell.bits >> 48 == FRAY_REFERENCE_TAG;
}

/* Copies each object that @cells refer to, unless it has been already, and points them at the copies. */
static void
forward (Collection *c, FrayCell *cells, guint count)
{
  for (FrayCell *cell = cells; cell < cells + count; cell++) {
    if (!is_reference (*cell) || (guint32) cell->bits < c->floor)
      continue;
    FrayCell *header = c->heap + (guint32) cell->bits;
    if (!is_reference (*header)) {
      guint size = (guint32) header->bits;
      memcpy (c->spare + (c->top - c->floor), header, size * sizeof (FrayCell));
      *header = FRAY_REFERENCE (c->top);
      c->top += size;
    }
    *cell = *header;
  }
}

static void
forward_roots (FrayBattle *battle, Collection *c)
{
  FrayMachine *s = &battle->s;

  forward (c, battle->stack, s->stack_used);
  /* Nested code has a floor of its own, and is pure, so nothing older than it can refer to what it made. */
  if (s->nesting > 0)
    return;
  forward (c, battle->heap, s->floor);
  forward (c, &s->asked, 1);
  forward (c, &s->params, 1);
  forward (c, &s->picked_targets, 1);
  for (guint i = 0; i < s->offers; i++) {
    forward (c, &battle->offers[i].value, 1);
    forward (c, &battle->offers[i].target, 1);
  }
}

/* Nobody records which registers are in use, so all are roots. A dead one must therefore never be left
 * referring to an object that has gone: it is either kept up to date, or cleared here. */
void
fray_clear_dead_registers (FrayBattle *battle)
{
  FrayMachine *s = &battle->s;
  guint live = MIN (s->base + battle->program->frame_size, s->stack_used);

  memset (battle->stack + live, 0, (s->stack_used - live) * sizeof (FrayCell));
  s->stack_used = live;
}

void
fray_collect (FrayBattle *battle)
{
  FrayMachine *s = &battle->s;

  /* A collection cannot stop half way, so there must be room in case everything survives. */
  fray_make_room (battle, FRAY_ARRAY_SPARE, s->top - s->floor);

  Collection c = { battle->heap, battle->spare, s->floor, s->floor };
  fray_clear_dead_registers (battle);
  fray_forget_listeners (battle);
  forward_roots (battle, &c);
  for (guint scanned = c.floor; scanned < c.top;) {
    guint end = c.top;
    forward (&c, c.spare + (scanned - c.floor), end - scanned);
    scanned = end;
  }
  memcpy (c.heap + c.floor, c.spare, (c.top - c.floor) * sizeof (FrayCell));
  s->top = c.top;

  /* The next one waits for twice as many new cells as this one looked at, so the cost of a cell is constant.
   */
  guint allowance = 2 * (s->top + s->stack_used) + LEAST_BETWEEN_COLLECTIONS;
  /* But looking ahead copies the heap, garbage and all, so there it is kept smaller. */
  if (!battle->program->looking_ahead)
    allowance = MAX (allowance, ROOMY_ALLOWANCE);
  s->collect_at = MIN (s->top + allowance, 2 * MOST_LIVE_CELLS);
  if (s->top > MOST_LIVE_CELLS)
    fray_fail_heap_limit (battle);
}

FrayCell
fray_object_copy (FrayBattle *battle, FrayCell object)
{
  guint size = (guint32) fray_object (battle, object)->bits;
  FrayCell copy = fray_reserve (battle, fray_object_kind (battle, object), size);

  memcpy (FRAY_AT (battle, copy), FRAY_AT (battle, object), size * sizeof (FrayCell));
  return copy;
}

/* The empty list is none, so making one takes no memory. */
FrayCell
fray_list_new_any (FrayBattle *battle, guint count)
{
  if (count == 0)
    return FRAY_NONE;
  if (G_UNLIKELY (count > FRAY_MAX_LIST))
    fray_fail_with_advice (battle,
                           _ ("Look for a range that is too wide, or a loop that keeps adding to a list."),
                           _ ("a list may have at most %d members"), FRAY_MAX_LIST);
  fray_charge (battle, count / FRAY_SHORT_LIST);
  FrayCell list = fray_allocate (battle, FRAY_OBJECT_LIST, FRAY_LIST_ITEMS + count);
  FRAY_AT (battle, list)[FRAY_LIST_COUNT].bits = count;
  return list;
}

static inline void
copy_cells (FrayCell *to, const FrayCell *from, guint count)
{
  if (count > 0)
    memcpy (to, from, count * sizeof (FrayCell));
}

FrayCell
fray_list_insert (FrayBattle *battle, FrayCell list, guint index, FrayCell member)
{
  guint count = fray_count (battle, list);
  FrayCell longer = fray_list_new (battle, count + 1);
  FrayCell *items = fray_items (battle, longer);

  copy_cells (items, fray_items (battle, list), index);
  items[index] = member;
  copy_cells (items + index + 1, fray_items (battle, list) + index, count - index);
  return longer;
}

void
fray_append_to (FrayBattle *battle, FrayCell object, guint field, FrayCell member)
{
  FrayCell list = FRAY_AT (battle, object)[field];
  fray_put (battle, object, field, fray_list_insert (battle, list, fray_count (battle, list), member));
}

void
fray_remove_from (FrayBattle *battle, FrayCell object, guint field, FrayCell member)
{
  FrayCell list = FRAY_AT (battle, object)[field];
  guint count = fray_count (battle, list), index = 0;

  while (index < count && fray_items (battle, list)[index].bits != member.bits)
    index++;
  if (index == count)
    return;

  FrayCell shorter = fray_list_new (battle, count - 1);
  copy_cells (fray_items (battle, shorter), fray_items (battle, list), index);
  copy_cells (fray_items (battle, shorter) + index, fray_items (battle, list) + index + 1, count - index - 1);
  fray_put (battle, object, field, shorter);
}
