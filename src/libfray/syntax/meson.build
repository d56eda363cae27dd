library_sources += files(
  'fray-assign.c',
  'fray-listing.c',
  'fray-pack-tree.c',
  'fray-params-text.c',
  'fray-parse-blocks.c',
  'fray-parse-step.c',
  'fray-parse.c',
  'fray-pattern.c',
  'fray-print-steps.c',
  'fray-scanner.c',
  'fray-update-steps.c',
  'fray-upgrade.c',
)
