/* Finds the triggers that an event sets off, or the answers that a query gets, and puts them in order.
 *
 * The list is made before any of them runs, so a trigger that arrives meanwhile is not run for this event.
 * The NOTIFY instruction then goes through it, skipping those that have gone. */
#include "vm/fray-vm-private.h"

/* As they lie in the list that NOTIFY goes through. */
typedef struct {
  FrayCell thing, holder, hook;
} Listener;

#define LISTENER_CELLS (sizeof (Listener) / sizeof (FrayCell))

static inline double
priority_of (const FrayBattle *battle, const Listener *listener)
{
  return fray_row_of (battle, listener->thing)->hooks[listener->hook.bits].hook->priority;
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

/* By priority, and then in the order given. They are written at the top of the heap as they are found. */
FRAY_OPERATION (listeners)
{
  const FrayRecord *record = instruction->data;
  guint64 bit = FRAY_MASK_BIT (battle->program->hook_bits[record->index]);
  FrayCell list = fray_reserve (battle, FRAY_OBJECT_LIST, FRAY_LIST_ITEMS);
  guint count = 0;
  double last_priority = INFINITY;
  gboolean in_order = TRUE;

  FRAY_EACH (battle, fighter, FRAY_IN (1)) {
    const FrayCell *holder = fray_object (battle, *fighter);
    if (!(holder[FRAY_FIGHTER_HOOK_MASK].bits & bit))
      continue;
    FRAY_EACH (battle, thing, holder[FRAY_FIGHTER_HOOKED]) {
      const FrayBoundRow *row = fray_row_of (battle, *thing);
      if (!(row->hook_mask & bit))
        continue;
      for (guint i = 0; i < row->n_hooks; i++) {
        const FrayHook *hook = row->hooks[i].hook;
        if (hook->record != record || fray_is_unseen (battle, *thing))
          continue;
        if (hook->holder_at && FRAY_AT (battle, FRAY_IN (0))[hook->holder_at].bits != fighter->bits)
          continue;
        FrayCell room = fray_reserve (battle, FRAY_OBJECT_LIST, LISTENER_CELLS);
        *(Listener *) FRAY_AT (battle, room) = (Listener){ *thing, *fighter, FRAY_WHOLE (i) };
        count++;
        in_order &= hook->priority <= last_priority;
        last_priority = hook->priority;
      }
    }
  }
  if (!in_order)
    sort_by_priority (battle, (Listener *) fray_items (battle, list), count);
  FRAY_AT (battle, list)->bits += count * LISTENER_CELLS;
  FRAY_AT (battle, list)[FRAY_LIST_COUNT].bits = count * LISTENER_CELLS;
  return list;
}
