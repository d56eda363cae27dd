formats_sources += files(
  'fray-rpg-formula.c',
  'fray-rpg-script.c',
  'fray-rpg-terms.c',
)
