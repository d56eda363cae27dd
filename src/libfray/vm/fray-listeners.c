/* Finds the triggers that an event sets off, or the answers that a query gets, and puts them in order.
 *
 * The list is made before any of them runs, so a trigger that arrives meanwhile is not run for this event.
 * The NOTIFY instruction then goes through it, skipping those that have gone. */
#include "vm/fray-vm-private.h"

/* As they lie in the list that NOTIFY goes through. */
typedef struct {
  FrayCell thing, holder, hook;
} Listener;

#define SIFTED 32
#define LISTENER_CELLS (sizeof (Listener) / sizeof (FrayCell))

static inline double
priority_of (const FrayBattle *battle, const Listener *listener)
{
  return fray_row_of (battle, listener->thing)->hooks[listener->hook.bits].priority;
}

/* Writes the runs @from[start..middle) and @from[middle..end) to @to as one. */
static void
merge (const FrayBattle *battle, const Listener *from, Listener *to, guint start, guint middle, guint end)
{
  guint left = start, right = middle;

  for (guint i = start; i < end; i++) {
    gboolean takes_left = right == end;
    if (left < middle && right < end)
      takes_left = priority_of (battle, &from[left]) >= priority_of (battle, &from[right]);
    to[i] = takes_left ? from[left++] : from[right++];
  }
}

/* A stable merge sort, highest priority first. It works in the collector's space, which is idle. */
static void
sort_by_priority (FrayBattle *battle, Listener *listeners, guint count)
{
  fray_make_room (battle, FRAY_ARRAY_SPARE, count * LISTENER_CELLS);

  Listener *from = listeners, *to = (Listener *) battle->spare;

  for (guint width = 1; width < count; width *= 2) {
    for (guint start = 0; start < count; start += 2 * width)
      merge (battle, from, to, start, MIN (start + width, count), MIN (start + 2 * width, count));
    Listener *merged = to;
    to = from;
    from = merged;
  }
  if (from != listeners)
    memcpy (listeners, from, count * sizeof (Listener));
}

/* Adds the listeners that @fighter holds to the @count that are @found, and returns the new count. Those past
 * @room are only counted. */
static inline guint
search_holder (const FrayBattle *battle, const FrayHookTable *table, const FrayCell *event, FrayCell fighter,
               Listener *found, guint count, guint room)
{
  const FrayCell *heap = battle->heap;

  FRAY_EACH_IN_PLACE (battle, thing, FRAY_AT (battle, fighter)[FRAY_FIGHTER_HOOKED]) {
    gsize row = heap[(guint32) thing->bits + FRAY_THING_ROW].bits;

    for (guint number = table->first_hook[row]; number > 0;) {
      const FrayBoundHook *hook = &battle->rows[row]->hooks[number - 1];
      gboolean hears = !hook->holder_at | (event[hook->holder_at].bits == fighter.bits);

      if (G_LIKELY (count < room))
        found[count] = (Listener){ *thing, fighter, FRAY_WHOLE (number - 1) };
      count += hears & !fray_is_unseen (battle, *thing);
      number = hook->next;
    }
  }
  return count;
}

/* Writes to @found as many as there is @room for, and returns how many there are. It allocates nothing. */
static inline guint
find_listeners (FrayBattle *battle, const FrayHookTable *table, FrayCell event, FrayCell fighters,
                FrayCell *found, guint room)
{
  const FrayCell *heap = battle->heap, *next = fray_items (battle, fighters);
  const FrayCell *end = next + fray_count (battle, fighters);
  guint count = 0;

  /* Who listens is hard to foresee, so a few dozen fighters at a time are first sifted with no branch. */
  while (next < end) {
    FrayCell holders[SIFTED], *last = holders;

    for (const FrayCell *stop = MIN (end, next + SIFTED); next < stop; next++) {
      if (G_UNLIKELY (!next->bits))
        fray_fail_none (battle);
      *last = *next;
      last += (heap[(guint32) next->bits + FRAY_FIGHTER_HOOK_MASK].bits & table->bit) != 0;
    }
    for (const FrayCell *holder = holders; holder < last; holder++)
      count =
        search_holder (battle, table, FRAY_AT (battle, event), *holder, (Listener *) found, count, room);
  }
  return count;
}

static gboolean
is_in_order (const FrayBattle *battle, const Listener *listeners, guint count)
{
  for (guint i = 1; i < count; i++)
    if (priority_of (battle, &listeners[i]) > priority_of (battle, &listeners[i - 1]))
      return FALSE;
  return TRUE;
}

/* By priority, and then in the order given. They are written at the top of the heap, where their list will
 * lie. If there was too little room, they are found again once it has been made. */
FRAY_OPERATION (listeners)
{
  const FrayHookTable *table = instruction->data;
  FrayCell event = FRAY_IN (0), fighters = FRAY_IN (1);
  guint start = battle->s.top + FRAY_LIST_ITEMS, end = battle->room[FRAY_ARRAY_HEAP];
  guint room = start < end ? (end - start) / LISTENER_CELLS : 0;
  guint count = find_listeners (battle, table, event, fighters, battle->heap + MIN (start, end), room);

  if (count == 0)
    return FRAY_NONE;

  FrayCell list = fray_reserve (battle, FRAY_OBJECT_LIST, FRAY_LIST_ITEMS + count * LISTENER_CELLS);
  FRAY_AT (battle, list)[FRAY_LIST_COUNT].bits = count * LISTENER_CELLS;
  if (G_UNLIKELY (count > room))
    find_listeners (battle, table, event, fighters, fray_items (battle, list), count);
  if (table->has_priorities && !is_in_order (battle, (Listener *) fray_items (battle, list), count))
    sort_by_priority (battle, (Listener *) fray_items (battle, list), count);
  return list;
}
