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
)
