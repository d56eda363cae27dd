/* Who hears an event or a query, and in which order. */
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
    gboolean takes_left = right == end || (left < middle && priority_of (battle, &from[left]) >=
                                                              priority_of (battle, &from[right]));
    to[i] = takes_left ? from[left++] : from[right++];
  }
}

/* A stable merge sort, highest priority first. It works in the collector's space, which is idle. */
static void
sort_by_priority (FrayBattle *battle, Listener *listeners, guint count)
{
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
  const FrayCell *fields = FRAY_AT (battle, FRAY_IN (0));
  guint64 bit = FRAY_MASK_BIT (battle->program->hook_bits[record->index]);
  FrayCell list = fray_reserve (battle, FRAY_OBJECT_LIST, FRAY_LIST_ITEMS);
  Listener *found = (Listener *) fray_items (battle, list);
  guint count = 0;
  double last_priority = INFINITY;
  gboolean in_order = TRUE;

  FRAY_EACH (battle, fighter, FRAY_IN (1)) {
    const FrayCell *holder = fray_object (battle, *fighter);
    if (!(holder[FRAY_FIGHTER_HOOK_MASK].bits & bit))
      continue;
    FRAY_EACH (battle, thing, holder[FRAY_FIGHTER_HOOKED]) {
      const FrayBoundRow *row = fray_row_of (battle, *thing);
      for (guint i = 0; (row->hook_mask & bit) && i < row->n_hooks; i++) {
        const FrayHook *hook = row->hooks[i].hook;
        if (hook->record != record || (hook->holder_at && fields[hook->holder_at].bits != fighter->bits) ||
            fray_is_unseen (battle, *thing))
          continue;
        fray_reserve (battle, FRAY_OBJECT_LIST, LISTENER_CELLS);
        found[count++] = (Listener){ *thing, *fighter, FRAY_WHOLE (i) };
        in_order &= hook->priority <= last_priority;
        last_priority = hook->priority;
      }
    }
  }
  if (!in_order)
    sort_by_priority (battle, found, count);
  FRAY_AT (battle, list)->bits += count * LISTENER_CELLS;
  FRAY_AT (battle, list)[FRAY_LIST_COUNT].bits = count * LISTENER_CELLS;
  return list;
}
