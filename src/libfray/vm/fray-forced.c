#include "vm/fray-forced.h"

#include "vm/fray-past.h"

static gboolean
is_step_for (const FrayInstruction *instruction, const char *purpose)
{
  return instruction->node && g_strcmp0 (instruction->node->site->name, purpose) == 0;
}

static gboolean
is_rule_for (const FrayCode *code, const char *purpose)
{
  for (const FrayKind *kind = code->row ? code->row->kind : NULL; kind; kind = kind->parent)
    if (g_str_equal (kind->id, purpose))
      return TRUE;
  return g_strcmp0 (code->function->id, purpose) == 0;
}

/* A roll is for each step, rule and row that is under way. A fast program inlines rules, and so cannot tell.
 */
static gboolean
is_for_this_roll (const FrayBattle *battle, const FrayForced *forced)
{
  const char *purpose = forced->said.purpose;

  if (forced->said.cards)
    return FALSE;
  if (!purpose || is_step_for (battle->s.pc, purpose))
    return TRUE;
  for (guint i = battle->s.frames; i > 0; i--)
    if (is_rule_for (battle->frames[i].code, purpose) || is_step_for (battle->frames[i].call, purpose))
      return TRUE;
  return FALSE;
}

/* An edit takes the place of what the queue has for the same roll. */
static const FrayForced *
take (FrayBattle *battle, const FrayForced **queue, guint *length, const FrayForced *edited)
{
  const FrayForced *queued = NULL;

  if (*length > 0 && is_for_this_roll (battle, *queue)) {
    queued = (*queue)++;
    (*length)--;
  }
  return edited ? edited : queued;
}

const FrayForced *
fray_take_forced_chance (FrayBattle *battle)
{
  return take (battle, &battle->s.chances, &battle->s.n_chances, g_steal_pointer (&battle->s.edited_chance));
}

const FrayForced *
fray_take_forced_roll (FrayBattle *battle)
{
  return take (battle, &battle->s.rolls, &battle->s.n_rolls, g_steal_pointer (&battle->s.edited_roll));
}

static gboolean
is_for_this_shuffle (const FrayBattle *battle, const FrayForced *forced, FrayCell zone)
{
  return forced && forced->said.cards && forced->is_for_zone (forced, battle, zone);
}

void
fray_force_shuffle (FrayBattle *battle, FrayCell zone)
{
  FrayMachine *s = &battle->s;
  const FrayForced *forced = NULL;

  if (s->n_rolls > 0 && is_for_this_shuffle (battle, s->rolls, zone)) {
    forced = s->rolls++;
    s->n_rolls--;
  }
  if (is_for_this_shuffle (battle, s->edited_shuffle, zone))
    forced = g_steal_pointer (&s->edited_shuffle);
  if (forced)
    forced->arrange (forced, battle, zone);
}

static void
set_edited_chance (FrayBattle *battle, const void *forced)
{
  battle->s.edited_chance = forced;
}

void
fray_edit_next_chance (FrayBattle *battle, const FrayForced *forced)
{
  fray_past_note_edit (battle, set_edited_chance, forced);
  set_edited_chance (battle, forced);
}

static void
set_edited_roll (FrayBattle *battle, const void *forced)
{
  battle->s.edited_roll = forced;
}

void
fray_edit_next_roll (FrayBattle *battle, const FrayForced *forced)
{
  fray_past_note_edit (battle, set_edited_roll, forced);
  set_edited_roll (battle, forced);
}

static void
set_edited_shuffle (FrayBattle *battle, const void *forced)
{
  battle->s.edited_shuffle = forced;
}

void
fray_edit_next_shuffle (FrayBattle *battle, const FrayForced *forced)
{
  fray_past_note_edit (battle, set_edited_shuffle, forced);
  set_edited_shuffle (battle, forced);
}
