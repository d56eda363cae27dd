app_sources += files(
  'fray-balance-page.c',
  'fray-chart-view.c',
  'fray-live-rate.c',
  'fray-result-view.c',
  'fray-side-strategies.c',
  'fray-study-form.c',
  'fray-study.c',
)
