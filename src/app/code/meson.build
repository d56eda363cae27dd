app_sources += files(
  'fray-code-blanks.c',
  'fray-code-buffer.c',
  'fray-code-editor.c',
  'fray-code-insert.c',
  'fray-code-keys.c',
  'fray-code-margin.c',
  'fray-code-names.c',
  'fray-code-paint.c',
  'fray-code-problems.c',
  'fray-code-view.c',
)
