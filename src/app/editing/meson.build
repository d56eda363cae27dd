app_sources += files(
  'fray-completion-entry.c',
  'fray-completion.c',
  'fray-delete.c',
  'fray-editor.c',
  'fray-input-kind.c',
  'fray-line-breakpoints.c',
  'fray-place-list.c',
  'fray-portrait.c',
  'fray-query.c',
  'fray-rename.c',
  'fray-test-job.c',
  'fray-typed-task.c',
)
