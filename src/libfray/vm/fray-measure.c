/* Runs a measure's code on a battle that stands still. */
#include "vm/fray-measure.h"

#include "vm/fray-vm-private.h"

typedef struct {
  const FrayMeasure *measure;
  double value;
} Reading;

gboolean
fray_program_has_measure (const FrayProgram *program, const FrayMeasure *measure)
{
  return program->measures[measure->index] != NULL;
}

static void
work_out (FrayBattle *battle, void *data)
{
  Reading *reading = data;
  gint64 budget = battle->s.budget;

  battle->s.budget = FRAY_STEP_BUDGET;
  reading->value = fray_evaluate (battle, battle->program->measures[reading->measure->index], 0, NULL).number;
  battle->s.budget = budget;
  if (fabs (reading->value) <= FRAY_LARGEST_MEASURE)
    return;
  battle->s.pc = NULL;
  battle->s.frames = 0;
  fray_fail (battle, _ ("%s gives %g, and a measure may be at most 1e100"), reading->measure->path,
             reading->value);
}

gboolean
fray_battle_read_measure (FrayBattle *battle, const FrayMeasure *measure, double *value)
{
  Reading reading = { measure };
  gboolean worked = fray_try (battle, FALSE, work_out, &reading);

  *value = reading.value;
  return worked;
}
