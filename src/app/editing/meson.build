app_sources += files(
  'fray-completion.c',
  'fray-delete.c',
  'fray-editor.c',
  'fray-input-kind.c',
  'fray-place-list.c',
  'fray-portrait.c',
  'fray-query.c',
  'fray-rename.c',
  'fray-reorder.c',
  'fray-test-job.c',
)
