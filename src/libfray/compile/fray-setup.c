/* Builds the battle that all of a program's battles start as a copy of. This is the last time that the pack's
 * JSON is read: the sides, fighters, items and stats that it lists become objects in the heap.
 *
 * It takes two stages, with the compiler in between. The first makes the prototypes: one object for each row,
 * which the row's name stands for and which its instances are copied from. They are never collected, so code
 * can hold them as constants. The second brings the fighters in, which runs code: the formulas of their
 * stats, and the encounter's entry requirements. */
#include "base/fray-error.h"
#include "compile/fray-program.h"
#include "inspect/fray-inspect.h"
#include "schema/fray-schema.h"
#include "vm/fray-carry.h"
#include "vm/fray-levels.h"

#define LONGEST_REASON 99 /* Characters. */

void
fray_set_up_stats (FrayBattle *battle, FrayCell object, FrayValue *map)
{
  FrayStatValues stats = fray_program_read_stats (battle->program, map);

  fray_fill_stats (battle, object, &stats);
  g_free (stats.values);
}

static void
fill_defaults (FrayBattle *battle, FrayCell object, FrayOwner owner)
{
  const GPtrArray *stats = battle->program->rules->owned[owner];

  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    FrayStatValue fallback = { stat, fray_program_literal (battle->program, stat->fallback) };
    fray_fill_stats (battle, object, &(FrayStatValues){ &fallback, 1 });
  }
}

static void
fill_inherited (FrayBattle *battle, FrayCell object, const FrayKind *kind)
{
  if (kind->parent)
    fill_inherited (battle, object, kind->parent);
  fray_set_up_stats (battle, object, fray_value_get (kind->value, "stats"));
}

static FrayCell
find_prototype (const FrayProgram *program, const char *id, FrayBase base)
{
  return fray_program_row (program, fray_rules_find_kind (program->rules, id, base))->prototype;
}

static FrayCell
list_prototypes (FrayBattle *battle, FrayValue *ids, FrayBase base)
{
  FrayCell list = fray_list_new (battle, fray_value_length (ids));

  FRAY_VALUE_EACH (id, ids)
    fray_items (battle, list)[id_index] = find_prototype (battle->program, fray_value_string (id), base);
  return list;
}

static void
fill_prototype (FrayBattle *battle, const FrayBoundRow *row)
{
  const FrayKind *kind = row->kind;

  switch (row->base) {
  case FRAY_BASE_TEMPLATE:
    fill_defaults (battle, row->prototype, FRAY_OWNER_FIGHTER);
    fill_inherited (battle, row->prototype, kind);
    fray_put (battle, row->prototype, FRAY_FIGHTER_SKILLS,
              list_prototypes (battle, fray_value_get (kind->value, "skills"), FRAY_BASE_SKILL));
    fray_put (battle, row->prototype, FRAY_FIGHTER_EQUIPMENT,
              list_prototypes (battle, fray_value_get (kind->value, "equipment"), FRAY_BASE_ITEM));
    if (kind->trait)
      fray_put (battle, row->prototype, FRAY_FIGHTER_TRAIT,
                fray_program_row (battle->program, kind->trait)->prototype);
    break;
  case FRAY_BASE_SKILL:
  case FRAY_BASE_CARD:
    fill_defaults (battle, row->prototype, row->base == FRAY_BASE_SKILL ? FRAY_OWNER_SKILL : FRAY_OWNER_CARD);
    fill_inherited (battle, row->prototype, kind);
    break;
  case FRAY_BASE_EFFECT:
    for (guint i = 0; i < kind->members->len; i++) {
      const FrayNode *literal = g_array_index (kind->members, FrayMemberValue, i).literal;
      fray_put (battle, row->prototype, FRAY_THING_STATS + i,
                fray_program_literal (battle->program, literal));
    }
    break;
  default:
    break;
  }
}

static FrayCell
allocate_prototype (FrayBattle *battle, const FrayBoundRow *row)
{
  const guint *sizes = battle->program->rules->sizes;

  switch (row->base) {
  case FRAY_BASE_TEMPLATE:
    return fray_allocate (battle, FRAY_OBJECT_FIGHTER, sizes[FRAY_OWNER_FIGHTER]);
  case FRAY_BASE_SKILL:
    return fray_allocate (battle, FRAY_OBJECT_THING, sizes[FRAY_OWNER_SKILL]);
  case FRAY_BASE_CARD:
    return fray_allocate (battle, FRAY_OBJECT_THING, sizes[FRAY_OWNER_CARD]);
  case FRAY_BASE_EFFECT:
    return fray_allocate (battle, FRAY_OBJECT_THING, FRAY_THING_STATS + row->kind->members->len);
  default:
    return fray_allocate (battle, FRAY_OBJECT_THING, sizes[FRAY_OWNER_ITEM]);
  }
}

static void
make_list (FrayBattle *battle, FrayBoundList *list)
{
  list->cell = fray_list_new (battle, list->count);
  for (guint i = 0; i < list->count; i++)
    fray_items (battle, list->cell)[i] = fray_program_literal (battle->program, &list->members[i]);
}

void
fray_make_prototypes (FrayBattle *battle, void *unused)
{
  FrayProgram *program = (FrayProgram *) battle->program;

  battle->s.budget = G_MAXINT64;
  fray_allocate (battle, FRAY_OBJECT_LIST, FRAY_LIST_ITEMS); /* What none refers to. */
  fray_allocate (battle, FRAY_OBJECT_BATTLE,
                 program->rules->sizes[FRAY_OWNER_BATTLE] + g_hash_table_size (program->named));

  /* Prototypes refer to each other, so all must exist before any is filled in. */
  for (guint i = 0; i < program->rows->len; i++) {
    FrayBoundRow *row = battle->rows[i];
    row->prototype = allocate_prototype (battle, row);
    fray_put (battle, row->prototype, FRAY_THING_ROW, FRAY_WHOLE (i));
    fray_put (battle, row->prototype, FRAY_THING_KIND, row->prototype);
  }
  if (program->board)
    fray_lay_board (battle);
  for (guint i = 0; i < program->lists->len; i++)
    make_list (battle, program->lists->pdata[i]);
  for (guint i = 1; i < program->rows->len; i++)
    fill_prototype (battle, battle->rows[i]);

  program->fixed = battle->s.floor = battle->s.top;
  battle->s.collect_at = battle->s.top + FRAY_FIRST_COLLECTION;
}

/* In the pack's order. */
static FrayCell
list_templates (FrayBattle *battle)
{
  const FrayProgram *program = battle->program;
  guint count = 0, filled = 0;

  for (guint i = 0; i < program->rows->len; i++)
    count += battle->rows[i]->base == FRAY_BASE_TEMPLATE;
  FrayCell list = fray_list_new (battle, count);
  for (guint i = 0; filled < count; i++) {
    const FrayBoundRow *row = fray_program_row (program, program->rules->kinds->pdata[i]);
    if (row && row->base == FRAY_BASE_TEMPLATE)
      fray_items (battle, list)[filled++] = row->prototype;
  }
  return list;
}

/* @counts is a map from ids. The list is in the order of the pack's items, whatever that of its keys. */
static FrayCell
list_items (FrayBattle *battle, FrayCell side, FrayValue *counts)
{
  const FrayProgram *program = battle->program;
  FrayCell list = fray_list_new (battle, fray_value_length (counts));

  for (guint i = 0, filled = 0; filled < fray_value_length (counts); i++) {
    const FrayKind *kind = program->rules->kinds->pdata[i];
    FrayValue *count = kind->base == FRAY_BASE_ITEM ? fray_value_get (counts, kind->id) : NULL;
    if (!count)
      continue;
    FrayCell item = fray_object_copy (battle, fray_program_row (program, kind)->prototype);
    fray_put (battle, item, FRAY_THING_COUNT, FRAY_NUMBER (fray_value_number (count, 0)));
    fray_put (battle, item, FRAY_THING_ZONE, side);
    fray_items (battle, list)[filled++] = item;
  }
  return list;
}

static void
make_entrant (FrayBattle *battle, FrayCell side, FrayValue *entrant, double level)
{
  const FrayProgram *program = battle->program;
  FrayCell template = find_prototype (program, fray_short_id (entrant, "fighter"), FRAY_BASE_TEMPLATE);
  FrayCell skills = fray_skills_at_level (battle, template, level);
  FrayCell equipment = FRAY_AT (battle, template)[FRAY_FIGHTER_EQUIPMENT];

  if (fray_value_get (entrant, "skills"))
    skills = list_prototypes (battle, fray_value_get (entrant, "skills"), FRAY_BASE_SKILL);
  if (fray_value_get (entrant, "equipment"))
    equipment = list_prototypes (battle, fray_value_get (entrant, "equipment"), FRAY_BASE_ITEM);

  FrayCell fighter = fray_fighter_new (battle, template, side, skills, equipment);
  FrayCell *object = FRAY_AT (battle, fighter);
  const char *word = fray_schema_word (fray_value_get (entrant, "place"), "encounters.sides.fighters.place");
  int place = fray_word_index (FRAY_PLACES, word, 0);

  object[FRAY_FIGHTER_SLOT].number =
    fray_value_get_number (entrant, "slot", object[FRAY_FIGHTER_SLOT].number);
  object[FRAY_FIGHTER_LEVEL].number = level;
  object[FRAY_FIGHTER_CELL] = fray_program_entrant_cell (program, entrant);
  fray_fighter_set_place (battle, fighter, FRAY_PLACE_FIELD + place);
  fray_set_up_stats (battle, fighter, fray_value_get (entrant, "stats"));

  guint field = fray_program_named (program, FRAY_BASE_FIGHTER, fray_value_get_string (entrant, "as"));
  if (field)
    fray_put (battle, FRAY_THE_BATTLE, field, fighter);
}

static void
make_side (FrayBattle *battle, guint index)
{
  const FrayProgram *program = battle->program;
  FrayValue *row = program->sides[index].value;
  FrayCell side = fray_allocate (battle, FRAY_OBJECT_SIDE, program->rules->sizes[FRAY_OWNER_SIDE]);

  fray_put (battle, side, FRAY_SIDE_INDEX, FRAY_WHOLE (index));
  fill_defaults (battle, side, FRAY_OWNER_SIDE);
  fray_set_up_stats (battle, side, fray_value_get (row, "stats"));
  fray_put (battle, side, FRAY_SIDE_ITEMS, list_items (battle, side, fray_value_get (row, "items")));
  fray_append_to (battle, FRAY_THE_BATTLE, FRAY_BATTLE_SIDES, side);
  fray_put (battle, FRAY_THE_BATTLE, fray_program_named (program, FRAY_BASE_SIDE, program->sides[index].id),
            side);
  FRAY_VALUE_EACH (entrant, fray_value_get (row, "fighters"))
    make_entrant (battle, side, entrant, program->sides[index].entrants[entrant_index].level);
}

/* An observer that keeps the `else` text of an entry requirement that fails. */
typedef struct {
  FrayObserver observer;
  char reason[4 * LONGEST_REASON + 1];
} Refusal;

static void
ignore_note (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
}

static guint
keep_reason (FrayObserver *observer, FrayBattle *battle, const FrayNode *node, const FrayCell *values)
{
  Refusal *refusal = (Refusal *) observer;
  g_autoptr (FrayValue) text = fray_inspect_message (battle, node, values);

  g_utf8_strncpy (refusal->reason, fray_value_text (text, NULL), LONGEST_REASON);
  return 1;
}

static void
check_entry_requirements (FrayBattle *battle, guint index)
{
  Refusal refusal = { { ignore_note, keep_reason } };
  FrayCell side = fray_items (battle, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES])[index];

  battle->observer = &refusal.observer;
  battle->s.base = 0;
  fray_enter (battle, battle->program->entry, 1, &side);
  gboolean admitted = fray_execute (battle).bits != 0;
  battle->observer = NULL;
  battle->s.pc = NULL;
  if (admitted)
    return;
  battle->failure_code = FRAY_ERROR_REFUSED;
  fray_fail (battle, _ ("%s may not enter: %s"), fray_value_name (battle->program->sides[index].value),
             refusal.reason);
}

void
fray_set_up (FrayBattle *battle, void *unused)
{
  const FrayProgram *program = battle->program;

  battle->s.budget = FRAY_STEP_BUDGET;
  fill_defaults (battle, FRAY_THE_BATTLE, FRAY_OWNER_BATTLE);
  fray_set_up_stats (battle, FRAY_THE_BATTLE, fray_value_get (program->encounter->whole, "stats"));
  fray_make_zones (battle, FRAY_THE_BATTLE, FRAY_NONE);
  fray_put (battle, FRAY_THE_BATTLE, FRAY_BATTLE_TEMPLATES, list_templates (battle));
  for (guint i = 0; i < program->n_sides; i++)
    make_side (battle, i);
  fray_refresh_places (battle);
  fray_deal (battle);
  /* A trace sets up a spare battle too, when the program may no longer change. */
  if (program->encounter->stage > 0 && battle == program->start)
    fray_keep_unentered (battle);

  /* Stats are worked out only now, so that no formula can tell who was made first. */
  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
    fray_fighter_enter (battle, *fighter, NULL);
  fray_cut_unsteady_pools (battle);
  for (guint i = 0; program->entry && i < program->n_sides; i++)
    check_entry_requirements (battle, i);

  /* Every battle copies what is left, so drop the garbage, and stop at the first instruction. */
  memset (battle->stack, 0, battle->s.stack_used * sizeof (FrayCell));
  battle->s.base = battle->s.stack_used = battle->s.reason = 0;
  fray_collect (battle);
  battle->s.budget = FRAY_STEP_BUDGET;
  fray_enter (battle, program->main, 0, NULL);
}
