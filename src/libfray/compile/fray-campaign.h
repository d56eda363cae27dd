/* What a command or a study runs when it is given an id: the programs of a campaign's stages, in order. An
 * encounter is one with a single stage, so whatever runs these takes both. Immutable, like a program. */
#pragma once

#include "vm/fray-carry.h"

typedef struct {
  const FrayCampaignRow *row; /* NULL for an encounter. */
  guint n_stages;
  FrayProgram *stages[];
} FrayStages;

/* Fails as fray_program_new() does, for any stage. */
FrayStages *fray_stages_new (FrayRules *rules, const char *id, FrayProgramFlags flags, GError **error);
void fray_stages_free (FrayStages *stages);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayStages, fray_stages_free)

/* The program of one @stage of a campaign. @previous is that of the stage before, or
 * NULL if the caller has none. */
FrayProgram *fray_program_new_stage (FrayRules *rules, const FrayEncounterRow *stage,
                                     const FrayProgram *previous, FrayProgramFlags flags, GError **error);

/* The observed program of an encounter, or of stage @index, from 0, of a campaign. Every battle of a stage
 * after the first begins with @carried, which is as a replay holds it. */
FrayProgram *fray_program_new_carrying (FrayRules *rules, const char *id, guint index, FrayValue *carried,
                                        GError **error);
/* The same with FRAY_PROGRAM_GUESSING. */
FrayProgram *fray_program_new_guessing (FrayRules *rules, const char *id, guint index, FrayValue *carried,
                                        GError **error);

/* Begins @error with which @stage it arose in. */
void fray_stage_blame (GError **error, const FrayEncounterRow *stage);
