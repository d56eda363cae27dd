/* An encounter's object. Its properties come from the schema. */
#include "model/fray-encounter.h"

#include "model/fray-model-private.h"

/**
 * FrayEncounter:
 *
 * Who fights whom, under which rule: a row of a pack's `encounters`.
 *
 * Its `sides` are a list of [class@Fray.Row], and its `constants` and `stats` are lists of
 * [class@Fray.Parameter].
 */
struct _FrayEncounter {
  FrayRow parent_instance;
};

G_DEFINE_FINAL_TYPE (FrayEncounter, fray_encounter, FRAY_TYPE_ROW)

static void
fray_encounter_class_init (FrayEncounterClass *class)
{
  fray_row_class_install_fields (class, (const char *[]){ "encounters", NULL });
}

static void
fray_encounter_init (FrayEncounter *encounter)
{
}
