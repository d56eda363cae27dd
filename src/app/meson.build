gtk_deps = [
  dependency('gtk4', version: '>= 4.8'),
  dependency('libadwaita-1', version: '>= 1.2'),
  dependency('gtksourceview-5', version: '>= 5.6'),
]

app_sources = files(
  'fray-application.c',
  'fray-shortcuts.c',
  'fray-window-bookmarks.c',
  'fray-window-drop.c',
  'fray-window-folder.c',
  'fray-window-hand-off.c',
  'fray-window-open.c',
  'fray-window-project.c',
  'fray-window-save.c',
  'fray-window.c',
)
subdir('widgets')
subdir('storage')
subdir('editing')
subdir('stage')
subdir('viewer')
subdir('play')
subdir('table')
subdir('code')
subdir('form')
subdir('kit')
subdir('balance')
subdir('design')
subdir('help')
subdir('welcome')

ui_dir = meson.project_source_root() / 'ui'
ui_resources = gnome.compile_resources('fray-ui', ui_dir / 'fray.gresource.xml', source_dir: ui_dir, c_name: 'fray_ui')

# A library, so that tests and benchmarks can hold the same widgets.
app_lib = static_library(
  'fray-app', app_sources, ui_resources, icon_resources, compiled_settings,
  c_pch: precompile ? 'pch/fray-pch.h' : [],
  include_directories: src_include,
  dependencies: [base_deps, gtk_deps],
)
app_dep = declare_dependency(link_whole: app_lib, dependencies: [core_dep, gtk_deps])

fray_app = executable('fray', 'main.c', dependencies: app_dep, win_subsystem: 'windows', install: true)
