app_sources += files(
  'fray-binding.c',
  'fray-form-controls.c',
  'fray-form-entry.c',
  'fray-form-lists.c',
  'fray-form-maps.c',
  'fray-form-names.c',
  'fray-form.c',
  'fray-lineup.c',
  'fray-steps-actions.c',
  'fray-steps-select.c',
  'fray-steps.c',
)
