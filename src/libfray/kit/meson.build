library_sources += files(
  'fray-kit.c',
  'fray-recipe-check.c',
  'fray-recipe-fill.c',
  'fray-recipe-inputs.c',
  'fray-recipe.c',
)
