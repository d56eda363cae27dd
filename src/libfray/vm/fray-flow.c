/* The shape of a battle: rounds, phases, its end, and what is only written to the record. */
#include "vm/fray-tally-private.h"

FRAY_OPERATION (round)
{
  const FrayProgram *program = battle->program;
  double *round = &FRAY_GLOBALS (battle)[FRAY_BATTLE_ROUND].number;

  fray_check_cancelled (battle);
  if (program->round_limit && *round >= program->round_limit) {
    battle->s.winners = program->limit_winners;
    FRAY_NOTE (battle, FRAY_NOTE_FINISH, .index = TRUE);
    fray_finish (battle);
  }
  if (G_UNLIKELY (!program->round_limit && *round >= FRAY_MAX_OPEN_ROUNDS)) {
    battle->ran_away = TRUE;
    if (!FRAY_GLOBALS (battle)[FRAY_BATTLE_FIGHTERS].bits)
      fray_fail_with_advice (battle, _ ("Add a “finish” step for when nobody is left."),
                             _ ("the battle has not ended after %d rounds, and no fighter is on the field"),
                             FRAY_MAX_OPEN_ROUNDS);
    fray_fail (battle, _ ("the battle has not ended after %d rounds; give the encounter a “round_limit”"),
               FRAY_MAX_OPEN_ROUNDS);
  }
  /* A look ahead goes no further. */
  if (G_UNLIKELY (*round >= battle->last_round))
    fray_finish (battle);
  if (G_UNLIKELY (battle->s.action_depth > 0))
    fray_fail_with_advice (
      battle,
      _ ("Move “next round” out of the skill, trigger or action, into the rule that runs the battle."), "%s",
      _ ("a round cannot begin inside an action"));
  *round += 1;
  battle->s.budget = FRAY_STEP_BUDGET;
  if (G_UNLIKELY (battle->program->board) && battle->tally)
    fray_tally_round (battle);
  FRAY_NOTE (battle, FRAY_NOTE_ROUND);
  if (*(const FrayStat *const *) instruction->data)
    fray_reset_stats (battle, instruction->data);
  return FRAY_NONE;
}

FRAY_OPERATION (phase_begin)
{
  FRAY_NOTE (battle, FRAY_NOTE_PHASE, FRAY_IN (0), .index = TRUE);
  fray_reset_stats (battle, instruction->data);
  return FRAY_NONE;
}

FRAY_OPERATION (phase_end)
{
  FRAY_NOTE (battle, FRAY_NOTE_PHASE, FRAY_IN (0));
  return FRAY_NONE;
}

static guint64
contender_bit (FrayBattle *battle, FrayCell who, gboolean is_side)
{
  if (!who.bits)
    return 0;
  return G_GUINT64_CONSTANT (1) << (is_side ? FRAY_AT (battle, who)[FRAY_SIDE_INDEX].bits : who.bits - 1);
}

FRAY_OPERATION (finish)
{
  FRAY_EACH (battle, who, FRAY_IN (0))
    battle->s.winners |= contender_bit (battle, *who, instruction->node->index);
  FRAY_NOTE (battle, FRAY_NOTE_FINISH, .text = FRAY_IN (1).bits);
  fray_finish (battle);
}

FRAY_OPERATION (won)
{
  return FRAY_WHOLE ((battle->s.winners & contender_bit (battle, FRAY_IN (0), instruction->node->index)) !=
                     0);
}

FRAY_OPERATION (rank)
{
  fray_object (battle, FRAY_IN (0));
  FRAY_NOTE (battle, FRAY_NOTE_RANK, FRAY_IN (0), .value = FRAY_IN (2), .amount = FRAY_IN (1).number,
             .index = instruction->node->index);
  return FRAY_NONE;
}

FRAY_OPERATION (miss)
{
  FRAY_NOTE (battle, FRAY_NOTE_MISS, FRAY_IN (0), fray_default_source (battle, FRAY_IN (1)),
             .text = FRAY_IN (2).bits);
  return FRAY_NONE;
}

FRAY_OPERATION (say)
{
  FRAY_NOTE (battle, FRAY_NOTE_SAY, FRAY_IN (1), .text = FRAY_IN (0).bits);
  return FRAY_NONE;
}

FRAY_OPERATION (expect) { fray_fail (battle, "%s", _ ("this does not hold")); }

FRAY_OPERATION (no_result)
{
  fray_fail_with_advice (battle, _ ("End the rule with a “return” step that has no condition."), "%s",
                         _ ("the rule ended without returning a value"));
}
