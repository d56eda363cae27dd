/* What a battle remembers for the sides that look ahead, so that fray-rewind.c can run its past again. Only a
 * program with held secrets remembers anything. */
#include "vm/fray-rewind.h"

#include "check/fray-secret-origins.h"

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
    past->shown = g_byte_array_new ();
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
  FrayCell side = fray_items (battle, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES])[side_index];

  if (here->op == FRAY_DO_ASK)
    return fray_side_index (battle, battle->s.asked) != side_index &&
           g_hash_table_contains (battle->program->held_secrets, here->node);

  const FrayHeldSecret *secret = here->data;
  FrayCell looked_at = battle->stack[battle->s.base + here->in[0]];
  if (!secret->is_look)
    return TRUE;
  if (secret->stat)
    return fray_stat_is_hidden_from (battle, looked_at, secret->stat->hidden, side);
  return fray_card_is_hidden_from (battle, looked_at, side);
}

void
fray_past_note (FrayBattle *battle)
{
  gboolean is_answer = battle->s.pc->op == FRAY_DO_ASK;

  for (guint side = 0; side < battle->program->n_sides; side++) {
    if (!(battle->looking_ahead >> side & 1))
      continue;
    if (!has_begun (battle, side) && fray_is_secret_from (battle, side)) {
      FrayPast *past = past_of (battle, side);
      if (!past || !fray_battle_copy (past->start, battle))
        fray_fail_no_memory (battle);
      fray_ask_forget_picks (past->start);
      past->start->s.status = FRAY_BATTLE_WAITING;
      past->begun = TRUE;
      g_ptr_array_set_size (past->answers, 0);
      g_byte_array_set_size (past->shown, 0);
    }
    if (has_begun (battle, side) && is_answer)
      g_ptr_array_add (battle->pasts[side].answers, fray_ask_get_picks (battle));
  }
}

void
fray_past_forget (FrayBattle *battle)
{
  for (guint side = 0; battle->pasts && side < battle->program->n_sides; side++)
    battle->pasts[side].begun = FALSE;
}

void
fray_past_copy (FrayBattle *to, const FrayBattle *from)
{
  fray_past_forget (to);
  for (guint side = 0; side < from->program->n_sides; side++) {
    if (!has_begun (from, side) || !(to->looking_ahead >> side & 1))
      continue;
    const FrayPast *model = &from->pasts[side];
    FrayPast *past = past_of (to, side);

    if (!past || !fray_battle_copy (past->start, model->start))
      return;
    past->begun = TRUE;
    g_ptr_array_set_size (past->answers, 0);
    for (guint i = 0; i < model->answers->len; i++)
      g_ptr_array_add (past->answers, g_array_ref (model->answers->pdata[i]));
    g_byte_array_append (g_byte_array_set_size (past->shown, 0), model->shown->data, model->shown->len);
  }
}

void
fray_past_free (FrayBattle *battle)
{
  for (guint side = 0; battle->pasts && side < battle->program->n_sides; side++) {
    FrayPast *past = &battle->pasts[side];
    g_clear_pointer (&past->start, fray_battle_free);
    g_clear_pointer (&past->answers, g_ptr_array_unref);
    g_clear_pointer (&past->shown, g_byte_array_unref);
  }
  g_clear_pointer (&battle->pasts, g_free);
}
