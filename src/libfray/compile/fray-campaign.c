/* Compiles every stage before any is played, so that a campaign which cannot run says so at once. */
#include "compile/fray-campaign.h"

#include "base/fray-error.h"
#include "inspect/fray-carry-json.h"

#include <glib/gi18n.h>

void
fray_stage_blame (GError **error, const FrayEncounterRow *stage)
{
  if (stage->campaign)
    g_prefix_error (error, _ ("stage %u of %s: "), stage->stage + 1, stage->campaign->id);
}

FrayStages *
fray_stages_new (FrayRules *rules, const char *id, FrayProgramFlags flags, GError **error)
{
  FrayProgram *first = fray_program_new (rules, id, flags, error);
  if (!first)
    return NULL;

  const FrayCampaignRow *row = first->encounter->campaign;
  guint count = row ? row->stages->len : 1;
  g_autoptr (FrayStages) stages = g_malloc0 (sizeof (FrayStages) + count * sizeof (FrayProgram *));

  stages->row = row;
  stages->stages[stages->n_stages++] = first;
  for (guint i = 1; i < count; i++) {
    const FrayEncounterRow *stage = row->stages->pdata[i];
    FrayProgram *program = fray_program_new_stage (rules, stage, stages->stages[i - 1], flags, error);
    if (!program) {
      fray_stage_blame (error, stage);
      return NULL;
    }
    stages->stages[stages->n_stages++] = program;
  }
  return g_steal_pointer (&stages);
}

void
fray_stages_free (FrayStages *stages)
{
  for (guint i = 0; i < stages->n_stages; i++)
    fray_program_free (stages->stages[i]);
  g_free (stages);
}

/* NULL if the campaign @id has no stage at @index. */
static const FrayEncounterRow *
find_stage (FrayRules *rules, const char *id, guint index, GError **error)
{
  const FrayCampaignRow *campaign = fray_rules_find_campaign (rules, id);

  if (campaign && index < campaign->stages->len)
    return campaign->stages->pdata[index];
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("the pack has no campaign “%s” with a stage %u"), id,
               index + 1);
  return NULL;
}

static FrayProgram *
new_carrying (FrayRules *rules, const char *id, guint index, FrayValue *carried, FrayProgramFlags flags,
              GError **error)
{
  /* The replay of a test names that test as its encounter. */
  if (!fray_rules_find_definition (rules, id, FRAY_SYMBOL_ENCOUNTER) &&
      fray_rules_find_definition (rules, id, FRAY_SYMBOL_TEST) &&
      !fray_value_find (fray_value_get (rules->pack, "campaigns"), id))
    return fray_program_new (rules, id, flags | FRAY_PROGRAM_TEST, error);
  /* That also words the refusal of a pack with errors. */
  if (index == 0 || fray_problems_count_errors (rules->problems) > 0)
    return fray_program_new (rules, id, flags, error);

  const FrayEncounterRow *stage = find_stage (rules, id, index, error);
  if (!stage)
    return NULL;
  g_autoptr (FrayCarry) carry = fray_carry_from_json (rules, stage, carried, error);
  if (!carry)
    return NULL;
  g_autoptr (FrayProgram) program = fray_program_new_stage (rules, stage, NULL, flags, error);
  if (!program)
    return NULL;
  program->carry = g_steal_pointer (&carry);

  /* As for any encounter, a battle that cannot begin is an error of the program. */
  g_autoptr (FrayBattle) trial = fray_battle_new (program, 0, error);
  if (!trial)
    return NULL;
  if (fray_battle_get_status (trial) != FRAY_BATTLE_FAILED)
    return g_steal_pointer (&program);
  g_propagate_error (error, fray_battle_get_failure (trial, NULL));
  return NULL;
}

FrayProgram *
fray_program_new_carrying (FrayRules *rules, const char *id, guint index, FrayValue *carried, GError **error)
{
  return new_carrying (rules, id, index, carried, FRAY_PROGRAM_OBSERVED, error);
}

FrayProgram *
fray_program_new_guessing (FrayRules *rules, const char *id, guint index, FrayValue *carried, GError **error)
{
  return new_carrying (rules, id, index, carried, FRAY_PROGRAM_OBSERVED | FRAY_PROGRAM_GUESSING, error);
}
