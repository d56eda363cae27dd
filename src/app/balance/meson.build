app_sources += files(
  'fray-balance-page.c',
  'fray-chart-view.c',
  'fray-goal-fields.c',
  'fray-live-rate.c',
  'fray-range-fields.c',
  'fray-result-stack.c',
  'fray-result-view.c',
  'fray-side-strategies.c',
  'fray-study-fields.c',
  'fray-study-form.c',
  'fray-study.c',
  'fray-subject-fields.c',
)
