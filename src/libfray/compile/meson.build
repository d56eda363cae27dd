library_sources += files(
  'fray-compile-branches.c',
  'fray-compile-calls.c',
  'fray-compile-operations.c',
  'fray-compile-rows.c',
  'fray-compile.c',
  'fray-deal.c',
  'fray-emit.c',
  'fray-jumps.c',
  'fray-option-table.c',
  'fray-program.c',
  'fray-reach.c',
  'fray-setup.c',
)
