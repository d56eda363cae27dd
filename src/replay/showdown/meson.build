core_sources += files(
  '../fray-showdown-file.c',
  '../fray-showdown-results.c',
  '../fray-showdown-teams.c',
  '../fray-showdown.c',
)
