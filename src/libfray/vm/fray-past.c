/* A side's past begins at the first secret from it, and fray-rewind.c moves that start on as secrets are
 * shown. The edits are kept once for all sides, in the battle's `edits`: a list of reference-counted
 * FrayPastEdit. */
#include "vm/fray-past.h"

#include "check/fray-held-secrets.h"
#include "vm/fray-card-memory.h"
#include "vm/fray-forced.h"
#include "vm/fray-secrets.h"

/* An edit that forces dice. The rolls and then the chances follow it in the same block. */
typedef struct {
  FrayPastEdit edit;
  guint n_rolls, n_chances;
  FrayForced rolls[];
} ForcedDice;

/* NULL if there is no memory for it. */
static FrayPast *
past_of (FrayBattle *battle, guint side)
{
  if (!battle->pasts)
    battle->pasts = g_new0 (FrayPast, battle->program->n_sides);

  FrayPast *past = &battle->pasts[side];
  if (!past->start) {
    past->start = fray_battle_allocate_scratch (battle);
    if (!past->start)
      return NULL;
    past->answers = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
    past->standings = g_byte_array_new ();
  }
  return past;
}

static gboolean
has_begun (const FrayBattle *battle, guint side)
{
  return battle->pasts && battle->pasts[side].begun;
}

gboolean
fray_is_secret_from (const FrayBattle *battle, guint side_index)
{
  const FrayInstruction *here = battle->s.pc;
  FrayCell side = fray_side_at (battle, side_index);

  if (here->op == FRAY_DO_ASK)
    return fray_side_index (battle, battle->s.asked) != side_index &&
           g_hash_table_contains (battle->program->held_secrets, here->node);

  const FrayHeldSecret *secret = here->data;
  FrayCell looked_at = battle->stack[battle->s.base + here->in[0]];
  if (!secret->is_look)
    return TRUE;
  if (secret->stat)
    return fray_stat_is_hidden_from (battle, looked_at, secret->stat->hidden, side);
  return fray_card_is_unknown_to (battle, looked_at, side);
}

static void
begin (FrayBattle *battle, FrayPast *past)
{
  if (!past || !fray_battle_copy (past->start, battle))
    fray_fail_no_memory (battle);
  fray_ask_forget_picks (past->start);
  past->start->s.status = FRAY_BATTLE_WAITING;
  past->begun = TRUE;
  past->first_edit = battle->edits ? battle->edits->len : 0;
  past->events_when_examined = 0;
  g_ptr_array_set_size (past->answers, 0);
  g_byte_array_set_size (past->standings, 0);
}

void
fray_past_note (FrayBattle *battle)
{
  gboolean is_answer = battle->s.pc->op == FRAY_DO_ASK;

  for (guint side = 0; side < battle->program->n_sides; side++) {
    if (!(battle->looking_ahead >> side & 1))
      continue;
    if (!has_begun (battle, side) && fray_is_secret_from (battle, side))
      begin (battle, past_of (battle, side));
    if (has_begun (battle, side) && is_answer)
      g_ptr_array_add (battle->pasts[side].answers, fray_ask_get_picks (battle));
  }
}

/* Takes @edit. */
static void
add_edit (FrayBattle *battle, FrayPastEdit *edit)
{
  if (!battle->edits)
    battle->edits = g_ptr_array_new_with_free_func (g_atomic_rc_box_release);
  g_ptr_array_add (battle->edits, edit);
}

void
fray_past_note_edit (FrayBattle *battle, FrayEditFunc repeat, const void *data)
{
  FrayPastEdit edit = { battle->s.points, repeat, data };

  if (fray_keeps_past (battle))
    add_edit (battle, g_atomic_rc_box_dup (sizeof edit, &edit));
}

static void
force_dice (FrayBattle *battle, const void *data)
{
  const ForcedDice *forced = data;

  battle->s.rolls = forced->rolls;
  battle->s.n_rolls = forced->n_rolls;
  battle->s.chances = forced->rolls + forced->n_rolls;
  battle->s.n_chances = forced->n_chances;
}

/* The caller may use its arrays again, so the battle goes on with copies. */
void
fray_past_note_forced_dice (FrayBattle *battle)
{
  const FrayMachine *s = &battle->s;
  gsize rolls_size = s->n_rolls * sizeof *s->rolls, chances_size = s->n_chances * sizeof *s->chances;

  if (!fray_keeps_past (battle))
    return;

  ForcedDice *forced = g_atomic_rc_box_alloc (sizeof *forced + rolls_size + chances_size);
  *forced = (ForcedDice){ { s->points, force_dice, forced }, s->n_rolls, s->n_chances };
  if (rolls_size > 0)
    memcpy (forced->rolls, s->rolls, rolls_size);
  if (chances_size > 0)
    memcpy (forced->rolls + s->n_rolls, s->chances, chances_size);
  add_edit (battle, &forced->edit);
  force_dice (battle, forced);
}

static void
copy_side (FrayPast *past, const FrayPast *model)
{
  if (!past || !fray_battle_copy (past->start, model->start))
    return;
  past->begun = TRUE;
  past->first_edit = model->first_edit;
  past->events_when_examined = model->events_when_examined;
  g_ptr_array_set_size (past->answers, 0);
  for (guint i = 0; i < model->answers->len; i++)
    g_ptr_array_add (past->answers, g_array_ref (model->answers->pdata[i]));
  g_byte_array_set_size (past->standings, 0);
  g_byte_array_append (past->standings, model->standings->data, model->standings->len);
}

void
fray_past_copy (FrayBattle *to, const FrayBattle *from)
{
  g_clear_pointer (&to->edits, g_ptr_array_unref);
  for (guint i = 0; from->edits && i < from->edits->len; i++)
    add_edit (to, g_atomic_rc_box_acquire (from->edits->pdata[i]));
  for (guint side = 0; side < from->program->n_sides; side++) {
    if (to->pasts)
      to->pasts[side].begun = FALSE;
    if (has_begun (from, side) && (to->looking_ahead >> side & 1))
      copy_side (past_of (to, side), &from->pasts[side]);
  }
}

void
fray_past_free (FrayBattle *battle)
{
  for (guint side = 0; battle->pasts && side < battle->program->n_sides; side++) {
    FrayPast *past = &battle->pasts[side];
    g_clear_pointer (&past->start, fray_battle_free);
    g_clear_pointer (&past->answers, g_ptr_array_unref);
    g_clear_pointer (&past->standings, g_byte_array_unref);
  }
  g_clear_pointer (&battle->pasts, g_free);
  g_clear_pointer (&battle->edits, g_ptr_array_unref);
}
