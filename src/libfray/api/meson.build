# Public calls that put several of the folders above together.
library_sources += files(
  'fray-free.c',
  'fray-pack-file.c',
  'fray-pack-simulate.c',
  'fray-replay-file.c',
)
