app_sources += files(
  'fray-branch.c',
  'fray-compare-window.c',
  'fray-experiment.c',
  'fray-fork-choices.c',
  'fray-fork-dialog.c',
  'fray-fork-stats.c',
  'fray-test-dialog.c',
  'fray-unsaved-dialog.c',
)
