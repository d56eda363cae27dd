formats_sources += files(
  'fray-rpg-abilities.c',
  'fray-rpg-battlers.c',
  'fray-rpg-formula.c',
  'fray-rpg-gear.c',
  'fray-rpg-rows.c',
  'fray-rpg-script.c',
  'fray-rpg-terms.c',
  'fray-rpg-traits.c',
  'fray-rpg-troops.c',
  'fray-rpg-words.c',
)

# Reading a project, and writing back into it.
formats_sources += files(
  'fray-rpg-import.c',
  'fray-rpg-pages.c',
  'fray-rpg-patch.c',
  'fray-rpg-pictures.c',
  'fray-rpg-plan.c',
  'fray-rpg-project.c',
  'fray-rpg-record.c',
  'fray-rpg-write-back.c',
)
