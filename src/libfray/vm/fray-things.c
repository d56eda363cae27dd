/* The things that fighters hold: skills, equipment and effects.
 *
 * Each is an instance, copied from its row's prototype. So that events and stats need not search all that a
 * fighter holds, it also has a list of just the things with triggers or modifiers, and masks of what those
 * respond to. fray_refresh_hooks() rebuilds these whenever such a thing comes or goes. */
#include "vm/fray-result-note.h"
#include "vm/fray-trail.h"
#include "vm/fray-vm-private.h"

static const guint8 held_lists[] = { FRAY_FIGHTER_SKILLS, FRAY_FIGHTER_EQUIPMENT, FRAY_FIGHTER_EFFECTS };

/* The @index-th list of things that work for @fighter, or FALSE past the last. */
static inline gboolean
get_held_list (const FrayBattle *battle, const FrayCell *fighter, guint index, FrayCell *list)
{
  const GPtrArray *zones = battle->program->rules->zones;

  if (index < G_N_ELEMENTS (held_lists)) {
    *list = fighter[held_lists[index]];
    return TRUE;
  }
  index -= G_N_ELEMENTS (held_lists);
  if (index >= zones->len) {
    *list = fighter[FRAY_FIGHTER_GROUND];
    return list->bits && index == zones->len;
  }
  const FrayZone *zone = zones->pdata[index];
  *list = zone->active && zone->of_fighter && fighter[zone->position].bits
            ? FRAY_AT (battle, fighter[zone->position])[FRAY_ZONE_CARDS]
            : FRAY_NONE;
  return TRUE;
}

FrayCell
fray_held (const FrayBattle *battle, FrayCell fighter, const guint8 *class_)
{
  FrayCell list;
  for (guint i = 0; get_held_list (battle, FRAY_AT (battle, fighter), i, &list); i++)
    FRAY_EACH_IN_PLACE (battle, thing, list)
      if (class_[FRAY_AT (battle, *thing)[FRAY_THING_ROW].bits] && !fray_is_unseen (battle, *thing))
        return *thing;
  return FRAY_NONE;
}

/* Whether @thing is of the row of @like, or of one that extends it. */
static gboolean
is_a (const FrayBattle *battle, FrayCell thing, FrayCell like)
{
  const FrayKind *wanted = fray_row_of (battle, like)->kind;

  for (const FrayKind *kind = fray_row_of (battle, thing)->kind; kind; kind = kind->parent)
    if (kind == wanted)
      return TRUE;
  return FALSE;
}

FRAY_OPERATION (held_kind)
{
  const FrayCell *fighter = fray_object (battle, FRAY_IN (0));
  FrayCell like = FRAY_IN (1), list;

  for (guint i = 0; like.bits && get_held_list (battle, fighter, i, &list); i++)
    FRAY_EACH (battle, thing, list)
      if (is_a (battle, *thing, like) && !fray_is_unseen (battle, *thing))
        return *thing;
  return FRAY_NONE;
}

FRAY_OPERATION (narrow)
{
  static const char *const names[] = { N_ ("skill"), N_ ("item"), N_ ("card"), N_ ("effect"),
                                       N_ ("terrain") };
  const FrayBoundRow *row = FRAY_IN (0).bits ? fray_row_of (battle, FRAY_IN (0)) : NULL;
  if (row && (int) row->base != instruction->node->index)
    fray_fail_with_advice (battle, _ ("Test what it is first, as in “if thing is card: …”."),
                           _ ("“%s” is no %s"), row->kind ? row->kind->id : "?",
                           _ (names[instruction->node->index - FRAY_BASE_SKILL]));
  return FRAY_IN (0);
}

static gboolean
is_hooked (const FrayBoundRow *row)
{
  return row->hook_mask || row->modifier_mask;
}

/* Whether @row, which has a priority, goes before @other. Equal ones go in the pack's order. */
static gboolean
comes_before (const FrayBoundRow *row, const FrayBoundRow *other)
{
  if (row->priority == other->priority)
    return row->kind->index < other->kind->index;
  return row->priority > other->priority;
}

/* Moves the last of @count @things to its place by priority. */
static void
move_forward (FrayBattle *battle, FrayCell *things, guint count)
{
  FrayCell thing = things[count - 1];
  guint place = count - 1;

  for (; place > 0 && comes_before (fray_row_of (battle, thing), fray_row_of (battle, things[place - 1]));
       place--)
    things[place] = things[place - 1];
  things[place] = thing;
}

void
fray_refresh_hooks (FrayBattle *battle, FrayCell fighter)
{
  FrayCell list;
  guint64 hooks = 0, modifiers = 0;
  /* The list grows at the top of the heap as its members are found. */
  FrayCell hooked = fray_reserve (battle, FRAY_OBJECT_LIST, FRAY_LIST_ITEMS);
  FrayCell trait = FRAY_AT (battle, fighter)[FRAY_FIGHTER_TRAIT];
  guint count = 0;

  fray_forget_listeners (battle);
  if (trait.bits) {
    FrayCell room = fray_reserve (battle, FRAY_OBJECT_LIST, 1);
    *FRAY_AT (battle, room) = trait;
    count++;
    hooks = fray_row_of (battle, trait)->hook_mask;
    modifiers = fray_row_of (battle, trait)->modifier_mask;
  }
  for (guint i = 0; get_held_list (battle, FRAY_AT (battle, fighter), i, &list); i++)
    FRAY_EACH (battle, thing, list) {
      const FrayBoundRow *row = fray_row_of (battle, *thing);
      if (!is_hooked (row))
        continue;
      FrayCell room = fray_reserve (battle, FRAY_OBJECT_LIST, 1);
      *FRAY_AT (battle, room) = *thing;
      count++;
      if (row->priority >= 0)
        move_forward (battle, FRAY_AT (battle, hooked) + FRAY_LIST_ITEMS, count);
      hooks |= row->hook_mask;
      modifiers |= row->modifier_mask;
    }
  FRAY_AT (battle, hooked)->bits += count;
  FRAY_AT (battle, hooked)[FRAY_LIST_COUNT].bits = count;
  fray_charge (battle, count / 16);

  FrayCell *object = FRAY_AT (battle, fighter);
  object[FRAY_FIGHTER_HOOKED] = count > 0 ? hooked : FRAY_NONE;
  object[FRAY_FIGHTER_MODIFIER_MASK].bits = modifiers;
  gboolean hears_less = (object[FRAY_FIGHTER_HOOK_MASK].bits & ~hooks) != 0;
  object[FRAY_FIGHTER_HOOK_MASK].bits = hooks;
  battle->s.hook_mask |= hooks;
  if (!hears_less)
    return;
  battle->s.hook_mask = 0;
  FRAY_EACH (battle, other, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
    battle->s.hook_mask |= FRAY_AT (battle, *other)[FRAY_FIGHTER_HOOK_MASK].bits;
}

static FrayCell
instance (FrayBattle *battle, FrayCell like, FrayCell holder)
{
  FrayCell thing = fray_object_copy (battle, like);
  FRAY_AT (battle, thing)[FRAY_THING_HOLDER] = holder;
  return thing;
}

FrayCell
fray_instances (FrayBattle *battle, FrayCell kinds, FrayCell holder)
{
  FrayCell list = fray_list_new (battle, fray_count (battle, kinds));
  guint filled = 0;

  FRAY_EACH (battle, kind, kinds) {
    FrayCell thing = instance (battle, *kind, holder);
    fray_put (battle, thing, FRAY_THING_COUNT, FRAY_NUMBER (1));
    fray_items (battle, list)[filled++] = thing;
  }
  return list;
}

/* After @thing has come to @holder or left it. */
static void
after_change (FrayBattle *battle, FrayCell holder, FrayCell thing, FrayNoteKind what, gboolean expired)
{
  const FrayBoundRow *row = fray_row_of (battle, thing);
  if (battle->tally && what != FRAY_NOTE_CHANGED && row->base == FRAY_BASE_EFFECT)
    fray_tally_effect (battle, holder, thing, what == FRAY_NOTE_ADDED ? FRAY_TALLY_BEGUN : FRAY_TALLY_ENDED);
  if (is_hooked (row) && what != FRAY_NOTE_CHANGED)
    fray_refresh_hooks (battle, holder);
  FRAY_NOTE (battle, what, holder, thing, .index = expired);
  if (row->modifies_pool)
    fray_cut_pools (battle, holder);
}

/* The field of a fighter that lists such things as @thing. */
static guint
field_for (FrayBattle *battle, FrayCell thing)
{
  FrayBase base = fray_row_of (battle, thing)->base;

  if (base == FRAY_BASE_ITEM && !FRAY_AT (battle, thing)[FRAY_THING_ZONE].bits)
    return FRAY_FIGHTER_EQUIPMENT;
  if (base != FRAY_BASE_SKILL && base != FRAY_BASE_EFFECT)
    fray_fail_with_advice (
      battle,
      _ ("For a card, write “move” or “destroy”. For an item in a side’s inventory, change its “count”."),
      "%s", _ ("only effects and skills can be removed, and items that are worn"));
  return base == FRAY_BASE_SKILL ? FRAY_FIGHTER_SKILLS : FRAY_FIGHTER_EFFECTS;
}

static void
attach (FrayBattle *battle, FrayCell holder, FrayCell thing)
{
  guint field = field_for (battle, thing);

  if (fray_count (battle, FRAY_AT (battle, holder)[field]) >= FRAY_MAX_HELD)
    fray_fail_with_advice (
      battle, _ ("Give an independent effect “max_stacks” or a “duration”, so that old ones go."),
      _ ("a fighter may have at most %d effects, and as many skills"), FRAY_MAX_HELD);
  fray_append_to (battle, holder, field, thing);
  FRAY_AT (battle, thing)[FRAY_THING_HOLDER] = holder;
  after_change (battle, holder, thing, FRAY_NOTE_ADDED, FALSE);
}

static void
detach (FrayBattle *battle, FrayCell thing, gboolean expired)
{
  FrayCell holder = FRAY_AT (battle, thing)[FRAY_THING_HOLDER];
  if (!holder.bits || fray_row_of (battle, thing)->kind->is_trait)
    return;
  fray_remove_from (battle, holder, field_for (battle, thing), thing);
  FRAY_AT (battle, thing)[FRAY_THING_HOLDER] = FRAY_NONE;
  after_change (battle, holder, thing, FRAY_NOTE_REMOVED, expired);
}

void
fray_grant_skill (FrayBattle *battle, FrayCell fighter, FrayCell kind)
{
  FRAY_EACH (battle, skill, fray_object (battle, fighter)[FRAY_FIGHTER_SKILLS])
    if (fray_same_thing (battle, *skill, kind))
      return;
  attach (battle, fighter, instance (battle, kind, FRAY_NONE));
}

void
fray_take_skill (FrayBattle *battle, FrayCell fighter, FrayCell kind)
{
  FRAY_EACH (battle, skill, fray_object (battle, fighter)[FRAY_FIGHTER_SKILLS])
    if (fray_same_thing (battle, *skill, kind))
      detach (battle, *skill, FALSE);
}

FRAY_OPERATION (grant)
{
  FrayCell kind = fray_object (battle, FRAY_IN (0))[FRAY_THING_KIND];
  if (fray_row_of (battle, kind)->kind->is_trait)
    fray_fail (battle, "%s", _ ("a fighter’s own triggers cannot be granted; put them in a skill"));
  fray_grant_skill (battle, FRAY_IN (1), kind);
  return FRAY_NONE;
}

FRAY_OPERATION (remove)
{
  FRAY_EACH (battle, thing, FRAY_IN (0)) {
    if (fray_object (battle, *thing)[FRAY_THING_KIND].bits != thing->bits) {
      detach (battle, *thing, FALSE);
      continue;
    }
    if (!FRAY_IN (1).bits)
      fray_fail_with_advice (battle, _ ("Name the fighter, as in “remove poison from target”."),
                             _ ("“%s” is a kind, so “from” must say whose to remove"),
                             fray_row_of (battle, *thing)->kind->id);
    FRAY_EACH (battle, held, FRAY_AT (battle, FRAY_IN (1))[field_for (battle, *thing)])
      if (is_a (battle, *held, *thing))
        detach (battle, *held, FALSE);
  }
  return FRAY_NONE;
}

FRAY_OPERATION (effect_new) { return instance (battle, FRAY_IN (0), FRAY_NONE); }

/* A stack keeps its variables, apart from those that the new application sets. */
static void
renew (FrayBattle *battle, FrayCell old, const FrayCell *fresh, const FrayBoundRow *row)
{
  FrayCell *effect = FRAY_AT (battle, old);
  gboolean stacks = row->stacking == FRAY_STACK_STACK;

  for (guint i = 0; i < row->kind->members->len; i++)
    if (!stacks || fresh[FRAY_THING_STATS + i].bits ||
        g_array_index (row->kind->members, FrayMemberValue, i).literal)
      effect[FRAY_THING_STATS + i] = fresh[FRAY_THING_STATS + i];
  double count = fresh[FRAY_THING_COUNT].number;
  if (stacks)
    count = fray_sum (battle->program->rules, count, effect[FRAY_THING_COUNT].number);
  effect[FRAY_THING_COUNT].number = MIN (count, row->max_stacks);
  effect[FRAY_THING_SOURCE] = fresh[FRAY_THING_SOURCE];
  effect[FRAY_THING_ROUNDS] = fresh[FRAY_THING_ROUNDS];
  effect[FRAY_THING_SINCE] = fresh[FRAY_THING_SINCE];
  effect[FRAY_EFFECT_SIDES_READ] = fresh[FRAY_EFFECT_SIDES_READ];
  if (battle->tally)
    fray_tally_effect (battle, effect[FRAY_THING_HOLDER], old, FRAY_TALLY_RENEWED);
  FRAY_NOTE (battle, FRAY_NOTE_ADDED, effect[FRAY_THING_HOLDER], old);
  if (row->modifies_pool)
    fray_cut_pools (battle, effect[FRAY_THING_HOLDER]);
}

/* Makes way for the new @effect among those of its group on @holder. Gives the one that it renews, or none.
 */
static FrayCell
resolve_stacking (FrayBattle *battle, FrayCell holder, FrayCell effect)
{
  const FrayBoundRow *row = fray_row_of (battle, effect);
  FrayCell effects = FRAY_AT (battle, holder)[FRAY_FIGHTER_EFFECTS];
  gboolean renews = row->stacking == FRAY_STACK_REFRESH || row->stacking == FRAY_STACK_STACK;
  double in_group = 0;

  FRAY_EACH (battle, old, effects)
    in_group += fray_row_of (battle, *old)->group == row->group;
  FRAY_EACH (battle, old, effects) {
    const FrayBoundRow *other = fray_row_of (battle, *old);
    if (other->group != row->group)
      continue;
    if (other == row && renews)
      return *old;
    /* At their limit, independent instances lose the oldest. */
    if (row->stacking != FRAY_STACK_INDEPENDENT || in_group >= row->max_stacks)
      detach (battle, *old, FALSE);
    in_group--;
  }
  return FRAY_NONE;
}

FRAY_OPERATION (apply)
{
  FrayCell effect = FRAY_IN (0), holder = FRAY_IN (1);
  const FrayBoundRow *row = fray_row_of (battle, effect);
  gboolean has_rounds = instruction->node->index;
  double rounds = has_rounds ? FRAY_IN (2).number : row->duration;
  double stacks = FRAY_IN (3).number;

  fray_object (battle, holder);
  if ((has_rounds && rounds <= 0) || stacks <= 0)
    return FRAY_NONE;
  fray_put (battle, effect, FRAY_THING_ROUNDS, FRAY_NUMBER (rounds));
  fray_put (battle, effect, FRAY_THING_COUNT, FRAY_NUMBER (MIN (stacks, row->max_stacks)));
  fray_put (battle, effect, FRAY_THING_SOURCE, fray_default_source (battle, FRAY_IN (4)));
  fray_put (battle, effect, FRAY_THING_SINCE, FRAY_GLOBALS (battle)[FRAY_BATTLE_ROUND]);

  FrayCell old = resolve_stacking (battle, holder, effect);
  if (old.bits) {
    renew (battle, old, FRAY_AT (battle, effect), row);
    return old;
  }
  fray_put (battle, effect, FRAY_THING_SERIAL, FRAY_WHOLE (++battle->s.effects_made));
  attach (battle, holder, effect);
  return effect;
}

/* Sets an effect's rounds or stacks; with none left, it goes. */
static void
set_remaining (FrayBattle *battle, FrayCell effect, guint field, double value)
{
  FrayCell *object = FRAY_AT (battle, effect);

  if (!object[FRAY_THING_HOLDER].bits)
    return;
  object[field].number = MAX (value, 0);
  if (value <= 0)
    detach (battle, effect, field == FRAY_THING_ROUNDS);
  else
    after_change (battle, object[FRAY_THING_HOLDER], effect, FRAY_NOTE_CHANGED, FALSE);
}

FRAY_OPERATION (count_down)
{
  FRAY_EACH (battle, effect, FRAY_IN (0)) {
    double rounds = fray_object (battle, *effect)[FRAY_THING_ROUNDS].number;
    if (rounds > 0)
      set_remaining (battle, *effect, FRAY_THING_ROUNDS, fray_sum (battle->program->rules, rounds, -1));
  }
  return FRAY_NONE;
}

static void
set_count (FrayBattle *battle, FrayCell item, double count)
{
  FrayCell *object = FRAY_AT (battle, item), before = object[FRAY_THING_COUNT];
  if (!object[FRAY_THING_ZONE].bits)
    fray_fail_with_advice (
      battle, _ ("Take the item from a side’s inventory, as in “find(user.side.items, it is potion)”."),
      _ ("this “%s” is in no side’s items, so it has no count"), fray_row_of (battle, item)->kind->id);
  object[FRAY_THING_COUNT].number = MAX (count, 0);
  FRAY_RECORD_RESULT (battle, "item", object[FRAY_THING_ZONE], { "item", FRAY_T (ITEM), item },
                      { "before", FRAY_T (NUMBER), before },
                      { "after", FRAY_T (NUMBER), object[FRAY_THING_COUNT] });
}

FRAY_OPERATION (set_thing)
{
  fray_object (battle, FRAY_IN (0));
  const FrayBoundRow *row = fray_row_of (battle, FRAY_IN (0));
  gboolean stacks = instruction->node->index == FRAY_THING_COUNT;

  if (row->base == FRAY_BASE_ITEM)
    set_count (battle, FRAY_IN (0), FRAY_IN (1).number);
  else
    set_remaining (battle, FRAY_IN (0), instruction->node->index,
                   stacks ? MIN (FRAY_IN (1).number, row->max_stacks) : FRAY_IN (1).number);
  return FRAY_NONE;
}

FRAY_OPERATION (max_stacks)
{
  fray_object (battle, FRAY_IN (0));
  double most = fray_row_of (battle, FRAY_IN (0))->max_stacks;
  return (FrayCell){ .number = most == G_MAXINT ? 0 : most };
}

FRAY_OPERATION (spend)
{
  const FrayCell *object = fray_object (battle, FRAY_IN (0));
  if (fray_row_of (battle, FRAY_IN (0))->base != FRAY_BASE_ITEM || !object[FRAY_THING_ZONE].bits)
    return FRAY_NONE;
  if (object[FRAY_THING_COUNT].number < 1)
    fray_fail_with_advice (battle, _ ("Test its “count” first, or offer it in a question that has “using”."),
                           _ ("there is no “%s” left to use"), fray_row_of (battle, FRAY_IN (0))->kind->id);
  set_count (battle, FRAY_IN (0), fray_sum (battle->program->rules, object[FRAY_THING_COUNT].number, -1));
  return FRAY_NONE;
}

FRAY_OPERATION (set_member)
{
  FrayCell *object = fray_object (battle, FRAY_IN (0));
  int position = ((const FrayMemberEntry *) instruction->data)[object[FRAY_THING_ROW].bits].position;

  if (position <= 0 || object[FRAY_THING_KIND].bits == FRAY_IN (0).bits)
    fray_fail_with_advice (
      battle, _ ("Name the effect that a fighter has, as in “held(target, poison)”, and not its row."),
      _ ("“%s” can be set only on an instance of an effect that has it"),
      ((const FrayMember *) instruction->node->data)->id);
  object[position] = FRAY_IN (1);
  if (battle->program->trail_plan)
    fray_trail_note_write (battle, FRAY_IN (0), instruction->node);
  if (object[FRAY_THING_HOLDER].bits)
    after_change (battle, object[FRAY_THING_HOLDER], FRAY_IN (0), FRAY_NOTE_CHANGED, FALSE);
  return FRAY_NONE;
}
