/* Finds the triggers that an event sets off, or the answers that a query gets, and puts them in order.
 *
 * The list is made before any of them runs, so a trigger that arrives meanwhile is not run for this event.
 * The NOTIFY instruction then goes through it, skipping those that have gone. */
#include "vm/fray-vm-private.h"

/* As they lie in the list that NOTIFY goes through. */
typedef struct {
  FrayCell thing, holder, hook;
} Listener;

#define GATHERED 64 /* Things that are searched at a time. */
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

/* Adds the listeners among @n_things to the @count that are @found, and returns the new count. Those past
 * @room are only counted. */
static inline guint
search_things (const FrayBattle *battle, const FrayHookTable *table, const FrayCell *event,
               const FrayCell *things, guint n_things, Listener *found, guint count, guint room)
{
  for (const FrayCell *thing = things; thing < things + n_things; thing++) {
    const FrayCell *object = FRAY_AT (battle, *thing);
    FrayFirstHook hook = table->first[object[FRAY_THING_ROW].bits];
    FrayCell holder = object[FRAY_THING_HOLDER];

    /* Each is written, and only those that listen are kept. */
    for (;;) {
      gboolean hears = (hook.number != 0) & (!hook.holder_at | (event[hook.holder_at].bits == holder.bits));

      if (G_LIKELY (count < room))
        found[count] = (Listener){ *thing, holder, FRAY_WHOLE (hook.number - 1) };
      count += hears & !fray_is_unseen (battle, *thing);
      if (G_LIKELY (!hook.next))
        break;
      const FrayBoundHook *next = &fray_row_of (battle, *thing)->hooks[hook.next - 1];
      hook = (FrayFirstHook){ hook.next, next->next, next->holder_at };
    }
  }
  return count;
}

/* Keeps those of @count @things whose rows have a hook for the event, and gives their number. */
static inline guint
keep_hooked (const FrayBattle *battle, const FrayHookTable *table, FrayCell *things, guint count)
{
  guint kept = 0;

  for (guint i = 0; i < count; i++) {
    FrayCell thing = things[i];
    things[kept] = thing;
    kept += table->first[FRAY_AT (battle, thing)[FRAY_THING_ROW].bits].number != 0;
  }
  return kept;
}

/* Writes to @found as many as there is @room for, and returns how many there are. It allocates nothing.
 *
 * Who listens, and how much each holds, is hard to foresee. So the things of several fighters are first
 * gathered with no branch on either, a small object's worth at a time, which the heap has room to read. */
static inline guint
find_listeners (FrayBattle *battle, const FrayHookTable *table, FrayCell event, FrayCell fighters,
                FrayCell *cells, guint room)
{
  const FrayCell *fields = FRAY_AT (battle, event);
  Listener *found = (Listener *) cells;
  FrayCell things[GATHERED + FRAY_SMALL_OBJECT];
  guint gathered = 0, count = 0;

  FRAY_EACH_IN_PLACE (battle, fighter, fighters) {
    const FrayCell *object = fray_object (battle, *fighter);
    if (table->holder_at && fighter->bits != fields[table->holder_at].bits)
      continue;

    const FrayCell *hooked = fray_items (battle, object[FRAY_FIGHTER_HOOKED]);
    guint hears = (object[FRAY_FIGHTER_HOOK_MASK].bits & table->bit) != 0;
    guint n_hooked = fray_count (battle, object[FRAY_FIGHTER_HOOKED]) & -hears;

    if (G_LIKELY (n_hooked <= FRAY_SMALL_OBJECT && gathered <= GATHERED)) {
      memcpy (things + gathered, hooked, FRAY_SMALL_OBJECT * sizeof (FrayCell));
      gathered += n_hooked;
      continue;
    }
    count = search_things (battle, table, fields, things, gathered, found, count, room);
    count = search_things (battle, table, fields, hooked, n_hooked, found, count, room);
    gathered = 0;
  }
  gathered = keep_hooked (battle, table, things, gathered);
  return search_things (battle, table, fields, things, gathered, found, count, room);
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
static inline FrayCell
list_listeners (FrayBattle *battle, const FrayHookTable *table, FrayCell event, FrayCell fighters)
{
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

/* A question asks the same query of the same fighters for each of its targets, turn after turn. */
FRAY_OPERATION (listeners)
{
  const FrayHookTable *table = instruction->data;
  FrayFoundListeners *last = &battle->s.listeners[table->index % FRAY_REMEMBERED_LISTENERS];
  guint32 fighters = (guint32) FRAY_IN (1).bits;
  /* Nested code gives back the memory of the lists that it makes. */
  gboolean lasts = !table->depends_on_fields && battle->s.nesting == 0 && !battle->s.viewer.bits;

  if (lasts && last->table == table && last->fighters == fighters)
    return last->found ? FRAY_REFERENCE (last->found) : FRAY_NONE;

  FrayCell found = list_listeners (battle, table, FRAY_IN (0), FRAY_IN (1));
  if (lasts)
    *last = (FrayFoundListeners){ table, fighters, (guint32) found.bits };
  return found;
}
