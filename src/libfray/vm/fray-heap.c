/* The battle's heap: lists, and a copying collector. Lists never change once made, so everyone shares them.
 */
#include "vm/fray-vm-private.h"

#define MOST_LIVE_CELLS (FRAY_HEAP_CELLS / 4)

typedef struct {
  FrayCell *heap, *spare;
  guint floor, top;
} Collection;

static gboolean
is_reference (FrayCell cell)
{
  return cell.bits >> 48 == FRAY_REFERENCE_TAG;
}

static void
rescue (Collection *c, FrayCell *cells, guint count)
{
  for (FrayCell *cell = cells; cell < cells + count; cell++) {
    if (!is_reference (*cell) || (guint32) cell->bits < c->floor)
      continue;
    FrayCell *object = c->heap + (guint32) cell->bits;
    if (!is_reference (*object)) {
      guint size = (guint32) object->bits;
      memcpy (c->spare + (c->top - c->floor), object, size * sizeof (FrayCell));
      *object = FRAY_REFERENCE (c->top);
      c->top += size;
    }
    *cell = *object;
  }
}

void
fray_collect (FrayBattle *battle)
{
  FrayMachine *s = &battle->s;
  Collection c = { battle->heap, battle->spare, s->floor, s->floor };
  guint live = MIN (s->base + battle->program->frame_size, s->stack_used);

  /* Dead registers are kept true or cleared, so that any register may be read as a root at any time. */
  memset (battle->stack + live, 0, (s->stack_used - live) * sizeof (FrayCell));
  rescue (&c, battle->stack, live);
  /* Nested code is pure, so nothing older than it can refer to what it made. */
  if (s->nesting == 0) {
    rescue (&c, battle->heap, s->floor);
    rescue (&c, &s->asked, 1);
    rescue (&c, &s->params, 1);
    rescue (&c, &s->picked_targets, 1);
    for (guint i = 0; i < s->offers; i++) {
      rescue (&c, &battle->offers[i].value, 1);
      rescue (&c, &battle->offers[i].target, 1);
    }
  }
  for (guint done = c.floor; done < c.top;) {
    guint end = c.top;
    rescue (&c, c.spare + (done - c.floor), end - done);
    done = end;
  }
  memcpy (c.heap + c.floor, c.spare, (c.top - c.floor) * sizeof (FrayCell));
  s->top = c.top;
  s->collect_at = MIN (c.top + 2 * (c.top + s->stack_used) + 2048, 2 * MOST_LIVE_CELLS);
  if (c.top > MOST_LIVE_CELLS)
    fray_fail (battle, "%s", _ ("the battle’s lists and records outgrow its memory"));
}

FrayCell
fray_object_copy (FrayBattle *battle, FrayCell object)
{
  guint size = (guint32) fray_object (battle, object)->bits;
  FrayCell copy = fray_reserve (battle, fray_object_kind (battle, object), size);
  memcpy (FRAY_AT (battle, copy), FRAY_AT (battle, object), size * sizeof (FrayCell));
  return copy;
}

FrayCell
fray_list_new (FrayBattle *battle, guint count)
{
  if (count == 0)
    return FRAY_NONE;
  if (G_UNLIKELY (count > FRAY_MAX_LIST))
    fray_fail (battle, _ ("a list may have at most %d members"), FRAY_MAX_LIST);
  fray_charge (battle, count / 16);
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
  FrayCell longer = fray_list_new (battle, count + 1), *items = fray_items (battle, longer);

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
