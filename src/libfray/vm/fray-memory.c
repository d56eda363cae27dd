/* A battle's memory: five arrays, each of which starts small and doubles when it fills, up to its limit.
 *
 * An array grows by moving to a larger block. The battle's own state doesn't notice, since it refers to
 * everything by offset. C code does: a pointer into the heap is stale after anything that allocates there, so
 * hold on to the FrayCell and look the object up again. To find code that forgets, set FRAY_DEBUG_MEMORY=1,
 * which moves the heap at every allocation and fills the old block with rubbish.
 *
 * That rule would be hard to keep if it applied to reading a stat, because a read may run a modifier's
 * formula, and nearly every operation and observer reads stats. So nested code (see fray_evaluate()) never
 * moves an array from under its caller. If it runs out of room, it borrows a larger copy and leaves the old
 * block where it is. Nested code is pure, so when it ends there is nothing in the copy worth keeping, and the
 * battle goes back to the old block. Borrowing is rare, since the last quarter of each block is kept for
 * nested code.
 *
 * When the system has no more memory to give, the battle fails, and stays failed. Some failures are expected
 * and passed over, such as that of a formula which only a message needs, or of a playout. This one must not
 * be, or the result would depend on how much memory was free. So it is marked on the battle that the caller
 * owns, whichever of its scratch copies it happened in. */
#include "vm/fray-vm-private.h"

struct FrayBlock {
  FrayBlock *lender; /* The block that this one is a borrowed copy of, or NULL. */
  guint nesting;     /* Of the code that borrowed it, or 0. */
  guint capacity;    /* In items. */
  FrayCell items[];
};

static const struct {
  gsize item_size;
  guint first, limit; /* In items. */
} arrays[FRAY_ARRAYS] = {
  [FRAY_ARRAY_HEAP] = { sizeof (FrayCell), 1024, FRAY_HEAP_CELLS - FRAY_SMALL_OBJECT },
  [FRAY_ARRAY_STACK] = { sizeof (FrayCell), 512, FRAY_STACK_CELLS },
  [FRAY_ARRAY_FRAMES] = { sizeof (FrayFrame), 32, FRAY_MAX_FRAMES },
  [FRAY_ARRAY_OFFERS] = { sizeof (FrayOffer), 16, FRAY_MAX_OPTIONS },
  [FRAY_ARRAY_SPARE] = { sizeof (FrayCell), 0, FRAY_HEAP_CELLS },
};

/* Zeroed; or NULL. */
static FrayBlock *
block_new (FrayArray array, guint capacity)
{
  /* fray_allocate() clears a few cells past the end of an object. */
  gsize slack = array == FRAY_ARRAY_HEAP ? FRAY_SMALL_OBJECT : 0;
  FrayBlock *block = g_try_malloc0 (sizeof (FrayBlock) + (capacity + slack) * arrays[array].item_size);

  if (block)
    block->capacity = capacity;
  return block;
}

static void
block_free (const FrayBattle *battle, FrayArray array, FrayBlock *block)
{
  if (battle->debugs_memory)
    memset (block->items, 0xAB, block->capacity * arrays[array].item_size);
  g_free (block);
}

static void
use_block (FrayBattle *battle, FrayArray array, FrayBlock *block)
{
  guint kept_for_nested_code = block->capacity / 4;

  battle->blocks[array] = block;
  battle->room[array] = battle->debugs_memory ? 0 : block->capacity - kept_for_nested_code;
  if (array == FRAY_ARRAY_HEAP)
    battle->heap = block->items;
  else if (array == FRAY_ARRAY_STACK)
    battle->stack = block->items;
  else if (array == FRAY_ARRAY_FRAMES)
    battle->frames = (void *) block->items;
  else if (array == FRAY_ARRAY_OFFERS)
    battle->offers = (void *) block->items;
  else
    battle->spare = block->items;
}

gboolean
fray_memory_init (FrayBattle *battle)
{
  battle->debugs_memory = g_getenv ("FRAY_DEBUG_MEMORY") != NULL;
  for (FrayArray array = 0; array < FRAY_ARRAYS; array++) {
    FrayBlock *block = block_new (array, arrays[array].first);
    if (!block)
      return FALSE;
    use_block (battle, array, block);
  }
  return TRUE;
}

void
fray_memory_clear (FrayBattle *battle)
{
  fray_memory_keep_borrowed (battle);
  for (FrayArray array = 0; array < FRAY_ARRAYS; array++)
    g_clear_pointer (&battle->blocks[array], g_free);
}

/* Makes @array hold @count items, which is within its limit, for code that is @nesting deep. */
static gboolean
grow (FrayBattle *battle, FrayArray array, guint count, guint nesting)
{
  FrayBlock *old = battle->blocks[array];
  gboolean may_fill_it = nesting > 0 || old->capacity == arrays[array].limit;
  guint capacity = MIN (2 * count, arrays[array].limit);

  if (battle->debugs_memory)
    capacity = MAX (count, old->capacity);
  else if (may_fill_it && count <= old->capacity)
    return TRUE;

  FrayBlock *block = block_new (array, capacity);
  if (!block) {
    battle->owner->out_of_memory = TRUE;
    return FALSE;
  }
  if (array != FRAY_ARRAY_SPARE)
    memcpy (block->items, old->items, old->capacity * arrays[array].item_size);
  block->nesting = nesting;
  if (old->nesting < nesting) {
    block->lender = old;
    battle->has_borrowed = TRUE;
  } else {
    block->lender = old->lender;
    block_free (battle, array, old);
  }
  use_block (battle, array, block);
  return TRUE;
}

G_NORETURN static void
fail_limit (FrayBattle *battle, FrayArray array)
{
  if (array == FRAY_ARRAY_STACK || array == FRAY_ARRAY_FRAMES)
    fray_fail_depth (battle);
  if (array == FRAY_ARRAY_OFFERS)
    fray_fail_with_advice (battle, _ ("Offer a shorter list, or split the question in two."),
                           _ ("a question may have at most %d options"), FRAY_MAX_OPTIONS);
  fray_fail_heap_limit (battle);
}

void
fray_memory_grow (FrayBattle *battle, FrayArray array, guint count)
{
  /* Nobody holds on to the spare array, so it need not be borrowed. */
  guint nesting = array == FRAY_ARRAY_SPARE ? 0 : battle->s.nesting;

  if (count > arrays[array].limit)
    fail_limit (battle, array);
  if (!grow (battle, array, count, nesting))
    fray_fail_no_memory (battle);
}

gboolean
fray_memory_fit (FrayBattle *battle, const FrayMachine *state)
{
  const guint counts[] = {
    [FRAY_ARRAY_HEAP] = state->top,
    [FRAY_ARRAY_STACK] = state->stack_used,
    [FRAY_ARRAY_FRAMES] = state->frames + 1,
    [FRAY_ARRAY_OFFERS] = state->offers,
  };

  for (FrayArray array = 0; array < G_N_ELEMENTS (counts); array++)
    if (counts[array] > battle->room[array] && !grow (battle, array, counts[array], 0))
      return FALSE;
  return TRUE;
}

void
fray_memory_return_borrowed (FrayBattle *battle)
{
  FrayMachine *s = &battle->s;

  battle->has_borrowed = FALSE;
  for (FrayArray array = 0; array < FRAY_ARRAYS; array++) {
    while (battle->blocks[array]->nesting > s->nesting) {
      FrayBlock *borrowed = battle->blocks[array];
      use_block (battle, array, borrowed->lender);
      block_free (battle, array, borrowed);
    }
    battle->has_borrowed |= battle->blocks[array]->lender != NULL;
  }
  /* The old stack still has whatever the nested code had put there by the time that it moved. */
  s->stack_used = MIN (s->stack_used, battle->blocks[FRAY_ARRAY_STACK]->capacity);
  fray_clear_dead_registers (battle);
}

void
fray_memory_keep_borrowed (FrayBattle *battle)
{
  if (!battle->has_borrowed)
    return;
  battle->has_borrowed = FALSE;
  for (FrayArray array = 0; array < FRAY_ARRAYS; array++) {
    FrayBlock *block = battle->blocks[array];

    block->nesting = 0;
    while (block->lender) {
      FrayBlock *lender = block->lender;
      block->lender = lender->lender;
      block_free (battle, array, lender);
    }
  }
}
