library_sources = []
subdir('base')
subdir('schema')
subdir('files')
subdir('check')
subdir('vm')
subdir('inspect')
subdir('compile')
subdir('drive')
subdir('refactor')
subdir('model')
subdir('replay')
subdir('record')
subdir('debug')
subdir('balance')

library_internals = static_library(
  'fray-internals', library_sources, sample_resources,
  include_directories: src_include,
  dependencies: library_deps,
  c_args: cc.get_supported_arguments(
    # Without it, no function that other files can call is inlined in its own.
    '-fno-semantic-interposition',
    # Both would merge the jumps that end the interpreter's instructions.
    '-fno-crossjumping',
    '-fno-gcse',
  ),
)
