app_sources += files(
  'fray-draft.c',
  'fray-recent.c',
  'fray-welcome.c',
)
