formats_sources += files(
  'fray-showdown-file.c',
  'fray-showdown-identify.c',
  'fray-showdown-lines.c',
  'fray-showdown-results.c',
  'fray-showdown-sightings.c',
  'fray-showdown-teams.c',
  'fray-showdown.c',
)
