library_sources += files(
  'fray-calculator.c',
  'fray-choices.c',
  'fray-describe.c',
  'fray-edit-injector.c',
  'fray-edits.c',
  'fray-forced-shuffle.c',
  'fray-points.c',
  'fray-preview.c',
  'fray-script.c',
  'fray-test-row.c',
)
