draw_sources = []
subdir('paint')
subdir('diagram')
subdir('stage')
subdir('charts')
subdir('debugger')
subdir('handout')

draw_deps = [dependency('pangocairo'), dependency('gdk-pixbuf-2.0')]
draw_lib = static_library(
  'fray-draw', draw_sources,
  include_directories: src_include, dependencies: [library_deps, draw_deps],
)
