/* The interpreter's short cuts, which only a fast program takes. Each does just what the instructions that it
 * stands for would have done, to the last step of the budget, or else leaves the work to them. They are here
 * to be inlined into fray-interpreter.c, and for no other file. */
#pragma once

#include "vm/fray-streams.h"
#include "vm/fray-vm-private.h"

static inline gboolean
follows_a_strategy (const FrayBattle *battle, const FrayOptionTable *table, FrayCell fighter)
{
  return table->sides_with_lines >> fray_side_index (battle, fighter) & 1;
}

/* Writes the members of @list that are on offer to @open, and counts them. 0 if the table cannot tell. */
static inline gsize
list_open_options (const FrayOptionTable *table, const FrayCell *heap, const FrayCell *list,
                   const FrayCell *asked, gboolean reads_options, FrayCell *open)
{
  const FrayCell *option = list + FRAY_LIST_ITEMS, *end = option + list[FRAY_LIST_COUNT].bits;
  gsize count = 0;
  guint unknown = 0;

  for (; option < end; option++) {
    const FrayCell *thing = heap + (guint32) option->bits;
    const FrayOptionCondition *condition = &table->by_row[thing[FRAY_THING_ROW].bits];
    const FrayCell *owner = reads_options && condition->is_of_option ? thing : asked;

    open[count] = *option;
    unknown |= condition->unknown;
    count += owner[condition->position].number >= condition->least;
  }
  if (G_UNLIKELY (unknown))
    return 0;
  return count;
}

/* The loop that @each begins gathers the options of the question after it. Where the answer is a random
 * choice, and a table tells which options are on offer (compile/fray-option-table.c), this makes the same
 * draw without running the loop. Otherwise it does nothing, and gives FALSE. */
static inline gboolean
draw_from_table (FrayBattle *battle, const FrayInstruction *each, FrayCell *r, const FrayCell *heap)
{
  const FrayInstruction *ask = each + each->number;
  const FrayOptionTable *table = ask->data;
  const FrayCell *list = heap + (guint32) r[each->in[0]].bits, *asked = heap + (guint32) r[ask->in[0]].bits;
  gsize length = list[FRAY_LIST_COUNT].bits;
  gint64 budget = battle->s.budget - (gint64) (length * each->constant.bits);
  FrayCell open[FRAY_MOST_DRAWN_FROM];

  if (G_UNLIKELY (!battle->unattended || battle->looking_ahead))
    return FALSE;
  /* These are for the loop to deal with: nobody is asked, the options are many, or the budget runs out. */
  if (G_UNLIKELY (asked == heap || length > G_N_ELEMENTS (open) || budget < 0))
    return FALSE;
  if (G_UNLIKELY (follows_a_strategy (battle, table, r[ask->in[0]])))
    return FALSE;

  /* Each call is compiled for its own constant. */
  gsize count = table->reads_options ? list_open_options (table, heap, list, asked, TRUE, open)
                                     : list_open_options (table, heap, list, asked, FALSE, open);
  if (G_UNLIKELY (count == 0))
    return FALSE;
  guint64 stream = fray_stream (battle, FRAY_STREAM_STRATEGY, ++battle->s.questions);
  r[ask->result] = open[fray_stream_below (&stream, count)];
  battle->s.picked_targets = FRAY_NONE;
  battle->s.budget = budget;
  return TRUE;
}

/* Where @target is among the remembered checks, which may be past their end. */
static inline guint64
number_target (const FrayBattle *battle, FrayCell target)
{
  return target.bits ? FRAY_AT (battle, target)[FRAY_FIGHTER_SERIAL].bits : FRAY_REMEMBERED_TARGETS;
}

/* FALSE if @target is still to be checked, or if the budget would run out during the check. */
static inline gboolean
recall_target (FrayBattle *battle, FrayCell target, FrayCell *allowed)
{
  FrayTargetChecks *checks = &battle->target_checks;
  guint64 number = number_target (battle, target);

  checks->budget = battle->s.budget;
  if (number >= FRAY_REMEMBERED_TARGETS || !(checks->known >> number & 1) ||
      checks->steps[number] > checks->budget)
    return FALSE;
  battle->s.budget -= checks->steps[number];
  allowed->bits = checks->allowed >> number & 1;
  return TRUE;
}

static inline void
remember_target (FrayBattle *battle, FrayCell target, FrayCell allowed)
{
  FrayTargetChecks *checks = &battle->target_checks;
  guint64 number = number_target (battle, target);

  if (number >= FRAY_REMEMBERED_TARGETS)
    return;
  guint64 bit = G_GUINT64_CONSTANT (1) << number;
  checks->known |= bit;
  checks->allowed = (checks->allowed & ~bit) | allowed.bits << number;
  checks->steps[number] = (gint32) (checks->budget - battle->s.budget);
}

/* fray_held(), for a class whose things can be only in @list. No card is, so none is unseen. */
static inline FrayCell
find_in_list (const FrayBattle *battle, FrayCell list, const guint8 *is_of_class)
{
  FRAY_EACH_IN_PLACE (battle, thing, list)
    if (is_of_class[FRAY_AT (battle, *thing)[FRAY_THING_ROW].bits])
      return *thing;
  return FRAY_NONE;
}

/* Pays for the whole loop that @each begins. FALSE, with nothing paid, if that would use up the budget. */
static inline gboolean
pay_for_loop (FrayBattle *battle, const FrayInstruction *each, FrayCell list)
{
  gint64 steps = (gint64) (fray_count (battle, list) * each->constant.bits);

  if (G_UNLIKELY (steps > battle->s.budget))
    return FALSE;
  battle->s.budget -= steps;
  return TRUE;
}

/* Runs the loop that @each begins, which reads a field of each member, perhaps negates it, and pushes it.
 * FALSE, with nothing done, if a member is none. */
static inline gboolean
map_field (FrayBattle *battle, const FrayInstruction *each, const FrayCell *r)
{
  const FrayInstruction *read = each + 1, *push = each + each->number - 2;
  FrayCell list = r[each->in[0]], *made = FRAY_AT (battle, r[push->in[0]]);
  /* A GET may have been joined with what follows it, but a GET_MODIFIED never is. */
  guint64 modified = read->op == FRAY_DO_GET_MODIFIED ? read->constant.bits : 0;
  guint64 sign = read + 1 < push ? FRAY_NUMBER (-0.0).bits : 0;
  gboolean has_none = FALSE;

  FRAY_EACH_IN_PLACE (battle, member, list)
    has_none |= !member->bits;
  if (G_UNLIKELY (has_none || !pay_for_loop (battle, each, list)))
    return FALSE;

  battle->s.pc = read;
  FRAY_EACH_IN_PLACE (battle, member, list) {
    const FrayCell *object = FRAY_AT (battle, *member);
    FrayCell value = object[read->number];

    if (modified && object[FRAY_FIGHTER_MODIFIER_MASK].bits & modified)
      value = fray_stat_get (battle, *member, read->node->data, read->node->index);
    made[FRAY_LIST_ITEMS + made[FRAY_LIST_COUNT].bits++].bits = value.bits ^ sign;
  }
  return TRUE;
}

/* Runs the loop that @each begins, which pushes the members that are of a class. */
static inline gboolean
filter_class (FrayBattle *battle, const FrayInstruction *each, const FrayCell *r)
{
  const guint8 *is_of_class = each[1].data;
  FrayCell list = r[each->in[0]], *made = FRAY_AT (battle, r[each[2].in[0]]);
  gsize count = made[FRAY_LIST_COUNT].bits;

  if (!pay_for_loop (battle, each, list))
    return FALSE;
  /* The list has room for all of them, so each is written, and only those that pass are kept. */
  FRAY_EACH_IN_PLACE (battle, member, list) {
    made[FRAY_LIST_ITEMS + count] = *member;
    count += (member->bits != 0) & is_of_class[FRAY_AT (battle, *member)[FRAY_THING_ROW].bits];
  }
  made[FRAY_LIST_COUNT].bits = count;
  return TRUE;
}
