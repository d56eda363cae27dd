library_sources += files(
  'fray-campaign-stages.c',
  'fray-children.c',
  'fray-lineage.c',
  'fray-literal.c',
  'fray-path.c',
  'fray-place.c',
  'fray-recipe-tables.c',
  'fray-schema.c',
  'fray-shape-check.c',
  'fray-verbs.c',
  'fray-vocabulary.c',
)
