library_sources += files(
  'fray-list-edit.c',
  'fray-pack.c',
  'fray-route.c',
  'fray-search.c',
  'fray-texts.c',
)
