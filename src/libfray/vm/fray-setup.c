/* The state that every battle of a program starts from. It is made once, so starting a battle is a copy. */
#include "base/fray-error.h"
#include "vm/fray-inspect.h"
#include "vm/fray-vm-private.h"

static void
fill_defaults (FrayBattle *battle, FrayCell object, FrayOwner owner)
{
  GPtrArray *stats = battle->program->rules->owned[owner];
  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    FrayCell *cells = FRAY_AT (battle, object) + stat->position;
    cells[0] = cells[stat->pool] = fray_program_literal (battle->program, stat->fallback);
  }
}

static void
fill_inherited (FrayBattle *battle, FrayCell object, const FrayKind *kind)
{
  if (!kind)
    return;
  fill_inherited (battle, object, kind->parent);
  fray_fill_stats (battle, object, fray_value_get (kind->value, "stats"));
}

FrayCell
fray_list_of_kinds (FrayBattle *battle, FrayValue *ids, FrayBase base)
{
  FrayCell list = fray_list_new (battle, fray_value_length (ids));
  FRAY_VALUE_EACH (id, ids)
    fray_items (battle, list)[id_index] =
      fray_program_row (battle->program,
                        fray_rules_find_kind (battle->program->rules, fray_value_string (id), base))
        ->prototype;
  return list;
}

static void
fill_prototype (FrayBattle *battle, const FrayBoundRow *row)
{
  FrayCell *object = FRAY_AT (battle, row->prototype);
  const FrayKind *kind = row->kind;

  if (row->base == FRAY_BASE_TEMPLATE) {
    fill_defaults (battle, row->prototype, FRAY_OWNER_FIGHTER);
    object[FRAY_FIGHTER_SKILLS] =
      fray_list_of_kinds (battle, fray_value_get (kind->value, "skills"), FRAY_BASE_SKILL);
    object[FRAY_FIGHTER_EQUIPMENT] =
      fray_list_of_kinds (battle, fray_value_get (kind->value, "equipment"), FRAY_BASE_ITEM);
  }
  if (row->base == FRAY_BASE_SKILL || row->base == FRAY_BASE_CARD)
    fill_defaults (battle, row->prototype, row->base == FRAY_BASE_SKILL ? FRAY_OWNER_SKILL : FRAY_OWNER_CARD);
  for (guint i = 0; row->base == FRAY_BASE_EFFECT && i < kind->members->len; i++)
    object[FRAY_THING_STATS + i] =
      fray_program_literal (battle->program, g_array_index (kind->members, FrayMemberValue, i).literal);
  if (row->base != FRAY_BASE_ITEM && row->base != FRAY_BASE_EFFECT)
    fill_inherited (battle, row->prototype, kind);
}

static guint
size_of (const FrayRules *rules, const FrayBoundRow *row)
{
  switch (row->base) {
  case FRAY_BASE_TEMPLATE:
    return rules->sizes[FRAY_OWNER_FIGHTER];
  case FRAY_BASE_SKILL:
    return rules->sizes[FRAY_OWNER_SKILL];
  case FRAY_BASE_CARD:
    return rules->sizes[FRAY_OWNER_CARD];
  default:
    return FRAY_THING_STATS + (row->base == FRAY_BASE_EFFECT ? row->kind->members->len : 0);
  }
}

void
fray_make_prototypes (FrayBattle *battle, void *unused)
{
  FrayProgram *program = (FrayProgram *) battle->program;

  battle->s.budget = G_MAXINT64;
  fray_allocate (battle, FRAY_OBJECT_LIST, FRAY_LIST_ITEMS);
  fray_allocate (battle, FRAY_OBJECT_BATTLE,
                 program->rules->sizes[FRAY_OWNER_BATTLE] + g_hash_table_size (program->named));
  for (guint i = 0; i < program->rows->len; i++) {
    FrayBoundRow *row = program->rows->pdata[i];
    row->prototype =
      fray_allocate (battle, row->base == FRAY_BASE_TEMPLATE ? FRAY_OBJECT_FIGHTER : FRAY_OBJECT_THING,
                     size_of (program->rules, row));
    FRAY_AT (battle, row->prototype)[FRAY_THING_ROW].bits = i;
    FRAY_AT (battle, row->prototype)[FRAY_THING_KIND] = row->prototype;
  }
  for (guint i = 1; i < program->rows->len; i++)
    fill_prototype (battle, program->rows->pdata[i]);
  program->fixed = battle->s.floor = battle->s.top;
  battle->s.collect_at = battle->s.top + 4096;
}

/* In the pack's order. */
static FrayCell
list_templates (FrayBattle *battle)
{
  const FrayProgram *program = battle->program;
  guint count = 0, filled = 0;

  for (guint i = 0; i < program->rows->len; i++)
    count += ((FrayBoundRow *) program->rows->pdata[i])->base == FRAY_BASE_TEMPLATE;
  FrayCell list = fray_list_new (battle, count);
  for (guint i = 0; filled < count; i++) {
    const FrayBoundRow *row = fray_program_row (program, program->rules->kinds->pdata[i]);
    if (row && row->base == FRAY_BASE_TEMPLATE)
      fray_items (battle, list)[filled++] = row->prototype;
  }
  return list;
}

static void
make_side (FrayBattle *battle, guint index)
{
  const FrayProgram *program = battle->program;
  FrayValue *row = program->sides[index].value, *items = fray_value_get (row, "items");
  FrayCell side = fray_allocate (battle, FRAY_OBJECT_SIDE, program->rules->sizes[FRAY_OWNER_SIDE]),
           *object = FRAY_AT (battle, side), *globals = FRAY_GLOBALS (battle);

  object[FRAY_SIDE_INDEX].bits = index;
  fill_defaults (battle, side, FRAY_OWNER_SIDE);
  fray_fill_stats (battle, side, fray_value_get (row, "stats"));
  object[FRAY_SIDE_ITEMS] = fray_list_new (battle, fray_value_length (items));
  /* In the order of the pack's items, whatever that of the map's keys. */
  for (guint i = 0, filled = 0; filled < fray_value_length (items); i++) {
    const FrayKind *kind = program->rules->kinds->pdata[i];
    FrayValue *count = kind->base == FRAY_BASE_ITEM ? fray_value_get (items, kind->id) : NULL;
    if (!count)
      continue;
    FrayCell item = fray_object_copy (battle, fray_program_row (program, kind)->prototype);
    FRAY_AT (battle, item)[FRAY_THING_COUNT].number = fray_value_number (count, 0);
    FRAY_AT (battle, item)[FRAY_THING_ZONE] = side;
    fray_items (battle, object[FRAY_SIDE_ITEMS])[filled++] = item;
  }
  globals[FRAY_BATTLE_SIDES] = fray_list_append (battle, globals[FRAY_BATTLE_SIDES], side);
  globals[fray_program_named (program, FRAY_BASE_SIDE, program->sides[index].id)] = side;

  FRAY_VALUE_EACH (entrant, fray_value_get (row, "fighters")) {
    const FrayKind *kind =
      fray_rules_find_kind (program->rules, fray_short_id (entrant, "fighter"), FRAY_BASE_TEMPLATE);
    FrayCell fighter = fray_fighter_new (battle, fray_program_row (program, kind)->prototype, side, entrant);
    guint position = fray_program_named (program, FRAY_BASE_FIGHTER, fray_value_get_string (entrant, "as"));
    if (position)
      globals[position] = fighter;
  }
}

/* Keeps the reason for which a side may not enter. */
typedef struct {
  FrayObserver observer;
  char reason[400];
} Doorman;

static void
ignore_note (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
}

static guint
keep_reason (FrayObserver *observer, FrayBattle *battle, const FrayNode *node, const FrayCell *values)
{
  g_autoptr (FrayValue) text = fray_inspect_message (battle, node, values);
  g_utf8_strncpy (((Doorman *) observer)->reason, fray_value_text (text, NULL),
                  sizeof ((Doorman *) observer)->reason / 4 - 1);
  return 1;
}

static void
admit (FrayBattle *battle, guint index)
{
  Doorman doorman = { { ignore_note, keep_reason } };
  FrayCell side = fray_items (battle, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES])[index];

  battle->observer = &doorman.observer;
  battle->s.base = 0;
  fray_enter (battle, battle->program->entry, 1, &side);
  gboolean admitted = fray_execute (battle).bits != 0;
  battle->observer = NULL;
  battle->s.pc = NULL;
  if (admitted)
    return;
  battle->failure_code = FRAY_ERROR_REFUSED;
  fray_fail (battle, _ ("%s may not enter: %s"), fray_value_name (battle->program->sides[index].value),
             doorman.reason);
}

void
fray_set_up (FrayBattle *battle, void *unused)
{
  const FrayProgram *program = battle->program;
  FrayCell whole = FRAY_REFERENCE (FRAY_BATTLE_OFFSET), *globals = FRAY_GLOBALS (battle);

  battle->s.budget = FRAY_STEP_BUDGET;
  fill_defaults (battle, whole, FRAY_OWNER_BATTLE);
  fray_fill_stats (battle, whole, fray_value_get (program->encounter->whole, "stats"));
  fray_make_zones (battle, whole, FRAY_NONE);
  globals[FRAY_BATTLE_TEMPLATES] = list_templates (battle);
  for (guint i = 0; i < program->n_sides; i++)
    make_side (battle, i);
  fray_refresh_places (battle);
  fray_deal (battle);
  /* Only now, so that no fighter's entry can tell who was made first. */
  FRAY_EACH (battle, fighter, globals[FRAY_BATTLE_EVERYONE])
    fray_fighter_enter (battle, *fighter, NULL);
  fray_cut_unsteady_pools (battle);
  for (guint i = 0; program->entry && i < program->n_sides; i++)
    admit (battle, i);

  memset (battle->stack, 0, battle->s.stack_used * sizeof (FrayCell));
  battle->s.base = battle->s.stack_used = battle->s.reason = 0;
  fray_collect (battle);
  battle->s.budget = FRAY_STEP_BUDGET;
  fray_enter (battle, program->main, 0, NULL);
}
