formats_sources = []
subdir('text')
subdir('sheets')
subdir('showdown')
subdir('rpgmaker')
subdir('report')
subdir('handoff')
subdir('web')

formats_deps = [dependency('icu-i18n'), dependency('libarchive')]
formats_lib = static_library(
  'fray-formats', formats_sources,
  include_directories: src_include, dependencies: [library_deps, draw_deps, formats_deps],
)
